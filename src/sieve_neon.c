/* The sieve for ARM64. */
#include "sieve.h"

#ifdef LOBI_SIEVE_NEON
#include <arm_neon.h>

#define TARGET
#define SIEVE lobi_sieve_neon
enum { LANES = 4 };
typedef float32x4_t wide;

static inline wide load(const float *from) { return vld1q_f32(from); }
static inline wide spread(float value) { return vdupq_n_f32(value); }
static inline wide add(wide a, wide b) { return vaddq_f32(a, b); }
static inline wide sub(wide a, wide b) { return vsubq_f32(a, b); }
static inline wide mul(wide a, wide b) { return vmulq_f32(a, b); }
static inline wide divide(wide a, wide b) { return vdivq_f32(a, b); }
static inline wide lesser(wide a, wide b) { return vminq_f32(a, b); }
static inline wide greater(wide a, wide b) { return vmaxq_f32(a, b); }
static inline uint32_t lanes_at_most(wide a, wide b)
{
    const uint32_t bits[] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcleq_f32(a, b), vld1q_u32(bits)));
}

#include "sieve_kernel.h"
#endif
