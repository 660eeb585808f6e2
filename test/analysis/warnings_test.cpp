#include "flinch/analysis.hpp"
#include "flinch/limits.hpp"
#include "flinch/rehearsal.hpp"
#include "io/helpers.hpp"

namespace flinch::test {
namespace {

Diagnostics warnings_of(const std::string& text) {
  return analyse(must(rehearse(must(io::parse(text, "f")))));
}

/// The kinds, in order, as in "never swap".
std::string kinds(const Diagnostics& warnings) {
  std::string text;
  for (const Diagnostic& warning : warnings) {
    const std::size_t open = warning.message.rfind('[');
    text += (text.empty() ? "" : " ") + warning.message.substr(open + 1, warning.message.size() - open - 2);
  }
  return text;
}

/// `body` has backticks for quotes. Each table is about a few kinds, so it names those to let pass.
std::string definition(const std::string& body, const std::string& allowed) {
  return replace_all(R"({`flinch`: 1, `meta`: {`allow`: [`unused`, )" + allowed + R"(]},
    `parameters`: {`a`: `bool`, `b`: `bool`, `t`: `trigger`, `n`: `int`, `m`: `int`, `x`: `float`, `y`: `float`},
    `decisions`: {`d`: {`type`: `D`}}, `messages`: {`hit`: {`fields`: {`damage`: `int`}}, `heal`: {}}, )" +
                         body + '}',
                     "`", "\"");
}

void check_bodies(std::initializer_list<Case> cases, const std::string& before, const std::string& after,
                  const std::string& allowed = "`unreachable`") {
  for (const Case& row : cases) {
    const Diagnostics warnings = warnings_of(definition(before + row.text + after, allowed));
    INFO(row.text << '\n' << brief(warnings));
    CHECK(kinds(warnings) == row.expected);
  }
}

void check_layers(std::initializer_list<Case> cases, const std::string& allowed = "`unreachable`") {
  check_bodies(cases, "`layers`: [{`name`: `L`, ", "}]", allowed);
}

TEST_CASE("A condition that can never hold is told from one that only looks so") {
  check_bodies({{"x > 5 && x < 3", "never"},
                {"n > 3 && n < 4", "never"},
                {"x > 3 && x < 4", ""},
                {"x > 1 && x < 1.0000001", "never"},
                {"x >= 1 && x <= 1", ""},
                {"x > 0 && x < 1e-45 || x < 0 && x > -0.0", "never"},
                {"!(x < 1) && !(x >= 1)", ""},
                {"!(n < 1) && !(n >= 1)", "never"},
                {"x != x", ""},
                {"n != n", "never"},
                {"n > 2147483647", "never"},
                {"x > 3.4028235e38", ""},
                {"n >= 1 && n <= 3 && n != 2 && n != 3 && n != 1", "never"},
                {"n != 2 && n >= 1 && n <= 3 && n != 3", ""},
                {"x < y && y < x", "never"},
                {"x <= y && y <= x", ""},
                {"a && !a", "never"},
                {"a == true && a != true", "never"},
                {"d && !d", "never"},
                {"(a || b) && !a && !b", "never"},
                {"(a && !a) || b", ""},
                {"false", "never"},
                {"after(2) && !after(1)", "never"},
                {"after(1) && !after(2)", ""},
                {"held(a, 1) && !a", "never"},
                {"held(a, 1) && !held(a, 1)", "never"},
                {"held(a, 1) && !held(a, 2)", ""},
                {"within(a, 1) && !a", ""},
                {"!within(a, 1) && a", "never"},
                {"!within(a, 1, b) && a", ""},
                {"within(a && !a, 1)", "never"},
                {"in(B)", "never"},
                {"within(in(B), 1)", ""},
                {"!in(L)", "never"},
                {"in(C) && in(D)", "never"},
                {"in(C) && !in(D)", ""}},
               "`layers`: [{`name`: `L`, `states`: [{`name`: `A`, `transitions`: [{`to`: `B`, `when`: `",
               "`}]}, {`name`: `B`}]}, {`name`: `M`, `states`: [{`name`: `C`}, {`name`: `D`}]}]");
  check_bodies({{"`when`: `n < 0 || n >= 0`, `to`: `B`, `else`: `C`", "never"},
                {"`when`: `x < 0 || x >= 0`, `to`: `B`, `else`: `C`", ""},
                {"`on`: `hit`, `when`: `hit.damage > 2 && hit.damage < 1`, `to`: `B`", "never"},
                {"`on`: `hit`, `when`: `held(a, 1) && !a`, `to`: `B`", ""},
                {"`when`: `a`, `to`: `A`, `reenter`: false", "never"},
                {"`when`: `a`, `to`: `A`, `reenter`: false, `hold`: true", ""},
                {"`when`: `false`, `to`: `B`, `meta`: {`allow`: `never`}", ""}},
               "`layers`: [{`name`: `L`, `states`: [{`name`: `A`, `transitions`: [{",
               "}]}, {`name`: `B`}, {`name`: `C`}]}]");
}

TEST_CASE("A transition is shadowed only if another is sure to go first") {
  check_bodies(
      {{"{`when`: `x > 1`, `to`: `B`}, {`when`: `x > 5 && a`, `to`: `C`}", "shadowed"},
       {"{`when`: `x > 5`, `to`: `B`}, {`when`: `x > 1`, `to`: `C`}", ""},
       {"{`when`: `x > 1`, `to`: `B`}, {`when`: `x > 5`, `to`: `C`, `priority`: 1}", ""},
       {"{`when`: `x > 5`, `to`: `B`}, {`when`: `x > 1`, `to`: `C`, `priority`: 1}", "shadowed"},
       {"{`to`: `B`}, {`when`: `a`, `to`: `C`}", "shadowed"},
       {repeat("{`when`: `" + repeat("(x > 1 || n > 1) && (a || b) && ", 20) + "(t || d)`, `to`: `B`}, ", 2),
        "shadowed"},
       {"{`when`: `after(1)`, `to`: `B`}, {`when`: `after(2)`, `to`: `C`}", "shadowed"},
       {"{`when`: `a`, `to`: `B`, `else`: `C`}, {`when`: `b`, `to`: `C`}", "shadowed"},
       {"{`when`: `x < 1`, `to`: `B`}, {`when`: `x >= 1`, `to`: `B`}, {`to`: `C`}", ""},
       {"{`when`: `t`, `to`: `A`}, {`when`: `t`, `to`: `C`}", "shadowed"},
       {"{`when`: `a`, `push`: `B`}, {`when`: `a`, `to`: `C`}", ""},
       {"{`when`: `a`, `pop`: true}, {`when`: `a`, `to`: `C`}", ""},
       {"{`on`: `hit`, `to`: `B`}, {`on`: `hit`, `when`: `a`, `to`: `C`}", "shadowed"},
       {"{`on`: `hit`, `to`: `B`}, {`on`: `heal`, `to`: `C`}, {`to`: `C`}", ""}},
      "`layers`: [{`name`: `L`, `states`: [{`name`: `A`, `transitions`: [",
      "]}, {`name`: `B`}, {`name`: `C`}]}]", "`unreachable`, `stack`");
  const std::string rest = "{`name`: `B`}, {`name`: `C`}]";
  check_layers(
      {{"`transitions`: [{`when`: `t`, `to`: `B`}], `states`: [{`name`: `A`, `transitions`: [{`when`: `t`, "
        "`to`: `C`}]}, " +
            rest,
        "shadowed"},
       // In A, the layer's transition to A is passed over.
       {"`transitions`: [{`when`: `t`, `to`: `A`}], `states`: [{`name`: `A`, `transitions`: [{`when`: `t`, "
        "`to`: `C`}]}, " +
            rest,
        ""},
       {"`transitions`: [{`when`: `t`, `to`: `B`}, {`when`: `t`, `to`: `C`}], `states`: [" + rest, ""},
       {"`transitions`: [{`when`: `t`, `to`: `B`, `hold`: true}, {`when`: `t`, `to`: `C`}], `states`: [" +
            rest,
        "shadowed"},
       {"`transitions`: [{`when`: `t`, `to`: `B`}], `states`: [{`name`: `A`, `instant`: true, `transitions`: "
        "[{`when`: `t`, `to`: `C`}]}, " +
            rest,
        ""},
       {"`transitions`: [{`on`: `hit`, `to`: `B`}], `states`: [{`name`: `A`, `transitions`: [{`on`: `hit`, "
        "`to`: `C`}]}, " +
            rest,
        ""},
       {R"(`parallel`: true, `transitions`: [{`when`: `t`, `to`: `A2`, `reenter`: true}, {`when`: `t`, `to`: `B2`}],
           `states`: [{`name`: `A`, `states`: [{`name`: `A1`}, {`name`: `A2`}]}, {`name`: `B`, `states`: [{`name`: `B1`}, {`name`: `B2`}]}])",
        ""}});
}

