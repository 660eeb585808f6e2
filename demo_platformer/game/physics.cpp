#include "game/physics.hpp"

#include <cmath>
#include <cstdlib>

namespace demo {
namespace {

int tile_of(int pixel) { return (pixel < 0 ? pixel - tile_size + 1 : pixel) / tile_size; }

bool touches(const Box& box, const Level& level, Tile tile) {
  for (int row = tile_of(box.y); row <= tile_of(box.bottom() - 1); ++row) {
    for (int column = tile_of(box.x); column <= tile_of(box.right() - 1); ++column) {
      if (level.at(column, row) == tile) return true;
    }
  }
  return false;
}

int take_whole_pixels(float& remainder, float distance) {
  remainder += distance;
  const float whole = std::round(remainder);
  remainder -= whole;
  return static_cast<int>(whole);
}

/// Takes the blocked `step` after the smallest sideways nudge that frees it, if there is one.
bool slip_past_corner(Body& body, const Level& level, Point step) {
  for (int distance = 1; distance <= body.corner_correction; ++distance) {
    for (const int nudge : {-distance, distance}) {
      const bool against_motion = step.y != 0 && static_cast<float>(nudge) * body.velocity.x < 0;
      const Box moved = step.y != 0 ? body.box.moved(nudge, step.y) : body.box.moved(step.x, nudge);
      if (against_motion || hits_solid(moved, level)) continue;
      body.box = moved;
      return true;
    }
  }
  return false;
}

void move_across(Body& body, const Level& level, int pixels) {
  const int step = pixels < 0 ? -1 : 1;
  const bool level_flight = body.velocity.y == 0;
  for (; pixels != 0; pixels -= step) {
    if (!hits_solid(body.box.moved(step, 0), level)) {
      body.box.x += step;
    } else if (!level_flight || !slip_past_corner(body, level, {step, 0})) {
      body.velocity.x = body.remainder.x = 0;
      return;
    }
  }
}

void move_up(Body& body, const Level& level, int pixels) {
  for (; pixels > 0; --pixels) {
    if (!hits_solid(body.box.moved(0, -1), level)) {
      --body.box.y;
    } else if (!slip_past_corner(body, level, {0, -1})) {
      body.velocity.y = body.remainder.y = 0;
      return;
    }
  }
}

void move_down(Body& body, const Level& level, int pixels) {
  for (; !has_floor(body.box, level); --pixels) {
    if (pixels <= 0) return;
    ++body.box.y;
  }
  body.velocity.y = body.remainder.y = 0;
}

}  // namespace

void move(Body& body, const Level& level, float dt) {
  move_across(body, level, take_whole_pixels(body.remainder.x, body.velocity.x * dt));
  const int down = take_whole_pixels(body.remainder.y, body.velocity.y * dt);
  if (body.velocity.y < 0) move_up(body, level, -down);
  if (body.velocity.y > 0) move_down(body, level, down);
}

bool hits_solid(const Box& box, const Level& level) { return touches(box, level, Tile::solid); }

bool has_floor(const Box& box, const Level& level) {
  const Box beneath{box.x, box.bottom(), box.width, 1};
  return box.bottom() % tile_size == 0 &&
         (hits_solid(beneath, level) || touches(beneath, level, Tile::platform));
}

int wall_side(const Box& box, const Level& level, int reach) {
  for (int distance = 1; distance <= reach; ++distance) {
    if (hits_solid(box.moved(distance, 0), level)) return 1;
    if (hits_solid(box.moved(-distance, 0), level)) return -1;
  }
  return 0;
}

bool touches_hazard(const Box& box, const Level& level) {
  // Spikes fill only the lower half of their tile, and forgive a graze.
  const Box core{box.x + 1, box.y, box.width - 2, box.height - tile_size / 2};
  return box.y > level.bounds().bottom() || touches(core, level, Tile::spikes);
}

bool line_is_clear(Point from, Point to, const Level& level) {
  const Point span{to.x - from.x, to.y - from.y};
  const int steps = std::max(std::abs(span.x), std::abs(span.y)) / (tile_size / 2);
  for (int i = 1; i < steps; ++i) {
    if (hits_solid({from.x + span.x * i / steps, from.y + span.y * i / steps, 1, 1}, level)) return false;
  }
  return true;
}

}  // namespace demo
