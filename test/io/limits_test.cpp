#include "flinch/limits.hpp"

#include <string>

#include "flinch/rehearsal.hpp"
#include "flinch/script.hpp"
#include "io/helpers.hpp"

namespace flinch::test {
namespace {

std::string definition(const std::string& members) { return "{\"flinch\": 1, " + members + "}"; }

/// `pattern` for each number below `count`, which stands in for `#`, as the next one does for `@`.
std::string numbered(const std::string& pattern, std::size_t count) {
  std::string text;
  for (std::size_t index = 0; index < count; ++index) {
    text += replace_all(replace_all(pattern, "#", std::to_string(index)), "@",
                        std::to_string((index + 1) % count));
  }
  return text;
}

std::string nested_states(std::size_t depth, const std::string& meta = "1") {
  return definition("\"layers\": [" + repeat(R"({"name": "S", "states": [)", depth - 1) +
                    R"({"name": "Leaf", "meta": )" + meta + "}" + repeat("]}", depth - 1) + "]");
}

Result<Definition<Rehearsal>> build(const std::string& text) {
  Result<Model> model = io::parse(text);
  if (!model) return model.diagnostics();
  return rehearse(*model);
}

std::string last_line(const std::string& text, const std::string& script) {
  std::string last;
  REQUIRE(io::run_script(must(build(text)), script, [&](std::string_view line) {
    last = line;
    return true;
  }));
  return last;
}

void check_refused(const std::string& text, std::size_t limit) {
  const Diagnostics errors = build(text).diagnostics();
  const std::string shown = to_string(errors);
  INFO(shown.substr(0, 1000));
  REQUIRE(errors.size() == 1);
  CHECK(errors[0].message.find(std::to_string(limit)) != std::string::npos);
  CHECK(errors[0].line == 1);
  CHECK(shown.size() < 600);
}

TEST_CASE("a file of 16 MB loads, and an error at its end is placed") {
  const std::string notes = repeat('"' + std::string(1021, 'x') + "\",", 16 * 1024);
  CHECK(must(io::parse(definition("\"meta\": [" + notes + "]"))).meta.items().size() == 16 * 1024);
  const std::string broken = definition("\"meta\": [" + notes + "], \"x\": 1");
  CHECK(io::parse(broken).diagnostics().at(0).column == broken.size() - 6);
}

TEST_CASE("10,000 states and 4,096 parameters run") {
  const std::string states = numbered(R"({"name": "S#", "transitions": [{"to": "S@"}]},)", 10'000);
  CHECK(last_line(definition(R"("layers": [{"name": "L", "states": [)" + states + "]}]"), "tick 9999") ==
        "9999 enter L/S9999\n");

  const std::string all_set = R"("parameters": {)" + numbered(R"("p#": "int",)", 4096) +
                              R"(}, "reactions": [{"name": "R", "when": ")" + numbered("p# == 0 && ", 4096) +
                              "true\"}]";
  CHECK(last_line(definition(all_set), "tick\nset p4095 1\ntick") == "1 react R\n");
}

TEST_CASE("a condition of many && and || does not blow up") {
  const std::string text = definition(
      R"("parameters": {)" + numbered(R"("a#": "bool", "b#": {"type": "bool", "value": true},)", 500) +
      R"(}, "reactions": [{"name": "R", "when": ")" + numbered("(a# || b#) && ", 500) + "true\"}]");
  CHECK(last_line(text, "tick\nset b499 false\ntick") == "1 react R\n");
}

TEST_CASE("states and values nest to the limit together") {
  const std::string deepest =
      nested_states(limits::nesting, repeat("[", limits::nesting) + repeat("]", limits::nesting));
  CHECK(last_line(deepest, "tick") == "0 enter " + repeat("S/", limits::nesting - 1) + "Leaf\n");
  Model model = must(io::parse(deepest));
  model.source.reset();
  CHECK(io::parse(io::to_text(model)));
}

TEST_CASE("past a limit there is one short message") {
  check_refused(nested_states(limits::nesting + 2), limits::nesting);
  check_refused(nested_states(20'000), limits::nesting);
  check_refused(nested_states(1, repeat("[", limits::nesting + 1) + repeat("]", limits::nesting + 1)),
                limits::nesting);
  check_refused(repeat("[", 1'000'000), limits::nesting);
  check_refused(definition(R"("reactions": [{"name": "R", "when": ")" + repeat("(", 1'000'000) + "\"}]"),
                limits::nesting);
  check_refused(definition(R"("layers": [)" + repeat(R"({"name":""},)", limits::states + 5) + "]"),
                limits::states);
  check_refused(definition(R"("parameters": {)" + numbered(R"("p#": "int",)", limits::parameters + 1) + "}"),
                limits::parameters);
  check_refused(definition(R"("reactions": [{"name": ")" + std::string(limits::name_bytes + 1, 'x') + "\"}]"),
                limits::name_bytes);
  CHECK(brief(io::parse(std::string(limits::file_bytes + 1, ' ')).diagnostics()) ==
        "0:0: the file is larger than the limit of 64 MB");
}

TEST_CASE("a file may be only so dense") {
  const auto zeros = [](std::size_t count) { return definition("\"meta\": [" + repeat("0,", count) + "]"); };
  CHECK(must(io::parse(zeros(1'000'000))).meta.items().size() == 1'000'000);

  const std::string dense = zeros(1'600'000);
  const std::size_t most = limits::free_tokens + dense.size() / limits::bytes_per_token;
  check_refused(dense, most);
  CHECK(brief(io::parse_catalog(dense).diagnostics()) == brief(io::parse_json(dense).diagnostics()));
  CHECK(brief(io::parse_json(dense).diagnostics()).find(std::to_string(most)) != std::string::npos);
}

TEST_CASE("parts and conditions are limited across the file") {
  const std::string effects = R"({"name": "R", "do": [)" + repeat(R"("go",)", limits::parts / 2) + "]},";
  check_refused(definition(R"("reactions": [)" + effects + effects + "]"), limits::parts);

  const auto reaction = [](std::size_t bytes) {
    return R"({"name": "R", "when": ")" + std::string(bytes, 'a') + "\"},";
  };
  check_refused(definition(R"("reactions": [)" + reaction(limits::condition_bytes + 1) + "]"),
                limits::condition_bytes);
  check_refused(definition(R"("reactions": [)" + repeat(reaction(limits::condition_bytes), 17) + "]"),
                limits::all_conditions_bytes);
}

TEST_CASE("an endless list of errors is cut") {
  for (const std::string& members :
       {numbered(R"("key#": 1,)", 5000),
        R"("reactions": [)" + numbered(R"({"name": "R#", "when": "p#"},)", 5000) + "]"}) {
    const Diagnostics errors = build(definition(members)).diagnostics();
    CHECK(errors.size() == limits::diagnostics + 1);
    CHECK(errors.back().message.find("too many") != std::string::npos);
  }
}

}  // namespace
}  // namespace flinch::test
