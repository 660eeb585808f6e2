#pragma once

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include "flinch/builder/parts.hpp"

/// What a `Builder` returns for a state or a transition. A target is a handle, an enum value or a path, and
/// with the last two it may be declared later.
namespace flinch {

template <class Context, class Data = NoData, class Message = NoData>
class TransitionBuilder {
 public:
  explicit TransitionBuilder(detail::Scope<Context, Data, Message> scope) : scope_(scope) {}

  /// Tries the transition when that message arrives, and at no other time. The guards and effects that
  /// follow may take the message as a parameter.
  template <class Awaited>
  TransitionBuilder<Context, Data, Awaited> on(const MessageBuilder<Awaited>& message) const {
    scope_.draft->wait_on(scope_.site, *message.draft_, message.index_);
    return TransitionBuilder<Context, Data, Awaited>{{scope_.draft, scope_.site, scope_.data}};
  }

  /// A `Condition`, a guard, or text as a file spells it. Several must all hold. A guard is a callback that
  /// returns bool, takes everything const, and has no side effects.
  template <class T>
  TransitionBuilder when(T condition) const {
    scope_.require(std::move(condition));
    return *this;
  }

  /// Where to go while the condition is false: a file's `else`.
  TransitionBuilder otherwise(detail::StateRef target) const {
    scope_.draft->set_otherwise(scope_.site, std::move(target));
    return *this;
  }

  /// Effects that run between the exits and the enters.
  template <class... Effects>
  TransitionBuilder run(Effects... effects) const {
    scope_.add_effects(detail::Phase::run, std::move(effects)...);
    return *this;
  }

  /// Higher is tried first. The default is 0.
  TransitionBuilder priority(std::int32_t rank) const {
    return set(detail::Setting::priority, std::int64_t{rank});
  }
  /// While its condition holds, later transitions of the same source cannot leave its target.
  TransitionBuilder hold() const { return set(detail::Setting::hold, true); }
  /// Whether it exits and enters a target that is already active.
  TransitionBuilder reenter(bool again = true) const { return set(detail::Setting::reenter, again); }
  /// The target takes the child that was last active; if deep, so does every state beneath it.
  TransitionBuilder shallow_history() const { return set(detail::Setting::shallow_history, true); }
  TransitionBuilder deep_history() const { return set(detail::Setting::deep_history, true); }
  TransitionBuilder clear_stack() const { return set(detail::Setting::clear_stack, true); }
  TransitionBuilder meta(Json meta) const { return set(detail::Setting::meta, std::move(meta)); }

 private:
  [[nodiscard]] TransitionBuilder set(detail::Setting setting, Json value) const {
    scope_.draft->set(scope_.site, setting, std::move(value));
    return *this;
  }

  detail::Scope<Context, Data, Message> scope_;
};

/// A state or a layer, and also its handle. `enter`, `run`, `exit`, `action` and `meta` are inherited.
template <class Context, class Data = NoData>
class StateBuilder : public State, public detail::OwnerBuilder<StateBuilder<Context, Data>, Context, Data> {
 public:
  StateBuilder(State handle, detail::Scope<Context, Data> scope)
      : State(handle), detail::OwnerBuilder<StateBuilder, Context, Data>(scope) {}

  /// Adds a child. The first is the initial one, unless another says so.
  StateBuilder<Context> state(std::string name) const { return child({}, std::move(name)); }
  StateBuilder<Context> state(detail::Enum auto id, std::string name) const {
    return child(detail::EnumId::of(id), std::move(name));
  }

  /// Adds a child that is a class (see `Registry::state_class`). One with `static constexpr auto parent`,
  /// an enum value or a name, goes under that state, which must already be at or beneath this one.
  template <class Class>
  StateBuilder<Context> state(std::string name, Class initial = Class{}) const {
    return child({}, std::move(name), std::move(initial));
  }
  template <class Class>
  StateBuilder<Context> state(detail::Enum auto id, std::string name, Class initial = Class{}) const {
    return child(detail::EnumId::of(id), std::move(name), std::move(initial));
  }

