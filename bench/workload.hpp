#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "characters/character.hpp"

namespace bench {

/// Too many for a branch predictor to learn. `--short_workloads` lowers it before any workload is made.
inline std::size_t least_agent_ticks = 2'000'000;

/// The hits that follow one tick.
struct Hits {
  [[nodiscard]] const Hit* begin() const { return first; }
  [[nodiscard]] const Hit* end() const { return past_last; }

  const Hit* first;
  const Hit* past_last;
};

/// Seeded input for any number of agents of one character.
template <class Character>
class Workload {
 public:
  using Input = typename Character::Input;

  explicit Workload(std::size_t agents)
      : agents_(agents),
        ticks_(std::max(Character::least_ticks, (least_agent_ticks + agents - 1) / agents)),
        inputs_(agents_ * ticks_) {
    std::vector<typename Character::Script> scripts;
    while (scripts.size() < agents_) scripts.emplace_back(scripts.size());
    for (std::size_t tick = 0; tick < ticks_; ++tick) {
      for (std::uint32_t agent = 0; agent < agents_; ++agent) {
        const Input& input = inputs_[tick * agents_ + agent] = scripts[agent].next();
        if (const std::int32_t damage = Character::damage(input)) hits_.push_back({agent, damage});
      }
      hits_before_.push_back(static_cast<std::uint32_t>(hits_.size()));
    }
  }

  [[nodiscard]] std::size_t agents() const { return agents_; }
  [[nodiscard]] std::size_t ticks() const { return ticks_; }
  /// The first of `agents()` inputs in a row.
  [[nodiscard]] const Input* inputs(std::size_t tick) const { return &inputs_[tick * agents_]; }
  [[nodiscard]] Hits hits(std::size_t tick) const {
    return {hits_.data() + hits_before_[tick], hits_.data() + hits_before_[tick + 1]};
  }

 private:
  std::size_t agents_;
  std::size_t ticks_;
  std::vector<Input> inputs_;
  std::vector<Hit> hits_;
  /// How many of them come before each tick, and before the end.
  std::vector<std::uint32_t> hits_before_{0};
};

/// Made on first use, and kept.
template <class Character>
[[nodiscard]] const Workload<Character>& workload_for(std::size_t agents) {
  static std::map<std::size_t, Workload<Character>> made;
  return made.try_emplace(agents, agents).first->second;
}

}  // namespace bench
