#include <span>
#include <utility>

#include "flinch/controller.hpp"
#include "flinch/inputs.hpp"
#include "flinch/io.hpp"
#include "flinch/registry.hpp"
#include "flinch/rehearsal.hpp"
#include "harness.hpp"

namespace bench {
namespace {

using Hero = flinch::ReactionController<Counts>;

/// Has every leaf call a function of its own name on entry.
void count_entries(flinch::model::State& state) {
  if (state.states.empty()) state.enter.emplace_back(state.name.text);
  for (flinch::model::State& child : state.states) count_entries(child);
}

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
  const auto original = flinch::rehearse(*flinch::io::load(FLINCH_HERO_FILE));
  const flinch::model::State tree = std::exchange(layer, {.name = layer.name});
  for (std::size_t index = 0; index < copies; ++index) {
    flinch::model::State& copy = layer.states.emplace_back(tree);
    layer.initial = copy.name = "Copy" + std::to_string(index);
    qualify(qualify, copy, copy.name.text, *original);
  }
}

/// A function of its own for each, as a game would have.
template <class Counted, std::size_t... Index>
void bind_counters(flinch::Registry& registry, const auto& name_of, std::index_sequence<Index...> /*all*/) {
  (registry.function(std::string{name_of(Index)},
                     [](Counts& counts) { counts.count(static_cast<Counted>(Index)); }),
   ...);
}

flinch::Definition<Counts> load_hero(std::size_t copies) {
  flinch::Model model = *flinch::io::load(FLINCH_HERO_FILE);
  flinch::Registry registry;
  bind_counters<Reaction>(
      registry, [&](std::size_t i) { return model.reactions[i].run.front().text; },
      std::make_index_sequence<reaction_names.size()>{});
  bind_counters<Leaf>(
      registry, [](std::size_t i) { return leaf_names[i]; }, std::make_index_sequence<leaf_names.size()>{});
  count_entries(model.layers.front());
  if (copies > 1) multiply(model.layers.front(), copies);
  return *flinch::compile<Counts>(model, registry);
}

/// Takes an agent's input in one call, with its buttons packed in a word.
class AllAtOnce {
 public:
  struct Row {
    std::uint32_t flags;
    std::int32_t hp;
    float vx;
    float vy;
  };

  explicit AllAtOnce(const flinch::AnyDefinition& hero)
      : inputs_(*Inputs::find(
            hero, {"grounded", "left", "right", "on_wall", "crouch", "jump", "attack", "dash", "hit"},
            {"hp", "vx", "vy"})) {}

  static Row lay_out(const Input& in) {
    std::uint32_t flags = 0;
    for (const bool flag :
         {in.hit, in.dash, in.attack, in.jump, in.crouch, in.on_wall, in.right, in.left, in.grounded}) {
      flags = flags << 1U | (flag ? 1U : 0U);
    }
    return {flags, in.hp, in.vx, in.vy};
  }

  void feed(Hero& hero, const Row& row) const { inputs_.set(hero, row.flags, row.hp, row.vx, row.vy); }

 private:
  using Inputs = flinch::Inputs<flinch::Int, flinch::Float, flinch::Float>;

  Inputs inputs_;
};

/// Takes it in twelve calls.
class OneAtATime {
 public:
  using Row = Input;

  explicit OneAtATime(const flinch::AnyDefinition& hero) : hero_(hero) {}

  static Row lay_out(const Input& in) { return in; }

  void feed(Hero& hero, const Input& in) const {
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

template <class Feeder, std::size_t Copies = 1>
class Controllers final : public Contender {
 public:
  explicit Controllers(const Workload& workload) : agents_(workload.agents()) {
    rows_.reserve(workload.ticks() * agents_);
    for (std::size_t tick = 0; tick < workload.ticks(); ++tick) {
      for (const Input& input : std::span{workload.inputs(tick), agents_})
        rows_.push_back(Feeder::lay_out(input));
    }
  }

  void reset() override {
    heroes_.clear();
    heroes_.reserve(agents_);
    Counts uncounted;
    while (heroes_.size() < agents_) heroes_.emplace_back(definition_).start(uncounted);
  }

  void run(Counts& counts) override {
    const std::span heroes{heroes_};
    for (auto row = rows_.cbegin(), end = rows_.cend(); row != end;) {
      for (Hero& hero : heroes) {
        feeder_.feed(hero, *row++);
        hero.tick(counts, 1.0 / ticks_per_second);
      }
    }
  }

 private:
  std::size_t agents_;
  flinch::Definition<Counts> definition_ = load_hero(Copies);
  Feeder feeder_{definition_};
  std::vector<typename Feeder::Row> rows_;
  std::vector<Hero> heroes_;
};

const bool entered = enter<Controllers<AllAtOnce>>("controller", {1, 1024, 102400}) &&
                     enter<Controllers<OneAtATime>>("controller_12_calls", {1, 1024}) &&
                     enter<Controllers<AllAtOnce, 10>>("controller_tree_x10", {1024}) &&
                     enter<Controllers<AllAtOnce, 100>>("controller_tree_x100", {1024});

}  // namespace
}  // namespace bench
