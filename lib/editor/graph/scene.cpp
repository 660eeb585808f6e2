#include "editor/graph/scene.hpp"

#include "editor/graph/cards.hpp"
#include "editor/graph/layout.hpp"
#include "editor/graph/positions.hpp"
#include "editor/graph/wires.hpp"

namespace flinch::ui {
namespace {

bool same_tree(const Scene& a, const Scene& b) {
  return std::equal(a.cards.begin(), a.cards.end(), b.cards.begin(), b.cards.end(),
                    [](const Card& x, const Card& y) { return x.state == y.state && x.parent == y.parent; });
}

bool same_geometry(const Scene& a, const Scene& b) {
  const auto same_card = [](const Card& x, const Card& y) { return x.box == y.box && x.frame == y.frame; };
  const auto same_wire = [](const Wire& x, const Wire& y) {
    return x.source == y.source && x.row == y.row && x.target == y.target;
  };
  return same_tree(a, b) && std::equal(a.cards.begin(), a.cards.end(), b.cards.begin(), same_card) &&
         std::equal(a.wires.begin(), a.wires.end(), b.wires.begin(), b.wires.end(), same_wire);
}

/// Places each state's children, innermost first.
class Placer {
 public:
  Placer(const StateTree& tree, Scene& scene) : tree_(tree), scene_(scene) {}

  void place_children(StateIndex parent) {
    const std::vector<StateIndex> children = tree_.children(parent);
    for (const StateIndex child : children) place_children(child);
    std::vector<Box> boxes = wanted_boxes(children);
    separate(boxes);

    Card& owner = card(parent);
    const Box bounds = bounds_of(boxes);
    Point shift{};
    if (tree_.is_layer(parent)) {
      // Room for a wire from each row.
      const float layer_gap =
          box_gap + grid * static_cast<float>(std::min<std::size_t>(owner.rows.size(), 12));
      owner.frame = owner.box = owner.box.moved({bounds.min.x - owner.box.max.x - layer_gap, bounds.min.y});
      scene_.bounds = children.empty() ? owner.box : bounds.joined(owner.box);
    } else {
      owner.inside = {frame_margin, owner.box.max.y + frame_margin};
      shift = owner.inside - bounds.min;
      if (!children.empty()) owner.frame = owner.box.joined(bounds.moved(shift).grown(frame_margin));
    }
    for (std::size_t index = 0; index < children.size(); ++index)
      move_tree(children[index], boxes[index].min + shift);
  }

 private:
  Card& card(StateIndex state) { return scene_.cards[state - scene_.layer()]; }

  void move_tree(StateIndex top, Point by) {
    for (StateIndex state = top; state < tree_[top].end; ++state) {
      Card& moved = card(state);
      moved.box = moved.box.moved(by);
      moved.frame = moved.frame.moved(by);
      moved.inside = moved.inside + by;
    }
  }

  /// The transitions between these siblings, or between their descendants.
  std::vector<Link> links_among(const std::vector<StateIndex>& siblings) {
    std::vector<Link> links;
    for (std::size_t from = 0; from < siblings.size(); ++from) {
      for (StateIndex source = siblings[from]; source < tree_[siblings[from]].end; ++source) {
        for (const Row& row : card(source).rows) {
          if (!row.target || *row.target < siblings.front()) continue;
          const auto holder = std::upper_bound(siblings.begin(), siblings.end(), *row.target) - 1;
          if (tree_.contains(*holder, *row.target)) links.emplace_back(from, holder - siblings.begin());
        }
      }
    }
    return links;
  }

  /// Children with no position are laid out together, beneath the others.
  std::vector<Box> wanted_boxes(const std::vector<StateIndex>& children) {
    std::vector<Box> boxes;
    std::vector<StateIndex> loose;
    std::vector<Point> sizes;
    std::optional<Box> taken;
    for (const StateIndex child : children) {
      auto position = position_of(*tree_[child].state);
      if (!position) position = card(child).automatic;
      boxes.push_back(card(child).frame.moved(position.value_or(Point{})));
      if (position) {
        taken = boxes.back().joined(taken.value_or(boxes.back()));
      } else {
        loose.push_back(child);
        sizes.push_back(card(child).frame.size());
      }
    }
    const std::vector<Box> laid = lay_out(sizes, links_among(loose));
    const Point origin = taken ? Point{taken->min.x, taken->max.y + 2 * box_gap} : Point{};
    for (std::size_t index = 0; index < loose.size(); ++index) {
      boxes[tree_[loose[index]].rank] = laid[index].moved(origin);
      card(loose[index]).automatic = laid[index].min + origin;
    }
    return boxes;
  }

  const StateTree& tree_;
  Scene& scene_;
};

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

Hit Scene::state_at(Point point, std::optional<StateIndex> ignored) const {
  for (std::size_t index = cards.size(); index-- > 0;) {
    const Card& card = cards[index];
    if (!card.frame.contains(point) || (ignored && contains(*ignored, card.state))) continue;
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

Scene build_scene(const StateTree& tree, StateIndex layer, const Measure& measure, const Scene& previous) {
  Scene scene;
  for (StateIndex state = layer; state < tree[layer].end; ++state) {
    const Card& card = scene.cards.emplace_back(write_card(tree, state, measure));
    for (std::size_t row = 0; row < card.rows.size(); ++row) {
      if (const auto target = card.rows[row].target) scene.wires.push_back({state, row, *target});
    }
  }
  if (same_tree(scene, previous)) {
    for (Card& card : scene.cards) card.automatic = previous.card(card.state).automatic;
  }
  Placer{tree, scene}.place_children(layer);

  if (same_geometry(scene, previous)) {
    scene.wires = previous.wires;
  } else {
    route_wires(scene);
  }
  for (const Wire& wire : scene.wires) {
    for (const Point point : wire.points) scene.bounds = scene.bounds.joined({point, point});
  }
  return scene;
}

}  // namespace flinch::ui
