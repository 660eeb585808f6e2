#pragma once

#include <array>
#include <new>
#include <type_traits>
#include <utility>

#include "flinch/detail/phase_names.hpp"
#include "flinch/detail/prototype.hpp"

/// Erases the phases and handlers of an action or a state class.
namespace flinch::detail {

template <class T>
auto data_for() {
  if constexpr (requires { typename T::Data; }) {
    return std::type_identity<typename T::Data>{};
  } else {
    return std::type_identity<NoData>{};
  }
}

/// The code of a class `T`, for which each agent has a `Data`. For a state class the two are one.
template <class T, class Data>
struct Phases {
  static constexpr bool has_data = !std::is_empty_v<Data>;

  template <class Given, class... F, auto... Handler>
  static auto context(List<F...>, On<Handler...>) {
    return Narrowest<
        ContextFor<Given, std::conditional_t<std::is_null_pointer_v<F>, void (*)(), F>, T, Data>...,
        ContextFor<Given, decltype(Handler), T, Data, MessageOf<decltype(Handler)>>...>{};
  }

  /// Calls `code` with what belongs to this class: the agent's data first, so that it is picked first.
  template <class F>
  static decltype(auto) with_own(const void* target, [[maybe_unused]] void* data, F code) {
    if constexpr (std::is_same_v<T, Data>) {
      // An empty class has nothing that sharing could spoil.
      return code(*static_cast<T*>(has_data ? data : const_cast<void*>(target)));
    } else if constexpr (has_data) {
      return code(*static_cast<Data*>(data),
                  *static_cast<const T*>(static_cast<const Use*>(target)->object.get()));
    } else {
      Data none;
      return code(none, *static_cast<const T*>(target));
    }
  }

  template <class Context, auto Phase>
  static Callback callback() {
    if constexpr (std::is_null_pointer_v<decltype(Phase)>) {
      return {};
    } else {
      return Callback::of<is_coroutine<decltype(Phase), Context>>(
          [](const void* target, void* data, void* context, Step& step) {
            with_own(target, data, [&](auto&... own) { detail::run<Context>(Phase, context, step, own...); });
          });
    }
  }

  template <class Context, auto Code>
  static bool deliver(const void* target, void* data, void* context, Step& step, const void* message) {
    return with_own(target, data, [&](auto&... own) {
      return detail::handle<Context>(Code, context, step, message, own...);
    });
  }

  static void construct([[maybe_unused]] const void* target, void* data) {
    if constexpr (std::is_same_v<T, Data>) {
      const Use& use = *static_cast<const Use*>(target);
      ::new (data) T(duplicate<T>(use.object.get(), use.prototype->shape));
    } else {
      ::new (data) Data{};
    }
  }

  static DataType data_type() {
    static_assert(std::is_move_constructible_v<Data>, "flinch: per-agent data must be movable");
    return {.size = sizeof(Data),
            .alignment = alignof(Data),
            .name = type_name<Data>(),
            .id = type_id<Data>,
            .construct = construct,
            .destroy = [](void* data) { static_cast<Data*>(data)->~Data(); },
            .move =
                [](void* from, void* to) {
                  static_cast<Data*>(to)->~Data();
                  ::new (to) Data(std::move(*static_cast<Data*>(from)));
                },
            .plain = std::is_trivially_copyable_v<Data>};
  }

  template <class Given, auto Enter, auto Execute, auto Exit, auto... Code>
  static Prototype prototype(T object, On<Code...> handlers) {
    using Context = typename decltype(context<Given>(
        List<decltype(Enter), decltype(Execute), decltype(Exit)>{}, handlers))::Context;
    Prototype result = detail::prototype_of<Context>(TypeKind::action, std::move(object));
    Behaviour& behaviour = result.behaviour;
    behaviour.enter = callback<Context, Enter>();
    behaviour.execute = callback<Context, Execute>();
    behaviour.exit = callback<Context, Exit>();
    static constexpr std::array<Handler, sizeof...(Code)> listed{
        Handler{type_id<MessageOf<decltype(Code)>>, deliver<Context, Code>}...};
    behaviour.handlers = listed;
    if constexpr (requires { T::overrides_parent; }) behaviour.overrides_parent = T::overrides_parent;
    if constexpr (has_data) {
      behaviour.data = data_type();
      result.enable_saving = enable_saving;
    }
    return result;
  }
};

template <class Given, class Action>
Prototype action_prototype(Action action) {
  static_assert(
      std::is_class_v<Action> && !requires { &Action::operator(); },
      "flinch: an action is a class with any of enter, execute and exit");
  check_names<Action>();
  static_assert(std::is_null_pointer_v<decltype(update_of<Action>())>,
                "flinch: an action has execute; update belongs to a state class");
  static_assert(std::is_copy_constructible_v<Action> || !Described<Action>,
                "flinch: an action with fields must be copyable");
  using Data = typename decltype(data_for<Action>())::type;
  static_assert(has_code<Action> || !std::is_same_v<Data, NoData>,
                "flinch: this action has none of enter, execute, exit, Handlers and Data; is one misspelt?");
  Prototype prototype =
      Phases<Action, Data>::template prototype<Given, enter_of<Action>(), execute_of<Action>(),
                                               exit_of<Action>()>(std::move(action), handlers_of<Action>());
  detail::describe_record(Data{}, prototype.data);
  return prototype;
}

template <class Given, class Class>
Prototype class_prototype(Class initial) {
  check_names<Class>();
  static_assert(std::is_null_pointer_v<decltype(execute_of<Class>())>,
                "flinch: a state class has update; execute belongs to an action");
  static_assert(
      has_code<Class> || !std::is_empty_v<Class> || has_parent<Class> || has_overrides_parent<Class>,
      "flinch: this state class has no data and none of enter, update, exit, Handlers and parent; is "
      "one misspelt? A plain state needs no class");
  Prototype prototype =
      Phases<Class, Class>::template prototype<Given, enter_of<Class>(), update_of<Class>(),
                                               exit_of<Class>()>(std::move(initial), handlers_of<Class>());
  prototype.data = prototype.shape;
  return prototype;
}

}  // namespace flinch::detail
