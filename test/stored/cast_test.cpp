// Stored agents that use the language and playback, which format 1 does not have.

#include <cmath>
#include "flinch/crowd.hpp"
#include "flinch/io.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/saved_game.hpp"
#include "flinch/script.hpp"
#include "flinch/snapshot.hpp"
#include "support/catch.hpp"

namespace flinch {
namespace {

std::string cast_path(const std::string& file) { return "test/stored/format_2/" + file; }

Definition<Rehearsal> cast_definition(const std::string& name) {
  return *rehearse(*io::load(cast_path(name + ".flinch.json")));
}

std::vector<std::byte> cast_bytes(const std::string& file) {
  const std::string text = *io::read_file(cast_path(file));
  const auto bytes = std::as_bytes(std::span{text});
  return {bytes.begin(), bytes.end()};
}

/// It began a leap two ticks ago, one frame in.
void check_dancer(const Agent& dancer) {
  CHECK((dancer.is_active("Leap") && dancer.is_fading("Legs")));
  CHECK(std::abs(dancer.progress("Legs") - 3 / 60.0 / 0.35) < 1e-6);
  CHECK(dancer.get<std::int32_t>("steps") == 2);
}

TEST_CASE("A stored dancer and a stored duellist open whole") {
  const std::string name = GENERATE("dancer", "duellist");
  const bool is_save = GENERATE(false, true);
  const std::vector<std::byte> bytes = cast_bytes(name + (is_save ? ".save" : ".snapshot"));
  ReactionController controller{cast_definition(name)};
  REQUIRE(
      to_string((is_save ? load_game(controller, bytes) : restore_snapshot(controller, bytes)).diagnostics())
          .empty());
  std::vector<std::byte> again;
  REQUIRE(take_snapshot(controller, again));
  CHECK((again == cast_bytes(name + ".snapshot")));
  if (name == "dancer") return check_dancer(controller);

  // It is rolling, and an order waits for the roll to end.
  Rehearsal rehearsal;
  const char* script =
      "expect in(Roll) && hp == 37 && target == 77 && weapon == sword\ntick 25\nexpect weapon == bow && "
      "target == 9";
  CHECK(to_string(io::run_script(controller, rehearsal, script).diagnostics()).empty());
}

TEST_CASE("A stored crowd of dancers opens whole") {
  auto crowd = *Crowd<Rehearsal>::create(cast_definition("dancer"));
  REQUIRE(to_string(restore_snapshot(crowd, cast_bytes("dancer.crowd")).diagnostics()).empty());
  std::vector<std::byte> again;
  REQUIRE(take_snapshot(crowd, again));
  CHECK((again == cast_bytes("dancer.crowd")));
  CHECK(crowd.visit(crowd.at(1), [](auto& agent) { check_dancer(agent); }) == Status::ok);
}

}  // namespace
}  // namespace flinch
