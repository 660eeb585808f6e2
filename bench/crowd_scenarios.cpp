#include <benchmark/benchmark.h>
#include <oneapi/tbb/combinable.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <string>

#include "bulk_hero.hpp"
#include "flinch/model.hpp"
#include "harness.hpp"

// What a crowd costs away from the hero workload's one thread and busy agents.
namespace bench {
namespace {

constexpr std::size_t agents = 102400;

/// Times `pass()`, which takes `agent_ticks`, on a crowd that is reset before each.
template <class Pass>
void measure(benchmark::State& state, StartedCrowd& started, std::size_t agent_ticks, const Pass& pass) {
  while (state.KeepRunning()) {
    state.PauseTiming();
    started.reset();
    state.ResumeTiming();
    pass();
  }
  report(state, agent_ticks);
}

void tick_and_count(flinch::Crowd<>& crowd, const InputColumns& inputs, flinch::Blocks blocks,
                    const Parameters& parameters, const Results& results, Counts& counts) {
  parameters.write(crowd, inputs, blocks);
  crowd.tick_blocks(blocks);
  results.count(counts, blocks);
}

/// The work of `crowd_masks` on oneTBB, by the clock on the wall.
void threads(benchmark::State& state) {
  const auto& workload = workload_for<Hero>(agents);
  const auto& ticks = columns_of(workload);
  StartedCrowd heroes{bulk_hero(), agents};
  flinch::Crowd<>& crowd = heroes.crowd;
  const auto parameters = Parameters::of<Hero>(crowd.definition());
  const Results results = hero_results(crowd);
  tbb::task_arena arena{static_cast<int>(state.range(0))};
  tbb::combinable<Counts> parts;
  const auto job = [&](const InputColumns& inputs, const tbb::blocked_range<std::size_t>& range) {
    tick_and_count(crowd, inputs, {range.begin(), range.end()}, parameters, results, parts.local());
  };
  measure(state, heroes, agents * ticks.size(), [&] {
    parts.clear();
    arena.execute([&] {
      for (const InputColumns& inputs : ticks) {
        crowd.begin_tick(fixed_step);
        tbb::parallel_for(
            tbb::blocked_range<std::size_t>{0, crowd.blocks().end, blocks_at_once},
            [&](const auto& range) { job(inputs, range); }, tbb::simple_partitioner{});
        crowd.end_tick();
      }
    });
  });
  Counts counts;
  parts.combine_each([&](const Counts& part) { counts += part; });
  check(state, counts, switch_outcome<Hero>(workload.agents()));
}

void write_changes(flinch::AnyCrowd& crowd, flinch::AgentId agent, const Parameters& parameters,
                   const Hero::Input& in, const Hero::Input* before) {
  const auto bools = [](const Hero::Input& i) {
    return std::array{i.grounded, i.left, i.right, i.on_wall, i.crouch};
  };
  const std::array fired{in.jump, in.attack, in.dash, in.hit};
  for (std::size_t i = 0; i < bools(in).size(); ++i) {
    if (before == nullptr || bools(in)[i] != bools(*before)[i])
      crowd.set(agent, parameters.bools[i].handle, bools(in)[i]);
  }
  for (std::size_t i = 0; i < fired.size(); ++i) {
    if (fired[i]) crowd.fire(agent, parameters.triggers[i].handle);
  }
  if (before == nullptr || in.hp != before->hp) crowd.set(agent, parameters.ints[0], in.hp);
  if (before == nullptr || in.vx != before->vx) crowd.set(agent, parameters.floats[0], in.vx);
  if (before == nullptr || in.vy != before->vy) crowd.set(agent, parameters.floats[1], in.vy);
}

/// One hero in a hundred, spread over every block, gets the workload's inputs by handle as they change.
/// The rest stand still.
void mostly_idle(benchmark::State& state) {
  const auto& workload = workload_for<Hero>(agents / 100);
  StartedCrowd heroes{bulk_hero(), agents};
  flinch::Crowd<>& crowd = heroes.crowd;
  const auto parameters = Parameters::of<Hero>(crowd.definition());
  const Results results = hero_results(crowd);
  const bool grounded = true;
  crowd.set(parameters.bools.front().handle, {&grounded, agents, 0});
  heroes.mark();
  Counts counts;
  measure(state, heroes, agents * workload.ticks(), [&] {
    counts = {};
    for (std::size_t tick = 0; tick < workload.ticks(); ++tick) {
      for (std::size_t busy = 0; busy < workload.agents(); ++busy) {
        write_changes(crowd, crowd.at(100 * busy), parameters, workload.inputs(tick)[busy],
                      tick == 0 ? nullptr : &workload.inputs(tick - 1)[busy]);
      }
      tick_in_parts(crowd, [&](flinch::Blocks blocks) {
        crowd.tick_blocks(blocks);
        results.count(counts, blocks);
      });
    }
  });
  check(state, counts, switch_outcome<Hero>(workload.agents()));
}

constexpr std::size_t groups = 20;
constexpr std::size_t leaves_a_group = 9;

std::string leaf_name(std::size_t group, std::size_t leaf) {
  return 'G' + std::to_string(group) + "/L" + std::to_string(leaf % leaves_a_group);
}

/// The hero's parameters and reactions, with 200 states. Each leaf has three transitions within its group.
flinch::Definition<> many_states() {
  const flinch::Definition<> hero = bulk_hero();
  flinch::Model model = hero.model();
  std::vector<flinch::model::State>& states = model.layers.front().states;
  states.assign(groups, {});
  for (std::size_t group = 0; group < groups; ++group) {
    states[group].name = 'G' + std::to_string(group);
    states[group].transitions.push_back({.when = "hit", .target = leaf_name(group, 0), .reenter = true});
    for (std::size_t leaf = 0; leaf < leaves_a_group; ++leaf) {
      flinch::model::State& state = states[group].states.emplace_back();
      state.name = 'L' + std::to_string(leaf);
      state.transitions = {
          {.when = "jump && grounded", .target = leaf_name(group, leaf + 1)},
          {.when = "on_wall && vy > " + std::to_string(leaf), .target = leaf_name(group, leaf + 2)},
          {.when = "after(0.15)", .target = leaf_name(group, leaf + 4)}};
    }
  }
  return *hero.revise(model);
}

/// The agents of every block are spread over all the leaves of `range(0)` states' worth of groups.
void states_200(benchmark::State& state) {
  const auto& ticks = columns_of(workload_for<Hero>(agents));
  StartedCrowd started{many_states(), agents};
  flinch::Crowd<>& crowd = started.crowd;
  const auto occupied_groups = static_cast<std::size_t>(state.range(0)) / (leaves_a_group + 1);
  std::vector<flinch::State> leaves;
  for (std::size_t leaf = 0; leaf < occupied_groups * leaves_a_group; ++leaf) {
    leaves.push_back(*crowd.definition().state(leaf_name(leaf / leaves_a_group, leaf)));
  }
  for (std::size_t index = 0; index < agents; ++index) {
    crowd.visit(crowd.at(index),
                [&](auto& controller) { controller.change_to(leaves[index % leaves.size()]); });
  }
  started.mark();
  const auto parameters = Parameters::of<Hero>(crowd.definition());
  measure(state, started, agents * ticks.size(), [&] {
    for (const InputColumns& inputs : ticks) {
      tick_in_parts(crowd, [&](flinch::Blocks blocks) {
        parameters.write(crowd, inputs, blocks);
        crowd.tick_blocks(blocks);
      });
    }
  });
}

BENCHMARK(threads)->Name("crowd/threads")->Arg(1)->Arg(2)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(mostly_idle)->Name("crowd/mostly_idle")->Unit(benchmark::kMillisecond);
BENCHMARK(states_200)->Name("crowd/states_200")->Arg(10)->Arg(200)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace bench
