// A hero that was compiled when the game was built. It ticks, plays its clips and rolls back, and links only
// flinch::runtime.
#include <cstdio>
#include <flinch/checkpoint.hpp>
#include <flinch/controller.hpp>
#include <flinch/registry.hpp>
#include <vector>

#include "hero.flinch.hpp"

namespace {

struct Player {
  void leap() { frames_in_air = 20; }

  int frames_in_air = 0;
};

void play(flinch::ReactionController<Player>& controller, Player& player, int first_frame, int end) {
  std::vector<flinch::Sample> room(controller.definition().most_samples());
  for (int frame = first_frame; frame < end; ++frame) {
    controller.set(hero::grounded, player.frames_in_air-- <= 0);
    if (frame == 30) controller.fire(hero::jump);
    if (frame == 60) controller.fire(hero::attack);
    controller.tick(player, 1 / 60.F);

    if (controller.is_reacting(hero::Jump)) std::printf("%d: jumps\n", frame);
    for (const flinch::ClipEvent& event : controller.events())
      std::printf("%d: %s\n", frame, event == hero::events::blade ? "cuts" : "steps");
    for (const flinch::Sample& sample : controller.samples(hero::Body, room)) {
      if (frame == 72 && *sample.clip == hero::clips::slash)
        std::printf("72: sprite %u of the slash\n", sample.frame);
    }
  }
}

}  // namespace

int main() {
  flinch::Registry registry;
  registry.function("leap", &Player::leap);
  const auto definition = flinch::link<Player>(hero::baked, registry);
  if (!definition) {
    std::fputs(to_string(definition.diagnostics()).c_str(), stderr);
    return 1;
  }

  Player player;
  flinch::ReactionController controller{*definition};
  controller.set(hero::vx, 4);
  controller.set(hero::weapon, hero::enums::weapon::sword);
  play(controller, player, 0, 55);

  flinch::Checkpoint checkpoint;
  const Player saved = player;
  if (!take_checkpoint(controller, checkpoint)) return 1;
  play(controller, player, 55, 80);

  std::puts("rolls back to 55");
  if (!restore_checkpoint(controller, checkpoint)) return 1;
  player = saved;
  play(controller, player, 55, 80);
}
