#pragma once

#include <new>
#include <type_traits>
#include <utility>

#include "flinch/detail/bindings.hpp"
#include "flinch/detail/callback.hpp"
#include "flinch/members.hpp"

/// Erases the types of the game's functions, decisions, actions, state classes and messages.
namespace flinch::detail {

struct Prototype;

/// The steps of registering that only some prototypes need. `checks_defaults` is false for a builder's.
void describe_fields(const Prototype& prototype, bool checks_defaults, Binding& binding,
                     std::string& mistakes);
void describe_message(Prototype& prototype, Binding& binding);
/// Tells `data` how it can be saved and copied. `shape` must outlive it.
void enable_saving(DataType& data, const Shape& shape);

/// A registered object and its code. Each use that sets fields gets a copy of the object.
struct Prototype {
  // Out of line, as for `Shape`.
  Prototype();
  Prototype(Prototype&& other) noexcept;
  Prototype& operator=(Prototype&& other) noexcept;
  ~Prototype();

  TypeKind kind = TypeKind::function;
  TypeId type = TypeId::none;
  ContextType context{};
  Shared<void> object{};
  /// Null if it has no fields.
  Shared<void> (*copy)(const Prototype& prototype) = nullptr;
  Shape shape{};
  /// Of its per-agent data.
  Shape data{};
  /// All but the target and the saving of the data.
  Behaviour behaviour;
  MessageType message{};
  /// Each is null where it is not needed.
  decltype(&detail::describe_fields) describe_fields = nullptr;
  decltype(&detail::describe_message) describe_message = nullptr;
  decltype(&detail::enable_saving) enable_saving = nullptr;
};

/// The target of a behaviour that has per-agent data. That of any other is its object.
struct Use {
  Shared<const void> object;
  Shared<const Prototype> prototype;
};

/// `shape` is new.
template <class T>
void describe_record([[maybe_unused]] const T& sample, Shape& shape) {
  if constexpr (Described<T>) {
    shape = detail::shape_of(sample);
  } else {
    shape.name = type_name<T>();
    shape.size = std::is_empty_v<T> ? 0 : sizeof(T);
  }
}

/// What cannot be copied is made anew, with the fields and saved members of `from`.
template <class T>
T duplicate(const void* from, [[maybe_unused]] const Shape& shape) {
  if constexpr (std::is_copy_constructible_v<T>) {
    return *static_cast<const T*>(from);
  } else {
    T made{};
    copy_members(shape, from, std::addressof(made));
    return made;
  }
}

template <class Context, class T>
Prototype prototype_of(TypeKind kind, T object) {
  Prototype prototype;
  prototype.kind = kind;
  prototype.type = type_id<T>;
  if constexpr (!std::is_same_v<Context, NoContext>) prototype.context = ContextType::of<Context>();
  detail::describe_record(object, prototype.shape);
  prototype.object = detail::own(new T(std::move(object)));
  if constexpr (Described<T>) {
    prototype.describe_fields = describe_fields;
    prototype.copy = [](const Prototype& self) -> Shared<void> {
      return detail::own(new T(duplicate<T>(self.object.get(), self.shape)));
    };
  }
  return prototype;
}

template <class Given, class F>
Prototype function_prototype(F code) {
  using Context = ContextFor<Given, F>;
  Prototype prototype = detail::prototype_of<Context>(TypeKind::function, std::move(code));
  prototype.behaviour.execute =
      Callback::of<is_coroutine<F, Context>>([](const void* target, void*, void* context, Step& step) {
        detail::run<Context>(*static_cast<const F*>(target), context, step);
      });
  return prototype;
}

template <class Given>
Prototype function_prototype(std::nullptr_t) {
  return {};
}

template <class Given, class F>
Prototype decision_prototype(F code) {
  using Context = ContextFor<Given, F>;
  Prototype prototype = detail::prototype_of<Context>(TypeKind::decision, std::move(code));
  prototype.behaviour.test = Predicate::of([](const void* target, const void* context, const Step& step) {
    return detail::ask<Context>(*static_cast<const F*>(target), context, step);
  });
  return prototype;
}

template <class Message>
Prototype message_prototype() {
  static_assert(sizeof(Message) <= limits::payload_bytes,  // NOLINT(misc-redundant-expression)
                "flinch: a message or argument takes at most 64 bytes; send a pointer or an id instead");
  Prototype prototype;
  if constexpr (std::is_default_constructible_v<Message>) {
    prototype = detail::prototype_of<NoContext>(TypeKind::message, Message{});
    prototype.message.make = [](void* storage) { ::new (storage) Message{}; };
  } else {
    static_assert(!Described<Message>, "flinch: a message with fields needs a default constructor");
    prototype.kind = TypeKind::message;
  }
  prototype.message.payload = &payload_type<Message>;
  prototype.describe_message = describe_message;
  return prototype;
}

}  // namespace flinch::detail
