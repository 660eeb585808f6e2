#pragma once

#include "program/program.hpp"

namespace flinch::detail {

/// The last step in making a program: lists the stages of a controller's tick.
void link_tick(Program& program);

}  // namespace flinch::detail
