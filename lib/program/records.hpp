#pragma once

#include <cstdint>
#include <string_view>

#include "base/spelling.hpp"
#include "flinch/detail/bindings.hpp"
#include "flinch/model.hpp"

/// The rows of a definition's program.
namespace flinch::detail {

/// States are numbered in tree order, so a subtree is a range.
using StateIndex = std::uint16_t;
inline constexpr StateIndex no_state = 0xFFFF;
inline constexpr std::uint32_t no_index = 0xFFFFFFFF;

/// Rows `begin` up to `end` of some table.
struct Range {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  [[nodiscard]] bool empty() const { return begin == end; }
  [[nodiscard]] std::uint32_t size() const { return end - begin; }
};

/// Where a value lives on the blackboard. `bit` is 0 for a number.
struct Cell {
  std::uint16_t index = 0;
  std::uint8_t bit = 0;

  [[nodiscard]] std::uint32_t mask() const { return 1U << bit; }
};

struct ParameterRecord {
  ParameterType type = ParameterType::boolean;
  Cell cell{};
  bool latch = false;
  /// A trigger's place in `Program::trigger_words`.
  std::uint32_t trigger_word = 0;
  /// A buffered trigger's place in `Program::buffered`, and among the agent's trigger stamps.
  std::uint32_t stamp = no_index;
  /// The longest wait, in clock units, that the buffer covers. Tolerance included.
  std::int64_t buffer = 0;

  [[nodiscard]] bool is_flag() const {
    return type == ParameterType::boolean || type == ParameterType::trigger;
  }
};

struct TriggerWord {
  std::uint32_t cell = 0;
  std::uint32_t all = 0;
  /// Those with neither buffer nor latch.
  std::uint32_t fleeting = 0;
};

/// Something that yields 32 bits: an int, a float, or 0 or 1.
struct Operand {
  enum class Kind : std::uint8_t { literal, number, flag, field };

  Kind kind = Kind::literal;
  Cell cell{};
  /// A literal's bits, a parameter's index, or a field's place in its message.
  std::uint32_t value = 0;
  /// The message of a field.
  std::uint32_t message = no_index;
};

/// The `s` of `after`, `held` or `within`.
struct Interval {
  /// Clock units, without tolerance. Unused if there is a parameter.
  std::int64_t units = 0;
  /// A float parameter.
  std::uint32_t parameter = no_index;
};

/// A condition is its nodes in pre-order: the first operand follows its parent, and the next begins at `end`.
struct Node {
  enum class Kind : std::uint8_t {
    truth,     ///< `left`: a literal, a bool or a bool field
    trigger,   ///< `left`
    decision,  ///< `index`
    compare,   ///< `left comparison right`, as `type`
    negation,
    all,
    any,
    in,      ///< the state `index`
    after,   ///< `interval`, in the state `index`, or since the start if that is `no_state`
    window,  ///< the answer of the window `index`; its condition and its `until` are the operands
  };

  Kind kind = Kind::truth;
  syntax::Comparison comparison = syntax::Comparison::equal;
  ParameterType type = ParameterType::boolean;
  /// Whether a trigger that can be used stands at or beneath this node.
  bool uses_trigger = false;
  std::uint32_t end = 0;
  std::uint32_t index = 0;
  Operand left{};
  Operand right{};
  Interval interval{};
  /// In the text of its `when`.
  syntax::Span span{};
};

/// A `held` or a `within`. Each agent has a stamp for it: the sample since which the condition has held,
/// or the last at which it was true.
struct Window {
  bool held = false;
  /// The flag that keeps its latest answer.
  Cell answer{};
  /// A held in a transition is sampled only while this is active.
  StateIndex source = no_state;
  std::uint32_t condition = no_index;
  std::uint32_t until = no_index;
  Interval interval{};
};

struct DecisionRecord {
  Predicate test = nullptr;
  const void* target = nullptr;
};

struct MessageRecord {
  std::string_view name{};
  /// In `Program::lists`: each field's `ParameterType`, then each field's place in the binding.
  Range types{};
  Range bound_fields{};
  /// In `Program::field_names`.
  Range field_names{};
  /// Null if no C++ type is bound to it.
  const Binding* binding = nullptr;
};

/// An effect, or one phase of an action.
struct Op {
  enum class Kind : std::uint8_t { call, action, assign, add, subtract, fire };

