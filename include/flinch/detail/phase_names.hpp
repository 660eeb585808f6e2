#pragma once

#include <type_traits>

#include "flinch/detail/callback.hpp"
#include "flinch/on.hpp"

/// Finds the members that flinch uses in an action or a state class, and refuses those that it would miss.
namespace flinch::detail {

struct KnownNames {
  int enter, execute, update, exit, parent, overrides_parent;
  struct Handlers;
};

#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wnon-virtual-dtor"
#endif
/// A name is ambiguous in here just when `T` has it, even as a private member, an overload set or a template.
template <class T>
struct Clash : std::conditional_t<std::is_final_v<T>, List<>, T>, KnownNames {};
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif

template <class T>
inline constexpr bool has_parent = !requires {
  &Clash<T>::parent;
};
template <class T>
inline constexpr bool has_overrides_parent = !requires {
  &Clash<T>::overrides_parent;
};

#define FLINCH_PHASE(name)                                                       \
  template <class T>                                                             \
  constexpr auto name##_of() {                                                   \
    if constexpr (requires { detail::parameters_of(&T::name); }) {               \
      return &T::name;                                                           \
    } else {                                                                     \
      static_assert(                                                             \
          requires { &Clash<T>::name; },                                         \
          "flinch: " #name                                                       \
          " must be public, and neither overloaded nor a template; to suit any " \
          "context, make the class a template");                                 \
      return nullptr;                                                            \
    }                                                                            \
  }                                                                              \
  template <class T>                                                             \
  inline constexpr bool has_##name = !std::is_null_pointer_v<decltype(name##_of<T>())>;
FLINCH_PHASE(enter)
FLINCH_PHASE(execute)
FLINCH_PHASE(update)
FLINCH_PHASE(exit)
#undef FLINCH_PHASE

template <class T>
constexpr auto handlers_of() {
  if constexpr (requires { typename T::Handlers; }) {
    return typename T::Handlers{};
  } else {
    static_assert(
        requires { typename Clash<T>::Handlers; }, "flinch: Handlers must be public");
    return On<>{};
  }
}

template <class T>
inline constexpr bool has_handlers = !std::is_same_v<decltype(handlers_of<T>()), On<>>;
template <class T>
inline constexpr bool has_code =
    has_enter<T> || has_execute<T> || has_update<T> || has_exit<T> || has_handlers<T>;

template <class F, class Owner>
void is_function(F Owner::*) requires std::is_function_v<F>;
template <class F>
void is_function(F*) requires std::is_function_v<F>;
template <auto... Handlers>
void is_handler_list(On<Handlers...>);

// C++ cannot list a class's members, so these are the names that other libraries use, and slips of one key.
// clang-format off
#define FLINCH_HAS(name) requires { detail::is_function(&T::name); }
template <class T>
concept MisspeltEnter =
    FLINCH_HAS(Enter) || FLINCH_HAS(on_enter) || FLINCH_HAS(OnEnter) || FLINCH_HAS(onEnter) ||
    FLINCH_HAS(onenter) || FLINCH_HAS(OnStateEnter) || FLINCH_HAS(on_state_enter) || FLINCH_HAS(entry) ||
    FLINCH_HAS(on_entry) || FLINCH_HAS(OnEntry) || FLINCH_HAS(onEntry) || FLINCH_HAS(entered) ||
    FLINCH_HAS(eter) || FLINCH_HAS(ener) || FLINCH_HAS(entr) || FLINCH_HAS(ente) || FLINCH_HAS(neter) ||
    FLINCH_HAS(etner) || FLINCH_HAS(enetr) || FLINCH_HAS(entre);
template <class T>
concept MisspeltUpdate =
    FLINCH_HAS(Update) || FLINCH_HAS(on_update) || FLINCH_HAS(OnUpdate) || FLINCH_HAS(onUpdate) ||
    FLINCH_HAS(onupdate) || FLINCH_HAS(OnStateUpdate) || FLINCH_HAS(on_state_update) ||
    FLINCH_HAS(Execute) || FLINCH_HAS(on_execute) || FLINCH_HAS(OnExecute) || FLINCH_HAS(onExecute) ||
    FLINCH_HAS(run) || FLINCH_HAS(Run) || FLINCH_HAS(tick) || FLINCH_HAS(Tick) || FLINCH_HAS(on_tick) ||
    FLINCH_HAS(OnTick) || FLINCH_HAS(onTick) || FLINCH_HAS(updates) || FLINCH_HAS(exec) ||
    FLINCH_HAS(excecute) || FLINCH_HAS(udate) || FLINCH_HAS(upate) || FLINCH_HAS(updte) ||
    FLINCH_HAS(updae) || FLINCH_HAS(updat) || FLINCH_HAS(pudate) || FLINCH_HAS(udpate) ||
    FLINCH_HAS(upadte) || FLINCH_HAS(updtae) || FLINCH_HAS(updaet) || FLINCH_HAS(eecute) ||
    FLINCH_HAS(excute) || FLINCH_HAS(exeute) || FLINCH_HAS(execte) || FLINCH_HAS(execue) ||
    FLINCH_HAS(execut) || FLINCH_HAS(xeecute) || FLINCH_HAS(eexcute) || FLINCH_HAS(exceute) ||
    FLINCH_HAS(exeucte) || FLINCH_HAS(exectue) || FLINCH_HAS(execuet);
template <class T>
concept MisspeltExit =
    FLINCH_HAS(Exit) || FLINCH_HAS(on_exit) || FLINCH_HAS(OnExit) || FLINCH_HAS(onExit) ||
    FLINCH_HAS(onexit) || FLINCH_HAS(OnStateExit) || FLINCH_HAS(on_state_exit) || FLINCH_HAS(leave) ||
    FLINCH_HAS(Leave) || FLINCH_HAS(on_leave) || FLINCH_HAS(OnLeave) || FLINCH_HAS(onLeave) ||
    FLINCH_HAS(exited) || FLINCH_HAS(exitt) || FLINCH_HAS(xeit) || FLINCH_HAS(eixt) || FLINCH_HAS(exti);
template <class T>
concept UnlistedHandler =
    FLINCH_HAS(on) || FLINCH_HAS(on_message) || FLINCH_HAS(OnMessage) || FLINCH_HAS(onMessage) ||
    requires(typename T::handlers list) { detail::is_handler_list(list); } ||
    requires(typename T::Handler list) { detail::is_handler_list(list); };
#undef FLINCH_HAS
// clang-format on

/// A look-alike is refused only where the real member is missing, so that the real one may call it.
template <class T>
constexpr void check_names() {
  static_assert(!std::is_final_v<T>,
                "flinch: remove final from this class; it hides private and overloaded phases, which would "
                "never run");
  static_assert(has_enter<T> || !MisspeltEnter<T>,
                "flinch: this class has no enter, but a function with a name like it, which would never run");
  static_assert(
      has_update<T> || has_execute<T> || !MisspeltUpdate<T>,
      "flinch: this class has no update (or, as an action, execute), but a function with a name like "
      "it, which would never run");
  static_assert(has_exit<T> || !MisspeltExit<T>,
                "flinch: this class has no exit, but a function with a name like it, which would never run");
  static_assert(has_handlers<T> || !UnlistedHandler<T>,
                "flinch: list this class's handlers, as in using Handlers = flinch::On<&Guard::on>");
  static_assert(
      !has_overrides_parent<T> || requires { T::overrides_parent; },
      "flinch: overrides_parent must be public");
  static_assert(
      has_overrides_parent<T> || !requires { T::override_parent; },
      "flinch: override_parent is spelt overrides_parent");
}

}  // namespace flinch::detail
