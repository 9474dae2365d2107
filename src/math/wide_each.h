/* Compiles one kernel for every back end. Define WIDE_KERNEL as its file, seen from here, and then include this.
 * The kernel computes on `wide`, which holds LANES floats, marks its functions WIDE_INLINE, and wraps its own names in
 * WIDE(), so that all copies can share a translation unit. */
#include "wide.h"

#if defined(LOBI_WIDE_AVX2)
#include <immintrin.h>
#elif defined(LOBI_WIDE_NEON)
#include <arm_neon.h>
#endif

#if defined(__GNUC__) || defined(__clang__)
#define WIDE_USE_AVX2 __attribute__((target("avx2")))
#else
#define WIDE_USE_AVX2
#endif

#define LANES WIDE(LANES)
#define wide WIDE(wide)
#define load WIDE(load)
#define spread WIDE(spread)
#define add WIDE(add)
#define sub WIDE(sub)
#define mul WIDE(mul)
#define divide WIDE(divide)
#define lesser WIDE(lesser)
#define greater WIDE(greater)
#define lanes_at_most WIDE(lanes_at_most)

#define WIDE(name) scalar_##name
#define WIDE_INLINE static inline
#ifndef LOBI_WIDE_TYPES_DEFINED
#include "wide_scalar.h"
#endif
#include WIDE_KERNEL
#undef WIDE
#undef WIDE_INLINE

#ifdef LOBI_WIDE_SSE2
#define WIDE(name) sse2_##name
#define WIDE_INLINE static inline
#ifndef LOBI_WIDE_TYPES_DEFINED
#include "wide_sse2.h"
#endif
#include WIDE_KERNEL
#undef WIDE
#undef WIDE_INLINE
#endif

#ifdef LOBI_WIDE_AVX2
#define WIDE(name) avx2_##name
#define WIDE_INLINE WIDE_USE_AVX2 static inline
#ifndef LOBI_WIDE_TYPES_DEFINED
#include "wide_avx2.h"
#endif
#include WIDE_KERNEL
#undef WIDE
#undef WIDE_INLINE
#endif

#ifdef LOBI_WIDE_NEON
#define WIDE(name) neon_##name
#define WIDE_INLINE static inline
#ifndef LOBI_WIDE_TYPES_DEFINED
#include "wide_neon.h"
#endif
#include WIDE_KERNEL
#undef WIDE
#undef WIDE_INLINE
#endif

#define LOBI_WIDE_TYPES_DEFINED
#undef LANES
#undef wide
#undef load
#undef spread
#undef add
#undef sub
#undef mul
#undef divide
#undef lesser
#undef greater
#undef lanes_at_most
#undef WIDE_KERNEL
