#pragma once

#include <cstdint>
#include <vector>

#include "editor/graph/layout.hpp"

namespace flinch::ui {

enum class Flow : std::uint8_t { across, down };

/// Moves the boxes that have a link to where `dot` puts them. False, with nothing moved, if Graphviz is not
/// there. Graphviz has global state, so call this from one thread.
[[nodiscard]] bool rank_with_graphviz(std::vector<Box>& boxes, const std::vector<Link>& links, Flow flow);

}  // namespace flinch::ui
