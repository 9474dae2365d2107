/* Eight lanes. They are chosen at run time, so the library needs no compiler flag. Included by wide_each.h alone. */

enum { LANES = 8 };
typedef __m256 wide;

WIDE_INLINE wide load(const float *from) { return _mm256_loadu_ps(from); }
WIDE_INLINE wide spread(float value) { return _mm256_set1_ps(value); }
WIDE_INLINE wide add(wide a, wide b) { return _mm256_add_ps(a, b); }
WIDE_INLINE wide sub(wide a, wide b) { return _mm256_sub_ps(a, b); }
WIDE_INLINE wide mul(wide a, wide b) { return _mm256_mul_ps(a, b); }
WIDE_INLINE wide divide(wide a, wide b) { return _mm256_div_ps(a, b); }
WIDE_INLINE wide lesser(wide a, wide b) { return _mm256_min_ps(a, b); }
WIDE_INLINE wide greater(wide a, wide b) { return _mm256_max_ps(a, b); }
WIDE_INLINE uint32_t lanes_at_most(wide a, wide b)
{
    return (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ));
}
