// A platformer character as four reactions, with no states. The game's own enum names the parameters.
#include <cstdio>

#include "flinch/flinch.hpp"

namespace {

enum class Input { left, right, jump, grounded };

struct Player {
  float x = 0;
  float y = 0;
  float rise = 0;
  bool faces_left = false;

  void leap() { rise = 8; }
  void fall(float dt) {
    y += rise * dt;
    rise = y > 0 ? rise - 32 * dt : 0;
  }
};

flinch::Result<flinch::Definition<Player>> define_player() {
  flinch::Builder<Player> b;
  auto left = b.boolean(Input::left, "left");
  auto right = b.boolean(Input::right, "right");
  auto grounded = b.boolean(Input::grounded, "grounded");
  auto jump = b.trigger(Input::jump, "jump").buffer(0.25);

  b.reaction("Jump").when(jump && grounded).run(&Player::leap);
  b.reaction("MoveLeft").when(left && !right).run([](Player& p, float dt) { p.x -= 4 * dt; });
  b.reaction("MoveRight").when(right && !left).run([](Player& p, float dt) { p.x += 4 * dt; });
  b.reaction("Face").when(left != right).run([left](Player& p, flinch::Step& step) {
    p.faces_left = step.get(left);
  });
  return b.build();
}

}  // namespace

int main() {
  const auto definition = define_player();
  if (!definition) {
    std::fputs(to_string(definition.diagnostics()).c_str(), stderr);
    return 1;
  }

  Player player;
  flinch::ReactionController controller{*definition};
  constexpr float dt = 1 / 8.F;
  for (int frame = 1; frame <= 8; ++frame) {
    controller.set(Input::right, frame <= 3);
    controller.set(Input::left, frame >= 5);
    controller.set(Input::grounded, player.y <= 0);
    // The second press comes in mid-air, and the buffer keeps it for the landing.
    if (frame == 2 || frame == 6) controller.fire(Input::jump);

    controller.tick(player, dt);
    player.fall(dt);
    std::printf("%d: x %4.1f  y %3.1f  facing %s%s\n", frame, player.x, player.y,
                player.faces_left ? "left" : "right", controller.is_reacting("Jump") ? "  jump!" : "");
  }
}
