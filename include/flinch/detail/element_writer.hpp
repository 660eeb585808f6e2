#pragma once

#include <string>
#include <type_traits>
#include <utility>

#include "flinch/detail/model_builder.hpp"

namespace flinch::detail {

inline constexpr NoData no_data{};

/// A place in a builder's model, with the types that callbacks there may take: the context, the state's
/// shared `Data`, and the `Message` that the transition waits on. The last two may be `NoData`.
template <class Context, class Data = NoData, class Message = NoData>
struct ElementWriter {
  BuilderLink builder;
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
      builder->require(site, Condition{std::string{std::move(condition)}});
    } else if constexpr (ConditionOperand<T> || std::is_arithmetic_v<T> || std::is_base_of_v<State, T>) {
      builder->require(site, detail::to_condition(std::move(condition)));
    } else {
      Prototype guard = close(TypeKind::decision, std::move(condition));
      guard.behaviour.test = Predicate::of([](const void* target, const void* context, const Step& step) {
        const auto& self = *static_cast<const Closure<T>*>(target);
        const Message* message = message_in(step);
        return message != nullptr && detail::ask<Context>(self.code, context, step, *self.data, *message);
      });
      builder->require(site, std::move(guard));
    }
  }

  /// The same for a state's lock.
  template <class T>
  void lock(T condition) const {
    builder->set(site, Setting::locked, true);
    require(std::move(condition));
  }

  template <class T>
  void add_effect(Phase phase, [[maybe_unused]] T effect) const {
    if constexpr (std::is_convertible_v<T, std::string>) {
      builder->add_effect(site, phase, std::string{std::move(effect)});
    } else if constexpr (std::is_same_v<T, Effect>) {
      builder->add_effect(site, phase, effect);
    } else if constexpr (ConditionOperand<T>) {
      static_assert(always_false<T>, "flinch: an effect is a callback, or one such as assign, add and fire");
    } else {
      Prototype function = close(TypeKind::function, std::move(effect));
      function.behaviour.execute =
          Callback::of<is_coroutine<T, Context>>([](const void* target, void*, void* context, Step& step) {
            const auto& self = *static_cast<const Closure<T>*>(target);
            if (const Message* message = message_in(step)) {
              detail::run<Context>(self.code, context, step, *self.data, *message);
            }
          });
      builder->add_effect(site, phase, std::move(function));
    }
  }

  template <class... T>
  void add_effects(Phase phase, T... effects) const {
    builder->open_effects(site, phase);
    (add_effect(phase, std::move(effects)), ...);
  }

  template <class F>
  void add_handler(F code) const {
    Prototype action = close(TypeKind::action, std::move(code));
    static constexpr Handler handler{
        type_id<MessageOf<F>>, [](const void* target, void*, void* context, Step& step, const void* message) {
          const auto& self = *static_cast<const Closure<F>*>(target);
          return detail::handle<Context>(self.code, context, step, message, *self.data);
        }};
    action.behaviour.handlers = {&handler, 1};
    builder->add_action(site, std::move(action), "on");
  }

  template <class New>
  ElementWriter<Context, New> add_data(New value) const {
    Prototype holder = detail::prototype_of<NoContext>(TypeKind::action, std::move(value));
    holder.shape = {};
    holder.behaviour.data.id = type_id<New>;
    const auto* kept = static_cast<const New*>(holder.object.get());
    builder->add_action(site, std::move(holder), "data");
    return {builder, site, kept};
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
ElementWriter<Context> writer_for(ModelBuilder& builder, const State& added) {
  return {builder, {Site::Kind::state, index_hint(added)}, &no_data};
}

}  // namespace flinch::detail
