#include "flinch/diagram.hpp"

#include "flinch/rehearsal.hpp"
#include "io/helpers.hpp"

namespace flinch::test {
namespace {

AnyDefinition nested() {
  return must(rehearse(must(io::parse(R"({"flinch": 1, "parameters": {"hp": "int", "go": "trigger"},
    "reactions": [{"name": "Flash", "when": "go", "do": ["flash"]}],
    "layers": [{"name": "Body", "transitions": [{"when": "hp <= 0", "to": "Dead", "hold": true}], "states": [
      {"name": "Alive", "initial": "Run", "transitions": [{"when": "go", "push": "Dead"}], "states": [
        {"name": "Pick", "instant": true, "transitions": [{"when": "hp > 3", "to": "Run", "else": "Alive"}]},
        {"name": "Run"}]},
      {"name": "Dead", "transitions": [{"when": "go", "pop": true, "do": ["hp = 1"]}]}]}]})"))));
}

AnyDefinition one_state(const std::string& name) {
  return must(rehearse(Model{.layers = {{.name = "L", .states = {{.name = name}}}}}));
}

void check_has(const std::string& diagram, std::initializer_list<const char*> parts) {
  for (const char* part : parts) {
    INFO(part << " in\n" << diagram);
    CHECK(diagram.find(part) != std::string::npos);
  }
}

TEST_CASE("DOT shows nesting and conditions") {
  check_has(
      io::to_dot(nested()),
      {"\n    subgraph cluster_s1 {\n      label=\"Alive\"", "\n      s2 [label=\"Pick\", shape=hexagon",
       "s1 -> s3;", R"dot(s0_any -> s4 [label=" hp <= 0 \n (hold) "];)dot",
       R"dot(s1_any -> s4 [label=" go \n (push) ", style=dashed];)dot",
       R"dot(s2 -> s2_s1 [label=" else: !(hp > 3) "];)dot", R"(s4 -> s4_pop [label=" go \n / hp = 1 ")",
       R"(r0 [label="Flash\nwhen go\n/ flash")"});
}

TEST_CASE("Mermaid shows nesting and conditions") {
  check_has(io::to_mermaid(nested()),
            {"stateDiagram-v2\n", "\n    state \"Alive\" as s1 {\n      state \"Pick (instant)\" as s2\n",
             "[*] --> s3\n", "s0_any --> s4 : hp <= 0<br>(hold)\n", "s2 --> s3 : hp > 3\n",
             "s4 --> s4_pop : go<br>/ hp = 1\n"});
}

TEST_CASE("Any name stays text") {
  struct Row {
    const char* name;
    const char* dot;
    const char* mermaid;
  };
  const Row rows[] = {
      {R"(a"]; b \N\)", R"("a\"]; b \\N\\")", R"("a#34;#93;#59; b #92;N#92;")"},
      {"<b>&lt;", R"("<b>&amp;lt;")", R"("#60;b#62;#38;lt#59;")"},
      {"%%{init}%% **x** _y_z", R"("%%{init}%% **x** _y_z")",
       R"("#37;#37;#123;init#125;#37;#37; #42;#42;x#42;#42; #95;y_z")"},
      {"direction LR", R"("direction LR")", R"("#100;irection LR")"},
      {"two\nlines \x1B", "\"two lines \uFFFD\"", "\"two lines \uFFFD\""},
  };
  for (const Row& row : rows) {
    check_has(io::to_dot(one_state(row.name)), {row.dot});
    check_has(io::to_mermaid(one_state(row.name)), {row.mermaid});
  }
}

}  // namespace
}  // namespace flinch::test
