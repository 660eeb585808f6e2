#pragma once

#include <atomic>
#include <thread>

#include "crowd/storage/owned.hpp"
#include "crowd/worker.hpp"

namespace flinch::detail::crowd {

/// A crowd's workers: one, and another for each further job of a split tick that has ever run at the same
/// time.
class WorkerPool {
 public:
  WorkerPool(const BlockContext& shared, ControllerType controllers)
      : shared_(shared), controllers_(controllers), first_(shared, controllers, allocating_) {}

  /// A worker for the calling thread, until this is destroyed.
  class Lease {
   public:
    explicit Lease(WorkerPool& pool);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();

    Worker& operator*() const { return *worker_; }

   private:
    Worker* worker_;
    std::atomic<bool>* taken_;
    /// A job system may start one job inside another's callback.
    Worker* outer_;
  };

  /// The worker that the calling thread has leased last, if any.
  [[nodiscard]] Worker* current();
  [[nodiscard]] Worker& first() { return first_.worker; }
  [[nodiscard]] bool any_leased();

  template <class Visit>
  void for_each(const Visit& visit) {
    for (Node* node = &first_; node != nullptr; node = node->next.load(std::memory_order_acquire))
      visit(node->worker);
  }

 private:
  /// The list only grows, so any thread may walk it.
  struct Node {
    Node(const BlockContext& shared, ControllerType controllers, SpinLock& allocating)
        : worker(shared, controllers, allocating) {}

    Worker worker;
    std::atomic<bool> taken{false};
    std::atomic<Node*> next{nullptr};
    Owned<Node> owned_next;
  };

  Node& take();

  const BlockContext& shared_;
  ControllerType controllers_;
  SpinLock allocating_;
  Node first_;
};

}  // namespace flinch::detail::crowd
