#pragma once

// Without optimisation, forced inlining only makes frames huge, and a build for size has no use for it.
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define FLINCH_INLINE inline __attribute__((always_inline))
#define FLINCH_FLATTEN [[gnu::flatten]]
#else
#define FLINCH_INLINE inline
#define FLINCH_FLATTEN
#endif
