#pragma once

#include <string>
#include <vector>

#include "editor/editing/merged_model.hpp"
#include "editor/editing/selection.hpp"
#include "editor/editing/state_tree.hpp"
#include "flinch/result.hpp"

namespace flinch::ui {

/// What a file must say for its merged model to be `merged`. What it said before stays, even where it repeats
/// what is inherited. It fails where the format has no way to say it.
[[nodiscard]] Result<Model> own_part(Model merged, const Inheritance& inheritance);

/// Takes from a state and its descendants whatever comes from the files that they include.
void drop_included(model::State& state, const Inheritance& inheritance);

/// A key in which an element differs from the one that it inherits.
struct Override {
  std::string key;
  /// In brief.
  std::string inherited;
};

/// Where cards stand does not count.
[[nodiscard]] std::vector<Override> overrides_of(const MergedModel& merged, const StateTree& tree,
                                                 Selection element);
/// Gives the key of that name its inherited value.
void revert_key(MergedModel& merged, Selection element, const std::string& name);

/// The path of the other file that an element comes from. Empty for the file's own, and for a clip that only
/// a clip file has.
[[nodiscard]] std::string file_of(const MergedModel& merged, const StateTree& tree, Selection element);

}  // namespace flinch::ui
