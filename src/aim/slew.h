/* How long a mount needs to come round to a shot that moves while it waits. */
#ifndef LOBI_AIM_SLEW_H
#define LOBI_AIM_SLEW_H

#include "trial.h"

/* The signed times that the two axes need to turn, for a shot that leaves at `time`. */
typedef struct lobi_slew {
    double time, yaw, pitch;
} lobi_slew;

/* At the gunner's launch time. */
lobi_slew lobi_slew_of(const lobi_gunner *gunner, const lobi_angles *angles);

/* Positive if the mount is not there in time. */
static inline double lobi_lateness(const lobi_slew *s) { return lobi_max(fabs(s->yaw), fabs(s->pitch)) - s->time; }

/* The target's velocity past the gun, over its distance. Its length bounds how fast the target's bearing swings. */
lobi_vec lobi_bearing_rate(const lobi_gunner *gunner, const lobi_mark *mark);

/* How much later, or sooner, to try next, so as to be there with `spare` time. At first, `before` is `now`. */
double lobi_slew_step(const lobi_gunner *gunner, const lobi_mark *mark, const lobi_slew *before, const lobi_slew *now,
                      double spare);

#endif
