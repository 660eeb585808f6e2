// Sound and a HUD listen to two goblins through one hub, and the goblins know nothing of them.
#include "flinch/signals.hpp"

#include <cstdio>
#include <string>
#include <string_view>

#include "flinch/flinch.hpp"

namespace {

struct Goblin {
  const char* name;
};

void say(const Goblin& goblin, const char* verb, std::string_view subject) {
  std::printf("  %s %s %s\n", goblin.name, verb, std::string{subject}.c_str());
}

}  // namespace

int main() {
  flinch::Builder<Goblin> b;
  auto hp = b.integer("hp", 2);
  auto struck = b.trigger("struck");
  b.reaction("Flinch").when(struck && hp > 0).run(subtract(hp, 1));
  auto body = b.layer("Body");
  auto alive = body.state("Alive"), dead = body.state("Dead");
  alive.to(dead).when(hp <= 0);

  const auto definition = b.build();
  if (!definition) {
    std::fputs(to_string(definition.diagnostics()).c_str(), stderr);
    return 1;
  }

  flinch::Signals<Goblin> hub;
  hub.state_entered.connect([&](Goblin& goblin, flinch::State state, flinch::Step&) {
    if (state == dead) say(goblin, "enters", definition->path(state));
  });
  hub.state_exited.connect([&](Goblin& goblin, flinch::State state, flinch::Step&) {
    say(goblin, "leaves", definition->path(state));
  });
  hub.reaction.connect([&](Goblin& goblin, flinch::Reaction reaction, flinch::Step&) {
    say(goblin, "reacts with", definition->name(reaction));
  });
  hub.trigger_used.connect([&](Goblin& goblin, flinch::Parameter trigger, flinch::Step&) {
    say(goblin, "used", definition->name(trigger));
  });
  hub.trigger_lapsed.connect([&](Goblin& goblin, flinch::Parameter trigger, flinch::Step&) {
    say(goblin, "ignored", definition->name(trigger));
  });

  Goblin grub{"Grub"};
  Goblin snik{"Snik"};
  flinch::ReactionController grub_brain{*definition};
  flinch::ReactionController snik_brain{*definition};
  hub.attach(grub_brain);
  hub.attach(snik_brain);
  const auto frame = [&](int number, flinch::Agent& victim) {
    std::printf("frame %d\n", number);
    victim.fire(struck);
    grub_brain.tick(grub, 1 / 60.F);
    snik_brain.tick(snik, 1 / 60.F);
  };

  {
    // The HUD hears of changes for as long as its connection lives.
    const boost::signals2::scoped_connection hud = hub.parameter_changed.connect(
        [](Goblin& goblin, flinch::Parameter, flinch::Value value, flinch::Value old, flinch::Step&) {
          say(goblin, "has hp", flinch::to_string(old) + " -> " + flinch::to_string(value));
        });
    frame(1, grub_brain);
    frame(2, snik_brain);
  }
  frame(3, grub_brain);
  frame(4, grub_brain);
}
