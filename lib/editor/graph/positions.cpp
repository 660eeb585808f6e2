#include "editor/graph/positions.hpp"

#include "editor/editing/merged_model.hpp"
#include "editor/editing/states.hpp"
#include "editor/graph/layout.hpp"

namespace flinch::ui {
namespace {

/// Floats are exact on the grid well past this.
constexpr double farthest = 1e6;

/// `meta` is free JSON, and only an object has room for a position.
bool can_hold_position(const model::State& state) {
  return state.meta.is_null() || state.meta.kind() == Json::Kind::object;
}

std::optional<Point> read_position(const model::State& state, const char* key = position_key) {
  const std::vector<Json>& items = state.meta[key].items();
  const auto usable = [](const Json& item) {
    return item.is_number() && std::abs(item.as_number()) <= farthest;
  };
  if (items.size() < 2 || !usable(items[0]) || !usable(items[1])) return {};
  return snapped({static_cast<float>(items[0].as_number()), static_cast<float>(items[1].as_number())});
}

void set_position(model::State& state, Point position, const char* key = position_key) {
  if (read_position(state, key) == position || !can_hold_position(state)) return;
  Json value = Json::array({static_cast<int>(position.x), static_cast<int>(position.y)});
  value.set_place(state.meta[key].place());
  state.meta.set(key, std::move(value));
}

/// A frame fits tightly round its children, so it moves to where they now begin.
void hug_children(model::State& state) {
  std::optional<Point> corner;
  for (model::State& child : state.states) {
    hug_children(child);
    if (const auto position = read_position(child)) corner = lowest(*position, corner.value_or(*position));
  }
  if (!corner || corner == Point{}) return;
  for (model::State& child : state.states)
    set_position(child, read_position(child).value_or(*corner) - *corner);
  set_position(state, read_position(state).value_or(Point{}) + *corner);
}

void hug_all(Model& model, StateIndex layer) {
  for (model::State& top : StateTree{model}.in(model, layer).states) hug_children(top);
}

}  // namespace

std::optional<Point> position_of(const StateTree& tree, StateIndex state) {
  return read_position(*tree[state].state, tree.is_layer(state) ? layer_position_key : position_key);
}

void pin_states(Model& model, const Scene& scene, const std::vector<StateIndex>& touched) {
  const StateTree tree{model};
  const auto is_included = [](const model::State& state) { return origin_of(state.name) == Origin::part; };
  for (const Card& card : scene.cards) {
    // The states of an included file are left to that file, unless one of them is being moved.
    const auto is_inside = [&](StateIndex state) { return tree.contains(card.state, state); };
    if (std::ranges::all_of(tree[card.state].state->states, is_included) &&
        std::ranges::none_of(touched, is_inside))
      continue;
    for (const StateIndex child : tree.children(card.state))
      set_position(tree.in(model, child), scene.card(child).frame.min - card.inside);
  }
  if (position_of(tree, scene.layer()))
    set_position(tree.in(model, scene.layer()), scene.cards.front().box.min, layer_position_key);
}

Result<void> move_states(Model& model, const Scene& scene, const std::vector<StateIndex>& states, Point by) {
  const StateTree tree{model};
  std::vector<StateIndex> parents;
  for (const StateIndex state : states) {
    if (!can_hold_position(*tree[state].state))
      return Diagnostic{.message = "This state's meta is not an object, so it has no room for a position."};
    parents.push_back(tree[state].parent);
  }
  pin_states(model, scene, parents);
  for (const StateIndex state : states) {
    const Card& card = scene.card(state);
    set_position(tree.in(model, state), card.frame.min + by - scene.card(card.parent).inside,
                 tree.is_layer(state) ? layer_position_key : position_key);
  }
  hug_all(model, scene.layer());
  return {};
}

Result<std::vector<StateIndex>> insert_states(Model& model, const Scene& scene, StateIndex parent,
                                              Point corner, const Insertion& insert) {
  Model edited = model;
  pin_states(edited, scene, {parent});
  const bool first_child = parent != scene.layer() && StateTree{edited}[parent].state->states.empty();
  auto states = insert(edited);
  if (!states || states->empty()) return states;

  const StateTree tree{edited};
  const auto old_position = [&](StateIndex state) { return position_of(tree, state).value_or(Point{}); };
  Point old_corner = old_position(states->front());
  for (const StateIndex state : *states) old_corner = lowest(old_corner, old_position(state));
  const Point shift = (first_child ? Point{} : snapped(corner) - scene.card(parent).inside) - old_corner;
  for (const StateIndex state : *states) set_position(tree.in(edited, state), old_position(state) + shift);
  hug_all(edited, scene.layer());
  model = std::move(edited);
  return states;
}

Result<std::vector<StateIndex>> drop_states(Model& model, const Scene& scene,
                                            const std::vector<StateIndex>& states, StateIndex parent,
                                            Point by) {
  Point corner = scene.card(states.front()).frame.min;
  for (const StateIndex state : states) corner = lowest(corner, scene.card(state).frame.min);
  return insert_states(
      model, scene, parent, corner + by, [&](Model& edited) -> Result<std::vector<StateIndex>> {
        const StateTree before{model};
        for (const StateIndex state : states) {
          const StateTree now{edited};
          const auto nested =
              nest_state(edited, *now.resolve(before[state].path), *now.resolve(before[parent].path));
          if (!nested) return nested.diagnostics();
        }
        const StateTree after{edited};
        const std::vector<StateIndex> children = after.children(*after.resolve(before[parent].path));
        return std::vector<StateIndex>(children.end() - static_cast<std::ptrdiff_t>(states.size()),
                                       children.end());
      });
}

Point free_corner(const Scene& scene, StateIndex parent, Point corner, Point size) {
  std::vector<Box> taken;
  for (const Card& card : scene.cards) {
    if (card.parent == parent) taken.push_back(card.frame);
  }
  return nearest_free({snapped(corner), snapped(corner) + size}, taken).min;
}

void clear_positions(Model& model, StateIndex layer) {
  const StateTree tree{model};
  for (StateIndex index = layer; index < tree[layer].end; ++index) {
    if (position_of(tree, index))
      erase_key(tree.in(model, index).meta, index == layer ? layer_position_key : position_key);
  }
}

}  // namespace flinch::ui
