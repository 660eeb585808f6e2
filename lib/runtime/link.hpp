#pragma once

#include "program/program.hpp"

namespace flinch::detail {

/// The last step in making a program: gives each reaction and each state's `do` its `DirectCall`.
void link_calls(Program& program);

}  // namespace flinch::detail
