// What `expect`, `why`, `check` and diagrams say of the language.

#include "flinch/analysis.hpp"
#include "flinch/diagram.hpp"
#include "language/helpers.hpp"

namespace flinch::test {
namespace {

const std::string fighter = R"j("constants": {"cost": 40},
  "parameters": {"stamina": {"type": "float", "value": 50}, "rage": "int", "roll": "trigger", "hurt": "bool",
                 "weapon": {"type": "enum", "values": ["sword", "bow"]}, "target": "id"},
  "reactions": [{"name": "Dash", "when": "stamina - cost >= 20", "do": ["leap"]},
                {"name": "Aim", "when": "weapon == bow || target != none || every(1)"}],
  "layers": [{"name": "L", "transitions": [{"when": "hurt", "to": "Hurt"}], "states": [
    {"name": "Idle", "transitions": [{"when": "roll", "to": {"Roll": 1, "Slam": "rage"}}, {"when": "roll", "do": ["rage = 0"]}]},
    {"name": "Roll", "locked": "!after(20 frames)"}, {"name": "Slam"}, {"name": "Hurt"}]}])j";

TEST_CASE("a failed expectation gives its line and the values, and the run goes on") {
  const Case cases[] = {
      {"tick\nexpect in(Idle) && stamina == 50 && !reacted(Dash) && !called(leap) && weapon == sword", ""},
      {"set stamina 60\ntick\nexpect reacted(Dash) && called(leap)\nset stamina 0\ntick\nexpect "
       "!called(leap)",
       ""},
      {"tick\nexpect stamina / 2 > cost\nexpect rage == 0 && in(Roll)",
       "2:1: the expectation fails after tick 1: stamina / 2 > cost but stamina / 2 is 25 and cost is 40 "
       "(stamina is 50)\n3:1: the expectation fails after tick 1: L/Roll is not active"},
      {"tick\nexpect weapon == bow || reacted(Dash)",
       "2:1: the expectation fails after tick 1: weapon == bow but weapon is sword; reacted(Dash) is false"},
      {"expect reacted(Dsah)", "1:16: unknown reaction 'Dsah'; did you mean 'Dash'?"}};
  for (const Case& each : cases) CHECK(failures_of(model_of(fighter), each.text) == each.expected);
}

TEST_CASE("why gives the values of an expression, the lock and the weight") {
  const auto last_lines = [](const std::string& script) {
    const std::string trace = trace_of(model_of(fighter), script);
    return trace.substr(trace.rfind('\n', trace.find(" why ")) + 1);
  };
  const Case cases[] = {
      {"tick\nwhy Dash",
       "1 why reaction Dash: stamina - cost >= 20 but stamina - cost is 10 (stamina is 50)\n"},
      {"tick\nwhy Aim",
       "1 why reaction Aim: weapon == bow but weapon is sword; target != none but target is none; every(1) "
       "but the controller has run for 0.0166667 s\n"},
      {"fire roll\ntick\nwhy Slam", "1 why L/Idle -> L/Slam: its weight, rage, is not above 0\n"},
      {"set rage 1000000\nfire roll\ntick\nwhy Roll",
       "1 why L/Idle -> L/Roll: the draw went to L/Idle -> L/Slam\n"},
      {"fire roll\ntick\nset hurt true\ntick\nwhy Hurt",
       "2 why L -> L/Hurt: L/Roll is locked: !after(20 frames) as L/Roll has been active for 0.0166667 s\n"}};
  for (const Case& each : cases) CHECK(last_lines(each.text) == each.expected);
}

TEST_CASE("check knows constants, enums and frames") {
  const auto warnings = [](const std::string& when) {
    return brief(analyse(must(rehearse(model_of(R"("constants": {"top": 5}, "meta": {"allow": []},
      "parameters": {"n": "int", "w": {"type": "enum", "values": ["a", "b"]}},
      "reactions": [{"name": "S", "when": "n > 0 && w == a"}, {"name": "R", "when":
")" + when + "\"}]")))));
  };
  const Case cases[] = {
      {"n < top", ""},
      {"n < 5", "1:29: the constant 'top' is unused [unused]"},
      {"n > top * 2 && n < top",
       "4:1: the reaction 'R' never runs: 'n > top * 2 && n < top' can never hold [never]"},
      {"n < top && w != a && w != b",
       "4:1: the reaction 'R' never runs: 'n < top && w != a && w != b' can never hold [never]"},
      {"n < top && after(6f)",
       "4:1: '6f' is 6 seconds; write '6s', or '6 frames' if that is meant [frames]"}};
  for (const Case& each : cases) CHECK(warnings(each.text) == each.expected);
}

TEST_CASE("a variant may switch off a part of its base by a constant") {
  const std::string base = R"("constants": {"flees": FLAG}, "parameters": {"hurt": "bool"},
    "reactions": [{"name": "Cry", "when": "flees"}],
    "layers": [{"name": "L", "states": [{"name": "A", "transitions": [{"when": "hurt && flees", "to": "B"}]}, {"name": "B"}]}])";
  const Files files{{"base", replace_all(base, "FLAG", "true")},
                    {"alone", replace_all(base, "FLAG", "false")},
                    {"elite", R"("extends": "base", "constants": {"flees": false})"}};
  CHECK(brief(analyse(must(rehearse(must(load_from(files, "elite")))))).empty());
  CHECK(analyse(must(rehearse(must(load_from(files, "alone"))))).size() == 2);
}

TEST_CASE("diagrams show weights, locks and transitions that stay") {
  const auto definition = must(rehearse(model_of(fighter)));
  for (const std::string& diagram : {io::to_dot(definition), io::to_mermaid(definition)}) {
    CAPTURE(diagram);
    for (const char* word : {"weight rage", "locked", "stay"}) CHECK(diagram.find(word) != std::string::npos);
  }
}

TEST_CASE("a script runs on a game's controller, with its callbacks and its world") {
  struct Body {
    float x = 0;
    float vx = 0;
  };
  Registry registry;
  registry.function("leap", [](Body& body) { body.vx = 60; });
  ReactionController controller{must(compile<Body>(model_of(fighter), registry))};
  Body body;
  const io::ScriptOptions options{.tick = [&](Duration dt) {
    const Status status = controller.tick(body, dt);
    body.x += body.vx * static_cast<float>(dt.seconds());
    return status;
  }};
  CHECK(brief(io::run_script(controller, body, "set stamina 100\ntick 2\nexpect called(leap)", options)
                  .diagnostics())
            .empty());
  CHECK(body.x == 2);
  CHECK_FALSE(io::run_script(controller, body, "expect stamina < 100"));
}

}  // namespace
}  // namespace flinch::test
