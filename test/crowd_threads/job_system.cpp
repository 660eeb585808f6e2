#include "job_system.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

// Covers only the calls that libtbb itself makes to the allocator and the C library, not the jobs that it
// runs. NOLINTNEXTLINE(readability-identifier-naming): the name is ThreadSanitizer's
extern "C" const char* __tsan_default_suppressions() { return "called_from_lib:libtbb.so"; }

namespace flinch::test {

void run_jobs(int workers, std::size_t count, Job job, const void* data) {
  // More workers than this machine may have cores.
  static const tbb::global_control allowance{tbb::global_control::max_allowed_parallelism, 8};
  tbb::task_arena{workers}.execute([=] {
    tbb::parallel_for(
        tbb::blocked_range<std::size_t>{0, count},
        [=](const tbb::blocked_range<std::size_t>& range) { job(data, range.begin(), range.end()); });
  });
}

}  // namespace flinch::test
