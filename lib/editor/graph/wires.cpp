#include "editor/graph/wires.hpp"

#include <array>
#include <map>
#include <set>
#include <utility>

namespace flinch::ui {
namespace {

constexpr float margin = 80;
constexpr float most_cells = 1e6F;
/// Search steps for a whole scene.
constexpr int step_budget = 6'000'000;
/// Cells of straight wire at each end, which keep turns away from ports and arrowheads.
constexpr int stub = 2;

namespace cost {
constexpr int step = 4;
constexpr int joined_step = 3;
constexpr int turn = 16;
constexpr int crossing = 14;
constexpr int overlap = 80;
constexpr int beside_wire = 1;
constexpr int along_frame = 8;
constexpr int by_port = 2;
}  // namespace cost

/// Right, down, left, up. The low bit is the axis.
constexpr std::array<Point, 4> headings{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
constexpr int right = 0;
constexpr int down = 1;
constexpr int left = 2;
constexpr int up = 3;

std::vector<Point> elbow(const Box& row, const Box& target) {
  const bool rightwards = target.centre().x >= row.centre().x;
  const Point from{rightwards ? row.max.x : row.min.x, row.centre().y};
  const Point to{target.centre().x, from.y < target.min.y ? target.min.y : target.max.y};
  return {from, {to.x, from.y}, to};
}

/// The straight piece that ends at that point.
Box run_of(const Wire& wire, std::size_t index) {
  return {lowest(wire.points[index - 1], wire.points[index]),
          highest(wire.points[index - 1], wire.points[index])};
}

using Corners = std::array<float, 4>;

Corners corners_of(const Box& box) { return {box.min.x, box.min.y, box.max.x, box.max.y}; }

void keep_paths(Scene& scene, const Scene& previous) {
  const auto ends = [](const Scene& in, const Wire& wire) {
    return std::pair{corners_of(in.card(wire.source).row_box(wire.row)),
                     corners_of(in.card(wire.target).frame)};
  };
  std::map<std::pair<Corners, Corners>, const Wire*> known;
  for (const Wire& wire : previous.wires) known.emplace(ends(previous, wire), &wire);
  std::set<Corners> old_boxes;
  for (const Card& card : previous.cards) old_boxes.insert(corners_of(card.box));
  std::vector<Box> moved;
  for (const Card& card : scene.cards) {
    if (!old_boxes.contains(corners_of(card.box))) moved.push_back(card.box);
  }
  for (Wire& wire : scene.wires) {
    const auto found = known.find(ends(scene, wire));
    bool fits = found != known.end();
    for (std::size_t index = 1; fits && index < found->second->points.size(); ++index)
      fits = std::ranges::none_of(
          moved, [&](const Box& box) { return box.overlaps(run_of(*found->second, index)); });
    if (fits) wire.points = found->second->points;
  }
}

/// Finds each wire's cheapest path over the grid, by A*. A node is a cell and the heading that reached it.
class Router {
 public:
  Router(const Scene& scene, const Box& area)
      : scene_(scene),
        origin_(area.min),
        width_(static_cast<int>(area.size().x / grid) + 1),
        strides_{1, width_, -1, -width_},
        cells_(static_cast<std::size_t>(cell_at(area.max)) + 1),
        nodes_(cells_.size() * 4) {
    for_border(area, [](Cell& cell, int) { cell.blocked = true; });
    for (const Card& card : scene.cards) {
      for_area(card.box.grown(grid), [](Cell& cell) { cell.blocked = true; });
      for (std::size_t row = 0; row < card.rows.size(); ++row) {
        if (!card.rows[row].target) continue;
        // A wire that passed close by a port would seem to start there.
        const float y = card.row_box(row).centre().y;
        for_area({{card.box.min.x - 4 * grid, y}, {card.box.max.x + 4 * grid, y}},
                 [](Cell& cell) { cell.toll.across += cost::by_port; });
      }
      if (card.frame == card.box) continue;
      for (const float offset : {-grid, 0.F, grid}) {
        for_border(card.frame.grown(offset), [&](Cell& cell, int axis) {
          cell.toll[axis] += offset == 0 ? cost::overlap / 2 : cost::along_frame;
        });
      }
    }
  }

  /// Makes other wires keep off one that has its path.
  void claim(const Wire& wire, const Box& area) {
    owner_ = static_cast<int>(wire.target) + 1;
    for (std::size_t index = 1; index < wire.points.size(); ++index) {
      const Box run = run_of(wire, index);
      if (area.grown(-grid).joined(run) != area.grown(-grid)) continue;
      for_area(run,
               [&](Cell& on) { claim(static_cast<int>(&on - cells_.data()), run.size().x > 0 ? 0 : 1); });
    }
  }

  /// Empty if there is no way, or the budget is spent.
  std::vector<Point> route(const Wire& wire) {
    if (steps_ >= step_budget) return {};
    ++search_;
    open_.clear();
    cheapest_ = 0;
    owner_ = static_cast<int>(wire.target) + 1;
    const Card& target = scene_.card(wire.target);
    goal_ = target.frame;
    mark_goals(target, wire.source != wire.target && scene_.contains(wire.target, wire.source));
    const Box row = scene_.card(wire.source).row_box(wire.row);
    reach(cell_at({row.max.x + stub * grid, row.centre().y}) * 4 + right, 0, -1);
    reach(cell_at({row.min.x - stub * grid, row.centre().y}) * 4 + left, cost::step, -1);

    for (int index = pop(); index >= 0 && steps_ < step_budget; index = pop(), ++steps_) {
      const int at = index / 4;
      const int heading = index % 4;
      if (cell(at).goal_search == search_ && cell(at).goal_heading == heading) return trace(index);
      const int spent = node(index).cost;
      const int ahead = at + strides_[static_cast<std::size_t>(heading)];
      if (!cell(ahead).blocked) reach(ahead * 4 + heading, spent + price(cell(ahead), heading % 2), index);
      const int turn = cost::turn + (is_foreign(cell(at), 0) || is_foreign(cell(at), 1) ? cost::overlap : 0);
      reach(at * 4 + (heading + 1) % 4, spent + turn, index);
      reach(at * 4 + (heading + 3) % 4, spent + turn, index);
    }
    return {};
  }

 private:
  /// One value for each axis.
  struct Pair {
    int across = 0;
    int upright = 0;
    int& operator[](int axis) { return axis == 0 ? across : upright; }
  };

  struct Cell {
    bool blocked = false;
    Pair toll;
    /// One more than the target of the wires that run here.
    Pair owner;
    int goal_search = 0;
    int goal_heading = 0;
  };

  struct Node {
    int search = 0;
    int cost = 0;
    int previous = -1;
    bool closed = false;
  };

  [[nodiscard]] int cell_at(Point point) const {
    const Point offset = point - origin_;
    return static_cast<int>(offset.y / grid) * width_ + static_cast<int>(offset.x / grid);
  }
  [[nodiscard]] Point point_at(int index) const {
    const int line = index / width_;
    return {origin_.x + static_cast<float>(index % width_) * grid,
            origin_.y + static_cast<float>(line) * grid};
  }
  Cell& cell(int index) { return cells_[static_cast<std::size_t>(index)]; }
  Node& node(int index) { return nodes_[static_cast<std::size_t>(index)]; }

  template <class Visit>
  void for_area(const Box& box, const Visit& visit) {
    const int across = static_cast<int>(box.size().x / grid);
    for (int start = cell_at(box.min); start + across <= cell_at(box.max); start += width_) {
      for (int index = start; index <= start + across; ++index) visit(cell(index));
    }
  }

  template <class Visit>
  void for_border(const Box& box, const Visit& visit) {
    for (const float y : {box.min.y, box.max.y}) {
      for_area({{box.min.x, y}, {box.max.x, y}}, [&](Cell& edge) { visit(edge, 0); });
    }
    for (const float x : {box.min.x, box.max.x}) {
      for_area({{x, box.min.y}, {x, box.max.y}}, [&](Cell& edge) { visit(edge, 1); });
    }
  }

  /// A wire arrives square on, clear of the corners and of the rows, whose own wires leave there.
  void mark_goals(const Card& target, bool from_inside) {
    const Box& frame = target.frame;
    const auto mark = [&](const Box& side, int heading) {
      if (from_inside) heading = (heading + 2) % 4;
      if (side.max.y < side.min.y) return;
      for_area(side.moved(headings[static_cast<std::size_t>(heading)] * (-stub * grid)), [&](Cell& goal) {
        goal.goal_search = search_;
        goal.goal_heading = heading;
      });
    };
    const Box inner = frame.grown(-3 * grid);
    mark({{inner.min.x, frame.min.y}, {inner.max.x, frame.min.y}}, down);
    mark({{inner.min.x, frame.max.y}, {inner.max.x, frame.max.y}}, up);
    for (const int heading : {right, left}) {
      const float x = heading == right ? frame.min.x : frame.max.x;
      if (frame == target.box || heading == right)
        mark({{x, frame.min.y + grid}, {x, frame.min.y + 2 * grid}}, heading);
      mark({{x, target.box.max.y + 2 * grid}, {x, inner.max.y}}, heading);
    }
  }

  [[nodiscard]] bool is_foreign(Cell& here, int axis) const {
    return here.owner[axis] != 0 && here.owner[axis] != owner_;
  }

  [[nodiscard]] int price(Cell& here, int axis) const {
    if (here.owner[axis] == owner_) return cost::joined_step;
    return cost::step + here.toll[axis] + (is_foreign(here, axis) ? cost::overlap : 0) +
           (is_foreign(here, 1 - axis) ? cost::crossing : 0);
  }

  /// The open nodes wait in one bucket for each estimated cost.
  void reach(int index, int spent, int previous) {
    Node& reached = node(index);
    if (cell(index / 4).blocked || (reached.search == search_ && (reached.closed || reached.cost <= spent)))
      return;
    reached = {search_, spent, previous, false};
    const Point at = point_at(index / 4);
    const float away = std::max(0.F, std::max(goal_.min.x - at.x, at.x - goal_.max.x)) +
                       std::max(0.F, std::max(goal_.min.y - at.y, at.y - goal_.max.y));
    const int estimate = spent + static_cast<int>(away / grid) * cost::step;
    const auto bucket = static_cast<std::size_t>(estimate);
    if (open_.size() <= bucket) open_.resize(bucket + 1);
    open_[bucket].push_back(index);
    cheapest_ = std::min(cheapest_, bucket);
  }

  int pop() {
    while (cheapest_ < open_.size()) {
      if (open_[cheapest_].empty()) {
        ++cheapest_;
        continue;
      }
      const int index = open_[cheapest_].back();
      open_[cheapest_].pop_back();
      if (!std::exchange(node(index).closed, true)) return index;
    }
    return -1;
  }

  void claim(int at, int axis) {
    if (std::exchange(cell(at).owner[axis], owner_) != 0) return;
    const int side = axis == 0 ? width_ : 1;
    cell(at - side).toll[axis] += cost::beside_wire;
    cell(at + side).toll[axis] += cost::beside_wire;
  }

  /// Claims the path's cells, and gives its corners.
  std::vector<Point> trace(int index) {
    const auto end_of = [&](int last, float cells) {
      return point_at(last / 4) + headings[static_cast<std::size_t>(last % 4)] * (cells * grid);
    };
    std::vector<Point> points{end_of(index, stub)};
    for (;; index = node(index).previous) {
      claim(index / 4, index % 2);
      if (node(index).previous < 0) break;
      if (node(index).previous / 4 == index / 4) points.push_back(point_at(index / 4));
    }
    points.push_back(end_of(index, -stub));
    points.erase(std::unique(points.begin(), points.end()), points.end());
    std::reverse(points.begin(), points.end());
    return points;
  }

  const Scene& scene_;
  Point origin_;
  int width_;
  std::array<int, 4> strides_;
  std::vector<Cell> cells_;
  std::vector<Node> nodes_;
  std::vector<std::vector<int>> open_;
  std::size_t cheapest_ = 0;
  Box goal_{};
  int owner_ = 0;
  int search_ = 0;
  int steps_ = 0;
};

}  // namespace

void route_wires(Scene& scene, const Scene& previous) {
  keep_paths(scene, previous);
  const auto row_of = [&](const Wire& wire) { return scene.card(wire.source).row_box(wire.row); };
  // Short wires first: they have the fewest good ways.
  std::vector<std::pair<float, std::size_t>> order;
  for (std::size_t index = 0; index < scene.wires.size(); ++index) {
    const Wire& wire = scene.wires[index];
    if (wire.points.empty())
      order.emplace_back(length(row_of(wire).centre() - scene.card(wire.target).box.centre()), index);
  }
  std::sort(order.begin(), order.end());

  const Box area = scene.bounds.grown(margin);
  std::optional<Router> router;
  if (!order.empty() && area.size().x / grid * area.size().y / grid <= most_cells)
    router.emplace(scene, area);
  for (const Wire& wire : scene.wires) {
    if (router) router->claim(wire, area);
  }
  for (const auto& [distance, index] : order) {
    Wire& wire = scene.wires[index];
    if (router) wire.points = router->route(wire);
    if (wire.points.empty()) wire.points = elbow(row_of(wire), scene.card(wire.target).frame);
  }
}

}  // namespace flinch::ui
