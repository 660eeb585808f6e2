#pragma once

#include "editor/graph/scene.hpp"

namespace flinch::ui {

/// Gives each wire a path of straight runs that goes round the cards. Wires to one target join; others keep
/// apart where there is room. In a scene too large to search, a wire is a plain elbow. A wire keeps its path
/// from `previous` if its ends have not moved and no card has come in its way.
void route_wires(Scene& scene, const Scene& previous);

}  // namespace flinch::ui
