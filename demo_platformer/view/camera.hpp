#pragma once

#include <algorithm>
#include <cmath>

#include "view/canvas.hpp"

namespace demo {

/// Eases after the hero, looks a little ahead, and stays inside the level.
class Camera {
 public:
  void follow(const Box& hero, int facing, const Box& level) {
    lead_ = approach(lead_, static_cast<float>(facing) * 24, 0.6F);
    const Vec2 goal = frame(hero, level);
    position_.x += (goal.x - position_.x) * 0.12F;
    position_.y += (goal.y - position_.y) * 0.08F;
    shake_ = approach(shake_, 0, 0.3F);
    ++ticks_;
  }

  void jump_to(const Box& hero, const Box& level) { position_ = frame(hero, level); }
  void shake(int pixels) { shake_ = std::max(shake_, static_cast<float>(pixels)); }

  /// The level's pixel at the canvas's top left corner.
  [[nodiscard]] Point corner() const {
    return to_point({std::round(position_.x + shake_ * wave(ticks_ * 23'000) / 2),
                     std::round(position_.y + shake_ * wave(ticks_ * 17'000) / 2)});
  }

 private:
  /// A level smaller than the canvas is centred across it and sits on its bottom edge.
  [[nodiscard]] Vec2 frame(const Box& hero, const Box& level) const {
    const Vec2 room = to_vec({level.width - Canvas::width, level.height - Canvas::height});
    const Vec2 ideal =
        to_vec({hero.centre().x - Canvas::width / 2, hero.centre().y - Canvas::height * 3 / 5});
    return {room.x < 0 ? room.x / 2 : std::clamp(ideal.x + lead_, 0.F, room.x),
            std::min(std::max(ideal.y, 0.F), room.y)};
  }

  Vec2 position_;
  float lead_ = 0;
  float shake_ = 0;
  std::uint32_t ticks_ = 0;
};

}  // namespace demo
