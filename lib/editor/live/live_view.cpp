#include "editor/live/live_view.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include "editor/editing/elements.hpp"

namespace flinch::ui {
namespace {

std::string_view last_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

}  // namespace

void LiveView::update(AnyController& controller, const RunRecorder& run, const Model& shown,
                      const StateTree& tree, std::uint64_t revision, const std::string& includer) {
  if (&run != run_ || run.run_number() != run_number_) detach();
  run_number_ = run.run_number();
  controller_ = &controller;
  run_ = &run;
  shown_ = &tree;
  if (std::exchange(revision_, revision) != revision || definition_ != controller.definition())
    match(shown, includer);
  follow_tick();
}

void LiveView::match(const Model& shown, const std::string& includer) {
  definition_ = controller_->definition();
  const Model& running = definition_->model();
  const auto index_by_name = [](const auto& elements) {
    std::map<std::string_view, std::size_t> index;
    for (const auto& element : elements) index.emplace(element.name.text, index.size());
    return index;
  };

  const auto parameter_places = index_by_name(running.parameters);
  const std::vector<Parameter> parameters = definition_->parameters();
  parameters_.clear();
  for (const model::Parameter& parameter : shown.parameters) {
    const auto found = parameter_places.find(parameter.name.text);
    const bool runs =
        found != parameter_places.end() && running.parameters[found->second].type == parameter.type;
    parameters_.push_back(runs ? parameters[found->second] : Parameter{});
  }

  const auto reaction_places = index_by_name(running.reactions);
  const std::vector<Reaction> reactions = definition_->reactions();
  reactions_.clear();
  for (const model::Reaction& reaction : shown.reactions) {
    const auto found = reaction_places.find((includer.empty() ? "" : includer + '/') + reaction.name.text);
    reactions_.push_back(found != reaction_places.end() ? reactions[found->second] : Reaction{});
  }

  running_ = StateTree{running};
  const std::vector<State> states = definition_->states();
  states_.clear();
  for (StateIndex state = 0; state < shown_->size(); ++state) {
    const std::string& path = (*shown_)[state].path;
    const auto found =
        running_.resolve(includer.empty() ? path : includer + path.substr((*shown_)[0].path.size()));
    states_.push_back(found ? states[*found] : State{});
  }
}

void LiveView::follow_tick() {
  last_transitions_.clear();
  if (tick_count() == 0) return;
  if (ran_ != tick()->definition()) {
    ran_ = tick()->definition();
    ran_tree_ = StateTree{ran_->model()};
  }
  const Recorder& ticks = timeline().ticks;
  std::map<StateIndex, std::size_t> last_tick_of_layer;
  for (std::size_t index = picked_ ? *picked_ + 1 : ticks.size();
       index-- > 0 && ticks[index].definition() == *ran_;) {
    for (const TransitionId& fired : ticks[index].transitions()) {
      const StateIndex layer = ran_tree_[*ran_->index(fired.source)].layer;
      if (last_tick_of_layer.emplace(layer, index).first->second == index) last_transitions_.push_back(fired);
    }
  }
}

void LiveView::pick(std::optional<std::size_t> tick) {
  if (tick && !frozen_) frozen_ = Timeline{run_->timeline().ticks.copy(), run_->timeline().playback};
  if (!tick) frozen_.reset();
  picked_ = tick;
  follow_tick();
}

std::optional<RecordedTick> LiveView::tick() const {
  if (tick_count() == 0) return {};
  return timeline().ticks[picked_.value_or(tick_count() - 1)];
}

bool LiveView::is_active(StateIndex state) const {
  if (state >= states_.size() || !states_[state]) return false;
  return picked_ ? tick()->is_active(states_[state]) : controller_->is_active(states_[state]);
}

bool LiveView::was_tried(StateIndex state) const {
  if (state >= states_.size() || !states_[state] || tick_count() == 0) return false;
  const std::size_t index = picked_.value_or(tick_count() - 1);
  return index == 0 || (*shown_)[state].state->instant || tick()->gap() != RecordedTick::Gap::none ||
         timeline().ticks[index - 1].is_active(states_[state]) || tick()->is_active(states_[state]);
}

std::optional<TransitionId> LiveView::transition_id(StateIndex source, std::size_t index,
                                                    Branch branch) const {
  const auto state =
      source < states_.size() && tick_count() != 0 ? ran_->index(states_[source]) : std::nullopt;
  if (!state) return {};
  const std::vector<model::Transition>& ran = ran_tree_[*state].state->transitions;
  const model::Transition& shown = (*shown_)[source].state->transitions[index];
  // An included file's target is shown as the state that its exit leads to.
  const auto goes_there = [&](const model::Transition& other) {
    return other.on.text == shown.on.text &&
           (other.target.scope != 0 || last_name(other.target.text) == last_name(shown.target.text));
  };
  const auto is_same = [&](const model::Transition& other) {
    return goes_there(other) && other.when.text == shown.when.text;
  };
  // It may have been moved since, or else given another condition.
  if (index >= ran.size() || !is_same(ran[index])) {
    const auto moved = std::ranges::find_if(ran, is_same);
    if (moved == ran.end() && (index >= ran.size() || !goes_there(ran[index]))) return {};
    if (moved != ran.end()) index = static_cast<std::size_t>(moved - ran.begin());
  }
  return TransitionId{states_[source], static_cast<std::uint32_t>(index), branch.otherwise, branch.option};
}

bool LiveView::fired_last(StateIndex source, std::size_t transition, Branch branch) const {
  if (last_transitions_.empty()) return false;
  const auto id = transition_id(source, transition, branch);
  return id && std::ranges::find(last_transitions_, *id) != last_transitions_.end();
}

Parameter LiveView::parameter(std::size_t index) const {
  return index < parameters_.size() ? parameters_[index] : Parameter{};
}

std::optional<Value> LiveView::value(std::size_t parameter) const {
  const Parameter handle = this->parameter(parameter);
  if (handle.empty() || (picked_ && !ran_->index(handle))) return {};
  return picked_ ? tick()->value(handle) : *controller_->look_up(handle);
}

std::optional<bool> LiveView::answer(const std::string& decision) const {
  if (tick_count() == 0) return {};
  const std::vector<model::Decision>& decisions = ran_->model().decisions;
  const model::Decision* found = find_named(decisions, decision);
  return found != nullptr ? tick()->answer(static_cast<std::size_t>(found - decisions.data())) : std::nullopt;
}

std::optional<Reason> LiveView::explain_reaction(std::size_t reaction) const {
  const auto index =
      reaction < reactions_.size() && tick_count() != 0 ? ran_->index(reactions_[reaction]) : std::nullopt;
  if (!index) return {};
  auto explained = tick()->explain(reactions_[reaction]);
  if (!explained) return {};
  return Reason{*std::move(explained), ran_->model().reactions[*index].when.text};
}

std::optional<Reason> LiveView::explain(StateIndex source, std::size_t transition, Branch branch) const {
  const auto id = transition_id(source, transition, branch);
  if (!id) return {};
  auto explained = tick()->explain(*id);
  if (!explained) return {};
  return Reason{*std::move(explained),
                ran_tree_[*ran_->index(id->source)].state->transitions[id->index].when.text};
}

}  // namespace flinch::ui
