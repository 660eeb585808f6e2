#pragma once

#include "runtime/executor.hpp"

/// Exiting and entering states.
namespace flinch::detail {

/// The layer's change, if it can wait for coroutines and is under way.
[[nodiscard]] inline Change* waiting_change(Instance& agent, const LayerRecord& layer) {
  if (!layer.has_async_changes) return nullptr;
  auto* change = agent.at<Change>(program_of(agent).layout.workspace + layer.change);
  return change->under_way() ? change : nullptr;
}

/// What callbacks are told: a push or a pop, or else `otherwise`.
inline Cause cause_of(model::Move move, Cause otherwise) {
  return move == model::Move::to ? otherwise : move == model::Move::push ? Cause::push : Cause::pop;
}

/// Runs a transition as far as it can go now, cancelling any change that the layer is waiting in. A request
/// or a start is a transition without a source. A push or a pop overrides `cause`. `entry` is a request's.
void make_change(Executor& executor, const LayerRecord& layer, const Transition& transition, Cause cause,
                 const Entry& entry = no_entry);
/// Exits the whole layer, if it is active. Nothing is waited for.
void exit_layer(Executor& executor, const LayerRecord& layer);
void finish_silently(Executor& executor, Change& change);

// The rest is for changes that wait on coroutines.

class Planner;

/// Returns whether the layer had one. A state that had begun to exit counts as exited, and one that had begun
/// to enter as entered.
bool cancel_change(Executor& executor, const LayerRecord& layer);
/// Plans the entries of a change in a layer that a cancelled one has left incomplete.
void complete_plan(Planner& planner, const Transition& transition, StateIndex top);
/// Whether the change under way has yet to exit the state, or to finish entering it.
[[nodiscard]] bool is_in_transit(const AgentView& view, StateIndex state);
/// Goes on with each change whose coroutine has ended or, given `poll`, is ready to.
void continue_changes(Executor& executor, bool poll);

}  // namespace flinch::detail
