#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <type_traits>

namespace flinch {

namespace detail {

/// A `std::chrono::duration`, recognised without including <chrono>.
template <class T>
concept ChronoDuration = requires(T span) {
  T::period::num;
  T::period::den;
  span.count();
};

template <class T>
concept Seconds = ChronoDuration<T> ||(std::is_arithmetic_v<T> && !std::is_same_v<T, bool>);

template <Seconds T>
constexpr double to_seconds(T span) {
  if constexpr (ChronoDuration<T>) {
    return static_cast<double>(span.count()) * T::period::num / T::period::den;
  } else {
    return static_cast<double>(span);
  }
}

}  // namespace detail

/// Game time, in whole units that the usual frame rates divide, so that it never drifts.
class Duration {
 public:
  static constexpr std::int64_t units_per_second = 705'600'000;

  constexpr Duration() = default;

  /// From seconds or a `std::chrono` duration. Within one part in a million of 1/n s, for n up to 1000,
  /// counts as 1/n s. What is negative or not finite gives an invalid duration, which `tick` refuses.
  template <detail::Seconds T>
  constexpr Duration(T span) : units_(to_units(detail::to_seconds(span))) {}

  [[nodiscard]] static constexpr Duration from_units(std::int64_t units) {
    Duration result;
    result.units_ = units;
    return result;
  }

  [[nodiscard]] constexpr bool valid() const { return units_ >= 0; }
  [[nodiscard]] constexpr std::int64_t units() const { return units_; }
  [[nodiscard]] constexpr double seconds() const { return static_cast<double>(units_) / units_per_second; }

  // NOLINTNEXTLINE(modernize-use-nullptr): the 0 that an ordering is compared with
  constexpr auto operator<=>(const Duration&) const = default;

 private:
  // No product here feeds a sum, so a fused multiply-add cannot change the result.
  static constexpr std::int64_t to_units(double seconds) {
    // Compared as bits, which also catches NaN under -ffast-math.
    const auto bits = std::bit_cast<std::uint64_t>(seconds);
    if (bits > std::bit_cast<std::uint64_t>(6e9)) return bits == std::bit_cast<std::uint64_t>(-0.0) ? 0 : -1;
    if (seconds > 0.000999 && seconds < 1.001) {
      const auto rate = (static_cast<std::int32_t>(2 / seconds) + 1) / 2;
      const double product = seconds * rate;
      if (rate <= 1000 && product >= 1 - 1e-6 && product <= 1 + 1e-6) {
        return (static_cast<std::int32_t>(2 * units_per_second) / rate + 1) / 2;
      }
    }
    return (static_cast<std::int64_t>(seconds * (2 * units_per_second)) + 1) / 2;
  }

  std::int64_t units_ = 0;
};

/// A tick's `dt`, or a fade: a `Duration`, or what one is made from, but for an integer. Clocks count those
/// in milliseconds or less.
class TimeStep {
 public:
  constexpr TimeStep() = default;
  template <class T>
  requires std::is_convertible_v<const T&, Duration>
  constexpr TimeStep(const T& dt) : duration_(dt) {
    static_assert(!std::is_integral_v<T>,
                  "flinch: this time is not a bare integer; give seconds as a float or a double, or a "
                  "std::chrono duration");
  }

  [[nodiscard]] constexpr Duration duration() const { return duration_; }

 private:
  Duration duration_;
};

/// A time in a builder that counts frames, at the definition's `frame_rate`: `after(Frames{6})`.
struct Frames {
  double count = 0;
};

/// A fade in a builder that is this share of its source's duration.
struct Percent {
  double value = 0;
};

}  // namespace flinch
