#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "flinch/detail/features.hpp"
#include "program/program.hpp"

/// Which of the engine's optional code a lowered program needs. Compiling goes by this as baking does, so
/// every test of a compiled definition checks it.
namespace flinch::detail {

struct NamedFeature {
  /// That of the function.
  std::string_view name;
  AddFeature add;
};

[[nodiscard]] std::vector<NamedFeature> features_needed(const Program& program);

/// By kind.
[[nodiscard]] std::span<const MakeStage> all_stage_makers();

}  // namespace flinch::detail
