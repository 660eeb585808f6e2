#include "flinch/reload.hpp"

#include <string>

#include "flinch/data.hpp"
#include "flinch/registry.hpp"
#include "flinch/saved_game.hpp"
#include "subject.hpp"
#include "support/catch.hpp"

namespace flinch::test {
namespace {

std::string layer(std::string_view states, std::string_view keys = {}) {
  return R"("layers": [{"name": "L", )" + std::string{keys} + R"("states": [)" + std::string{states} + "]}]";
}

/// Reloads, checks that a saved game comes to the same, and returns the warnings.
Lines move_to(Player& player, const std::string& keys) {
  Player loaded{keys};
  const Lines by_game = messages(load_game(loaded.controller, saved_game_of(player.controller)));
  const auto result = reload(player.controller, *player.controller.definition().revise(parsed(keys)));
  REQUIRE(result);
  CHECK(messages(result) == by_game);
  CHECK(snapshot_of(player.controller) == snapshot_of(loaded.controller));
  return messages(result);
}

struct Walk {
  struct Data {
    int steps = 0;
    static void describe(Members<Data>& members) { members.save("steps", &Data::steps); }
  };
  int stride = 1;
  int pace = 1;

  static void describe(Members<Walk>& members) {
    members.field("stride", &Walk::stride);
    members.field("pace", &Walk::pace);
  }
  void execute(Data& data) const { data.steps += stride; }
};

struct Amble {
  struct Data {
    float metres = 0;
    static void describe(Members<Data>& members) { members.save("metres", &Data::metres); }
  };
  void execute(Data& data) const { ++data.metres; }
};

struct Guard {
  int stride = 1;
  int steps = 0;

  static void describe(Members<Guard>& members) {
    members.field("stride", &Guard::stride);
    members.save("steps", &Guard::steps);
  }
  void update() { steps += stride++; }
};

}  // namespace

TEST_CASE("values are kept by name or former name") {
  Player player{R"("parameters": {"hp": "int", "old": "float", "n": "int", "flag": "bool", "gone": "int",
                                  "jump": {"type": "trigger", "buffer": 0.1}, "key": {"type": "trigger", "latch": true}})"};
  const Int hp = *player.controller.definition().parameter<Int>("hp");
  player.controller.set(hp, 3);
  player.controller.set("old", 1.5);
  player.controller.set("n", 7);
  player.controller.fire("key");
  player.press("jump");
  player.tick(3);

  CHECK(
      move_to(
          player,
          R"("parameters": {"extra": {"type": "int", "value": 9}, "n": "float", "flag": {"type": "int", "value": 2},
                   "speed": {"type": "float", "formerly": ["old"]}, "hp": {"type": "int", "value": 100},
                   "jump": {"type": "trigger", "buffer": 0.1}, "key": "trigger"})") ==
      Lines{"the parameter 'flag' has changed from bool to int, so it begins anew",
            "the parameter 'gone' is gone, and its value with it",
            "the trigger 'key' was set, and has been dropped"});
  CHECK(player.controller.get(hp) == 3);
  CHECK(player.controller.get<float>("speed") == 1.5F);
  CHECK(player.controller.get<float>("n") == 7.0F);
  CHECK(player.controller.get<int>("flag") == 2);
  CHECK(player.controller.get<int>("extra") == 9);
  player.tick(3);
  CHECK(player.controller.get<bool>("jump"));
  player.tick();
  CHECK_FALSE(player.controller.get<bool>("jump"));
}

TEST_CASE("a number that changes its type is kept if it can be, and rounding is listed") {
  Player player{
      R"("parameters": {"big": {"type": "int", "value": 16777217}, "whole": {"type": "float", "value": -3},
                                  "half": {"type": "float", "value": 0.5}})"};
  CHECK(move_to(player, R"("parameters": {"big": "float", "whole": "int", "half": "int"})") ==
        Lines{"the parameter 'half' has changed from float to int, so it begins anew",
              "the parameter 'big' has become a float, and its value has been rounded"});
  CHECK(player.controller.get<float>("big") == 16777216.F);
  CHECK(player.controller.get<int>("whole") == -3);
}

