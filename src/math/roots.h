/* Roots of an equation in a pair's motion, by sampling and Chandrupatla's method: for those that are not a contact. */
#ifndef LOBI_MATH_ROOTS_H
#define LOBI_MATH_ROOTS_H

#include "../library.h"

/* A length that is zero when the equation holds. */
typedef double lobi_residual(const void *context, const lobi_moment *now);

typedef struct lobi_equation {
    const lobi_pair *pair;
    lobi_residual *residual;
    const void *context;
    double pull;          /* an acceleration that the residual depends on, even if it cancels in the pair */
    const lobi_vec *axis; /* if the residual turns sharply where the pair passes this unit axis; or NULL */
    bool kinked;          /* the residual has sharp turns of its own, so strides are short */
} lobi_equation;

typedef struct lobi_sample {
    double time, value;
} lobi_sample;

/* Three samples in time order. */
typedef struct lobi_dip {
    lobi_sample left, bottom, right;
} lobi_dip;

lobi_sample lobi_evaluate(const lobi_equation *equation, double time);

/* A time in which the pair's offset changes by no more than about half. LOBI_NEVER if it never does. */
double lobi_stride(const lobi_equation *equation, const lobi_moment *now);

/* The root between two samples of opposite sign, to far more than a float, on the side of `beyond`. */
double lobi_refine_root(const lobi_equation *equation, lobi_sample before, lobi_sample beyond);

/* A step of golden section: where to look next, and the dip with what was found there. The least is that nearest 0. */
double lobi_golden_time(const lobi_dip *dip);
lobi_dip lobi_narrowed(lobi_dip dip, lobi_sample trial);

/* For the last three samples of a stride: the root between the last two, or the two in their dip, or else LOBI_NEVER. A
 * bottom within `tolerance` of zero is a graze, and counts as one. */
lobi_window lobi_roots_among(const lobi_equation *equation, lobi_dip dip, double tolerance);

/* The first root in the window, or LOBI_NEVER. It strides forward, and looks into every dip on the way. */
double lobi_sampled_root(const lobi_equation *equation, lobi_window window);

#endif
