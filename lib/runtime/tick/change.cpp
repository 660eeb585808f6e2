#include "runtime/tick/change.hpp"

#include <algorithm>

#include "program/access.hpp"
#include "runtime/coroutines/tasks.hpp"
#include "runtime/events.hpp"
#include "runtime/playback/playback.hpp"
#include "runtime/tick/plan.hpp"

namespace flinch::detail {
namespace {

using Kind = PlanStep::Kind;

void note_arrival(Executor& executor, StateIndex state) {
  const AgentLayout& layout = executor.program.layout;
  if (executor.arrivals < std::min<std::uint32_t>(2 * layout.slot_count, UINT16_MAX))
    executor.work<StateIndex>(layout.work.arrivals)[executor.arrivals++] = state;
}

/// Tells the coroutines and the observers that a state is being exited or entered.
[[gnu::noinline]] void announce(Executor& executor, const PlanStep& step) {
  const bool enters = step.kind == Kind::enter;
  if (executor.program.has_coroutines) {
    if (!enters) cancel_bodies(executor.agent(), step.state);
    wake_waiters(executor.agent(), step.state, enters);
  }
  if (!executor.watched()) return;
  executor.owner = step.state;
  emit(executor, {.kind = enters ? Event::Kind::state_entered : Event::Kind::state_exited,
                  .state = Access::state(executor.program, step.state)});
}

inline void deactivate(const AgentView& view, const PlanStep& step) {
  view.tips()[step.track] = step.tip;
  view.agent.cells()[step.fact_cell] &= ~step.fact_mask;
  for (const std::uint32_t held : view.program.lists[step.helds]) {
    view.window_stamps()[held] = never;
    view.set_flag(view.program.windows[held].answer, false);
  }
}

/// Announces the step at `Change::next` and runs its ops, or goes on with that. Returns false while one of
/// them waits for a coroutine.
inline bool run_step(Executor& executor, Change& change, const PlanStep& step) {
  const Program& program = executor.program;
  if (!std::exchange(change.begun, true)) {
    change.ops = step.ops;
    if (step.shows) show_step(executor.view(), step, change);
    if ((executor.alert || program.has_coroutines) && step.kind != Kind::effects) announce(executor, step);
  }
  while (!change.ops.empty() && !executor.is_silent()) {
    run_op(executor, program.ops[change.ops.begin++]);
    if (change.blocker == nullptr) continue;
    if (change.info.cause != Cause::stop) return false;
    destroy_task(executor.agent(), *std::exchange(change.blocker, nullptr));
  }
  change.begun = false;
  return true;
}

/// Runs the steps until all are done or one waits for a coroutine.
inline void advance(Executor& executor, Change& change) {
  const AgentView view = executor.view();
  for (std::uint32_t next = change.next, count = change.count; next != count; change.next = ++next) {
    const Change::Item& item = change.items()[next];
    const PlanStep& step = view.program.steps[item.step];
    if (step.kind == Kind::enter && !change.begun) view.activate(step, view.agent.clock - item.age);
    if ((step.works || executor.alert || change.begun) && !run_step(executor, change, step)) return;
    if (step.kind == Kind::exit) deactivate(view, step);
    if (step.instant) note_arrival(executor, step.state);
  }
  change.argument.clear();
}

/// Lets callbacks see a change while `run` works on it. It stays in view if one of them throws.
template <class Run>
void with_change(Executor& executor, Change& change, const Run& run) {
  const Payload payload = executor.payload;
  const std::uint32_t* fields = executor.fields;
  executor.change = &change;
  run();
  executor.change = nullptr;
  executor.payload = payload;
  executor.fields = fields;
}

/// A state that had begun to exit counts as exited, and one that had begun to enter as entered.
[[gnu::noinline]] bool cancel_change(Executor& executor, const LayerRecord& layer) {
  Change* change = waiting_change(executor.agent(), layer);
  if (change == nullptr) return false;
  if (change->blocker != nullptr) destroy_task(executor.agent(), *change->blocker);
  const PlanStep& step = executor.program.steps[change->items()[change->next].step];
  if (change->begun && step.kind == Kind::exit) deactivate(executor.view(), step);
  change->argument.clear();
  return true;
}

Change& open_change(Executor& executor, const LayerRecord& layer, Cause cause) {
  auto* change = ::new (executor.work<std::byte>(layer.change)) Change;
  change->info.cause = cause;
  return *change;
}

/// The tick's own choices may be waiting while a request runs. Those whose source it exits are void.
[[gnu::noinline]] void drop_overtaken_choices(const Program& program, const Round& round, Change& change) {
  for (Choice& choice : std::span{round.choices, round.count}) {
    const StateIndex source = program.transitions[choice.transition].source;
    choice.who =
        choice.who &&
        std::none_of(change.items(), change.items() + change.count, [&](const Change::Item& item) {
          return program.steps[item.step].kind == Kind::exit && program.steps[item.step].state == source;
        });
  }
}

}  // namespace

FLINCH_FLATTEN void make_change(Executor& executor, const LayerRecord& layer, const Transition& transition,
                                Cause cause, const Entry& entry) {
  const bool partial = layer.has_async_changes && cancel_change(executor, layer);
  Change& change = open_change(executor, layer, cause_of(transition.move, cause));
  if (layer.player != no_index) {
    const StateIndex shown = executor.view().player(executor.program.players[layer.player]).playhead(0).state;
    change.entry =
        entry_of(executor.program, transition, entry, executor.in_instant_round ? shown : no_state);
  }
  Planner{executor.view(), layer, change}.plan(transition, partial);
  executor.overtaken |= executor.overtaking;
  if (executor.overtaking && executor.round.count != 0)
    drop_overtaken_choices(executor.program, executor.round, change);

  with_change(executor, change, [&] {
    if (layer.has_async_changes && transition.message != no_index) {
      std::copy_n(executor.fields, change.fields.size(), change.fields.begin());
    } else if (layer.has_async_changes && transition.source == no_state) {
      // A message is not moved, since other layers may still need it.
      change.argument.take(executor.payload);
      executor.payload = change.argument.get();
    }
    advance(executor, change);
  });
}

void exit_layer(Executor& executor, const LayerRecord& layer) {
  cancel_change(executor, layer);
  Change& change = open_change(executor, layer, Cause::stop);
  Planner{executor.view(), layer, change}.plan_stop();
  with_change(executor, change, [&] { advance(executor, change); });
}

void continue_changes(Executor& executor, bool poll) {
  for (const LayerRecord& layer : executor.program.layers) {
    Change* change = waiting_change(executor.agent(), layer);
    if (change == nullptr) continue;
    with_change(executor, *change, [&] {
      executor.payload = change->argument.get();
      executor.fields = change->fields.data();
      if (poll && change->blocker != nullptr) poll_task(executor, *change->blocker);
      if (change->blocker == nullptr) advance(executor, *change);
    });
  }
}

void finish_silently(Executor& executor, Change& change) {
  if (change.blocker != nullptr) destroy_task(executor.agent(), *change.blocker);
  advance(executor, change);
  executor.change = nullptr;
}

bool is_changing(const Instance& agent, const LayerRecord& layer) {
  return layer.has_async_changes &&
         agent.at<Change>(program_of(agent).layout.workspace + layer.change)->under_way();
}

}  // namespace flinch::detail
