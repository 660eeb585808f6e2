#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "editor/editing/merged_model.hpp"
#include "editor/editing/selection.hpp"
#include "flinch/result.hpp"

namespace flinch::ui {

/// A file that is shown as text, because it does not read as a definition.
struct RawText {
  std::string text;
  Diagnostics errors;
};

/// A definition file being edited, with its undo history.
class Document {
 public:
  enum class Change : std::uint8_t {
    /// Afterwards, pointers into `model()` no longer hold.
    structure,
    /// Nothing has been added or removed that other files have a say in.
    field,
    /// The same, and it joins the step before, as for typing.
    same_field,
  };

  /// A file that does not exist starts as one empty layer. One of another kind is refused.
  [[nodiscard]] static Result<Document> open(const std::string& path);

  [[nodiscard]] const std::string& path() const { return path_; }

  /// The file with all that it uses. Change it, then `commit`.
  [[nodiscard]] MergedModel& merged() { return merged_; }
  [[nodiscard]] Model& model() { return merged_.model; }
  /// The file's own part, as of the last commit.
  [[nodiscard]] const Model& written() const { return written_; }
  /// While there is one, the models are empty.
  [[nodiscard]] const std::optional<RawText>& raw() const { return steps_[current_].raw; }
  /// What saving would write.
  [[nodiscard]] std::string text() const;

  /// Makes the changes to `model()` one step. If the file cannot say them, they are taken back.
  Result<void> commit(Selection before, Selection after, Change change = Change::structure);
  /// These are one step each too, unless the flag joins it to the step before. `typing` also leaves it as
  /// text.
  void replace(Model written, Selection selected, bool joins = false);
  void replace_text(const std::string& text, bool typing = false);

  [[nodiscard]] bool can_undo() const { return current_ > 0; }
  [[nodiscard]] bool can_redo() const { return current_ + 1 < steps_.size(); }
  /// These give what was selected then.
  Selection undo();
  Selection redo();

  /// Differs for each state that the file has been in.
  [[nodiscard]] std::uint64_t version() const { return steps_[current_].version; }
  [[nodiscard]] bool has_unsaved_changes() const { return version() != saved_.version; }
  /// Rises whenever `model()` changes or moves.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// Whether the file now holds something other than what was last read or written.
  [[nodiscard]] bool changed_on_disk() const;
  /// A cheap sign that it may: true once after each write.
  [[nodiscard]] bool touched_on_disk();

  /// Atomic. It replaces any definition that is there, so ask first, but no file of another kind.
  Result<void> save(const std::string& path);
  /// Takes what the file holds now, as a step that can be undone.
  Result<void> reload();
  /// Goes back to what was opened or last saved, likewise.
  void revert();

  /// Reads the files that it extends and includes, and its clip files.
  void read_used_files();
  /// The same, if one of them has changed on the disk.
  void follow_used_files();
  [[nodiscard]] const Diagnostics& used_file_errors() const { return used_file_errors_; }

  /// Gives the model to use in place of the file at that path, or null.
  std::function<const Model*(const std::string& path)> stand_in;

 private:
  struct Step {
    Model written{};
    std::optional<RawText> raw{};
    Selection before{};
    Selection after{};
    std::uint64_t version = 0;
  };

  Document() = default;

  [[nodiscard]] Step read(const std::string& text) const;
  void push(Step step, bool joins);
  void show_current();
  void merge();
  void use_stand_ins(Model& model) const;
  void move_to(const std::string& path);

  std::string path_;
  MergedModel merged_;
  Model written_;
  std::deque<Step> steps_;
  Step saved_;
  std::size_t current_ = 0;
  std::uint64_t versions_ = 0;
  std::uint64_t revision_ = 0;
  std::optional<std::string> bytes_on_disk_;
  std::string stamp_;
  std::string used_stamps_;
  Diagnostics used_file_errors_;
};

/// An error if the file exists, and is something other than a definition, however faulty.
Result<void> check_is_definition(const std::string& path);

}  // namespace flinch::ui
