#pragma once

#include "runtime/engine.hpp"
#include "runtime/sift.hpp"

namespace flinch::detail {

/// Sets a bit in the workspace's `reacting` for each reaction that is true.
void decide_reactions(Engine& engine, Sifter& sifter);
void run_reactions(Engine& engine);
/// Runs the `exit` of each reaction that is true, as a stop does.
void end_reactions(Engine& engine);

}  // namespace flinch::detail
