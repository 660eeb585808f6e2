#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "flinch/explain.hpp"
#include "program/outcome.hpp"
#include "runtime/agent_view.hpp"

namespace flinch::detail {

/// Why a trigger is not set.
enum class Fate : std::uint8_t { unknown, used, lapsed, pending, hidden };

struct TriggerFate {
  Fate fate = Fate::unknown;
  /// The last tick that saw it.
  std::uint64_t tick = 0;
};

/// What one node of a condition was when it was decided.
struct Reading {
  /// An input's bits, or a comparison's left ones; the time elapsed of `after`, of `every` or of a window, or
  /// `never`; for a trigger, how many ticks ago it met its fate. For playback, the state that plays or that a
  /// fade began in, or none; `never` if the state that it names is not active.
  std::int64_t first = 0;
  /// A comparison's right bits, or those of the parameter that gives a time limit. For playback, the time
  /// left of a fade, or a playhead's flags above the bits of its progress.
  Bits second = 0;
  /// Absent if it turns on a decision that was not asked.
  std::optional<bool> truth{};
  Fate fate = Fate::unknown;
};

/// All that a round's conditions could see.
struct RoundView {
  /// Fills a reading for each node of the condition.
  void read(std::uint32_t condition, Reading* readings) const;

  AgentView agent;
  /// Two sets of bits, by decision.
  const std::uint32_t* asked;
  const std::uint32_t* answers;
  /// By parameter.
  const TriggerFate* fates;
  std::uint64_t tick;
  bool sees_triggers;
  /// The tick's, in its own round. Else 0.
  std::int64_t dt = 0;
  bool delivering = false;
  const std::uint32_t* fields = nullptr;
};

[[nodiscard]] inline std::uint32_t node_count(const Program& program, std::uint32_t condition) {
  return condition == no_index ? 0 : program.nodes[condition].end - condition;
}

/// The last time that a transition was tried in a tick, or the first that it fired.
struct Trial {
  std::uint32_t transition = no_index;
  Outcome outcome = Outcome::condition_false;
  bool fired = false;
  /// For a pop, what was on top of the stack.
  StateIndex target = no_state;
  std::uint32_t rival = no_index;
  /// Where the readings of its condition begin. None in the tick's own round.
  std::uint32_t readings = no_index;
};

/// One tick. Its own round is kept as a copy of the agent, and read only when someone asks why; that is what
/// makes recording cheap. No vector grows past the room that it is given beforehand.
struct TickRecord {
  /// The agent as the tick's own round saw it.
  [[nodiscard]] AgentView agent(const Program& program) const;
  /// Whether that round found the reaction true.
  [[nodiscard]] bool is_reacting(const Program& program, std::size_t reaction) const;
  /// When the tick ended.
  [[nodiscard]] bool is_active(const Program& program, StateIndex state) const;
  /// For a transition that `trials` lacks. Nothing if it was not tried.
  [[nodiscard]] std::optional<Trial> unlisted_trial(const Program& program, std::uint32_t transition) const;
  /// Of a condition, as the trial saw it, or without one as the tick's own round did.
  [[nodiscard]] std::vector<Reading> read(const Program& program, std::uint32_t condition,
                                          const Trial* trial = nullptr) const;

  std::optional<AnyDefinition> definition;
  RecordedTick::Gap gap = RecordedTick::Gap::none;
  std::uint64_t number = 0;
  std::int64_t clock = 0;
  std::int64_t dt = 0;
  /// False until the reactions have been decided, and so for a start.
  bool decided = false;
  /// The plain part of the agent's block, in which `reacting` is what was decided.
  mutable std::vector<std::uint64_t> block;
  /// The decisions asked, then their answers.
  std::vector<std::uint32_t> decisions;
  std::vector<TriggerFate> fates;
  /// By track, when the tick ended.
  std::vector<StateIndex> tips;
  std::vector<Reading> readings;
  std::vector<Trial> trials;
  /// Transitions, in the order they fired.
  std::vector<std::uint32_t> fired;
};

}  // namespace flinch::detail
