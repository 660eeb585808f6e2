#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "program/program.hpp"
#include "runtime/probe.hpp"

namespace flinch::detail {

/// Why a trigger is not set.
enum class Fate : std::uint8_t { unknown, used, lapsed, pending, hidden };

/// What one node of a condition was when it was decided.
struct Reading {
  /// A comparison's left bits; the time elapsed of `after` or of a window, or `never`; for a trigger, how
  /// many ticks ago it met its fate.
  std::int64_t first = 0;
  /// A comparison's right bits, or those of the parameter that gives a time limit.
  std::uint32_t second = 0;
  /// Absent if it turns on a decision that was not asked.
  std::optional<bool> truth{};
  Fate fate = Fate::unknown;
};

/// The last time that a transition was tried in a tick, or the first that it fired.
struct Trial {
  std::uint32_t transition = no_index;
  Outcome outcome = Outcome::chosen;
  bool fired = false;
  /// Its round has not been decided yet.
  bool open = false;
  /// For a pop, what was on top of the stack.
  StateIndex target = no_state;
  std::uint32_t other = no_index;
  /// Where the readings of its condition begin.
  std::uint32_t readings = 0;
};

/// One tick. No vector grows past the room that it is given beforehand.
struct TickRecord {
  std::uint64_t number = 0;
  std::int64_t clock = 0;
  /// False until the reactions have been decided, and so for a start.
  bool decided = false;
  std::vector<std::uint32_t> cells;
  std::vector<std::uint32_t> reacting;
  /// By slot.
  std::vector<StateIndex> active;
  /// The reactions' come first, by node.
  std::vector<Reading> readings;
  std::vector<Trial> trials;
  /// Rules, in the order they fired.
  std::vector<std::uint32_t> fired;

  [[nodiscard]] bool is_reacting(std::size_t reaction) const {
    return (reacting[reaction / 32] >> (reaction % 32) & 1U) != 0;
  }
};

}  // namespace flinch::detail
