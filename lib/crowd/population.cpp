#include "crowd/population.hpp"

#include <algorithm>

#include "base/suggest.hpp"
#include "program/numbers.hpp"

namespace flinch::detail::crowd {
namespace {

Diagnostics refuse_coroutines(const Program& program) {
  Diagnostics errors;
  for (const Op& op : program.ops) {
    if (!op.code.is_coroutine()) continue;
    std::string message = "a crowd cannot run the coroutine " + cite(op.name) + " of the state " +
                          cite(path_of(program, op.owner)) + "; give such agents a ReactionController each";
    const auto same = [&](const Diagnostic& error) { return error.message == message; };
    if (errors.size() == limits::diagnostics || std::any_of(errors.begin(), errors.end(), same)) continue;
    errors.push_back({.message = std::move(message)});
  }
  return errors;
}

/// The least age at which `bound` has passed, or one more than the oldest.
std::uint8_t least_age(const Clock& clock, std::int64_t bound) {
  std::uint32_t age = 0;
  const auto too_young = [&](std::uint32_t ticks) {
    return clock.now() - clock.at(clock.ticks - ticks) < bound;
  };
  if (too_young(oldest_age)) return oldest_age + 1;
  for (std::uint32_t step = (oldest_age + 1) / 2; step != 0; step /= 2)
    age += too_young(age + step - 1) ? step : 0;
  return static_cast<std::uint8_t>(age);
}

}  // namespace

Result<Owned<Store>> Population::make_store(const Program& program, std::pmr::memory_resource* memory,
                                            bool owes_code) {
  if (program.has_coroutines()) return refuse_coroutines(program);
  Owned<Store> store = make_owned<Store>(memory, program, memory, program.has_code || owes_code);
  if (store->layout.size == 0) {
    return Diagnostic{.message = "the definition is too large for a crowd: each agent would take over 2 MB"};
  }
  return {std::move(store)};
}

Population::Population(Owned<Store> store, ControllerType controllers)
    : kernels_(choose_kernels()), controllers_(controllers), least_ages_(store->layout.memory) {
  replace_store(std::move(store));
}

void Population::replace_store(Owned<Store> store) {
  Owned<WorkerPool> workers = make_owned<WorkerPool>(store->layout.memory, *store, controllers_);
  workers->first().reserve(std::min(store->size, agents_per_block));
  least_ages_.resize(store->layout.timings.size());
  workers_ = std::move(workers);
  store_ = std::move(store);
}

Status Population::fault(Status status, const Concern& concern) const {
  report_fault(program(), status, concern);
  return keep(status);
}

Status Population::keep(Status status) const {
  Status none = Status::ok;
  misuse_.compare_exchange_strong(none, status, std::memory_order_relaxed);
  return status;
}

AgentId Population::add() {
  if (phase_ == Phase::split) {
    // Which thread asked first must not decide who gets which index.
    promised_.fetch_add(1, std::memory_order_relaxed);
    return {};
  }
  workers_->first().reserve(std::min(store_->size + 1, agents_per_block));
  const AgentId agent = store_->add();
  if (phase_ == Phase::whole) {
    store_->lane(agent.index).put(layout().joining, true);
    has_joiners_ = true;
  }
  return agent;
}

Status Population::remove(AgentId agent) {
  if (!has(agent)) return Status::unknown_agent;
  if (busy()) {
    const LaneView view = store_->lane(agent.index);
    view.block.leaving[view.lane / 64].fetch_or(std::uint64_t{1} << (view.lane % 64),
                                                std::memory_order_relaxed);
    has_leavers_.store(true, std::memory_order_relaxed);
  } else {
    store_->remove(agent.index);
  }
  return Status::ok;
}

void Population::begin(Phase phase) {
  phase_ = phase;
  if (layout().earlier != 0) store_->epoch = {++epochs_, store_->clock.ticks};
}

Status Population::begin_tick(Duration dt, Phase phase) {
  Clock& clock = store_->clock;
  if (!dt.valid() || dt.units() >= end_of_time - clock.now()) return fault(Status::bad_dt);
  begin(phase);
  clock.advance(dt.units());
  for (std::size_t index = 0; index < least_ages_.size(); ++index)
    least_ages_[index] = least_age(clock, layout().timings[index].bound);
  dt_ = dt;
  return Status::ok;
}

void Population::run_blocks(Worker& worker, Blocks blocks, Contexts contexts, Kernels::Run kernel) {
  // By index, since a callback may add blocks.
  for (std::size_t index = blocks.begin; index < blocks.end; ++index) {
    Block& block = *store_->blocks[index];
    // Only in a split tick are columns still to be filled.
    const std::size_t distance = phase_ == Phase::split ? blocks.end - blocks.begin : 1;
    const auto feeds = std::span{block.feeds}.first(phase_ == Phase::split ? block.feed_count : 0);
    worker.lookahead = index + distance < store_->blocks.size()
                           ? Lookahead{layout(), feeds, *store_->blocks[index + distance], distance}
                           : Lookahead{};
    block.feed_count = 0;
    worker.begin_block(block, contexts);
    kernel(frame(), worker);
    worker.end_block();
  }
}

Status Population::run_all(Contexts contexts, Kernels::Run kernel) {
  Worker& worker = workers_->first();
  run_blocks(worker, {0, store_->blocks.size()}, contexts, kernel);
  return finish(worker.thrown);
}

Status Population::start(Contexts contexts) {
  if (busy()) return fault(Status::nested_call);
  if (!fits(contexts)) return fault(Status::out_of_range);
  begin(Phase::whole);
  return keep(run_all(contexts, kernels_.start));
}

Status Population::tick(Contexts contexts, Duration dt) {
  if (busy()) return fault(Status::nested_call);
  if (!fits(contexts)) return fault(Status::out_of_range);
  const Status status = begin_tick(dt, Phase::whole);
  return status == Status::ok ? run_all(contexts, kernels_.tick) : status;
}

Status Population::begin_split_tick(Duration dt) {
  return busy() ? fault(Status::nested_call) : begin_tick(dt, Phase::split);
}

Status Population::tick_blocks(Contexts contexts, Blocks blocks) {
  if (phase_ != Phase::split) return fault(Status::nested_call);
  if (blocks.begin > blocks.end || blocks.end > store_->blocks.size() || !fits(contexts)) {
    return fault(Status::out_of_range);
  }
  const auto range = std::span{store_->blocks}.subspan(blocks.begin, blocks.end - blocks.begin);
  const auto is_done = [&](const Block* block) {
    return block->ticking || block->ticks == store_->clock.ticks;
  };
  if (std::any_of(range.begin(), range.end(), is_done)) return fault(Status::out_of_range);
  const WorkerPool::Lease worker{*workers_};
  run_blocks(*worker, blocks, contexts, kernels_.tick);
  (*worker).thrown.rethrow();
  return Status::ok;
}

Status Population::end_split_tick() {
  if (phase_ != Phase::split || workers_->any_leased()) return fault(Status::nested_call);
  return finish(workers_->first().thrown);
}

Status Population::finish(FirstException& thrown) {
  store_->epoch = {};
  phase_ = Phase::idle;
  Status status = Status::ok;
  for (Block* block : store_->blocks) {
    if (block->ticks != store_->clock.ticks) kernels_.skip(frame(), *block);
    if (has_joiners_) std::fill_n(block->words(layout().joining), plane_words, 0);
    if (block->debts != nullptr) block->forget_settled_debts(layout());
    if (block->fault == Status::ok) continue;
    if (status == Status::ok) status = block->fault;
    block->fault = Status::ok;
  }
  has_joiners_ = false;
  // Adding comes first, so that a split tick gives out the indices that a whole one would.
  while (promised_.load(std::memory_order_relaxed) != 0) {
    --promised_;
    thrown.attempt([&] { add(); });
  }
  if (layout().earlier != 0) carry_out_deferred(thrown);
  remove_leavers();
  keep(status);
  thrown.rethrow();
  return misuse_.exchange(Status::ok, std::memory_order_relaxed);
}

void Population::remove_leavers() {
  if (!has_leavers_.load(std::memory_order_relaxed)) return;
  has_leavers_ = false;
  for (Block* block : store_->blocks) {
    LaneSet leaving;
    for (std::size_t word = 0; word < plane_words; ++word) {
      leaving.words[word] = block->leaving[word].load(std::memory_order_relaxed);
      block->leaving[word].store(0, std::memory_order_relaxed);
    }
    for_each_lane(leaving.words, [&](Lane lane) { store_->remove(block->first + lane); });
  }
}

}  // namespace flinch::detail::crowd
