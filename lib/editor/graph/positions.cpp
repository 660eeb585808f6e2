#include "editor/graph/positions.hpp"

#include "editor/editing/states.hpp"

namespace flinch::ui {
namespace {

/// Floats are exact on the grid well past this.
constexpr double farthest = 1e6;

/// `meta` is free JSON, and only an object has room for a position.
bool can_hold_position(const model::State& state) {
  return state.meta.is_null() || state.meta.kind() == Json::Kind::object;
}

void set_position(model::State& state, Point position) {
  if (position_of(state) == position || !can_hold_position(state)) return;
  Json value = Json::array({static_cast<int>(position.x), static_cast<int>(position.y)});
  value.set_place(state.meta["position"].place());
  state.meta.set("position", std::move(value));
}

/// A frame fits tightly round its children, so it moves to where they now begin.
void hug_children(model::State& state) {
  std::optional<Point> corner;
  for (model::State& child : state.states) {
    hug_children(child);
    if (const auto position = position_of(child)) corner = lowest(*position, corner.value_or(*position));
  }
  if (!corner) return;
  for (model::State& child : state.states)
    set_position(child, position_of(child).value_or(*corner) - *corner);
  set_position(state, position_of(state).value_or(Point{}) + *corner);
}

/// Pins the layer, makes the edit, and puts the state that it gives at `corner`.
Result<StateIndex> place(Model& model, const Scene& scene, StateIndex parent, Point corner,
                         const std::function<Result<StateIndex>(Model&)>& edit) {
  Model edited = model;
  const StateTree before{edited};
  for (const Card& card : scene.cards) {
    if (card.state == scene.layer()) continue;
    set_position(before.in(edited, card.state), card.frame.min - scene.card(card.parent).inside);
  }
  const bool first_child = parent != scene.layer() && before[parent].state->states.empty();
  auto state = edit(edited);
  if (!state) return state;

  const StateTree after{edited};
  set_position(after.in(edited, *state), first_child ? Point{} : snapped(corner) - scene.card(parent).inside);
  for (model::State& top : after.in(edited, scene.layer()).states) hug_children(top);
  model = std::move(edited);
  return state;
}

}  // namespace

std::optional<Point> position_of(const model::State& state) {
  const std::vector<Json>& items = state.meta["position"].items();
  const auto usable = [](const Json& item) {
    return item.is_number() && std::abs(item.as_number()) <= farthest;
  };
  if (items.size() < 2 || !usable(items[0]) || !usable(items[1])) return {};
  return snapped({static_cast<float>(items[0].as_number()), static_cast<float>(items[1].as_number())});
}

Result<StateIndex> drop_state(Model& model, const Scene& scene, StateIndex state, StateIndex parent,
                              Point corner) {
  if (!can_hold_position(*StateTree{model}[state].state) && parent == scene.card(state).parent) {
    return Diagnostic{.message = "This state's meta is not an object, so it has no room for a position."};
  }
  return place(model, scene, parent, corner,
               [&](Model& edited) { return nest_state(edited, state, parent); });
}

Result<StateIndex> add_state_at(Model& model, const Scene& scene, StateIndex parent, Point corner) {
  return place(model, scene, parent, corner, [&](Model& edited) { return add_state(edited, parent); });
}

void clear_positions(Model& model, StateIndex layer) {
  const StateTree tree{model};
  for (StateIndex index = layer + 1; index < tree[layer].end; ++index) {
    model::State& state = tree.in(model, index);
    if (!position_of(state)) continue;
    state.meta.erase("position");
    if (state.meta.members().empty()) state.meta = {};
  }
}

}  // namespace flinch::ui
