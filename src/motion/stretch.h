/* The next leg of a body, as if nothing were in its way. */
#ifndef LOBI_MOTION_STRETCH_H
#define LOBI_MOTION_STRETCH_H

#include "integrator.h"

typedef struct lobi_stretch {
    lobi_leg leg;
    lobi_state end;
    bool exact; /* the leg is the motion itself, and not a fit to it */
} lobi_stretch;

/* What one leg hands on to the next. */
typedef struct lobi_effort {
    double span, growth; /* how long the last leg might have lasted, or 0; and that over the one before */
    int32_t steps_left;
    bool hasty; /* steps cost more than legs do: a leg that fits is not tried again longer */
} lobi_effort;

/* It ends at `until` at the latest. Fails if the steps run out. */
bool lobi_next_stretch(const lobi_forces *forces, const lobi_state *start, double until, lobi_effort *effort,
                       lobi_stretch *stretch);

/* The state at a time within the stretch. Its position is the leg's, so that the next leg joins it. */
lobi_state lobi_state_on(const lobi_forces *forces, const lobi_state *start, const lobi_stretch *stretch, double time,
                         lobi_effort *effort);

#endif
