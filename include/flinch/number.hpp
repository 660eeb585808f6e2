#pragma once

#include "flinch/agent.hpp"

namespace flinch {

namespace detail {
struct NumberAccess;
}  // namespace detail

/// A field that is either a constant or tied to an int or float parameter, so that agents can differ.
/// A file gives a number, or the parameter's name.
class Number {
 public:
  Number() = default;
  template <detail::Numeric T>
  Number(T constant) : constant_(static_cast<float>(constant)) {}
  Number(Float parameter) : real_(parameter) {}
  Number(Int parameter) : integer_(parameter) {}

  /// Its value for this agent. A callback passes its `Step`.
  [[nodiscard]] float operator()(const Agent& agent) const {
    if (!real_.empty()) return agent.get(real_);
    return integer_.empty() ? constant_ : static_cast<float>(agent.get(integer_));
  }

 private:
  friend detail::NumberAccess;

  float constant_ = 0;
  Float real_;
  Int integer_;
};

}  // namespace flinch
