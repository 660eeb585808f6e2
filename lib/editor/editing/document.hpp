#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>

#include "editor/editing/selection.hpp"
#include "flinch/model.hpp"
#include "flinch/result.hpp"

namespace flinch::ui {

/// A definition file being edited, with its undo history.
class Document {
 public:
  /// A file that does not exist starts as one empty layer.
  [[nodiscard]] static Result<Document> open(const std::string& path);

  [[nodiscard]] const std::string& path() const { return path_; }

  /// Change it, then `commit`.
  [[nodiscard]] Model& model() { return model_; }
  [[nodiscard]] const Model& model() const { return model_; }

  /// Makes the changes since the last commit one step. `amend` joins them to the step before, as for typing.
  void commit(Selection before, Selection after, bool amend = false);

  [[nodiscard]] bool can_undo() const { return current_ > 0; }
  [[nodiscard]] bool can_redo() const { return current_ + 1 < steps_.size(); }
  /// These give what was selected then.
  Selection undo();
  Selection redo();

  /// Differs for each state that the model has been in.
  [[nodiscard]] std::uint64_t version() const { return steps_[current_].version; }
  [[nodiscard]] bool has_unsaved_changes() const { return version() != saved_version_; }

  /// Whether the file now holds something other than what was last read or written.
  [[nodiscard]] bool changed_on_disk() const;
  /// A cheap sign that it may: true once after each change of the file's time.
  [[nodiscard]] bool touched_on_disk();

  /// Atomic. Overwrites whatever is there, so ask first.
  Result<void> save(const std::string& path);
  /// Takes what the file holds now, as a step that can be undone.
  Result<void> reload();
  /// Goes back to what was opened or last saved, likewise.
  void revert();

 private:
  struct Step {
    Model model;
    Selection before{};
    Selection after{};
    std::uint64_t version = 0;
  };

  Document() = default;

  std::string path_;
  Model model_;
  Model saved_;
  std::deque<Step> steps_;
  std::size_t current_ = 0;
  std::uint64_t versions_ = 0;
  std::uint64_t saved_version_ = 0;
  std::optional<std::string> bytes_on_disk_;
  std::int64_t time_on_disk_ = 0;
};

[[nodiscard]] bool file_exists(const std::string& path);

}  // namespace flinch::ui
