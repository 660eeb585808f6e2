#pragma once

#include <type_traits>
#include <utility>

namespace flinch::detail {

/// One count on an object, safe to copy and drop from any thread.
class Ownership {
 public:
  Ownership() = default;
  Ownership(void* object, void (*destroy)(void* object));
  Ownership(const Ownership& other) noexcept;
  Ownership(Ownership&& other) noexcept : count_(std::exchange(other.count_, nullptr)) {}
  Ownership& operator=(Ownership other) noexcept {
    std::swap(count_, other.count_);
    return *this;
  }
  ~Ownership();

  [[nodiscard]] bool empty() const { return count_ == nullptr; }

 private:
  struct Count;

  Count* count_ = nullptr;
};

/// The little of `std::shared_ptr` that the common headers need. With <memory>, flinch/flinch.hpp would take
/// over half as long to include as Boost.Signals2, which is its limit. `./dev footprint` measures that, and
/// docs/building.md has the figure.
template <class T>
class Shared {
 public:
  Shared() = default;
  Shared(T* object, Ownership ownership) : object_(object), ownership_(std::move(ownership)) {}
  template <class From, class = std::enable_if_t<std::is_convertible_v<From*, T*>>>
  Shared(const Shared<From>& other) : Shared(other.template as<T>()) {}

  [[nodiscard]] T* get() const { return ownership_.empty() ? nullptr : object_; }
  T* operator->() const { return object_; }
  std::add_lvalue_reference_t<T> operator*() const { return *object_; }

  template <class To>
  [[nodiscard]] Shared<To> as() const {
    return {static_cast<To*>(object_), ownership_};
  }

 private:
  T* object_ = nullptr;
  Ownership ownership_;
};

/// Takes over what `new` made.
template <class T>
Shared<T> own(T* object) {
  return {object, Ownership{object, [](void* erased) { delete static_cast<T*>(erased); }}};
}

}  // namespace flinch::detail
