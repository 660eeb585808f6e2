#include <algorithm>
#include <cstdio>

#include "flinch/flinch.hpp"
#include "flinch/io.hpp"

namespace {

struct Player {
  void leap() { rise = 4; }
  void steer(float dt) { x += 3 * dt; }

  float x = 0;
  float height = 0;
  float rise = 0;
};

int report(const flinch::Diagnostics& errors) {
  std::fputs(to_string(errors).c_str(), stderr);
  return 1;
}

}  // namespace

int main() {
  flinch::Registry registry;
  registry.function("leap", &Player::leap).function("steer", &Player::steer);

  const auto model = flinch::io::load(EXAMPLES_FOLDER "/tutorial.flinch.json");
  if (!model) return report(model.diagnostics());
  const auto definition = flinch::compile<Player>(*model, registry);
  if (!definition) return report(definition.diagnostics());

  Player player;
  flinch::ReactionController controller{*definition};
  controller.set("right", true);
  controller.fire("jump");

  constexpr float dt = 0.25F;
  for (int frame = 0; frame < 4; ++frame) {
    controller.set("grounded", player.height == 0);
    controller.tick(player, dt);
    player.height = std::max(0.0F, player.height + player.rise * dt);
    player.rise -= 16 * dt;
    std::printf("%s at %g, %g\n", definition->path(controller.current()).c_str(), player.x, player.height);
  }
}
