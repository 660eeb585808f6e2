#pragma once

#include <cstdint>

#include "runtime/engine.hpp"

/// The first and last steps of a tick: what it sees of triggers and windows, and what is left after it.
namespace flinch::detail {

/// Fixes the triggers that the tick sees, and samples the windows.
void sample(Engine& engine);

/// Whether it makes any difference which triggers are used.
[[nodiscard]] inline bool tracks_uses(const Engine& engine) {
  return engine.sees_triggers() &&
         (engine.program().has_lasting_triggers || engine.agent().watchers != nullptr);
}
void mark_used(Engine& engine, std::uint32_t trigger);

void expire_triggers(Engine& engine);

}  // namespace flinch::detail
