#include "flinch/clip_file.hpp"

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "flinch/analysis.hpp"
#include "flinch/controller.hpp"
#include "flinch/limits.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/reload.hpp"
#include "io/helpers.hpp"
#include "io/scratch_folder.hpp"

namespace flinch::test {
namespace {

using FrameList = std::vector<std::uint32_t>;
using NameList = std::vector<std::string>;

std::string sheet_frame(int x, int milliseconds) {
  return R"({"frame": {"x": )" + std::to_string(x) + R"(, "y": 0, "w": 8, "h": 8}, "duration": )" +
         std::to_string(milliseconds) + '}';
}

/// Four frames, of 1, 2, 3 and 4 times `unit` milliseconds. The members of `meta` start on line 2.
std::string sheet_with(const std::string& meta, int unit = 100) {
  std::string frames;
  for (int index = 0; index < 4; ++index) frames += sheet_frame(8 * index, unit * (index + 1)) + ',';
  frames.pop_back();
  return R"({"frames": [)" + frames + "], \"meta\": {\n" + meta + "}}";
}

std::string tagged(const std::string& tags, int unit = 100) {
  return sheet_with(R"("frameTags": [)" + tags + ']', unit);
}

/// The animations start on line 2.
std::string gltf_with(const std::string& animations) {
  return R"({"asset": {"version": "2.0"}, "accessors": [{"max": [0.5]}, {"max": [1.25]}, {"max": [9, 9]}, {}], "animations": [)"
         "\n" +
         animations + "]}";
}

const std::string run_gltf = gltf_with(R"({"name": "run", "samplers": [{"input": 1}, {"input": 0}]})");

std::string little_endian(std::size_t number) {
  std::string bytes;
  for (const unsigned shift : {0U, 8U, 16U, 24U}) bytes += static_cast<char>(number >> shift & 0xFFU);
  return bytes;
}

/// Its header counts `more` bytes, which are for the caller to add.
std::string as_glb(const std::string& json, std::size_t more = 0) {
  return "glTF" + little_endian(2) + little_endian(20 + json.size() + more) + little_endian(json.size()) +
         "JSON" + json;
}

NameList clip_names(const std::string& bytes) {
  const ClipFile file = must(io::parse_clip_file(bytes));
  NameList names;
  for (const ImportedClip& clip : file.clips) names.push_back(clip.name);
  return names;
}

void check_refusals(const std::vector<Case>& cases) {
  for (const Case& row : cases) CHECK(brief(io::parse_clip_file(row.text).diagnostics()) == row.expected);
}

io::FileReader archive_of(std::map<std::string, std::string> files) {
  return [files = std::move(files)](const std::string& path) -> Result<std::string> {
    const auto found = files.find(path);
    if (found == files.end()) return Diagnostic{.message = "not in the archive"};
    return found->second;
  };
}

/// The path is at 2:16.
std::string playing(const std::string& path, const std::string& clip) {
  return "{\"flinch\": 1,\n\"clip_files\": [\"" + path + "\"],\n" +
         R"("layers": [{"name": "Body", "states": [{"name": "A", "play": ")" + clip + "\"}]}]}";
}

TEST_CASE("a tag's direction and repeat give the order of its frames") {
  struct Row {
    std::string keys;
    FrameList frames;
    bool loop;
  };
  for (const Row& row : std::vector<Row>{
           {R"("to": 3)", {1, 2, 3}, true},
           {R"("to": 3, "direction": "sideways")", {1, 2, 3}, true},
           {R"("to": 3, "direction": "reverse")", {3, 2, 1}, true},
           {R"("to": 3, "direction": "pingpong")", {1, 2, 3, 2}, true},
           {R"("to": 3, "direction": "pingpong_reverse")", {3, 2, 1, 2}, true},
           {R"("to": 2, "direction": "pingpong")", {1, 2}, true},
           {R"("to": 1, "direction": "pingpong")", {1}, true},
           {R"("to": 2, "repeat": "0")", {1, 2}, true},
           {R"("to": 2, "direction": "forward", "repeat": "2")", {1, 2, 1, 2}, false},
           {R"("to": 2, "direction": "reverse", "repeat": 2)", {2, 1, 2, 1}, false},
           {R"("to": 3, "direction": "pingpong", "repeat": "1")", {1, 2, 3}, false},
           {R"("to": 3, "direction": "pingpong", "repeat": "3")", {1, 2, 3, 2, 1, 2, 3}, false},
           {R"("to": 3, "direction": "pingpong_reverse", "repeat": "2")", {3, 2, 1, 2, 3}, false},
           {R"("to": 1, "direction": "pingpong", "repeat": "4000000000")", {1}, false}}) {
    INFO(row.keys);
    const ImportedClip clip =
        must(io::parse_clip_file(tagged(R"({"name": "a", "from": 1, )" + row.keys + '}'))).clips.at(0);
    CHECK(clip.frames == row.frames);
    CHECK(clip.loop == row.loop);
    std::vector<double> durations;
    double tenths = 0;
    for (const std::uint32_t frame : row.frames) {
      durations.push_back((frame + 1) / 10.0);
      tenths += frame + 1;
    }
    CHECK(clip.durations == durations);
    CHECK(clip.length == tenths / 10);
  }
}

TEST_CASE("keyed frames count in the order of their keys, even where a key repeats") {
  const ClipFile file =
      must(io::parse_clip_file(R"({"frames": {"9": )" + sheet_frame(0, 10) + R"(, "10": )" +
                                   sheet_frame(8, 20) + R"(, "9": )" + sheet_frame(16, 30) + "}}",
                               "imp.json"));
  CHECK(file.clips.at(0).durations == std::vector{0.01, 0.02, 0.03});
  CHECK(file.frames.at(2).rect == PixelRect{16, 0, 8, 8});
  CHECK(file.frames.at(2).size == Pixel{8, 8});
}

TEST_CASE("a sheet with no tags is one loop, named after its file") {
  for (const std::string& text : {sheet_with(""), tagged(""), "\xEF\xBB\xBF\r\n" + tagged("")}) {
    const ClipFile file = must(io::parse_clip_file(text, "art.old/imp.json"));
    REQUIRE(file.clips.size() == 1);
    CHECK(file.path == "art.old/imp.json");
    CHECK(file.clips[0].name == "imp");
    CHECK(file.clips[0].frames == FrameList{0, 1, 2, 3});
    CHECK(file.clips[0].loop);
  }
}

TEST_CASE("a sheet keeps its trimming, slices and user data") {
  const ClipFile file = must(io::load_clip_file("test/fuzz/seeds/listed.clips"));
  CHECK(file.image == "imp.png");
  CHECK(file.frames.at(0).rect == PixelRect{0, 0, 6, 7});
  CHECK(file.frames.at(0).offset == Pixel{1, 1});
  CHECK(file.frames.at(0).size == Pixel{8, 8});
  CHECK(file.clips.at(0).data == "loud");
  CHECK(file.layers.at(0).name == "Body");
  CHECK(file.layers.at(0).cels.at(0).frame == 1);
  CHECK(file.layers.at(0).cels.at(0).data == "dust");
  const SliceKey& key = file.slices.at(0).keys.at(0);
  CHECK(key.bounds == PixelRect{1, 2, 3, 4});
  CHECK(key.pivot == Pixel{1, 1});
  CHECK(key.centre == PixelRect{1, 1, 1, 1});
}

TEST_CASE("a slice's key holds until the next one") {
  const Slice slice =
      must(io::parse_clip_file(sheet_with(R"("slices": [{"name": "hit", "data": "sharp", "keys": [
    {"frame": 3, "bounds": {"x": 0, "y": 0, "w": 0, "h": 0}},
    {"frame": 1, "bounds": {"x": -2, "y": 0, "w": 4, "h": 5}}]}])")))
          .slices.at(0);
  CHECK(slice.name == "hit");
  CHECK(slice.data == "sharp");
  CHECK(slice.at(0) == nullptr);
  REQUIRE(slice.at(2) != nullptr);
  CHECK(slice.at(2)->bounds == PixelRect{-2, 0, 4, 5});
  CHECK(slice.at(3) == nullptr);
}

