#include <benchmark/benchmark.h>

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "characters/beetle.hpp"
#include "characters/demo_hero.hpp"
#include "characters/hero.hpp"
#include "controllers.hpp"
#include "flinch/checkpoint.hpp"
#include "flinch/snapshot.hpp"
#include "plain_crowd.hpp"

// What it costs to copy agents out and back, and to hash them, as `rollback/METHOD/SUBJECT/AGENTS`. The
// counter is for one agent.
namespace bench {
namespace {

/// An action with a little data for each agent.
struct Age {
  struct Data {
    std::int32_t ticks = 0;
    static void describe(flinch::Members<Data>& members) { members.save("ticks", &Data::ticks); }
  };

  void execute(Data& data) const { ++data.ticks; }
};

template <class Character>
CountingModel plain() {
  return CountingModel{Character::model()};
}

CountingModel hero_with_data() {
  CountingModel hero = plain<Hero>();
  hero.registry.action("Age", Age{});
  hero.model.layers.front().states.front().actions.push_back({.type = "Age"});
  return hero;
}

/// Agents that have run `ticks`, and so are spread over their states. The workload has as many ticks again.
template <class Entrant>
struct Midway {
  using Character = typename Entrant::Character;

  Midway(std::size_t size, const CountingModel& model)
      : ticks(std::min<std::size_t>(workload_for<Character>(size).ticks() / 2, ticks_per_second)),
        names(model.names),
        entrant(workload_for<Character>(size), model) {
    Counts uncounted;
    entrant.reset();
    entrant.run_ticks(uncounted, 0, ticks);
  }

  Counts run_on() {
    Counts counts;
    entrant.run_ticks(counts, ticks, 2 * ticks);
    return counts;
  }

  std::size_t ticks;
  CountNames names;
  Entrant entrant;
};

template <class Entrant>
void enter_subject(const std::string& name, std::initializer_list<std::size_t> crowd_sizes,
                   CountingModel (*model)(), auto measure) {
  for (const std::size_t agents : crowd_sizes) {
    const std::string title = "rollback/" + name + "/" + std::to_string(agents);
    benchmark::RegisterBenchmark(title.c_str(), [=](benchmark::State& state) {
      Midway<Entrant> midway{agents, model()};
      measure(state, midway);
      report(state, agents);
    })->Unit(benchmark::kMicrosecond);
  }
}

bool enter_subjects(const std::string& method, auto measure) {
  enter_subject<Controllers<DemoHero>>(method + "/demo_hero", {1024}, plain<DemoHero>, measure);
  enter_subject<Controllers<Beetle>>(method + "/beetle", {1024}, plain<Beetle>, measure);
  enter_subject<PlainCrowd<Hero>>(method + "/crowd", {1024, 102400}, plain<Hero>, measure);
  enter_subject<PlainCrowd<Hero>>(method + "/crowd_with_data", {1024, 102400}, hero_with_data, measure);
  return true;
}

/// Times `take(holder, copy)` and then `restore(holder, copy)`, which return a `Result` or a `Status`. Fails
/// unless agents that have been rolled back count the same again.
template <class ControllerCopy, class CrowdCopy>
bool enter_copying(const std::string& method, auto take, auto restore) {
  return enter_subjects(method, [=](benchmark::State& state, auto& midway) {
    const std::span holders = midway.entrant.holders();
    constexpr bool are_controllers = std::is_same_v<typename decltype(holders)::value_type, Controller>;
    std::vector<std::conditional_t<are_controllers, ControllerCopy, CrowdCopy>> copies(holders.size());
    for (std::size_t i = 0; i < holders.size(); ++i) must(take(holders[i], copies[i]));
    const Outcome expected{.counts = midway.run_on(), .names = midway.names};
    for (std::size_t i = 0; i < holders.size(); ++i) must(restore(holders[i], copies[i]));
    while (state.KeepRunning()) {
      for (std::size_t i = 0; i < holders.size(); ++i) {
        must(take(holders[i], copies[i]));
        must(restore(holders[i], copies[i]));
      }
    }
    check(state, midway.run_on(), expected);
  });
}

/// Times `hash(holder)`. Fails unless the hashes change as the agents run on.
bool enter_hashing(const std::string& method, auto hash) {
  return enter_subjects(method, [=](benchmark::State& state, auto& midway) {
    const auto sum = [&] {
      std::uint64_t total = 0;
      for (const auto& holder : midway.entrant.holders()) total += hash(holder);
      return total;
    };
    const std::uint64_t before = sum();
    while (state.KeepRunning()) benchmark::DoNotOptimize(sum());
    midway.run_on();
    if (sum() == before) fail(state, "the hashes do not follow the agents");
  });
}

using Bytes = std::vector<std::byte>;

std::size_t hash_snapshot(const auto& holder) {
  static Bytes bytes;
  must(flinch::take_snapshot(holder, bytes));
  return std::hash<std::string_view>{}({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

const bool entered =
    enter_copying<Bytes, Bytes>(
        "snapshot", [](const auto& holder, auto& copy) { return flinch::take_snapshot(holder, copy); },
        [](auto& holder, const auto& copy) { return flinch::restore_snapshot(holder, copy); }) &&
    enter_hashing("snapshot_hash", [](const auto& holder) { return hash_snapshot(holder); }) &&
    enter_copying<flinch::Checkpoint, flinch::CrowdCheckpoint>(
        "checkpoint", [](const auto& holder, auto& copy) { return flinch::take_checkpoint(holder, copy); },
        [](auto& holder, const auto& copy) { return flinch::restore_checkpoint(holder, copy); }) &&
    enter_hashing("checksum", [](const auto& holder) { return flinch::checksum(holder); });

}  // namespace
}  // namespace bench
