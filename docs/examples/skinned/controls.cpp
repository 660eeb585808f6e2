#include "controls.hpp"

#include <algorithm>
#include <cmath>

namespace skinned {

void take_event(const SDL_Event& event, Input& input) {
  if (event.type == SDL_CONTROLLERDEVICEADDED) SDL_GameControllerOpen(event.cdevice.which);
  const auto pressed = [&](SDL_Scancode key, SDL_GameControllerButton button) {
    return (event.type == SDL_KEYDOWN && event.key.repeat == 0 && event.key.keysym.scancode == key) ||
           (event.type == SDL_CONTROLLERBUTTONDOWN && event.cbutton.button == button);
  };
  input.jump = input.jump || pressed(SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_A);
  input.land = input.land || pressed(SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_B);
}

void take_held(Input& input) {
  constexpr float dead_zone = 0.15F;
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  if (keys[SDL_SCANCODE_UP] != 0) input.stick = (SDL_GetModState() & KMOD_SHIFT) != 0 ? 1.0F : 0.5F;
  input.wave = keys[SDL_SCANCODE_E] != 0;
  for (int index = 0; index < SDL_NumJoysticks(); ++index) {
    SDL_GameController* pad = SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    if (pad == nullptr) continue;
    const auto axis = [&](SDL_GameControllerAxis which) {
      return static_cast<float>(SDL_GameControllerGetAxis(pad, which)) / SDL_JOYSTICK_AXIS_MAX;
    };
    const float push = std::hypot(axis(SDL_CONTROLLER_AXIS_LEFTX), axis(SDL_CONTROLLER_AXIS_LEFTY));
    input.stick = std::clamp((push - dead_zone) / (1 - dead_zone), input.stick, 1.0F);
    input.wave = input.wave || SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_X) != 0;
  }
}

Input tour(int tick) {
  const int milliseconds = tick % (tour_seconds * tour_rate) * 1000 / tour_rate;
  const auto during = [&](int from, int until) { return milliseconds >= from && milliseconds < until; };
  return {.stick = during(2500, 5900)  ? 1.0F
                   : during(700, 7800) ? 0.5F
                                       : 0.0F,
          .jump = milliseconds == 3500 || milliseconds == 5100,
          .land = milliseconds == 5500,
          .wave = during(6200, 8400)};
}

}  // namespace skinned
