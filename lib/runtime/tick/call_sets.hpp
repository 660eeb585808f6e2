#pragma once

#include <cstdint>

#include "runtime/executor.hpp"

/// Runs many reactions for the price of one branch.
namespace flinch::detail {

/// Makes the calls whose bits `set` has, in order. A processor can guess wrong once for each eight, where a
/// branch for each reaction would give it eight chances.
void call_each(const DirectCall* calls, std::uint64_t set, Executor& executor);

inline void make_call(const DirectCall& direct, Executor& executor) {
  direct.call(direct.target, executor.data + direct.data, executor.context, executor);
}

}  // namespace flinch::detail
