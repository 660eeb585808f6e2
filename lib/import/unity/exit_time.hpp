#pragma once

#include <optional>
#include <string>

#include "import/unity/animator.hpp"
#include "import/unity/conditions.hpp"
#include "import/unity/report.hpp"

namespace flinch::unity {

/// The `after(...)` for an exit time of `state`, or none if the state never gets there. Whatever had to be
/// approximated is remarked on, under the state's `path`.
[[nodiscard]] std::optional<std::string> exit_term(const animator::Transition& transition,
                                                   const animator::Node& state, const std::string& path,
                                                   const Parameters& parameters, Report& report);

}  // namespace flinch::unity
