#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>

#include "flinch/selection.hpp"
#include "program/program.hpp"

/// Where a program's values lie for a block of 1024 agents. A *plane* has one bit for each agent, a *column*
/// has one number for each, and an agent's place in them is its *lane*.
namespace flinch::detail::crowd {

/// In bytes from the start of a block. Its header is there, so 0 can mean none.
using Offset = std::uint32_t;
using Plane = Offset;
using Lane = std::uint32_t;

inline constexpr std::size_t plane_words = agents_per_block / 64;
inline constexpr Offset plane_bytes = agents_per_block / 8;
/// A number's column. An id has two, the low halves first.
inline constexpr Offset column_bytes = agents_per_block * sizeof(std::uint32_t);
/// What callbacks read of other agents is preserved in pieces of this size.
inline constexpr Offset page_bytes = 4096;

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
  /// In `BlockLayout::lists`: the states whose timer it is.
  Range states{};
};

/// A state or none for each agent, in binary over `bits` planes. 0 is none, and 1 is the state `first`.
struct StateCode {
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

struct ParameterPlanes {
  /// A number's column, a bool's plane, or the plane of a trigger that waits for its next tick.
  Offset value = 0;
  /// For a trigger: who has it set, and its place in `Program::triggers`.
  Plane seen = 0;
  std::uint32_t trigger = no_index;
  /// Only with a buffer.
  std::uint32_t stamp = no_index;
  std::uint32_t timing = no_index;
  /// In `BlockLayout::lists`: the comparisons that read it.
  Range comparisons{};
};

/// A comparison's fact, whose plane is kept until either side is written.
struct Comparison {
  [[nodiscard]] bool is_threshold() const {
    return left.kind == Operand::Kind::number && right.kind == Operand::Kind::literal;
  }

  Operand left{};
  Operand right{};
  syntax::Comparison relation = syntax::Comparison::less;
  ParameterType type = ParameterType::integer;
  Plane plane = 0;
};

/// Whether the time since a stamp is at least, or at most, an interval.
struct Timing {
  std::uint32_t stamp = 0;
  bool at_most = false;
  /// The column of the interval, if it is a parameter.
  Offset seconds = 0;
  /// Otherwise the shortest time for which the answer is true, or for `at_most` false, or the period of a
  /// beat.
  std::int64_t bound = 0;
};

/// Where a literal's fact is found.
struct LiteralPlane {
  /// 0 for a timer, a beat, a part and a decision.
  Plane plane = 0;
  /// For a timer and a beat.
  std::uint32_t timing = no_index;
  /// All ones if the literal is negated.
  std::uint64_t flip = 0;
};

struct GuardPlanes {
  Range clauses{};
  /// In `BlockLayout::lists`: those that it reads.
  Range comparisons{};
  /// Whether all its facts have planes.
  bool has_planes = true;
};

struct WindowPlanes {
  std::uint32_t stamp = 0;
  std::uint32_t timing = 0;
  /// Whether the stamp means anything, and the latest answer.
  Plane stamped = 0;
  Plane answer = 0;
};

struct alignas(16) StatePlanes {
  [[nodiscard]] Plane entered() const { return active + plane_bytes; }
  [[nodiscard]] Plane exited() const { return active + 2 * plane_bytes; }

  Plane active = 0;
  /// Its timer's, or none for a layer.
  Plane restarted = 0;
  StateIndex parent = no_state;
  /// The first of the states that it displaces.
  StateIndex displaces = 0;
  bool is_leaf = false;
  /// Whether its parent remembers it.
  bool is_remembered = false;
  /// Whether any child's update runs in place of its own.
  bool has_overrider = false;
};

/// A transition that waits on no message.
struct Polled {
  std::uint32_t transition = 0;
  StateIndex source = no_state;
  /// The source's `active`.
  Plane from = 0;
  std::uint32_t guard = 0;
  /// Whether a change that has been chosen in its layer rules it out, whatever that change is.
  bool yields = false;
  /// The end of the layer's polled transitions of this priority, whose sources ascend.
  std::uint32_t priority_end = 0;
};

struct LayerPlanes {
  StateCode previous{};
  /// In `BlockLayout::polled`.
  Range polled{};
};

struct BlockLayout {
  /// With `preserves`, a block has room to keep its agents as they were when a tick began.
  BlockLayout(const Program& source, std::pmr::memory_resource* resource, bool preserves);

  /// The stamp of the start. For an agent that is not running, its `times` has the agent's clock instead, and
  /// the other stamps are readings of that clock.
  static constexpr std::uint32_t origin = 0;
  [[nodiscard]] static std::uint32_t timer_stamp(const StateRecord& state) {
    return state.timer == no_state ? origin : state.timer + 1U;
  }

  [[nodiscard]] Plane answer_plane(std::uint32_t answer) const { return answers + answer * plane_bytes; }
  [[nodiscard]] Plane raised_plane(std::uint32_t event) const { return raised + event * plane_bytes; }
  [[nodiscard]] Offset column_of(const Operand& number) const {
    return parameters[number.value].value + (number.is_upper ? column_bytes : 0);
  }

  AnyDefinition definition;
  const Program& program;
  std::pmr::memory_resource* memory;

  /// By page of `agents`: the latest `Clock::epoch` in which it was preserved.
  Offset preserved = 0;

  /// All that the agents remember but their per-agent data, in whole pages.
  Range agents{};
  /// The set of states that may be active for anyone.
  Offset occupied = 0;
  /// These are empty in a lane that has no agent.
  Range agent_planes{};
  Plane present = 0;
  Plane fresh = 0;
  Plane running = 0;
  Offset generations = 0;
  /// Each agent's stacks, as a controller has them.
  Offset stacks = 0;
  std::uint32_t stack_bytes = 0;
  /// The columns of the players, as `PlayerView` lays them out.
  Range players{};
  /// A plane for each of playback's answers, and one for who has raised each of `Program::event_names`.
  Plane answers = 0;
  Plane raised = 0;

  /// What can be worked out from the agents. It follows them directly.
  Range derived{};
  /// The set of states whose `entered` or `exited` may not be empty.
  Offset touched = 0;
  /// By stamp: no running agent's entry in `times` is later.
  Offset newest = 0;
  /// By comparison.
  Offset freshness = 0;
  Plane nobody = 0;
  /// Added during this tick, and so not part of it.
  Plane joining = 0;
  /// Those with a deferred message, if any state defers one.
  Plane waiting = 0;

  /// A column of all actions' per-agent data, and the lanes in which that has been constructed.
  Offset data = 0;
  Plane constructed = 0;
  /// How far beyond `agents` their preserved copy lies, or 0 if there is none.
  Offset earlier = 0;
  /// 0 if a block would be too large to address.
  Offset size = 0;
  std::size_t alignment = plane_bytes;

  /// These are by the program's own indices.
  Table<ParameterPlanes> parameters{memory};
  Table<LiteralPlane> literals{memory};
  Table<GuardPlanes> guards{memory};
  Table<WindowPlanes> windows{memory};
  Table<Plane> reacting{memory};
  Table<StatePlanes> states{memory};
  Table<StateCode> memories{memory};
  Table<LayerPlanes> layers{memory};

  Table<Stamp> stamps{memory};
  Table<Comparison> comparisons{memory};
  Table<Timing> timings{memory};
  Table<Polled> polled{memory};
  Table<std::uint32_t> lists{memory};
  /// Whether any state's `do` works.
  bool has_updates = false;
};

}  // namespace flinch::detail::crowd
