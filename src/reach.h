/* When a gun's shots at full speed meet a target. */
#ifndef LOB_SRC_REACH_H
#define LOB_SRC_REACH_H

#include "course.h"
#include "gun.h"
#include "least.h"

typedef struct lobi_meeting {
    double flight; /* LOBI_NEVER if there is none */
    int32_t leg;
} lobi_meeting;

#define LOBI_NO_MEETING ((lobi_meeting){LOBI_NEVER, 0})

/* The first time in the window at which the target is within reach. */
LOBI_INLINE double lobi_enter_reach(const lobi_pair *reach, lobi_window window)
{
    if (!lobi_is_straight(reach)) {
        return lobi_search(reach, window);
    }
    const lobi_vec offset = lobi_add_scaled(reach->ball.position, reach->ball.velocity, window.from);
    const double radius = reach->radius + reach->growth * window.from;
    const bool inside = lobi_square(offset) <= radius * radius;
    const double time =
        window.from + (inside ? 0 : lobi_straight_meeting(offset, reach->ball.velocity, radius, reach->growth));
    return time <= window.until ? time : LOBI_NEVER;
}

/* The same, not inlined. */
double lobi_within_reach(const lobi_pair *reach, lobi_window window);

/* These take a target that starts outside the barrel. */
lobi_meeting lobi_first_meeting(const lobi_gun *gun, const lobi_course *course);
lobi_meeting lobi_last_meeting(const lobi_gun *gun, const lobi_course *course);
lobi_meeting lobi_slowest_meeting(const lobi_gun *gun, const lobi_course *course);

/* When a shot comes closest, within its lifetime. */
lobi_meeting lobi_closest_pass(const lobi_gun *gun, const lobi_course *course);

#endif
