#include "editor/panels/commands.hpp"

#include <array>

#include "editor/editing/clipboard.hpp"
#include "editor/graph/layout.hpp"
#include "editor/graph/positions.hpp"
#include "editor/live/player.hpp"
#include "editor/panels/canvas.hpp"
#include "editor/panels/painter.hpp"
#include "flinch/io.hpp"

namespace flinch::ui {
namespace {

struct CommandKeys {
  const char* name = "";
  /// As a menu shows them. A last capital is the letter to press.
  std::string_view keys{};
};

/// In the order of `Command`.
constexpr std::array<CommandKeys, 23> command_keys{{{},
                                                    {"New...", "Ctrl+N"},
                                                    {"New variant of this file..."},
                                                    {"Open...", "Ctrl+O"},
                                                    {"Save", "Ctrl+S"},
                                                    {"Save as...", "Ctrl+Shift+S"},
                                                    {"Save all"},
                                                    {"Save the run as a test..."},
                                                    {"Close", "Ctrl+W"},
                                                    {"Quit"},
                                                    {"Find", "Ctrl+F"},
                                                    {"Undo", "Ctrl+Z"},
                                                    {"Redo", "Ctrl+Y"},
                                                    {"Cut", "Ctrl+X"},
                                                    {"Copy", "Ctrl+C"},
                                                    {"Paste", "Ctrl+V"},
                                                    {"Duplicate", "Ctrl+D"},
                                                    {"Delete", "Del"},
                                                    {"Select all", "Ctrl+A"},
                                                    {"Arrange"},
                                                    {"Fit", "F"},
                                                    {"Play or pause", "Space"},
                                                    {"Run one tick", "T"}}};
static_assert(command_keys.size() == static_cast<std::size_t>(Command::step) + 1);

bool is_possible(const PanelContext& context, Command command) {
  switch (command) {
    case Command::undo: return context.editor->document.can_undo();
    case Command::redo: return context.editor->document.can_redo();
    case Command::cut:
    case Command::copy:
    case Command::duplicate:
    case Command::remove: return !context.selection.empty();
    case Command::paste: return !context.editor->document.raw();
    case Command::arrange:
    case Command::fit: return context.layer.has_value();
    case Command::save_run: return context.live.controller() != nullptr;
    case Command::play:
    case Command::step: return context.player != nullptr;
    default: return true;
  }
}

Result<std::string> copied_text(PanelContext& context, Canvas& canvas) {
  MergedModel merged = *context.merged;
  // The copies keep their places among each other.
  if (context.selected.kind == Selection::Kind::state) pin_states(merged.model, canvas.scene(context), {});
  stow_comments(merged.model, context.comments);
  return copy_elements(std::move(merged), context.selection, context.editor->document.path());
}

Point size_together(const Scene& scene, const std::vector<StateIndex>& states) {
  std::vector<Box> frames;
  for (const StateIndex state : states) {
    if (scene.has(state)) frames.push_back(scene.card(state).frame);
  }
  return bounds_of(frames).size();
}

Point size_of_copy(const std::string& text) {
  const Result<Model> copy = io::parse(text);
  if (!copy || copy->layers.empty()) return {};
  const StateTree tree{*copy};
  Placements placements;
  return size_together(build_scene(tree, 0, {canvas_text_width}, placements), tree.children(0));
}

/// States go to the mouse, or as duplicates beside their originals.
void queue_paste(PanelContext& context, Canvas& canvas, const std::string& text, bool is_duplicate) {
  std::optional<StateIndex> state =
      context.selected.is_on_canvas() ? std::optional{context.selected.index} : std::nullopt;
  const Scene* scene =
      copied_kind(text) == Selection::Kind::state && context.layer ? &canvas.scene(context) : nullptr;
  Point corner = canvas.pointer();
  if (scene != nullptr) {
    const std::vector<StateIndex> originals =
        is_duplicate ? outermost(context.tree, context.selection) : std::vector<StateIndex>{};
    state = scene->state_at(corner).state;
    if (!originals.empty() && scene->has(originals.front())) {
      state = originals.front();
      corner = scene->card(*state).frame.min;
    }
    if (is_duplicate || context.tree[*state].state->states.empty()) state = context.tree[*state].parent;
    corner =
        free_corner(*scene, *state, corner, highest(size_together(*scene, originals), size_of_copy(text)));
  }
  DocumentEditor& editor = *context.editor;
  editor.queue_paste([=, &editor](Model& model) -> Result<Selections> {
    Pasted pasted;
    const Insertion insert = [&](Model& edited) -> Result<std::vector<StateIndex>> {
      const Result<Pasted> result = paste_elements(edited, text, state, editor.document.path());
      if (!result) return result.diagnostics();
      pasted = *result;
      std::vector<StateIndex> states;
      for (const Selection element : pasted.elements) states.push_back(element.index);
      return states;
    };
    const auto result =
        scene != nullptr ? insert_states(model, *scene, *state, corner, insert) : insert(model);
    if (!result) return result.diagnostics();
    if (pasted.dropped != 0)
      editor.notice =
          "Transitions to states that this layer lacks were left out: " + std::to_string(pasted.dropped) +
          '.';
    return pasted.elements;
  });
}

void select_all(PanelContext& context) {
  Selections all;
  if (context.view == PanelContext::View::layer && context.layer) {
    for (const StateIndex state : context.tree.children(*context.layer))
      all.push_back({Selection::Kind::state, state});
  } else if (context.view != PanelContext::View::layer) {
    const auto kind =
        context.view == PanelContext::View::clips ? Selection::Kind::clip : Selection::Kind::reaction;
    while (exists(*context.model, context.tree, {kind, all.size()})) all.push_back({kind, all.size()});
  }
  context.select(std::move(all));
}

}  // namespace

Command show_commands(const PanelContext& context, std::initializer_list<Command> commands) {
  Command chosen = Command::none;
  for (const Command command : commands) {
    const auto& [name, keys] = command_keys[static_cast<std::size_t>(command)];
    if (command == Command::none) {
      ImGui::Separator();
    } else if (ImGui::MenuItem(name, keys.data(), false, is_possible(context, command))) {
      chosen = command;
    }
  }
  return chosen;
}

Command pressed_command(const PanelContext& context, bool typing) {
  const ImGuiIO& io = ImGui::GetIO();
  // AltGr may arrive as Ctrl and Alt.
  if (io.KeyAlt) return Command::none;
  const std::string held = std::string{command_held() ? "Ctrl+" : ""} + (io.KeyShift ? "Shift+" : "");
  Command found = Command::none;
  for (std::size_t index = 1; index < command_keys.size(); ++index) {
    const std::string_view keys = command_keys[index].keys;
    const auto command = static_cast<Command>(index);
    const bool repeats = command == Command::undo || command == Command::redo || command == Command::step;
    if (keys.size() == held.size() + 1 && keys.starts_with(held) && pressed_letter(keys.back(), repeats))
      found = command;
  }
  if (held == "Ctrl+Shift+" && pressed_letter('Z', true)) found = Command::redo;
  if (held.empty() && pressed(ImGuiKey_Delete)) found = Command::remove;
  if (held.empty() && pressed(ImGuiKey_Space)) found = Command::play;
  return (typing && found >= Command::undo) || !is_possible(context, found) ? Command::none : found;
}

void run_on_file(Command command, PanelContext& context, Canvas& canvas) {
  DocumentEditor& editor = *context.editor;
  if (command == Command::cut || command == Command::copy || command == Command::duplicate) {
    const Result<std::string> text = copied_text(context, canvas);
    if (!editor.report(text.diagnostics())) return;
    if (command == Command::duplicate) return queue_paste(context, canvas, *text, true);
    ImGui::SetClipboardText(text->c_str());
  }
  switch (command) {
    case Command::undo: return context.select(editor.document.undo(), true);
    case Command::redo: return context.select(editor.document.redo(), true);
    case Command::cut:
    case Command::remove: return editor.queue_removal(context.selection);
    case Command::paste: {
      const char* text = ImGui::GetClipboardText();
      return queue_paste(context, canvas, text != nullptr ? text : "", false);
    }
    case Command::select_all: return select_all(context);
    case Command::arrange: return canvas.arrange(context);
    case Command::fit: return canvas.frame(context, Canvas::Framing::whole);
    case Command::play:
    case Command::step:
      context.live.pick({});
      context.player->playing = command == Command::play && !context.player->playing;
      if (command == Command::step) context.player->request_step();
      return;
    default: return;
  }
}

}  // namespace flinch::ui
