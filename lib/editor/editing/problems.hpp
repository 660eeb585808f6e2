#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "editor/editing/selection.hpp"
#include "flinch/model.hpp"

namespace flinch::ui {

struct Problem {
  Severity severity = Severity::error;
  std::string message{};
  Selection element{};
  /// The `Text` or `Action` concerned, in the model that was checked. Null for the element as a whole.
  const void* field = nullptr;
  /// The byte within a `Text`.
  std::uint32_t offset = 0;
};

using Problems = std::vector<Problem>;

/// A copy in which every value and key has that place.
[[nodiscard]] Json with_place(const Json& json, Place place);

/// Gives `compile` a copy of the model in which everything, saved or not, has a place of its own, and traces
/// the diagnostics back by them. Errors come first.
[[nodiscard]] Problems find_problems(const Model& model, const std::function<Diagnostics(Model)>& compile);

}  // namespace flinch::ui
