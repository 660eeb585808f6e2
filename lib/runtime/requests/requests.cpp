#include "runtime/requests/requests.hpp"

#include <algorithm>

#include "program/access.hpp"
#include "runtime/lifecycle.hpp"
#include "runtime/tick/change.hpp"
#include "runtime/tick/rounds.hpp"

namespace flinch::detail {
namespace {

using model::Move;

Move move_of(Verb verb) {
  if (verb == Verb::push) return Move::push;
  return verb == Verb::pop ? Move::pop : Move::to;
}

/// Null for a message.
const LayerRecord* layer_of(const Program& program, const Order& order) {
  return order.kind == Order::Kind::message ? nullptr : &program.layers[program.states[order.state].layer];
}

bool must_wait(Instance& agent, const Order& order) {
  const LayerRecord* layer = layer_of(program_of(agent), order);
  return layer != nullptr && is_changing(agent, *layer);
}

Status enqueue(Engine& engine, const Order& order, Payload payload) {
  const Program& program = engine.program();
  RequestQueue& queue = engine.queue();
  if (queue.spare == nullptr) {
    if (queue.touched == program.queue_capacity) return fault(engine.agent(), Status::queue_full);
    queue.spare = ::new (engine.work<Request>(program.block.work.queue) + queue.touched++) Request;
  }
  Request* request = queue.spare;
  request->payload.take(payload);
  request->order = order;
  queue.spare = std::exchange(request->next, nullptr);
  Request** end = &queue.first;
  while (*end != nullptr) end = &(*end)->next;
  *end = request;
  return Status::ok;
}

/// Takes a request off the queue, and frees its room before it runs.
class Dequeued {
 public:
  Dequeued(RequestQueue& queue, Request*& link) : order(link->order) {
    Request* request = link;
    payload.take(request->payload.get());
    request->payload.clear();
    link = std::exchange(request->next, queue.spare);
    queue.spare = request;
  }
  Dequeued(const Dequeued&) = delete;
  Dequeued& operator=(const Dequeued&) = delete;
  ~Dequeued() { payload.clear(); }

  Order order;
  PayloadBox payload;
};

void obey(Engine& engine, const Order& order) {
  const AgentView view = engine.view();
  const LayerRecord& layer = *layer_of(view.program, order);
  const Move move = move_of(order.verb);
  if (order.verb == Verb::clear_stack) {
    view.stack(layer).set_depth(0);
  } else if (const Status room = stack_room(view, layer, move); room != Status::ok) {
    fault(view.agent, room);
  } else {
    const Cause cause = order.verb == Verb::replace ? Cause::replace : Cause::change;
    make_change(engine, layer, {.target = order.state, .move = move, .reenter = true}, cause);
  }
}

void carry_out(Engine& engine, const Order& order, Payload payload) {
  Progress& progress = engine.progress();
  progress.payload = payload;
  progress.fields = order.fields.data();
  switch (order.kind) {
    case Order::Kind::verb: obey(engine, order); break;
    case Order::Kind::message: deliver(engine, order, payload); break;
    case Order::Kind::transition: fire_rule(engine, order.index); break;
  }
  // The states that instant ones lead to are told the argument too.
  run_instant_rounds(engine);
  progress.payload = {};
  progress.fields = nullptr;
}

}  // namespace

Status submit(Instance& agent, void* context, const Order& order, Payload payload) {
  if (agent.life == Life::stopped) return Status::stopped;
  const auto declines = [&](Engine& engine) {
    return order.kind == Order::Kind::verb && order.verb == Verb::try_change &&
           layer_of(engine.program(), order)->has_async_changes &&
           is_unsettled(engine, *layer_of(engine.program(), order));
  };
  if (agent.engine != nullptr) {
    const Progress& progress = agent.engine->progress();
    if (progress.stop_requested || progress.stopping) return Status::stopped;
    return declines(*agent.engine) ? Status::changing : enqueue(*agent.engine, order, payload);
  }

  // An earlier fault is for the next tick to return, not for this request.
  const Status earlier = std::exchange(agent.fault, Status::ok);
  Engine engine{agent, context};
  if (agent.life == Life::fresh) start_agent(engine);
  if (!run_requests(engine)) {
    fault(agent, Status::stopped);
  } else if (declines(engine)) {
    fault(agent, Status::changing);
  } else if (must_wait(agent, order)) {
    enqueue(engine, order, payload);
  } else {
    carry_out(engine, order, payload);
    run_requests(engine);
  }
  const Status status = engine.finish();
  agent.fault = earlier;
  return status;
}

Status request(Instance& agent, void* context, Verb verb, const StateId& state, Payload argument) {
  const Program& program = program_of(agent);
  const Found found = Access::find(program, state);
  if (!found) return fault(agent, found.status);
  const bool has_target = verb != Verb::pop && verb != Verb::clear_stack;
  if (has_target && program.states[found.index].parent == no_state) return fault(agent, Status::wrong_type);
  return submit(agent, context, {.verb = verb, .state = static_cast<StateIndex>(found.index)}, argument);
}

bool defer_rule(Engine& engine, std::uint32_t transition) {
  Order order{.kind = Order::Kind::transition,
              .state = engine.program().transitions[transition].source,
              .index = transition};
  if (const std::uint32_t* fields = engine.progress().fields)
    std::copy_n(fields, order.fields.size(), order.fields.begin());
  return enqueue(engine, order, {}) == Status::ok;
}

bool run_requests(Engine& engine) {
  Instance& agent = engine.agent();
  if (agent.life != Life::running) return false;
  if (agent.watchers == nullptr && !has_requests(engine)) return true;
  RequestQueue& queue = engine.queue();
  for (std::size_t done = 0;; ++done) {
    if (agent.watchers != nullptr) report_writes(engine);
    Request** link = &queue.first;
    while (*link != nullptr && must_wait(agent, (*link)->order)) link = &(*link)->next;
    if (*link == nullptr) break;
    if (done == limits::chain) {
      drop_requests(queue);
      fault(agent, Status::endless_chain);
      break;
    }
    Dequeued request{queue, *link};
    carry_out(engine, request.order, request.payload.get());
  }
  if (!engine.progress().stop_requested) return true;
  stop_agent(engine);
  return false;
}

void drop_requests(RequestQueue& queue) {
  for (Request* request = queue.first; request != nullptr; request = request->next) request->payload.clear();
  queue = {};
}

bool is_doomed(Engine& engine, StateIndex state) {
  if (engine.progress().stop_requested) return true;
  const AgentView view = engine.view();
  const LayerRecord& layer = view.program.layers[view.program.states[state].layer];
  const StackView stack = view.stack(layer);
  // Frames from `kept` up are yet to be pushed; popping one exits no more than its push did.
  std::size_t depth = stack.depth();
  std::size_t kept = depth;
  for (const Request* request = engine.queue().first; request != nullptr; request = request->next) {
    const Order& order = request->order;
    if (order.kind != Order::Kind::verb || layer_of(view.program, order) != &layer) continue;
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
    if (view.contains(route_to(view, target).exits, state)) return true;
  }
  return false;
}

bool is_unsettled(Engine& engine, const LayerRecord& layer) {
  for (const Request* request = engine.queue().first; request != nullptr; request = request->next) {
    if (layer_of(engine.program(), request->order) == &layer) return true;
  }
  return is_changing(engine.agent(), layer);
}

bool has_waiting_requests(const Instance& agent) {
  const std::uint32_t workspace = program_of(agent).block.workspace;
  return workspace != 0 && agent.at<RequestQueue>(workspace)->first != nullptr;
}

}  // namespace flinch::detail
