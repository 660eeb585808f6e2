#include "offline/lower/compilation.hpp"

#include <utility>

#include "base/suggest.hpp"

namespace flinch::detail {

Compilation::Compilation(Program& output) : Linker(output), model(output.model()) {}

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

bool lower(Compilation& unit) {
  compile_constants(unit);
  if (!compile_declarations(unit) || !compile_tree(unit)) return false;
  compile_playback(unit);
  compile_reactions(unit);
  compile_states(unit);
  compile_lookups(unit);
  list_unused_constants(unit);
  if (!unit.errors.empty()) return true;
  list_answers(unit);
  lower_guards(unit);
  lower_plans(unit);
  lay_out_stamps(unit);
  index_guards(unit.program);
  plan_stages(unit.program);
  lay_out_workspace(unit);
  begin_fingerprint(unit);
  return true;
}

}  // namespace flinch::detail
