#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "view/art.hpp"

namespace demo {

/// Turns tones into samples, several sounds at once.
class Synth {
 public:
  static constexpr int sample_rate = 44'100;

  void play(const std::vector<Tone>& tones);
  /// Overwrites `samples` with what comes next, from -1 to 1.
  void render(std::span<float> samples);

 private:
  struct Voice {
    std::vector<Tone> tones{};
    std::size_t tone = 0;
    int sample = 0;
    /// Whole cycles are above the low 16 bits.
    std::uint32_t phase = 0;

    float next();
    [[nodiscard]] bool finished() const { return tone == tones.size(); }
  };

  std::vector<Voice> voices_;
};

}  // namespace demo
