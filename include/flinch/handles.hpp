#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

#include "flinch/detail/type_id.hpp"
#include "flinch/enum_values.hpp"
#include "flinch/fwd.hpp"
#include "flinch/value.hpp"
#include "flinch/xlib.hpp"

/// Handles come from a `Builder`, a `Definition` or a baked header. They work with that definition, with its
/// revisions, and with any that is compiled from the same file or extends it. Any other use is refused with
/// `Status::foreign_handle`.
namespace flinch {

namespace detail {

/// A value of one of the game's own enums.
struct EnumId {
  TypeId type = TypeId::none;
  std::int64_t value = 0;

  template <GameEnum E>
  static constexpr EnumId of(E id) {
    return {type_id<E>, static_cast<std::int64_t>(id)};
  }
  bool operator==(const EnumId&) const = default;
};

class DefinitionQueries;
class Handle;
struct HandleMaker;
/// Its place in the definition or the builder that it came from, which need not be its place in any other.
constexpr std::uint32_t index_hint(const Handle& handle);

/// Only the whole of a handle can be copied, so that none takes on the value of another kind.
class Handle {
 protected:
  friend Access;
  friend Agent;
  friend HandleMaker;
  friend constexpr std::uint32_t index_hint(const Handle& handle) { return handle.index_; }

  Handle() = default;
  Handle(const Handle&) = default;
  Handle& operator=(const Handle&) = default;

  std::uint64_t key_ = 0;
  std::uint32_t index_ = 0xFFFFFFFF;
};

/// What `Parameter` and the typed handles share. Its members are public API. It has no truth of its own, so
/// that `if (grounded)` cannot pass for a test of the value.
class ParameterHandle : public Handle {
 public:
  /// Whether it refers to nothing.
  [[nodiscard]] bool empty() const { return key_ == 0; }
  /// Whether both are one parameter. Between two typed handles, `==` makes a `Condition` instead.
  bool operator==(const ParameterHandle& other) const { return key_ == other.key_; }

 protected:
  friend Access;
  friend Agent;
  friend HandleMaker;
  friend DefinitionQueries;

  ParameterHandle() = default;
  ParameterHandle(const ParameterHandle&) = default;
  ParameterHandle& operator=(const ParameterHandle&) = default;

  std::uint16_t cell_ = 0;
  std::uint8_t bit_ = 0;
};

}  // namespace detail

/// A parameter of any type. A typed handle converts to it.
class Parameter : public detail::ParameterHandle {
 public:
  Parameter() = default;
  Parameter(const detail::ParameterHandle& typed) : ParameterHandle(typed) {}
};

template <ParameterType Type>
class TypedParameter : public detail::ParameterHandle {
 public:
  static constexpr ParameterType type = Type;

  TypedParameter() = default;

 protected:
  /// `handle` must be of this type.
  explicit TypedParameter(const Parameter& handle) : ParameterHandle(handle) {}
};

using Bool = TypedParameter<ParameterType::boolean>;
using Int = TypedParameter<ParameterType::integer>;
using Float = TypedParameter<ParameterType::real>;
using Trigger = TypedParameter<ParameterType::trigger>;
using Id = TypedParameter<ParameterType::id>;

/// An enum parameter, which is set and got as the game's own `E`. See `Values`.
template <class E>
class Enum : public TypedParameter<ParameterType::enumeration> {
 public:
  using GameEnum = E;

  Enum() = default;

 protected:
  explicit Enum(const Parameter& handle) : TypedParameter(handle) {}
};

namespace detail {

/// What a parameter must be for a handle to refer to it.
struct HandleType {
  std::optional<ParameterType> type{};
  ListValues values = nullptr;
};

template <class Handle>
inline constexpr HandleType handle_type{Handle::type};
template <>
inline constexpr HandleType handle_type<Parameter>{};
template <class E>
inline constexpr HandleType handle_type<Enum<E>>{ParameterType::enumeration, list_values<E>};

}  // namespace detail

/// A state or a layer.
class State : public detail::Handle {
 public:
  /// False if it refers to nothing.
  explicit operator bool() const { return key_ != 0; }
  bool operator==(const State& other) const { return key_ == other.key_; }

  template <detail::GameEnum E>
  bool operator==(E id) const {
    return id_ == detail::EnumId::of(id);
  }

  /// The enum value that the game gave this state, if it is of that type.
  template <detail::GameEnum E>
  [[nodiscard]] std::optional<E> as() const {
    if (id_.type != detail::type_id<E>) return std::nullopt;
    return static_cast<E>(id_.value);
  }

 private:
  friend detail::HandleMaker;

  detail::EnumId id_;
};

class Reaction : public detail::Handle {
 public:
  Reaction() = default;

  /// False if it refers to nothing.
  explicit operator bool() const { return key_ != 0; }
  bool operator==(const Reaction& other) const { return key_ == other.key_; }
};

namespace detail {

struct HandleMaker {
  template <class Made>
  static constexpr Made make(std::uint64_t key, std::uint32_t index) {
    Made handle;
    handle.key_ = key;
    handle.index_ = index;
    return handle;
  }
  template <class P>
  static constexpr P parameter(std::uint64_t key, std::uint32_t index, std::uint16_t cell, std::uint8_t bit) {
    P handle = make<P>(key, index);
    handle.cell_ = cell;
    handle.bit_ = bit;
    return handle;
  }
  /// `index` may be wrong, as it is while a builder is still adding states: the key then finds it.
  static constexpr State state(std::uint64_t key, std::uint32_t index, EnumId id = {}) {
    auto handle = make<State>(key, index);
    handle.id_ = id;
    return handle;
  }
  static constexpr Reaction reaction(std::uint64_t key, std::uint32_t index) {
    return make<Reaction>(key, index);
  }
};

struct Found;

// A game links only the ways of picking that it uses.
template <class Picked>
Found find_by_handle(const Program& program, const Pick<Picked>& pick);
template <class Picked>
Found find_by_name(const Program& program, const Pick<Picked>& pick);
template <class Picked>
Found find_by_enum(const Program& program, const Pick<Picked>& pick);

}  // namespace detail

/// An argument that picks a parameter, state or reaction: its handle, its name, or the game's enum value.
/// It does not own the name.
template <class Picked>
class Pick {
 public:
  // A typed parameter must not decay to this, or a value of the wrong type would compile.
  template <class T>
  requires std::same_as<T, Picked> ||
      (!std::same_as<Picked, Parameter> && std::is_convertible_v<const T&, Picked>)Pick(const T& handle)
      : find_(detail::find_by_handle), handle_(handle) {}

  template <std::convertible_to<std::string_view> T>
  Pick(const T& name) : find_(detail::find_by_name), name_(name) {}

  template <detail::GameEnum E>
  Pick(E id) : find_(detail::find_by_enum), id_(detail::EnumId::of(id)) {}

 private:
  friend detail::Access;

  detail::Found (*find_)(const detail::Program& program, const Pick& pick);
  Picked handle_{};
  std::string_view name_;
  detail::EnumId id_;
};

using ParameterId = Pick<Parameter>;
/// A name is a path, or any unambiguous tail of one.
using StateId = Pick<State>;
using ReactionId = Pick<Reaction>;

}  // namespace flinch
