/* Finds meetings: the times of flight at which the wavefront (see launcher.h) crosses a target's path. */
#ifndef LOBI_AIM_MEETING_H
#define LOBI_AIM_MEETING_H

#include "../math/minima.h"
#include "../motion/path.h"
#include "launcher.h"

typedef struct lobi_meeting {
    double flight; /* the time of flight, or LOBI_NEVER if there is no meeting */
    int32_t leg;   /* the index of the target's leg at that time */
} lobi_meeting;

#define LOBI_NO_MEETING ((lobi_meeting){LOBI_NEVER, 0})

/* Returns a leg of the target's path, with its curve and its window both timed from when the shot leaves. The window is
 * empty if the leg is over by then. */
LOBI_INLINE lobi_leg lobi_leg_in_flight(const lobi_launch *launch, const lobi_path *path, int32_t index)
{
    const lobi_leg leg = lobi_leg_of(path, index);
    const lobi_window flight = {lobi_max(leg.window.from - launch->delay, 0), leg.window.until - launch->delay};
    return (lobi_leg){lobi_curve_from(&leg, launch->delay), flight, NULL};
}

/* Returns the first time in the window at which the target is on or inside the wavefront, or LOBI_NEVER. */
LOBI_INLINE double lobi_wavefront_arrival_inline(const lobi_pair *wavefront, lobi_window window)
{
    if (!lobi_is_straight(wavefront)) {
        return lobi_search(wavefront, window);
    }
    const lobi_vec offset = lobi_add_scaled(wavefront->ball.position, wavefront->ball.velocity, window.from);
    const double radius = wavefront->radius + wavefront->growth * window.from;
    const bool inside = lobi_length2(offset) <= radius * radius;
    const double time =
        window.from + (inside ? 0 : lobi_straight_meeting(offset, wavefront->ball.velocity, radius, wavefront->growth));
    return time <= window.until ? time : LOBI_NEVER;
}

/* lobi_wavefront_arrival_inline as a call, which keeps code small outside the fast path. */
double lobi_wavefront_arrival(const lobi_pair *wavefront, lobi_window window);

/* The earliest and the latest meeting at full speed, and the meeting that needs the least speed, which may be more than
 * the launcher has. The target must start outside the barrel. */
lobi_meeting lobi_first_meeting(const lobi_launch *launch, const lobi_path *path);
lobi_meeting lobi_last_meeting(const lobi_launch *launch, const lobi_path *path);
lobi_meeting lobi_slowest_meeting(const lobi_launch *launch, const lobi_path *path);

/* Returns the time of flight, within the shot's lifetime, at which the wavefront comes closest to the target. */
lobi_meeting lobi_closest_pass(const lobi_launch *launch, const lobi_path *path);

/* Whether the launcher has the speed to meet the target at this moment of its wavefront. */
static inline bool lobi_has_enough_speed(const lobi_moment *wavefront)
{
    return lobi_length(wavefront->position) - wavefront->radius <= LOBI_HALF_ULP * wavefront->size;
}

#endif
