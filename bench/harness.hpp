#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "workload.hpp"

namespace benchmark {
class State;
}

namespace bench {

/// One way to run the hero workload. Its constructor takes the `Workload`, which outlives it, and may copy
/// the inputs into the layout that suits it. Only `run` is timed.
class Contender {
 public:
  virtual ~Contender() = default;

  /// Makes every agent anew, and starts it.
  virtual void reset() = 0;
  /// Takes all the inputs of each tick, ticks every agent, and counts.
  virtual void run(Counts& counts) = 0;
  /// False only for a floor, which does not do the whole job.
  [[nodiscard]] virtual bool keeps_counts() const { return true; }
};

using MakeContender = std::unique_ptr<Contender> (*)(const Workload&);

bool enter(std::string_view name, std::initializer_list<std::size_t> crowd_sizes, MakeContender make);

/// Registers `hero/NAME/AGENTS` for each size. A pass whose counts are not the switch's fails the program.
template <class Entrant>
bool enter(std::string_view name, std::initializer_list<std::size_t> crowd_sizes) {
  return enter(name, crowd_sizes, [](const Workload& workload) -> std::unique_ptr<Contender> {
    return std::make_unique<Entrant>(workload);
  });
}

/// A contender made of one `Hero` an agent, which starts when it is made and has `tick(input, counts)`.
template <class Hero>
class OneByOne final : public Contender {
 public:
  explicit OneByOne(const Workload& workload) : workload_(workload) {}

  void reset() override {
    heroes_.clear();
    heroes_ = std::vector<Hero>(workload_.agents());
  }

  void run(Counts& counts) override {
    for (std::size_t tick = 0; tick < workload_.ticks(); ++tick) {
      const Input* input = workload_.inputs(tick);
      for (Hero& hero : heroes_) hero.tick(*input++, counts);
    }
  }

 private:
  const Workload& workload_;
  std::vector<Hero> heroes_;
};

// For benchmarks that register themselves with Google Benchmark.

/// Made on first use, and kept.
[[nodiscard]] const Workload& workload_for(std::size_t agents);

/// What the hand-written switch counts: the standard for every contender.
[[nodiscard]] const Counts& expected_counts(const Workload& workload);

/// Sets the counter `ns_per_agent_tick`. Call it after the timing loop.
void report(benchmark::State& state, std::size_t agent_ticks_per_iteration);

/// Marks the benchmark as failed, and makes the program exit with status 1.
void fail(benchmark::State& state, const std::string& reason);

}  // namespace bench
