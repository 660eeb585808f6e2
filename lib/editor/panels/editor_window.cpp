#include "editor/panels/editor_window.hpp"

#include "editor/live/player.hpp"
#include "editor/panels/palette.hpp"
#include "editor/panels/sidebar.hpp"
#include "editor/panels/timeline.hpp"
#include "editor/panels/why.hpp"

namespace flinch::ui {
namespace {

void toggle_play(PanelContext& context) {
  context.live.pick({});
  context.player->playing = !context.player->playing;
}

void step(PanelContext& context) {
  context.live.pick({});
  context.player->playing = false;
  context.player->request_step();
}

void show_transport(PanelContext& context) {
  const bool ready = context.player->controller() != nullptr;
  const bool playing = context.player->playing;
  ImGui::SameLine(0, em(1.5F));
  if (icon_button(playing ? Icon::pause : Icon::play, playing ? "Pause (Space)" : "Play (Space)", ready))
    toggle_play(context);
  if (side_button(Icon::step, "Run one tick (T)", ready)) step(context);
  if (side_button(Icon::restart, "Start over", ready)) {
    context.live.pick({});
    context.player->request_restart();
  }
}

std::string count_of(std::size_t count, const char* noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

std::size_t count_errors(const Problems& problems) {
  return static_cast<std::size_t>(std::count_if(
      problems.begin(), problems.end(), [](const Problem& p) { return p.severity == Severity::error; }));
}

void show_status(const PanelContext& context) {
  const DocumentEditor& editor = *context.editor;
  const std::string& path = editor.document.path();
  ImGui::SameLine(0, em(1.5F));
  label(std::string_view{path}.substr(path.find_last_of("/\\") + 1));
  tooltip(path);
  ImGui::SameLine();
  label(editor.document.has_unsaved_changes() ? "not saved" : "", colour::faint_text);
  if (!editor.notice.empty()) {
    ImGui::SameLine(0, em(1.5F));
    label(editor.notice, colour::warning);
    tooltip(editor.notice);
  } else if (const std::size_t errors = count_errors(editor.problems); errors > 0) {
    ImGui::SameLine(0, em(1.5F));
    label(count_of(errors, "error") +
              (context.live.controller() != nullptr ? ": the last version with none is running" : ""),
          colour::fails);
  }
}

void show_problems(PanelContext& context) {
  const Problems& problems = context.editor->problems;
  ImGui::BeginChild("problems");
  if (problems.empty()) hint("No errors and no warnings.");
  for (std::size_t index = 0; index < problems.size(); ++index) {
    const IdScope scope{index};
    const Problem& problem = problems[index];
    const std::string line = describe(context, problem.element) + ": " + problem.message;
    if (list_item(line, false, {}, 0, colour::of(problem.severity))) context.select(problem.element, true);
    if (width_of(line) > item_box().size().x) tooltip(line);
  }
  ImGui::EndChild();
}

/// One pane above another of `height`, in a column of `width`.
template <class Upper, class Lower>
void column(const char* id, float width, float& height, const Upper& upper, const Lower& lower) {
  pane(id, {width, 0}, [&] {
    height = std::min(height, std::max(ImGui::GetContentRegionAvail().y * 0.7F, em(4)));
    pane("upper", {0, -height}, upper);
    row_splitter("between", height, -1);
    pane("lower", {}, lower);
  });
}

}  // namespace

void EditorWindow::show_toolbar(PanelContext& context) {
  const Document& document = context.editor->document;
  const auto offer = [&](const char* name, const char* tip, Command command, bool enabled) {
    if (command != Command::save) ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    if (button(name, tip, enabled)) command_ = command;
  };
  offer("Save", "Ctrl+S", Command::save, true);
  offer("Save as...", "Ctrl+Shift+S", Command::save_as, true);
  offer("Undo", "Ctrl+Z", Command::undo, document.can_undo());
  offer("Redo", "Ctrl+Y", Command::redo, document.can_redo());
  ImGui::SameLine(0, em(1.5F));
  if (button("Arrange", "Lay this layer out automatically", context.layer.has_value()))
    canvas_.arrange(context);
  ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
  if (button("Fit", "Show the whole layer (F)")) canvas_.fit();
  if (context.player != nullptr) show_transport(context);
  show_status(context);
  ImGui::Separator();
}

void EditorWindow::show_bottom_pane(PanelContext& context) {
  const Problems& problems = context.editor->problems;
  if (tab("Timeline", !listing_problems_)) listing_problems_ = false;
  ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
  const IdScope scope{"problems"};
  const ImU32 ink =
      problems.empty() ? ImGui::GetColorU32(ImGuiCol_Text) : colour::of(problems.front().severity);
  if (tab(problems.empty() ? "No problems" : count_of(problems.size(), "problem"), listing_problems_, ink))
    listing_problems_ = true;
  if (listing_problems_) {
    show_problems(context);
    return;
  }

  show_timeline_buttons(context);
  show_timeline(context);
}

void EditorWindow::show_panes(PanelContext& context) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  // Beside a game there is seldom room for three columns, so the canvas goes across the top.
  const bool narrow = room.x < em(68);
  if (left_width_ == 0 || narrow != narrow_) {
    narrow_ = narrow;
    left_width_ = em(narrow ? 11 : 12.5F);
    right_width_ = em(narrow ? 16.5F : 18);
    palette_height_ = why_height_ = narrow ? room.y * 0.2F : std::min(em(12), room.y * 0.27F);
    lower_height_ = narrow ? room.y * 0.5F : palette_height_;
    if (!narrow) why_height_ = room.y * 0.33F;
  }
  left_width_ = std::min(left_width_, std::max(room.x * 0.35F, em(4)));
  right_width_ = std::min(right_width_, std::max(room.x * 0.4F, em(4)));

