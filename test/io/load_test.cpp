#include <string>

#include "io/helpers.hpp"

namespace flinch::test {
namespace {

/// The members start on line 2, so that columns are easy to count.
std::string errors_in(const std::string& members) {
  return brief(io::parse("{\"flinch\": 1,\n" + members + "}").diagnostics());
}

TEST_CASE("every key reaches the model") {
  const Model model = must(io::parse(R"({
    "$schema": "flinch.schema.json", "flinch": 1.0, "queue": 4, "meta": {"big": 9007199254740993},
    "parameters": {
      "on": "Bool", "hp": {"type": "int", "value": 5.0, "formerly": ["health"]}, // a comment
      "x": {"type": "FLOAT", "value": 0.1}, "go": {"type": "trigger", "buffer": 0.08}, /* another */
      "meta": {"type": "trigger", "latch": true},
    },
    "decisions": {"sees": {"range": 12, "type": "Sight", "meta": 1}},
    "messages": {"hit": {"fields": {"damage": "int"}}, "ping": {}},
    "reactions": [{"name": "R", "when": "on", "group": "", "enter": ["a"], "do": ["b"], "exit": ["c"]}],
    "layers": [{"name": "L", "stack": 2, "initial": "A", "states": [
      {"name": "A", "instant": true, "parallel": true, "suspend": [], "actions": [{"type": "Walk"}], "transitions": [
        {"on": "hit", "when": "on", "push": "A", "else": "B", "priority": -2, "hold": true, "reenter": false, "history": "deep"},
        {"pop": true}, {"to": "B", "clear_stack": true, "do": ["d"]},
      ]}]}]})"));
  CHECK(model.queue == 4U);
  CHECK(model.meta["big"].as_integer() == 9007199254740993);
  REQUIRE(model.parameters.size() == 5);
  CHECK(model.parameters[0].type == ParameterType::boolean);
  CHECK((model.parameters[1].value == Value(5) && model.parameters[1].formerly.at(0).text == "health"));
  CHECK((model.parameters[2].value == Value(0.1F) && model.parameters[3].buffer == 0.08));
  CHECK((model.parameters[4].name.text == "meta" && model.parameters[4].latch));
  const model::Decision& decision = model.decisions.at(0);
  CHECK((decision.type.text == "Sight" && decision.meta == 1 &&
         decision.fields == Json::object({{"range", 12}})));
  CHECK(model.messages.at(0).fields.at(0).type == ParameterType::integer);
  const model::Reaction& reaction = model.reactions.at(0);
  CHECK(reaction.group == std::string());
  CHECK(reaction.when.text + reaction.enter.at(0).text + reaction.run.at(0).text + reaction.exit.at(0).text ==
        "onabc");
  CHECK((model.layers.at(0).stack == 2U && model.layers[0].initial.text == "A"));
  const model::State& state = model.layers[0].states.at(0);
  CHECK((state.instant && state.parallel && state.suspend && !state.resume &&
         state.actions.at(0).fields.is_null()));
  const model::Transition& push = state.transitions.at(0);
  CHECK((push.move == model::Move::push && push.on.text + push.target.text + push.otherwise.text == "hitAB"));
  CHECK((push.priority == -2 && push.hold && push.reenter == false && push.history == model::History::deep));
  CHECK(state.transitions.at(1).move == model::Move::pop);
  CHECK((state.transitions.at(2).clear_stack && state.transitions[2].run.size() == 1));
  CHECK(model.source->text().substr(static_cast<std::size_t>(push.on.place), 5) == "\"hit\"");
}

TEST_CASE("a JSON mistake is named where it was made") {
  const Case cases[] = {
      {" // nothing\n", "1:1: the file is empty"},
      {"{\"a\": [1,\n", "1:7: the file ends before this '[' is closed"},
      {"{\"a\": 1\n \"b\": 2}", "2:2: a ',' is missing before this"},
      {"[{} {}]", "1:5: expected ',' or ']', but found '{'"},
      {"[1}", "1:3: expected ',' or ']', but found '}'"},
      {"[1,,2]", "1:4: expected a value, but found ','"},
      {"{,}", "1:2: expected a key in double quotes, but found ','"},
      {"{a: 1}", "1:2: expected a key in double quotes, but found 'a'"},
      {"{'a': 1}",
       "1:2: expected a key in double quotes, but found ''a''; strings go in plain double quotes"},
      {"{\"a\" = 1}", "1:6: expected ':', but found '='"},
      {"[True]", "1:2: expected a value, but found 'True'; did you mean 'true'?"},
      {"[nothing]", "1:2: expected a value, but found 'nothing'; text goes in double quotes"},
      {"[.5]", "1:2: expected a value, but found '.5'; a JSON number is written like 0.5, -2 or 1e3"},
      {"[0.5f]", "1:2: expected a value, but found '0.5f'; a JSON number is written like 0.5, -2 or 1e3"},
      {"[NaN]", "1:2: expected a value, but found 'NaN'; JSON has only finite numbers"},
      {"[1e999]", "1:2: this number is too large"},
      {"[9e308]", "1:2: this number is too large"},
      {"[\"a\n\"]", "1:2: this string is not closed on its line"},
      {"[\"a\tb\"]", "1:4: a string cannot hold '\\t'; write it as an escape"},
      {R"(["C:\games"])", R"(1:5: unknown escape; write \\ for a backslash)"},
      {R"(["\u12"])", R"(1:2: a \u escape needs four hexadecimal digits, and a surrogate needs its pair)"},
      {R"(["\udc00"])", R"(1:2: a \u escape in this string is half of a surrogate pair)"},
      {"[1] /* open", "1:5: this comment is never closed"},
      {"# note\n{}", "1:1: expected a value, but found '#'; a comment starts with //"},
      {"{\n<<<<<<< HEAD\n}",
       "2:1: expected a key in double quotes, but found '<<<<<<<'; the file has an unresolved merge "
       "conflict"},
      {"{}}", "1:3: expected the end of the file, but found '}'"},
      {R"({"a": 1, "b": {"a": 2}, "\u0061": 3})", "1:25: duplicate key 'a'"},
      {std::string("{} \0 x", 6), "1:4: a zero byte: this is not a text file in UTF-8 or UTF-16"},
      {"[\"caf\xE9\"]", "1:6: this character is neither UTF-8 nor UTF-16; save the file as UTF-8"},
  };
  for (const Case& each : cases) CHECK(brief(io::parse_json(each.text).diagnostics()) == each.expected);
}

TEST_CASE("a file cut anywhere is refused with a place") {
  const std::string text = "/**/{\"flinch\": 1, // c\n\"meta\": [\"\\u00e9\\n\", -1.5e+3, true, null, {}]}";
  for (std::size_t size = 0; size < text.size(); ++size) {
    const Result<Model> cut = io::parse(text.substr(0, size));
    CHECK((!cut && cut.diagnostics().at(0).line > 0));
  }
}

TEST_CASE("a mistake of form gets its place, the cause and the nearest right word") {
  const Case cases[] = {
      {R"("layres": [])", "2:1: unknown key 'layres' in a definition; did you mean 'layers'?"},
      {R"("parameters": [])", "2:15: 'parameters' must be an object in { }, not a list"},
      {R"("parameters": {"a": "flaot"})",
       "2:21: 'a' must be bool, int, float, trigger, enum or id, not the string 'flaot'; did you mean "
       "'float'?"},
      {R"("parameters": {"a": {"value": 1}})", "2:21: a parameter needs a 'type'"},
      {R"("parameters": {"a": {"type": "int", "default": 1}})",
       "2:37: unknown key 'default' in a parameter; did you mean 'value'?"},
      {R"("parameters": {"a": {"type": "int", "value": 1.5}})",
       "2:46: 'value' must be a whole number, not 1.5"},
      {R"("parameters": {"a": {"type": "int", "value": 2147483648}})",
       "2:46: 'value' must be from -2147483648 to 2147483647, not 2147483648"},
      {R"("parameters": {"a": {"type": "float", "value": 1e39}})",
       "2:48: this number is too large for a float"},
      {R"("parameters": {"a": {"type": "bool", "value": 1}})", "2:47: 'value' must be true or false, not 1"},
      {R"("parameters": {"a": {"type": "trigger", "value": true}})", "2:41: a trigger has no 'value'"},
      {R"("parameters": {"a": "int", "a": "int"})", "2:28: duplicate key 'a'"},
      {R"("decisions": {"d": {"tpye": "Sight"}})",
       "2:21: unknown key 'tpye' in a decision; did you mean 'type'?"},
      {R"("messages": {"m": {"fields": {"f": "trigger"}}})",
       "2:36: 'f' must be bool, int, float, enum or id, not the string 'trigger'"},
      {R"("messages": {"m": {"damage": "int"}})",
       "2:20: unknown key 'damage' in a message; its keys are fields and meta"},
      {R"("reactions": [{"nmae": "R"}])", "2:16: unknown key 'nmae' in a reaction; did you mean 'name'?"},
      {R"("reactions": [{"name": "R", "when": ""}])", "2:37: 'when' is empty; fill it in or leave it out"},
      {R"("reactions": [{"name": "R", "do": "leap"}])",
       "2:35: 'do' must be a list in [ ], not the string 'leap'"},
      {R"("reactions": [{"name": "R", "do": [1]}])", "2:36: each item of 'do' must be a string, not 1"},
      {R"("layers": [{"name": "L", "stack": -1}])", "2:35: 'stack' must be from 0 to 1024, not -1"},
      {R"("layers": [{"name": "L", "transitions": [{"to": "A", "pop": true}]}])",
       "2:54: a transition takes only one of 'to', 'push' and 'pop'"},
      {R"("layers": [{}, 3], "queue": null)",
       "2:12: a layer needs a 'name'\n2:16: each item of 'layers' must be an object in { }, not 3\n2:29: "
       "'queue' must be a whole number, not null"},
  };
  for (const Case& each : cases) CHECK(errors_in(each.text) == each.expected);
  CHECK(errors_in(R"("layers": [{"name": "L", "instant": true}])")
            .starts_with("2:26: unknown key 'instant' in a layer"));
}

TEST_CASE("the format version is checked before all else") {
  const Case cases[] = {
      {R"({"novelty": 1, "flinch": 2})",
       "1:26: this file has format version 2, but this flinch reads only up to version 1; update flinch"},
      {R"({"flinch": "1"})", "1:12: 'flinch' must be the format version, 1, not the string '1'"},
      {"{}", "1:1: a definition starts with its format version: \"flinch\": 1"},
      {"[]", "1:1: the file must be an object in { }, not a list"},
  };
  for (const Case& each : cases) CHECK(brief(io::parse(each.text).diagnostics()) == each.expected);
}

TEST_CASE("salvage reads a slip as it was meant") {
  const io::Salvage read = io::salvage(R"({"flinch": 1, "paramters": {"hp": "integer"}})");
  CHECK(read.diagnostics.size() == 2);
  CHECK(read.model.value().parameters.at(0).type == ParameterType::integer);
  CHECK_FALSE(io::salvage("{").model);
}

TEST_CASE("Json goes to text and back") {
  const std::string text =
      R"({"s": "\"\\\n\u0000é", "n": [-0.0, 0.1, 1e+300, -9223372036854775808], "e": [{}, [], null, false]})";
  const Json json = must(io::parse_json(text));
  CHECK(json["s"].as_string() == std::string("\"\\\n\0é", 6));
  CHECK(json["n"].place() == Place::none);
  CHECK(io::to_text(json) == text);
}

