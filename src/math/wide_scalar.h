/* One lane, for any processor. Included by wide_each.h alone. */

enum { LANES = 1 };
typedef float wide;

WIDE_INLINE wide load(const float *from) { return *from; }
WIDE_INLINE wide spread(float value) { return value; }
WIDE_INLINE wide add(wide a, wide b) { return a + b; }
WIDE_INLINE wide sub(wide a, wide b) { return a - b; }
WIDE_INLINE wide mul(wide a, wide b) { return a * b; }
WIDE_INLINE wide divide(wide a, wide b) { return a / b; }
WIDE_INLINE wide lesser(wide a, wide b) { return a < b ? a : b; }
WIDE_INLINE wide greater(wide a, wide b) { return a > b ? a : b; }
WIDE_INLINE uint32_t lanes_at_most(wide a, wide b) { return a <= b; }
