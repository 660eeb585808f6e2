#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <type_traits>
#include <utility>

#include "flinch/builder/parts.hpp"
#include "flinch/builder/playback.hpp"

/// What a `Builder` returns for a state or a transition. A target is a handle, an enum value or a path, and
/// with the last two it may be declared later.
namespace flinch {

/// A state and its weight, which is a number or an expression.
struct WeightedTarget {
  template <detail::NumberTerm Weight>
  WeightedTarget(detail::StateRef state, const Weight& how_likely)
      : target(std::move(state)), weight(detail::operand(how_likely)) {}

  detail::StateRef target;
  detail::TokenList weight;
};

/// What a state's `include` returns.
class IncludeBuilder {
 public:
  IncludeBuilder(detail::ModelBuilder& builder, std::uint32_t state) : builder_(builder), state_(state) {}

  /// Gives one of the part's constants another value for this use.
  template <class T>
  IncludeBuilder with(std::string constant, const T& value) const {
    builder_->add_with(state_, std::move(constant), detail::constant_value(value), {});
    return *this;
  }
  /// Says where one of the part's exits leads.
  IncludeBuilder exit_to(std::string exit, detail::StateRef target) const {
    builder_->add_with(state_, std::move(exit), {}, std::move(target));
    return *this;
  }

 private:
  detail::BuilderLink builder_;
  std::uint32_t state_;
};

template <class Context, class Data = NoData, class Message = NoData>
class TransitionBuilder {
 public:
  explicit TransitionBuilder(detail::ElementWriter<Context, Data, Message> writer)
      : writer_(std::move(writer)) {}

  /// Tries the transition when that message arrives, and at no other time. The guards and effects that
  /// follow may take the message as a parameter.
  template <class Awaited>
  TransitionBuilder<Context, Data, Awaited> on(const MessageBuilder<Awaited>& message) const {
    writer_.builder->wait_on(writer_.site, message.builder_, message.index_);
    return TransitionBuilder<Context, Data, Awaited>{{writer_.builder, writer_.site, writer_.data}};
  }

  /// A `Condition`, a guard, or text as a file spells it. Several must all hold. A guard is a callback that
  /// returns bool, takes everything const, and has no side effects.
  template <class T>
  TransitionBuilder when(T condition) const {
    writer_.require(std::move(condition));
    return *this;
  }

  /// Where to go while the condition is false: a file's `else`.
  TransitionBuilder otherwise(detail::StateRef target) const {
    writer_.builder->set_otherwise(writer_.site, std::move(target));
    return *this;
  }

  /// Effects that run between the exits and the enters.
  template <class... Effects>
  TransitionBuilder run(Effects... effects) const {
    writer_.add_effects(detail::Phase::run, std::move(effects)...);
    return *this;
  }

  /// Higher is tried first. The default is 0.
  TransitionBuilder priority(std::int32_t rank) const {
    return set(detail::Setting::priority, std::int64_t{rank});
  }
  /// While its condition holds, later transitions of the same source cannot leave its target.
  TransitionBuilder hold() const { return set(detail::Setting::hold, true); }
  /// It passes any lock.
  TransitionBuilder force() const { return set(detail::Setting::force, true); }
  /// Whether it exits and enters a target that is already active.
  TransitionBuilder reenter(bool again = true) const { return set(detail::Setting::reenter, again); }
  /// The target takes the child that was last active; if deep, so does every state beneath it.
  TransitionBuilder shallow_history() const { return set(detail::Setting::shallow_history, true); }
  TransitionBuilder deep_history() const { return set(detail::Setting::deep_history, true); }
  TransitionBuilder clear_stack() const { return set(detail::Setting::clear_stack, true); }
  /// A time, or a `Percent`.
  template <class Time>
  TransitionBuilder fade(const Time& time) const {
    writer_.builder->set(writer_.site, detail::Quantity::fade, detail::fade_time(time));
    return *this;
  }
  /// Where its target begins to play: a progress, or a time with its unit.
  template <class X>
  TransitionBuilder offset(const X& x) const {
    writer_.builder->set(writer_.site, detail::Quantity::offset, detail::progress_or_time(x));
    return *this;
  }
  TransitionBuilder meta(Json meta) const { return set(detail::Setting::meta, std::move(meta)); }

 private:
  [[nodiscard]] TransitionBuilder set(detail::Setting setting, Json value) const {
    writer_.builder->set(writer_.site, setting, std::move(value));
    return *this;
  }

