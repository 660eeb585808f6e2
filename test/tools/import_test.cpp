#include "tools/program.hpp"

namespace flinch::test {
namespace {

const std::string knight = "test/unity/fixtures/Assets/Knight/Knight.controller";

TEST_CASE("import writes a definition that passes a strict check and can be drawn") {
  const ScratchFolder folder;
  const std::string file = folder / "knight.flinch.json";
  const Outcome saved = run_flinch({"import", knight, "--length", "Stagger=0.7", "-o", file});
  CHECK(saved.status == 0);
  CHECK(saved.out.empty());
  CHECK(
      saved.err.starts_with("Imported 1 layer, 4 parameters, 4 clips, 4 states and 1 sub-state machine.\n"));
  CHECK(run_flinch({"import", knight, "--length", "Stagger=0.7"}).out == must(io::read_file(file)));
  CHECK(run_flinch({"check", "--strict", file}).status == 0);
  CHECK(run_flinch({"graph", file}).out.find("played(0.9)") != std::string::npos);
  CHECK(run_flinch({"graph", file, "--format", "mermaid"}).out.starts_with("stateDiagram-v2\n"));
}

TEST_CASE("import replaces only what it wrote and nobody has edited, unless forced") {
  const ScratchFolder folder;
  const std::string earlier = run_flinch({"import", knight, "--length", "Stagger=2"}).out;
  const std::string later = run_flinch({"import", knight}).out;
  REQUIRE(earlier != later);
  for (const std::string& untouched : {earlier, replace_all(earlier, "\n", "\r\n"), std::string()}) {
    const std::string file = folder.write("a.flinch.json", untouched);
    CHECK(run_flinch({"import", knight, "-o", file}).status == 0);
    CHECK(must(io::read_file(file)) == later);
  }
  for (const std::string& work : {replace_all(earlier, "Stagger", "Stumble"), "// Mine\n" + earlier,
                                  earlier + "// Mine\n", earlier.substr(0, earlier.rfind("\": \"") + 4),
                                  std::string("{\"flinch\": 1}"), std::string("\x89PNG")}) {
    const std::string file = folder.write("a.flinch.json", work);
    const Outcome refused = run_flinch({"import", knight, "-o", file});
    CHECK(refused.status == 1);
    CHECK(refused.err.find("--force") != std::string::npos);
    CHECK(must(io::read_file(file)) == work);
    CHECK(run_flinch({"import", knight, "-o", file, "--force"}).status == 0);
    CHECK(must(io::read_file(file)) == later);
  }
}

TEST_CASE("import of an override writes its base once, and never replaces it") {
  const ScratchFolder folder;
  const std::string squire = "test/unity/fixtures/Assets/Knight/Squire.overrideController";
  const std::string variant = folder / "squire.flinch.json";
  REQUIRE(run_flinch({"import", squire, "-o", variant}).status == 0);
  CHECK(run_flinch({"check", "--strict", variant}).status == 0);
  const std::string base = must(io::read_file(folder / "Knight.flinch.json"));
  CHECK(base == run_flinch({"import", knight}).out);

  const std::string edited = folder.write("Knight.flinch.json", "// Mine\n" + base);
  CHECK(run_flinch({"import", squire, "-o", variant, "--force"}).status == 0);
  CHECK(must(io::read_file(edited)) == "// Mine\n" + base);

  folder.write("Knight.flinch.json", "{\"flinch\": 1}");
  CHECK(run_flinch({"import", squire, "-o", variant}).err.find("lacks the clip 'Stand'") !=
        std::string::npos);
  CHECK(run_flinch({"import", squire, "-o", variant, "--base", "squire.flinch.json"}).status == 1);
  CHECK(run_flinch({"import", squire, "-o", variant, "--base", "other.flinch.json"}).status == 0);
  CHECK(run_flinch({"check", "--strict", variant}).status == 0);
}

TEST_CASE("import writes to /dev/stdout") {
  const Outcome outcome = run_flinch({"import", knight, "-o", "/dev/stdout"});
  CHECK(outcome.status == 0);
  CHECK(outcome.out == run_flinch({"import", knight}).out);
}

TEST_CASE("A failed import leaves every file as it was") {
  const ScratchFolder folder;
  const std::string text = must(io::read_file(knight));
  const std::string whole = folder.write("whole.controller", text);
  const std::string cut = folder.write("cut.controller", text.substr(0, text.size() / 2));
  const std::string old = folder.write("old.flinch.json", "old");
  CHECK(run_flinch({"import", cut, "-o", old}).status == 1);
  CHECK(must(io::read_file(old)) == "old");
  CHECK(run_flinch({"import", whole, "-o", whole}).status == 2);
  std::filesystem::create_symlink(whole, folder / "alias.json");
  CHECK(run_flinch({"import", whole, "-o", folder / "alias.json", "--force"}).status == 2);
  CHECK(must(io::read_file(whole)) == text);
  CHECK(run_flinch({"import", whole, "-o", folder / "absent/x.flinch.json"}).status == 1);
  CHECK(run_flinch({"graph", whole}).status == 1);
}

}  // namespace
}  // namespace flinch::test
