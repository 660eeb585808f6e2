#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "editor/editing/merged_model.hpp"
#include "editor/editing/selection.hpp"

namespace flinch::ui {

struct Problem {
  Severity severity = Severity::error;
  std::string message{};
  Selection element{};
  /// The `Text` or `Json` concerned, in the model that was checked. Null for the element as a whole.
  const void* field = nullptr;
  /// The byte within a `Text`.
  std::uint32_t offset = 0;
  /// The path of the other file that it is in, if any.
  std::string file{};
};

using Problems = std::vector<Problem>;

/// A copy in which every value and key has that place.
[[nodiscard]] Json with_place(const Json& json, Place place);

/// Gives `compile` the file's own part, in which everything, saved or not, has a place of its own, and traces
/// the diagnostics back by them. Errors come first.
[[nodiscard]] Problems find_problems(MergedModel& merged, const std::function<Diagnostics(Model)>& compile);

/// A diagnostic that has its file and line in its message.
[[nodiscard]] Problem problem_of(const Diagnostic& diagnostic);

}  // namespace flinch::ui
