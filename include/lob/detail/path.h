/* The curve that every leg of a path follows: constant acceleration under linear drag. Not API. */
#ifndef LOBI_PATH_H
#define LOBI_PATH_H

#include "decay.h"
#include "vector.h"

/* x(t) = position + velocity * coast(t) + acceleration * fall(t) */
typedef struct lobi_curve {
    lobi_vec position, velocity, acceleration;
    double drag;
} lobi_curve;

LOBI_INLINE lobi_curve lobi_line(lobi_vec position, lobi_vec velocity)
{
    const lobi_curve line = {position, velocity, {0, 0, 0}, 0};
    return line;
}

LOBI_INLINE lobi_vec lobi_position(const lobi_curve *curve, lobi_decay decay)
{
    return lobi_add_scaled(lobi_add_scaled(curve->position, curve->velocity, decay.coast), curve->acceleration,
                           decay.fall);
}

LOBI_INLINE lobi_vec lobi_velocity(const lobi_curve *curve, lobi_decay decay)
{
    return lobi_add_scaled(lobi_scale(curve->velocity, decay.kept), curve->acceleration, decay.coast);
}

/* Returns the "bend": the net acceleration at time 0, drag included. It only decays: x''(t) = bend * kept(t). */
LOBI_INLINE lobi_vec lobi_bend(const lobi_curve *curve)
{
    return lobi_add_scaled(curve->acceleration, curve->velocity, -curve->drag);
}

/* Returns the curve with its time 0 moved to `time`. */
LOBI_INLINE lobi_curve lobi_curve_after(const lobi_curve *curve, double time)
{
    const lobi_decay decay = lobi_decay_after(curve->drag, time);
    const lobi_curve later = {lobi_position(curve, decay), lobi_velocity(curve, decay), curve->acceleration,
                              curve->drag};
    return later;
}

#endif
