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

/// Fills `decided_reactions`. `main_match` is that of the program's main table.
inline void decide_reactions(Executor& executor, const AgentView& view, ClauseMask main_match) {
  const Program& program = view.program;
  ClauseMask* decided = decided_reactions(executor);
  for (const ReactionBank& bank : program.reaction_banks) {
    const ClauseMask matched = bank.table == program.main_table ? main_match : match(*bank.table, view.agent);
    const ClauseMask clauses = confirm(executor, *bank.table, matched & (bank.own_bits | bank.other_bits));
    // Any of a reaction's other bits carries into its own.
    ClauseMask truths = (((clauses & bank.other_bits) + bank.other_bits) | clauses) & bank.own_bits;
    for (const Rivals& rivals : program.rivals[bank.rivals]) {
      bool& taken = executor.work<bool>(program.layout.work.groups)[rivals.group];
      const ClauseMask members = truths & rivals.members;
      if (rivals.continued && taken) [[unlikely]] {
        truths ^= members;
      } else {
        truths ^= members & (members - 1);
        taken = members != 0;
      }
    }
    *decided++ = truths;
    if ((truths & bank.using_triggers) != 0) [[unlikely]]
      use_triggers(executor, bank, truths & bank.using_triggers);
  }
}

/// Brings one reaction to what was decided for it, with its `enter`, `do` or `exit`.
void react(Executor& executor, const ReactionRecord& reaction);
/// The same for each of these, which observers hear of even if they have no ops.
void react_each(Executor& executor, const ReactionBank& bank, ClauseMask reactions);

inline void run_reactions(Executor& executor, const AgentView& view) {
  const Program& program = view.program;
  // One with an `enter` or an `exit` changes at its turn, so that those pair up even if a callback throws.
  const ClauseMask* decided = decided_reactions(executor);
  ClauseMask* reacting = view.reacting();
  for (const ReactionBank& bank : program.reaction_banks) {
    *reacting = (*reacting & bank.edged) | (*decided++ & ~bank.edged);
    ++reacting;
  }
  executor.owner = no_state;
  decided = decided_reactions(executor);
  reacting = view.reacting();
  for (const ReactionBank& bank : program.reaction_banks) {
    ClauseMask due = *decided++ | *reacting++;
    if (executor.alert) [[unlikely]] {
      react_each(executor, bank, due);
      continue;
    }
    due &= bank.acting;
    const DirectCall* calls = program.reaction_calls.data() + bank.calls.begin;
    do {
      call_sets[due & 0xFFU](calls, executor);
      calls += 8;
      due >>= 8U;
    } while (due != 0);
  }
}

/// Runs the `exit` of each reaction that is true, as a stop does.
void end_reactions(Executor& executor);

}  // namespace flinch::detail
