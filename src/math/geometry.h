/* Directions, rotations and 3 x 3 matrices. */
#ifndef LOBI_MATH_GEOMETRY_H
#define LOBI_MATH_GEOMETRY_H

#include "elementary.h"

/* Normalises a plane's normal. Zero, which means that there is no plane, stays zero. */
static inline lobi_vec lobi_plane_normal(lob_vec3 normal) { return lobi_unit_or(lobi_widen(normal), lobi_zero()); }

/* Rotates `v` about a unit axis, by Rodrigues' formula. */
static inline lobi_vec lobi_rotate(lobi_vec v, lobi_vec axis, lobi_sincos angle)
{
    const lobi_vec cosine_part = lobi_add_scaled(v, lobi_perp_part(v, axis), angle.cosine - 1);
    return lobi_add_scaled(cosine_part, lobi_cross(axis, v), angle.sine);
}

/* Returns a unit vector perpendicular to `axis`, which is unit or zero. The same axis always gives the same vector. */
lobi_vec lobi_perpendicular(lobi_vec axis);

/* Whether `v` is zero or parallel to `axis`, within float rounding. `axis` is unit or zero. */
bool lobi_is_parallel(lobi_vec v, lobi_vec axis);

/* Returns the unit vector that is perpendicular to `velocity` and `up`, and points most nearly along `offset`. `up` is
 * unit or zero. If the offset's sideways part is within `dead_zone`, it picks a fixed side, which cannot flicker. */
lobi_vec lobi_sideways(lobi_vec offset, lobi_vec velocity, lobi_vec up, double dead_zone);

static inline bool lobi_is_point(const lob_shape *shape) { return lobi_is_sphere(shape) && shape->radius == 0; }

/* Returns how far a shape extends from its centre along a unit direction: its support function. */
double lobi_extent_along(const lob_shape *shape, lobi_vec direction);

/* Returns the world axis, positive or negative, that is nearest to a direction. */
lobi_vec lobi_snap_to_axis(lobi_vec direction);

/* Returns the world axis of the smallest component of `v`, z on a tie: the likely normal of a 2D game's plane. */
lobi_vec lobi_flattest_axis(lobi_vec v);

/* Each returns one of `count` evenly spread directions: around an axis, starting opposite `first`; or over the whole
 * sphere, on a Fibonacci spiral. */
lobi_vec lobi_ring_direction(lobi_vec first, lobi_vec axis, int32_t index, int32_t count);
lobi_vec lobi_sphere_direction(int32_t index, int32_t count);

/* A 3 x 3 matrix, stored as its columns. */
typedef struct lobi_matrix {
    lobi_vec x, y, z;
} lobi_matrix;

LOBI_INLINE lobi_matrix lobi_diagonal(double value)
{
    return (lobi_matrix){{value, 0, 0}, {0, value, 0}, {0, 0, value}};
}

LOBI_INLINE lobi_vec lobi_matrix_times(const lobi_matrix *m, lobi_vec v)
{
    return lobi_add_scaled(lobi_add_scaled(lobi_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

LOBI_INLINE lobi_matrix lobi_scale_matrix(const lobi_matrix *m, double factor)
{
    return (lobi_matrix){lobi_scale(m->x, factor), lobi_scale(m->y, factor), lobi_scale(m->z, factor)};
}

/* Returns factor * m + column * row^T. */
LOBI_INLINE lobi_matrix lobi_add_outer(const lobi_matrix *m, double factor, lobi_vec column, lobi_vec row)
{
    return (lobi_matrix){lobi_add_scaled(lobi_scale(m->x, factor), column, row.x),
                         lobi_add_scaled(lobi_scale(m->y, factor), column, row.y),
                         lobi_add_scaled(lobi_scale(m->z, factor), column, row.z)};
}

/* Solves m x = v by Cramer's rule. Returns zero if the matrix is singular. */
LOBI_INLINE lobi_vec lobi_solve_linear(const lobi_matrix *m, lobi_vec v)
{
    const lobi_vec first = lobi_cross(m->y, m->z);
    const double determinant = lobi_dot(first, m->x);
    const lobi_vec scaled = {lobi_dot(first, v), lobi_dot(lobi_cross(m->z, m->x), v),
                             lobi_dot(lobi_cross(m->x, m->y), v)};
    return fabs(determinant) > LOBI_MIN_LENGTH ? lobi_scale(scaled, 1 / determinant) : lobi_zero();
}

#endif
