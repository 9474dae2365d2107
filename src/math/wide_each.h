/* Compiles one kernel for every back end. Define WIDE_KERNEL as its file, seen from here, and then include this.
 * The kernel computes on `wide`, which holds LANES floats, marks its functions WIDE_INLINE, and wraps its own names in
 * WIDE(), so that all copies can share a translation unit. With WIDE_SINGLE defined, there is just one more scalar
 * copy, whose names start with single_.
 *
 * load_records makes four wides from the same four floats of LANES records, and store_records undoes that.
 * low_half is the float whose upper 16 bits are a float's lower 16. */
#include "wide.h"

#if defined(LOBI_WIDE_AVX2) && !defined(WIDE_SINGLE)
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
#define wide_mask WIDE(wide_mask)
#define wide_vec WIDE(wide_vec)
#define load WIDE(load)
#define spread WIDE(spread)
#define add WIDE(add)
#define sub WIDE(sub)
#define mul WIDE(mul)
#define divide WIDE(divide)
#define lesser WIDE(lesser)
#define greater WIDE(greater)
#define square_root WIDE(square_root)
#define low_half WIDE(low_half)
#define magnitude WIDE(magnitude)
#define at_most WIDE(at_most)
#define has_bits WIDE(has_bits)
#define both WIDE(both)
#define either WIDE(either)
#define zero_unless WIDE(zero_unless)
#define lanes_of WIDE(lanes_of)
#define load_records WIDE(load_records)
#define store_records WIDE(store_records)
#define add_product WIDE(add_product)
#define vec_at WIDE(vec_at)
#define vec_add WIDE(vec_add)
#define vec_sub WIDE(vec_sub)
#define vec_scale WIDE(vec_scale)
#define vec_add_scaled WIDE(vec_add_scaled)
#define vec_dot WIDE(vec_dot)

#ifdef WIDE_SINGLE
#define WIDE(name) single_##name
#define WIDE_INLINE LOBI_INLINE
#include "wide_scalar.h"
#include "wide_vector.h"
#include WIDE_KERNEL
#undef WIDE
#undef WIDE_INLINE
#undef WIDE_SINGLE
#else

#define WIDE(name) scalar_##name
#define WIDE_INLINE LOBI_INLINE
#ifndef LOBI_WIDE_TYPES_DEFINED
#include "wide_scalar.h"
#include "wide_vector.h"
#endif
#include WIDE_KERNEL
#undef WIDE
#undef WIDE_INLINE

#ifdef LOBI_WIDE_SSE2
#define WIDE(name) sse2_##name
#define WIDE_INLINE LOBI_INLINE
#ifndef LOBI_WIDE_TYPES_DEFINED
#include "wide_sse2.h"
#include "wide_vector.h"
#endif
#include WIDE_KERNEL
#undef WIDE
#undef WIDE_INLINE
#endif

#ifdef LOBI_WIDE_AVX2
#define WIDE(name) avx2_##name
#define WIDE_INLINE WIDE_USE_AVX2 LOBI_INLINE
#ifndef LOBI_WIDE_TYPES_DEFINED
#include "wide_avx2.h"
#include "wide_vector.h"
#endif
#include WIDE_KERNEL
#undef WIDE
#undef WIDE_INLINE
#endif

#ifdef LOBI_WIDE_NEON
#define WIDE(name) neon_##name
#define WIDE_INLINE LOBI_INLINE
#ifndef LOBI_WIDE_TYPES_DEFINED
#include "wide_neon.h"
#include "wide_vector.h"
#endif
#include WIDE_KERNEL
#undef WIDE
#undef WIDE_INLINE
#endif

#define LOBI_WIDE_TYPES_DEFINED
#endif

#undef LANES
#undef wide
#undef wide_mask
#undef wide_vec
#undef load
#undef spread
#undef add
#undef sub
#undef mul
#undef divide
#undef lesser
#undef greater
#undef square_root
#undef low_half
#undef magnitude
#undef at_most
#undef has_bits
#undef both
#undef either
#undef zero_unless
#undef lanes_of
#undef load_records
#undef store_records
#undef add_product
#undef vec_at
#undef vec_add
#undef vec_sub
#undef vec_scale
#undef vec_add_scaled
#undef vec_dot
#undef WIDE_KERNEL
