#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "editor/graph/placements.hpp"
#include "editor/panels/camera.hpp"
#include "editor/panels/commands.hpp"
#include "editor/panels/panel_context.hpp"

namespace flinch::ui {

class Painter;

/// The state graph of the chosen layer: pan, zoom and select, and with a `DocumentEditor`, edit.
class Canvas {
 public:
  /// What the view keeps in sight until the user next pans, zooms or edits on the canvas.
  enum class Framing : std::uint8_t {
    free,
    whole,
    /// The active state, near enough to read, unless the whole layer can be read at once.
    active,
  };

  explicit Canvas(Framing first = Framing::whole) : first_framing_(first) {}

  /// Fills the rest of the current window. Gives what its menu was asked for.
  Command show(PanelContext& context);

  void frame(PanelContext& context, Framing framing);
  [[nodiscard]] Framing framing() const { return view_ != nullptr ? view_->framing : first_framing_; }
  /// Lays the layer out anew.
  void arrange(PanelContext& context);

  /// Of the chosen layer, which there must be.
  [[nodiscard]] const Scene& scene(PanelContext& context);
  /// Where the mouse was on the canvas, or else the middle of the view.
  [[nodiscard]] Point pointer() const { return pointer_; }
  [[nodiscard]] const Camera& camera() const { return view_->camera; }

 private:
  enum class Drag : std::uint8_t { none, pan, box, states, connect, row };

  /// Each layer keeps its own, so that a change of tab lays nothing out.
  struct LayerView {
    Scene scene{};
    Placements placements{};
    Camera camera{};
    Framing framing = Framing::whole;
    std::uint64_t revision = 0;
    float font_width = 0;
    bool is_arranging = false;
  };

  void refresh(PanelContext& context);
  void aim(const PanelContext& context);
  void navigate(bool hovered);
  void press(PanelContext& context, const Hit& hit);
  void drag_box(PanelContext& context, bool release) const;
  void explain(const PanelContext& context, const Hit& hit) const;
  [[nodiscard]] std::optional<Point> knob_at(const PanelContext& context, Point at, StateIndex& owner) const;

  // The rest edits, and is in canvas_edits.cpp.
  /// Shows what letting go would do, and on `release` does it.
  void drag_states(PanelContext& context, const Painter& painter, bool release);
  void drag_connection(PanelContext& context, const Painter& painter, bool release);
  void drag_row(PanelContext& context, const Painter& painter, bool release);
  void accept_action(PanelContext& context, const Painter& painter);
  void add_state(PanelContext& context, StateIndex parent, Point at);
  Command show_menu(PanelContext& context);

  [[nodiscard]] Point mouse() const { return view_->camera.to_canvas(mouse_on_screen()); }
  /// A row that is not drawn counts as its state.
  [[nodiscard]] Hit under_mouse() const;

  Framing first_framing_;
  /// By the layer's name.
  std::map<std::string, LayerView> views_;
  LayerView* view_ = nullptr;
  Point pointer_;

  Drag drag_ = Drag::none;
  bool dragged_ = false;
  /// What the last press was on, and where.
  Hit pressed_;
  Point pressed_at_;
};

}  // namespace flinch::ui
