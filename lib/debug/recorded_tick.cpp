#include <algorithm>

#include "base/suggest.hpp"
#include "debug/tick_record.hpp"
#include "debug/verdicts.hpp"
#include "flinch/explain.hpp"
#include "program/access.hpp"
#include "program/numbers.hpp"

namespace flinch {

using namespace detail;

namespace {

bool are_in_line(const Program& program, StateIndex a, StateIndex b) {
  return contains(program, a, b) || contains(program, b, a);
}

/// Whether a `to` or a push could make `state` active, or aims at it.
bool leads_to(const Program& program, const Transition& transition, StateIndex state) {
  if (transition.stays()) return false;
  if (transition.target == state) return true;
  // Upward from the state, each step must be one that entering takes by itself.
  StateIndex top = state;
  for (; !contains(program, top, transition.target); top = program.states[top].parent) {
    const StateIndex parent = program.states[top].parent;
    if (parent == no_state) return false;
    if (program.states[parent].parallel) continue;
    const bool remembered =
        transition.history == model::History::deep
            ? contains(program, transition.target, parent)
            : transition.history == model::History::shallow && parent == transition.target;
    const bool turns_away = parent != transition.target && contains(program, parent, transition.target);
    if (turns_away || (!remembered && program.states[parent].initial != top)) return false;
  }
  // Above the target, only what is not active for the source's sake can be entered.
  return top == transition.target
             ? transition.reenter || !contains(program, top, transition.source)
             : !contains(program, top, transition.source) && program.states[top].parent != no_state;
}

/// Whether one of the layer's pushes may save `state`.
bool may_be_saved(const Program& program, StateIndex state) {
  const auto transitions = program.transitions[program.layers[program.states[state].layer].transitions];
  return std::any_of(transitions.begin(), transitions.end(), [&](const Transition& push) {
    return push.move == model::Move::push && are_in_line(program, push.source, state);
  });
}

/// Whether a pop could return to `state`: it was on top of the stack, or it may be saved.
bool returns_to(const TrialIndex& trials, std::uint32_t pop, StateIndex state, bool saved) {
  if (contains(trials.program, state, trials.program.transitions[pop].source)) return false;
  const auto trial = trials.find(pop);
  return saved || (trial && trial->target != no_state && are_in_line(trials.program, trial->target, state));
}

Diagnostic no_such_name(const Program& program, std::string_view name) {
  if (match_tail(program, program.by_tail, name).size() > 1)
    return {.message = why_no_state(program, program.by_tail, name)};
  Suggestion nearest{name};
  for (const model::Reaction& reaction : program.model().reactions) nearest.consider(reaction.name.text);
  for (const StateRecord& state : program.states) nearest.consider(program.written(state).name.text);
  return {.message = "there is no reaction or state named " + cite(name) + nearest.hint()};
}

}  // namespace

std::string to_string(const Explanation& explanation) {
  return explanation.subject + ": " + explanation.sentence;
}

std::uint64_t RecordedTick::number() const { return record_->number; }

Duration RecordedTick::time() const { return Duration::from_units(record_->clock); }

const AnyDefinition& RecordedTick::definition() const { return *record_->definition; }

RecordedTick::Gap RecordedTick::gap() const { return record_->gap; }

Value RecordedTick::value(const ParameterId& parameter) const {
  const Found found = Access::find(Access::program(definition()), parameter);
  if (!found) return false;
  const ParameterRecord& record = Access::program(definition()).parameters[found.index];
  const AgentView then = record_->agent(Access::program(definition()));
  return to_value(type_of(then.program, found.index),
                  record.is_flag() ? Bits{then.flag(record.cell)} : then.bits(record));
}

bool RecordedTick::is_reacting(const ReactionId& reaction) const {
  const Found found = Access::find(Access::program(definition()), reaction);
  return found && record_->is_reacting(Access::program(definition()), found.index);
}

std::optional<bool> RecordedTick::answer(std::size_t decision) const {
  const std::size_t words = record_->decisions.size() / 2;
  const auto bit = [&](std::size_t first) {
    return (record_->decisions[first + decision / 32] >> decision % 32 & 1U) != 0;
  };
  return record_->decided && decision / 32 < words && bit(0) ? std::optional{bit(words)} : std::nullopt;
}

std::vector<TransitionId> RecordedTick::transitions() const {
  std::vector<TransitionId> fired;
  for (const std::uint32_t transition : record_->fired)
    fired.push_back(transition_id(Access::program(definition()), transition));
  return fired;
}

bool RecordedTick::is_active(const StateId& state) const {
  const Found found = Access::find(Access::program(definition()), state);
  return found && record_->is_active(Access::program(definition()), static_cast<StateIndex>(found.index));
}

std::vector<State> RecordedTick::active_states() const {
  std::vector<State> states;
  const Program& program = Access::program(definition());
  for (StateIndex state : record_->tips) {
    const auto first = static_cast<std::ptrdiff_t>(states.size());
    for (; state != no_state; state = program.states[state].above)
      states.push_back(Access::state(program, state));
    std::reverse(states.begin() + first, states.end());
  }
  return states;
}

Result<Explanation> RecordedTick::explain(const ReactionId& reaction) const {
  const Program& program = Access::program(definition());
  const Found found = Access::find(program, reaction);
  if (!found) return not_found(program, reaction, found.status);
  return explain_reaction(program, *record_, found.index);
}

Result<Explanation> RecordedTick::explain(const TransitionId& id) const {
  const Program& program = Access::program(definition());
  const StateId source{id.source};
  const Found found = Access::find(program, source);
  if (!found) return not_found(program, source, found.status);
  std::uint32_t meant = no_index;
  for_each_transition(program, static_cast<StateIndex>(found.index), [&](std::uint32_t index) {
    const Transition& transition = program.transitions[index];
    if (transition.declared == id.index && transition.is_else == id.otherwise &&
        transition.option == id.option)
      meant = index;
  });
  if (meant != no_index) return explain_transition({program, *record_}, meant);
  return Diagnostic{.message = "the state " + cite(path_of(program, static_cast<StateIndex>(found.index))) +
                               " has no transition " + std::to_string(id.index) +
                               (id.otherwise ? " with an \"else\"" : R"( with a "to", "push" or "pop")")};
}

Result<std::vector<Explanation>> RecordedTick::why(std::string_view name) const {
  const Program& program = Access::program(definition());
  const Found reaction = Access::find(program, ReactionId{name});
  const Found found = Access::find(program, StateId{name});
  if (!reaction && !found) return no_such_name(program, name);

  std::vector<Explanation> explanations;
  if (reaction) explanations.push_back(explain_reaction(program, *record_, reaction.index));
  if (!found) return explanations;
  const auto state = static_cast<StateIndex>(found.index);
  const Range transitions = program.layers[program.states[state].layer].transitions;
  const TrialIndex trials{program, *record_};
  const bool saved = may_be_saved(program, state);
  for (std::uint32_t index = transitions.begin; index < transitions.end; ++index) {
    const Transition& transition = program.transitions[index];
    if (transition.move == model::Move::pop ? returns_to(trials, index, state, saved)
                                            : leads_to(program, transition, state)) {
      explanations.push_back(explain_transition(trials, index));
    }
  }
  return explanations;
}

}  // namespace flinch
