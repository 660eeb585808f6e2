#include "characters/hero.hpp"

#include "flinch/io.hpp"
#include "must.hpp"

namespace bench {
namespace {

constexpr Flip grounded{0.03, 0.05};
constexpr Flip direction{0.04, 0.04};
constexpr Flip on_wall{0.10, 0.02};
constexpr Flip crouch{0.10, 0.01};
constexpr Flip alive{0.002, 0.10};
constexpr std::int32_t full_hp = 5;

float speed(Dice& dice) { return dice.between(-10, 10); }
float horizontal_speed(Dice& dice) { return dice.chance(0.3) ? 0 : speed(dice); }

}  // namespace

flinch::Model Hero::model() { return must(flinch::io::load(FLINCH_HERO_FILE)); }

Hero::Script::Script(std::uint64_t seed) : dice_(seed) {
  input_.grounded = grounded.first(dice_);
  input_.left = direction.first(dice_);
  input_.right = direction.first(dice_);
  input_.on_wall = on_wall.first(dice_);
  input_.crouch = crouch.first(dice_);
  input_.hp = alive.first(dice_) ? full_hp : 0;
  input_.vx = horizontal_speed(dice_);
  input_.vy = speed(dice_);
}

Hero::Input Hero::Script::next() {
  input_.grounded = grounded.next(input_.grounded, dice_);
  input_.left = direction.next(input_.left, dice_);
  input_.right = direction.next(input_.right, dice_);
  input_.on_wall = on_wall.next(input_.on_wall, dice_);
  input_.crouch = crouch.next(input_.crouch, dice_);
  input_.hp = alive.next(input_.hp > 0, dice_) ? full_hp : 0;
  if (dice_.chance(0.1)) input_.vx = horizontal_speed(dice_);
  if (dice_.chance(0.1)) input_.vy = speed(dice_);
  input_.jump = dice_.chance(0.03);
  input_.attack = dice_.chance(0.02);
  input_.dash = dice_.chance(0.01);
  input_.hit = dice_.chance(0.004);
  return input_;
}

}  // namespace bench
