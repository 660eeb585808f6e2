#include "editor/graph/layout.hpp"

#include <numeric>

#include "editor/graph/graphviz.hpp"

namespace flinch::ui {
namespace {

constexpr float screen_aspect = 1.55F;
constexpr float row_gap = 50;
constexpr float column_gap = 70;
/// Ranks read better than rows, so rows must be this much smaller to win.
constexpr float worth_folding = 1.15F;
constexpr std::size_t least_folded = 5;
constexpr float tall = 200;
constexpr std::size_t most_ranked_boxes = 150;
constexpr std::size_t most_ranked_links = 400;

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

/// The linked boxes ranked one way, with the others beneath or beside them.
std::vector<Box> ranked(std::vector<Box> boxes, const std::vector<Link>& links, Flow flow) {
  std::vector<std::size_t> others(boxes.size());
  std::iota(others.begin(), others.end(), 0);
  if (links.empty() || !rank_with_graphviz(boxes, links, flow)) return in_rows(boxes, others);

  Box linked = boxes[links.front().first];
  for (const Link& link : links) {
    std::erase_if(others, [&](std::size_t index) { return index == link.first || index == link.second; });
    linked = linked.joined(boxes[link.first]).joined(boxes[link.second]);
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

std::vector<Box> lay_out(const std::vector<Point>& sizes, std::vector<Link> links) {
  // Two boxes need one link between them, whichever way it goes.
  const auto ends = [](const Link& link) { return Link{std::minmax(link.first, link.second)}; };
  std::erase_if(links, [](const Link& link) { return link.first == link.second; });
  std::stable_sort(links.begin(), links.end(),
                   [&](const Link& a, const Link& b) { return ends(a) < ends(b); });
  links.erase(std::unique(links.begin(), links.end(),
                          [&](const Link& a, const Link& b) { return ends(a) == ends(b); }),
              links.end());
  if (sizes.size() > most_ranked_boxes || links.size() > most_ranked_links) links.clear();

  std::vector<Box> boxes;
  boxes.reserve(sizes.size());
  for (const Point size : sizes) boxes.push_back({{}, size});
  if (links.empty()) {
    boxes = ranked(boxes, links, Flow::across);
  } else {
    const std::vector<Box> across = ranked(boxes, links, Flow::across);
    const std::vector<Box> down = ranked(boxes, links, Flow::down);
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

void separate(std::vector<Box>& boxes) {
  const std::vector<Box> wanted = boxes;
  // The settled boxes that reach down far enough to be in the way of those to come.
  std::vector<std::size_t> near;
  for (const std::size_t index : sorted_by(wanted, from_top)) {
    std::erase_if(near,
                  [&](std::size_t other) { return boxes[other].max.y + box_gap <= wanted[index].min.y; });
    Box& box = boxes[index];
    for (bool moved = true; moved;) {
      moved = false;
      for (const std::size_t other : near) {
        const Box taken = boxes[other].grown(box_gap);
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

}  // namespace flinch::ui
