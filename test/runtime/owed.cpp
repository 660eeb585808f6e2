// What a reload owes: every enter gets its one exit, through any edit.

#include <array>
#include <map>
#include <stdexcept>
#include <string>

#include "allocations.hpp"
#include "flinch/builder.hpp"
#include "flinch/checkpoint.hpp"
#include "flinch/coroutine.hpp"
#include "flinch/data.hpp"
#include "flinch/registry.hpp"
#include "flinch/reload.hpp"
#include "flinch/saved_game.hpp"
#include "flinch/snapshot.hpp"
#include "subject.hpp"
#include "support/catch.hpp"

namespace flinch::test {
namespace {

/// Which sounds are playing, and how often each.
struct Mixer {
  void play(const std::string& sound, int change) {
    log += (log.empty() ? "" : " ") + std::string{change > 0 ? "+" : "-"} + sound;
    if ((playing[sound] += change) < 0) FAIL(sound << " was stopped and is not playing: " << log);
    if (playing[sound] == 0) playing.erase(sound);
  }
  std::string take() { return std::exchange(log, {}); }

  std::string log;
  std::map<std::string, int> playing;
};

struct Loop {
  std::string sound = "x";

  static void describe(Members<Loop>& members) { members.field("sound", &Loop::sound); }
  void enter(Mixer& mixer) const { mixer.play(sound, 1); }
  void exit(Mixer& mixer) const { mixer.play(sound, -1); }
};

/// Its exit needs both its old field and its own data.
struct Voice {
  std::string sound = "v";
  std::string began{};

  static void describe(Members<Voice>& members) {
    members.field("sound", &Voice::sound);
    members.save("began", &Voice::began);
  }
  void enter(Mixer& mixer) { mixer.play(began = sound, 1); }
  void exit(Mixer& mixer) const { mixer.play(began == sound ? sound : "lost", -1); }
};

Task fade_in(Routine<Mixer> self) {
  self.context().play("fading", 1);
  co_await self.wait(0.15);
  self.context().play("fading", -1);
}

Task fade_out(Routine<Mixer> self) {
  self.context().log += "fading out";
  co_await self.next_tick();
  self.context().log += ", and faded";
}

const Registry& sounds() {
  static const Registry registry = [] {
    Registry made;
    made.action("Loop", Loop{})
        .state_class("Voice", Voice{})
        .function("fade_in", &fade_in)
        .function("fade_out", &fade_out);
    for (const std::string sound : {"a", "b", "c"}) {
      made.function("play_" + sound, [=](Mixer& mixer) { mixer.play(sound, 1); });
      made.function("stop_" + sound, [=](Mixer& mixer) { mixer.play(sound, -1); });
    }
    made.function("throw", [] { throw std::runtime_error{"thrown"}; });
    made.function("leave", [](Step& step) {
      CHECK(step.cause() == Cause::reload);
      CHECK(step.definition().name(step.state()) == "Gone");
      step.set("n", step.get<int>("n") + 1);
      step.fire("go");
      step.change_to("B");
    });
    made.function("call_out", [](Step& step) { step.send("bye", std::array{Value{7}}); });
    return made;
  }();
  return registry;
}

Definition<Mixer> sounding(const std::string& states, const std::string& keys = {}) {
  const auto definition =
      compile<Mixer>(parsed(R"("parameters": {"n": "int", "go": "trigger"}, )" + keys +
                            R"("layers": [{"name": "L", "stack": 2, "states": [)" + states + "]}]"),
                     sounds());
  REQUIRE(to_string(definition.diagnostics()).empty());
  return *definition;
}

struct Band {
  explicit Band(const std::string& states, const std::string& keys = {})
      : controller(sounding(states, keys)) {
    tick();
  }

  std::string tick() {
    CHECK(controller.tick(mixer, 0.1) == Status::ok);
    return mixer.take();
  }
  void edit(const std::string& states) {
    REQUIRE(reload(controller, sounding(states)));
    CHECK(mixer.log.empty());
  }
  void check_stop() {
    controller.stop(mixer);
    CHECK(mixer.playing.empty());
  }

