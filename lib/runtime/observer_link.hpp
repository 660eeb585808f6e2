#pragma once

#include <utility>

#include "flinch/observer.hpp"

namespace flinch::detail {

/// How an agent refers to an observer.
class ObserverLink {
 public:
  /// To one of the library's own, which removes itself in time.
  ObserverLink(Observer* own = nullptr) : own_(own) {}
  explicit ObserverLink(Weak<Observer> games) : games_(std::move(games)) {}

  /// Null once it is gone.
  [[nodiscard]] Observer* get() const { return own_ != nullptr ? own_ : games_.get(); }
  bool operator==(const Observer* observer) const { return get() == observer; }

 private:
  Observer* own_ = nullptr;
  Weak<Observer> games_;
};

}  // namespace flinch::detail
