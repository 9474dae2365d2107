/* Finds the times at which an equation in a pair's motion holds, where the contact search does not apply. It samples
 * the equation to bracket a root, and refines the bracket by Chandrupatla's method. */
#ifndef LOBI_MATH_ROOTS_H
#define LOBI_MATH_ROOTS_H

#include "../library.h"

/* Returns the equation's error at a moment, as a signed length. */
typedef double lobi_residual_fn(const void *context, const lobi_moment *now);

typedef struct lobi_equation {
    const lobi_pair *pair;
    lobi_residual_fn *residual;
    const void *context;
    double acceleration;  /* shortens strides, for a residual that depends on gravity that cancels in the pair */
    const lobi_vec *axis; /* NULL, or a unit axis: the residual changes sharply where the pair passes near it */
    bool has_kinks;       /* the residual's slope jumps in other places too, so all strides are short */
} lobi_equation;

typedef struct lobi_sample {
    double time, value;
} lobi_sample;

/* Three samples in time order. They form a dip if the middle one is nearest to zero; a dip can hide two roots. */
typedef struct lobi_dip {
    lobi_sample left, bottom, right;
} lobi_dip;

lobi_sample lobi_evaluate(const lobi_equation *equation, double time);

/* Returns the time to the next sample: the pair's offset changes by at most about half. LOBI_NEVER if it is still. */
double lobi_sample_stride(const lobi_equation *equation, const lobi_moment *now);

/* Refines a bracketed root past float precision. Returns the end of the final bracket that has the sign of `beyond`. */
double lobi_refine_root(const lobi_equation *equation, lobi_sample before, lobi_sample beyond);

/* Golden-section search for the value nearest to zero: the next time to sample, and the dip after that sample. */
double lobi_golden_time(const lobi_dip *dip);
lobi_dip lobi_narrow_dip(lobi_dip dip, lobi_sample trial);

/* Given the last three samples of a search, returns the root between the last two as `from`, or the two roots in their
 * dip as `from` and `until`. A missing root is LOBI_NEVER. A bottom within `tolerance` of zero counts as one root. */
lobi_window lobi_roots_among(const lobi_equation *equation, lobi_dip dip, double tolerance);

/* Returns the first root in the window, or LOBI_NEVER. It samples forward, and searches every dip that it passes. */
double lobi_sampled_root(const lobi_equation *equation, lobi_window window);

#endif
