#include "crowd/population.hpp"

#include <algorithm>
#include <string>

#include "base/suggest.hpp"
#include "program/numbers.hpp"
#include "runtime/watchers.hpp"

namespace flinch::detail::crowd {
namespace {

Diagnostics refuse_coroutines(const Program& program) {
  Diagnostics errors;
  for (const Op& op : program.ops) {
    if (!op.coroutine) continue;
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

void* context_at(Contexts contexts, std::size_t index) {
  return static_cast<std::byte*>(contexts.first) + index * contexts.stride;
}

void note_fault(Block& block, Status status) {
  if (block.fault == Status::ok && status != Status::stopped) block.fault = status;
}

}  // namespace

Result<Owned<Store>> Population::make_store(const Program& program, std::pmr::memory_resource* memory) {
  if (program.has_coroutines) return refuse_coroutines(program);
  Owned<Store> store = make_owned<Store>(memory, program, memory);
  if (store->columns.layout.size == 0) {
    return Diagnostic{.message = "the definition is too large for a crowd: each agent would take over 2 MB"};
  }
  return {std::move(store)};
}

Population::Population(Owned<Store> store, ControllerType controllers)
    : kernels_(choose_kernels()),
      controllers_(controllers),
      guests_(store->columns.memory),
      least_ages_(store->columns.memory) {
  replace_store(std::move(store));
}

void Population::replace_store(Owned<Store> store) {
  least_ages_.resize(store->columns.timings.size());
  dismiss_guests();
  store_ = std::move(store);
}

void Population::dismiss_guests() {
  for (const Guest& guest : guests_) controllers_.destroy(guest.controller, columns().memory);
  guests_.clear();
}

Status Population::fault(Status status) const {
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
  const AgentId agent = store_->add();
  if (phase_ == Phase::whole) {
    store_->seat(agent.index).put(columns().layout.joining, true);
    has_joiners_ = true;
  }
  return agent;
}

Status Population::remove(AgentId agent) {
  if (!agent || store_->at(agent.index) != agent) return fault(Status::unknown_agent);
  if (busy()) {
    const Seat seat = store_->seat(agent.index);
    seat.block.leaving[seat.lane / 64].fetch_or(std::uint64_t{1} << (seat.lane % 64),
                                                std::memory_order_relaxed);
    has_leavers_.store(true, std::memory_order_relaxed);
  } else {
    store_->remove(agent.index);
  }
  return Status::ok;
}

Status Population::start(Contexts contexts) {
  if (busy()) return fault(Status::nested_call);
  if (contexts.size < store_->extent) return Status::out_of_range;
  Status status = Status::ok;
  {
    phase_ = Phase::whole;
    const Finally finishing{[&] { status = finish(); }};
    const Layout& layout = columns().layout;
    for (std::size_t index = 0, count = store_->blocks.size(); index < count; ++index) {
      Block& block = *store_->blocks[index];
      for_each_lane(block.words(layout.fresh), [&](Lane lane) {
        if (block.set(layout.joining).has(lane)) return;
        Instance& agent = block.desk->open(store_->seat(block.first + lane));
        const Finally closing{[&] { block.desk->close(); }};
        if (agent.life == Life::fresh)
          note_fault(block, detail::start(agent, context_at(contexts, block.first + lane)));
      });
    }
  }
  return status;
}

Status Population::tick(Contexts contexts, Duration dt) {
  if (busy()) return fault(Status::nested_call);
  if (contexts.size < store_->extent) return Status::out_of_range;
  Status status = begin_tick(dt, Phase::whole);
  if (status == Status::ok) {
    const Finally finishing{[&] { status = finish(); }};
    // By index and to the present end, since a callback may add blocks.
    for (std::size_t index = 0, count = store_->blocks.size(); index < count; ++index) {
      tick_block(index, 0, contexts);
    }
  }
  return status;
}

Status Population::begin_split_tick(Duration dt) {
  return busy() ? fault(Status::nested_call) : begin_tick(dt, Phase::split);
}

Status Population::tick_blocks(Contexts contexts, Blocks blocks) {
  if (phase_ != Phase::split) return fault(Status::nested_call);
  if (blocks.begin > blocks.end || blocks.end > store_->blocks.size() || contexts.size < store_->extent) {
    return fault(Status::out_of_range);
  }
  const auto range = std::span{store_->blocks}.subspan(blocks.begin, blocks.end - blocks.begin);
  const auto is_done = [&](const Block* block) { return block->ticks == store_->clock.ticks; };
  if (std::any_of(range.begin(), range.end(), is_done)) return fault(Status::out_of_range);
  // What is fetched for a long range would have left the cache before the next range began.
  const std::size_t distance = range.size() <= 8 ? range.size() : 0;
  for (std::size_t index = blocks.begin; index < blocks.end; ++index) tick_block(index, distance, contexts);
  return Status::ok;
}

Status Population::end_split_tick() {
  const auto is_busy = [](const Block* block) { return block->busy != nullptr; };
  if (phase_ != Phase::split || std::any_of(store_->blocks.begin(), store_->blocks.end(), is_busy)) {
    return fault(Status::nested_call);
  }
  return finish();
}

Status Population::begin_tick(Duration dt, Phase phase) {
  Clock& clock = store_->clock;
  if (!dt.valid() || dt.units() >= end_of_time - clock.now()) return Status::bad_dt;
  clock.advance(dt.units());
  for (std::size_t index = 0; index < least_ages_.size(); ++index) {
    least_ages_[index] = least_age(clock, columns().timings[index].bound);
  }
  dt_ = dt;
  phase_ = phase;
  return Status::ok;
}

void Population::tick_block(std::size_t index, std::size_t distance, Contexts contexts) {
  Block& block = *store_->blocks[index];
  if (distance == 0) block.feed_count = 0;
  const std::size_t later = index + std::max<std::size_t>(distance, 1);
  Lookahead ahead{columns().layout, block, later < store_->blocks.size() ? store_->blocks[later] : nullptr,
                  distance};
  kernels_.advance(frame(), block);
  if (kernels_.tick(frame(), block, ahead)) run_waiting(block, contexts);
}

void Population::run_waiting(Block& block, Contexts contexts) {
  std::uint64_t* waiting = block.words(columns().layout.waiting);
  const Finally emptying{[&] { std::fill_n(waiting, plane_words, 0); }};
  for_each_lane(waiting, [&](Lane lane) {
    Instance& agent = block.desk->open({store_->columns, store_->clock, block, lane});
    IndexSet{waiting}.remove(lane);
    const Finally closing{[&] { block.desk->close(); }};
    note_fault(block, detail::tick(agent, context_at(contexts, block.first + lane), dt_));
  });
}

Status Population::finish() {
  Status status = Status::ok;
  if (misuse_.load(std::memory_order_relaxed) != Status::ok) status = misuse_.exchange(Status::ok);
  for (Block* block : store_->blocks) {
    if (block->ticks != store_->clock.ticks) kernels_.advance(frame(), *block);
    if (has_joiners_) std::fill_n(block->words(columns().layout.joining), plane_words, 0);
    if (block->fault == Status::ok) continue;
    if (status == Status::ok) status = block->fault;
    block->fault = Status::ok;
  }
  has_joiners_ = false;
  phase_ = Phase::idle;
  settle();
  return status;
}

void Population::settle() {
  // Adding comes first, so that a split tick gives out the indices that a whole one would.
  for (; promised_.load(std::memory_order_relaxed) != 0; --promised_) store_->add();
  if (!has_leavers_.load(std::memory_order_relaxed)) return;
  has_leavers_ = false;
  for (Block* block : store_->blocks) {
    std::array<std::uint64_t, plane_words> leaving{};
    for (std::size_t word = 0; word < plane_words; ++word) {
      leaving[word] = block->leaving[word].load(std::memory_order_relaxed);
      block->leaving[word].store(0, std::memory_order_relaxed);
    }
    for_each_lane(leaving.data(), [&](Lane lane) { store_->remove(block->first + lane); });
  }
}

Status Population::lend(AgentId agent, void* visitor, Status (*call)(void*, AnyController&)) {
  if (!agent || store_->at(agent.index) != agent) return fault(Status::unknown_agent);
  if (phase_ == Phase::split) return fault(Status::nested_call);
  const Seat seat = store_->seat(agent.index);
  if (seat.block.busy != nullptr && seat.block.busy->find(seat.lane) != nullptr)
    return fault(Status::nested_call);
  if (visits_ == guests_.size()) {
    guests_.reserve(visits_ + 1);
    Desk& desk = store_->add_desk();
    guests_.push_back({controllers_.make(columns().definition, columns().memory), &desk});
  }

  const Guest guest = guests_[visits_++];
  Instance& lent = guest.desk->open(seat);
  // An observer that the visitor adds must not hear of the values of whoever was here last.
  resync_watchers(lent);
  Instance* const own = std::exchange(Access::instance(*guest.controller), &lent);
  const Finally returning{[&] {
    assert(Access::instance(*guest.controller) == &lent &&
           "a visited controller must not be moved or reloaded");
    Access::instance(*guest.controller) = own;
    if (lent.fault != Status::ok) fault(lent.fault);
    guest.desk->close();
    --visits_;
    if (!busy()) settle();
  }};
  return call(visitor, *guest.controller);
}

}  // namespace flinch::detail::crowd
