/* When a gun's shots at full speed meet a target. */
#ifndef LOB_SRC_REACH_H
#define LOB_SRC_REACH_H

#include "course.h"
#include "gun.h"

typedef struct lob_detail_meeting {
    double flight; /* LOB_DETAIL_NEVER if there is none */
    int32_t leg;
} lob_detail_meeting;

#define LOB_DETAIL_NO_MEETING ((lob_detail_meeting){LOB_DETAIL_NEVER, 0})

/* The first time in the window at which the target is within reach. */
double lob_detail_within_reach(const lob_detail_pair *reach, lob_detail_window window);

/* These take a target that starts outside the barrel. */
lob_detail_meeting lob_detail_first_meeting(const lob_detail_gun *gun, const lob_detail_course *course);
lob_detail_meeting lob_detail_last_meeting(const lob_detail_gun *gun, const lob_detail_course *course);
lob_detail_meeting lob_detail_slowest_meeting(const lob_detail_gun *gun, const lob_detail_course *course);

/* When a shot comes closest, within its lifetime. */
lob_detail_meeting lob_detail_closest_pass(const lob_detail_gun *gun, const lob_detail_course *course);

#endif
