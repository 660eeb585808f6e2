#pragma once

#include <cstdint>
#include <initializer_list>

#include "editor/panels/panel_context.hpp"

namespace flinch::ui {

class Canvas;

/// What the menus and the keys ask for. It is done once the panels are drawn, since it may move the model.
enum class Command : std::uint8_t {
  none,
  new_file,
  new_variant,
  open,
  save,
  save_as,
  save_all,
  save_run,
  close_file,
  quit,
  find,
  // These concern only the file on show.
  undo,
  redo,
  cut,
  copy,
  paste,
  duplicate,
  remove,
  select_all,
  arrange,
  fit,
  play,
  step,
};

/// Items of the open menu, with a line for each `none`. Gives the one that is chosen.
Command show_commands(const PanelContext& context, std::initializer_list<Command> commands);

/// The command whose keys have been pressed. While `typing`, only those that a field does not use.
[[nodiscard]] Command pressed_command(const PanelContext& context, bool typing);

/// For those from `undo` on. It queues its edits.
void run_on_file(Command command, PanelContext& context, Canvas& canvas);

}  // namespace flinch::ui