TEST_CASE("Only the outermost of the states that nothing leads to is unreachable") {
  const std::string nest = "{`name`: `P`, `states`: [{`name`: `P1`}, {`name`: `P2`}]}]";
  const std::string deep = "`states`: [{`name`: `A`, `transitions`: [{`when`: `a`, `to`: `P2`}]}, ";
  check_layers(
      {{"`states`: [{`name`: `A`}, " + nest, "unreachable"},
       {deep + nest, "unreachable"},
       {deep +
            "{`name`: `Q`, `transitions`: [{`when`: `t`, `to`: `Q`, `history`: `shallow`}], "
            "`states`: [{`name`: `Q1`}, " +
            nest + "}]",
        ""},
       {deep + replace_all(nest, "`P`,", "`P`, `parallel`: true,"), ""},
       {"`states`: [{`name`: `A`}, {`name`: `B`, `transitions`: [{`when`: `a`, `to`: `C`}]}, {`name`: `C`}]",
        "unreachable unreachable"},
       {"`states`: [{`name`: `A`, `transitions`: [{`on`: `hit`, `when`: `a`, `else`: `B`}]}, {`name`: `B`}]",
        ""},
       {"`stack`: 4, `states`: [{`name`: `A`}, " + nest, ""},
       {"`meta`: {`allow`: [`unreachable`]}, `states`: [{`name`: `A`}, " + nest, ""}},
      "");
  CHECK(warnings_of(
            definition("`queue`: 4, `layers`: [{`name`: `L`, `states`: [{`name`: `A`}, " + nest + "}]", ""))
            .empty());
}

