#include <benchmark/benchmark.h>

#include <cstdint>
#include <string>
#include <utility>

#include "flinch/compile.hpp"
#include "flinch/io.hpp"
#include "harness.hpp"

namespace bench {
namespace {

/// A ring of states, each with two transitions, an effect and an editor position.
std::string ring_of_states(std::int64_t count) {
  std::string text =
      R"({"flinch": 1, "parameters": {"x": "float", "go": "trigger"}, "layers": [{"name": "L", "states": [)";
  for (std::int64_t index = 0; index < count; ++index) {
    const std::string number = std::to_string(index);
    text +=
        R"({"name": "S)" + number + R"(", "enter": ["x += 1"], "meta": {"position": [0, )" + number + "]}, ";
    text += R"("transitions": [{"when": "go && x > )" + number + R"(", "to": "S)" +
            std::to_string((index + 1) % count);
    text += R"json("}, {"when": "after(1)", "to": "S0"}]},)json";
  }
  return text + "]}]}";
}

/// From text to a definition. Bytes a second stay level if the cost is linear.
void load(benchmark::State& state) {
  const std::string text = ring_of_states(state.range(0));
  while (state.KeepRunning()) {
    flinch::Result<flinch::Model> model = flinch::io::parse(text);
    if (!model || !flinch::compile(*model)) return fail(state, "the ring does not load");
  }
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(text.size()));
}

BENCHMARK(load)->Arg(600)->Arg(6000)->Arg(60000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace bench
