#include "editor/editing/elements.hpp"

#include <array>

#include "editor/editing/summary.hpp"

namespace flinch::ui {

bool exists(const Model& model, const StateTree& tree, Selection element) {
  const auto [kind, index, item] = element;
  if (element.is_declaration())
    return index < visit_list(
                       kind, [&](auto list) { return (model.*list).size(); });
  if (kind == Selection::Kind::event)
    return index < model.clips.size() && item < model.clips[index].events.size();
  return element.is_on_canvas() && index < tree.size() &&
         (kind == Selection::Kind::state || item < tree[index].state->transitions.size());
}

const model::Text* name_of(const Model& model, const StateTree& tree, Selection element) {
  if (element.is_declaration())
    return visit_list(element.kind, [&](auto list) { return &(model.*list)[element.index].name; });
  if (element.kind == Selection::Kind::event) return &model.clips[element.index].events[element.item].name;
  return element.kind == Selection::Kind::state ? &tree[element.index].state->name : nullptr;
}

Place place_of(const Model& model, const StateTree& tree, Selection element) {
  switch (element.kind) {
    case Selection::Kind::none: return Place::none;
    case Selection::Kind::state: return tree[element.index].state->place;
    case Selection::Kind::transition: return tree[element.index].state->transitions[element.item].place;
    case Selection::Kind::event: return model.clips[element.index].events[element.item].place;
    default: return visit_list(element.kind, [&](auto list) { return (model.*list)[element.index].place; });
  }
}

std::string describe(const Model& model, const StateTree& tree, Selection element) {
  switch (element.kind) {
    case Selection::Kind::none: return "File";
    case Selection::Kind::state: return tree[element.index].path;
    case Selection::Kind::event:
      return name_of(model, tree, element)->text + " in " + model.clips[element.index].name.text;
    case Selection::Kind::transition: break;
    default: return name_of(model, tree, element)->text;
  }
  const model::State& source = *tree[element.index].state;
  return source.name.text + ' ' + destination_of(source.transitions[element.item]);
}

const char* to_string(Selection::Kind kind) {
  constexpr std::array names{"file",      "state",    "transition", "event", "constant",
                             "parameter", "decision", "message",    "clip",  "reaction"};
  return names[static_cast<std::size_t>(kind)];
}

Selections find_again(const Model& from, const Selections& elements, const Model& to) {
  const StateTree before{from};
  const StateTree after{to};
  Selections found;
  for (Selection element : elements) {
    if (!exists(from, before, element)) continue;
    if (element.is_on_canvas()) {
      element.index = after.resolve(before[element.index].path).value_or(after.size());
    } else {
      const Selection::Kind kind = element.is_declaration() ? element.kind : Selection::Kind::clip;
      element.index = visit_list(kind, [&](auto list) {
        const auto* same = find_named(to.*list, (from.*list)[element.index].name.text);
        return same == nullptr ? (to.*list).size() : static_cast<std::size_t>(same - (to.*list).data());
      });
    }
    if (exists(to, after, element)) found.push_back(element);
  }
  return found;
}

}  // namespace flinch::ui
