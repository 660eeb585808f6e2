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
  Diagnostic diagnostic;
  if (model.source && place != Place::none) {
    const Place exact = offset == no_index ? place : model.source->inside_string(place, offset);
    diagnostic = model.source->diagnose(Severity::error, std::move(message), exact);
  } else if (current_state != no_state) {
    diagnostic.message = "in state " + cite(path_of(program, current_state)) + ": " + message;
  } else if (current_reaction != no_index) {
    diagnostic.message = "in reaction " + cite(model.reactions[current_reaction].name.text) + ": " + message;
  } else {
    diagnostic.message = std::move(message);
  }
  if (model.source) diagnostic.file = model.source->name();
  diagnostic.place = place;
  diagnostic.offset = offset == no_index ? 0 : offset;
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

void Compilation::within(StateIndex state, std::uint32_t reaction) {
  current_state = state;
  current_reaction = reaction;
}

}  // namespace flinch::detail
