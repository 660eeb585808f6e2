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

/// The clauses whose tabled literals all hold.
inline ClauseMask match(const GuardTable& table, const Instance& agent) {
  ClauseMask clauses = table.clauses;
  for (const NumberLookup& lookup : table.numbers)
    clauses &= lookup.results[ranges_missed(lookup, *agent.at<std::uint32_t>(lookup.number))];
  for (const FlagLookup& lookup : table.flags)
    clauses &= lookup.results[*agent.at<std::uint8_t>(lookup.byte) & lookup.bits];
  return clauses;
}

/// Tests the rest of the literals, but none in a guard that is already known to hold.
ClauseMask confirm_clauses(Executor& executor, const GuardTable& table, ClauseMask clauses);

/// Given some of a match, keeps at least one clause of each guard that holds, and none of any other.
inline ClauseMask confirm(Executor& executor, const GuardTable& table, ClauseMask clauses) {
  return (clauses & table.unconfirmed) == 0 ? clauses : confirm_clauses(executor, table, clauses);
}

}  // namespace flinch::detail
