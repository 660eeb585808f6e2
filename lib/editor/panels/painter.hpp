#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "editor/graph/scene.hpp"
#include "editor/panels/camera.hpp"
#include "editor/panels/panel_context.hpp"
#include "editor/widgets/colours.hpp"

namespace flinch::ui {

/// The `Measure` for the current font.
[[nodiscard]] float canvas_text_width(std::string_view text);

/// Draws a scene into the current window, highlighting what the running controller is doing.
class Painter {
 public:
  Painter(const PanelContext& context, const Scene& scene, const Camera& camera);

  /// The states that are being dragged, drawn `offset` from their places and on top.
  std::vector<StateIndex> lifted;
  Point offset;
  std::optional<Hit> hovered;

  void paint() const;

  void stroke(const Box& box, ImU32 ink) const;
  void arrow(const std::vector<Point>& points, ImU32 ink, float thickness) const;
  /// The knob that a transition is dragged from.
  void knob(Point centre, bool lit) const;

 private:
  [[nodiscard]] bool is_lifted(StateIndex state) const;
  [[nodiscard]] Point shift(StateIndex state) const;
  [[nodiscard]] bool is_visible(const Box& box) const;
  [[nodiscard]] bool is_picked(StateIndex state, const Row& row) const;
  [[nodiscard]] bool is_lit(StateIndex state, const Row& row) const;
  [[nodiscard]] ImU32 accent(StateIndex state) const;

  void paint_grid() const;
  void paint_frame(const Card& card) const;
  void paint_wires() const;
  void paint_card(const Card& card) const;
  void paint_title(const Card& card, const Box& box, bool active) const;
  void paint_row(const Card& card, std::size_t index, bool active) const;
  void fill(const Box& box, ImU32 ink, ImDrawFlags corners = 0) const;
  /// `at` is the middle of the text's left edge.
  void write(Point at, ImU32 ink, std::string_view text, float scale = 1) const;

  const PanelContext& context_;
  const Scene& scene_;
  const Camera& camera_;
  ImDrawList& list_;
};

}  // namespace flinch::ui
