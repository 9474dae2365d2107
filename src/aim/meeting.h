/* When the wavefront of all shots at one speed meets a target. */
#ifndef LOBI_AIM_MEETING_H
#define LOBI_AIM_MEETING_H

#include "../math/minima.h"
#include "../motion/path.h"
#include "launcher.h"

typedef struct lobi_meeting {
    double flight; /* LOBI_NEVER if there is none */
    int32_t leg;
} lobi_meeting;

#define LOBI_NO_MEETING ((lobi_meeting){LOBI_NEVER, 0})

/* A target's leg as the launcher sees it: both its curve and its window count from when the shot leaves. The window is
 * empty if the leg is over by then. */
LOBI_INLINE lobi_leg lobi_leg_in_flight(const lobi_launch *launch, const lobi_path *path, int32_t index)
{
    const lobi_leg leg = lobi_leg_of(path, index);
    const lobi_window flight = {lobi_max(leg.window.from - launch->delay, 0), leg.window.until - launch->delay};
    return (lobi_leg){lobi_curve_from(&leg, launch->delay), flight, NULL};
}

/* The first time in the window at which the wavefront holds the target. */
LOBI_INLINE double lobi_wavefront_arrival_inline(const lobi_pair *wavefront, lobi_window window)
{
    if (!lobi_is_straight(wavefront)) {
        return lobi_search(wavefront, window);
    }
    const lobi_vec offset = lobi_add_scaled(wavefront->ball.position, wavefront->ball.velocity, window.from);
    const double radius = wavefront->radius + wavefront->growth * window.from;
    const bool inside = lobi_square(offset) <= radius * radius;
    const double time =
        window.from + (inside ? 0 : lobi_straight_meeting(offset, wavefront->ball.velocity, radius, wavefront->growth));
    return time <= window.until ? time : LOBI_NEVER;
}

/* The same, not inlined. */
double lobi_wavefront_arrival(const lobi_pair *wavefront, lobi_window window);

/* These take a target that starts outside the barrel. */
lobi_meeting lobi_first_meeting(const lobi_launch *launch, const lobi_path *path);
lobi_meeting lobi_last_meeting(const lobi_launch *launch, const lobi_path *path);
lobi_meeting lobi_slowest_meeting(const lobi_launch *launch, const lobi_path *path);

/* When a shot comes closest, within its lifetime. */
lobi_meeting lobi_closest_pass(const lobi_launch *launch, const lobi_path *path);

/* Whether the launcher has the speed to meet the target at this moment of its wavefront. */
static inline bool lobi_has_speed(const lobi_moment *wavefront)
{
    return lobi_length(wavefront->position) - wavefront->radius <= LOBI_HALF_ULP * wavefront->size;
}

#endif
