#pragma once

#include <cmath>
#include <numbers>

#include "base/inline.hpp"

namespace flinch::detail {

inline constexpr float half_turn = std::numbers::pi_v<float>;

/// `atan2(y, x)` to about a float's precision, and 0 for a zero vector. Maths libraries differ in their last
/// bits, so this uses only what IEEE 754 fixes.
FLINCH_INLINE float angle_of(float x, float y) {
  const float wide = std::fabs(x);
  const float tall = std::fabs(y);
  const float larger = wide < tall ? tall : wide;
  const float slope = (wide < tall ? wide : tall) / (larger > 0 ? larger : 1);
  // Measured from the diagonal if that is nearer, the series needs eight terms.
  const bool is_steep = slope > std::numbers::sqrt2_v<float> - 1;
  const float t = (is_steep ? slope - 1 : slope) / (is_steep ? slope + 1 : 1);
  const float s = t * t;
  const float series =
      1 - s * (1.F / 3 -
               s * (1.F / 5 - s * (1.F / 7 - s * (1.F / 9 - s * (1.F / 11 - s * (1.F / 13 - s / 15))))));
  const float in_octant = t * series + (is_steep ? half_turn / 4 : 0);
  const float in_quadrant = wide < tall ? half_turn / 2 - in_octant : in_octant;
  const float in_half = x < 0 ? half_turn - in_quadrant : in_quadrant;
  return y < 0 ? -in_half : in_half;
}

/// The shorter way from one angle to another.
FLINCH_INLINE float turn_between(float from, float to) {
  const float turn = to - from;
  return turn + (turn > half_turn ? -2 * half_turn : turn <= -half_turn ? 2 * half_turn : 0);
}

}  // namespace flinch::detail
