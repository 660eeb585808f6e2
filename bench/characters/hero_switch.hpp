#pragma once

#include <cstdint>

#include "characters/hand_written.hpp"

namespace bench {

/// The hero as a plain switch and ifs, in two bytes, all inline.
class HeroSwitch {
 public:
  void tick(const Input& in, Counts& counts) {
    react(in, counts);
    if (state_ == Leaf::dead) {
      if (in.hp > 0) enter(Leaf::idle, counts);
    } else if (in.hp <= 0) {
      enter(Leaf::dead, counts);
    } else if (in.hit) {
      enter(Leaf::hurt, counts);
    } else {
      tick_alive(in, counts);
    }
  }

 private:
  void tick_alive(const Input& in, Counts& counts) {
    switch (state_) {
      case Leaf::idle:
        if (leave_ground(in, counts)) break;
        if (in.crouch) return enter(Leaf::crouch, counts);
        if (is_moving(in)) enter(Leaf::run, counts);
        break;
      case Leaf::run:
        if (!leave_ground(in, counts) && is_still(in)) enter(Leaf::idle, counts);
        break;
      case Leaf::crouch:
        if (!leave_ground(in, counts) && !in.crouch) enter(Leaf::idle, counts);
        break;
      case Leaf::jump:
        if (!leave_air(in, counts) && in.vy < 0) enter(Leaf::fall, counts);
        break;
      case Leaf::fall:
        if (!leave_air(in, counts) && in.on_wall) enter(Leaf::wall_slide, counts);
        break;
      case Leaf::wall_slide:
        if (leave_air(in, counts)) break;
        if (in.jump) return enter(Leaf::jump, counts);
        if (!in.on_wall) enter(Leaf::fall, counts);
        break;
      case Leaf::attack:
        if (in.attack) return enter(Leaf::combo, counts);
        if (++ticks_ == attack_ticks) enter(Leaf::idle, counts);
        break;
      case Leaf::combo:
        if (++ticks_ == combo_ticks) enter(Leaf::idle, counts);
        break;
      case Leaf::dash:
        if (++ticks_ == dash_ticks) enter(Leaf::fall, counts);
        break;
      case Leaf::hurt:
        if (++ticks_ == hurt_ticks) enter(Leaf::idle, counts);
        break;
      case Leaf::dead: break;
    }
  }

  bool leave_ground(const Input& in, Counts& counts) {
    if (in.jump) {
      enter(Leaf::jump, counts);
    } else if (!in.grounded) {
      enter(Leaf::fall, counts);
    } else if (in.attack) {
      enter(Leaf::attack, counts);
    } else if (in.dash) {
      enter(Leaf::dash, counts);
    } else {
      return false;
    }
    return true;
  }

  bool leave_air(const Input& in, Counts& counts) {
    if (in.grounded && in.vy < 0) {
      enter(Leaf::idle, counts);
    } else if (in.dash) {
      enter(Leaf::dash, counts);
    } else {
      return false;
    }
    return true;
  }

  void enter(Leaf leaf, Counts& counts) {
    state_ = leaf;
    ticks_ = 0;
    counts.entered(leaf);
  }

  Leaf state_ = Leaf::idle;
  /// Counted only in the timed states.
  std::uint8_t ticks_ = 0;
};

}  // namespace bench
