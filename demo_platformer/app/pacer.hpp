#pragma once

#include <algorithm>

#include "game/geometry.hpp"

namespace demo {

/// Turns the time between frames into whole ticks, so that the game runs at one speed on any display.
class Pacer {
 public:
  /// After a long stall the game goes on from where it was, and does not rush to catch up.
  int ticks_due(double elapsed_seconds) {
    constexpr double longest_frame = 0.1;
    owed_ += std::min(elapsed_seconds, longest_frame) * ticks_per_second;
    // On a 60 Hz display, jitter would otherwise give some frames two ticks and others none.
    const int ticks = owed_ > 0.75 && owed_ < 2.25 ? 1 : static_cast<int>(owed_);
    owed_ -= ticks;
    return ticks;
  }

 private:
  double owed_ = 0;
};

}  // namespace demo
