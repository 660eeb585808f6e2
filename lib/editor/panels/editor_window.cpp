#include "editor/panels/editor_window.hpp"

#include "base/utf8_path.hpp"
#include "editor/editing/paths.hpp"
#include "editor/graph/cards.hpp"
#include "editor/live/player.hpp"

namespace flinch::ui {
namespace {

void show_transport(PanelContext& context, Command& command) {
  const bool ready = context.player->controller() != nullptr;
  const bool playing = context.player->playing;
  ImGui::SameLine(0, em(1));
  if (icon_button(playing ? Icon::pause : Icon::play, playing ? "Pause (Space)" : "Play (Space)", ready))
    command = Command::play;
  if (side_button(Icon::step, "Run one tick (T)", ready)) command = Command::step;
  if (side_button(Icon::restart, "Start over", ready)) {
    context.live.pick({});
    context.player->request_restart();
  }
}

/// A button with a menu beneath it. End that with `ImGui::EndPopup` if it is open.
bool begin_menu(const char* name) {
  if (ImGui::Button(name)) ImGui::OpenPopup(name);
  ImGui::SetNextWindowPos({item_box().min.x, item_box().max.y + 2});
  return begin_popup(name);
}

}  // namespace

FilePanels::FilePanels(OpenFile& file, const EditorOptions& options)
    : main{Canvas{options.show_game ? Canvas::Framing::active : Canvas::Framing::whole}} {
  context.editor = &file.editor;
  context.options = &options;
}

void FilePanels::refresh() {
  Document& document = context.editor->document;
  if (std::exchange(presented, document.revision()) != document.revision())
    context.present(document.merged());
}

FilePanels& EditorWindow::panels() {
  std::erase_if(panels_, [&](const auto& entry) {
    return std::ranges::find(workspace_.files(), entry.first, &OpenFile::id) == workspace_.files().end();
  });
  OpenFile& file = workspace_.current();
  FilePanels& found = panels_.try_emplace(file.id, file, options_).first->second;
  found.refresh();
  return found;
}

bool EditorWindow::has_pending_text() const {
  return std::ranges::any_of(panels_,
                             [](const auto& entry) { return entry.second.properties.has_pending_text(); });
}

void EditorWindow::ask_for(Command command) {
  if (command != Command::none) command_ = command;
}

void EditorWindow::read_keys(PanelContext& context) {
  const bool typing = std::exchange(was_typing_, ImGui::IsAnyItemActive()) || was_typing_;
  const bool popup = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  if (popup || !ImGui::IsWindowFocused(ImGuiFocusedFlags_RootAndChildWindows)) return;
  ask_for(pressed_command(context, typing));
  if (typing) return;
  if (pressed(ImGuiKey_Escape)) context.select(Selections{});
  if (pressed(ImGuiKey_Enter)) {
    const bool is_transition = context.selected.kind == Selection::Kind::transition;
    context.editor->focus = is_transition ? DocumentEditor::Focus::condition : DocumentEditor::Focus::name;
  }
}

void EditorWindow::show_file_menu(const PanelContext& context) {
  using enum Command;
  ask_for(show_commands(context, {new_file, new_variant, open}));
  if (ImGui::BeginMenu("Open recent", !workspace_.recent().empty())) {
    std::size_t row = 0;
    for (const std::string& path : workspace_.recent()) {
      const IdScope scope{row++};
      if (list_item(file_name(path), false, file_name(to_generic_utf8(to_path(path).parent_path())), em(18)))
        panels().context.file_to_open = path;
      tooltip(path);
    }
    ImGui::EndMenu();
  }
  ask_for(show_commands(context, {none, save, save_as, save_all, none, save_run, none, close_file}));
}

void EditorWindow::show_file_tabs() {
  // They share what room there is.
  const float most_width = (room().x - em(1)) / static_cast<float>(workspace_.files().size()) - em(3.5F);
  for (OpenFile& file : workspace_.files()) {
    const IdScope scope{file.id};
    const bool is_current = &file == &workspace_.current();
    const std::string title = fit_text(file_title(file.path()), std::max(most_width, em(2)), width_of);
    ImGui::SameLine(0, &file == &workspace_.files().front() ? em(1) : 2);
    if (tab(title + (file.editor.document.has_unsaved_changes() ? " *" : ""), is_current))
      panels().context.file_to_open = file.path();
    tooltip(file.path() +
            (file.editor.document.has_unsaved_changes() ? "\nIt has changes that are not saved." : ""));
    if (!is_current || !workspace_.can_close(file)) continue;
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::cross, "Close it (Ctrl+W)")) ask_for(Command::close_file);
  }
}