  detail::ElementWriter<Context, Data, Message> writer_;
};

/// A state or a layer, and also its handle. `enter`, `run`, `exit`, `action` and `meta` are inherited.
template <class Context, class Data = NoData>
class StateBuilder : public State, public detail::OwnerBuilder<StateBuilder<Context, Data>, Context, Data> {
 public:
  StateBuilder(State handle, detail::ElementWriter<Context, Data> writer)
      : State(handle), detail::OwnerBuilder<StateBuilder, Context, Data>(std::move(writer)) {}

  /// Adds a child. The first is the initial one, unless another says so.
  StateBuilder<Context> state(std::string name) const { return child({}, std::move(name)); }
  StateBuilder<Context> state(detail::GameEnum auto id, std::string name) const {
    return child(detail::EnumId::of(id), std::move(name));
  }

  /// Adds a child that is a class (see `Registry::state_class`). One with `static constexpr auto parent`,
  /// an enum value or a name, goes under that state, which must already be at or beneath this one.
  template <class Class>
  StateBuilder<Context> state(std::string name, Class initial = Class{}) const {
    return child({}, std::move(name), std::move(initial));
  }
  template <class Class>
  StateBuilder<Context> state(detail::GameEnum auto id, std::string name, Class initial = Class{}) const {
    return child(detail::EnumId::of(id), std::move(name), std::move(initial));
  }

  /// Gives the state data that all agents share, such as a sprite. The callbacks and guards that are added
  /// through the result may take it by const reference; the game gets it from `shared_data_of`.
  template <class New>
  StateBuilder<Context, New> with(New data) const {
    static_assert(std::is_class_v<New>,
                  "flinch: a state's data is a struct, so that callbacks can ask for it");
    return {*this, this->writer_.add_data(std::move(data))};
  }

  /// Adds a message handler: a callback that takes the message first. If it returns false, the message goes
  /// on outward.
  template <class Handler>
  StateBuilder on(Handler handler) const {
    this->writer_.add_handler(std::move(handler));
    return *this;
  }

  /// What runs in place of `exit` on a push, and of `enter` on a pop. With no effects, nothing does.
  template <class... Effects>
  StateBuilder suspend(Effects... effects) const {
    this->writer_.add_effects(detail::Phase::suspend, std::move(effects)...);
    return *this;
  }
  template <class... Effects>
  StateBuilder resume(Effects... effects) const {
    this->writer_.add_effects(detail::Phase::resume, std::move(effects)...);
    return *this;
  }

  /// These add a transition. One of a layer applies in any of its states.
  TransitionBuilder<Context, Data> to(detail::StateRef target) const {
    return add_transition(detail::Verb::change, std::move(target));
  }
  TransitionBuilder<Context, Data> push(detail::StateRef target) const {
    return add_transition(detail::Verb::push, std::move(target));
  }
  TransitionBuilder<Context, Data> pop() const { return add_transition(detail::Verb::pop, {}); }
  /// It has no destination, and only runs its effects.
  TransitionBuilder<Context, Data> stay() const { return add_transition(detail::Verb::change, {}); }
  /// These pick a target by chance: `to_one_of({{jab, 60}, {slam, rage * 10}})`.
  TransitionBuilder<Context, Data> to_one_of(std::initializer_list<WeightedTarget> targets) const {
    return add_transition(detail::Verb::change, {}, targets);
  }
  TransitionBuilder<Context, Data> push_one_of(std::initializer_list<WeightedTarget> targets) const {
    return add_transition(detail::Verb::push, {}, targets);
  }

  /// While the condition holds, only its own transitions, those beneath it and forced ones can exit it.
  template <class T = Condition>
  StateBuilder locked(T condition = {}) const {
    this->writer_.lock(std::move(condition));
    return *this;
  }
  /// While it is active, such a message waits for its layer.
  template <class Message>
  StateBuilder defer(const MessageBuilder<Message>& message) const {
    builder().defer(state_index(), message.builder_, message.index_);
    return *this;
  }

  /// For a leaf. The three after this take a number or an expression.
  StateBuilder play(const Motion& motion) const {
    builder().set_motion(state_index(), motion.draft());
    return *this;
  }
  StateBuilder speed(const detail::NumberTerm auto& value) const {
    return set(detail::Quantity::speed, detail::operand(value));
  }
  /// It shows this in place of its playhead's.
  StateBuilder progress(const detail::NumberTerm auto& value) const {
    return set(detail::Quantity::progress, detail::operand(value));
  }
  StateBuilder cycle_offset(const detail::NumberTerm auto& value) const {
    return set(detail::Quantity::cycle_offset, detail::operand(value));
  }
  /// Always, or while a bool is true.
  StateBuilder mirror() const { return set(detail::Quantity::mirror, detail::TokenList{"true"}); }
  StateBuilder mirror(Bool parameter) const {
    return set(detail::Quantity::mirror, detail::TokenList{parameter});
  }

