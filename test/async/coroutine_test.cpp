#include <memory>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "flinch/completion.hpp"
#include "flinch/flinch.hpp"
#include "flinch/model.hpp"
#include "support/catch.hpp"

using flinch::Status;
using flinch::Task;

namespace {

/// What happened, as "TICK:what" separated by spaces.
struct Log {
  void add(const std::string& what) { text += (text.empty() ? "" : " ") + std::to_string(tick) + ":" + what; }

  int tick = 0;
  std::string text;
};

using Self = flinch::Routine<Log>;
using Builder = flinch::Builder<Log>;

struct Hit {
  int damage = 0;
};

auto note(const char* what) {
  return [what](Log& log) { log.add(what); };
}

/// Logs `what<` at once, and `what>` that many ticks later.
auto slowly(const char* what, int ticks) {
  return [what, ticks](Self self) -> Task {
    self.context().add(std::string{what} + "<");
    for (int i = 0; i < ticks; ++i) co_await self.next_tick();
    self.context().add(std::string{what} + ">");
  };
}

flinch::Definition<Log> built(const Builder& b) {
  const auto definition = b.build();
  INFO(to_string(definition.diagnostics()));
  REQUIRE(definition);
  return *definition;
}

struct Run {
  explicit Run(const Builder& b) : controller(built(b)) {}

  Status tick(int count = 1) {
    Status status = Status::ok;
    for (int i = 0; i < count && status == Status::ok; ++i) {
      ++log.tick;
      status = controller.tick(log, 1 / 60.F);
    }
    return status;
  }

  Log log;
  flinch::ReactionController<Log> controller;
};

Task count_down(Self self, int from) {
  if (from == 0) co_return;
  co_await self.next_tick();
  co_await count_down(self, from - 1);
  self.context().add(std::to_string(from));
}

}  // namespace

TEST_CASE("a body awaits time, ticks, conditions and other coroutines, and runs once") {
  Builder b;
  const flinch::Bool open = b.boolean("open");
  b.layer("L").state("A").run([open](Self self) -> Task {
    self.context().add("start");
    co_await self.wait(0.1);
    self.context().add("waited");
    co_await self.until([&] { return true; });
    co_await self.until([&] { return self.get(open); });
    self.context().add("open");
    co_await count_down(self, 2);
  });
  Run run{b};
  run.tick(9);
  run.controller.set(open, true);
  CHECK(run.tick(20) == Status::ok);
  CHECK(run.log.text == "1:start 7:waited 10:open 12:1 12:2");
}

TEST_CASE("a body takes each message as it is delivered, and so handles it") {
  Builder b;
  auto layer = b.layer("L").on([](const Hit&, Log& log) { log.add("outer"); });
  layer.state("A").run([](Self self) -> Task {
    for (int i = 0; i < 2; ++i) {
      const Hit hit = co_await self.message<Hit>();
      self.context().add(std::to_string(hit.damage));
    }
  });
  Run run{b};
  run.tick();
  for (const int damage : {3, 4, 5}) run.controller.send(run.log, Hit{damage});
  CHECK(run.log.text == "1:3 1:4 1:outer");
}

TEST_CASE("a result from another thread resumes the coroutine inside a tick") {
  const flinch::Completion<std::string> result;
  Builder b;
  b.layer("L").run([&](Self self) -> Task {
    const std::string text = co_await result;
    self.context().add(text);
  });
  Run run{b};
  run.tick(2);
  std::thread{[result] { result.complete("done"); }}.join();
  CHECK_FALSE(result.complete("again"));
  CHECK(run.log.text.empty());
  run.tick();
  CHECK(run.log.text == "3:done");
}

TEST_CASE("an async change goes in the usual order, and holds up only its own layer") {
  Builder b;
  auto go = b.trigger("go");
  auto layer = b.layer("L");
  auto p = layer.state("P").exit(note("-P"));
  p.state("A").exit(slowly("-A", 1), note("-A2")).run(note("a")).to("B").when(go).run(note("do"));
  auto q = layer.state("Q").enter(slowly("+Q", 2));
  q.state("B").enter(note("+B")).run(note("b"));
  b.layer("M").run(note("m"));
  Run run{b};
  run.controller.fire(go);
  run.tick(3);
  CHECK(run.controller.is_changing());
  CHECK(run.controller.try_change_to(run.log, "A") == Status::changing);
  CHECK(run.controller.current() == q);
  run.tick();
  CHECK_FALSE(run.controller.is_changing());
  CHECK(run.log.text == "1:-A< 1:m 2:-A> 2:-A2 2:-P 2:do 2:+Q< 2:m 3:m 4:+Q> 4:+B 4:b 4:m");
}

TEST_CASE("only a higher priority is tried during a change, and it cancels the change") {
  const int ticks_in = GENERATE(1, 3);
  Builder b;
  auto go = b.trigger("go");
  auto hurt = b.trigger("hurt");
  auto dead = b.trigger("dead");
  auto layer = b.layer("L");
  layer.state("A").exit(slowly("-A", 2)).to("B").when(go);
  layer.state("B").enter(slowly("+B", 2)).exit(note("-B")).state("Inner").enter(note("+Inner"));
  layer.state("Hurt").enter(note("+Hurt"));
  layer.state("Dead").enter(note("+Dead"));
  layer.to("Hurt").when(hurt);
  layer.to("Dead").when(dead).priority(1);
  Run run{b};
  run.controller.fire(go);
  run.tick(ticks_in);
  run.controller.fire(hurt);
  run.controller.fire(dead);
  run.tick(5);
  CHECK(run.log.text == (ticks_in == 1 ? "1:-A< 2:+Dead" : "1:-A< 3:-A> 3:+B< 4:-B 4:+Dead"));
  CHECK(run.controller.is_active("Dead"));
}

