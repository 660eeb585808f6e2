#include <SDL.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "animate.hpp"
#include "behaviour.hpp"
#include "controls.hpp"
#include "flinch/io.hpp"
#include "load_rig.hpp"
#include "readout.hpp"
#include "shell/window.hpp"
#include "stage.hpp"

namespace skinned {
namespace {

using flinch::shell::Window;

struct Options {
  std::string file = DEFAULT_MODEL;
  Roles roles{};
  std::string screenshot{};
  std::vector<double> moments{7};
  int size = 640;
  bool no_panel = false;
};

struct Character {
  [[nodiscard]] std::vector<glm::vec3> vertices() const { return skin(rig, animate(controller, rig, masks)); }

  Rig rig;
  Masks masks;
  Controller controller;
};

void draw(Window& window, Stage& stage, const Character& character, const Options& options) {
  stage.draw(window.renderer(), character.rig.triangles, character.vertices());
  if (options.no_panel) return;
  // The panel takes a frame to find its size.
  window.begin_ui();
  show_panel(character.controller, options.screenshot.empty());
  window.discard_ui();
  window.begin_ui();
  show_panel(character.controller, options.screenshot.empty());
  window.end_ui();
}

void play(Window& window, Stage& stage, Character& character, const Options& options) {
  using Clock = std::chrono::steady_clock;
  SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
  for (Clock::time_point before = Clock::now();;) {
    Input input;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
        return;
      take_event(event, input);
    }
    take_held(input);
    const Clock::time_point now = Clock::now();
    tick(character.controller, input,
         std::chrono::duration<double>{now - std::exchange(before, now)}.count());
    draw(window, stage, character, options);
    window.present();
    std::this_thread::sleep_until(now + std::chrono::milliseconds{8});
  }
}

/// `shot.png` becomes `shot_007.png`.
std::string numbered(const std::string& path, int number) {
  const std::string extension = std::filesystem::path{path}.extension().string();
  std::string digits = std::to_string(number);
  if (digits.size() < 3) digits.insert(0, 3 - digits.size(), '0');
  return path.substr(0, path.size() - extension.size()) + '_' + digits + extension;
}

flinch::Result<void> photograph(Window& window, Stage& stage, Character& character, const Options& options) {
  int ticks = 0;
  int pictures = 0;
  for (const double moment : options.moments) {
    while (ticks < std::lround(moment * tour_rate))
      tick(character.controller, tour(++ticks), 1.0 / tour_rate);
    print_samples(character.controller, moment);
    draw(window, stage, character, options);
    const std::string path =
        options.moments.size() == 1 ? options.screenshot : numbered(options.screenshot, pictures++);
    if (flinch::Result<void> saved = window.save_png(path); !saved) return saved;
  }
  return {};
}

flinch::Result<void> show(Options options) {
  const flinch::Result<flinch::ClipFile> clips = flinch::io::load_clip_file(options.file);
  if (!clips) return clips.diagnostics();
  if (!clips->frames.empty())
    return flinch::Diagnostic{.message = "this is a sprite sheet, not glTF", .file = options.file};
  Rig rig = load_rig(options.file);
  Roles& roles = options.roles;
  guess_roles(roles, *clips, rig);
  Masks masks{{"", {}}, {upper_body, branch_mask(rig, find_joint(rig, roles.mask))}};
  const auto definition = build_behaviour(*clips, roles);
  if (!definition) return definition.diagnostics();
  std::printf("Playing --idle '%s' --walk '%s' --run '%s' --jump '%s' --wave '%s' --mask '%s'\n",
              roles.idle.c_str(), roles.walk.c_str(), roles.run.c_str(), roles.jump.c_str(),
              roles.wave.c_str(), roles.mask.c_str());

  const bool offscreen = !options.screenshot.empty();
  flinch::Result<Window> window = Window::open({.title = "flinch: a skinned character",
                                                .width = options.size,
                                                .height = options.size * 3 / 4,
                                                .offscreen = offscreen,
                                                .supersample = 2});
  if (!window) return window.diagnostics();
  Character character{std::move(rig), std::move(masks), Controller{*definition}};
  tick(character.controller, {}, 0);
  Stage stage{character.vertices()};
  if (offscreen) return photograph(*window, stage, character, options);
  play(*window, stage, character, options);
  return {};
}

}  // namespace
}  // namespace skinned

int main(int argc, char** argv) {
  skinned::Options options;
  CLI::App app(
      "A skinned character that flinch animates. Clips that are not named are guessed from the file's names.",
      "example_skinned");
  app.add_option("FILE", options.file, "A .glb or .gltf file with animations. Default: a mannequin.");
  app.add_option("--idle", options.roles.idle, "The animation for standing");
  app.add_option("--walk", options.roles.walk, "The animation for walking");
  app.add_option("--run", options.roles.run, "The animation for running");
  app.add_option("--jump", options.roles.jump, "The animation for jumping");
  app.add_option("--wave", options.roles.wave, "The animation for the upper body");
  app.add_option("--mask", options.roles.mask, "The joint at which the upper body begins");
  CLI::Option* screenshot = app.add_option(
      "--screenshot", options.screenshot, "Play a tour of 9 seconds with no display, and save a PNG picture");
  app.add_option("--at", options.moments,
                 "The tour's second to show. Several, with commas between, give numbered pictures.")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::Range(0.0, 3600.0))
      ->needs(screenshot)
      ->capture_default_str();
  app.add_option("--size", options.size, "The width in pixels")
      ->check(CLI::Range(64, 4096))
      ->capture_default_str();
  app.add_flag("--no-panel", options.no_panel, "Show only the character");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  std::ranges::sort(options.moments);

  flinch::Result<void> shown;
  try {
    shown = skinned::show(options);
  } catch (const std::exception& error) {
    shown = flinch::Diagnostic{.message = error.what(), .file = options.file};
  }
  std::fputs(to_string(shown.diagnostics()).c_str(), stderr);
  return shown ? 0 : 1;
}
