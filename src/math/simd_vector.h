/* 3D vectors with one vector in each lane, for every back end. Included by simd_each.h alone. */

typedef struct wide_vec {
    wide x, y, z;
} wide_vec;

SIMD_INLINE wide add_product(wide a, wide b, wide factor) { return add(a, mul(b, factor)); }

SIMD_INLINE wide_vec vec_at(const wide *three) { return (wide_vec){three[0], three[1], three[2]}; }

SIMD_INLINE wide_vec vec_add(wide_vec a, wide_vec b) { return (wide_vec){add(a.x, b.x), add(a.y, b.y), add(a.z, b.z)}; }

SIMD_INLINE wide_vec vec_sub(wide_vec a, wide_vec b) { return (wide_vec){sub(a.x, b.x), sub(a.y, b.y), sub(a.z, b.z)}; }

SIMD_INLINE wide_vec vec_scale(wide_vec v, wide factor)
{
    return (wide_vec){mul(v.x, factor), mul(v.y, factor), mul(v.z, factor)};
}

SIMD_INLINE wide_vec vec_add_scaled(wide_vec a, wide_vec b, wide factor) { return vec_add(a, vec_scale(b, factor)); }

SIMD_INLINE wide vec_dot(wide_vec a, wide_vec b) { return add(add(mul(a.x, b.x), mul(a.y, b.y)), mul(a.z, b.z)); }
