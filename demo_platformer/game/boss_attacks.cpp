// Each attack is a coroutine. Leaving its state cancels it, and a rewind starts it over.
#include "flinch/coroutine.hpp"
#include "flinch/registry.hpp"
#include "game/bindings.hpp"
#include "game/stage.hpp"

namespace demo {
namespace {

using flinch::Duration;
using flinch::Members;
using flinch::Task;
using Boss = flinch::Routine<Actor>;

/// Gives the player fair warning.
Task wind_up_for(Boss boss, Duration time) {
  boss.set("dazed", false);  // A rewind may have come back to the middle of an attack.
  boss.set("winding_up", true);
  boss.context().body.velocity.x = 0;
  boss.context().facing = towards_hero(boss.context());
  co_await boss.wait(time);
  boss.set("winding_up", false);
}

struct Slam {
  Duration wind_up = 0.6;

  static void describe(Members<Slam>& m) { m.field("wind_up", &Slam::wind_up); }

  Task execute(Boss boss) const {
    co_await wind_up_for(boss, wind_up);

    constexpr float seconds_aloft = 0.8F;
    constexpr float farthest = 130;
    Body& body = boss.context().body;
    const auto gap =
        static_cast<float>(boss.context().stage->hero().body.box.centre().x - body.box.centre().x);
    body.velocity = {std::clamp(gap, -farthest, farthest) / seconds_aloft, -280};
    co_await boss.until([&] { return is_grounded(boss.context()); });

    boss.context().body.velocity.x = 0;
    boss.fire("impact");
    co_await boss.wait(0.5);
    boss.fire("done");
  }
};

struct Volley {
  Duration wind_up = 0.6;
  int shots = 4;

  static void describe(Members<Volley>& m) {
    m.field("wind_up", &Volley::wind_up);
    m.field("shots", &Volley::shots).range(1, 20);
  }

  Task execute(Boss boss) const {
    co_await wind_up_for(boss, wind_up);
    for (int shot = 0; shot < shots; ++shot) {
      shoot(boss.context(), {static_cast<float>(35 + 28 * shot), -180}, 12, 280, true);
      co_await boss.wait(0.22);
    }
    boss.fire("done");
  }
};

struct Charge {
  Duration wind_up = 0.8;
  float speed = 150;
  Duration daze = 1.8;

  static void describe(Members<Charge>& m) {
    m.field("wind_up", &Charge::wind_up);
    m.field("speed", &Charge::speed).range(10, 1000);
    m.field("daze", &Charge::daze).help("Seconds of helplessness after it hits the wall");
  }

  Task execute(Boss boss) const {
    co_await wind_up_for(boss, wind_up);

    boss.context().body.velocity.x = static_cast<float>(boss.context().facing) * speed;
    co_await boss.until([&] { return faces_wall(boss.context()); });

    boss.context().body.velocity = {static_cast<float>(boss.context().facing) * -40, -120};
    boss.fire("impact");
    boss.set("dazed", true);
    co_await boss.until([&] { return is_grounded(boss.context()); });

    boss.context().body.velocity.x = 0;
    co_await boss.wait(daze);
    boss.fire("done");
  }
};

}  // namespace

void bind_boss_attacks(flinch::Registry& registry) {
  registry.action("Slam", Slam{}, "Leaps at the hero and lands hard")
      .action("Volley", Volley{}, "Lobs embers ever farther")
      .action("Charge", Charge{}, "Runs until it hits a wall");
}

}  // namespace demo
