#pragma once

#include <cstddef>

namespace flinch::test {

/// How many times this thread has called `operator new`, which this program replaces.
[[nodiscard]] std::size_t allocations();

}  // namespace flinch::test
