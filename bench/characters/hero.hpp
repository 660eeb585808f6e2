#pragma once

#include <string_view>

#include "characters/character.hpp"
#include "characters/dice.hpp"

namespace bench {

class HeroSwitch;

/// The benchmark's own hero, in hero.flinch.json.
struct Hero {
  static constexpr std::string_view name = "hero";
  static flinch::Model model();

  enum class Reaction : std::uint8_t {
    jump,
    move_left,
    move_right,
    face_left,
    face_right,
    wall_jump,
    cap_fall,
    flash
  };
  enum class Leaf : std::uint8_t {
    idle,
    run,
    crouch,
    jump,
    fall,
    wall_slide,
    attack,
    combo,
    dash,
    hurt,
    dead
  };

  using Switch = HeroSwitch;

  struct Input {
    bool grounded : 1;
    bool left : 1;
    bool right : 1;
    bool on_wall : 1;
    bool crouch : 1;
    bool jump : 1;
    bool attack : 1;
    bool dash : 1;
    bool hit : 1;
    std::int32_t hp;
    float vx;
    float vy;
  };

  class Script {
   public:
    explicit Script(std::uint64_t seed);
    Input next();

   private:
    Dice dice_;
    Input input_{};
  };

  static constexpr std::size_t least_ticks = 20;
  static constexpr std::string_view final_leaf{};

  static constexpr std::array flag_names{"grounded", "left",   "right", "on_wall", "crouch",
                                         "jump",     "attack", "dash",  "hit"};
  static constexpr std::array int_names{"hp"};
  static constexpr std::array float_names{"vx", "vy"};
  static Row<1, 2> lay_out(const Input& in) {
    return {
        pack({in.grounded, in.left, in.right, in.on_wall, in.crouch, in.jump, in.attack, in.dash, in.hit}),
        0,
        {in.hp},
        {in.vx, in.vy}};
  }

  static constexpr bool has_decisions = false;
  static constexpr bool has_hits = false;
  /// For the variant that takes its hits as messages.
  static std::int32_t damage(const Input& in) { return in.hit ? 1 : 0; }
};

}  // namespace bench
