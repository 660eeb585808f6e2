#include "flinch/snapshot.hpp"

#include <string>

#include "crowd/population.hpp"
#include "fixtures.hpp"
#include "flinch/data.hpp"
#include "flinch/rehearsal.hpp"

namespace flinch::test {
namespace {

using Bytes = std::vector<std::byte>;

template <class Saved>
Bytes snapshot_of(const Saved& saved) {
  Bytes bytes;
  REQUIRE(to_string(take_snapshot(saved, bytes).diagnostics()).empty());
  return bytes;
}

std::string first_message(const Result<void>& result) {
  return result.diagnostics().empty() ? "" : result.diagnostics().front().message;
}

/// Counts its ticks, for each agent.
struct Pace {
  struct Data {
    int steps = 0;
    static void describe(Members<Data>& members) { members.save("steps", &Data::steps); }
  };
  void execute(Data& data) const { ++data.steps; }
};

struct Unsaved {
  struct Data {
    std::string note;
  };
  void execute(Data& data) const { data.note = "on the heap, where it must not leak from"; }
};

constexpr std::string_view pacer_text =
    R"({"flinch": 1, "layers": [{"name": "Brain", "states": [{"name": "Walk", "actions": [{"type": "Pace"}]}]}]})";

int steps_of(Crowd<>& crowd, std::size_t index) {
  int steps = -1;
  crowd.visit(crowd.at(index),
              [&](auto& controller) { steps = data_of<Pace::Data>(controller, "Walk")->steps; });
  return steps;
}

TEST_CASE("a snapshot brings back agents, ids, results and time, in any crowd of the definition") {
  const Definition<> definition = silent_guard();
  auto crowd = crowd_of(definition, 1100);
  const AgentId chaser = crowd.at(1099);
  crowd.remove(crowd.at(5));
  crowd.set(chaser, "alert", true);
  crowd.tick(frame);
  const Bytes bytes = snapshot_of(crowd);

  auto other = crowd_of(definition, GENERATE(0U, 2100U));
  const Selection chasing = other.entered("Chase");
  REQUIRE(restore_snapshot(other, bytes));
  CHECK(other.size() == 1099);
  CHECK(other.extent() == 1100);
  CHECK(chasing.contains(chaser));
  CHECK(other.add() == crowd.add());
  for (int tick = 0; tick < 8; ++tick) {
    crowd.tick(frame);
    other.tick(frame);
  }
  CHECK((snapshot_of(other) == snapshot_of(crowd)));
}

TEST_CASE("a snapshot's bytes tell nothing of how the crowd came to its state") {
  const Definition<> definition = silent_guard();
  auto young = crowd_of(definition, 0);
  auto old = crowd_of(definition, 0);
  for (int tick = 0; tick < 200; ++tick) old.tick(frame);
  for (Crowd<>* crowd : {&young, &old}) {
    for (int agent = 0; agent < 3; ++agent) crowd->add();
    crowd->set(crowd->at(1), "range", crowd == &old ? 7 : 0);
    crowd->remove(crowd->at(1));
    for (int tick = 0; tick < 70; ++tick) {
      crowd->set(crowd->at(2), "alert", tick == 67);
      crowd->tick(frame);
    }
  }
  CHECK((snapshot_of(young) == snapshot_of(old)));
  CHECK(snapshot_of(old).size() < 200);
}

TEST_CASE("bytes that are cut, corrupt or not this crowd's are refused, and change nothing") {
  auto crowd = crowd_of(silent_guard(), 3);
  const Bytes bytes = snapshot_of(crowd);
  crowd.tick(frame);
  const Bytes later = snapshot_of(crowd);
  for (std::size_t at = 0; at < bytes.size(); at += 1 + at / 4) {
    Bytes corrupt = bytes;
    corrupt[at] ^= std::byte{0x10};
    CHECK_FALSE(restore_snapshot(crowd, corrupt));
    CHECK_FALSE(restore_snapshot(crowd, std::span{bytes}.first(at)));
  }
  CHECK(first_message(restore_snapshot(crowd, snapshot_of(ReactionController{silent_guard()}))) ==
        "these bytes are a snapshot, not a crowd's snapshot");
  const auto pacers = crowd_of(define(pacer_text, Registry{}.action("Pace", Pace{})), 0);
  CHECK(first_message(restore_snapshot(crowd, snapshot_of(pacers))) ==
        "the crowd's snapshot is of another definition");
  CHECK((snapshot_of(crowd) == later));
}

TEST_CASE("a snapshot with a right checksum is still refused if no crowd could be in that state") {
  auto crowd = crowd_of(silent_guard(), 3);
  crowd.tick(frame);
  const detail::crowd::Store& store = detail::crowd::Population::of(crowd).store();
  const detail::crowd::BlockLayout& layout = store.layout;
  const detail::crowd::LaneView lane = store.lane(1);
  switch (GENERATE(0, 1, 2, 3, 4, 5)) {
    case 0: lane.put(layout.states[2].active, true); break;
    case 1: lane.put(layout.states[1].active, false); break;
    case 2: store.lane(3).put(layout.present, true); break;
    case 3: lane.set_moment(1, -1); break;
    case 4: lane.set_moment(0, store.clock.now() + 1); break;
    default:
      for (const unsigned bit : {0U, 2U})
        lane.put(layout.layers[0].previous.planes + bit * detail::crowd::plane_bytes, true);
  }
  CHECK(first_message(restore_snapshot(crowd, snapshot_of(crowd)))
            .starts_with("the crowd's snapshot is corrupt"));
}

TEST_CASE("one agent moves between a crowd and a controller, with its own clock") {
  const Definition<> definition = silent_guard();
  ReactionController controller{definition};
  controller.tick(100.0);
  controller.set("alert", true);
  controller.tick(frame);
  controller.set("alert", false);
  controller.tick(frame);

  auto crowd = crowd_of(definition, 2);
  crowd.tick(frame);
  crowd.visit(crowd.at(1), [&](auto& agent) { REQUIRE(restore_snapshot(agent, snapshot_of(controller))); });
  for (int tick = 1; tick <= 5; ++tick) {
    crowd.tick(frame);
    controller.tick(frame);
    CHECK(crowd.exited("Chase").count() == (tick == 5 ? 1 : 0));
  }
  crowd.visit(crowd.at(1), [&](auto& agent) { CHECK((snapshot_of(agent) == snapshot_of(controller))); });
}

TEST_CASE("an action's data is each agent's own, through a snapshot and a reload") {
  const auto definition = define(pacer_text, Registry{}.action("Pace", Pace{}));
  auto crowd = crowd_of(definition, 2);
  crowd.tick(frame);
  crowd.remove(crowd.at(0));
  crowd.add();
  crowd.tick(frame);
  const Bytes bytes = snapshot_of(crowd);
  crowd.remove(crowd.at(1));
  crowd.tick(frame);
  REQUIRE(restore_snapshot(crowd, bytes));
  REQUIRE(reload(crowd, *definition.revise(definition.model())));
  crowd.tick(frame);
  CHECK(steps_of(crowd, 0) == 2);
  CHECK(steps_of(crowd, 1) == 3);

  auto unsavable = crowd_of(define(pacer_text, Registry{}.action("Pace", Unsaved{})), 1);
  unsavable.tick(frame);
  Bytes kept = bytes;
  CHECK(first_message(take_snapshot(unsavable, kept)).find("'Pace'") != std::string::npos);
  CHECK((kept == bytes));
}

TEST_CASE("a reload keeps ids, handles, selections and timers, and says once what was lost") {
  const Definition<> definition = silent_guard();
  auto crowd = crowd_of(definition, 1030);
  const Bool alert = *definition.parameter<Bool>("alert");
  const Selection alerted = crowd.where(alert);
  const Selection chasing = crowd.active("Chase");
  const Selection dead = crowd.active("Dead");
  const AgentId chaser = crowd.at(1029);
  const AgentId gone = crowd.at(4);
  crowd.remove(gone);
  crowd.set(chaser, alert, true);
  for (const std::size_t index : {0U, 1U}) crowd.set(crowd.at(index), "hp", 0);
  crowd.tick(frame);
  crowd.tick(frame);

  const auto revised = definition.revise(*io::parse(R"({"flinch": 1,
    "parameters": {"hit": "trigger", "hp": "int", "range": "float", "wary": {"type": "bool", "formerly": ["alert"]}},
    "layers": [{"name": "Brain", "states": [{"name": "Rest"}, {"name": "Patrol"}, {"name": "Hunt", "formerly": ["Chase"]}]}]})"));
  const Result<void> result = reload(crowd, *revised);
  REQUIRE(result);
  CHECK(result.diagnostics().size() == 1);
  CHECK(indices(crowd.active("Rest")) == Indices{0, 1});
  CHECK(indices(chasing) == Indices{1029});
  CHECK(indices(alerted) == Indices{1029});
  CHECK(dead.count() == 0);
  CHECK(crowd.get(chaser, alert));
  CHECK(crowd.time_in(chaser, "Hunt") == frame);
  CHECK(crowd.add() == AgentId{4, gone.generation + 1});
  CHECK_FALSE(reload(crowd, static_cast<const AnyDefinition&>(*rehearse(definition.model()))));
}

}  // namespace
}  // namespace flinch::test