TEST_CASE("A cycle of instant states is one that values can drive") {
  const auto pair = [](const std::string& out, const std::string& back) {
    return "`states`: [{`name`: `A`, `instant`: true, `transitions`: [" + out +
           "]}, {`name`: `C`}, "
           "{`name`: `P`, `states`: [{`name`: `B`, `instant`: true, `transitions`: [" +
           back + "]}]}]";
  };
  check_layers({{pair("{`to`: `P`}", "{`to`: `A`}"), "cycle"},
                {pair("{`when`: `a`, `to`: `B`}", "{`when`: `t`, `to`: `A`}"), "cycle"},
                {pair("{`when`: `a`, `to`: `A`}", ""), "cycle"},
                {pair("{`when`: `a`, `to`: `B`}", "{`when`: `!a`, `to`: `A`}"), ""},
                {pair("{`when`: `a`, `to`: `B`, `do`: [`a = false`]}", "{`when`: `!a`, `to`: `A`}"), "cycle"},
                {pair("{`when`: `a`, `to`: `C`}, {`to`: `B`}", "{`when`: `a`, `to`: `A`}"), ""},
                {pair("{`to`: `B`}", "{`when`: `after(1) || held(a, 1)`, `to`: `A`}"), ""},
                {pair("{`to`: `B`}", "{`on`: `hit`, `to`: `A`}"), ""}});
}