  /// For a call or an action. Null in a rehearsal.
  decltype(Callback::call) call = nullptr;
  const void* target = nullptr;
  /// An action's per-agent data, as an offset into the agent's block.
  std::uint32_t data = 0;
  Kind kind = Kind::call;
  bool coroutine = false;
  StateIndex owner = no_state;
  /// What is written or fired, and from what.
  std::uint32_t parameter = no_index;
  Operand value{};
  /// For a coroutine in a `do`, its place among the agent's `Body` marks.
  std::uint32_t body = no_index;
  /// The function, or the action's type.
  std::string_view name{};
};

/// One use of an action.
struct ActionRecord {
  const model::Action* model = nullptr;
  /// In `Program::behaviours`.
  std::uint32_t behaviour = 0;
  /// Its per-agent data, if the behaviour has any, as an offset into the agent's block.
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

struct ReactionRecord {
  std::uint64_t key = 0;
  /// A node. None means always.
  std::uint32_t condition = no_index;
  std::uint32_t group = no_index;
  /// Ops: the effects, then the actions' phase.
  Range enter{};
  Range run{};
  Range exit{};
};

/// A transition. An `else` is a transition of its own, whose condition is a negation.
struct Transition {
  std::uint32_t condition = no_index;
  std::int32_t priority = 0;
  StateIndex source = no_state;
  /// None for a pop.
  StateIndex target = no_state;
  model::Move move = model::Move::to;
  model::History history = model::History::none;
  bool hold = false;
  bool reenter = false;
  bool clear_stack = false;
  bool is_else = false;
  /// What it waits on, if anything.
  std::uint32_t message = no_index;
  Range run{};
  /// Its place in the source's `transitions`.
  std::uint32_t declared = 0;

  [[nodiscard]] bool touches_stack() const { return move != model::Move::to || clear_stack; }
};

/// States that cannot be active together share a *slot*, which holds the one that is. The active states,
/// read in slot order, are in tree order.
struct StateRecord {
  StateIndex parent = no_state;
  /// One past its last descendant. Its first child, if it has one, follows it; the next begins at `end`.
  StateIndex end = 0;
  /// None for a leaf and for a parallel state.
  StateIndex initial = no_state;
  std::uint16_t layer = 0;
  /// Its subtree takes the slots from `slot` up to `slot_end`.
  std::uint16_t slot = 0;
  std::uint16_t slot_end = 0;
  /// Where its entry time is kept. A layer has none: it is as old as the clock.
  std::uint16_t timer = no_state;
  /// Where the child that was last active is kept, if any transition could ask.
  std::uint16_t memory = no_state;
  /// Its place among the instant states, if it is one.
  std::uint16_t instant = no_state;
  bool parallel = false;
  bool overrides_parent = false;

  /// Ops: the effects, then the actions' phase. `suspend` and `resume` are what runs on a push and a pop.
  Range enter{};
  Range run{};
  Range exit{};
  Range suspend{};
  Range resume{};
  Range handlers{};
  /// In `Program::lists`, by rank: its transitions that do not wait on a message, and those that do.
  Range transitions{};
  Range message_transitions{};
  /// In `Program::lists`, inner ones first: its helds that are not global windows, and all its helds.
  Range sampled_helds{};
  Range helds{};

  std::uint64_t key = 0;
  EnumId id{};
  const model::State* model = nullptr;
};

struct LayerRecord {
  StateIndex root = 0;
  bool has_parallel = false;
  /// Whether a change can wait on a coroutine.
  bool has_async_changes = false;
  std::uint32_t stack_capacity = 0;
  /// Offsets into the agent's block; see `StackView`.
  std::uint32_t stack_states = 0;
  std::uint32_t stack_times = 0;
  /// Offset into the workspace of its `Change`, which layers without async changes share.
  std::uint32_t change = 0;
  Range transitions{};
};

}  // namespace flinch::detail
