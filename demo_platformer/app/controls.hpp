#pragma once

#include <SDL.h>

#include <vector>

#include "game/input.hpp"
#include "view/lettering.hpp"

namespace demo {

/// Gathers keyboard and gamepad events into one `Input` a tick. No press is lost, however short.
class Controls {
 public:
  Controls();
  Controls(const Controls&) = delete;
  Controls& operator=(const Controls&) = delete;
  ~Controls();

  void feed(const SDL_Event& event);
  /// What is held now, and what was pressed since the last call.
  Input take();

  /// For the device used last.
  [[nodiscard]] const ButtonLabels& labels() const { return *labels_; }

 private:
  enum class Device : std::uint8_t { keyboard, pad_button, pad_stick };

  /// One key, pad button or stick direction.
  struct Switch {
    Device device = Device::keyboard;
    int code = 0;
    Button button = Button::left;

    bool operator==(const Switch&) const = default;
  };

  void flip(Device device, int code, bool down);

  std::vector<Switch> down_;
  std::vector<SDL_GameController*> pads_;
  Buttons pressed_;
  const ButtonLabels* labels_ = &keyboard_labels;
};

}  // namespace demo
