#pragma once

#include <cstdint>

#include "characters/beetle.hpp"
#include "counts.hpp"

namespace bench {

/// The beetle as a plain switch and ifs, in three bytes, all inline.
class BeetleSwitch {
 public:
  using Input = Beetle::Input;

  /// A state that stays is updated in its own case, so that most ticks branch on the state once.
  void tick(const Input& in, Counts& counts) {
    switch (state_) {
      case Leaf::patrol:
        if (in.sees_hero) return change(Leaf::chase, counts);
        return update(Leaf::patrol, counts);
      case Leaf::chase:
        if (in.in_reach) return change(Leaf::rear, counts);
        if (has_lost_hero(in, ticks_until(1000))) return change(Leaf::patrol, counts);
        return update(Leaf::chase, counts);
      case Leaf::rear:
        if (++ticks_ == ticks_until(450)) return change(Leaf::lunge, counts);
        return update(Leaf::rear, counts);
      case Leaf::lunge:
        if (++ticks_ == ticks_until(800)) return change(Leaf::patrol, counts);
        return update(Leaf::lunge, counts);
      case Leaf::flee:
        if (has_lost_hero(in, ticks_until(2000))) return change(Leaf::patrol, counts);
        return update(Leaf::flee, counts);
      case Leaf::hurt:
        if (hp_ <= 0) return change(Leaf::dead, counts);
        if (++ticks_ == ticks_until(150)) return change(hp_ <= 1 ? Leaf::flee : Leaf::chase, counts);
        return update(Leaf::hurt, counts);
      case Leaf::dead: break;
    }
  }

  void hit(std::int32_t damage, Counts& counts) {
    if (state_ >= Leaf::hurt) return;
    hp_ = static_cast<std::int8_t>(hp_ - damage);
    enter(Leaf::hurt, counts);
  }

 private:
  enum class Leaf : std::uint8_t { patrol, chase, rear, lunge, flee, hurt, dead };
  enum class Update : std::uint8_t { alive, patrol, chase, lunge, flee, hurt };

  bool has_lost_hero(const Input& in, std::uint8_t patience) {
    ticks_ = in.sees_hero ? 0 : static_cast<std::uint8_t>(ticks_ + 1);
    return ticks_ > patience;
  }

  static void update(Leaf leaf, Counts& counts) {
    if (leaf == Leaf::dead) return;
    if (leaf == Leaf::hurt) return counts.updated(Update::hurt);
    counts.updated(Update::alive);
    switch (leaf) {
      case Leaf::patrol: return counts.updated(Update::patrol);
      case Leaf::chase: return counts.updated(Update::chase);
      case Leaf::lunge: return counts.updated(Update::lunge);
      case Leaf::flee: return counts.updated(Update::flee);
      default: break;
    }
  }

  void change(Leaf leaf, Counts& counts) {
    enter(leaf, counts);
    update(leaf, counts);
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
