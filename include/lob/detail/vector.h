/* Double-precision vectors. Not API. */
#ifndef LOB_DETAIL_VECTOR_H
#define LOB_DETAIL_VECTOR_H

#include "../vec3.h"
#include "scalar.h"

typedef struct lob_detail_vec {
    double x, y, z;
} lob_detail_vec;

LOB_DETAIL_INLINE lob_detail_vec lob_detail_xyz(double x, double y, double z)
{
    const lob_detail_vec vector = {x, y, z};
    return vector;
}

LOB_DETAIL_INLINE lob_detail_vec lob_detail_zero(void) { return lob_detail_xyz(0, 0, 0); }

LOB_DETAIL_INLINE lob_detail_vec lob_detail_widen(lob_vec3 v)
{
    return lob_detail_xyz((double)v.x, (double)v.y, (double)v.z);
}

/* For a vector known to fit in floats. */
LOB_DETAIL_INLINE lob_vec3 lob_detail_round(lob_detail_vec v)
{
    const lob_vec3 rounded = {lob_detail_to_float(v.x), lob_detail_to_float(v.y), lob_detail_to_float(v.z)};
    return rounded;
}

LOB_DETAIL_INLINE lob_detail_vec lob_detail_add(lob_detail_vec a, lob_detail_vec b)
{
    return lob_detail_xyz(a.x + b.x, a.y + b.y, a.z + b.z);
}

LOB_DETAIL_INLINE lob_detail_vec lob_detail_sub(lob_detail_vec a, lob_detail_vec b)
{
    return lob_detail_xyz(a.x - b.x, a.y - b.y, a.z - b.z);
}

LOB_DETAIL_INLINE lob_detail_vec lob_detail_scale(lob_detail_vec v, double factor)
{
    return lob_detail_xyz(v.x * factor, v.y * factor, v.z * factor);
}

/* a + b * factor */
LOB_DETAIL_INLINE lob_detail_vec lob_detail_add_scaled(lob_detail_vec a, lob_detail_vec b, double factor)
{
    return lob_detail_add(a, lob_detail_scale(b, factor));
}

LOB_DETAIL_INLINE double lob_detail_dot(lob_detail_vec a, lob_detail_vec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LOB_DETAIL_INLINE lob_detail_vec lob_detail_cross(lob_detail_vec a, lob_detail_vec b)
{
    return lob_detail_xyz(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

LOB_DETAIL_INLINE double lob_detail_square(lob_detail_vec v) { return lob_detail_dot(v, v); }

LOB_DETAIL_INLINE double lob_detail_length(lob_detail_vec v) { return lob_detail_sqrt(lob_detail_square(v)); }

/* Between one and sqrt(3) lengths, without a square root. */
LOB_DETAIL_INLINE double lob_detail_size(lob_detail_vec v) { return fabs(v.x) + fabs(v.y) + fabs(v.z); }

LOB_DETAIL_INLINE bool lob_detail_is_zero(lob_detail_vec v) { return lob_detail_size(v) == 0; }

LOB_DETAIL_INLINE bool lob_detail_fits_float(lob_detail_vec v)
{
    return fabs(v.x) <= LOB_DETAIL_FLOAT_MAX && fabs(v.y) <= LOB_DETAIL_FLOAT_MAX && fabs(v.z) <= LOB_DETAIL_FLOAT_MAX;
}

/* Rounds to floats, saturating. */
LOB_DETAIL_INLINE lob_vec3 lob_detail_narrow(lob_detail_vec v)
{
    const lob_vec3 saturated = {lob_detail_saturate(v.x), lob_detail_saturate(v.y), lob_detail_saturate(v.z)};
    return saturated;
}

LOB_DETAIL_INLINE lob_detail_vec lob_detail_unit_or(lob_detail_vec v, lob_detail_vec fallback)
{
    const double square = lob_detail_square(v);
    return square >= DBL_MIN && square <= DBL_MAX ? lob_detail_scale(v, lob_detail_sqrt(square) * (1 / square))
                                                  : fallback;
}

/* +x where there is no direction. */
LOB_DETAIL_INLINE lob_detail_vec lob_detail_unit(lob_detail_vec v)
{
    return lob_detail_unit_or(v, lob_detail_xyz(1, 0, 0));
}

/* The part of `v` that is square to `axis`, which is unit or zero. */
LOB_DETAIL_INLINE lob_detail_vec lob_detail_flatten(lob_detail_vec v, lob_detail_vec axis)
{
    return lob_detail_add_scaled(v, axis, -lob_detail_dot(v, axis));
}

#endif
