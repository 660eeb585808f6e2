#include "offline/lower/compilation.hpp"

#include <utility>

#include "base/suggest.hpp"

namespace flinch::detail {

Compilation::Compilation(Program& output)
    : program(output), model(output.model), linkage(*output.linkage), errors(linkage.bindings.errors) {
  for (const Binding& binding : linkage.bindings.entries) bindings.emplace(binding.info.name, &binding);
}

void Compilation::error(Place place, std::string message, std::uint32_t offset) {
  if (saturated()) return;
  if (errors.size() == limits::diagnostics) message = "too many errors; the rest are not listed";
  always_report(place, std::move(message), offset);
}

void Compilation::always_report(Place place, std::string message, std::uint32_t offset) {
  Diagnostic diagnostic = diagnose(model, Severity::error, std::move(message), place,
                                   offset == no_index ? std::nullopt : std::optional<std::size_t>{offset});
  if (diagnostic.line == 0 && current_state != no_state) {
    diagnostic.message.insert(0, "in state " + cite(path_of(program, current_state)) + ": ");
  } else if (diagnostic.line == 0 && current_reaction != no_index) {
    diagnostic.message.insert(0, "in reaction " + cite(model.reactions[current_reaction].name.text) + ": ");
  }
  errors.push_back(std::move(diagnostic));
}

bool Compilation::check_name(const model::Text& name, Place owner, std::string_view what) {
  const Place place = name.place == Place::none ? owner : name.place;
  if (name.empty()) {
    error(place, "a " + std::string{what} + " needs a name");
    return false;
  }
  if (name.text.size() > limits::name_bytes) {
    error(place,
          "the name " + cite(name.text) + " is longer than " + std::to_string(limits::name_bytes) + " bytes");
    return false;
  }
  return true;
}

std::string Compilation::suggest_constant(const model::Text& text, std::string_view name) const {
  if (saturated()) return {};
  Suggestion nearest{name};
  for (const std::string_view known : constants(text).names()) nearest.consider(known);
  return nearest.hint();
}

void Compilation::within(StateIndex state, std::uint32_t reaction) {
  current_state = state;
  current_reaction = reaction;
}

}  // namespace flinch::detail
