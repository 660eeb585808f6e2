// Game flow as a stack of screens. It is a controller of its own, and the world is ticked only in play.
#include <cstdio>
#include <string>

#include "flinch/flinch.hpp"

namespace {

enum class Screen { play, pause, options, game_over };

struct World {
  int steps = 0;
};

const char* to_word(flinch::Cause cause) {
  switch (cause) {
    case flinch::Cause::start: return "start";
    case flinch::Cause::push: return "push";
    case flinch::Cause::pop: return "pop";
    case flinch::Cause::replace: return "replace";
    default: return "change";
  }
}

struct Play {
  static void enter(World& world, flinch::Step& step) {
    if (step.cause() != flinch::Cause::pop) world = World{};
    std::printf("  music on (%s)\n", to_word(step.cause()));
  }
  static void update(World& world) { ++world.steps; }
  static void exit(flinch::Step& step) { std::printf("  music off (%s)\n", to_word(step.cause())); }
};

}  // namespace

int main() {
  flinch::Builder<World> b;
  auto screens = b.layer("Flow").stack(4);
  screens.state<Play>(Screen::play, "Play");
  screens.state(Screen::pause, "Pause");
  screens.state(Screen::options, "Options");
  screens.state(Screen::game_over, "GameOver");

  const auto definition = b.build();
  if (!definition) {
    std::fputs(to_string(definition.diagnostics()).c_str(), stderr);
    return 1;
  }

  World world;
  flinch::ReactionController flow{*definition};
  const auto frame = [&](const char* what) {
    flow.tick(world, 1 / 60.F);
    const std::string beneath = flow.peek() ? " over " + std::string{definition->name(flow.peek())} : "";
    std::printf("%-9s %s%s, depth %d, world at step %d\n", what,
                std::string{definition->name(flow.current())}.c_str(), beneath.c_str(),
                static_cast<int>(flow.stack_depth()), world.steps);
  };

  frame("start");
  frame("play");
  flow.push(world, Screen::pause);
  frame("pause");
  flow.push(world, Screen::options);
  frame("options");
  flow.pop(world);
  frame("back");
  flow.pop(world);
  frame("resume");

  flow.push(world, Screen::pause);
  flow.clear_stack(world);
  flow.replace(world, Screen::game_over);
  frame("give up");
  flow.replace(world, Screen::play);
  frame("restart");
}
