#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include "flinch/detail/token_list.hpp"

/// Arithmetic for a `Builder`, over its handles: `min(stamina + regen * b.dt(), 100)`. It means what the same
/// text means in a file.
namespace flinch {

/// An int or a float that is worked out from parameters, constants and fields.
template <ParameterType Type>
class [[nodiscard]] Expression : public detail::Formula {
 public:
  static constexpr ParameterType type = Type;
};

/// A builder's handle to a constant. It stands wherever a literal can.
template <ParameterType Type>
class Constant : public detail::ConstantName {
 public:
  static constexpr ParameterType type = Type;
};

namespace detail {

template <class T>
concept NumberVariable = VariableOf<T, ParameterType::integer> || VariableOf<T, ParameterType::real>;
template <class T>
concept NumberTerm = NumberVariable<T> || Numeric<T> || std::is_same_v<T, Frames>;
/// With no handle among them, they are plain C++.
template <class... T>
concept Terms = (NumberTerm<T> && ...) && (NumberVariable<T> || ...);

template <class... T>
inline constexpr ParameterType type_of_terms = ((VariableOf<T, ParameterType::integer> ||
                                                 std::is_integral_v<T>)&&...)
                                                   ? ParameterType::integer
                                                   : ParameterType::real;

/// In brackets if it binds more loosely than `needed`. A float's literal stays one.
template <class T>
TokenList term(const T& value, Precedence needed = Precedence::unknown) {
  if constexpr (std::is_base_of_v<Formula, T>) {
    return value.precedence < needed ? "(" + value.tokens + ")" : value.tokens;
  } else if constexpr (std::is_floating_point_v<T>) {
    return real_literal(detail::seconds_of(value));
  } else {
    return detail::operand(value);
  }
}

template <ParameterType Type, class L, class R>
Expression<Type> infix(const L& left, const char* sign, Precedence precedence, const R& right) {
  const Precedence tighter = precedence == Precedence::sum ? Precedence::product : Precedence::atom;
  return {{detail::term(left, precedence) + sign + detail::term(right, tighter), precedence}};
}

template <ParameterType Type, class First, class... Rest>
Expression<Type> function(const char* name, const First& first, const Rest&... rest) {
  return {{((TokenList{name} + "(" + detail::term(first)) + ... + (", " + detail::term(rest))) + ")",
           Precedence::atom}};
}

}  // namespace detail

template <class L, class R>
requires detail::Terms<L, R>
auto operator+(const L& left, const R& right) {
  return detail::infix<detail::type_of_terms<L, R>>(left, " + ", detail::Precedence::sum, right);
}
template <class L, class R>
requires detail::Terms<L, R>
auto operator-(const L& left, const R& right) {
  return detail::infix<detail::type_of_terms<L, R>>(left, " - ", detail::Precedence::sum, right);
}
template <class L, class R>
requires detail::Terms<L, R>
auto operator*(const L& left, const R& right) {
  return detail::infix<detail::type_of_terms<L, R>>(left, " * ", detail::Precedence::product, right);
}
/// Always a float.
template <class L, class R>
requires detail::Terms<L, R>
auto operator/(const L& left, const R& right) {
  return detail::infix<ParameterType::real>(left, " / ", detail::Precedence::product, right);
}
template <detail::NumberVariable T>
Expression<T::type> operator-(const T& value) {
  return {{"-" + detail::term(value, detail::Precedence::atom), detail::Precedence::product}};
}

template <detail::NumberVariable T>
auto abs(const T& value) {
  return detail::function<T::type>("abs", value);
}
/// Where <windows.h> has made macros of these two, call them as `(flinch::min)(a, b)`.
template <class A, class B>
requires detail::Terms<A, B>
auto(min)(const A& a, const B& b) { return detail::function<detail::type_of_terms<A, B>>("min", a, b); }
template <class A, class B>
requires detail::Terms<A, B>
auto(max)(const A& a, const B& b) { return detail::function<detail::type_of_terms<A, B>>("max", a, b); }
template <class X, class Low, class High>
requires detail::Terms<X, Low, High>
auto clamp(const X& x, const Low& low, const High& high) {
  return detail::function<detail::type_of_terms<X, Low, High>>("clamp", x, low, high);
}
auto floor(const detail::NumberVariable auto& value) {
  return detail::function<ParameterType::integer>("floor", value);
}
auto ceil(const detail::NumberVariable auto& value) {
  return detail::function<ParameterType::integer>("ceil", value);
}
auto round(const detail::NumberVariable auto& value) {
  return detail::function<ParameterType::integer>("round", value);
}

/// These two are for effects. `time` is as for `after`.
template <detail::NumberTerm V, detail::NumberTerm Target, class Time>
auto damp(const V& value, const Target& target, const Time& time) {
  return detail::function<ParameterType::real>("damp", value, target,
                                               detail::Formula{detail::interval(time)});
}
template <detail::NumberTerm Low, detail::NumberTerm High>
auto random(const Low& low, const High& high) {
  return detail::function<detail::type_of_terms<Low, High>>("random", low, high);
}

}  // namespace flinch
