#include "flinch/signals.hpp"

#include <vector>

#include "helpers.hpp"

namespace flinch::test {
namespace {

TEST_CASE("One hub tells of every kind of event, with each agent's own context") {
  Builder<Log> b;
  auto hp = b.integer("hp", 2);
  auto hit = b.trigger("hit");
  auto spare = b.trigger("spare");
  auto hurt = b.reaction("Hurt").when(hit).run(subtract(hp, 1));
  auto layer = b.layer("L");
  auto well = layer.state("Well"), ill = layer.state("Ill");
  well.to(ill).when(hit);
  const auto definition = checked(b.build());

  Signals<Log> hub;
  hub.state_entered.connect([&](Log& log, State state, Step&) { log.add("+" + definition.path(state)); });
  hub.state_exited.connect([&](Log& log, State state, Step&) { log.add("-" + definition.path(state)); });
  hub.reaction.connect([&](Log& log, Reaction reaction, Step&) { log.add(reaction == hurt ? "hurt" : "?"); });
  hub.parameter_changed.connect([](Log& log, Parameter, Value value, Value old, Step&) {
    log.add(to_string(old) + ">" + to_string(value));
  });
  hub.trigger_used.connect(
      [](Log& log, Parameter used, Step&) { log.add("used" + std::to_string(index_hint(used))); });
  hub.trigger_lapsed.connect(
      [](Log& log, Parameter left, Step&) { log.add("lapsed" + std::to_string(index_hint(left))); });

  std::vector<ReactionController<Log>> agents;
  std::vector<Log> logs(3);
  for (int i = 0; i < 3; ++i) hub.attach(agents.emplace_back(definition));
  hub.detach(agents[2]);
  agents[0].fire(hit);
  agents[1].fire(spare);
  for (std::size_t i = 0; i < 3; ++i) agents[i].tick(logs[i], dt);
  CHECK(logs[0].take() == "+L +L/Well hurt 2>1 -L/Well +L/Ill used1");
  CHECK(logs[1].take() == "+L +L/Well lapsed2");
  CHECK(logs[2].take().empty());
}

TEST_CASE("A slot may disconnect, make requests, stop its agent and unwatch it") {
  Builder<> b;
  b.queue(1);
  auto tick = b.reaction("Tick");
  auto layer = b.layer("L");
  layer.state("A");
  auto next = layer.state("B");
  const auto definition = checked(b.build());
  Signals<> hub;
  ReactionController first{definition};
  ReactionController second{definition};
  hub.attach(first);
  hub.attach(second);

  Log log;
  boost::signals2::scoped_connection once = hub.reaction.connect([&](Reaction reaction, Step& step) {
    log.add(reaction == tick && step.is(first) ? "first" : "?");
    once.disconnect();
    step.change_to(next);
  });
  first.tick(dt);
  second.tick(dt);
  CHECK((first.is_active(next) && !second.is_active(next)));
  {
    const boost::signals2::scoped_connection scoped = hub.reaction.connect([&](Reaction, Step& step) {
      log.add(step.is(first) ? "?" : "second");
      hub.detach(second);
      step.stop();
    });
    second.tick(dt);
  }
  first.tick(dt);
  CHECK(log.take() == "first second");
  CHECK((first.running() && !second.running()));
}

}  // namespace
}  // namespace flinch::test
