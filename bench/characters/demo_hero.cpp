#include "characters/demo_hero.hpp"

#include "flinch/io.hpp"
#include "must.hpp"

namespace bench {
namespace {

constexpr Flip direction{0.04, 0.03};
constexpr Flip jump_held{0.08, 0.03};
constexpr Flip grounded{0.03, 0.04};
constexpr Flip wall_near{0.06, 0.02};
constexpr Flip facing_wall{0.03, 0.06};

float vertical_speed(Dice& dice) { return dice.between(-110, 160); }

}  // namespace

flinch::Model DemoHero::model() {
  flinch::Model model = must(flinch::io::load(FLINCH_DEMO_BEHAVIOURS "/hero.flinch.json"));
  for (flinch::model::Parameter& parameter : model.parameters) {
    if (parameter.name.text == "lives") parameter.value = flinch::Value{lives};
  }
  return model;
}

DemoHero::Script::Script(std::uint64_t seed) : dice_(seed) {
  input_.left_held = direction.first(dice_);
  input_.right_held = direction.first(dice_);
  input_.jump_held = jump_held.first(dice_);
  input_.grounded = grounded.first(dice_);
  input_.wall_near = wall_near.first(dice_);
  input_.wall_ahead = input_.wall_near && facing_wall.first(dice_);
  input_.max_hp = full_hp;
  input_.vy = vertical_speed(dice_);
}

DemoHero::Input DemoHero::Script::next() {
  const bool was_held = input_.jump_held;
  input_.left_held = direction.next(input_.left_held, dice_);
  input_.right_held = direction.next(input_.right_held, dice_);
  input_.jump_held = jump_held.next(was_held, dice_);
  input_.jump = input_.jump_held && !was_held;
  input_.dash = dice_.chance(0.01);
  input_.attack = dice_.chance(0.015);
  input_.grounded = grounded.next(input_.grounded, dice_);
  input_.wall_near = wall_near.next(input_.wall_near, dice_);
  input_.wall_ahead = input_.wall_near && facing_wall.next(input_.wall_ahead, dice_);
  input_.in_hazard = dice_.chance(0.0005);
  input_.heal = dice_.chance(0.001);
  input_.hit = dice_.chance(0.002);
  if (dice_.chance(0.1)) input_.vy = vertical_speed(dice_);
  return input_;
}

}  // namespace bench
