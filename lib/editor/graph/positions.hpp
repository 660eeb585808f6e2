#pragma once

#include <optional>

#include "editor/graph/scene.hpp"
#include "flinch/result.hpp"

/// The edits that say where states stand. Each takes the scene that shows the model now, and first writes
/// down where that shows the layer's other states, so that they stay put.
namespace flinch::ui {

/// From `meta.position`, on the grid.
[[nodiscard]] std::optional<Point> position_of(const model::State& state);

/// Puts the state's corner at `corner` on the canvas, as a child of `parent`. Gives its new index.
Result<StateIndex> drop_state(Model& model, const Scene& scene, StateIndex state, StateIndex parent,
                              Point corner);

Result<StateIndex> add_state_at(Model& model, const Scene& scene, StateIndex parent, Point corner);

/// Forgets the positions in a layer, which leaves it to the automatic layout.
void clear_positions(Model& model, StateIndex layer);

}  // namespace flinch::ui
