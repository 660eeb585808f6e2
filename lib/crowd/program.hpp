#pragma once

#include <cstdint>
#include <memory_resource>

#include "flinch/selection.hpp"
#include "program/program.hpp"

/// A definition's program, restated for 1024 agents at once: where things are in a block, and which planes
/// to combine. A *plane* has one bit for each agent of a block, and an agent's place in it is its *lane*.
namespace flinch::detail::crowd {

/// In bytes from the start of a block. Its header is there, so 0 can mean none.
using Offset = std::uint32_t;
using Plane = Offset;

inline constexpr std::size_t plane_words = agents_per_block / 64;
inline constexpr Offset plane_bytes = agents_per_block / 8;
/// A time is kept as an age in ticks, of this many bits, until it is too old for that.
inline constexpr std::uint32_t age_bits = 6;
inline constexpr std::uint32_t oldest_age = (1U << age_bits) - 1;

/// A moment for each agent: when it entered a state, saw a trigger or sampled a window. Stamping agents with
/// the present is one write to `restarted`; only what outlasts `oldest_age` ticks is ever written to `times`.
struct Stamp {
  /// The moment is the block's present.
  Plane restarted = 0;
  /// Otherwise: it is the time of the tick that is `ages` ago.
  Plane recent = 0;
  Plane ages = 0;
  /// Otherwise: it is in this column of clock readings.
  Offset times = 0;
  /// In `Columns::lists`: the states whose timer it is.
  Range states{};
};

/// A state or none for each agent, in binary over `bits` planes. 0 is none, and 1 is the state `first`.
struct Code {
  Plane planes = 0;
  std::uint32_t bits = 0;
  StateIndex first = 0;

  [[nodiscard]] std::uint32_t of(StateIndex state) const {
    return state == no_state ? 0 : state - first + 1U;
  }
  [[nodiscard]] StateIndex state(std::uint32_t code) const {
    return code == 0 ? no_state : static_cast<StateIndex>(first + code - 1);
  }
};

struct ParameterPlan {
  /// A number's column, a bool's plane, or the plane of a trigger that waits for its next tick.
  Offset value = 0;
  /// Only for a trigger that can outlast a tick: whether it has, and its part in the tick under way.
  Plane kept = 0;
  Plane sampled = 0;
  Plane used = 0;
  /// Only with a buffer.
  std::uint32_t stamp = no_index;
  std::uint32_t timing = no_index;
  /// In `Columns::lists`: the comparisons that read it.
  Range comparisons{};
};

/// Of a number with a literal or with another. Its plane is kept until either is written.
struct Comparison {
  enum class Relation : std::uint8_t { less, less_equal, greater, greater_equal, equal };

  Offset left = 0;
  /// None for a literal.
  Offset right = 0;
  std::uint32_t literal = 0;
  Relation relation = Relation::less;
  bool real = false;
  Plane plane = 0;
};

/// Whether the time since a stamp is at least, or at most, an interval.
struct Timing {
  std::uint32_t stamp = 0;
  bool at_most = false;
  /// The column of the interval, if it is a parameter.
  Offset seconds = 0;
  /// Otherwise the shortest time for which the answer is true, or for `at_most` false.
  std::int64_t bound = 0;
};

/// A condition is a run of tests that must all pass, with negations pushed down to them. A decision passes,
/// as does its negation: whoever passes such a condition is left to the scalar engine.
struct Test {
  enum class Kind : std::uint8_t {
    plane,       ///< `plane`; `index` is the `used` plane of a trigger that this may use
    comparison,  ///< `plane`, once the comparison `index` is up to date
    timing,      ///< the timing `index`
    any,         ///< one of the `all`s that follow, up to `index`
    all,         ///< the tests that follow, up to `index`
  };

  Kind kind = Kind::plane;
  bool negated = false;
  Plane plane = 0;
  std::uint32_t index = 0;
};

struct Condition {
  Range tests{};
  bool has_decision = false;
  bool uses_trigger = false;
};

struct WindowPlan {
  Condition condition{};
  Condition until{};
  std::uint32_t stamp = 0;
  std::uint32_t timing = 0;
  /// Whether the stamp means anything, and the latest answer.
  Plane stamped = 0;
  Plane answer = 0;
  /// What the tick under way has sampled.
  Plane next_stamped = 0;
  Plane next_answer = 0;
  Plane restart = 0;
};

/// Some effects. If they call the game, the agents that would run them go to the scalar engine.
struct Phase {
  /// In `Program::ops`. Empty if none of them writes.
  Range writes{};
  bool scalar = false;

