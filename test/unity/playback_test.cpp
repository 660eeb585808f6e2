#include "unity/play.hpp"

namespace flinch::test {
namespace {

using S = Sketch;

/// With the floats u and v.
struct Playing : TwoStates {
  Playing() {
    parameter("u", real);
    parameter("v", real);
  }
  void show(Id state, Id motion) { fields(state)["m_Motion"] = refer(motion); }
  static Fields fade(const char* seconds, Fields more = {}) {
    more.insert({{"m_TransitionDuration", seconds}, {"m_HasFixedDuration", "1"}});
    return more;
  }
};

TEST_CASE("A state lasts as its clip, speed and exit time say") {
  struct Row {
    const char* cycles;
    S::Fields state;
    int ticks;
    const char* remark = nullptr;
  };
  const Row rows[] = {
      {"0.75", {}, 90},
      {"3.5", {{"m_Speed", "4"}}, 105},
      {"0", {}, 120, "exit time of 0"},
      {"0.25", {{"m_Speed", "-0.5"}}, 60, "negative speed"},
      {"1", {{"m_Speed", "0.5"}, {"m_SpeedParameterActive", "1"}, {"m_SpeedParameter", "u"}}, 30},
      {"1", {{"m_TimeParameterActive", "1"}, {"m_TimeParameter", "u"}}, 120, "motion time"},
      {"1", {{"m_Speed", "2"}, {"m_Motion", S::refer(0)}}, 30, "no motion"},
  };
  const bool loops = GENERATE(false, true);
  for (const Row& row : rows) {
    INFO(row.cycles << " in " << row.ticks << ", looping " << loops);
    Playing sketch;
    sketch.fields(sketch.a).insert(row.state.begin(), row.state.end());
    sketch.fields(sketch.a).emplace("m_Motion", S::refer(sketch.clip("C", "2", loops)));
    sketch.link(sketch.a, sketch.b, {}, S::exit_time(row.cycles));
    Play run = sketch.play();
    CHECK(run.set("u", 8.F).tick(row.ticks - 1) == "A");
    CHECK(run.tick() == "B");
    CHECK(run.remarked(row.remark != nullptr ? row.remark : "") == (row.remark != nullptr ? "L/A" : ""));
  }
}

TEST_CASE_METHOD(Playing, "Conditions are tested as the exit time is crossed") {
  link(a, b, {{"x"}}, exit_time("0.5"));
  SECTION("in every loop, on the live duration of a blend") {
    show(a, tree(0, {{clip("Slow", "1", true), "m_Threshold: 0"},
                     {clip("Fast", "0.5", true), "m_Threshold: 1"}}));
    Play run = play();
    CHECK(run.tick(30) == "A");
    CHECK(run.set("x", true).set("u", 1.F).tick(29) == "A");
    CHECK(run.tick() == "B");
    CHECK(run.remarked("").empty());
  }
  SECTION("and from a cycle later on in a clip that does not loop") {
    show(a, clip("Once", "1"));
    Play run = play();
    CHECK(run.tick(30) == "A");
    CHECK(run.set("x", true).tick(59) == "A");
    CHECK(run.tick() == "B");
    CHECK(run.remarked("is missed") == "L/A");
  }
}

TEST_CASE_METHOD(
    Playing, "A normalized fade is a share of its source at its speed, and an offset shortens its target") {
  show(a, clip("From", "2"));
  show(b, clip("To", "1", false, "[{time: 0.25, functionName: Skipped}, {time: 0.75, functionName: Throw}]"));
  fields(a)["m_Speed"] = "2";
  link(a, b, {{"go"}}, {{"m_TransitionDuration", "0.2"}, {"m_TransitionOffset", "0.5"}});
  link(b, a, {}, exit_time("1"));
  Play run = play();
  run.fire("go").tick(7);
  CHECK(run.shown() == "To 0.6 0.5, From 0.23 0.5");
  run.tick(9);
  CHECK(run.events() == "Throw");
  CHECK(run.tick(14) == "B");
  CHECK(run.tick() == "A");
}

TEST_CASE_METHOD(Playing, "A fade that outlasts its target's exit time does not strand it") {
  show(b, clip("Short", "0.1"));
  link(a, b, {{"go"}}, fade("0.25"));
  link(b, a, {}, exit_time("1"));
  Play run = play();
  CHECK(run.fire("go").tick(15) == "B");
  CHECK(run.tick() == "A");
}

TEST_CASE("The interruption source and its order say what may cut into a fade") {
  struct Row {
    const char* source;
    const char* ordered;
    std::vector<const char*> fired;
    const char* state;
  };
  const Row rows[] = {
      {"0", "1", {"above", "below", "onward"}, "B"},
      {"0", "1", {"anywhere"}, "Anywhere"},
      {"1", "1", {"above"}, "Above"},
      {"1", "1", {"below", "onward"}, "B"},
      {"1", "0", {"below"}, "Below"},
      {"1", "0", {"above", "anywhere"}, "Anywhere"},
      {"2", "1", {"above", "onward"}, "Onward"},
      {"3", "1", {"above", "onward"}, "Above"},
      {"3", "1", {"below", "onward"}, "Onward"},
      {"4", "1", {"above", "onward"}, "Onward"},
      {"4", "1", {"above"}, "Above"},
  };
  for (const Row& row : rows) {
    INFO(row.source << ' ' << row.ordered << ' ' << row.fired.front());
    Playing sketch;
    for (const char* name : {"above", "below", "onward", "anywhere"}) sketch.parameter(name, S::trigger);
    sketch.link(sketch.a, sketch.state(sketch.root, "Above"), {{"above"}});
    sketch.link(
        sketch.a, sketch.b, {{"go"}},
        Playing::fade("1", {{"m_InterruptionSource", row.source}, {"m_OrderedInterruption", row.ordered}}));
    sketch.link(sketch.a, sketch.state(sketch.root, "Below"), {{"below"}});
    sketch.link(sketch.b, sketch.state(sketch.root, "Onward"), {{"onward"}});
    sketch.any(sketch.root, sketch.state(sketch.root, "Anywhere"), {{"anywhere"}});
    Play run = sketch.play();
    run.fire("go").tick(10);
    for (const char* name : row.fired) run.fire(name);
    CHECK(run.tick() == row.state);
  }
}

TEST_CASE_METHOD(Playing, "A state's settings and a child's are keys, and not meta") {
  const Id step = clip("Step", "1", true);
  show(a, tree(0, {{step, "m_Threshold: 0"}, {step, "m_Threshold: 1, m_Mirror: 1, m_CycleOffset: 0.5"}}));
  fields(a).insert({{"m_CycleOffset", "0.25"}, {"m_MirrorParameterActive", "1"}, {"m_MirrorParameter", "y"}});
  show(b, step);
  fields(b).insert({{"m_TimeParameterActive", "1"}, {"m_TimeParameter", "v"}, {"m_Mirror", "1"}});
  link(a, b, {{"go"}});
  Play run = play();
  run.set("u", 0.5F).tick(6);
  CHECK(run.shown() == "Step 0.35 0.5, Step 0.85 0.5 mirrored");
  CHECK(run.set("y", true).shown() == "Step 0.35 0.5 mirrored, Step 0.85 0.5");
  run.set("v", 0.4F).fire("go").tick(3);
  CHECK(run.shown() == "Step 0.4 1 mirrored");
  CHECK((run.meta("A").is_null() && run.meta("B").is_null()));
}

TEST_CASE_METHOD(Playing, "A synced layer plays in step with its source, at a weight that the game can set") {
  show(b, clip("Walk", "1"));
  link(a, b, {{"go"}}, fade("1"));
  link(b, a, {}, exit_time("1"));
  const bool has_timing = GENERATE(false, true);
  const Id limp = clip("Limp", "3");
  const Id leftover =
      layer("Twin", std::string("m_SyncedLayerIndex: 0, m_DefaultWeight: 0.5, m_BlendingMode: 1, m_Mask: "
                                "{fileID: 1, guid: abc}, m_SyncedLayerAffectsTiming: ") +
                        (has_timing ? "1" : "0") + ", m_Motions: [{m_State: " + refer(b) +
                        ", m_Motion: " + refer(limp) + "}]");
  state(leftover, "Leftover");
  Play run = play();
  CHECK(run.definition.states().size() == 4);
  run.fire("go").tick(31);
  CHECK(run.shown() == (has_timing ? "Walk 0.25 0.5" : "Walk 0.5 0.5"));
  CHECK(run.shown(1) == (has_timing ? "Limp 0.75 0.5" : "Limp 1.5 0.5"));

  std::vector<Sample> room(run.definition.most_samples());
  CHECK(run.agent.samples("Twin", room).weight == 0.5F);
  const LayerSamples twin = run.set("Twin weight", 0.25F).agent.samples("Twin", room);
  CHECK((twin.weight == 0.25F && twin.additive && twin.mask == "abc"));
}

TEST_CASE_METHOD(Playing, "A blend tree that a definition cannot hold is made to fit, and said to be") {
  const Id one = clip("One", "1");
  const Id two = clip("Two", "1");
  std::vector<std::pair<Id, std::string>> many;
  for (int i = 0; i < 300; ++i)
    many.emplace_back(i < 299 ? one : two, "m_Position: {x: " + std::to_string(i) +
                                               ", y: 0}, m_DirectBlendParameter: " + (i < 299 ? "v" : "u"));
  struct Row {
    Id motion;
    const char* shown;
    const char* remark;
  };
  const Row rows[] = {
      {tree(0, {{one, "m_Threshold: 0.5"}, {two, "m_Threshold: 0.5"}}), "Two 0 1", "equal thresholds"},
      {tree(0, {{one, "m_Threshold: 1e-45"}, {0, "m_Threshold: 2"}}), "One 0 0.5", "child with no motion"},
      {tree(0, {{one, "m_TimeScale: 0"}}), "One 0 1", "speed of 0.01"},
      {tree(3, {{one, "m_Position: {x: 1, y: 0}"}, {two, "m_Position: {x: 1, y: 0}"}}), "One 0 1",
       "at one position"},
      {tree(1, {{one, "m_Position: {x: 0.5, y: 0}"}, {two, "m_Position: {x: 1, y: 0}"}}), "Two 0 1",
       "one direction"},
      {tree(3, many), "One 0 1", "loses its last"},
      {tree(4, many), "Two 0 1", nullptr},
      {tree(2, {}), "", nullptr},
  };
  for (const Row& row : rows) {
    INFO(row.motion);
    show(a, row.motion);
    Play run = play();
    REQUIRE(run.set("u", 1.F).agent.start() == Status::ok);
    CHECK(run.shown() == row.shown);
    CHECK(run.remarked(row.remark != nullptr ? row.remark : "") == (row.remark != nullptr ? "L/A" : ""));
  }
}

TEST_CASE_METHOD(Playing, "What becomes of odd clips and events is said") {
  SECTION("no length") {
    show(a, clip("Pose", "0"));
    CHECK(play().remarked("of no length") == "Pose");
  }
  SECTION("an event past the end, and one with no function") {
    show(a, clip("none", "0.5", false, "[{time: 9, functionName: Late}, {time: 0, functionName: ''}]"));
    Play run = play();
    run.tick(30);
    CHECK(run.events() == "Late");
    CHECK(run.remarked("outside its clip") == "none 2");
    CHECK(run.remarked("call no function") == "none 2");
  }
  SECTION("an event in the fade out") {
    show(a, clip("Swing", "1", false, "[{time: 0.9, functionName: Done}]"));
    link(a, b, {}, fade("0.25", exit_time("0.75")));
    Play run = play();
    run.tick(53);
    CHECK(run.events().empty());
    run.tick(1);
    CHECK(run.events() == "Done");
  }
  SECTION("a curve that sets a parameter") {
    const Id jump = clip("Jump", "1");
    show(a, jump);
    fields(jump)["m_FloatCurves"] =
        "\n  - curve: {}\n    attribute: v\n    path: \n    classID: 95\n    script: {fileID: 0}";
    CHECK(play().remarked("curve") == "Jump");
  }
  SECTION("events that cannot be read") {
    const char* events = GENERATE("[{time: 0", "\n<<<<<<< HEAD\n  - time: 0\n=======\n>>>>>>> b");
    show(a, clip("Torn", "1", false, events));
    CHECK(mentions(brief(unity::import_text(text(), "sketch").diagnostics()),
                   events[0] == '[' ? "the clip 'Torn' is damaged" : "merge conflict"));
  }
  SECTION("a parameter that is gone") {
    show(a, clip("Run", "1"));
    fields(a).insert({{"m_SpeedParameterActive", "1"}, {"m_SpeedParameter", "gone"}});
    CHECK(mentions(play().warnings, "there is no float parameter 'gone'"));
  }
}

}  // namespace
}  // namespace flinch::test
