#include "app/controls.hpp"

namespace demo {

Controls::Controls() { SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); }

Controls::~Controls() {
  for (SDL_GameController* pad : pads_) SDL_GameControllerClose(pad);
  SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void Controls::flip(Device device, int code, bool down) {
  static constexpr Switch bindings[] = {
      {Device::keyboard, SDLK_LEFT, Button::left},
      {Device::keyboard, SDLK_a, Button::left},
      {Device::keyboard, SDLK_RIGHT, Button::right},
      {Device::keyboard, SDLK_d, Button::right},
      {Device::keyboard, SDLK_z, Button::jump},
      {Device::keyboard, SDLK_SPACE, Button::jump},
      {Device::keyboard, SDLK_UP, Button::jump},
      {Device::keyboard, SDLK_w, Button::jump},
      {Device::keyboard, SDLK_x, Button::attack},
      {Device::keyboard, SDLK_j, Button::attack},
      {Device::keyboard, SDLK_c, Button::dash},
      {Device::keyboard, SDLK_k, Button::dash},
      {Device::keyboard, SDLK_LSHIFT, Button::rewind},
      {Device::keyboard, SDLK_RSHIFT, Button::rewind},
      {Device::keyboard, SDLK_BACKSPACE, Button::rewind},
      {Device::keyboard, SDLK_RETURN, Button::start},
      {Device::keyboard, SDLK_ESCAPE, Button::start},
      {Device::keyboard, SDLK_r, Button::restart},
      {Device::pad_stick, -1, Button::left},
      {Device::pad_stick, 1, Button::right},
      {Device::pad_button, SDL_CONTROLLER_BUTTON_DPAD_LEFT, Button::left},
      {Device::pad_button, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Button::right},
      {Device::pad_button, SDL_CONTROLLER_BUTTON_A, Button::jump},
      {Device::pad_button, SDL_CONTROLLER_BUTTON_X, Button::attack},
      {Device::pad_button, SDL_CONTROLLER_BUTTON_B, Button::dash},
      {Device::pad_button, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, Button::dash},
      {Device::pad_button, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, Button::rewind},
      {Device::pad_button, SDL_CONTROLLER_BUTTON_START, Button::start},
      {Device::pad_button, SDL_CONTROLLER_BUTTON_BACK, Button::restart},
  };
  for (const Switch& binding : bindings) {
    if (binding.device != device || binding.code != code) continue;
    const bool was_down = std::erase(down_, binding) > 0;
    if (!down) continue;
    down_.push_back(binding);
    if (!was_down) pressed_.add(binding.button);
    labels_ = device == Device::keyboard ? &keyboard_labels : &gamepad_labels;
  }
}

void Controls::feed(const SDL_Event& event) {
  constexpr int dead_zone = 12'000;
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: flip(Device::keyboard, event.key.keysym.sym, event.type == SDL_KEYDOWN); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      flip(Device::pad_button, event.cbutton.button, event.type == SDL_CONTROLLERBUTTONDOWN);
      break;
    case SDL_CONTROLLERAXISMOTION:
      if (event.caxis.axis != SDL_CONTROLLER_AXIS_LEFTX) break;
      for (const int side : {-1, 1}) flip(Device::pad_stick, side, event.caxis.value * side > dead_zone);
      break;
    case SDL_CONTROLLERDEVICEADDED:
      if (SDL_GameController* pad = SDL_GameControllerOpen(event.cdevice.which)) pads_.push_back(pad);
      break;
    case SDL_CONTROLLERDEVICEREMOVED:
      std::erase_if(down_, [](const Switch& held) { return held.device != Device::keyboard; });
      break;
    default: break;
  }
}

Input Controls::take() {
  Input input{.pressed = pressed_};
  for (const Switch& held : down_) input.held.add(held.button);
  pressed_ = {};
  return input;
}

}  // namespace demo
