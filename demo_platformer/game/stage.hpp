#pragma once

#include <cstdint>
#include <vector>

#include "game/level.hpp"
#include "game/physics.hpp"

namespace demo {

struct Stage;

/// A blow hurts the other team. Gems, doors and the like are on neither.
enum class Team : std::uint8_t { none, hero, enemy };

/// A character's physical side: the context that its actions and decisions are given.
struct Actor {
  Stage* stage = nullptr;
  Team team = Team::none;
  Body body{};
  /// -1 for left, 1 for right.
  int facing = 1;
  /// The way that the last blow pushed it.
  int pushed = 1;

  bool operator==(const Actor&) const = default;
};

/// An area that hurts, for one tick.
struct Blow {
  Box box{};
  Team team = Team::none;
  int damage = 0;
  /// It pushes away from here.
  int from_x = 0;

  bool operator==(const Blow&) const = default;
};

struct Shot {
  Body body{};
  Team team = Team::none;
  float gravity = 0;
  float seconds_left = 0;
  bool fiery = false;

  bool operator==(const Shot&) const = default;
};

/// What carries over from level to level.
struct Tally {
  int ticks = 0;
  int gems = 0;
  int deaths = 0;

  bool operator==(const Tally&) const = default;
};

struct Progress {
  Tally tally{};
  Point checkpoint{};
  bool won = false;
  bool lost = false;

  bool operator==(const Progress&) const = default;
};

/// What actors ask for during a tick. The world acts on it at the end of that tick.
struct Requests {
  std::vector<Blow> blows{};
  bool hero_died = false;
  bool hero_progressed = false;
  bool heal_hero = false;

  bool operator==(const Requests&) const = default;
};

/// All that actions can see and change. It is plain data and knows nothing of controllers.
struct Stage {
  Level level{};
  /// The hero is first.
  std::vector<Actor> actors{};
  std::vector<Shot> shots{};
  Progress progress{};
  Requests requests{};

  [[nodiscard]] Actor& hero() { return actors.front(); }
  [[nodiscard]] const Actor& hero() const { return actors.front(); }
};

/// -1 if the hero is to the left of `actor`, else 1.
[[nodiscard]] inline int towards_hero(const Actor& actor) {
  return actor.stage->hero().body.box.centre().x < actor.body.box.centre().x ? -1 : 1;
}

[[nodiscard]] inline bool is_grounded(const Actor& actor) {
  return actor.body.velocity.y >= 0 && has_floor(actor.body.box, actor.stage->level);
}

[[nodiscard]] inline bool faces_wall(const Actor& actor) {
  return hits_solid(actor.body.box.moved(actor.facing, 0), actor.stage->level);
}

/// How near a wall must be to jump off it, in pixels.
inline constexpr int wall_reach = 3;

}  // namespace demo
