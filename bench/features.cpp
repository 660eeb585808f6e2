#include <algorithm>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "characters/hero.hpp"
#include "controllers.hpp"
#include "flinch/coroutine.hpp"
#include "flinch/explain.hpp"
#include "flinch/observer.hpp"
#include "plain_crowd.hpp"

// The hero with one feature added, as `feature/NAME/controller` and `feature/NAME/crowd`.
namespace bench {
namespace {

constexpr std::size_t agents = 1024;

template <class Item>
Item& named(std::vector<Item>& items, std::string_view name) {
  const auto found = std::ranges::find_if(items, [&](const Item& item) { return item.name.text == name; });
  if (found == items.end()) throw std::runtime_error{"the hero has no " + std::string{name}};
  return *found;
}

flinch::model::State& alive(flinch::Model& hero) { return named(hero.layers.front().states, "Alive"); }

template <void (&Edit)(flinch::Model&)>
CountingModel hero_with() {
  flinch::Model hero = Hero::model();
  Edit(hero);
  return CountingModel{std::move(hero)};
}

CountingModel plain_hero() { return CountingModel{Hero::model()}; }

void jump_buffer(flinch::Model& hero) { named(hero.parameters, "jump").buffer = 0.1; }

void coyote_time(flinch::Model& hero) {
  named(hero.reactions, "Jump").when = "jump && within(grounded, 0.1)";
}

void steering_group(flinch::Model& hero) {
  named(hero.reactions, "MoveLeft").group = named(hero.reactions, "MoveRight").group = "steer";
}

void do_while_alive(flinch::Model& hero) { alive(hero).run = {"breathe"}; }

void facing_layer(flinch::Model& hero) {
  hero.layers.push_back(
      {.name = "Facing",
       .states = {{.name = "Right", .transitions = {{.when = "left && !right", .target = "Left"}}},
                  {.name = "Left", .transitions = {{.when = "right && !left", .target = "Right"}}}}});
}

/// An attack ends in whichever state on the ground it began in.
void history_after_attack(flinch::Model& hero) {
  for (flinch::model::State& blow : named(alive(hero).states, "Combat").states) {
    blow.transitions.back().target = "Grounded";
    blow.transitions.back().history = flinch::model::History::shallow;
  }
}

/// A message hurts it, where the trigger did.
void hit_message(flinch::Model& hero) {
  hero.messages.push_back({.name = "struck", .fields = {{"damage", flinch::ParameterType::integer}}});
  alive(hero).transitions.back() = {
      .on = "struck", .when = "struck.damage > 0", .target = "Hurt", .reenter = true};
}

/// Stamina grows back each tick, and a jump needs and spends it.
void stamina(flinch::Model& hero) {
  hero.parameters.push_back({.name = "stamina", .type = flinch::ParameterType::real});
  alive(hero).run = {"stamina = min(stamina + 20 * dt, 100)"};
  flinch::model::Reaction& jump = named(hero.reactions, "Jump");
  jump.when = "jump && grounded && stamina >= abs(vx) * 2";
  jump.run.emplace_back("stamina -= abs(vx) * 2");
}

/// A jump uses up a charge, which comes back on a beat.
void pulse(flinch::Model& hero) {
  hero.parameters.push_back({.name = "charged"});
  alive(hero).transitions.push_back({.when = "every(0.25)", .run = {"charged = true"}});
  flinch::model::Reaction& jump = named(hero.reactions, "Jump");
  jump.when = "jump && grounded && charged";
  jump.run.emplace_back("charged = false");
}

void locked_attack(flinch::Model& hero) { named(alive(hero).states, "Combat").locked = "!after(8 frames)"; }

void weighted_attack(flinch::Model& hero) {
  named(alive(hero).states, "Grounded").transitions[2] = {.when = "attack",
                                                          .targets = {{"Attack", "3"}, {"Combo", "hp"}}};
}

void deferred_hit(flinch::Model& hero) {
  hit_message(hero);
  named(alive(hero).states, "Combat").defer = {"struck"};
}

/// The conditions read nine flags and ten comparisons. More bools, any of which would stop a reaction,
/// make 65.
void facts_65(flinch::Model& hero) {
  for (std::size_t fact = 19; fact < 65; ++fact) {
    const std::string name = "curse_" + std::to_string(fact);
    hero.parameters.push_back({.name = name});
    flinch::model::Text& when = hero.reactions[fact % hero.reactions.size()].when;
    when = when.text + " && !" + name;
  }
}

flinch::Task wait_a_day(flinch::Routine<Actor> self) { co_await self.wait(24.0 * 60 * 60); }

CountingModel hero_with_coroutine() {
  CountingModel hero = plain_hero();
  hero.registry.function("wait_a_day", wait_a_day);
  hero.model.layers.front().run = {"wait_a_day"};
  return hero;
}

class Observed final : public Controllers<Hero> {
 public:
  using Controllers::Controllers;

