// Actions and decisions are registered once, and pluggable.flinch.json composes an enemy from them.
// With --print-types, it prints the registry for `flinch check --types` and the editor.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string_view>
#include <vector>

#include "flinch/flinch.hpp"
#include "flinch/io.hpp"

namespace {

struct Enemy {
  float x = 0;
  float player_x = 20;
  int hit_points = 10;

  void walk_towards(float target, float distance) { x += std::clamp(target - x, -distance, distance); }
};

struct Patrol {
  flinch::Number speed = 1;
  std::vector<float> waypoints{};

  static void describe(flinch::Members<Patrol>& members) {
    members.field("speed", &Patrol::speed).range(0, 10).help("Metres a second.");
    members.field("waypoints", &Patrol::waypoints).range(-100, 100).help("Visited in a loop.");
  }

  struct Data {
    std::size_t reached = 0;
    static void describe(flinch::Members<Data>& members) { members.save("reached", &Data::reached); }
  };

  void execute(Enemy& enemy, Data& data, flinch::Step& step) const {
    if (waypoints.empty()) return;
    const float target = waypoints[data.reached % waypoints.size()];
    enemy.walk_towards(target, speed(step) * step.dt());
    if (enemy.x == target) ++data.reached;
  }
};

// A negative speed runs away.
struct Chase {
  float speed = 2;

  static void describe(flinch::Members<Chase>& members) {
    members.field("speed", &Chase::speed).range(-10, 10);
  }

  void execute(Enemy& enemy, float dt) const {
    enemy.x += enemy.player_x > enemy.x ? speed * dt : -speed * dt;
  }
};

struct PlayerNear {
  float range = 5;

  static void describe(flinch::Members<PlayerNear>& members) {
    members.field("range", &PlayerNear::range).range(0, 50);
  }

  bool operator()(const Enemy& enemy) const { return std::abs(enemy.player_x - enemy.x) <= range; }
};

// Works on any context that has hit points.
template <class Context>
struct HealthBelow {
  int threshold = 1;

  static void describe(flinch::Members<HealthBelow>& members) {
    members.field("threshold", &HealthBelow::threshold).range(1, 100);
  }

  bool operator()(const Context& context) const { return context.hit_points < threshold; }
};

template <class T>
int fail(const flinch::Result<T>& result) {
  std::fputs(to_string(result.diagnostics()).c_str(), stderr);
  return 1;
}

}  // namespace

int main(int argc, char** argv) {
  flinch::Registry registry;
  registry.action("Patrol", Patrol{}, "Walks between waypoints.");
  registry.action("Chase", Chase{}, "Runs at the player.");
  registry.decision("PlayerNear", PlayerNear{});
  registry.decision("HealthBelow", HealthBelow<Enemy>{});
  if (argc > 1 && std::string_view{argv[1]} == "--print-types") {
    std::fputs(flinch::io::to_text(registry.catalog()).c_str(), stdout);
    return 0;
  }

  const auto model = flinch::io::load(argc > 1 ? argv[1] : EXAMPLES_FOLDER "/pluggable.flinch.json");
  if (!model) return fail(model);
  const auto definition = flinch::compile<Enemy>(*model, registry);
  if (!definition) return fail(definition);

  // One definition, two agents: Patrol's speed is tied to the parameter "pace".
  for (const float pace : {1.F, 2.F}) {
    Enemy enemy;
    flinch::ReactionController controller{*definition};
    controller.set("pace", pace);
    std::printf("pace %.0f:", pace);
    for (int second = 1; second <= 7; ++second) {
      if (second == 4) enemy.player_x = enemy.x + 4;
      if (second == 5) enemy.hit_points = 2;
      controller.tick(enemy, 1.0);
      std::printf("  %s %.0f", std::string{definition->name(controller.current())}.c_str(), enemy.x);
    }
    std::puts("");
  }
}
