#include "flinch/crowd.hpp"

#include <cstdlib>
#include <functional>
#include <limits>
#include <memory>
#include <memory_resource>
#include <stdexcept>

#include "fixtures.hpp"
#include "flinch/builder.hpp"
#include "flinch/coroutine.hpp"
#include "flinch/observer.hpp"

namespace flinch::test {
namespace {

TEST_CASE("an id dies with its agent, and the next agent at its index is new") {
  auto crowd = crowd_of(silent_guard(), 70);
  const AgentId old = crowd.at(65);
  const Int hp = *crowd.definition().parameter<Int>("hp");
  crowd.set(old, hp, 0);
  crowd.tick(frame);
  REQUIRE(crowd.remove(old) == Status::ok);
  CHECK(crowd.size() == 69);
  CHECK(crowd.active("Dead").count() == 0);

  const AgentId next = crowd.add();
  CHECK(next.index == 65);
  CHECK(crowd.get(next, hp) == 3);
  CHECK(indices(crowd.added()) == Indices{65});
  CHECK_FALSE(crowd.contains(old));
  CHECK_FALSE(crowd.all().contains(old));
  CHECK(crowd.all().contains(next));
  CHECK(crowd.set(old, hp, 1) == Status::unknown_agent);
  CHECK(crowd.remove(old) == Status::unknown_agent);
  CHECK(crowd.remove({}) == Status::unknown_agent);
  CHECK(crowd.remove({5000, 1}) == Status::unknown_agent);
  CHECK(crowd.tick(frame) == Status::unknown_agent);
  CHECK(indices(crowd.entered("Patrol")) == Indices{65});
  CHECK(crowd.tick(frame) == Status::ok);
}

TEST_CASE("columns are written from any place, in any form, and skip free indices") {
  struct Row {
    double other;
    bool alert;
    float range;
  };
  auto crowd = crowd_of(silent_guard(), 3100);
  const Bool alert = *crowd.definition().parameter<Bool>("alert");
  const Float range = *crowd.definition().parameter<Float>("range");
  const Trigger hit = *crowd.definition().parameter<Trigger>("hit");
  crowd.remove(crowd.at(1029));

  const std::size_t first = GENERATE(0U, 3U, 64U, 1024U);
  const std::size_t count = 2055;
  std::vector<Row> rows(count);
  std::vector<std::uint64_t> words(count / 64 + 1);
  words.back() = ~std::uint64_t{0} << count % 64;
  const auto bools = std::make_unique<bool[]>(count);
  Indices expected;
  for (std::size_t item = 0; item < count; ++item) {
    const bool value = (first + item) % 3 == 0 || item % 67 == 1;
    rows[item] = {0, value, value ? 6.F : 5.F};
    bools[item] = value;
    words[item / 64] |= std::uint64_t{value} << item % 64;
    if (value && first + item != 1029) expected.push_back(static_cast<std::uint32_t>(first + item));
  }

  const std::vector<std::uint64_t> zeros(words.size());
  for (const Column<const bool>& column : {Column<const bool>{rows, &Row::alert}, {bools.get(), count, 1}}) {
    REQUIRE(crowd.set(alert, column, first) == Status::ok);
    CHECK(indices(crowd.where(alert)) == expected);
    REQUIRE(crowd.set(alert, Mask{zeros, count}, first) == Status::ok);
    CHECK(crowd.where(alert).count() == 0);
  }
  crowd.fire(hit, Mask{words, count}, first);
  crowd.fire(hit, Mask{zeros, count}, first);
  crowd.set(range, {rows, &Row::range}, first);
  REQUIRE(crowd.tick(frame) == Status::ok);
  CHECK(indices(crowd.reacting("Flinch")) == expected);
  CHECK(indices(crowd.reacting("Aim")) == expected);

  std::vector<std::int32_t> hit_points(2);
  REQUIRE(crowd.get(*crowd.definition().parameter<Int>("hp"), hit_points, expected[1]) == Status::ok);
  CHECK(hit_points.front() == 2);
}

TEST_CASE("a list has every density right, and stays within its room") {
  auto crowd = crowd_of(silent_guard(), 2048);
  const Bool alert = *crowd.definition().parameter<Bool>("alert");
  Indices expected;
  for (const std::uint32_t stride : {1U, 7U, 50U, 200U}) {
    std::vector<std::uint64_t> words(32);
    expected.clear();
    for (std::uint32_t index = 0; index < 2048; index += index < 1030 && index >= 1024 ? 1 : stride) {
      words[index / 64] |= std::uint64_t{1} << index % 64;
      expected.push_back(index);
    }
    crowd.set(alert, Mask{words, 2048});
    for (const std::size_t size : {expected.size() + 8, expected.size(), std::size_t{3}, std::size_t{0}}) {
      Indices room(size + 1, 9999);
      const auto listed = crowd.where(alert).list({room.data(), size});
      CHECK(listed.size() == std::min(size, expected.size()));
      CHECK(std::equal(listed.begin(), listed.end(), expected.begin()));
      CHECK(room.back() == 9999);
    }
  }
  CHECK(indices(crowd.where(alert).in({1, 9})) == Indices{1200, 1400, 1600, 1800, 2000});
  CHECK(crowd.where(alert).mask(1)[176]);
  CHECK(crowd.where(alert).mask(2).size() == 0);
}

TEST_CASE("misuse changes nothing, and is reported") {
  auto crowd = crowd_of(loud_guard(), 10);
  const Float range = *crowd.definition().parameter<Float>("range");
  std::vector<Guard> guards(10);
  const std::vector<float> eleven(11, 9.F);
  CHECK(crowd.set(range, eleven) == Status::out_of_range);
  CHECK(crowd.set(range, std::span{eleven}.first(1), SIZE_MAX) == Status::out_of_range);
  CHECK(crowd.set(Float{}, std::span{eleven}.first(1)) == Status::foreign_handle);
  CHECK(crowd.set(crowd.at(0), "range", true) == Status::wrong_type);
  CHECK(crowd.fire(crowd.at(0), "alert") == Status::wrong_type);
  CHECK(crowd.set(crowd.at(0), "rnage", 1) == Status::unknown_name);
  CHECK(crowd.active("Nowhere").count() == 0);
  CHECK(crowd.tick(std::span{guards}.first(9), frame) == Status::out_of_range);
  CHECK(crowd.tick(guards, -1.0) == Status::bad_dt);
  CHECK(crowd.tick(guards, std::numeric_limits<float>::quiet_NaN()) == Status::bad_dt);
  CHECK(crowd.added().count() == 10);
  CHECK(crowd.tick(guards, frame) == Status::out_of_range);
  CHECK(crowd.reacting("Aim").count() == 0);

  CHECK(crowd.tick_blocks(guards, {0, 1}) == Status::nested_call);
  CHECK(crowd.end_tick() == Status::nested_call);
  REQUIRE(crowd.begin_tick(frame) == Status::ok);
  CHECK(crowd.tick_blocks(guards, {0, 2}) == Status::out_of_range);
  CHECK(crowd.tick_blocks(guards, {0, 1}) == Status::ok);
  CHECK(crowd.tick_blocks(guards, {0, 1}) == Status::out_of_range);
  CHECK(crowd.end_tick() == Status::nested_call);
  CHECK(crowd.time_in(crowd.at(0), "Patrol").units() == 2 * frame.units());
}

TEST_CASE("a block left out of a split tick misses it, but its time passes") {
  auto crowd = crowd_of(silent_guard(), 1025);
  crowd.start();
  for (const std::size_t index : {0U, 1024U}) crowd.set(crowd.at(index), "alert", true);
  crowd.begin_tick(frame);
  crowd.tick_blocks({0, 1});
  REQUIRE(crowd.end_tick() == Status::ok);
  CHECK(indices(crowd.active("Chase")) == Indices{0});
  CHECK(crowd.time_in(crowd.at(1024), "Patrol") == frame);
}

TEST_CASE("timers are exact after a thousand hours, and an agent's clock ends as a controller's does") {
  auto crowd = crowd_of(silent_guard(), 1);
  crowd.tick(3'600'000.0);
  const AgentId late = crowd.add();
  crowd.set(late, "alert", true);
  crowd.tick(frame);
  crowd.set(late, "alert", false);
  for (int tick = 1; tick <= 6; ++tick) {
    CHECK(crowd.is_active(late, "Chase"));
    crowd.tick(frame);
  }
  CHECK(crowd.current(late) == *crowd.definition().state("Patrol"));

  crowd.visit(late, [](auto& controller) { controller.tick(6e9); });
  CHECK(crowd.tick(1e9) == Status::bad_dt);
  CHECK(crowd.time_in(late, "Patrol") == Duration{6e9});
}

TEST_CASE("what a callback adds or removes takes effect after the tick") {
  auto crowd = crowd_of(loud_guard(), 1024);
  std::vector<Guard> guards(1026);
  crowd.start(guards);
  crowd.remove(crowd.at(900));
  const Int hp = *crowd.definition().parameter<Int>("hp");
  const AgentId victim = crowd.at(7);
  AgentId self;
  guards[3].on_shout = [&](Step& step) {
    self = crowd.agent_of(step);
    crowd.set(crowd.add(), hp, 11);
    crowd.set(crowd.add(), hp, 12);
    crowd.set(self, hp, 13);
    CHECK(step.get(hp) == 13);
    crowd.remove(victim);
    CHECK(crowd.contains(victim));
  };
  int last_words = 0;
  guards[7].on_shout = [&](Step& /*step*/) { ++last_words; };
  crowd.set(crowd.at(3), "alert", true);
  crowd.set(victim, "alert", true);
  REQUIRE(crowd.tick(guards, frame) == Status::ok);

  CHECK(self == crowd.at(3));
  CHECK(last_words == 1);
  CHECK_FALSE(crowd.contains(victim));
  CHECK(indices(crowd.added()) == Indices{900, 1024});
  CHECK(crowd.get(self, hp) == 13);
  CHECK(crowd.get(crowd.at(1024), hp) == 12);
}

TEST_CASE("a callback may visit others, but not itself, and starts no tick") {
  auto crowd = crowd_of(loud_guard(), 3);
  std::vector<Guard> guards(3);
  crowd.start(guards);
  guards[0].on_shout = [&](Step& /*step*/) {
    CHECK(crowd.visit(crowd.at(0), [](auto& /*self*/) {}) == Status::nested_call);
    CHECK(crowd.tick(guards, frame) == Status::nested_call);
    std::vector<std::byte> bytes;
    CHECK_FALSE(take_snapshot(crowd, bytes));
    for (const std::size_t other : {1U, 2U}) {
      crowd.visit(crowd.at(other), [&](auto& controller) { controller.change_to(guards[other], "Dead"); });
    }
  };
  crowd.set(crowd.at(0), "alert", true);
  crowd.set(crowd.at(1), "alert", true);
  CHECK(crowd.tick(guards, frame) == Status::nested_call);
  CHECK(indices(crowd.entered("Dead")) == Indices{1, 2});
  CHECK(crowd.time_in(crowd.at(1), "Dead") == Duration{});
  CHECK(crowd.time_in(crowd.at(2), "Dead") == Duration{});
  CHECK(crowd.time_in(crowd.at(1), "Brain") == frame);
}

TEST_CASE("a callback that throws ends the tick of its own agent alone") {
  auto crowd = crowd_of(loud_guard(), 1025);
  std::vector<Guard> guards(1025);
  crowd.start(guards);
  guards[0].on_shout = [](Step& /*step*/) { throw std::runtime_error{"hoarse"}; };
  for (const std::size_t index : {0U, 1U, 1024U}) crowd.set(crowd.at(index), "alert", true);
  CHECK_THROWS_AS(crowd.tick(guards, frame), std::runtime_error);
  CHECK(indices(crowd.active("Chase")) == Indices{0, 1, 1024});
  CHECK(crowd.tick(guards, frame) == Status::ok);
}

TEST_CASE("a coroutine is refused by name") {
  const auto definition =
      define<Guard>(guard_text, Registry{}.function("shout", [](Routine<Guard>) -> Task { std::abort(); }));
  const auto crowd = Crowd<Guard>::create(definition);
  REQUIRE_FALSE(crowd);
  CHECK(crowd.diagnostics().front().message ==
        "a crowd cannot run the coroutine 'shout' of the state 'Brain/Chase'; give such agents a "
        "ReactionController each");
}

TEST_CASE("a hero takes at most 64 bytes, all from the crowd's resource, and a tick takes none") {
  const Model model = *io::load("bench/hero.flinch.json");
  Registry registry;
  for (const auto& reaction : model.reactions) registry.function(reaction.run.front().text, nullptr);
  CountingResource memory;
  {
    auto crowd = crowd_of(*compile(model, registry), agents_per_block, &memory);
    const std::size_t one_block = memory.bytes;
    while (crowd.size() < 3 * agents_per_block) crowd.add();
    const std::size_t per_block = (memory.bytes - one_block) / 2;
    CHECK(one_block + 99 * per_block <= 64 * 102400);
    CHECK(per_block > 12 * agents_per_block);
  }
  CHECK(memory.bytes == 0);

  auto crowd = crowd_of(loud_guard(), 100, &memory);
  std::vector<Guard> guards(100);
  const std::size_t allocations = memory.allocations;
  std::pmr::memory_resource* const usual = std::pmr::set_default_resource(&memory);
  for (std::size_t tick = 0; tick < 80; ++tick) {
    crowd.set(crowd.at(tick), "alert", true);
    crowd.fire(crowd.at(tick / 2), "hit");
    crowd.tick(guards, frame);
  }
  std::pmr::set_default_resource(usual);
  CHECK(memory.allocations == allocations);
  CHECK(crowd.active("Chase").count() > 0);
}

TEST_CASE("one agent is read by name, and a visit returns its visitor's status") {
  auto crowd = crowd_of(silent_guard(), 2);
  const AgentId agent = crowd.at(1);
  crowd.fire(agent, "hit");
  REQUIRE(crowd.tick(frame) == Status::ok);
  CHECK(crowd.get<std::int32_t>(agent, "hp") == 2);
  CHECK(crowd.is_reacting(agent, "Flinch"));
  CHECK_FALSE(crowd.is_reacting(crowd.at(0), "Flinch"));
  CHECK_FALSE(crowd.get<bool>(agent, "hp"));
  CHECK(crowd.tick(frame) == Status::wrong_type);
  CHECK(crowd.visit(agent, [](auto& lent) { return lent.pop(); }) == Status::stack_empty);
  static_assert(!std::is_convertible_v<std::vector<float>, Column<float>>);
}

TEST_CASE("an observer that a visitor adds hears that agent's own old values") {
  struct Listener final : Observer {
    void on_event(const Event& event, Step& /*step*/) override {
      if (event.kind == Event::Kind::parameter_changed)
        heard += to_string(event.old_value) + ">" + to_string(event.value);
    }
    std::string heard;
  } listener;
  auto crowd = crowd_of(silent_guard(), 1);
  crowd.set(crowd.at(0), "hp", 9);
  crowd.visit(crowd.at(0), [&](auto& agent) {
    agent.add_observer(listener);
    agent.set("hp", 3);
    agent.tick(frame);
  });
  CHECK(listener.heard == "9>3");
}

TEST_CASE("every comparison of a column is right, however many it has") {
  Model model{.parameters = {{.name = "x", .type = ParameterType::real}}};
  constexpr int limits = 12;
  for (int limit = 0; limit < limits; ++limit) {
    for (const std::string relation : {" < ", " > ", " >= "}) {
      const std::string when = "x" + relation + std::to_string(limit);
      model.reactions.push_back({.name = when, .when = when});
    }
  }
  auto crowd = crowd_of(*compile(model), agents_per_block);
  std::vector<float> column(agents_per_block);
  for (std::uint32_t shift = 0; shift < 3; ++shift) {
    for (std::uint32_t index = 0; index < column.size(); ++index)
      column[index] = static_cast<float>((index + shift) % 37);
    crowd.set(*crowd.definition().parameter<Float>("x"), column);
    crowd.tick(frame);
    for (int limit = 0; limit < limits; ++limit) {
      const auto where = [&](const auto& relation) {
        Indices found;
        for (std::uint32_t index = 0; index < column.size(); ++index) {
          if (relation(column[index], static_cast<float>(limit))) found.push_back(index);
        }
        return found;
      };
      CHECK((indices(crowd.reacting("x < " + std::to_string(limit))) == where(std::less{})));
      CHECK((indices(crowd.reacting("x > " + std::to_string(limit))) == where(std::greater{})));
      CHECK((indices(crowd.reacting("x >= " + std::to_string(limit))) == where(std::greater_equal{})));
    }
  }
}

TEST_CASE("a callback whose only request is a stop stops its agent in that tick") {
  const bool from_reaction = GENERATE(true, false);
  Builder<int> b;
  const auto quit = b.boolean("quit");
  const auto stop = [quit = Bool{quit}](Step& step) {
    if (step.get(quit)) step.stop();
  };
  const auto idle = b.layer("Body").state("Idle").exit([](int& exits) { ++exits; });
  if (from_reaction) {
    b.reaction("Quit").run(stop);
  } else {
    idle.run(stop);
  }
  auto crowd = *Crowd<int>::create(*b.build());
  const AgentId leaving = crowd.add();
  const AgentId staying = crowd.add();
  crowd.set(leaving, quit, true);
  std::vector<int> exits(2);
  crowd.tick(exits, 0.1);
  CHECK(exits == std::vector{1, 0});
  CHECK_FALSE(crowd.is_active(leaving, idle));
  CHECK(crowd.is_active(staying, idle));
}

}  // namespace
}  // namespace flinch::test
