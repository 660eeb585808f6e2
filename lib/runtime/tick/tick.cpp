#include "runtime/tick/tick.hpp"

#include "program/numbers.hpp"
#include "runtime/coroutines/tasks.hpp"
#include "runtime/lifecycle.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/tick/change.hpp"
#include "runtime/tick/evaluate.hpp"
#include "runtime/tick/reactions.hpp"
#include "runtime/tick/rounds.hpp"
#include "runtime/tick/sample.hpp"
#include "runtime/tick/update.hpp"

// Requests run between the steps, and any of them may stop the agent.
namespace flinch::detail {
namespace {

void announce(Engine& engine, Event::Kind kind) {
  if (!engine.watched()) return;
  engine.owner = no_state;
  emit(engine, {.kind = kind});
  run_requests(engine);
}

Status end_tick(Engine& engine) {
  expire_triggers(engine);
  if (engine.watched()) run_requests(engine);
  announce(engine, Event::Kind::tick_ended);
  return engine.finish();
}

}  // namespace

Status tick_the_long_way(Instance& agent, void* context, Duration dt) {
  if (agent.engine != nullptr) return fault(agent, Status::nested_call);
  if (!can_advance(agent.clock, dt)) return Status::bad_dt;
  if (agent.life == Life::stopped) return Status::stopped;

  Engine engine{agent, context};
  if (agent.life == Life::fresh) start_agent(engine);
  if (!engine.running()) return engine.finish();
  report_writes(engine);
  engine.set_dt(dt);
  announce(engine, Event::Kind::tick_began);
  if (!engine.running()) return end_tick(engine);

  agent.clock += dt.units();
  if (engine.program().has_coroutines) ++tasks_of(agent).tick;
  sample(engine);
  return tick_from_decide(engine);
}

Status tick_from_decide(Engine& engine) {
  Round round = open_round(engine, RoundKind::tick);
  Sifter sifter{engine.view()};
  decide_reactions(engine, sifter);
  choose_transitions(engine, sifter, round);
  close_round(engine, RoundKind::tick);
  run_reactions(engine);
  return tick_from_move(engine, round);
}

Status tick_from_move(Engine& engine, Round& round) {
  engine.progress().waiting = &round;
  run_requests(engine);
  engine.progress().waiting = nullptr;
  if (!engine.running()) return end_tick(engine);
  const Program& program = engine.program();
  fire_round(engine, round);
  if (program.has_coroutines) continue_changes(engine, true);
  run_instant_rounds(engine);
  return tick_from_update(engine);
}

Status tick_from_update(Engine& engine) {
  if (run_requests(engine) && engine.program().has_updates) {
    update_states(engine);
    run_requests(engine);
  }
  return end_tick(engine);
}

}  // namespace flinch::detail
