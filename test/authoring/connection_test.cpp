#include <functional>
#include <memory>
#include <utility>

#include "flinch/reload.hpp"
#include "flinch/signals.hpp"
#include "helpers.hpp"

// An observer, its connection and its controller may end in any order.
namespace flinch::test {
namespace {

struct TickCounter : Observer {
  explicit TickCounter(int& count) : ticks(&count) {}

  void on_event(const Event& event, Step& /*step*/) override {
    if (event.kind == Event::Kind::tick_began && at_start) at_start();
    if (event.kind == Event::Kind::tick_ended) ++*ticks;
  }

  int* ticks;
  std::function<void()> at_start;
};

TEST_CASE("A connection follows its controller, and ends with any of the three") {
  const auto definition = checked(Builder<>{}.build());
  int ticks = 0;
  auto counter = std::make_unique<TickCounter>(ticks);
  ReactionController first{definition};
  Connection connection = first.connect(*counter);
  ReactionController agent = std::move(first);
  REQUIRE(reload(agent, definition));
  agent.tick(dt);
  CHECK(ticks == 1);

  SECTION("the connection") { const Connection last = std::exchange(connection, {}); }
  SECTION("the connection, in the middle of a tick") {
    counter->at_start = [&] { connection.disconnect(); };
  }
  SECTION("the observer") { counter.reset(); }
  SECTION("the controller") { agent = ReactionController{definition}; }
  CHECK(agent.tick(dt) == Status::ok);
  CHECK(ticks == 1);
}

TEST_CASE("An added observer leaves when it is destroyed, and its copy was never there") {
  int ticks = 0;
  ReactionController agent{checked(Builder<>{}.build())};
  auto counter = std::make_unique<TickCounter>(ticks);
  agent.add_observer(*counter);
  const TickCounter copy = *counter;
  agent.tick(dt);
  counter.reset();
  agent.tick(dt);
  CHECK(ticks == 1);
}

TEST_CASE("A hub may end before its controllers, and be connected for a scope") {
  Builder<Log> b;
  b.reaction("R");
  ReactionController agent{checked(b.build())};
  Log log;
  {
    Signals<Log> hub;
    hub.reaction.connect([](auto& heard, Reaction, Step&) { heard.add("R"); });
    {
      const Connection connection = hub.connect(agent);
      agent.tick(log, dt);
    }
    agent.tick(log, dt);
    hub.attach(agent);
  }
  agent.tick(log, dt);
  CHECK(log.take() == "R");
}

}  // namespace
}  // namespace flinch::test
