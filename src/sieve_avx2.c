/* The sieve for AVX2. It is chosen at run time, so this file needs no compiler flag. */
#include "sieve.h"

#ifdef LOBI_SIEVE_AVX2
#include <immintrin.h>

#if defined(__GNUC__) || defined(__clang__)
#define TARGET __attribute__((target("avx2")))
#else
#define TARGET
#endif
#define SIEVE lobi_sieve_avx2
enum { LANES = 8 };
typedef __m256 wide;

TARGET static inline wide load(const float *from) { return _mm256_loadu_ps(from); }
TARGET static inline wide spread(float value) { return _mm256_set1_ps(value); }
TARGET static inline wide add(wide a, wide b) { return _mm256_add_ps(a, b); }
TARGET static inline wide sub(wide a, wide b) { return _mm256_sub_ps(a, b); }
TARGET static inline wide mul(wide a, wide b) { return _mm256_mul_ps(a, b); }
TARGET static inline wide divide(wide a, wide b) { return _mm256_div_ps(a, b); }
TARGET static inline wide lesser(wide a, wide b) { return _mm256_min_ps(a, b); }
TARGET static inline wide greater(wide a, wide b) { return _mm256_max_ps(a, b); }
TARGET static inline uint32_t lanes_at_most(wide a, wide b)
{
    return (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ));
}

#include "sieve_kernel.h"
#endif
