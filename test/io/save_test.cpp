#include <string>
#include <utility>
#include <vector>

#include "io/helpers.hpp"

namespace flinch::test {
namespace {

const std::string annotated = R"(// An enemy.
{
  "$schema": "flinch.schema.json",
  "flinch": 1,
  "parameters": { // the blackboard
    // Set by physics.
    "grounded": "Bool",

    "hp": { "value": 5.0, "type": "int" }, // hit points
    "speed": { "type": "float", "value": 0.50 } // tiles a second
  },
  "layers": [{
    "name": "Brain",
    "states": [
      // Walks about.
      {
        "name": "Patrol",
        "do": [
          "look", // first
          "walk",
        ],
        "transitions": [{ "to": "Dead", "when": "hp <= 0", "hold": false }]
      },
      /* The end. */ { "name": "Dead", "enter": [], "meta": { "position": [1e2, 20] } } // for good
      // More to come.
    ]
  }]
}
)";

/// Saving after `edit` changes just that stretch of `annotated`, with either kind of line end.
void check_edit(void (*edit)(Model&), const std::string& before, const std::string& after) {
  REQUIRE(annotated.find(before) != std::string::npos);
  for (const char* line_end : {"\n", "\r\n"}) {
    Model model = must(io::parse(replace_all(annotated, "\n", line_end)));
    edit(model);
    CHECK(io::to_text(model) == replace_all(replace_all(annotated, before, after), "\n", line_end));
  }
}

std::vector<model::State>& states(Model& model) { return model.layers[0].states; }

TEST_CASE("an unedited file is saved as it was") {
  for (const std::string& text :
       {annotated, "\xEF\xBB\xBF" + replace_all(annotated, "\n", "\r\n"), replace_all(annotated, "  ", "\t"),
        std::string(R"({"flinch"/**/:1,"layers":[],"meta":null}// no line end)")}) {
    CHECK(io::to_text(must(io::parse(text))) == text);
  }
}

TEST_CASE("a changed value changes only itself") {
  check_edit([](Model& model) { model.parameters[1].value = 7; }, "5.0", "7");
  check_edit([](Model& model) { model.parameters[2].value = 0.1F; }, "0.50", "0.1");
  check_edit([](Model& model) { model.parameters[0].name = "on \"floor\""; }, "\"grounded\"",
             R"("on \"floor\"")");
  check_edit([](Model& model) { states(model)[0].name = "Guard"; }, "Patrol", "Guard");
  check_edit([](Model& model) { states(model)[0].run[0] = "listen"; }, "look", "listen");
  check_edit([](Model& model) { states(model)[0].transitions[0].when = "hp < 1"; }, "hp <= 0", "hp < 1");
  check_edit([](Model& model) { states(model)[0].transitions[0].hold = true; }, "false", "true");
  check_edit([](Model& model) { states(model)[0].transitions[0].move = model::Move::push; }, "\"to\"",
             "\"push\"");
  check_edit(
      [](Model& model) {
        states(model)[1].meta.set("position", Json::array({100, 35}));
      },
      "20]", "35]");
}

TEST_CASE("what is added is spaced like its neighbours") {
  check_edit([](Model& model) { model.parameters.push_back({.name = "alert"}); }, "} // tiles a second\n",
             "}, // tiles a second\n    \"alert\": \"bool\"\n");
  check_edit([](Model& model) { model.parameters[0].value = true; }, "\"Bool\"",
             R"({"type": "bool", "value": true})");
  check_edit([](Model& model) { states(model)[0].run.emplace_back("hum"); }, "\"walk\",\n",
             "\"walk\",\n          \"hum\",\n");
  check_edit([](Model& model) { states(model)[1].enter.emplace_back("fall"); }, "[],", "[\"fall\"],");
  check_edit([](Model& model) { states(model)[0].instant = true; }, "\"Patrol\",\n",
             "\"Patrol\",\n        \"instant\": true,\n");
  check_edit([](Model& model) { states(model).push_back({.name = "Flee"}); }, "} // for good\n",
             "}, // for good\n      {\"name\": \"Flee\"}\n");
}

TEST_CASE("a line that grows too long is broken") {
  check_edit([](Model& model) { states(model)[1].enter.emplace_back(std::string(40, 'x')); },
             R"({ "name": "Dead", "enter": [], "meta": { "position": [1e2, 20] } })", R"({
        "name": "Dead",
        "enter": [")" + std::string(40, 'x') + R"("],
        "meta": { "position": [1e2, 20] }
      })");
}

