#pragma once

#include <vector>

#include "flinch/catalog.hpp"
#include "flinch/compile.hpp"
#include "flinch/model.hpp"

namespace flinch {

/// The context of a definition that runs without the game.
struct Rehearsal {
  /// What each decision answers, by its place in the model. One past the end answers false.
  std::vector<bool> answers{};
};

/// Compiles for tools and tests: functions and actions do nothing, and decisions answer from the context.
/// Given a catalog, the model's types and fields are checked against it.
Result<Definition<Rehearsal>> rehearse(const Model& model, const Catalog* catalog = nullptr);

}  // namespace flinch
