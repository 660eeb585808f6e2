#pragma once

#include <bit>
#include <cstdint>

#include "runtime/agent_view.hpp"

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

/// Runs the screens that screen.hpp describes.
namespace flinch::detail {

inline unsigned edges_exceeded(const NumberAxis& axis, std::int32_t key) {
#if defined(__SSE2__) || defined(_M_X64)
  const __m128i keys = _mm_set1_epi32(key);
  const auto* edges = reinterpret_cast<const __m128i*>(axis.edges.data());
  const __m128i exceeded = _mm_packs_epi32(_mm_cmpgt_epi32(keys, edges[0]), _mm_cmpgt_epi32(keys, edges[1]));
  return static_cast<unsigned>(std::countr_one(static_cast<unsigned>(_mm_movemask_epi8(exceeded)))) / 2;
#else
  unsigned count = 0;
  for (const std::int32_t edge : axis.edges) count += key > edge ? 1 : 0;
  return count;
#endif
}

inline Terms survivors(const FlagAxis& axis, const std::uint32_t* cells) {
  return axis.survivors[cells[axis.cell] >> axis.shift & (axis.survivors.size() - 1)];
}

inline Terms survivors(const NumberAxis& axis, const std::uint32_t* cells) {
  return axis.survivors[edges_exceeded(axis, sort_key(cells[axis.cell], axis.flip))];
}

/// Sifts against one state of the blackboard, so it must not outlive a round's deciding.
class Sifter {
 public:
  explicit Sifter(const AgentView& view) : view_(view) {}

  /// Calls `visit(owner, proven)` for each reaction or rule that the sieve does not rule out, in order.
  template <class Visit>
  void sift(const Sieve& sieve, const Visit& visit) {
    if (sieve.terms == 0) return;
    Terms alive = run(sieve.screen) & sieve.terms;
    if (sieve.timed != 0 && view_.agent.clock - view_.entered()[sieve.timer] < sieve.wait)
      alive &= ~sieve.timed;
    const std::uint32_t* owners =
        view_.tables.term_owners.data() + view_.tables.screens[sieve.screen].first_term;
    while (alive != 0) {
      const std::uint32_t owner = owners[std::countr_zero(alive)];
      Terms own = 0;
      for (; alive != 0 && owners[std::countr_zero(alive)] == owner; alive &= alive - 1)
        own |= alive & (0 - alive);
      visit(owner, (own & ~sieve.inexact) != 0);
    }
  }

 private:
  Terms run(std::uint32_t index) {
    if (index == screen_) return alive_;
    const Tables& tables = view_.tables;
    const std::uint32_t* cells = view_.agent.cells();
    screen_ = index;
    alive_ = ~Terms{0};
    for (const FlagAxis& axis : tables.flag_axes[tables.screens[index].flag_axes])
      alive_ &= survivors(axis, cells);
    for (const NumberAxis& axis : tables.number_axes[tables.screens[index].number_axes])
      alive_ &= survivors(axis, cells);
    return alive_;
  }

  AgentView view_;
  std::uint32_t screen_ = no_index;
  Terms alive_ = 0;
};

}  // namespace flinch::detail
