#pragma once

#include <cstdint>
#include <string>

#include "editor/graph/scene.hpp"
#include "editor/panels/camera.hpp"
#include "editor/panels/panel_context.hpp"

namespace flinch::ui {

class Painter;

/// The state graph of the chosen layer: pan, zoom and select, and with a `DocumentEditor`, edit.
class Canvas {
 public:
  /// Fills the rest of the current window.
  void show(PanelContext& context);

  /// Keeps the whole layer in view until the user next pans, zooms or edits on the canvas.
  void fit() { fitting_ = true; }
  /// Lays the layer out anew.
  void arrange(PanelContext& context);

 private:
  enum class Drag : std::uint8_t { none, pan, state, connect, row };

  void refresh(PanelContext& context);
  void navigate(bool hovered);
  void press(PanelContext& context, const Hit& hit);
  [[nodiscard]] std::optional<Point> knob_at(const PanelContext& context, Point mouse,
                                             StateIndex& owner) const;

  // The rest edits, and is in canvas_edits.cpp.
  /// Shows what letting go would do, and on `release` does it.
  void drag_state(PanelContext& context, Painter& painter, bool release);
  void drag_connection(PanelContext& context, const Painter& painter, bool release);
  void drag_row(PanelContext& context, const Painter& painter, bool release);
  void accept_action(PanelContext& context, const Painter& painter);
  void add_state(PanelContext& context, StateIndex parent, Point at);
  void show_menu(PanelContext& context);

  [[nodiscard]] Point mouse() const;
  /// A row that is not drawn counts as its state.
  [[nodiscard]] Hit under_mouse() const;

  Scene scene_;
  Camera camera_;
  std::uint64_t revision_ = 0;
  float font_width_ = 0;
  std::size_t layer_rank_ = 0;
  bool fitting_ = true;
  bool arranging_ = false;

  Drag drag_ = Drag::none;
  bool dragged_ = false;
  /// What the last press was on, and where.
  Hit pressed_;
  Point pressed_at_;
};

/// The layers, as a row of tabs.
void show_layer_tabs(PanelContext& context);

}  // namespace flinch::ui
