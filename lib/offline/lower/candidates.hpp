#pragma once

#include <span>

#include "offline/lower/table_builder.hpp"

namespace flinch::detail {

/// Fills `Program::candidates`. `placements` is by transition, and the tables must be finished.
void list_candidates(Program& program, std::span<const Placement> placements);

}  // namespace flinch::detail