void EditorWindow::show_toolbar(PanelContext& context) {
  using enum Command;
  if (begin_menu("File")) {
    show_file_menu(context);
    ImGui::EndPopup();
  }
  ImGui::SameLine(0, 2);
  if (begin_menu("Edit")) {
    ask_for(show_commands(context, {undo, redo, none, cut, copy, paste, duplicate, Command::remove, none,
                                    select_all, Command::find, none, arrange, fit}));
    ImGui::EndPopup();
  }
  ImGui::SameLine(0, 2);
  if (button("Save", "Ctrl+S")) ask_for(save);
  if (context.player != nullptr) show_transport(context, command_);
  show_file_tabs();

  const OpenFile& running = *workspace_.running;
  std::string status;
  if (!workspace_.current().compiles && context.live.controller() != nullptr) {
    status = "The last version with no errors is running";
  } else if (context.live.controller() != nullptr && &running != &workspace_.current()) {
    status = "Running in " + file_title(running.path());
  }
  const float left = cursor().x + room().x - width_of(status);
  if (left > item_box().max.x + em(1))
    draw_text({left, item_box().min.y + ImGui::GetStyle().FramePadding.y},
              workspace_.current().compiles ? colour::faint_text : colour::fails, status);
}

void EditorWindow::show_notice() {
  constexpr double seconds_a_letter = 0.07;
  for (OpenFile& file : workspace_.files()) {
    if (file.editor.notice.empty()) continue;
    notice_ = std::exchange(file.editor.notice, {});
    notice_until_ = ImGui::GetTime() + 1.5 + seconds_a_letter * static_cast<double>(notice_.size());
  }
  if (ImGui::GetTime() >= notice_until_) return;
  const Point corner = point(ImGui::GetWindowPos());
  const Point size = point(ImGui::GetWindowSize());
  const Point text =
      point(ImGui::CalcTextSize(notice_.data(), notice_.data() + notice_.size(), false, size.x * 0.7F));
  const Point at{std::round(corner.x + (size.x - text.x) / 2), corner.y + size.y - text.y - em(1.5F)};
  const Box box = Box{at, at + text}.grown(em(0.5F));
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  list.AddRectFilled(im(box.grown(1).min), im(box.grown(1).max), colour::selected, 6);
  list.AddRectFilled(im(box.min), im(box.max), colour::card, 5);
  list.AddText(ImGui::GetFont(), em(1), im(at), colour::text, notice_.data(), notice_.data() + notice_.size(),
               size.x * 0.7F);
}

void EditorWindow::run(Command command, FilePanels& panels) {
  OpenFile& file = workspace_.current();
  switch (command) {
    case Command::none: return;
    case Command::new_file: return files.create();
    case Command::new_variant: return files.create(file.path());
    case Command::open: return files.open();
    case Command::save: return files.save(file);
    case Command::save_as: return files.save_as(file);
    case Command::save_all: return files.save_all();
    case Command::save_run: return files.save_run(panels.context.live.run().log());
    case Command::close_file: return files.close(file, panels.properties.has_pending_text());
    case Command::quit: return files.quit(has_pending_text());
    case Command::find: lower_tab_ = LowerTab::find; return panels.find.focus();
    default: return run_on_file(command, panels.context, panels.main.canvas);
  }
}

void EditorWindow::finish_frame(FilePanels& panels) {
  PanelContext& context = panels.context;
  DocumentEditor& editor = *context.editor;
  const auto apply_edits = [&] {
    const Selections selection = editor.apply(context.selection);
    panels.refresh();
    const bool is_new =
        selection != context.selection && !selection.empty() && !selection.back().is_on_canvas();
    context.set_selection(selection);
    if (is_new) context.select(selection, true);
  };
  // A command must see what a field has just handed in.
  apply_edits();
  run(std::exchange(command_, Command::none), panels);
  if (context.path_request) files.ask(*std::exchange(context.path_request, {}));
  files.show();
  apply_edits();
  if (!ImGui::IsAnyItemActive()) editor.end_gesture();
  context.end_frame();

  const std::string path = std::exchange(context.file_to_open, {});
  if (path.empty()) return;
  const bool can_open = file_exists(path) || workspace_.find(path) != nullptr;
  editor.report(can_open ? workspace_.open(path)
                         : Diagnostic{.message = "there is no such file", .file = path});
}

void EditorWindow::show() {
  FilePanels& shown = panels();
  read_keys(shown.context);
  // Leaving a field hands in its text.
  if (command_ != Command::none && ImGui::GetIO().WantTextInput) leave_field();
  show_toolbar(shown.context);
  ImGui::PushID(static_cast<int>(workspace_.current().id));
  show_panes(shown);
  ImGui::PopID();
  animates_ = shown.context.view == PanelContext::View::clips && shown.main.clips.is_playing();
  finish_frame(shown);
  show_notice();
}

}  // namespace flinch::ui
