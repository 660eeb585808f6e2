#pragma once

#include "runtime/tick/call_sets.hpp"
#include "runtime/tick/match.hpp"

namespace flinch::detail {

/// By bank: the reactions that this tick found true.
inline ClauseMask* decided_reactions(const Executor& executor) {
  return executor.work<ClauseMask>(executor.program.layout.work.reacting);
}

/// Marks the triggers that helped to make these reactions true.
void use_triggers(Executor& executor, const ReactionBank& bank, ClauseMask reactions);

/// From the clauses that hold to the reactions that are true.
template <std::size_t Groups>
ClauseMask true_reactions(const ReactionBank& bank, ClauseMask clauses) {
  // Any of a reaction's other bits carries into its own.
  ClauseMask truths = (((clauses & bank.other_bits) + bank.other_bits) | clauses) & bank.own_bits;
  for (const Rivals& rivals : counted<Groups>(bank.rivals)) {
    const ClauseMask members = truths & rivals.members;
    truths ^= members & (members - 1);
  }
  return truths;
}

/// Drops those whose group was taken in an earlier bank.
ClauseMask yield_to_earlier_banks(Executor& executor, const ReactionBank& bank, ClauseMask truths);

/// One with an `enter` or an `exit` changes only at its turn, so that those pair up even if a callback
/// throws.
inline void publish_reactions(const ReactionBank& bank, Instance& agent, ClauseMask truths) {
  ClauseMask& reacting = *agent.at<ClauseMask>(bank.reacting);
  reacting = (reacting & bank.edged) | (truths & ~bank.edged);
}

/// Brings one reaction to what was decided for it, with its `enter`, `do` or `exit`.
void react(Executor& executor, const ReactionRecord& reaction);
/// The same for each of these, which observers hear of even if they have no ops.
void react_each(Executor& executor, const ReactionBank& bank, ClauseMask reactions);

inline void run_reactions(Executor& executor, const ReactionBank& bank, ClauseMask due) {
  if (executor.alert) [[unlikely]]
    return react_each(executor, bank, due);
  due &= bank.acting;
  const DirectCall* calls = bank.calls;
  do {
    call_sets[due & 0xFFU](calls, executor);
    calls += 8;
    due >>= 8U;
  } while (due != 0);
}

/// Runs the `exit` of each reaction that is true, as a stop does.
void end_reactions(Executor& executor);

}  // namespace flinch::detail
