#pragma once

#include <type_traits>
#include <utility>

#include "flinch/condition.hpp"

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

template <class P>
concept TypedHandle = std::is_base_of_v<ParameterHandle, P> && Variable<P>;

template <class P, class T>
Effect write(const P& parameter, const char* operation, const T& value) {
  static_assert(P::type != ParameterType::trigger, "flinch: a trigger is fired, not assigned");
  static_assert(P::type == ParameterType::trigger || is_assignable<P, T>(),
                "flinch: the value must have the parameter's type; only a float also takes an int");
  return Effect{detail::operand(parameter) + operation + detail::operand(value)};
}

}  // namespace detail

/// `value` is a literal, a parameter, a constant, a field of the message that the transition waits on, or an
/// expression of those.
template <detail::TypedHandle P, class T>
requires(!std::is_same_v<T, Condition>) Effect assign(const P& parameter, const T& value) {
  return detail::write(parameter, " = ", value);
}
/// The condition reads no time, trigger or decision.
Effect assign(const Bool& parameter, Condition condition);

template <detail::TypedHandle P, class T>
Effect add(const P& parameter, const T& value) {
  static_assert(detail::NumberVariable<P>, "flinch: only a number can be added to");
  return detail::write(parameter, " += ", value);
}

template <detail::TypedHandle P, class T>
Effect subtract(const P& parameter, const T& value) {
  static_assert(detail::NumberVariable<P>, "flinch: only a number can be subtracted from");
  return detail::write(parameter, " -= ", value);
}

template <detail::TypedHandle P, class T>
Effect multiply(const P& parameter, const T& value) {
  static_assert(detail::NumberVariable<P>, "flinch: only a number can be multiplied");
  return detail::write(parameter, " *= ", value);
}

template <detail::TypedHandle P, class T>
Effect divide(const P& parameter, const T& value) {
  static_assert(P::type == ParameterType::real, "flinch: only a float can be divided");
  return detail::write(parameter, " /= ", value);
}

template <ParameterType Type>
Effect fire(TypedParameter<Type> trigger) {
  static_assert(Type == ParameterType::trigger, "flinch: only a trigger can be fired");
  return Effect{"fire " + detail::operand(trigger)};
}

template <ParameterType Type>
Effect reset(TypedParameter<Type> trigger) {
  static_assert(Type == ParameterType::trigger, "flinch: only a trigger can be reset");
  return Effect{"reset " + detail::operand(trigger)};
}

}  // namespace flinch
