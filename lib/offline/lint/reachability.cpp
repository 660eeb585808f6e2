// States that no transition leads to, and pushes that no pop follows.

#include <algorithm>

#include "offline/lint/context.hpp"
#include "program/tree.hpp"

namespace flinch::analysis {
namespace {

using detail::Transition;

/// A set of states, each of which `take` returns once.
class Worklist {
 public:
  explicit Worklist(std::size_t states) : members_(states) {}

  /// Whether it is new.
  bool add(StateIndex state) {
    if (members_[state]) return false;
    members_[state] = true;
    waiting_.push_back(state);
    return true;
  }
  [[nodiscard]] bool contains(StateIndex state) const { return members_[state]; }
  [[nodiscard]] bool is_done() const { return waiting_.empty(); }
  StateIndex take() {
    const StateIndex state = waiting_.back();
    waiting_.pop_back();
    return state;
  }

 private:
  std::vector<bool> members_;
  std::vector<StateIndex> waiting_;
};

/// Takes every condition as possible, since one that is not has its own warning. Deep history and pops only
/// return to where the layer has been, but shallow history enters a remembered child afresh.
Worklist find_reachable(const LintContext& lint) {
  const detail::Program& program = lint.program;
  Worklist active(program.states.size());
  // Entered with no child asked for.
  Worklist entered(program.states.size());
  std::vector<bool> recalled(program.states.size());
  for (const detail::LayerRecord& layer : program.layers) entered.add(layer.root);
  while (!entered.is_done() || !active.is_done()) {
    if (!entered.is_done()) {
      const StateIndex state = entered.take();
      lint.tree.for_default_children(state, [&](StateIndex child) { entered.add(child); });
      for (StateIndex inner = state; inner != no_state && active.add(inner);) inner = lint.tree.parent(inner);
      continue;
    }
    const StateIndex state = active.take();
    const detail::StateRecord& record = program.states[state];
    if (record.parallel || (record.parent != no_state && recalled[record.parent])) entered.add(state);
    for_each_transition(program, state, [&](std::uint32_t transition) {
      const StateIndex target = program.transitions[transition].target;
      if (target == no_state) return;
      entered.add(target);
      if (program.transitions[transition].history != model::History::shallow || recalled[target]) return;
      recalled[target] = true;
      for_each_child(program, target, [&](StateIndex child) {
        if (active.contains(child)) entered.add(child);
      });
    });
  }
  return active;
}

/// The states from which a pop can be reached without another push, with their ancestors and descendants.
Worklist find_poppable(const LintContext& lint) {
  const detail::Program& program = lint.program;
  std::vector<std::vector<StateIndex>> sources(program.states.size());
  Worklist poppable(program.states.size());
  std::vector<bool> spread(program.states.size());
  const auto add_source = [&](StateIndex source) {
    // A pop in one region serves them all.
    for (StateIndex above = source; above != no_state; above = lint.tree.parent(above)) {
      poppable.add(above);
      if (program.states[above].parallel) source = above;
    }
    for (StateIndex inner = source; inner < program.states[source].end;) {
      const bool was_spread = spread[inner];
      spread[inner] = true;
      poppable.add(inner);
      inner = was_spread ? program.states[inner].end : static_cast<StateIndex>(inner + 1);
    }
  };
  for (const Transition& transition : program.transitions) {
    if (transition.move == model::Move::pop) add_source(transition.source);
    if (transition.move == model::Move::to && !transition.stays())
      sources[transition.target].push_back(transition.source);
  }
  while (!poppable.is_done()) {
    for (const StateIndex source : sources[poppable.take()]) add_source(source);
  }
  return poppable;
}

void warn_unreachable(LintContext& lint, StateIndex state, std::string message) {
  const model::State& written = lint.program.written(state);
  lint.warn("unreachable", std::move(message), written.name.place, written.place);
}

/// One warning for all the `states`, which share a `cause`.
void warn_together(LintContext& lint, const std::string& cause, const std::vector<StateIndex>& states) {
  if (states.empty()) return;
  std::string names = lint.cite(states.front());
  if (states.size() == 2) names += " and " + lint.cite(states.back());
  if (states.size() > 2) names += " and " + std::to_string(states.size() - 1) + " other states";
  warn_unreachable(lint, states.front(), cause + ", so only a request from C++ can lead to " + names);
}

/// The outermost of the states beneath `root` that are not reachable.
std::vector<StateIndex> find_unreachable(const LintContext& lint, const Worklist& reachable,
                                         StateIndex root) {
  std::vector<StateIndex> states;
  for (StateIndex state = root; lint.tree.contains(root, state); ++state) {
    const detail::StateRecord& record = lint.program.states[state];
    if (!reachable.contains(state) && reachable.contains(record.parent) &&
        !lint.takes_requests(record.layer) &&
        lint.is_enabled("unreachable", lint.program.written(record).meta, record.parent)) {
      states.push_back(state);
    }
  }
  return states;
}

bool can_move(const LintContext& lint, const Worklist& reachable, const detail::LayerRecord& layer) {
  const auto transitions = lint.program.transitions[layer.transitions];
  return std::any_of(transitions.begin(), transitions.end(),
                     [&](const Transition& transition) { return reachable.contains(transition.source); });
}

}  // namespace

void check_reachability(LintContext& lint) {
  // With more than this many, a layer that cannot leave its start is one that the game's code drives.
  constexpr std::size_t max_listed_singly = 3;
  const Worklist reachable = find_reachable(lint);
  std::vector<StateIndex> in_all_layers;
  for (const detail::LayerRecord& layer : lint.program.layers) {
    const std::vector<StateIndex> states = find_unreachable(lint, reachable, layer.root);
    if (lint.program.transitions.empty()) {
      in_all_layers.insert(in_all_layers.end(), states.begin(), states.end());
    } else if (layer.transitions.empty()) {
      warn_together(lint, "the layer " + lint.cite(layer.root) + " has no transitions", states);
    } else if (states.size() > max_listed_singly && !can_move(lint, reachable, layer)) {
      warn_together(lint, "the layer " + lint.cite(layer.root) + " has no transitions from where it starts",
                    states);
    } else {
      for (const StateIndex state : states) {
        if (lint.is_full()) break;
        warn_unreachable(
            lint, state,
            "the state " + lint.cite(state) +
                " is unreachable: no transition leads to it from the start, so only a request from C++ can");
      }
    }
  }
  warn_together(lint, "the definition has no transitions", in_all_layers);
}

void check_stacks(LintContext& lint) {
  const Worklist poppable = find_poppable(lint);
  for (std::uint32_t layer = 0; layer < lint.program.layers.count(); ++layer) {
    const detail::Range range = lint.program.layers[layer].transitions;
    const auto transitions = lint.program.transitions[range];
    if (lint.takes_requests(layer) ||
        std::any_of(transitions.begin(), transitions.end(),
                    [](const Transition& transition) { return transition.clear_stack; })) {
      continue;
    }
    for (std::uint32_t rank = range.begin; rank < range.end; ++rank) {
      const Transition& transition = lint.program.transitions[rank];
      if (transition.move != model::Move::push || lint.dead[rank] || poppable.contains(transition.target))
        continue;
      const model::Transition& written = lint.written(transition);
      if (!lint.is_enabled("stack", written.meta, transition.source)) continue;
      lint.warn("stack",
                "the stack can only grow: no pop or clear_stack ever undoes " + lint.describe(transition) +
                    "; add one, or use 'to'",
                written.target.place, written.place);
    }
  }
}

}  // namespace flinch::analysis
