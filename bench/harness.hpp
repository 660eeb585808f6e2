#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

#include "counts.hpp"
#include "workload.hpp"

namespace benchmark {
class State;
}

namespace bench {

/// One way to run a workload. Its constructor takes the `Workload`, which outlives it, and may copy the
/// inputs into the layout that suits it. Only `run` is timed.
class Contender {
 public:
  virtual ~Contender() = default;

  /// Makes every agent anew, and starts it.
  virtual void reset() = 0;
  /// For each tick: takes all the inputs, ticks every agent, delivers the hits, and counts.
  virtual void run(Counts& counts) = 0;
  /// False only for a floor, which does not do the whole job.
  [[nodiscard]] virtual bool keeps_counts() const { return true; }
};

/// What one pass over a workload comes to.
struct Outcome {
  std::size_t agent_ticks = 0;
  Counts counts;
  CountNames names;
};

/// That of the hand-written switch. Throws if the workload misses a reaction or a state.
template <class Character>
[[nodiscard]] const Outcome& switch_outcome(std::size_t agents);

/// Both take the number of agents.
using MakeContender = std::function<std::unique_ptr<Contender>(std::size_t)>;
using Expect = std::function<Outcome(std::size_t)>;

/// Registers `NAME/AGENTS` for each size. A pass whose counts are not as expected fails the program.
bool enter(const std::string& name, std::initializer_list<std::size_t> crowd_sizes, const MakeContender& make,
           const Expect& expect);

/// Registers `CHARACTER/NAME/AGENTS`, which must count as the character's switch does.
template <class Entrant>
bool enter(std::string_view name, std::initializer_list<std::size_t> crowd_sizes) {
  using Character = typename Entrant::Character;
  return enter(
      std::string{Character::name}.append("/").append(name), crowd_sizes,
      [](std::size_t agents) { return std::make_unique<Entrant>(workload_for<Character>(agents)); },
      switch_outcome<Character>);
}

// For benchmarks that register themselves with Google Benchmark.

/// Sets the counter `ns_per_agent_tick`. Call it after the timing loop.
void report(benchmark::State& state, std::size_t agent_ticks_per_iteration);

/// Marks the benchmark as failed, and makes the program exit with status 1.
void fail(benchmark::State& state, const std::string& reason);

/// Fails the benchmark, and returns false, if the counts are not as expected.
bool check(benchmark::State& state, const Counts& counts, const Outcome& expected);

}  // namespace bench
