#pragma once

#include <string>

#include "import/unity/animator.hpp"
#include "import/unity/routes.hpp"

namespace flinch::unity {

/// The term for the exit time of an edge, which is one of the `siblings` that leave `state`. For Any State
/// that is the layer's root. What had to be chosen is added to `topics`.
[[nodiscard]] std::string exit_term(const Edge& edge, const std::vector<Edge>& siblings,
                                    const animator::Node& state, Topics& topics);

}  // namespace flinch::unity
