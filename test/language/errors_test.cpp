#include "language/helpers.hpp"

namespace flinch::test {
namespace {

const std::string names =
    R"("constants": {"cost": 40, "easy": true}, "decisions": {"sees": {"type": "Sight"}}, "messages": {"hit": {"fields": {"damage": "int"}}},
"parameters": {"n": "int", "x": "float", "on": "bool", "jump": "trigger", "target": "id",
 "weapon": {"type": "enum", "values": ["sword", "bow"]}, "stance": {"type": "enum", "values": ["high", "low"]}},
)";

/// `column: message` for each, with columns counted from `first`.
std::string errors_in(const std::string& keys, std::uint32_t first) {
  const Result<Model> model = io::parse("{\"flinch\": 1,\n" + keys + '}');
  std::string text;
  for (const Diagnostic& error : model ? rehearse(*model).diagnostics() : model.diagnostics())
    text += std::to_string(error.column - first) + ": " + error.message;
  return text;
}

TEST_CASE("a model that gives a value or a buffer in both of its forms is refused") {
  Model model = model_of(R"("constants": {"cost": 40},
      "parameters": {"n": {"type": "int", "value": "cost"}, "jump": {"type": "trigger", "buffer": "6 frames"}})");
  model.parameters[0].value = 3;
  model.parameters[1].buffer = 0.5;
  const Diagnostics errors = rehearse(model).diagnostics();
  REQUIRE(errors.size() == 2);
  CHECK(errors[0].message == "'n' has both a value and the value_text 'cost'; clear one of them");
  CHECK(errors[1].message == "'jump' has both a buffer and the buffer_text '6 frames'; clear one of them");
}

TEST_CASE("a condition of the wrong types is refused at the term") {
  const Case cases[] = {
      {"weapon == axe", "10: the enum 'weapon' has no value 'axe'; it has 'sword', 'bow'"},
      {"weapon == bwo", "10: the enum 'weapon' has no value 'bwo'; did you mean 'bow'?"},
      {"weapon < bow", "0: the enum 'weapon' can only be compared with == or !="},
      {"weapon == 1", "10: the enum 'weapon' has no value '1'; it has 'sword', 'bow'"},
      {"weapon == stance",
       R"(10: the enum 'weapon' does not go with the enum 'stance', whose "values" differ)"},
      {"weapon", "0: the enum 'weapon' is not a condition; compare it, as in 'weapon == sword'"},
      {"target > none", "0: the id 'target' can only be compared with == or !="},
      {"target + 1 > 0", "0: the id 'target' is not a number"},
      {"n + on > 0", "4: the bool 'on' is not a number"},
      {"jump * 2 > 0", "0: the trigger 'jump' is not a number"},
      {"x > dt",
       "4: 'dt' can only be used in an effect that assigns a number; keep the result in a parameter"},
      {"damp(x, 1, 1) > 0",
       "0: 'damp' can only be used in an effect that assigns a number; keep the result in a parameter"},
      {"random(0, 1) > 0",
       "0: 'random' can only be used in an effect that assigns a number; keep the result in a parameter"},
      {"x > cots", "4: unknown parameter 'cots'; did you mean 'cost'?"},
      {"after(x * 2)",
       "6: a time is zero or more seconds, from numbers and constants, or a float parameter alone"},
      {"after(n)",
       "6: a time is zero or more seconds, from numbers and constants, or a float parameter alone"},
      {"after(cost - 100)",
       "6: a time is zero or more seconds, from numbers and constants, or a float parameter alone"},
      {"after(easy)",
       "6: a time is zero or more seconds, from numbers and constants, or a float parameter alone"},
      {"every(0)", "6: the time of 'every' must be above 0"},
      {"held(every(1), 1)", "5: 'every' cannot stand inside 'held' or 'within'"},
      {"x > hit.damage",
       R"(4: only a transition that waits "on" the message 'hit' can read its fields, and not inside held or within)"},
      {"reacted(R)", "0: unknown function 'reacted'; a decision is named without brackets"},
      {"cost", "0: the constant 'cost' is a number, not a condition"},
  };
  for (const Case& each : cases)
    CHECK(errors_in(names + "\"reactions\": [{\"name\": \"R\", \"when\":\n\"" + each.text + "\"}]", 2) ==
          each.expected);
}

TEST_CASE("an effect of the wrong types is refused at the term") {
  const Case cases[] = {
      {"n = x", "4: the int 'n' takes a whole number, not 'x'; use floor, ceil or round"},
      {"n = n / 2", "4: the int 'n' takes a whole number, not 'n / 2'; use floor, ceil or round"},
      {"n /= 2",
       "0: the int 'n' cannot take '/=', since '/' gives a float; assign floor, ceil or round of that"},
      {"n *= 0.5", "5: the int 'n' takes a whole number, not '0.5'; use floor, ceil or round"},
      {"n = damp(n, 1, 1)",
       "4: the int 'n' takes a whole number, not 'damp(n, 1, 1)'; use floor, ceil or round"},
      {"cost = 3", "0: 'cost' is a constant, which cannot be written"},
      {"weapon = 1", "9: the enum 'weapon' has no value '1'; it has 'sword', 'bow'"},
      {"weapon = stance",
       R"(9: the enum 'weapon' does not go with the enum 'stance', whose "values" differ)"},
      {"weapon += 1", "0: the enum 'weapon' takes no arithmetic, only '='"},
      {"target = n", "9: the id 'target' does not go with the int 'n'"},
      {"on = after(1)",
       R"(5: 'after(1)' cannot stand in an effect, which reads no time, trigger or decision; put it in a "when")"},
      {"on = jump", "5: the bool 'on' takes true, false or a condition, not the trigger 'jump'"},
      {"on = sees", "5: 'sees' is a decision, which can only stand alone in a condition"},
      {"on = within(on, 1)",
       R"(5: 'within(on, 1)' cannot stand in an effect, which reads no time, trigger or decision; put it in a "when")"},
      {"on = n", "5: the bool 'on' takes true, false or a condition, not the int 'n'"},
      {"reset on", "6: the bool 'on' is not a trigger, so it cannot be reset"},
      {"reset jmup", "6: unknown parameter 'jmup'; did you mean 'jump'?"},
      {"x = min(on, 1)", "8: the bool 'on' is not a number"},
      {"n = 3000000000 + n", "4: an int has 32 bits, and cannot hold 3000000000; with a point it is a float"},
  };
  for (const Case& each : cases)
    CHECK(errors_in(names + "\"reactions\": [{\"name\": \"R\", \"do\": [\n\"" + each.text + "\"]}]", 2) ==
          each.expected);
}

TEST_CASE("a wrong constant, enum or id is refused where it is declared") {
  const Case cases[] = {
      {R"("constants": {"a": "b", "b": 1})",
       R"(19: the constant 'a' must be true, false, a number, a time such as "6 frames" or an earlier constant)"},
      {R"("constants": {"a": [1]})",
       R"(19: the constant 'a' must be true, false, a number, a time such as "6 frames" or an earlier constant)"},
      {R"("constants": {"a": "fast"})",
       R"(19: the constant 'a' must be true, false, a number, a time such as "6 frames" or an earlier constant)"},
      {R"("constants": {"a": 1}, "parameters": {"a": "int"})",
       "38: the parameter 'a' has the same name as a constant"},
      {R"("parameters": {"w": "enum"})", R"(15: the enum 'w' needs from 1 to 1024 "values")"},
      {R"("parameters": {"w": {"type": "enum", "values": ["a", "a"]}})",
       "53: there is already a value named 'a'"},
      {R"("parameters": {"w": {"type": "enum", "values": ["a"], "value": "b"}})",
       "63: 'w' has no value 'b'; it has 'a'"},
      {R"("parameters": {"a": "int", "w": {"type": "enum", "values": ["a"]}})",
       "60: the value 'a' has the same name as a parameter"},
      {R"("constants": {"a": 1}, "parameters": {"w": {"type": "enum", "values": ["a"]}})",
       "71: the value 'a' has the same name as a constant"},
      {R"("parameters": {"n": {"type": "int", "values": ["a"]}})",
       R"(15: 'n' is not an enum, so it takes no "values")"},
      {R"("parameters": {"b": {"type": "bool", "value": "true"}})",
       R"(46: the "value" of 'b' is in quotes, but 'true' is not a constant)"},
      {R"("constants": {"h": 0.5}, "parameters": {"n": {"type": "int", "value": "h"}})",
       "45: the int 'n' cannot begin as 0.5"},
      {R"("parameters": {"t": {"type": "id", "value": 3}})", "35: an id has no 'value': it begins as none"},
      {R"("parameters": {"t": {"type": "trigger", "buffer": "soon"}})",
       R"(50: the "buffer" of 't' must be seconds, a time such as "6 frames" or a constant)"},
      {R"("frame_rate": 0)", "14: 'frame_rate' must be above 0, not 0"},
  };
  for (const Case& each : cases) CHECK(errors_in(each.text, 1) == each.expected);
}

TEST_CASE("a state's keys that do not go together are refused") {
  const Case cases[] = {
      {R"("transitions": [{"when": "true"}])",
       R"(a transition needs a destination ("to", "push", "pop" or "else"), or effects in "do")"},
      {R"("transitions": [{"do": ["f"], "hold": true}])",
       R"("hold", "reenter", "force" and "history" need a destination)"},
      {R"("transitions": [{"to": {"C": 1}}])", "unknown state 'C'"},
      {R"("transitions": [{"to": {"B": true}}])",
       "'B' must be a number, or an expression in quotes, not true"},
      {"\"transitions\": [{\"to\": {\"B\": \"random(1, 2)\"}}]",
       "'random' can only be used in an effect that assigns a number; keep the result in a parameter"},
      {"\"locked\": \"held(true, 1)\"", "a lock cannot have 'held' or 'within'; use 'after', or a parameter"},
      {R"("defer": ["hit"])", R"(the message 'hit' is not declared in "messages")"},
      {R"("with": {"a": 1})", R"("with" goes only with "include")"},
      {R"("remove": true)", "nothing named 'A' is inherited here, so it cannot be removed"},
  };
  for (const Case& each : cases) {
    const std::string errors = errors_in(
        R"("layers": [{"name": "L", "states": [{"name": "B"}, {"name": "A", )" + each.text + "}]}]", 1);
    CHECK(errors.substr(errors.find(' ') + 1) == each.expected);
  }
  CHECK(
      errors_in(
          R"("messages": {"m": {}}, "queue": 0, "layers": [{"name": "L", "states": [{"name": "A", "defer": ["m"]}]}])",
          1) == R"(95: deferred messages wait in the "queue", so it cannot be 0)");
}

}  // namespace
}  // namespace flinch::test
