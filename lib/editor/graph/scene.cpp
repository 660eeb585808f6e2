#include "editor/graph/scene.hpp"

#include "editor/graph/cards.hpp"
#include "editor/graph/placements.hpp"
#include "editor/graph/wires.hpp"

namespace flinch::ui {
namespace {

float distance_to_segment(Point point, Point from, Point to) {
  const Point along = to - from;
  const Point out = point - from;
  const float squared = std::max(along.x * along.x + along.y * along.y, 1.F);
  return length(out - along * std::clamp((out.x * along.x + out.y * along.y) / squared, 0.F, 1.F));
}

}  // namespace

bool Scene::contains(StateIndex outer, StateIndex inner) const {
  while (inner > outer && inner != layer()) inner = card(inner).parent;
  return inner == outer;
}

Hit Scene::state_at(Point point, const std::vector<StateIndex>& ignored) const {
  for (std::size_t index = cards.size(); index-- > 0;) {
    const Card& card = cards[index];
    const auto holds_it = [&](StateIndex outer) { return contains(outer, card.state); };
    if (!card.frame.contains(point) || std::ranges::any_of(ignored, holds_it)) continue;
    Hit found{.state = card.state, .solid = card.box.contains(point)};
    for (std::size_t row = 0; row < card.rows.size(); ++row) {
      if (card.row_box(row).contains(point)) found.row = row;
    }
    return found;
  }
  return {.state = layer()};
}

Hit Scene::hit(Point point, float reach) const {
  Hit found = state_at(point);
  if (found.solid) return found;
  for (const Wire& wire : wires) {
    for (std::size_t index = 1; index < wire.points.size(); ++index) {
      const float distance = distance_to_segment(point, wire.points[index - 1], wire.points[index]);
      if (distance >= reach) continue;
      reach = distance;
      found = {wire.source, wire.row, true};
    }
  }
  return found;
}

Scene build_scene(const StateTree& tree, StateIndex layer, const CardWriter& writer, Placements& placements,
                  const Scene& previous) {
  Scene scene;
  for (StateIndex state = layer; state < tree[layer].end; ++state) {
    const Card& card = scene.cards.emplace_back(write_card(tree, state, writer));
    for (std::size_t row = 0; row < card.rows.size(); ++row) {
      if (const auto target = card.rows[row].target) scene.wires.push_back({state, row, *target});
    }
  }
  placements.place(tree, scene);
  scene.bounds = scene.cards.front().frame;
  for (const Card& card : scene.cards) scene.bounds = scene.bounds.joined(card.frame);
  route_wires(scene, previous);
  for (const Wire& wire : scene.wires) {
    for (const Point point : wire.points) scene.bounds = scene.bounds.joined({point, point});
  }
  return scene;
}

}  // namespace flinch::ui
