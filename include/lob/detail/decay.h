/* Exponential decay and its two integrals, without libm, so that every platform gets the same bits. Not API. */
#ifndef LOBI_DECAY_H
#define LOBI_DECAY_H

#include "scalar.h"

/* The three factors that solve dv/dt = acceleration - drag * v after a time t. */
typedef struct lobi_decay {
    double kept;  /* e^(-drag t): the fraction of the starting velocity that is left */
    double coast; /* the integral of kept: displacement per unit of starting velocity; t in a vacuum */
    double fall;  /* the integral of coast: displacement per unit of acceleration; t^2 / 2 in a vacuum */
} lobi_decay;

/* Returns (e^x - 1 - x) / x^2 for |x| <= 0.35: a Taylor series, in Estrin's scheme so that its multiplies overlap. */
LOBI_INLINE double lobi_exp_tail(double x)
{
    const double x2 = x * x;
    const double x4 = x2 * x2;
    const double low = (1.0 / 2 + x * (1.0 / 6)) + x2 * (1.0 / 24 + x * (1.0 / 120));
    const double middle = (1.0 / 720 + x * (1.0 / 5040)) + x2 * (1.0 / 40320 + x * (1.0 / 362880));
    const double high = (1.0 / 3628800 + x * (1.0 / 39916800)) + x2 * (1.0 / 479001600 + x * (1.0 / 6227020800.0));
    return low + x4 * middle + x4 * x4 * high;
}

/* Returns e^x. It is 0 below e^-100, because subnormals are slow, and stops at e^250, which overflows any float. */
static inline double lobi_exp(double x)
{
    if (!(x >= -100)) {
        return 0;
    }
    const double capped = lobi_min(x, 250);
    const int32_t exponent = (int32_t)(capped * 1.4426950408889634 + 1023.5);
    const double doublings = (double)(exponent - 1023);
    /* Cody-Waite reduction: ln 2 is split in two, and the first part is short enough for an exact product. */
    const double rest = (capped - doublings * 0.693145751953125) - doublings * 1.4286068203094173e-6;
    const uint64_t bits = (uint64_t)exponent << 52U;
    double power_of_two;
    memcpy(&power_of_two, &bits, sizeof power_of_two);
    return (1 + rest + rest * rest * lobi_exp_tail(rest)) * power_of_two;
}

LOBI_NOINLINE lobi_decay lobi_decay_with_drag(double drag, double time)
{
    const double exponent = -drag * time;
    lobi_decay decay;
    if (fabs(exponent) <= 0.35) { /* the formulas below would lose digits by cancellation */
        decay.fall = time * time * lobi_exp_tail(exponent);
        decay.coast = time - drag * decay.fall;
        decay.kept = 1 - drag * decay.coast;
    } else {
        const double time_constant = 1 / drag;
        decay.kept = lobi_exp(exponent);
        decay.coast = (1 - decay.kept) * time_constant;
        decay.fall = (time - decay.coast) * time_constant;
    }
    return decay;
}

LOBI_INLINE lobi_decay lobi_decay_after(double drag, double time)
{
    if (drag > 0) {
        return lobi_decay_with_drag(drag, time);
    }
    const lobi_decay vacuum = {1, time, 0.5 * time * time};
    return vacuum;
}

#endif
