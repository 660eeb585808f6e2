#pragma once

#include <vector>

#include "flinch/unity.hpp"
#include "import/unity/animator.hpp"
#include "import/unity/field.hpp"

namespace flinch::unity {

/// Walks from the controller's layers, so orphans are never met. Meaningless if the report has failed.
[[nodiscard]] animator::Controller read_controller(const Field& controller,
                                                   const std::vector<Length>& lengths, Project& project,
                                                   Report& report);

}  // namespace flinch::unity
