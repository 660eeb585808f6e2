#pragma once

#include "editor/graph/scene.hpp"

namespace flinch::ui {

/// Gives each wire a path of straight runs that goes round the cards. Wires to one target join; others keep
/// apart where there is room. In a scene too large to search, a wire is a plain elbow.
void route_wires(Scene& scene);

}  // namespace flinch::ui
