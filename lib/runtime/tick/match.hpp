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

/// A span whose length is known when it is compiled, unless `Count` is `std::dynamic_extent`. Most loops of a
/// tick have a few turns, and would otherwise cost as much as their bodies.
template <std::size_t Count, class T>
std::span<const T, Count> counted(std::span<const T> rows) {
  return std::span<const T, Count>{rows.data(), rows.size()};
}

/// The clauses whose tabled literals all hold.
template <std::size_t Numbers = std::dynamic_extent, std::size_t Words = std::dynamic_extent>
ClauseMask match(const GuardTable& table, const Instance& agent) {
  ClauseMask clauses = table.clauses;
  for (const NumberLookup& lookup : counted<Numbers>(table.numbers))
    clauses &= lookup.results[ranges_missed(lookup, *agent.at<std::uint32_t>(lookup.number))];
  for (const FlagLookup& lookup : counted<Words>(table.flags)) {
    const std::size_t flags = *agent.at<std::uint32_t>(lookup.word) & lookup.bits;
    clauses &= lookup.results[flags & 0xFFU] & lookup.results[256 + (flags >> 8U & 0xFFU)] &
               lookup.results[512 + (flags >> 16U & 0xFFU)] & lookup.results[768 + (flags >> 24U)];
  }
  return clauses;
}

/// Whether any of these matched clauses holds. Only if none is sure to are the rest of their literals tested.
bool test_unconfirmed(Executor& executor, const GuardTable& table, ClauseMask clauses);
inline bool confirm(Executor& executor, const GuardTable& table, ClauseMask clauses) {
  return (clauses & ~table.unconfirmed) != 0 || test_unconfirmed(executor, table, clauses);
}

/// Takes out of a match the clauses of each guard in `guards` that does not hold after all.
ClauseMask confirm_guards(Executor& executor, const GuardTable& table, ClauseMask matched, ClauseMask guards);

}  // namespace flinch::detail
