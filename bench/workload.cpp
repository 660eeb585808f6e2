#include "workload.hpp"

#include <algorithm>

namespace bench {
namespace {

constexpr std::size_t least_agent_ticks = 2'000'000;
constexpr std::size_t least_ticks = 20;

/// SplitMix64, since the standard distributions differ from one library to the next.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  bool chance(double probability) { return fraction() < probability; }
  float speed() { return static_cast<float>(fraction() * 20 - 10); }

 private:
  double fraction() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
    return static_cast<double>((bits ^ (bits >> 31U)) >> 40U) * 0x1p-24;
  }

  std::uint64_t state_;
};

/// A bool that flips with one chance when true and another when false.
struct Flip {
  /// Drawn from its long-run distribution, so that 20 ticks are as typical as 2 million.
  bool first(Dice& dice) const { return dice.chance(when_false / (when_true + when_false)); }
  bool next(bool value, Dice& dice) const { return value != dice.chance(value ? when_true : when_false); }

  double when_true;
  double when_false;
};

constexpr Flip grounded{0.03, 0.05};
constexpr Flip direction{0.04, 0.04};
constexpr Flip on_wall{0.10, 0.02};
constexpr Flip crouch{0.10, 0.01};
constexpr Flip alive{0.002, 0.10};
constexpr std::int32_t full_hp = 5;

float horizontal_speed(Dice& dice) { return dice.chance(0.3) ? 0 : dice.speed(); }

Input first_input(Dice& dice) {
  Input input{};
  input.grounded = grounded.first(dice);
  input.left = direction.first(dice);
  input.right = direction.first(dice);
  input.on_wall = on_wall.first(dice);
  input.crouch = crouch.first(dice);
  input.hp = alive.first(dice) ? full_hp : 0;
  input.vx = horizontal_speed(dice);
  input.vy = dice.speed();
  return input;
}

Input next_input(Input input, Dice& dice) {
  input.grounded = grounded.next(input.grounded, dice);
  input.left = direction.next(input.left, dice);
  input.right = direction.next(input.right, dice);
  input.on_wall = on_wall.next(input.on_wall, dice);
  input.crouch = crouch.next(input.crouch, dice);
  input.hp = alive.next(input.hp > 0, dice) ? full_hp : 0;
  if (dice.chance(0.1)) input.vx = horizontal_speed(dice);
  if (dice.chance(0.1)) input.vy = dice.speed();
  input.jump = dice.chance(0.03);
  input.attack = dice.chance(0.02);
  input.dash = dice.chance(0.01);
  input.hit = dice.chance(0.004);
  return input;
}

}  // namespace

std::string differences(const Counts& actual, const Counts& expected) {
  std::string text;
  const auto compare = [&](std::string_view verb, const auto& names, const auto& ours, const auto& theirs) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (ours[i] == theirs[i]) continue;
      text.append(text.empty() ? "" : "; ").append(names[i]).append(verb).append(std::to_string(ours[i]));
      text.append(" times, not ").append(std::to_string(theirs[i]));
    }
  };
  compare(" ran ", reaction_names, actual.reactions, expected.reactions);
  compare(" was entered ", leaf_names, actual.entries, expected.entries);
  return text;
}

Workload::Workload(std::size_t agents)
    : agents_(agents),
      ticks_(std::max(least_ticks, (least_agent_ticks + agents - 1) / agents)),
      inputs_(agents_ * ticks_) {
  for (std::size_t agent = 0; agent < agents_; ++agent) {
    Dice dice(agent);
    Input input = first_input(dice);
    for (std::size_t tick = 0; tick < ticks_; ++tick) {
      input = next_input(input, dice);
      inputs_[tick * agents_ + agent] = input;
    }
  }
}

}  // namespace bench
