#pragma once

#include <array>
#include <cstdint>

#include "runtime/engine.hpp"

/// Calls the `do` of many reactions for the price of one branch.
namespace flinch::detail {

using CallSet = void (*)(const DirectCall* calls, Engine& engine);

/// For each byte, a function that makes the calls whose bits it has. A processor can guess wrong once, at the
/// jump into it, where a branch for each reaction would give it eight chances.
extern const std::array<CallSet, 256> call_sets;

void call_several_sets(const DirectCall* calls, Engine& engine, std::uint32_t set);

inline void call_set(const DirectCall* calls, Engine& engine, std::uint32_t set) {
  if (set >= call_sets.size()) [[unlikely]]
    return call_several_sets(calls, engine, set);
  call_sets[set](calls, engine);
}

}  // namespace flinch::detail
