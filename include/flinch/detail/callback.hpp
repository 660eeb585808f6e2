#pragma once

#include <type_traits>

#include "flinch/coroutine.hpp"
#include "flinch/step.hpp"

/// Calls the game's code, filling each parameter by its type. `Own` is what a callback may take beside the
/// context and the step: its object, its data, its message.
namespace flinch::detail {

template <class... T>
struct List {};

/// In place of a context type: take it from the signature.
struct Deduced {};

template <class>
inline constexpr bool always_false = false;

template <class R, class... P>
List<P...> parameters_of(R (*)(P...));
template <class R, class C, class... P>
List<C&, P...> parameters_of(R (C::*)(P...));
template <class R, class C, class... P>
List<const C&, P...> parameters_of(R (C::*)(P...) const);
template <class T, class C, class = std::enable_if_t<!std::is_function_v<T>>>
List<const C&> parameters_of(T C::*);

template <class Context, class First, class... Rest>
void first_is_value(List<First, Rest...>) requires std::is_same_v<First, Context>;

/// Whether `F` takes `Context` by value, and then `Rest`. A generic `auto&` has no such specialization.
template <class F, class Context, class... Rest>
concept TakesCopy = requires(F code) {
  detail::first_is_value<Context>(detail::parameters_of(code));
}
|| requires {
  static_cast<std::invoke_result_t<const F&, Context&, Rest&...> (F::*)(Context, Rest...) const>(
      &F::operator());
};

/// For a generic effect. A guard's copy is only read.
template <class F, class Context>
concept ChangesCopy =
    !std::is_const_v<Context> &&
    (TakesCopy<F, Context> || (!std::is_invocable_v<const F&, Context&> &&
                               (TakesCopy<F, Context, Step&> || TakesCopy<F, Context, const Step&> ||
                                TakesCopy<F, Context, Agent&> || TakesCopy<F, Context, const Agent&>)));

template <class F, class Context>
auto parameters_for() {
  if constexpr (requires(F f) {
                  requires !std::is_class_v<F>;
                  detail::parameters_of(f);
                }) {
    return decltype(detail::parameters_of(std::declval<F>())){};
  } else if constexpr (requires { detail::parameters_of(&F::operator()); }) {
    return []<class Self, class... P>(List<Self, P...>) {
      static_assert(std::is_const_v<std::remove_reference_t<Self>>,
                    "flinch: every agent shares this callback, so it must be const, not mutable");
      return List<P...>{};
    }(decltype(detail::parameters_of(&F::operator())){});
  } else if constexpr (std::is_same_v<Context, Deduced>) {
    static_assert(always_false<F>,
                  "flinch: name the context of a generic callback, as in function<Player>(...)");
    return List<>{};
  } else if constexpr (ChangesCopy<F, Context>) {
    static_assert(always_false<F>, "flinch: take the context by reference, as auto&; auto is a copy");
    return List<>{};
  } else if constexpr (std::is_invocable_v<const F&, Context&>) {
    return List<Context&>{};
  } else {
    using StepType = std::conditional_t<std::is_const_v<Context>, const Step, Step>;
    static_assert(std::is_invocable_v<const F&, Context&, StepType&>,
                  "flinch: expected a callback; a generic one takes (context) or (context, step)");
    return List<Context&, StepType&>{};
  }
}

/// `Context` matters only if `F` is generic.
template <class F, class Context = Deduced>
using Parameters = decltype(parameters_for<F, Context>());

/// Whether a parameter of type `P` is asking for a `T`.
template <class P, class T>
inline constexpr bool asks_for = std::is_same_v<std::remove_cvref_t<P>, std::remove_cv_t<T>> ||
                                 std::is_base_of_v<std::remove_cvref_t<P>, std::remove_cv_t<T>>;

template <class P, class... Own>
inline constexpr bool asks_for_own = (asks_for<P, Own> || ...);

template <class P>
inline constexpr bool is_dt = std::is_floating_point_v<P>;

/// The context that one parameter calls for.
template <class P, class... Own>
struct Needs {
  using Context =
      std::conditional_t<asks_for_own<P, Own...> || asks_for<P, Step> || is_dt<P> || asks_for<P, State>,
                         NoContext, std::remove_cvref_t<P>>;
  static constexpr bool routine = false;
};
template <class C, class... Own>
struct Needs<Routine<C>, Own...> {
  using Context = C;
  static constexpr bool routine = true;
};

/// The most derived of some contexts.
template <class... Contexts>
struct Narrowest {
  using Context = NoContext;
};
template <class First, class... Rest>
struct Narrowest<First, Rest...> {
  using Other = typename Narrowest<Rest...>::Context;
  using Context =
      std::conditional_t<std::is_same_v<First, NoContext> || std::is_base_of_v<First, Other>, Other, First>;
};

template <class... Own, class... P>
auto needs(List<P...>) -> Narrowest<typename Needs<P, Own...>::Context...>;

template <class Context, class F, class... Own>
auto context_for() {
  if constexpr (std::is_same_v<Context, Deduced>) {
    return decltype(detail::needs<Own...>(Parameters<F>{})){};
  } else {
    return Narrowest<Context>{};
  }
}

/// `Context`, or what `F` calls for if that is `Deduced`.
template <class Context, class F, class... Own>
using ContextFor = typename decltype(context_for<Context, F, Own...>())::Context;

template <class... P>
constexpr bool takes_routine(List<P...>) {
  return (Needs<P>::routine || ...);
}

template <class P, class First, class... Rest>
constexpr auto& pick(First& first, Rest&... rest) {
  if constexpr (asks_for<P, First>) {
    return first;
  } else {
    return detail::pick<P>(rest...);
  }
}

/// Whether a parameter of type `P` can be given a `T` without a change to something const, or a lost one.
template <class P, class T>
inline constexpr bool binds = std::is_convertible_v<T&, P>&& std::is_lvalue_reference_v<P>;

/// `Context` and `StepType` are const for a decision.
template <class P, class Context, class StepType, class... Own>
P supply([[maybe_unused]] Context* context, [[maybe_unused]] StepType& step, [[maybe_unused]] Own&... own) {
  if constexpr (asks_for_own<P, Own...>) {
    static_assert(std::is_convertible_v<decltype(detail::pick<P>(own...)), P>,
                  "flinch: actions, messages and a state's data are const in callbacks; an action keeps what "
                  "changes in a nested struct Data");
    static_assert(
        (0 + ... + (asks_for<P, Own> ? 1 : 0)) == 1,
        "flinch: this parameter could be the message or the state's data; give them different types");
    using Picked = std::remove_reference_t<decltype(detail::pick<P>(own...))>;
    static_assert(std::is_reference_v<P> || std::is_const_v<Picked> || std::is_empty_v<Picked>,
                  "flinch: take the agent's data by reference; a copy would be changed and lost");
    return detail::pick<P>(own...);
  } else if constexpr (Needs<P>::routine) {
    static_assert(std::is_same_v<P, Routine<Context>> || std::is_same_v<P, Routine<>>,
                  "flinch: this coroutine is written for another context type");
    static_assert(!std::is_const_v<StepType>, "flinch: a decision or a guard is no coroutine");
    return RoutineMaker::make<P>(step);
  } else if constexpr (asks_for<P, Step>) {
    static_assert(binds<P, StepType>, "flinch: take Step&, or const Step& in a decision or a guard");
    return step;
  } else if constexpr (is_dt<P>) {
    return step.dt();
  } else if constexpr (std::is_same_v<P, State>) {
    return step.state();
  } else if constexpr (asks_for<P, Context> && !asks_for<P, NoContext>) {
    static_assert(binds<P, Context>, "flinch: take the context by reference, const in a decision or a guard");
    return *context;
  } else {
    static_assert(always_false<P>,
                  "flinch: this is written for another context type; a callback takes its machine's context, "
                  "a Step&, a float dt, a State, or its own data");
  }
}

template <class F, class Object, class... Arguments>
decltype(auto) call_member(F member, Object& object, Arguments&&... arguments) {
  if constexpr (std::is_member_function_pointer_v<F>) {
    return (object.*member)(static_cast<Arguments&&>(arguments)...);
  } else {
    return object.*member;
  }
}

template <class... P, class F, class Context, class StepType, class... Own>
decltype(auto) call(List<P...>, const F& code, [[maybe_unused]] Context* context,
                    [[maybe_unused]] StepType& step, [[maybe_unused]] Own&... own) {
  static_assert((0 + ... + (is_dt<P> ? 1 : 0)) <= 1,
                "flinch: a callback takes one float at most, which is dt");
  if constexpr (takes_routine(List<P...>{})) {
    static_assert(((!std::is_reference_v<P> || asks_for_own<P, Own...>)&&...) ||
                      !std::is_same_v<std::invoke_result_t<const F&, P...>, Task>,
                  "flinch: a coroutine outlives its context and its Step; ask its Routine for them");
  }
  if constexpr (std::is_member_pointer_v<F>) {
    return detail::call_member(code, detail::supply<P>(context, step, own...)...);
  } else {
    return code(detail::supply<P>(context, step, own...)...);
  }
}

template <class F, class Context>
inline constexpr bool is_coroutine = takes_routine(Parameters<F, Context>{});

/// Runs a function, or a phase of an action or a class.
template <class Context, class F, class... Own>
void run(const F& code, void* context, Step& step, Own&... own) {
  using Taken = Parameters<F, Context>;
  using Returned = decltype(detail::call(Taken{}, code, static_cast<Context*>(context), step, own...));
  static_assert(is_coroutine<F, Context> == std::is_same_v<Returned, Task>,
                "flinch: a coroutine takes a flinch::Routine<Context> by value and returns flinch::Task");
  static_assert(!std::is_member_object_pointer_v<F>,
                "flinch: an effect is a member function, not a data member");
  static_assert(!std::is_same_v<Returned, Effect> && !std::is_same_v<Returned, Condition>,
                "flinch: what a callback returns is not run; give the Effect itself, or write through Step&");
  if constexpr (std::is_same_v<Returned, Task>) {
    detail::launch(step, detail::call(Taken{}, code, static_cast<Context*>(context), step, own...));
  } else {
    static_cast<void>(detail::call(Taken{}, code, static_cast<Context*>(context), step, own...));
  }
}

/// Asks a decision or a guard.
template <class Context, class F, class... Own>
bool ask(const F& code, const void* context, const Step& step, const Own&... own) {
  const auto* typed = static_cast<const Context*>(context);
  using Returned = decltype(detail::call(Parameters<F, const Context>{}, code, typed, step, own...));
  static_assert(std::is_same_v<std::remove_cvref_t<Returned>, bool>,
                "flinch: a decision or a guard returns bool");
  return detail::call(Parameters<F, const Context>{}, code, typed, step, own...);
}

/// A handler's first parameter, not counting the object that it is a member of.
template <class F>
auto message_for() {
  if constexpr (std::is_member_pointer_v<F>) {
    return []<class Self, class M, class... P>(List<Self, M, P...>) {
      return std::type_identity<M>{};
    }(Parameters<F>{});
  } else {
    return []<class M, class... P>(List<M, P...>) { return std::type_identity<M>{}; }(Parameters<F>{});
  }
}
template <class F>
using MessageOf = std::remove_cvref_t<typename decltype(message_for<F>())::type>;

/// Offers a message to a handler. One that returns nothing has handled it.
template <class Context, class F, class... Own>
bool handle(const F& code, void* context, Step& step, const void* erased, Own&... own) {
  static_assert(!asks_for<MessageOf<F>, Context> && !asks_for<MessageOf<F>, Step>,
                "flinch: a handler takes its message first");
  static_assert(!is_coroutine<F, Context>,
                "flinch: a handler is no coroutine; await Routine::message instead");
  const auto& message = *static_cast<const MessageOf<F>*>(erased);
  auto* typed = static_cast<Context*>(context);
  using Returned = decltype(detail::call(Parameters<F>{}, code, typed, step, own..., message));
  if constexpr (std::is_void_v<Returned>) {
    detail::call(Parameters<F>{}, code, typed, step, own..., message);
    return true;
  } else {
    static_assert(std::is_same_v<Returned, bool>,
                  "flinch: a handler returns nothing, or whether it handled it");
    return detail::call(Parameters<F>{}, code, typed, step, own..., message);
  }
}

}  // namespace flinch::detail
