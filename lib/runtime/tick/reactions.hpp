#pragma once

#include <bit>

#include "runtime/tick/call_sets.hpp"

namespace flinch::detail {

/// The reactions that this tick found true.
inline ClauseMask& decided_reactions(Executor& executor, std::size_t bank) {
  return bank + 1 == executor.program.reaction_banks.size()
             ? executor.main_truths
             : executor.work<ClauseMask>(executor.program.layout.work.reacting)[bank];
}

/// From the clauses that hold to the reactions that are true.
inline ClauseMask true_reactions(const ReactionBank& bank, ClauseMask clauses) {
  // Any of a reaction's other bits carries into its own.
  ClauseMask truths = (((clauses & bank.other_bits) + bank.other_bits) | clauses) & bank.own_bits;
  for (const Rivals& rivals : bank.rivals) {
    const ClauseMask members = truths & rivals.members;
    truths ^= members & (members - 1);
  }
  return truths;
}

/// Where there are several banks: keeps one's true reactions, and returns the match without the clauses of
/// those whose group was taken in an earlier bank.
ClauseMask decide_bank(Executor& executor, const ReactionBank& bank, ClauseMask matched);

/// Marks the triggers that helped to make these reactions true.
void use_triggers(Executor& executor, const ReactionBank& bank, ClauseMask reactions);

/// Uses the true reactions' triggers, and makes them known. One with an `enter` or an `exit` changes only at
/// its turn, so that those pair up even if a callback throws. Returns those that are true, or were and have
/// an exit.
inline ClauseMask publish_reactions(Executor& executor, Instance& agent, const ReactionBank& bank,
                                    ClauseMask truths) {
  if ((truths & bank.using_triggers) != 0) [[unlikely]]
    use_triggers(executor, bank, truths & bank.using_triggers);
  ClauseMask& reacting = *agent.at<ClauseMask>(bank.reacting);
  const ClauseMask pending = reacting & bank.edged;
  reacting = pending | (truths & ~bank.edged);
  return pending | truths;
}

/// Brings one reaction to what was decided for it, with its `enter`, `do` or `exit`.
void run_reaction(Executor& executor, const ReactionRecord& reaction);
/// The same for each of these, which observers hear of even if they have no ops.
void react_each(Executor& executor, const ReactionBank& bank, ClauseMask reactions);

inline void run_reactions(Executor& executor, const ReactionBank& bank, ClauseMask due) {
  if (executor.alert) [[unlikely]]
    return react_each(executor, bank, due);
  call_each(bank.calls, (due & bank.acting) >> bank.first_bit, executor);
}

/// Publishes, and then runs, the reactions of all banks but the last.
void react_in_earlier_banks(Executor& executor);

/// A tick's React. `truths` are those of the last bank.
inline void react(Executor& executor, Instance& agent, const Program& program, ClauseMask truths) {
  const ReactionBank& bank = program.main_bank;
  if (bank.own_bits == 0) return;
  executor.owner = no_state;
  const ClauseMask due = publish_reactions(executor, agent, bank, truths);
  if (program.has_several_banks) [[unlikely]]
    program.features.react_in_earlier_banks(executor);
  run_reactions(executor, bank, due);
}

/// Runs the `exit` of each reaction that is true, as a stop does.
void end_reactions(Executor& executor);

}  // namespace flinch::detail
