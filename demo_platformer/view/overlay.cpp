#include "view/overlay.hpp"

#include "view/look.hpp"

namespace demo {
namespace {

constexpr int middle = Canvas::width / 2;
constexpr int right_margin = Canvas::width - 5;

std::string clock_text(int ticks) {
  const int seconds = ticks / ticks_per_second;
  return std::to_string(seconds / 60) + (seconds % 60 < 10 ? ":0" : ":") + std::to_string(seconds % 60);
}

struct Overlay {
  Canvas& canvas;
  const Art& art;
  const Lettering& lettering;
  const Game& game;

  void centred(std::string_view text, int y, Colour c = colour::white, int scale = 1) const {
    lettering.write(canvas, text, {middle, y}, {c, Align::centre, scale});
  }

  void icon(std::string_view sprite, Point at) const { canvas.draw(art.sprite(sprite).frame(0), at); }

  void bar(const Box& box, std::int64_t value, std::int64_t full, Colour c) const {
    const auto filled = static_cast<int>(std::clamp<std::int64_t>(value, 0, full) * box.width / full);
    canvas.fill(box.grown(1, 1), colour::ink);
    canvas.fill(box, colour::plum);
    canvas.fill({box.x, box.y, filled, box.height}, c);
  }

  void controls() const {
    canvas.fill({0, Canvas::height - 9, Canvas::width, 9}, colour::ink);
    centred(
        "{left}{right} run  {jump} jump  {attack} hit  {dash} dash  {rewind} rewind  {start} pause  F1 "
        "inspect",
        Canvas::height - 7, colour::silver);
  }

  void status() const {
    constexpr int most_hearts = 20;
    const World& world = game.world();
    const flinch::Agent& hero = world.hero().controller;
    const CharacterPorts& ports = world.hero().kind->ports();
    const int hp = read_or(hero, ports.hp, 0);
    for (int i = 0; i < std::min(std::max(hp, read_or(hero, ports.max_hp, 0)), most_hearts); ++i) {
      icon(i < hp ? "heart" : "heart_lost", {4 + 8 * i, 4});
    }
    icon("life", {4, 13});
    lettering.write(canvas, std::to_string(read_or(hero, ports.lives, 0)), {13, 14});
    icon("gem", {22, 11});
    lettering.write(canvas, std::to_string(world.stage().progress.tally.gems), {33, 14});
    lettering.write(canvas, current_meta(world.difficulty())["label"].as_string(), {5, 24}, {colour::aqua});
    lettering.write(canvas, clock_text(world.stage().progress.tally.ticks), {right_margin, 5},
                    {.align = Align::right});

    for (const Character& character : world.characters()) {
      const flinch::Int port = character.kind->ports().hp;
      const std::int64_t full = port.empty() ? 0 : Look::of(character.controller).health_bar;
      if (full > 0) bar({middle - 60, 6, 120, 3}, character.controller.get(port), full, colour::red);
    }
  }

  void title() const {
    canvas.fill({0, 20, Canvas::width, 80}, colour::night);
    canvas.fill({0, 20, Canvas::width, 1}, colour::salmon);
    canvas.fill({0, 99, Canvas::width, 1}, colour::salmon);
    lettering.write(canvas, "flinch", {middle, 31}, {colour::red, Align::centre, 6});
    centred("flinch", 28, colour::yellow, 6);
    centred("A fox, three levels and a few state machines", 70);
    if (game.flow().time().units() * 3 / flinch::Duration::units_per_second % 4 != 3) {
      centred("Press {start}", 88);
    }
  }

  void menu(const flinch::Json& meta) const {
    const Tally tally = game.shown_tally();
    canvas.darken(Canvas::bounds, art.palette);
    canvas.fill({0, 52, Canvas::width, 64}, colour::ink);
    canvas.fill({0, 52, Canvas::width, 1}, colour::salmon);
    canvas.fill({0, 115, Canvas::width, 1}, colour::salmon);
    centred(meta["heading"].as_string(), 62, colour::yellow, 3);
    centred("Time " + clock_text(tally.ticks) + "    gems " + std::to_string(tally.gems) + "    deaths " +
                std::to_string(tally.deaths),
            87, colour::aqua);
    centred(meta["hint"].as_string(), 101);
  }

  void rewind(int tick) const {
    for (int y = tick % 3; y < Canvas::height; y += 3) canvas.darken({0, y, Canvas::width, 1}, art.palette);
    centred("<< Rewind", 28, colour::aqua, 2);
    bar({middle - 40, 44, 80, 2}, static_cast<int>(game.history().size()), History::capacity, colour::aqua);
  }
};

}  // namespace

void draw_overlay(Canvas& canvas, const Art& art, const Lettering& lettering, const Game& game,
                  int ticks_in_level) {
  constexpr int title_card_ticks = 130;
  const Overlay overlay{canvas, art, lettering, game};
  const flinch::Json& meta = current_meta(game.flow());
  const std::string_view screen = meta["screen"].as_string();

  if (screen == "title") {
    overlay.title();
  } else if (screen == "menu") {
    overlay.menu(meta);
  } else if (screen == "rewind") {
    overlay.rewind(ticks_in_level);
  } else if (ticks_in_level < title_card_ticks) {
    if (screen == "arrive") canvas.dither(Canvas::bounds, colour::ink, 16 - ticks_in_level * 2 / 3);
    overlay.centred(game.world().stage().level.title, 40, colour::cream, 2);
  }
  if (screen != "title") overlay.status();
  overlay.controls();
}

}  // namespace demo
