#pragma once

#include <atomic>
#include <thread>

namespace flinch::detail::crowd {

/// For sections of a few microseconds that threads seldom contend for. A crowd may run on a job system's
/// workers, which must not be put to sleep.
class SpinLock {
 public:
  void lock() {
    while (taken_.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
  }
  void unlock() { taken_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> taken_{false};
};

}  // namespace flinch::detail::crowd
