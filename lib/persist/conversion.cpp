#include "persist/conversion.hpp"

#include <cfloat>

#include "persist/scalars.hpp"

namespace flinch::detail {
namespace {

bool is_whole_kind(Shape::Kind kind) {
  return kind == Shape::Kind::signed_integer || kind == Shape::Kind::unsigned_integer;
}

std::optional<std::uint64_t> from_double(double value, ScalarType to) {
  if (to.kind == Shape::Kind::real) {
    if (to.size == sizeof(double)) return Scalar<double>::to_word(value);
    if (std::isfinite(value) && std::abs(value) > double{FLT_MAX}) return std::nullopt;
    return Scalar<float>::to_word(static_cast<float>(value));
  }
  if (value != std::trunc(value)) return std::nullopt;
  if (to.kind == Shape::Kind::unsigned_integer)
    return value >= 0 && value < 0x1p64 ? std::optional{static_cast<std::uint64_t>(value)} : std::nullopt;
  if (value < -0x1p63 || value >= 0x1p63) return std::nullopt;
  return Scalar<std::int64_t>::to_word(static_cast<std::int64_t>(value));
}

/// An integer may yet be too wide for `to`.
std::optional<std::uint64_t> recode(ScalarType from, ScalarType to, std::uint64_t word) {
  const auto is_number = [](Shape::Kind kind) { return is_whole_kind(kind) || kind == Shape::Kind::real; };
  if (from.kind == to.kind && (from.kind != Shape::Kind::real || from.size == to.size)) return word;
  if (!is_number(from.kind) || !is_number(to.kind)) return std::nullopt;
  if (!is_whole_kind(from.kind) || !is_whole_kind(to.kind))
    return from_double(to_double(from.kind, from.size, word), to);
  if (to.kind == Shape::Kind::signed_integer)
    return word >> 63U == 0 ? std::optional{word << 1U} : std::nullopt;
  return (word & 1U) == 0 ? std::optional{word >> 1U} : std::nullopt;
}

ScalarType scalar_of(ParameterType type) {
  if (type == ParameterType::boolean) return {Shape::Kind::boolean, 1};
  return {type == ParameterType::integer ? Shape::Kind::signed_integer : Shape::Kind::real, 4};
}

}  // namespace

std::optional<Converted> convert_word(ScalarType from, ScalarType to, std::uint64_t word) {
  const std::optional<std::uint64_t> result = recode(from, to, word);
  if (!result || *result > with_scalar(to.kind, to.size, [](auto scalar) { return scalar.largest_word; }))
    return std::nullopt;
  return Converted{*result, to.kind != Shape::Kind::real || recode(to, from, *result) == word};
}

std::optional<Converted> convert_bits(ParameterType from, Bits wide_bits, std::string_view value,
                                      const VariableType& type) {
  const ParameterType to = type.kind;
  if (from == ParameterType::enumeration) {
    const std::optional<Bits> place = to_bits(type, EnumValue{value});
    return place ? std::optional{Converted{*place}} : std::nullopt;
  }
  if (from == ParameterType::id && to == from) return Converted{wide_bits};
  if (from >= ParameterType::trigger || to >= ParameterType::trigger) return std::nullopt;
  const auto bits = static_cast<std::uint32_t>(wide_bits);
  using Whole = Scalar<std::int32_t>;
  auto result =
      convert_word(scalar_of(from), scalar_of(to),
                   from == ParameterType::integer ? Whole::to_word(std::bit_cast<std::int32_t>(bits)) : bits);
  if (result && to == ParameterType::integer)
    result->value = std::bit_cast<std::uint32_t>(Whole::from_word(result->value));
  return result;
}

}  // namespace flinch::detail
