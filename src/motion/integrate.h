/* Follows a body whose motion is no single curve, by the game's own ticks or by Runge-Kutta steps, and fits legs to
 * what it finds. */
#ifndef LOBI_MOTION_INTEGRATE_H
#define LOBI_MOTION_INTEGRATE_H

#include "dynamics.h"
#include "fit.h"

enum { LOBI_SAMPLE_GAPS = 12 };

typedef struct lobi_samples {
    lobi_point points[LOBI_SAMPLE_GAPS + 1]; /* in time order; if it is ticked, at ticks */
    lobi_state end;
    bool halted; /* the forces jump before the end, as where a slip stops: `end.time` says when */
} lobi_samples;

static inline bool lobi_is_ticked(const lobi_forces *forces)
{
    return forces->dt > 0 && forces->footing.hold == LOBI_FLYING;
}

/* Follows it for `duration`; if it is ticked, the points go on to the next whole tick. It takes its steps from
 * `steps_left`, and fails if they run out or the motion overflows. */
bool lobi_integrate(const lobi_forces *forces, const lobi_state *start, double duration, int32_t *steps_left,
                    lobi_samples *samples);

/* The same in one Runge-Kutta step, however long, unless it is ticked. It sets only the samples' end. */
bool lobi_integrate_once(const lobi_forces *forces, const lobi_state *start, double duration, int32_t *steps_left,
                         lobi_samples *samples);

/* Whether its velocity will stay as it is; and then in `velocity`, how fast its position changes. */
bool lobi_is_steady(const lobi_forces *forces, const lobi_state *state, lobi_vec *velocity);

/* Per second: how quickly the forces change. */
double lobi_stiffness(const lobi_forces *forces, const lobi_state *state);

/* ---- The next leg of a body, as if nothing were in its way ---- */

typedef struct lobi_next {
    lobi_leg leg;
    lobi_state end;
    bool exact; /* the leg is the motion itself, and not a fit to it */
} lobi_next;

/* The step size control that one leg hands on to the next. */
typedef struct lobi_stepper {
    double span, growth; /* how long the last leg might have lasted, or 0; and that over the one before */
    int32_t steps_left;
    double longest; /* that the next fitted leg may last; 0: no limit */
    bool hasty;     /* steps cost more than legs do: a leg that fits is not tried again longer */
} lobi_stepper;

/* It ends by `until`, and by the end of the burn. Fails if the steps run out. */
bool lobi_next_leg(const lobi_forces *forces, const lobi_state *start, double until, lobi_stepper *stepper,
                   lobi_next *next);

/* The state at a time within the next. Its position is the leg's, so that the next leg joins it. `normal` is that of a
 * still surface which the leg meets then, or zero. */
lobi_state lobi_state_on(const lobi_forces *forces, const lobi_state *start, const lobi_next *next, double time,
                         lobi_vec normal, lobi_stepper *stepper);

#endif
