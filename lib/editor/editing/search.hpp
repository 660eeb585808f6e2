#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/editing/comments.hpp"
#include "editor/editing/selection.hpp"
#include "flinch/model.hpp"

namespace flinch::ui {

struct Match {
  Selection element;
  /// The condition, effect or other text that matched.
  std::string text;
};

/// One place where an element is named by another.
struct Use {
  Match user;
  /// `parameter` stands for a constant and a decision too.
  Selection::Kind kind = Selection::Kind::parameter;
  /// A state's is its path.
  std::string name;
  /// An included file wrote it, so a constant is one of that file's.
  bool is_included = false;
};

void for_each_use(Model& model, const std::function<void(const Use&)>& visit);

/// Where an element is used. For an event, the other clips that raise it count.
[[nodiscard]] std::vector<Match> find_uses(Model& model, Selection element);

/// Whatever has the words in its name, then in another text, a field, its `meta` or a comment.
[[nodiscard]] std::vector<Match> search(Model& model, const CommentIndex& comments, std::string_view words);

/// Without quotes, or the capitals of Latin, Greek and Cyrillic.
[[nodiscard]] std::string folded(std::string_view text);

}  // namespace flinch::ui
