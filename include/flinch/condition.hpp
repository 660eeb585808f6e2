#pragma once

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include "flinch/expression.hpp"

/// Conditions for a `Builder`, as expressions over its handles: `jump && within(grounded, 100ms) && hp > 0`.
/// They mean what the same text means in a file.
namespace flinch {

/// A builder's handle to a decision. It stands in conditions as a bool does.
class Decision : public detail::Symbol {};

/// A builder's handle to a field of a message. The transitions that wait on it read it as a parameter.
template <ParameterType Type>
class MessageField : public detail::Symbol {
 public:
  static constexpr ParameterType type = Type;
};

template <class E>
class EnumField : public MessageField<ParameterType::enumeration> {
 public:
  using GameEnum = E;
};

namespace detail {

template <class T>
concept Flag = VariableOf<T, ParameterType::boolean> || VariableOf<T, ParameterType::trigger> ||
    std::is_base_of_v<Decision, T>;

/// The types that `&&`, `||` and `!` are overloaded for. Number handles are included so that they are
/// rejected: the built-in operators would test the handle itself.
template <class T>
concept ConditionOperand = Variable<std::remove_cvref_t<T>> || Flag<std::remove_cvref_t<T>> ||
    std::is_same_v<std::remove_cvref_t<T>, Condition>;

Condition join(Condition left, Precedence precedence, Condition right);
Condition negate(Condition operand);
Condition window(const char* function, Condition operand, TokenList time, const Condition* until = nullptr);

}  // namespace detail

class [[nodiscard]] Condition {
 public:
  /// Always true.
  Condition() = default;
  /// A bool, a trigger or a decision.
  template <detail::Flag T>
  Condition(const T& flag) : Condition(detail::operand(flag), detail::Precedence::atom) {}
  /// As a file spells it.
  explicit Condition(std::string text) : Condition(std::move(text), detail::Precedence::unknown) {}

  Condition(detail::TokenList tokens, detail::Precedence precedence)
      : tokens_(std::move(tokens)), precedence_(precedence) {}

 private:
  friend detail::ModelBuilder;
  friend Effect assign(const Bool& parameter, Condition condition);
  friend Condition detail::join(Condition left, detail::Precedence precedence, Condition right);
  friend Condition detail::negate(Condition operand);
  friend Condition detail::window(const char* function, Condition operand, detail::TokenList time,
                                  const Condition* until);

  /// In brackets if it binds more loosely than `needed`.
  [[nodiscard]] detail::TokenList spell(detail::Precedence needed) &&;

  detail::TokenList tokens_;
  detail::Precedence precedence_ = detail::Precedence::atom;
};

namespace detail {

template <class T>
Condition to_condition([[maybe_unused]] T&& value) {
  using Bare = std::remove_cvref_t<T>;
  if constexpr (std::is_convertible_v<T, Condition>) {
    return std::forward<T>(value);
  } else {
    static_assert(!Variable<Bare>, "flinch: a number is not a condition; compare it, as in hp > 0");
    static_assert(!std::is_base_of_v<State, Bare>, "flinch: a state is not a condition; write in(state)");
    static_assert(
        Variable<Bare> || std::is_base_of_v<State, Bare>,
        "flinch: a condition is made of handles, not of plain C++ values; make a lambda a decision");
    return {};
  }
}

/// `mirrored` is the operator with its sides swapped, for a literal on the left.
template <bool Ordered, class L, class R>
Condition compare(const L& left, const char* relation, [[maybe_unused]] const char* mirrored,
                  const R& right) {
  if constexpr (Variable<L>) {
    constexpr ParameterType type = L::type;
    static_assert(type != ParameterType::trigger,
                  "flinch: a trigger is not compared; write it alone, or with !");
    static_assert(type != ParameterType::boolean || (!Ordered && is_assignable<L, R>()),
                  "flinch: a bool is compared with a bool, by == or !=");
    static_assert(type < ParameterType::enumeration || (!Ordered && is_assignable<L, R>()),
                  "flinch: an enum or an id is compared with its own type, by == or !=");
    static_assert(!NumberVariable<L> || NumberTerm<R>, "flinch: a number is compared with a number");
    return {detail::operand(left) + relation + detail::operand(right), Precedence::comparison};
  } else {
    return detail::compare<Ordered>(right, mirrored, relation, left);
  }
}

template <class L, class R>
concept Comparable = (Variable<L> && !std::is_same_v<R, Parameter>) ||
                     (Variable<R> && !std::is_same_v<L, Parameter>);

}  // namespace detail

template <class L, class R>
requires detail::ConditionOperand<L> || detail::ConditionOperand<R> Condition operator&&(L&& left,
                                                                                         R&& right) {
  return detail::join(detail::to_condition(std::forward<L>(left)), detail::Precedence::all,
                      detail::to_condition(std::forward<R>(right)));
}

template <class L, class R>
requires detail::ConditionOperand<L> || detail::ConditionOperand<R> Condition operator||(L&& left,
                                                                                         R&& right) {
  return detail::join(detail::to_condition(std::forward<L>(left)), detail::Precedence::any,
                      detail::to_condition(std::forward<R>(right)));
}

template <detail::ConditionOperand T>
Condition operator!(T&& operand) {
  return detail::negate(detail::to_condition(std::forward<T>(operand)));
}

template <class L, detail::Comparable<L> R>
Condition operator==(const L& left, const R& right) {
  return detail::compare<false>(left, " == ", " == ", right);
}
template <class L, detail::Comparable<L> R>
Condition operator!=(const L& left, const R& right) {
  return detail::compare<false>(left, " != ", " != ", right);
}
template <class L, detail::Comparable<L> R>
Condition operator<(const L& left, const R& right) {
  return detail::compare<true>(left, " < ", " > ", right);
}
template <class L, detail::Comparable<L> R>
Condition operator<=(const L& left, const R& right) {
  return detail::compare<true>(left, " <= ", " >= ", right);
}
template <class L, detail::Comparable<L> R>
Condition operator>(const L& left, const R& right) {
  return detail::compare<true>(left, " > ", " < ", right);
}
template <class L, detail::Comparable<L> R>
Condition operator>=(const L& left, const R& right) {
  return detail::compare<true>(left, " >= ", " <= ", right);
}

/// The state is active. It is given by its handle, its enum value, or its path.
Condition in(detail::StateRef state);

/// The transition's source has been active that long; in a reaction, the controller has run that long.
/// A `time` is seconds, a `std::chrono` duration, `Frames`, an expression of constants, or a float parameter.
template <class Time>
Condition after(const Time& time) {
  return {"after(" + detail::interval(time) + ")", detail::Precedence::atom};
}

/// This tick takes the same time to or past another whole multiple of `time`.
template <class Time>
Condition every(const Time& time) {
  return {"every(" + detail::interval(time) + ")", detail::Precedence::atom};
}

/// `condition` has been true for that long without a break.
template <class C, class Time>
Condition held(const C& condition, const Time& time) {
  return detail::window("held", detail::to_condition(condition), detail::interval(time));
}

/// `condition` was true at most that long ago.
template <class C, class Time>
Condition within(const C& condition, const Time& time) {
  return detail::window("within", detail::to_condition(condition), detail::interval(time));
}

/// The same, but `until` makes it forget.
template <class C, class Time, class Until>
Condition within(const C& condition, const Time& time, const Until& until) {
  const Condition forget = detail::to_condition(until);
  return detail::window("within", detail::to_condition(condition), detail::interval(time), &forget);
}

}  // namespace flinch
