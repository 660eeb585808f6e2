#include "editor/editing/states.hpp"

#include <algorithm>

#include "base/suggest.hpp"
#include "editor/editing/formerly.hpp"
#include "editor/editing/merged_model.hpp"
#include "editor/editing/names.hpp"
#include "editor/editing/references.hpp"
#include "flinch/limits.hpp"

namespace flinch::ui {
namespace {

std::size_t count_names(std::string_view path) {
  return static_cast<std::size_t>(std::count(path.begin(), path.end(), '/')) + 1;
}

/// Updates references after the tree has changed. It reads only the paths of the earlier tree, not its
/// states.
class ReferenceUpdater {
 public:
  /// `renumber` gives a state's new index, or nothing if it is gone.
  using Renumber = std::function<std::optional<StateIndex>(StateIndex)>;

  ReferenceUpdater(Model& model, const StateTree& before, Renumber renumber)
      : model_(model), before_(before), after_(model), renumber_(std::move(renumber)) {}

  void update() {
    for (StateIndex old = 0; old < before_.size(); ++old) {
      if (const auto state = renumber_(old)) update_transitions(*state, before_[old].layer);
    }
    for (model::State& layer : model_.layers) update_synced(layer);
    respell_mentions(model_, [&](const Mention& mention) -> std::optional<std::string> {
      if (mention.kind != Mention::Kind::state) return {};
      const std::string& written = mention.name;
      std::string reference = written;
      // The full path of a state that is gone cannot come to mean its namesake.
      if (!follow(reference, {}, {}) && after_.resolve(written))
        reference = before_[*before_.resolve(written)].path;
      return reference == written ? std::nullopt : std::optional{syntax::quote_path(reference)};
    });
    drop_clashing_former_names(model_);
  }

 private:
  /// False if its state is gone.
  bool follow(std::string& reference, std::optional<StateIndex> old_layer,
              std::optional<StateIndex> layer) const {
    const auto old = reference.empty() ? std::nullopt : before_.resolve(reference, old_layer);
    if (!old) return true;
    const auto state = renumber_(*old);
    if (state && after_.resolve(reference, layer) != state) {
      const bool full = reference == before_[*old].path;
      reference = full ? after_[*state].path : after_.reference_to(*state, layer, count_names(reference));
    }
    return state.has_value();
  }

  void update_synced(model::State& layer) const {
    const auto old_source = layer.sync.empty() ? std::nullopt : before_.resolve(layer.sync.text);
    if (!old_source || !follow(layer.sync.text, {}, {})) return;
    std::vector<model::SyncedPlay> kept;
    for (model::SyncedPlay& entry : layer.plays) {
      if (follow(entry.state.text, before_[*old_source].layer, after_[*renumber_(*old_source)].layer))
        kept.push_back(std::move(entry));
    }
    layer.plays = std::move(kept);
  }

  /// False if the last is gone.
  bool follow_options(std::vector<model::WeightedTarget>& options, StateIndex old_layer,
                      StateIndex layer) const {
    if (options.empty()) return true;
    for (std::size_t index = options.size(); index-- > 0;) {
      if (!follow(options[index].target.text, old_layer, layer)) erase_at(options, index);
    }
    return !options.empty();
  }

  void update_transitions(StateIndex source, StateIndex old_layer) {
    for (model::Constant& given : after_.in(model_, source).with) {
      std::string exit{given.value.as_string()};
      if (origin_of(given.name) == Origin::part || !follow(exit, old_layer, after_[source].layer)) continue;
      if (exit != given.value.as_string()) retype(given.value, exit);
    }
    std::vector<model::Transition>& transitions = after_.in(model_, source).transitions;
    for (std::size_t index = transitions.size(); index-- > 0;) {
      model::Transition& transition = transitions[index];
      if (origin_of(transition.when) == Origin::part) continue;
      const bool lost_else = !follow(transition.otherwise.text, old_layer, after_[source].layer);
      const bool lost_target = !follow(transition.target.text, old_layer, after_[source].layer) ||
                               !follow_options(transition.targets, old_layer, after_[source].layer);
      if (lost_else) transition.otherwise = {};
      if (lost_target) transition = only_else(std::move(transition));
      const bool goes_nowhere = transition.target.empty() && transition.targets.empty() &&
                                transition.otherwise.empty() && transition.move != model::Move::pop;
      if ((lost_else || lost_target) && goes_nowhere) erase_at(transitions, index);
    }
  }

