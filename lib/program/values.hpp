#pragma once

#include <bit>
#include <optional>

#include "flinch/status.hpp"
#include "program/blackboard.hpp"

/// Between the bits that an agent keeps and the values that the game sees.
namespace flinch::detail {

inline Value to_value(const VariableType& type, Bits bits) {
  const auto low = static_cast<std::uint32_t>(bits);
  if (type.kind == ParameterType::integer) return std::bit_cast<std::int32_t>(low);
  if (type.kind == ParameterType::real) return std::bit_cast<float>(low);
  if (type.kind == ParameterType::enumeration) return EnumValue{type.values[low].text};
  if (type.kind == ParameterType::id) return IdValue{bits};
  return bits != 0;
}

/// Nothing if a parameter of that type does not read as a `T`.
template <class T>
std::optional<T> read_as(const VariableType& type, Bits bits) {
  const Value value = to_value(type, bits);
  const T* typed = boost::variant2::get_if<T>(&value);
  return typed != nullptr ? std::optional{*typed} : std::nullopt;
}

/// The game's number for an enum's value. Nothing if it has none, or this is no enum.
[[nodiscard]] std::optional<std::int64_t> read_as_enum(const VariableType& type, Bits bits,
                                                       ListValues values);

/// Nothing if `value` does not suit `type`. A float takes an int too; a trigger takes nothing.
[[nodiscard]] std::optional<Bits> to_bits(const VariableType& type, const Value& value);

/// For a value that `to_bits` refuses. An integer too wide for an int arrives as a float.
[[nodiscard]] Status why_unsuited(ParameterType type, const Value& value);

}  // namespace flinch::detail
