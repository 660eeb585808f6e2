#include "link/messages.hpp"
#include "offline/lower/compilation.hpp"

// The messages that a model declares, and those that only a binding does.
namespace flinch::detail {
namespace {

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
    MessageRecord& message = unit.program.messages.emplace_back({.name = source.name.text});
    for (const model::MessageField& field : source.fields) {
      if (unit.check_name(field.name, source.place, "field")) {
        check_values(unit, field.name, {field.type, field.values});
        add_field(unit, message, field.name.text, {field.type, field.values}, field.name.place);
      }
    }
    const Binding* binding = unit.latest(TypeKind::message, source.name.text);
    if (binding != nullptr && deferred.contains(source.name.text)) add_bound_fields(unit, message, *binding);
  }
  for (const auto& entry : unit.linkage.bindings.entries) {
    const Binding& binding = *entry;
    if (&binding == unit.latest(TypeKind::message, binding.info.name) &&
        unit.messages.emplace(binding.info.name, unit.program.messages.count()).second)
      declare_bound_message(unit, binding);
  }
}

}  // namespace flinch::detail
