#include "editor/graph/ranks.hpp"

namespace flinch::ui {
namespace {

using Neighbours = std::vector<std::vector<std::size_t>>;

/// Sorts each rank, a few times over, by the mean place of its boxes' neighbours.
void reduce_crossings(Ranks& ranks, const Neighbours& neighbours) {
  constexpr int sweeps = 4;
  std::vector<float> places(neighbours.size());
  const auto number = [&](const std::vector<std::size_t>& rank) {
    for (std::size_t place = 0; place < rank.size(); ++place)
      places[rank[place]] = static_cast<float>(place) - static_cast<float>(rank.size() - 1) / 2;
  };
  std::ranges::for_each(ranks.linked, number);
  std::vector<float> means(neighbours.size());
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (std::vector<std::size_t>& rank : ranks.linked) {
      for (const std::size_t box : rank) {
        float sum = 0;
        for (const std::size_t other : neighbours[box]) sum += places[other];
        means[box] = sum / static_cast<float>(neighbours[box].size());
      }
      std::ranges::stable_sort(rank, {}, [&](std::size_t box) { return means[box]; });
      number(rank);
    }
  }
}

}  // namespace

Ranks rank_boxes(std::size_t count, const std::vector<Link>& links) {
  Neighbours targets(count);
  Neighbours neighbours(count);
  for (const auto& [from, to] : links) {
    if (from == to) continue;
    targets[from].push_back(to);
    neighbours[from].push_back(to);
    neighbours[to].push_back(from);
  }

  Ranks ranks;
  std::vector<bool> is_ranked(count);
  for (std::size_t start = 0; start < count; ++start) {
    if (neighbours[start].empty()) ranks.unlinked.push_back(start);
    if (neighbours[start].empty() || is_ranked[start]) continue;
    is_ranked[start] = true;
    std::vector<std::pair<std::size_t, std::size_t>> queue{{start, 0}};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const auto [box, rank] = queue[next];
      if (rank == ranks.linked.size()) ranks.linked.emplace_back();
      ranks.linked[rank].push_back(box);
      for (const std::size_t target : targets[box]) {
        if (!is_ranked[target]) queue.emplace_back(target, rank + 1);
        is_ranked[target] = true;
      }
    }
  }
  reduce_crossings(ranks, neighbours);
  return ranks;
}

void place_ranks(std::vector<Box>& boxes, const Ranks& ranks, Flow flow) {
  // In what follows, x runs along the flow.
  const auto turned = [flow](Point point) { return flow == Flow::across ? point : Point{point.y, point.x}; };
  const Point gap = turned({column_gap, row_gap});
  float along = 0;
  for (const std::vector<std::size_t>& rank : ranks.linked) {
    Point size{};
    for (const std::size_t box : rank) {
      const Point own = turned(boxes[box].size());
      size = {std::max(size.x, own.x), size.y + own.y + gap.y};
    }
    Point at = snapped({along, -size.y / 2});
    for (const std::size_t box : rank) {
      boxes[box] = boxes[box].moved(turned(at) - boxes[box].min);
      at.y += turned(boxes[box].size()).y + gap.y;
    }
    along += size.x + gap.x;
  }
}

}  // namespace flinch::ui
