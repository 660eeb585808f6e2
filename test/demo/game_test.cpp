#include <set>

#include "flinch/io.hpp"
#include "sandbox.hpp"
#include "support/catch.hpp"

namespace demo::test {
namespace {

using enum Button;

const std::string busy_map =
    "......*.......................\n.\n..@.....b.....t......L....^^..\n##############################";
const std::string arena_map = ".\n.\n.\n.\n.\n.\n.\n.\n.@.................K....\n########################";

/// Runs, jumps, strikes and dashes, in a way that depends on the tick alone.
Input frolic(int tick) {
  const std::uint32_t dice = scramble(static_cast<std::uint32_t>(tick / 7));
  Input input{.held = {dice % 4 == 0 ? left : right}};
  if (dice % 3 == 0) input.held.add(jump);
  if (tick % 7 == 0) input.pressed = input.held.with({dice % 5 == 0 ? dash : attack});
  return input;
}

void frolic_until(Sandbox& play, int tick) {
  while (play.stage().progress.tally.ticks < tick) play.tick(frolic(play.stage().progress.tally.ticks));
}

void hold_until_screen(Sandbox& play, std::string_view screen, Buttons buttons = {}) {
  play.hold_until(buttons, [&] { return play.game().screen() == screen; });
}

TEST_CASE("a beetle patrols its ledge without falling off") {
  Sandbox play;
  play.start_map("@..................b...\n#................#####.\n.\n.");
  int turns = 0;
  for (int tick = 0; tick < 400; ++tick) {
    const int facing = play.stage().actors[1].facing;
    play.hold(1);
    turns += play.stage().actors[1].facing != facing ? 1 : 0;
  }
  CHECK(turns >= 3);
  CHECK(play.body(1).box.bottom() == tile_size);
}

TEST_CASE("each enemy chases, attacks, and flees when hurt") {
  const bool beetle = GENERATE(true, false);
  Sandbox play;
  play.start_map(beetle ? "......@..........b......\n########################"
                        : "......@..........t......\n########################");
  play.hold_until_in("Chase", {}, 1);
  play.hold_until_in(beetle ? "Lunge" : "Spit", {}, 1);
  play.hold_until_in("Hurt");

  Actor actor = play.stage().actors[1];
  const flinch::Value damage[] = {2};
  play.mind(1).send(actor, "hit", damage);
  play.hold_until_in("Flee", {}, 1);
  play.hold(1);
  CHECK(play.stage().actors[1].facing == -towards_hero(play.stage().actors[1]));
}

TEST_CASE("the boss uses each of its attacks") {
  Sandbox play;
  play.start_map(arena_map);
  play.hold_until_in("Slam", {}, 1);
  play.hold_until({}, [&] { return play.stage().shots.size() == 2; });
  play.hold_until_in("Volley", {}, 1);
  play.hold_until({}, [&] { return !play.stage().shots.empty() && play.stage().shots.back().gravity > 0; });
  play.hold_until_in("Charge", {}, 1);
  play.hold_until_in("Dazed", {}, 1);
  play.hold_until_in("Rest", {}, 1);
}

TEST_CASE(
    "a rewind from any point of the boss fight, and the same input again, reach exactly the same states") {
  constexpr int stride = 16;
  constexpr int moments_back = 20;
  Sandbox play;
  play.replace("behaviours/hero.flinch.json", R"("lives": {"type": "int", "value": 5})",
               R"("lives": {"type": "int", "value": 99})");
  play.start_map(arena_map);
  std::vector<WorldState> first_time{play.state()};
  const auto now = [&] { return play.stage().progress.tally.ticks; };
  std::set<std::string> resumed_in;

  for (int end = 3 * stride; end <= 25 * ticks_per_second; end += stride) {
    while (now() < end) {
      play.tick(frolic(now()));
      first_time.push_back(play.state());
    }
    play.hold(moments_back, {rewind});
    REQUIRE(now() == end - moments_back * History::ticks_per_moment);
    resumed_in.insert(play.mind(1).definition().path(play.mind(1).current()));
    while (now() < end) {
      INFO("tick " << now());
      REQUIRE((play.state() == first_time[static_cast<std::size_t>(now())]));
      play.tick(frolic(now()));
    }
    REQUIRE((play.state() == first_time.back()));
  }
  for (const std::string part :
       {"Slam/WindUp", "Slam/Leap", "Slam/Land", "Volley/WindUp", "Volley/Throw", "Charge/WindUp",
        "Charge/Rush", "Charge/Stunned/Crash", "Charge/Stunned/Dazed"}) {
    INFO(part);
    CHECK(resumed_in.contains("Brain/Fight/Attack/" + part));
  }
}

TEST_CASE("the swarm stings a hero who lingers, and scatters from a strike") {
  Sandbox play;
  play.start_map("....*....\n....@....\n#########", "swarm 300");
  const std::vector<Swarm::Mood>& moods = play.game().world().swarm().moods();
  play.hold(40);
  CHECK(moods[1].members.count() > 0);
  CHECK(moods[3].members.count() == 0);
  play.hold(2, {attack});
  CHECK(moods[3].members.count() > 100);
  CHECK(play.hold_until_in("Hurt") > ticks_per_second);
}

TEST_CASE("pause stops every timer") {
  Sandbox play;
  play.start_map(busy_map, "swarm 100");
  frolic_until(play, 50);
  play.hold(3, {dash});
  const WorldState before = play.state();
  play.hold(1, {start});
  CHECK(play.game().screen() == "Paused");
  CHECK(play.game().flow().stack_depth() == 1);
  play.hold(200, {jump, right, attack});
  CHECK((play.state() == before));
  play.hold(1, {start});
  CHECK(play.game().flow().stack_depth() == 0);
  CHECK(play.stage().progress.tally.ticks == before.progress.tally.ticks + 1);
}

TEST_CASE("a rewind, and the same input again, reach exactly the same state") {
  Sandbox play;
  play.start_map(busy_map, "swarm 100");
  frolic_until(play, 100);
  const WorldState early = play.state();
  frolic_until(play, 400);
  const WorldState late = play.state();
  CHECK(late.progress.tally.deaths > 0);

  play.hold(200, {rewind});
  CHECK((play.state() == early));  // Five seconds, and no further.
  frolic_until(play, 400);
  CHECK((play.state() == late));

  play.hold(13, {rewind});
  CHECK(play.stage().progress.tally.ticks == 400 - 13 * History::ticks_per_moment);
  frolic_until(play, 400);
  CHECK((play.state() == late));
}

TEST_CASE("a rewind goes back past an edit, and the edit stays") {
  Sandbox play;
  play.start_map("@" + std::string(59, '.') + "\n" + std::string(60, '#'));
  play.hold(30);
  const auto start = play.body().box.feet();
  play.hold(60, {right});
  play.replace("behaviours/hero.flinch.json", R"("run_speed": 90)", R"("run_speed": 30)");
  play.session().refresh();
  CHECK(play.session().take_news() == "Reloaded hero");
  play.hold(10, {right});
  play.hold(100, {rewind});
  CHECK(play.body().box.feet() == start);
  play.hold(60, {right});
  CHECK(play.mind().get<float>("vx") == 30);
}

TEST_CASE("a character that is added to a running level acts") {
  Sandbox play;
  play.start_map("@" + std::string(29, '.') + "\n" + std::string(30, '#'));
  play.hold(10);
  const std::size_t beetle = play.game().world().spawn("elite_beetle");
  CHECK(play.number("hp", beetle) == 6);
  play.hold_until_in("Hurt");
  play.hold(200, {rewind});
  CHECK(play.number("hp") == 3);
}

TEST_CASE("a large swarm's moments share their keyframes, and still rewind exactly") {
  Sandbox play;
  play.start_map(busy_map, "swarm 30000");
  frolic_until(play, 16);
  const WorldState late = play.state();
  play.hold(3, {rewind});
  frolic_until(play, 16);
  CHECK((play.state() == late));

  Moment first;
  Moment second;
  play.game().world().save(first);
  play.hold(1);
  play.game().world().save(second);
  CHECK(first.swarm.keyframe == second.swarm.keyframe);
}

TEST_CASE("a checkpoint is where the hero comes back") {
  Sandbox play;
  play.start_map("@...L....^^\n###########");
  play.hold_until_in("Dead", {right});
  play.hold_until_in("Alive");
  CHECK(play.body().box.feet() == play.body(1).box.feet());
  CHECK(play.number("lives") == 4);
  CHECK(play.number("hp") == 3);
}

TEST_CASE("deaths ease the difficulty, and the last ends the game") {
  Sandbox play;
  play.start_map("@.........\n##........");
  for (const char* expected : {"Normal", "Gentle", "Gentle", "Kind"}) {
    play.hold_until_in("Dead", {right});
    play.hold_until_in("Alive");
    CHECK(play.game().world().difficulty().is_active(expected));
  }
  CHECK(play.number("hp") == 5);
  hold_until_screen(play, "GameOver", {right});

  SECTION("a restart gives new lives and stays easy") {
    play.hold(1, {start});
    hold_until_screen(play, "Play");
    CHECK(play.game().flow().stack_depth() == 0);
    CHECK(play.number("lives") == 5);
    CHECK(play.number("hp") == 5);
  }
  SECTION("a rewind takes the last death back") {
    play.hold(60, {rewind});
    play.hold(1);
    CHECK(play.game().screen() == "Play");
    CHECK(play.stage().progress.tally.deaths < 5);
  }
}

TEST_CASE("the flow runs from the title through each level to victory") {
  Sandbox play;
  play.write("levels/level_1.level", "flinch-level 1\nnext level_2\nspawn D door\nmap\n@..D\n####");
  play.write("levels/level_2.level", "flinch-level 1\ntitle Last\nspawn D door\nmap\n@..D\n####");
  play.start("");
  play.hold(5, {right});
  CHECK(play.game().screen() == "Title");
  play.hold(1, {start});
  hold_until_screen(play, "Cleared", {right});
  hold_until_screen(play, "Victory", {right});
  CHECK(play.stage().level.title == "Last");
  play.hold(1, {start});
  CHECK(play.game().screen() == "Title");
}

TEST_CASE("a cleared level counts up its gems") {
  Sandbox play;
  play.start_map("@.o.o.o..D\n##########", "spawn o gem");
  hold_until_screen(play, "Cleared", {right});
  for (int gems = 0; gems < 3; ++gems) {
    CHECK(play.game().shown_tally().gems == gems);
    play.hold_until({}, [&] { return play.game().shown_tally().gems != gems; });
  }
  CHECK(play.game().screen() == "Cleared");
  CHECK(play.game().shown_tally() == play.stage().progress.tally);
}

TEST_CASE("saving the flow while it counts gems loses none") {
  Sandbox play;
  play.start_map("@.o.o.o..D\n##########", "spawn o gem");
  hold_until_screen(play, "Cleared", {right});
  play.replace("rules/flow.flinch.json", "Level clear", "Well done");
  play.session().refresh();
  hold_until_screen(play, "Victory");
  CHECK(play.game().shown_tally().gems == 3);
}

TEST_CASE("saving a definition changes the running game, and a broken one changes nothing") {
  Sandbox play;
  play.start("practice");
  play.hold(10, {right});
  play.replace("behaviours/hero.flinch.json", R"("run_speed": 90)", R"("run_speed": 20)");
  play.session().refresh();
  play.hold(15, {right});
  CHECK(play.body().velocity.x == 20);

  const auto [from, to, message] = GENERATE(table<std::string, std::string, std::string>({
      {"face_left\"]", "face_lfet\"]", "face_left"},
      {R"("heal": "trigger")", R"("heal": "bool")", "its type must be trigger"},
      {"[6, 12]", "[0, 12]", "from 1 to 200"},
      {"\"layers\": [", "\"layers\" [", "hero.flinch.json:"},
  }));
  play.replace("behaviours/hero.flinch.json", from, to);
  play.session().refresh();
  INFO(play.session().problems());
  CHECK(play.session().problems().find(message) != std::string::npos);
  play.hold(3, {right});
  play.hold(3, {rewind});
  CHECK(play.body().velocity.x == 20);

  play.replace("behaviours/hero.flinch.json", to, from);
  play.session().refresh();
  CHECK(play.session().problems() == "");
}

TEST_CASE("saving a shared part changes each kind that uses it, and its mistakes are shown once") {
  Sandbox play;
  play.start("practice");
  const std::string part = "behaviours/parts/hurt_and_death.flinch.json";
  play.replace(part, R"("stun": 0.15)", R"("stun": 1)");
  play.session().refresh();
  const auto elite = static_cast<std::size_t>(
      std::ranges::find(play.game().world().characters(), "elite_beetle", &Character::name) -
      play.game().world().characters().begin());
  Actor actor = play.stage().actors.at(elite);
  const flinch::Value damage[] = {5};
  play.mind(elite).send(actor, "hit", damage);
  CHECK(play.hold_until_in("Chase", {}, elite) == ticks_per_second);

  play.replace(part, "hp <= 0", "ph <= 0");
  play.session().refresh();
  const flinch::Diagnostics errors = play.session().content().refresh();
  REQUIRE(errors.size() == 1);
  CHECK(errors[0].file.ends_with(part));
}

TEST_CASE("the shipped replays finish their levels") {
  for (const std::string level : {"level_1", "level_2", "level_3"}) {
    const flinch::Result<std::string> text =
        flinch::io::read_text("demo_platformer/replays/" + level + ".replay");
    REQUIRE(text);
    CHECK(text->find("level " + level + "\n") != std::string::npos);
    CHECK(text->find(level == "level_3" ? "\nend Victory " : "\nend Cleared ") != std::string::npos);
  }
}

/// Makes the edits that docs/modding.md marks with `<!-- VERB FILE ANCHOR -->` before a block.
void follow_the_tutorial(const Sandbox& play) {
  const std::string page = *flinch::io::read_text("docs/modding.md");
  for (std::size_t at = page.find("<!-- "); at != std::string::npos; at = page.find("<!-- ", at + 1)) {
    const auto up_to = [&](std::string_view end) {
      const std::size_t from = std::exchange(at, page.find(end, at) + end.size());
      return page.substr(from, at - end.size() - from);
    };
    up_to(" ");
    const std::string verb = up_to(" ");
    const std::string file = up_to(" ");
    std::string anchor = up_to("-->\n");
    up_to("\n");
    const std::string block = up_to("```");
    if (verb == "create") {
      play.write(file, block);
    } else {
      anchor.pop_back();
      play.replace(file, anchor, verb == "before" ? block + anchor : block.substr(0, block.size() - 1));
    }
  }
}

TEST_CASE("the modding tutorial works as written") {
  Sandbox play;
  play.start("practice");
  const std::size_t cast = play.stage().actors.size();
  follow_the_tutorial(play);
  play.session().refresh();
  REQUIRE(play.session().problems() == "");

  SECTION("a double jump, once for each landing") {
    for (int round = 1; round <= 2; ++round) {
      for (int press = 0; press < 3; ++press) {
        play.hold(8, {jump});
        play.hold(2);
      }
      play.hold(60);
      CHECK(play.count("Jump") == round);
      CHECK(play.count("DoubleJump") == round);
    }
  }
  SECTION("a hopper, after a restart") {
    play.hold(1, {start});
    play.hold(1, {restart});
    REQUIRE(play.stage().actors.size() == cast + 1);
    const std::size_t hopper = cast;
    CHECK(play.game().world().characters()[hopper].name == "hopper");
    CHECK(play.session().art().sprites.contains("hopper_leap"));
    play.hold(60, {right});
    play.hold(30, {right, jump});
    play.hold_until_in("Leap", {}, hopper);
    play.hold_until_in("Sit", {}, hopper);
    CHECK(play.body(hopper).box.feet().x < play.stage().level.spawns[hopper].feet.x - 2 * tile_size);
    play.hold_until_in("Hurt", {right});
  }
}

}  // namespace
}  // namespace demo::test
