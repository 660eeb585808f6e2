#include "runtime/events.hpp"
#include "runtime/lifecycle.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/tick/guards.hpp"
#include "runtime/tick/reactions.hpp"
#include "runtime/tick/rounds.hpp"
#include "runtime/tick/stages.hpp"
#include "runtime/tick/triggers.hpp"
#include "runtime/tick/update.hpp"

// A controller's tick, in the steps of docs/semantics.md.
namespace flinch::detail {
namespace {

void announce(Executor& executor, Event::Kind kind) {
  if (executor.watched()) executor.audience->code.tick(executor, kind);
}

/// Ends a tick that observers or requests have had a part in.
[[gnu::noinline]] Status end_alert_tick(Executor& executor) {
  run_requests(executor);
  const bool has_announced = executor.watched() && executor.audience->code.expired_triggers(executor);
  expire_triggers(executor, executor.agent(), executor.program);
  executor.sampled = false;
  if (has_announced) run_requests(executor);
  announce(executor, Event::Kind::tick_ended);
  return executor.finish();
}

/// Pays a debt and starts the agent if need be, tells the observers, and advances the clock. Returns the
/// tick's status if it is over already.
[[gnu::noinline]] std::optional<Status> prepare_tick(Executor& executor, Duration dt) {
  executor.set_dt({});
  if (executor.watched() && executor.audience->debt != nullptr) executor.audience->code.pay_debt(executor);
  if (executor.agent().life == Life::fresh) start_agent(executor);
  if (!executor.is_running()) return executor.finish();
  report_writes(executor);
  executor.set_dt(dt);
  announce(executor, Event::Kind::tick_began);
  if (!executor.is_running()) return end_alert_tick(executor);
  forget_answers(executor);
  executor.in_later_round = false;
  executor.agent().clock += dt.units();
  if (executor.watched() && !executor.program.buffers.empty())
    executor.audience->code.lapsed_buffers(executor);
  return std::nullopt;
}

/// For an agent that is busy or stopped, or a bad `dt`.
[[gnu::noinline]] Status refuse_tick(Instance& agent, Duration dt) {
  if (agent.call != nullptr) return fault(agent, Status::nested_call);
  return can_advance(agent.clock, dt) ? Status::stopped : fault(agent, Status::bad_dt);
}

}  // namespace

Status tick(Instance& agent, void* context, Duration dt) {
  if (agent.call != nullptr || agent.life == Life::stopped || !can_advance(agent.clock, dt)) [[unlikely]]
    return refuse_tick(agent, dt);
  const Program& program = program_of(agent);
  Executor executor{agent, context, dt};
  if (agent.watchers == nullptr && agent.life == Life::running) [[likely]] {
    agent.clock += dt.units();
  } else if (const auto over = prepare_tick(executor, dt)) {
    return *over;
  }

  executor.sampled = true;
  const ClauseMask matched = stages::run_all(executor, agent, program, see_triggers(agent.cells()));
  const ClauseMask truths = executor.main_truths = true_reactions(program.main_bank, matched);
  const bool moves = has_open_transition(program, agent, matched);
  if (moves || (executor.alert && executor.sink() != nullptr)) choose_transitions(executor, matched);

  react(executor, agent, program, truths);
  if ((moves || (executor.alert && has_requests(executor))) && !move(executor))
    return end_alert_tick(executor);
  update(executor, agent, program);

  if (executor.alert) [[unlikely]]
    return end_alert_tick(executor);
  expire_triggers(executor, agent, program);
  return executor.finish_unobserved();
}

}  // namespace flinch::detail
