#pragma once

#include <string>
#include <unordered_set>

#include "flinch/model.hpp"
#include "import/unity/animator.hpp"
#include "import/unity/conditions.hpp"
#include "import/unity/report.hpp"

namespace flinch::unity {

/// What all the layers share.
struct ImportContext {
  const Parameters& parameters;
  const std::unordered_set<std::string>& layer_names;
  Report& report;
};

/// One layer of the model, called `name`. A synced layer is a copy of its source's `graph`: it sees the same
/// values and triggers, so it moves in step.
[[nodiscard]] model::State write_layer(const std::string& name, const animator::Layer& layer,
                                       const animator::Graph& graph, const ImportContext& context);

}  // namespace flinch::unity
