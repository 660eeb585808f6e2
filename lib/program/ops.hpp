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

/// A function, or one use of an action or a decision, by the name that linking finds the game's code under.
struct BehaviourRecord {
  TypeKind kind = TypeKind::function;
  /// Whether no earlier one has its kind and name.
  bool is_first = true;
  /// Where it stands. A function has one record, for its first use.
  StateIndex state = no_state;
  std::uint32_t reaction = no_index;
  std::string_view name{};
  /// As written. Linking replaces them by those that its type reads, with each constant as its value.
  const Json* fields = nullptr;
  /// The values of those that could be constants or times. Only its type can say whether they are.
  const Json* literals = nullptr;
  Place place = Place::none;
  Place name_place = Place::none;
  /// For a function: the byte of its name within the text at `name_place`.
  std::uint32_t name_offset = no_index;
  /// As `Text::scope`.
  std::uint32_t scope = 0;
};

/// Says which of the game's code an op that `calls` is to be linked to.
struct CallRecord {
  enum class Phase : std::uint8_t { enter, execute, exit };

  /// In `Program::ops`, as lowered.
  std::uint32_t op = 0;
  std::uint32_t behaviour = 0;
  /// In `Program::actions`, if the op is of one.
  std::uint32_t action = no_index;
  Phase phase = Phase::execute;
  /// False in a reaction or a transition, which is then at `place`.
  bool may_be_coroutine = true;
  std::uint32_t reaction = no_index;
  Place place = Place::none;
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
  Place place = Place::none;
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
  /// Until it is linked: the model uses it, and leaves it to a binding to declare.
  bool awaits_binding = false;
  /// Where a state first defers it.
  Place deferred_at = Place::none;
};

/// One use of an action.
struct ActionRecord {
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
