#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "app/screen.hpp"
#include "app/session.hpp"
#include "flinch/ui/editor.hpp"
#include "shell/window.hpp"

namespace demo {

/// What F1 opens: flinch's editor on one running controller, with the game in a pane of it.
class Workbench {
 public:
  Workbench(Session& session, flinch::shell::Window& window, const Screen& screen)
      : session_(&session), window_(&window), screen_(&screen) {}
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;
  ~Workbench();

  [[nodiscard]] bool is_open() const { return is_open_; }
  /// Opens with the game held, or hides. Edits go on running while it is hidden.
  void toggle();

  /// Either it or the game has the keyboard.
  [[nodiscard]] bool has_keyboard() const { return is_open_ && has_keyboard_; }
  void pass_keyboard() { give_keyboard(!has_keyboard_); }

  /// With unsaved work, it opens and asks first.
  void request_quit();
  [[nodiscard]] bool has_quit() const { return has_quit_; }

  [[nodiscard]] std::optional<std::size_t> selected_character() const;

  /// Call it before each tick, open or not, so that there is something to explain once it is opened.
  void record();
  /// Whether the game should run a tick that is due. Here it can be held, and stepped.
  bool lets_tick();
  /// Call it once a frame while it is open, within the UI and between ticks.
  void show();

 private:
  struct Subject {
    enum class Role : std::uint8_t { character, flow, difficulty };

    Role role = Role::character;
    std::size_t index = 0;

    bool operator==(const Subject&) const = default;
  };

  struct Target {
    flinch::AnyController& controller;
    const DefinitionFile& file;
    flinch::ui::History& history;
  };

  [[nodiscard]] Target target();
  [[nodiscard]] flinch::ui::EditorOptions editor_options();
  void follow_subject(const DefinitionFile& file);
  void give_keyboard(bool to_editor);
  void show_picture();
  void show_cast();
  void show_spawner();
  void show_status();

  Session* session_;
  flinch::shell::Window* window_;
  const Screen* screen_;
  std::optional<flinch::ui::Editor> editor_;
  /// The file that the editor was last told runs.
  const DefinitionFile* file_ = nullptr;
  std::string error_;
  std::string glyphs_of_;

  Subject subject_;
  /// By character, and for the two sets of rules.
  std::vector<flinch::ui::History> histories_;
  flinch::ui::History flow_history_;
  flinch::ui::History difficulty_history_;

  Box picture_;
  /// A kind to add once the editor is done with its controller.
  std::string to_spawn_;
  bool has_edits_ = false;
  bool is_open_ = false;
  bool has_keyboard_ = false;
  bool passes_focus_ = false;
  bool held_ = false;
  bool step_ = false;
  bool has_quit_ = false;
};

}  // namespace demo
