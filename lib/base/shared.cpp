#include "flinch/detail/shared.hpp"

#include <atomic>
#include <cstddef>
#include <memory>

namespace flinch::detail {

struct Ownership::Count {
  std::unique_ptr<void, void (*)(void*)> object;
  std::atomic<std::size_t> owners{1};
};

Ownership::Ownership(void* object, void (*destroy)(void* object)) {
  std::unique_ptr<void, void (*)(void*)> owned{object, destroy};
  count_ = new Count{std::move(owned)};
}

Ownership::Ownership(const Ownership& other) noexcept : count_(other.count_) {
  if (count_ != nullptr) count_->owners.fetch_add(1, std::memory_order_relaxed);
}

Ownership::~Ownership() {
  if (count_ != nullptr && count_->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) delete count_;
}

}  // namespace flinch::detail
