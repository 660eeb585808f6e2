#include "crowd/worker_pool.hpp"

#include <mutex>

namespace flinch::detail::crowd {

WorkerPool::Node& WorkerPool::take() {
  for (Node* node = &first_;; node = node->next.load(std::memory_order_acquire)) {
    if (!node->taken.exchange(true, std::memory_order_acquire)) return *node;
    const std::lock_guard lock{allocating_};
    if (node->owned_next != nullptr) continue;
    node->owned_next = make_owned<Node>(shared_.layout.memory, shared_, controllers_, allocating_);
    node->next.store(node->owned_next.get(), std::memory_order_release);
  }
}

Worker* WorkerPool::current() {
  const std::thread::id self = std::this_thread::get_id();
  for (Node* node = &first_; node != nullptr; node = node->next.load(std::memory_order_acquire)) {
    if (node->worker.thread.load(std::memory_order_relaxed) == self) return &node->worker;
  }
  return nullptr;
}

bool WorkerPool::any_leased() {
  for (Node* node = &first_; node != nullptr; node = node->next.load(std::memory_order_acquire)) {
    if (node->taken.load(std::memory_order_acquire)) return true;
  }
  return false;
}

WorkerPool::Lease::Lease(WorkerPool& pool) : outer_(pool.current()) {
  Node& node = pool.take();
  worker_ = &node.worker;
  taken_ = &node.taken;
  if (outer_ != nullptr) outer_->thread.store({}, std::memory_order_relaxed);
  worker_->thread.store(std::this_thread::get_id(), std::memory_order_relaxed);
}

WorkerPool::Lease::~Lease() {
  worker_->thread.store({}, std::memory_order_relaxed);
  if (outer_ != nullptr) outer_->thread.store(std::this_thread::get_id(), std::memory_order_relaxed);
  taken_->store(false, std::memory_order_release);
}

}  // namespace flinch::detail::crowd
