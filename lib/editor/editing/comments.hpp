#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "editor/editing/merged_model.hpp"
#include "editor/editing/selection.hpp"
#include "flinch/io.hpp"

namespace flinch::ui {

struct ShownComment {
  /// The key of its element that it stands by, if any.
  std::string key;
  std::string text;
  /// It is in the file itself, so it can be rewritten.
  bool is_own = true;
};

/// The comments of a merged model's files, by element.
class CommentIndex {
 public:
  /// Reads only the files that it has not read before.
  void update(MergedModel& merged);

  [[nodiscard]] std::span<const ShownComment> of(Selection element) const;
  /// All of an element's, a line between each two.
  [[nodiscard]] std::string text_of(Selection element) const;
  [[nodiscard]] const std::map<Selection, std::vector<ShownComment>>& all() const { return by_element_; }

 private:
  struct ReadFile {
    Source source;
    std::vector<io::Comment> comments;
  };

  std::vector<ReadFile> files_;
  std::map<Selection, std::vector<ShownComment>> by_element_;
};

/// Joins the lines that were broken only to fit the file, so that a comment wraps to any width.
[[nodiscard]] std::string reflowed(std::string text);

/// A file in which the element's comment of that rank has `text`. One past the last is added, and an empty
/// one is removed.
[[nodiscard]] Result<Model> with_comment(const Model& written, Selection element, std::size_t rank,
                                         const std::string& text);

}  // namespace flinch::ui