TEST_CASE("A stack can only grow if no pop follows a push") {
  const auto flow = [](const std::string& pause, const std::string& options) {
    return "`states`: [{`name`: `Play`, `transitions`: [{`when`: `t`, `push`: `Pause`}]}, {`name`: `Pause`, "
           "`transitions`: [" +
           pause + "]}, {`name`: `Options`, `transitions`: [" + options + "]}]";
  };
  check_layers({{flow("{`when`: `t`, `to`: `Play`}", ""), "stack"},
                {flow("{`when`: `t`, `pop`: true}", ""), ""},
                {flow("{`when`: `t`, `to`: `Options`}", "{`when`: `t`, `pop`: true}"), ""},
                {flow("{`when`: `t`, `push`: `Options`}", "{`when`: `t`, `pop`: true}"), "stack"},
                {flow("{`when`: `t`, `to`: `Play`, `clear_stack`: true}", ""), ""},
                {"`transitions`: [{`when`: `a`, `pop`: true}], " + flow("", ""), ""}});
}

TEST_CASE("States swap if steady inputs drive them to and fro") {
  const auto any = [](const std::string& first, const std::string& second) {
    return "`transitions`: [{`to`: `A`, " + first + "}, {`to`: `B`, " + second +
           "}], `states`: [{`name`: `A`}, {`name`: `B`}]";
  };
  const auto pair = [](const std::string& out, const std::string& back, const std::string& more = "") {
    return "`states`: [{`name`: `A`, `transitions`: [{`to`: `B`, `when`: `" + out + "`}]}, {`name`: `B`, " +
           more + "`transitions`: [{`to`: `A`, `when`: `" + back + "`}]}]";
  };
  check_layers({{any("`when`: `n <= 0`", "`when`: `n < 20`"), "swap"},
                {any("`when`: `n <= 0`, `hold`: true", "`when`: `n < 20`"), ""},
                {any("`when`: `n <= 0`", "`when`: `n < 20`, `hold`: true"), "swap"},
                {any("`when`: `n <= 0`", "`when`: `n > 0`"), ""},
                {any("`when`: `a`", "`when`: `d`"), "swap"},
                {any("`when`: `a`", "`when`: `t`"), ""},
                {any("`when`: `a`", "`when`: `b && !in(A)`"), ""},
                {pair("a", "a"), "swap"},
                {pair("x > 1", "x < 2"), "swap"},
                {pair("x > 2", "x < 1"), ""},
                {pair("!(x < 1)", "!(x >= 1)"), ""},
                {pair("a", "b"), ""},
                {pair("t", "t"), ""},
                {pair("a", "a && after(0.5)"), ""},
                {pair("a", "held(a, 0.5)"), ""},
                {pair("a", "a", "`enter`: [`a = false`], "), ""},
                {pair("a", "a", "`enter`: [`n += 1`], "), "swap"},
                {pair("a", "a", "`enter`: [`consume`], "), ""},
                {"`transitions`: [{`when`: `a`, `to`: `C`}], " +
                     replace_all(pair("a && b", "b"), "]}]", "]}, {`name`: `C`}]"),
                 "shadowed"}});
}

