#include <vector>

#include "allocations.hpp"
#include "flinch/controller.hpp"
#include "flinch/io.hpp"
#include "flinch/rehearsal.hpp"
#include "support/catch.hpp"

namespace flinch::test {
namespace {

TEST_CASE("ticking clips and reading their samples and events allocates nothing") {
  const auto definition = *rehearse(*io::load("test/stored/format_2/dancer.flinch.json"));
  ReactionController dancer{definition};
  Rehearsal rehearsal;
  std::vector<Sample> room(definition.most_samples());
  std::size_t samples = 0;
  std::size_t events = 0;
  const std::size_t before = allocations();
  dancer.set("y", 2.F);
  for (int tick = 0; tick < 200; ++tick) {
    if (tick % 50 == 40) dancer.fire("leap");
    dancer.tick(rehearsal, 1 / 60.0);
    samples += dancer.samples("Legs", room, 0.004).samples.size();
    for ([[maybe_unused]] const ClipEvent& event : dancer.events()) ++events;
  }
  const std::size_t after = allocations();
  CHECK(after == before);
  CHECK((samples > 200 && events > 4));
}

}  // namespace
}  // namespace flinch::test
