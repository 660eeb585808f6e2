#include "runtime/requests/requests.hpp"

#include <algorithm>
#include <cmath>

#include "program/access.hpp"
#include "runtime/events.hpp"
#include "runtime/lifecycle.hpp"
#include "runtime/outside_call.hpp"
#include "runtime/requests/built_message.hpp"
#include "runtime/requests/doom.hpp"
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
const LayerRecord* layer_meant(const Program& program, const Order& order) {
  return order.kind == Order::Kind::message ? nullptr : &program.layers[program.states[order.state].layer];
}

bool must_wait(Instance& agent, const Order& order) {
  const LayerRecord* layer = layer_meant(program_of(agent), order);
  return layer != nullptr && is_changing(agent, *layer);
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

/// Takes a deferred message off those that wait.
struct ReleasedMessage {
  ReleasedMessage(const AgentView& view, std::uint32_t index) {
    const WaitingView waiting = view.waiting();
    order.state = view.program.layers[waiting.layer(index)].root;
    order.index = waiting.message(index);
    std::ranges::copy(waiting.fields(index), order.fields.begin());
    waiting.erase(index);
    built.build(view.program, view.program.messages[order.index], order);
  }

  Order order{.kind = Order::Kind::message, .verb = Verb::send};
  BuiltMessage built;
};

void obey(Executor& executor, const Order& order) {
  const AgentView view = executor.view();
  const LayerRecord& layer = *layer_meant(view.program, order);
  const Move move = move_of(order.verb);
  if (order.verb == Verb::clear_stack) {
    view.stack(layer).set_depth(0);
  } else if (!view.stack(layer).allows(move)) {
    fault(view.agent, move == Move::push ? Status::stack_full : Status::stack_empty,
          Concern::state(order.state));
  } else {
    const Cause cause = order.verb == Verb::replace ? Cause::replace : Cause::change;
    make_change(executor, layer, {.target = order.state, .move = move, .reenter = true}, cause, order.entry);
  }
}

/// Returns false for a `try_send` that nothing handled.
bool carry_out(Executor& executor, const Order& order, Payload payload) {
  bool answer = true;
  executor.payload = payload;
  executor.fields = order.fields.data();
  switch (order.kind) {
    case Order::Kind::verb: obey(executor, order); break;
    case Order::Kind::message:
      answer = deliver(executor, order, payload) || order.verb != Verb::try_send;
      break;
    case Order::Kind::transition: fire_transition(executor, order.index, true); break;
  }
  // The states that instant ones lead to are told the argument too.
  follow_arrivals(executor);
  executor.payload = {};
  executor.fields = nullptr;
  return answer;
}

/// Whether a `try_change_to` finds its layer in the middle of a change.
bool declines(Executor& executor, const Order& order) {
  return order.verb == Verb::try_change && layer_meant(executor.program, order)->has_async_changes &&
         is_unsettled(executor, *layer_meant(executor.program, order));
}

/// The caller is told that the agent is stopped. The next tick to run, after a start, says what that cost,
/// unless the caller was only trying.
Status drop(Instance& agent, const Order& order, Payload payload) {
  if (order.verb != Verb::try_change && order.verb != Verb::try_send)
    fault(agent, Status::dropped, concern_of(program_of(agent), order, payload));
  return Status::stopped;
}

bool run_queue(Executor& executor) {
  Instance& agent = executor.agent();
  RequestQueue& queue = executor.queue();
  for (std::size_t done = 0;; ++done) {
    if (const std::uint32_t released = find_released(executor.program, executor.view());
        released != no_index) {
      const ReleasedMessage message{executor.view(), released};
      if (done < limits::chain) {
        carry_out(executor, message.order, message.built.payload);
        report_writes(executor);
      } else {
        fault(agent, Status::endless_chain, concern_of(executor.program, message.order, {}));
      }
      continue;
    }
    Request** link = &queue.first;
    while (*link != nullptr && must_wait(agent, (*link)->order)) link = &(*link)->next;
    if (*link == nullptr) break;
    if (done >= limits::chain) {
      fault(agent, Status::endless_chain,
            concern_of(executor.program, (*link)->order, (*link)->payload.get()));
      drop_requests(queue);
      break;
    }
    Dequeued request{queue, *link};
    if (!carry_out(executor, request.order, request.payload.get()))
      fault(agent, Status::dropped, concern_of(executor.program, request.order, request.payload.get()));
    report_writes(executor);
  }
  if (!executor.stop_requested()) return true;
  stop_agent(executor);
  return false;
}

bool are_due(Executor& executor) {
  return executor.stop_requested() || executor.queue().first != nullptr ||
         find_released(executor.program, executor.view()) != no_index;
}

bool will_exit(Executor& executor, StateIndex state) {
  return executor.stop_requested() ||
         is_doomed(executor.program, executor.view(), executor.queue().first, state);
}

void overtake(Executor& executor, Change& change) {
  const Program& program = executor.program;
  executor.overtaken = true;
  for (Choice& choice : std::span{executor.round.choices, executor.round.count}) {
    const StateIndex source = program.transitions[choice.transition].source;
    const auto exits_source = [&](const Change::Item& item) {
      const PlanStep& step = program.steps[item.step];
      return step.kind == PlanStep::Kind::exit && step.state == source;
    };
    choice.who = choice.who && std::none_of(change.items(), change.items() + change.count, exits_source);
  }
}

}  // namespace

