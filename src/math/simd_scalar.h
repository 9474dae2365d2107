/* One lane, for any processor. Included by simd_each.h alone. */

enum { LANES = 1 };
typedef float wide;

SIMD_INLINE wide load(const float *from) { return *from; }
SIMD_INLINE wide splat(float value) { return value; }
SIMD_INLINE wide add(wide a, wide b) { return a + b; }
SIMD_INLINE wide sub(wide a, wide b) { return a - b; }
SIMD_INLINE wide mul(wide a, wide b) { return a * b; }
SIMD_INLINE wide divide(wide a, wide b) { return a / b; }
SIMD_INLINE wide lesser(wide a, wide b) { return a < b ? a : b; }
SIMD_INLINE wide greater(wide a, wide b) { return a > b ? a : b; }
SIMD_INLINE wide square_root(wide a) { return sqrtf(a); }
/* Moves a float's lower 16 bits into its upper 16, to unpack the second of two values that share the float. */
SIMD_INLINE wide low_half(wide a)
{
    const uint32_t bits = lobi_bits(a) << 16U;
    memcpy(&a, &bits, sizeof a);
    return a;
}
SIMD_INLINE wide magnitude(wide a) { return fabsf(a); }

typedef bool wide_mask;

SIMD_INLINE wide_mask at_most(wide a, wide b) { return a <= b; }
/* Whether the float's bit pattern equals `bits` exactly. */
SIMD_INLINE wide_mask has_bits(wide a, uint32_t bits) { return lobi_bits(a) == bits; }
SIMD_INLINE wide_mask both(wide_mask a, wide_mask b) { return a && b; }
SIMD_INLINE wide_mask either(wide_mask a, wide_mask b) { return a || b; }
SIMD_INLINE wide zero_unless(wide_mask mask, wide a) { return mask ? a : 0; }
SIMD_INLINE uint32_t lane_bits(wide_mask mask) { return mask; } /* one bit for each lane */

/* Transposes four floats from each of LANES records, `stride` bytes apart, into four wides. Storing reverses that. */
SIMD_INLINE void load_records(const char *from, size_t stride, wide *four)
{
    (void)stride;
    memcpy(four, from, 4 * sizeof *four);
}

SIMD_INLINE void store_records(char *to, size_t stride, const wide *four)
{
    (void)stride;
    memcpy(to, four, 4 * sizeof *four);
}
