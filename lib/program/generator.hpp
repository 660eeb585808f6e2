#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>

#include "program/arithmetic.hpp"

namespace flinch::detail {

/// An agent's source of chance: SplitMix64, by Steele, Lea and Flood. docs/semantics.md has the mappings to
/// ranges, each of which takes exactly one number.
struct Generator {
  std::uint64_t next() {
    std::uint64_t mixed = state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 30U) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27U) * 0x94D049BB133111EBU;
    return mixed ^ mixed >> 31U;
  }

  /// Runs `random_int` or `random_float`. An empty range gives `low`.
  std::uint32_t between(Instruction::Code code, std::uint32_t low, std::uint32_t high) {
    const std::uint64_t number = next();
    if (code == Instruction::Code::random_int) {
      if (static_cast<std::int32_t>(high) < static_cast<std::int32_t>(low)) return low;
      const std::uint64_t count = std::uint64_t{high - low} + 1;
      // The high half of `number * count`.
      return low + static_cast<std::uint32_t>(
                       ((number >> 32U) * count + ((number & 0xFFFFFFFFU) * count >> 32U)) >> 32U);
    }
    const auto from = static_cast<double>(std::bit_cast<float>(low));
    const auto end = std::bit_cast<float>(high);
    const auto value = static_cast<float>(from + (static_cast<double>(end) - from) *
                                                     (static_cast<double>(number >> 40U) * 0x1p-24));
    return value < end && std::bit_cast<float>(low) < end ? std::bit_cast<std::uint32_t>(value) : low;
  }

  /// The index of one of the weights above 0, in proportion to it. With none, it draws nothing and gives
  /// `no_index`.
  std::uint32_t pick(std::span<const float> weights) {
    const auto share = [](float weight) {
      return static_cast<double>(weight > 0 ? std::min(weight, std::numeric_limits<float>::max()) : 0);
    };
    double total = 0;
    for (const float weight : weights) total += share(weight);
    if (total == 0) return no_index;
    const double mark = static_cast<double>(next() >> 11U) * 0x1p-53 * total;
    std::uint32_t picked = no_index;
    double sum = 0;
    for (std::uint32_t index = 0; index < weights.size() && sum <= mark; ++index) {
      if (weights[index] > 0) picked = index;
      sum += share(weights[index]);
    }
    return picked;
  }

  std::uint64_t state = 0;
  /// 1 once the game has given it a seed. It is a whole word so that the struct has no padding.
  std::uint64_t seeded = 0;
};

}  // namespace flinch::detail
