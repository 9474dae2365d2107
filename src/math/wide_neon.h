/* Four lanes, for ARM64. Included by wide_each.h alone. */

enum { LANES = 4 };
typedef float32x4_t wide;

WIDE_INLINE wide load(const float *from) { return vld1q_f32(from); }
WIDE_INLINE wide spread(float value) { return vdupq_n_f32(value); }
WIDE_INLINE wide add(wide a, wide b) { return vaddq_f32(a, b); }
WIDE_INLINE wide sub(wide a, wide b) { return vsubq_f32(a, b); }
WIDE_INLINE wide mul(wide a, wide b) { return vmulq_f32(a, b); }
WIDE_INLINE wide divide(wide a, wide b) { return vdivq_f32(a, b); }
WIDE_INLINE wide lesser(wide a, wide b) { return vminq_f32(a, b); }
WIDE_INLINE wide greater(wide a, wide b) { return vmaxq_f32(a, b); }
WIDE_INLINE uint32_t lanes_at_most(wide a, wide b)
{
    const uint32_t bits[] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcleq_f32(a, b), vld1q_u32(bits)));
}
