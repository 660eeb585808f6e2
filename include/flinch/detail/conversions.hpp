#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "flinch/enum_values.hpp"
#include "flinch/value.hpp"

/// From the values that a game passes to those that parameters hold.
namespace flinch::detail {

template <class T>
concept Numeric = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

template <class T>
concept ValueType = std::is_same_v<T, bool> || std::is_same_v<T, std::int32_t> || std::is_same_v<T, float> ||
    std::is_same_v<T, EnumValue> || std::is_same_v<T, IdValue>;

/// A parameter's or a field's value as an agent keeps it. Only an id uses the upper half, and an enum is its
/// place among its values.
using Bits = std::uint64_t;

/// False for an integer that an int parameter cannot hold.
template <ParameterType Type, class T>
constexpr bool is_storable([[maybe_unused]] T value) {
  using Limits = std::numeric_limits<std::int32_t>;
  if constexpr (Type != ParameterType::integer || !std::is_integral_v<T>) {
    return true;
  } else if constexpr (std::numeric_limits<T>::digits <= Limits::digits) {
    return true;
  } else if constexpr (std::is_signed_v<T>) {
    return value >= T{(Limits::min)()} && value <= T{(Limits::max)()};
  } else {
    return value <= T{(Limits::max)()};
  }
}

/// It means nothing unless `value` is storable.
template <ParameterType Type, class T>
constexpr auto to_stored(T value) {
  if constexpr (Type == ParameterType::boolean) {
    static_assert(std::is_same_v<T, bool>, "flinch: a bool parameter takes a bool");
    return value;
  } else if constexpr (Type == ParameterType::integer) {
    static_assert(Numeric<T> && std::is_integral_v<T>, "flinch: an int parameter takes an integer");
    return static_cast<std::int32_t>(value);
  } else if constexpr (Type == ParameterType::id) {
    static_assert(std::is_constructible_v<IdValue, T>,
                  "flinch: an id parameter takes an integer, an enum or an IdValue");
    return IdValue{value};
  } else {
    static_assert(Type != ParameterType::enumeration,
                  "flinch: an enum parameter takes a value of its handle's enum");
    static_assert(Type != ParameterType::trigger, "flinch: a trigger is fired or reset, not set");
    static_assert(Numeric<T>, "flinch: a float parameter takes a number");
    return static_cast<float>(value);
  }
}

constexpr std::uint32_t to_cell(bool value) { return value ? 1U : 0U; }
constexpr std::uint32_t to_cell(std::int32_t value) { return static_cast<std::uint32_t>(value); }
constexpr std::uint32_t to_cell(float value) { return std::bit_cast<std::uint32_t>(value); }
constexpr Bits to_cell(IdValue value) { return value.as(); }

/// An integer that does not fit an int becomes a float, which an int parameter refuses.
template <class T>
Value to_value(T value) {
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<float>(value);
  } else if constexpr (Numeric<T>) {
    if (!is_storable<ParameterType::integer>(value)) return static_cast<float>(value);
    return static_cast<std::int32_t>(value);
  } else if constexpr (NamedEnum<T>) {
    return EnumValue{name_in(list_values<T>, static_cast<std::int64_t>(value))};
  } else {
    static_assert(ValueType<T> || std::is_same_v<T, Value>,
                  "flinch: a parameter's value is a bool, a number, an enum with named values, an IdValue or "
                  "a flinch::Value");
    return value;
  }
}

}  // namespace flinch::detail
