// What characters notice of each other, and do to each other and to the level's progress.
#include <cstdlib>

#include "flinch/registry.hpp"
#include "game/bindings.hpp"
#include "game/stage.hpp"

namespace demo {
namespace {

using flinch::Members;

struct SeesHero {
  int range = 80;
  int height = 24;

  static void describe(Members<SeesHero>& m) {
    m.field("range", &SeesHero::range).range(0, 1000).help("Pixels to either side");
    m.field("height", &SeesHero::height).range(0, 1000).help("Pixels above or below");
  }

  bool operator()(const Actor& actor) const {
    const Point eye = actor.body.box.centre();
    const Point hero = actor.stage->hero().body.box.centre();
    return std::abs(hero.x - eye.x) <= range && std::abs(hero.y - eye.y) <= height &&
           line_is_clear(eye, hero, actor.stage->level);
  }
};

bool touches_hero(const Actor& actor) { return actor.body.box.overlaps(actor.stage->hero().body.box); }

void hurt_within(const Actor& actor, const Box& box, int damage) {
  actor.stage->requests.blows.push_back({box, actor.team, damage, actor.body.box.centre().x});
}

struct Harm {
  int damage = 1;

  static void describe(Members<Harm>& m) { m.field("damage", &Harm::damage).range(0, 100); }
  void execute(Actor& actor) const { hurt_within(actor, actor.body.box.grown(-1, -1), damage); }
};

struct Strike {
  int reach = 16;
  int damage = 1;

  static void describe(Members<Strike>& m) {
    m.field("reach", &Strike::reach).range(1, 200);
    m.field("damage", &Strike::damage).range(0, 100);
  }

  void execute(Actor& actor) const {
    const Box box = actor.body.box.grown(0, 3);
    hurt_within(actor, {actor.facing > 0 ? box.x : box.x - reach, box.y, box.width + reach, box.height},
                damage);
  }
};

struct Shoot {
  flinch::Number forward = 100;
  float up = 0;
  float gravity = 0;
  int height = 6;
  bool fiery = false;

  static void describe(Members<Shoot>& m) {
    m.field("forward", &Shoot::forward).range(-1000, 1000);
    m.field("up", &Shoot::up).range(-1000, 1000);
    m.field("gravity", &Shoot::gravity).range(0, 2000);
    m.field("height", &Shoot::height).range(3, 200).help("Pixels above the feet");
    m.field("fiery", &Shoot::fiery);
  }

  void enter(Actor& actor, flinch::Step& step) const {
    constexpr float lifetime = 4;
    const Box& box = actor.body.box;
    const Body shot{
        .box = {box.centre().x + actor.facing * box.width / 3 - 2, box.bottom() - height - 2, 4, 4},
        .velocity = {static_cast<float>(actor.facing) * forward(step), -up}};
    actor.stage->shots.push_back({shot, actor.team, gravity, lifetime, fiery});
  }
};

struct ThrowHero {
  float up = 300;

  static void describe(Members<ThrowHero>& m) { m.field("up", &ThrowHero::up).range(0, 1000); }
  void enter(Actor& actor) const { actor.stage->hero().body.velocity.y = -up; }
};

void set_checkpoint(Actor& actor) {
  actor.stage->progress.checkpoint = actor.body.box.feet();
  actor.stage->requests.hero_progressed = true;
}

void count_death(Actor& actor) {
  ++actor.stage->progress.tally.deaths;
  actor.stage->requests.hero_died = true;
}

void respawn(Actor& actor) {
  Body& body = actor.body;
  body.box = standing_at(actor.stage->progress.checkpoint, body.box.width, body.box.height);
  body.velocity = body.remainder = {};
}

}  // namespace

void bind_encounters(flinch::Registry& registry) {
  registry.decision("SeesHero", SeesHero{}, "The hero is near, with no wall between")
      .decision("TouchesHero", touches_hero)
      .action("Harm", Harm{}, "Hurts the other team on touch")
      .action("Strike", Strike{}, "Hurts the other team in front")
      .action("Shoot", Shoot{}, "Fires one shot")
      .action("ThrowHero", ThrowHero{}, "Throws the hero upwards")
      .function("set_checkpoint", set_checkpoint)
      .function("count_death", count_death)
      .function("respawn", respawn, "Moves to the last checkpoint");
  registry.function("heal_hero", [](Actor& actor) { actor.stage->requests.heal_hero = true; });
  registry.function("collect_gem", [](Actor& actor) { ++actor.stage->progress.tally.gems; });
  registry.function("win_level", [](Actor& actor) { actor.stage->progress.won = true; });
  registry.function("lose_level", [](Actor& actor) { actor.stage->progress.lost = true; });
}

}  // namespace demo