TEST_CASE("A state restarts if steady inputs re-enter it on every tick") {
  const auto any = [](const std::string& transition, const std::string& dead = "") {
    return "`transitions`: [{`reenter`: true, " + transition + "}], `states`: [{`name`: `A`}, {" + dead +
           "`name`: `Dead`}]";
  };
  const auto own = [](const std::string& transition, const std::string& more = "") {
    return "`states`: [{`name`: `A`, " + more + "`transitions`: [{`to`: `A`, " + transition +
           "}]}, {`name`: `B`}]";
  };
  const auto second_child = [](const std::string& parent, const std::string& transition) {
    return "`states`: [{`name`: `P`, " + parent +
           "`states`: [{`name`: `A`}, {`name`: `B`, `transitions`: [{" + transition + "}]}]}]";
  };
  const auto by_instant = [](const std::string& out, const std::string& on) {
    return "`states`: [{`name`: `A`, `transitions`: [{`to`: `I`, `when`: `" + out +
           "`}]}, {`name`: `B`}, {`name`: `I`, `instant`: true, `transitions`: [" + on + "]}]";
  };
  check_layers(
      {{any("`to`: `Dead`, `when`: `a`"), "restart"},
       {any("`to`: `Dead`"), "restart"},
       {any("`to`: `Dead`, `when`: `d`", "`enter`: [`play`, `fire t`, `n += 1`], "), "restart"},
       {any("`to`: `Dead`, `when`: `t || held(n <= 0, 1)`"), "restart"},
       {any("`to`: `Dead`, `when`: `after(1)`"), "restart"},
       {any("`push`: `Dead`, `when`: `a`"), "restart"},
       {any("`to`: `Dead`, `when`: `a && t`"), ""},
       {any("`to`: `Dead`, `when`: `within(t, 0)`"), ""},
       {any("`to`: `Dead`, `when`: `a && !in(Dead)`"), ""},
       {any("`to`: `Dead`, `on`: `hit`"), ""},
       {any("`to`: `Dead`, `when`: `a`, `do`: [`a = false`]"), ""},
       {any("`to`: `Dead`, `when`: `a`", "`do`: [`a = false`], "), ""},
       {any("`to`: `Dead`, `when`: `a`, `meta`: {`allow`: `restart`}"), ""},
       {own("`when`: `x > 1`"), "restart"},
       {own("`when`: `a`", "`enter`: [`play`], "), "restart"},
       {own("`when`: `d`", "`enter`: [`pick_waypoint`], "), ""},
       {own("`when`: `a && after(0.5)`"), ""},
       {own("`when`: `held(a, 0.5)`"), ""},
       {own("`when`: `n > 0`", "`exit`: [`n -= 1`], "), ""},
       {own("`when`: `a`}, {`to`: `B`, `when`: `n > 3`, `priority`: 1", "`enter`: [`n += 1`], "), ""},
       {second_child("", "`to`: `P`, `when`: `a`"), ""},
       {second_child("`initial`: `B`, ", "`to`: `P`, `when`: `a`"), "restart"},
       {second_child("", "`to`: `P`, `when`: `a`, `history`: `shallow`"), "restart"},
       {second_child("`parallel`: true, ", "`to`: `P`, `when`: `a`"), "restart"},
       {second_child("`parallel`: true, ", "`to`: `A`, `when`: `a`, `reenter`: true"), "restart"},
       {by_instant("a", "{`when`: `b`, `to`: `B`, `else`: `A`}"), "restart"},
       {by_instant("a", "{`when`: `a`, `to`: `B`, `else`: `A`}"), ""},
       {by_instant("after(1)", "{`to`: `A`}"), ""}},
      "`unreachable`, `stack`");
  check_bodies({{"`when`: `t`, `do`: [`n -= 1`]", "restart"},
                {"`when`: `in(Dead)`, `do`: [`n = 3`]", ""},
                {"`when`: `n <= 0`, `enter`: [`n = 3`]", ""}},
               "`layers`: [{`name`: `L`, " + any("`to`: `Dead`, `when`: `n <= 0`") +
                   "}], `reactions`: [{`name`: `R`, ",
               "}]");
}

