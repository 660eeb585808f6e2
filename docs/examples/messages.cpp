// A fighter that is sent typed messages. A raised shield stops light hits; the rest go outward.
#include <cstdio>

#include "flinch/flinch.hpp"

namespace {

struct Fighter {
  int health = 20;
};

struct Hit {
  int damage = 0;

  static void describe(flinch::Members<Hit>& members) { members.field("damage", &Hit::damage); }
};

struct Died {};

void take_damage(const Hit& hit, Fighter& fighter, flinch::Step& step) {
  fighter.health -= hit.damage;
  std::printf("  takes %d, health %d\n", hit.damage, fighter.health);
  if (fighter.health <= 0) step.send(Died{});
}

flinch::Result<flinch::Definition<Fighter>> define_fighter() {
  flinch::Builder<Fighter> b;
  auto blocking = b.boolean("blocking");
  auto hit = b.message<Hit>("hit");
  auto died = b.message<Died>("died");

  auto body = b.layer("Body");
  auto alive = body.state("Alive").on(take_damage);
  auto open = alive.state("Open");
  auto shielded = alive.state("Shielded").on([](const Hit& light) {
    if (light.damage > 3) return false;
    std::printf("  blocks %d\n", light.damage);
    return true;
  });
  auto reeling = alive.state("Reeling").enter([] { std::puts("  the shield breaks"); });
  auto dead = body.state("Dead").enter([] { std::puts("  falls"); });

  open.to(shielded).when(blocking);
  shielded.to(reeling).on(hit).when(hit[&Hit::damage] >= 10);
  reeling.to(open).when(flinch::after(1));
  alive.to(dead).on(died);
  return b.build();
}

}  // namespace

int main() {
  const auto definition = define_fighter();
  if (!definition) {
    std::fputs(to_string(definition.diagnostics()).c_str(), stderr);
    return 1;
  }

  Fighter fighter;
  flinch::ReactionController controller{*definition};
  const auto frame = [&](std::initializer_list<int> blows) {
    controller.tick(fighter, 0.25);
    std::printf("%s\n", definition->path(controller.current()).c_str());
    for (const int damage : blows) controller.send(fighter, Hit{damage});
  };

  frame({2, 3});
  controller.set("blocking", true);
  frame({2, 5});
  frame({12});
  frame({11, 1});
  frame({});
}
