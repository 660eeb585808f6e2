// Builds, runs and rolls back a controller, with all its memory from the game's own arena.
#include <array>

#include "flinch/flinch.hpp"

namespace {

struct Player {
  int jumps = 0;
};

}  // namespace

int main() {
  static std::array<std::byte, 1U << 20U> storage;
  std::pmr::monotonic_buffer_resource arena(storage.data(), storage.size(), std::pmr::null_memory_resource());
  std::pmr::set_default_resource(std::pmr::null_memory_resource());

  flinch::Builder<Player> b;
  auto grounded = b.boolean("grounded");
  auto jump = b.trigger("jump");
  b.reaction("Jump").when(jump && grounded).run([](Player& player) { ++player.jumps; });
  auto body = b.layer("Body");
  auto idle = body.state("Idle");
  auto air = body.state("Air");
  idle.to(air).when(jump);
  const auto definition = b.build(&arena);
  if (!definition) return 1;

  Player player;
  flinch::ReactionController controller{*definition, &arena};
  std::vector<std::byte> before;
  if (!take_snapshot(controller, before)) return 2;
  controller.set(grounded, true);
  controller.fire(jump);
  controller.tick(player, 1 / 60.F);
  if (player.jumps != 1 || !controller.is_active(air)) return 3;
  return restore_snapshot(controller, before) && !controller.is_active(air) ? 0 : 4;
}
