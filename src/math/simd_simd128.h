/* Four lanes, for WebAssembly built with -msimd128. Included by simd_four.h alone. */

typedef v128_t wide;

SIMD_INLINE wide load(const float *from) { return wasm_v128_load(from); }
SIMD_INLINE wide splat(float value) { return wasm_f32x4_splat(value); }
SIMD_INLINE wide add(wide a, wide b) { return wasm_f32x4_add(a, b); }
SIMD_INLINE wide sub(wide a, wide b) { return wasm_f32x4_sub(a, b); }
SIMD_INLINE wide mul(wide a, wide b) { return wasm_f32x4_mul(a, b); }
SIMD_INLINE wide divide(wide a, wide b) { return wasm_f32x4_div(a, b); }
/* With swapped operands, pmin and pmax match the scalar versions exactly, and are one instruction each on x86. */
SIMD_INLINE wide lesser(wide a, wide b) { return wasm_f32x4_pmin(b, a); }
SIMD_INLINE wide greater(wide a, wide b) { return wasm_f32x4_pmax(b, a); }
SIMD_INLINE wide square_root(wide a) { return wasm_f32x4_sqrt(a); }
SIMD_INLINE wide low_half(wide a) { return wasm_i32x4_shl(a, 16); }
SIMD_INLINE wide magnitude(wide a) { return wasm_f32x4_abs(a); }

typedef v128_t wide_mask;

SIMD_INLINE wide_mask at_most(wide a, wide b) { return wasm_f32x4_le(a, b); }
SIMD_INLINE wide_mask has_bits(wide a, uint32_t bits) { return wasm_i32x4_eq(a, wasm_u32x4_splat(bits)); }
SIMD_INLINE wide_mask both(wide_mask a, wide_mask b) { return wasm_v128_and(a, b); }
SIMD_INLINE wide_mask either(wide_mask a, wide_mask b) { return wasm_v128_or(a, b); }
SIMD_INLINE wide zero_unless(wide_mask mask, wide a) { return wasm_v128_and(mask, a); }
SIMD_INLINE uint32_t lane_bits(wide_mask mask) { return wasm_i32x4_bitmask(mask); }

SIMD_INLINE void SIMD(transpose)(const wide *rows, wide *columns)
{
    const wide pairs[4] = {
        wasm_i32x4_shuffle(rows[0], rows[1], 0, 4, 1, 5), wasm_i32x4_shuffle(rows[0], rows[1], 2, 6, 3, 7),
        wasm_i32x4_shuffle(rows[2], rows[3], 0, 4, 1, 5), wasm_i32x4_shuffle(rows[2], rows[3], 2, 6, 3, 7)};
    columns[0] = wasm_i64x2_shuffle(pairs[0], pairs[2], 0, 2);
    columns[1] = wasm_i64x2_shuffle(pairs[0], pairs[2], 1, 3);
    columns[2] = wasm_i64x2_shuffle(pairs[1], pairs[3], 0, 2);
    columns[3] = wasm_i64x2_shuffle(pairs[1], pairs[3], 1, 3);
}
