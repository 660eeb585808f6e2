#pragma once

#include <SDL.h>

#include "behaviour.hpp"

namespace skinned {

/// Notes a press, and opens a gamepad that has been plugged in.
void take_event(const SDL_Event& event, Input& input);
/// Adds what is held on the keyboard and the gamepads.
void take_held(Input& input);

inline constexpr int tour_rate = 60;
inline constexpr int tour_seconds = 9;
/// Input with no player, which repeats: stand, walk, run, a whole jump, one that is cut short, and a wave.
[[nodiscard]] Input tour(int tick);

}  // namespace skinned
