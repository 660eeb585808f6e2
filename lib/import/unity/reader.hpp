#pragma once

#include "import/unity/animator.hpp"
#include "import/unity/clip_table.hpp"
#include "import/unity/field.hpp"

namespace flinch::unity {

/// Walks from the controller's layers, so orphans are never met. Meaningless if the report has failed.
[[nodiscard]] animator::Controller read_controller(const Field& controller, ClipTable& clips,
                                                   SuppliedLengths& lengths, Project& project,
                                                   Report& report);

}  // namespace flinch::unity
