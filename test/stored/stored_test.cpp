// The files under format_1/ and format_2/ are what users of those formats have on disk. They are never edited
// or made again.

#include "flinch/crowd.hpp"
#include "flinch/io.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/reload.hpp"
#include "flinch/saved_game.hpp"
#include "flinch/script.hpp"
#include "flinch/snapshot.hpp"
#include "game/replay.hpp"
#include "support/catch.hpp"

namespace flinch {
namespace {

std::string stored(const std::string& extension, const std::string& name = "guard", int format = 1) {
  const Result<std::string> bytes =
      io::read_file("test/stored/format_" + std::to_string(format) + "/" + name + "." + extension);
  REQUIRE(to_string(bytes.diagnostics()).empty());
  return *bytes;
}

Definition<Rehearsal> stored_definition(const std::string& name = "guard") {
  const Result<Model> model = io::parse(stored("flinch.json", name));
  REQUIRE(to_string(model.diagnostics()).empty());
  const Result<Definition<Rehearsal>> definition = rehearse(*model);
  REQUIRE(definition);
  return *definition;
}

TEST_CASE("A stored definition and script give the stored trace") {
  std::string trace;
  CHECK(io::run_script(stored_definition(), stored("script"), [&](std::string_view line) {
    trace += line;
    return true;
  }));
  CHECK(trace == stored("trace"));
}

TEST_CASE("A stored snapshot and a stored saved game go on from where they were") {
  const std::string extension = GENERATE("snapshot", "save");
  const std::string text = stored(extension, "guard", GENERATE(1, 2));
  const auto bytes = std::as_bytes(std::span{text});
  ReactionController guard(stored_definition());
  const Result<void> opened = extension == "save" ? load_game(guard, bytes) : restore_snapshot(guard, bytes);
  REQUIRE(to_string(opened.diagnostics()).empty());

  // Seven ticks in, it was stunned in mid-fight a tick ago, has left the ground, and has a jump waiting.
  CHECK(guard.time() == Duration::from_units(7 * Duration(1 / 60.0).units()));
  CHECK(guard.is_active("Stunned"));
  CHECK(guard.stack_depth() == 1);
  CHECK(guard.get<std::int32_t>("hp") == 7);
  CHECK(guard.get<float>("distance") == 1.25F);
  CHECK(guard.get<bool>("alarm"));

  Rehearsal rehearsal{{true}};
  guard.tick(rehearsal, 1 / 60.0);
  CHECK(guard.is_reacting("Jump"));
  for (int tick = 0; tick < 3; ++tick) guard.tick(rehearsal, 1 / 60.0);
  CHECK(guard.is_active("Stunned"));
  guard.tick(rehearsal, 1 / 60.0);
  CHECK(guard.is_active("Stand"));
  CHECK(guard.is_active("Swing"));
}

TEST_CASE("A stored crowd goes on from where it was") {
  const std::string text = stored("crowd", "guard", GENERATE(1, 2));
  auto crowd = *Crowd<Rehearsal>::create(stored_definition());
  REQUIRE(to_string(restore_snapshot(crowd, std::as_bytes(std::span{text})).diagnostics()).empty());

  // An agent that has not started, a free index, and the guard of the stored snapshot.
  CHECK(crowd.size() == 2);
  CHECK_FALSE(crowd.at(1));
  const AgentId guard = crowd.at(2);
  CHECK(crowd.is_active(guard, "Stunned"));
  std::vector<Rehearsal> rehearsals(3, Rehearsal{{true}});
  crowd.tick(rehearsals, 1 / 60.0);
  CHECK(crowd.reacting("Jump").contains(guard));
  for (int tick = 0; tick < 3; ++tick) crowd.tick(rehearsals, 1 / 60.0);
  CHECK(crowd.is_active(guard, "Stunned"));
  crowd.tick(rehearsals, 1 / 60.0);
  CHECK(crowd.is_active(guard, "Swing"));
}

TEST_CASE("A stored crowd with no stack goes on from where it was") {
  const std::string text = stored("crowd", "sentry", GENERATE(1, 2));
  auto crowd = *Crowd<Rehearsal>::create(stored_definition("sentry"));
  REQUIRE(to_string(restore_snapshot(crowd, std::as_bytes(std::span{text})).diagnostics()).empty());
  const auto ticks = [](std::int64_t count) {
    return Duration::from_units(count * Duration(1 / 60.0).units());
  };

  // One has dozed for 100 ticks, with an alarm latched and a knock two ticks old. Index 1 is free. The next
  // was scanning until noise started a fight three ticks ago, and has just fired. One is stopped, and one is
  // new.
  CHECK(crowd.size() == 4);
  const AgentId dozer = crowd.at(0);
  const AgentId fighter = crowd.at(2);
  CHECK(crowd.time_in(dozer, "Doze") == ticks(100));
  CHECK((crowd.get<bool>(dozer, "alarm") && crowd.get<bool>(dozer, "knock")));
  CHECK(crowd.time_in(fighter, "Fight") == ticks(3));
  CHECK(crowd.entered("Fire").contains(fighter));
  CHECK(crowd.is_reacting(fighter, "Listen"));
  CHECK(crowd.get<std::int32_t>(fighter, "shots") == 1);
  CHECK(crowd.get<float>(fighter, "patience") == 0.125F);
  CHECK(crowd.added().contains(crowd.at(4)));
  CHECK(crowd.add() == AgentId{1, 2});

  std::vector<Rehearsal> rehearsals(crowd.extent());
  for (int tick = 0; tick < 4; ++tick) crowd.tick(rehearsals, 1 / 60.0);
  CHECK(crowd.get<bool>(dozer, "knock"));
  CHECK(crowd.is_active(fighter, "Fight"));
  crowd.tick(rehearsals, 1 / 60.0);
  CHECK_FALSE(crowd.get<bool>(dozer, "knock"));
  CHECK(crowd.is_active(fighter, "Scan"));
  CHECK_FALSE(crowd.current(crowd.at(3)));
}

TEST_CASE("What opens from format 1 is written as format 2 has it") {
  std::vector<std::byte> bytes;
  const auto check = [&](const Result<void>& written, const std::string& extension, const std::string& name) {
    REQUIRE(written);
    CHECK((std::string{reinterpret_cast<const char*>(bytes.data()), bytes.size()} ==
           stored(extension, name, 2)));
  };
  const std::string snapshot = stored("snapshot");
  ReactionController guard(*rehearse(*io::load("test/stored/format_1/guard.flinch.json")));
  REQUIRE(restore_snapshot(guard, std::as_bytes(std::span{snapshot})));
  check(take_snapshot(guard, bytes), "snapshot", "guard");
  check(save_game(guard, bytes), "save", "guard");
  for (const std::string name : {"guard", "sentry"}) {
    const std::string text = stored("crowd", name);
    auto crowd = *Crowd<Rehearsal>::create(stored_definition(name));
    REQUIRE(restore_snapshot(crowd, std::as_bytes(std::span{text})));
    check(take_snapshot(crowd, bytes), "crowd", name);
  }
}

TEST_CASE("A stored replay opens") {
  const std::string path = "test/stored/format_1/first_steps.replay";
  const Result<demo::Replay> replay = demo::parse_replay({path, *io::read_text(path)}, {"practice"});
  REQUIRE(to_string(replay.diagnostics()).empty());
  CHECK(replay->level == "practice");
  CHECK(replay->outcome == "Play x 88 y 64 hp 3 gems 2 deaths 0 ticks 194");
  REQUIRE(replay->inputs.size() == 194);
  CHECK(replay->inputs[39].held == demo::Buttons{demo::Button::right});
  CHECK(replay->inputs[40].pressed == demo::Buttons{demo::Button::jump});
}

}  // namespace
}  // namespace flinch
