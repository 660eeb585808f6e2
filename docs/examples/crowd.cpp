// Ten thousand villagers flee from a wolf. The game writes columns, ticks once, and reads the results in
// bulk.
#include "flinch/crowd.hpp"

#include <cmath>
#include <cstdio>
#include <vector>

#include "flinch/flinch.hpp"

namespace {

struct Villager {
  float x = 0;
  float wolf_distance = 0;
  bool has_screamed = false;
};

}  // namespace

int main() {
  flinch::Builder<Villager> builder;
  const auto wolf_distance = builder.real("wolf_distance");
  const auto bitten = builder.trigger("bitten");
  auto mind = builder.layer("Mind");
  auto work = mind.state("Work");
  auto flee = mind.state("Flee");
  auto dead = mind.state("Dead");
  mind.to(dead).when(bitten);
  work.to(flee).when(wolf_distance < 10.F);
  flee.to(work).when(held(wolf_distance > 15.F, 0.5));
  // A callback costs only the agents that run it.
  dead.enter([](Villager& villager) { villager.has_screamed = true; });

  auto crowd = flinch::Crowd<Villager>::create(*builder.build());
  if (!crowd) {
    std::fputs(to_string(crowd.diagnostics()).c_str(), stderr);
    return 1;
  }

  // An agent's index is its row in the game's own arrays.
  std::vector<Villager> villagers(10'000);
  for (std::size_t i = 0; i < villagers.size(); ++i)
    villagers[crowd->add().index].x = static_cast<float>(i) / 64;

  const flinch::Selection fleeing = crowd->active(flee);
  const flinch::Selection dying = crowd->entered(dead);
  std::vector<std::byte> checkpoint;
  std::size_t screams = 0;
  for (int tick = 1; tick <= 192; ++tick) {
    const float wolf = static_cast<float>(tick) / 4;
    for (Villager& villager : villagers) villager.wolf_distance = std::abs(villager.x - wolf);
    crowd->set(wolf_distance, {villagers, &Villager::wolf_distance});
    if (tick % 32 == 0) crowd->fire(crowd->at(static_cast<std::size_t>(tick)), bitten);

    if (crowd->tick(villagers, 1.0 / 64) != flinch::Status::ok) return 1;

    fleeing.for_each([&](std::uint32_t i) { villagers[i].x += villagers[i].x < wolf ? -0.125F : 0.125F; });
    dying.for_each([&](std::uint32_t i) {
      screams += villagers[i].has_screamed ? 1U : 0U;
      crowd->remove(crowd->at(i));
    });
    if (tick % 64 != 0) continue;
    std::printf("after %d s: %zu villagers, %zu fleeing, %zu screams\n", tick / 64, crowd->size(),
                fleeing.count(), screams);
    if (tick == 64 && !take_snapshot(*crowd, checkpoint)) return 1;
  }

  if (!restore_snapshot(*crowd, checkpoint)) return 1;
  std::printf("rolled back: %zu villagers, %zu fleeing\n", crowd->size(), fleeing.count());
}
