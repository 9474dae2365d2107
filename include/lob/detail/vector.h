/* Double-precision vectors. Not API. */
#ifndef LOBI_VECTOR_H
#define LOBI_VECTOR_H

#include "../vec3.h"
#include "scalar.h"

typedef struct lobi_vec {
    double x, y, z;
} lobi_vec;

LOBI_INLINE lobi_vec lobi_xyz(double x, double y, double z)
{
    const lobi_vec vector = {x, y, z};
    return vector;
}

LOBI_INLINE lobi_vec lobi_zero(void) { return lobi_xyz(0, 0, 0); }

LOBI_INLINE lobi_vec lobi_widen(lob_vec3 v) { return lobi_xyz((double)v.x, (double)v.y, (double)v.z); }

/* Rounds to floats. The vector must fit in them; lobi_to_vec3 takes one that may not. */
LOBI_INLINE lob_vec3 lobi_round(lobi_vec v)
{
    const lob_vec3 rounded = {lobi_to_float(v.x), lobi_to_float(v.y), lobi_to_float(v.z)};
    return rounded;
}

LOBI_INLINE lobi_vec lobi_add(lobi_vec a, lobi_vec b) { return lobi_xyz(a.x + b.x, a.y + b.y, a.z + b.z); }

LOBI_INLINE lobi_vec lobi_sub(lobi_vec a, lobi_vec b) { return lobi_xyz(a.x - b.x, a.y - b.y, a.z - b.z); }

LOBI_INLINE lobi_vec lobi_scale(lobi_vec v, double factor)
{
    return lobi_xyz(v.x * factor, v.y * factor, v.z * factor);
}

LOBI_INLINE lobi_vec lobi_add_scaled(lobi_vec a, lobi_vec b, double factor)
{
    return lobi_add(a, lobi_scale(b, factor));
}

LOBI_INLINE double lobi_dot(lobi_vec a, lobi_vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

LOBI_INLINE lobi_vec lobi_cross(lobi_vec a, lobi_vec b)
{
    return lobi_xyz(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

LOBI_INLINE double lobi_length2(lobi_vec v) { return lobi_dot(v, v); }

LOBI_INLINE double lobi_length(lobi_vec v) { return lobi_sqrt(lobi_length2(v)); }

/* Returns the L1 norm: a cheap upper bound on the length, and at most sqrt(3) times too large. */
LOBI_INLINE double lobi_l1_norm(lobi_vec v) { return fabs(v.x) + fabs(v.y) + fabs(v.z); }

LOBI_INLINE bool lobi_is_zero(lobi_vec v) { return lobi_l1_norm(v) == 0; }

LOBI_INLINE bool lobi_fits_float(lobi_vec v)
{
    return fabs(v.x) <= LOBI_FLOAT_MAX && fabs(v.y) <= LOBI_FLOAT_MAX && fabs(v.z) <= LOBI_FLOAT_MAX;
}

/* Rounds to floats, and clamps each component to the range of a float. */
LOBI_INLINE lob_vec3 lobi_to_vec3(lobi_vec v)
{
    const lob_vec3 saturated = {lobi_saturate(v.x), lobi_saturate(v.y), lobi_saturate(v.z)};
    return saturated;
}

LOBI_INLINE lobi_vec lobi_unit_or(lobi_vec v, lobi_vec fallback)
{
    const double square = lobi_length2(v);
    return square >= DBL_MIN && square <= DBL_MAX ? lobi_scale(v, lobi_sqrt(square) * (1 / square)) : fallback;
}

/* Normalises `v`. Returns +x if its squared length is zero, underflows or overflows. */
LOBI_INLINE lobi_vec lobi_unit(lobi_vec v) { return lobi_unit_or(v, lobi_xyz(1, 0, 0)); }

/* Returns the part of `v` that is perpendicular to `axis`, which is a unit vector or zero. */
LOBI_INLINE lobi_vec lobi_perp_part(lobi_vec v, lobi_vec axis) { return lobi_add_scaled(v, axis, -lobi_dot(v, axis)); }

#endif
