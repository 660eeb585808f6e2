#pragma once

#include "runtime/engine.hpp"

/// Exiting and entering states.
namespace flinch::detail {

struct Route {
  /// The outermost state to exit; none if a change under way has left nothing there.
  StateIndex exits;
  /// The outermost state to enter.
  StateIndex enters;
};

/// An active target is re-entered.
[[nodiscard]] inline Route route_to(const AgentView& view, StateIndex target) {
  const auto& states = view.program.states;
  while (states[target].parent != no_state && !view.is_active(states[target].parent))
    target = states[target].parent;
  return {view.active()[states[target].slot], target};
}

/// `Status::ok`, or why a push or a pop would be passed over.
[[nodiscard]] inline Status stack_room(const AgentView& view, const LayerRecord& layer, model::Move move) {
  if (move == model::Move::push && view.stack(layer).full()) return Status::stack_full;
  if (move == model::Move::pop && view.stack(layer).depth() == 0) return Status::stack_empty;
  return Status::ok;
}

/// A pop needs a stack that is not empty.
[[nodiscard]] inline StateIndex target_of(const AgentView& view, const LayerRecord& layer, model::Move move,
                                          StateIndex target) {
  return move == model::Move::pop ? view.stack(layer).outermost(view.stack(layer).depth() - 1) : target;
}

/// The layer's change, if it can wait for coroutines and is under way.
[[nodiscard]] inline Change* waiting_change(Instance& agent, const LayerRecord& layer) {
  if (!layer.has_async_changes) return nullptr;
  auto* change = agent.at<Change>(program_of(agent).block.workspace + layer.change);
  return change->under_way() ? change : nullptr;
}

/// Lists the actions of a transition, and settles its history and stack. `partial` says that a cancelled
/// change has left the layer incomplete.
void plan_change(const AgentView& view, const LayerRecord& layer, const Transition& transition, bool partial,
                 Change& change);
/// Lists the exits of the active `root` and all beneath it.
void plan_exit(const AgentView& view, StateIndex root, Change::Action::Kind kind, Change& change);

/// Runs a transition as far as it can go now, cancelling any change that the layer is waiting in. A request
/// or a start is a transition without a source. A push or a pop overrides `cause`.
void make_change(Engine& engine, const LayerRecord& layer, const Transition& transition, Cause cause);
/// Exits the whole layer, if it is active. Nothing is waited for.
void exit_layer(Engine& engine, const LayerRecord& layer);

/// Goes on with each change whose coroutine has ended or, given `poll`, is ready to.
void continue_changes(Engine& engine, bool poll);

void finish_silently(Engine& engine, Change& change);

}  // namespace flinch::detail
