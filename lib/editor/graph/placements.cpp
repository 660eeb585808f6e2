#include "editor/graph/placements.hpp"

#include "editor/editing/formerly.hpp"
#include "editor/graph/layout.hpp"
#include "editor/graph/positions.hpp"

namespace flinch::ui {

class Placements::Placer {
 public:
  /// Finds each state's spot in `known`, under its path or one that it had before it was renamed.
  Placer(const StateTree& tree, Scene& scene, const Arrangement& known)
      : tree_(tree), scene_(scene), known_(known), spots_(scene.cards.size()) {
    if (known.spots.empty()) return;
    for (const Card& each : scene.cards) {
      const auto try_path = [&](const std::string& path) {
        const auto found = known.by_path.find(path);
        if (found == known.by_path.end()) return false;
        if (each.state != scene.layer() && known.spots[found->second].parent != number(each.parent))
          return false;
        number(each.state) = found->second;
        return true;
      };
      if (!try_path(tree[each.state].path))
        static_cast<void>(std::ranges::any_of(known_paths(tree, each.state), try_path));
    }
  }

  [[nodiscard]] bool knows_layer() { return spot(scene_.layer()) != nullptr; }

  /// Whether the model has the positions that it had then.
  [[nodiscard]] bool agrees() {
    return knows_layer() && std::ranges::all_of(scene_.cards, [&](const Card& each) {
             const Spot* then = spot(each.state);
             return then != nullptr ? then->written == written(each.state)
                                    : spot(each.parent) == nullptr || !written(each.state);
           });
  }

  /// Puts the cards that it knows where they were, and the others beneath their siblings.
  void restore(StateIndex parent) {
    Card& owner = card(parent);
    owner.frame = owner.box = owner.box.moved(spot(parent)->box.min);
    const std::vector<StateIndex> children = tree_.children(parent);
    std::vector<StateIndex> fresh;
    std::vector<Box> taken;
    for (const StateIndex child : children) {
      spot(child) != nullptr ? restore(child) : place_children(child);
      spot(child) != nullptr ? taken.push_back(card(child).frame) : fresh.push_back(child);
    }
    const Point first = tree_.is_layer(parent)
                            ? Point{owner.box.max.x + 2 * box_gap, owner.box.min.y}
                            : Point{owner.box.min.x, owner.box.max.y} + Point{frame_margin, frame_margin};
    const std::vector<Box> laid = lay_out_beneath(fresh, taken, first);
    for (std::size_t index = 0; index < fresh.size(); ++index) move_tree(fresh[index], laid[index].min);
    for (const StateIndex child : children) make_room(child, children);
    if (tree_.is_layer(parent)) return make_room(parent, children);

    owner.inside = first;
    if (children.empty()) return;
    // The frame goes round the children wherever they are, so its own card grows upwards.
    Box bounds = card(children.front()).frame;
    for (const StateIndex child : children) bounds = bounds.joined(card(child).frame);
    owner.inside = bounds.min;
    owner.box = owner.box.moved(bounds.min - first);
    owner.frame = owner.box.joined(bounds.grown(frame_margin));
  }

  /// As the model says, with the parent's card at the origin.
  void place_children(StateIndex parent) {
    const std::vector<StateIndex> children = tree_.children(parent);
    for (const StateIndex child : children) place_children(child);
    const std::vector<Box> boxes = wanted_boxes(parent, children);

    Card& owner = card(parent);
    const Box bounds = bounds_of(boxes);
    Point shift{};
    if (tree_.is_layer(parent)) {
      // Room for a wire from each row.
      const float gap = box_gap + grid * static_cast<float>(std::min<std::size_t>(owner.rows.size(), 12));
      const Point beside =
          knows_layer() ? spot(parent)->box.min : Point{bounds.min.x - card_width - gap, bounds.min.y};
      owner.box = owner.box.moved(written(parent).value_or(beside));
      owner.frame = owner.box = knows_layer() ? owner.box : nearest_free(owner.box, boxes);
    } else {
      owner.inside = {frame_margin, owner.box.max.y + frame_margin};
      shift = owner.inside - bounds.min;
      if (!children.empty()) owner.frame = owner.box.joined(bounds.moved(shift).grown(frame_margin));
    }
    for (std::size_t index = 0; index < children.size(); ++index)
      move_tree(children[index], boxes[index].min + shift);
  }

