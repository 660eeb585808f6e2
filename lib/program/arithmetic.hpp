#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

#include "base/inline.hpp"
#include "program/blackboard.hpp"

/// Expressions, as code for a stack of 32-bit values. What each instruction does is written once, for one
/// value and without a branch, so that the plane executor's loops over it become vector code.
namespace flinch::detail {

struct Instruction {
  /// Saved games hold these numbers, in the hash of a `held` or `within`.
  enum class Code : std::uint8_t {
    // These take one value.
    to_float,
    negate_int,
    abs_int,
    negate,
    abs,
    floor,
    ceil,
    round,
    unify_nan,
    // Two.
    add_int,
    subtract_int,
    multiply_int,
    min_int,
    max_int,
    add,
    subtract,
    multiply,
    divide,
    min,
    max,
    // Three. Only `damp` reads the tick's `dt`.
    clamp_int,
    clamp,
    damp,
    // The executor runs these.
    load,
    dt,
    random_int,
    random_float,
  };

  Code code = Code::load;
  /// The place on the stack of its result, and of the first value that it takes.
  std::uint16_t slot = 0;
  /// What `load` reads. It is no expression.
  Operand operand{};
};

/// No expression within the limit on nesting needs more.
inline constexpr std::size_t most_stack_height = 512;

constexpr std::size_t arity_of(Instruction::Code code) {
  using enum Instruction::Code;
  return code == load || code == dt ? 0 : code >= clamp_int && code <= damp ? 3 : code >= add_int ? 2 : 1;
}

/// Processors disagree on which NaN an operation gives, so an expression always gives this one.
inline constexpr std::uint32_t quiet_nan = 0x7FC00000;

namespace arithmetic {

using Limits = std::numeric_limits<std::int32_t>;

FLINCH_INLINE std::uint32_t saturated(std::int64_t value) {
  const std::int64_t low = value < Limits::min() ? Limits::min() : value;
  return static_cast<std::uint32_t>(low > Limits::max() ? Limits::max() : low);
}

/// `result` unless the sign bit of `overflow` is set, and else the end of the range on the side of `first`.
FLINCH_INLINE std::uint32_t unless_overflowed(std::uint32_t result, std::uint32_t overflow,
                                              std::uint32_t first) {
  return static_cast<std::int32_t>(overflow) < 0 ? (first >> 31U) + 0x7FFFFFFFU : result;
}

/// `step(fraction)` says what to add to the value once its fraction is cut off.
template <class Step>
FLINCH_INLINE std::uint32_t to_int(float value, const Step& step) {
  constexpr float edge = 0x1p31F;
  const float inside = value >= -edge && value < edge ? value : 0;
  const auto whole = static_cast<std::int32_t>(inside);
  const std::int32_t result = whole + step(inside - static_cast<float>(whole));
  return static_cast<std::uint32_t>(value >= edge ? Limits::max() : value < -edge ? Limits::min() : result);
}

}  // namespace arithmetic

/// For a code before `load`.
template <Instruction::Code Code>
FLINCH_INLINE std::uint32_t apply(std::uint32_t a, [[maybe_unused]] std::uint32_t b,
                                  [[maybe_unused]] std::uint32_t c, [[maybe_unused]] float seconds) {
  using enum Instruction::Code;
  using namespace arithmetic;
  [[maybe_unused]] const auto i = static_cast<std::int32_t>(a);
  [[maybe_unused]] const auto j = static_cast<std::int32_t>(b);
  [[maybe_unused]] const auto x = std::bit_cast<float>(a);
  [[maybe_unused]] const auto y = std::bit_cast<float>(b);
  [[maybe_unused]] const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
  if constexpr (Code == to_float) return bits(static_cast<float>(i));
  if constexpr (Code == negate_int) return apply<subtract_int>(0, a, 0, 0);
  if constexpr (Code == abs_int) return i < 0 ? apply<negate_int>(a, 0, 0, 0) : a;
  if constexpr (Code == negate) return a ^ 0x80000000U;
  if constexpr (Code == abs) return a & 0x7FFFFFFFU;
  if constexpr (Code == floor) return to_int(x, [](float rest) { return rest < 0 ? -1 : 0; });
  if constexpr (Code == ceil) return to_int(x, [](float rest) { return rest > 0 ? 1 : 0; });
  if constexpr (Code == round)
    return to_int(x, [](float rest) { return (rest >= 0.5F ? 1 : 0) - (rest <= -0.5F ? 1 : 0); });
  if constexpr (Code == unify_nan) return (a & 0x7FFFFFFFU) > 0x7F800000U ? quiet_nan : a;
  if constexpr (Code == add_int) return unless_overflowed(a + b, (a ^ (a + b)) & (b ^ (a + b)), a);
  if constexpr (Code == subtract_int) return unless_overflowed(a - b, (a ^ (a - b)) & (a ^ b), a);
  if constexpr (Code == multiply_int) return saturated(std::int64_t{i} * j);
  if constexpr (Code == min_int) return j < i ? b : a;
  if constexpr (Code == max_int) return i < j ? b : a;
  if constexpr (Code == add) return bits(x + y);
  if constexpr (Code == subtract) return bits(x - y);
  if constexpr (Code == multiply) return bits(x * y);
  if constexpr (Code == divide) return bits(x / y);
  if constexpr (Code == min) return y < x ? b : a;
  if constexpr (Code == max) return x < y ? b : a;
  if constexpr (Code == clamp_int) return apply<min_int>(apply<max_int>(a, b, 0, 0), c, 0, 0);
  if constexpr (Code == clamp) return apply<min>(apply<max>(a, b, 0, 0), c, 0, 0);
  if constexpr (Code == damp)
    return seconds == 0 ? a : bits(x + (y - x) * (seconds / (std::bit_cast<float>(c) + seconds)));
}

/// Calls `use` with a code before `load`, as a constant.
template <class Use>
FLINCH_INLINE void with_code(Instruction::Code code, const Use& use) {
  using Code = Instruction::Code;
  [&]<std::uint8_t... Codes>(std::integer_sequence<std::uint8_t, Codes...>) {
    static_cast<void>(
        ((code == Code{Codes} && (use(std::integral_constant<Code, Code{Codes}>{}), true)) || ...));
  }
  (std::make_integer_sequence<std::uint8_t, static_cast<std::uint8_t>(Code::load)>{});
}

/// Runs an instruction before `load` on rows of `Width` values, the first of which takes the results.
template <std::size_t Width = 1>
FLINCH_INLINE_FOR_SPEED void apply_to_rows(Instruction::Code code, std::uint32_t* values, float seconds) {
  with_code(code, [&](auto known) {
    for (std::size_t place = 0; place < Width; ++place) {
      values[place] = apply<known.value>(values[place], arity_of(known) > 1 ? values[Width + place] : 0,
                                         arity_of(known) > 2 ? values[2 * Width + place] : 0, seconds);
    }
  });
}

}  // namespace flinch::detail
