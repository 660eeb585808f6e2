#pragma once

#include <cstdint>

#include "base/spelling.hpp"
#include "program/blackboard.hpp"

/// Conditions as the executors run them. A *fact* is one bit about an agent. A *literal* is a fact or its
/// negation, a *clause* is literals that must all hold, and a *guard* is clauses of which one must.
namespace flinch::detail {

struct Fact {
  /// In the order of their cost, which is the order in which a clause tests them.
  enum class Kind : std::uint8_t {
    flag,       ///< The bool parameter `index`, in `cell`.
    trigger,    ///< The trigger `index`, in `cell`, if this round sees it.
    active,     ///< The state `index` is active. Plans keep that in `cell`.
    window,     ///< The latest answer of the window `index`, in `cell`.
    answer,     ///< Playback's answer `index`, in `cell`.
    threshold,  ///< `left comparison right`, of a number and a literal.
    compare,    ///< `left comparison right`, of anything else.
    timer,      ///< The state `index`, or the agent if that is `no_state`, is at least `interval` old.
    beat,      ///< This tick takes that age past a multiple of `interval`. Only the tick's own round sees it.
    part,      ///< The guard `index` holds: a piece of a condition that was too wide to multiply out.
    decision,  ///< The game's answer to the decision `index`.
  };

  Kind kind = Kind::flag;
  /// Never `not_equal`, and for ints only `less`, `greater` or `equal`: the others are their negations.
  syntax::Comparison comparison = syntax::Comparison::equal;
  ParameterType type = ParameterType::boolean;
  Cell cell{};
  std::uint32_t index = 0;
  Operand left{};
  Operand right{};
  Interval interval{};

  /// Whether a `GuardTable` can test it. The others are tested only in clauses that pass the table.
  [[nodiscard]] bool is_tabled() const { return kind <= Kind::threshold; }
};

struct Literal {
  std::uint32_t fact = 0;
  bool negated = false;
  /// If the clause holds, this trigger, or those that this part uses, count as used.
  bool uses = false;
};

struct Clause {
  /// In `Program::literals`: all of them, and where those begin that no table tests.
  Range literals{};
  std::uint32_t untabled = 0;
};

struct Guard {
  /// With none, it never holds.
  Range clauses{};
  /// The most times that it can name a trigger as used.
  std::uint32_t uses = 0;
  /// Whether any of those has a buffer or a latch. The others are cleared whether they are used or not.
  bool uses_lasting = false;
};

/// A `held` or a `within`. Each agent has a stamp for it: the sample since which the condition has held,
/// or the last at which it was true.
struct Window {
  bool held = false;
  /// Whether it is sampled whatever is active, or only while `source` is.
  bool global = true;
  /// The flag that keeps its latest answer.
  Cell answer{};
  /// The state whose exit starts a held over.
  StateIndex source = no_state;
  /// As written, in `Program::nodes`.
  std::uint32_t condition = no_index;
  std::uint32_t until = no_index;
  /// As lowered, in `Program::guards`. Without an `until`, that guard never holds.
  std::uint32_t guard = no_index;
  std::uint32_t until_guard = no_index;
  Interval interval{};
};

}  // namespace flinch::detail
