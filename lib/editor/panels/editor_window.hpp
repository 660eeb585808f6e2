#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "editor/forms/properties.hpp"
#include "editor/panels/file_dialogs.hpp"
#include "editor/panels/find.hpp"
#include "editor/panels/main_view.hpp"
#include "editor/panels/raw_text.hpp"
#include "editor/panels/sidebar.hpp"

namespace flinch::ui {

/// What the window keeps for each open file.
struct FilePanels {
  FilePanels(OpenFile& file, const EditorOptions& options);
  FilePanels(const FilePanels&) = delete;
  FilePanels& operator=(const FilePanels&) = delete;

  /// Presents the document if it has changed.
  void refresh();

  PanelContext context;
  MainView main;
  Properties properties{context};
  FindPane find;
  RawTextView raw_text;
  std::uint64_t presented = 0;
};

/// The editor's menus, keys and panes.
class EditorWindow {
 public:
  EditorWindow(Workspace& workspace, const EditorOptions& options)
      : files(workspace), workspace_(workspace), options_(options) {}

  /// Those of the workspace's current file, brought up to date.
  [[nodiscard]] FilePanels& panels();

  /// Fills the current window, then makes the edits that were asked for.
  void show();

  void request_quit() { command_ = Command::quit; }
  /// Whether it must be drawn even if the user has collapsed it.
  [[nodiscard]] bool needs_attention() const { return command_ == Command::quit || files.is_asking(); }
  [[nodiscard]] bool has_pending_text() const;
  [[nodiscard]] bool is_animating() const { return animates_; }

  FileDialogs files;

 private:
  enum class Shape : std::uint8_t { none, wide, narrow, with_game };
  enum class LowerTab : std::uint8_t { timeline, problems, find };

  void read_keys(PanelContext& context);
  void show_toolbar(PanelContext& context);
  void show_file_menu(const PanelContext& context);
  void show_file_tabs();
  void show_notice();
  void run(Command command, FilePanels& panels);
  void finish_frame(FilePanels& panels);
  void ask_for(Command command);

  // In editor_panes.cpp.
  void show_panes(FilePanels& panels);
  void size_panes(Shape shape);
  void show_lower_pane(FilePanels& panels);

  Workspace& workspace_;
  const EditorOptions& options_;
  /// By `OpenFile::id`.
  std::map<std::size_t, FilePanels> panels_;
  Sidebar sidebar_;
  Command command_ = Command::none;
  LowerTab lower_tab_ = LowerTab::timeline;
  bool was_typing_ = false;
  bool animates_ = false;
  std::string notice_;
  double notice_until_ = 0;

  /// Of the panes round the main view. They take their first values from the font and the window.
  Shape shape_ = Shape::none;
  float left_width_ = 0;
  float right_width_ = 0;
  float lower_height_ = 0;
  float palette_height_ = 0;
  float why_size_ = 0;
  float game_width_ = 0;
  Point sized_for_;
};

}  // namespace flinch::ui
