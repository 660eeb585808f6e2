#pragma once

#include <SDL.h>

#include <vector>

#include "game/input.hpp"
#include "view/lettering.hpp"

namespace demo {

/// Gathers keyboard and gamepad events into one `Input` a tick. No press is lost, however short. A key is
/// known by its place, so the controls lie under the same fingers in any layout.
class Controls {
 public:
  Controls();
  Controls(const Controls&) = delete;
  Controls& operator=(const Controls&) = delete;
  ~Controls();

  void feed(const SDL_Event& event);
  /// For when the keyboard goes elsewhere.
  void release_keys();
  /// What is held now, and what was pressed since the last call.
  Input take();

  /// For the device used last.
  [[nodiscard]] const ButtonLabels& labels() const { return uses_pad_ ? gamepad_labels : key_labels_; }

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
  void read_layout();

  std::vector<Switch> down_;
  std::vector<SDL_GameController*> pads_;
  Buttons pressed_;
  ButtonLabels key_labels_ = keyboard_labels;
  bool uses_pad_ = false;
};

}  // namespace demo
