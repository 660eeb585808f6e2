#pragma once

#include "link/linker.hpp"

/// The steps of linking that only a program with actions needs.
namespace flinch::detail {

/// Lays out their per-agent data, and lists their handlers.
void link_actions(Linker& linker);
/// Once the ops have their code: drops the phases that actions do not have, so that they cost a tick nothing.
void drop_absent_phases(Program& program);

}  // namespace flinch::detail
