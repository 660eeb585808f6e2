#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>

#include "base/spelling.hpp"
#include "flinch/agent.hpp"
#include "flinch/duration.hpp"
#include "program/arithmetic.hpp"
#include "program/values.hpp"

/// The arithmetic of values and of time, which both executors share to agree.
namespace flinch::detail {

/// Ten microseconds: an elapsed time this near a limit counts as equal to it.
inline constexpr std::int64_t time_tolerance = Duration::units_per_second / 100'000;
/// The clock stays below this, so sums of two times cannot overflow.
inline constexpr std::int64_t end_of_time = std::int64_t{1} << 62U;

/// The stamp of a window whose condition has not been true. `elapsed_since` it is negative.
inline constexpr std::int64_t never = INT64_MIN;

/// Wraps, so that `never` needs no branch.
inline std::int64_t elapsed_since(std::int64_t stamp, std::int64_t now) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(now) - static_cast<std::uint64_t>(stamp));
}

/// `dt` in an expression, as `Step::dt` gives it.
inline float seconds_of(Duration dt) { return static_cast<float>(dt.seconds()); }

inline bool can_advance(std::int64_t clock, Duration dt) {
  return static_cast<std::uint64_t>(dt.units()) < static_cast<std::uint64_t>(end_of_time - clock);
}

/// To the nearest unit, clamped to what a clock can never reach. `seconds` is not NaN.
inline std::int64_t to_units(double seconds) {
  if (seconds < 0) return -to_units(-seconds);
  if (seconds > 6.5e9) return end_of_time + 2 * time_tolerance;
  return (static_cast<std::int64_t>(seconds * (2 * Duration::units_per_second)) + 1) / 2;
}

inline bool at_least(std::int64_t elapsed, std::int64_t limit) { return elapsed >= limit - time_tolerance; }
inline bool at_most(std::int64_t elapsed, std::int64_t limit) { return elapsed <= limit + time_tolerance; }

/// Whether a tick of `dt` that ends at `elapsed` takes it to or past another whole multiple of `period`.
inline bool beats(std::int64_t elapsed, std::int64_t dt, std::int64_t period) {
  return dt > 0 && elapsed >= dt && (period <= 0 || (elapsed + time_tolerance) % period < dt);
}

/// A float parameter as a time limit. Nothing is at least or at most NaN.
inline std::optional<std::int64_t> limit_from_bits(std::uint32_t bits) {
  const auto seconds = std::bit_cast<float>(bits);
  if (std::isnan(seconds)) return std::nullopt;
  return to_units(static_cast<double>(seconds));
}

template <class T>
bool compare(T left, syntax::Comparison comparison, T right) {
  switch (comparison) {
    case syntax::Comparison::less: return left < right;
    case syntax::Comparison::less_equal: return left <= right;
    case syntax::Comparison::greater: return left > right;
    case syntax::Comparison::greater_equal: return left >= right;
    case syntax::Comparison::equal: return left == right;
    case syntax::Comparison::not_equal: break;
  }
  return left != right;
}

inline bool compare_bits(ParameterType type, std::uint32_t left, syntax::Comparison comparison,
                         std::uint32_t right) {
  if (type == ParameterType::real)
    return compare(std::bit_cast<float>(left), comparison, std::bit_cast<float>(right));
  return compare(std::bit_cast<std::int32_t>(left), comparison, std::bit_cast<std::int32_t>(right));
}

}  // namespace flinch::detail
