#include "editor/panels/file_dialogs.hpp"

#include "editor/panels/widgets.hpp"

namespace flinch::ui {
namespace {

std::string first_line(const Diagnostics& diagnostics) {
  const std::string text = to_string(diagnostics.front());
  return text.substr(0, text.find('\n'));
}

bool choice(const char* name) {
  const bool chosen = ImGui::Button(name);
  ImGui::SameLine();
  return chosen;
}

}  // namespace

void FileDialogs::save_as(const DocumentEditor& editor) {
  path_ = editor.document.path();
  failure_.clear();
  question_ = Question::path;
}

void FileDialogs::close(const DocumentEditor& editor) {
  closing_ = editor.document.has_unsaved_changes();
  closed_ = !closing_;
  question_ = closing_ ? Question::unsaved : Question::none;
}

void FileDialogs::save_to(DocumentEditor& editor, const std::string& path) {
  path_ = path;
  if (path_ == editor.document.path() ? editor.document.changed_on_disk() : file_exists(path_)) {
    question_ = Question::overwrite;
  } else {
    write(editor);
  }
}

void FileDialogs::write(DocumentEditor& editor) {
  const Result<void> saved = editor.document.save(path_);
  failure_ = saved ? std::string{} : first_line(saved.diagnostics());
  question_ = saved ? Question::none : Question::path;
  if (!saved) return;
  editor.notice.clear();
  closed_ = std::exchange(closing_, false);
}

void FileDialogs::ask(DocumentEditor& editor) {
  if (question_ == Question::unsaved) {
    paragraph(editor.document.path() + " has changes that are not saved.");
    ImGui::Spacing();
    if (choice("Save") || pressed(ImGuiKey_Enter)) save(editor);
    if (choice("Discard changes")) {
      editor.document.revert();
      close(editor);
    }
  } else if (question_ == Question::overwrite) {
    const bool same_file = path_ == editor.document.path();
    paragraph(path_ + (same_file ? " has been changed by another program." : " already exists."));
    ImGui::Spacing();
    if (choice("Overwrite it")) write(editor);
    if (same_file && choice("Load it instead")) {
      editor.report(editor.document.reload());
      question_ = Question::none;
      closing_ = false;
    }
    if (choice("Save as...")) save_as(editor);
  } else {
    if (!failure_.empty()) paragraph(failure_, colour::fails);
    form_line("Save as");
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    const bool entered = text_input("##path", path_, "", ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::Spacing();
    if (choice("Save") || entered) save_to(editor, path_);
  }
  if (ImGui::Button("Cancel") || pressed(ImGuiKey_Escape)) {
    question_ = Question::none;
    closing_ = false;
  }
}

void FileDialogs::watch(DocumentEditor& editor) {
  constexpr double interval = 0.5;
  if (ImGui::GetTime() < watched_at_ + interval || ImGui::IsAnyItemActive()) return;
  watched_at_ = ImGui::GetTime();
  if (!editor.document.touched_on_disk() || !editor.document.changed_on_disk()) return;
  if (editor.document.has_unsaved_changes()) {
    editor.notice = "The file has been changed by another program.";
  } else {
    const Result<void> loaded = editor.document.reload();
    editor.notice = loaded ? std::string{} : first_line(loaded.diagnostics());
  }
}

void FileDialogs::show(DocumentEditor& editor) {
  constexpr const char* title = "Save##flinch";
  if (!is_asking()) watch(editor);
  if (is_asking() && !ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({em(30), 0});
  if (!ImGui::BeginPopupModal(
          title, nullptr,
          ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings))
    return;
  if (is_asking()) ask(editor);
  if (!is_asking()) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace flinch::ui
