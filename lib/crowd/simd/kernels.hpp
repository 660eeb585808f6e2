#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "crowd/simd/lookahead.hpp"
#include "crowd/storage/block.hpp"

namespace flinch::detail::crowd {

/// What every block needs to know about the tick under way.
struct Frame {
  const Columns& columns;
  const Clock& clock;
  /// By timing: the least age at which its bound is reached, or one more than the oldest.
  const std::uint8_t* least_ages;
};

/// The vector code, for one instruction set.
struct Kernels {
  /// Brings a block to the clock's latest tick, and forgets who entered and exited what.
  void (*advance)(const Frame& frame, Block& block);
  /// After `advance`, ticks the agents that it can, and puts the others in `Layout::waiting`, untouched.
  /// Returns whether there are any.
  bool (*tick)(const Frame& frame, Block& block, Lookahead& ahead);
  /// Fills a plane for the agents that are there, or with `keeps` adds to it.
  void (*store_flags)(const Columns& columns, Block& block, Plane plane, const std::uint64_t* words,
                      bool keeps);
  /// Fills a number's whole column in the block.
  void (*store_numbers)(const Columns& columns, Block& block, const ParameterPlan& number,
                        const void* values);
  std::size_t (*count)(std::span<Block* const> blocks, Plane plane);
  /// Returns how many indices it wrote.
  std::size_t (*list)(std::span<Block* const> blocks, Plane plane, std::span<std::uint32_t> room);
};

/// Those for the best instruction set that this processor has.
[[nodiscard]] const Kernels& choose_kernels();

}  // namespace flinch::detail::crowd
