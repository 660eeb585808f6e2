#include "io/scratch_folder.hpp"
#include "unity/play.hpp"

namespace flinch::test {
namespace {

const std::string assets = "test/unity/fixtures/Assets";
const std::string knight = assets + "/Knight/Knight.controller";

std::string knight_text() { return must(io::read_text(knight)); }
Json json(std::string_view text) { return must(io::parse_json(text)); }

TEST_CASE("Clips are found in the project around the controller") {
  Play run(unity::import_file(knight));
  CHECK(run.fire("attack").tick(24) == "Attack/Slash");
  CHECK(run.tick() == "Move");
  CHECK(run.set("charge", 1.F).fire("attack").tick(60) == "Attack/Heavy Slash");
  CHECK(run.tick() == "Move");

  CHECK(run.meta("Slash") == json(R"({"position": [300, 120], "tag": "Attack",
      "behaviours": [{"guid": "11111111111111111111111111111111", "file_id": "11500000",
                      "fields": {"sound": "whoosh", "volume": 0.5, "frames": [3, "007"]}}]})"));
  CHECK(run.remarked("behaviours") == "Base Layer/Attack/Slash");
  INFO("Stand lasts 2 seconds, and Walk 0.8 at a speed of 2, so half of each lasts 1.2");
  CHECK(run.set("pace", 1.5F).tick(18) == "Move");
  CHECK(run.shown() == "Stand 0.5 0.5, Walk 0.2 0.5");
}

TEST_CASE("The manual's counterparts of the Animator's calls work on an import") {
  Play run(unity::import_file(knight));
  run.tick();
  REQUIRE(run.agent.change_to("Slash") == Status::ok);
  CHECK(run.agent.is_active("Attack"));
  CHECK(run.definition.meta(run.agent.current("Base Layer"))["tag"].as_string() == "Attack");
  REQUIRE(run.fire("hit").agent.reset("hit") == Status::ok);
  CHECK(run.tick() == "Attack/Slash");

  REQUIRE(run.agent.change_to("Slash", {.offset = 0.5}) == Status::ok);
  CHECK(run.agent.progress("Base Layer") == 0.5);
  REQUIRE(run.agent.change_to("Move", {.time = 0.2}) == Status::ok);
  run.tick(6);
  CHECK(run.agent.is_fading("Base Layer"));
  CHECK(run.shown() == "Stand 0.1 0.5, Slash 0.35 0.5");
}

TEST_CASE("An absent clip lasts one second, with one warning, until it is found or given") {
  const ScratchFolder folder;
  const std::string copy = folder.write("Kn\u00EDght.controller", knight_text());
  const Result<unity::Import> alone = unity::import_file(copy);
  REQUIRE(alone.diagnostics().size() == 1);
  CHECK(mentions(alone.diagnostics()[0].message, "'Move', 'Stagger', 'Slash', so"));
  Play assumed(alone);
  CHECK(assumed.fire("attack").tick(48) == "Attack/Slash");
  CHECK(assumed.tick() == "Move");

  Play given(unity::import_file(copy, {.assets = {assets}, .lengths = {{"Stagger", 0.5}}}));
  CHECK(given.warnings.empty());
  CHECK(given.fire("hit").tick(27) == "Stagger");
  CHECK(given.tick() == "Move");

  const auto error = [&](const unity::Options& options) {
    return brief(unity::import_file(copy, options).diagnostics());
  };
  CHECK(mentions(error({.lengths = {{"Stager", 1}}}), "did you mean 'Stagger'?"));
  CHECK(mentions(error({.lengths = {{"Stagger", 0}}}), "more than 0 seconds"));
  CHECK(mentions(error({.assets = {folder / "nowhere"}}), "is not a folder"));
}

TEST_CASE("Unity 4 has the same classes with other fields") {
  Play run(unity::import_file("test/unity/fixtures/Door4.controller", {.assets = {assets}}));
  CHECK(run.tick() == "Shut");
  CHECK(run.set("open", true).tick(30) == "Open");
  CHECK(run.shown().starts_with("Stand "));
  CHECK(run.shown(1).starts_with("Walk "));
  CHECK(run.tick() == "Shut");
  CHECK(run.fire("smash").tick() == "Broken/Splinters");
  CHECK(run.meta("Door/Broken")["position"] == json("[300, 40]"));
}

TEST_CASE("A controller reads the same however it was saved") {
  const std::string text = knight_text();
  const auto imported = [](const std::string& bytes) {
    return io::to_text(must(unity::import_text(bytes, "k")).model);
  };
  std::string wide = "\xFF\xFE";
  for (const char c : text) (wide += c) += '\0';
  for (const std::string& bytes : {"\xEF\xBB\xBF" + replace_all(text, "\n", "\r\n"), wide,
                                   text.substr(0, text.size() - 1), replace_all(text, "\n---", "\n\n---")}) {
    CHECK(imported(bytes) == imported(text));
  }
}

TEST_CASE("What is not a whole controller is refused with its cause and remedy") {
  const std::string header = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
  const std::string text = knight_text();
  struct Row {
    std::string bytes;
    const char* cause;
    const char* remedy;
  };
  const Row rows[] = {
      {std::string(11, '\0') + "\x16 2022.3.1f1", "binary", "Force Text"},
      {"UnityFS", "asset bundle", "project"},
      {"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n", "Git LFS pointer",
       "git lfs pull"},
      {replace_all(text, "  m_Name: Move\n",
                   "<<<<<<< HEAD\n  m_Name: Move\n=======\n  m_Name: Go\n>>>>>>> b\n"),
       "8:1: the file has merge conflict", "resolve"},
      {header +
           "--- !u!221 &22100000\nAnimatorOverrideController:\n  m_Controller: {fileID: 9100000, guid: " +
           std::string(32, '9') + ", type: 2}\n",
       "overrides was not found", "--assets"},
      {must(io::read_text(assets + "/Clips/Walk.anim")), "holds 'AnimationClip'", "give a .controller"},
      {must(io::read_text(knight + ".meta")), "a .meta file", "beside it"},
      {R"({"flinch": 1})", "not a Unity asset", ".controller"},
      {" \n", "empty", "restore"},
      {text + text.substr(header.size()), "second object has this id", "remove one"},
      {replace_all(text, "m_Speed: 0.5", "m_Speed: 0,5"), "expected a number for 'm_Speed'", "restore"},
      {replace_all(text, "m_Name: Move", "m_Name: 'Move"), "damaged", "restore"},
      {replace_all(text, "m_Name: Move", "m_Name: " + repeat("[", 5000)), "damaged", "restore"},
      {replace_all(text, "{fileID: -31}", "{fileID: -21}"), "another kind of object", "restore"},
  };
  for (const Row& row : rows) {
    const Result<unity::Import> result = unity::import_text(row.bytes, "x.controller", {.assets = {assets}});
    const std::string said = brief(result.diagnostics());
    INFO(row.cause << " in " << said);
    CHECK((!result && mentions(said, row.cause) && mentions(said, row.remedy)));
  }
}

TEST_CASE("A file that is cut short anywhere is called truncated") {
  const std::string text = knight_text();
  std::string missed;
  for (std::size_t size = 2; size < text.rfind("m_SpeedParameter:"); size += 29) {
    const Result<unity::Import> result = unity::import_text(text.substr(0, size), "k");
    if (result || !mentions(brief(result.diagnostics()), "truncated")) {
      missed += std::to_string(size) + ' ' + brief(result.diagnostics()) + '\n';
    }
  }
  CHECK(missed == "");
  const std::string bare = text.substr(0, text.rfind("  m_ObjectHideFlags"));
  CHECK(mentions(brief(unity::import_text(bare, "k").diagnostics()), "truncated"));
}

TEST_CASE("A transition lost from the middle of a file is a warning, as it is in Unity") {
  const Play run(unity::import_text(replace_all(knight_text(), "{fileID: -31}", "{fileID: -30}"), "k"));
  CHECK(mentions(run.warnings, "this transition is missing from the file"));
}

}  // namespace
}  // namespace flinch::test
