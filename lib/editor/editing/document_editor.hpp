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

/// Owns an open document and its problems. It queues a frame's edits, so that nothing moves in memory while
/// the panels are being drawn.
class DocumentEditor {
 public:
  /// These change the merged model, and give what to select afterwards.
  using Edit = std::function<Result<Selection>(Model&)>;
  using GroupEdit = std::function<Result<Selections>(Model&)>;
  /// Gives the file's own part anew.
  using Rewrite = std::function<Result<Model>(Model written)>;

  /// What the properties panel should put the cursor in, next time it is drawn.
  enum class Focus : std::uint8_t { none, name, condition };

  DocumentEditor(Document opened, const std::optional<Catalog>& types);

  /// Says that a panel has changed `field` in place, adding or removing no state. Changes to one field join
  /// into one undo step until `end_gesture`.
  void changed(const void* field) { changed_ = field; }
  void end_gesture() { gesture_ = nullptr; }

  /// For any other change.
  void queue(Edit edit, Focus then = Focus::none);
  void queue_group(GroupEdit edit, Focus then = Focus::none);
  /// What `paste` adds also gets the comments that were copied with it.
  void queue_paste(GroupEdit paste);
  void queue_rewrite(Rewrite change);
  void queue_removal(Selections elements);
  /// These say at once if they will be refused. They go ahead of the rest, since they renumber nothing and
  /// the click that ends the typing may queue an edit that does.
  Result<void> queue_rename(const std::function<Result<void>(Model&)>& rename);
  Result<void> queue_comment(Selection element, std::size_t rank, const std::string& text);

  /// Makes the frame's edits. Gives the selection after them.
  Selections apply(Selections selected);

  /// Whether `catalog` is the game's, and not a guess from the file.
  [[nodiscard]] bool knows_types() const { return knows_types_; }
  void refresh_types();

  /// The first problem with a `Text` or a `Json`, or anywhere in an element, if there is one.
  [[nodiscard]] const Problem* problem_at(const void* field) const;
  [[nodiscard]] const Problem* problem_in(Selection element) const;

  /// Sets `notice` if the result is an error.
  bool report(const Result<void>& result);

  Document document;
  Catalog catalog;
  Problems problems;
  Focus focus = Focus::none;
  /// What the user should be told, such as why an edit was refused. The window takes it.
  std::string notice;

 private:
  /// Makes one step of the document, and changes the selection to suit.
  using Step = std::function<Result<void>(Selections&)>;

  Result<void> commit(const GroupEdit& edit, Selections& selected);
  Result<void> rewrite(const Rewrite& change, Selections& selected);

  bool knows_types_;
  std::vector<Step> steps_;
  const void* changed_ = nullptr;
  const void* gesture_ = nullptr;
};

}  // namespace flinch::ui
