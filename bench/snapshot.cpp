#include "flinch/snapshot.hpp"

#include <benchmark/benchmark.h>

#include <cstddef>
#include <vector>

#include "flinch/controller.hpp"
#include "flinch/io.hpp"
#include "flinch/rehearsal.hpp"
#include "harness.hpp"

namespace bench {
namespace {

/// Takes or restores one snapshot of the hero, a minute into its run.
void snapshot(benchmark::State& state, bool restores) {
  flinch::ReactionController hero{*flinch::rehearse(*flinch::io::load(FLINCH_HERO_FILE))};
  flinch::Rehearsal rehearsal;
  hero.set("grounded", true);
  hero.set("vx", 3);
  for (int tick = 0; tick < 3600; ++tick) hero.tick(rehearsal, 1.0 / 60);

  std::vector<std::byte> bytes;
  bool worked{flinch::take_snapshot(hero, bytes)};
  for ([[maybe_unused]] const auto iteration : state) {
    worked &= static_cast<bool>(restores ? flinch::restore_snapshot(hero, bytes)
                                         : flinch::take_snapshot(hero, bytes));
  }
  if (!worked) fail(state, "a snapshot was refused");
  state.counters["bytes"] = static_cast<double>(bytes.size());
}

BENCHMARK_CAPTURE(snapshot, take, false);
BENCHMARK_CAPTURE(snapshot, restore, true);

}  // namespace
}  // namespace bench
