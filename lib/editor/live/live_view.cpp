#include "editor/live/live_view.hpp"

#include <algorithm>
#include <map>

#include "flinch/controller.hpp"

namespace flinch::ui {
namespace {

/// For each element on show, the handle of the running one of that name, if `same` agrees.
template <class Element, class Handle, class Same>
std::vector<Handle> matched(const std::vector<Element>& shown, const std::vector<Element>& running,
                            const std::vector<Handle>& handles, const Same& same) {
  std::map<std::string_view, std::size_t> by_name;
  for (std::size_t index = 0; index < running.size(); ++index)
    by_name.emplace(running[index].name.text, index);
  std::vector<Handle> result;
  for (const Element& element : shown) {
    const auto found = by_name.find(element.name.text);
    result.push_back(found != by_name.end() && same(element, running[found->second]) ? handles[found->second]
                                                                                     : Handle{});
  }
  return result;
}

}  // namespace

void LiveView::update(AnyController* controller, const Model& shown, const StateTree& tree,
                      std::uint64_t revision) {
  if (controller == nullptr) {
    detach();
    return;
  }
  const bool redefined = definition_ != controller->definition();
  if (redefined || controller != controller_) picked_.reset();
  controller_ = controller;
  shown_ = &tree;
  if (redefined) {
    definition_ = controller->definition();
    running_ = StateTree{definition_->model()};
  }
  if (std::exchange(revision_, revision) != revision || redefined) match(shown, tree);

  if (picked_ && (recorder_.empty() || recorder_.latest().number() != latest_number_)) {
    recorder_.detach();
    const std::uint64_t first = recorder_.empty() ? 0 : recorder_[0].number();
    const bool kept = picked_number_ >= first && picked_number_ - first < recorder_.size();
    pick(kept ? std::optional{static_cast<std::size_t>(picked_number_ - first)} : std::nullopt);
  }
  if (!picked_) recorder_.attach(*controller);
  find_last_transitions();
}

void LiveView::detach() { *this = {}; }

void LiveView::match(const Model& shown, const StateTree& tree) {
  const Model& running = definition_->model();
  parameters_ = matched(shown.parameters, running.parameters, definition_->parameters(),
                        [](const auto& a, const auto& b) { return a.type == b.type; });
  reactions_ = matched(shown.reactions, running.reactions, definition_->reactions(),
                       [](const auto& a, const auto& b) { return a.when.text == b.when.text; });
  const std::vector<State> handles = definition_->states();
  states_.clear();
  for (StateIndex state = 0; state < tree.size(); ++state) {
    const auto found = running_.resolve(tree[state].path);
    states_.push_back(found ? handles[*found] : State{});
  }
}

void LiveView::find_last_transitions() {
  last_transitions_.clear();
  std::map<StateIndex, std::size_t> last_tick_of_layer;
  for (std::size_t tick = picked_ ? *picked_ + 1 : recorder_.size(); tick-- > 0;) {
    for (const TransitionId& fired : recorder_[tick].transitions()) {
      const StateIndex layer = running_[index_hint(fired.source)].layer;
      if (last_tick_of_layer.emplace(layer, tick).first->second == tick) last_transitions_.push_back(fired);
    }
  }
}

void LiveView::pick(std::optional<std::size_t> tick) {
  picked_ = tick;
  if (!tick) return;
  picked_number_ = recorder_[*tick].number();
  latest_number_ = recorder_.latest().number();
}

std::optional<RecordedTick> LiveView::tick() const {
  if (recorder_.empty()) return {};
  return picked_ ? recorder_[*picked_] : recorder_.latest();
}

bool LiveView::is_active(StateIndex state) const {
  if (state >= states_.size() || !states_[state]) return false;
  return picked_ ? recorder_[*picked_].is_active(states_[state]) : controller_->is_active(states_[state]);
}

bool LiveView::was_tried(StateIndex state) const {
  if (state >= states_.size() || !states_[state] || recorder_.empty()) return false;
  const std::size_t tick = picked_.value_or(recorder_.size() - 1);
  return tick == 0 || (*shown_)[state].state->instant || recorder_[tick - 1].is_active(states_[state]) ||
         recorder_[tick].is_active(states_[state]);
}

std::optional<TransitionId> LiveView::transition_id(StateIndex source, std::size_t index,
                                                    bool otherwise) const {
  if (source >= states_.size() || !states_[source]) return {};
  const std::vector<model::Transition>& running = running_[index_hint(states_[source])].state->transitions;
  const std::vector<model::Transition>& own = (*shown_)[source].state->transitions;
  const model::Transition& shown = own[index];
  // Those that it inherits come first.
  if (definition_->model().expansion.get() != nullptr && running.size() > own.size())
    index += running.size() - own.size();
  if (index >= running.size() || running[index].when.text != shown.when.text ||
      running[index].target.text != shown.target.text ||
      running[index].otherwise.text != shown.otherwise.text) {
    return {};
  }
  return TransitionId{states_[source], static_cast<std::uint32_t>(index), otherwise};
}

bool LiveView::fired_last(StateIndex source, std::size_t transition, bool otherwise) const {
  if (last_transitions_.empty()) return false;
  const auto id = transition_id(source, transition, otherwise);
  return id && std::ranges::any_of(last_transitions_, [&](TransitionId fired) {
           fired.option = 0;
           return fired == *id;
         });
}

Parameter LiveView::parameter(std::size_t index) const {
  return index < parameters_.size() ? parameters_[index] : Parameter{};
}

std::optional<Value> LiveView::value(std::size_t index) const {
  const Parameter handle = parameter(index);
  if (handle.empty()) return {};
  return picked_ ? recorder_[*picked_].value(handle) : *controller_->look_up(handle);
}

std::optional<Explanation> LiveView::explain_reaction(std::size_t reaction) const {
  if (reaction >= reactions_.size() || !reactions_[reaction] || recorder_.empty()) return {};
  auto explained = tick()->explain(reactions_[reaction]);
  return explained ? std::optional{*std::move(explained)} : std::nullopt;
}

std::optional<Explanation> LiveView::explain(StateIndex source, std::size_t transition, bool otherwise,
                                             std::uint32_t option) const {
  auto id = transition_id(source, transition, otherwise);
  if (!id || recorder_.empty()) return {};
  id->option = option;
  auto explained = tick()->explain(*id);
  return explained ? std::optional{*std::move(explained)} : std::nullopt;
}

}  // namespace flinch::ui
