#pragma once

#include <cstdint>

#include "workload.hpp"

/// What every baseline writes by hand: state machine libraries have no reactions and no clock.
namespace bench {

inline void react(const Input& in, Counts& counts) {
  if (in.jump && in.grounded) counts.count(Reaction::jump);
  if (in.left && in.vx > -8) counts.count(Reaction::move_left);
  if (in.right && in.vx < 8) counts.count(Reaction::move_right);
  if (in.left && !in.right) counts.count(Reaction::face_left);
  if (in.right && !in.left) counts.count(Reaction::face_right);
  if (in.jump && in.on_wall && !in.grounded) counts.count(Reaction::wall_jump);
  if (in.vy < -9 && !in.grounded) counts.count(Reaction::cap_fall);
  if (in.hit && in.hp > 0) counts.count(Reaction::flash);
}

inline bool is_moving(const Input& in) { return in.vx > 0.1F || in.vx < -0.1F; }
inline bool is_still(const Input& in) { return in.vx < 0.1F && in.vx > -0.1F; }

// At a fixed step, counting ticks is exact and cheaper than adding up seconds.
inline constexpr std::uint8_t attack_ticks = ticks_per_second * 20 / 100;
inline constexpr std::uint8_t combo_ticks = ticks_per_second * 30 / 100;
inline constexpr std::uint8_t dash_ticks = ticks_per_second * 15 / 100;
inline constexpr std::uint8_t hurt_ticks = ticks_per_second * 25 / 100;

}  // namespace bench