TEST_CASE("a catalog goes to text and back") {
  const Catalog catalog{
      {{.name = "leap"},
       {TypeKind::action,
        "Walk",
        "Enemy",
        {{"speed", FieldType::real, false, true, 2.5, 0, 10, "Tiles/s"}, {"stops", FieldType::text, true}},
        "Walks"}}};
  const std::string text = R"({
  "flinch_types": 1,
  "types": [
    {"kind": "function", "name": "leap"},
    {
      "kind": "action",
      "name": "Walk",
      "context": "Enemy",
      "help": "Walks",
      "fields": [
        {"name": "speed", "type": "float", "tieable": true, "default": 2.5, "min": 0, "max": 10, "help": "Tiles/s"},
        {"name": "stops", "type": "string", "list": true}
      ]
    }
  ]
}
)";
  CHECK(io::to_text(catalog) == text);
  CHECK(io::to_text(must(io::parse_catalog(text))) == text);
  CHECK(brief(io::parse_catalog(replace_all(text, "\"action\"", "\"acton\"")).diagnostics()) ==
        "6:15: 'kind' must be function, action, decision or message, not the string 'acton'; did you mean "
        "'action'?");
  CHECK(brief(io::parse_catalog(R"({"flinch": 1})").diagnostics()) ==
        "1:2: this is a definition, but a file of types is wanted here");
}

}  // namespace
}  // namespace flinch::test
