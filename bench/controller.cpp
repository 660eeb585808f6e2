#include <utility>

#include "characters/beetle.hpp"
#include "characters/demo_hero.hpp"
#include "characters/hero.hpp"
#include "controllers.hpp"
#include "flinch/rehearsal.hpp"

// The contenders with a controller for each agent.
namespace bench {
namespace {

/// Puts `copies` of the layer's states side by side. The last is the initial one, and the only one to run.
void multiply(flinch::model::State& layer, std::size_t copies) {
  const auto qualify = [](const auto& self, flinch::model::State& state, const std::string& copy,
                          const flinch::AnyDefinition& original) -> void {
    for (flinch::model::Transition& transition : state.transitions) {
      const std::string path = original.path(transition.target.text);
      transition.target = copy + path.substr(path.find('/'));
    }
    for (flinch::model::State& child : state.states) self(self, child, copy, original);
  };
  const auto original = must(flinch::rehearse(Hero::model()));
  const flinch::model::State tree = std::exchange(layer, {.name = layer.name});
  for (std::size_t index = 0; index < copies; ++index) {
    flinch::model::State& copy = layer.states.emplace_back(tree);
    layer.initial = copy.name = "Copy" + std::to_string(index);
    qualify(qualify, copy, copy.name.text, original);
  }
}

template <std::size_t Copies>
class LargerTree final : public Controllers<Hero> {
 public:
  explicit LargerTree(const Workload<Hero>& workload) : Controllers(workload, model()) {}

 private:
  static CountingModel model() {
    CountingModel hero{Hero::model()};
    multiply(hero.model.layers.front(), Copies);
    return hero;
  }
};

/// Gives the hero its input in twelve calls.
class OneAtATime {
 public:
  explicit OneAtATime(const flinch::AnyDefinition& hero) : hero_(hero) {}

  static Hero::Input lay_out(const Hero::Input& in) { return in; }

  void feed(Controller& hero, const Hero::Input& in) const {
    hero.set(grounded_, in.grounded);
    hero.set(left_, in.left);
    hero.set(right_, in.right);
    hero.set(on_wall_, in.on_wall);
    hero.set(crouch_, in.crouch);
    if (in.jump) hero.fire(jump_);
    if (in.attack) hero.fire(attack_);
    if (in.dash) hero.fire(dash_);
    if (in.hit) hero.fire(hit_);
    hero.set(hp_, in.hp);
    hero.set(vx_, in.vx);
    hero.set(vy_, in.vy);
  }

 private:
  flinch::AnyDefinition hero_;
  flinch::Bool grounded_ = *hero_.parameter<flinch::Bool>("grounded");
  flinch::Bool left_ = *hero_.parameter<flinch::Bool>("left");
  flinch::Bool right_ = *hero_.parameter<flinch::Bool>("right");
  flinch::Bool on_wall_ = *hero_.parameter<flinch::Bool>("on_wall");
  flinch::Bool crouch_ = *hero_.parameter<flinch::Bool>("crouch");
  flinch::Trigger jump_ = *hero_.parameter<flinch::Trigger>("jump");
  flinch::Trigger attack_ = *hero_.parameter<flinch::Trigger>("attack");
  flinch::Trigger dash_ = *hero_.parameter<flinch::Trigger>("dash");
  flinch::Trigger hit_ = *hero_.parameter<flinch::Trigger>("hit");
  flinch::Int hp_ = *hero_.parameter<flinch::Int>("hp");
  flinch::Float vx_ = *hero_.parameter<flinch::Float>("vx");
  flinch::Float vy_ = *hero_.parameter<flinch::Float>("vy");
};

const bool entered = enter<Controllers<Hero>>("controller", {1, 1024, 102400}) &&
                     enter<Controllers<Hero, OneAtATime>>("controller_12_calls", {1, 1024}) &&
                     enter<LargerTree<10>>("controller_tree_x10", {1024}) &&
                     enter<LargerTree<100>>("controller_tree_x100", {1024}) &&
                     enter<Controllers<DemoHero>>("controller", {1, 1024}) &&
                     enter<Controllers<Beetle>>("controller", {1, 1024});

}  // namespace
}  // namespace bench
