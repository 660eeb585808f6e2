#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <exception>
#include <span>
#include <thread>

#include "crowd/lane_host.hpp"
#include "crowd/loans.hpp"
#include "crowd/lookahead.hpp"
#include "crowd/scratch.hpp"
#include "flinch/crowd.hpp"

namespace flinch::detail::crowd {

/// Something that a callback did to another agent, which takes effect when the tick is over.
struct Deferred {
  enum class Kind : std::uint8_t { write, request, stop, seed };

  Kind kind = Kind::write;
  /// The two agents' indices, and what keeps one writer's in order while they are sorted.
  std::uint32_t writer = 0;
  std::uint32_t target = 0;
  std::uint32_t sequence = 0;
  std::uint32_t parameter = 0;
  /// Or the seed.
  Bits bits = 0;
  Request* request = nullptr;
  /// The target's.
  void* context = nullptr;
};

/// Keeps the first exception that a callback throws, so that the other agents can finish their tick.
class FirstException {
 public:
  /// Returns whether `work` ran to its end.
  template <class Work>
  bool attempt(const Work& work) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
      work();
    } catch (...) {
      if (!first_) first_ = std::current_exception();
      return false;
    }
#else
    work();
#endif
    return true;
  }

  void rethrow() {
    if (first_) std::rethrow_exception(std::exchange(first_, nullptr));
  }

 private:
  std::exception_ptr first_;
};

/// So that a worker's stand-in is made before its base, which needs it.
struct StandIn {
  OwnedInstance stand_in;
};

/// What one thread needs to tick blocks, and all of that which is not vector code: calling the game for a
/// batch of lanes, queueing what the game requests, and having the scalar executor carry that out. It is the
/// `Step` that those callbacks receive, and stands for the agent whose turn it is.
class Worker final : private StandIn, public LaneHost {
 public:
  /// `allocating` guards the crowd's memory resource.
  Worker(const BlockContext& shared, ControllerType controllers, SpinLock& allocating);
  ~Worker() override;

  /// Makes room for that many requests, and as many writes to other agents, so that a tick need not.
  void reserve(std::size_t count);

  void begin_block(Block& its_block, Contexts contexts);
  /// Null between blocks.
  [[nodiscard]] Block* block() const { return block_; }
  [[nodiscard]] LaneView view() const override { return {shared_, *block_, lane_}; }
  [[nodiscard]] LaneView view(Lane lane) const { return {shared_, *block_, lane}; }
  void end_block();

  /// These call the game for the first `count` of `scratch.lanes`. One whose callback throws is halted.
  void call(const Op& op, std::size_t count);
  void ask(const DecisionRecord& decision, StateIndex on_behalf_of, std::size_t count);

  /// A fault of the agent in that lane.
  void report(Lane lane, Status status, const Concern& concern = {}) {
    report_fault(shared_.layout.program, status, concern);
    block_->note_fault(lane, status);
  }

  /// Whether a queued request or a stop will exit the state.
  [[nodiscard]] bool is_doomed(Lane lane, StateIndex state) const;
  /// Adds to `requesting` those of `lanes` who have a deferred message that nothing defers any more.
  void find_released_messages(const LaneSet& lanes);
  /// For each lane in `requesting`, runs its requests and then whichever of `choices` are its own and still
  /// stand, and adds it to `served`. `sampled` is whether a tick's triggers are in force.
  void run_requests(std::span<const LaneChoice> choices, bool sampled, LaneSet& served);

  /// Runs what a reload owes each agent of the block.
  void pay_debts();

  /// For the agent at `target`, by the one whose turn it is.
  void defer_write(std::uint32_t target, std::uint32_t parameter, Bits bits);
  void defer_request(std::uint32_t target, const Order& order, Payload argument);
  void defer_stop(std::uint32_t target);
  void defer_seed(std::uint32_t target, std::uint64_t seed);
  /// Once the deferred have been carried out.
  void forget_deferred();

  /// The index of the agent that a callback's `Step` stands for, if this worker made the call.
  [[nodiscard]] std::optional<std::uint32_t> index_of(const Instance& instance) const;

  void write(std::uint32_t parameter, Bits bits) override { view().write(parameter, bits); }
  [[nodiscard]] ChangeInfo change() const override;
  Status submit(const Order& order, Payload argument) override;
  Status request_stop() override;
  void reseed(std::uint64_t seed) override { view().generator() = {seed, 1}; }
  void note_fault(Status status) override { block_->note_fault(lane_, status); }

  /// Those whose callback has thrown, and who run no further callback in this tick.
  LaneSet halted{};
  /// Those with a queued request or a requested stop.
  LaneSet requesting{};
  bool any_halted = false;
  bool any_requesting = false;
  Scratch scratch;
  Lookahead lookahead;
  /// The changes whose callbacks are running.
  std::span<const LaneChoice> changes;
  Table<Deferred> deferred;
  Loans loans;
  FirstException thrown;
  /// The thread that has leased it, during a split tick.
  std::atomic<std::thread::id> thread{};

 private:
  template <class Run>
  void run_batch(std::size_t count, std::byte* data, const Run& run);
  [[nodiscard]] void* context_of(std::size_t index) const;
  void serve(std::span<const LaneChoice> choices, bool sampled);
  Request* take_request(const Order& order, Payload argument);
  void free_requests(Request* first);
  void defer(Deferred item);

  LaneSet stopping_{};
  const BlockContext& shared_;
  SpinLock& allocating_;
  Block* block_ = nullptr;
  Lane lane_ = 0;
  Contexts contexts_;
  LentAgent lent_;
  /// By lane: its queue.
  std::array<Request*, agents_per_block> queues_{};
  std::pmr::deque<Request> request_pool_;
  Request* spare_requests_ = nullptr;
};

}  // namespace flinch::detail::crowd
