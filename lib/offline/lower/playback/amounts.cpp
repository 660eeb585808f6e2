#include "offline/lower/playback/amounts.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/suggest.hpp"
#include "offline/lower/expressions.hpp"

namespace flinch::detail {
namespace {

constexpr double units_per_second = Duration::units_per_second;

/// `code` is all of `text`, or its start.
std::optional<syntax::Operand> parse_settled(Compilation& unit, const model::Text& text,
                                             std::string_view code, std::string_view key) {
  auto parsed = syntax::parse_expression(code);
  if (!parsed.value) {
    unit.error(text.place, std::move(parsed.error.message), parsed.error.offset);
  } else if (!amount_of(unit.constants(text), *parsed.value)) {
    unit.error(text.place, '"' + std::string{key} +
                               "\" takes a finite number, or an expression of constants, not " +
                               cite(text.text) + unit.suggest_constant(text, code));
    return std::nullopt;
  }
  return std::move(parsed.value);
}

bool is_in_range(Compilation& unit, const model::Text& text, double value, std::string_view key) {
  if (value < 0) unit.error(text.place, '"' + std::string{key} + "\" cannot be negative");
  if (value > 1e9) unit.error(text.place, '"' + std::string{key} + "\" is too large");
  return value >= 0 && value <= 1e9;
}

/// A bare number is of the kind `bare`.
Amount compile_amount(Compilation& unit, const model::Text& text, std::string_view key, Amount::Kind bare) {
  if (text.empty()) return {};
  const bool is_share = text.text.ends_with('%');
  const auto source = parse_settled(
      unit, text, std::string_view{text.text}.substr(0, text.text.size() - (is_share ? 1 : 0)), key);
  if (!source) return {};
  const double value = *unit.constants(text).seconds(*source);
  const bool is_time = amount_of(unit.constants(text), *source)->kind == Amount::Kind::time;
  if (is_share && is_time) unit.error(text.place, cite(text.text) + " has both a unit and '%'");
  if (!is_in_range(unit, text, value, key)) return {};
  if (is_share) return {value / 100, Amount::Kind::progress};
  return is_time || bare == Amount::Kind::time ? Amount{value * units_per_second, Amount::Kind::time}
                                               : Amount{value, bare};
}

}  // namespace

std::optional<Amount> amount_of(const Constants& constants, const syntax::Operand& source) {
  const std::optional<double> value = constants.seconds(source);
  if (!value || !std::isfinite(*value * units_per_second)) return std::nullopt;
  const bool is_time = std::ranges::any_of(terms_of(source), [&](const syntax::Operand& term) {
    const auto literal = constants.as_literal(term);
    return literal && literal->unit != syntax::Unit::none;
  });
  return is_time ? Amount{*value * units_per_second, Amount::Kind::time}
                 : Amount{*value, Amount::Kind::progress};
}

std::optional<double> compile_number(Compilation& unit, const model::Text& text, std::string_view key) {
  const auto source = parse_settled(unit, text, text.text, key);
  return source ? unit.constants(text).seconds(*source) : std::nullopt;
}

std::optional<double> compile_seconds(Compilation& unit, const model::Text& text, std::string_view key) {
  const std::optional<double> seconds = compile_number(unit, text, key);
  return seconds && is_in_range(unit, text, *seconds, key) ? seconds : std::nullopt;
}

Amount compile_fade(Compilation& unit, const model::Text& text) {
  return compile_amount(unit, text, "fade", Amount::Kind::time);
}

Amount compile_offset(Compilation& unit, const model::Text& text) {
  return compile_amount(unit, text, "offset", Amount::Kind::progress);
}

Operand compile_live(Compilation& unit, const model::Text& text, float otherwise) {
  if (text.empty()) return {.value = std::bit_cast<std::uint32_t>(otherwise)};
  const Operand value = compile_float(unit, text, {});
  if (value.kind != Operand::Kind::expression) return value;
  Range& code = unit.program.expressions[value.value];
  // No NaN outlives playback, so which one it is does not matter.
  if (unit.program.instructions[code.end - 1].code == Instruction::Code::unify_nan) --code.end;
  if (std::ranges::any_of(unit.program.instructions[code],
                          [](const Instruction& step) { return step.slot >= limits::playback_nesting; }))
    unit.error(text.place, "this nests too deep for a playing state; keep a part of it in a parameter");
  return value;
}

}  // namespace flinch::detail
