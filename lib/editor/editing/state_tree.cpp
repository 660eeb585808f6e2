#include "editor/editing/state_tree.hpp"

namespace flinch::ui {

StateTree::StateTree(const Model& model) {
  for (std::size_t rank = 0; rank < model.layers.size(); ++rank) add(model.layers[rank], {}, rank);
}

void StateTree::add(const model::State& state, std::optional<StateIndex> parent, std::size_t rank) {
  const StateIndex index = entries_.size();
  entries_.push_back({.state = &state,
                      .path = parent ? entries_[*parent].path + '/' + state.name.text : state.name.text,
                      .parent = parent.value_or(index),
                      .layer = parent ? entries_[*parent].layer : index,
                      .rank = rank});
  by_path_.emplace(entries_.back().path, index);
  by_name_[state.name.text].push_back(index);
  for (std::size_t child = 0; child < state.states.size(); ++child) add(state.states[child], index, child);
  entries_[index].end = entries_.size();
}

std::vector<StateIndex> StateTree::layers() const {
  std::vector<StateIndex> found;
  for (StateIndex layer = 0; layer < size(); layer = entries_[layer].end) found.push_back(layer);
  return found;
}

std::vector<StateIndex> StateTree::children(StateIndex parent) const {
  std::vector<StateIndex> found;
  for (StateIndex child = parent + 1; child < entries_[parent].end; child = entries_[child].end) {
    found.push_back(child);
  }
  return found;
}

bool StateTree::is_initial(StateIndex state) const {
  const model::State& parent = *entries_[entries_[state].parent].state;
  if (is_layer(state) || parent.parallel) return false;
  if (parent.initial.empty()) return entries_[state].rank == 0;
  return parent.initial.text == entries_[state].state->name.text;
}

std::optional<StateIndex> StateTree::resolve(std::string_view reference,
                                             std::optional<StateIndex> layer) const {
  const auto in_scope = [&](StateIndex state) {
    return !layer || (state != *layer && contains(*layer, state));
  };
  const auto exact = by_path_.find(std::string{reference});
  if (exact != by_path_.end() && in_scope(exact->second)) return exact->second;

  const auto named = by_name_.find(std::string{reference.substr(reference.rfind('/') + 1)});
  if (named == by_name_.end()) return {};
  const std::string tail = '/' + std::string{reference};
  std::optional<StateIndex> found;
  for (const StateIndex state : named->second) {
    if (!in_scope(state) || !entries_[state].path.ends_with(tail)) continue;
    if (found) return {};
    found = state;
  }
  return found;
}

std::string StateTree::reference_to(StateIndex state, std::optional<StateIndex> layer,
                                    std::size_t names) const {
  std::size_t count = 1;
  for (StateIndex first = state; !is_layer(first); first = entries_[first].parent, ++count) {
    std::string tail = entries_[state].path.substr(entries_[entries_[first].parent].path.size() + 1);
    if (count >= names && resolve(tail, layer) == state) return tail;
  }
  return entries_[state].path;
}

model::State& StateTree::in(Model& model, StateIndex state) const {
  const Entry& entry = entries_[state];
  return is_layer(state) ? model.layers[entry.rank] : in(model, entry.parent).states[entry.rank];
}

}  // namespace flinch::ui
