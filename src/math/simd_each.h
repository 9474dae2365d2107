/* Compiles one kernel for every back end. Define SIMD_KERNEL as its path from this folder, then include this file. The
 * kernel computes on `wide`, which holds LANES floats. It marks its functions SIMD_INLINE, and wraps its own names in
 * SIMD(), so that all copies can share a translation unit. If SIMD_SINGLE is defined, only a scalar copy is compiled,
 * whose names start with single_.
 *
 * simd_scalar.h is the reference for what each operation does. */
#include "simd.h"

#if defined(LOBI_SIMD_AVX2) && !defined(SIMD_SINGLE)
#include <immintrin.h>
#elif defined(LOBI_SIMD_NEON)
#include <arm_neon.h>
#elif defined(LOBI_SIMD_WASM)
#include <wasm_simd128.h>
#endif

#if defined(__GNUC__) || defined(__clang__)
#define SIMD_USE_AVX2 __attribute__((target("avx2")))
#else
#define SIMD_USE_AVX2
#endif

#define LANES SIMD(LANES)
#define wide SIMD(wide)
#define wide_mask SIMD(wide_mask)
#define wide_vec SIMD(wide_vec)
#define load SIMD(load)
#define splat SIMD(splat)
#define add SIMD(add)
#define sub SIMD(sub)
#define mul SIMD(mul)
#define divide SIMD(divide)
#define lesser SIMD(lesser)
#define greater SIMD(greater)
#define square_root SIMD(square_root)
#define low_half SIMD(low_half)
#define magnitude SIMD(magnitude)
#define at_most SIMD(at_most)
#define has_bits SIMD(has_bits)
#define both SIMD(both)
#define either SIMD(either)
#define zero_unless SIMD(zero_unless)
#define lane_bits SIMD(lane_bits)
#define load_records SIMD(load_records)
#define store_records SIMD(store_records)
#define add_product SIMD(add_product)
#define vec_at SIMD(vec_at)
#define vec_add SIMD(vec_add)
#define vec_sub SIMD(vec_sub)
#define vec_scale SIMD(vec_scale)
#define vec_add_scaled SIMD(vec_add_scaled)
#define vec_dot SIMD(vec_dot)

#ifdef SIMD_SINGLE
#define SIMD(name) single_##name
#define SIMD_INLINE LOBI_INLINE
#include "simd_scalar.h"
#include "simd_vector.h"
#include SIMD_KERNEL
#undef SIMD
#undef SIMD_INLINE
#undef SIMD_SINGLE
#else

#define SIMD(name) scalar_##name
#define SIMD_INLINE LOBI_INLINE
#ifndef LOBI_SIMD_TYPES_DEFINED
#include "simd_scalar.h"
#include "simd_vector.h"
#endif
#include SIMD_KERNEL
#undef SIMD
#undef SIMD_INLINE

#ifdef LOBI_SIMD_FOUR
#define SIMD(name) four_##name
#define SIMD_INLINE LOBI_INLINE
#ifndef LOBI_SIMD_TYPES_DEFINED
#include "simd_four.h"
#include "simd_vector.h"
#endif
#include SIMD_KERNEL
#undef SIMD
#undef SIMD_INLINE
#endif

#ifdef LOBI_SIMD_AVX2
#define SIMD(name) avx2_##name
#define SIMD_INLINE SIMD_USE_AVX2 LOBI_INLINE
#ifndef LOBI_SIMD_TYPES_DEFINED
#include "simd_avx2.h"
#include "simd_vector.h"
#endif
#include SIMD_KERNEL
#undef SIMD
#undef SIMD_INLINE
#endif

#define LOBI_SIMD_TYPES_DEFINED
#endif

#undef LANES
#undef wide
#undef wide_mask
#undef wide_vec
#undef load
#undef splat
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
#undef lane_bits
#undef load_records
#undef store_records
#undef add_product
#undef vec_at
#undef vec_add
#undef vec_sub
#undef vec_scale
#undef vec_add_scaled
#undef vec_dot
#undef SIMD_KERNEL
