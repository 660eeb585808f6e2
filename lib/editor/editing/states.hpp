#pragma once

#include <cstddef>
#include <string>

#include "editor/editing/state_tree.hpp"
#include "flinch/model.hpp"
#include "flinch/result.hpp"

/// Edits of the state tree. After each, every reference means the state that it meant before, and is spelt as
/// before where that still works. An edit that is refused leaves the model as it was.
namespace flinch::ui {

/// These take a free name and go last.
StateIndex add_layer(Model& model);
Result<StateIndex> add_state(Model& model, StateIndex parent);

Result<void> rename_state(Model& model, StateIndex state, const std::string& name);

/// Makes it the last child of another state of its layer.
Result<StateIndex> nest_state(Model& model, StateIndex state, StateIndex parent);

/// Moves it to `rank` among its siblings, which changes tree order but not the initial state.
StateIndex reorder_state(Model& model, StateIndex state, std::size_t rank);

/// Takes its descendants and the transitions into them too. An `in` that names one becomes an error.
void remove_state(Model& model, StateIndex state);

void make_initial(Model& model, StateIndex state);

/// Gives its number among the source's transitions.
Result<std::size_t> add_transition(Model& model, StateIndex source, StateIndex target);

/// Sets the transition's target, or its `else`.
Result<void> retarget(Model& model, StateIndex source, std::size_t transition, bool otherwise,
                      StateIndex target);

}  // namespace flinch::ui
