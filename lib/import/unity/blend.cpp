#include "import/unity/blend.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "flinch/limits.hpp"
#include "import/unity/numbers.hpp"

namespace flinch::unity {
namespace {

using ShapePoint = BlendShape::Point;

/// Points are told apart by a little more than the compiler asks.
constexpr double least_gap = 2e-6;

float coordinate(double number) {
  const double within = std::clamp(bounded(number), -largest_amount / 2, largest_amount / 2);
  return std::abs(within) < 2 / largest_amount ? 0 : static_cast<float>(within);
}

bool are_together(const ShapePoint& a, const ShapePoint& b) {
  return std::hypot(double{a.x} - double{b.x}, double{a.y} - double{b.y}) <=
         2 * least_gap * std::hypot(double{a.x}, double{a.y});
}

bool point_one_way(const ShapePoint& a, const ShapePoint& b) {
  const double along = double{a.x} * double{b.x} + double{a.y} * double{b.y};
  return along > 0 && std::abs(double{a.x} * double{b.y} - double{a.y} * double{b.x}) <= least_gap * along;
}

/// Equal thresholds make a step, so each later one moves up by a hair.
void spread_line(std::vector<ShapePoint>& points, Topics& changes) {
  std::ranges::stable_sort(points, {}, &ShapePoint::x);
  for (std::size_t next = 1; next < points.size(); ++next) {
    const double last = points[next - 1].x;
    if (double{points[next].x} > last) continue;
    points[next].x = coordinate(last + least_gap * std::max(std::abs(last), 1.0));
    if (double{points[next].x} <= last) points[next].x = static_cast<float>(last + least_gap * last);
    changes.insert(Topic::equal_thresholds);
  }
}

void spread_plane(BlendShape& shape, Topics& changes) {
  std::vector<ShapePoint> kept;
  for (const ShapePoint& point : shape.points) {
    if (std::ranges::any_of(kept, [&](const ShapePoint& other) { return are_together(other, point); })) {
      changes.insert(Topic::equal_points);
      continue;
    }
    if (shape.kind == model::Blend::directional &&
        std::ranges::any_of(kept, [&](const ShapePoint& other) { return point_one_way(other, point); })) {
      shape.kind = model::Blend::polar;
      changes.insert(Topic::equal_directions);
    }
    kept.push_back(point);
    if (kept.size() > limits::points_in_a_plane) break;
  }
  shape.points = std::move(kept);
}

}  // namespace

void BlendShape::add(double x, double y) { points.push_back({points.size(), coordinate(x), coordinate(y)}); }

std::size_t BlendShape::width() const {
  return group_size == 0 ? points.size() : group_size + (points.size() + group_size - 1) / group_size;
}

void BlendShape::fit(std::size_t room, Topics& changes) {
  if (kind == model::Blend::linear) spread_line(points, changes);
  if (is_plane()) spread_plane(*this, changes);
  if (kind == model::Blend::direct && !normalize && points.size() > limits::points_in_a_plane)
    group_size = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(points.size()))));
  if (is_plane()) room = std::min(room, limits::points_in_a_plane);
  if (width() <= room) return;
  group_size = 0;
  points.resize(room);
  changes.insert(Topic::too_many_points);
}

void BlendShape::group(model::Motion& motion) const {
  if (group_size == 0) return;
  std::vector<model::BlendPoint> all = std::exchange(motion.points, {});
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (index % group_size == 0)
      motion.points.push_back({.play = {.blend = model::Blend::direct}, .weight = "1"});
    motion.points.back().play.points.push_back(std::move(all[index]));
  }
}

}  // namespace flinch::unity
