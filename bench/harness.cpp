#include "harness.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <map>

#include "switch_hero.hpp"

namespace bench {
namespace {

constexpr const char* counter_name = "ns_per_agent_tick";
bool any_failed = false;

/// An iteration is one pass over the whole workload, with fresh agents.
void measure(benchmark::State& state, MakeContender make, std::size_t agents) {
  const Workload& workload = workload_for(agents);
  const Counts& expected = expected_counts(workload);
  const std::unique_ptr<Contender> contender = make(workload);
  while (state.KeepRunning()) {
    state.PauseTiming();
    contender->reset();
    Counts counts;
    state.ResumeTiming();
    contender->run(counts);
    benchmark::DoNotOptimize(counts);
    if (!contender->keeps_counts()) continue;
    if (const std::string wrong = differences(counts, expected); !wrong.empty()) return fail(state, wrong);
  }
  report(state, workload.agents() * workload.ticks());
}

/// The usual table, but for the "s" that it would put after a figure in nanoseconds.
class Table final : public benchmark::ConsoleReporter {
 public:
  Table() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& reports) override {
    std::vector<Run> runs = reports;
    for (Run& run : runs) {
      const auto counter = run.counters.find(counter_name);
      if (counter != run.counters.end()) counter->second.flags = benchmark::Counter::kDefaults;
    }
    ConsoleReporter::ReportRuns(runs);
  }
};

}  // namespace

bool enter(std::string_view name, std::initializer_list<std::size_t> crowd_sizes, MakeContender make) {
  for (const std::size_t agents : crowd_sizes) {
    const std::string title = "hero/" + std::string(name) + "/" + std::to_string(agents);
    benchmark::RegisterBenchmark(title.c_str(), measure, make, agents)->Unit(benchmark::kMillisecond);
  }
  return true;
}

const Counts& expected_counts(const Workload& workload) {
  static std::map<std::size_t, Counts> known;
  const auto [entry, is_new] = known.try_emplace(workload.agents());
  if (is_new) {
    OneByOne<SwitchHero> reference(workload);
    reference.reset();
    reference.run(entry->second);
  }
  return entry->second;
}

const Workload& workload_for(std::size_t agents) {
  static std::map<std::size_t, Workload> made;
  return made.try_emplace(agents, agents).first->second;
}

void report(benchmark::State& state, std::size_t agent_ticks_per_iteration) {
  // The inverse of a rate in billions a second.
  using benchmark::Counter;
  state.counters[counter_name] = Counter(static_cast<double>(agent_ticks_per_iteration) * 1e-9,
                                         Counter::kIsIterationInvariantRate | Counter::kInvert);
}

void fail(benchmark::State& state, const std::string& reason) {
  any_failed = true;
  state.SkipWithError(reason.c_str());
}

}  // namespace bench

int main(int argc, char** argv) {
  const bool own_format = std::any_of(argv, argv + argc, [](std::string_view argument) {
    return argument.starts_with("--benchmark_format");
  });
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  bench::Table table;
  const std::size_t benchmarks_run = benchmark::RunSpecifiedBenchmarks(own_format ? nullptr : &table);
  benchmark::Shutdown();
  return benchmarks_run == 0 || bench::any_failed ? 1 : 0;
}
