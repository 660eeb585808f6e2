// A knight whose states are classes in a tree, with the game's own enum as their ids.
#include <cstdio>
#include <string>

#include "flinch/flinch.hpp"

namespace {

enum class Stance { alive, walking, resting, staggered, dead };

struct Knight {
  int stamina = 2;
};

struct Blow {
  int force = 0;
};

std::string name_of(const flinch::Agent& agent, flinch::State state) {
  return state ? std::string{agent.definition().name(state)} : "nothing";
}

struct Alive {
  static void update(Knight& knight) { ++knight.stamina; }

  static void struck(const Blow& blow, flinch::Step& step) {
    step.change_to(blow.force > 5 ? Stance::dead : Stance::staggered, blow);
  }
  using Handlers = flinch::On<&Alive::struck>;

  static void exit(flinch::Step& step) {
    std::printf("  Alive gives way to %s\n", name_of(step, step.to()).c_str());
  }
};

// Its update extends that of Alive, which runs first.
struct Walking {
  static constexpr auto parent = Stance::alive;

  void update(Knight& knight, flinch::Step& step) {
    metres += 2 * step.dt();
    knight.stamina -= 2;
    if (knight.stamina <= 0) step.change_to(Stance::resting);
  }

  // Each agent has its own.
  float metres = 0;
  static void describe(flinch::Members<Walking>& members) { members.save("metres", &Walking::metres); }
};

struct Resting {
  static constexpr auto parent = Stance::alive;

  static void enter(flinch::Step& step) {
    std::printf("  Resting after %s\n", name_of(step, step.from()).c_str());
  }
};

// Its update overrides that of Alive, so stamina does not come back.
struct Staggered {
  static constexpr auto parent = Stance::alive;
  static constexpr bool overrides_parent = true;

  void enter(flinch::Step& step) {
    const Blow* blow = step.argument<Blow>();
    seconds_left = blow != nullptr ? 0.5F * static_cast<float>(blow->force) : 0;
    std::printf("  Staggered for %.1f s\n", seconds_left);
  }
  void update(flinch::Step& step, float dt) {
    seconds_left -= dt;
    if (seconds_left <= 0) step.change_to(Stance::walking);
  }

  float seconds_left = 0;
  static void describe(flinch::Members<Staggered>& members) {
    members.save("seconds_left", &Staggered::seconds_left);
  }
};

}  // namespace

int main() {
  flinch::Builder<Knight> b;
  auto body = b.layer("Body");
  body.state<Alive>(Stance::alive, "Alive");
  body.state<Walking>(Stance::walking, "Walking");
  body.state<Resting>(Stance::resting, "Resting");
  body.state<Staggered>(Stance::staggered, "Staggered");
  body.state(Stance::dead, "Dead");

  const auto definition = b.build();
  if (!definition) {
    std::fputs(to_string(definition.diagnostics()).c_str(), stderr);
    return 1;
  }
  for (const flinch::State child : definition->children(Stance::alive)) {
    std::printf("%s is under %s\n", definition->path(child).c_str(),
                definition->path(definition->parent(child)).c_str());
  }

  Knight knight;
  flinch::ReactionController controller{*definition};
  for (int frame = 1; frame <= 7; ++frame) {
    if (frame == 4) controller.send(knight, Blow{2});
    if (frame == 7) controller.send(knight, Blow{9});
    controller.tick(knight, 0.5);
    std::printf("%d: %s (was %s), alive for %.1f s, stamina %d\n", frame,
                name_of(controller, controller.current()).c_str(),
                name_of(controller, controller.previous()).c_str(),
                controller.time_in(Stance::alive).seconds(), knight.stamina);
  }
  std::printf("%s after %.0f m\n", controller.is_active(Stance::dead) ? "Fell" : "Stands",
              flinch::data_of<Walking>(controller, Stance::walking)->metres);
}
