// Prints how many ticks a baked door takes to open, with all its memory from the game's own arena.
#include <cstdio>

#include "door.flinch.hpp"
#include "flinch/controller.hpp"

int main() {
  std::pmr::monotonic_buffer_resource arena(std::pmr::new_delete_resource());
  std::pmr::set_default_resource(std::pmr::null_memory_resource());

  flinch::ReactionController controller{*flinch::link(door::baked, &arena), &arena};
  controller.fire(door::push);
  controller.tick(0.1);
  int ticks = 0;
  for (; ticks < 100 && !controller.is_active(door::Open); ++ticks) controller.tick(0.1);
  std::printf("%d\n", ticks);
  return ticks < 100 ? 0 : 1;
}
