#include "offline/lower/operands.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include "base/suggest.hpp"
#include "offline/lower/constants.hpp"
#include "program/values.hpp"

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
  if (const auto found = unit_.parameters.find(source.name);
      found != unit_.parameters.end() && !constants().contains(source.name)) {
    const ParameterRecord& parameter = unit_.program.parameters[found->second];
    const auto kind = parameter.is_flag() ? Operand::Kind::flag : Operand::Kind::number;
    return TypedOperand{{.kind = kind, .cell = parameter.cell, .value = found->second},
                        type_of(unit_.program, found->second)};
  }
  if (unit_.saturated()) return std::nullopt;
  if (constants().contains(source.name)) {
    error(source.span.begin, cite(source.name) + " is a constant, which cannot be written");
  } else if (unit_.decisions.contains(source.name)) {
    error(source.span.begin, cite(source.name) + " is a decision, which can only stand alone in a condition");
  } else if (!match_tail(unit_.program, unit_.program.by_tail, source.name).empty()) {
    error(source.span.begin, cite(source.name) + " is a state, not a parameter; test it with in(...)");
  } else {
    Suggestion nearest{source.name};
    for (const model::Parameter& parameter : unit_.model.parameters) nearest.consider(parameter.name.text);
    for (const model::Decision& decision : unit_.model.decisions) nearest.consider(decision.name.text);
    for (const std::string_view constant : constants().names()) nearest.consider(constant);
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
  const FieldRecord* found = find_field(source);
  if (found == nullptr) {
    Suggestion nearest{source.field};
    for (const FieldRecord& known : program.fields[program.messages[origin_.message].fields])
      nearest.consider(known.name);
    error(source.span.begin,
          "the message " + cite(source.name) + " has no field " + cite(source.field) + nearest.hint());
    return std::nullopt;
  }
  return TypedOperand{{.kind = Operand::Kind::field,
                       .cell = {static_cast<std::uint16_t>(found->word), 0},
                       .value = static_cast<std::uint32_t>(found - program.fields.data())},
                      found->type};
}

const FieldRecord* OperandResolver::find_field(const syntax::Operand& source) const {
  const Program& program = unit_.program;
  if (origin_.message == no_index || program.messages[origin_.message].name != source.name) return nullptr;
  const auto fields = program.fields[program.messages[origin_.message].fields];
  const auto found = std::ranges::find(fields, source.field, &FieldRecord::name);
  return found != fields.end() ? &*found : nullptr;
}

std::optional<VariableType> OperandResolver::peek_type(const syntax::Operand& source) const {
  if (source.kind != syntax::Operand::Kind::name) return std::nullopt;
  if (!source.field.empty()) {
    const FieldRecord* found = find_field(source);
    return found != nullptr ? std::optional{found->type} : std::nullopt;
  }
  const auto found = unit_.parameters.find(source.name);
  if (found == unit_.parameters.end() || constants().contains(source.name)) return std::nullopt;
  return type_of(unit_.program, found->second);
}

std::optional<Operand> OperandResolver::symbol(const syntax::Operand& source, const syntax::Operand& subject,
                                               const VariableType& type) {
  const auto as_operand = [](Bits bits) {
    return Operand{.value = static_cast<std::uint32_t>(bits),
                   .upper = static_cast<std::uint32_t>(bits >> 32U)};
  };
  const std::string owner = describe(subject, type.kind);
  const bool is_name = source.kind == syntax::Operand::Kind::name;
  if (const auto place = to_bits(type, EnumValue{source.name}); place && is_name && source.field.empty())
    return as_operand(*place);
  if (peek_type(source) || !source.field.empty()) {
    const auto other = variable(source);
    if (!other) return std::nullopt;
    if (other->type.kind == type.kind &&
        std::ranges::equal(type.values, other->type.values, {}, &model::Text::text, &model::Text::text))
      return other->operand;
    error(source.span.begin, owner + " does not go with " + describe(source, other->type.kind) +
                                 (other->type.kind == type.kind ? ", whose \"values\" differ" : ""));
    return std::nullopt;
  }
  if (type.kind == ParameterType::enumeration) {
    error(source.span.begin, no_such_value(owner, type.values, is_name ? source.name : text_of(source.span)));
    return std::nullopt;
  }
  if (is_undeclared(source, "none")) return as_operand(no_id.as());
  // From the text, since a double does not hold 64 bits.
  const std::string_view digits = text_of(source.span);
  Bits bits = 0;
  const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), bits);
  if (fault == std::errc() && end == digits.data() + digits.size()) return as_operand(bits);
  error(source.span.begin, owner + " takes none, another id or a whole number, not " + quote(source.span));
  return std::nullopt;
}

std::optional<TypedOperand> OperandResolver::literal(const syntax::Operand& source,
                                                     const TypedOperand* subject) {
  using Limits = std::numeric_limits<std::int32_t>;
  if (source.kind == syntax::Operand::Kind::boolean)
    return {{{.value = source.truth ? 1U : 0U}, ParameterType::boolean}};
  const ParameterType wanted = subject != nullptr ? subject->type.kind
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

bool OperandResolver::is_undeclared(const syntax::Operand& source, std::string_view name) const {
  return source.kind == syntax::Operand::Kind::name && source.name == name && source.field.empty() &&
         !unit_.parameters.contains(name) && !constants().contains(name) && !unit_.decisions.contains(name);
}

bool OperandResolver::is_dt(const syntax::Operand& source) const { return is_undeclared(source, "dt"); }

std::string_view OperandResolver::text_of(syntax::Span span) const {
  return std::string_view{text_.text}.substr(span.begin, span.end - span.begin);
}

std::string OperandResolver::quote(syntax::Span span) const { return cite(text_of(span)); }

std::string no_such_value(const std::string& owner, std::span<const model::Text> values,
                          std::string_view name) {
  constexpr std::size_t most_listed = 8;
  Suggestion nearest{name};
  std::string listed;
  for (const model::Text& value : values) nearest.consider(value.text);
  for (const model::Text& value : values.first(std::min(values.size(), most_listed)))
    listed += (listed.empty() ? "; it has " : ", ") + cite(value.text);
  if (values.size() > most_listed) listed += " and more";
  return owner + " has no value " + cite(name) + (nearest.nearest().empty() ? listed : nearest.hint());
}

}  // namespace flinch::detail
