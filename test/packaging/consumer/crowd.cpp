// Ticks a crowd whose memory is the game's own arena.
#include "flinch/crowd.hpp"

#include "flinch/flinch.hpp"

int main() {
  std::pmr::monotonic_buffer_resource arena(std::pmr::new_delete_resource());
  std::pmr::set_default_resource(std::pmr::null_memory_resource());

  flinch::Builder b;
  auto hp = b.integer("hp");
  b.reaction("Flee").when(hp < 10);
  const auto definition = b.build(&arena);
  if (!definition) return 1;
  auto crowd = flinch::Crowd<>::create(*definition, &arena);
  if (!crowd) return 2;
  for (int i = 0; i < 100; ++i) crowd->set(crowd->add(), hp, i);
  crowd->tick(1 / 60.F);
  return crowd->reacting("Flee").count() == 10 ? 0 : 3;
}