  [[nodiscard]] bool idle() const { return writes.empty() && !scalar; }
};

struct ReactionPlan {
  Condition condition{};
  Plane reacting = 0;
  /// The answer of the tick under way. It is `reacting` itself where nothing needs the old one.
  Plane truth = 0;
  /// Who has been taken by an earlier reaction of its group.
  Plane group = 0;
  bool opens_group = false;
  Phase enter{};
  Phase run{};
  Phase exit{};
};

struct RulePlan {
  Condition condition{};
  StateIndex source = no_state;
  StateIndex target = no_state;
  /// The source's `active`, and the target's `entered`.
  Plane from = 0;
  Plane to = 0;
  /// The end of the layer's transitions of this priority, whose sources ascend.
  std::uint32_t priority_end = 0;
  /// Whether it is more than a condition and a target: whether anything below applies.
  bool special = false;
  bool scalar = false;
  /// The target's `active`, if being there passes the transition over.
  Plane unless = 0;
  /// For whom it holds its target.
  Plane holding = 0;
  /// In `Columns::lists`: the earlier transitions of its source that hold.
  Range holds{};
  /// In `Columns::effects`.
  std::uint32_t effect = no_index;
};

/// A transition's `do`, and for whom it was chosen.
struct RuleEffect {
  Range writes{};
  Plane chosen = 0;
};

struct StatePlan {
  Plane active = 0;
  /// The `restarted` of its timer. None for a layer.
  Plane restarted = 0;
  StateIndex parent = no_state;
  StateIndex end = 0;
  StateIndex initial = no_state;
  /// 0 for a layer.
  std::uint8_t depth = 0;
  bool parallel = false;
  /// Whether its parent is parallel.
  bool is_region = false;
  Phase enter{};
  Phase run{};
  Phase exit{};

  [[nodiscard]] Plane entered() const { return active + plane_bytes; }
  [[nodiscard]] Plane exited() const { return active + 2 * plane_bytes; }
};

struct LayerPlan {
  StateIndex root = 0;
  StateIndex end = 0;
  bool has_parallel = false;
  /// Whether any change runs effects, and whether any exit runs effects or leaves something to remember.
  bool has_effects = false;
  bool has_exit_work = false;
  /// Whether entering or exiting any state is for the scalar engine.
  bool has_scalar_changes = false;
  Range transitions{};
  Range effects{};
  /// Who changes state in the tick under way.
  Plane changed = 0;
  Code previous{};
  /// Only with parallel states, where `previous` depends on the order of choosing.
  Code next_previous{};
};

/// Where the rest is in a block.
struct Layout {
  /// Sets of states: those that may be active for anyone, with their ancestors, and those whose `entered` or
  /// `exited` may not be empty.
  Offset occupied = 0;
  Offset touched = 0;
  /// The set of the effects chosen in the tick under way.
  Offset chosen = 0;
  /// By stamp: no running agent's entry in `times` is later.
  Offset newest = 0;
  /// By comparison.
  Offset freshness = 0;

  Plane nobody = 0;
  /// Added during this tick, and so not part of it.
  Plane joining = 0;
  /// Left to the scalar engine, which has not run them yet.
  Plane waiting = 0;

  /// The planes that outlast a tick, which are empty in a lane that has no agent.
  Range agent_planes{};
  Plane present = 0;
  Plane fresh = 0;
  Plane running = 0;
  Offset generations = 0;

  /// A column of pointers, where the definition has stacks or per-agent data: each agent then keeps those in
  /// an `Instance` of its own.
  Offset homes = 0;
  /// 0 if a block would be too large to address.
  Offset size = 0;
};

struct Columns {
  Columns(const Program& source, std::pmr::memory_resource* resource);

  /// The stamp of the start. For an agent that is not running, its `times` has the agent's clock instead, and
  /// the other stamps are readings of that clock.
  static constexpr std::uint32_t origin = 0;
  [[nodiscard]] static std::uint32_t timer_stamp(const StateRecord& state) {
    return state.timer == no_state ? origin : state.timer + 1U;
  }

  /// Whether a move to `target` would exit `state`, given that `state` is active.
  [[nodiscard]] bool exits(StateIndex target, StateIndex state) const;
  /// The deepest state that is or holds both.
  [[nodiscard]] StateIndex common_ancestor(StateIndex one, StateIndex other) const;

  AnyDefinition definition;
  const Program& program;
  std::pmr::memory_resource* memory;
  Layout layout;

  Table<ParameterPlan> parameters{memory};
  Table<Stamp> stamps{memory};
  Table<Comparison> comparisons{memory};
  Table<Timing> timings{memory};
  Table<Test> tests{memory};
  Table<WindowPlan> windows{memory};
  Table<ReactionPlan> reactions{memory};
  Table<StatePlan> states{memory};
  /// By `StateRecord::memory`.
  Table<Code> memories{memory};
  Table<LayerPlan> layers{memory};
  Table<RulePlan> transitions{memory};
  Table<RuleEffect> effects{memory};
  Table<std::uint32_t> lists{memory};

  /// Whether any reaction, and any state's `do`, has more to do than be reported.
  bool has_reaction_work = false;
  bool has_updates = false;
};

}  // namespace flinch::detail::crowd
