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
  CHECK(saved.err.starts_with("Imported 1 layer, 4 parameters, 4 states and 1 sub-state machine.\n"));
  CHECK(run_flinch({"import", knight, "--length", "Stagger=0.7"}).out == must(io::read_file(file)));
  CHECK(run_flinch({"check", "--strict", file}).status == 0);
  CHECK(run_flinch({"graph", file}).out.find("after(0.63)") != std::string::npos);
  CHECK(run_flinch({"graph", file, "--format", "mermaid"}).out.starts_with("stateDiagram-v2\n"));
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
  CHECK(must(io::read_file(whole)) == text);
  CHECK(run_flinch({"import", whole, "-o", folder / "absent/x.flinch.json"}).status == 1);
  CHECK(run_flinch({"graph", whole}).status == 1);
}

}  // namespace
}  // namespace flinch::test
