#include "editor/panels/file_dialogs.hpp"

#include "editor/editing/paths.hpp"
#include "editor/widgets/widgets.hpp"
#include "flinch/io.hpp"

namespace flinch::ui {
namespace {

constexpr const char* script_suffix = ".script";

std::string first_message(const Diagnostics& diagnostics) { return problem_of(diagnostics.front()).message; }

}  // namespace

std::vector<OpenFile*> FileDialogs::unsaved_files() const {
  std::vector<OpenFile*> files;
  for (OpenFile& file : workspace_.files()) {
    if (file.editor.document.has_unsaved_changes()) files.push_back(&file);
  }
  return files;
}

void FileDialogs::create(const std::string& base) {
  ask({base.empty() ? "A new definition" : "A new variant of " + file_name(base),
       "Create",
       path_beside(workspace_.current().path(), "."),
       {definition_suffix},
       [this, base](const std::string& path) -> Result<void> {
         if (!base.empty() && !file_exists(base)) return Diagnostic{.message = "save it first", .file = base};
         return workspace_.create(path, base);
       }});
}

void FileDialogs::open() {
  ask({"Open a definition",
       "Open",
       path_beside(workspace_.current().path(), "."),
       {definition_suffix},
       [this](const std::string& path) -> Result<void> {
         if (!file_exists(path)) return Diagnostic{.message = "there is no such file", .file = path};
         return workspace_.open(path);
       }});
}

void FileDialogs::save_each(std::vector<OpenFile*> files, const Then& then) {
  if (files.empty()) return then();
  OpenFile& file = *files.back();
  files.pop_back();
  const Then next = [this, files, then] { save_each(files, then); };
  if (!file.editor.document.changed_on_disk()) return write(file, file.path(), next);
  question_ = {file.path() + " has been changed by another program.",
               {{"Overwrite it", [=, this, &file] { write(file, file.path(), next); }},
                {"Load it instead", [&file] { file.editor.report(file.editor.document.reload()); }},
                {"Save as...", [=, this, &file] { ask_where(file, next); }}}};
}

void FileDialogs::write(OpenFile& file, const std::string& path, const Then& then) {
  if (const Result<void> saved = file.editor.document.save(path); !saved) {
    question_ = {first_message(saved.diagnostics()),
                 {{"Save as...", [=, this, &file] { ask_where(file, then); }}}};
    return;
  }
  workspace_.remember(path);
  workspace_.back_up();
  file.editor.notice = "Saved " + file_name(path) + '.';
  then();
}

void FileDialogs::ask_to_replace(const std::string& path, const Then& then) {
  if (!io::would_overwrite(path)) return then();
  question_ = {path + " already exists.", {{"Overwrite it", then}}};
}

void FileDialogs::ask_where(OpenFile& file, const Then& then) {
  ask({"Save " + file_name(file.path()) + " as",
       "Save",
       file.path(),
       {definition_suffix},
       [=, this, &file](const std::string& path) -> Result<void> {
         const OpenFile* open = workspace_.find(path);
         if (open != nullptr && open != &file)
           return Diagnostic{.message = "this file is open in another tab", .file = path};
         if (auto checked = check_is_definition(path); !checked) return checked;
         ask_to_replace(path, [=, this, &file] { write(file, path, then); });
         return {};
       }});
}

void FileDialogs::save_run(const RunLog& log) {
  OpenFile& file = *workspace_.running;
  const Result<Definition<Rehearsal>> definition =
      rehearse(file.settled.value_or(file.editor.document.written()));
  if (!file.editor.report(definition.diagnostics())) return;
  const RunScript script = log.to_script(*definition);
  if (script.ticks == 0) {
    file.editor.notice =
        log.empty() ? "A script begins where its controller starts, and no such run has been recorded."
                    : "The run cannot be repeated: it depends on chance, on the game's code or on an earlier "
                      "version.";
    return;
  }
  const auto write_script = [&file, script](const std::string& path) {
    const std::string use = "use \"" + path_from(path, file.path()) + "\"\n";
    if (!file.editor.report(io::write_file(path, use + script.text))) return;
    file.editor.notice = "Saved " + std::to_string(script.ticks) + " ticks to " + file_name(path) + '.';
    if (script.is_cut_short)
      file.editor.notice += " The rest depends on chance, on the game's code or on an earlier version.";
    if (file.editor.document.has_unsaved_changes()) file.editor.notice += " Save the definition too.";
  };
  ask({"Save the run as a script for flinch test",
       "Save",
       path_beside(file.path(), file_title(file.path()) + "_run" + script_suffix),
       {script_suffix},
       [=, this](const std::string& path) -> Result<void> {
         if (!path.ends_with(script_suffix))
           return Diagnostic{.message = "a script's name ends in .script", .file = path};
         ask_to_replace(path, [=] { write_script(path); });
         return {};
       }});
}

void FileDialogs::ask_about_unsaved(const std::vector<OpenFile*>& files, bool has_refused_text,
                                    const Then& then) {
  picker_.reset();
  question_.reset();
  if (files.empty() && !has_refused_text) return then();
  std::string text = has_refused_text ? "A field has text that was refused, and will not be saved.\n" : "";
  for (const OpenFile* file : files) text += file_name(file->path()) + " has changes that are not saved.\n";
  text.pop_back();
  const auto discard = [this, files, then] {
    for (OpenFile* file : files) file->editor.document.revert();
    workspace_.back_up();
    then();
  };
  question_ = {std::move(text), {{"Discard changes", discard}}, !files.empty()};
  if (!files.empty())
    question_->choices.insert(question_->choices.begin(), {"Save", [=, this] { save_each(files, then); }});
}

void FileDialogs::close(OpenFile& file, bool has_refused_text) {
  if (!workspace_.can_close(file)) {
    file.editor.notice = workspace_.files().size() == 1 ? "It is the only file that is open."
                                                        : "The game is running this file.";
    return;
  }
  const std::vector<OpenFile*> files(file.editor.document.has_unsaved_changes() ? 1 : 0, &file);
  ask_about_unsaved(files, has_refused_text, [&file] { file.is_closing = true; });
}

void FileDialogs::quit(bool has_refused_text) {
  ask_about_unsaved(unsaved_files(), has_refused_text, [this] { has_quit_ = true; });
}

void FileDialogs::offer_backup(OpenFile& file) {
  question_ = {"Work on " + file_name(file.path()) +
                   " was left unsaved by an editor that has not closed properly. "
                   "Restoring it can be undone, and changes the file only when you save.",
               {{"Restore it", [&file] { file.backup.restore(file.editor.document); }},
                {"Discard it", [&file] { file.backup.discard(); }}},
               true,
               false};
}

void FileDialogs::show_question() {
  paragraph(question_->text);
  ImGui::Spacing();
  Then act;
  for (const Question::Choice& choice : question_->choices) {
    const bool is_default =
        question_->has_default && &choice == &question_->choices.front() && !ImGui::IsWindowAppearing();
    if (ImGui::Button(choice.name) || (is_default && pressed(ImGuiKey_Enter))) act = choice.act;
    ImGui::SameLine();
  }
  const bool cancels = question_->can_cancel && (ImGui::Button("Cancel") || pressed(ImGuiKey_Escape));
  if (act || cancels) question_.reset();
  if (act) act();
}

void FileDialogs::show_picker() {
  const std::optional<std::string> path = picker_->show();
  if (ImGui::Button("Cancel") || pressed(ImGuiKey_Escape)) return picker_.reset();
  if (!path) return;
  PathPicker picker = *std::exchange(picker_, std::nullopt);
  const Result<void> taken = picker.request.accept(*path);
  if (taken) return;
  picker.refusal = first_message(taken.diagnostics());
  picker_ = std::move(picker);
}

void FileDialogs::show() {
  constexpr const char* title = "##flinch question";
  if (!is_asking() && workspace_.current().backup.found()) offer_backup(workspace_.current());
  if (is_asking() && !ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(em(32), ImGui::GetIO().DisplaySize.x), 0});
  if (!ImGui::BeginPopupModal(
          title, nullptr,
          ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings))
    return;
  if (question_) {
    show_question();
  } else if (picker_) {
    show_picker();
  }
  if (!is_asking()) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace flinch::ui
