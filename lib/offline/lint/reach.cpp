// Where transitions can lead: states that none does, and pushes from which no pop follows.

#include <algorithm>

#include "offline/lint/survey.hpp"

namespace flinch::analysis {
namespace {

using detail::Transition;

/// A set of states, each of which is handed out once for a visit.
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
Worklist find_reachable(const Survey& survey) {
  const detail::Program& program = survey.program;
  Worklist active(program.states.size());
  // Entered with no child asked for.
  Worklist entered(program.states.size());
  std::vector<bool> recalled(program.states.size());
  for (const detail::LayerRecord& layer : program.layers) entered.add(layer.root);
  while (!entered.is_done() || !active.is_done()) {
    if (!entered.is_done()) {
      const StateIndex state = entered.take();
      survey.tree.for_default_children(state, [&](StateIndex child) { entered.add(child); });
      for (StateIndex inner = state; inner != no_state && active.add(inner);)
        inner = survey.tree.parent(inner);
      continue;
    }
    const StateIndex state = active.take();
    const detail::StateRecord& record = program.states[state];
    if (record.parallel || (record.parent != no_state && recalled[record.parent])) entered.add(state);
    for (const detail::Range transitions : {record.transitions, record.message_transitions}) {
      for (const std::uint32_t transition : program.lists[transitions]) {
        const StateIndex target = program.transitions[transition].target;
        if (target == no_state) continue;
        entered.add(target);
        if (program.transitions[transition].history != model::History::shallow || recalled[target]) continue;
        recalled[target] = true;
        for (auto child = static_cast<StateIndex>(target + 1); child < program.states[target].end;
             child = program.states[child].end) {
          if (active.contains(child)) entered.add(child);
        }
      }
    }
  }
  return active;
}

/// The states in which, or beneath or above which, a pop lies ahead with no further push before it.
Worklist find_poppable(const Survey& survey) {
  const detail::Program& program = survey.program;
  std::vector<std::vector<StateIndex>> sources(program.states.size());
  Worklist poppable(program.states.size());
  std::vector<bool> spread(program.states.size());
  const auto add_source = [&](StateIndex source) {
    // A pop in one region serves them all.
    for (StateIndex above = source; above != no_state; above = survey.tree.parent(above)) {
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
    if (transition.move == model::Move::to) sources[transition.target].push_back(transition.source);
  }
  while (!poppable.is_done()) {
    for (const StateIndex source : sources[poppable.take()]) add_source(source);
  }
  return poppable;
}

}  // namespace

void check_reachability(Survey& survey) {
  const Worklist reachable = find_reachable(survey);
  for (StateIndex state = 0; state < survey.tree.size(); ++state) {
    const detail::StateRecord& record = survey.program.states[state];
    if (reachable.contains(state) || !reachable.contains(record.parent) ||
        survey.takes_requests(record.layer) ||
        !survey.wants("unreachable", record.model->meta, record.parent)) {
      continue;
    }
    survey.warn(
        "unreachable",
        "the state " + survey.cite(state) +
            " is unreachable: no transition leads to it from the start, so only a request from C++ can",
        record.model->name.place, record.model->place);
  }
}

void check_stacks(Survey& survey) {
  const Worklist poppable = find_poppable(survey);
  for (std::uint32_t layer = 0; layer < survey.program.layers.count(); ++layer) {
    const detail::Range range = survey.program.layers[layer].transitions;
    const auto transitions = survey.program.transitions[range];
    if (survey.takes_requests(layer) ||
        std::any_of(transitions.begin(), transitions.end(),
                    [](const Transition& transition) { return transition.clear_stack; })) {
      continue;
    }
    for (std::uint32_t rank = range.begin; rank < range.end; ++rank) {
      const Transition& transition = survey.program.transitions[rank];
      if (transition.move != model::Move::push || survey.dead[rank] || poppable.contains(transition.target))
        continue;
      const model::Transition& written = survey.written(transition);
      if (!survey.wants("stack", written.meta, transition.source)) continue;
      survey.warn("stack",
                  "the stack can only grow: no pop or clear_stack ever undoes " +
                      survey.describe(transition) + "; add one, or use 'to'",
                  written.target.place, written.place);
    }
  }
}

}  // namespace flinch::analysis
