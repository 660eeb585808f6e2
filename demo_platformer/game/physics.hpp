#pragma once

#include "game/geometry.hpp"
#include "game/level.hpp"

namespace demo {

/// A box that moves in whole pixels and carries the fractions over to the next tick.
struct Body {
  Box box{};
  /// Pixels a second.
  Vec2 velocity{};
  Vec2 remainder{};
  /// How far it may be nudged to slip past a corner that it would bump, rising or dashing.
  int corner_correction = 0;

  bool operator==(const Body&) const = default;
};

/// Moves by `dt` seconds of velocity. What hits a tile loses its speed along that axis.
void move(Body& body, const Level& level, float dt);

[[nodiscard]] bool hits_solid(const Box& box, const Level& level);
/// Whether a solid tile or the top of a platform is right beneath.
[[nodiscard]] bool has_floor(const Box& box, const Level& level);
/// -1 or 1 if a wall is within `reach` pixels to the left or right, the nearer first. Else 0.
[[nodiscard]] int wall_side(const Box& box, const Level& level, int reach);
/// Whether it is on spikes or has fallen out of the level.
[[nodiscard]] bool touches_hazard(const Box& box, const Level& level);
[[nodiscard]] bool line_is_clear(Point from, Point to, const Level& level);

}  // namespace demo
