/* Four lanes, for ARM64. Included by simd_four.h alone. */

typedef float32x4_t wide;

SIMD_INLINE wide load(const float *from) { return vld1q_f32(from); }
SIMD_INLINE wide splat(float value) { return vdupq_n_f32(value); }
SIMD_INLINE wide add(wide a, wide b) { return vaddq_f32(a, b); }
SIMD_INLINE wide sub(wide a, wide b) { return vsubq_f32(a, b); }
SIMD_INLINE wide mul(wide a, wide b) { return vmulq_f32(a, b); }
SIMD_INLINE wide divide(wide a, wide b) { return vdivq_f32(a, b); }
SIMD_INLINE wide lesser(wide a, wide b) { return vminq_f32(a, b); }
SIMD_INLINE wide greater(wide a, wide b) { return vmaxq_f32(a, b); }
SIMD_INLINE wide square_root(wide a) { return vsqrtq_f32(a); }
SIMD_INLINE wide low_half(wide a) { return vreinterpretq_f32_u32(vshlq_n_u32(vreinterpretq_u32_f32(a), 16)); }
SIMD_INLINE wide magnitude(wide a) { return vabsq_f32(a); }

typedef uint32x4_t wide_mask;

SIMD_INLINE wide_mask at_most(wide a, wide b) { return vcleq_f32(a, b); }
SIMD_INLINE wide_mask has_bits(wide a, uint32_t bits) { return vceqq_u32(vreinterpretq_u32_f32(a), vdupq_n_u32(bits)); }
SIMD_INLINE wide_mask both(wide_mask a, wide_mask b) { return vandq_u32(a, b); }
SIMD_INLINE wide_mask either(wide_mask a, wide_mask b) { return vorrq_u32(a, b); }
SIMD_INLINE wide zero_unless(wide_mask mask, wide a)
{
    return vreinterpretq_f32_u32(vandq_u32(mask, vreinterpretq_u32_f32(a)));
}
SIMD_INLINE uint32_t lane_bits(wide_mask mask)
{
    const uint32_t bits[] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(bits)));
}

SIMD_INLINE void SIMD(transpose)(const wide *rows, wide *columns)
{
    const wide pairs[4] = {vzip1q_f32(rows[0], rows[2]), vzip2q_f32(rows[0], rows[2]), vzip1q_f32(rows[1], rows[3]),
                           vzip2q_f32(rows[1], rows[3])};
    columns[0] = vzip1q_f32(pairs[0], pairs[2]);
    columns[1] = vzip2q_f32(pairs[0], pairs[2]);
    columns[2] = vzip1q_f32(pairs[1], pairs[3]);
    columns[3] = vzip2q_f32(pairs[1], pairs[3]);
}
