#pragma once

#include <type_traits>
#include <utility>

#include "flinch/detail/token_list.hpp"

namespace flinch {

/// A write to the blackboard, for a `Builder`'s `enter`, `run` and `exit`. Unlike a lambda it is data, so it
/// can be saved in a file, and a crowd runs it in bulk.
class [[nodiscard]] Effect {
 public:
  explicit Effect(detail::TokenList tokens) : tokens_(std::move(tokens)) {}

 private:
  friend detail::ModelBuilder;
  detail::TokenList tokens_;
};

namespace detail {

template <ParameterType Type, class T>
Effect write(TypedParameter<Type> parameter, const char* operation, const T& value) {
  static_assert(Type != ParameterType::trigger, "flinch: a trigger is fired, not assigned");
  static_assert(Type == ParameterType::trigger || is_compatible<Type, T>,
                "flinch: the value must have the parameter's type; only a float also takes an int literal");
  return Effect{detail::operand(parameter) + operation + detail::operand(value)};
}

}  // namespace detail

/// `value` is a literal, a parameter, or a field of the message that the transition waits on.
template <ParameterType Type, class T>
Effect assign(TypedParameter<Type> parameter, const T& value) {
  return detail::write(parameter, " = ", value);
}

template <ParameterType Type, class T>
Effect add(TypedParameter<Type> parameter, const T& value) {
  static_assert(Type != ParameterType::boolean, "flinch: a bool cannot be added to");
  return detail::write(parameter, " += ", value);
}

template <ParameterType Type, class T>
Effect subtract(TypedParameter<Type> parameter, const T& value) {
  static_assert(Type != ParameterType::boolean, "flinch: a bool cannot be subtracted from");
  return detail::write(parameter, " -= ", value);
}

template <ParameterType Type>
Effect fire(TypedParameter<Type> trigger) {
  static_assert(Type == ParameterType::trigger, "flinch: only a trigger can be fired");
  return Effect{"fire " + detail::operand(trigger)};
}

}  // namespace flinch
