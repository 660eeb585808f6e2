#include "flinch/reload.hpp"
#include "io/scratch_folder.hpp"
#include "language/helpers.hpp"

namespace flinch::test {
namespace {

const Files pack{
    {"enemy",
     R"j("constants": {"wait": 1, "speed": 2.0}, "parameters": {"hp": {"type": "int", "value": 3}, "vx": "float"},
      "reactions": [{"name": "Move", "do": ["vx = speed"]}, {"name": "Hum", "do": ["hum"]}],
      "layers": [{"name": "L", "states": [
        {"name": "Idle", "enter": ["yawn"], "transitions": [{"when": "after(wait)", "to": "Walk"}]},
        {"name": "Walk", "transitions": [{"when": "after(wait)", "to": "Idle"}]}, {"name": "Nap"}]}])j"},
    {"kinds/elite",
     R"("extends": "../enemy", "constants": {"speed": 5.0}, "parameters": {"hp": {"value": 9}})"},
    {"kinds/mage", R"j("extends": "elite", "parameters": {"mana": "int"},
      "reactions": [{"name": "Hum", "remove": true}, {"name": "Glow"}, {"name": "Move", "when": "mana == 0"}],
      "layers": [{"name": "L", "states": [
        {"name": "Cast"}, {"name": "Nap", "remove": true},
        {"name": "Idle", "enter": [], "transitions": [{"when": "mana > 0", "to": "Cast"}]},
        {"name": "Walk", "replace": ["transitions"], "transitions": [{"to": "Cast"}]}]}])j"},
    {"part",
     R"j("frame_rate": 10, "constants": {"wait": "2 frames"}, "exits": ["done"], "parameters": {"hp": "int"},
      "reactions": [{"name": "Tell", "do": ["hp += 1"]}],
      "layers": [{"name": "P", "states": [{"name": "A", "transitions": [{"when": "after(wait)", "to": "done"}]}]}])j"},
    {"misspelt",
     R"("reactions": [{"name": "R", "when": "ph > 0"}], "layers": [{"name": "P", "states": [{"name": "A"}]}])"},
    {"leaky", R"("layers": [{"name": "P", "states": [{"name": "A", "transitions": [{"to": "T"}]}]}])"},
    {"stacked", R"("layers": [{"name": "P", "stack": 2, "states": [{"name": "A"}]}])"},
    {"empty", R"("meta": 0)"},
    {"broken", R"("layers": [)"}};

/// A file whose state S has these keys.
Result<Model> including(const std::string& keys, const std::string& top = {}) {
  Files files = pack;
  files["user"] =
      top + R"("layers": [{"name": "L", "states": [{"name": "S", )" + keys + R"(}, {"name": "T"}]}])";
  return load_from(files, "user");
}

Diagnostics errors_of(const Result<Model>& model) {
  return model ? rehearse(*model).diagnostics() : model.diagnostics();
}

TEST_CASE("a variant is its base with what it says laid over, by name") {
  const Model by_hand =
      model_of(R"j("parameters": {"hp": {"type": "int", "value": 9}, "vx": "float", "mana": "int"},
    "reactions": [{"name": "Move", "when": "mana == 0", "do": ["vx = 5"]}, {"name": "Glow"}],
    "layers": [{"name": "L", "states": [
      {"name": "Idle", "transitions": [{"when": "after(1)", "to": "Walk"}, {"when": "mana > 0", "to": "Cast"}]},
      {"name": "Walk", "transitions": [{"to": "Cast"}]}, {"name": "Cast"}]}])j");
  const Model mage = must(load_from(pack, "kinds/mage"));
  for (const std::string script :
       {"tick 62\nprint hp\nprint vx", "tick 59\nset mana 1\ntick 3", "set mana 1\ntick 2"})
    CHECK(trace_of(mage, script) == trace_of(by_hand, script));
  CHECK_FALSE(must(rehearse(mage)).state("Nap"));
}

TEST_CASE("handles found on a base work on its variants, and on no stranger") {
  const auto base = must(rehearse(must(load_from(pack, "enemy"))));
  const Int hp = must(base.parameter<Int>("hp"));
  const State idle = must(base.state("Idle"));
  const Reaction move = must(base.reaction("Move"));
  Rehearsal world;
  for (const std::string kind : {"kinds/elite", "kinds/mage"}) {
    ReactionController variant{must(rehearse(must(load_from(pack, kind))))};
    variant.tick(world, frame);
    CHECK(variant.get(hp) == 9);
    CHECK(variant.is_active(idle));
    CHECK(variant.is_reacting(move));
  }
  ReactionController stranger{must(rehearse(must(load_from(pack, "part"))))};
  CHECK(stranger.set(hp, 1) != Status::ok);
}

TEST_CASE("a part keeps its own frames and constants, and its reactions hold only within it") {
  const Model model =
      must(including(R"("include": "part", "with": {"done": "T"})", R"("constants": {"wait": 9}, )"));
  CHECK(failures_of(
            model,
            "tick 11\nexpect in(S/A) && reacted('L/S/Tell')\ntick\nexpect in(T)\ntick 5\nexpect hp == 12")
            .empty());
  CHECK(failures_of(must(including(R"("include": "part", "with": {"done": "T", "wait": "3 frames"})")),
                    "tick 2\nexpect in(S)\ntick\nexpect in(T)")
            .empty());
  CHECK(failures_of(must(load_from(pack, "part")), "tick 12\nexpect in(done)").empty());
}

TEST_CASE("an error is in the file at fault") {
  const Case cases[] = {
      {R"("include": "part")", R"(user: "with" must give the name of a state for the exit 'done' of 'part')"},
      {R"("include": "part", "with": {"done": "U"})", "user: unknown state 'U'"},
      {R"("include": "part", "with": {"done": "T", "wiat": 2})",
       "user: 'part' has no constant or exit named 'wiat'; did you mean 'wait'?"},
      {R"("include": "absent")", "user: 'absent': not in the archive"},
      {R"("include": "/part")", "user: the path '/part' is absolute; write it relative to this file"},
      {R"("include": "user")", "user: the files form a cycle: 'user' uses itself"},
      {R"("include": "empty")", "user: an included file has exactly one layer, and 'empty' has 0"},
      {R"("include": "misspelt")", "misspelt: unknown parameter 'ph'"},
      {R"("include": "leaky")", R"(leaky: 'T' is outside the included file; list it in "exits")"},
      {R"("include": "stacked")",
       R"(stacked: an included layer becomes a state, so it cannot have "stack")"}};
  for (const Case& each : cases) {
    const Diagnostic error = errors_of(including(each.text)).at(0);
    CHECK(error.file + ": " + error.message == each.expected);
  }
  for (const std::string part : {"misspelt", "broken"}) {
    const std::string shown = to_string(errors_of(including(R"("include": ")" + part + '"')));
    CAPTURE(shown);
    CHECK(shown.starts_with(part + ":1:"));
    CHECK(shown.find("user:1:") != std::string::npos);
  }
  CHECK(errors_of(
            including(R"("include": "part", "with": {"done": "T"})", R"("parameters": {"hp": "float"}, )"))
            .at(0)
            .message == "one name must have one type, and 'hp' is 'int' here but 'float' at user:1");
}

TEST_CASE("files that double at each step, or never end, are refused") {
  Files files;
  const auto use = [](const char* name, int number) {
    return std::string{R"({"name": ")"} + name + R"(", "include": ")" + std::to_string(number) + "\"}";
  };
  for (int i = 0; i < 30; ++i)
    files[std::to_string(i)] =
        R"("layers": [{"name": "L", "states": [)" + use("A", i + 1) + ", " + use("B", i + 1) + "]}]";
  files["30"] = R"("layers": [{"name": "L", "states": [{"name": "A"}]}])";
  CHECK(errors_of(load_from(files, "0")).at(0).message.ends_with("the definition is too large"));
  CHECK(errors_of(load_from(files, "22")).empty());

  int reads = 0;
  CHECK_FALSE(io::load("f", [&](const std::string&) -> Result<std::string> {
    ++reads;
    return file_of(R"("extends": "deeper/f")");
  }));
  CHECK(reads < 40);
}

TEST_CASE("saving writes only a file's own part") {
  const ScratchFolder folder;
  folder.write("enemy", file_of(pack.at("enemy")));
  const std::string text = file_of(R"("extends": "enemy", "constants": {"speed": 5.0})");
  const std::string path = folder.write("elite", text);
  Model elite = must(io::load(path));
  CHECK(io::to_text(must(rehearse(elite)).model()) == text);
  CHECK_FALSE(io::save(must(rehearse(elite)).model(), path));
  elite.constants[0].value = 6.5;
  REQUIRE(io::save(elite, path));
  CHECK(must(io::read_text(path)) == replace_all(text, "5.0", "6.5"));
}

TEST_CASE("an edit to a base retunes a running variant") {
  Files files = pack;
  Rehearsal world;
  ReactionController elite{must(rehearse(must(load_from(files, "kinds/elite"))))};
  elite.tick(world, 0.25);
  files["enemy"] = replace_all(files["enemy"], R"("wait": 1)", R"("wait": 0.5)");
  REQUIRE(reload(elite, must(rehearse(must(load_from(files, "kinds/elite"))))));
  elite.tick(world, 0.25);
  CHECK(elite.is_active("Walk"));
}

}  // namespace
}  // namespace flinch::test
