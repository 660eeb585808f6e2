#include "runtime/tick/change.hpp"

#include <algorithm>

#include "runtime/coroutines/tasks.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/tick/plan.hpp"

namespace flinch::detail {
namespace {

using Kind = PlanStep::Kind;

void note_arrival(Executor& executor, StateIndex state) {
  const AgentLayout& layout = executor.program.layout;
  if (executor.arrivals < std::min<std::uint32_t>(2 * layout.slot_count, UINT16_MAX))
    executor.work<StateIndex>(layout.work.arrivals)[executor.arrivals++] = state;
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
    if (step.shows) program.features.show_step(executor.view(), step, change);
    if (step.kind != Kind::effects) {
      if (program.has_coroutines()) program.features.coroutines->hear_step(executor.agent(), step);
      if (executor.watched()) executor.audience->code.step(executor, step);
    }
  }
  while (!change.ops.empty() && !executor.is_silent()) {
    run_op(executor, program.ops[change.ops.begin++]);
    if (change.blocker == nullptr) continue;
    if (change.info.cause != Cause::stop) return false;
    program.features.coroutines->destroy(executor.agent(), *std::exchange(change.blocker, nullptr));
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

Change& open_change(Executor& executor, const LayerRecord& layer, Cause cause) {
  auto* change = ::new (executor.work<std::byte>(layer.change)) Change;
  change->info.cause = cause;
  return *change;
}

}  // namespace

FLINCH_FLATTEN void make_change(Executor& executor, const LayerRecord& layer, const Transition& transition,
                                Cause cause, const Entry& entry) {
  const bool partial =
      layer.has_async_changes && executor.program.features.coroutines->cancel_change(executor, layer);
  Change& change = open_change(executor, layer, cause_of(transition.move, cause));
  if (layer.player != no_index) {
    const StateIndex shown = executor.view().player(executor.program.players[layer.player]).playhead(0).state;
    change.entry =
        entry_of(executor.program, transition, entry, executor.in_instant_round ? shown : no_state);
  }
  Planner{executor.view(), layer, change}.plan(transition, partial);
  if (executor.overtaking) executor.requests->overtake(executor, change);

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
  if (layer.has_async_changes) executor.program.features.coroutines->cancel_change(executor, layer);
  Change& change = open_change(executor, layer, Cause::stop);
  Planner{executor.view(), layer, change}.plan_stop();
  with_change(executor, change, [&] { advance(executor, change); });
}

bool cancel_change(Executor& executor, const LayerRecord& layer) {
  Change* change = waiting_change(executor.agent(), layer);
  if (change == nullptr) return false;
  if (change->blocker != nullptr) destroy_task(executor.agent(), *change->blocker);
  const PlanStep& step = executor.program.steps[change->items()[change->next].step];
  if (change->begun && step.kind == Kind::exit) deactivate(executor.view(), step);
  change->argument.clear();
  return true;
}

void complete_plan(Planner& planner, const Transition& transition, StateIndex top) {
  planner.complete(transition, top);
}

bool is_in_transit(const AgentView& view, StateIndex state) {
  Change* change = waiting_change(view.agent, layer_of(view.program, state));
  return change != nullptr && std::any_of(change->items() + change->next, change->items() + change->count,
                                          [&](const Change::Item& item) {
                                            const PlanStep& step = view.program.steps[item.step];
                                            return step.state == state &&
                                                   step.kind != PlanStep::Kind::effects;
                                          });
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
  if (change.blocker != nullptr)
    executor.program.features.coroutines->destroy(executor.agent(), *change.blocker);
  advance(executor, change);
  executor.change = nullptr;
}

bool is_changing(const Instance& agent, const LayerRecord& layer) {
  return layer.has_async_changes &&
         agent.at<Change>(program_of(agent).layout.workspace + layer.change)->under_way();
}

}  // namespace flinch::detail