TEST_CASE("clips get unique names, and none that the file gives is taken") {
  const auto names_for = [](const NameList& names, const std::string& rest, const auto& file_with) {
    std::string list;
    for (const std::string& name : names) list += R"({"name": ")" + name + "\", " + rest + "},";
    return clip_names(file_with(list));
  };
  CHECK(names_for({"fall", "fall", "fall_2", "", "fall"}, R"("from": 0, "to": 0)",
                  [](const std::string& tags) { return tagged(tags); }) ==
        NameList{"fall", "fall_3", "fall_2", "tag_3", "fall_4"});
  CHECK(names_for({"", "animation_0", "a", "a"}, R"("samplers": [])", gltf_with) ==
        NameList{"animation_0_2", "animation_0", "a", "a_2"});
}

TEST_CASE("a damaged sheet is refused with the cause and the place") {
  const std::string advice = "; export all the frames, empty ones too, and do not split the layers";
  check_refusals({
      {tagged("{\"name\": \"a\", \"from\": 2, \"to\": 4},\n{\"name\": \"b\", \"from\": -1, \"to\": 0}"),
       "2:15: the tag 'a' is frames 2 to 4, but the sheet has only 0 to 3" + advice +
           "\n3:1: the tag 'b' is frames -1 to 0, but the sheet has only 0 to 3" + advice},
      {tagged(R"({"name": "a", "from": 2, "to": 1})"),
       "2:15: the tag 'a' is frames 2 to 1, so it ends before it begins"},
      {tagged(R"({"from": 2})"), "2:15: a tag needs a 'to'"},
      {tagged(R"({"to": 1, "to": 1, "from": 0})"), "2:25: duplicate key 'to'"},
      {tagged(R"({"repeat": "-1", "from": 0, "to": 1})"),
       R"(2:26: 'repeat' must be a count of passes, such as "3", not the string '-1')"},
      {tagged(R"({"name": "a", "from": 0, "to": 3, "repeat": "4000000000"})"),
       "2:15: the tag 'a' shows 16000000000 frames, and a sheet's tags may show 1000000 in all, with their "
       "repeats"},
      {tagged("{\"from\": 0, \"to\": 3, \"repeat\": \"250000\"},\n{\"name\": \"b\", \"from\": 0, \"to\": 1}"),
       "3:1: the tag 'b' shows 2 frames, and a sheet's tags may show 1000000 in all, with their repeats"},
      {sheet_with(R"("slices": [{"keys": [{"frame": 0}]}])"), "2:22: a slice's key needs a 'bounds'"},
      {R"({"frames": []})", "1:12: a sheet has from 1 to 1000000 frames, and this has 0"},
      {R"({"frames": 3})", "1:12: 'frames' must be a list in [ ] or an object in { }, not 3"},
      {R"({"frames": [{"frame": {}}]})",
       "1:12: no frame has a 'duration', so this is not a sheet that Aseprite exported"},
      {R"({"frames": [{"duration": 5}, 7]})",
       "1:13: a frame needs a 'frame'\n1:30: each item of 'frames' must be an object in { }, not 7"},
      {R"({"frames": [)" + sheet_frame(0, 0) + "]}", "1:69: 'duration' must be from 1 to 1000000000, not 0"},
  });
}

