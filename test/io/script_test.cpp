#include "flinch/script.hpp"

#include <clocale>
#include <filesystem>
#include <locale>
#include <string>

#include "flinch/rehearsal.hpp"
#include "flinch/status.hpp"
#include "io/helpers.hpp"

namespace flinch::test {
namespace {

const char* const enemy = R"json({
  "flinch": 1,
  "parameters": {"hp": {"type": "int", "value": 5}, "x": "float", "on": "bool", "jump": "trigger", "a # b": "int"},
  "decisions": {"sees": {"type": "Sight"}},
  "messages": {"hit": {"fields": {"damage": "int", "push": "float", "crit": "bool"}}, "ping": {}},
  "reactions": [{"name": "Jump", "when": "jump && x < 0.5"}, {"name": "Look", "when": "sees"}],
  "layers": [{"name": "L", "states": [
    {"name": "Well", "transitions": [
      {"on": "hit", "when": "hit.damage > 2", "to": "Hurt", "do": ["hp -= hit.damage"]},
      {"when": "after(1)", "to": "Old"}]},
    {"name": "Hurt"}, {"name": "Old"}]}]})json";

const std::string start = "0 enter L\n0 enter L/Well\n";

/// The trace, and then any errors.
std::string run(const Model& model, const std::string& script) {
  std::string trace;
  const Result<void> outcome = io::run_script(must(rehearse(model)), script, [&](std::string_view line) {
    trace += line;
    return true;
  });
  return trace + brief(outcome.diagnostics());
}

std::string run(const std::string& script) { return run(must(io::parse(enemy)), script); }

TEST_CASE("a name with a line break stays on its line of the trace") {
  const Model model = must(io::parse(R"({"flinch": 1, "layers": [{"name": "L\r\n1 exit L"}]})"));
  CHECK(run(model, "tick") == "0 enter L\\r\\n1 exit L\n");
}

TEST_CASE("every conformance case gives its trace") {
  std::size_t cases = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator("test/conformance")) {
    if (entry.path().extension() != ".trace") continue;
    const std::string name = (entry.path().parent_path() / entry.path().stem()).generic_string();
    CAPTURE(name);
    CHECK(run(must(io::load(name + ".flinch.json")), must(io::read_file(name + ".script"))) ==
          must(io::read_text(name + ".trace")));
    ++cases;
  }
  CHECK(cases >= 57);
}

TEST_CASE("scripts take values as they were meant") {
  const Case cases[] = {
      {"", ""},
      {"set hp 7.0\nprint hp\ntick 0", "0 value hp 7\n"},
      {"set x .5f\nprint x\nset x -inf\nprint x\nset x NaN\nprint x\nset x 1234567\nprint x",
       "0 value x 0.5\n0 value x -inf\n0 value x nan\n0 value x 1.23457e+06\n"},
      {"\xEF\xBB\xBF\r\n\tSET\ton  True # it's on\r\nprint on#", "0 value on true\n"},
      {"set 'a # b' -3\nprint 'a # b'", "0 value a # b -3\n"},
      {"fire jump\nreset jump\ntick", start},
      {"rate 0.5\ntick", start + "1 exit L/Well\n1 enter L/Old\n"},
  };
  for (const Case& each : cases) CHECK(run(each.text) == each.expected);
}

TEST_CASE("restore brings back the tick and the answers, but not the rate") {
  CHECK(run("set sees true\ntick\nsave\nset sees false\ntick 5\nrate 1\nrestore\ntick") ==
        start + "1 react Look\n2 react Look\n2 exit L/Well\n2 enter L/Old\n");
  CHECK(run("save\ntick\nrestore\ntick") == start + start);
}

TEST_CASE("send delivers a message at once, with fields in any order or left out") {
  CHECK(run("tick\nsend ping\nsend hit damage=1\nsend hit crit = true damage=3 push=-.5\nprint hp") ==
        start +
            "1 message ping\n"
            "1 message hit damage=1 push=0 crit=false\n"
            "1 message hit damage=3 push=-0.5 crit=true\n"
            "1 exit L/Well\n1 enter L/Hurt\n1 value hp 2\n");
}

