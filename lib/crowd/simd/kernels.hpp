#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "crowd/storage/lane_view.hpp"
#include "program/player.hpp"

namespace flinch::detail::crowd {

class Worker;

/// What every block needs to know about the tick under way.
struct Frame {
  const BlockContext& shared;
  const BlockLayout& layout;
  const Clock& clock;
  /// By timing: the least age at which its bound is reached, or one more than the oldest.
  const std::uint8_t* least_ages;
  Duration dt;
};

/// What a crowd has been asked for of one player. Each column that is wanted has `room`.
struct SampleList {
  ShownLayer layer;
  const SampleColumns& columns;
  std::size_t room;
  std::int64_t ahead;
};

/// The vector code, for one instruction set.
struct Kernels {
  using Run = void (*)(const Frame& frame, Worker& worker);

  /// The plane executor, on the worker's block. `start` starts those who have not been; `tick` does that too.
  Run start;
  Run tick;
  /// Brings a block to the clock's latest tick, and does nothing else.
  void (*skip)(const Frame& frame, Block& block);
  /// Fills a plane for the agents that are there, or with `keeps` adds to it.
  void (*store_flags)(const BlockLayout& layout, Block& block, Plane plane, const std::uint64_t* words,
                      bool keeps);
  /// Fills a number's whole column in the block.
  void (*store_numbers)(const BlockLayout& layout, Block& block, const ParameterPlanes& number,
                        const void* values);
  std::size_t (*count)(std::span<Block* const> blocks, Plane plane);
  /// Returns how many indices it wrote.
  std::size_t (*list)(std::span<Block* const> blocks, Plane plane, std::span<std::uint32_t> room);
  /// Goes on from the row `count`, and returns how many there then are, or would be if all fitted.
  std::size_t (*list_samples)(const BlockLayout& layout, Block& block, const SampleList& list,
                              std::size_t count);
};

/// Those for the best instruction set that this processor has.
[[nodiscard]] const Kernels& choose_kernels();

}  // namespace flinch::detail::crowd
