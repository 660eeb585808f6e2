#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>

#include "flinch/duration.hpp"
#include "flinch/fwd.hpp"
#include "flinch/status.hpp"

namespace flinch::detail {

using Tick = Status (*)(Instance& agent, void* context, Duration dt);

/// The part of a definition's program that inline code reads.
struct ProgramHead {
  /// The quickest code that can run this definition.
  Tick tick = nullptr;
  std::size_t parameter_count = 0;
  const std::uint64_t* parameter_keys = nullptr;
};

enum class Life : std::uint8_t { fresh, running, stopped };

/// The head of the one block that holds an agent. The block never moves while the agent lives.
struct Instance {
  const ProgramHead* program = nullptr;
  std::pmr::memory_resource* memory = nullptr;
  /// The call under way, if any.
  Engine* engine = nullptr;
  /// Null while nothing observes.
  Watchers* watchers = nullptr;
  std::int64_t clock = 0;
  Life life = Life::fresh;
  /// The first fault since one was last returned.
  Status fault = Status::ok;
  /// The block's leaves, and its reactions' bits, if they are this few. A tick then needs no offset for them.
  std::uint16_t only_leaf = 0;
  std::uint32_t few_reactions = 0;

  template <class T>
  [[nodiscard]] T* at(std::size_t offset) {
    return reinterpret_cast<T*>(reinterpret_cast<std::byte*>(this) + offset);
  }
  template <class T>
  [[nodiscard]] const T* at(std::size_t offset) const {
    return reinterpret_cast<const T*>(reinterpret_cast<const std::byte*>(this) + offset);
  }

  /// The blackboard. A number takes a cell. Bools and triggers take a bit each of a *flag word*, and the
  /// cell after a flag word holds the triggers that were fired and that no tick has seen yet. Cell 0 is
  /// always a flag word.
  [[nodiscard]] std::uint32_t* cells() { return at<std::uint32_t>(sizeof(Instance)); }
  [[nodiscard]] const std::uint32_t* cells() const { return at<std::uint32_t>(sizeof(Instance)); }
};

inline Status tick(Instance& agent, void* context, Duration dt) {
  return agent.program->tick(agent, context, dt);
}

}  // namespace flinch::detail
