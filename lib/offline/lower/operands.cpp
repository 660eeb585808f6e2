#include "offline/lower/operands.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "base/suggest.hpp"

namespace flinch::detail {

std::string OperandResolver::describe(const syntax::Operand& variable, ParameterType type) {
  const std::string name = variable.field.empty() ? variable.name : variable.name + "." + variable.field;
  return "the " + std::string{to_string(type)} + " " + cite(name);
}

void OperandResolver::error(std::uint32_t offset, std::string message) {
  const bool in_file = unit_.model.source || text_.place != Place::none;
  unit_.error(text_.place, in_file ? std::move(message) : cite(text_.text) + ": " + message, offset);
}

std::optional<TypedOperand> OperandResolver::variable(const syntax::Operand& source) {
  if (!source.field.empty()) return field(source);
  if (const auto found = unit_.parameters.find(source.name); found != unit_.parameters.end()) {
    const ParameterRecord& parameter = unit_.program.parameters[found->second];
    const auto kind = parameter.is_flag() ? Operand::Kind::flag : Operand::Kind::number;
    return TypedOperand{{kind, parameter.cell, found->second}, parameter.type};
  }
  if (unit_.saturated()) return std::nullopt;
  if (unit_.decisions.contains(source.name)) {
    error(source.span.begin, cite(source.name) + " is a decision, which can only stand alone in a condition");
  } else if (!match_tail(unit_.program, unit_.program.by_tail, source.name).empty()) {
    error(source.span.begin, cite(source.name) + " is a state, not a parameter; test it with in(...)");
  } else {
    Suggestion nearest{source.name};
    for (const model::Parameter& parameter : unit_.model.parameters) nearest.consider(parameter.name.text);
    for (const model::Decision& decision : unit_.model.decisions) nearest.consider(decision.name.text);
    nearest.consider("true");
    nearest.consider("false");
    error(source.span.begin, "unknown parameter " + cite(source.name) + nearest.hint());
  }
  return std::nullopt;
}

std::optional<TypedOperand> OperandResolver::field(const syntax::Operand& source) {
  const Program& program = unit_.program;
  if (origin_.message == no_index || program.messages[origin_.message].name != source.name) {
    error(source.span.begin, "only a transition that waits \"on\" the message " + cite(source.name) +
                                 " can read its fields, and not inside held or within");
    return std::nullopt;
  }
  const auto names = program.field_names[program.messages[origin_.message].field_names];
  const auto index =
      static_cast<std::uint32_t>(std::find(names.begin(), names.end(), source.field) - names.begin());
  if (index == names.size()) {
    Suggestion nearest{source.field};
    for (const std::string_view name : names) nearest.consider(name);
    error(source.span.begin,
          "the message " + cite(source.name) + " has no field " + cite(source.field) + nearest.hint());
    return std::nullopt;
  }
  const auto type = static_cast<ParameterType>(program.lists[program.messages[origin_.message].types][index]);
  return TypedOperand{{Operand::Kind::field, {}, index, origin_.message}, type};
}

std::optional<Operand> OperandResolver::value_for(const syntax::Operand& subject, ParameterType type,
                                                  const syntax::Operand& source) {
  if (source.kind == syntax::Operand::Kind::number) return number(subject, type, source);
  if (source.kind == syntax::Operand::Kind::boolean) {
    if (type == ParameterType::boolean) return Operand{.value = source.truth ? 1U : 0U};
    error(source.span.begin, describe(subject, type) + " takes a number, not true or false");
    return std::nullopt;
  }
  const auto other = variable(source);
  if (!other) return std::nullopt;
  if (other->type == type) return other->operand;
  error(source.span.begin, describe(subject, type) + " does not go with " + describe(source, other->type) +
                               "; both must have the same type");
  return std::nullopt;
}

std::optional<Operand> OperandResolver::number(const syntax::Operand& subject, ParameterType type,
                                               const syntax::Operand& source) {
  using Limits = std::numeric_limits<std::int32_t>;
  std::string cause;
  if (type == ParameterType::boolean) {
    cause = " takes true or false, not ";
  } else if (type == ParameterType::real) {
    if (std::isfinite(source.single)) return Operand{.value = std::bit_cast<std::uint32_t>(source.single)};
    cause = " cannot hold ";
  } else if (source.number != std::floor(source.number)) {
    cause = " takes a whole number, not ";
  } else if (source.number < Limits::min() || source.number > Limits::max()) {
    cause = " has 32 bits, and cannot hold ";
  } else {
    return Operand{.value = std::bit_cast<std::uint32_t>(static_cast<std::int32_t>(source.number))};
  }
  error(source.span.begin, describe(subject, type) + cause + syntax::spell(source.number));
  return std::nullopt;
}

}  // namespace flinch::detail
