#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

#include "flinch/detail/shape.hpp"

/// A bool, number, enum or `Duration` among per-agent data, as a *word*: 64 bits that are the same on every
/// platform, whatever the width of `long`.
namespace flinch::detail {

inline bool is_scalar(Shape::Kind kind) {
  return kind == Shape::Kind::boolean || kind == Shape::Kind::signed_integer ||
         kind == Shape::Kind::unsigned_integer || kind == Shape::Kind::real || kind == Shape::Kind::duration;
}

/// These go through memcpy, because the object may be an enum, or another type of the same width.
template <class T>
struct Scalar {
  using Bits = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;

  /// Every word up to this is a value. It is all ones.
  static constexpr std::uint64_t largest_word = std::is_same_v<T, bool> ? 1
                                                                        : UINT64_MAX >> (64 - 8 * sizeof(T));

  static std::uint64_t to_word(T value) {
    if constexpr (std::is_floating_point_v<T>) {
      // Processors disagree on which NaN an operation gives.
      constexpr auto one_nan = static_cast<Bits>(sizeof(T) == 8 ? 0x7FF8000000000000 : 0x7FC00000);
      return std::isnan(value) ? one_nan : std::bit_cast<Bits>(value);
    } else if constexpr (std::is_signed_v<T>) {
      // The sign goes in the lowest bit, which keeps small negative numbers short.
      const auto bits = static_cast<std::uint64_t>(std::int64_t{value});
      return (bits << 1U) ^ (0 - (bits >> 63U));
    } else {
      return value;
    }
  }

  static T from_word(std::uint64_t word) {
    if constexpr (std::is_floating_point_v<T>) {
      return std::bit_cast<T>(static_cast<Bits>(word));
    } else if constexpr (std::is_signed_v<T>) {
      return static_cast<T>((word >> 1U) ^ (0 - (word & 1U)));
    } else {
      return static_cast<T>(word);
    }
  }

  static std::uint64_t read(const void* at) {
    T value;
    std::memcpy(&value, at, sizeof value);
    return to_word(value);
  }

  static void write(void* at, std::uint64_t word) {
    const T value = from_word(word);
    std::memcpy(at, &value, sizeof value);
  }
};

/// Calls `use` with the `Scalar` of that kind and size.
template <class Use>
auto with_scalar(Shape::Kind kind, std::size_t size, const Use& use) {
  if (kind == Shape::Kind::boolean) return use(Scalar<bool>{});
  if (kind == Shape::Kind::real) return size == sizeof(float) ? use(Scalar<float>{}) : use(Scalar<double>{});
  const bool has_sign = kind == Shape::Kind::signed_integer;
  switch (size) {
    case 1: return has_sign ? use(Scalar<std::int8_t>{}) : use(Scalar<std::uint8_t>{});
    case 2: return has_sign ? use(Scalar<std::int16_t>{}) : use(Scalar<std::uint16_t>{});
    case 4: return has_sign ? use(Scalar<std::int32_t>{}) : use(Scalar<std::uint32_t>{});
    default: return has_sign ? use(Scalar<std::int64_t>{}) : use(Scalar<std::uint64_t>{});
  }
}

inline std::uint64_t word_at(const Shape& shape, const void* at) {
  return with_scalar(shape.kind, shape.size, [&](auto scalar) { return scalar.read(at); });
}

/// The nearest one.
inline double to_double(Shape::Kind kind, std::size_t size, std::uint64_t word) {
  return with_scalar(kind, size, [&](auto scalar) { return static_cast<double>(scalar.from_word(word)); });
}

}  // namespace flinch::detail
