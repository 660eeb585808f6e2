#pragma once

#include "runtime/coroutines/tasks.hpp"
#include "runtime/tick/reactions.hpp"
#include "runtime/tick/rounds.hpp"
#include "runtime/tick/sample.hpp"
#include "runtime/tick/stages.hpp"
#include "runtime/tick/update.hpp"

/// The code of each kind of `Stage`, in the order of a tick. `Count` is the length of a stage's loop, as for
/// `counted`. What is rare is a jump to a stage of its own, which keeps calls, and so saved registers, out of
/// the usual one.
namespace flinch::detail::stages {

using Rest = Stage::Rest;

template <class Row>
const Row& row(const Stage* stage) {
  return *static_cast<const Row*>(stage->row);
}

inline Rest next(const Stage* stage, Executor& executor, Instance& agent, ClauseMask word) {
  return stage[1].run(stage + 1, executor, agent, word);
}

inline Rest end(const Stage* /*stage*/, Executor& /*executor*/, Instance& /*agent*/, ClauseMask word) {
  return {nullptr, word};
}
/// Goes on at the stage that is its row.
inline Rest jump(const Stage* stage, Executor& /*executor*/, Instance& /*agent*/, ClauseMask word) {
  return {&row<Stage>(stage), word};
}
inline Rest pause(const Stage* stage, Executor& /*executor*/, Instance& /*agent*/, ClauseMask word) {
  return {stage + 1, word};
}

// Sample. The word is at first the triggers just fired in flag word 0.

inline Rest count_tick(const Stage* stage, Executor& executor, Instance& agent, ClauseMask word) {
  ++tasks_of(agent).tick;
  return next(stage, executor, agent, word);
}

inline Rest triggers(const Stage* stage, Executor& executor, Instance& agent, ClauseMask /*word*/) {
  return next(stage, executor, agent, see_triggers(agent.cells() + row<TriggerWord>(stage).cell));
}

template <std::size_t Count>
Rest buffers(const Stage* stage, Executor& executor, Instance& agent, ClauseMask fired) {
  lapse_buffers<Count>(row<TriggerWord>(stage), agent, static_cast<std::uint32_t>(fired));
  return next(stage, executor, agent, fired);
}

template <std::size_t Numbers, std::size_t Words>
Rest match_table(const Stage* stage, Executor& executor, Instance& agent, ClauseMask /*word*/) {
  return next(stage, executor, agent, match<Numbers, Words>(row<GuardTable>(stage), agent));
}

inline Rest confirm_windows(const Stage* stage, Executor& executor, Instance& agent, ClauseMask matched) {
  const auto& group = row<WindowGroup>(stage);
  return next(stage, executor, agent, confirm_guards(executor, *group.table, matched, group.clauses));
}

template <std::size_t Count, bool Held, bool ByParameter>
Rest windows(const Stage* stage, Executor& executor, Instance& agent, ClauseMask matched) {
  sample_windows<Count, Held, ByParameter>(row<WindowGroup>(stage), agent, matched);
  return next(stage, executor, agent, matched);
}

inline const TrackWork& work_of(const Stage* stage, const Instance& agent) {
  const auto& track = row<TrackRow>(stage);
  return track.work[row_of(*agent.at<StateIndex>(track.tip))];
}

[[gnu::noinline]] inline Rest run_helds(const Stage* stage, Executor& executor, Instance& agent,
                                        ClauseMask word) {
  run_stages(work_of(stage, agent).helds, executor, agent, word);
  return next(stage, executor, agent, word);
}

inline Rest helds(const Stage* stage, Executor& executor, Instance& agent, ClauseMask word) {
  return (work_of(stage, agent).helds != nullptr ? run_helds(stage, executor, agent, word)
                                                 : next(stage, executor, agent, word));
}

// Decide.

[[gnu::noinline]] inline Rest choose(const Stage* stage, Executor& executor, Instance& agent,
                                     ClauseMask matched) {
  choose_transitions(executor, matched);
  return next(stage, executor, agent, matched);
}

/// Most ticks have no transition to try, and this is all that they spend on finding so.
template <std::size_t Count>
Rest transitions(const Stage* stage, Executor& executor, Instance& agent, ClauseMask matched) {
  const auto& program = row<Program>(stage);
  ClauseMask open = executor.alert ? 1 : 0;
  for (const StateIndex tip :
       counted<Count, StateIndex>({agent.at<StateIndex>(program.layout.tips), program.layout.track_count})) {
    const Candidates& link = program.candidates[row_of(tip)];
    open |= open_clauses(link, agent, matched) | link.elsewhere;
  }
  return open != 0 ? choose(stage, executor, agent, matched) : next(stage, executor, agent, matched);
}

inline Rest confirm_reactions(const Stage* stage, Executor& executor, Instance& agent, ClauseMask matched) {
  const auto& bank = row<ReactionBank>(stage);
  return next(stage, executor, agent,
              confirm_guards(executor, *bank.table, matched, bank.own_bits | bank.other_bits));
}

/// Leaves the reactions that are true.
template <std::size_t Count>
Rest groups(const Stage* stage, Executor& executor, Instance& agent, ClauseMask matched) {
  return next(stage, executor, agent, true_reactions<Count>(row<ReactionBank>(stage), matched));
}

inline Rest groups_across_banks(const Stage* stage, Executor& executor, Instance& agent, ClauseMask truths) {
  return next(stage, executor, agent, yield_to_earlier_banks(executor, row<ReactionBank>(stage), truths));
}

inline void keep_decided(Executor& executor, const ReactionBank& bank, ClauseMask truths) {
  *executor.work<ClauseMask>(bank.decided) = truths;
  if ((truths & bank.using_triggers) != 0) [[unlikely]]
    use_triggers(executor, bank, truths & bank.using_triggers);
}

/// For each bank but the last.
inline Rest decide_bank(const Stage* stage, Executor& executor, Instance& agent, ClauseMask truths) {
  keep_decided(executor, row<ReactionBank>(stage), truths);
  return next(stage, executor, agent, truths);
}

// React and Move.

/// Ends Decide with the last bank, if `Banks` is not 0, and then runs all reactions and Move. If a request
/// stops the agent, the tick's stages end here.
template <std::size_t Banks>
Rest react_and_move(const Stage* stage, Executor& executor, Instance& agent, ClauseMask truths) {
  const auto banks = counted<Banks, ReactionBank>(
      {static_cast<const ReactionBank*>(stage->row), executor.program.reaction_banks.size()});
  if constexpr (Banks != 0) keep_decided(executor, banks.back(), truths);
  if (executor.alert) [[unlikely]]
    close_round(executor, RoundKind::tick);
  executor.owner = no_state;
  const auto decided = [&](const ReactionBank& bank) {
    return Banks == 1 ? truths : *executor.work<ClauseMask>(bank.decided);
  };
  for (const ReactionBank& bank : banks) publish_reactions(bank, agent, decided(bank));
  for (const ReactionBank& bank : banks)
    run_reactions(executor, bank, decided(bank) | *agent.at<ClauseMask>(bank.reacting));
  if ((executor.round.count != 0 || executor.alert || executor.program.has_async_changes) && !move(executor))
    return {nullptr, 0};
  return next(stage, executor, agent, 0);
}

// Update.

inline Rest updates(const Stage* stage, Executor& executor, Instance& agent, ClauseMask word) {
  update_states(executor, work_of(stage, agent));
  return next(stage, executor, agent, word);
}

}  // namespace flinch::detail::stages
