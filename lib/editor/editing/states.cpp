#include "editor/editing/states.hpp"

#include <algorithm>

#include "base/suggest.hpp"
#include "editor/editing/formerly.hpp"
#include "editor/editing/names.hpp"
#include "editor/editing/references.hpp"
#include "flinch/limits.hpp"

namespace flinch::ui {
namespace {

std::size_t count_names(std::string_view path) {
  return static_cast<std::size_t>(std::count(path.begin(), path.end(), '/')) + 1;
}

/// Mends references after the tree has changed. It reads only the paths of the earlier outline, not its
/// states.
class Mender {
 public:
  /// `renumber` gives a state's new index, or nothing if it is gone.
  using Renumber = std::function<std::optional<StateIndex>(StateIndex)>;

  Mender(Model& model, const Outline& before, Renumber renumber)
      : model_(model), before_(before), after_(model), renumber_(std::move(renumber)) {}

  void mend() {
    for (StateIndex old = 0; old < before_.size(); ++old) {
      if (const auto state = renumber_(old)) mend_transitions(*state, before_[old].layer);
    }
    respell_mentions(model_, [&](const Mention& mention) -> std::optional<std::string> {
      if (mention.kind != Mention::Kind::state) return {};
      const std::string& written = mention.operand->name;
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

  void mend_transitions(StateIndex source, StateIndex old_layer) {
    std::vector<model::Transition>& transitions = after_.in(model_, source).transitions;
    for (std::size_t index = transitions.size(); index-- > 0;) {
      model::Transition& transition = transitions[index];
      const bool lost_else = !follow(transition.otherwise.text, old_layer, after_[source].layer);
      const bool lost_target = !follow(transition.target.text, old_layer, after_[source].layer);
      if (lost_else) transition.otherwise = {};
      if (lost_target) transition = only_else(std::move(transition));
      const bool goes_nowhere =
          transition.target.empty() && transition.otherwise.empty() && transition.move != model::Move::pop;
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
  const Outline& before_;
  Outline after_;
  Renumber renumber_;
};

std::vector<model::State>& siblings(Model& model, const Outline& outline, StateIndex state) {
  return outline.is_layer(state) ? model.layers : outline.in(model, outline[state].parent).states;
}

/// Takes the state out of its parent, which falls back on its first child if this was its initial one.
model::State detach(Model& model, const Outline& outline, StateIndex state) {
  if (outline.is_initial(state)) outline.in(model, outline[state].parent).initial = {};
  std::vector<model::State>& list = siblings(model, outline, state);
  model::State taken = std::move(list[outline[state].rank]);
  erase_at(list, outline[state].rank);
  return taken;
}

Result<void> check_depth(std::size_t depth) {
  if (depth < limits::nesting) return {};
  return Diagnostic{.message = "States cannot be nested that deeply."};
}

Result<std::string> target_reference(const Outline& outline, StateIndex source, StateIndex target) {
  if (outline.is_layer(target) || outline[source].layer != outline[target].layer) {
    return Diagnostic{.message = "A transition's target must be a state of the same layer."};
  }
  return outline.reference_to(target, outline[source].layer);
}

}  // namespace

StateIndex add_layer(Model& model) {
  const Outline before{model};
  const std::string name = unused_name(model.layers.empty() ? "Main" : "Layer",
                                       [&](std::string_view taken) { return has_name(model.layers, taken); });
  model.layers.push_back({.name = name});
  Mender{model, before, [](StateIndex state) { return state; }}.mend();
  return before.size();
}

Result<StateIndex> add_state(Model& model, StateIndex parent) {
  const Outline before{model};
  if (const auto checked = check_depth(count_names(before[parent].path)); !checked)
    return checked.diagnostics();
  std::vector<model::State>& states = before.in(model, parent).states;
  states.push_back(
      {.name = unused_name("State", [&](std::string_view name) { return has_name(states, name); })});
  const StateIndex added = before[parent].end;
  Mender{model, before, [added](StateIndex state) { return state < added ? state : state + 1; }}.mend();
  return added;
}

Result<void> rename_state(Model& model, StateIndex state, const std::string& name) {
  const Outline before{model};
  model::State& renamed = before.in(model, state);
  if (renamed.name.text == name) return {};
  if (auto checked = check_name(name, has_name(siblings(model, before, state), name)); !checked)
    return checked;
  if (name.find('/') != std::string::npos) return Diagnostic{.message = "A state's name cannot have a '/'."};

  model::Text& initial = before.in(model, before[state].parent).initial;
  if (!before.is_layer(state) && initial.text == renamed.name.text) initial.text = name;
  add_former_name(renamed.formerly, std::exchange(renamed.name.text, name));
  Mender{model, before, [](StateIndex same) { return same; }}.mend();
  return {};
}

Result<StateIndex> nest_state(Model& model, StateIndex state, StateIndex parent) {
  const Outline before{model};
  if (before.contains(state, parent)) return Diagnostic{.message = "A state cannot go inside itself."};
  if (before[state].layer != before[parent].layer)
    return Diagnostic{.message = "A state stays in its layer."};
  if (before[state].parent == parent) return state;
  const std::string& name = before[state].state->name.text;
  if (has_name(before[parent].state->states, name)) {
    return Diagnostic{.message = detail::cite(before[parent].path) + " already has a state " +
                                 detail::cite(name) + "."};
  }
  const StateIndex end = before[state].end;
  for (StateIndex inner = state; inner < end; ++inner) {
    const std::size_t below = count_names(before[inner].path) - count_names(before[state].path);
    if (const auto checked = check_depth(count_names(before[parent].path) + below); !checked) {
      return checked.diagnostics();
    }
  }

  const std::vector<std::string> paths = known_paths(before, state);
  model::State moved = detach(model, before, state);
  // A bare former name would be read as one beneath the new parent.
  std::erase_if(moved.formerly, [](const model::Text& former) { return count_names(former.text) == 1; });
  for (const std::string& path : paths) add_former_name(moved.formerly, path);

  const std::size_t count = end - state;
  const auto without = [=](StateIndex other) { return other < end ? other : other - count; };
  const Outline between{model};
  const StateIndex arrived = between[without(parent)].end;
  between.in(model, without(parent)).states.push_back(std::move(moved));
  Mender{model, before,
         [&](StateIndex old) {
           if (before.contains(state, old)) return arrived + (old - state);
           return without(old) < arrived ? without(old) : without(old) + count;
         }}
      .mend();
  return arrived;
}

StateIndex reorder_state(Model& model, StateIndex state, std::size_t rank) {
  const Outline before{model};
  const StateIndex parent = before[state].parent;
  model::State& owner = before.in(model, parent);
  const bool first_changes = (rank == 0) != (before[state].rank == 0);
  if (!before.is_layer(state) && !owner.parallel && owner.initial.empty() && first_changes) {
    owner.initial = owner.states.front().name.text;
  }
  reorder(siblings(model, before, state), before[state].rank, rank);
  const Outline after{model};
  return (before.is_layer(state) ? after.layers() : after.children(parent))[rank];
}

void remove_state(Model& model, StateIndex state) {
  const Outline before{model};
  detach(model, before, state);
  Mender{model, before,
         [&](StateIndex old) -> std::optional<StateIndex> {
           if (before.contains(state, old)) return {};
           return old < state ? old : old - (before[state].end - state);
         }}
      .mend();
}

void make_initial(Model& model, StateIndex state) {
  const Outline outline{model};
  if (outline.is_layer(state) || outline.is_initial(state)) return;
  outline.in(model, outline[state].parent).initial.text = outline[state].state->name.text;
}

Result<std::size_t> add_transition(Model& model, StateIndex source, StateIndex target) {
  const Outline outline{model};
  const auto reference = target_reference(outline, source, target);
  if (!reference) return reference.diagnostics();
  std::vector<model::Transition>& transitions = outline.in(model, source).transitions;
  transitions.push_back({.target = *reference});
  return transitions.size() - 1;
}

Result<void> retarget(Model& model, StateIndex source, std::size_t transition, bool otherwise,
                      StateIndex target) {
  const Outline outline{model};
  const auto reference = target_reference(outline, source, target);
  if (!reference) return reference.diagnostics();
  model::Transition& changed = outline.in(model, source).transitions[transition];
  (otherwise ? changed.otherwise : changed.target).text = *reference;
  if (!otherwise && changed.move == model::Move::pop) changed.move = model::Move::to;
  return {};
}

}  // namespace flinch::ui