  /// `arrangement` is the one that it was made with, a copy of that, or empty if it knows nothing.
  void record(Arrangement& arrangement) {
    for (const Card& each : scene_.cards) {
      std::optional<std::size_t>& own = number(each.state);
      if (!own) own = arrangement.spots.size();
      if (own == arrangement.spots.size()) arrangement.spots.emplace_back();
      arrangement.spots[*own] = {written(each.state), *number(each.parent), each.box, each.frame};
      arrangement.by_path[tree_[each.state].path] = *own;
    }
  }

 private:
  Card& card(StateIndex state) { return scene_.cards[state - scene_.layer()]; }
  std::optional<std::size_t>& number(StateIndex state) { return spots_[state - scene_.layer()]; }
  const Spot* spot(StateIndex state) { return number(state) ? &known_.spots[*number(state)] : nullptr; }
  [[nodiscard]] std::optional<Point> written(StateIndex state) const { return position_of(tree_, state); }

  void move_tree(StateIndex top, Point by) {
    for (StateIndex state = top; state < tree_[top].end; ++state) {
      Card& moved = card(state);
      moved.box = moved.box.moved(by);
      moved.frame = moved.frame.moved(by);
      moved.inside = moved.inside + by;
    }
  }

  /// A card that has grown into one of `others` steps aside.
  void make_room(StateIndex state, const std::vector<StateIndex>& others) {
    Card& grown = card(state);
    if (spot(state) == nullptr || grown.frame != grown.box || grown.box.size().y <= spot(state)->box.size().y)
      return;
    std::vector<Box> taken;
    for (const StateIndex other : others) {
      if (other != state) taken.push_back(card(other).frame);
    }
    const Point step = nearest_free(grown.box, taken).min - grown.box.min;
    grown.frame = grown.box = grown.box.moved(step);
    if (state != scene_.layer()) grown.inside = grown.inside + step;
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

  /// With nothing `taken`, they begin at `first`.
  std::vector<Box> lay_out_beneath(const std::vector<StateIndex>& states, const std::vector<Box>& taken,
                                   Point first) {
    if (states.empty()) return {};
    std::vector<Point> sizes;
    for (const StateIndex state : states) sizes.push_back(card(state).frame.size());
    const Box bounds = bounds_of(taken);
    std::vector<Box> boxes = lay_out(sizes, links_among(states));
    for (Box& box : boxes)
      box = box.moved(taken.empty() ? first : Point{bounds.min.x, bounds.max.y + 2 * box_gap});
    return boxes;
  }

  std::vector<Box> wanted_boxes(StateIndex parent, const std::vector<StateIndex>& children) {
    // A spot is on the canvas, so within a frame it cannot stand beside a written position.
    const bool uses_spots = tree_.is_layer(parent) || std::ranges::none_of(children, [&](StateIndex child) {
                              return written(child).has_value();
                            });
    std::vector<Box> taken;
    std::vector<StateIndex> placed;
    std::vector<StateIndex> loose;
    for (const StateIndex child : children) {
      std::optional<Point> position = written(child);
      if (!position && uses_spots && spot(child) != nullptr) position = spot(child)->frame.min;
      (position ? placed : loose).push_back(child);
      if (position) taken.push_back(card(child).frame.moved(*position));
    }
    if (spot(parent) == nullptr) {
      std::vector<Box> apart = taken;
      separate(apart, 0);
      if (apart != taken) separate(taken, box_gap);
    }
    const std::vector<Box> laid = lay_out_beneath(loose, taken, {});
    std::vector<Box> boxes(children.size());
    for (std::size_t index = 0; index < placed.size(); ++index)
      boxes[tree_[placed[index]].rank] = taken[index];
    for (std::size_t index = 0; index < loose.size(); ++index) boxes[tree_[loose[index]].rank] = laid[index];
    return boxes;
  }

  const StateTree& tree_;
  Scene& scene_;
  const Arrangement& known_;
  /// By card.
  std::vector<std::optional<std::size_t>> spots_;
};

void Placements::place(const StateTree& tree, Scene& scene) {
  for (auto known = arrangements_.begin(); known != arrangements_.end(); ++known) {
    Placer placer{tree, scene, *known};
    if (!placer.agrees()) continue;
    placer.restore(scene.layer());
    placer.record(*known);
    std::rotate(arrangements_.begin(), known, known + 1);
    return;
  }
  arrangements_.push_front(arrangements_.empty() ? Arrangement{} : arrangements_.front());
  Placer placer{tree, scene, arrangements_.front()};
  placer.place_children(scene.layer());
  placer.record(arrangements_.front());
  constexpr std::size_t most_spots = 20'000;
  arrangements_.resize(std::min(arrangements_.size(), 2 + most_spots / (100 + scene.cards.size())));
}

}  // namespace flinch::ui
