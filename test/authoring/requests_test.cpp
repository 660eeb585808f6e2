#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

#include "flinch/data.hpp"
#include "helpers.hpp"

// What callbacks may do to their own controller.
namespace flinch::test {
namespace {

struct Ping {};

auto go(const char* target) {
  return [target](Step& step) { step.change_to(target); };
}

/// Writes events into the same log as the callbacks.
class Witness : public Observer {
 public:
  explicit Witness(Log& log) : log_(&log) {}

  void on_event(const Event& event, Step& step) override {
    const std::string state{step.definition().name(event.state)};
    if (event.kind == Event::Kind::state_entered) log_->add("[+" + state + "]");
    if (event.kind == Event::Kind::state_exited) log_->add("[-" + state + "]");
    if (event.kind == Event::Kind::parameter_changed) log_->add("[" + to_string(event.value) + "]");
    if (event.kind == Event::Kind::message) log_->add("[" + std::string{event.name} + "]");
  }

 private:
  Log* log_;
};

TEST_CASE("Requests, messages and writes made during the start never nest, and are observed in order") {
  Builder<Log> b;
  auto n = b.integer("n");
  b.message<Ping>("ping");
  auto layer = b.layer("L").on([](Ping, Log& log) { log.add("pong"); });
  auto a = layer.state("A").enter([n](Log& log, Step& step) {
    log.add("(");
    step.set(n, 1);
    step.change_to("B");
    step.send(Ping{});
    step.set(n, 2);
    log.add(")");
  });
  a.state("Child");
  layer.state("B").enter(assign(n, 3));
  Log log;
  Witness witness{log};
  ReactionController agent{checked(b.build())};
  agent.add_observer(witness);
  CHECK(agent.start(log) == Status::ok);
  CHECK(log.take() == "[+L] [+A] ( ) [1] [2] [+Child] [-Child] [-A] [+B] [3] [ping] pong");
}

TEST_CASE("A request from any kind of callback waits for it to return, and runs in the same tick") {
  const int asker = GENERATE(0, 1, 2, 3, 4, 5, 6, 7);
  CAPTURE(asker);
  const auto ask = [asker](int number) {
    return [asks = asker == number](Log& log, Step& step) {
      if (!asks) return;
      log.add("(");
      step.change_to("Target");
      log.add(")");
    };
  };
  Builder<Log> b;
  b.reaction("R").enter(ask(0)).run(ask(1), [](Step& step) { step.send(Ping{}); });
  auto layer = b.layer("L");
  auto a = layer.state("A").enter(ask(2)).exit(ask(3)).on(
      [ask](Ping, Log& log, Step& step) { ask(4)(log, step); });
  a.to(layer.state("B").enter(ask(5)).run(ask(6))).run(ask(7));
  auto other = b.layer("M");
  other.state("Start");
  other.state("Target").enter(Say{"arrived"});
  Log log;
  CHECK(ReactionController{checked(b.build())}.tick(log, dt) == Status::ok);
  CHECK(log.take() == "( ) arrived");
}

TEST_CASE("A callback cannot start a nested tick") {
  std::optional<ReactionController<Log>> agent;
  Builder<Log> b;
  b.reaction("R").run(
      [&](Log& log) { log.add(agent->tick(log, dt) == Status::nested_call ? "refused" : "ran"); });
  agent.emplace(checked(b.build()));
  Log log;
  CHECK(agent->tick(log, dt) == Status::nested_call);
  CHECK(log.take() == "refused");
  CHECK(agent->time().seconds() == 0.25);
}

TEST_CASE("A message sent on entering one region reaches a sibling that is entered later") {
  Builder<Log> b;
  auto layer = b.layer("L");
  auto before = layer.state("Before"), both = layer.state("Both").parallel();
  both.state("Left").enter([](Step& step) { step.send(Ping{}); });
  logged(both, "Right").on([](Ping, Log& log) { log.add("heard"); });
  before.to(both);
  Log log;
  ReactionController{checked(b.build())}.tick(log, dt);
  CHECK(log.take() == "+Right heard");
}

TEST_CASE("Two changes in one tick both happen, in order, and a doomed state does no more") {
  Builder<Log> b;
  auto layer = b.layer("L");
  auto a = logged(layer, "A").run([](Step& step) {
    step.change_to("B");
    step.change_to("C");
  });
  a.state("Child").run(Say{"too late"});
  logged(layer, "B");
  logged(layer, "C");
  Log log;
  CHECK(ReactionController{checked(b.build())}.tick(log, dt) == Status::ok);
  CHECK(log.take() == "+A -A +B -B +C");
}

TEST_CASE("An endless chain of requests is reported, and the controller goes on") {
  Builder<Log> b;
  auto layer = b.layer("L");
  logged(layer, "Calm");
  layer.state("A").enter(go("B"));
  layer.state("B").enter(go("A"));
  Log log;
  ReactionController agent{checked(b.build())};
  CHECK(agent.change_to(log, "A") == Status::endless_chain);
  CHECK(agent.is_active("A") != agent.is_active("B"));
  CHECK(agent.tick(log, dt) == Status::endless_chain);
  CHECK(agent.tick(log, dt) == Status::ok);
  CHECK(agent.change_to(log, "Calm") == Status::ok);
  CHECK(log.take() == "+Calm -Calm +Calm");
}

TEST_CASE("A full queue refuses the request, keeps the earlier ones, and is reported") {
  Builder<Log> b;
  b.queue(2);
  auto layer = b.layer("L");
  layer.state("A").run([](Log& log, Step& step) {
    for (const char* target : {"B", "C", "D"})
      log.add(step.change_to(target) == Status::queue_full ? "full" : "ok");
  });
  for (const char* name : {"B", "C", "D"}) logged(layer, name);
  Log log;
  ReactionController agent{checked(b.build())};
  CHECK(agent.tick(log, dt) == Status::queue_full);
  CHECK(log.take() == "ok ok full +B -B +C");
  CHECK(agent.tick(log, dt) == Status::ok);
}

TEST_CASE("A callback may stop its controller, which exits every state once") {
  Builder<Log> b;
  b.reaction("R").exit(Say{"-R"});
  auto outer = logged(b.layer("L"), "Outer").run([](Step& step) { step.stop(); });
  logged(outer, "Inner").run(Say{"too late"}).exit([](Step& step) { step.stop(); });
  Log log;
  ReactionController agent{checked(b.build())};
  agent.tick(log, dt);
  CHECK(log.take() == "+Outer +Inner -R -Inner -Outer");
  CHECK_FALSE(agent.running());
  CHECK(agent.tick(log, dt) == Status::stopped);
  agent.stop(log);
  agent.start(log);
  CHECK(log.take() == "+Outer +Inner");
}

TEST_CASE("Controllers may move as their vector grows, even from their own callback") {
  struct Counter {
    int ticks = 0;
    void update() { ++ticks; }
  };
  std::vector<ReactionController<Log>> agents;
  std::optional<Definition<Log>> definition;
  Builder<Log> b;
  auto spawn = b.trigger("spawn");
  b.reaction("Spawn").when(spawn).run([&](Step& step) {
    for (int i = 0; i < 100; ++i) agents.emplace_back(*definition);
    step.send(Ping{});
  });
  b.layer("L").state<Counter>("A").on([](Ping, Log& log) { log.add("pong"); });
  definition = checked(b.build());
  Log log;
  agents.emplace_back(*definition).tick(log, dt);
  agents[0].fire(spawn);
  CHECK(agents[0].tick(log, dt) == Status::ok);
  CHECK(log.take() == "pong");
  CHECK(data_of<Counter>(agents[0], "A")->ticks == 2);
  CHECK(data_of<Counter>(agents[100], "A")->ticks == 0);
}

TEST_CASE("A throwing callback leaves its change complete, its requests dropped and the triggers expired") {
  const int thrower = GENERATE(0, 1, 2);
  CAPTURE(thrower);
  const auto token = std::make_shared<int>();
  const auto maybe_throw = [thrower, weak = std::weak_ptr{token}](int number) {
    return [=](Log& log, Step& step) {
      if (number != thrower) return;
      log.add("throw");
      step.change_to("Other", weak.lock());
      throw std::runtime_error{"oops"};
    };
  };
  Builder<Log> b;
  auto leave = b.trigger("leave");
  auto unused = b.trigger("unused");
  auto layer = b.layer("L");
  auto a = layer.state("A").exit(maybe_throw(0));
  auto outer = layer.state("Outer").enter(maybe_throw(2), Say{"never"});
  auto inner = logged(outer, "Inner").run(Say{"runs"});
  logged(layer, "Other");
  a.to(outer).when(leave).run(maybe_throw(1));

  Log log;
  ReactionController agent{checked(b.build())};
  agent.fire(leave);
  agent.fire(unused);
  CHECK_THROWS_AS(agent.tick(log, dt), std::runtime_error);
  CHECK(log.take() == "throw");
  CHECK(agent.current() == inner);
  CHECK((!agent.get(leave) && !agent.get(unused) && !agent.is_changing()));
  CHECK(token.use_count() == 1);
  CHECK(agent.tick(log, dt) == Status::ok);
  CHECK(log.take() == "runs");
}

TEST_CASE("A throw during the start leaves every layer entered") {
  Builder<Log> b;
  b.layer("L").state("A").enter([] { throw std::runtime_error{"oops"}; }).state("Child");
  logged(b.layer("M"), "B").run(Say{"runs"});
  Log log;
  ReactionController agent{checked(b.build())};
  CHECK_THROWS_AS(agent.start(log), std::runtime_error);
  CHECK((agent.is_active("Child") && agent.is_active("B")));
  CHECK(agent.tick(log, dt) == Status::ok);
  CHECK(log.take() == "runs");
}

TEST_CASE("A handle from another definition is refused, even from a twin") {
  struct Twin {
    Int hp;
    Trigger jump;
    State state;
    std::optional<Definition<>> definition;
  };
  const auto make = [] {
    Builder<> b;
    Twin twin{b.integer("hp", 3), b.trigger("jump"), b.layer("L").state("A"), {}};
    twin.definition = checked(b.build());
    return twin;
  };
  const Twin mine = make();
  const Twin theirs = make();
  ReactionController agent{*mine.definition};
  CHECK(agent.set(theirs.hp, 9) == Status::foreign_handle);
  CHECK(agent.fire(theirs.jump) == Status::foreign_handle);
  CHECK(agent.change_to(theirs.state) == Status::foreign_handle);
  CHECK(agent.tick(dt) == Status::foreign_handle);
  CHECK((agent.get(mine.hp) == 3 && agent.is_active(mine.state) && !agent.is_active(theirs.state)));
}

}  // namespace
}  // namespace flinch::test
