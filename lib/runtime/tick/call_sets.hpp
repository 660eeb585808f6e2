#pragma once

#include <array>

#include "runtime/executor.hpp"

/// Runs many reactions for the price of one branch.
namespace flinch::detail {

using CallSet = void (*)(const DirectCall* calls, Executor& executor);

/// For each byte, a function that makes the calls whose bits it has. A processor can guess wrong once, at the
/// jump into it, where a branch for each reaction would give it eight chances.
extern const std::array<CallSet, 256> call_sets;

inline void make_call(const DirectCall& direct, Executor& executor) {
  direct.call(direct.target, executor.data + direct.data, executor.context, executor);
}

}  // namespace flinch::detail
