#include <filesystem>

#include "support/catch.hpp"
#include "tools/program.hpp"

namespace flinch::test {
namespace {

constexpr std::string_view baked_door = R"({"flinch": 1, "parameters": {"open": "bool"},
"layers": [{"name": "L", "include": "a part$.flinch.json"}]})";

std::string door_part(const std::string& condition) {
  return R"({"flinch": 1, "parameters": {"open": "bool"}, "layers": [{"name": "P", "states": [
{"name": "Shut", "transitions": [{"when": ")" +
         condition + R"(", "to": "Ajar"}]}, {"name": "Ajar"}]}]})";
}

TEST_CASE("bake lists the files that it read, and leaves alone a header that would not change") {
  const ScratchFolder folder;
  const std::string file = folder.write("door.flinch.json", baked_door);
  const std::vector<std::string> command{"bake",           file, "-o", folder / "door.cpp", "--depfile",
                                         folder / "door.d"};
  folder.write("a part$.flinch.json", door_part("open && after(1)"));
  REQUIRE(run_flinch(command).status == 0);
  CHECK(must(io::read_file(folder / "door.d")).ends_with("/a\\ part$$.flinch.json\n"));

  const std::string first = must(io::read_file(folder / "door.cpp"));
  const auto long_ago = std::filesystem::last_write_time(folder / "door.hpp") - std::chrono::hours{1};
  std::filesystem::last_write_time(folder / "door.hpp", long_ago);
  REQUIRE(run_flinch(command).status == 0);
  CHECK(must(io::read_file(folder / "door.cpp")) == first);
  folder.write("a part$.flinch.json", door_part("open && after(2)"));
  REQUIRE(run_flinch(command).status == 0);
  CHECK(must(io::read_file(folder / "door.cpp")) != first);
  CHECK((std::filesystem::last_write_time(folder / "door.hpp") == long_ago));
}

TEST_CASE("bake reports a mistake at its line, and writes nothing") {
  const ScratchFolder folder;
  const std::string file = folder.write("door.flinch.json", baked_door);
  const std::string part = folder.write("a part$.flinch.json", door_part("opne"));
  const Outcome misspelt = run_flinch({"bake", file, "-o", folder / "door.cpp"});
  CHECK(misspelt.status == 1);
  CHECK(misspelt.err.starts_with(part + ":2:44: error: unknown parameter 'opne'; did you mean 'open'?"));

  folder.write("a part$.flinch.json", door_part("open"));
  const Outcome unfit = run_flinch({"bake", file, "-o", folder / "door.cpp", "--namespace", "game::new"});
  CHECK(unfit.status == 1);
  CHECK(unfit.err == "error: 'game::new' is not a namespace such as game::enemies\n");
  CHECK(run_flinch({"bake", file, "-o", file}).status == 2);
  CHECK_FALSE(std::filesystem::exists(folder / "door.cpp"));
  CHECK_FALSE(std::filesystem::exists(folder / "door.hpp"));
}

TEST_CASE("bake replaces none of the game's own files") {
  const ScratchFolder folder;
  const std::string file = folder.write("door.flinch.json", baked_door);
  folder.write("a part$.flinch.json", door_part("open"));
  const std::string own = folder.write(GENERATE("door.cpp", "door.hpp", "door.d"), "struct Door;\n");
  const Outcome refused =
      run_flinch({"bake", file, "-o", folder / "door.cpp", "--depfile", folder / "door.d"});
  CHECK(refused.status == 1);
  CHECK(refused.err == own + ": error: this was not made by flinch bake, so it is not replaced\n");
  CHECK(must(io::read_file(own)) == "struct Door;\n");
}

}  // namespace
}  // namespace flinch::test
