#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>

#include "base/spelling.hpp"
#include "flinch/agent.hpp"
#include "flinch/duration.hpp"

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

/// Processors disagree on which NaN an operation gives, so arithmetic always gives this one.
inline constexpr std::uint32_t quiet_nan = 0x7FC00000;

/// `left + right` or `left - right`, for an int or a float.
inline std::uint32_t add_bits(ParameterType type, std::uint32_t left, std::uint32_t right, bool subtract) {
  if (type == ParameterType::real) {
    const auto term = std::bit_cast<float>(right);
    const float sum = std::bit_cast<float>(left) + (subtract ? -term : term);
    return std::isnan(sum) ? quiet_nan : std::bit_cast<std::uint32_t>(sum);
  }
  const std::int64_t term = std::bit_cast<std::int32_t>(right);
  return std::bit_cast<std::uint32_t>(static_cast<std::int32_t>(std::clamp<std::int64_t>(
      std::bit_cast<std::int32_t>(left) + (subtract ? -term : term), INT32_MIN, INT32_MAX)));
}

inline Value to_value(ParameterType type, std::uint32_t bits) {
  if (type == ParameterType::integer) return std::bit_cast<std::int32_t>(bits);
  if (type == ParameterType::real) return std::bit_cast<float>(bits);
  return bits != 0;
}

/// Nothing if a parameter of that type does not read as a `T`.
template <class T>
std::optional<T> read_as(ParameterType type, std::uint32_t bits) {
  const Value value = to_value(type, bits);
  const T* typed = boost::variant2::get_if<T>(&value);
  return typed != nullptr ? std::optional{*typed} : std::nullopt;
}

/// Nothing if `value` does not suit `type`. A float takes an int too; a trigger takes nothing.
inline std::optional<std::uint32_t> to_bits(ParameterType type, const Value& value) {
  using boost::variant2::get_if;
  if (const auto* truth = get_if<bool>(&value)) {
    if (type == ParameterType::boolean) return *truth ? 1U : 0U;
  } else if (const auto* whole = get_if<std::int32_t>(&value)) {
    if (type == ParameterType::integer) return std::bit_cast<std::uint32_t>(*whole);
    if (type == ParameterType::real) return std::bit_cast<std::uint32_t>(static_cast<float>(*whole));
  } else if (type == ParameterType::real) {
    return std::bit_cast<std::uint32_t>(*get_if<float>(&value));
  }
  return std::nullopt;
}

/// For a value that `to_bits` refuses. An integer too wide for an int arrives as a float.
inline Status why_unsuited(ParameterType type, const Value& value) {
  const auto* real = boost::variant2::get_if<float>(&value);
  const bool too_wide =
      type == ParameterType::integer && real != nullptr && (*real >= 0x1p31F || *real <= -0x1p31F);
  return too_wide ? Status::too_wide : Status::wrong_type;
}

}  // namespace flinch::detail
