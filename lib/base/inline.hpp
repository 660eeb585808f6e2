#pragma once

// Without optimisation, forced inlining only makes frames huge.
#if defined(__OPTIMIZE__)
#define FLINCH_INLINE inline __attribute__((always_inline))
#else
#define FLINCH_INLINE inline
#endif
