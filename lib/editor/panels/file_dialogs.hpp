#pragma once

#include <cstdint>
#include <string>

#include "editor/editing/document_editor.hpp"

namespace flinch::ui {

/// Saving, closing and following the file on disk, with the questions that keep work from being lost.
class FileDialogs {
 public:
  void save(DocumentEditor& editor) { save_to(editor, editor.document.path()); }
  void save_as(const DocumentEditor& editor);
  void close(const DocumentEditor& editor);

  /// Shows the question that is open, if any. Takes a change on disk if there is no unsaved work.
  void show(DocumentEditor& editor);

  [[nodiscard]] bool is_asking() const { return question_ != Question::none; }
  /// True once, when the editor may close.
  [[nodiscard]] bool take_closed() { return std::exchange(closed_, false); }

 private:
  enum class Question : std::uint8_t { none, unsaved, overwrite, path };

  void save_to(DocumentEditor& editor, const std::string& path);
  void write(DocumentEditor& editor);
  void ask(DocumentEditor& editor);
  void watch(DocumentEditor& editor);

  Question question_ = Question::none;
  /// Where the save under way is going, and why it last failed.
  std::string path_;
  std::string failure_;
  bool closing_ = false;
  bool closed_ = false;
  double watched_at_ = 0;
};

}  // namespace flinch::ui
