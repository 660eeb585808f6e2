#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "editor/editing/state_tree.hpp"
#include "flinch/model.hpp"
#include "flinch/result.hpp"

/// Edits of the state tree. After each, every reference means the state that it meant before, and is spelt as
/// before where that still works. An edit that is refused leaves the model as it was.
namespace flinch::ui {

/// These take a free name and go last.
StateIndex add_layer(Model& model);
Result<StateIndex> add_state(Model& model, StateIndex parent, model::State state = {.name = "State"});

Result<void> rename_state(Model& model, StateIndex state, const std::string& name);

/// Makes it the last child of another state of its layer.
Result<StateIndex> nest_state(Model& model, StateIndex state, StateIndex parent);

/// Moves it to `rank` among its siblings, which changes tree order but not the initial state.
Result<StateIndex> reorder_state(Model& model, StateIndex state, std::size_t rank);

/// Takes its descendants and the transitions into them too. An `in` that names one becomes an error.
void remove_state(Model& model, StateIndex state);

void make_initial(Model& model, StateIndex state);

/// It has the `draft_condition`. Gives its number among the source's transitions.
Result<std::size_t> add_transition(Model& model, StateIndex source, StateIndex target);

/// One of a transition's destinations.
struct Branch {
  bool otherwise = false;
  /// Among its weighted targets.
  std::uint32_t option = 0;

  bool operator==(const Branch&) const = default;
};

Result<void> retarget(Model& model, StateIndex source, std::size_t transition, Branch branch,
                      StateIndex target);

/// What a file says of a state of its merged model. It is added, with only its name, if the file has none.
model::State& own_state(Model& written, const StateTree& merged, StateIndex state);

}  // namespace flinch::ui
