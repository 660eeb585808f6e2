#pragma once

#include <cstdint>
#include <vector>

#include "view/art.hpp"

namespace demo {

/// Sparks and dust. They are only for show, so a rewind need not save them.
class Particles {
 public:
  void emit(const Burst& burst, const Box& source, int facing);
  /// Leaves a fading silhouette of `image`.
  void trail(const Image& image, Point top_left, Brush brush);
  void tick();
  void draw_trails(Canvas& canvas, const Palette& palette, Point camera) const;
  void draw_sparks(Canvas& canvas, Point camera) const;

 private:
  struct Spark {
    Vec2 position{};
    Vec2 velocity{};
    float gravity = 0;
    float seconds_left = 0;
    Colour colour = colour::white;
  };

  struct Ghost {
    Image image{};
    Point top_left{};
    Brush brush{};
    int ticks_left = 0;
  };

  std::vector<Spark> sparks_;
  std::vector<Ghost> ghosts_;
  std::uint32_t emitted_ = 0;
};

}  // namespace demo