TEST_CASE("a position that is added to a long line stays on it") {
  const std::string head = R"({"flinch": 1, "meta": {"note": ")" + std::string(120, 'x') + '"';
  Model model = must(io::parse(head + "}}"));
  model.meta.set("position", Json::array({0, 160}));
  CHECK(io::to_text(model) == head + R"(, "position": [0, 160]}})");
}

TEST_CASE("what is removed takes only its own comments") {
  check_edit([](Model& model) { model.parameters.erase(model.parameters.begin()); },
             "    // Set by physics.\n    \"grounded\": \"Bool\",\n\n", "");
  check_edit([](Model& model) { model.parameters.pop_back(); },
             ", // hit points\n    \"speed\": { \"type\": \"float\", \"value\": 0.50 } // tiles a second",
             " // hit points");
  check_edit([](Model& model) { model.parameters[1].value.reset(); }, "\"value\": 5.0, ", "");
}

TEST_CASE("comments follow a reorder") {
  check_edit([](Model& model) { std::swap(states(model)[0].run[0], states(model)[0].run[1]); },
             "\"look\", // first\n          \"walk\",", "\"walk\",\n          \"look\", // first");
  check_edit([](Model& model) { std::swap(model.parameters[0], model.parameters[2]); }, R"(// Set by physics.
    "grounded": "Bool",

    "hp": { "value": 5.0, "type": "int" }, // hit points
    "speed": { "type": "float", "value": 0.50 } // tiles a second)",
             R"("speed": { "type": "float", "value": 0.50 }, // tiles a second

    "hp": { "value": 5.0, "type": "int" }, // hit points
    // Set by physics.
    "grounded": "Bool")");
}

TEST_CASE("a state that is nested in a new one is indented, comments and all") {
  const std::size_t begin = annotated.find("// Walks about.");
  const std::string patrol = annotated.substr(begin, annotated.find(",\n      /* The end") - begin);
  check_edit([](Model& model) { states(model)[0] = {.name = "Alive", .states = {states(model)[0]}}; }, patrol,
             "{\n        \"name\": \"Alive\",\n        \"states\": [\n          " +
                 replace_all(patrol, "\n", "\n    ") + "\n        ]\n      }");
}

TEST_CASE("a line comment never swallows what follows it") {
  check_edit(
      [](Model& model) {
        states(model)[1].enter = {states(model)[0].run[0], "fall"};
      },
      R"({ "name": "Dead", "enter": [], "meta": { "position": [1e2, 20] } })", R"({
        "name": "Dead",
        "enter": [
          "look", // first
          "fall"
        ],
        "meta": { "position": [1e2, 20] }
      })");
}

TEST_CASE("a state made into a layer drops the defaults that a layer may not spell") {
  Model model = must(
      io::parse(R"({"flinch": 1, "layers": [{"name": "L", "states": [{"name": "A", "instant": false}]}]})"));
  model.layers = std::vector(states(model));
  CHECK(io::to_text(model) == R"({"flinch": 1, "layers": [{"name": "A"}]})");
}

TEST_CASE("a model with no source is laid out as the benchmark's hero is") {
  Model hero = must(io::load("bench/hero.flinch.json"));
  hero.source.reset();
  CHECK(io::to_text(hero) == must(io::read_text("bench/hero.flinch.json")));
}

}  // namespace
}  // namespace flinch::test
