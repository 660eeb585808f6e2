#pragma once

#include <cstdint>

#include "runtime/executor.hpp"

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

/// Runs the guard tables that program/guard_tables.hpp describes.
namespace flinch::detail {

/// A bit for each of the lookup's ranges that the number is outside of.
inline unsigned ranges_missed(const NumberLookup& lookup, std::uint32_t bits) {
#if defined(__SSE2__) || defined(_M_X64)
  const auto load = [](const NumberLookup::Lanes& lanes) {
    return *reinterpret_cast<const __m128i*>(lanes.data());
  };
  const __m128i number = _mm_set1_epi32(static_cast<int>(bits));
  const __m128i key = _mm_xor_si128(number, _mm_and_si128(_mm_srai_epi32(number, 31), load(lookup.flip)));
  const __m128i outside = _mm_cmpgt_epi32(_mm_add_epi32(key, load(lookup.shift)), load(lookup.limit));
  return static_cast<unsigned>(_mm_movemask_ps(_mm_castsi128_ps(outside)));
#else
  const std::uint32_t key = sort_key(bits, lookup.flip[0]);
  unsigned outside = 0;
  for (unsigned lane = 0; lane < NumberLookup::width; ++lane) {
    const bool missed =
        static_cast<std::int32_t>(key + lookup.shift[lane]) > static_cast<std::int32_t>(lookup.limit[lane]);
    outside |= missed ? 1U << lane : 0U;
  }
  return outside;
#endif
}

/// The clauses that the agent's value does not contradict.
inline ClauseMask look_up(const NumberLookup& lookup, const Instance& agent) {
  return lookup.results[ranges_missed(lookup, *agent.at<std::uint32_t>(lookup.number))];
}

inline ClauseMask look_up(const FlagLookup& lookup, const Instance& agent) {
  const std::uint32_t flags = *agent.at<std::uint32_t>(lookup.word) & lookup.bits;
  const auto by_byte = [&](std::size_t place) {
    return (lookup.results + 256 * place)[flags >> 8 * place & 0xFFU];
  };
  return by_byte(0) & by_byte(1) & by_byte(2) & by_byte(3);
}

/// The clauses whose tabled literals all hold, in a table that no stage matches.
inline ClauseMask match(const GuardTable& table, const Instance& agent) {
  ClauseMask clauses = table.clauses;
  for (const NumberLookup& lookup : table.numbers) clauses &= look_up(lookup, agent);
  for (const FlagLookup& lookup : table.flags) clauses &= look_up(lookup, agent);
  return clauses;
}

/// Whether any of these matched clauses holds. Only if none is sure to are the rest of their literals tested.
bool test_unconfirmed(Executor& executor, const GuardTable& table, ClauseMask clauses);
inline bool confirm(Executor& executor, const GuardTable& table, ClauseMask clauses) {
  return (clauses & ~table.unconfirmed) != 0 || test_unconfirmed(executor, table, clauses);
}

}  // namespace flinch::detail
