/* Unit vectors that are square to others, and turns about them. */
#ifndef LOBI_MATH_DIRECTIONS_H
#define LOBI_MATH_DIRECTIONS_H

#include "elementary.h"

/* A plane's unit normal, or zero for no plane. */
static inline lobi_vec lobi_plane_normal(lob_vec3 normal) { return lobi_unit_or(lobi_widen(normal), lobi_zero()); }

/* `v` turned about a unit axis. */
static inline lobi_vec lobi_rotate(lobi_vec v, lobi_vec axis, lobi_sincos angle)
{
    const lobi_vec level = lobi_add_scaled(v, lobi_flatten(v, axis), angle.cosine - 1);
    return lobi_add_scaled(level, lobi_cross(axis, v), angle.sine);
}

/* A fixed unit vector that is square to `axis`, which is unit or zero. */
lobi_vec lobi_square_to(lobi_vec axis);

/* Whether `v` is zero, or but for rounding parallel to `axis`, which is unit or zero. */
bool lobi_is_along(lobi_vec v, lobi_vec axis);

/* The unit vector nearest to `offset` that is square to `velocity` and to `up`, which is unit or zero. It is a fixed
 * one if the offset reaches no further that way than `dead_zone`. */
lobi_vec lobi_sideways(lobi_vec offset, lobi_vec velocity, lobi_vec up, double dead_zone);

#endif
