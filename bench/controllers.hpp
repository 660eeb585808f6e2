#pragma once

#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "counting_model.hpp"
#include "flinch/controller.hpp"
#include "flinch/inputs.hpp"
#include "harness.hpp"
#include "must.hpp"

namespace bench {

using Controller = flinch::ReactionController<Actor>;

/// Gives an agent its input in one call, with its buttons packed in a word.
template <class Character, class = std::make_index_sequence<Character::int_names.size()>,
          class = std::make_index_sequence<Character::float_names.size()>>
class AllAtOnce;

template <class Character, std::size_t... Int, std::size_t... Float>
class AllAtOnce<Character, std::index_sequence<Int...>, std::index_sequence<Float...>> {
 public:
  explicit AllAtOnce(const flinch::AnyDefinition& definition) : inputs_(find(definition)) {}

  static auto lay_out(const typename Character::Input& in) { return Character::lay_out(in); }

  void feed(Controller& controller, const auto& row) const {
    if constexpr (Character::flag_names.size() + sizeof...(Int) + sizeof...(Float) != 0)
      inputs_.set(controller, row.flags, row.ints[Int]..., row.floats[Float]...);
  }

 private:
  template <class Handle, std::size_t>
  using Each = Handle;
  using Inputs = flinch::Inputs<Each<flinch::Int, Int>..., Each<flinch::Float, Float>...>;

  static Inputs find(const flinch::AnyDefinition& definition) {
    const auto find_with = [&](auto... flags) {
      return Inputs::find(definition, {flags...},
                          {Character::int_names[Int]..., Character::float_names[Float]...});
    };
    return must(std::apply(find_with, Character::flag_names));
  }

  Inputs inputs_;
};

/// A controller for each agent, counting in callbacks.
template <class Played, class Feeder = AllAtOnce<Played>>
class Controllers : public Contender {
 public:
  using Character = Played;

  explicit Controllers(const Workload<Character>& workload,
                       const CountingModel& model = CountingModel{Character::model()})
      : workload_(workload), definition_(model.with_callbacks()), takes_hits_(!model.model.messages.empty()) {
    rows_.reserve(workload.ticks() * workload.agents());
    for (const auto& input : std::span{workload.inputs(0), workload.ticks() * workload.agents()})
      rows_.push_back(Feeder::lay_out(input));
  }

  void reset() override {
    controllers_.clear();
    controllers_.reserve(workload_.agents());
    Counts uncounted;
    Actor actor{&uncounted};
    for (std::size_t agent = 0; agent < workload_.agents(); ++agent) {
      controllers_.emplace_back(definition_).seed(agent);
      must(controllers_.back().start(actor));
    }
  }

  void run(Counts& counts) final { run_ticks(counts, 0, workload_.ticks()); }

  void run_ticks(Counts& counts, std::size_t begin, std::size_t end) {
    const std::span controllers{controllers_};
    const bool takes_hits = takes_hits_;
    const auto* row = &rows_[begin * controllers.size()];
    Actor actor{&counts};
    for (std::size_t tick = begin; tick < end; ++tick) {
      for (Controller& controller : controllers) {
        if constexpr (Character::has_decisions) actor.answers = row->answers;
        feeder_.feed(controller, *row++);
        controller.tick(actor, fixed_step);
      }
      if (!takes_hits) continue;
      for (const Hit& hit : workload_.hits(tick)) controllers[hit.agent].send(actor, hit);
    }
  }

  /// What holds the agents' state.
  [[nodiscard]] std::span<Controller> holders() { return controllers_; }

 private:
  const Workload<Character>& workload_;
  flinch::Definition<Actor> definition_;
  bool takes_hits_;
  Feeder feeder_{definition_};
  std::vector<decltype(Feeder::lay_out({}))> rows_;
  std::vector<Controller> controllers_;
};

}  // namespace bench
