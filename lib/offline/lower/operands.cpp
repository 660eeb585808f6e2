#include "offline/lower/operands.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "base/suggest.hpp"
#include "offline/lower/constants.hpp"

namespace flinch::detail {

std::string OperandResolver::describe(const syntax::Operand& source, ParameterType type) const {
  const bool is_name = source.kind == syntax::Operand::Kind::name && source.field.empty();
  return "the " + std::string{to_string(type)} + " " + (is_name ? cite(source.name) : quote(source.span));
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
  if (unit_.constants.contains(source.name)) {
    error(source.span.begin, cite(source.name) + " is a constant, which cannot be written");
  } else if (unit_.decisions.contains(source.name)) {
    error(source.span.begin, cite(source.name) + " is a decision, which can only stand alone in a condition");
  } else if (!match_tail(unit_.program, unit_.program.by_tail, source.name).empty()) {
    error(source.span.begin, cite(source.name) + " is a state, not a parameter; test it with in(...)");
  } else {
    Suggestion nearest{source.name};
    for (const model::Parameter& parameter : unit_.model.parameters) nearest.consider(parameter.name.text);
    for (const model::Decision& decision : unit_.model.decisions) nearest.consider(decision.name.text);
    for (const model::Constant& constant : unit_.model.constants) nearest.consider(constant.name.text);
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

std::optional<TypedOperand> OperandResolver::literal(const syntax::Operand& source,
                                                     const TypedOperand* subject) {
  using Limits = std::numeric_limits<std::int32_t>;
  if (source.kind == syntax::Operand::Kind::boolean)
    return {{{.value = source.truth ? 1U : 0U}, ParameterType::boolean}};
  const ParameterType wanted = subject != nullptr ? subject->type
                               : source.whole     ? ParameterType::integer
                                                  : ParameterType::real;
  if (wanted == ParameterType::integer && source.number == std::floor(source.number)) {
    if (source.number >= Limits::min() && source.number <= Limits::max())
      return {{{.value = std::bit_cast<std::uint32_t>(static_cast<std::int32_t>(source.number))}, wanted}};
    if (source.whole) {
      error(source.span.begin, "an int has 32 bits, and cannot hold " + syntax::spell(source.number) +
                                   (subject != nullptr ? "" : "; with a point it is a float"));
      return std::nullopt;
    }
  }
  if (std::isfinite(source.single))
    return {{{.value = std::bit_cast<std::uint32_t>(source.single)}, ParameterType::real}};
  error(source.span.begin, "a float cannot hold " + syntax::spell(source.number));
  return std::nullopt;
}

bool OperandResolver::is_dt(const syntax::Operand& source) const {
  return source.kind == syntax::Operand::Kind::name && source.name == "dt" && source.field.empty() &&
         !unit_.parameters.contains("dt") && !unit_.constants.contains("dt") &&
         !unit_.decisions.contains("dt");
}

std::string OperandResolver::quote(syntax::Span span) const {
  return cite(std::string_view{text_.text}.substr(span.begin, span.end - span.begin));
}

}  // namespace flinch::detail
