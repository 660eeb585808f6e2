#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

// The simulation uses only arithmetic that IEEE 754 defines to the last bit, so that a replay ends the same
// way everywhere. Hence `wave` in place of std::sin.
namespace demo {

inline constexpr int ticks_per_second = 60;
inline constexpr float tick_seconds = 1.F / ticks_per_second;

/// In pixels. Y grows downwards.
struct Point {
  int x = 0;
  int y = 0;

  bool operator==(const Point&) const = default;
};

struct Vec2 {
  float x = 0;
  float y = 0;

  bool operator==(const Vec2&) const = default;
};

struct Box {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] int right() const { return x + width; }
  [[nodiscard]] int bottom() const { return y + height; }
  [[nodiscard]] Point centre() const { return {x + width / 2, y + height / 2}; }
  [[nodiscard]] Point feet() const { return {x + width / 2, bottom()}; }
  [[nodiscard]] Box moved(int dx, int dy) const { return {x + dx, y + dy, width, height}; }
  [[nodiscard]] Box grown(int dx, int dy) const { return {x - dx, y - dy, width + 2 * dx, height + 2 * dy}; }
  [[nodiscard]] bool overlaps(const Box& other) const {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }

  bool operator==(const Box&) const = default;
};

[[nodiscard]] inline Box standing_at(Point feet, int width, int height) {
  return {feet.x - width / 2, feet.y - height, width, height};
}

[[nodiscard]] inline Vec2 to_vec(Point p) { return {static_cast<float>(p.x), static_cast<float>(p.y)}; }
[[nodiscard]] inline Point to_point(Vec2 v) { return {static_cast<int>(v.x), static_cast<int>(v.y)}; }

[[nodiscard]] inline float length(Vec2 v) { return std::sqrt(v.x * v.x + v.y * v.y); }

/// `value` moved towards `target` by at most `step`.
[[nodiscard]] inline float approach(float value, float target, float step) {
  return value < target ? std::min(value + step, target) : std::max(value - step, target);
}

/// Close to a sine, with a period of 65536.
[[nodiscard]] inline float wave(std::uint32_t phase) {
  const float half = static_cast<float>(phase & 0x7FFFU) / 0x8000;
  return ((phase & 0x8000U) != 0 ? -4.F : 4.F) * half * (1 - half);
}

/// Random-looking bits that depend on the seed alone.
[[nodiscard]] inline std::uint32_t scramble(std::uint32_t seed) {
  seed = (seed ^ (seed >> 15U) ^ 0x5BD1U) * 0x9E3779B1U;
  seed = (seed ^ (seed >> 13U)) * 0x85EBCA77U;
  return seed ^ (seed >> 16U);
}

}  // namespace demo
