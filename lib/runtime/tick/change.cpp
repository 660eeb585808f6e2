#include "runtime/tick/change.hpp"

#include <algorithm>
#include <span>

#include "program/access.hpp"
#include "runtime/coroutines/tasks.hpp"

namespace flinch::detail {
namespace {

using Action = Change::Action;
using Kind = Action::Kind;

bool leaves(const Action& action) { return action.kind == Kind::exit || action.kind == Kind::suspend; }

void note_arrival(Engine& engine, StateIndex state) {
  const BlockLayout& block = engine.program().block;
  std::uint32_t& count = engine.progress().arrivals;
  if (count < 2 * block.slot_count) engine.work<StateIndex>(block.work.arrivals)[count++] = state;
}

void begin_action(Engine& engine, Change& change, const Action& action) {
  const AgentView view = engine.view();
  const StateRecord& state = view.program.states[action.state];
  change.begun = true;
  if (action.kind == Kind::run) {
    change.ops = change.run;
    return;
  }
  if (leaves(action)) {
    change.ops = action.kind == Kind::exit ? state.exit : state.suspend;
    if (view.program.has_coroutines) cancel_bodies(view.agent, action.state);
  } else {
    change.ops = action.kind == Kind::enter ? state.enter : state.resume;
    view.active()[state.slot] = action.state;
    view.leaves()[state.layer] = action.state;
    if (state.timer != no_state) view.entered()[state.timer] = view.agent.clock - action.age;
  }
  if (view.program.has_coroutines) wake_waiters(view.agent, action.state, !leaves(action));
  if (!engine.watched()) return;
  engine.owner = action.state;
  const auto kind = leaves(action) ? Event::Kind::state_exited : Event::Kind::state_entered;
  emit(engine, {.kind = kind, .state = Access::state(view.program, action.state)});
}

void end_exit(const AgentView& view, StateIndex index) {
  const StateRecord& state = view.program.states[index];
  view.active()[state.slot] = no_state;
  for (const std::uint32_t held : view.program.lists[state.helds]) {
    view.window_stamps()[held] = never;
    view.set_flag(view.program.windows[held].answer, false);
  }
}

/// Runs the actions until all are done or one waits for a coroutine.
void advance(Engine& engine, Change& change) {
  const AgentView view = engine.view();
  for (; change.under_way(); ++change.next, change.begun = false) {
    const Action& action = change.actions()[change.next];
    if (!change.begun) begin_action(engine, change, action);
    while (!change.ops.empty() && !engine.silent()) {
      run_op(engine, view.program.ops[change.ops.begin++]);
      if (change.blocker == nullptr) continue;
      if (change.passage.cause != Cause::stop) return;
      destroy_task(view.agent, *std::exchange(change.blocker, nullptr));
    }
    if (leaves(action)) {
      end_exit(view, action.state);
    } else if (action.kind != Kind::run && view.program.states[action.state].instant != no_state) {
      note_arrival(engine, action.state);
    }
  }
  change.argument.clear();
}

/// Lets callbacks see a change while `run` works on it. It stays in view if one of them throws.
template <class Run>
void with_change(Engine& engine, Change& change, const Run& run) {
  Progress& progress = engine.progress();
  const Payload payload = progress.payload;
  const std::uint32_t* fields = progress.fields;
  engine.show(&change);
  run();
  engine.show(nullptr);
  progress.payload = payload;
  progress.fields = fields;
}

/// A state that had begun to exit counts as exited, and one that had begun to enter as entered.
bool cancel_change(Engine& engine, const LayerRecord& layer) {
  Change* change = waiting_change(engine.agent(), layer);
  if (change == nullptr) return false;
  if (change->blocker != nullptr) destroy_task(engine.agent(), *change->blocker);
  const Action& action = change->actions()[change->next];
  if (change->begun && leaves(action)) end_exit(engine.view(), action.state);
  change->argument.clear();
  return true;
}

Change& open_change(Engine& engine, const LayerRecord& layer, Cause cause) {
  auto* change = ::new (engine.work<std::byte>(layer.change)) Change;
  change->passage.cause = cause;
  return *change;
}

/// The tick's own choices may be waiting while a request runs. Those whose source it exits are void.
void drop_overtaken_choices(Engine& engine, Change& change) {
  const Round* round = engine.progress().waiting;
  if (round == nullptr) return;
  for (Choice& choice : std::span{round->choices, round->count}) {
    const StateIndex source = engine.program().transitions[choice.transition].source;
    choice.dropped |=
        std::any_of(change.actions(), change.actions() + change.count,
                    [&](const Action& action) { return leaves(action) && action.state == source; });
  }
}

}  // namespace

void make_change(Engine& engine, const LayerRecord& layer, const Transition& transition, Cause cause) {
  if (transition.move != model::Move::to)
    cause = transition.move == model::Move::push ? Cause::push : Cause::pop;
  const bool partial = cancel_change(engine, layer);
  Change& change = open_change(engine, layer, cause);
  plan_change(engine.view(), layer, transition, partial, change);
  drop_overtaken_choices(engine, change);
  with_change(engine, change, [&] {
    Progress& progress = engine.progress();
    if (layer.has_async_changes && transition.message != no_index) {
      std::copy_n(progress.fields, change.fields.size(), change.fields.begin());
    } else if (layer.has_async_changes && transition.source == no_state) {
      // A message is not moved, since other layers may still need it.
      change.argument.take(progress.payload);
      progress.payload = change.argument.get();
    }
    advance(engine, change);
  });
}

void exit_layer(Engine& engine, const LayerRecord& layer) {
  const AgentView view = engine.view();
  cancel_change(engine, layer);
  Change& change = open_change(engine, layer, Cause::stop);
  if (!view.is_active(layer.root)) return;
  change.passage.from = view.innermost(layer.root);
  plan_exit(view, layer.root, Kind::exit, change);
  with_change(engine, change, [&] { advance(engine, change); });
}

void continue_changes(Engine& engine, bool poll) {
  for (const LayerRecord& layer : engine.program().layers) {
    Change* change = waiting_change(engine.agent(), layer);
    if (change == nullptr) continue;
    with_change(engine, *change, [&] {
      engine.progress().payload = change->argument.get();
      engine.progress().fields = change->fields.data();
      if (poll && change->blocker != nullptr) poll_task(engine, *change->blocker);
      if (change->blocker == nullptr) advance(engine, *change);
    });
  }
}

void finish_silently(Engine& engine, Change& change) {
  if (change.blocker != nullptr) destroy_task(engine.agent(), *change.blocker);
  advance(engine, change);
  engine.show(nullptr);
}

bool is_changing(const Instance& agent, const LayerRecord& layer) {
  return layer.has_async_changes &&
         agent.at<Change>(program_of(agent).block.workspace + layer.change)->under_way();
}

}  // namespace flinch::detail
