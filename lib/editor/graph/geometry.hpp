#pragma once

#include <algorithm>
#include <cmath>

namespace flinch::ui {

/// Boxes and wires lie on a grid of this pitch, in canvas pixels.
inline constexpr float grid = 10;

struct Point {
  float x = 0;
  float y = 0;

  bool operator==(const Point&) const = default;
  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, float factor) { return {a.x * factor, a.y * factor}; }
};

[[nodiscard]] inline Point lowest(Point a, Point b) { return {std::min(a.x, b.x), std::min(a.y, b.y)}; }
[[nodiscard]] inline Point highest(Point a, Point b) { return {std::max(a.x, b.x), std::max(a.y, b.y)}; }
[[nodiscard]] inline float length(Point a) { return std::hypot(a.x, a.y); }
[[nodiscard]] inline Point snapped(Point a) {
  return Point{std::round(a.x / grid), std::round(a.y / grid)} * grid;
}

struct Box {
  Point min{};
  Point max{};

  bool operator==(const Box&) const = default;
  [[nodiscard]] Point size() const { return max - min; }
  [[nodiscard]] Point centre() const { return (min + max) * 0.5F; }
  [[nodiscard]] Box moved(Point by) const { return {min + by, max + by}; }
  [[nodiscard]] Box grown(float by) const { return {min - Point{by, by}, max + Point{by, by}}; }
  [[nodiscard]] Box joined(const Box& other) const {
    return {lowest(min, other.min), highest(max, other.max)};
  }
  [[nodiscard]] bool contains(Point p) const {
    return min.x <= p.x && p.x <= max.x && min.y <= p.y && p.y <= max.y;
  }
  /// Touching is not overlapping.
  [[nodiscard]] bool overlaps(const Box& other) const {
    return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y;
  }
};

}  // namespace flinch::ui
