#pragma once

#include "game/level.hpp"
#include "view/art.hpp"

namespace demo {

/// The sky and its parallax layers. `scroll` is how far the camera is from the level's bottom left corner.
void draw_backdrop(Canvas& canvas, const Theme& theme, Point scroll, int tick);

/// `camera` is the level's pixel at the canvas's top left corner.
void draw_tiles(Canvas& canvas, const Art& art, const Level& level, Point camera);

}  // namespace demo
