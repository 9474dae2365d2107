/* The real roots of a quadratic. */
#ifndef LOB_QUADRATIC_H
#define LOB_QUADRATIC_H

#include "base.h"

typedef struct lob_roots {
    lob_status status;
    int32_t count; /* of distinct real roots: 0, 1 or 2 */
    float x[2];    /* the roots, the smaller first */
} lob_roots;

/* Solves a x^2 + b x + c = 0, also if `a` is 0. The count of roots is exact, and each root is correct to within one
 * step of a float.
 *
 * LOB_OK: there is one root, or two.
 * LOB_NONE: there is no real root that fits in a float.
 * LOB_EVERY_X: a, b and c are all 0. */
LOB_CORE lob_roots lob_solve_quadratic(float a, float b, float c);

#include "detail/quadratic.h"

#endif