  static model::Transition only_else(model::Transition transition) {
    return {.on = std::move(transition.on),
            .when = std::move(transition.when),
            .otherwise = std::move(transition.otherwise),
            .priority = transition.priority,
            .meta = std::move(transition.meta),
            .place = transition.place};
  }

  Model& model_;
  const StateTree& before_;
  StateTree after_;
  Renumber renumber_;
};

std::vector<model::State>& siblings(Model& model, const StateTree& tree, StateIndex state) {
  return tree.is_layer(state) ? model.layers : tree.in(model, tree[state].parent).states;
}

/// Takes the state out of its parent, which falls back on its first child if this was its initial one.
model::State detach(Model& model, const StateTree& tree, StateIndex state) {
  if (tree.is_initial(state)) tree.in(model, tree[state].parent).initial = {};
  std::vector<model::State>& list = siblings(model, tree, state);
  model::State taken = std::move(list[tree[state].rank]);
  erase_at(list, tree[state].rank);
  return taken;
}

std::size_t count_states(const model::State& state) {
  std::size_t count = 1;
  for (const model::State& child : state.states) count += count_states(child);
  return count;
}

std::size_t levels_beneath(const model::State& state) {
  std::size_t levels = 0;
  for (const model::State& child : state.states) levels = std::max(levels, 1 + levels_beneath(child));
  return levels;
}

Result<void> check_depth(std::size_t depth) {
  if (depth < limits::nesting) return {};
  return Diagnostic{.message = "States cannot be nested that deeply."};
}

Result<std::string> target_reference(const StateTree& tree, StateIndex source, StateIndex target) {
  if (tree.is_layer(target) || tree[source].layer != tree[target].layer) {
    return Diagnostic{.message = "A transition's target must be a state of the same layer."};
  }
  return tree.reference_to(target, tree[source].layer);
}

}  // namespace

StateIndex add_layer(Model& model) {
  const StateTree before{model};
  const std::string name = unused_name(model.layers.empty() ? "Main" : "Layer",
                                       [&](std::string_view taken) { return has_name(model.layers, taken); });
  model.layers.push_back({.name = name});
  ReferenceUpdater{model, before, [](StateIndex state) { return state; }}.update();
  return before.size();
}

Result<StateIndex> add_state(Model& model, StateIndex parent, model::State state) {
  if (!StateTree{model}[parent].state->sync.empty())
    return Diagnostic{.message = "A synced layer has the states of its source, so add it there."};
  const StateTree before{model};
  if (const auto checked = check_depth(count_names(before[parent].path) + levels_beneath(state)); !checked)
    return checked.diagnostics();
  std::vector<model::State>& states = before.in(model, parent).states;
  state.name.text =
      unused_name(state.name.text, [&](std::string_view name) { return has_name(states, name); });
  const std::size_t count = count_states(state);
  states.push_back(std::move(state));
  const StateIndex added = before[parent].end;
  ReferenceUpdater{model, before, [=](StateIndex old) { return old < added ? old : old + count; }}.update();
  return added;
}

Result<void> rename_state(Model& model, StateIndex state, const std::string& name) {
  const StateTree before{model};
  model::State& renamed = before.in(model, state);
  if (renamed.name.text == name) return {};
  if (auto checked = check_own(renamed.name, "renamed"); !checked) return checked;
  if (auto checked = check_name(name, has_name(siblings(model, before, state), name)); !checked)
    return checked;
  if (name.find('/') != std::string::npos) return Diagnostic{.message = "A state's name cannot have a '/'."};

  model::Text& initial = before.in(model, before[state].parent).initial;
  if (!before.is_layer(state) && initial.text == renamed.name.text) initial.text = name;
  add_former_name(renamed.formerly, std::exchange(renamed.name.text, name));
  ReferenceUpdater{model, before, [](StateIndex same) { return same; }}.update();
  return {};
}

Result<StateIndex> nest_state(Model& model, StateIndex state, StateIndex parent) {
  const StateTree before{model};
  if (before.contains(state, parent)) return Diagnostic{.message = "A state cannot go inside itself."};
  if (before[state].layer != before[parent].layer)
    return Diagnostic{.message = "A state stays in its layer."};
  if (before[state].parent == parent) return state;
  const std::string& name = before[state].state->name.text;
  if (has_name(before[parent].state->states, name)) {
    return Diagnostic{.message = detail::cite(before[parent].path) + " already has a state " +
                                 detail::cite(name) + "."};
  }
  if (const auto checked = check_own(before[state].state->name, "moved"); !checked)
    return checked.diagnostics();
  if (const auto checked =
          check_depth(count_names(before[parent].path) + levels_beneath(*before[state].state));
      !checked) {
    return checked.diagnostics();
  }

  const StateIndex end = before[state].end;
  const std::vector<std::string> paths = known_paths(before, state);
  model::State moved = detach(model, before, state);
  // A bare former name would be read as one beneath the new parent.
  std::erase_if(moved.formerly, [](const model::Text& former) { return count_names(former.text) == 1; });
  for (const std::string& path : paths) add_former_name(moved.formerly, path);

  const std::size_t count = end - state;
  const auto without = [=](StateIndex other) { return other < end ? other : other - count; };
  const StateTree between{model};
  const StateIndex arrived = between[without(parent)].end;
  between.in(model, without(parent)).states.push_back(std::move(moved));
  ReferenceUpdater{model, before,
                   [&](StateIndex old) {
                     if (before.contains(state, old)) return arrived + (old - state);
                     return without(old) < arrived ? without(old) : without(old) + count;
                   }}
      .update();
  return arrived;
}

Result<StateIndex> reorder_state(Model& model, StateIndex state, std::size_t rank) {
  const StateTree before{model};
  for (const std::size_t moved : {rank, before[state].rank}) {
    if (const auto checked = check_own(siblings(model, before, state)[moved].name, "moved"); !checked)
      return checked.diagnostics();
  }
  const StateIndex parent = before[state].parent;
  model::State& owner = before.in(model, parent);
  const bool first_changes = (rank == 0) != (before[state].rank == 0);
  if (!before.is_layer(state) && !owner.parallel && owner.initial.empty() && first_changes) {
    owner.initial = owner.states.front().name.text;
  }
  reorder(siblings(model, before, state), before[state].rank, rank);
  const StateTree after{model};
  return (before.is_layer(state) ? after.layers() : after.children(parent))[rank];
}

void remove_state(Model& model, StateIndex state) {
  const StateTree before{model};
  detach(model, before, state);
  ReferenceUpdater{model, before,
                   [&](StateIndex old) -> std::optional<StateIndex> {
                     if (before.contains(state, old)) return {};
                     return old < state ? old : old - (before[state].end - state);
                   }}
      .update();
}

void make_initial(Model& model, StateIndex state) {
  const StateTree tree{model};
  if (tree.is_layer(state) || tree.is_initial(state)) return;
  tree.in(model, tree[state].parent).initial.text = tree[state].state->name.text;
}

Result<std::size_t> add_transition(Model& model, StateIndex source, StateIndex target) {
  const StateTree tree{model};
  const auto reference = target_reference(tree, source, target);
  if (!reference) return reference.diagnostics();
  std::vector<model::Transition>& transitions = tree.in(model, source).transitions;
  transitions.push_back({.when = std::string{draft_condition}, .target = *reference});
  return transitions.size() - 1;
}

Result<void> retarget(Model& model, StateIndex source, std::size_t transition, Branch branch,
                      StateIndex target) {
  const StateTree tree{model};
  const auto reference = target_reference(tree, source, target);
  if (!reference) return reference.diagnostics();
  model::Transition& changed = tree.in(model, source).transitions[transition];
  model::Text& named = branch.otherwise          ? changed.otherwise
                       : changed.targets.empty() ? changed.target
                                                 : changed.targets[branch.option].target;
  named.text = *reference;
  if (!branch.otherwise && changed.move == model::Move::pop) changed.move = model::Move::to;
  return {};
}

model::State& own_state(Model& written, const StateTree& merged, StateIndex state) {
  std::vector<model::State>& list =
      merged.is_layer(state) ? written.layers : own_state(written, merged, merged[state].parent).states;
  const std::string& name = merged[state].state->name.text;
  model::State* found = find_named(list, name);
  return found != nullptr ? *found : list.emplace_back(model::State{.name = name});
}

}  // namespace flinch::ui
