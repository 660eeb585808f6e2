#include <atomic>

#include "program/access.hpp"

namespace flinch::detail {
namespace {

std::atomic<std::uint64_t> family_count{0};

}  // namespace

std::uint64_t new_family() {
  // A plug-in may have its own copy of the library, and so its own count: the address tells the two apart.
  const std::uint64_t copy = hash_word(reinterpret_cast<std::uintptr_t>(&family_count));
  return hash_word(family_count.fetch_add(1, std::memory_order_relaxed), copy) | 1U;
}

}  // namespace flinch::detail
