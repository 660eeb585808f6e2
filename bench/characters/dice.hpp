#pragma once

#include <cstdint>

namespace bench {

/// SplitMix64, since the standard distributions differ from one library to the next.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  bool chance(double probability) { return fraction() < probability; }
  float between(double low, double high) { return static_cast<float>(fraction() * (high - low) + low); }

 private:
  double fraction() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
    return static_cast<double>((bits ^ (bits >> 31U)) >> 40U) * 0x1p-24;
  }

  std::uint64_t state_;
};

/// A bool that flips with one chance when true and another when false.
struct Flip {
  /// Drawn from its long-run distribution, so that 20 ticks are as typical as 2 million.
  bool first(Dice& dice) const { return dice.chance(when_false / (when_true + when_false)); }
  bool next(bool value, Dice& dice) const { return value != dice.chance(value ? when_true : when_false); }

  double when_true;
  double when_false;
};

}  // namespace bench
