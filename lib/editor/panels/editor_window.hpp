#pragma once

#include "editor/panels/canvas.hpp"
#include "editor/panels/file_dialogs.hpp"
#include "editor/panels/panel_context.hpp"
#include "editor/panels/properties.hpp"

namespace flinch::ui {

/// The editor's toolbar, keys and panes.
class EditorWindow {
 public:
  /// Fills the current window, then makes the edits that were asked for.
  void show(PanelContext& context);

  FileDialogs files;

 private:
  /// These move the model in memory, so they wait until the panels are drawn.
  enum class Command : std::uint8_t { none, save, save_as, undo, redo };

  void show_toolbar(PanelContext& context);
  void show_panes(PanelContext& context);
  void show_bottom_pane(PanelContext& context);
  void read_keys(PanelContext& context);
  void finish_frame(PanelContext& context);

  Canvas canvas_;
  Properties properties_;
  Command command_ = Command::none;
  bool listing_problems_ = false;
  bool was_typing_ = false;
  bool narrow_ = false;
  /// Of the panes round the canvas. They take their first values from the font.
  float left_width_ = 0;
  float right_width_ = 0;
  float lower_height_ = 0;
  float palette_height_ = 0;
  float why_height_ = 0;
};

}  // namespace flinch::ui