TEST_CASE("cancelling completes the regions that the change had not reached") {
  Builder b;
  auto now = b.trigger("now");
  auto both = b.layer("L").state("Both").parallel();
  auto left = both.state("Left");
  left.state("Slow").enter(slowly("+Slow", 9)).to("Quick").when(now).priority(1);
  left.state("Quick").enter(note("+Quick"));
  both.state("Right").state("Rest").enter(note("+Rest"));
  Run run{b};
  run.tick();
  run.controller.fire(now);
  run.tick();
  CHECK(run.log.text == "1:+Slow< 2:+Quick 2:+Rest");
}

TEST_CASE("requests and other regions' transitions wait for the change, in order, with their arguments") {
  Builder b;
  auto go = b.trigger("go");
  auto both = b.layer("L").state("Both").parallel();
  auto left = both.state("Left");
  left.state("A").exit(slowly("-A", 2)).to("B").when(go);
  left.state("B");
  left.state("E").enter([](Self self) -> Task {
    co_await self.next_tick();
    self.context().add(*self.step().argument<std::string>());
  });
  auto right = both.state("Right");
  right.state("C").to("D").when(go);
  right.state("D").enter(note("+D"));
  Run run{b};
  run.controller.fire(go);
  run.tick();
  CHECK(run.controller.change_to(run.log, "E", std::string{"too-long-for-a-small-string"}) == Status::ok);
  run.tick(3);
  CHECK(run.log.text == "1:-A< 3:-A> 3:+D 4:too-long-for-a-small-string");
}

TEST_CASE("a change, an entry and an exit can be awaited") {
  Builder b;
  auto layer = b.layer("L");
  layer.state("A").exit(slowly("-A", 2));
  layer.state("Through").instant().to("B");
  layer.state("B");
  b.layer("Director").run([](Self self) -> Task {
    self.change_to("Through");
    const bool there = co_await self.settled("B");
    self.context().add(there ? "settled" : "elsewhere");
  });
  b.layer("Camera").run([](Self self) -> Task {
    co_await self.entered("Through");
    self.context().add("entered");
    co_await self.exited("B");
    self.context().add("exited");
  });
  Run run{b};
  run.tick(4);
  run.controller.change_to(run.log, "A");
  run.tick();
  CHECK(run.log.text == "1:-A< 3:-A> 3:settled 3:entered 5:exited");
}

TEST_CASE("leaving, stopping and destroying each cancel a body and run its destructors") {
  const auto token = std::make_shared<int>();
  Builder b;
  auto layer = b.layer("L");
  layer.state("A").run([&](Self self) -> Task {
    const auto held = token;  // NOLINT(performance-unnecessary-copy-initialization): the copy is counted
    co_await count_down(self, 100);
  });
  layer.state("B").exit(slowly("-B", 5));
  auto run = std::make_unique<Run>(b);
  // Far more entries than the reserved storage could hold, if any frame leaked.
  for (int entry = 0; entry < 200; ++entry) {
    run->controller.change_to(run->log, "A");
    run->tick(3);
  }
  CHECK(run->tick() == Status::ok);
  CHECK(token.use_count() == 2);
  const int how = GENERATE(0, 1, 2);
  if (how == 0) run->controller.change_to(run->log, "B");
  if (how == 1) run->controller.stop(run->log);
  if (how == 2) run.reset();
  CHECK(token.use_count() == 1);
}

TEST_CASE("a stop waits for no exit, and exits each state once") {
  Builder b;
  auto layer = b.layer("L").exit(note("-L"));
  layer.state("A").exit(slowly("-A", 5));
  layer.state("B").enter(note("+B"));
  Run run{b};
  run.tick();
  if (GENERATE(false, true)) run.controller.change_to(run.log, "B");
  run.controller.stop(run.log);
  CHECK(run.log.text == "1:-A< 1:-L");
  CHECK_FALSE(run.controller.is_active("L"));
}

TEST_CASE("a suspended coroutine survives its controller and its context moving") {
  Builder b;
  b.layer("L").run(slowly("x", 1));
  std::vector<Run> runs;
  runs.emplace_back(b).tick();
  for (int i = 0; i < 8; ++i) runs.emplace_back(b);
  runs.front().tick();
  CHECK(runs.front().log.text == "1:x< 2:x>");
}

TEST_CASE("running out of frames is reported, and the controller goes on") {
  Builder b{flinch::Registry{}.reserve_coroutines(1024)};
  b.layer("L").run([](Self self) { return count_down(self, 100); }, note("."));
  Run run{b};
  CHECK(run.tick(100) == Status::out_of_frames);
  run.log = {};
  CHECK(run.tick() == Status::ok);
  CHECK(run.log.text == "1:.");
}

TEST_CASE("a coroutine that throws ends, and its change completes in silence") {
  Builder b;
  auto layer = b.layer("L");
  layer.state("A").exit([](Self self) -> Task {
    co_await self.next_tick();
    throw std::runtime_error{"slipped"};
  });
  layer.state("B").enter(note("+B")).run(note("b"));
  Run run{b};
  run.controller.change_to(run.log, "B");
  CHECK_THROWS_AS(run.tick(), std::runtime_error);
  CHECK(run.controller.is_active("B"));
  CHECK(run.tick() == Status::ok);
  CHECK(run.log.text == "2:b");
}

TEST_CASE("only a state can run a coroutine") {
  flinch::Registry registry;
  registry.function("slow", slowly("x", 1));
  const auto definition = flinch::compile<Log>({.reactions = {{.name = "R", .run = {"slow"}}}}, registry);
  CHECK(to_string(definition.diagnostics()).find("'slow' is a coroutine, which only a state can run") !=
        std::string::npos);
}