TEST_CASE("A message's effects are dropped if the target may be active and nothing says what is meant") {
  const auto any = [](const std::string& transition, const std::string& hurt = "") {
    return "`transitions`: [{`on`: `hit`, `do`: [`n -= hit.damage`], " + transition +
           "}], `states`: [{`name`: `A`}, {" + hurt + "`name`: `Hurt`}]";
  };
  const std::string handles = "`transitions`: [{`on`: `hit`, `to`: `A`}], ";
  check_layers({{any("`to`: `Hurt`"), "dropped"},
                {any("`push`: `Hurt`"), "dropped"},
                {any("`to`: `Hurt`, `when`: `hit.damage > 0`, `else`: `A`"), "dropped"},
                {any("`to`: `Hurt`, `reenter`: true"), ""},
                {any("`to`: `Hurt`, `reenter`: false"), ""},
                {any("`to`: `Hurt`, `when`: `!in(Hurt)`"), ""},
                {any("`to`: `Hurt`}, {`on`: `hit`, `to`: `A`, `reenter`: true, `do`: [`n = 0`]"), ""},
                {any("`to`: `Hurt`", handles), ""},
                {any("`to`: `Hurt`", "`transitions`: [{`on`: `hit`, `when`: `a`, `to`: `A`}], "), "dropped"},
                {any("`to`: `Hurt`", "`transitions`: [{`on`: `heal`, `to`: `A`}], "), "dropped"},
                {any("`to`: `Hurt`", "`states`: [{" + handles + "`name`: `B`}], "), ""},
                {any("`to`: `Hurt`", "`states`: [{" + handles + "`name`: `B`}, {`name`: `C`}], "), "dropped"},
                {any("`to`: `Hurt`", "`instant`: true, `transitions`: [{`to`: `A`}], "), ""},
                {"`transitions`: [{`on`: `hit`, `to`: `A`}], `states`: [{`name`: `A`}]", ""},
                {"`states`: [{`name`: `A`, `transitions`: [{`on`: `hit`, `to`: `B`, `do`: [`n = 0`]}]}, "
                 "{`name`: `B`}]",
                 ""},
                {"`parallel`: true, `states`: [{`name`: `A`, `transitions`: [{`on`: `hit`, `to`: `C`, `do`: "
                 "[`n = 0`]}]}, "
                 "{`name`: `R`, `states`: [{`name`: `B`}, {`name`: `C`}]}]",
                 "dropped"}},
               "`unreachable`, `stack`");
}

TEST_CASE("An effect that is a parameter's name alone is warned of, unless it is known to be a function") {
  check_bodies({{"`when`: `a`, `do`: [`t`]", "call"},
                {"`enter`: [`'t'`], `exit`: [`b`, `n`]", "call call call"},
                {"`when`: `a`, `do`: [`fire t`, `leap`]", ""},
                {"`when`: `t`, `do`: [`t`]", ""},
                {"`do`: [`t`], `meta`: {`allow`: `call`}", ""}},
               "`reactions`: [{`name`: `R`, ", "}]");
  check_bodies({{"`enter`: [`t`], `do`: [`t`], `exit`: [`t`]", "call call call"},
                {"`suspend`: [`t`], `resume`: [`t`]", "call call"},
                {"`transitions`: [{`when`: `a`, `to`: `B`, `else`: `C`, `do`: [`t`]}]", "call"}},
               "`layers`: [{`name`: `L`, `states`: [{`name`: `A`, ", "}, {`name`: `B`}, {`name`: `C`}]}]");

  const Model model = must(io::parse(definition("`reactions`: [{`name`: `R`, `do`: [`t`]}]", ""), "f"));
  Catalog catalog;
  catalog.types = {{TypeKind::function, "t", {}, {}, {}}, {TypeKind::decision, "D", {}, {}, {}}};
  CHECK(analyse(must(rehearse(model, &catalog))).empty());
}

