/* Four lanes, for every x86-64 processor. Included by wide_each.h alone. */

enum { LANES = 4 };
typedef __m128 wide;

WIDE_INLINE wide load(const float *from) { return _mm_loadu_ps(from); }
WIDE_INLINE wide spread(float value) { return _mm_set1_ps(value); }
WIDE_INLINE wide add(wide a, wide b) { return _mm_add_ps(a, b); }
WIDE_INLINE wide sub(wide a, wide b) { return _mm_sub_ps(a, b); }
WIDE_INLINE wide mul(wide a, wide b) { return _mm_mul_ps(a, b); }
WIDE_INLINE wide divide(wide a, wide b) { return _mm_div_ps(a, b); }
WIDE_INLINE wide lesser(wide a, wide b) { return _mm_min_ps(a, b); }
WIDE_INLINE wide greater(wide a, wide b) { return _mm_max_ps(a, b); }
WIDE_INLINE uint32_t lanes_at_most(wide a, wide b) { return (uint32_t)_mm_movemask_ps(_mm_cmple_ps(a, b)); }
