#include "app/workbench.hpp"

#include <imgui.h>

#include <utility>

#include "flinch/registry.hpp"

namespace demo {
namespace {

void place_next_window(const Box& area) {
  ImGui::SetNextWindowPos({static_cast<float>(area.x), static_cast<float>(area.y)});
  ImGui::SetNextWindowSize({static_cast<float>(area.width), static_cast<float>(area.height)});
}

}  // namespace

void Workbench::toggle() { select(subject_ ? std::nullopt : std::optional{Subject{}}); }
void Workbench::select_character(std::size_t index) { select(Subject{.index = index}); }

std::optional<std::size_t> Workbench::selected_character() const {
  const bool present = subject_ && subject_->role == Subject::Role::character &&
                       subject_->index < session_->game().world().characters().size();
  return present ? std::optional{subject_->index} : std::nullopt;
}

Box Workbench::game_area(Point window) const {
  if (!is_open()) return {0, 0, window.x, window.y};
  const int width = window.x * 3 / 8;
  return {0, 0, width, width * Canvas::height / Canvas::width};
}

bool Workbench::lets_tick() { return !is_open() || !held_ || std::exchange(step_, false); }

Workbench::Target Workbench::target(Subject subject) const {
  Game& game = session_->game();
  if (subject.role == Subject::Role::flow) return {game.flow(), session_->content().flow()};
  if (subject.role == Subject::Role::difficulty)
    return {game.world().difficulty(), session_->content().difficulty()};
  std::vector<Character>& characters = game.world().characters();
  Character& character = characters[subject.index < characters.size() ? subject.index : 0];
  return {character.controller, *character.kind};
}

void Workbench::select(std::optional<Subject> subject) {
  next_ = subject;
  if (editor_ && subject && &target(*subject).file == file_) {
    subject_ = std::exchange(next_, std::nullopt);
  } else if (editor_) {
    editor_->request_close();
  } else {
    open_editor();
  }
}

void Workbench::open_editor() {
  editor_.reset();
  if (file_ != nullptr) file_->discard_draft();
  subject_ = std::exchange(next_, std::nullopt);
  file_ = subject_ ? &target(*subject_).file : nullptr;
  session_->refresh();
  if (file_ == nullptr) return;

  auto editor =
      flinch::ui::Editor::open(file_->path(), {.catalog = session_->content().registry().catalog()});
  error_ = editor ? "" : to_string(editor.diagnostics());
  if (editor) editor_ = std::move(*editor);
}

void Workbench::show() {
  if (!is_open()) return;
  const Point window = to_point({ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y});
  const Box game = game_area(window);
  show_cast({0, game.bottom(), game.width, window.y - game.bottom()});
  if (editor_) show_editor({game.right(), 0, window.x - game.right(), window.y});
}

void Workbench::show_cast(const Box& area) {
  place_next_window(area);
  ImGui::Begin("Cast", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  ImGui::TextWrapped("Click a character in the game or below. F1 closes.");
  ImGui::Checkbox("Hold the game", &held_);
  ImGui::SameLine();
  if (ImGui::Button("Step")) held_ = step_ = true;
  if (!error_.empty()) ImGui::TextWrapped("%s", error_.c_str());
  ImGui::Separator();

  ImGui::BeginChild("List");
  int row = 0;
  const auto list = [&](const std::string& name, Subject subject) {
    const flinch::AnyController& controller = target(subject).controller;
    const flinch::AnyDefinition& definition = controller.definition();
    ImGui::PushID(row++);
    if (ImGui::Selectable("##row", subject_ == subject)) select(subject);
    ImGui::SameLine();
    ImGui::TextUnformatted(name.c_str());
    if (!definition.layers().empty()) {
      ImGui::SameLine(ImGui::GetFontSize() * 6);
      ImGui::TextDisabled("%s", definition.path(controller.current()).c_str());
    }
    ImGui::PopID();
  };
  list("flow", {Subject::Role::flow});
  list("difficulty", {Subject::Role::difficulty});
  const std::vector<Character>& characters = session_->game().world().characters();
  for (const Team team : {Team::hero, Team::enemy, Team::none}) {
    for (std::size_t i = 0; i < characters.size(); ++i) {
      if (characters[i].kind->ports().team == team) list(characters[i].name, {.index = i});
    }
  }
  ImGui::EndChild();
  ImGui::End();
}

void Workbench::show_editor(const Box& area) {
  const Target shown = target(*subject_);
  place_next_window(area);
  if (&shown.file != file_) {
    // The level has changed, and this character has gone with it. Unsaved work can still be finished.
    if (!editor_->has_unsaved_changes()) next_ = Subject{};
    if (!editor_->has_unsaved_changes() || !editor_->show()) open_editor();
    return;
  }

  const flinch::AnyDefinition before = shown.controller.definition();
  const bool stays_open = editor_->show(shown.controller);
  if (shown.controller.definition() != before) {
    // The editor has changed one controller. All of its kind follow.
    file_->try_draft(shown.controller.definition().model(), session_->content().registry());
    session_->refresh();
  }
  if (!stays_open) open_editor();
}

}  // namespace demo
