#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "flinch/detail/conversions.hpp"
#include "flinch/detail/instance.hpp"
#include "flinch/duration.hpp"
#include "flinch/handles.hpp"
#include "flinch/playback.hpp"
#include "flinch/result.hpp"
#include "flinch/status.hpp"
#include "flinch/value.hpp"

namespace flinch {

/// One agent's blackboard and active states: what a controller, and the `Step` given to a callback, share.
///
/// A call that fails changes nothing and returns the cause; a query answers false, zero or an empty handle.
/// The tick under way, or else the next, returns the cause too.
class Agent {
 public:
  /// Only stores the value. Conditions see it in the next round or tick. An integer that does not fit an int
  /// parameter is refused with `Status::too_wide`.
  template <ParameterType Type, class T>
  Status set(const TypedParameter<Type>& parameter, T value) {
    const auto stored = detail::to_stored<Type>(value);
    if (!detail::is_storable<Type>(value)) [[unlikely]]
      return write(ParameterId{Parameter{parameter}}, detail::to_value(value));
    if (!fits(parameter, instance_->writable)) [[unlikely]]
      return write(parameter, detail::to_cell(stored));
    std::uint32_t& cell = instance_->cells()[parameter.cell_];
    if constexpr (Type == ParameterType::boolean) {
      cell = (cell & ~(1U << parameter.bit_)) | (detail::to_cell(stored) << parameter.bit_);
    } else if constexpr (Type == ParameterType::id) {
      cell = stored.template as<std::uint32_t>();
      instance_->cells()[parameter.cell_ + 1] = static_cast<std::uint32_t>(stored.as() >> 32U);
    } else {
      cell = detail::to_cell(stored);
    }
    return Status::ok;
  }
  /// A value that the parameter does not list is refused with `Status::unknown_value`.
  template <class E>
  Status set(const Enum<E>& parameter, E value) {
    return write(ParameterId{Parameter{parameter}}, detail::to_value(value));
  }

  /// Checked at run time. A float parameter also takes an int.
  template <class T>
  Status set(const ParameterId& parameter, T value) {
    return write(parameter, detail::to_value(value));
  }

  /// The next tick to begin sees it.
  Status fire(const Trigger& trigger) {
    if (!fits(trigger, instance_->writable)) [[unlikely]]
      return write(trigger, 1);
    instance_->cells()[trigger.cell_ + 1] |= 1U << trigger.bit_;
    return Status::ok;
  }
  Status fire(const ParameterId& trigger);

  /// Cancels a trigger, seen yet or not.
  Status reset(const Trigger& trigger) { return reset(ParameterId{Parameter{trigger}}); }
  Status reset(const ParameterId& trigger);

  [[nodiscard]] bool get(const Bool& parameter) const {
    return (fits(parameter, instance_->readable) ? instance_->cells()[parameter.cell_] >> parameter.bit_ & 1U
                                                 : read(parameter)) != 0;
  }
  [[nodiscard]] std::int32_t get(const Int& parameter) const {
    return std::bit_cast<std::int32_t>(number(parameter));
  }
  [[nodiscard]] float get(const Float& parameter) const { return std::bit_cast<float>(number(parameter)); }
  /// Whether it has been fired, and not yet used, lapsed or reset.
  [[nodiscard]] bool get(const Trigger& trigger) const { return read(trigger) != 0; }
  [[nodiscard]] IdValue get(const Id& parameter) const { return get<IdValue>(Parameter{parameter}); }
  template <class E>
  [[nodiscard]] E get(const Enum<E>& parameter) const {
    return get<E>(ParameterId{Parameter{parameter}});
  }

  /// Checked at run time. `T` is one of the types of a `Value`, or an enum with named values.
  template <detail::ValueType T>
  [[nodiscard]] T get(const ParameterId& parameter) const;
  template <detail::NamedEnum E>
  [[nodiscard]] E get(const ParameterId& parameter) const {
    return static_cast<E>(read_enum(parameter, detail::list_values<E>));
  }
  /// For a name that may be wrong: the value, or an error that offers the nearest right name.
  [[nodiscard]] Result<Value> look_up(const ParameterId& parameter) const;

