#include <atomic>

#include "program/access.hpp"
#include "program/expansion.hpp"

namespace flinch::detail {
namespace {

std::atomic<std::uint64_t> family_count{0};

}  // namespace

std::uint64_t new_family() {
  // A plug-in may have its own copy of the library, and so its own count: the address tells the two apart.
  const std::uint64_t copy = hash_word(reinterpret_cast<std::uintptr_t>(&family_count));
  return hash_word(family_count.fetch_add(1, std::memory_order_relaxed), copy) | 1U;
}

std::uint64_t family_of(const Model& model) {
  const Model& written = as_written(model);
  if (const Model* base = find_used_file(written, written.extends.text)) return family_of(*base);
  // The folder is left out, since one file can be reached by many paths.
  const std::string_view name = file_name(written);
  return name.empty() ? new_family() : hash_text(name) | 1U;
}

}  // namespace flinch::detail
