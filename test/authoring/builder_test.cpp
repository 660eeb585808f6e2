#include <chrono>
#include <limits>
#include <memory>
#include <vector>

#include "flinch/data.hpp"
#include "flinch/io.hpp"
#include "helpers.hpp"

namespace flinch::test {
namespace {

using namespace std::chrono_literals;

enum class Key { first, second, third };

struct Base {
  int bumps = 0;
  bool ready = false;

  void bump() { ++bumps; }
};
struct Padding {
  double before = 0;
};
struct Derived : Padding, Base {};

void say_free(Log& log, Step& step) { log.add(step.dt() == dt ? "free" : "wrong dt"); }

TEST_CASE("Expressions become the text that a file would have") {
  Builder<> b;
  const Bool on = b.boolean("on");
  const Bool odd = b.boolean("Is 'odd'");
  const Trigger jump = b.trigger("jump");
  const Int hp = b.integer("hp");
  const Int ammo = b.integer("ammo");
  const Float vx = b.real("vx");
  const Decision near = b.decision("near", [] { return true; });
  const State idle = b.layer("Body").state(Key::first, "Idle now");

  const std::vector<std::pair<Condition, std::string>> cases{
      {on, "on"},
      {!odd, "!'Is ''odd'''"},
      {(on && jump) || near, "on && jump || near"},
      {on && (jump || !near), "on && (jump || !near)"},
      {!(on && jump), "!(on && jump)"},
      {!(vx < 1), "!(vx < 1)"},
      {vx >= 0.1F && vx <= 0.3, "vx >= 0.1 && vx <= 0.3"},
      {3 < hp && -2 >= hp, "hp > 3 && hp <= -2"},
      {hp == 2147483647 || hp != ammo, "hp == 2147483647 || hp != ammo"},
      {on == odd || false != on, "on == 'Is ''odd''' || on != false"},
      {in(idle) && in(Key::first) && in("Idle now"),
       "in('Body/Idle now') && in('Body/Idle now') && in('Idle now')"},
      {after(80ms) && after(0.1F) && after(vx) && after(Duration{2}),
       "after(0.08) && after(0.1) && after(vx) && after(2)"},
      {held(on || near, 1), "held(on || near, 1)"},
      {within(on, 100ms, jump) && within(jump, 0), "within(on, 0.1, jump) && within(jump, 0)"},
      {on && Condition{"jump || near"}, "on && (jump || near)"},
      {Condition{} && on, "on"},
      {Condition{} || on, "true || on"},
  };
  for (std::size_t i = 0; i < cases.size(); ++i) b.reaction("R" + std::to_string(i)).when(cases[i].first);
  const auto definition = checked(b.build());
  for (std::size_t i = 0; i < cases.size(); ++i)
    CHECK(definition.model().reactions[i].when.text == cases[i].second);
}

TEST_CASE("A builder can say what a file can") {
  Registry registry;
  registry.function("ring", nullptr).decision("Coin", [] { return true; });
  Builder<> b{registry};
  const Json note = Json::object({{"note", 1}});
  auto hp = b.integer("hp", 5).formerly("health").meta(note);
  auto go = b.trigger("go").buffer(80ms);
  b.trigger("kept").latch();
  auto coin = b.decision("coin", "Coin");
  auto hit = b.message("hit");
  auto damage = hit.integer("damage");
  b.queue(4);
  b.meta(note);
  b.reaction("Heal").when(coin).when("hp < 5 || go").group("g").enter("ring").run(add(hp, 1)).exit(fire(go));
  auto layer = b.layer("L").stack(2);
  auto both = layer.state("Both").parallel().suspend().resume("ring").formerly("Pair");
  both.state("Left").restart_on_restore().meta(note);
  auto pick = layer.state("Pick").instant().initial();
  layer.to(pick).on(hit).when(damage > 2).run(subtract(hp, damage)).priority(3).reenter().clear_stack();
  pick.to(both).when(go).otherwise("Left").hold().deep_history().meta(note);
  both.push(pick).when(after(1)).shallow_history();
  pick.pop().run(assign(hp, 0));

  Model expected = checked(io::parse(R"json({"flinch": 1, "queue": 4, "meta": {"note": 1},
    "parameters": {"hp": {"type": "int", "value": 5, "formerly": ["health"], "meta": {"note": 1}},
                   "go": {"type": "trigger", "buffer": 0.08}, "kept": {"type": "trigger", "latch": true}},
    "decisions": {"coin": {"type": "Coin"}},
    "messages": {"hit": {"fields": {"damage": "int"}}},
    "reactions": [{"name": "Heal", "when": "coin && (hp < 5 || go)", "group": "g", "enter": ["ring"],
                   "do": ["hp += 1"], "exit": ["fire go"]}],
    "layers": [{"name": "L", "stack": 2, "initial": "Pick",
      "transitions": [{"on": "hit", "when": "hit.damage > 2", "to": "L/Pick", "do": ["hp -= hit.damage"],
                       "priority": 3, "reenter": true, "clear_stack": true}],
      "states": [
        {"name": "Both", "parallel": true, "suspend": [], "resume": ["ring"], "formerly": ["Pair"],
         "states": [{"name": "Left", "meta": {"note": 1}}],
         "transitions": [{"when": "after(1)", "push": "L/Pick", "history": "shallow"}]},
        {"name": "Pick", "instant": true, "transitions": [
          {"when": "go", "to": "L/Both", "else": "Left", "hold": true, "history": "deep", "meta": {"note": 1}},
          {"pop": true, "do": ["hp = 0"]}]}]}]})json"));
  expected.source.reset();
  expected.layers[0].states[0].states[0].restart_on_restore = true;
  const auto definition = checked(b.build());
  CHECK(io::to_text(definition.model()) == io::to_text(expected));
  CHECK(definition.model().layers[0].states[0].states[0].restart_on_restore);
}

TEST_CASE("A callback takes what it needs, in any order") {
  Builder<Log> b;
  auto count = b.integer("count");
  b.layer("L").state("Only").run(
      say_free, [](Step& step, Log& log) { log.add(step.running() ? "swapped" : ""); },
      [](Log& log, float seconds) { log.add(seconds == dt ? "dt" : ""); },
      [count](Step& step) { step.set(count, 7); }, [] {}, [](auto& log) { log.add("generic"); },
      [count](auto& log, auto& step) { log.add(std::to_string(step.get(count))); },
      [](Log& log, State state, const Agent& agent) { log.add(agent.definition().name(state)); },
      [owned = std::make_unique<int>(9)](Log& log) { log.add(std::to_string(*owned)); });
  Log log;
  ReactionController controller{checked(b.build())};
  controller.tick(log, dt);
  CHECK(log.take() == "free swapped dt generic 7 Only 9");
}

TEST_CASE("Members of a base class work on a derived context") {
  Builder<Derived> b;
  b.reaction("Bump").when(&Base::ready).run(&Base::bump, [](Base& base) { base.bumps += 10; });
  Derived context;
  ReactionController controller{checked(b.build())};
  controller.tick(context, dt);
  CHECK(context.bumps == 0);
  context.ready = true;
  controller.tick(context, dt);
  CHECK(context.bumps == 11);
}

TEST_CASE("Handles and enum ids work with the definition, after the builder is gone") {
  auto b = std::make_unique<Builder<>>();
  std::vector<Bool> flags;
  for (int i = 0; i < 70; ++i) flags.push_back(b->boolean("flag" + std::to_string(i)));
  const Float speed = b->real(Key::first, "speed", 1.5F);
  const Reaction fast = b->reaction(Key::first, "Fast").when(speed > 2 && flags[69]);
  auto layer = b->layer("L");
  auto slow = layer.state(Key::first, "Slow");
  slow.to(Key::second).when(flags[69]);
  const State quick = layer.state(Key::second, "Quick");
  const State late_child = slow.state("Late");
  ReactionController controller{checked(b->build())};
  b.reset();

  controller.start();
  CHECK(controller.current() == late_child);
  CHECK(controller.get(speed) == 1.5F);
  CHECK(controller.set(Key::first, 3) == Status::ok);
  CHECK(controller.set(flags[69], true) == Status::ok);
  CHECK(controller.tick(dt) == Status::ok);
  CHECK((controller.is_reacting(fast) && controller.is_reacting(Key::first)));
  CHECK((controller.current() == quick && controller.current() == Key::second && quick == Key::second));
  CHECK(controller.set(Key::first, true) == Status::wrong_type);
  CHECK(controller.set(Key::third, 1) == Status::unknown_name);
}

TEST_CASE("Lambdas are named for their place, and the model compiles again with the registry") {
  Builder<Log> b;
  b.reaction("Jump").run(Say{"a"}, Say{"b"});
  auto body = b.layer("Body");
  auto idle = body.state("Idle").exit(Say{"c"});
  idle.to(body.state("Run")).when([] { return true; }).run(Say{"d"});

  std::string names;
  for (const TypeInfo& type : b.registry().catalog().types) names += type.name + " ";
  CHECK(names == "Jump.do Jump.do.2 Body/Idle.exit Body/Idle.to(Run).when Body/Idle.to(Run).do ");

  Log log;
  const Model reloaded = checked(io::parse(io::to_text(checked(b.model()))));
  ReactionController controller{checked(compile<Log>(reloaded, b.registry()))};
  controller.tick(log, dt);
  CHECK(log.take() == "a b c d");
}

TEST_CASE("A builder state has typed data, which its lambdas and guards see") {
  struct Sprite {
    std::string sheet;
    float seconds;
  };
  Builder<Log> b;
  auto layer = b.layer("L");
  auto swing = layer.state("Swing").with(Sprite{"swing.png", 0.5F});
  swing.enter([](Log& log, const Sprite& sprite) { log.add(sprite.sheet); })
      .run(Say{"swish"})
      .exit(Say{"done"});
  auto rest = layer.state("Rest");
  swing.to(rest).when([](const Log&, const Sprite& sprite, State state, const Step& step) {
    return step.time_in(state) >= Duration{sprite.seconds};
  });
  const auto definition = checked(b.build());
  Log log;
  ReactionController controller{definition};
  controller.tick(log, dt);
  CHECK(log.take() == "swing.png swish");
  CHECK(shared_data_of<Sprite>(definition, controller.current())->sheet == "swing.png");
  controller.tick(log, dt);
  CHECK(log.take() == "done");
  CHECK(shared_data_of<Sprite>(definition, rest) == nullptr);
  CHECK(shared_data_of<Log>(definition, swing) == nullptr);
  CHECK(data_of<Sprite>(controller, swing) == nullptr);
}

TEST_CASE("A handle from another builder is a diagnostic, even under the same name") {
  Builder<> other;
  auto their_flag = other.boolean("flag");
  auto their_decision = other.decision("coin", [] { return true; });
  auto their_message = other.message("hit");
  auto their_state = other.layer("L").state("A");

  Builder<> b;
  b.boolean("flag");
  b.decision("coin", [] { return true; });
  b.message("hit");
  auto a = b.layer("L").state("A");
  b.reaction("Reads").when(their_flag);
  b.reaction("Writes").run(assign(their_flag, true));
  b.reaction("Asks").when(their_decision);
  b.reaction("Empty").when(Bool{});
  a.to(their_state);
  a.to(a).on(their_message);
  a.to(a).when(in(their_state));

  const Diagnostics errors = b.build().diagnostics();
  CHECK(errors.size() == 7);
  for (const char* text :
       {"'Reads' uses a parameter handle that is empty or from another builder", "'Writes' uses a parameter",
        "'Asks' uses a decision", "'Empty' uses a parameter", "transition 1 of the state 'L/A' uses a state",
        "transition 2 of the state 'L/A' uses a message", "transition 3 of the state 'L/A' uses a state"}) {
    check_error(errors, text);
  }
}

TEST_CASE("A builder's other mistakes are diagnostics that name the place") {
  Builder<> b;
  auto vx = b.real(Key::first, "vx");
  auto layer = b.layer("L");
  auto a = layer.state(Key::first, "A");
  const auto expect = [&](std::string_view text) { check_error(b.build().diagnostics(), text); };

  b.real("vx");
  expect("already a parameter named 'vx'");
  b.reaction("Typo").when("vy > 1");
  expect("did you mean 'vx'");
  b.reaction("Call").run("leap");
  expect("'leap' is not registered");
  a.to(Key::third);
  expect("transition 1 of the state 'L/A' names the enum value 2, which no state has");
  b.reaction("Far").when(vx < std::numeric_limits<float>::infinity());
  expect("the reaction 'Far' has a number that is not finite");
  layer.state(Key::first, "B").initial();
  expect("'L/B' has the same enum value as 'L/A'");
  a.initial();
  expect("'L/A' and 'B' cannot both be initial");
  layer.initial();
  expect("the layer 'L' cannot be initial");
}

TEST_CASE("A builder refuses a tree past the nesting limit without overflowing") {
  Builder<> b;
  auto state = b.layer("L");
  for (int depth = 0; depth < 3000; ++depth) state = state.state("S" + std::to_string(depth));
  check_error(b.build().diagnostics(), "100");
}

TEST_CASE("A definition names and numbers a handle, in whatever order it was declared") {
  Builder b;
  const auto hp = b.integer("hp").meta(1);
  const auto alert = b.boolean("alert");
  const auto shout = b.reaction("Shout").meta(2);
  const auto body = b.layer("Body");
  const auto ground = body.state("Ground");
  const auto air = body.state("Air");
  const auto idle = ground.state("Idle");
  const auto definition = checked(b.build());
  CHECK(definition.index(idle) == 2U);
  CHECK(definition.index(air) == 3U);
  CHECK(definition.name(hp) == "hp");
  CHECK(definition.name(shout) == "Shout");
  CHECK(definition.meta(hp) == Json{1});
  CHECK(definition.meta(shout) == Json{2});
  CHECK((definition.parameters().front() == hp && definition.parameters().front() != alert));
  static_assert(!std::is_constructible_v<bool, Bool>);

  Model model = definition.model();
  model.parameters.erase(model.parameters.begin());
  const auto revised = checked(definition.revise(model));
  CHECK(revised.index(alert) == 0U);
  CHECK_FALSE(revised.index(hp));
  CHECK(revised.name(hp).empty());
}

}  // namespace
}  // namespace flinch::test
