/* Follows a body whose motion is no single curve: by the game's own ticks, or else by Runge-Kutta steps. */
#ifndef LOBI_MOTION_INTEGRATOR_H
#define LOBI_MOTION_INTEGRATOR_H

#include "fit.h"
#include "forces.h"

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

/* Whether its velocity will stay as it is; and then in `velocity`, how fast its position changes. */
bool lobi_is_steady(const lobi_forces *forces, const lobi_state *state, lobi_vec *velocity);

/* Per second: how quickly the forces change. */
double lobi_stiffness(const lobi_forces *forces, const lobi_state *state);

#endif