TEST_CASE("active states are found again, or give way to an initial state") {
  struct Case {
    const char* states;
    const char* leaves;
    bool keeps_time;
    Lines warnings;
  };
  const Case cases[] = {
      {R"({"name": "New"}, {"name": "P", "states": [{"name": "B"}, {"name": "A"}]})", "L/P/B", true, {}},
      {R"({"name": "R", "formerly": ["P"], "states": [{"name": "A"}, {"name": "C", "formerly": ["B"]}]})",
       "L/R/C",
       true,
       {}},
      {R"({"name": "P", "states": [{"name": "X", "formerly": ["B"]}, {"name": "B"}]})", "L/P/B", true, {}},
      {R"({"name": "W", "states": [{"name": "P", "states": [{"name": "A"}, {"name": "B"}]}]})",
       "L/W/P/B",
       true,
       {}},
      {R"({"name": "P"}, {"name": "Z", "formerly": ["L/P/B"]})",
       "L/Z",
       true,
       {"the active state 'L/P' no longer goes with the others"}},
      {R"({"name": "Q"}, {"name": "P", "states": [{"name": "A", "enter": ["greet"]}]})",
       "L/P/A",
       false,
       {"the active state 'L/P/B' is gone"}},
      {R"({"name": "Q"})",
       "L/Q",
       false,
       {"the active state 'L/P' is gone", "the active state 'L/P/B' is gone"}},
      {R"({"name": "P", "parallel": true, "states": [{"name": "B"}, {"name": "A"}]})",
       "L/P/B L/P/A",
       true,
       {}},
  };
  for (const Case& expected : cases) {
    CAPTURE(expected.states);
    Player player{
        layer(R"({"name": "P", "initial": "B", "states": [{"name": "A"}, {"name": "B"}]}, {"name": "Q"})")};
    player.tick(6);
    CHECK(move_to(player, layer(expected.states)) == expected.warnings);
    CHECK(leaves(player.controller) == expected.leaves);
    CHECK(player.controller.time_in(player.controller.current()) == Duration{expected.keeps_time ? 0.1 : 0});
  }
}

TEST_CASE("a held goes on through new times and names, but not through a new condition") {
  const auto waiting = [](const std::string& parameters, const std::string& when) {
    return R"("parameters": {)" + parameters + "}, " +
           layer(R"({"name": "A", "transitions": [{"when": ")" + when + R"(", "to": "B"}]}, {"name": "B"})");
  };
  Player player{waiting(R"("x": {"type": "int", "value": 1})", "held(x > 0, 5)")};
  player.tick(30);
  const bool same_condition = GENERATE(true, false);
  const Lines lost =
      move_to(player, waiting(R"("w": "bool", "y": {"type": "int", "formerly": ["x"]})",
                              same_condition ? "within(w, 1) || held(y > 0, 0.5)" : "held(y >= 0, 0.5)"));
  CHECK(
      lost ==
      (same_condition
           ? Lines{}
           : Lines{
                 "a held or within on 'L/A', 'x' is gone or watches something else, and its time is lost"}));
  player.tick();
  CHECK(leaves(player.controller) == (same_condition ? "L/B" : "L/A"));
}

TEST_CASE("stacks and history are carried over") {
  Player player{layer(R"({"name": "Play", "states": [{"name": "A"}, {"name": "B"}]},
      {"name": "Menu", "transitions": [{"when": "false", "to": "Play", "history": "shallow"}]}, {"name": "Options"})",
                      R"("stack": 2, )")};
  auto& controller = player.controller;
  controller.change_to(player.rehearsal, "B");
  player.tick(6);
  controller.push(player.rehearsal, "Menu");
  controller.push(player.rehearsal, "Options");
  const std::string renamed =
      R"({"name": "Options", "transitions": [{"to": "Play", "history": "shallow"}]}, {"name": "Menu"},
      {"name": "Play", "states": [{"name": "A"}, {"name": "C", "formerly": ["B"]}]})";

  SECTION("by name") {
    CHECK(move_to(player, layer(renamed, R"("stack": 2, )")).empty());
    controller.pop(player.rehearsal);
    controller.pop(player.rehearsal);
    CHECK(leaves(controller) == "L/Play/C");
    CHECK(controller.time_in("C") == Duration{0.1});
  }
  SECTION("a smaller stack keeps its newest frames") {
    CHECK(move_to(player, layer(renamed, R"("stack": 1, )")) ==
          Lines{"the stack of the layer 'L' no longer has room for all it held"});
    CHECK(controller.definition().path(controller.peek()) == "L/Menu");
    player.tick();
    CHECK(leaves(controller) == "L/Play/C");
  }
  SECTION("a saved state that is gone gives way") {
    CHECK(move_to(player, layer(R"({"name": "Play", "states": [{"name": "A"}]}, {"name": "Options"})",
                                R"("stack": 2, )")) == Lines{"the state 'L/Play/B' on the stack is gone",
                                                             "the state 'L/Menu' on the stack is gone",
                                                             "the previous state 'L/Menu' is gone"});
    CHECK(controller.stack_depth() == 2);
    controller.pop(player.rehearsal);
    CHECK(leaves(controller) == "L/Play/A");
  }
}

