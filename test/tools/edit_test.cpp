#include "tools/program.hpp"

namespace flinch::test {

TEST_CASE("edit draws a file, errors and all, with no display") {
  const ScratchFolder folder;
  const std::string text = R"({"flinch": 1, "layers": [{"name": "L", "states": [
    {"name": "待機 100%s", "transitions": [{"when": "x >", "to": "Nowhere"}]}]}]})";
  const std::string file = folder.write("a.flinch.json", text);
  const Outcome outcome =
      run_flinch({"edit", file, "--types", "test/ui/enemy.types.json", "--screenshot", folder / "a.png"});
  CHECK(outcome.status == 0);
  CHECK(outcome.err == "");
  CHECK(must(io::read_file(folder / "a.png")).substr(1, 3) == "PNG");
  CHECK(must(io::read_file(file)) == text);
}

TEST_CASE("edit refuses what it cannot draw") {
  const ScratchFolder folder;
  const std::string good = folder.write("good.json", R"({"flinch": 1})");
  const std::string picture = folder / "a.png";
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"edit", folder / "missing.json", "--screenshot", picture}, "missing.json"},
      {{"edit", folder.write("broken.json", "{\n  oops"), "--screenshot", picture}, "broken.json:2:3"},
      {{"edit", good, "--types", good, "--screenshot", picture}, "a file of types is wanted"},
      {{"edit", good, "--screenshot", folder / "no/a.png"}, "cannot write the file"},
      {{"edit", good, "--screenshot", good}, "this file is not a PNG picture"}};
  for (const auto& [arguments, expected] : cases) {
    const Outcome outcome = run_flinch(arguments);
    INFO(outcome.err);
    CHECK(outcome.status == 1);
    CHECK(outcome.err.find(expected) != std::string::npos);
  }
  CHECK(must(io::read_file(good)) == R"({"flinch": 1})");
}

}  // namespace flinch::test
