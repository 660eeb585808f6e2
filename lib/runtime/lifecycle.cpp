#include "runtime/lifecycle.hpp"

#include "flinch/controller.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/tick/change.hpp"
#include "runtime/tick/reactions.hpp"
#include "runtime/tick/rounds.hpp"

namespace flinch::detail {

void enter_layers(Engine& engine) {
  for (const LayerRecord& layer : engine.program().layers) {
    if (!engine.view().is_active(layer.root))
      make_change(engine, layer, {.target = layer.root}, Cause::start);
  }
}

void start_agent(Engine& engine) {
  Instance& agent = engine.agent();
  if (agent.life == Life::stopped) clear_progress(agent);
  agent.life = Life::running;
  if (Probe* probe = engine.probe()) probe->started();
  report_writes(engine);
  enter_layers(engine);
  run_instant_rounds(engine);
  run_requests(engine);
}

void stop_agent(Engine& engine) {
  Progress& progress = engine.progress();
  progress.stopping = true;
  drop_requests(engine.queue());
  end_reactions(engine);
  const auto& layers = engine.program().layers;
  for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) exit_layer(engine, *layer);
  for (const LayerRecord& layer : layers) engine.view().stack(layer).set_depth(0);
  report_writes(engine);
  progress.arrivals = 0;
  engine.agent().life = Life::stopped;
}

Status start(Instance& agent, void* context) {
  if (agent.engine != nullptr) return fault(agent, Status::nested_call);
  if (agent.life == Life::running) return Status::ok;
  Engine engine{agent, context};
  start_agent(engine);
  return engine.finish();
}

Status stop(Instance& agent, void* context) {
  if (agent.engine != nullptr) {
    agent.engine->progress().stop_requested = true;
    return Status::ok;
  }
  if (agent.life == Life::stopped) return Status::ok;
  Engine engine{agent, context};
  stop_agent(engine);
  return engine.finish();
}

}  // namespace flinch::detail
