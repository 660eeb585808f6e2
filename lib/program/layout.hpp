#pragma once

#include <cstddef>
#include <cstdint>

namespace flinch::detail {

/// Offsets into the workspace: the memory that a call needs while it runs.
struct WorkLayout {
  std::uint32_t queue = 0;
  std::uint32_t chosen = 0;
  std::uint32_t candidates = 0;
  std::uint32_t holds = 0;
  std::uint32_t uses = 0;
  std::uint32_t used = 0;
  std::uint32_t reacting = 0;
  std::uint32_t groups = 0;
  std::uint32_t asked = 0;
  std::uint32_t answers = 0;
  std::uint32_t visited = 0;
  std::uint32_t arrivals = 0;
  std::uint32_t size = 0;
  /// The most triggers that one round's choices can mention.
  std::uint32_t use_count = 0;
};

/// A workspace up to this size lives on the caller's stack, unless coroutines need it to last.
inline constexpr std::size_t stack_workspace_bytes = 4096;

/// Offsets into an agent's block, and the lengths of its arrays. `AgentView` gives them types.
struct BlockLayout {
  std::uint32_t reacting = 0;
  std::uint32_t active = 0;
  std::uint32_t leaves = 0;
  std::uint32_t previous = 0;
  std::uint32_t memories = 0;
  std::uint32_t entered = 0;
  std::uint32_t trigger_stamps = 0;
  std::uint32_t window_stamps = 0;
  std::uint32_t bodies = 0;
  /// Everything before this offset is plain data that may be copied. Actions' data and the rest follow.
  std::uint32_t plain_size = 0;
  /// 0 where there is none.
  std::uint32_t workspace = 0;
  std::uint32_t tasks = 0;
  std::uint32_t size = 0;
  std::uint32_t alignment = 0;

  std::uint32_t reaction_words = 0;
  std::uint32_t slot_count = 0;
  std::uint32_t timer_count = 0;
  std::uint32_t memory_count = 0;
  std::uint32_t body_count = 0;

  WorkLayout work{};
};

}  // namespace flinch::detail
