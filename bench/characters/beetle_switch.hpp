#pragma once

#include <cstdint>

#include "characters/beetle.hpp"
#include "counts.hpp"

namespace bench {

/// The beetle as a plain switch and ifs, in three bytes, all inline.
class BeetleSwitch {
 public:
  using Input = Beetle::Input;

  void tick(const Input& in, Counts& counts) {
    move(in, counts);
    update(counts);
  }

  void hit(std::int32_t damage, Counts& counts) {
    if (state_ >= Leaf::hurt) return;
    hp_ = static_cast<std::int8_t>(hp_ - damage);
    enter(Leaf::hurt, counts);
  }

 private:
  enum class Leaf : std::uint8_t { patrol, chase, rear, lunge, flee, hurt, dead };
  enum class Update : std::uint8_t { alive, active, patrol, chase, lunge, flee, hurt };

  void move(const Input& in, Counts& counts) {
    switch (state_) {
      case Leaf::patrol:
        if (in.sees_hero) enter(Leaf::chase, counts);
        break;
      case Leaf::chase:
        if (in.in_reach) return enter(Leaf::rear, counts);
        if (has_lost_hero(in, ticks_until(1000))) enter(Leaf::patrol, counts);
        break;
      case Leaf::rear:
        if (++ticks_ == ticks_until(450)) enter(Leaf::lunge, counts);
        break;
      case Leaf::lunge:
        if (++ticks_ == ticks_until(800)) enter(Leaf::patrol, counts);
        break;
      case Leaf::flee:
        if (has_lost_hero(in, ticks_until(2000))) enter(Leaf::patrol, counts);
        break;
      case Leaf::hurt:
        if (hp_ <= 0) return enter(Leaf::dead, counts);
        if (++ticks_ == ticks_until(150)) enter(hp_ <= 1 ? Leaf::flee : Leaf::chase, counts);
        break;
      case Leaf::dead: break;
    }
  }

  bool has_lost_hero(const Input& in, std::uint8_t patience) {
    ticks_ = in.sees_hero ? 0 : static_cast<std::uint8_t>(ticks_ + 1);
    return ticks_ > patience;
  }

  void update(Counts& counts) const {
    if (state_ == Leaf::dead) return;
    counts.updated(Update::alive);
    if (state_ == Leaf::hurt) return counts.updated(Update::hurt);
    counts.updated(Update::active);
    switch (state_) {
      case Leaf::patrol: return counts.updated(Update::patrol);
      case Leaf::chase: return counts.updated(Update::chase);
      case Leaf::lunge: return counts.updated(Update::lunge);
      case Leaf::flee: return counts.updated(Update::flee);
      default: break;
    }
  }

  void enter(Leaf leaf, Counts& counts) {
    state_ = leaf;
    ticks_ = 0;
    counts.entered(leaf);
  }

  Leaf state_ = Leaf::patrol;
  /// In a timed state, or without sight of the hero.
  std::uint8_t ticks_ = 0;
  std::int8_t hp_ = Beetle::full_hp;
};

}  // namespace bench
