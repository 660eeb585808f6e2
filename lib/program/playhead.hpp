#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/inline.hpp"

/// The arithmetic of a playhead. Each rule is for one agent and has no branch, so that a crowd's loops over
/// it become vector code.
namespace flinch::detail {

/// Progress in two parts, so that it is as exact after hours as at first. Within the tolerance of the next
/// pass counts as in it, so `phase` may be a little below 0.
struct Position {
  double phase = 0;
  std::int32_t passes = 0;

  [[nodiscard]] double progress() const { return passes + phase; }
};

/// Progress stops rising here, and no one step, offset or `x` is longer. So their sums fit an int.
inline constexpr std::int32_t most_passes = 1 << 29;

/// One state that a layer shows.
struct Playhead {
  static constexpr std::uint32_t fresh = 1;           ///< It has not advanced yet.
  static constexpr std::uint32_t has_offset = 2;      ///< While it is fresh.
  static constexpr std::uint32_t backwards = 4;       ///< The latest speed that was not 0.
  static constexpr std::uint32_t has_just_begun = 8;  ///< Its latest advance was its first.
  /// For the first of a layer's, while a change waits on a coroutine.
  static constexpr std::uint32_t has_exited = 16;

  [[nodiscard]] Position position() const { return {phase, passes}; }

  double phase;
  std::int32_t passes;
  /// Its latest advance.
  float step;
  /// Of the weight that the outgoing states have between them.
  float share;
  std::uint16_t state;
  std::uint8_t flags;
};

struct Advance {
  Position before{};
  Position after{};
  /// The playhead's, afterwards.
  std::uint32_t flags = 0;
};

template <class T>
FLINCH_INLINE T limited(T value, T low, T high) {
  const T raised = value > low ? value : low;
  return raised < high ? raised : high;
}

/// A finite number for what an expression gives. NaN counts as 0.
FLINCH_INLINE float tamed(float value, float bound) {
  // NOLINTNEXTLINE(misc-redundant-expression): false for NaN
  return limited(value == value ? value : 0, -bound, bound);
}

FLINCH_INLINE std::int32_t whole_below(double value) {
  const auto whole = static_cast<std::int32_t>(value);
  return static_cast<std::int32_t>(whole - (value < whole ? 1.0 : 0.0));
}

FLINCH_INLINE Position moved(Position from, double step, double tolerance) {
  const double phase = from.phase + step;
  const std::int32_t whole = whole_below(phase + tolerance);
  return {phase - whole, from.passes + whole};
}

FLINCH_INLINE bool starts_at_end(std::uint32_t flags, float speed) {
  return ((flags & (Playhead::fresh | Playhead::has_offset)) == Playhead::fresh) & (speed < 0);
}

/// `speed` is finite. `dt` and `duration` are clock units.
FLINCH_INLINE Advance advance(Position at, std::uint32_t flags, float speed, double dt, double duration,
                              bool loops, double tolerance) {
  const std::uint32_t way = speed < 0 ? Playhead::backwards : speed > 0 ? 0U : flags & Playhead::backwards;
  // What turns round after its first pass does so within that pass.
  const bool turns = (way != 0) & (at.passes > 0);
  const bool is_at_end = starts_at_end(flags, speed) | (turns & !(loops & (at.phase > tolerance)));
  const std::int32_t passes = limited(at.passes, way != 0 ? -most_passes : 0, way != 0 ? 0 : most_passes);
  const Position before{is_at_end ? 0 : at.phase, is_at_end ? 1 : passes};
  const Position after =
      moved(before, limited<double>(dt * static_cast<double>(speed) / duration, -most_passes, most_passes),
            tolerance);
  const bool stops = !loops & (after.passes < 0);
  return {before,
          {stops ? 0 : after.phase, stops ? 0 : after.passes},
          (flags & Playhead::has_exited) | way |
              ((flags & Playhead::fresh) != 0 ? Playhead::has_just_begun : 0U)};
}

/// The times that an advance passes a point are numbered, and are those after `from` up to `to`.
struct Passings {
  std::int32_t from;
  std::int32_t to;
};

/// Of the point `x - shift`. Each number comes from one position alone, and one advance begins where the last
/// ended, so none is lost or doubled.
FLINCH_INLINE Passings passings(const Advance& advance, double x, double shift, bool repeats,
                                double tolerance) {
  const bool backwards = (advance.flags & Playhead::backwards) != 0;
  const auto count = [&](Position at, double slack) {
    const double past = at.phase - (x - shift);
    const std::int32_t whole =
        whole_below((backwards ? -past : past) + slack) + (backwards ? -at.passes : at.passes);
    return repeats ? whole : limited(whole, -1, 0);
  };
  const bool is_end_of_loop = repeats & (x == (backwards ? 0.0 : 1.0));
  const bool includes_start = ((advance.flags & Playhead::has_just_begun) != 0) & !is_end_of_loop;
  return {count(advance.before, includes_start ? -tolerance : tolerance), count(advance.after, tolerance)};
}

/// False only if `passings` would find none, for an advance that ends `past` the point before its shift.
FLINCH_INLINE bool may_pass(double past, float shift, float step, float tolerance) {
  // Adding this leaves a float no bits for a fraction.
  constexpr float rounder = 0x1.8p23F;
  const float distance = static_cast<float>(limited(past, -4.0, 4.0)) + shift;
  return std::fabs(distance - ((distance + rounder) - rounder)) <= std::fabs(step) + 2 * tolerance + 1e-5F;
}

FLINCH_INLINE bool has_played(const Advance& advance, double x, double tolerance) {
  const double progress = advance.after.progress();
  return ((advance.flags & Playhead::backwards) != 0 ? 1 - progress : progress) + tolerance >= x;
}

/// How far through its clip a position is, from 0 to 1.
FLINCH_INLINE double fraction_of(Position at, bool loops, bool reversed) {
  const double forwards = limited(loops ? at.phase : at.progress(), 0.0, 1.0);
  return reversed ? 1 - forwards : forwards;
}

}  // namespace flinch::detail