  /// These are for a layer: the default of its transitions, and what its samples tell the engine.
  template <class Time>
  StateBuilder fade(const Time& time) const {
    return set(detail::Quantity::fade, detail::fade_time(time));
  }
  StateBuilder weight(const detail::NumberTerm auto& value) const {
    return set(detail::Quantity::weight, detail::operand(value));
  }
  StateBuilder mask(std::string name) const { return set(detail::Setting::mask, std::move(name)); }
  StateBuilder additive() const { return set(detail::Setting::additive, true); }
  /// For a layer: its states go on raising their events as they fade out.
  StateBuilder outgoing_events() const { return set(detail::Setting::outgoing_events, true); }
  /// For a layer with no states: it shares the playheads of the layer of this name.
  StateBuilder sync(std::string layer) const { return set(detail::Setting::sync, std::move(layer)); }
  /// What it then shows for a state of that layer, given by a path or its tail.
  StateBuilder plays(std::string state, const Motion& motion) const {
    builder().add_synced_play(state_index(), std::move(state), motion.draft());
    return *this;
  }

  /// Gives it the keys of the part's only layer. The builder's registry must hold any code that the part
  /// names.
  IncludeBuilder include(const Model& part) const {
    builder().include(state_index(), part);
    return {builder(), state_index()};
  }
  /// Its transitions take the place of those it inherits.
  StateBuilder replace_transitions() const { return set(detail::Setting::replace_transitions, true); }

  /// Its parent begins in this state.
  StateBuilder initial() const {
    builder().make_initial(state_index());
    return *this;
  }
  /// All its children are active together.
  StateBuilder parallel() const { return set(detail::Setting::parallel, true); }
  /// Its transitions are tried in the tick that enters it.
  StateBuilder instant() const { return set(detail::Setting::instant, true); }
  /// A snapshot may leave out its suspended `run` coroutines, which then start over. Not for netplay.
  StateBuilder restart_on_restore() const { return set(detail::Setting::restart_on_restore, true); }
  /// For a layer: how many pushes it can hold. A layer that only C++ pushes to must give this.
  StateBuilder stack(std::uint32_t depth) const { return set(detail::Setting::stack, std::int64_t{depth}); }
  /// An earlier name or path, by which hot reload and saved games still find it.
  StateBuilder formerly(std::string name) const { return set(detail::Setting::formerly, std::move(name)); }

 private:
  [[nodiscard]] detail::ModelBuilder& builder() const { return *this->writer_.builder; }
  [[nodiscard]] std::uint32_t state_index() const { return this->writer_.site.index; }

  [[nodiscard]] StateBuilder<Context> child(detail::EnumId id, std::string name) const {
    const State added = builder().add_state(state_index(), id, std::move(name));
    return {added, detail::writer_for<Context>(builder(), added)};
  }

  template <class Class>
  [[nodiscard]] StateBuilder<Context> child(detail::EnumId id, std::string name, Class object) const {
    detail::StateRef parent;
    if constexpr (requires { detail::StateRef{*&Class::parent}; }) {
      parent = Class::parent;
    } else if constexpr (detail::has_parent<Class>) {
      static_assert(
          requires { requires !std::is_convertible_v<decltype(Class::parent), detail::StateRef>; },
          "flinch: parent must be public and static; rename a member that means something else");
    }
    const State added = builder().add_state(state_index(), id, std::move(name), parent);
    const auto writer = detail::writer_for<Context>(builder(), added);
    builder().add_action(writer.site, detail::class_prototype<Context>(std::move(object)), {});
    return {added, writer};
  }

  [[nodiscard]] TransitionBuilder<Context, Data> add_transition(
      detail::Verb verb, detail::StateRef target, std::initializer_list<WeightedTarget> targets = {}) const {
    const detail::Site site = builder().add_transition(state_index(), verb, std::move(target));
    for (const WeightedTarget& option : targets)
      builder().add_weighted_target(site, option.target, option.weight);
    return TransitionBuilder<Context, Data>{{builder(), site, this->writer_.data}};
  }

  [[nodiscard]] StateBuilder set(detail::Quantity quantity, const detail::TokenList& value) const {
    builder().set(this->writer_.site, quantity, value);
    return *this;
  }
  [[nodiscard]] StateBuilder set(detail::Setting setting, Json value) const {
    builder().set(this->writer_.site, setting, std::move(value));
    return *this;
  }
};

}  // namespace flinch
