#pragma once

#include <string>
#include <type_traits>
#include <utility>

#include "flinch/detail/draft.hpp"

namespace flinch::detail {

inline constexpr NoData no_data{};

/// A place in a builder's model, with the types that callbacks there may take: the context, the state's
/// shared `Data`, and the `Message` that the transition waits on. The last two may be `NoData`.
template <class Context, class Data = NoData, class Message = NoData>
struct Scope {
  Draft* draft;
  Site site;
  /// The registry owns it, together with every callback that points at it.
  const Data* data;

  template <class F>
  struct Closure {
    F code;
    const Data* data;
  };

  template <class T>
  void require([[maybe_unused]] T condition) const {
    if constexpr (std::is_convertible_v<T, std::string>) {
      draft->require(site, Condition{std::string{std::move(condition)}});
    } else if constexpr (Term<T> || std::is_arithmetic_v<T> || std::is_base_of_v<State, T>) {
      draft->require(site, detail::to_condition(std::move(condition)));
    } else {
      Prototype guard = close(TypeKind::decision, std::move(condition));
      guard.behaviour.test = [](const void* target, const void* context, const Step& step) {
        const auto& self = *static_cast<const Closure<T>*>(target);
        const Message* message = message_in(step);
        return message != nullptr && detail::ask<Context>(self.code, context, step, *self.data, *message);
      };
      draft->require(site, std::move(guard));
    }
  }

  template <class T>
  void add_effect(Phase phase, [[maybe_unused]] T effect) const {
    if constexpr (std::is_convertible_v<T, std::string>) {
      draft->effects(site, phase).emplace_back(std::string{std::move(effect)});
    } else if constexpr (std::is_same_v<T, Effect>) {
      draft->add_effect(site, phase, effect);
    } else if constexpr (Term<T>) {
      static_assert(always_false<T>,
                    "flinch: an effect is a callback, or one of assign, add, subtract and fire");
    } else {
      Prototype function = close(TypeKind::function, std::move(effect));
      function.behaviour.execute = {[](const void* target, void*, void* context, Step& step) {
                                      const auto& self = *static_cast<const Closure<T>*>(target);
                                      if (const Message* message = message_in(step)) {
                                        detail::run<Context>(self.code, context, step, *self.data, *message);
                                      }
                                    },
                                    is_coroutine<T, Context>};
      draft->add_effect(site, phase, std::move(function));
    }
  }

  template <class... T>
  void add_effects(Phase phase, T... effects) const {
    draft->effects(site, phase);
    (add_effect(phase, std::move(effects)), ...);
  }

  template <class F>
  void add_handler(F code) const {
    Prototype action = close(TypeKind::action, std::move(code));
    action.behaviour.handlers.push_back(
        {type_id<MessageOf<F>>,
         [](const void* target, void*, void* context, Step& step, const void* message) {
           const auto& self = *static_cast<const Closure<F>*>(target);
           return detail::handle<Context>(self.code, context, step, message, *self.data);
         }});
    draft->add_action(site, std::move(action), "on");
  }

  template <class New>
  Scope<Context, New> add_data(New value) const {
    Prototype holder = detail::prototype_of<NoContext>(TypeKind::action, std::move(value));
    holder.shape = {};
    holder.behaviour.data.id = type_id<New>;
    const auto* kept = static_cast<const New*>(holder.object.get());
    draft->add_action(site, std::move(holder), "data");
    return {draft, site, kept};
  }

 private:
  template <class F>
  Prototype close(TypeKind kind, F code) const {
    return detail::prototype_of<Context>(kind, Closure<F>{std::move(code), data});
  }

  static const Message* message_in([[maybe_unused]] const Step& step) {
    if constexpr (std::is_same_v<Message, NoData>) {
      return &no_data;
    } else {
      return step.argument<Message>();
    }
  }
};

template <class Context>
Scope<Context> scope_of(Draft& draft, const State& added) {
  return {&draft, {Site::Kind::state, static_cast<std::uint32_t>(added.index())}, &no_data};
}

/// What reactions and states have in common. `Self` is the builder that derives from this.
///
/// An *effect* is a callback (see `Registry`), an `Effect`, or text as a file spells it.
template <class Self, class Context, class Data>
class OwnerBuilder {
 public:
  /// Each of these appends its effects, which run in order. `run` is a file's `do`.
  template <class... Effects>
  Self enter(Effects... effects) const {
    scope_.add_effects(Phase::enter, std::move(effects)...);
    return self();
  }
  template <class... Effects>
  Self run(Effects... effects) const {
    scope_.add_effects(Phase::run, std::move(effects)...);
    return self();
  }
  template <class... Effects>
  Self exit(Effects... effects) const {
    scope_.add_effects(Phase::exit, std::move(effects)...);
    return self();
  }

  /// Appends an action object (see `Registry::action`).
  template <class Action, class = std::enable_if_t<!std::is_convertible_v<Action, std::string>>>
  Self action(Action action, Json meta = {}) const {
    scope_.draft->add_action(scope_.site, detail::action_prototype<Context>(std::move(action)), {},
                             std::move(meta));
    return self();
  }
  /// Appends an action or a state class from the builder's registry, as a file does.
  Self action(std::string type, Json fields = {}, Json meta = {}) const {
    scope_.draft->add_action(scope_.site, {std::move(type), std::move(fields), std::move(meta)});
    return self();
  }

  Self meta(Json meta) const {
    scope_.draft->meta(scope_.site) = std::move(meta);
    return self();
  }

 protected:
  explicit OwnerBuilder(Scope<Context, Data> scope) : scope_(scope) {}

  [[nodiscard]] Self self() const { return static_cast<const Self&>(*this); }

  Scope<Context, Data> scope_;
};

}  // namespace flinch::detail
