#include <algorithm>
#include <iterator>

#include <utility>
#include "app/controls.hpp"
#include "app/pacer.hpp"
#include "app/workbench.hpp"
#include "sandbox.hpp"
#include "shell/backend.hpp"
#include "support/catch.hpp"
#include "view/synth.hpp"

namespace demo::test {
namespace {

using enum Button;

SDL_Event key(SDL_Scancode code, bool down) {
  SDL_Event event{};
  event.type = down ? SDL_KEYDOWN : SDL_KEYUP;
  event.key.keysym.scancode = code;
  return event;
}

TEST_CASE("no key press is lost or counted twice") {
  Controls controls;
  controls.feed(key(SDL_SCANCODE_Z, true));
  controls.feed(key(SDL_SCANCODE_Z, false));
  CHECK((controls.take() == Input{.pressed = {jump}}));
  CHECK((controls.take() == Input{}));

  controls.feed(key(SDL_SCANCODE_LEFT, true));
  controls.feed(key(SDL_SCANCODE_A, true));
  CHECK((controls.take() == Input{{left}, {left}}));
  controls.feed(key(SDL_SCANCODE_LEFT, true));
  controls.feed(key(SDL_SCANCODE_A, false));
  CHECK((controls.take() == Input{.held = {left}}));
}

TEST_CASE("a shortcut goes by its Latin letter, or else by its place") {
  const auto meant = [](SDL_Scancode place, SDL_Keycode typed) {
    SDL_Keysym key{};
    key.scancode = place;
    key.sym = typed;
    key = flinch::shell::shortcut_key(key);
    return std::pair{key.scancode, key.sym};
  };
  const std::pair<SDL_Scancode, SDL_Keycode> z{SDL_SCANCODE_Z, SDLK_z};
  CHECK(meant(SDL_SCANCODE_Y, 'z') == z);    // German
  CHECK(meant(SDL_SCANCODE_W, 'z') == z);    // French
  CHECK(meant(SDL_SCANCODE_Z, 0x44F) == z);  // Russian
}

TEST_CASE("a gamepad steers and jumps, changes the labels, and lets go when unplugged") {
  Controls controls;
  SDL_Event stick{};
  stick.type = SDL_CONTROLLERAXISMOTION;
  stick.caxis.axis = SDL_CONTROLLER_AXIS_LEFTX;
  stick.caxis.value = 3000;
  controls.feed(stick);
  CHECK((controls.take() == Input{}));

  stick.caxis.value = 30'000;
  controls.feed(stick);
  SDL_Event button{};
  button.type = SDL_CONTROLLERBUTTONDOWN;
  button.cbutton.button = SDL_CONTROLLER_BUTTON_A;
  controls.feed(button);
  CHECK((controls.take() == Input{{right, jump}, {right, jump}}));
  CHECK(&controls.labels() == &gamepad_labels);

  button.type = SDL_CONTROLLERDEVICEREMOVED;
  controls.feed(button);
  CHECK((controls.take() == Input{}));
}

TEST_CASE("the game runs at one speed on any display") {
  for (const int hertz : {24, 30, 59, 60, 75, 144, 240, 1000}) {
    Pacer pacer;
    int ticks = 0;
    for (int frame = 0; frame < 10 * hertz; ++frame) ticks += pacer.ticks_due(1.0 / hertz);
    INFO(hertz);
    CHECK(std::abs(ticks - 10 * ticks_per_second) <= 1);
  }
  CHECK(Pacer{}.ticks_due(30) < 10);
}

TEST_CASE("a tone has its pitch and length") {
  Synth synth;
  synth.play({{Tone::Wave::square, 440, 440, 500, 100}});
  std::vector<float> samples(Synth::sample_rate);
  synth.render(samples);
  int cycles = 0;
  for (std::size_t i = 1; i < samples.size(); ++i) cycles += samples[i - 1] > 0 && samples[i] < 0 ? 1 : 0;
  CHECK(std::abs(cycles - 220) <= 1);
  CHECK(samples[samples.size() / 2 + 1] == 0);
}

TEST_CASE("closing the window quits while the editor is open") {
  Sandbox play;
  play.start("practice");
  // The list of recent files goes there.
  SDL_setenv("XDG_DATA_HOME", play.path("").c_str(), 1);
  flinch::Result<flinch::shell::Window> window = flinch::shell::Window::open({.offscreen = true});
  REQUIRE(window);
  const Screen screen{window->renderer()};
  Workbench workbench{play.session(), *window, screen};
  const auto frame = [&] {
    window->begin_ui();
    workbench.show();
    window->discard_ui();
  };
  workbench.toggle();
  frame();
  CHECK_FALSE(workbench.has_quit());
  workbench.request_quit();
  frame();
  CHECK(workbench.has_quit());
}

TEST_CASE("sounds come from signals, in every level entered") {
  Sandbox play;
  play.start("practice");
  const std::vector<Tone>* last = nullptr;
  play.session().scene().on_sound = [&](const std::vector<Tone>& tones) { last = &tones; };
  const auto heard = [&](const char* cue) { return last == &play.session().art().cues.at(cue).tones; };
  play.hold(1, {jump});
  CHECK(heard("jump"));
  play.hold(1, {start});
  CHECK(heard("pause"));
  play.hold(40, {restart});
  play.hold(1, {dash});
  CHECK(heard("dash"));
}

TEST_CASE("footsteps keep pace with the run, and stop at a wall") {
  const int speed = GENERATE(90, 45);
  Sandbox play;
  play.replace("behaviours/hero.flinch.json", R"("run_speed": 90)",
               R"("run_speed": )" + std::to_string(speed));
  play.start_map("@" + std::string(29, '.') + "#\n" + std::string(31, '#'));
  int steps = 0;
  play.hold(10, {right});
  play.session().scene().on_sound = [&](const std::vector<Tone>& tones) {
    steps += &tones == &play.session().art().cues.at("step").tones ? 1 : 0;
  };
  play.hold(2 * ticks_per_second, {right});
  CHECK(steps == (speed == 90 ? 12 : 6));

  play.hold_until_in("Standing", {right});
  steps = 0;
  play.hold(ticks_per_second, {right});
  CHECK(steps == 0);
}

TEST_CASE("a character is drawn as the sprite and frame of its heaviest sample") {
  Sandbox play;
  play.write("art/flag.art",
             "flinch-art 1\ncolour 1 000001 k\ncolour 2 000002 k\ncolour 3 000003 k\n"
             "sprite cloth\n 1 2\nsprite furled\n 3\n");
  play.write("behaviours/flag.flinch.json", R"json({
    "flinch": 1,
    "clips": {"wave": {"source": "cloth", "frames": [0.1, 0.2]}, "furled": {"length": 1}},
    "layers": [{"name": "Flag", "states": [
      {"name": "Up", "play": "wave", "transitions": [{"when": "finished()", "to": "Down", "fade": 0.2}]},
      {"name": "Down", "play": "furled", "transitions": [{"when": "finished()", "to": "Gone"}]},
      {"name": "Gone"}
    ]}]
  })json");
  play.start_map("@....F\n######\n######", "spawn F flag");
  const auto shown_after = [&](int ticks) {
    play.hold(ticks);
    const Canvas& canvas = play.session().scene().draw(keyboard_labels);
    std::string shown;
    std::ranges::copy_if(canvas.pixels(), std::back_inserter(shown),
                         [](Colour c) { return c >= '1' && c <= '3'; });
    return shown;
  };
  CHECK(shown_after(5) == "1");
  CHECK(shown_after(1) == "2");
  CHECK(shown_after(17) == "2");
  CHECK(shown_after(2) == "3");
  CHECK(shown_after(60) == "");
}

TEST_CASE("the camera follows the hero, and a click finds it") {
  Sandbox play;
  play.start_map("@" + std::string(99, '.') + "\n" + std::string(100, '#'));
  play.hold(300, {right});
  Scene& scene = play.session().scene();
  CHECK(scene.character_at({Canvas::width / 2 - 12, Canvas::height - 14}) == 0U);
  CHECK(!scene.character_at({20, 20}));
}

}  // namespace
}  // namespace demo::test
