#include "editor/editing/states.hpp"
#include "editor/live/live_view.hpp"
#include "editor/live/player.hpp"
#include "flinch/script.hpp"
#include "flinch/snapshot.hpp"
#include "helpers.hpp"

namespace flinch::ui {
namespace {

struct Running {
  Model model = model_of(R"j("parameters": {"hp": {"type": "int", "value": 5}},
    "messages": {"hit": {"fields": {"damage": "int"}}}, "layers": [{"name": "L", "states": [
    {"name": "Well", "transitions": [{"when": "hp < 2", "to": "Hurt"}, {"on": "hit", "when": "hit.damage > 2", "to": "Hurt"}]},
    {"name": "Hurt", "transitions": [{"when": "after(0.5) && hp > 2", "to": "Well"}]}]}])j");
  Player player;

  Running() { REQUIRE(player.load(must(rehearse(model)))); }

  void step(int ticks = 1) {
    for (; ticks > 0; --ticks) {
      player.request_step();
      CHECK(player.advance(1) == Status::ok);
    }
  }
};

}  // namespace

TEST_CASE_METHOD(Running, "the player steps, sends and reloads") {
  player.fields = {3};
  player.request_message("hit");
  step();
  CHECK(player.controller()->time() == Duration{1 / 60.});

  REQUIRE(rename_state(model, 2, "Dazed"));
  REQUIRE(player.load(must(rehearse(model))));
  CHECK(player.controller()->is_active("Dazed"));
  player.request_restart();
  player.advance(0);
  CHECK(player.controller()->is_active("Well"));
}

TEST_CASE_METHOD(Running, "a new transition does not fire until it has a condition") {
  step();
  REQUIRE(add_transition(model, 1, 2));
  REQUIRE(player.load(must(rehearse(model))));
  step(3);
  CHECK(player.controller()->is_active("Well"));
}

TEST_CASE_METHOD(Running, "a picked tick stays on show while the game goes on") {
  const StateTree tree{model};
  LiveView live;
  const auto update = [&] { live.update(*player.controller(), player.run(), model, tree, 1); };
  step();
  update();
  live.pick(live.tick_count() - 1);
  player.controller()->set("hp", 1);
  step(700);
  update();
  CHECK((live.is_active(1) && !live.fired_last(1, 0, {})));
  CHECK(live.explain(1, 0, {})->explanation.sentence == "hp < 2 but hp is 5");

  live.pick({});
  update();
  CHECK(live.is_active(2));
}

TEST_CASE_METHOD(Running, "a tick from before an edit is explained by the condition that it had") {
  step(3);
  model.layers[0].states[0].transitions[0].when = "hp < 1";
  REQUIRE(player.load(must(rehearse(model))));
  step(2);
  const StateTree tree{model};
  LiveView live;
  live.update(*player.controller(), player.run(), model, tree, 1);
  REQUIRE(live.tick_count() == 6);  // The start is one.
  CHECK(live.timeline().ticks[4].gap() == RecordedTick::Gap::reload);
  CHECK(live.explain(1, 0, {})->when == "hp < 1");
  live.pick(1);
  CHECK(live.explain(1, 0, {})->when == "hp < 2");
}

TEST_CASE_METHOD(Running, "a rewind leaves the ticks that it undid on the timeline") {
  std::vector<std::byte> snapshot;
  step(2);
  REQUIRE(take_snapshot(*player.controller(), snapshot));
  player.controller()->set("hp", 1);
  step(3);
  REQUIRE(restore_snapshot(*player.controller(), snapshot));
  step();
  const Recorder& ticks = player.run().timeline().ticks;
  REQUIRE(ticks.size() == 7);
  CHECK(ticks[6].gap() == RecordedTick::Gap::restore);
  CHECK((ticks[3].transitions().size() == 1 && ticks[6].time() == ticks[3].time()));
  CHECK(player.run().log().to_script(must(rehearse(model))).ticks == 3);
}

TEST_CASE_METHOD(Running, "a run becomes a script that passes, and that fails once the behaviour changes") {
  step(5);
  player.fields = {3};
  player.request_message("hit");
  step(40);
  player.controller()->set("hp", 1);
  step(2);
  const RunScript script = player.run().log().to_script(must(rehearse(model)));
  INFO(script.text);
  const auto passes = [&] { return io::run_script(must(rehearse(model)), script.text, {}); };
  CHECK((script.ticks == 47 && !script.is_cut_short));
  CHECK(passes());
  model.layers[0].states[0].transitions[1].when = "hit.damage > 3";
  CHECK_FALSE(passes());
}

}  // namespace flinch::ui
