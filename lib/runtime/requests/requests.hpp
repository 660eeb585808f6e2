#pragma once

#include <cstdint>

#include "runtime/events.hpp"

/// Requests from C++, and the queue that keeps them from nesting.
namespace flinch::detail {

/// From outside, carries out the order at once. From a callback, queues it.
Status submit(Instance& agent, void* context, const Order& order, Payload payload);

/// The state or the message that a fault in carrying out the order concerns.
[[nodiscard]] Concern concern_of(const Program& program, const Order& order, Payload payload);

/// Deferred messages count too.
[[nodiscard]] bool is_queue_full(Executor& executor);
/// Queues the order whatever is under way. Fails if there is no room.
Status enqueue(Executor& executor, const Order& order, Payload payload);
/// Queues a chosen transition until the change under way in its layer is over. Returns whether there was
/// room.
bool defer_transition(Executor& executor, std::uint32_t transition);

/// What the rest of the engine calls once there may be requests. A game that makes none, and never stops a
/// controller, links none of it.
struct RequestCode {
  /// Whether a stop, a request or a released message is waiting.
  bool (*are_due)(Executor& executor);
  bool (*run)(Executor& executor);
  /// Whether those will exit an active state.
  bool (*will_exit)(Executor& executor, StateIndex state);
  /// For a change that a request has planned while the tick's own choices wait. Those whose source it exits
  /// are void.
  void (*overtake)(Executor& executor, Change& change);
  void (*drop)(Executor& executor);
  void (*stop)(Executor& executor);
};
extern const RequestCode request_code;

[[nodiscard]] inline bool has_requests(Executor& executor) {
  return executor.requests != nullptr && executor.requests->are_due(executor);
}

/// Runs what was queued, and then a requested stop. Returns whether the agent is still running.
inline bool run_requests(Executor& executor) {
  if (!executor.is_running()) return false;
  report_writes(executor);
  return !has_requests(executor) || executor.requests->run(executor);
}

void drop_requests(RequestQueue& queue);

/// Whether a change is under way in the layer, or queued for it.
[[nodiscard]] bool is_unsettled(Executor& executor, const LayerRecord& layer);

/// Offers a message to every layer and region, and fires the transitions that wait on it. Returns whether
/// anything handled it.
bool deliver(Executor& executor, const Order& order, Payload payload);

}  // namespace flinch::detail
