#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace flinch {
struct Model;
}

/// A *character* is a struct that describes one behaviour to the harness:
///
/// - `name`, which begins the names of its benchmarks, `model()`, and `Switch`, the same written by hand;
/// - `Input`, what an agent is told in one tick, and `Script`, whose `next()` draws one agent's from a seed;
/// - `least_ticks`, enough for some agent to reach every state but `final_leaf`, which none could leave;
/// - `flag_names`, `int_names` and `float_names`, the parameters that the game writes, and `lay_out(input)`,
///   which gives their values as a `Row`;
/// - `has_decisions`, and `has_hits` if the model waits on a message;
/// - `damage(input)`, that of the `Hit` which follows the tick, or 0 for none.
namespace bench {

inline constexpr int ticks_per_second = 60;

/// The ticks until `after` or `held` is true.
constexpr std::uint8_t ticks_until(int milliseconds) {
  return static_cast<std::uint8_t>((milliseconds * ticks_per_second + 999) / 1000);
}

/// The ticks that see a buffered trigger or a `within`, the first included.
constexpr std::uint8_t ticks_within(int milliseconds) {
  return static_cast<std::uint8_t>(milliseconds * ticks_per_second / 1000 + 1);
}

/// An input as flinch takes it.
template <std::size_t Ints, std::size_t Floats>
struct Row {
  /// A bit for each bool and trigger, and one for each decision.
  std::uint16_t flags;
  std::uint16_t answers;
  std::array<std::int32_t, Ints> ints;
  std::array<float, Floats> floats;
};

/// The first is the lowest bit.
constexpr std::uint16_t pack(std::initializer_list<bool> bits) {
  unsigned word = 0;
  unsigned place = 0;
  for (const bool bit : bits) word |= (bit ? 1U : 0U) << place++;
  return static_cast<std::uint16_t>(word);
}

/// A blow to one agent, which it gets as a message after the tick.
struct Hit {
  std::uint32_t agent;
  std::int32_t damage;
};

}  // namespace bench
