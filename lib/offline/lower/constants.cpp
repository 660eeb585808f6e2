#include "offline/lower/constants.hpp"

#include <algorithm>
#include <cmath>

#include "base/suggest.hpp"
#include "offline/lower/compilation.hpp"

namespace flinch::detail {
namespace {

using OperandKind = syntax::Operand::Kind;
using syntax::Operation;

std::optional<syntax::Operand> literal_of(const Json& value, const Constants& writer) {
  if (value.kind() == Json::Kind::boolean) return {{.kind = OperandKind::boolean, .truth = value.as_bool()}};
  if (!value.is_number()) return writer.as_literal(value.as_string());
  std::optional<syntax::Operand> literal = syntax::parse_expression(syntax::spell(value.as_number())).value;
  if (!literal || literal->kind != OperandKind::number) return std::nullopt;
  literal->whole = value.kind() == Json::Kind::integer;
  return literal;
}

void compile_scope(Compilation& unit, const std::vector<model::Constant>& constants,
                   std::optional<double> frame_rate) {
  if (frame_rate && !(*frame_rate > 0 && std::isfinite(*frame_rate)))
    unit.error(Place::none, "the \"frame_rate\" must be above 0");
  Constants& scope = unit.scopes.emplace_back(CompiledScope{Constants{frame_rate}}).constants;
  for (const model::Constant& constant : constants) {
    if (!unit.check_name(constant.name, constant.place, "constant")) continue;
    const Constants& writer = unit.constants(constant.name);
    const std::optional<syntax::Operand> literal = literal_of(constant.value, writer);
    if (!literal) {
      unit.error(constant.place,
                 "the constant " + cite(constant.name.text) +
                     " must be true, false, a number, a time such as \"6 frames\" or an earlier constant" +
                     unit.suggest_constant(constant.name, constant.value.as_string()));
    }
    if (!scope.add(constant.name.text,
                   literal.value_or(syntax::Operand{.kind = OperandKind::number, .whole = true})))
      unit.error(constant.name.place, "there is already a constant named " + cite(constant.name.text));
  }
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
  compile_scope(unit, unit.model.constants, unit.model.frame_rate);
  if (unit.model.expansion.get() == nullptr) return;
  for (const Scope& scope : std::span{unit.model.expansion->scopes}.subspan(1)) {
    compile_scope(unit, scope.constants, scope.frame_rate);
    unit.scopes.back().written = &scope;
  }
}

void list_unused_constants(Compilation& unit) {
  for (std::uint32_t index = 0; index < unit.model.constants.size(); ++index) {
    if (!unit.scopes[0].constants.is_used(unit.model.constants[index].name.text))
      unit.program.unused_constants.push_back(index);
  }
}

bool Constants::add(std::string_view name, const syntax::Operand& literal) {
  names_.push_back(name);
  return literals_.emplace(name, literal).second;
}

std::optional<syntax::Operand> Constants::as_literal(const syntax::Operand& source) const {
  const syntax::Operand* written = &source;
  if (source.kind == OperandKind::name && source.field.empty()) {
    if (const auto found = literals_.find(source.name); found != literals_.end()) {
      written = &found->second;
      used_.insert(found->first);
    }
  }
  if (written->kind != OperandKind::number && written->kind != OperandKind::boolean) return std::nullopt;
  syntax::Operand literal = *written;
  literal.span = source.span;
  if (literal.unit == syntax::Unit::milliseconds || literal.unit == syntax::Unit::frames) {
    literal.number /= literal.unit == syntax::Unit::frames ? frame_rate_ : 1000;
    literal.single = static_cast<float>(literal.number);
    literal.unit = syntax::Unit::seconds;
  }
  return literal;
}

std::optional<syntax::Operand> Constants::as_literal(std::string_view text) const {
  const auto parsed = syntax::parse_expression(text).value;
  const bool is_time = !contains(text) && parsed && parsed->unit != syntax::Unit::none;
  return as_literal(is_time ? *parsed : syntax::Operand{.name = std::string{text}});
}

std::optional<double> Constants::seconds(const syntax::Operand& source) const {
  std::vector<double> stack;
  for (const syntax::Operand& term : syntax::terms_of(source)) {
    if (term.kind != OperandKind::operation) {
      const auto literal = as_literal(term);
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

}  // namespace flinch::detail
