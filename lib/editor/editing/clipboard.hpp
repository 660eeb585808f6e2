#pragma once

#include <cstddef>
#include <string>

#include <map>
#include "editor/editing/comments.hpp"
#include "editor/editing/merged_model.hpp"
#include "editor/editing/selection.hpp"
#include "editor/editing/state_tree.hpp"
#include "flinch/result.hpp"

/// Copy and paste. What is copied is the text of a definition file, which also has the declarations that the
/// elements name, so that they work in another file.
namespace flinch::ui {

/// `path` is that of the file which they are in.
[[nodiscard]] Result<std::string> copy_elements(MergedModel merged, const Selections& elements,
                                                const std::string& path);

/// A model has no comments, so between a copy and its paste they ride in their elements' `meta`.
void stow_comments(Model& model, const CommentIndex& comments);
[[nodiscard]] std::map<Selection, std::string> take_stowed_comments(Model& model);

struct Pasted {
  Selections elements{};
  /// Transitions that were left out, since the file has no such target.
  std::size_t dropped = 0;
};

/// States go inside `state`, and transitions leave from it. Names that are taken get a number, and references
/// among the copies follow. `path` is that of the file which takes them.
Result<Pasted> paste_elements(Model& model, const std::string& text, std::optional<StateIndex> state,
                              const std::string& path);

/// The kind of the elements that `text` has. `none` if it is no copy.
[[nodiscard]] Selection::Kind copied_kind(const std::string& text);

/// Those of the states that are inside none of the others, in tree order. A layer stands for its states.
[[nodiscard]] std::vector<StateIndex> outermost(const StateTree& tree, const Selections& states);

}  // namespace flinch::ui
