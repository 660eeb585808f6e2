#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "flinch/fwd.hpp"
#include "program/guard_tables.hpp"

namespace flinch::detail {

class Executor;

/// A stage's loop has at most this many turns, and is compiled for each number of them: a loop that short
/// would otherwise cost as much as its body.
inline constexpr std::uint32_t most_turns = 4;

enum class WindowKind : std::uint8_t { held, within, within_until };

/// A stage as it is lowered. Linking makes the stage itself, with the code for its kind and turns.
struct StageRecord {
  /// Each comment lists the operands. A kind that has a loop takes one number for each count of turns.
  enum class Kind : std::uint8_t {
    end,
    pause,
    branch,  ///< A track.
    jump,    ///< An earlier stage.
    watch_waiting,
    advance_playback,
    decide_bank,    ///< A bank.
    test_fact,      ///< A table's row, its bit, and a literal. `settled` is set.
    test_decision,  ///< The same.
    sample_window,  ///< A window.
    see_triggers,   ///< A trigger word.
    lapse_buffers,  ///< A trigger word, and the first of its buffers.
    sample_windows = lapse_buffers + most_turns,  ///< The windows.
    match = sample_windows + 3 * most_turns,      ///< A table, and how many of its stages come before.
    count = match + 2 * (most_turns + 1),
  };

  static constexpr Kind lapsing(std::size_t buffers) { return after(Kind::lapse_buffers, buffers - 1); }
  static constexpr Kind sampling(WindowKind kind, std::size_t windows) {
    return after(Kind::sample_windows, static_cast<std::size_t>(kind) * most_turns + windows - 1);
  }
  static constexpr Kind matching(std::size_t numbers, std::size_t words) {
    return after(Kind::match, 2 * numbers + words);
  }

  Kind kind = Kind::end;
  std::array<std::uint32_t, most_turns> operands{};
  ClauseMask settled = 0;
  /// Linking sets it: how many bytes of stages come before.
  std::int32_t place = 0;

 private:
  static constexpr Kind after(Kind first, std::size_t steps) {
    return static_cast<Kind>(static_cast<std::size_t>(first) + steps);
  }
};

/// The head of one instruction of a controller's Sample and Decide. Its operands follow it, and then the next
/// stage. A definition has just the stages that it needs, and each hands on a match to the next.
struct alignas(16) Stage {
  /// Where to go on, if not null. A long list returns now and then, so that the stack stays shallow even
  /// where the compiler does not turn a call in tail position into a jump.
  struct Rest {
    const Stage* stage;
    ClauseMask matched;
  };
  using Run = Rest (*)(const Stage* stage, Executor& executor, ClauseMask matched, Instance& agent);

  Run run = nullptr;
};

/// Stages of any size lie in an array of these.
struct alignas(Stage) StageStorage {
  std::array<std::byte, sizeof(Stage)> bytes;
};

/// What an agent does while a state is the innermost of its track, for that state and its ancestors there.
struct alignas(32) TrackWork {
  /// The `do` of each, outermost first.
  std::span<const DirectCall> updates{};
  /// How many bytes ahead their own stages begin, or 0 if they have none.
  std::int32_t stages = 0;
};

}  // namespace flinch::detail
