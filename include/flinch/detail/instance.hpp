#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>

#include "flinch/duration.hpp"
#include "flinch/fwd.hpp"
#include "flinch/status.hpp"

namespace flinch::detail {

/// The part of a definition's program that inline code reads.
struct ProgramHead {
  const std::uint64_t* parameter_keys = nullptr;
};

enum class Life : std::uint8_t { fresh, running, stopped };

/// The head of the one block that holds an agent. The block never moves while the agent lives. It has one
/// layout whatever the size of a pointer, since a baked program holds offsets into the block.
struct Instance {
  alignas(8) const ProgramHead* program = nullptr;
  alignas(8) std::pmr::memory_resource* memory = nullptr;
  /// The call under way, if any.
  alignas(8) Call* call = nullptr;
  /// Null while nothing observes.
  alignas(8) Watchers* watchers = nullptr;
  /// How many parameters inline code may read, and write, in `cells`. All, or 0 where the library must.
  alignas(8) std::uint16_t readable = 0;
  std::uint16_t writable = 0;
  /// It stands in for an agent whose state lies in a crowd's columns, and `call` is a `Host`.
  bool hosted = false;
  /// The first fault since one was last returned.
  Status fault = Status::ok;
  Life life = Life::fresh;
  alignas(8) std::int64_t clock = 0;

  template <class T>
  [[nodiscard]] T* at(std::size_t offset) {
    return reinterpret_cast<T*>(reinterpret_cast<std::byte*>(this) + offset);
  }
  template <class T>
  [[nodiscard]] const T* at(std::size_t offset) const {
    return reinterpret_cast<const T*>(reinterpret_cast<const std::byte*>(this) + offset);
  }

  /// The blackboard. A number or an enum takes a cell, and an id two, low half first. Bools and triggers take
  /// a bit each of a *flag word*, and the cell after a flag word holds the triggers that were fired and that
  /// no tick has seen yet. Cell 0 is always a flag word.
  [[nodiscard]] std::uint32_t* cells() { return at<std::uint32_t>(sizeof(Instance)); }
  [[nodiscard]] const std::uint32_t* cells() const { return at<std::uint32_t>(sizeof(Instance)); }
};

Status tick(Instance& agent, void* context, Duration dt);

}  // namespace flinch::detail
