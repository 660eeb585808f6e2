#pragma once

#include <cstdint>

#include "runtime/engine.hpp"

/// Requests from C++, and the queue that keeps them from nesting.
namespace flinch::detail {

/// From outside, carries out the order at once. From a callback, queues it.
Status submit(Instance& agent, void* context, const Order& order, Payload payload);

/// Queues a chosen transition until the change under way in its layer is over. Returns whether there was
/// room.
bool defer_rule(Engine& engine, std::uint32_t transition);

[[nodiscard]] inline bool has_requests(Engine& engine) {
  return engine.queue().first != nullptr || engine.progress().stop_requested;
}

/// Runs what was queued, and then a requested stop. Returns whether the agent is still running.
bool run_requests(Engine& engine);

void drop_requests(RequestQueue& queue);

/// Whether a queued request, or a requested stop, will exit this active state.
[[nodiscard]] bool is_doomed(Engine& engine, StateIndex state);
/// Whether a change is under way in the layer, or queued for it.
[[nodiscard]] bool is_unsettled(Engine& engine, const LayerRecord& layer);

/// Offers a message to every layer and region, and fires the transitions that wait on it.
void deliver(Engine& engine, const Order& order, Payload payload);

}  // namespace flinch::detail
