#include "unity/play.hpp"
#include "unity/sketch.hpp"

namespace flinch::test {
namespace {

using S = Sketch;

TEST_CASE_METHOD(TwoStates, "Parameters keep their defaults, and triggers latch") {
  parameter("n", integer, "-3");
  parameter("f", real, ".819999993");
  parameter("on", boolean, "1");
  parameter("primed", trigger, "1");
  link(a, b, {{"go"}, {"x"}});
  link(b, a, {{"primed"}});
  Play run = play();
  CHECK(run.agent.get<std::int32_t>("n") == -3);
  CHECK(run.agent.get<float>("f") == 0.82F);
  CHECK(run.agent.get<bool>("on"));
  CHECK(run.fire("go").tick(100) == "A");
  CHECK(run.set("x", true).tick() == "B");
  CHECK(run.tick() == "A");
  CHECK(run.tick(5) == "A");
}

TEST_CASE("Every mode is read for every type, with a warning where Unity offers none such") {
  struct Row {
    S::Type type;
    S::Mode mode;
    const char* threshold;
    const char* when;
    bool warns = false;
  };
  const Row rows[] = {
      {S::boolean, S::off, "5", "!p"},
      {S::integer, S::greater, "1.5", "p > 1"},
      {S::integer, S::less, "-1.5", "p < -1"},
      {S::integer, S::equal, "7", "p == 7"},
      {S::integer, S::equal, "0.5", "left out"},
      {S::integer, S::not_equal, "0.5", ""},
      {S::integer, S::less, "3e+9", ""},
      {S::real, S::less, "1e-45", "p < 1e-45"},
      {S::real, S::greater, ".100000001", "p > 0.1"},
      {S::real, S::greater, "Infinity", "left out"},
      {S::real, S::less, "NaN", "left out"},
      {S::real, S::on, "9", "p != 0", true},
      {S::real, S::equal, "2", "p == 2", true},
      {S::integer, S::off, "9", "p == 0", true},
      {S::boolean, S::greater, "0.5", "p", true},
      {S::boolean, S::less, "1", "!p", true},
      {S::trigger, S::off, "0", "!p", true},
      {S::boolean, S::Mode{0}, "0", "left out", true},
  };
  for (const Row& row : rows) {
    INFO(row.type << ' ' << row.mode << ' ' << row.threshold);
    TwoStates sketch;
    sketch.parameter("p", row.type);
    sketch.link(sketch.a, sketch.b, {{"p", row.mode, row.threshold}});
    const Play run = sketch.play();
    const auto& transitions = run.model.layers[0].states[0].transitions;
    CHECK((transitions.empty() ? "left out" : transitions[0].when.text) == row.when);
    CHECK(run.warnings.empty() != row.warns);
  }
}

TEST_CASE_METHOD(TwoStates, "Any State goes first, and restarts a state only if it may") {
  const Id c = state(root, "C");
  link(a, b, {{"x"}});
  any(root, c, {{"x"}}, {{"m_CanTransitionToSelf", "0"}});
  any(root, c, {{"go"}}, {{"m_CanTransitionToSelf", "0"}});
  any(root, c, {{"y"}}, {{"m_CanTransitionToSelf", "1"}});
  link(c, a, {}, exit_time("1"));
  Play run = play();
  CHECK(run.set("x", true).tick() == "C");
  CHECK(run.tick(30) == "C");
  CHECK(run.set("x", false).set("y", true).tick() == "C");
  CHECK(run.set("y", false).fire("go").tick(59) == "C");
  CHECK(run.tick() == "A");
  INFO("the trigger was passed over, so it is still set");
  CHECK(run.tick() == "C");
}

TEST_CASE_METHOD(TwoStates, "Any State's exit time is that of the current state, in the order of the list") {
  const Id c = state(root, "C");
  fields(a)["m_Speed"] = "2";
  any(root, b, {}, exit_time("1"));
  any(root, c, {{"x"}});
  Play run = play();
  CHECK(run.tick(29) == "A");
  CHECK(run.set("x", true).tick() == "B");
  CHECK(run.tick() == "C");
  for (const model::State& state : run.model.layers[0].states) CHECK(state.transitions.empty());
}

TEST_CASE_METHOD(TwoStates, "What Unity never takes is left out, and said to be") {
  link(a, b, {{"x"}}, {{"m_Mute", "1"}, {"m_Solo", "1"}});
  link(a, b, {{"x"}});
  link(a, b, {{"y"}}, {{"m_Solo", "1"}});
  link(b, a, {});
  link(b, a, {{"gone"}});
  link(b, a, {{"x"}}, {{"m_DstState", refer(0)}});
  Play run = play();
  CHECK(run.set("x", true).tick() == "A");
  CHECK(run.set("y", true).tick(3) == "B");
  CHECK(run.remarked("muted") == "L/A");
  CHECK(run.remarked("never be taken") == "L/B");
  CHECK(run.meta("A")["left_out"].items().at(1) ==
        must(io::parse_json(R"({"when": "x", "to": "B", "why": "another transition is solo"})")));
  CHECK(run.meta("B")["left_out"].items().size() == 3);
  CHECK(mentions(run.warnings, "there is no parameter 'gone'"));
}

TEST_CASE_METHOD(TwoStates, "A layer starts at Entry only if the controller says so") {
  entry(root, b, {{"x", off}});
  SECTION("it does") {
    evaluate_on_start();
    CHECK(play().tick() == "B");
  }
  SECTION("it does not, and nothing else leads there") {
    CHECK(play().tick() == "A");
    CHECK(play().remarked("never be taken") == "L");
  }
  SECTION("it does not, but an Exit leads there") {
    link(a, exit, {{"go"}});
    Play run = play();
    CHECK(run.tick() == "A");
    CHECK(run.fire("go").tick() == "B");
  }
}

TEST_CASE_METHOD(TwoStates, "Entry and Exit need no helper where no condition decides") {
  const Id outer = machine(root, "Outer");
  const Id inner = machine(outer, "Inner");
  state(inner, "Unused");
  const Id deep = state(inner, "Deep");
  fields(outer)["m_DefaultState"] = refer(deep);
  link(a, outer, {{"go"}});
  link(deep, exit, {{"go"}});
  link(inner, exit, {});
  link(outer, b, {});
  link(b, exit, {{"go"}});
  Play run = play();
  CHECK(run.definition.states().size() == 7);
  CHECK(run.fire("go").tick() == "Outer/Inner/Deep");
  CHECK(run.fire("go").tick() == "B");
  CHECK(run.fire("go").tick() == "A");
}

TEST_CASE_METHOD(TwoStates, "Entry, Exit and a machine's transitions cost no tick") {
  const Id sub = machine(root, "Sub");
  const Id first = state(sub, "First");
  const Id second = state(sub, "Second");
  evaluate_on_start();
  entry(root, sub, {{"x"}});
  entry(sub, second, {{"y"}});
  for (const Id leaf : {a, b, first, second}) link(leaf, exit, {{"go"}});
  link(sub, b, {{"y", off}});
  Play run = play();
  CHECK(run.set("x", true).tick() == "Sub/First");
  CHECK(run.fire("go").tick() == "B");
  CHECK(run.set("y", true).fire("go").tick() == "Sub/Second");
  CHECK(run.set("x", false).fire("go").tick() == "A");
  CHECK(run.remarked("parent's Entry") == "L/Sub");
}

TEST_CASE_METHOD(TwoStates, "A layer starts in its default state, even past a machine's own") {
  const Id sub = machine(root, "Sub");
  state(sub, "First");
  fields(root)["m_DefaultState"] = refer(state(sub, "Second"));
  CHECK(play().tick() == "Sub/Second");
}

TEST_CASE_METHOD(TwoStates, "Awkward names are kept, or changed as little as can be") {
  const std::pair<const char*, const char*> names[] = {
      {"true", "true"},
      {"'>0'", ">0"},
      {"FBT (Don't Sit) & Go", "FBT (Don't Sit) & Go"},
      {R"("41\uFF5E48 \uD83D\uDE00 \\uD83D\xED")", "41\uFF5E48 \U0001F600 \\uD83D\u00ED"},
      {"Up/Down", "Up_Down 2"},
      {"Up_Down", "Up_Down"},
      {"A", "A 2"},
      {"", "Unnamed"},
      {"L", "L"},
      {"(Entry)", "(Entry)"},
  };
  for (const char* name : {"after", "true", "'it''s'", "a/b.c", "1", "''"}) parameter(name, boolean, "1");
  parameter("after", integer);
  evaluate_on_start();
  entry(root, b, {{"x"}});
  layer("L");
  Id previous = a;
  for (const auto& name : names) {
    const Id next = state(root, name.first);
    link(previous, next, {{"after"}, {"true"}, {"'it''s'"}, {"a/b.c"}, {"1"}, {"''"}});
    previous = next;
  }
  Play run = play();
  for (const auto& name : names) CHECK(run.tick() == name.second);
  CHECK(run.remarked("is changed") == "Unnamed;after 2;L/Up_Down 2;L/A 2;L/Unnamed;L 2");
  CHECK(run.meta("Up_Down 2")["unity_name"].as_string() == "Up/Down");
}

TEST_CASE_METHOD(TwoStates, "Orphans are ignored, however broken") {
  add(1101, {{"m_DstState", "{fileID: 77, guid: abc, type: 2}"}});
  add(1102, {{"m_Name", "[unclosed"}});
  const Play run = play();
  CHECK(run.summary.states == 2);
  CHECK(run.warnings.empty());
}

TEST_CASE_METHOD(TwoStates, "References that loop or multiply are cut short") {
  SECTION("a machine in itself") {
    fields(root)["m_ChildStateMachines"] = "[{m_StateMachine: " + refer(root) + "}]";
    CHECK(mentions(play().warnings, "listed twice"));
  }
  SECTION("a blend tree in itself") {
    const Id tree = add(206, {});
    fields(tree)["m_Childs"] = "[{m_Motion: " + refer(tree) + "}]";
    fields(a)["m_Motion"] = refer(tree);
    CHECK(mentions(play().warnings, "inside itself"));
  }
  SECTION("layers synced to each other") {
    layer("One", "m_SyncedLayerIndex: 2");
    layer("Two", "m_SyncedLayerIndex: 1");
    CHECK(mentions(play().warnings, "not synced"));
  }
  SECTION("machines too deep") {
    for (int depth = 0; depth < 200; ++depth) root = machine(root, "M");
    CHECK(mentions(brief(unity::import_text(text(), "sketch").diagnostics()), "nested more than"));
  }
  SECTION("blend trees that double at each level") {
    Id tree = 0;
    for (int depth = 0; depth < 28; ++depth) {
      const std::string child = "{m_Motion: " + refer(tree) + '}';
      tree = add(206, {{"m_Name", std::string(4000, 'x')}, {"m_Childs", '[' + child + ", " + child + ']'}});
    }
    fields(a)["m_Motion"] = refer(tree);
    CHECK(mentions(brief(unity::import_text(text(), "sketch").diagnostics()), "too large"));
  }
}

}  // namespace
}  // namespace flinch::test
