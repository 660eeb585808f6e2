#pragma once

#include <atomic>
#include <memory>
#include <memory_resource>
#include <optional>
#include <utility>

#include "flinch/coroutine.hpp"

namespace flinch {

/// A result that any thread may complete, once, and that a coroutine may `co_await`. The coroutine resumes
/// inside a later tick, on the thread that ticks, with a copy of the value.
///
/// Copies share the result, so a worker's copy stays valid after the coroutine has been cancelled.
template <class T>
class Completion {
 public:
  /// Allocates once from `memory`. Whichever thread drops the last copy frees it.
  explicit Completion(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : shared_(std::allocate_shared<Shared>(std::pmr::polymorphic_allocator<Shared>{memory})) {}

  /// Returns false, and changes nothing, if it was completed before.
  bool complete(T value) const {
    if (shared_->claimed.exchange(true, std::memory_order_relaxed)) return false;
    shared_->value.emplace(std::move(value));
    shared_->ready.store(true, std::memory_order_release);
    return true;
  }

  [[nodiscard]] bool ready() const { return shared_->ready.load(std::memory_order_acquire); }

  auto operator co_await() const { return Wait{*this}; }

 private:
  struct Shared {
    std::atomic<bool> claimed{false};
    std::atomic<bool> ready{false};
    std::optional<T> value;
  };
  struct Wait;

  std::shared_ptr<Shared> shared_;
};

template <class T>
struct Completion<T>::Wait : detail::Awaiter {
  explicit Wait(const Completion& awaited) : completion(awaited) {
    ready = [](detail::Wait& self) { return static_cast<Wait&>(self).completion.ready(); };
    over = awaited.ready();
  }
  T await_resume() const { return *completion.shared_->value; }

  Completion completion;
};

}  // namespace flinch
