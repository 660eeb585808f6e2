#include <algorithm>

#include "flinch/explain.hpp"
#include "model/suggest.hpp"
#include "runtime/access.hpp"
#include "runtime/explain/recording.hpp"
#include "runtime/explain/verdicts.hpp"
#include "runtime/numbers.hpp"

namespace flinch {

using namespace detail;

namespace {

bool contains(const Tables& tables, StateIndex root, StateIndex state) {
  return state >= root && state < tables.states[root].end;
}

bool are_in_line(const Tables& tables, StateIndex a, StateIndex b) {
  return contains(tables, a, b) || contains(tables, b, a);
}

/// Whether a `to` or a push could make `state` active, or aims at it.
bool leads_to(const Tables& tables, const Rule& rule, StateIndex state) {
  if (rule.target == state) return true;
  // Upward from the state, each step must be one that entering takes by itself.
  StateIndex top = state;
  for (; !contains(tables, top, rule.target); top = tables.states[top].parent) {
    const StateIndex parent = tables.states[top].parent;
    if (parent == no_state) return false;
    if (tables.states[parent].parallel) continue;
    const bool remembered = rule.history == model::History::deep
                                ? contains(tables, rule.target, parent)
                                : rule.history == model::History::shallow && parent == rule.target;
    const bool turns_away = parent != rule.target && contains(tables, parent, rule.target);
    if (turns_away || (!remembered && tables.states[parent].initial != top)) return false;
  }
  // Above the target, only what is not active for the source's sake can be entered.
  return top == rule.target ? rule.reenter || !contains(tables, top, rule.source)
                            : !contains(tables, top, rule.source) && tables.states[top].parent != no_state;
}

/// Whether a pop could return to `state`: it was on top of the stack, or the layer has a push that may save
/// it.
bool returns_to(const Tables& tables, const TickRecord& record, std::uint32_t pop, StateIndex state) {
  const Rule& rule = tables.rules[pop];
  if (contains(tables, state, rule.source)) return false;
  if (const Trial* trial = find_trial(record, pop); trial != nullptr && trial->target != no_state) {
    if (are_in_line(tables, trial->target, state)) return true;
  }
  const auto rules = tables.rules[tables.layers[tables.states[state].layer].rules];
  return std::any_of(rules.begin(), rules.end(), [&](const Rule& push) {
    return push.move == model::Move::push && are_in_line(tables, push.source, state);
  });
}

Diagnostic no_such_name(const Tables& tables, std::string_view name) {
  if (match_tail(tables, tables.by_tail, name).size() > 1)
    return {.message = why_no_state(tables, tables.by_tail, name)};
  Suggestion nearest{name};
  for (const model::Reaction& reaction : tables.model.reactions) nearest.consider(reaction.name.text);
  for (const StateRecord& state : tables.states) nearest.consider(state.model->name.text);
  return {.message = "there is no reaction or state named " + cite(name) + nearest.hint()};
}

}  // namespace

std::string to_string(const Explanation& explanation) {
  return explanation.subject + ": " + explanation.sentence;
}

std::uint64_t RecordedTick::number() const { return record_->number; }

Duration RecordedTick::time() const { return Duration::from_units(record_->clock); }

Value RecordedTick::value(const ParameterId& parameter) const {
  const Found found = Access::find(recording_->tables(), parameter);
  if (!found) return false;
  const ParameterRecord& record = recording_->tables().parameters[found.index];
  const std::uint32_t cell = record_->cells[record.cell.index];
  return to_value(record.type, record.is_flag() ? cell & record.cell.mask() : cell);
}

bool RecordedTick::is_reacting(const ReactionId& reaction) const {
  const Found found = Access::find(recording_->tables(), reaction);
  return found && record_->is_reacting(found.index);
}

std::vector<TransitionId> RecordedTick::transitions() const {
  std::vector<TransitionId> fired;
  for (const std::uint32_t rule : record_->fired) fired.push_back(transition_id(recording_->tables(), rule));
  return fired;
}

bool RecordedTick::is_active(const StateId& state) const {
  const Found found = Access::find(recording_->tables(), state);
  return found && record_->active[recording_->tables().states[found.index].slot] == found.index;
}

std::vector<State> RecordedTick::active_states() const {
  std::vector<State> states;
  for (const StateIndex state : record_->active) {
    if (state != no_state) states.push_back(Access::state(recording_->tables(), state));
  }
  return states;
}

Result<Explanation> RecordedTick::explain(const ReactionId& reaction) const {
  const Tables& tables = recording_->tables();
  const Found found = Access::find(tables, reaction);
  if (!found) return not_found(tables, reaction, found.status);
  return explain_reaction(tables, *record_, found.index);
}

Result<Explanation> RecordedTick::explain(const TransitionId& transition) const {
  const Tables& tables = recording_->tables();
  const StateId source{transition.source};
  const Found found = Access::find(tables, source);
  if (!found) return not_found(tables, source, found.status);
  for (const Range rules : {tables.states[found.index].rules, tables.states[found.index].message_rules}) {
    for (const std::uint32_t index : tables.lists[rules]) {
      const Rule& rule = tables.rules[index];
      if (rule.declared == transition.index && rule.is_else == transition.otherwise)
        return explain_rule(tables, *record_, index);
    }
  }
  return Diagnostic{.message =
                        "the state " + cite(path_of(tables, static_cast<StateIndex>(found.index))) +
                        " has no transition " + std::to_string(transition.index) +
                        (transition.otherwise ? " with an \"else\"" : R"( with a "to", "push" or "pop")")};
}

Result<std::vector<Explanation>> RecordedTick::why(std::string_view name) const {
  const Tables& tables = recording_->tables();
  const Found reaction = Access::find(tables, ReactionId{name});
  const Found found = Access::find(tables, StateId{name});
  if (!reaction && !found) return no_such_name(tables, name);

  std::vector<Explanation> explanations;
  if (reaction) explanations.push_back(explain_reaction(tables, *record_, reaction.index));
  if (!found) return explanations;
  const auto state = static_cast<StateIndex>(found.index);
  const Range rules = tables.layers[tables.states[state].layer].rules;
  for (std::uint32_t index = rules.begin; index < rules.end; ++index) {
    const Rule& rule = tables.rules[index];
    if (rule.move == model::Move::pop ? returns_to(tables, *record_, index, state)
                                      : leads_to(tables, rule, state)) {
      explanations.push_back(explain_rule(tables, *record_, index));
    }
  }
  return explanations;
}

}  // namespace flinch
