#include "runtime/lifecycle.hpp"

#include "flinch/controller.hpp"
#include "runtime/events.hpp"
#include "runtime/outside_call.hpp"
#include "runtime/playback/playback.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/tick/change.hpp"
#include "runtime/tick/reactions.hpp"
#include "runtime/tick/rounds.hpp"

namespace flinch::detail {

void enter_layers(Executor& executor) {
  for (const LayerRecord& layer : executor.program.layers) {
    if (!executor.view().is_active(layer.root))
      make_change(executor, layer, {.target = layer.root}, Cause::start);
  }
}

void start_agent(Executor& executor) {
  Instance& agent = executor.agent();
  if (agent.life == Life::stopped) clear_state(agent);
  agent.life = Life::running;
  if (TraceSink* sink = executor.sink()) sink->started();
  report_writes(executor);
  enter_layers(executor);
  follow_arrivals(executor);
  run_requests(executor);
}

void stop_agent(Executor& executor) {
  executor.stopping = true;
  drop_requests(executor.queue());
  executor.view().waiting().clear();
  end_reactions(executor);
  const auto& layers = executor.program.layers;
  for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) exit_layer(executor, *layer);
  for (const LayerRecord& layer : layers) executor.view().stack(layer).set_depth(0);
  clear_playback(executor.view());
  report_writes(executor);
  executor.arrivals = 0;
  executor.agent().life = Life::stopped;
}

Status start(Instance& agent, void* context) {
  if (agent.call != nullptr) return fault(agent, Status::nested_call);
  const bool was_running = agent.life == Life::running;
  if (was_running && debt_of(agent) == nullptr) return Status::ok;
  return call_from_outside(agent, context, [&](Executor& executor) {
    if (!was_running) start_agent(executor);
  });
}

Status stop(Instance& agent, void* context) {
  if (agent.hosted) return host_of(agent).request_stop();
  if (agent.call != nullptr) {
    executor_of(agent).request_stop();
    return Status::ok;
  }
  if (agent.life == Life::stopped && debt_of(agent) == nullptr) return Status::ok;
  return call_from_outside(agent, context, stop_agent);
}

}  // namespace flinch::detail
