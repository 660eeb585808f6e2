#include <string>

#include "flinch/flinch.hpp"
#include "flinch/model.hpp"
#include "support/catch.hpp"
#include "support/counting_resource.hpp"

// Definitions with thousands of one thing.
namespace flinch::test {
namespace {

std::string numbered(const char* stem, int number) { return stem + std::to_string(number); }

model::Transition when(std::string condition, std::string target) {
  return {.when = std::move(condition), .target = std::move(target)};
}

/// Each of these is in the state "End" after one tick with `x` at `count - 1`.
model::State any_state(int count) {
  model::State layer{.name = "Main"};
  for (int index = 0; index < count; ++index) {
    const std::string name = index + 1 == count ? "End" : numbered("S", index);
    layer.states.push_back({.name = name, .transitions = {when("after(1)", "S0")}});
    layer.transitions.push_back(when(numbered("x == ", index), name));
    layer.transitions.back().hold = true;
  }
  return layer;
}

model::State regions(int count) {
  model::State all{.name = "All", .parallel = true};
  for (int index = 0; index < count; ++index) {
    const std::string name = index + 1 == count ? "End" : numbered("B", index);
    const model::State first{.name = numbered("A", index), .transitions = {when("held(x > 0, 0)", name)}};
    all.states.push_back({.name = numbered("R", index), .states = {first, {.name = name}}});
  }
  return {.name = "Main", .states = {all}};
}

model::State instant_chain(int count) {
  model::State layer{.name = "Main", .states = {{.name = "Wait", .transitions = {when("x > 0", "S0")}}}};
  for (int index = 0; index < count; ++index) {
    const std::string next = index + 1 == count ? "End" : numbered("S", index + 1);
    layer.states.push_back({.name = numbered("S", index),
                            .instant = true,
                            .transitions = {when(numbered("x >= ", index), next)}});
  }
  layer.states.push_back({.name = "End"});
  return layer;
}

std::size_t program_bytes(model::State (*make_layer)(int), int count) {
  const Model model{.parameters = {{.name = "x", .type = ParameterType::integer}},
                    .layers = {make_layer(count)}};
  CountingResource memory;
  const auto definition = compile<NoContext>(model, Registry{}, &memory);
  REQUIRE(to_string(definition.diagnostics()).empty());
  ReactionController controller{*definition};
  controller.set("x", count - 1);
  CHECK(controller.tick(1.0 / 60) == Status::ok);
  CHECK(controller.is_active("End"));
  return memory.bytes;
}

}  // namespace

TEST_CASE("a program is linear in its transitions from any state, its regions and its instant states") {
  for (const auto make_layer : {any_state, regions, instant_chain})
    CHECK(program_bytes(make_layer, 2000) < 5 * program_bytes(make_layer, 500));
}

}  // namespace flinch::test
