// Actions that move a character. Speeds are in pixels a second, and forward is the way that it faces.
#include <algorithm>
#include <cmath>

#include "flinch/registry.hpp"
#include "game/bindings.hpp"
#include "game/stage.hpp"

namespace demo {
namespace {

using flinch::Members;
using flinch::Number;
using flinch::Step;

constexpr int top_speed = 2000;

float ahead(const Actor& actor, float speed) { return static_cast<float>(actor.facing) * speed; }

/// By a wall or a drop.
bool way_is_barred(const Actor& actor) {
  const Box& box = actor.body.box;
  const Box next_step{actor.facing > 0 ? box.right() : box.x - 1, box.y, 1, box.height};
  return faces_wall(actor) || (is_grounded(actor) && !has_floor(next_step, actor.stage->level));
}

void walk_with_care(Actor& actor, float speed) {
  actor.body.velocity.x = way_is_barred(actor) ? 0 : ahead(actor, speed);
}

struct Run {
  Number speed = 90;
  float acceleration = 1000;
  float air_control = 0.65F;

  static void describe(Members<Run>& m) {
    m.field("speed", &Run::speed).range(-top_speed, top_speed);
    m.field("acceleration", &Run::acceleration).range(0, 10'000);
    m.field("air_control", &Run::air_control).range(0, 1).help("The share of acceleration left in the air");
  }

  void execute(Actor& actor, Step& step) const {
    constexpr float coasting = 0.4F;  // Speed above the target, from a dash or a kick, wears off gently.
    float& vx = actor.body.velocity.x;
    const float target = ahead(actor, speed(step));
    const float grip =
        (is_grounded(actor) ? 1 : air_control) * (vx * target > target * target ? coasting : 1);
    vx = approach(vx, target, acceleration * grip * step.dt());
  }
};

struct Fall {
  float gravity = 900;
  float cap = 160;

  static void describe(Members<Fall>& m) {
    m.field("gravity", &Fall::gravity).range(0, 10'000);
    m.field("cap", &Fall::cap).range(0, top_speed).help("The greatest speed of falling");
  }

  void execute(Actor& actor, float dt) const {
    actor.body.velocity.y = approach(actor.body.velocity.y, cap, gravity * dt);
  }
};

struct Launch {
  float forward = 0;
  float up = 105;

  static void describe(Members<Launch>& m) {
    m.field("forward", &Launch::forward).range(-top_speed, top_speed).help("0 keeps the present speed");
    m.field("up", &Launch::up).range(-top_speed, top_speed);
  }

  void enter(Actor& actor) const {
    if (forward != 0) actor.body.velocity.x = ahead(actor, forward);
    actor.body.velocity.y = -up;
  }
};

struct Pounce {
  float up = 280;
  float aloft = 0.8F;
  float reach = 130;

  static void describe(Members<Pounce>& m) {
    m.field("up", &Pounce::up).range(0, top_speed);
    m.field("aloft", &Pounce::aloft).range(0.1, 10).help("The seconds in which it means to get there");
    m.field("reach", &Pounce::reach).range(0, 200).help("The farthest that it goes, in pixels");
  }

  void enter(Actor& actor) const {
    const int gap = actor.stage->hero().body.box.centre().x - actor.body.box.centre().x;
    actor.body.velocity = {std::clamp(static_cast<float>(gap), -reach, reach) / aloft, -up};
  }
};

struct Recoil {
  float speed = 60;
  float up = 80;

  static void describe(Members<Recoil>& m) {
    m.field("speed", &Recoil::speed).range(0, top_speed);
    m.field("up", &Recoil::up).range(0, top_speed);
  }

  void enter(Actor& actor) const {
    actor.facing = -actor.pushed;
    actor.body.velocity = {ahead(actor, -speed), -up};
  }
};

struct Dash {
  float speed = 240;
  float end_speed = 130;

