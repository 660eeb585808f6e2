#pragma once

#include <cstdint>

#include "characters/hero.hpp"
#include "counts.hpp"

/// What every baseline of the hero writes by hand: state machine libraries have no reactions and no clock.
namespace bench {

using Input = Hero::Input;
using Leaf = Hero::Leaf;
using Reaction = Hero::Reaction;

inline void react(const Input& in, Counts& counts) {
  if (in.jump && in.grounded) counts.reacted(Reaction::jump);
  if (in.left && in.vx > -8) counts.reacted(Reaction::move_left);
  if (in.right && in.vx < 8) counts.reacted(Reaction::move_right);
  if (in.left && !in.right) counts.reacted(Reaction::face_left);
  if (in.right && !in.left) counts.reacted(Reaction::face_right);
  if (in.jump && in.on_wall && !in.grounded) counts.reacted(Reaction::wall_jump);
  if (in.vy < -9 && !in.grounded) counts.reacted(Reaction::cap_fall);
  if (in.hit && in.hp > 0) counts.reacted(Reaction::flash);
}

inline bool is_moving(const Input& in) { return in.vx > 0.1F || in.vx < -0.1F; }
inline bool is_still(const Input& in) { return in.vx < 0.1F && in.vx > -0.1F; }

// At a fixed step, counting ticks is exact and cheaper than adding up seconds.
inline constexpr std::uint8_t attack_ticks = ticks_until(200);
inline constexpr std::uint8_t combo_ticks = ticks_until(300);
inline constexpr std::uint8_t dash_ticks = ticks_until(150);
inline constexpr std::uint8_t hurt_ticks = ticks_until(250);

}  // namespace bench
