#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "program/table.hpp"

namespace flinch::detail {

/// Offsets into the workspace: the memory that a controller needs while a call runs. workspace.hpp has the
/// types.
struct WorkLayout {
  /// The workspace begins with sets of bits that a call clears in one go: the triggers that are used, a
  /// word for each trigger word, the decisions that have been asked, and those that said yes.
  std::uint32_t asked = 0;
  std::uint32_t answers = 0;
  std::uint32_t cleared = 0;
  std::uint32_t reacting = 0;
  std::uint32_t groups = 0;
  std::uint32_t ranked = 0;
  std::uint32_t chosen = 0;
  std::uint32_t holds = 0;
  std::uint32_t claims = 0;
  std::uint32_t offers = 0;
  std::uint32_t weights = 0;
  std::uint32_t uses = 0;
  std::uint32_t visited = 0;
  std::uint32_t arrivals = 0;
  std::uint32_t queue = 0;
  std::uint32_t requests = 0;
  std::uint32_t size = 0;
  /// The most triggers that one round's choices can name as used.
  std::uint32_t use_count = 0;
  /// The most choices of one round.
  std::uint32_t choice_count = 0;
};

/// `WorkLayout::cleared` is a multiple of this.
inline constexpr std::size_t cleared_bytes = 16;
/// A workspace up to this size lives on the caller's stack, unless coroutines need it to last.
inline constexpr std::size_t stack_workspace_bytes = 4000;

/// Offsets into an agent's block, and the lengths of its arrays. `AgentView` gives them types.
struct AgentLayout {
  [[nodiscard]] std::uint32_t tip(std::uint32_t track) const {
    return tips + track * std::uint32_t{sizeof(StateIndex)};
  }

  std::uint32_t reacting = 0;
  std::uint32_t tips = 0;
  std::uint32_t previous = 0;
  std::uint32_t memories = 0;
  std::uint32_t entered = 0;
  std::uint32_t trigger_stamps = 0;
  std::uint32_t window_stamps = 0;
  std::uint32_t bodies = 0;
  /// The players lie from here up to `stacks`.
  std::uint32_t players = 0;
  /// The stacks, the generator and the waiting messages lie from here up to `plain_size`. A crowd keeps these
  /// bytes as they are.
  std::uint32_t stacks = 0;
  /// Offsets from `stacks`.
  std::uint32_t generator = 0;
  std::uint32_t waiting = 0;
  /// The length of one waiting message, or 0 if no state defers any.
  std::uint32_t waiting_words = 0;
  /// Everything before this offset is plain data that may be copied.
  std::uint32_t plain_size = 0;
  /// A pointer to all actions' per-agent data, if there is any, and that data in a controller. Its size is a
  /// multiple of its alignment.
  std::uint32_t data_pointer = 0;
  std::uint32_t data = 0;
  std::uint32_t data_size = 0;
  std::uint32_t data_alignment = 1;
  /// 0 where there is none.
  std::uint32_t workspace = 0;
  std::uint32_t tasks = 0;
  std::uint32_t size = 0;
  std::uint32_t alignment = 0;

  std::uint32_t track_count = 0;
  std::uint32_t slot_count = 0;
  std::uint32_t timer_count = 0;
  std::uint32_t memory_count = 0;
  std::uint32_t body_count = 0;

  WorkLayout work{};
};

/// Hands out offsets. They are meaningless once `size` has passed 32 bits, which the caller checks.
struct Packer {
  /// `alignment` is a power of two.
  std::uint32_t take(std::uint64_t bytes, std::uint64_t alignment) {
    const std::uint64_t offset = (size + alignment - 1) & ~(alignment - 1);
    size = offset + bytes;
    return static_cast<std::uint32_t>(offset);
  }
  template <class T>
  std::uint32_t take(std::uint64_t count) {
    // 32-bit x86 aligns an int64 to 4 bytes, and a baked layout must suit every platform.
    if constexpr (std::is_arithmetic_v<T>) return take(count * sizeof(T), sizeof(T));
    return take(count * sizeof(T), alignof(T));
  }

  std::uint64_t size = 0;
};

}  // namespace flinch::detail
