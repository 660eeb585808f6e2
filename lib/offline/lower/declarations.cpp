#include <algorithm>
#include <cmath>

#include "base/suggest.hpp"
#include "offline/lower/compilation.hpp"
#include "offline/lower/constants.hpp"
#include "offline/lower/operands.hpp"
#include "program/numbers.hpp"

namespace flinch::detail {
namespace {

void refuse_both_forms(Compilation& unit, const model::Parameter& source, const model::Text& text,
                       const std::string& key) {
  unit.error(text.place, cite(source.name.text) + " has both a " + key + " and the " + key + "_text " +
                             cite(text.text) + "; clear one of them");
}

std::optional<double> buffer_of(Compilation& unit, const model::Parameter& source) {
  const model::Text& text = source.buffer_text;
  if (text.empty()) return source.buffer;
  if (source.buffer) refuse_both_forms(unit, source, text, "buffer");
  const auto parsed = syntax::parse_expression(text.text);
  const auto seconds = parsed.value ? unit.constants(text).seconds(*parsed.value) : std::nullopt;
  if (!seconds)
    unit.error(text.place, "the \"buffer\" of " + cite(source.name.text) +
                               " must be seconds, a time such as \"6 frames\" or a constant" +
                               unit.suggest_constant(text, text.text));
  return seconds;
}

std::optional<Value> first_value(Compilation& unit, const model::Parameter& source) {
  const model::Text& text = source.value_text;
  if (text.empty()) return source.value;
  if (source.value) refuse_both_forms(unit, source, text, "value");
  if (source.type == ParameterType::enumeration) return EnumValue{text.text};
  const auto literal = unit.constants(text).as_literal(text.text);
  if (!literal) {
    unit.error(text.place, "the \"value\" of " + cite(source.name.text) + " is in quotes, but " +
                               cite(text.text) + " is not a constant" +
                               unit.suggest_constant(text, text.text));
    return std::nullopt;
  }
  const TypedOperand subject{{}, source.type};
  const auto value = OperandResolver{unit, text, {}}.literal(*literal, &subject);
  return value ? std::optional{to_value(value->type.kind, value->operand.value)} : std::nullopt;
}

void compile_trigger(Compilation& unit, const model::Parameter& source, ParameterRecord& record) {
  Program& program = unit.program;
  const std::string name = cite(source.name.text);
  const std::optional<double> buffer = buffer_of(unit, source);
  if (source.value || !source.value_text.empty())
    unit.error(source.place, "the trigger " + name + " cannot have a \"value\"");
  if (buffer && source.latch) {
    unit.error(source.place, "the trigger " + name + " can have a \"buffer\" or a \"latch\", but not both");
  }
  const bool sound_buffer = buffer && *buffer >= 0 && std::isfinite(*buffer);
  if (buffer && !sound_buffer)
    unit.error(source.place, "the \"buffer\" of " + name + " must be zero or more seconds");
  record.latch = source.latch;
  if (program.trigger_words.back().cell != record.cell.index) {
    program.trigger_words.push_back({.cell = record.cell.index});
  }
  record.trigger_word = program.trigger_words.count() - 1;
  program.trigger_words.back().all |= record.cell.mask();
  if (sound_buffer) {
    record.stamp = program.buffers.count();
    program.buffers.push_back(
        {to_units(*buffer) + time_tolerance, record.cell.mask(), program.parameters.count()});
  }
  if (!record.lasts()) program.trigger_words.back().fleeting |= record.cell.mask();
  program.triggers.push_back(program.parameters.count());
}

void compile_value(Compilation& unit, const model::Parameter& source, const ParameterRecord& record) {
  if (source.buffer || !source.buffer_text.empty() || source.latch) {
    unit.error(source.place,
               cite(source.name.text) + " is not a trigger, so it takes no \"buffer\" or \"latch\"");
  }
  std::uint32_t* cells = &unit.program.initial_cells[record.cell.index];
  if (source.type == ParameterType::id) {
    if (source.value || !source.value_text.empty())
      unit.error(source.place,
                 "the id " + cite(source.name.text) + " begins as none, so it takes no \"value\"");
    return store_bits(source.type, cells, no_id.as());
  }
  const std::optional<Value> value = first_value(unit, source);
  if (!value) return;
  if (const auto bits = to_bits({source.type, source.values}, *value)) {
    *cells |= static_cast<std::uint32_t>(*bits) << record.cell.bit;
  } else if (source.type == ParameterType::enumeration && !source.value_text.empty()) {
    unit.error(source.value_text.place,
               no_such_value(cite(source.name.text), source.values, source.value_text.text));
  } else {
    unit.error(source.place, "the " + std::string{to_string(source.type)} + " " + cite(source.name.text) +
                                 " cannot begin as " + to_string(*value));
  }
}

void compile_parameters(Compilation& unit) {
  Program& program = unit.program;
  program.trigger_words.emplace_back();
  for (const model::Parameter& source : unit.model.parameters) {
    const std::uint32_t index = program.parameters.count();
    if (declare(unit, unit.parameters, source.name, source.place, "parameter", index)) {
      program.lookups.push_back({parameter_hash(source.name.text), index});
    }
    for (const model::Text& name : source.formerly)
      unit.former_lookups.push_back({parameter_hash(name.text), index});

    ParameterRecord record{.type = source.type, .cell = unit.cells.allocate(source.type)};
    program.initial_cells.resize(unit.cells.count());
    if (source.type == ParameterType::trigger) {
      compile_trigger(unit, source, record);
    } else {
      compile_value(unit, source, record);
    }
    program.parameters.push_back(record);
    program.parameter_types.push_back({source.type, source.values});
    program.parameter_labels.push_back({source.name.text, &source.meta});
    program.keys.push_back(
        Access::parameter_key(unit.linkage.family, source.name.text, source.type, record.cell));
  }
}

void compile_decisions(Compilation& unit) {
  Program& program = unit.program;
  for (const model::Decision& source : unit.model.decisions) {
    if (declare(unit, unit.decisions, source.name, source.place, "decision", program.decisions.count()) &&
        unit.parameters.contains(source.name.text)) {
      unit.error(source.name.place,
                 "the decision " + cite(source.name.text) + " has the same name as a parameter");
    }
    name_type(unit, TypeKind::decision, source.type, source.fields, source.place);
    program.decisions.emplace_back();
  }
}

}  // namespace

bool declare(Compilation& unit, NameIndex& names, const model::Text& name, Place owner, std::string_view what,
             std::uint32_t index) {
  if (!unit.check_name(name, owner, what)) return false;
  if (&names != &unit.messages && unit.scopes[0].constants.contains(name.text))
    unit.error(name.place,
               "the " + std::string{what} + " " + cite(name.text) + " has the same name as a constant");
  if (names.emplace(name.text, index).second) return true;
  unit.error(name.place, "there is already a " + std::string{what} + " named " + cite(name.text));
  return false;
}

void check_values(Compilation& unit, const model::Text& owner, const VariableType& type) {
  if ((type.kind == ParameterType::enumeration) == type.values.empty() ||
      type.values.size() > limits::enum_values) {
    return unit.error(owner.place, type.kind != ParameterType::enumeration
                                       ? cite(owner.text) + " is not an enum, so it takes no \"values\""
                                       : "the enum " + cite(owner.text) + " needs from 1 to " +
                                             std::to_string(limits::enum_values) + " \"values\"");
  }
  NameIndex names;
  for (const model::Text& value : type.values) {
    if (declare(unit, names, value, owner.place, "value", 0) && unit.parameters.contains(value.text))
      unit.error(value.place, "the value " + cite(value.text) + " has the same name as a parameter");
  }
}

bool compile_declarations(Compilation& unit) {
  if (unit.model.parameters.size() > limits::parameters) {
    unit.error(unit.model.parameters[limits::parameters].place,
               "more than " + std::to_string(limits::parameters) + " parameters");
    return false;
  }
  compile_parameters(unit);
  for (const model::Parameter& parameter : unit.model.parameters)
    check_values(unit, parameter.name, {parameter.type, parameter.values});
  compile_decisions(unit);
  compile_messages(unit);
  return true;
}

}  // namespace flinch::detail
