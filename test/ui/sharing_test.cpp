#include <filesystem>

#include "editor/editing/names.hpp"
#include "editor/editing/own_part.hpp"
#include "editor/editing/states.hpp"
#include "editor/editing/workspace.hpp"
#include "helpers.hpp"
#include "io/scratch_folder.hpp"

namespace flinch::ui {
namespace {

/// A variant of a file that includes a part.
struct Family {
  test::ScratchFolder folder;
  std::string part =
      folder.write("hurt.flinch.json", R"j({"flinch": 1, "constants": {"daze": 1}, "exits": ["Well"],
    "layers": [{"name": "Hurt", "states": [{"name": "Reel", "transitions": [{"when": "after(daze)", "to": "Well"}]}]}]})j");
  std::string base = folder.write("base.flinch.json", R"j({"flinch": 1, "constants": {"speed": 2},
    "parameters": {"hit": "trigger"}, "layers": [{"name": "L", "states": [
      {"name": "Walk", "transitions": [{"when": "hit", "to": "Hurt"}]},
      {"name": "Hurt", "include": "hurt.flinch.json", "with": {"Well": "Walk"}}]}]})j");
  std::string variant = folder.write("elite.flinch.json", R"({"flinch": 1, "extends": "base.flinch.json"})");
  Document document = must(Document::open(variant));

  const Model& committed() {
    REQUIRE(document.commit({}, {}));
    return document.written();
  }
};

}  // namespace

TEST_CASE("a file that is merged and taken apart again is as it was written") {
  int files = 0;
  for (const char* folder : {"demo_platformer", "docs", "test/conformance", "test/platforms"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
      const std::string path = entry.path().string();
      if (!path.ends_with(".flinch.json")) continue;
      CAPTURE(path);
      Document document = must(Document::open(path));
      REQUIRE(document.commit({}, {}));
      CHECK(document.text() == must(io::read_file(path)));
      ++files;
    }
  }
  CHECK(files > 10);
}

TEST_CASE_METHOD(Family, "whatever is inherited knows the file that it comes from") {
  const StateTree tree{document.model()};
  const auto file_of_state = [&](const char* path) {
    return ui::file_of(document.merged(), tree, {Kind::state, tree.resolve(path).value()});
  };
  CHECK(file_of_state("L/Walk") == base);
  CHECK(file_of_state("L/Hurt/Reel") == part);
  CHECK(ui::file_of(document.merged(), tree, {Kind::constant, 0}) == base);
}

TEST_CASE_METHOD(Family, "a variant shows what it inherits, and writes only what differs") {
  CHECK(StateTree{document.model()}.resolve("L/Hurt/Reel"));
  document.model().constants.at(0).value = 3;
  CHECK(committed().constants.size() == 1);
  CHECK(document.written().layers.empty());

  const Selection speed{Kind::constant, 0};
  const std::vector<Override> overrides = overrides_of(document.merged(), StateTree{document.model()}, speed);
  REQUIRE(overrides.size() == 1);
  CHECK(overrides[0].inherited == "2");
  revert_key(document.merged(), speed, overrides[0].key);
  CHECK(committed().constants.empty());
}

TEST_CASE_METHOD(Family, "a variant adds to and removes from what it inherits") {
  REQUIRE(add_state(document.model(), 0, {.name = "Rage"}));
  REQUIRE(add_transition(document.model(), index_of(document.model(), "Walk"),
                         index_of(document.model(), "Rage")));
  CHECK(state_of(committed(), "Walk").transitions.size() == 1);
  CHECK(state_of(document.model(), "Walk").transitions.size() == 2);

  remove_state(document.model(), index_of(document.model(), "Hurt"));
  CHECK(state_of(committed(), "Hurt").remove);
}

TEST_CASE_METHOD(Family, "a change to an included file shows, and so does a mistake in it") {
  folder.write("hurt.flinch.json", test::replace_all(must(io::read_file(part)), "Reel", "Stagger"));
  document.follow_used_files();
  CHECK(StateTree{document.model()}.resolve("Stagger"));
  folder.write("hurt.flinch.json", "{oops");
  document.follow_used_files();
  CHECK(document.used_file_errors().size() == 1);
}

TEST_CASE_METHOD(Family, "an unsaved edit of one open file shows in those that use it") {
  Workspace workspace{{}, folder / "recent"};
  REQUIRE(workspace.open(variant));
  REQUIRE(workspace.open(base));
  Document& edited = workspace.current().editor.document;
  REQUIRE(add_state(edited.model(), 0, {.name = "Sleep"}));
  REQUIRE(edited.commit({}, {}));
  CHECK(workspace.settle([](OpenFile& file) { file.compiles = true; }));
  CHECK(StateTree{workspace.find(variant)->editor.document.model()}.resolve("Sleep"));
  CHECK(must(workspace.read(base)) == edited.text());
}

TEST_CASE_METHOD(Family, "the recent files are kept for the next run, latest first and once each") {
  for (const std::string& path : {base, variant, base}) Workspace{{}, folder / "recent"}.remember(path);
  CHECK(Workspace{{}, folder / "recent"}.recent() == std::vector{base, variant});
}

}  // namespace flinch::ui
