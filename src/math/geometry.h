/* Directions, turns and 3 x 3 matrices. */
#ifndef LOBI_MATH_GEOMETRY_H
#define LOBI_MATH_GEOMETRY_H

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

static inline bool lobi_is_point(const lob_shape *shape) { return lobi_is_sphere(shape) && shape->radius == 0; }

/* How far a shape reaches from its centre along a unit direction. */
double lobi_extent_along(const lob_shape *shape, lobi_vec direction);

/* The world's axis, with its sign, that is nearest to a direction. */
lobi_vec lobi_snap_to_axis(lobi_vec direction);

/* The world's axis that a vector has least of, with z first: the normal of the plane that a 2D game most likely has. */
lobi_vec lobi_flattest_axis(lobi_vec v);

/* Directions that are spread evenly: round an axis, starting opposite `first`; and over the sphere, by Fibonacci's
 * spiral. */
lobi_vec lobi_ring_direction(lobi_vec first, lobi_vec axis, int32_t index, int32_t count);
lobi_vec lobi_sphere_direction(int32_t index, int32_t count);

/* Columns: what becomes of each axis. */
typedef struct lobi_matrix {
    lobi_vec x, y, z;
} lobi_matrix;

LOBI_INLINE lobi_matrix lobi_diagonal(double value)
{
    return (lobi_matrix){{value, 0, 0}, {0, value, 0}, {0, 0, value}};
}

LOBI_INLINE lobi_vec lobi_times(const lobi_matrix *m, lobi_vec v)
{
    return lobi_add_scaled(lobi_add_scaled(lobi_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

LOBI_INLINE lobi_matrix lobi_scale_matrix(const lobi_matrix *m, double factor)
{
    return (lobi_matrix){lobi_scale(m->x, factor), lobi_scale(m->y, factor), lobi_scale(m->z, factor)};
}

/* factor m + column row^T */
LOBI_INLINE lobi_matrix lobi_add_outer(const lobi_matrix *m, double factor, lobi_vec column, lobi_vec row)
{
    return (lobi_matrix){lobi_add_scaled(lobi_scale(m->x, factor), column, row.x),
                         lobi_add_scaled(lobi_scale(m->y, factor), column, row.y),
                         lobi_add_scaled(lobi_scale(m->z, factor), column, row.z)};
}

/* The x with m x = v, by Cramer's rule; zero if there is no single one. */
LOBI_INLINE lobi_vec lobi_solve_linear(const lobi_matrix *m, lobi_vec v)
{
    const lobi_vec first = lobi_cross(m->y, m->z);
    const double determinant = lobi_dot(first, m->x);
    const lobi_vec scaled = {lobi_dot(first, v), lobi_dot(lobi_cross(m->z, m->x), v),
                             lobi_dot(lobi_cross(m->x, m->y), v)};
    return fabs(determinant) > LOBI_MIN_LENGTH ? lobi_scale(scaled, 1 / determinant) : lobi_zero();
}

#endif