  Mixer mixer;
  ReactionController<Mixer> controller;
};

const std::string silent = R"({"name": "A"})";
const std::string looping = R"({"name": "A", "actions": [{"type": "Loop"}]})";

/// Gives each state and reaction some sounds, and takes away what would upset their count.
void add_sounds(Model& model, Random& random) {
  const auto add = [&](auto& owner) {
    owner.enter = owner.run = owner.exit = {};
    owner.actions = {};
    for (const std::string sound : {"a", "b", "c"}) {
      Json fields = Json::object();
      fields.set("sound", sound + std::to_string(random.below(2)));
      if (random.chance(30))
        owner.actions.push_back({.type = random.chance(50) ? "Loop" : "Voice", .fields = fields});
      if (!random.chance(30)) continue;
      owner.enter.emplace_back("play_" + sound);
      owner.exit.emplace_back("stop_" + sound);
    }
  };
  const auto add_beneath = [&](const auto& self, model::State& state) -> void {
    add(state);
    state.suspend = state.resume = std::nullopt;
    for (model::Transition& transition : state.transitions) transition.run = {};
    std::erase_if(state.transitions, [](const model::Transition& transition) {
      return transition.move == model::Move::to && transition.target.empty() && transition.targets.empty() &&
             transition.otherwise.empty();
    });
    for (model::State& child : state.states) self(self, child);
  };
  for (model::Reaction& reaction : model.reactions) add(reaction);
  for (model::State& layer : model.layers) add_beneath(add_beneath, layer);
}

}  // namespace

TEST_CASE("the next call runs the exits of what is gone, and the enters of what is new") {
  const std::string pair_a = R"({"name": "A", "enter": ["play_a"], "exit": ["stop_a"]})";
  const auto [before, after, owed] = GENERATE_COPY(table<std::string, std::string, std::string>({
      {looping, looping, ""},
      {looping, silent, "-x"},
      {silent, looping, "+x"},
      {looping, R"({"name": "B"})", "-x"},
      {looping, R"({"name": "B", "formerly": ["A"], "actions": [{"type": "Loop"}]})", ""},
      {looping, R"({"name": "A", "actions": [{"type": "Loop", "sound": "y"}]})", "-x +y"},
      {looping, R"({"name": "A", "actions": [{"type": "Loop", "sound": "y"}, {"type": "Loop"}]})", "+y"},
      {silent, R"({"name": "A", "states": [{"name": "B", "actions": [{"type": "Loop"}]}]})", "+x"},
      {silent, R"({"name": "P", "actions": [{"type": "Loop"}], "states": [{"name": "A"}]})", "+x"},
      {R"({"name": "A", "actions": [{"type": "Voice"}]})",
       R"({"name": "A", "actions": [{"type": "Voice", "sound": "w"}]})", "-v +w"},
      {R"({"name": "A", "actions": [{"type": "Voice"}]})", R"({"name": "B", "actions": [{"type": "Voice"}]})",
       "-v +v"},
      {pair_a, silent, "-a"},
      {pair_a, R"({"name": "A", "enter": ["play_b", "play_a"], "exit": ["stop_a", "stop_b"]})", "+b"},
      {R"({"name": "A", "enter": ["play_a"]})", pair_a, ""},
      {R"({"name": "P", "enter": ["play_b"], "exit": ["stop_b"], "states": [)" + pair_a + "]}",
       R"({"name": "Q", "actions": [{"type": "Loop"}], "states": [{"name": "R", "enter": ["play_c"], "exit": ["stop_c"]}]})",
       "-a -b +x +c"},
  }));
  CAPTURE(before, after);
  Band band{before};
  band.edit(after);
  CHECK(band.tick() == owed);
  CHECK(band.tick().empty());
  band.check_stop();
}

TEST_CASE("any call with a context pays what is owed first, and a tick allocates nothing to do so") {
  Band band{R"({"name": "A", "exit": ["n += 1"]}, {"name": "B", "enter": ["n = 100"]})"};
  band.edit(R"({"name": "A", "enter": ["n += 10"]}, {"name": "B", "enter": ["n += 100"]})");
  const int call = GENERATE(0, 1, 2, 3);
  const std::size_t before = allocations();
  const Status status = call == 0   ? band.controller.tick(band.mixer, 0.1)
                        : call == 1 ? band.controller.start(band.mixer)
                        : call == 2 ? band.controller.stop(band.mixer)
                                    : band.controller.change_to(band.mixer, "B");
  const std::size_t after = allocations();
  CHECK(status == Status::ok);
  CHECK(after == before);
  CHECK(band.controller.get<int>("n") == (call == 3 ? 111 : 11));
}

TEST_CASE("a reaction's exits and enters are owed too") {
  Band band{silent, R"("reactions": [{"name": "R", "actions": [{"type": "Loop"}]}], )"};
  band.edit(silent);
  CHECK(band.tick() == "-x");
}

TEST_CASE("tuning an effect runs it again only if its exit undoes it") {
  Band band{
      R"({"name": "A", "enter": ["n += 2"], "exit": ["n -= 2"]}, {"name": "Hurt", "enter": ["n -= 1"], "exit": ["n = 7"]})"};
  band.edit(
      R"({"name": "A", "enter": ["n += 3"], "exit": ["n -= 3"]}, {"name": "Hurt", "enter": ["n -= 1"], "exit": ["n = 7"]})");
  band.controller.change_to(band.mixer, "Hurt");
  CHECK(band.controller.get<int>("n") == -1);
  band.edit(R"({"name": "A"}, {"name": "Hurt", "enter": ["n -= 5"], "exit": ["n = 8"]})");
  band.tick();
  CHECK(band.controller.get<int>("n") == -1);
}

TEST_CASE("a state that a push has left entered pairs up on the stack") {
  Band band{
      R"({"name": "A", "enter": ["play_a"], "exit": ["stop_a"], "suspend": ["play_c"], "resume": ["stop_c"]}, {"name": "Menu"})"};
  band.controller.push(band.mixer, "Menu");
  band.mixer.take();
  band.edit(
      R"({"name": "A", "enter": ["play_b"], "exit": ["stop_b"], "suspend": [], "resume": []}, {"name": "Menu"})");
  CHECK(band.tick() == "-c -a +b");
  band.controller.pop(band.mixer);
  band.check_stop();
}

TEST_CASE("an owed exit sees its own definition, and its writes and requests take effect") {
  Band band{R"({"name": "Gone", "exit": ["leave"]}, {"name": "B"})"};
  band.edit(
      R"({"name": "C"}, {"name": "B", "enter": ["play_a"], "transitions": [{"when": "go", "to": "C"}]})");
  band.controller.set("n", 41);
  band.controller.start(band.mixer);
  CHECK(band.controller.get<int>("n") == 42);
  CHECK(leaves(band.controller) == "L/B");
  band.tick();
  CHECK(leaves(band.controller) == "L/C");
}

TEST_CASE("an owed exit's message reaches the new definition") {
  const std::string messages = R"("messages": {"bye": {"fields": {"wave": "int"}}}, )";
  Band band{R"({"name": "A", "exit": ["call_out"]})", messages};
  REQUIRE(reload(band.controller,
                 sounding(R"({"name": "A", "transitions": [{"on": "bye", "to": "B", "do": ["n = bye.wave"]}]},
      {"name": "B", "enter": ["play_a"]})",
                          messages)));
  CHECK(band.tick() == "+a");
  CHECK(band.controller.get<int>("n") == 7);
}

