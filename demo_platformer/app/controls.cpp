#include "app/controls.hpp"

namespace demo {

Controls::Controls() {
  SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
  read_layout();
}

void Controls::read_layout() {
  constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  key_labels_ = keyboard_labels;
  for (std::string_view& label : key_labels_) {
    const std::size_t place = label.size() == 1 ? letters.find(label) : std::string_view::npos;
    if (place == std::string_view::npos) continue;
    // Keyboards for other scripts have the US letters on them too.
    const SDL_Keycode typed = SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(SDL_SCANCODE_A + place));
    if (typed >= SDLK_a && typed <= SDLK_z)
      label = letters.substr(static_cast<std::size_t>(typed - SDLK_a), 1);
  }
}

void Controls::release_keys() {
  std::erase_if(down_, [](const Switch& held) { return held.device == Device::keyboard; });
}

Controls::~Controls() {
  for (SDL_GameController* pad : pads_) SDL_GameControllerClose(pad);
  SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void Controls::flip(Device device, int code, bool down) {
  static constexpr Switch bindings[] = {
      {Device::keyboard, SDL_SCANCODE_LEFT, Button::left},
      {Device::keyboard, SDL_SCANCODE_A, Button::left},
      {Device::keyboard, SDL_SCANCODE_RIGHT, Button::right},
      {Device::keyboard, SDL_SCANCODE_D, Button::right},
      {Device::keyboard, SDL_SCANCODE_Z, Button::jump},
      {Device::keyboard, SDL_SCANCODE_SPACE, Button::jump},
      {Device::keyboard, SDL_SCANCODE_UP, Button::jump},
      {Device::keyboard, SDL_SCANCODE_W, Button::jump},
      {Device::keyboard, SDL_SCANCODE_X, Button::attack},
      {Device::keyboard, SDL_SCANCODE_J, Button::attack},
      {Device::keyboard, SDL_SCANCODE_C, Button::dash},
      {Device::keyboard, SDL_SCANCODE_K, Button::dash},
      {Device::keyboard, SDL_SCANCODE_LSHIFT, Button::rewind},
      {Device::keyboard, SDL_SCANCODE_RSHIFT, Button::rewind},
      {Device::keyboard, SDL_SCANCODE_BACKSPACE, Button::rewind},
      {Device::keyboard, SDL_SCANCODE_RETURN, Button::start},
      {Device::keyboard, SDL_SCANCODE_ESCAPE, Button::start},
      {Device::keyboard, SDL_SCANCODE_R, Button::restart},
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
    uses_pad_ = device != Device::keyboard;
  }
}

void Controls::feed(const SDL_Event& event) {
  constexpr int dead_zone = 12'000;
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: flip(Device::keyboard, event.key.keysym.scancode, event.type == SDL_KEYDOWN); break;
    case SDL_KEYMAPCHANGED: read_layout(); break;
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