  void reset() override {
    Controllers::reset();
    for (Controller& controller : holders()) controller.add_observer(observer);
  }

 private:
  struct EmptyObserver final : flinch::Observer {
    void on_event(const flinch::Event& /*event*/, flinch::Step& /*step*/) override {}
  };

  static inline EmptyObserver observer;
};

/// Each agent has a recorder of its own, which keeps the latest tick.
class Recorded final : public Controllers<Hero> {
 public:
  using Controllers::Controllers;

  void reset() override {
    recorders_.clear();
    Controllers::reset();
    for (Controller& controller : holders()) recorders_.emplace_back().attach(controller);
  }

 private:
  std::vector<flinch::Recorder> recorders_;
};

using MakeModel = CountingModel (*)();

/// What controllers count. Throws if that is what they count without the feature, which is then not in use.
Outcome changed_outcome(const std::string& feature, const CountingModel& model) {
  const Outcome& plain = switch_outcome<Hero>(agents);
  Outcome outcome{plain.agent_ticks, {}, model.names};
  Controllers<Hero> controllers{workload_for<Hero>(agents), model};
  controllers.reset();
  controllers.run(outcome.counts);
  if (differences(outcome.counts, plain.counts, outcome.names).empty())
    throw std::runtime_error{"the feature " + feature + " changes no count"};
  return outcome;
}

template <class Entrant>
bool enter_row(const std::string& name, MakeModel model, const Expect& expect = switch_outcome<Hero>) {
  const auto make = [model](std::size_t size) {
    return std::make_unique<Entrant>(workload_for<Hero>(size), model());
  };
  return enter("feature/" + name, {agents}, make, expect);
}

bool enter_both(const std::string& feature, MakeModel model, const Expect& expect = switch_outcome<Hero>) {
  return enter_row<Controllers<Hero>>(feature + "/controller", model, expect) &&
         enter_row<PlainCrowd<Hero>>(feature + "/crowd", model, expect);
}

/// For a feature that changes what the hero does. No switch has it, so the crowd is held to the controllers.
bool enter_changed(const std::string& feature, MakeModel model) {
  return enter_both(feature, model,
                    [feature, model, known = std::make_shared<std::optional<Outcome>>()](std::size_t) {
                      if (!*known) *known = changed_outcome(feature, model());
                      return **known;
                    });
}

const bool entered =
    enter_both("none", plain_hero) && enter_changed("buffer", hero_with<jump_buffer>) &&
    enter_changed("window", hero_with<coyote_time>) && enter_changed("group", hero_with<steering_group>) &&
    enter_changed("do", hero_with<do_while_alive>) && enter_changed("layer", hero_with<facing_layer>) &&
    enter_changed("history", hero_with<history_after_attack>) &&
    enter_changed("message", hero_with<hit_message>) && enter_changed("arithmetic", hero_with<stamina>) &&
    enter_changed("every", hero_with<pulse>) && enter_changed("lock", hero_with<locked_attack>) &&
    enter_changed("weights", hero_with<weighted_attack>) && enter_changed("defer", hero_with<deferred_hit>) &&
    enter_both("facts_65", hero_with<facts_65>) &&
    enter_row<Controllers<Hero>>("coroutine/controller", hero_with_coroutine) &&
    enter_row<Observed>("observer/controller", plain_hero) &&
    enter_row<Recorded>("recorder/controller", plain_hero);

}  // namespace
}  // namespace bench
