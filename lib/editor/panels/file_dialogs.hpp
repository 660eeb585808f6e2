#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "editor/editing/workspace.hpp"
#include "editor/panels/path_picker.hpp"

namespace flinch::ui {

/// Making, opening, saving and closing files, with the questions that keep work from being lost.
class FileDialogs {
 public:
  explicit FileDialogs(Workspace& workspace) : workspace_(workspace) {}

  /// With a `base`, the new file is a variant of that.
  void create(const std::string& base = {});
  void open();
  void save(OpenFile& file) {
    save_each({&file}, [] {});
  }
  void save_all() {
    save_each(unsaved_files(), [] {});
  }
  void save_as(OpenFile& file) {
    ask_where(file, [] {});
  }
  /// The run of the workspace's running file, as a script.
  void save_run(const RunLog& log);
  /// `has_refused_text` says that one of the fields has text which its file lacks.
  void close(OpenFile& file, bool has_refused_text);
  void quit(bool has_refused_text);
  void ask(PathRequest request) { picker_.emplace(std::move(request)); }

  /// Shows the question that is open, if any.
  void show();

  [[nodiscard]] bool is_asking() const { return question_ || picker_; }
  /// True once, when the editor may close.
  [[nodiscard]] bool take_quit() { return std::exchange(has_quit_, false); }

 private:
  using Then = std::function<void()>;

  struct Question {
    struct Choice {
      const char* name;
      Then act;
    };

    std::string text;
    std::vector<Choice> choices;
    /// Whether Enter takes the first, and whether there is a button to do nothing.
    bool has_default = false;
    bool can_cancel = true;
  };

  [[nodiscard]] std::vector<OpenFile*> unsaved_files() const;
  void save_each(std::vector<OpenFile*> files, const Then& then);
  void write(OpenFile& file, const std::string& path, const Then& then);
  void ask_where(OpenFile& file, const Then& then);
  void ask_to_replace(const std::string& path, const Then& then);
  void ask_about_unsaved(const std::vector<OpenFile*>& files, bool has_refused_text, const Then& then);
  void offer_backup(OpenFile& file);
  void show_question();
  void show_picker();

  Workspace& workspace_;
  std::optional<Question> question_;
  std::optional<PathPicker> picker_;
  bool has_quit_ = false;
};

}  // namespace flinch::ui