TEST_CASE("States with no transitions get one warning between them") {
  const std::string layers = R"({"flinch": 1, "layers": [
{"name": "L", "states": [{"name": "A"}, {"name": "B"}, {"name": "C"}]},
{"name": "M", "states": [{"name": "D"}, {"name": "E"}, {"name": "F"}])";
  CHECK(brief(warnings_of(layers + "}]}")) ==
        "2:50: the definition has no transitions, so only a request from C++ can lead to 'L/B' and 3 other "
        "states [unreachable]");
  CHECK(brief(warnings_of(layers + R"x(, "transitions": [{"when": "in(A)", "to": "E", "else": "F"}]}]})x")) ==
        "2:50: the layer 'L' has no transitions, so only a request from C++ can lead to 'L/B' and 'L/C' "
        "[unreachable]");
  check_layers({{"`states`: [{`name`: `A`}, {`name`: `B`, `transitions`: [{`when`: `after(1)`, `to`: `C`}]}, "
                 "{`name`: `C`}, {`name`: `D`}, {`name`: `E`}]",
                 "unreachable"}},
               "");
}

TEST_CASE("Warnings of restarts, dropped effects and calls give the remedy") {
  const std::string text = R"json({"flinch": 1, "messages": {"hit": {}},
"parameters": {"dead": "bool", "hp": "int", "died": "trigger"},
"layers": [{"name": "L", "transitions": [
  {"when": "dead", "to": "Dead", "reenter": true},
  {"on": "hit", "to": "Hurt", "do": ["hp -= 1"]}],
  "states": [{"name": "Hurt", "exit": ["fire died"]}, {"name": "Dead", "enter": ["died"]}]}]})json";
  CHECK(brief(warnings_of(text)) ==
        "4:12: the state 'L/Dead' would restart on every tick while 'dead' holds; use a trigger, or remove "
        "\"reenter\" from the transition from 'L' to 'L/Dead' [restart]\n"
        "5:10: if the message 'hit' arrives while 'L/Hurt' is already active, the transition from 'L' to "
        "'L/Hurt' is passed over and 'hp -= 1' is dropped; move it to a transition with no destination, or "
        "say with \"reenter\" whether the state begins again [dropped]\n"
        "6:82: 'died' alone calls a C++ function, and leaves the trigger of that name as it is; did you mean "
        "'fire died'? [call]");
}

TEST_CASE("Reactions are warned of if one can overwrite another, or never runs") {
  const auto two = [](const std::string& first, const std::string& second) {
    return "{`name`: `R`, " + first + "}, {`name`: `S`, " + second + '}';
  };
  check_bodies(
      {{two("`when`: `a`, `do`: [`n = 1`]", "`when`: `b`, `enter`: [`n = 2`]"), "overwrite"},
       {two("`when`: `a`, `do`: [`n += 1`]", "`do`: [`n = m`]"), "overwrite"},
       {two("`when`: `a`, `do`: [`n = 1`]", "`when`: `!a`, `do`: [`n = 2`]"), ""},
       {two("`when`: `!(x < 1)`, `do`: [`n = 1`]", "`when`: `!(x >= 1)`, `do`: [`n = 2`]"), ""},
       {two("`when`: `a`, `do`: [`n = 1`]", "`when`: `b`, `do`: [`n = 1`]"), ""},
       {two("`do`: [`n = 0`]", "`when`: `b`, `do`: [`n += 1`]"), ""},
       {two("`do`: [`n -= 1`]", "`when`: `b`, `do`: [`n += 1`]"), ""},
       {two("`when`: `a`, `group`: `g`, `do`: [`n = 1`]", "`when`: `b`, `group`: `g`, `do`: [`n = 2`]"), ""},
       {two("`when`: `a`, `exit`: [`n = 0`]", "`when`: `b`, `enter`: [`n = 2`]"), ""},
       {two("`when`: `a`, `enter`: [`n = 2`]", "`when`: `b`, `exit`: [`n = 0`]"), "overwrite"},
       {two("`when`: `a`, `enter`: [`n = 2`]", "`when`: `a || b`, `exit`: [`n = 0`]"), ""},
       {two("`enter`: [`n = 1`], `do`: [`n = 2`]", "`when`: `x > 5 && x < 3`, `do`: [`n = 3`]"), "never"},
       {two("`when`: `a`, `group`: `g`", "`when`: `a && b`, `group`: `g`"), "shadowed"},
       {two("`when`: `a && b`, `group`: `g`", "`when`: `a`, `group`: `g`"), ""}},
      "`reactions`: [", "]");
}