TEST_CASE("a glTF animation lasts until its latest key, in text or in binary") {
  const std::string text =
      gltf_with(R"({"name": "run", "samplers": [{"input": 1}, {"input": 0}]}, {"samplers": [{"input": 0}]})");
  for (const std::string& bytes : {text, as_glb(text + "  "), as_glb(text + '\0', 3) + "BIN"}) {
    const ClipFile file = must(io::parse_clip_file(bytes, "misnamed.json"));
    REQUIRE(file.clips.size() == 2);
    CHECK(file.clips[0].length == 1.25);
    CHECK(!file.clips[0].loop);
    CHECK(file.clips[1].name == "animation_1");
    CHECK(file.clips[1].index == 1);
    CHECK(file.clips[1].length == 0.5);
  }
}

TEST_CASE("a damaged glTF file is refused with the cause and the place") {
  const std::string no_max =
      "the length of the animation 0 is unknown: the accessor of its times needs a 'max' with one number";
  const std::string empty = as_glb("{}  ");
  check_refusals({
      {gltf_with(""), "1:1: this glTF file has no animations"},
      {R"({"asset": {"version": "1.0"}})", "1:23: this is glTF '1.0', and flinch reads only glTF 2"},
      {gltf_with(R"({"name": "a"})"), "2:1: the animation 'a' has no 'samplers'"},
      {gltf_with(R"({"samplers": [{"input": 4}]})"),
       "2:25: the animation 0 takes its times from accessor 4, but the file has 4 accessors"},
      {gltf_with(R"({"samplers": [{"input": 2}]})"), "1:86: " + no_max},
      {gltf_with(R"({"samplers": [{"input": 3}]})"), "1:95: " + no_max},
      {"glTF", "0:0: this binary glTF file is cut short: it has 4 bytes, and needs 20"},
      {as_glb("{}  ", 8), "0:0: this binary glTF file is cut short: it has 24 bytes, and needs 32"},
      {std::string{empty}.replace(4, 1, "\1"), "0:0: this is binary glTF 1, and flinch reads only glTF 2"},
      {std::string{empty}.replace(12, 4, little_endian(0xFFFFFFFF)),
       "0:0: this binary glTF file is damaged at byte 12: a JSON chunk of 4294967295 bytes does not fit in "
       "its length of 24"},
      {replace_all(empty, "JSON", "BIN "),
       "0:0: this binary glTF file is damaged at byte 16: its first chunk is not marked as JSON"},
  });
  CHECK(io::parse_clip_file(as_glb(gltf_with(""))).diagnostics().at(0).notes ==
        NameList{"in the file's JSON chunk, which begins at byte 20"});
}

