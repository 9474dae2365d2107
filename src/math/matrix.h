/* A 3 x 3 matrix, for Newton's method. */
#ifndef LOBI_MATH_MATRIX_H
#define LOBI_MATH_MATRIX_H

#include "../library.h"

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
    return fabs(determinant) > LOBI_LEAST_LENGTH ? lobi_scale(scaled, 1 / determinant) : lobi_zero();
}

#endif
