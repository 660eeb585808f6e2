#include <optional>
#include <thread>

#include "flinch/analysis.hpp"
#include "flinch/explain.hpp"
#include "flinch/io.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/reload.hpp"
#include "flinch/snapshot.hpp"
#include "support/catch.hpp"
#include "support/play.hpp"

namespace flinch {
namespace {

/// Does all that reads a definition, and gives what came of it. Catch2's assertions are not for threads.
std::string live(const Definition<Rehearsal>& definition, std::uint64_t seed) {
  ReactionController controller(definition);
  Recorder recorder;
  recorder.attach(controller);
  test::Play play(definition, seed);
  Rehearsal rehearsal;
  std::string outcome = to_string(analyse(definition)) + to_string(definition.state("Petrol").diagnostics());
  std::vector<std::byte> bytes;
  for (int round = 0; round < 20; ++round) {
    for (int tick = 0; tick < 50; ++tick) play.tick(controller, rehearsal);
    outcome += definition.path(controller.current()) + to_string(*recorder.latest().explain("Jump"));
    if (!take_snapshot(controller, bytes) || !restore_snapshot(controller, bytes)) return {};
  }
  const Result<Definition<Rehearsal>> revised = definition.revise(definition.model());
  if (!revised || !reload(controller, *revised) || !take_snapshot(controller, bytes)) return {};
  return outcome.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

TEST_CASE("Threads that share a definition get what each would get alone") {
  constexpr std::size_t thread_count = 8;
  const Result<Model> model = io::load("test/stored/format_1/guard.flinch.json");
  REQUIRE(model);

  std::array<std::string, thread_count> outcomes;
  std::vector<std::thread> threads;
  {
    // Each thread has a copy, so one of them releases the tables.
    const Definition<Rehearsal> shared = *rehearse(*model);
    for (std::size_t i = 0; i < thread_count; ++i) {
      threads.emplace_back([shared, i, &outcomes] { outcomes[i] = live(shared, i); });
    }
  }
  for (std::thread& thread : threads) thread.join();

  for (std::size_t i = 0; i < thread_count; ++i) {
    CHECK(!outcomes[i].empty());
    CHECK(outcomes[i] == live(*rehearse(*model), i));
  }
}

}  // namespace
}  // namespace flinch