TEST_CASE("Warnings say what and where") {
  const std::string text = R"json({"flinch": 1,
"parameters": {"idle": "bool", "hp": "int", "tied": "float", "blend": "float", "wait": "float", "out": "int",
               "read": "int", "mine": {"type": "int", "meta": {"allow": ["unused"]}}},
"layers": [{"name": "L", "transitions": [
  {"when": "hp <= 0", "to": "Dead"},
  {"when": "hp < 20", "to": "Flee"}],
  "states": [
    {"name": "Walk", "actions": [{"type": "Go", "speed": "tied"}], "enter": ["out = read"], "transitions": [
      {"when": "hp < 10 && held(true, wait)", "to": "Dead"},
      {"when": "hp > 50 && hp < 30", "to": "Dead"}]},
    {"name": "Flee", "meta": {"motion": {"parameter": "blend"}}}, {"name": "Dead"}, {"name": "Lost"}]}]})json";
  CHECK(brief(warnings_of(text)) ==
        "2:16: the parameter 'idle' is unused: no condition, effect or field names it [unused]\n"
        "6:12: the states 'L/Dead' and 'L/Flee' would swap every tick while 'hp <= 0' and 'hp < 20' both "
        "hold; give the transition to 'L/Dead' on line 5 \"hold\": true, or nest the other states under a "
        "parent that it leaves [swap]\n"
        "9:16: the transition from 'L/Walk' to 'L/Dead' never fires: the transition from 'L' to 'L/Flee' on "
        "line 6 is tried first and holds whenever this one does; put this one first, or raise its priority "
        "[shadowed]\n"
        "10:16: the transition from 'L/Walk' to 'L/Dead' never fires: 'hp > 50 && hp < 30' can never hold "
        "[never]\n"
        "11:94: the state 'L/Lost' is unreachable: no transition leads to it from the start, so only a "
        "request from C++ can [unreachable]");
}

TEST_CASE("A sound character draws no warning") {
  CHECK(brief(warnings_of(must(io::read_text("bench/hero.flinch.json")))).empty());
}

TEST_CASE("Huge and hard conditions are decided or given up, never searched without end") {
  const auto reaction = [](const std::string& when) {
    return kinds(warnings_of(definition("`reactions`: [{`name`: `R`, `when`: `" + when + "`}]", "")));
  };
  std::string chain = "n >= 0 && n < 5000";
  for (int i = 4999; i >= 0; --i) chain += " && n != " + std::to_string(i);
  CHECK(reaction(chain) == "never");
  CHECK(reaction(repeat("(a || b) && ", 5000) + "x > 5 && x < 3") == "never");
  CHECK(reaction(repeat("(a || b) && ", 5000) + "(x > 5 || x < 3)").empty());
  CHECK(reaction(repeat("(a || b) && ", 200) + "(n < n || m < m)") == "never");
  // This one holds, but a search in order would try 2^200 ways first.
  CHECK(reaction("(a || d) && " + repeat("(b || t) && ", 200) + "(!a || n < n)").empty());

  std::string many = "`layers`: [{`name`: `L`, `transitions`: [{`when`: `t`, `to`: `S0`}], `states`: [";
  for (int i = 0; i < 1000; ++i) many += "{`name`: `S" + std::to_string(i) + "`}, ";
  CHECK(warnings_of(definition(many + "]}]", "")).size() == limits::diagnostics + 1);
}

}  // namespace
}  // namespace flinch::test
