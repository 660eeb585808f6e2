#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "editor/editing/document.hpp"
#include "editor/editing/problems.hpp"
#include "flinch/catalog.hpp"

namespace flinch::ui {

/// Owns the open document and its problems. It queues a frame's edits, so that nothing moves in memory while
/// the panels are being drawn.
class DocumentEditor {
 public:
  /// Gives what to select afterwards.
  using Edit = std::function<Result<Selection>(Model&)>;

  /// What the properties panel should put the cursor in, next time it is drawn.
  enum class Focus : std::uint8_t { none, name, condition };

  DocumentEditor(Document opened, const std::optional<Catalog>& types);

  /// Says that a panel has changed `field` in place, adding or removing no state. Changes to one field join
  /// into one undo step until `end_gesture`.
  void changed(const void* field);
  void end_gesture() { gesture_ = nullptr; }

  /// For any other change.
  void queue(Edit edit, Focus then = Focus::none);
  void queue_rename(Selection element, const std::string& name);
  void queue_removal(Selection element);

  /// Makes the frame's edits. Gives the selection after them.
  Selection apply(Selection selected);

  /// Whether `catalog` is the game's, and not a guess from the file.
  [[nodiscard]] bool knows_types() const { return knows_types_; }
  void refresh_types();

  /// The first problem with a `Text` or an `Action`, or anywhere in an element, if there is one.
  [[nodiscard]] const Problem* problem_at(const void* field) const;
  [[nodiscard]] const Problem* problem_in(Selection element) const;

  /// Sets `notice` if the result is an error.
  bool report(const Result<void>& result);

  Document document;
  Catalog catalog;
  Problems problems;
  Focus focus = Focus::none;
  /// Why the last thing asked for was refused.
  std::string notice;

 private:
  bool knows_types_;
  std::vector<std::pair<Edit, Focus>> edits_;
  const void* changed_ = nullptr;
  const void* gesture_ = nullptr;
};

}  // namespace flinch::ui
