#include <algorithm>
#include <tuple>

#include "crowd/population.hpp"
#include "flinch/failure.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/watchers.hpp"

// Lending one agent as a controller, and what callbacks do to other agents.
namespace flinch::detail::crowd {
namespace {

/// Another agent, to a callback: it reads as it was when the tick began, and what is done to it waits.
class OtherAgent final : public LaneHost {
 public:
  OtherAgent(Instance& stand_in, const LaneView& lane, Worker& worker)
      : LaneHost(stand_in), lane_(lane.earlier()), worker_(worker) {}
  ~OtherAgent() override { free_watchers(*instance_); }

  [[nodiscard]] LaneView view() const override { return lane_; }
  [[nodiscard]] ChangeInfo change() const override { return {}; }
  void write(std::uint32_t parameter, Bits bits) override {
    worker_.defer_write(lane_.index(), parameter, bits);
  }
  Status submit(const Order& order, Payload argument) override {
    worker_.defer_request(lane_.index(), order, argument);
    return Status::ok;
  }
  Status request_stop() override {
    worker_.defer_stop(lane_.index());
    return Status::ok;
  }
  void reseed(std::uint64_t seed) override { worker_.defer_seed(lane_.index(), seed); }
  void note_fault(Status status) override { worker_.note_fault(status); }

 private:
  LaneView lane_;
  Worker& worker_;
};

Status visit_as(AnyController& controller, Instance& agent, void* visitor, Population::Visitor call) {
  Instance* const own = std::exchange(Access::instance(controller), &agent);
  const Finally returning{[&] {
    if (Access::instance(controller) != &agent)
      fail("the controller that a crowd's visit lends was moved or assigned to");
    Access::instance(controller) = own;
  }};
  return call(visitor, controller);
}

}  // namespace

template <class Use>
Status Population::lend(std::uint32_t index, const Use& use) {
  const LaneView lane = store_->lane(index);
  if (lane.block.lent != nullptr && lane.block.lent->find(lane.lane) != nullptr)
    return fault(Status::nested_call);
  return workers_->first().loans.with_loan([&](const Loans::Loan& loan) {
    Instance& agent = loan.lent->open(lane);
    ++visits_;
    const Finally closing{[&] {
      keep(agent.fault);
      loan.lent->close();
      --visits_;
      if (!busy()) remove_leavers();
    }};
    return use(*loan.controller, agent);
  });
}

Status Population::visit(AgentId agent, void* visitor, Visitor call) {
  if (!has(agent)) return Status::unknown_agent;
  Worker* worker = caller();
  if (worker != nullptr && is_other(*worker, agent.index)) {
    return worker->loans.with_loan([&](const Loans::Loan& loan) {
      const OtherAgent other{*loan.stand_in, store_->lane(agent.index), *worker};
      return visit_as(*loan.controller, *loan.stand_in, visitor, call);
    });
  }
  if (phase_ == Phase::split || (worker != nullptr && worker->view().index() == agent.index))
    return fault(Status::nested_call);
  return lend(agent.index, [&](AnyController& controller, Instance& lent) {
    return visit_as(controller, lent, visitor, call);
  });
}

AgentId Population::agent_of(const Instance& instance) const {
  const Worker* worker = caller();
  const auto index = (worker != nullptr ? *worker : workers_->first()).index_of(instance);
  return index ? store_->at(*index) : AgentId{};
}

void Population::carry_out(const Deferred& item) {
  if (item.kind == Deferred::Kind::seed) {
    store_->lane(item.target).generator() = {item.bits, 1};
    return;
  }
  if (item.kind == Deferred::Kind::write) return store_->lane(item.target).write(item.parameter, item.bits);
  lend(item.target, [&](AnyController& /*controller*/, Instance& agent) {
    if (item.kind == Deferred::Kind::stop) return stop(agent, item.context);
    const Order& order = item.request->order;
    const Status status = submit(agent, item.context, order, item.request->payload.get());
    // The sender is no longer there to be told.
    if (order.verb == Verb::try_send && (status == Status::unhandled || status == Status::stopped))
      fault(Status::dropped, concern_of(program(), order, item.request->payload.get()));
    return status;
  });
}

void Population::carry_out_deferred(FirstException& thrown) {
  Table<Deferred>& all = workers_->first().deferred;
  const std::size_t own = all.size();
  workers_->for_each([&](Worker& worker) {
    if (&worker.deferred != &all) all.append(worker.deferred);
  });
  if (all.empty()) return;
  for (std::uint32_t place = 0; place < all.count(); ++place) all[place].sequence = place;
  std::sort(all.begin(), all.end(), [](const Deferred& a, const Deferred& b) {
    return std::tie(a.writer, a.sequence) < std::tie(b.writer, b.sequence);
  });
  ++visits_;
  for (const Deferred& item : all) thrown.attempt([&] { carry_out(item); });
  --visits_;
  // Each worker frees its own requests.
  std::erase_if(all, [&](const Deferred& item) { return item.sequence >= own; });
  workers_->for_each([](Worker& worker) { worker.forget_deferred(); });
}

}  // namespace flinch::detail::crowd
