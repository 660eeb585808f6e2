#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "flinch/model.hpp"

/// Seeded definitions and inputs for property tests. A seed gives the same result on every platform.
namespace flinch::test {

/// SplitMix64.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next();
  std::size_t below(std::size_t bound) { return static_cast<std::size_t>(next() % bound); }
  std::size_t between(std::size_t low, std::size_t high) { return low + below(high - low + 1); }
  bool chance(unsigned percent) { return below(100) < percent; }

  template <class Items>
  const auto& pick(const Items& items) {
    return items[below(std::size(items))];
  }

 private:
  std::uint64_t state_;
};

/// What a random model may contain.
struct Features {
  /// At most this many.
  std::size_t parameters = 8;
  std::size_t reactions = 5;
  std::size_t layers = 2;
  std::size_t states_a_layer = 10;
  std::size_t transitions_a_state = 3;

  bool nesting = true;
  bool parallel = true;
  bool history = true;
  bool stack = true;
  /// `priority`, `hold`, `reenter` and `else`.
  bool ranking = true;
  bool instant = true;
  bool groups = true;
  /// Buffers and latches.
  bool lasting_triggers = true;
  /// `held` and `within`.
  bool windows = true;
  bool decisions = true;
  /// Assignments and `fire`.
  bool writes = true;
  /// Effects of states, and reactions' `enter` and `exit`.
  bool phases = true;
  bool messages = true;
  /// Names that need quotes.
  bool awkward_names = true;
  /// Expressions, constants, units, `every`, `reset`, and bools that are assigned conditions.
  bool arithmetic = true;
  /// Enums and ids.
  bool symbols = true;
  /// Transitions with no destination.
  bool staying = true;
  bool locks = true;
  bool deferral = true;
  /// Weighted targets and `random`.
  bool chance = true;
  /// Clips, blends, fades, and the conditions that read them.
  bool playback = true;
};

/// By turns tiny, plain, everything at once, a random mix, and big.
[[nodiscard]] Features random_features(std::uint64_t seed);

/// Effects call only these functions, and decisions are of only this type, which has an int field `index`:
/// the decision's place in the model.
inline constexpr const char* random_functions[] = {"f0", "f1", "f2", "f3"};
inline constexpr const char* random_decision_type = "Scripted";

/// What the tests seed an agent with.
inline constexpr std::uint64_t random_agent_seed = 7;

/// Always compiles. It has no actions.
[[nodiscard]] Model random_model(std::uint64_t seed, const Features& features);
[[nodiscard]] inline Model random_model(std::uint64_t seed) {
  return random_model(seed, random_features(seed));
}

/// One thing that a game does to a controller.
struct Input {
  enum class Kind : std::uint8_t { set, fire, reset, answer, send, tick };

  Kind kind = Kind::tick;
  /// The place in the model of the parameter, decision or message.
  std::size_t index = 0;
  /// One for `set` and `answer`; every field for `send`.
  std::vector<Value> values{};
  /// For `tick`.
  double dt = 0;
};

/// What to do before one tick. The `dt` is for the caller to choose.
[[nodiscard]] std::vector<Input> random_writes(const Model& model, Random& random);
/// `ticks` ticks, mostly at 60 Hz, each after its `random_writes`.
[[nodiscard]] std::vector<Input> random_inputs(const Model& model, std::uint64_t seed, std::size_t ticks);

}  // namespace flinch::test
