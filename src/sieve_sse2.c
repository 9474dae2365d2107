/* The sieve for every x86-64 processor. */
#include "sieve.h"

#ifdef LOBI_SIEVE_X86
#include <emmintrin.h>

#define TARGET
#define SIEVE lobi_sieve_sse2
enum { LANES = 4 };
typedef __m128 wide;

static inline wide load(const float *from) { return _mm_loadu_ps(from); }
static inline wide spread(float value) { return _mm_set1_ps(value); }
static inline wide add(wide a, wide b) { return _mm_add_ps(a, b); }
static inline wide sub(wide a, wide b) { return _mm_sub_ps(a, b); }
static inline wide mul(wide a, wide b) { return _mm_mul_ps(a, b); }
static inline wide divide(wide a, wide b) { return _mm_div_ps(a, b); }
static inline wide lesser(wide a, wide b) { return _mm_min_ps(a, b); }
static inline wide greater(wide a, wide b) { return _mm_max_ps(a, b); }
static inline uint32_t lanes_at_most(wide a, wide b) { return (uint32_t)_mm_movemask_ps(_mm_cmple_ps(a, b)); }

#include "sieve_kernel.h"
#endif
