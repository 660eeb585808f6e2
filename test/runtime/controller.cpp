#include <chrono>
#include <limits>
#include <memory_resource>

#include "flinch/compile.hpp"
#include "flinch/controller.hpp"
#include "flinch/inputs.hpp"
#include "flinch/io.hpp"
#include "flinch/registry.hpp"
#include "flinch/rehearsal.hpp"
#include "support/catch.hpp"
#include "support/counting_resource.hpp"

namespace flinch::test {
namespace {

Definition<> compiled(std::string_view text) {
  const auto model = io::parse(text);
  REQUIRE(model);
  const auto definition = compile(*model);
  REQUIRE(definition);
  return *definition;
}

constexpr std::string_view blackboard = R"json({"flinch": 1,
  "parameters": {"a": "bool", "n": "int", "t": "trigger", "b": "bool", "x": "float"},
  "layers": [{"name": "L", "states": [
    {"name": "Wait", "transitions": [{"when": "after(0.1)", "to": "Go"}]},
    {"name": "Go", "transitions": [{"when": "t", "to": "Wait"}]}]}]})json";

}  // namespace

TEST_CASE("the hero takes at most 128 bytes an agent, with room for the allocator's own") {
  const auto hero = rehearse(*io::load("bench/hero.flinch.json"));
  REQUIRE(hero);
  CountingResource memory;
  {
    const ReactionController controller{*hero, &memory};
    CHECK(memory.bytes > 0);
    CHECK(sizeof(controller) + memory.bytes + 16 <= 128);
  }
  CHECK(memory.bytes == 0);
}

TEST_CASE("a wrong name or type is returned, changes nothing, and is told again by the next tick") {
  const Definition<> definition = compiled(blackboard);
  ReactionController controller{definition};
  CHECK(controller.set("x", 2) == Status::ok);
  CHECK(controller.set("n", 1.5F) == Status::wrong_type);
  CHECK(controller.set("t", true) == Status::wrong_type);
  CHECK(controller.fire("a") == Status::wrong_type);
  CHECK(controller.set("nope", true) == Status::unknown_name);
  CHECK(*controller.look_up("x") == Value{2.0F});
  CHECK(controller.get<std::int32_t>("n") == 0);
  CHECK(to_string(controller.look_up("xx").diagnostics()).find("did you mean 'x'") != std::string::npos);
  CHECK_FALSE(definition.parameter<Float>("n"));
  CHECK(to_string(definition.state("Wiat").diagnostics()).find("did you mean 'Wait'") != std::string::npos);
  CHECK(controller.tick(0.0) == Status::wrong_type);
  CHECK(controller.tick(0.0) == Status::ok);
  CHECK_FALSE(controller.get<bool>("x"));
  CHECK(controller.tick(0.0) == Status::wrong_type);
}

TEST_CASE("inputs set bools, fire triggers and set numbers, in any order and across revisions") {
  const Definition<> definition = compiled(blackboard);
  const bool as_declared = GENERATE(true, false);
  const auto inputs = as_declared ? Inputs<Float, Int>::find(definition, {"a", "t", "b"}, {"x", "n"})
                                  : Inputs<Float, Int>::find(definition, {"b", "t", "a"}, {"x", "n"});
  REQUIRE(inputs);
  Model wider = definition.model();
  wider.parameters.insert(wider.parameters.begin(), {.name = "first"});
  ReactionController controller{GENERATE(true, false) ? definition : *definition.revise(wider)};

  CHECK(inputs->set(controller, 0b1111, 1.5F, 7) == Status::ok);
  CHECK(inputs->set(controller, 0b001, 2.5F, -3) == Status::ok);
  CHECK(controller.get<bool>("a") == as_declared);
  CHECK(controller.get<bool>("b") == !as_declared);
  CHECK(controller.get<bool>("t"));
  CHECK(controller.get<float>("x") == 2.5F);
  CHECK(controller.get<std::int32_t>("n") == -3);

  ReactionController stranger{compiled(blackboard)};
  CHECK(inputs->set(stranger, 1, 1, 1) == Status::foreign_handle);
  CHECK(Inputs<Int>::find(definition, {"n", "nope"}, {"x"}).diagnostics().size() == 3);
}

TEST_CASE("after(0.1) takes six ticks at 60 Hz however dt is given, even after a thousand hours") {
  using namespace std::chrono_literals;
  const Duration dt = GENERATE(Duration{1 / 60.F}, Duration{1 / 60.0}, Duration{16'666'667ns},
                               Duration{std::chrono::duration<int, std::ratio<1, 60>>{1}});
  ReactionController controller{compiled(blackboard)};
  controller.tick(1000h);
  controller.fire("t");
  controller.tick(dt);
  int ticks = 0;
  for (; ticks < 100 && controller.is_active("Wait"); ++ticks) controller.tick(dt);
  CHECK(ticks == 6);
  CHECK(controller.time().units() == Duration{1000h}.units() + 7 * Duration::units_per_second / 60);
}

TEST_CASE("a negative or non-finite dt is refused and changes nothing") {
  using Limits = std::numeric_limits<float>;
  const float dt = GENERATE(-1e-9F, -Limits::infinity(), Limits::infinity(), Limits::quiet_NaN(), 1e30F);
  ReactionController controller{compiled(blackboard)};
  CHECK(controller.tick(dt) == Status::bad_dt);
  CHECK_FALSE(controller.running());
  controller.tick(1.0);
  controller.fire("t");
  CHECK(controller.tick(dt) == Status::bad_dt);
  CHECK(controller.time() == Duration{1});
  CHECK(controller.get<bool>("t"));
}

TEST_CASE("a stopped controller starts anew, keeping only its parameters") {
  ReactionController controller{compiled(blackboard)};
  controller.set("n", 4);
  controller.tick(1.0);
  controller.stop();
  CHECK(controller.tick(1.0) == Status::stopped);
  CHECK_FALSE(controller.current());
  controller.start();
  CHECK(controller.is_active("Wait"));
  CHECK(controller.time() == Duration{});
  CHECK(controller.get<std::int32_t>("n") == 4);
}

TEST_CASE("any set of many reactions is called once each, in order") {
  const auto count = GENERATE(8U, 9U, 32U);
  Model model;
  Registry registry;
  for (unsigned index = 0; index < count; ++index) {
    const std::string name = "r" + std::to_string(index);
    model.parameters.push_back({.name = name});
    model.reactions.push_back({.name = name, .when = name, .run = {name}});
    registry.function(name, [index](std::vector<unsigned>& calls) { calls.push_back(index); });
  }
  ReactionController controller{*compile<std::vector<unsigned>>(model, registry)};
  const std::vector<Parameter> parameters = controller.definition().parameters();
  for (std::uint32_t round = 0; round < 256; ++round) {
    std::vector<unsigned> expected;
    for (unsigned index = 0; index < count; ++index) {
      const bool on = (round * 0x9E3779B1U >> index & 1U) != 0;
      controller.set(parameters[index], on);
      if (on) expected.push_back(index);
    }
    std::vector<unsigned> calls;
    controller.tick(calls, 0.01);
    REQUIRE(calls == expected);
  }
}

}  // namespace flinch::test