  static void describe(Members<Dash>& m) {
    m.field("speed", &Dash::speed).range(0, top_speed);
    m.field("end_speed", &Dash::end_speed).range(0, top_speed);
  }

  void execute(Actor& actor) const { actor.body.velocity = {ahead(actor, speed), 0}; }
  void exit(Actor& actor) const { actor.body.velocity.x = ahead(actor, end_speed); }
};

/// An action whose one field is a speed.
template <void (*apply)(Actor&, float speed, float dt)>
struct AtSpeed {
  Number speed;

  static void describe(Members<AtSpeed>& m) {
    m.field("speed", &AtSpeed::speed).range(-top_speed, top_speed);
  }
  void execute(Actor& actor, Step& step) const { apply(actor, speed(step), step.dt()); }
};

void rise(Actor& actor, float speed, float /*dt*/) {
  actor.body.velocity.y = std::min(actor.body.velocity.y, -speed);
}

void patrol(Actor& actor, float speed, float /*dt*/) {
  if (way_is_barred(actor)) actor.facing = -actor.facing;
  walk_with_care(actor, speed);
}

void chase(Actor& actor, float speed, float /*dt*/) {
  constexpr int slack = 4;  // Or it would turn round every tick beneath the hero.
  const int gap = actor.stage->hero().body.box.centre().x - actor.body.box.centre().x;
  if (std::abs(gap) > slack) actor.facing = towards_hero(actor);
  walk_with_care(actor, speed);
}

void flee(Actor& actor, float speed, float /*dt*/) {
  actor.facing = -towards_hero(actor);
  walk_with_care(actor, speed);
}

void fly(Actor& actor, float speed, float dt) {
  constexpr float acceleration = 160;
  const Vec2 hero = to_vec(actor.stage->hero().body.box.centre());
  const Vec2 self = to_vec(actor.body.box.centre());
  const Vec2 gap{hero.x - self.x, hero.y - self.y};
  const float scale = speed / std::max(length(gap), 1.F);
  Vec2& velocity = actor.body.velocity;
  velocity.x = approach(velocity.x, gap.x * scale, acceleration * dt);
  velocity.y = approach(velocity.y, gap.y * scale, acceleration * dt);
  actor.facing = towards_hero(actor);
}

void face_away_from_wall(Actor& actor) {
  if (const int side = wall_side(actor.body.box, actor.stage->level, wall_reach)) actor.facing = -side;
}

}  // namespace

void bind_movement(flinch::Registry& registry) {
  registry.action("Run", Run{}, "Speeds up or slows down to a forward speed")
      .action("Fall", Fall{}, "Gravity")
      .action("Launch", Launch{}, "Sets the velocity once")
      .action("Pounce", Pounce{}, "Leaps at the hero")
      .action("Recoil", Recoil{}, "Is thrown back by the last blow")
      .action("Dash", Dash{}, "Flies straight ahead")
      .action("Rise", AtSpeed<rise>{105}, "Goes up at least this fast")
      .action("Patrol", AtSpeed<patrol>{20}, "Walks, and turns at walls and ledges")
      .action("Chase", AtSpeed<chase>{40}, "Walks towards the hero, and stops at ledges")
      .action("Flee", AtSpeed<flee>{50}, "Walks away from the hero, and stops at ledges")
      .action("Fly", AtSpeed<fly>{50}, "Flies towards the hero, or away at a negative speed");

  registry.function("stop", [](Actor& actor) { actor.body.velocity = {}; });
  registry.function("face_left", [](Actor& actor) { actor.facing = -1; });
  registry.function("face_right", [](Actor& actor) { actor.facing = 1; });
  registry.function("turn_round", [](Actor& actor) { actor.facing = -actor.facing; });
  registry.function("face_hero", [](Actor& actor) { actor.facing = towards_hero(actor); });
  registry.function("face_away_from_wall", face_away_from_wall);
}

}  // namespace demo