  /// Starts the agent's own generator, from which weighted targets and `random` draw. Give each agent a
  /// different seed. It does nothing in a definition that has neither.
  void seed(std::uint64_t seed);

  /// From the start until a stop.
  [[nodiscard]] bool running() const;
  /// The sum of every `dt` since the start.
  [[nodiscard]] Duration time() const;

  [[nodiscard]] bool is_active(const StateId& state) const;
  /// Zero if it is not active.
  [[nodiscard]] Duration time_in(const StateId& state) const;
  /// Whether the reaction was true in the latest tick.
  [[nodiscard]] bool is_reacting(const ReactionId& reaction) const;

  /// The innermost active state at or beneath `root`, taking the first region of a parallel state.
  [[nodiscard]] State current(const StateId& root) const;
  [[nodiscard]] State current() const { return current(first_layer()); }

  /// In what follows, `layer` is a layer or any state in it; without it, the first layer is meant.
  /// The innermost state that the layer's latest change left.
  [[nodiscard]] State previous(const StateId& layer) const;
  [[nodiscard]] State previous() const { return previous(first_layer()); }
  /// The state that a pop would return to, innermost.
  [[nodiscard]] State peek(const StateId& layer) const;
  [[nodiscard]] State peek() const { return peek(first_layer()); }
  [[nodiscard]] std::size_t stack_depth(const StateId& layer) const;
  [[nodiscard]] std::size_t stack_depth() const { return stack_depth(first_layer()); }
  /// Whether a change is waiting on a coroutine's enter or exit.
  [[nodiscard]] bool is_changing(const StateId& layer) const;
  [[nodiscard]] bool is_changing() const { return is_changing(first_layer()); }

  /// What the layer shows, written to `room`. The definition's `most_samples()` is always enough; with too
  /// little, the rest are left out and that is the fault `Status::out_of_range`. Given `ahead`, they are as
  /// if that much more time had passed, for a renderer that draws between ticks.
  [[nodiscard]] LayerSamples samples(const StateId& layer, std::span<Sample> room, TimeStep ahead = {}) const;
  /// Of the state that the layer plays: 0 at the start and 1 after one pass. It is 0 where nothing plays.
  [[nodiscard]] double progress(const StateId& layer) const;
  [[nodiscard]] bool is_fading(const StateId& layer) const;
  [[nodiscard]] RaisedEvents events() const { return RaisedEvents{instance_}; }

  [[nodiscard]] const AnyDefinition& definition() const;

  /// Whether both stand for one agent, as a controller and its callbacks' `Step` do.
  [[nodiscard]] bool is(const Agent& other) const { return instance_ == other.instance_; }

 protected:
  friend detail::Access;
  template <class... Numbers>
  friend class Inputs;

  explicit Agent(detail::Instance* instance) : instance_(instance) {}
  Agent(const Agent&) = default;
  Agent& operator=(const Agent&) = default;
  ~Agent() = default;

  [[nodiscard]] State first_layer() const;

  detail::Instance* instance_;

 private:
  /// Whether the handle is of this definition, and among its first `count` parameters.
  [[nodiscard]] bool fits(const detail::ParameterHandle& parameter, std::uint32_t count) const {
    return parameter.index_ < count && instance_->program->parameter_keys[parameter.index_] == parameter.key_;
  }
  [[nodiscard]] std::uint32_t number(const detail::ParameterHandle& parameter) const {
    return fits(parameter, instance_->readable) ? instance_->cells()[parameter.cell_]
                                                : static_cast<std::uint32_t>(read(parameter));
  }

  /// `bits` suit the handle's type. For a trigger, 1 fires it.
  Status write(const detail::ParameterHandle& parameter, detail::Bits bits);
  Status write(const ParameterId& parameter, const Value& value);
  [[nodiscard]] detail::Bits read(const detail::ParameterHandle& parameter) const;
  [[nodiscard]] std::int64_t read_enum(const ParameterId& parameter, detail::ListValues values) const;
};

}  // namespace flinch
