#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "editor/editing/selection.hpp"
#include "editor/editing/state_tree.hpp"

/// Finding the elements of a model.
namespace flinch::ui {

/// The condition of a transition or a reaction that has been given none yet, so that it cannot run.
inline constexpr std::string_view draft_condition = "false";

/// The element of that name in a list, or null.
template <class List>
[[nodiscard]] auto* find_named(List& elements, std::string_view name) {
  const auto found =
      std::find_if(elements.begin(), elements.end(), [&](const auto& e) { return e.name.text == name; });
  return found == elements.end() ? nullptr : &*found;
}

template <class Element>
[[nodiscard]] bool has_name(const std::vector<Element>& elements, std::string_view name) {
  return find_named(elements, name) != nullptr;
}

/// Moves one item to where another stands, keeping the order of the rest.
template <class Item>
void reorder(std::vector<Item>& items, std::size_t from, std::size_t to) {
  for (; from < to; ++from) std::swap(items[from], items[from + 1]);
  for (; from > to; --from) std::swap(items[from], items[from - 1]);
}

template <class Item>
void erase_at(std::vector<Item>& items, std::size_t index) {
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
}

/// Calls `visit` with the member of `Model` that lists the declarations of that kind.
template <class Visit>
auto visit_list(Selection::Kind kind, const Visit& visit) {
  switch (kind) {
    case Selection::Kind::constant: return visit(&Model::constants);
    case Selection::Kind::parameter: return visit(&Model::parameters);
    case Selection::Kind::decision: return visit(&Model::decisions);
    case Selection::Kind::message: return visit(&Model::messages);
    case Selection::Kind::clip: return visit(&Model::clips);
    default: return visit(&Model::reactions);
  }
}

/// Calls `visit(kind, member)` for each kind of declaration.
template <class Visit>
void for_each_list(const Visit& visit) {
  using enum Selection::Kind;
  for (const Selection::Kind kind : {constant, parameter, decision, message, clip, reaction})
    visit_list(kind, [&](auto list) { visit(kind, list); });
}

/// Whether the model has such an element.
[[nodiscard]] bool exists(const Model& model, const StateTree& tree, Selection element);

/// Null for the file and for a transition.
[[nodiscard]] const model::Text* name_of(const Model& model, const StateTree& tree, Selection element);
[[nodiscard]] Place place_of(const Model& model, const StateTree& tree, Selection element);

/// Such as `Body/Idle`, or `Idle to Run`.
[[nodiscard]] std::string describe(const Model& model, const StateTree& tree, Selection element);
/// Such as "parameter".
[[nodiscard]] const char* to_string(Selection::Kind kind);

/// The elements of `to` that have the names which these have in `from`.
[[nodiscard]] Selections find_again(const Model& from, const Selections& elements, const Model& to);

}  // namespace flinch::ui
