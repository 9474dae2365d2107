/* Integrates a motion that has no closed form, by the game's own ticks or by fourth-order Runge-Kutta steps, and fits
 * legs to the samples. */
#ifndef LOBI_MOTION_INTEGRATE_H
#define LOBI_MOTION_INTEGRATE_H

#include "dynamics.h"
#include "fit.h"

enum { LOBI_SAMPLE_GAPS = 12 };

typedef struct lobi_samples {
    lobi_point points[LOBI_SAMPLE_GAPS + 1]; /* in time order; on whole ticks if the motion is ticked */
    lobi_state end;
    bool halted; /* the forces jump before the end, as when a slip stops: `end.time` says when */
} lobi_samples;

/* Only flight follows the game's ticks. Sliding and rolling are integrated in continuous time. */
static inline bool lobi_is_ticked(const lobi_forces *forces)
{
    return forces->dt > 0 && forces->footing.kind == LOBI_FLYING;
}

/* Integrates for `duration`. If the motion is ticked, the positions run on to the next whole tick. The work is charged
 * to `steps_left`. Returns false if the steps run out or the motion overflows. */
bool lobi_integrate(const lobi_forces *forces, const lobi_state *start, double duration, int32_t *steps_left,
                    lobi_samples *samples);

/* Like lobi_integrate, but unticked motion takes one Runge-Kutta step, however long. Only `samples->end` is valid. */
bool lobi_integrate_once(const lobi_forces *forces, const lobi_state *start, double duration, int32_t *steps_left,
                         lobi_samples *samples);

/* Returns whether the velocity has stopped changing. If so, `velocity` gets the position's rate of change. */
bool lobi_is_steady(const lobi_forces *forces, const lobi_state *state, lobi_vec *velocity);

/* Returns how quickly the forces change, per second. Step sizes scale with its inverse. */
double lobi_stiffness(const lobi_forces *forces, const lobi_state *state);

/* ---- next_leg.c: a body's next leg, ignoring obstacles ---- */

typedef struct lobi_predicted_leg {
    lobi_leg leg;
    lobi_state end;
    bool exact; /* the leg is the motion itself, and not a fit to it */
} lobi_predicted_leg;

/* The step size control that one leg hands on to the next. */
typedef struct lobi_stepper {
    double span, growth; /* the ideal duration of the last leg, or 0; and its ratio to the one before */
    int32_t steps_left;
    double longest; /* the longest that the next fitted leg may last; 0: no limit */
    bool hasty;     /* accept the first leg that fits, which takes less work but gives more legs */
} lobi_stepper;

/* Finds the next leg, which ends by `until` and by burnout. Returns false if no leg fits, as when the steps run out. */
bool lobi_next_leg(const lobi_forces *forces, const lobi_state *start, double until, lobi_stepper *stepper,
                   lobi_predicted_leg *next);

/* Returns the state at a time within `next`. The position is taken from the leg, so that the following leg joins it.
 * `normal` is that of a stationary surface which the leg hits at that time, or zero. */
lobi_state lobi_state_on(const lobi_forces *forces, const lobi_state *start, const lobi_predicted_leg *next,
                         double time, lobi_vec normal, lobi_stepper *stepper);

#endif
