#pragma once

// The instruction sets that the crowd is compiled for, as Highway's `HWY_TARGETS`: on x86 AVX-512, AVX2, SSE4
// and the baseline. Their refinements would add only code, and a plane cannot be held in sizeless vectors.
#ifndef HWY_DISABLED_TARGETS
#if defined(__x86_64__) || defined(__i386__) || defined(_M_X64) || defined(_M_IX86)
// Better targets have lower bits.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | (HWY_AVX3 - 1))
#elif defined(__aarch64__) || defined(_M_ARM64)
#define HWY_DISABLED_TARGETS (HWY_NEON - 1)
#else
// Playback needs vectors of doubles, which Highway 1.0 lacks for 32-bit Arm and for WebAssembly.
#define HWY_DISABLED_TARGETS (HWY_RVV | HWY_NEON | HWY_WASM)
#endif
#endif

#include <hwy/targets.h>
