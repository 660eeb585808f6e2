#include "characters/beetle.hpp"

#include "flinch/io.hpp"
#include "must.hpp"

namespace bench {
namespace {

constexpr Flip sees_hero{0.02, 0.012};
constexpr Flip in_reach{0.05, 0.02};

}  // namespace

flinch::Model Beetle::model() {
  return must(expand(must(flinch::io::load(FLINCH_DEMO_BEHAVIOURS "/beetle.flinch.json"))));
}

Beetle::Script::Script(std::uint64_t seed) : dice_(seed) {
  input_.sees_hero = sees_hero.first(dice_);
  input_.in_reach = input_.sees_hero && in_reach.first(dice_);
}

Beetle::Input Beetle::Script::next() {
  input_.sees_hero = sees_hero.next(input_.sees_hero, dice_);
  input_.in_reach = input_.sees_hero && in_reach.next(input_.in_reach, dice_);
  input_.damage = 0;
  // A hurt beetle ignores a hit, and the script would lose track of its hp.
  if (ticks_hurt_ > 0) {
    --ticks_hurt_;
  } else if (dice_.chance(0.002)) {
    input_.damage = hp_ > 1 ? 1 : 1 - full_hp;
    hp_ -= input_.damage;
    ticks_hurt_ = ticks_until(150);
  }
  return input_;
}

}  // namespace bench
