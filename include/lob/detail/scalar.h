/* Double-precision scalars, checks for NaN and infinity, and rounding back to float. Not API. */
#ifndef LOBI_SCALAR_H
#define LOBI_SCALAR_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define LOBI_SSE2
#include <emmintrin.h>
#endif

/* Forces inlining: for the small functions of a hot loop, whose structs must stay in registers. */
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define LOBI_INLINE static inline __attribute__((always_inline))
#elif defined(_MSC_VER)
#define LOBI_INLINE static __forceinline
#else
#define LOBI_INLINE static inline
#endif

/* Prevents inlining, so that a fast path does not pay for the registers and stack of the general case that it calls. */
#if defined(__GNUC__)
#define LOBI_NOINLINE static __attribute__((noinline, unused))
#else
#define LOBI_NOINLINE static inline
#endif

#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 8
#define LOBI_UNROLL _Pragma("GCC unroll 8")
#else
#define LOBI_UNROLL
#endif

/* 2^-bits. C++11 has no hexadecimal floats. */
#define LOBI_TINY(bits) (1.0 / (double)(UINT64_C(1) << (bits)))

/* The largest relative error of rounding to a float. The inputs are floats, so they are no more precise than this. */
#define LOBI_HALF_ULP LOBI_TINY(24)

/* A relative tolerance of 16 such float roundings: enough for a few operations, and too small for a game to see. */
#define LOBI_FLOAT_SLACK LOBI_TINY(20)

/* The largest float, and so the latest time and the furthest position that a result can hold. */
#define LOBI_FLOAT_MAX ((double)FLT_MAX)

/* The time of an event that does not happen: later than any horizon. */
#define LOBI_NEVER 1e300

LOBI_INLINE double lobi_min(double a, double b) { return a < b ? a : b; }

LOBI_INLINE double lobi_max(double a, double b) { return a > b ? a : b; }

LOBI_INLINE double lobi_clamp(double value, double low, double high) { return lobi_min(lobi_max(value, low), high); }

/* The intrinsic avoids the branch with which sqrt() sets errno. */
LOBI_INLINE double lobi_sqrt(double value)
{
#ifdef LOBI_SSE2
    return _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set1_pd(value)));
#else
    return sqrt(value);
#endif
}

LOBI_INLINE uint32_t lobi_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Returns a double's top 12 bits: the sign, then the biased exponent. */
LOBI_INLINE uint32_t lobi_exponent(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (uint32_t)(bits >> 52U);
}

/* Reads the exponent, because -ffast-math deletes isfinite() and x != x. */
LOBI_INLINE bool lobi_finite(float value) { return (lobi_bits(value) & 0x7f800000U) != 0x7f800000U; }

/* Whether `value` is finite or +infinity, as a limit such as a horizon may be. lobi_limit maps +infinity to FLT_MAX. */
LOBI_INLINE bool lobi_is_limit(float value) { return lobi_bits(value) <= 0x7f800000U || lobi_finite(value); }

LOBI_INLINE double lobi_limit(float value) { return lobi_bits(value) == 0x7f800000U ? LOBI_FLOAT_MAX : (double)value; }

/* Whether the first `size` bytes of a record, all floats, are finite. */
LOBI_INLINE bool lobi_all_finite(const void *record, size_t size)
{
    const char *bytes = (const char *)record;
#ifdef LOBI_SSE2
    if (size >= sizeof(__m128i)) { /* the greatest exponent, four at a time; the last four may overlap */
        const __m128i mask = _mm_set1_epi32(0x7f800000);
        __m128i greatest = _mm_setzero_si128();
        LOBI_UNROLL
        for (size_t end = sizeof greatest; end < size + sizeof greatest; end += sizeof greatest) {
            __m128i bits;
            memcpy(&bits, bytes + (end < size ? end : size) - sizeof bits, sizeof bits);
            greatest = _mm_max_epi16(greatest, _mm_and_si128(bits, mask));
        }
        return _mm_movemask_epi8(_mm_cmpeq_epi32(greatest, mask)) == 0;
    }
#endif
    uint32_t carries = 0;
    LOBI_UNROLL
    for (size_t offset = 0; offset < size; offset += sizeof(uint32_t)) {
        uint32_t bits;
        memcpy(&bits, bytes + offset, sizeof bits);
        carries |= (bits & 0x7f800000U) + 0x00800000U; /* only an all-ones exponent carries into the sign */
    }
    return carries < 0x80000000U;
}

/* Rounds to a float. The compiled library flushes subnormals to zero, because linking with -ffast-math makes the
 * processor do so, and such a game must still get the same bits. */
LOBI_INLINE float lobi_to_float(double value)
{
#if defined(LOB_LINK_CORE) || defined(LOBI_EXPORT_CORE)
    return (float)(fabs(value) < (double)FLT_MIN ? 0 : value);
#else
    return (float)value;
#endif
}

LOBI_INLINE float lobi_saturate(double value)
{
    return lobi_to_float(lobi_clamp(value, -LOBI_FLOAT_MAX, LOBI_FLOAT_MAX));
}

/* Returns the largest float that is at most `time`, which must not be negative. */
LOBI_INLINE float lobi_round_down(double time)
{
    float rounded = lobi_to_float(time);
    const uint32_t bits = lobi_bits(rounded) - ((double)rounded > time ? 1U : 0U);
    memcpy(&rounded, &bits, sizeof rounded);
    return rounded;
}

#endif
