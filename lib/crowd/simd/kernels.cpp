#include "crowd/simd/kernels.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "crowd/simd/targets.hpp"
#include "program/numbers.hpp"

// Highway includes this file again for each instruction set, and with it the headers in vector/.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/simd/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace flinch::detail::crowd::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Each builds on those before it.
// clang-format off
#include "crowd/simd/bits.inl"
#include "crowd/simd/numbers.inl"
#include "crowd/simd/stamps.inl"
#include "crowd/simd/conditions.inl"
#include "crowd/simd/paths.inl"
#include "crowd/simd/decide.inl"
#include "crowd/simd/commit.inl"
#include "crowd/simd/results.inl"
// clang-format on

void advance(const Frame& frame, Block& block) {
  block.ticks = frame.clock.ticks;
  for (std::uint32_t stamp = Columns::origin + 1; stamp < frame.columns.stamps.count(); ++stamp) {
    grow_older(frame, block, stamp);
  }
  forget_changes(frame.columns, block);
}

bool tick(const Frame& frame, Block& block, Lookahead& ahead) {
  const Layout& layout = frame.columns.layout;
  const Planes planes{block};
  const Bits joining = planes[layout.joining];
  const Bits running = without(planes[layout.running], joining);
  Bits live = Bits::none();
  // The scalar engine refuses the tick for an agent whose own clock is at its end.
  if (running.any() && frame.clock.now() - block.earliest_origin < end_of_time) {
    Decider decider{frame, block, running, ahead};
    decider.decide();
    live = decider.live();
    Committer{frame.columns, block, live, without(running, live).any(), ahead}.commit();
  }
  const Bits waiting = without(planes[layout.fresh] | planes[layout.running], joining | live);
  if (!waiting.any()) return false;
  planes.set(layout.waiting, waiting);
  return true;
}

void store_flags(const Columns& columns, Block& block, Plane plane, const std::uint64_t* words, bool keeps) {
  const Planes planes{block};
  Bits given;
  FLINCH_EACH_VECTOR(i) given.parts[i] = hn::LoadU(WordTag{}, words + i * vector_words);
  given = given & planes[columns.layout.present];
  planes.set(plane, keeps ? given | planes[plane] : given);
  prefetch_after(words, 8 * plane_bytes, plane_bytes);
}

const Kernels* kernels() {
  static constexpr Kernels table{advance, tick, store_flags, store_numbers, count, list};
  return &table;
}

}  // namespace
}  // namespace flinch::detail::crowd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flinch::detail::crowd {

HWY_EXPORT(kernels);

const Kernels& choose_kernels() { return *HWY_DYNAMIC_DISPATCH(kernels)(); }

}  // namespace flinch::detail::crowd
#endif
