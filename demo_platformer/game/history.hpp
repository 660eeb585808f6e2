#pragma once

#include <deque>

#include "game/world.hpp"

namespace demo {

/// The world's last five seconds.
class History {
 public:
  /// So a rewind, which goes back one moment a tick, runs at this many times the speed of play.
  static constexpr int ticks_per_moment = 2;
  static constexpr std::size_t capacity = 5 * ticks_per_second / ticks_per_moment;

  /// Call it before each tick of the world.
  void record(World& world) {
    if (world.stage().progress.tally.ticks % ticks_per_moment != 0) return;
    Moment moment;
    if (moments_.size() == capacity) {
      moment = std::move(moments_.front());  // For its buffers.
      moments_.pop_front();
    }
    world.save(moment);
    moments_.push_back(std::move(moment));
  }

  /// Does nothing once the history is used up.
  void step_back(World& world) {
    if (moments_.empty()) return;
    world.restore(moments_.back());
    moments_.pop_back();
  }

  void clear() { moments_.clear(); }
  [[nodiscard]] std::size_t size() const { return moments_.size(); }

 private:
  std::deque<Moment> moments_;
};

}  // namespace demo
