/* When a gun's shots at full speed meet a target. */
#ifndef LOB_SRC_REACH_H
#define LOB_SRC_REACH_H

#include "course.h"
#include "gun.h"
#include "least.h"

typedef struct lob_detail_meeting {
    double flight; /* LOB_DETAIL_NEVER if there is none */
    int32_t leg;
} lob_detail_meeting;

#define LOB_DETAIL_NO_MEETING ((lob_detail_meeting){LOB_DETAIL_NEVER, 0})

/* The first time in the window at which the target is within reach. */
LOB_DETAIL_INLINE double lob_detail_enter_reach(const lob_detail_pair *reach, lob_detail_window window)
{
    if (!lob_detail_is_straight(reach)) {
        return lob_detail_search(reach, window);
    }
    const lob_detail_vec offset = lob_detail_add_scaled(reach->ball.position, reach->ball.velocity, window.from);
    const double radius = reach->radius + reach->growth * window.from;
    const bool inside = lob_detail_square(offset) <= radius * radius;
    const double time =
        window.from + (inside ? 0 : lob_detail_straight_meeting(offset, reach->ball.velocity, radius, reach->growth));
    return time <= window.until ? time : LOB_DETAIL_NEVER;
}

/* The same, not inlined. */
double lob_detail_within_reach(const lob_detail_pair *reach, lob_detail_window window);

/* These take a target that starts outside the barrel. */
lob_detail_meeting lob_detail_first_meeting(const lob_detail_gun *gun, const lob_detail_course *course);
lob_detail_meeting lob_detail_last_meeting(const lob_detail_gun *gun, const lob_detail_course *course);
lob_detail_meeting lob_detail_slowest_meeting(const lob_detail_gun *gun, const lob_detail_course *course);

/* When a shot comes closest, within its lifetime. */
lob_detail_meeting lob_detail_closest_pass(const lob_detail_gun *gun, const lob_detail_course *course);

#endif
