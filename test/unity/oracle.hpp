#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "import/unity/animator.hpp"
#include "support/widen.hpp"

namespace flinch::test {

/// Walks an Animator's graphs by the rules in docs/unity.md, with no definition and no helper states.
class Oracle {
 public:
  explicit Oracle(const unity::animator::Controller& controller) : controller_(controller) {
    for (const model::Parameter& parameter : controller.parameters) {
      values[parameter.name.text] = widen(parameter.value.value_or(false));
      if (parameter.type == ParameterType::trigger) triggers_.insert(parameter.name.text);
    }
    defaults_ = values;
    // The start sees no trigger.
    for (const std::string& trigger : triggers_) values[trigger] = 0;
    for (const auto& layer : controller.layers) {
      graph_ = &controller.layers[layer.source].graph;
      layers_.push_back({enter(unity::animator::root)});
    }
    values = defaults_;
  }

  void tick(double dt) {
    used_.clear();
    for (std::size_t i = 0; i < layers_.size(); ++i) {
      graph_ = &controller_.layers[controller_.layers[i].source].graph;
      layers_[i].time += dt;
      if (!try_list(layers_[i], graph_->any_state, true))
        try_list(layers_[i], node(layers_[i].state).transitions, false);
    }
    for (const std::string& name : used_) {
      if (triggers_.contains(name)) values[name] = 0;
    }
  }

  /// Its place in the layer's graph.
  [[nodiscard]] std::size_t state(std::size_t layer) const { return layers_[layer].state; }

  std::map<std::string, double> values;

 private:
  using Transition = unity::animator::Transition;
  using Mode = unity::animator::Mode;

  struct Progress {
    std::size_t state;
    double time = 0;
  };

  [[nodiscard]] const unity::animator::Node& node(std::size_t index) const { return graph_->nodes[index]; }

  [[nodiscard]] bool holds(const Transition& transition, const std::vector<Transition>& list) const {
    const bool has_solo =
        std::any_of(list.begin(), list.end(), [](const Transition& one) { return one.solo; });
    if (transition.mute || (has_solo && !transition.solo) || (!transition.target && !transition.to_exit))
      return false;
    return std::all_of(transition.conditions.begin(), transition.conditions.end(),
                       [&](const auto& condition) {
                         const double value = values.at(condition.parameter);
                         const auto threshold = static_cast<double>(static_cast<float>(condition.threshold));
                         switch (condition.mode) {
                           case Mode::on: return value != 0;
                           case Mode::off: return value == 0;
                           case Mode::greater: return value > threshold;
                           case Mode::less: return value < threshold;
                           default: return (value == threshold) == (condition.mode == Mode::equal);
                         }
                       });
  }

  std::size_t take(const Transition& transition, std::size_t machine) {
    for (const auto& condition : transition.conditions) used_.insert(condition.parameter);
    if (transition.target) return enter(*transition.target);
    for (const Transition& onward : node(machine).transitions) {
      if (holds(onward, node(machine).transitions)) return take(onward, node(machine).parent);
    }
    return enter(node(machine).parent);
  }

  std::size_t enter(std::size_t index) {
    if (!node(index).is_machine) return index;
    for (const Transition& entry : node(index).entries) {
      if (holds(entry, node(index).entries)) return take(entry, index);
    }
    return node(index).default_state.value_or(index);
  }

  [[nodiscard]] bool is_due(const Transition& transition, const Progress& progress) const {
    if (!transition.exit_time) return !transition.conditions.empty();
    const unity::animator::Node& state = node(progress.state);
    const double factor = state.speed_parameter ? defaults_.at(*state.speed_parameter) : 0;
    const double cycles =
        (progress.time + 1e-5) * std::abs(state.speed * (factor != 0 ? factor : 1)) / state.timing.seconds;
    return cycles >= (*transition.exit_time > 0 ? *transition.exit_time : 1);
  }

  bool try_list(Progress& progress, const std::vector<Transition>& list, bool is_any_state) {
    for (const Transition& transition : list) {
      if (!is_due(transition, progress) || !holds(transition, list)) continue;
      if (is_any_state && !transition.to_self && transition.target == progress.state) continue;
      progress = {take(transition, node(progress.state).parent)};
      return true;
    }
    return false;
  }

  const unity::animator::Controller& controller_;
  const unity::animator::Graph* graph_ = nullptr;
  std::vector<Progress> layers_;
  std::map<std::string, double> defaults_;
  std::set<std::string> triggers_;
  std::set<std::string> used_;
};

}  // namespace flinch::test
