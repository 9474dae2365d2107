/* The real roots of a quadratic. */
#ifndef LOB_QUADRATIC_H
#define LOB_QUADRATIC_H

#include "base.h"

typedef struct lob_roots {
    lob_status status; /* LOB_OK, LOB_NONE or LOB_EVERY_X */
    int32_t count;
    float x[2]; /* ascending */
} lob_roots;

/* Solves a x^2 + b x + c = 0, which is linear if a = 0. The count is exact and each root is within 1 ulp.
 * A double root counts once, and a root beyond float range is left out. */
LOB_CORE lob_roots lob_solve_quadratic(float a, float b, float c);

#include "detail/quadratic.h"

#endif
