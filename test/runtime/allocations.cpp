#include "allocations.hpp"

#include <cstdint>
#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t count = 0;

/// Keeps what `malloc` returned just before the object.
void* take(std::size_t size, std::align_val_t wanted = std::align_val_t{alignof(std::max_align_t)}) {
  ++count;
  const auto alignment = static_cast<std::size_t>(wanted);
  auto* block = static_cast<char*>(std::malloc(size + sizeof(void*) + alignment));
  if (block == nullptr) std::abort();
  char* object = block + sizeof(void*);
  while (reinterpret_cast<std::uintptr_t>(object) % alignment != 0) object += sizeof(void*);
  reinterpret_cast<void**>(object)[-1] = block;
  return object;
}

void give_back(void* object) {
  if (object != nullptr) std::free(static_cast<void**>(object)[-1]);
}

}  // namespace

std::size_t flinch::test::allocations() { return count; }

void* operator new(std::size_t size) { return take(size); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return take(size); }
void* operator new(std::size_t size, std::align_val_t alignment) { return take(size, alignment); }
void operator delete(void* object) noexcept { give_back(object); }
void operator delete(void* object, std::size_t) noexcept { give_back(object); }
void operator delete(void* object, std::align_val_t) noexcept { give_back(object); }
void operator delete(void* object, std::size_t, std::align_val_t) noexcept { give_back(object); }
