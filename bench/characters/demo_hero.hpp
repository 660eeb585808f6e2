#pragma once

#include <string_view>

#include "characters/character.hpp"
#include "characters/dice.hpp"

namespace bench {

class DemoHeroSwitch;

/// The hero of the demo: three layers, groups, buffers, windows and a message.
struct DemoHero {
  static constexpr std::string_view name = "demo_hero";
  /// The demo's file, but for its `lives`.
  static flinch::Model model();
  /// Enough that no agent is ever beaten.
  static constexpr std::int32_t lives = 1'000'000;
  static constexpr std::int32_t full_hp = 3;

  using Switch = DemoHeroSwitch;

  struct Input {
    bool left_held : 1;
    bool right_held : 1;
    bool jump_held : 1;
    bool jump : 1;
    bool dash : 1;
    bool attack : 1;
    bool grounded : 1;
    bool wall_ahead : 1;
    bool wall_near : 1;
    bool in_hazard : 1;
    bool heal : 1;
    bool hit : 1;
    std::int32_t max_hp;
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

  static constexpr std::size_t least_ticks = 120;
  static constexpr std::string_view final_leaf = "Body/Beaten";

  static constexpr std::array flag_names{"left_held", "right_held", "jump_held", "jump",
                                         "dash",      "attack",     "grounded",  "wall_ahead",
                                         "wall_near", "in_hazard",  "heal"};
  static constexpr std::array int_names{"max_hp"};
  static constexpr std::array float_names{"vy"};
  static Row<1, 1> lay_out(const Input& in) {
    return {pack({in.left_held, in.right_held, in.jump_held, in.jump, in.dash, in.attack, in.grounded,
                  in.wall_ahead, in.wall_near, in.in_hazard, in.heal}),
            0,
            {in.max_hp},
            {in.vy}};
  }

  static constexpr bool has_decisions = false;
  static constexpr bool has_hits = true;
  static std::int32_t damage(const Input& in) { return in.hit ? 1 : 0; }
};

}  // namespace bench
