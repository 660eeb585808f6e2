#pragma once

#include "program/stack.hpp"
#include "program/workspace.hpp"

namespace flinch::detail {

/// Whether one of the queued requests, from `first` on, will exit a state that is active for this agent.
template <class Agent>
bool is_doomed(const Program& program, const Agent& agent, const Request* first, StateIndex state) {
  const LayerRecord& layer = layer_of(program, state);
  const StackView stack = agent.stack(layer);
  // Frames from `kept` up are yet to be pushed; popping one exits no more than its push did.
  std::size_t depth = stack.depth();
  std::size_t kept = depth;
  for (const Request* request = first; request != nullptr; request = request->next) {
    const Order& order = request->order;
    if (order.kind != Order::Kind::verb || &layer_of(program, order.state) != &layer) continue;
    StateIndex target = order.state;
    if (order.verb == Verb::clear_stack) {
      depth = kept = 0;
      continue;
    }
    if (order.verb == Verb::push && depth == layer.stack_capacity) continue;
    if (order.verb == Verb::push) ++depth;
    if (order.verb == Verb::pop) {
      if (depth == 0 || --depth >= kept) continue;
      kept = depth;
      target = stack.outermost(depth);
    }
    if (program.states[outermost_entered(program, agent, target)].displaces.contains(state)) return true;
  }
  return false;
}

}  // namespace flinch::detail
