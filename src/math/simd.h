/* The SIMD back ends, and which of them this processor runs. */
#ifndef LOBI_MATH_SIMD_H
#define LOBI_MATH_SIMD_H

#include "../library.h"

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC) /* ARM64EC also defines _M_X64 */
#define LOBI_SIMD_SSE2
#if !defined(_MSC_VER) || !defined(__clang__) || defined(__AVX2__) /* clang-cl hides AVX2 unless it is switched on */
#define LOBI_SIMD_AVX2
#endif
#elif defined(__aarch64__) || defined(_M_ARM64)
#define LOBI_SIMD_NEON
#elif defined(__wasm_simd128__)
#define LOBI_SIMD_WASM
#endif

#if defined(LOBI_SIMD_SSE2) || defined(LOBI_SIMD_NEON) || defined(LOBI_SIMD_WASM)
#define LOBI_SIMD_FOUR /* a processor has at most one four-lane back end */
#endif

/* The initialiser of a table that holds each back end's copy of a kernel, slowest first. */
#if defined(LOBI_SIMD_AVX2)
#define LOBI_EACH_BACK_END(kernel) scalar_##kernel, four_##kernel, avx2_##kernel
#elif defined(LOBI_SIMD_FOUR)
#define LOBI_EACH_BACK_END(kernel) scalar_##kernel, four_##kernel
#else
#define LOBI_EACH_BACK_END(kernel) scalar_##kernel
#endif

/* Returns the index in that table of the fastest back end that this processor runs. Every lower index runs too. */
int32_t lobi_best_back_end(void);

const char *lobi_back_end_name(int32_t back_end);

#endif
