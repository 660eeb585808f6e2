#pragma once

// A build for size leaves out code that is repeated only to be fast. No result depends on that.
#if defined(__OPTIMIZE_SIZE__)
#define FLINCH_SMALL true
#else
#define FLINCH_SMALL false
#endif

// Without optimisation, forced inlining only makes frames huge.
#if defined(__OPTIMIZE__) && !FLINCH_SMALL
#define FLINCH_INLINE inline __attribute__((always_inline))
#define FLINCH_FLATTEN [[gnu::flatten]]
#else
#define FLINCH_INLINE inline
#define FLINCH_FLATTEN
#endif

// For a function too long to repeat in a build for size, where a compiler sees only one call in each file.
#if FLINCH_SMALL
#define FLINCH_INLINE_FOR_SPEED [[gnu::noinline]] inline
#else
#define FLINCH_INLINE_FOR_SPEED FLINCH_INLINE
#endif
