#include "runtime/lifecycle.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/tick/guards.hpp"
#include "runtime/tick/sample.hpp"
#include "runtime/tick/stages.hpp"

// What comes before and after the stages of a controller's tick.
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
  run_requests(executor);
  if (executor.watched()) announce_expired_triggers(executor);
  expire_triggers(executor);
  if (executor.watched()) run_requests(executor);
  announce(executor, Event::Kind::tick_ended);
  return executor.finish();
}

/// Pays a debt and starts the agent if need be, tells the observers, and advances the clock. Returns the
/// tick's status if it is over already.
[[gnu::noinline]] std::optional<Status> prepare_tick(Executor& executor, Duration dt) {
  executor.set_dt({});
  pay_debt(executor);
  if (executor.agent().life == Life::fresh) start_agent(executor);
  if (!executor.is_running()) return executor.finish();
  report_writes(executor);
  executor.set_dt(dt);
  announce(executor, Event::Kind::tick_began);
  if (!executor.is_running()) return end_alert_tick(executor);
  forget_answers(executor);
  executor.agent().clock += dt.units();
  if (executor.watched()) announce_lapsed_buffers(executor);
  return std::nullopt;
}

}  // namespace

Status tick(Instance& agent, void* context, Duration dt) {
  if (agent.call != nullptr) [[unlikely]]
    return fault(agent, Status::nested_call);
  if (!can_advance(agent.clock, dt)) [[unlikely]]
    return Status::bad_dt;
  if (agent.life == Life::stopped) [[unlikely]]
    return Status::stopped;

  Executor executor{agent, context, dt};
  if (executor.alert || agent.life == Life::fresh) [[unlikely]] {
    if (const auto over = prepare_tick(executor, dt)) return *over;
  } else {
    agent.clock += dt.units();
  }

  executor.sampled = true;
  run_stages(executor.program.stages.data(), executor, agent, see_triggers(agent.cells()));
  if (executor.alert) [[unlikely]]
    return end_alert_tick(executor);
  expire_triggers(executor);
  return executor.finish();
}

}  // namespace flinch::detail
