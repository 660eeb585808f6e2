#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/spelling.hpp"

/// The grammar of conditions, effects and expressions. Names are not resolved here.
namespace flinch::syntax {

/// The operators, and then the functions.
enum class Operation : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,
  negate,
  abs,
  min,
  max,
  clamp,
  floor,
  ceil,
  round,
  damp,
  random
};

struct Function {
  std::string_view name;
  Operation operation;
  /// As an error shows them.
  std::string_view arguments;
  std::size_t arity;
};

inline constexpr std::array<Function, 9> functions{{{"abs", Operation::abs, "x", 1},
                                                    {"min", Operation::min, "a, b", 2},
                                                    {"max", Operation::max, "a, b", 2},
                                                    {"clamp", Operation::clamp, "x, low, high", 3},
                                                    {"floor", Operation::floor, "x", 1},
                                                    {"ceil", Operation::ceil, "x", 1},
                                                    {"round", Operation::round, "x", 1},
                                                    {"damp", Operation::damp, "value, target, seconds", 3},
                                                    {"random", Operation::random, "low, high", 2}}};

/// How many values an operation takes.
[[nodiscard]] std::size_t arity_of(Operation operation);

enum class Unit : std::uint8_t { none, seconds, milliseconds, frames };

/// A value as it was written.
struct Operand {
  enum class Kind : std::uint8_t {
    name,
    number,
    boolean,
    expression,  ///< `terms`
    operation,   ///< Only among the terms of an expression.
  };

  Kind kind = Kind::name;
  Operation operation = Operation::add;
  Unit unit = Unit::none;
  /// Whether a number has no point, exponent, `f` or unit.
  bool whole = false;
  bool truth = false;
  /// The literal rounded once, straight to binary32; infinite if it is too large.
  float single = 0;
  double number = 0;
  /// Without quotes. A path keeps its slashes.
  std::string name{};
  /// The `damage` of `hit.damage`; `name` is then the message.
  std::string field{};
  /// In postfix order, so that a long sum does not nest. None of them is an expression.
  std::vector<Operand> terms{};
  /// An operation's covers its operands.
  Span span{};
};

/// The operand itself, or the terms of its expression.
[[nodiscard]] inline std::span<const Operand> terms_of(const Operand& operand) {
  return operand.kind == Operand::Kind::expression ? std::span{operand.terms} : std::span{&operand, 1};
}

struct Condition {
  enum class Kind : std::uint8_t {
    value,     ///< `left`: true, false or a name
    compare,   ///< `left comparison right`
    negation,  ///< `!operands[0]`
    all,       ///< two or more operands joined by `&&`
    any,       ///< two or more operands joined by `||`
    in,        ///< `in(left)`
    after,     ///< `after(right)`
    every,     ///< `every(right)`
    held,      ///< `held(operands[0], right)`
    within,    ///< `within(operands[0], right)`, with `until` as operands[1] if given
    played,    ///< `played(right)`, or `finished()`. This and the next two may name the state `left`.
    crosses,   ///< `crosses(right)`
    fading,    ///< `fading()`, or `fading_from(right)`
    event,     ///< `event(right)`
    reacted,   ///< `reacted(left)`, only in a script's `expect`
    called,    ///< `called(left)`, likewise
  };

  Kind kind = Kind::value;
  Comparison comparison = Comparison::equal;
  Operand left{};
  Operand right{};
  std::vector<Condition> operands{};
  Span span{};
};

struct Effect {
  enum class Kind : std::uint8_t { assign, add, subtract, multiply, divide, fire, reset, call };

  Kind kind = Kind::call;
  /// The parameter, the trigger or the function.
  Operand target{};
  Operand value{};
  /// In place of `value`, if that is more than an operand.
  std::optional<Condition> condition{};
};

struct Error {
  std::string message;
  std::uint32_t offset = 0;
};

template <class T>
struct Parsed {
  std::optional<T> value{};
  /// Meaningful when there is no value.
  Error error{};
};

/// Linear in the text. Nesting past `limits::nesting` is an error; a flat chain of any length is one node.
[[nodiscard]] Parsed<Condition> parse_condition(std::string_view text);
[[nodiscard]] Parsed<Effect> parse_effect(std::string_view text);
/// A condition that may also have `reacted` and `called`.
[[nodiscard]] Parsed<Condition> parse_expectation(std::string_view text);
/// A value alone: a weight, a time or a constant.
[[nodiscard]] Parsed<Operand> parse_expression(std::string_view text);

}  // namespace flinch::syntax
