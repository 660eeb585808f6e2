#pragma once

#include "runtime/agent_view.hpp"
#include "runtime/coroutines/tasks.hpp"
#include "runtime/tick/one_lane.hpp"

namespace flinch::detail {

/// Lists the steps of one change for one agent, and settles its history and its stack.
class Planner {
 public:
  Planner(const AgentView& view, const LayerRecord& layer, Change& change)
      : view_(view), program_(view.program), layer_(layer), change_(change), end_(change.items()) {}

  /// `partial` says that a cancelled change has left the layer incomplete.
  void plan(const Transition& transition, bool partial) {
    const bool pushes = transition.move == model::Move::push;
    const bool pops = transition.move == model::Move::pop;
    const StateIndex target = pops ? view_.stack(layer_).top() : transition.target;
    const StateIndex top = outermost_entered(program_, view_, target);
    const StateRecord& record = program_.states[top];
    const StateIndex exited =
        list_exits(record, pushes ? &StateRecord::suspend_step : &StateRecord::exit_step);
    StateIndex& previous = view_.previous()[record.layer];
    if (exited != no_state) {
      const bool exits_source = layer_.has_parallel && record.displaces.contains(transition.source) &&
                                view_.is_active(transition.source);
      previous = view_.innermost(exits_source ? transition.source : top);
    }
    change_.info.from = previous;
    change_.info.to = target;
    change_.priority = transition.priority;
    if (pushes) program_.features.push(*this, exited, top);

    if (transition.effects_step != no_index) *end_++ = {transition.effects_step, 0};
    if (partial) {
      program_.features.coroutines->complete_plan(*this, transition, top);
    } else {
      one_lane::EntryPlanner{program_, *this}.enter(transition, top, target, true);
    }
    if (pops) view_.stack(layer_).set_depth(view_.stack(layer_).depth() - 1);
    if (transition.clear_stack) view_.stack(layer_).set_depth(0);
    close();
  }

  void plan_stop() {
    change_.info.from = view_.innermost(layer_.root);
    list_exits(program_.states[layer_.root], &StateRecord::exit_step);
    close();
  }

  // These two are features.

  /// If a cancelled change has left nothing to exit, what would have been there is saved.
  void push(StateIndex exited, StateIndex top) const {
    const StateIndex initial = program_.states[program_.states[top].parent].initial;
    view_.stack(layer_).push(view_, exited != no_state ? exited : initial != no_state ? initial : top);
    if (layer_.player != no_index) view_.player(program_.players[layer_.player]).push(view_.stack(layer_));
  }

  void complete(const Transition& transition, StateIndex top) { complete(transition, layer_.root, top); }

  // What `EntryPlanner` asks for.
  void add(Range steps, bool /*who*/) {
    for (std::uint32_t step = steps.begin; step != steps.end; ++step) *end_++ = {step, 0};
  }
  void resume(StateIndex state, bool /*who*/) {
    const StackView stack = view_.stack(layer_);
    *end_++ = {program_.states[state].resume_step, stack.age(stack.depth() - 1, state)};
  }
  template <class Visit>
  void split_by_memory(StateIndex parent, bool who, const Visit& visit) const {
    visit(view_.memories()[program_.states[parent].memory], who);
  }
  template <class Visit>
  void split_by_frame(StateIndex parent, bool who, const Visit& visit) const {
    const StackView stack = view_.stack(layer_);
    visit(stack.saved_child(stack.depth() - 1, parent), who);
  }

 private:
  void close() { change_.count = static_cast<std::uint32_t>(end_ - change_.items()); }

  /// What `top` displaces, in reverse tree order: track by track from the last, each from its tip up.
  /// Returns the outermost, or none.
  StateIndex list_exits(const StateRecord& top, std::uint32_t StateRecord::*step) {
    StateIndex child = no_state;
    for (std::uint32_t track = top.displaced_track_end; track-- != top.track;) {
      child = no_state;
      for (StateIndex state = view_.tips()[track]; top.displaces.contains(state);
           state = program_.states[state].above) {
        const StateRecord& record = program_.states[state];
        *end_++ = {record.*step, 0};
        if (record.memory != no_state && child != no_state) view_.memories()[record.memory] = child;
        child = state;
      }
    }
    return child;
  }

  /// Walks the active states of an incomplete layer, and enters `top` and all else that is missing.
  [[gnu::noinline]] void complete(const Transition& transition, StateIndex state, StateIndex top) {
    if (state == top)
      return one_lane::EntryPlanner{program_, *this}.enter(transition, top, change_.info.to, true);
    if (!view_.is_active(state)) return add(program_.states[state].entry, true);
    for_each_needed_child(
        program_, state,
        [&] { return program_.states[top].parent == state ? top : view_.active_child(state); },
        [&](StateIndex child) { complete(transition, child, top); });
  }

  AgentView view_;
  const Program& program_;
  const LayerRecord& layer_;
  Change& change_;
  Change::Item* end_;
};

}  // namespace flinch::detail
