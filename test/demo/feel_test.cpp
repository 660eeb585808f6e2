#include "sandbox.hpp"
#include "support/catch.hpp"

namespace demo::test {
namespace {

using enum Button;

const std::string floor_map =
    "..@.....................................\n########################################";
const std::string wall_map = "..#\n..#\n..#\n..#\n..#\n..#\n..#\n..#\n.@#\n###";
const std::string ledge_map =
    "@...................\n##..................\n.\n.\n.\n.\n.\n.\n.\n####################";

int height_of_jump(int ticks_held) {
  Sandbox play;
  play.start_map(floor_map);
  const int ground = play.body().box.y;
  int top = ground;
  for (int tick = 0; tick < 60; ++tick) {
    play.hold(1, tick < ticks_held ? Buttons{jump} : Buttons{});
    top = std::min(top, play.body().box.y);
  }
  CHECK(play.count("Jump") == 1);
  return ground - top;
}

TEST_CASE("the hero runs at 90, turns round and stops") {
  Sandbox play;
  play.start_map(floor_map);
  play.hold(10, {right});
  const int x = play.body().box.x;
  play.hold(60, {right});
  CHECK(play.body().box.x - x == 90);
  CHECK(play.mind().is_active("Running"));
  play.hold(1, {left});
  CHECK(play.stage().hero().facing == -1);
  play.hold(8, {left, right});
  CHECK(play.body().velocity.x == 0);
  CHECK(play.mind().is_active("Standing"));
}

TEST_CASE("a jump is higher the longer it is held, and clears three tiles but not four") {
  const int full = height_of_jump(60);
  CHECK(height_of_jump(1) < height_of_jump(6));
  CHECK(height_of_jump(6) < full);
  CHECK(full > 3 * tile_size);
  CHECK(full < 4 * tile_size);
}

TEST_CASE("a held jump keeps 105 for 0.2 s, hangs at the apex, and falls at no more than 160") {
  Sandbox play;
  play.start_map(ledge_map);
  play.hold(1, {jump, right});
  CHECK(play.hold_until({jump, right}, [&] { return play.body().velocity.y != -105; }) == 12);
  CHECK(play.body().velocity.y == -90);
  play.hold(4, {jump, right});
  const float near_apex = play.body().velocity.y;
  play.hold(2, {jump, right});
  CHECK(play.body().velocity.y - near_apex == 15);
  play.hold(25, {right});
  CHECK(play.body().velocity.y == 160);
}

TEST_CASE("one press is one jump, even beside a wall") {
  Sandbox play;
  play.start_map(wall_map);
  play.hold(10, {right});
  play.hold(70, {right, jump});
  CHECK(play.count("Jump") == 1);
  CHECK(play.count("WallJump") == 0);
}

TEST_CASE("coyote time lasts 0.1 s") {
  for (const int ticks_late : {1, 6, 7}) {
    Sandbox play;
    play.start_map(ledge_map);
    play.hold_until({right}, [&] { return !play.grounded(); });
    play.hold(ticks_late - 1, {right});
    play.hold(1, {right, jump});
    CHECK(play.count("Jump") == (ticks_late <= 6 ? 1 : 0));
  }
}

TEST_CASE("leftover coyote time gives no second jump") {
  const bool past_the_edge = GENERATE(true, false);
  Sandbox play;
  play.start_map(ledge_map);
  play.hold_until({right}, [&] { return past_the_edge ? !play.grounded() : play.body().box.x > 10; });
  for (int tick = 0; tick < 8; ++tick) play.tick({{jump}, {jump}});
  CHECK(play.count("Jump") == 1);
}

TEST_CASE("a press up to 0.08 s before landing jumps on landing") {
  const std::string drop = "..@..\n.\n.\n.\n.\n#####";
  Sandbox play;
  play.start_map(drop);
  const int ticks_to_land = play.hold_until({}, [&] { return play.grounded(); });
  for (const int ticks_early : {1, 4, 5}) {
    play.start_map(drop);
    play.hold(ticks_to_land - ticks_early);
    play.hold(ticks_early, {jump});
    CHECK(play.count("Jump") == 0);
    play.hold(1, {jump});
    CHECK(play.count("Jump") == (ticks_early <= 4 ? 1 : 0));
  }
}

TEST_CASE("a press and release within one tick counts") {
  Sandbox play;
  play.start_map(floor_map);
  play.tick({.pressed = {jump}});
  CHECK(play.body().velocity.y == -105);
  play.tick({.pressed = {left}});
  CHECK(play.stage().hero().facing == -1);
  play.tick({.pressed = {dash}});
  CHECK(play.mind().is_active("Dash"));
}

TEST_CASE("the hero slides down a wall, and kicks off it with steering held") {
  Sandbox play;
  play.start_map("......@#\n.......#\n.......#\n.......#\n.......#\n.......#\n########");
  play.hold(25, {right});
  CHECK(play.mind().is_active("WallSlide"));
  CHECK(play.body().velocity.y == 40);
  play.hold(1, {right, jump});
  CHECK(play.body().velocity == Vec2{-130, -105});
  CHECK(play.hold_until({right, jump}, [&] { return play.stage().hero().facing == 1; }) == 10);
  CHECK(play.count("WallJump") == 1);
}

TEST_CASE("a dash covers 240 for 0.15 s, then cools down, and needs the ground to refill") {
  Sandbox play;
  play.start_map(floor_map);
  const int x = play.body().box.x;
  play.hold(9, {dash});
  CHECK(play.body().box.x - x == 36);
  play.hold(1);
  CHECK(play.mind().is_active("Free"));
  play.hold(8, {dash});
  CHECK(play.mind().is_active("Free"));
  play.hold(8);
  play.hold(1, {dash});
  CHECK(play.mind().is_active("Dash"));

  play.start_map(ledge_map);
  play.hold(10, {dash});
  play.hold(20);
  play.hold(1, {dash});
  CHECK(!play.grounded());
  CHECK(play.mind().is_active("Free"));
}

TEST_CASE("dying cancels a dash") {
  Sandbox play;
  play.start_map(".@.^^^^^....\n############");
  CHECK(play.hold_until_in("Dead", {dash}) < 9);
  const Box where = play.body().box;
  play.hold(20);
  CHECK(play.body().box == where);
  play.hold_until_in("Alive");
  play.hold(10);
  CHECK(play.body().box.feet() == play.stage().level.spawns.front().feet);
  CHECK(play.mind().is_active("Ready"));
}

TEST_CASE("a rising body slips past a corner of up to 4 pixels") {
  Level room{.columns = 3, .rows = 2, .tiles = std::vector<Tile>(6)};
  room.tiles.front() = Tile::solid;
  for (const int overlap : {4, 5}) {
    Body body{.box = {tile_size - overlap, tile_size, 6, 1}, .velocity = {0, -105}, .corner_correction = 4};
    move(body, room, tick_seconds);
    CHECK(body.box.x == (overlap == 4 ? tile_size : tile_size - overlap));
    CHECK(body.velocity.y == (overlap == 4 ? -105 : 0));
  }
}

TEST_CASE("a platform lets the hero up through it, and then bears it") {
  Sandbox play;
  play.start_map("=====\n.\n..@..\n#####");
  play.hold(60, {jump});
  CHECK(play.body().box.bottom() == 0);
}

TEST_CASE("two presses make a combo that beats a beetle, and one does not") {
  const bool twice = GENERATE(true, false);
  Sandbox play;
  play.start_map("..@.b.......\n############");
  play.hold(1, {attack});
  play.hold(4);
  play.hold(25, twice ? Buttons{attack} : Buttons{});
  CHECK(play.number("hp", 1) == (twice ? 0 : 2));
  CHECK(play.mind(1).is_active("Dead") == twice);
  CHECK(play.number("hp") == 3);
}

TEST_CASE("a strike lands for as long as its clip's event lasts") {
  const bool longer = GENERATE(false, true);
  Sandbox play;
  if (longer) play.replace("behaviours/hero.flinch.json", "[0.05, 0.06, 0.22]", "[0.05, 0.16, 0.12]");
  play.start_map(floor_map);
  play.hold(30, {attack});
  CHECK(play.count("Cut") == (longer ? 12 : 6));
}

TEST_CASE("a blow costs one heart, and then the hero is briefly invulnerable") {
  Sandbox play;
  play.start_map("#@b#\n####");
  play.hold_until_in("Hurt");
  CHECK(play.number("hp") == 2);
  const flinch::Value damage[] = {1};
  Actor actor = play.stage().hero();
  for (int tick = 0; tick < ticks_per_second; ++tick) {
    play.mind().send(actor, "hit", damage);
    play.hold(1);
  }
  CHECK(play.number("hp") == 2);
  play.hold_until({}, [&] { return play.number("hp") == 1; });
}

}  // namespace
}  // namespace demo::test
