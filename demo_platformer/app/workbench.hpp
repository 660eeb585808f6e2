#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "app/session.hpp"
#include "flinch/ui/editor.hpp"

namespace demo {

/// What F1 opens: flinch's editor, which is also its inspector, on one running controller.
class Workbench {
 public:
  explicit Workbench(Session& session) : session_(&session) {}

  [[nodiscard]] bool is_open() const { return subject_.has_value(); }
  /// Opens on the hero, or closes once the editor has asked about unsaved work.
  void toggle();
  void select_character(std::size_t index);
  [[nodiscard]] std::optional<std::size_t> selected_character() const;
  [[nodiscard]] bool has_unsaved_changes() const { return editor_ && editor_->has_unsaved_changes(); }

  /// The part of a window of that size that is left for the game.
  [[nodiscard]] Box game_area(Point window) const;
  /// Call it once a frame, within the UI and between ticks.
  void show();
  /// Whether the game should run a tick that is due. Here it can be held, and stepped.
  bool lets_tick();

 private:
  struct Subject {
    enum class Role : std::uint8_t { character, flow, difficulty };

    Role role = Role::character;
    std::size_t index = 0;

    bool operator==(const Subject&) const = default;
  };

  struct Target {
    flinch::AnyController& controller;
    DefinitionFile& file;
  };

  [[nodiscard]] Target target(Subject subject) const;
  void select(std::optional<Subject> subject);
  void open_editor();
  void show_cast(const Box& area);
  void show_editor(const Box& area);

  Session* session_;
  std::optional<Subject> subject_;
  /// Where to go once the editor has closed.
  std::optional<Subject> next_;
  DefinitionFile* file_ = nullptr;
  std::optional<flinch::ui::Editor> editor_;
  std::string error_;
  bool held_ = false;
  bool step_ = false;
};

}  // namespace demo
