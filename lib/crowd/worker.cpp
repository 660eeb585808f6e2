#include "crowd/worker.hpp"

#include <algorithm>
#include <mutex>

#include "crowd/storage/owned.hpp"
#include "runtime/lifecycle.hpp"
#include "runtime/requests/doom.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/tick/change.hpp"
#include "runtime/tick/rounds.hpp"

namespace flinch::detail::crowd {

Worker::Worker(const BlockContext& shared, ControllerType controllers, SpinLock& allocating)
    : StandIn{OwnedInstance{create_bare_instance(shared.layout.program, shared.layout.memory)}},
      LaneHost(*stand_in),
      scratch(shared.layout),
      deferred(shared.layout.memory),
      loans(shared.layout, controllers, allocating),
      shared_(shared),
      allocating_(allocating),
      lent_(shared.layout),
      request_pool_(shared.layout.memory) {}

Worker::~Worker() { forget_deferred(); }

void Worker::reserve(std::size_t count) {
  const Program& program = shared_.layout.program;
  if (program.has_code && deferred.capacity() < count) deferred.reserve(2 * count);
  while (program.queue_capacity != 0 && request_pool_.size() < count)
    free_requests(&request_pool_.emplace_back());
}

void Worker::begin_block(Block& its_block, Contexts contexts) {
  block_ = &its_block;
  block_->ticking = true;
  contexts_ = contexts;
  const BlockLayout& layout = shared_.layout;
  block_->preserve(layout, shared_.epoch, layout.agents.begin, layout.agent_planes.end - layout.agents.begin);
}

void Worker::end_block() {
  if (std::exchange(any_halted, false)) halted = {};
  std::exchange(block_, nullptr)->ticking = false;
}

void* Worker::context_of(std::size_t index) const {
  return static_cast<std::byte*>(contexts_.first) + index * contexts_.stride;
}

template <class Run>
void Worker::run_batch(std::size_t count, std::byte* data, const Run& run) {
  Batch batch{.lanes = scratch.lanes.data(),
              .lanes_end = scratch.lanes.data() + count,
              .contexts = static_cast<std::byte*>(context_of(block_->first)),
              .context_stride = contexts_.stride,
              .data = data,
              .data_stride = shared_.layout.program.layout.data_size,
              .current_lane = &lane_};
  while (!thrown.attempt([&] { run(batch); })) {
    halted.add(lane_);
    any_halted = true;
    batch.lanes = std::upper_bound(batch.lanes, batch.lanes_end, lane_);
  }
}

void Worker::call(const Op& op, std::size_t count) {
  owner = op.owner;
  run_batch(count, block_->data_of(shared_.layout, 0) + op.data,
            [&](const Batch& batch) { op.code.call_each(op.target, batch, *this); });
}

void Worker::ask(const DecisionRecord& decision, StateIndex on_behalf_of, std::size_t count) {
  owner = on_behalf_of;
  run_batch(count, nullptr, [&](const Batch& batch) {
    decision.code.test_each(decision.target, batch, *this, scratch.batch_answers.data());
  });
}

ChangeInfo Worker::change() const {
  const Program& program = shared_.layout.program;
  const auto mine = std::find_if(changes.begin(), changes.end(),
                                 [&](const LaneChoice& choice) { return choice.who.has(lane_); });
  if (mine == changes.end()) return {};
  ChangeInfo info{previous_state(program.states[mine->top].layer), mine->target, Cause::start};
  if (mine->transition != no_index)
    info.cause = cause_of(program.transitions[mine->transition].move, Cause::change);
  return info;
}

std::optional<std::uint32_t> Worker::index_of(const Instance& instance) const {
  if (&instance == instance_) return view().index();
  const auto served = lent_.index_of(instance);
  return served ? served : loans.index_of(instance);
}

Request* Worker::take_request(const Order& order, Payload argument) {
  if (spare_requests_ == nullptr) {
    const std::lock_guard lock{allocating_};
    spare_requests_ = &request_pool_.emplace_back();
  }
  Request* request = spare_requests_;
  request->payload.take(argument);
  request->order = order;
  spare_requests_ = std::exchange(request->next, nullptr);
  return request;
}

void Worker::free_requests(Request* first) {
  while (first != nullptr) {
    first->payload.clear();
    first = std::exchange(first->next, std::exchange(spare_requests_, first));
  }
}

Status Worker::submit(const Order& order, Payload argument) {
  if (stopping_.has(lane_)) return Status::stopped;
  Request** end = &queues_[lane_];
  std::size_t length = shared_.layout.waiting != 0 ? view().waiting().size() : 0;
  for (; *end != nullptr; ++length) end = &(*end)->next;
  if (length >= shared_.layout.program.queue_capacity)
    return fault(*instance_, Status::queue_full, concern_of(shared_.layout.program, order, argument));
  *end = take_request(order, argument);
  requesting.add(lane_);
  any_requesting = true;
  return Status::ok;
}

Status Worker::request_stop() {
  stopping_.add(lane_);
  requesting.add(lane_);
  any_requesting = true;
  return Status::ok;
}

bool Worker::is_doomed(Lane lane, StateIndex state) const {
  return stopping_.has(lane) || detail::is_doomed(shared_.layout.program, view(lane), queues_[lane], state);
}

void Worker::find_released_messages(const LaneSet& lanes) {
  for_each_lane(lanes.words, [&](Lane lane) {
    if (find_released(shared_.layout.program, view(lane)) == no_index) return;
    requesting.add(lane);
    any_requesting = true;
  });
}

void Worker::run_requests(std::span<const LaneChoice> choices, bool sampled, LaneSet& served) {
  served = std::exchange(requesting, {});
  any_requesting = false;
  for_each_lane(served.words, [&](Lane lane) {
    lane_ = lane;
    if (!thrown.attempt([&] { serve(choices, sampled); })) {
      halted.add(lane);
      any_halted = true;
    }
    free_requests(std::exchange(queues_[lane], nullptr));
    stopping_.remove(lane);
  });
}

void Worker::serve(std::span<const LaneChoice> choices, bool sampled) {
  const Program& program = shared_.layout.program;
  Instance& agent = lent_.open(view());
  const Finally closing{[&] { lent_.close(); }};
  Executor executor{agent, context_of(view().index()), dt_};
  if (halted.has(lane_)) {
    // As for a controller whose callback has thrown: the requests are dropped, and a stop is made in silence.
    executor.silence();
    if (stopping_.has(lane_)) stop_agent(executor);
    executor.finish();
    return;
  }
  executor.sampled = sampled;
  executor.alert = true;
  if (stopping_.has(lane_)) executor.request_stop();
  for (Request* request = queues_[lane_]; request != nullptr; request = request->next)
    enqueue(executor, request->order, request->payload.get());

  Round& round = executor.round = empty_round(executor, RoundKind::tick);
  std::uint32_t uses = 0;
  for (const LaneChoice& choice : choices) {
    if (!choice.who.has(lane_)) continue;
    for (const LaneUse& use : scratch.uses[choice.uses]) {
      if (use.who.has(lane_)) round.uses[uses++] = use.trigger;
    }
    round.choices[round.count++] = {choice.transition, uses, choice.top, true};
  }
  move(executor);

  for (std::uint32_t trigger = 0; trigger < program.triggers.count(); ++trigger) {
    const ParameterRecord& record = program.parameters[program.triggers[trigger]];
    if ((executor.used_triggers()[record.trigger_word] & record.cell.mask()) == 0) continue;
    scratch.used.open(trigger).add(lane_);
  }
  note_fault(executor.finish());
}

void Worker::pay_debts() {
  for (lane_ = 0; lane_ < agents_per_block; ++lane_) {
    if (block_->debt_at(lane_) == nullptr) continue;
    const bool paid = thrown.attempt([&] {
      Instance& agent = lent_.open(view());
      const Finally closing{[&] { lent_.close(); }};
      Executor executor{agent, context_of(view().index())};
      pay_debt(executor);
      note_fault(executor.finish());
    });
    if (paid) continue;
    halted.add(lane_);
    any_halted = true;
  }
  lane_ = 0;
}

void Worker::defer(Deferred item) {
  if (deferred.size() == deferred.capacity()) {
    const std::lock_guard lock{allocating_};
    deferred.reserve(2 * deferred.size() + 64);
  }
  item.writer = view().index();
  item.context = context_of(item.target);
  deferred.push_back(item);
}

void Worker::defer_write(std::uint32_t target, std::uint32_t parameter, Bits bits) {
  defer({.target = target, .parameter = parameter, .bits = bits});
}

void Worker::defer_request(std::uint32_t target, const Order& order, Payload argument) {
  defer({.kind = Deferred::Kind::request, .target = target, .request = take_request(order, argument)});
}

void Worker::defer_stop(std::uint32_t target) { defer({.kind = Deferred::Kind::stop, .target = target}); }

void Worker::defer_seed(std::uint32_t target, std::uint64_t seed) {
  defer({.kind = Deferred::Kind::seed, .target = target, .bits = seed});
}

void Worker::forget_deferred() {
  for (const Deferred& item : deferred) free_requests(item.request);
  deferred.clear();
}

}  // namespace flinch::detail::crowd
