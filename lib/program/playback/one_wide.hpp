#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/inline.hpp"

/// Playback is written once, over *wide* numbers: one for each *place* in a batch of agents. Here a batch has
/// one place, and a wide number is a plain one. crowd/simd/wide.inl has the same for vectors.
namespace flinch::detail::one_lane {

inline constexpr std::size_t batch_width = 1;

/// It has the operators of arithmetic. Ordering two gives `Places`.
template <class T>
using Wide = T;
using Floats = Wide<float>;
using Doubles = Wide<double>;
using Ints = Wide<std::int32_t>;

/// A bit for each place.
using Places = std::uint32_t;
inline constexpr Places all_places = 1;

template <class T>
FLINCH_INLINE T select(Places places, T one, T other) {
  return places != 0 ? one : other;
}
FLINCH_INLINE Ints select(Places places, Ints one, Ints other) {
  return other ^ ((one ^ other) & -static_cast<Ints>(places));
}
template <class T>
FLINCH_INLINE Places equal(T one, T other) {
  return one == other ? 1 : 0;
}
FLINCH_INLINE Places having(Ints flags, std::uint32_t flag) {
  return (static_cast<std::uint32_t>(flags) & flag) != 0 ? 1 : 0;
}

/// These give `other`, which is not NaN, if the two are equal or `one` is NaN.
template <class T>
FLINCH_INLINE T greater_of(T one, T other) {
  return one > other ? one : other;
}
template <class T>
FLINCH_INLINE T lesser_of(T one, T other) {
  return one < other ? one : other;
}

#if defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__) && !defined(__AVX__)
// Given a constant to compare with, GCC makes a branch that is often mispredicted.
#define FLINCH_ONE_INSTRUCTION(name, T, instruction)      \
  FLINCH_INLINE T name(T one, T other) {                  \
    asm(instruction " %1, %0" : "+x"(one) : "xm"(other)); \
    return one;                                           \
  }
FLINCH_ONE_INSTRUCTION(greater_of, float, "maxss")
FLINCH_ONE_INSTRUCTION(greater_of, double, "maxsd")
FLINCH_ONE_INSTRUCTION(lesser_of, float, "minss")
FLINCH_ONE_INSTRUCTION(lesser_of, double, "minsd")
#undef FLINCH_ONE_INSTRUCTION
#endif

/// For what fits an int.
FLINCH_INLINE Doubles floor_of(Doubles value) {
  const auto whole = static_cast<std::int32_t>(value);
  return whole - static_cast<std::int32_t>(value < whole);
}
/// The same, where it is nearly always 0.
FLINCH_INLINE Doubles wraps_of(Doubles value) {
  return std::bit_cast<std::uint64_t>(value) < std::bit_cast<std::uint64_t>(1.0) ? 0 : floor_of(value);
}

FLINCH_INLINE Doubles to_doubles(Floats value) { return static_cast<double>(value); }
FLINCH_INLINE Doubles to_doubles(Ints value) { return value; }
FLINCH_INLINE Floats to_floats(Doubles value) { return static_cast<float>(value); }
FLINCH_INLINE Ints to_ints(Doubles value) { return static_cast<std::int32_t>(value); }

/// For code that goes place by place.
template <class T>
using Row = std::array<T, batch_width>;
template <class T>
FLINCH_INLINE Row<T> to_row(T value) {
  return {value};
}
template <class T>
FLINCH_INLINE T to_wide(const Row<T>& row) {
  return row[0];
}

}  // namespace flinch::detail::one_lane
