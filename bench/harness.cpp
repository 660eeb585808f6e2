#include "harness.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <vector>

namespace bench {
namespace {

constexpr const char* counter_name = "ns_per_agent_tick";
bool any_failed = false;

/// An iteration is one pass over the whole workload, with fresh agents.
void measure(benchmark::State& state, const MakeContender& make, const Expect& expect, std::size_t agents) {
  const Outcome expected = expect(agents);
  const std::unique_ptr<Contender> contender = make(agents);
  while (state.KeepRunning()) {
    state.PauseTiming();
    contender->reset();
    Counts counts;
    state.ResumeTiming();
    contender->run(counts);
    benchmark::DoNotOptimize(counts);
    if (contender->keeps_counts() && !check(state, counts, expected)) return;
  }
  report(state, expected.agent_ticks);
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

bool enter(const std::string& name, std::initializer_list<std::size_t> crowd_sizes, const MakeContender& make,
           const Expect& expect) {
  for (const std::size_t agents : crowd_sizes) {
    const std::string title = name + "/" + std::to_string(agents);
    benchmark::RegisterBenchmark(title.c_str(), measure, make, expect, agents)->Unit(benchmark::kMillisecond);
  }
  return true;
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

bool check(benchmark::State& state, const Counts& counts, const Outcome& expected) {
  const std::string wrong = differences(counts, expected.counts, expected.names);
  if (!wrong.empty()) fail(state, wrong);
  return wrong.empty();
}

}  // namespace bench

int main(int argc, char** argv) {
  const bool own_format = std::any_of(argv, argv + argc, [](std::string_view argument) {
    return argument.starts_with("--benchmark_format");
  });
  benchmark::Initialize(&argc, argv);
  // Enough to check the counts, and too little to time.
  if (argc == 2 && argv[1] == std::string_view{"--short_workloads"}) {
    bench::least_agent_ticks = 100'000;
    --argc;
  }
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  bench::Table table;
  const std::size_t benchmarks_run = benchmark::RunSpecifiedBenchmarks(own_format ? nullptr : &table);
  benchmark::Shutdown();
  return benchmarks_run == 0 || bench::any_failed ? 1 : 0;
}
