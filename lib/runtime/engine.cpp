#include "runtime/engine.hpp"

#include <algorithm>

#include "program/access.hpp"
#include "program/numbers.hpp"
#include "runtime/coroutines/tasks.hpp"
#include "runtime/lifecycle.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/tick/change.hpp"
#include "runtime/tick/evaluate.hpp"
#include "runtime/tick/sample.hpp"

namespace flinch {
namespace detail {

void reset_workspace(Instance& agent) {
  const Program& program = program_of(agent);
  if (program.block.workspace == 0) return;
  ::new (agent.at<std::byte>(program.block.workspace)) RequestQueue;
  for (const LayerRecord& layer : program.layers)
    ::new (agent.at<std::byte>(program.block.workspace + layer.change)) Change;
}

void Engine::prepare() {
  const std::uint32_t offset = program().block.workspace;
  ::new (&progress_) Progress{offset != 0 ? instance_->at<std::byte>(offset) : stack_workspace_.data()};
  if (offset == 0) ::new (stack_workspace_.data()) RequestQueue;
  prepared_ = true;
  std::fill_n(work<std::uint32_t>(program().block.work.used), program().trigger_words.size(), 0U);
}

void Engine::recover() {
  Progress& now = progress();
  now.silent = true;
  now.waiting = nullptr;
  drop_requests(queue());
  if (program().has_coroutines) drop_failed_tasks(*this);
  if (now.change != nullptr) finish_silently(*this, *now.change);
  if (now.stopping || now.stop_requested) {
    stop_agent(*this);
  } else if (running()) {
    enter_layers(*this);
  }
  if (sampled) expire_triggers(*this);
  instance_->engine = nullptr;
}

void run_op(Engine& engine, const Op& op) {
  Instance& agent = engine.agent();
  const bool watched = agent.watchers != nullptr;
  switch (op.kind) {
    case Op::Kind::call:
      if (watched) emit(engine, {.kind = Event::Kind::call, .name = op.name});
      [[fallthrough]];
    case Op::Kind::action:
      if (op.coroutine) engine.progress().launching = &op;
      engine.owner = op.owner;
      if (op.call != nullptr) op.call(op.target, agent.at<std::byte>(op.data), engine.context, engine);
      break;
    case Op::Kind::fire: store(agent, op.parameter, 1); break;
    case Op::Kind::assign: store(agent, op.parameter, read(engine, op.value)); break;
    case Op::Kind::add:
    case Op::Kind::subtract: {
      const ParameterRecord& target = engine.program().parameters[op.parameter];
      const std::uint32_t before = agent.cells()[target.cell.index];
      store(agent, op.parameter,
            add_bits(target.type, before, read(engine, op.value), op.kind == Op::Kind::subtract));
      break;
    }
  }
  if (watched) report_writes(engine);
}

namespace {

const Engine& engine_of(const Step& step) { return static_cast<const Engine&>(step); }

}  // namespace
}  // namespace detail

State Step::state() const {
  const detail::Engine& engine = detail::engine_of(*this);
  return detail::Access::state(engine.program(), engine.owner);
}

Cause Step::cause() const { return detail::engine_of(*this).passage.cause; }

State Step::from() const {
  return detail::Access::state(detail::program_of(*instance_), detail::engine_of(*this).passage.from);
}

State Step::to() const {
  return detail::Access::state(detail::program_of(*instance_), detail::engine_of(*this).passage.to);
}

detail::Payload Step::payload() const {
  const detail::Engine& engine = detail::engine_of(*this);
  return engine.prepared_ ? engine.progress_.payload : detail::Payload{};
}

}  // namespace flinch
