#include "tools/program.hpp"

namespace flinch::test {
namespace {

TEST_CASE("test runs each script against its definition, and counts") {
  const ScratchFolder folder;
  folder.write(
      "door.flinch.json",
      R"({"flinch": 1, "parameters": {"n": "int"}, "reactions": [{"name": "R", "do": ["n += 1"]}]})");
  const std::string good = folder.write("door.script", "tick 2\nexpect n == 2\nprint n");
  Outcome outcome = run_flinch({"test", good});
  CHECK(outcome.status == 0);
  CHECK(outcome.out + outcome.err == "1 passed, 0 failed\n");

  std::filesystem::create_directory(folder / "more");
  folder.write("more/slow.script", "use \"../door.flinch.json\"\ntick\nexpect n == 2");
  folder.write("orphan.script", "tick");
  outcome = run_flinch({"test", folder / ""});
  CHECK(outcome.status == 1);
  CHECK(outcome.out.ends_with("1 passed, 2 failed\n"));
  CHECK(outcome.err.find("slow.script:3:") != std::string::npos);
  CHECK(outcome.err.find("n is 1") != std::string::npos);
  CHECK(outcome.err.find("orphan.flinch.json") != std::string::npos);
}

TEST_CASE("test does not pass when there is nothing to run") {
  const ScratchFolder folder;
  CHECK(run_flinch({"test", folder / ""}).status != 0);
  CHECK(run_flinch({"test", folder / "absent"}).status != 0);
}

}  // namespace
}  // namespace flinch::test
