#include "runtime/coroutines/tasks.hpp"

#include "flinch/coroutine.hpp"
#include "flinch/failure.hpp"
#include "program/access.hpp"
#include "program/numbers.hpp"
#include "runtime/events.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/tick/change.hpp"

namespace flinch::detail {
namespace {

const Op& op_of(const Promise& task) { return *static_cast<const Op*>(task.op); }

template <class Match>
Promise* find_task(Instance& agent, const Match& match) {
  Promise* task = tasks_of(agent).first;
  while (task != nullptr && !match(*task)) task = task->next;
  return task;
}

/// Runs the chain until it waits or ends.
void resume(Executor& executor, Promise& task) {
  executor.owner = op_of(task).owner;
  task.wait = nullptr;
  ++task.turns;
  task.suspended_in = tasks_of(executor.agent()).tick;
  for (;;) {
    Promise* innermost = task.innermost;
    innermost->frame.resume();
    if (task.failed || task.frame.done()) break;
    if (innermost->frame.done()) {
      task.innermost = innermost->caller;
    } else if (task.innermost == innermost) {
      return;
    }
  }
  destroy_task(executor.agent(), task);
}

const LayerRecord& layer_around(const Instance& agent, std::uint32_t state) {
  const Program& program = program_of(agent);
  return program.layers[program.states[state].layer];
}

Call& call_of(Instance& agent) {
  if (agent.call == nullptr)
    fail("a Routine was asked for its context or its step while its coroutine was not running");
  return *agent.call;
}

void cancel_bodies(Instance& agent, StateIndex state) {
  const AgentView view{agent};
  for (const Op& op : view.program.ops[view.program.states[state].run]) {
    if (op.body == no_index) continue;
    if (Promise* task = find_task(agent, [&](const Promise& other) { return other.op == &op; }))
      destroy_task(agent, *task);
    view.bodies()[op.body] = Body::waiting;
  }
}

}  // namespace

Instance* instance_of(const Agent& agent) { return &Access::instance(agent); }
void* context_of(Instance& agent) { return call_of(agent).context; }
Step& step_of(Instance& agent) { return call_of(agent); }

void launch(Step& step, Task task) {
  auto& executor = static_cast<Executor&>(step);
  const Op& op = *executor.launching;
  Promise* promise = std::exchange(task.promise_, nullptr);
  if (promise == nullptr) return;
  promise->op = &op;
  promise->launched_at = executor.agent().clock;
  Promise** end = &tasks_of(executor.agent()).first;
  while (*end != nullptr) end = &(*end)->next;
  *end = promise;
  if (op.body != no_index) {
    executor.view().bodies()[op.body] = Body::running;
  } else {
    executor.change->blocker = promise;
  }
  resume(executor, *promise);
}

void destroy_task(Instance& agent, Promise& task) {
  const Op& op = op_of(task);
  if (op.body != no_index) {
    AgentView{agent}.bodies()[op.body] = Body::finished;
  } else if (Change* change = waiting_change(agent, layer_around(agent, op.owner))) {
    change->blocker = nullptr;
  }
  Promise** link = &tasks_of(agent).first;
  while (*link != &task) link = &(*link)->next;
  *link = task.next;
  task.frame.destroy();
}

void poll_task(Executor& executor, Promise& task) {
  Wait* wait = task.wait;
  if (wait == nullptr || !wait->over) {
    if (task.suspended_in == tasks_of(executor.agent()).tick) return;
    executor.owner = op_of(task).owner;
    // What awaited something that is not ours goes on in the next tick.
    if (wait != nullptr && (wait->ready == nullptr || !wait->ready(*wait))) return;
  }
  resume(executor, task);
  report_writes(executor);
}

void run_body(Executor& executor, const Op& op) {
  Body& body = executor.view().bodies()[op.body];
  if (body == Body::waiting) {
    body = Body::finished;
    run_any_op(executor, op);
  } else if (Promise* task =
                 find_task(executor.agent(), [&](const Promise& other) { return other.op == &op; })) {
    poll_task(executor, *task);
  }
}

void hear_step(Instance& agent, const PlanStep& step) {
  const bool enters = step.kind == PlanStep::Kind::enter;
  if (!enters) cancel_bodies(agent, step.state);
  for (Promise* task = tasks_of(agent).first; task != nullptr; task = task->next) {
    if (task->wait != nullptr && (enters ? task->wait->entry_of : task->wait->exit_of) == step.state)
      task->wait->over = true;
  }
}

bool hand_to_task(Executor& executor, StateIndex state, Payload message) {
  Promise* task = find_task(executor.agent(), [&](const Promise& other) {
    return op_of(other).owner == state && other.wait != nullptr && other.wait->message == message.type->id;
  });
  if (task == nullptr) return false;
  task->wait->delivered = message.object;
  const bool blocks = op_of(*task).body == no_index;
  executor.change =
      blocks ? waiting_change(executor.agent(), layer_around(executor.agent(), state)) : nullptr;
  resume(executor, *task);
  executor.change = nullptr;
  report_writes(executor);
  return true;
}

void drop_failed_tasks(Executor& executor) {
  while (Promise* task = find_task(executor.agent(), [](const Promise& other) { return other.failed; })) {
    destroy_task(executor.agent(), *task);
  }
}

void drop_tasks_and_changes(Instance& agent) {
  const Program& program = program_of(agent);
  while (Promise* task = tasks_of(agent).first) destroy_task(agent, *task);
  drop_requests(*agent.at<RequestQueue>(program.layout.workspace + program.layout.work.queue));
  for (const LayerRecord& layer : program.layers) {
    if (Change* change = waiting_change(agent, layer)) change->argument.clear();
  }
  reset_workspace(agent);
}

TimeWait::TimeWait(Instance& agent, Duration time)
    : agent_(&agent), since_(agent.clock), units_(time.units()) {
  if (!time.valid()) fault(agent, Status::bad_dt, Concern::state(call_of(agent).owner));
  ready = [](Wait& wait) {
    const auto& self = static_cast<TimeWait&>(wait);
    return at_least(self.agent_->clock - self.since_, self.units_);
  };
}

StateWait::StateWait(Instance& agent, const StateId& state, bool entry) {
  (entry ? entry_of : exit_of) = find_or_fault(agent, state).index;
}

SettledWait::SettledWait(Instance& agent, const StateId& state)
    : agent_(&agent), state_(find_or_fault(agent, state).index) {
  ready = [](Wait& wait) {
    const auto& self = static_cast<SettledWait&>(wait);
    return self.state_ == no_index ||
           !is_unsettled(executor_of(*self.agent_), layer_around(*self.agent_, self.state_));
  };
  over = ready(*this);
}

bool SettledWait::await_resume() const {
  return state_ != no_index && AgentView{*agent_}.is_active(static_cast<StateIndex>(state_));
}

}  // namespace flinch::detail
