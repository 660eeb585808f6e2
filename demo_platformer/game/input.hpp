#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace demo {

enum class Button : std::uint8_t { left, right, jump, dash, attack, rewind, start, restart };

/// As replays and definitions spell them, in the order of `Button`.
inline constexpr std::array<std::string_view, 8> button_names{"left",   "right",  "jump",  "dash",
                                                              "attack", "rewind", "start", "restart"};

class Buttons {
 public:
  Buttons() = default;
  Buttons(std::initializer_list<Button> buttons) {
    for (const Button button : buttons) add(button);
  }

  void add(Button button) { *this = from_bits(bits_ | bit(button)); }
  [[nodiscard]] bool has(Button button) const { return (bits_ & bit(button)) != 0; }
  [[nodiscard]] Buttons with(Buttons other) const { return from_bits(unsigned{bits_} | other.bits_); }
  [[nodiscard]] Buttons without(Buttons other) const { return from_bits(bits_ & ~unsigned{other.bits_}); }

  bool operator==(const Buttons&) const = default;

 private:
  static unsigned bit(Button button) { return 1U << static_cast<unsigned>(button); }
  static Buttons from_bits(unsigned bits) {
    Buttons buttons;
    buttons.bits_ = static_cast<std::uint8_t>(bits);
    return buttons;
  }

  static_assert(button_names.size() <= 8);
  std::uint8_t bits_ = 0;
};

/// What the player did during one tick. A tap shorter than a tick is `pressed` and not `held`.
struct Input {
  Buttons held{};
  Buttons pressed{};

  bool operator==(const Input&) const = default;
};

}  // namespace demo
