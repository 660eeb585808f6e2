#pragma once

#include <array>
#include <string>
#include <string_view>

#include "game/input.hpp"
#include "view/art.hpp"

namespace demo {

/// What the player presses for each `Button`, as shown on screen.
using ButtonLabels = std::array<std::string_view, button_names.size()>;

inline constexpr ButtonLabels keyboard_labels{"<", ">", "Z", "C", "X", "Shift", "Enter", "R"};
inline constexpr ButtonLabels gamepad_labels{"<", ">", "A", "B", "X", "LB", "Start", "Back"};

enum class Align : std::uint8_t { left, centre, right };

struct TextStyle {
  Colour colour = colour::white;
  Align align = Align::left;
  int scale = 1;
};

/// Writes with the pixel font. A button's name in braces, such as `{jump}`, becomes its key, highlighted.
class Lettering {
 public:
  Lettering(const Art& art, const ButtonLabels& labels) : art_(&art), labels_(&labels) {}

  /// `at` is on the top edge of the letters.
  void write(Canvas& canvas, std::string_view text, Point at, TextStyle style = {}) const;
  [[nodiscard]] int width(std::string_view text) const;

 private:
  template <class Visit>
  int lay_out(std::string_view text, Visit visit) const;
  [[nodiscard]] const Image& glyph(char letter) const;

  const Art* art_;
  const ButtonLabels* labels_;
};

}  // namespace demo
