#pragma once

#include <cstdint>

/// For values that change from agent to agent, on which a branch would be mispredicted.
namespace flinch::detail {

/// `(bits & mask) != 0 ? one : other`.
template <class Bits>
std::int64_t select_if_any(Bits bits, const Bits& mask, std::int64_t one, std::int64_t other) {
#if defined(__GNUC__) && defined(__x86_64__)
  // Written any other way, GCC makes either a branch or six instructions of it.
  asm("test %1, %2\n\tcmovne %3, %0" : "+r"(other) : "r"(bits), "m"(mask), "r"(one) : "cc");
  return other;
#else
  return (bits & mask) != 0 ? one : other;
#endif
}

/// Compares times as unsigned numbers, which makes `never`, and the time elapsed since it, the greatest.
inline bool is_below(std::int64_t one, std::int64_t other) {
  return static_cast<std::uint64_t>(one) < static_cast<std::uint64_t>(other);
}

/// Shifts `is_below(one, other)` into `bits`.
inline std::size_t append_is_below(std::size_t bits, std::int64_t one, std::int64_t other) {
#if defined(__GNUC__) && defined(__x86_64__)
  asm("cmp %2, %1\n\tadc %0, %0" : "+r"(bits) : "r"(one), "rm"(other) : "cc");
  return bits;
#else
  return 2 * bits + (is_below(one, other) ? 1 : 0);
#endif
}

}  // namespace flinch::detail
