#include <algorithm>
#include <cmath>

#include "base/suggest.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/step.hpp"
#include "offline/lower/compilation.hpp"
#include "offline/lower/constants.hpp"
#include "offline/lower/link.hpp"
#include "offline/lower/operands.hpp"
#include "program/numbers.hpp"

namespace flinch::detail {
namespace {

bool declare(Compilation& unit, NameIndex& names, const model::Text& name, Place owner, std::string_view what,
             std::uint32_t index) {
  if (!unit.check_name(name, owner, what)) return false;
  if (&names != &unit.messages && unit.constants.contains(name.text))
    unit.error(name.place,
               "the " + std::string{what} + " " + cite(name.text) + " has the same name as a constant");
  if (names.emplace(name.text, index).second) return true;
  unit.error(name.place, "there is already a " + std::string{what} + " named " + cite(name.text));
  return false;
}

std::optional<double> buffer_of(Compilation& unit, const model::Parameter& source) {
  const model::Text& text = source.buffer_text;
  if (text.empty()) return source.buffer;
  const auto parsed = syntax::parse_expression(text.text);
  const auto seconds = parsed.value ? constant_seconds(unit, *parsed.value) : std::nullopt;
  if (!seconds)
    unit.error(text.place, "the \"buffer\" of " + cite(source.name.text) +
                               " must be seconds, a time such as \"6 frames\" or a constant" +
                               suggest_constant(unit, text.text));
  return seconds;
}

std::optional<Value> first_value(Compilation& unit, const model::Parameter& source) {
  const model::Text& text = source.value_text;
  if (text.empty()) return source.value;
  const syntax::Operand name{.name = text.text};
  const auto parsed = syntax::parse_expression(text.text);
  const auto literal =
      as_literal(unit, parsed.value && parsed.value->unit != syntax::Unit::none ? *parsed.value : name);
  if (!literal) {
    unit.error(text.place, "the \"value\" of " + cite(source.name.text) + " is in quotes, but " +
                               cite(text.text) + " is not a constant" + suggest_constant(unit, text.text));
    return std::nullopt;
  }
  const TypedOperand subject{{}, source.type};
  const auto value = OperandResolver{unit, text, {}}.literal(*literal, &subject);
  return value ? std::optional{to_value(value->type, value->operand.value)} : std::nullopt;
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
  const std::optional<Value> value = first_value(unit, source);
  if (!value) return;
  if (const auto bits = to_bits(source.type, *value)) {
    unit.program.initial_cells[record.cell.index] |= *bits << record.cell.bit;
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
    program.keys.push_back(
        Access::parameter_key(unit.linkage.family, source.name.text, source.type, record.cell));
  }
  program.parameter_keys = program.keys.data();
  // Actions look up the parameters that their fields are tied to, before the other lookups exist.
  std::sort(program.lookups.begin(), program.lookups.end(),
            [](const Lookup& a, const Lookup& b) { return a.hash < b.hash; });
}

/// In a rehearsal a decision's target is its entry in the model.
bool rehearsed_answer(const void* target, const void* context, const Step& step) {
  const model::Decision* first = step.definition().model().decisions.data();
  const auto index = static_cast<std::size_t>(static_cast<const model::Decision*>(target) - first);
  const std::vector<bool>& answers = static_cast<const Rehearsal*>(context)->answers;
  return index < answers.size() && answers[index];
}

void compile_decisions(Compilation& unit) {
  Program& program = unit.program;
  for (const model::Decision& source : unit.model.decisions) {
    if (declare(unit, unit.decisions, source.name, source.place, "decision", program.decisions.count()) &&
        unit.parameters.contains(source.name.text)) {
      unit.error(source.name.place,
                 "the decision " + cite(source.name.text) + " has the same name as a parameter");
    }
    const std::uint32_t linked =
        link_behaviour(unit, TypeKind::decision, source.type, source.fields, source.place);
    const Behaviour& behaviour = program.behaviours[linked];
    program.decisions.push_back(
        unit.linkage.rehearsal
            ? DecisionRecord{Predicate::of([](const void* target, const void* context, const Step& step) {
                               return rehearsed_answer(target, context, step);
                             }),
                             &source}
            : DecisionRecord{behaviour.test, behaviour.target.get()});
  }
}

std::optional<ParameterType> readable_type(const FieldInfo& field) {
  if (field.list || field.type == FieldType::text) return std::nullopt;
  if (field.type == FieldType::boolean) return ParameterType::boolean;
  return field.type == FieldType::integer ? ParameterType::integer : ParameterType::real;
}

/// Collects one message's fields, and ties each to its place in the C++ type, if there is one.
class MessageBuilder {
 public:
  MessageBuilder(Compilation& unit, std::string_view name) : unit_(unit), name_(name) {
    const auto [first, last] = unit.bindings.equal_range(name);
    for (auto entry = first; entry != last; ++entry) {
      const Binding* binding = entry->second;
      if (binding->info.kind == TypeKind::message && (binding_ == nullptr || binding > binding_))
        binding_ = binding;
    }
  }

