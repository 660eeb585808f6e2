#pragma once

#include <cstddef>

namespace flinch::test {

using Job = void (*)(const void* data, std::size_t begin, std::size_t end);

/// Shares the numbers below `count` among oneTBB's workers, and waits for them.
void run_jobs(int workers, std::size_t count, Job job, const void* data);

}  // namespace flinch::test
