#pragma once

#include "flinch/detail/shared.hpp"

namespace flinch::detail {

template <class T>
class Anchor;

/// Asks for an object with an empty `Anchor`.
struct Unanchored {};

/// Refers to an object that it does not keep alive.
template <class T>
class Weak {
 public:
  Weak() = default;

  /// Null once the object is gone.
  [[nodiscard]] T* get() const { return cell_.get() != nullptr ? *cell_ : nullptr; }

 private:
  friend Anchor<T>;

  Shared<T*> cell_;
};

/// A member of an object that gives out `Weak`s to it.
template <class T>
class Anchor {
 public:
  /// For an object that gives out none. It allocates nothing.
  Anchor() = default;
  explicit Anchor(T& object) { weak_.cell_ = detail::own(new T* {&object}); }
  Anchor(const Anchor&) = delete;
  Anchor& operator=(const Anchor&) = delete;
  ~Anchor() {
    if (weak_.get() != nullptr) *weak_.cell_ = nullptr;
  }

  [[nodiscard]] const Weak<T>& weak() const { return weak_; }

 private:
  Weak<T> weak_;
};

}  // namespace flinch::detail