TEST_CASE("why explains the latest tick") {
  CHECK(run("set x 2\nfire jump\ntick\nwhy Jump\nwhy L/Well\nsave\nrestore\nwhy Jump") ==
        start +
            "1 why reaction Jump: x < 0.5 but x is 2\n"
            "1 why L/Well: no transition leads to it\n"
            "1 why Jump: no tick has run since the restore\n");
}

TEST_CASE("a script with errors lists them all and runs nothing") {
  const Case cases[] = {
      {"tick\ntikc\n  set hpp 1",
       "2:1: unknown command 'tikc'; did you mean 'tick'?\n3:7: unknown parameter 'hpp'; did you mean 'hp'?"},
      {"// note", "1:1: unknown command '/'; a comment starts with #"},
      {"set hp", "1:7: expected a whole number that fits in 32 bits, but the text ends here"},
      {"set hp 1.5", "1:8: 'hp' takes a whole number that fits in 32 bits, not '1.5'"},
      {"set hp 2147483648", "1:8: 'hp' takes a whole number that fits in 32 bits, not '2147483648'"},
      {"set x 1,5", "1:7: 'x' takes a number that fits in a float, not '1,5'"},
      {"set sees 1", "1:10: 'sees' takes true or false, not '1'"},
      {"set hp = 1", "1:8: 'set' takes a name and a value, with no '='"},
      {"set Is Grounded true", "1:5: unknown parameter 'Is'; a name with spaces goes in single quotes"},
      {"set jump true", "1:5: 'jump' is a trigger, which a script can only fire or reset"},
      {"fire on", "1:6: 'on' is not a trigger; use 'set'"},
      {"print sees", "1:7: 'sees' is a decision, which a script can only set"},
      {"print 'hp", "1:7: this quote is never closed; inside a name, write '' for a quote"},
      {"tick -1", "1:6: the number of ticks must be whole, from 0 to 1e12, not '-1'"},
      {"tick 1 2", "1:8: expected the end of the line, but found '2'"},
      {"rate 0", "1:6: the rate must be from 0.000001 to 1000000 ticks a second, not '0'"},
      {"restore\nsave", "1:1: there is no 'save' before this 'restore'"},
      {"send ping", "1:6: no state can take a message before the first 'tick'"},
      {"tick\nsend hti", "2:6: unknown message 'hti'; did you mean 'hit'?"},
      {"tick\nsend hit damge=1", "2:10: 'hit' has no field 'damge'; did you mean 'damage'?"},
      {"tick\nsend hit damage=1 damage=2", "2:19: the field 'damage' is given twice"},
      {"why Jump", "1:5: there is nothing to explain before the first 'tick'"},
      {"tick\nwhy Jmup", "2:5: no reaction is named 'Jmup'; did you mean 'Jump'?"},
  };
  for (const Case& each : cases) CHECK(run(each.text) == each.expected);
}

TEST_CASE("a fault in a run is reported at its command") {
  CHECK(run(Model{}, "rate 0.000001\ntick 1e12") == "2:1: " + std::string(to_string(Status::bad_dt)));
}

TEST_CASE("a sink that refuses a line ends the run") {
  int lines = 0;
  CHECK(io::run_script(must(rehearse(must(io::parse(enemy)))), "set sees true\ntick 1e12",
                       [&](std::string_view) { return ++lines < 5; }));
  CHECK(lines == 5);
}

TEST_CASE("numbers read and print the same in any locale") {
  struct Commas : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Commas));
  if (std::setlocale(LC_ALL, "de_DE.UTF-8") == nullptr)
    WARN("de_DE.UTF-8 is not installed, so only the C++ locale has commas");
  const std::string trace = run("set x 0.25\nfire jump\ntick\nset x 1234.5\nprint x");
  const std::string text = io::to_text(must(io::parse_json("[1234.5, 1234567]")));
  std::locale::global(before);
  CHECK(trace == start + "1 react Jump\n1 value x 1234.5\n");
  CHECK(text == "[1234.5, 1234567]");
}

}  // namespace
}  // namespace flinch::test
