#include "runtime/tick/reactions.hpp"

#include <bit>

#include "runtime/tick/guards.hpp"

namespace flinch::detail {
namespace {

template <class Visit>
void for_each_reaction(const Program& program, const ReactionBank& bank, ClauseMask reactions,
                       const Visit& visit) {
  const TableRow* rows = &program.table_rows[bank.table->first_row];
  for (; reactions != 0; reactions &= reactions - 1)
    visit(program.reactions[rows[std::countr_zero(reactions)].owner]);
}

void end_reaction(Executor& executor, const ReactionRecord& reaction) {
  executor.view().set_reacting(reaction, false);
  if (!executor.is_silent()) run_ops(executor, reaction.exit);
}

}  // namespace

void use_triggers(Executor& executor, const ReactionBank& bank, ClauseMask reactions) {
  executor.owner = no_state;
  for_each_reaction(executor.program, bank, reactions, [&](const ReactionRecord& reaction) {
    for_each_used_trigger(executor, executor.program.guards[reaction.guard],
                          [&](std::uint32_t trigger) { mark_used(executor, trigger); });
  });
}

ClauseMask decide_bank(Executor& executor, const ReactionBank& bank, ClauseMask matched) {
  const Program& program = executor.program;
  const ClauseMask truths = true_reactions(bank, matched);
  for (const Rivals& rivals : bank.rivals) {
    bool& taken = executor.work<bool>(program.layout.work.groups)[rivals.group];
    if (rivals.continued && taken) {
      matched &= ~rivals.clauses;
    } else {
      taken = (truths & rivals.members) != 0;
    }
  }
  decided_reactions(executor, static_cast<std::size_t>(&bank - program.reaction_banks.data())) =
      true_reactions(bank, matched);
  return matched;
}

void react_in_earlier_banks(Executor& executor) {
  const auto& banks = executor.program.reaction_banks;
  for (std::size_t bank = 0; bank + 1 < banks.size(); ++bank)
    publish_reactions(executor, executor.agent(), banks[bank], decided_reactions(executor, bank));
  for (std::size_t bank = 0; bank + 1 < banks.size(); ++bank)
    run_reactions(executor, banks[bank],
                  decided_reactions(executor, bank) | executor.view().reacting()[bank]);
}

void run_reaction(Executor& executor, const ReactionRecord& reaction) {
  if ((decided_reactions(executor, reaction.bank) & reaction.bit) == 0)
    return end_reaction(executor, reaction);
  if (executor.watched()) executor.audience->code.reaction(executor, reaction);
  ClauseMask& reacting = executor.view().reacting()[reaction.bank];
  if ((reacting & reaction.bit) == 0) {
    reacting |= reaction.bit;
    run_ops(executor, reaction.enter);
  }
  run_ops(executor, reaction.run);
}

FLINCH_FLATTEN void react_each(Executor& executor, const ReactionBank& bank, ClauseMask reactions) {
  for_each_reaction(executor.program, bank, reactions,
                    [&](const ReactionRecord& reaction) { run_reaction(executor, reaction); });
}

void end_reactions(Executor& executor) {
  const ClauseMask* reacting = executor.view().reacting();
  for (const ReactionBank& bank : executor.program.reaction_banks) {
    for_each_reaction(executor.program, bank, *reacting++,
                      [&](const ReactionRecord& reaction) { end_reaction(executor, reaction); });
  }
}

}  // namespace flinch::detail