TEST_CASE("no part of a clip file is taken for the whole") {
  for (const std::string& whole : {tagged(R"({"from": 0, "to": 1})"), as_glb(run_gltf, 3) + "BIN"}) {
    for (std::size_t size = 0; size < whole.size(); ++size)
      CHECK(has_errors(io::parse_clip_file(whole.substr(0, size)).diagnostics()));
  }
}

TEST_CASE("a foreign file is told what to be") {
  const std::string neither = "0:0: this is neither the JSON of an Aseprite sheet nor a glTF file";
  check_refusals({
      {"", neither + "; it is empty"},
      {"[1]", neither},
      {R"({"flinch": 1})", neither + "; it has no 'frames' and no 'asset'"},
      {"\x89PNG\r\n", neither + "; it is a picture, so name the JSON data that was exported with it"},
      {little_endian(123) + "\xE0\xA5",
       neither + "; it is Aseprite's own document, so export a sprite sheet with JSON data"},
  });
}

TEST_CASE("a binary glTF file on the disk may be larger than any other file") {
  const ScratchFolder folder;
  const std::string start = as_glb(replace_all(run_gltf, "\n", repeat(" ", 200'000)), limits::file_bytes);
  const std::string path = folder.write("big.glb", start);
  CHECK(brief(io::load_clip_file(path).diagnostics()).find("cut short") != std::string::npos);
  std::filesystem::resize_file(path, start.size() + limits::file_bytes);
  const Model model = must(io::load(folder.write("big.flinch.json", playing("big.glb", "run"))));
  CHECK(must(rehearse(model)).clips()[0].length == 1.25);
}

TEST_CASE("each file's clip files are found beside it, through the game's reader") {
  const Model model = must(io::load(
      "game/elite.flinch.json",
      archive_of({{"game/elite.flinch.json", R"({"flinch": 1, "extends": "base/imp.flinch.json"})"},
                  {"game/base/imp.flinch.json",
                   R"({"flinch": 1, "clip_files": ["../art/imp.json"], "layers": [{"name": "Body", "states": [
         {"name": "A", "play": "imp"}, {"name": "B", "include": "parts/run.flinch.json"}]}]})"},
                  {"game/base/parts/run.flinch.json", playing("run.glb", "run")},
                  {"game/base/parts/run.glb", as_glb(run_gltf)},
                  {"game/art/imp.json", tagged("")}})));
  CHECK(files_of(model) == NameList{"game/elite.flinch.json", "game/base/imp.flinch.json",
                                    "game/art/imp.json", "game/base/parts/run.flinch.json",
                                    "game/base/parts/run.glb"});
  const Definition<Rehearsal> definition = must(rehearse(model));
  REQUIRE(definition.clips().size() == 2);
  CHECK(definition.clips()[0].frames.size() == 4);
  CHECK(definition.clips()[1].length == 1.25);
}

