#include "program/values.hpp"

#include <algorithm>

namespace flinch::detail {

std::optional<std::int64_t> read_as_enum(const VariableType& type, Bits bits, ListValues values) {
  const auto value = read_as<EnumValue>(type, bits);
  return value ? number_in(values, value->name) : std::nullopt;
}

std::optional<Bits> to_bits(const VariableType& type, const Value& value) {
  using boost::variant2::get_if;
  if (const auto* truth = get_if<bool>(&value)) {
    if (type.kind == ParameterType::boolean) return to_cell(*truth);
  } else if (const auto* whole = get_if<std::int32_t>(&value)) {
    if (type.kind == ParameterType::integer) return to_cell(*whole);
    if (type.kind == ParameterType::real) return to_cell(static_cast<float>(*whole));
  } else if (const auto* real = get_if<float>(&value)) {
    if (type.kind == ParameterType::real) return to_cell(*real);
  } else if (const auto* named = get_if<EnumValue>(&value)) {
    const auto found = std::ranges::find(type.values, named->name, &model::Text::text);
    if (found != type.values.end()) return static_cast<Bits>(found - type.values.begin());
  } else if (type.kind == ParameterType::id) {
    return to_cell(*get_if<IdValue>(&value));
  }
  return std::nullopt;
}

Status why_unsuited(ParameterType type, const Value& value) {
  if (type == ParameterType::enumeration && boost::variant2::holds_alternative<EnumValue>(value))
    return Status::unknown_value;
  const auto* real = boost::variant2::get_if<float>(&value);
  const bool too_wide =
      type == ParameterType::integer && real != nullptr && (*real >= 0x1p31F || *real <= -0x1p31F);
  return too_wide ? Status::too_wide : Status::wrong_type;
}

}  // namespace flinch::detail
