#include "game/files.hpp"

#include "sandbox.hpp"
#include "support/catch.hpp"

namespace demo::test {
namespace {

using enum Button;

const LevelNames names{.kinds = {"beetle", "hero"}, .themes = {"cave"}, .levels = {"two"}};

struct BadFile {
  std::string text;
  unsigned line;
  unsigned column;
  const char* message;
};

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

template <class Parse>
void check_refused(const std::vector<BadFile>& files, Parse parse) {
  for (const BadFile& file : files) {
    const auto result = parse(flinch::Source("file", file.text));
    INFO(file.text << "\n" << to_string(result.diagnostics()));
    REQUIRE(result.diagnostics().size() == 1);
    const flinch::Diagnostic& error = result.diagnostics().front();
    CHECK(std::pair(error.line, error.column) == std::pair(file.line, file.column));
    CHECK(error.message.find(file.message) != std::string::npos);
  }
}

TEST_CASE("a level is read however it was typed") {
  const flinch::Result<Level> level = parse_level(
      {"file",
       "# A note\r\n\r\nFlinch-Level\t1\r\ntitle  Room #2  \r\n  THEME Cave # dark\r\nnext two\r\n"
       "spawn b beetle\r\nsign 1 Hello there\r\nswarm 5\r\nmap\r\n  *\r\nb1@ \r\n#=^#\r\n\r\n"},
      names);
  REQUIRE(to_string(level.diagnostics()) == "");
  CHECK(level->title == "Room #2");
  CHECK(level->theme == "cave");
  CHECK(level->bounds() == Box{0, 0, 32, 24});
  CHECK(level->spawns.front().feet == Point{20, 16});
  CHECK(level->spawns.back().kind == "beetle");
  CHECK(level->signs.front().text == "Hello there");
  CHECK(level->nests == std::vector<Point>{{20, 4}});
  CHECK(level->at(1, 2) == Tile::platform);
  CHECK(level->at(2, 2) == Tile::spikes);
  CHECK(level->at(3, 0) == Tile::empty);
  CHECK(level->at(-1, 0) == Tile::solid);
}

TEST_CASE("a bad level is refused with its line") {
  const std::string head = "flinch-level 1\n";
  check_refused(
      {{"", 1, 1, "expected 'flinch-level 1'"},
       {"flinch-replay 1\n", 1, 1, "expected 'flinch-level 1'"},
       {"flinch-level 2\n", 1, 14, "format version 2"},
       {head + "title\xC2\xA0x\n", 2, 1, "no-break space"},
       {head + "\x1B[0m\n", 2, 1, "not '\\x1B[0m'"},
       {head + "titel x\n", 2, 1, "not 'titel'"},
       {head + "title\n", 2, 6, "expected a title"},
       {head + "title a\ntitle b\n", 3, 1, "set twice"},
       {head + "theme moon\n", 2, 7, "a theme (cave)"},
       {head + "next three\n", 2, 6, "a level (two)"},
       {head + "swarm 10,000\n", 2, 7, "not '10,000'"},
       {head + "swarm 1 2\n", 2, 9, "unexpected '2'"},
       {head + "spawn b betle\n", 2, 9, "(beetle, hero)"},
       {head + "spawn @ beetle\n", 2, 7, "already has a meaning"},
       {head + "spawn bb beetle\n", 2, 7, "one ASCII character"},
       {head + "title a\n", 2, 7, "no 'map'"},
       {head + "map\n...\n", 2, 1, "no '@'"},
       {head + "map\n@.\n.@\n", 4, 2, "a second '@'"},
       {head + "map\n@.q\n", 3, 3, "unknown map symbol 'q'"},
       {head + "map\n@\t.\n", 3, 2, "no tabs"},
       {head + "map\n@" + std::string(2000, '.'), 3, 1, "at most 2000"},
       {head + "sign 1 " + std::string(1001, 'x'), 2, 8, "at most 1000 bytes"},
       {head + "sign 1 x\nmap\n@" + std::string(1001, '1'), 4, 1002, "at most 1000 signs"},
       {head + "map\n" + repeated(std::string(2000, '*') + '\n', 101), 103, 1, "at most 200000 nests"},
       {head + "swarm 9\nmap\n@\n", 2, 1, "needs a nest"}},
      [](const flinch::Source& source) { return parse_level(source, names); });
}

TEST_CASE("a replay keeps taps and presses of a held button") {
  const Replay replay{
      .level = "two",
      .inputs = {{}, {{right}, {right}}, {{right}, {}}, {{right}, {jump}}, {{right}, {}}, {{right}, {right}}},
      .outcome = "Play x 1"};
  const std::string text =
      "flinch-replay 1\nlevel two\n1\n2 right\n2 right tap jump\n1 right tap right\nend Play x 1\n";
  CHECK(to_string(replay) == text);
  const flinch::Result<Replay> parsed = parse_replay({"file", text}, names.levels);
  REQUIRE(parsed);
  CHECK((*parsed == replay));
}

TEST_CASE("a bad replay is refused with its line") {
  const std::string head = "flinch-replay 1\n";
  check_refused({{"flinch-replay 7\n", 1, 15, "format version 7"},
                 {head + "level three\n", 2, 7, "a level (two)"},
                 {head + "1\nlevel two\n", 3, 1, "before any input"},
                 {head + "right 3\n", 2, 1, "a number of ticks"},
                 {head + "-3 right\n", 2, 1, "not '-3'"},
                 {head + "99999999999\n", 2, 1, "a number of ticks"},
                 {head + "3 rihgt\n", 2, 3, "not 'rihgt'"},
                 {head + "3 tap\n", 2, 6, "expected a button"},
                 {head + "3 right\n", 2, 3, "cut short"},
                 {head + "end Play\n3\n", 3, 1, "nothing may follow"}},
                [](const flinch::Source& source) { return parse_replay(source, names.levels); });
}

TEST_CASE("bad art is refused with its line") {
  const std::string head = "flinch-art 1\ncolour k 000000 k\n";
  check_refused({{head + "colour r ff00 k\n", 3, 10, "RRGGBB"},
                 {head + "sprite a\n k.q\n", 4, 4, "not a colour of the palette"},
                 {head + "sprite a\n kk kk\n kk k\n", 5, 5, "2 pixels wide"},
                 {head + "sprite a\n kk kk\n kk\n", 5, 2, "fewer frames"},
                 {head + "sprite a\n kk\n kk kk\n", 5, 5, "more frames"},
                 {head + "sprite a\nsprite b\n k\n", 3, 8, "no rows"},
                 {head + "sprite a\n k\nsprite a\n k\n", 5, 8, "already a sprite"},
                 {head + "sprite a\n" + repeated("k ", 100'001), 4, 200'001, "at most 100000 frames"},
                 {head + "glyphs AB\n k\n", 3, 8, "one frame"},
                 {head + "cue a\ntone sine 1 1 1 1\n", 4, 6, "(square, triangle, noise)"}},
                [](const flinch::Source& source) { return parse_art(source); });
}

TEST_CASE("art that times its sprites opens, with one warning") {
  const flinch::Result<Art> art =
      parse_art({"file", "flinch-art 1\ncolour k 000000 k\nsprite a fps 12 once\n k k\nsprite b once\n k\n"});
  REQUIRE(art);
  CHECK(art->sprite("a").frames.size() == 2);
  REQUIRE(art->warnings.size() == 1);
  CHECK(art->warnings.front().line == 3);
}

TEST_CASE("what a definition names and the art lacks is reported once, with its place") {
  using enum flinch::Severity;
  const std::string beetle = "behaviours/beetle.flinch.json";  // The elite shares its mistakes.
  const std::string hero = "behaviours/hero.flinch.json";
  const auto [file, from, to, severity, message] =
      GENERATE_COPY(table<std::string, std::string, std::string, flinch::Severity, std::string>({
          {beetle, R"("beetle_walk": {)", R"("beetle_walk": {"source": "bug", )", error,
           "the art has no sprite called 'bug' for the clip 'beetle_walk'"},
          {beetle, R"("frames": 2, "fps": 5)", R"("frames": 3, "fps": 5)", error,
           "the clip 'beetle_walk' has 3 frames, but the sprite 'beetle_walk' has only 2"},
          {beetle, R"("cue": "alert")", R"("cue": "alarm")", warning, "the art has no cue called 'alarm'"},
          {hero, R"("cue": "step")", R"("cue": "stpe")", warning, "the art has no cue called 'stpe'"},
          {hero, R"("cue": "land")", R"("cue": "lnad")", warning, "the art has no cue called 'lnad'"},
          {beetle, R"("cue": "alert")", R"("sprite": "beetle_run")", warning,
           "'sprite' has no effect; declare a clip of that name, and 'play' it"},
      }));
  Sandbox play;
  play.start("practice");
  CHECK(play.session().problems() == "");
  play.replace(file, from, to);
  play.session().refresh();
  const flinch::Diagnostics found = play.session().diagnostics();
  REQUIRE(found.size() == 1);
  CHECK(found[0].message == message);
  CHECK(found[0].severity == severity);
  CHECK(found[0].file.ends_with(file));
  const std::string text = play.read(file);
  CHECK(found[0].line == 1 + std::ranges::count(text.substr(0, text.find(to)), '\n'));

  play.replace(file, to, from);
  play.session().refresh();
  CHECK(play.session().problems() == "");
}

TEST_CASE("a sprite that is taken out of the art is reported, and the game goes on") {
  Sandbox play;
  play.start("practice");
  play.replace("art/hero.art", "sprite hero_idle", "sprite hero_at_rest");
  play.session().refresh();
  CHECK(play.session().problems().find("no sprite called 'hero_idle'") != std::string::npos);
  play.hold(30);
  CHECK(play.session().scene().character_at({52, 140}) == 0U);
}

}  // namespace
}  // namespace demo::test
