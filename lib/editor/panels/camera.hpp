#pragma once

#include "editor/graph/geometry.hpp"

namespace flinch::ui {

/// Maps the canvas to a box on the screen.
struct Camera {
  static constexpr float min_zoom = 0.04F;
  static constexpr float max_zoom = 2.5F;

  Box screen{};
  /// The canvas point in the middle of it.
  Point centre{};
  float zoom = 1;

  /// Farther out, rows could not be read, and a card shows only its name.
  [[nodiscard]] bool shows_rows() const { return zoom >= 0.46F; }

  /// On whole pixels, for sharp lines and text.
  [[nodiscard]] Point to_screen(Point at) const {
    const Point exact = screen.centre() + (at - centre) * zoom;
    return {std::round(exact.x), std::round(exact.y)};
  }
  [[nodiscard]] Box to_screen(const Box& box) const { return {to_screen(box.min), to_screen(box.max)}; }
  [[nodiscard]] Point to_canvas(Point at) const { return centre + (at - screen.centre()) * (1 / zoom); }

  /// Shows all of `box`, at no more than its own size.
  void fit(const Box& box) {
    constexpr float border = 24;
    const Point size = highest(box.size(), {1, 1});
    centre = box.centre();
    zoom = std::clamp(std::min((screen.size().x - border) / size.x, (screen.size().y - border) / size.y),
                      min_zoom, 1.F);
  }

  /// What is under the screen point `about` stays there.
  void zoom_by(float factor, Point about) {
    const Point held = to_canvas(about);
    zoom = std::clamp(zoom * factor, min_zoom, max_zoom);
    centre = centre + held - to_canvas(about);
  }
};

}  // namespace flinch::ui
