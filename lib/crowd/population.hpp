#pragma once

#include <atomic>
#include <cstddef>
#include <memory_resource>

#include "crowd/simd/kernels.hpp"
#include "crowd/storage/owned.hpp"
#include "crowd/storage/store.hpp"
#include "crowd/worker_pool.hpp"
#include "flinch/crowd.hpp"
#include "program/access.hpp"
#include "program/faults.hpp"

namespace flinch::detail::crowd {

/// What an `AnyCrowd` points to: its store, and the state of the calls under way. It never moves, and
/// outlasts a reload, so selections can refer to it.
class Population {
 public:
  using Visitor = Status (*)(void* visitor, AnyController& controller);

  /// An error if a crowd cannot run the definition. `owes_code` is whether a reload may leave callbacks to
  /// run.
  static Result<Owned<Store>> make_store(const Program& program, std::pmr::memory_resource* memory,
                                         bool owes_code = false);
  [[nodiscard]] static Population& of(const AnyCrowd& crowd) { return *crowd.population_; }

  Population(Owned<Store> store, ControllerType controllers);
  Population(const Population&) = delete;
  Population& operator=(const Population&) = delete;

  [[nodiscard]] Store& store() const { return *store_; }
  [[nodiscard]] const BlockLayout& layout() const { return store_->layout; }
  [[nodiscard]] const Program& program() const { return store_->layout.program; }
  [[nodiscard]] const Kernels& kernels() const { return kernels_; }
  void replace_store(Owned<Store> store);

  AgentId add();
  Status remove(AgentId agent);
  Status start(Contexts contexts);
  Status tick(Contexts contexts, Duration dt);
  Status begin_split_tick(Duration dt);
  Status tick_blocks(Contexts contexts, Blocks blocks);
  Status end_split_tick();
  Status visit(AgentId agent, void* visitor, Visitor call);
  [[nodiscard]] AgentId agent_of(const Instance& instance) const;

  /// Whether a tick or a visit is under way.
  [[nodiscard]] bool busy() const { return phase_ != Phase::idle || visits_ != 0; }
  /// The worker whose callback this thread is in, if any.
  [[nodiscard]] Worker* caller() const {
    if (store_->epoch.number == 0) return nullptr;
    return phase_ == Phase::whole ? &workers_->first() : workers_->current();
  }
  /// Whether this thread is in a callback or a visitor.
  [[nodiscard]] bool calling_out() const { return visits_ != 0 || caller() != nullptr; }
  /// Whether, to `worker`'s callback, the agent is another: one that it reads as it was, and writes later.
  [[nodiscard]] bool is_other(const Worker& worker, std::uint32_t index) const {
    return index != worker.view().index() && !(has_joiners_ && store_->lane(index).has(layout().joining));
  }

  /// Reports a misuse, and keeps it for a tick to return, unless an earlier one is kept.
  Status fault(Status status, const Concern& concern = {}) const;

  /// These note a misuse.
  template <class Picked>
  [[nodiscard]] Found find(const Pick<Picked>& id) const {
    const Found found = Access::find(program(), id);
    if (!found) fault(found.status, Concern::missing(id));
    return found;
  }
  [[nodiscard]] Found find(const Parameter& handle) const {
    return Access::is_current(program(), handle) ? Found{index_hint(handle)} : find(ParameterId{handle});
  }
  [[nodiscard]] bool has(AgentId agent) const {
    if (agent && store_->at(agent.index) == agent) return true;
    fault(Status::unknown_agent);
    return false;
  }

 private:
  enum class Phase : std::uint8_t { idle, whole, split };

  /// Keeps a fault that has been reported.
  Status keep(Status status) const;
  [[nodiscard]] bool fits(Contexts contexts) const {
    return contexts.size >= store_->extent && !contexts.overlap;
  }
  void begin(Phase phase);
  Status begin_tick(Duration dt, Phase phase);
  /// Runs `kernel` on each of the blocks, and keeps any exception in the worker.
  void run_blocks(Worker& worker, Blocks blocks, Contexts contexts, Kernels::Run kernel);
  Status run_all(Contexts contexts, Kernels::Run kernel);
  /// Ends a tick or a start, and returns its first fault.
  Status finish(FirstException& thrown);
  void carry_out_deferred(FirstException& thrown);
  void carry_out(const Deferred& item);
  void remove_leavers();
  template <class Use>
  Status lend(std::uint32_t index, const Use& use);

  [[nodiscard]] Frame frame() const {
    return {*store_, store_->layout, store_->clock, least_ages_.data(), dt_};
  }

  Owned<Store> store_;
  Owned<WorkerPool> workers_;
  const Kernels& kernels_;
  ControllerType controllers_;
  Table<std::uint8_t> least_ages_;
  Duration dt_;
  Phase phase_ = Phase::idle;
  std::uint64_t epochs_ = 0;
  std::size_t visits_ = 0;
  bool has_joiners_ = false;
  std::atomic<bool> has_leavers_{false};
  std::atomic<std::size_t> promised_{0};
  mutable std::atomic<Status> misuse_{Status::ok};
};

}  // namespace flinch::detail::crowd
