#include "tools/program.hpp"

#include <string>
#include <vector>

namespace flinch::test {
namespace {

const std::string example = "test/conformance/awkward_names";

bool has(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

/// The `line:column` of each diagnostic about the file.
std::string places(const Outcome& outcome, const std::string& path) {
  std::string list;
  for (std::size_t at = outcome.err.find(path); at != std::string::npos; at = outcome.err.find(path, at)) {
    at += path.size() + 1;
    list += outcome.err.substr(at, outcome.err.find(": ", at) - at) + ' ';
  }
  return list;
}

TEST_CASE("run prints the trace and nothing else") {
  const ScratchFolder folder;
  const std::string definition =
      folder.write("héros 跳's.flinch.json", must(io::read_file(example + ".flinch.json")));
  const Outcome outcome = run_flinch({"run", definition, example + ".script"});
  CHECK(outcome.status == 0);
  CHECK(outcome.out == must(io::read_text(example + ".trace")));
  CHECK(outcome.err.empty());
}

TEST_CASE("run refuses bad input before it prints anything") {
  const ScratchFolder folder;
  const std::string script = folder.write("a.script", "tick\ntikc 2\n");
  const Outcome outcome = run_flinch({"run", example + ".flinch.json", script});
  CHECK(outcome.status == 1);
  CHECK(outcome.out.empty());
  CHECK(outcome.err == script + ":2:1: error: unknown command 'tikc'; did you mean 'tick'?\n  tikc 2\n  ^\n");
  CHECK(run_flinch({"run", example + ".flinch.json", folder / "absent"}).status == 1);
}

TEST_CASE("check lists mistakes of form and of meaning together, in order, once each") {
  const ScratchFolder folder;
  const std::string path = folder.write("a.flinch.json", R"({"flinch": 1,
"parameters": {"speed": "flaot", "on": "bool"},
"reactions": [
{"name": "A", "when": "on && speed = 1"},
{"name": "B", "wen": "\u006fn && sped > 1"},
{"when": "on"}],
"layers": [{"name": "L", "states": [
{"name": "Idle", "transitions": [{"too": "Idle"}, {"to": "Idel"}, {"to": 5}]}]}]})");
  const Outcome outcome = run_flinch({"check", folder / "absent", path, example + ".flinch.json"});
  INFO(outcome.err);
  CHECK(outcome.status == 1);
  CHECK(outcome.out.empty());
  CHECK(has(outcome.err, "absent: error: cannot read the file"));
  CHECK(places(outcome, path) == "2:25 4:36 5:15 5:34 6:1 8:35 8:58 8:74 ");
  for (const char* meant : {"float", "==", "when", "speed", "to", "Idle"})
    CHECK(has(outcome.err, "did you mean '" + std::string(meant) + "'?"));
}

TEST_CASE("warnings fail a check only if it is strict") {
  const ScratchFolder folder;
  const std::string path = folder.write("a.flinch.json", R"({"flinch": 1, "parameters": {"unused": "int"}})");
  const Outcome lenient = run_flinch({"check", path});
  CHECK(lenient.status == 0);
  CHECK(has(lenient.err, ":1:30: warning: "));
  CHECK(run_flinch({"check", "--strict", path}).status == 1);
  CHECK(run_flinch({"check", "--strict", folder.write("b.flinch.json", R"({"flinch": 1})")}).status == 0);
}

TEST_CASE("check knows the game's types only from a file of them") {
  const ScratchFolder folder;
  const std::string path = folder.write("a.flinch.json", R"({"flinch": 1, "reactions": [{"name": "R",
"do": ["laep"],
"actions": [{"type": "Walk", "speed": 11}]}]})");
  const std::string types =
      folder.write("types.json", R"({"flinch_types": 1, "types": [{"kind": "function", "name": "leap"},
      {"kind": "action", "name": "Walk", "fields": [{"name": "speed", "type": "float", "max": 10}]}]})");
  CHECK(run_flinch({"check", path}).status == 0);
  const Outcome outcome = run_flinch({"check", path, "--types", types});
  INFO(outcome.err);
  CHECK(outcome.status == 1);
  CHECK(places(outcome, path) == "2:9 3:39 ");
  CHECK(has(outcome.err, "did you mean 'leap'?"));
  CHECK(run_flinch({"check", path, "--types", path}).status == 1);
}

TEST_CASE("wrong usage has a status of its own") {
  const std::vector<std::vector<std::string>> usages{{},
                                                     {"chekc", "a"},
                                                     {"run", "a"},
                                                     {"run", "a", "b", "c"},
                                                     {"check"},
                                                     {"check", "--fast", "a"},
                                                     {"check", "a", "--types", ""},
                                                     {"graph", "a", "--format", "png"},
                                                     {"import", "a", "--length", "Run"},
                                                     {"import", "a", "--length", "Run=0"}};
  for (const std::vector<std::string>& usage : usages) {
    CAPTURE(usage);
    const Outcome outcome = run_flinch(usage);
    CHECK((outcome.status == 2 && outcome.out.empty() && has(outcome.err, "Usage:")));
  }
  CHECK(run_flinch({"chekc", "a"}).err.starts_with("flinch: error: unknown command 'chekc'\n"));
}

TEST_CASE("help and the version go to standard output") {
  CHECK(run_flinch({"--version"}).out.starts_with("flinch 0."));
  const Outcome help = run_flinch({"check", "--help"});
  CHECK((help.status == 0 && has(help.out, "--strict")));
}

#ifdef __linux__
TEST_CASE("output that cannot be written is an error") {
  const Outcome outcome = run_flinch({"run", example + ".flinch.json", example + ".script"}, "/dev/full");
  CHECK(outcome.status == 1);
  CHECK(has(outcome.err, "cannot write to standard output"));
}
#endif

}  // namespace
}  // namespace flinch::test
