#pragma once

#include <string>

#include "editor/editing/selection.hpp"
#include "editor/editing/state_tree.hpp"
#include "io/helpers.hpp"

namespace flinch::ui {

using test::must;
using Kind = Selection::Kind;

/// `members` are those of a definition file, but for the version.
inline Model model_of(const std::string& members) {
  return must(io::parse("{\"flinch\": 1, " + members + '}', "test.flinch.json"));
}

inline StateIndex index_of(const Model& model, const std::string& reference) {
  const auto state = StateTree{model}.resolve(reference);
  INFO(reference);
  REQUIRE(state);
  return *state;
}

inline const model::State& state_of(const Model& model, const std::string& reference) {
  return *StateTree{model}[index_of(model, reference)].state;
}

inline std::string joined(const std::vector<model::Text>& texts) {
  std::string all;
  for (const model::Text& text : texts) all += (all.empty() ? "" : "; ") + text.text;
  return all;
}

}  // namespace flinch::ui
