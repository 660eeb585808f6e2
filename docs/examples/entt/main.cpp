// flinch in EnTT. A few guards have a controller each, as a component. Thousands of villagers are one crowd,
// which reads the pages of their storage in place.
#include <algorithm>
#include <cstdio>
#include <entt/entity/registry.hpp>
#include <flinch/crowd.hpp>
#include <flinch/flinch.hpp>
#include <vector>

namespace {

constexpr float dt = 1 / 8.F;

struct Position {
  float x = 0;
};

/// What a guard's callbacks work on. The system makes one for each call.
struct Guard {
  Position& position;
};

class Guards {
 public:
  Guards() : alarm_(builder_.boolean("alarm")) {
    auto duty = builder_.layer("Duty");
    auto stand = duty.state("Stand");
    stand.to(duty.state("Run").run([](Guard& guard, float seconds) { guard.position.x += 4 * seconds; }))
        .when(alarm_);
  }

  void spawn(entt::registry& world, std::initializer_list<float> places) const {
    const flinch::Definition<Guard> definition = *builder_.build();
    for (const float x : places) {
      const entt::entity guard = world.create();
      world.emplace<Position>(guard, x);
      world.emplace<Brain>(guard, definition);
    }
  }

  void update(entt::registry& world, bool alarm) const {
    world.view<Brain, Position>().each([&](Brain& brain, Position& position) {
      Guard guard{position};
      brain.set(alarm_, alarm);
      brain.tick(guard, dt);
    });
  }

 private:
  using Brain = flinch::ReactionController<Guard>;

  flinch::Builder<Guard> builder_;
  flinch::Bool alarm_;
};

struct Senses {
  float danger = 0;
};

/// An agent's index in the crowd is its entity's index in the storage of `Senses`.
class Villagers {
 public:
  explicit Villagers(entt::registry& world)
      : senses_(world.storage<Senses>()), danger_(builder_.real("danger")), crowd_(make_crowd()) {
    added_ = world.on_construct<Senses>().connect<&Villagers::add>(*this);
    removed_ = world.on_destroy<Senses>().connect<&Villagers::remove>(*this);
  }

  void update() {
    constexpr std::size_t page_size = entt::component_traits<Senses>::page_size;
    for (std::size_t first = 0; first < senses_.size(); first += page_size) {
      const std::span page{senses_.raw()[first / page_size], std::min(page_size, senses_.size() - first)};
      crowd_.set(danger_, {page, &Senses::danger}, first);
    }
    crowd_.tick(dt);
  }

  [[nodiscard]] std::vector<entt::entity> in(std::string_view state) const {
    std::vector<entt::entity> found;
    crowd_.active(state).for_each([&](std::uint32_t index) { found.push_back(senses_.data()[index]); });
    return found;
  }

 private:
  flinch::Crowd<> make_crowd() {
    auto mind = builder_.layer("Mind");
    mind.state("Work").to("Flee").when(danger_ > 0.5F);
    mind.state("Flee").to("Gone").when(flinch::after(1.0));
    mind.state("Gone");
    return *flinch::Crowd<>::create(*builder_.build());
  }

  void add() { crowd_.add(); }

  /// EnTT fills the gap with its last component, so the crowd does the same with its last agent.
  void remove(entt::registry& /*world*/, entt::entity entity) {
    const flinch::AgentId last = crowd_.at(senses_.size() - 1);
    crowd_.visit(last,
                 [&](flinch::AnyController& agent) { static_cast<void>(take_checkpoint(agent, moved_)); });
    crowd_.visit(crowd_.at(senses_.index(entity)),
                 [&](flinch::AnyController& agent) { static_cast<void>(restore_checkpoint(agent, moved_)); });
    crowd_.remove(last);
  }

  entt::storage_for_t<Senses>& senses_;
  flinch::Builder<> builder_;
  flinch::Float danger_;
  flinch::Crowd<> crowd_;
  flinch::Checkpoint moved_;
  entt::scoped_connection added_;
  entt::scoped_connection removed_;
};

}  // namespace

int main() {
  entt::registry world;
  const Guards guards;
  guards.spawn(world, {0, 10});
  Villagers villagers{world};
  for (int index = 0; index < 3000; ++index) world.emplace<Senses>(world.create());

  for (unsigned tick = 1; tick <= 24; ++tick) {
    // Danger reaches a third of the villagers at once, and another sixth later.
    for (const auto [entity, senses] : world.view<Senses>().each()) {
      if (entt::to_entity(entity) % 3 == 0 || (tick > 6 && entt::to_entity(entity) % 6 == 1))
        senses.danger = 1;
    }
    villagers.update();
    const std::vector<entt::entity> fleeing = villagers.in("Flee");
    guards.update(world, !fleeing.empty());
    const auto in_danger =
        std::ranges::count(fleeing, 1.F, [&](entt::entity one) { return world.get<Senses>(one).danger; });
    for (const entt::entity gone : villagers.in("Gone")) world.destroy(gone);
    if (tick % 6 == 0)
      std::printf("tick %u: %zu villagers, %zu fleeing, %td of them in danger\n", tick,
                  world.storage<Senses>().size(), fleeing.size(), in_danger);
  }
  for (const auto [guard, position] : world.view<Position>().each())
    std::printf("guard %u is at %g\n", entt::to_entity(guard), static_cast<double>(position.x));
}