  const auto graph = [&] {
    show_layer_tabs(context);
    canvas_.show(context);
  };
  const auto ticks = [&] { show_bottom_pane(context); };
  const auto why = [&] { show_why(context); };
  const auto form = [&] { properties_.show(context); };
  const auto columns = [&] {
    column(
        "left", left_width_, palette_height_, [&] { show_sidebar(context); }, [&] { show_palette(context); });
    column_splitter("left edge", left_width_, 1);
    narrow ? column("middle", -right_width_, why_height_, ticks, why)
           : column("middle", -right_width_, lower_height_, graph, ticks);
    column_splitter("right edge", right_width_, -1);
    narrow ? pane("right", {}, form) : column("right", 0, why_height_, form, why);
  };
  narrow ? column("all", 0, lower_height_, graph, columns) : columns();
}

void EditorWindow::read_keys(PanelContext& context) {
  const bool typing = std::exchange(was_typing_, ImGui::IsAnyItemActive()) || was_typing_;
  const bool popup = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  if (popup || !ImGui::IsWindowFocused(ImGuiFocusedFlags_RootAndChildWindows)) return;
  const bool shift = ImGui::GetIO().KeyShift;
  if (command_held() && pressed_letter('S')) {
    // Leaving the field hands in a name that is being typed.
    if (ImGui::GetIO().WantTextInput) leave_field();
    command_ = shift ? Command::save_as : Command::save;
  }
  if (typing) return;
  if (command_held()) {
    if (pressed_letter('Z', true)) command_ = shift ? Command::redo : Command::undo;
    if (pressed_letter('Y', true)) command_ = Command::redo;
    return;
  }
  if (pressed(ImGuiKey_Delete) && context.selected.kind != Selection::Kind::none)
    context.editor->queue_removal(context.selected);
  if (pressed(ImGuiKey_Escape)) context.select({});
  if (pressed(ImGuiKey_Enter)) {
    context.editor->focus = context.selected.kind == Selection::Kind::transition
                                ? DocumentEditor::Focus::condition
                                : DocumentEditor::Focus::name;
  }
  if (pressed_letter('F')) canvas_.fit();
  if (context.player == nullptr) return;
  if (pressed(ImGuiKey_Space)) toggle_play(context);
  if (pressed_letter('T', true)) step(context);
}

void EditorWindow::finish_frame(PanelContext& context) {
  DocumentEditor& editor = *context.editor;
  const std::uint64_t version = editor.document.version();
  context.selected = editor.apply(context.selected);
  if (!ImGui::IsAnyItemActive()) editor.end_gesture();
  switch (std::exchange(command_, Command::none)) {
    case Command::none: break;
    case Command::save: files.save(editor); break;
    case Command::save_as: files.save_as(editor); break;
    case Command::undo:
      if (editor.document.can_undo()) context.selected = editor.document.undo();
      break;
    case Command::redo:
      if (editor.document.can_redo()) context.selected = editor.document.redo();
      break;
  }
  files.show(editor);
  if (editor.document.version() != version) context.present(editor.document.model());
  context.end_frame();
}

void EditorWindow::show(PanelContext& context) {
  read_keys(context);
  show_toolbar(context);
  show_panes(context);
  finish_frame(context);
}

}  // namespace flinch::ui