TEST_CASE("a reload keeps observers, who hear of its exits and entries in the next call") {
  const auto definition = bind_random(parsed(layer(R"({"name": "A", "exit": ["f0"]})")));
  Subject subject{definition, true};
  subject.apply({});
  subject.begin_step();
  REQUIRE(reload(subject.controller,
                 *definition.revise(parsed(layer(
                     R"({"name": "B", "enter": ["f1"], "transitions": [{"to": "C"}]}, {"name": "C"})")))));
  CHECK(subject.game.trace.empty());
  subject.apply({});
  CHECK(subject.game.trace == Lines{"exit L/A", "call f0", "enter L/B", "call f1", "exit L/B", "enter L/C"});

  AnyController& untyped = subject.controller;
  CHECK(messages(reload(untyped, rehearsed(layer(""))))
            .at(0)
            .starts_with("cannot reload: the controller's context is"));
  CHECK(leaves(untyped) == "L/C");
}

TEST_CASE("per-agent data survives where its type does") {
  const auto walking = [](const Registry& registry, const std::string& state) {
    return *compile(parsed(layer(state)), registry);
  };
  Registry registry;
  registry.action("Walk", Walk{});
  ReactionController controller{walking(registry, R"({"name": "A", "actions": [{"type": "Walk"}]})")};
  controller.tick(0.1);
  const Bytes game = saved_game_of(controller);

  REQUIRE(messages(reload(controller, walking(registry, R"({"name": "B", "formerly": ["A"],
                                                  "actions": [{"type": "Walk", "stride": 10}]})")))
              .empty());
  controller.tick(0.1);
  CHECK(data_of<Walk::Data>(controller, "B")->steps == 11);
  REQUIRE(messages(load_game(controller, game)).empty());
  CHECK(data_of<Walk::Data>(controller, "B")->steps == 1);

  registry.action("Walk", Amble{});
  REQUIRE(reload(controller,
                 walking(registry, R"({"name": "B", "formerly": ["A"], "actions": [{"type": "Walk"}]})")));
  CHECK(data_of<Amble::Data>(controller, "B")->metres == 0);
  controller.tick(0.1);
  CHECK(messages(load_game(controller, game)) ==
        Lines{"the member 'steps' in the per-agent data of the action 'Walk' of the state 'L/A' is gone, and "
              "its value with it"});
  CHECK(data_of<Amble::Data>(controller, "B")->metres == 0);
}

TEST_CASE("per-agent data follows its action") {
  Registry registry;
  registry.action("Walk", Walk{}).action("Amble", Amble{});
  const auto with = [&](const std::string& first, const std::string& second) {
    return *compile(parsed(layer(R"({"name": "A", "actions": [)" + first +
                                 R"(]}, {"name": "B", "actions": [)" + second + "]}")),
                    registry);
  };
  const std::string slow = R"({"type": "Walk", "stride": 1, "pace": 1})";
  const std::string fast = R"({"type": "Walk", "stride": 100, "pace": 2})";
  const auto [first, second, state] = GENERATE_COPY(table<std::string, std::string, std::string>({
      {fast + "," + slow, "", "A"},
      {fast, "", "A"},
      {R"({"type": "Walk", "stride": 100, "pace": 3}, {"type": "Walk", "stride": 2, "pace": 1})", "", "A"},
      {slow, fast, "B"},
  }));
  CAPTURE(first, second);
  ReactionController controller{with(slow + "," + fast, "")};
  controller.tick(0.1);
  ReactionController loaded{with(first, second)};
  REQUIRE(load_game(loaded, saved_game_of(controller)));
  REQUIRE(reload(controller, with(first, second)));
  CHECK(data_of<Walk::Data>(controller, state)->steps == 100);
  CHECK(data_of<Walk::Data>(loaded, state)->steps == 100);
}

TEST_CASE("a state class takes the fields that were edited, and keeps the rest of its data") {
  const auto guarding = [](int stride) {
    return parsed(
        layer(R"({"name": "A", "actions": [{"type": "Guard", "stride": )" + std::to_string(stride) + "}]}"));
  };
  Registry registry;
  registry.state_class("Guard", Guard{});
  ReactionController controller{*compile(guarding(5), registry)};
  const auto guard = [&] {
    return std::pair{data_of<Guard>(controller, "A")->stride, data_of<Guard>(controller, "A")->steps};
  };
  controller.tick(0.1);
  const Bytes game = saved_game_of(controller);

  REQUIRE(reload(controller, *controller.definition().revise(guarding(5))));
  CHECK((guard() == std::pair{6, 5}));
  const Lines lost{
      "the member 'stride' in the per-agent data of the action 'Guard' of the state 'L/A' has a new first "
      "value, which replaces the agent's own"};
  CHECK(messages(reload(controller, *controller.definition().revise(guarding(20)))) == lost);
  CHECK((guard() == std::pair{20, 5}));
  controller.tick(0.1);
  CHECK(messages(load_game(controller, game)) == lost);
  CHECK((guard() == std::pair{20, 5}));
}

}  // namespace flinch::test
