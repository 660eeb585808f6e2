#include "runtime/executor.hpp"

#include "runtime/coroutines/tasks.hpp"
#include "runtime/events.hpp"
#include "runtime/lifecycle.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/tick/change.hpp"
#include "runtime/tick/guards.hpp"
#include "runtime/tick/triggers.hpp"

namespace flinch::detail {

void reset_workspace(Instance& agent) {
  const Program& program = program_of(agent);
  if (program.layout.workspace == 0) return;
  auto* workspace = agent.at<std::byte>(program.layout.workspace);
  ::new (workspace + program.layout.work.queue) RequestQueue;
  for (const LayerRecord& layer : program.layers) ::new (workspace + layer.change) Change;
}

void Executor::use_own_workspace() {
  workspace_ = instance_->at<std::byte>(program.layout.workspace);
  for (std::size_t at = 0; at != program.layout.work.cleared; at += cleared_bytes)
    std::memset(workspace_ + at, 0, cleared_bytes);
  has_queue_ = true;
  alert = alert || has_requests(*this);
}

void Executor::recover() {
  silence();
  overtaking = in_instant_round = false;
  if (requests != nullptr) requests->drop(*this);
  if (program.has_coroutines()) program.features.coroutines->drop_failed(*this);
  if (change != nullptr) finish_silently(*this, *change);
  if (stopping || stop_requested()) {
    requests->stop(*this);
  } else if (is_running()) {
    enter_layers(*this);
  }
  if (sampled) expire_triggers(*this, *instance_, program);
  instance_->call = nullptr;
}

namespace {

[[gnu::noinline]] void run_effect(Executor& executor, const Op& op) {
  const AgentView view = executor.view();
  switch (op.kind) {
    case Op::Kind::call:
    case Op::Kind::action: break;
    case Op::Kind::fire: store(view.agent, op.parameter, 1); break;
    case Op::Kind::reset: write_parameter(view.agent, op.parameter, 0); break;
    case Op::Kind::assign:
    case Op::Kind::update:
      store(view.agent, op.parameter,
            view.bits(view.program.parameters[op.parameter].type, op.value, executor.fields,
                      executor.elapsed()));
      break;
    case Op::Kind::assign_truth:
      store(view.agent, op.parameter, holds(executor, view.program.guards[op.guard]) ? 1 : 0);
      break;
  }
}

}  // namespace

void run_any_op(Executor& executor, const Op& op) {
  if (op.calls()) {
    if (op.kind == Op::Kind::call && executor.watched()) executor.audience->code.call(executor, op);
    executor.launching = &op;
    executor.owner = op.owner;
    if (op.code.call != nullptr) op.code.call(op.target, executor.data + op.data, executor.context, executor);
  } else {
    run_effect(executor, op);
  }
  report_writes(executor);
}

}  // namespace flinch::detail
