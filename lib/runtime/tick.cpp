#include "flinch/controller.hpp"
#include "runtime/change.hpp"
#include "runtime/engine.hpp"
#include "runtime/evaluate.hpp"
#include "runtime/lifecycle.hpp"
#include "runtime/numbers.hpp"
#include "runtime/reactions.hpp"
#include "runtime/requests.hpp"
#include "runtime/rounds.hpp"
#include "runtime/sample.hpp"
#include "runtime/tasks.hpp"
#include "runtime/update.hpp"

namespace flinch::detail {
namespace {

void announce(Engine& engine, Event::Kind kind) {
  engine.owner = no_state;
  if (engine.watched()) emit(engine, {.kind = kind});
}

/// Sample, decide, react, move and update. Requests run between the steps, and may stop the agent.
void run_steps(Engine& engine, Duration dt) {
  const Tables& tables = engine.tables();
  engine.agent().clock += dt.units();
  if (tables.has_coroutines) ++tasks_of(engine.agent()).tick;
  sample_triggers(engine);
  begin_round(engine);
  sample_windows(engine);

  Round round = open_round(engine, RoundKind::tick);
  Sifter sifter{engine.view()};
  decide_reactions(engine, sifter);
  choose_transitions(engine, sifter, round);
  close_round(engine, RoundKind::tick);

  run_reactions(engine);
  engine.progress().waiting = &round;
  const bool running = run_requests(engine);
  engine.progress().waiting = nullptr;
  if (!running) return;

  fire_round(engine, round);
  if (tables.has_coroutines) continue_changes(engine, true);
  run_instant_rounds(engine);
  if (!run_requests(engine) || !tables.has_updates) return;

  update_states(engine);
  run_requests(engine);
}

}  // namespace

Status tick(Instance& agent, void* context, Duration dt) {
  if (agent.engine != nullptr) return fault(agent, Status::nested_call);
  if (!dt.valid() || dt.units() >= end_of_time - agent.clock) return Status::bad_dt;
  if (agent.life == Life::stopped) return Status::stopped;

  Engine engine{agent, context};
  if (agent.life == Life::fresh) start_agent(engine);
  if (agent.life != Life::running) return engine.finish();
  report_writes(engine);
  engine.set_dt(dt);
  announce(engine, Event::Kind::tick_began);
  if (run_requests(engine)) {
    run_steps(engine, dt);
    expire_triggers(engine);
    run_requests(engine);
  }
  announce(engine, Event::Kind::tick_ended);
  run_requests(engine);
  return engine.finish();
}

}  // namespace flinch::detail
