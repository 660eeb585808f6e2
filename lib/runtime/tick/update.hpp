#pragma once

#include "runtime/engine.hpp"

namespace flinch::detail {

/// Runs the `do` of every active state, in tree order.
void update_states(Engine& engine);

}  // namespace flinch::detail
