// Where transitions can lead: states that none does, and pushes from which no pop follows.

#include <algorithm>

#include "compile/analysis/survey.hpp"

namespace flinch::analysis {
namespace {

using detail::Rule;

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
  const detail::Tables& tables = survey.tables;
  Worklist active(tables.states.size());
  // Entered with no child asked for.
  Worklist entered(tables.states.size());
  std::vector<bool> recalled(tables.states.size());
  for (const detail::LayerRecord& layer : tables.layers) entered.add(layer.root);
  while (!entered.is_done() || !active.is_done()) {
    if (!entered.is_done()) {
      const StateIndex state = entered.take();
      survey.tree.for_default_children(state, [&](StateIndex child) { entered.add(child); });
      for (StateIndex inner = state; inner != no_state && active.add(inner);)
        inner = survey.tree.parent(inner);
      continue;
    }
    const StateIndex state = active.take();
    const detail::StateRecord& record = tables.states[state];
    if (record.parallel || (record.parent != no_state && recalled[record.parent])) entered.add(state);
    for (const detail::Range rules : {record.rules, record.message_rules}) {
      for (const std::uint32_t rule : tables.lists[rules]) {
        const StateIndex target = tables.rules[rule].target;
        if (target == no_state) continue;
        entered.add(target);
        if (tables.rules[rule].history != model::History::shallow || recalled[target]) continue;
        recalled[target] = true;
        for (auto child = static_cast<StateIndex>(target + 1); child < tables.states[target].end;
             child = tables.states[child].end) {
          if (active.contains(child)) entered.add(child);
        }
      }
    }
  }
  return active;
}

/// The states in which, or beneath or above which, a pop lies ahead with no further push before it.
Worklist find_poppable(const Survey& survey) {
  const detail::Tables& tables = survey.tables;
  std::vector<std::vector<StateIndex>> sources(tables.states.size());
  Worklist poppable(tables.states.size());
  std::vector<bool> spread(tables.states.size());
  const auto add_source = [&](StateIndex source) {
    // A pop in one region serves them all.
    for (StateIndex above = source; above != no_state; above = survey.tree.parent(above)) {
      poppable.add(above);
      if (tables.states[above].parallel) source = above;
    }
    for (StateIndex inner = source; inner < tables.states[source].end;) {
      const bool was_spread = spread[inner];
      spread[inner] = true;
      poppable.add(inner);
      inner = was_spread ? tables.states[inner].end : static_cast<StateIndex>(inner + 1);
    }
  };
  for (const Rule& rule : tables.rules) {
    if (rule.move == model::Move::pop) add_source(rule.source);
    if (rule.move == model::Move::to) sources[rule.target].push_back(rule.source);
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
    const detail::StateRecord& record = survey.tables.states[state];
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
  for (std::uint32_t layer = 0; layer < survey.tables.layers.count(); ++layer) {
    const detail::Range range = survey.tables.layers[layer].rules;
    const auto rules = survey.tables.rules[range];
    if (survey.takes_requests(layer) ||
        std::any_of(rules.begin(), rules.end(), [](const Rule& rule) { return rule.clear_stack; })) {
      continue;
    }
    for (std::uint32_t rank = range.begin; rank < range.end; ++rank) {
      const Rule& rule = survey.tables.rules[rank];
      if (rule.move != model::Move::push || survey.dead[rank] || poppable.contains(rule.target)) continue;
      const model::Transition& transition = survey.transition(rule);
      if (!survey.wants("stack", transition.meta, rule.source)) continue;
      survey.warn("stack",
                  "the stack can only grow: no pop or clear_stack ever undoes " + survey.describe(rule) +
                      "; add one, or use 'to'",
                  transition.target.place, transition.place);
    }
  }
}

}  // namespace flinch::analysis