TEST_CASE("a builder's lambdas keep their own handles to exit with, and are known through a rename") {
  const auto build = [](const char* name, bool shields) {
    Builder<Mixer> b;
    const Bool shield = b.boolean("shield");
    auto state = b.layer("L").state(name).formerly("Old");
    if (shields) {
      state.enter(
          [=](Mixer& mixer, Step& step) { mixer.log += step.set(shield, true) == Status::ok ? "up" : "?"; });
      state.exit([=](Step& step) { step.set(shield, false); });
    }
    return *b.build();
  };
  Mixer mixer;
  ReactionController controller{build("Old", true)};
  controller.start(mixer);
  REQUIRE(load_game(controller, saved_game_of(controller)));
  REQUIRE(reload(controller, build("New", true)));
  controller.tick(mixer, 0.1);
  CHECK((mixer.log == "up" && controller.get<bool>("shield")));
  REQUIRE(reload(controller, build("New", false)));
  CHECK(controller.tick(mixer, 0.1) == Status::ok);
  CHECK_FALSE(controller.get<bool>("shield"));
}

TEST_CASE("an owed exit coroutine runs to its first suspension, and an owed enter is waited for") {
  Band band{R"({"name": "A", "exit": ["fade_out"]})"};
  band.edit(R"({"name": "P", "enter": ["fade_in"], "states": [{"name": "Q", "enter": ["fade_in"]}]})");
  CHECK(band.tick() == "fading out +fading");
  CHECK(band.controller.is_changing());
  std::string rest;
  for (int tick = 0; tick < 5; ++tick) rest += band.tick();
  CHECK(rest == "-fading+fading-fading");
  CHECK_FALSE(band.controller.is_changing());
}

