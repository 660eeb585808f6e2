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

/// Walks an Animator's graphs by the rules in docs/unity.md, with no definition and no helper states. Every
/// motion must last one second, and no speed may vary.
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
      layers_.push_back({graph_->starts_at_entry ? enter(root) : node(root).default_state.value_or(root)});
    }
    values = defaults_;
  }

  void tick(double dt) {
    used_.clear();
    for (std::size_t i = 0; i < layers_.size(); ++i) {
      graph_ = &controller_.layers[controller_.layers[i].source].graph;
      Progress& progress = layers_[i];
      progress.before = progress.is_fresh ? progress.cycles - 3 * slack : progress.cycles;
      progress.is_fresh = false;
      progress.cycles += dt * std::abs(node(progress.state).speed);
      progress.fade_left -= dt;
      if (progress.fade_left <= slack) progress.running = nullptr;
      try_queue(progress);
    }
    for (const std::string& name : used_) {
      if (triggers_.contains(name)) values[name] = 0;
    }
  }

  /// Its place in the layer's graph.
  [[nodiscard]] std::size_t state(std::size_t layer) const { return layers_[layer].state; }

  [[nodiscard]] bool is_fading(std::size_t layer) const { return layers_[layer].running != nullptr; }

  std::map<std::string, double> values;
  std::size_t interruptions = 0;

 private:
  using Transition = unity::animator::Transition;
  using Mode = unity::animator::Mode;

  using Interruption = unity::animator::Interruption;
  static constexpr std::size_t root = unity::animator::root;
  static constexpr double slack = 1e-5;

  struct Progress {
    std::size_t state;
    double cycles = 0;
    double before = 0;
    bool is_fresh = true;
    /// The transition that is fading, whose list it is in, and the state that it leaves.
    const Transition* running = nullptr;
    std::size_t owner = root;
    std::size_t source = root;
    double fade_left = 0;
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

  [[nodiscard]] bool is_due(const Transition& transition, std::size_t owner, const Progress& progress) const {
    if (!transition.exit_time) return !transition.conditions.empty();
    const bool loops = node(progress.state).content.motion.loops;
    const double x = *transition.exit_time > 0 ? *transition.exit_time : 1;
    const double now = progress.cycles + slack;
    const double before = progress.before + slack;
    if (owner != root && transition.conditions.empty() && (!loops || x > 1)) return now >= x;
    if (loops && x <= 1) return std::floor(now - x) > std::max(std::floor(before - x), -1.0);
    return (before < x && now >= x) || (owner != root && x <= 1 && now >= x + 1);
  }

  void begin(Progress& progress, const Transition& transition, std::size_t owner) {
    const double speed = owner == root || node(owner).speed == 0 ? 1 : std::abs(node(owner).speed);
    if (progress.running != nullptr && owner != root) ++interruptions;
    progress = {.state = take(transition, node(owner).parent),
                .cycles = transition.offset,
                .running = transition.duration > 0 ? &transition : nullptr,
                .owner = owner,
                .source = owner == root ? progress.state : owner,
                .fade_left = transition.duration / (transition.is_fixed ? 1 : speed)};
  }

  bool try_list(Progress& progress, std::size_t owner, bool has_left) {
    const std::vector<Transition>& list = owner == root ? graph_->any_state : node(owner).transitions;
    for (const Transition& transition : list) {
      const bool is_running = &transition == progress.running && (owner == root || has_left);
      const bool is_barred = (has_left && (is_running || transition.exit_time)) ||
                             (owner == root && !transition.to_self && transition.target == progress.state);
      if (!is_barred && is_due(transition, owner, progress) && holds(transition, list)) {
        begin(progress, transition, owner);
        return true;
      }
      if (is_running && transition.is_ordered) break;
    }
    return false;
  }

  bool try_queue(Progress& progress) {
    const auto source = [&] {
      return !(progress.owner == root && progress.running->is_ordered) &&
             try_list(progress, progress.source, true);
    };
    const auto destination = [&] {
      return !node(progress.state).is_machine && try_list(progress, progress.state, false);
    };
    if (try_list(progress, root, false)) return true;
    switch (progress.running != nullptr ? progress.running->interruption : Interruption::destination) {
      case Interruption::source: return source();
      case Interruption::destination: return destination();
      case Interruption::source_then_destination: return source() || destination();
      case Interruption::destination_then_source: return destination() || source();
      default: return false;
    }
  }

  const unity::animator::Controller& controller_;
  const unity::animator::Graph* graph_ = nullptr;
  std::vector<Progress> layers_;
  std::map<std::string, double> defaults_;
  std::set<std::string> triggers_;
  std::set<std::string> used_;
};

}  // namespace flinch::test
