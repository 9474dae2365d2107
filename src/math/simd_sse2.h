/* Four lanes, for every x86-64 processor. Included by simd_four.h alone. */

typedef __m128 wide;

SIMD_INLINE wide load(const float *from) { return _mm_loadu_ps(from); }
SIMD_INLINE wide splat(float value) { return _mm_set1_ps(value); }
SIMD_INLINE wide add(wide a, wide b) { return _mm_add_ps(a, b); }
SIMD_INLINE wide sub(wide a, wide b) { return _mm_sub_ps(a, b); }
SIMD_INLINE wide mul(wide a, wide b) { return _mm_mul_ps(a, b); }
SIMD_INLINE wide divide(wide a, wide b) { return _mm_div_ps(a, b); }
SIMD_INLINE wide lesser(wide a, wide b) { return _mm_min_ps(a, b); }
SIMD_INLINE wide greater(wide a, wide b) { return _mm_max_ps(a, b); }
SIMD_INLINE wide square_root(wide a) { return _mm_sqrt_ps(a); }
SIMD_INLINE wide low_half(wide a) { return _mm_castsi128_ps(_mm_slli_epi32(_mm_castps_si128(a), 16)); }
SIMD_INLINE wide magnitude(wide a) { return _mm_andnot_ps(_mm_set1_ps(-0.0f), a); }

typedef __m128 wide_mask;

SIMD_INLINE wide_mask at_most(wide a, wide b) { return _mm_cmple_ps(a, b); }
SIMD_INLINE wide_mask has_bits(wide a, uint32_t bits)
{
    return _mm_castsi128_ps(_mm_cmpeq_epi32(_mm_castps_si128(a), _mm_set1_epi32((int32_t)bits)));
}
SIMD_INLINE wide_mask both(wide_mask a, wide_mask b) { return _mm_and_ps(a, b); }
SIMD_INLINE wide_mask either(wide_mask a, wide_mask b) { return _mm_or_ps(a, b); }
SIMD_INLINE wide zero_unless(wide_mask mask, wide a) { return _mm_and_ps(mask, a); }
SIMD_INLINE uint32_t lane_bits(wide_mask mask) { return (uint32_t)_mm_movemask_ps(mask); }

SIMD_INLINE void SIMD(transpose)(const wide *rows, wide *columns)
{
    const wide pairs[4] = {_mm_unpacklo_ps(rows[0], rows[1]), _mm_unpacklo_ps(rows[2], rows[3]),
                           _mm_unpackhi_ps(rows[0], rows[1]), _mm_unpackhi_ps(rows[2], rows[3])};
    columns[0] = _mm_movelh_ps(pairs[0], pairs[1]);
    columns[1] = _mm_movehl_ps(pairs[1], pairs[0]);
    columns[2] = _mm_movelh_ps(pairs[2], pairs[3]);
    columns[3] = _mm_movehl_ps(pairs[3], pairs[2]);
}