  void add_field(std::string_view field, ParameterType type, Place place) {
    const std::string subject = "field " + cite(field) + " of the message " + cite(name_);
    if (names_.size() == limits::message_fields) {
      unit_.error(place, "the message " + cite(name_) + " has more than " +
                             std::to_string(limits::message_fields) + " fields");
      return;
    }
    if (type == ParameterType::trigger) unit_.error(place, subject + " must be a bool, an int or a float");
    if (std::find(names_.begin(), names_.end(), field) != names_.end()) {
      unit_.error(place, subject + " is declared twice");
    }
    names_.push_back(field);
    types_.push_back(static_cast<std::uint32_t>(type));
    if (binding_ == nullptr) return;

    const auto& bound = binding_->info.fields;
    const auto match =
        std::find_if(bound.begin(), bound.end(), [&](const FieldInfo& f) { return f.name == field; });
    bound_.push_back(static_cast<std::uint32_t>(match - bound.begin()));
    if (match == bound.end()) {
      Suggestion nearest{field};
      for (const FieldInfo& known : bound) nearest.consider(known.name);
      unit_.error(place, subject + " is not in its registered type" + nearest.hint());
    } else if (readable_type(*match) != type) {
      unit_.error(place, subject + " is not " + std::string{to_string(type)} + " in its registered type");
    }
  }

  /// Those that the file has not declared.
  void add_bound_fields() {
    if (binding_ == nullptr) return;
    for (const FieldInfo& field : binding_->info.fields) {
      if (std::ranges::find(names_, field.name) != names_.end()) continue;
      if (const auto type = readable_type(field)) add_field(field.name, *type, Place::none);
    }
  }

  void finish() {
    Program& program = unit_.program;
    const bool has_code = binding_ != nullptr && binding_->message.payload != nullptr;
    if (has_code && binding_->info.fields.size() > limits::message_fields) {
      unit_.error(Place::none, "the type of the message " + cite(name_) + " has too many fields");
    }
    const Range types = program.lists.append(types_);
    const Range names = program.field_names.append(names_);
    program.messages.push_back(
        {name_, types, program.lists.append(bound_), names, has_code ? binding_ : nullptr});
  }

 private:
  Compilation& unit_;
  std::string_view name_;
  const Binding* binding_ = nullptr;
  std::vector<std::string_view> names_;
  std::vector<std::uint32_t> types_;
  std::vector<std::uint32_t> bound_;
};

void collect_deferred(const std::vector<model::State>& states, std::size_t depth,
                      std::unordered_set<std::string_view>& names) {
  for (const model::State& state : states) {
    for (const model::Text& name : state.defer) names.insert(name.text);
    if (depth < limits::nesting) collect_deferred(state.states, depth + 1, names);
  }
}

void compile_messages(Compilation& unit) {
  std::unordered_set<std::string_view> deferred;
  collect_deferred(unit.model.layers, 0, deferred);
  for (const model::Message& source : unit.model.messages) {
    declare(unit, unit.messages, source.name, source.place, "message", unit.program.messages.count());
    MessageBuilder message{unit, source.name.text};
    for (const model::MessageField& field : source.fields) {
      if (unit.check_name(field.name, source.place, "field")) {
        message.add_field(field.name.text, field.type, field.name.place);
      }
    }
    // A message waits as its fields, and its C++ object is then built from them.
    if (deferred.contains(source.name.text)) message.add_bound_fields();
    message.finish();
  }
  for (const Binding& binding : unit.linkage.bindings.entries) {
    if (binding.info.kind != TypeKind::message) continue;
    if (!unit.messages.emplace(binding.info.name, unit.program.messages.count()).second) continue;
    MessageBuilder message{unit, binding.info.name};
    message.add_bound_fields();
    message.finish();
  }
}

}  // namespace

bool compile_declarations(Compilation& unit) {
  if (unit.model.parameters.size() > limits::parameters) {
    unit.error(unit.model.parameters[limits::parameters].place,
               "more than " + std::to_string(limits::parameters) + " parameters");
    return false;
  }
  compile_parameters(unit);
  compile_decisions(unit);
  compile_messages(unit);
  return true;
}

}  // namespace flinch::detail
