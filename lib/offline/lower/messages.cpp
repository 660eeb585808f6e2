#include <algorithm>

#include "base/suggest.hpp"
#include "offline/lower/compilation.hpp"
#include "offline/lower/link.hpp"

// The messages that a model declares, and those that only a binding does.
namespace flinch::detail {
namespace {

/// Collects one message's fields, and ties each to its place in the C++ type, if there is one.
class MessageBuilder {
 public:
  MessageBuilder(Compilation& unit, std::string_view name) : unit_(unit), record_{.name = name} {
    record_.fields = {unit.program.fields.count(), unit.program.fields.count()};
    const auto [first, last] = unit.bindings.equal_range(name);
    for (auto entry = first; entry != last; ++entry) {
      const Binding* binding = entry->second;
      if (binding->info.kind == TypeKind::message && (binding_ == nullptr || binding > binding_))
        binding_ = binding;
    }
  }

  void add_field(std::string_view name, const VariableType& type, Place place) {
    const std::string subject = "field " + cite(name) + " of the message " + cite(record_.name);
    if (record_.words + type.words() > limits::message_fields) {
      return unit_.error(place, "the message " + cite(record_.name) + " has more than " +
                                    std::to_string(limits::message_fields) +
                                    " fields, where an id counts as two");
    }
    if (type.kind == ParameterType::trigger) unit_.error(place, subject + " cannot be a trigger");
    if (has_field(name)) unit_.error(place, subject + " is declared twice");
    FieldRecord& field = unit_.program.fields.emplace_back(
        FieldRecord{name, type, unit_.program.messages.count(), record_.words});
    ++record_.fields.end;
    record_.words += type.words();
    if (binding_ != nullptr) bind(field, subject, place);
  }

  /// Those that the file has not declared.
  void add_bound_fields() {
    if (binding_ == nullptr) return;
    for (const FieldInfo& field : binding_->info.fields) {
      const auto type = readable_type(field);
      if (!type || has_field(field.name)) continue;
      std::vector<model::Text>& values = unit_.program.bound_values.emplace_front();
      for (const NamedValue& value : field.values) values.emplace_back(value.name);
      add_field(field.name, {*type, values}, Place::none);
    }
  }

  void finish() {
    const bool has_code = binding_ != nullptr && binding_->message.payload != nullptr;
    if (has_code && binding_->info.fields.size() > limits::message_fields) {
      unit_.error(Place::none, "the type of the message " + cite(record_.name) + " has too many fields");
    }
    record_.binding = has_code ? binding_ : nullptr;
    unit_.program.messages.push_back(record_);
  }

 private:
  [[nodiscard]] bool has_field(std::string_view name) const {
    const auto fields = unit_.program.fields[record_.fields];
    return std::ranges::find(fields, name, &FieldRecord::name) != fields.end();
  }

  void bind(FieldRecord& field, const std::string& subject, Place place) {
    const auto& bound = binding_->info.fields;
    const auto match = std::ranges::find(bound, field.name, &FieldInfo::name);
    field.bound = static_cast<std::uint32_t>(match - bound.begin());
    if (match == bound.end()) {
      Suggestion nearest{field.name};
      for (const FieldInfo& known : bound) nearest.consider(known.name);
      unit_.error(place, subject + " is not in its registered type" + nearest.hint());
    } else if (readable_type(*match) != field.type.kind) {
      unit_.error(place,
                  subject + " is not " + std::string{to_string(field.type.kind)} + " in its registered type");
    } else if (const model::Text* value = first_unnamed(field.type.values, *match)) {
      unit_.error(value->place, subject + " has no value " + cite(value->text) + " in its registered type");
    }
  }

  Compilation& unit_;
  MessageRecord record_;
  const Binding* binding_ = nullptr;
};

void collect_deferred(const std::vector<model::State>& states, std::size_t depth,
                      std::unordered_set<std::string_view>& names) {
  for (const model::State& state : states) {
    for (const model::Text& name : state.defer) names.insert(name.text);
    if (depth < limits::nesting) collect_deferred(state.states, depth + 1, names);
  }
}

}  // namespace

void compile_messages(Compilation& unit) {
  std::unordered_set<std::string_view> deferred;
  collect_deferred(unit.model.layers, 0, deferred);
  for (const model::Message& source : unit.model.messages) {
    declare(unit, unit.messages, source.name, source.place, "message", unit.program.messages.count());
    MessageBuilder message{unit, source.name.text};
    for (const model::MessageField& field : source.fields) {
      if (unit.check_name(field.name, source.place, "field")) {
        check_values(unit, field.name, {field.type, field.values});
        message.add_field(field.name.text, {field.type, field.values}, field.name.place);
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

}  // namespace flinch::detail
