#include <algorithm>
#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "flinch/crowd.hpp"
#include "flinch/flinch.hpp"
#include "job_system.hpp"
#include "support/catch.hpp"

namespace flinch {
namespace {

/// Calls `work(blocks)` on oneTBB's workers. The counters repeat, where ThreadSanitizer can see it, what
/// oneTBB promises: jobs begin after the call and end before it returns. They order no job after another.
template <class Work>
void share_out(int workers, Blocks blocks, const Work& work) {
  struct Shared {
    std::atomic<const Work*> work;
    mutable std::atomic<std::size_t> done;
  };
  static Shared shared;
  shared.done.store(0, std::memory_order_relaxed);
  shared.work.store(&work, std::memory_order_release);
  const test::Job job = [](const void* data, std::size_t begin, std::size_t end) {
    const auto& common = *static_cast<const Shared*>(data);
    (*common.work.load(std::memory_order_acquire))(Blocks{begin, end});
    common.done.fetch_add(end - begin, std::memory_order_release);
  };
  test::run_jobs(workers, blocks.end, job, &shared);
  REQUIRE(shared.done.load(std::memory_order_acquire) == blocks.end);
}

struct Rat {
  AnyCrowd* crowd = nullptr;
  std::uint64_t calls = 0;
};

struct Outcome {
  bool operator==(const Outcome&) const = default;

  std::vector<std::byte> snapshot;
  std::vector<std::uint64_t> calls;
  std::size_t chases = 0;
  std::size_t size = 0;
};

/// With no workers, by whole ticks.
Outcome run_rats(int workers) {
  constexpr std::size_t agents = 6 * agents_per_block + 100;
  Builder<Rat> builder;
  const auto distance = builder.real("distance");
  const Int bites = builder.integer("bites");
  const Trigger bitten = builder.trigger("bitten");
  builder.reaction("Bleed").when(bitten).run(add(bites, 1));
  auto brain = builder.layer("Brain");
  auto wait = brain.state("Wait");
  auto chase = brain.state("Chase");
  auto bite = brain.state("Bite");
  wait.to(chase).when(distance < 20.F);
  chase.to(bite).when(distance < 5.F);
  chase.to(wait).when(after(0.05));
  bite.to(wait).when(after(0.02));
  bite.enter([bites, bitten](Rat& rat, Step& step) {
    const AgentId self = rat.crowd->agent_of(step);
    rat.calls = detail::hash_word(self.index, rat.calls);
    if (rat.calls % 8 == 0) rat.crowd->add();
    // Most likely in another worker's block.
    const AgentId victim{static_cast<std::uint32_t>(rat.calls % 1000), 1};
    if (rat.calls % 16 == 1) rat.crowd->remove(rat.calls % 32 == 1 ? self : victim);
    const AgentId other{static_cast<std::uint32_t>(rat.calls % agents), 1};
    if (!rat.crowd->contains(other)) return;
    const auto seen = rat.crowd->get(other, bites) + rat.crowd->time_in(other, "Wait").units();
    rat.calls = detail::hash_word(static_cast<std::uint64_t>(seen), rat.calls);
    rat.crowd->fire(other, bitten);
  });

  Crowd<Rat> crowd = *Crowd<Rat>::create(*builder.build());
  while (crowd.size() < agents) crowd.add();
  const Selection chasing = crowd.entered(chase);
  std::vector<Rat> rats;
  std::vector<float> distances;
  std::atomic<std::size_t> chases{0};
  for (std::uint64_t tick = 0; tick < 10; ++tick) {
    rats.resize(crowd.extent(), {&crowd});
    distances.resize(crowd.extent());
    for (std::size_t index = 0; index < distances.size(); ++index) {
      distances[index] = static_cast<float>(detail::hash_word(index, tick) % 100);
    }
    if (workers == 0) {
      crowd.set(distance, distances);
      crowd.tick(rats, 1.0 / 60);
      continue;
    }
    REQUIRE(crowd.begin_tick(1.0 / 60) == Status::ok);
    share_out(workers, crowd.blocks(), [&](Blocks blocks) {
      const std::size_t first = blocks.begin * agents_per_block;
      const std::size_t end = std::min(blocks.end * agents_per_block, distances.size());
      crowd.set(distance, std::span{distances}.subspan(first, end - first), first);
      crowd.tick_blocks(rats, blocks);
      chases.fetch_add(chasing.in(blocks).count(), std::memory_order_relaxed);
    });
    crowd.end_tick();
  }

  Outcome outcome{.snapshot = {}, .calls = {}, .chases = chases, .size = crowd.size()};
  REQUIRE(take_snapshot(crowd, outcome.snapshot));
  for (const Rat& rat : rats) outcome.calls.push_back(rat.calls);
  REQUIRE(crowd.extent() > agents);
  return outcome;
}

TEST_CASE("a crowd's results are the same for any number of workers") {
  const Outcome alone = run_rats(1);
  REQUIRE(alone.chases > 1000);
  for (const int workers : {2, 3, 8}) {
    CAPTURE(workers);
    REQUIRE((run_rats(workers) == alone));
  }
  const Outcome whole = run_rats(0);
  REQUIRE((whole.snapshot == alone.snapshot));
  REQUIRE((whole.calls == alone.calls));
}

}  // namespace
}  // namespace flinch
