#pragma once

#include <cstdint>

#include "characters/character.hpp"
#include "counts.hpp"
#include "flinch/model.hpp"
#include "flinch/registry.hpp"

namespace bench {

inline constexpr flinch::Duration fixed_step = 1.0 / ticks_per_second;

/// The context of every callback.
struct Actor {
  Counts* counts = nullptr;
  /// A bit for each decision, in the order of the file.
  std::uint32_t answers = 0;
};

/// A model whose functions and actions have been swapped for the calls that `Counts` counts. Its assignments
/// stay, its decisions answer from the `Actor`, and its message, if it has one, is a `Hit`.
struct CountingModel {
  explicit CountingModel(flinch::Model original);

  /// With a function of its own for each count, as a game would have.
  [[nodiscard]] flinch::Definition<Actor> with_callbacks() const;
  /// With those functions bound to nothing, for a crowd that is read in bulk.
  template <class Context>
  [[nodiscard]] flinch::Definition<Context> without_callbacks() const;

  /// What is added to these two later is not swapped.
  flinch::Model model;
  flinch::Registry registry;
  CountNames names;
};

}  // namespace bench
