// A boss whose attacks are coroutines: they read from top to bottom, and stop cleanly when it dies.
#include <chrono>
#include <cstdio>
#include <thread>

#include "flinch/completion.hpp"
#include "flinch/flinch.hpp"

using namespace std::chrono_literals;

namespace {

struct Boss {
  void say(const char* what) const { std::printf("%2d %s\n", frame, what); }

  int frame = 0;
  /// Worked out on another thread.
  flinch::Completion<int> path_length;
};

struct Parry {};

using Self = flinch::Routine<Boss>;

/// Something that must be undone however the attack ends.
struct Glow {
  explicit Glow(const Boss& boss) { boss.say("glow on"); }
  Glow(const Glow&) = delete;
  Glow& operator=(const Glow&) = delete;
  ~Glow() { std::printf("   glow off\n"); }
};

flinch::Task wake_up(Self self) {
  self.context().say("yawns");
  co_await self.wait(200ms);
  self.context().say("is awake");
}

flinch::Task chase(Self self) {
  const int steps = co_await self.context().path_length;
  for (int step = 0; step < steps; ++step) {
    self.context().say("takes a step");
    co_await self.next_tick();
  }
  self.change_to("Attack");
}

flinch::Task swing(Self self) {
  self.context().say("winds up");
  co_await self.wait(200ms);
  self.context().say("swings");
}

flinch::Task attack(Self self) {
  const Glow glow{self.context()};
  co_await swing(self);
  co_await self.message<Parry>();
  self.context().say("is parried");
  co_await swing(self);
}

flinch::Task play_music(Self self) {
  co_await self.entered("Attack");
  self.context().say("(drums)");
  co_await self.entered("Dead");
  self.context().say("(fanfare)");
}

}  // namespace

int main() {
  flinch::Builder<Boss> b;
  auto seen = b.boolean("seen");
  auto hp = b.integer("hp", 3);

  auto brain = b.layer("Brain");
  brain.state("Asleep").exit(wake_up).to("Chase").when(seen);
  brain.state("Chase").run(chase);
  brain.state("Attack").run(attack);
  brain.state("Dead").enter([](Boss& boss) { boss.say("falls"); });
  brain.to("Dead").when(hp <= 0).priority(1);
  b.layer("Music").run(play_music);

  const auto definition = b.build();
  if (!definition) {
    std::fputs(to_string(definition.diagnostics()).c_str(), stderr);
    return 1;
  }
  Boss boss;
  flinch::ReactionController controller{*definition};
  controller.set(seen, true);

  for (boss.frame = 1; boss.frame <= 12; ++boss.frame) {
    if (boss.frame == 2 && controller.try_change_to(boss, "Attack") == flinch::Status::changing) {
      boss.say("cannot be hurried");
    }
    if (boss.frame == 4) std::thread{[result = boss.path_length] { result.complete(2); }}.join();
    if (boss.frame == 10) controller.send(boss, Parry{});
    if (boss.frame == 11) controller.set(hp, 0);
    controller.tick(boss, 100ms);
  }
}
