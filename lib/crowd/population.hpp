#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "crowd/simd/kernels.hpp"
#include "crowd/storage/store.hpp"
#include "flinch/crowd.hpp"
#include "program/access.hpp"

namespace flinch::detail::crowd {

/// What an `AnyCrowd` points to: its store, and the state of the calls under way. It never moves, and
/// outlasts a reload, so selections can refer to it.
class Population {
 public:
  /// An error if a crowd cannot run the definition.
  static Result<Owned<Store>> make_store(const Program& program, std::pmr::memory_resource* memory);
  [[nodiscard]] static Population& of(const AnyCrowd& crowd) { return *crowd.population_; }

  Population(Owned<Store> store, ControllerType controllers);
  Population(const Population&) = delete;
  Population& operator=(const Population&) = delete;
  ~Population() { dismiss_guests(); }

  [[nodiscard]] Store& store() const { return *store_; }
  [[nodiscard]] const Columns& columns() const { return store_->columns; }
  [[nodiscard]] const Kernels& kernels() const { return kernels_; }
  void replace_store(Owned<Store> store);

  AgentId add();
  Status remove(AgentId agent);
  Status start(Contexts contexts);
  Status tick(Contexts contexts, Duration dt);
  Status begin_split_tick(Duration dt);
  Status tick_blocks(Contexts contexts, Blocks blocks);
  Status end_split_tick();
  Status lend(AgentId agent, void* visitor, Status (*call)(void* visitor, AnyController& controller));

  /// Whether a tick or a visit is under way.
  [[nodiscard]] bool busy() const { return phase_ != Phase::idle || visits_ != 0; }
  /// Whether the caller must be a callback or a visitor.
  [[nodiscard]] bool calling_out() const { return phase_ == Phase::whole || visits_ != 0; }

  /// Keeps a misuse for the tick to return, unless an earlier one is kept.
  Status fault(Status status) const;

  /// These note a misuse.
  template <class Id>
  [[nodiscard]] Found find(const Id& id) const {
    const Found found = Access::find(columns().program, id);
    if (!found) fault(found.status);
    return found;
  }
  [[nodiscard]] Found find(const Parameter& handle) const {
    const auto& keys = columns().program.keys;
    const std::size_t index = index_hint(handle);
    if (index < keys.size() && keys[index] == Access::key(handle)) return {static_cast<std::uint32_t>(index)};
    return find(ParameterId{handle});
  }

 private:
  enum class Phase : std::uint8_t { idle, whole, split };

  /// A controller for visitors, and the desk at which it finds its agent.
  struct Guest {
    AnyController* controller;
    Desk* desk;
  };

  Status begin_tick(Duration dt, Phase phase);
  /// The block `distance` further on is expected to have its columns written next. 0 for none.
  void tick_block(std::size_t index, std::size_t distance, Contexts contexts);
  void run_waiting(Block& block, Contexts contexts);
  /// Ends a tick or a start, and returns its first fault.
  Status finish();
  /// Adds and removes those that were asked for meanwhile.
  void settle();
  void dismiss_guests();
  [[nodiscard]] Frame frame() const { return {store_->columns, store_->clock, least_ages_.data()}; }

  Owned<Store> store_;
  const Kernels& kernels_;
  ControllerType controllers_;
  /// One for each visit that has been under way at once.
  Table<Guest> guests_;
  Table<std::uint8_t> least_ages_;
  Duration dt_;
  Phase phase_ = Phase::idle;
  std::size_t visits_ = 0;
  bool has_joiners_ = false;
  std::atomic<bool> has_leavers_{false};
  std::atomic<std::size_t> promised_{0};
  mutable std::atomic<Status> misuse_{Status::ok};
};

}  // namespace flinch::detail::crowd