TEST_CASE("a clip file that cannot be used is reported where it is named") {
  const auto errors_for = [](const std::string& path) {
    return io::load("a.flinch.json", archive_of({{"a.flinch.json", playing(path, "run")},
                                                 {"a.glb", "glTF"},
                                                 {"a.gltf", gltf_with("")}}))
        .diagnostics();
  };
  for (
      const Case& row : std::vector<Case>{
          {"b.glb", "2:16: 'b.glb': not in the archive"},
          {"a.glb", "2:16: 'a.glb': this binary glTF file is cut short: it has 4 bytes, and needs 20"},
          {"", "2:16: the path of a clip file is empty"},
          {"/a.glb", "2:16: the path '/a.glb' is absolute; write it relative to this file"},
          {R"(art\\a.glb)",
           R"(2:16: the path 'art\a.glb' has a character that not every platform takes; separate folders with '/')"}}) {
    CHECK(brief(errors_for(row.text)) == row.expected);
  }
  const Diagnostic inside = errors_for("a.gltf").at(0);
  CHECK(inside.file == "a.gltf");
  CHECK(inside.notes == NameList{"named in a.flinch.json:2:16"});
}

TEST_CASE("many small sheets cannot repeat their way past the limit on frames") {
  const auto read = [](const std::string& path) -> Result<std::string> {
    if (path != "a.flinch.json") return tagged(R"({"from": 0, "to": 3, "repeat": "200000"})");
    return std::string{R"({"flinch": 1, "clip_files": ["1", "1", "2", "3"], "layers": []})"};
  };
  CHECK(brief(io::load("a.flinch.json", read).diagnostics()) ==
        "1:45: a definition uses at most 1024 clip files, whose tags show 1000000 frames in all");
}

TEST_CASE("a clip that is not in the file names the nearest") {
  const Model model = must(io::load(
      "a.flinch.json", archive_of({{"a.flinch.json", playing("a.gltf", "Run")}, {"a.gltf", run_gltf}})));
  CHECK(brief(rehearse(model).diagnostics()) ==
        R"(3:62: there is no clip 'Run' in "clips" or in 'a.gltf'; did you mean 'run'?)");
}

TEST_CASE("a state that waits for the end of a file's clip gets no warning") {
  const std::string text =
      R"json({"flinch": 1, "clip_files": ["a.gltf"], "layers": [{"name": "Body", "states": [
    {"name": "A", "play": "run", "transitions": [{"when": "finished()", "to": "A"}]}]}]})json";
  const Model model =
      must(io::load("a.flinch.json", archive_of({{"a.flinch.json", text}, {"a.gltf", run_gltf}})));
  CHECK(brief(analyse(must(rehearse(model)))).empty());
}

TEST_CASE("a new export retimes a running controller") {
  const ScratchFolder folder;
  const std::string path = folder.write("imp.flinch.json", playing("imp.json", "imp"));
  folder.write("imp.json", tagged(""));
  const Model model = must(io::load(path));
  CHECK(files_of(model) == NameList{path, folder / "imp.json"});

  ReactionController controller{must(rehearse(model))};
  Rehearsal rehearsal;
  const auto time_after = [&](double dt) {
    controller.tick(rehearsal, dt);
    std::array<Sample, 1> room{};
    return controller.samples("Body", room).samples[0].time;
  };
  time_after(0);
  CHECK(time_after(0.25) == 0.25F);

  folder.write("imp.json", tagged("", 200));
  REQUIRE(reload(controller, must(controller.definition().revise(must(io::load(path))))));
  CHECK(time_after(0.25) == 0.75F);
}

}  // namespace
}  // namespace flinch::test
