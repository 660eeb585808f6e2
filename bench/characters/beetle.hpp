#pragma once

#include <string_view>

#include "characters/character.hpp"
#include "characters/dice.hpp"

namespace bench {

class BeetleSwitch;

/// The beetle of the demo: a small enemy that is told nothing, and asks two decisions.
struct Beetle {
  static constexpr std::string_view name = "beetle";
  static flinch::Model model();
  static constexpr std::int8_t full_hp = 3;

  using Switch = BeetleSwitch;

  struct Input {
    bool sees_hero;
    bool in_reach;
    std::int8_t damage;
  };

  /// A dead beetle stays dead, so the hit that would kill it has a negative damage, and heals it.
  class Script {
   public:
    explicit Script(std::uint64_t seed);
    Input next();

   private:
    Dice dice_;
    Input input_{};
    int hp_ = full_hp;
    int ticks_hurt_ = 0;
  };

  static constexpr std::size_t least_ticks = 120;
  static constexpr std::string_view final_leaf = "Brain/Struck/Dead";

  static constexpr std::array<const char*, 0> flag_names{};
  static constexpr std::array<const char*, 0> int_names{};
  static constexpr std::array<const char*, 0> float_names{};
  static Row<0, 0> lay_out(const Input& in) { return {0, pack({in.sees_hero, in.in_reach}), {}, {}}; }

  static constexpr bool has_decisions = true;
  static constexpr bool has_hits = true;
  static std::int32_t damage(const Input& in) { return in.damage; }
};

}  // namespace bench
