#pragma once

#include <cstddef>
#include <new>
#include <string_view>
#include <type_traits>
#include <utility>

#include "flinch/detail/type_id.hpp"
#include "flinch/limits.hpp"

namespace flinch::detail {

/// How to handle a message, or a request's argument, without knowing its type.
struct PayloadType {
  TypeId id;
  std::string_view name;
  void (*move)(void* from, void* to);
  void (*destroy)(void* object);
};

template <class T>
inline constexpr PayloadType payload_type{
    type_id<T>, type_name<T>(), [](void* from, void* to) { ::new (to) T(std::move(*static_cast<T*>(from))); },
    [](void* object) { static_cast<T*>(object)->~T(); }};

/// Refers to the caller's object, which the controller may move from.
struct Payload {
  const PayloadType* type = nullptr;
  void* object = nullptr;

  template <class T>
  static Payload of(T& object) {
    static_assert(alignof(T) <= alignof(std::max_align_t),
                  "flinch: a message or argument cannot be over-aligned");
    static_assert(sizeof(T) <= limits::payload_bytes,  // NOLINT(misc-redundant-expression)
                  "flinch: a message or argument takes at most 64 bytes; send a pointer or an id instead");
    return {&payload_type<T>, &object};
  }

  template <class T>
  [[nodiscard]] const T* get() const {
    return type != nullptr && type->id == type_id<std::remove_cv_t<T>> ? static_cast<const T*>(object)
                                                                       : nullptr;
  }
};

}  // namespace flinch::detail
