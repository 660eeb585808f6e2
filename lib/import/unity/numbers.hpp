#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include "base/spelling.hpp"
#include "import/unity/asset.hpp"

namespace flinch::unity {

/// The most that a definition takes for a time, a progress or a place.
inline constexpr double largest_amount = 1e9;

/// A finite number of that size at most. NaN counts as 0.
[[nodiscard]] inline double bounded(double number) {
  return std::isnan(number) ? 0 : std::clamp(number, -largest_amount, largest_amount);
}

/// With no more digits than Unity keeps.
[[nodiscard]] inline std::string spell_amount(double number) {
  return syntax::spell(parse_number(syntax::spell(static_cast<float>(bounded(number)))).value_or(0) + 0.0);
}

}  // namespace flinch::unity
