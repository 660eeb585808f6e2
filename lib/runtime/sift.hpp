#pragma once

#include <bit>
#include <cstdint>
#include <utility>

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
  // Two bits an edge, all at the low end.
  return static_cast<unsigned>(
             std::countr_zero((static_cast<unsigned>(_mm_movemask_epi8(exceeded)) & 0xFFFFU) + 1)) /
         2;
#else
  // Not a sum of the comparisons: GCC 12 for AArch64 vectorises that with the wrong sign.
  unsigned exceeded = 0;
  for (unsigned edge = 0; edge < axis.edges.size(); ++edge)
    exceeded |= key > axis.edges[edge] ? 1U << edge : 0U;
  return static_cast<unsigned>(std::countr_one(exceeded));
#endif
}

inline Terms survivors(const FlagAxis& axis, const std::uint32_t* cells) {
  return axis.survivors[cells[axis.cell] >> axis.shift & (axis.survivors.size() - 1)];
}

inline Terms survivors(const NumberAxis& axis, const std::uint32_t* cells) {
  return axis.survivors[edges_exceeded(axis, sort_key(cells[axis.cell], axis.flip))];
}

inline Terms survivors(const NarrowAxis& axis, const std::uint32_t* cells) {
  const auto bits = static_cast<std::int32_t>(cells[axis.cell]);
#if defined(__SSE2__) || defined(_M_X64)
  const __m128i exceeded =
      _mm_cmpgt_epi32(_mm_set1_epi32(bits), *reinterpret_cast<const __m128i*>(axis.edges.data()));
  return axis.survivors[static_cast<unsigned>(_mm_movemask_ps(_mm_castsi128_ps(exceeded)))];
#else
  unsigned exceeded = 0;
  for (unsigned edge = 0; edge < axis.edges.size(); ++edge)
    exceeded |= bits > axis.edges[edge] ? 1U << edge : 0U;
  return axis.survivors[exceeded];
#endif
}

/// The terms that no axis strikes out.
inline Terms run_screen(const Screen& screen, const std::uint32_t* cells) {
  Terms alive = ~Terms{0};
  for (const FlagAxis& axis : screen.flag_axes) alive &= survivors(axis, cells);
  for (const NumberAxis& axis : screen.number_axes) alive &= survivors(axis, cells);
  return alive;
}

/// Sifts against one state of the blackboard, so it must not outlive a round's deciding.
class Sifter {
 public:
  explicit Sifter(const AgentView& view) : view_(view) {}

  /// Calls `visit(owner, proven)` for each reaction or transition that the sieve does not transition out, in
  /// order.
  template <class Visit>
  void sift(const Sieve& sieve, const Visit& visit) {
    if (sieve.terms == 0) return;
    Terms alive = run(sieve.screen) & sieve.terms;
    if (sieve.timed != 0 && view_.agent.clock - view_.entered()[sieve.timer] < sieve.wait)
      alive &= ~sieve.timed;
    const std::uint32_t* owners =
        view_.program.term_owners.data() + view_.program.screens[sieve.screen].first_term;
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
    if (std::exchange(screen_, index) != index)
      alive_ = run_screen(view_.program.screens[index], view_.agent.cells());
    return alive_;
  }

  AgentView view_;
  std::uint32_t screen_ = no_index;
  Terms alive_ = 0;
};

}  // namespace flinch::detail
