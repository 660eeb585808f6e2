#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "editor/graph/scene.hpp"
#include "flinch/result.hpp"

/// The edits that say where states stand. Each takes the scene that shows the model now, and first writes
/// down where that shows the layer's other states, so that they stay put.
namespace flinch::ui {

/// From its `meta`, on the grid.
[[nodiscard]] std::optional<Point> position_of(const StateTree& tree, StateIndex state);

/// Writes down where the scene shows each state.
void pin_states(Model& model, const Scene& scene, const std::vector<StateIndex>& touched);

/// Moves states, of which none is inside another, or else the layer's own card.
Result<void> move_states(Model& model, const Scene& scene, const std::vector<StateIndex>& states, Point by);

/// Gives states that it has put inside `parent`.
using Insertion = std::function<Result<std::vector<StateIndex>>(Model&)>;

/// Makes the edit, and moves its states together so that their corner is at `corner` on the canvas.
Result<std::vector<StateIndex>> insert_states(Model& model, const Scene& scene, StateIndex parent,
                                              Point corner, const Insertion& insert);

/// Makes siblings the children of `parent`, `by` from where they are. Gives their new indices.
Result<std::vector<StateIndex>> drop_states(Model& model, const Scene& scene,
                                            const std::vector<StateIndex>& states, StateIndex parent,
                                            Point by);

/// Where a box of `size` fits among the children of `parent`, as near to `corner` as can be.
[[nodiscard]] Point free_corner(const Scene& scene, StateIndex parent, Point corner, Point size);

/// Forgets the positions in a layer, which leaves it to the automatic layout.
void clear_positions(Model& model, StateIndex layer);

}  // namespace flinch::ui
