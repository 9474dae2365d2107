/* Eight lanes, for AVX2. It is chosen at run time, so it needs no compiler flag. Included by simd_each.h alone. */

enum { LANES = 8 };
typedef __m256 wide;

SIMD_INLINE wide load(const float *from) { return _mm256_loadu_ps(from); }
SIMD_INLINE wide splat(float value) { return _mm256_set1_ps(value); }
SIMD_INLINE wide add(wide a, wide b) { return _mm256_add_ps(a, b); }
SIMD_INLINE wide sub(wide a, wide b) { return _mm256_sub_ps(a, b); }
SIMD_INLINE wide mul(wide a, wide b) { return _mm256_mul_ps(a, b); }
SIMD_INLINE wide divide(wide a, wide b) { return _mm256_div_ps(a, b); }
SIMD_INLINE wide lesser(wide a, wide b) { return _mm256_min_ps(a, b); }
SIMD_INLINE wide greater(wide a, wide b) { return _mm256_max_ps(a, b); }
SIMD_INLINE wide square_root(wide a) { return _mm256_sqrt_ps(a); }
SIMD_INLINE wide low_half(wide a) { return _mm256_castsi256_ps(_mm256_slli_epi32(_mm256_castps_si256(a), 16)); }
SIMD_INLINE wide magnitude(wide a) { return _mm256_andnot_ps(_mm256_set1_ps(-0.0f), a); }

typedef __m256 wide_mask;

SIMD_INLINE wide_mask at_most(wide a, wide b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
SIMD_INLINE wide_mask has_bits(wide a, uint32_t bits)
{
    return _mm256_castsi256_ps(_mm256_cmpeq_epi32(_mm256_castps_si256(a), _mm256_set1_epi32((int32_t)bits)));
}
SIMD_INLINE wide_mask both(wide_mask a, wide_mask b) { return _mm256_and_ps(a, b); }
SIMD_INLINE wide_mask either(wide_mask a, wide_mask b) { return _mm256_or_ps(a, b); }
SIMD_INLINE wide zero_unless(wide_mask mask, wide a) { return _mm256_and_ps(mask, a); }
SIMD_INLINE uint32_t lane_bits(wide_mask mask) { return (uint32_t)_mm256_movemask_ps(mask); }

/* Transposes the low and the high 128-bit halves as two separate 4 x 4 matrices. */
SIMD_INLINE void SIMD(transpose)(const wide *rows, wide *columns)
{
    const wide pairs[4] = {_mm256_unpacklo_ps(rows[0], rows[1]), _mm256_unpackhi_ps(rows[0], rows[1]),
                           _mm256_unpacklo_ps(rows[2], rows[3]), _mm256_unpackhi_ps(rows[2], rows[3])};
    columns[0] = _mm256_shuffle_ps(pairs[0], pairs[2], 0x44);
    columns[1] = _mm256_shuffle_ps(pairs[0], pairs[2], 0xee);
    columns[2] = _mm256_shuffle_ps(pairs[1], pairs[3], 0x44);
    columns[3] = _mm256_shuffle_ps(pairs[1], pairs[3], 0xee);
}

SIMD_INLINE void load_records(const char *from, size_t stride, wide *four)
{
    wide rows[4];
    for (size_t i = 0; i < 4; ++i) {
        __m128 halves[2];
        memcpy(&halves[0], from + i * stride, sizeof *halves);
        memcpy(&halves[1], from + (i + 4) * stride, sizeof *halves);
        rows[i] = _mm256_insertf128_ps(_mm256_castps128_ps256(halves[0]), halves[1], 1);
    }
    SIMD(transpose)(rows, four);
}

SIMD_INLINE void store_records(char *to, size_t stride, const wide *four)
{
    wide rows[4];
    SIMD(transpose)(four, rows);
    for (size_t i = 0; i < 4; ++i) {
        const __m128 halves[2] = {_mm256_castps256_ps128(rows[i]), _mm256_extractf128_ps(rows[i], 1)};
        memcpy(to + i * stride, &halves[0], sizeof *halves);
        memcpy(to + (i + 4) * stride, &halves[1], sizeof *halves);
    }
}
