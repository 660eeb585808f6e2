#pragma once

#include <string>
#include <vector>

#include "editor/editing/state_tree.hpp"
#include "flinch/model.hpp"

/// Keeps the `formerly` lists, by which hot reload and saved games follow a rename or a move.
namespace flinch::ui {

void add_former_name(std::vector<model::Text>& formerly, const std::string& name);

/// The state's path, then the others that its and its ancestors' former names give it.
[[nodiscard]] std::vector<std::string> known_paths(const StateTree& tree, StateIndex state);

/// A name in use means its present owner.
void drop_clashing_former_names(Model& model);

/// After an undo, `running` has names that `model` has never had. Adds them as former names.
void add_running_names(Model& model, const Model& running);

/// Drops the names that came and went since `saved`, which no saved game can hold.
void drop_unsaved_former_names(Model& model, const Model& saved);

}  // namespace flinch::ui
