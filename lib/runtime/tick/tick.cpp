#include "runtime/coroutines/tasks.hpp"
#include "runtime/lifecycle.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/tick/guards.hpp"
#include "runtime/tick/reactions.hpp"
#include "runtime/tick/rounds.hpp"
#include "runtime/tick/sample.hpp"
#include "runtime/tick/update.hpp"

// A controller's tick, in the steps of docs/semantics.md. Requests run between them, and any may stop the
// agent.
namespace flinch::detail {
namespace {

void announce(Executor& executor, Event::Kind kind) {
  if (!executor.watched()) return;
  executor.owner = no_state;
  emit(executor, {.kind = kind});
  run_requests(executor);
}

/// Ends a tick that observers or requests have had a part in.
[[gnu::noinline]] Status end_alert_tick(Executor& executor) {
  if (executor.watched()) announce_expired_triggers(executor);
  expire_triggers(executor, executor.view());
  if (executor.watched()) run_requests(executor);
  announce(executor, Event::Kind::tick_ended);
  return executor.finish();
}

/// Starts the agent if need be, and tells the observers. Returns the tick's status if it is over already.
[[gnu::noinline]] std::optional<Status> prepare_tick(Executor& executor, Duration dt) {
  executor.set_dt({});
  if (executor.agent().life == Life::fresh) start_agent(executor);
  if (!executor.is_running()) return executor.finish();
  report_writes(executor);
  executor.set_dt(dt);
  announce(executor, Event::Kind::tick_began);
  if (!executor.is_running()) return end_alert_tick(executor);
  forget_answers(executor);
  return std::nullopt;
}

[[gnu::noinline]] ClauseMask match_another(const GuardTable& table, const Instance& agent) {
  return match(table, agent);
}

/// Lists the clauses that hold among the active states' transitions, and returns the end of the list.
/// `Everything` keeps those that are sure to be passed over.
template <bool Everything>
Match* match_transitions(Executor& executor, const AgentView& view, ClauseMask main_match, Match* end) {
  const Program& program = view.program;
  for (const StateIndex tip : std::span{view.tips(), program.layout.track_count}) {
    for (const Candidates* link = &program.candidates[row_of(tip)];; link = &program.candidates[link->next]) {
      const bool timely = view.agent.clock - *view.agent.at<std::int64_t>(link->timer) >= link->wait;
      ClauseMask clauses =
          link->table == program.main_table ? main_match : match_another(*link->table, view.agent);
      clauses =
          confirm(executor, *link->table, clauses & (Everything ? link->all : link->open[timely ? 1 : 0]));
      const ClauseMask holding = Everything ? 0 : clauses & link->holding;
      clauses &= ~((holding | (0 - holding)) & link->held_back);
      *end = {link->table, clauses};
      end += clauses != 0 ? 1 : 0;
      if (link->next == 0) [[likely]]
        break;
    }
  }
  return end;
}

[[gnu::noinline]] void choose_and_trace(Executor& executor, ClauseMask main_match, Round& round) {
  executor.sink()->round_began(RoundKind::tick);
  auto* matches = executor.work<Match>(executor.program.layout.work.matches);
  round = empty_round(executor, RoundKind::tick);
  choose_transitions(
      executor, {matches, match_transitions<true>(executor, executor.view(), main_match, matches)}, round);
  close_round(executor, RoundKind::tick);
}

}  // namespace

Status tick(Instance& agent, void* context, Duration dt) {
  if (agent.call != nullptr) [[unlikely]]
    return fault(agent, Status::nested_call);
  if (!can_advance(agent.clock, dt)) [[unlikely]]
    return Status::bad_dt;
  if (agent.life == Life::stopped) [[unlikely]]
    return Status::stopped;

  const AgentView view{agent};
  const Program& program = view.program;
  Executor executor{agent, context, dt};
  if (executor.alert || agent.life == Life::fresh) [[unlikely]] {
    if (const auto over = prepare_tick(executor, dt)) return *over;
  }

  // Sample.
  const std::int64_t now = agent.clock += dt.units();
  if (program.has_coroutines) ++tasks_of(agent).tick;
  if (executor.alert && executor.watched()) [[unlikely]]
    announce_lapsed_buffers(executor);
  sample_triggers(executor, view, now);
  sample_windows(executor, view, now);

  // Decide.
  const ClauseMask main_match = match(*program.main_table, agent);
  decide_reactions(executor, view, main_match);
  Round round;
  if (executor.alert && executor.sink() != nullptr) [[unlikely]] {
    choose_and_trace(executor, main_match, round);
  } else {
    auto* matches = executor.work<Match>(program.layout.work.matches);
    if (Match* end = match_transitions<false>(executor, view, main_match, matches); end != matches) {
      round = empty_round(executor, RoundKind::tick);
      choose_transitions(executor, {matches, end}, round);
    }
  }

  // React, Move and Update.
  run_reactions(executor, view);
  if ((round.count != 0 || executor.alert || program.has_coroutines) && !move(executor, round))
    return end_alert_tick(executor);
  update_states(executor, view);

  // Expire.
  if (executor.alert) [[unlikely]] {
    run_requests(executor);
    return end_alert_tick(executor);
  }
  expire_triggers(executor, view);
  return executor.finish();
}

}  // namespace flinch::detail
