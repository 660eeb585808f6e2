#pragma once

#include "program/program.hpp"

namespace flinch::detail {

/// Gives a lowered program what a controller's tick needs beyond its tables: its stages, and its calls.
void link_stages(Program& program);
void link_calls(Program& program);

inline void link_tick(Program& program) {
  program.track_work.resize(program.states.size() + 1);
  link_stages(program);
  link_calls(program);
}

}  // namespace flinch::detail