constinit const RequestCode request_code{.are_due = are_due,
                                         .run = run_queue,
                                         .will_exit = will_exit,
                                         .overtake = overtake,
                                         .drop = [](Executor& executor) { drop_requests(executor.queue()); },
                                         .stop = stop_agent};

RequestQueue& Executor::queue() {
  requests = &request_code;
  auto* queue = work<RequestQueue>(program.layout.work.queue);
  return std::exchange(has_queue_, true) ? *queue : *::new (queue) RequestQueue;
}

void Executor::request_stop() {
  requests = &request_code;
  stop_requested_ = alert = true;
}

Concern concern_of(const Program& program, const Order& order, Payload payload) {
  if (order.kind != Order::Kind::message) return Concern::state(order.state);
  return Concern::message(order.index != no_index ? program.messages[order.index].name : payload.type->name);
}

bool is_queue_full(Executor& executor) {
  std::uint32_t count = executor.view().waiting().size();
  for (const Request* request = executor.queue().first; request != nullptr; request = request->next) ++count;
  return count >= executor.program.queue_capacity;
}

Status enqueue(Executor& executor, const Order& order, Payload payload) {
  const Program& program = executor.program;
  RequestQueue& queue = executor.queue();
  if (is_queue_full(executor))
    return fault(executor.agent(), Status::queue_full, concern_of(program, order, payload));
  if (queue.spare == nullptr)
    queue.spare = ::new (executor.work<Request>(program.layout.work.requests) + queue.touched++) Request;
  Request* request = queue.spare;
  request->payload.take(payload);
  request->order = order;
  queue.spare = std::exchange(request->next, nullptr);
  Request** end = &queue.first;
  while (*end != nullptr) end = &(*end)->next;
  *end = request;
  executor.alert = true;
  return Status::ok;
}

Status submit(Instance& agent, void* context, const Order& order, Payload payload) {
  const auto when_queued = [&](Status status) {
    return status == Status::ok && order.verb == Verb::try_send ? Status::queued : status;
  };
  if (agent.hosted) return when_queued(host_of(agent).submit(order, payload));
  if (agent.life == Life::stopped) return drop(agent, order, payload);
  if (agent.call != nullptr) {
    Executor& running = executor_of(agent);
    if (running.stop_requested() || running.stopping) return Status::stopped;
    return declines(running, order) ? Status::changing : when_queued(enqueue(running, order, payload));
  }

  // What the caller is told of a request that was not carried out, though nothing went wrong in the agent.
  Status answer = Status::ok;
  const Status status = call_from_outside(agent, context, [&](Executor& executor) {
    if (agent.life == Life::fresh) start_agent(executor);
    if (!run_requests(executor)) {
      answer = drop(agent, order, payload);
    } else if (declines(executor, order)) {
      answer = Status::changing;
    } else if (must_wait(agent, order)) {
      enqueue(executor, order, payload);
    } else {
      if (!carry_out(executor, order, payload)) answer = Status::unhandled;
      run_requests(executor);
    }
  });
  return answer != Status::ok ? answer : status;
}

Status request(Instance& agent, void* context, Verb verb, const StateId& state, Payload argument,
               const Fade& fade) {
  const Program& program = program_of(agent);
  const Found found = find_or_fault(agent, state);
  if (!found) return found.status;
  const bool has_target = verb != Verb::pop && verb != Verb::clear_stack;
  if (has_target && program.states[found.index].parent == no_state)
    return fault(agent, Status::wrong_type, Concern::state(found.index));
  Order order{.verb = verb, .state = static_cast<StateIndex>(found.index)};
  if (fade.time) order.entry.fade = {static_cast<double>(fade.time->duration().units()), Amount::Kind::time};
  if (fade.offset) order.entry.offset = {*fade.offset, Amount::Kind::progress};
  if (order.entry.fade.value < 0 || !std::isfinite(order.entry.offset.value) || order.entry.offset.value < 0)
    return fault(agent, Status::bad_dt, Concern::state(found.index));
  return submit(agent, context, order, argument);
}

bool defer_transition(Executor& executor, std::uint32_t transition) {
  Order order{.kind = Order::Kind::transition,
              .state = executor.program.transitions[transition].source,
              .index = transition};
  if (const std::uint32_t* fields = executor.fields)
    std::copy_n(fields, order.fields.size(), order.fields.begin());
  return enqueue(executor, order, {}) == Status::ok;
}

void drop_requests(RequestQueue& queue) {
  for (Request* request = queue.first; request != nullptr; request = request->next) request->payload.clear();
  queue = {};
}

bool is_unsettled(Executor& executor, const LayerRecord& layer) {
  for (const Request* request = executor.queue().first; request != nullptr; request = request->next) {
    if (layer_meant(executor.program, request->order) == &layer) return true;
  }
  return is_changing(executor.agent(), layer);
}

bool has_waiting_requests(const Instance& agent) {
  const AgentLayout& layout = program_of(agent).layout;
  return layout.workspace != 0 &&
         agent.at<RequestQueue>(layout.workspace + layout.work.queue)->first != nullptr;
}

}  // namespace flinch::detail
