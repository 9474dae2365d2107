/* The quadratic formula, without cancellation. The rest of <lob/quadratic.h>; not API. */
#ifndef LOBI_QUADRATIC_H
#define LOBI_QUADRATIC_H

LOBI_BEGIN_C

#include "scalar.h"

#ifndef LOB_LINK_CORE

static inline void lobi_add_root(lob_roots *roots, double root)
{
    if (fabs(root) <= LOBI_FLOAT_MAX) {
        roots->status = LOB_OK;
        roots->x[roots->count++] = root == 0 ? 0.0f : (float)root; /* never -0 */
    }
}

/* A product of two floats is exact in double, so the discriminant's sign is exact too. */
static inline void lobi_add_roots(lob_roots *roots, double a, double b, double c)
{
    const double discriminant = b * b - 4 * a * c;
    if (discriminant == 0) {
        lobi_add_root(roots, -0.5 * b / a);
    } else if (discriminant > 0) {
        /* Get one root from a sum of terms with the same sign, and the other from the roots' product, c / a. */
        const double spread = lobi_sqrt(discriminant);
        const double sum = -0.5 * (b < 0 ? b - spread : b + spread);
        lobi_add_root(roots, lobi_min(sum / a, c / sum));
        lobi_add_root(roots, lobi_max(sum / a, c / sum));
    }
}

LOB_CORE lob_roots lob_solve_quadratic(float a, float b, float c)
{
    lob_roots roots = {LOB_NONE, 0, {0, 0}};
    if (!lobi_finite(a) || !lobi_finite(b) || !lobi_finite(c)) {
        roots.status = LOB_NOT_FINITE;
    } else if (a != 0) {
        lobi_add_roots(&roots, (double)a, (double)b, (double)c);
    } else if (b != 0) {
        lobi_add_root(&roots, -(double)c / (double)b);
    } else if (c == 0) {
        roots.status = LOB_EVERY_X;
    }
    return roots;
}
#endif

LOBI_END_C

#endif