TEST_CASE("what is owed behind a callback that throws stays owed") {
  Band band{R"({"name": "A", "exit": ["throw"], "actions": [{"type": "Voice"}]})"};
  band.edit(R"({"name": "B", "enter": ["throw"], "actions": [{"type": "Voice"}]})");
  CHECK_THROWS(band.controller.tick(band.mixer, 0.1));
  CHECK(data_of<Voice>(band.controller, "B")->began == "v");
  CHECK_THROWS(band.controller.tick(band.mixer, 0.1));
  CHECK(band.tick() == "-v +v");
}

TEST_CASE("owed enters are saved and restored, and owed exits run once") {
  Band band{looping};
  band.edit(R"({"name": "A", "actions": [{"type": "Loop", "sound": "y"}]})");
  Bytes bytes;
  Checkpoint checkpoint;
  const int way = GENERATE(0, 1, 2);
  const auto take = [&] {
    return way == 0   ? take_snapshot(band.controller, bytes)
           : way == 1 ? save_game(band.controller, bytes)
                      : take_checkpoint(band.controller, checkpoint);
  };
  const auto restore = [&] {
    REQUIRE((way == 0   ? restore_snapshot(band.controller, bytes)
             : way == 1 ? load_game(band.controller, bytes)
                        : restore_checkpoint(band.controller, checkpoint)));
  };
  const Result<void> taken = take();
  REQUIRE(taken);
  CHECK(messages(taken).at(0).starts_with("a reload still owes exits"));
  restore();
  CHECK(band.tick() == "-x +y");
  restore();
  CHECK(band.tick() == "+y");
  CHECK(messages(take()).empty());
  restore();
  CHECK(band.tick().empty());
}

TEST_CASE("a loaded game enters what is new, and lists the exits that it cannot run") {
  const Band saved{looping};
  ReactionController loaded{sounding(R"({"name": "A", "enter": ["play_a"], "exit": ["stop_a"]})")};
  CHECK(messages(load_game(loaded, saved_game_of(saved.controller))) ==
        Lines{"the action 'Loop' of the state 'L/A' was still to run on the way out, and a saved game cannot "
              "run it"});
  Mixer mixer;
  loaded.stop(mixer);
  CHECK(mixer.log == "+a -a");
}

TEST_CASE("entries and exits pair up through any run of edits") {
  struct Tally final : Observer {
    void on_event(const Event& event, Step& /*step*/) override {
      active += event.kind == Event::Kind::state_entered  ? 1
                : event.kind == Event::Kind::state_exited ? -1
                                                          : 0;
    }
    int active = 0;
  };
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Random random{seed};
    const Features features{.decisions = false, .messages = false, .awkward_names = false};
    Model model = random_model(seed, features);
    const auto next_version = [&] {
      if (random.chance(40)) model = random_model(random.below(1000), features);
      add_sounds(model, random);
      return *compile<Mixer>(model, sounds());
    };
    Mixer mixer;
    Tally tally;
    ReactionController controller{next_version()};
    controller.add_observer(tally);
    for (int step = 0; step < 12; ++step) {
      if (random.chance(60)) {
        REQUIRE(reload(controller, next_version()));
      } else {
        controller.tick(mixer, 0.1);
      }
    }
    controller.stop(mixer);
    REQUIRE(mixer.playing.empty());
    REQUIRE(tally.active == 0);
  }
}

}  // namespace flinch::test