  /// Gives the state data that all agents share, such as a sprite. The callbacks and guards that are added
  /// through the result may take it by const reference; the game gets it from `shared_data_of`.
  template <class New>
  StateBuilder<Context, New> with(New data) const {
    static_assert(std::is_class_v<New>,
                  "flinch: a state's data is a struct, so that callbacks can ask for it");
    return {*this, this->scope_.add_data(std::move(data))};
  }

  /// Adds a message handler: a callback that takes the message first. If it returns false, the message goes
  /// on outward.
  template <class Handler>
  StateBuilder on(Handler handler) const {
    this->scope_.add_handler(std::move(handler));
    return *this;
  }

  /// What runs in place of `exit` on a push, and of `enter` on a pop. With no effects, nothing does.
  template <class... Effects>
  StateBuilder suspend(Effects... effects) const {
    this->scope_.add_effects(detail::Phase::suspend, std::move(effects)...);
    return *this;
  }
  template <class... Effects>
  StateBuilder resume(Effects... effects) const {
    this->scope_.add_effects(detail::Phase::resume, std::move(effects)...);
    return *this;
  }

  /// These add a transition. One of a layer applies in any of its states.
  TransitionBuilder<Context, Data> to(detail::StateRef target) const {
    return go(detail::Verb::change, std::move(target));
  }
  TransitionBuilder<Context, Data> push(detail::StateRef target) const {
    return go(detail::Verb::push, std::move(target));
  }
  TransitionBuilder<Context, Data> pop() const { return go(detail::Verb::pop, {}); }

  /// Its parent begins in this state.
  StateBuilder initial() const {
    draft().make_initial(number());
    return *this;
  }
  /// All its children are active together.
  StateBuilder parallel() const { return set(detail::Setting::parallel, true); }
  /// Its transitions are tried in the tick that enters it.
  StateBuilder instant() const { return set(detail::Setting::instant, true); }
  /// A snapshot may leave out its suspended `run` coroutines, which then start over.
  StateBuilder restart_on_restore() const { return set(detail::Setting::restart_on_restore, true); }
  /// For a layer: how many pushes it can hold. A layer that only C++ pushes to must give this.
  StateBuilder stack(std::uint32_t depth) const { return set(detail::Setting::stack, std::int64_t{depth}); }
  /// An earlier name or path, by which hot reload and saved games still find it.
  StateBuilder formerly(std::string name) const { return set(detail::Setting::formerly, std::move(name)); }

 private:
  [[nodiscard]] detail::Draft& draft() const { return *this->scope_.draft; }
  [[nodiscard]] std::uint32_t number() const { return this->scope_.site.index; }

  [[nodiscard]] StateBuilder<Context> child(detail::EnumId id, std::string name) const {
    const State added = draft().add_state(number(), id, std::move(name));
    return {added, detail::scope_of<Context>(draft(), added)};
  }

  template <class Class>
  [[nodiscard]] StateBuilder<Context> child(detail::EnumId id, std::string name, Class object) const {
    detail::StateRef parent;
    if constexpr (requires { detail::StateRef{*&Class::parent}; }) parent = Class::parent;
    const State added = draft().add_state(number(), id, std::move(name), parent);
    const auto scope = detail::scope_of<Context>(draft(), added);
    draft().add_action(scope.site, detail::class_prototype<Context>(std::move(object)), {});
    return {added, scope};
  }

  [[nodiscard]] TransitionBuilder<Context, Data> go(detail::Verb verb, detail::StateRef target) const {
    return TransitionBuilder<Context, Data>{
        {&draft(), draft().add_transition(number(), verb, std::move(target)), this->scope_.data}};
  }

  [[nodiscard]] StateBuilder set(detail::Setting setting, Json value) const {
    draft().set(this->scope_.site, setting, std::move(value));
    return *this;
  }
};

}  // namespace flinch
