#include "crowd/simd/kernels.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "base/inline.hpp"
#include "crowd/simd/targets.hpp"
#include "crowd/worker.hpp"
#include "program/numbers.hpp"
#include "program/outcome.hpp"
#include "program/playback/fades.hpp"
#include "program/tree.hpp"

// Highway includes this file again for each instruction set, and with it the files that it includes below.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/simd/kernels.cpp"
#include <hwy/cache_control.h>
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
#include "crowd/simd/results.inl"
#include "program/choose.inl"
#include "program/enter.inl"
#include "crowd/simd/wide.inl"
#include "program/playback/values.inl"
#include "program/playback/positions.inl"
#include "program/playback/blend.inl"
#include "program/playback/advance.inl"
#include "program/playback/sample.inl"
#include "crowd/simd/block_run.inl"
#include "crowd/simd/batches.inl"
#include "crowd/simd/playback.inl"
#include "crowd/simd/expressions.inl"
#include "crowd/simd/guards.inl"
#include "crowd/simd/ops.inl"
#include "crowd/simd/changes.inl"
#include "crowd/simd/rounds.inl"
#include "crowd/simd/tick.inl"
// clang-format on

void start(const Frame& frame, Worker& worker) { PlaneExecutor{frame, worker}.start(); }
void tick(const Frame& frame, Worker& worker) { PlaneExecutor{frame, worker}.tick(); }

void skip(const Frame& frame, Block& block) {
  forget_changes(frame.layout, block);
  grow_older(frame, block);
}

void store_flags(const BlockLayout& layout, Block& block, Plane plane, const std::uint64_t* words,
                 bool keeps) {
  const Planes planes{block};
  Lanes given;
  FLINCH_EACH_VECTOR(i) given.parts[i] = hn::LoadU(WordTag{}, words + i * vector_words);
  given = both(given, planes[layout.present]);
  planes.set(plane, keeps ? either(given, planes[plane]) : given);
}

const Kernels* kernels() {
  static constexpr Kernels table{start, tick, skip, store_flags, store_numbers, count, list, list_samples};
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
