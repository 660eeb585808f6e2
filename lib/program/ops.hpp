#pragma once

#include <cstdint>
#include <string_view>

#include "flinch/detail/bindings.hpp"
#include "flinch/model.hpp"
#include "program/blackboard.hpp"

/// What a program does: effects, the game's code, and the steps of a change of state.
namespace flinch::detail {

/// An effect, or one phase of an action.
struct Op {
  enum class Kind : std::uint8_t {
    call,
    action,
    assign,
    update,        ///< As `assign`, but written with `+=` or the like. `value` includes the old one.
    assign_truth,  ///< Of `guard`.
    fire,
    reset,
  };

  /// For a call or an action. Null where it is bound to nothing.
  Callback code{};
  const void* target = nullptr;
  /// An offset into the agent's per-agent data.
  std::uint32_t data = 0;
  Kind kind = Kind::call;
  StateIndex owner = no_state;
  /// What is written or fired, and from what.
  std::uint32_t parameter = no_index;
  Operand value{};
  /// As written, in `Program::nodes`, and as lowered.
  std::uint32_t condition = no_index;
  std::uint32_t guard = no_index;
  /// For a coroutine in a `do`, its place among the agent's `Body` marks.
  std::uint32_t body = no_index;
  /// The function, or the action's type.
  std::string_view name{};

  [[nodiscard]] bool calls() const { return kind == Kind::call || kind == Kind::action; }
  /// Whether it does anything that anyone but an observer could see.
  [[nodiscard]] bool works() const { return !calls() || code.call != nullptr; }
};

/// One step of a *plan*, which is the straight-line work of one change of state.
///
/// Plans share their steps, so that a program stays linear in its file. Each state has a step for each way to
/// leave and to enter it, and the entering steps are so ordered that a state with all that it enters by
/// default is one range.
struct PlanStep {
  enum class Kind : std::uint8_t {
    exit,     ///< Runs `ops`, then makes `state` inactive and starts its helds over.
    effects,  ///< Runs `ops`, which are those of a transition of `state`.
    enter,    ///< Makes `state` active and stamps its timer, then runs `ops`.
  };

  Range ops{};
  /// In `Program::lists`: the windows that an exit starts over.
  Range helds{};
  /// The flag word and the bit that say `state` is active. The mask is 0 if no guard asks.
  std::uint32_t fact_mask = 0;
  std::uint16_t fact_cell = 0;
  StateIndex state = no_state;
  /// The state's track, and its innermost active state after this step.
  std::uint16_t track = 0;
  StateIndex tip = no_state;
  /// `no_state` for a layer.
  std::uint16_t timer = no_state;
  Kind kind = Kind::effects;
  /// Entering it calls for an instant round.
  bool instant = false;
  /// Whether any of its ops does, or it may concern a coroutine.
  bool works = false;
  /// It exits or enters a shown state. It then also `works`.
  bool shows = false;
};

struct DecisionRecord {
  Predicate code{};
  const void* target = nullptr;
};

/// One field of a message.
struct FieldRecord {
  std::string_view name{};
  VariableType type{};
  std::uint32_t message = 0;
  /// Where its bits begin among the message's.
  std::uint32_t word = 0;
  /// Its place in the binding, if there is one.
  std::uint32_t bound = 0;
};

struct MessageRecord {
  std::string_view name{};
  /// In `Program::fields`, and the words that they take.
  Range fields{};
  std::uint32_t words = 0;
  /// Null if no C++ type is bound to it.
  const Binding* binding = nullptr;
  /// In `Program::lists`: the states that defer it.
  Range deferrers{};
  /// Whether any transition on it has no destination.
  bool acts_in_place = false;
};

/// One use of an action.
struct ActionRecord {
  const model::Action* model = nullptr;
  /// In `Program::behaviours`.
  std::uint32_t behaviour = 0;
  /// An offset into the agent's per-agent data, if the behaviour has any.
  std::uint32_t data = 0;
  /// One of the two is set.
  StateIndex state = no_state;
  std::uint32_t reaction = no_index;
};

struct HandlerRecord {
  Handler handler{};
  const void* target = nullptr;
  std::uint32_t data = 0;
};

}  // namespace flinch::detail
