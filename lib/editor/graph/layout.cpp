#include "editor/graph/layout.hpp"

#include <numeric>

#include "editor/graph/ranks.hpp"

namespace flinch::ui {
namespace {

constexpr float screen_aspect = 1.55F;
/// Ranks read better than rows, so rows must be this much smaller to win.
constexpr float worth_folding = 1.15F;
constexpr std::size_t least_folded = 5;
constexpr float tall = 200;

/// How far one must zoom out to see it all.
float extent(const std::vector<Box>& boxes) {
  const Point size = bounds_of(boxes).size();
  return std::max(size.x / screen_aspect, size.y);
}

std::vector<std::size_t> sorted_by(const std::vector<Box>& boxes, Point (*key)(const Box&)) {
  std::vector<std::size_t> order(boxes.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    const Point first = key(boxes[a]);
    const Point second = key(boxes[b]);
    return std::pair{first.x, first.y} < std::pair{second.x, second.y};
  });
  return order;
}

Point from_top(const Box& box) { return {box.min.y, box.min.x}; }
Point by_column(const Box& box) { return box.centre(); }

/// Fills rows of about `width` from `origin`. Small boxes stack up beside a tall one.
void fill_rows(std::vector<Box>& boxes, const std::vector<std::size_t>& order, Point origin, float width) {
  Box row{origin, origin};
  Box last = row;
  for (const std::size_t index : order) {
    const Point size = boxes[index].size();
    Point at{last.min.x, last.max.y + row_gap};
    if (at.y + size.y > row.max.y) at = {row.max.x + (row.size().x > 0 ? column_gap : 0), row.min.y};
    if (at.x > origin.x && at.x + size.x > origin.x + width) {
      at = {origin.x, row.max.y + row_gap};
      row = {at, at};
    }
    last = boxes[index] = {at, at + size};
    row = row.joined(last);
  }
}

float fitting_width(const std::vector<Box>& boxes) {
  float area = 0;
  for (const Box& box : boxes) area += (box.size().x + column_gap) * (box.size().y + row_gap);
  return std::sqrt(area * screen_aspect);
}

/// The boxes in rows of whichever width suits a screen best.
std::vector<Box> in_rows(const std::vector<Box>& boxes, const std::vector<std::size_t>& order) {
  std::vector<Box> best;
  for (const float stretch : {1.4F, 1.3F, 1.2F, 1.1F, 1.F, 0.85F, 0.7F}) {
    std::vector<Box> rows = boxes;
    fill_rows(rows, order, {}, fitting_width(boxes) * stretch);
    if (best.empty() || extent(rows) < extent(best)) best = std::move(rows);
  }
  return best;
}

/// The ranks one after another, with the other boxes beneath or beside them.
std::vector<Box> ranked(std::vector<Box> boxes, const Ranks& ranks, Flow flow) {
  place_ranks(boxes, ranks, flow);
  const std::vector<std::size_t>& others = ranks.unlinked;
  Box linked = boxes[ranks.linked.front().front()];
  for (const std::vector<std::size_t>& rank : ranks.linked) {
    for (const std::size_t index : rank) linked = linked.joined(boxes[index]);
  }
  const float width = fitting_width(boxes);
  std::vector<Box> beside = boxes;
  fill_rows(boxes, others, {linked.min.x, linked.max.y + row_gap}, std::max(width, linked.size().x));
  fill_rows(beside, others, {linked.max.x + column_gap, linked.min.y}, width - linked.size().x);
  return extent(beside) < extent(boxes) ? beside : boxes;
}

}  // namespace

Box bounds_of(const std::vector<Box>& boxes) {
  Box bounds = boxes.empty() ? Box{} : boxes.front();
  for (const Box& box : boxes) bounds = bounds.joined(box);
  return bounds;
}

std::vector<Box> lay_out(const std::vector<Point>& sizes, const std::vector<Link>& links) {
  const Ranks ranks = rank_boxes(sizes.size(), links);
  std::vector<Box> boxes;
  boxes.reserve(sizes.size());
  for (const Point size : sizes) boxes.push_back({{}, size});
  if (ranks.linked.empty()) {
    boxes = in_rows(boxes, ranks.unlinked);
  } else {
    const std::vector<Box> across = ranked(boxes, ranks, Flow::across);
    const std::vector<Box> down = ranked(boxes, ranks, Flow::down);
    // Tall boxes go first, so that the small ones fill the room beside them.
    std::vector<std::size_t> order = sorted_by(across, by_column);
    std::stable_partition(order.begin(), order.end(),
                          [&](std::size_t index) { return sizes[index].y > tall; });
    const std::vector<Box> folded = in_rows(across, order);
    boxes = extent(down) < extent(across) ? down : across;
    if (sizes.size() >= least_folded && extent(folded) * worth_folding < extent(boxes)) boxes = folded;
  }
  const Point corner = bounds_of(boxes).min;
  for (Box& box : boxes) box = box.moved(corner * -1);
  return boxes;
}

void separate(std::vector<Box>& boxes, float gap) {
  const std::vector<Box> wanted = boxes;
  // The settled boxes that reach down far enough to be in the way of those to come.
  std::vector<std::size_t> near;
  for (const std::size_t index : sorted_by(wanted, from_top)) {
    std::erase_if(near, [&](std::size_t other) { return boxes[other].max.y + gap <= wanted[index].min.y; });
    Box& box = boxes[index];
    for (bool moved = true; moved;) {
      moved = false;
      for (const std::size_t other : near) {
        const Box taken = boxes[other].grown(gap);
        if (!taken.overlaps(box)) continue;
        const Point push = taken.max - box.min;
        const bool to_the_right = push.x < push.y || wanted[index].min.y == wanted[other].min.y;
        box = box.moved(to_the_right ? Point{push.x, 0} : Point{0, push.y});
        moved = true;
      }
    }
    near.push_back(index);
  }
}

Box nearest_free(const Box& box, const std::vector<Box>& others) {
  const auto blocker = [&](const Box& tried) {
    return std::ranges::find_if(others, [&](const Box& other) { return other.overlaps(tried); });
  };
  Box best = box;
  for (const Point way : {Point{0, -1}, Point{0, 1}, Point{-1, 0}, Point{1, 0}}) {
    Box tried = box;
    for (auto other = blocker(tried); other != others.end(); other = blocker(tried)) {
      const Box taken = other->grown(box_gap);
      const Point push = way.x + way.y > 0 ? taken.max - tried.min : taken.min - tried.max;
      tried = tried.moved({push.x * std::abs(way.x), push.y * std::abs(way.y)});
    }
    if (best == box || length(tried.min - box.min) < length(best.min - box.min)) best = tried;
  }
  return best;
}

}  // namespace flinch::ui
