#pragma once

#include "game/game.hpp"
#include "view/lettering.hpp"

namespace demo {

/// Hearts, counters and controls, or the screen that the flow's state names in its `meta`.
void draw_overlay(Canvas& canvas, const Art& art, const Lettering& lettering, const Game& game,
                  int ticks_in_level);

}  // namespace demo
