// Transitions on a message that lose their effects when their target is already active.

#include <algorithm>

#include "base/suggest.hpp"
#include "offline/lint/context.hpp"

namespace flinch::analysis {
namespace {

using detail::Transition;

/// Whether the message can arrive in `leaf` with the transition's condition true, and go unhandled.
bool is_dropped_in(LintContext& lint, std::uint32_t rank, StateIndex leaf) {
  const detail::Program& program = lint.program;
  const Transition& transition = program.transitions[rank];
  std::vector<Constraint> constraints{{transition.condition, true, leaf, Moment::message}};
  const auto require_idle = [&](const Transition& other, Moment moment) {
    const bool can_fire =
        !other.stays() && (other.reenter || other.is_weighted() || !lint.tree.contains(other.target, leaf));
    if (can_fire && constraints.size() <= max_rivals && lint.solver.size(other.condition) <= max_rival_nodes)
      constraints.push_back({other.condition, false, leaf, moment});
  };
  const auto first_few = [&](detail::Range range) {
    return program.lists[range].first(std::min<std::size_t>(range.size(), max_rivals));
  };

  // The message is offered to the states beneath the source first.
  for (StateIndex state = leaf; !lint.tree.contains(state, transition.source);
       state = lint.tree.parent(state)) {
    const detail::StateRecord& record = program.states[state];
    if (!record.handlers.empty()) return false;
    for (const std::uint32_t other : first_few(record.message_transitions)) {
      if (program.transitions[other].message == transition.message)
        require_idle(program.transitions[other], Moment::message);
    }
    // An instant state is active between ticks only if it took none of its transitions.
    if (!lint.tree.is_instant(state)) continue;
    for (const std::uint32_t other : first_few(record.transitions))
      require_idle(program.transitions[other], Moment::entry);
  }
  // A later transition with effects of its own is a fallback for this case.
  for (const std::uint32_t other : first_few(program.states[transition.source].message_transitions)) {
    const Transition& sibling = program.transitions[other];
    if (sibling.message == transition.message && (other < rank || !sibling.run.empty()))
      require_idle(sibling, Moment::message);
  }
  return lint.solver.is_possible(constraints);
}

bool can_be_dropped(LintContext& lint, std::uint32_t rank) {
  const StateIndex target = lint.program.transitions[rank].target;
  constexpr std::size_t max_leaves = 16;
  std::size_t leaves = 0;
  for (StateIndex state = target; lint.tree.contains(target, state) && leaves < max_leaves; ++state) {
    if (lint.program.states[state].end != state + 1) continue;
    ++leaves;
    if (is_dropped_in(lint, rank, state)) return true;
  }
  return false;
}

}  // namespace

void check_messages(LintContext& lint) {
  for (std::uint32_t rank = 0; rank < lint.program.transitions.count(); ++rank) {
    const Transition& transition = lint.program.transitions[rank];
    const model::Transition& written = lint.written(transition);
    if (transition.message == no_index || transition.run.empty() || transition.reenter ||
        transition.stays() || transition.is_weighted() || written.reenter.has_value() || lint.dead[rank] ||
        lint.tree.exclusive(transition.source, transition.target) ||
        !lint.is_enabled("dropped", written.meta, transition.source) || !can_be_dropped(lint, rank)) {
      continue;
    }
    lint.warn("dropped",
              "if the message " + detail::cite(written.on.text) + " arrives while " +
                  lint.cite(transition.target) + " is already active, " + lint.describe(transition) +
                  " is passed over and " + detail::cite(written.run.front().text) +
                  " is dropped; move it to a transition with no destination, or say with \"reenter\" whether "
                  "the state begins again",
              written.on.place, written.place);
  }
}

}  // namespace flinch::analysis
