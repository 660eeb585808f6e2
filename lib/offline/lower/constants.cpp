#include "offline/lower/constants.hpp"

#include <algorithm>
#include <cmath>

#include "base/suggest.hpp"

namespace flinch::detail {
namespace {

using OperandKind = syntax::Operand::Kind;
using syntax::Operation;

std::optional<syntax::Operand> literal_of(const Json& value) {
  if (value.kind() == Json::Kind::boolean) return {{.kind = OperandKind::boolean, .truth = value.as_bool()}};
  const std::string text =
      value.is_number() ? syntax::spell(value.as_number()) : std::string{value.as_string()};
  std::optional<syntax::Operand> literal = syntax::parse_expression(text).value;
  if (!literal || literal->kind != OperandKind::number) return std::nullopt;
  literal->whole = value.kind() == Json::Kind::integer;
  return value.is_number() || literal->unit != syntax::Unit::none ? literal : std::nullopt;
}

/// As the instructions do, but unrounded. `values` begins with its first operand.
std::optional<double> apply_exactly(Operation operation, const double* values) {
  const auto lesser = [](double a, double b) { return std::min(a, b); };
  switch (operation) {
    case Operation::add: return values[0] + values[1];
    case Operation::subtract: return values[0] - values[1];
    case Operation::multiply: return values[0] * values[1];
    case Operation::divide: return values[0] / values[1];
    case Operation::negate: return -values[0];
    case Operation::abs: return std::abs(values[0]);
    case Operation::min: return lesser(values[0], values[1]);
    case Operation::max: return std::max(values[0], values[1]);
    case Operation::clamp: return lesser(std::max(values[0], values[1]), values[2]);
    case Operation::floor: return std::floor(values[0]);
    case Operation::ceil: return std::ceil(values[0]);
    case Operation::round: return std::round(values[0]);
    case Operation::damp:
    case Operation::random: break;
  }
  return std::nullopt;
}

}  // namespace

void compile_constants(Compilation& unit) {
  if (const auto rate = unit.model.frame_rate; rate && !(*rate > 0 && std::isfinite(*rate)))
    unit.error(Place::none, "the \"frame_rate\" must be above 0");
  for (const model::Constant& constant : unit.model.constants) {
    if (!unit.check_name(constant.name, constant.place, "constant")) continue;
    const std::optional<syntax::Operand> literal = literal_of(constant.value);
    if (!literal)
      unit.error(constant.place, "the constant " + cite(constant.name.text) +
                                     " must be true, false, a number or a time such as \"6 frames\"");
    if (!unit.constants
             .emplace(constant.name.text,
                      literal.value_or(syntax::Operand{.kind = OperandKind::number, .whole = true}))
             .second)
      unit.error(constant.name.place, "there is already a constant named " + cite(constant.name.text));
  }
}

std::optional<syntax::Operand> as_literal(const Compilation& unit, const syntax::Operand& source) {
  const syntax::Operand* written = &source;
  if (source.kind == OperandKind::name && source.field.empty()) {
    if (const auto found = unit.constants.find(source.name); found != unit.constants.end())
      written = &found->second;
  }
  if (written->kind != OperandKind::number && written->kind != OperandKind::boolean) return std::nullopt;
  syntax::Operand literal = *written;
  literal.span = source.span;
  if (literal.unit == syntax::Unit::milliseconds || literal.unit == syntax::Unit::frames) {
    literal.number /= literal.unit == syntax::Unit::frames ? unit.model.frame_rate.value_or(60) : 1000;
    literal.single = static_cast<float>(literal.number);
  }
  return literal;
}

std::optional<double> constant_seconds(const Compilation& unit, const syntax::Operand& source) {
  std::vector<double> stack;
  for (const syntax::Operand& term : syntax::terms_of(source)) {
    if (term.kind != OperandKind::operation) {
      const auto literal = as_literal(unit, term);
      if (!literal || literal->kind != OperandKind::number) return std::nullopt;
      stack.push_back(literal->number);
      continue;
    }
    const std::size_t first = stack.size() - syntax::arity_of(term.operation);
    const std::optional<double> result = apply_exactly(term.operation, &stack[first]);
    if (!result) return std::nullopt;
    stack.resize(first);
    stack.push_back(*result);
  }
  return stack.front();
}

std::string suggest_constant(const Compilation& unit, std::string_view name) {
  Suggestion nearest{name};
  for (const model::Constant& constant : unit.model.constants) {
    if (!unit.saturated()) nearest.consider(constant.name.text);
  }
  return nearest.hint();
}

}  // namespace flinch::detail
