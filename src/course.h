/* A target's future, as a row of legs that are each one path. Its clock starts when the shot leaves. */
#ifndef LOB_SRC_COURSE_H
#define LOB_SRC_COURSE_H

#include "library.h"

/* Either a route, or one path that gives way to another. */
typedef struct lob_detail_course {
    const lob_waypoint *route;
    int32_t last_leg;
    lob_detail_path first, second; /* on a clock that starts now */
    double change;                 /* from now */
    double delay;
} lob_detail_course;

typedef struct lob_detail_leg {
    lob_detail_path path;
    lob_detail_window window; /* empty for a leg that is over before the shot leaves */
} lob_detail_leg;

static inline lob_detail_course lob_detail_course_along(lob_detail_path path)
{
    return (lob_detail_course){NULL, 0, path, path, LOB_DETAIL_NEVER, 0};
}

lob_detail_course lob_detail_landing_course(const lob_body *body, lob_vec3 ground_point, lob_vec3 ground_normal);

/* Legs count from 0 to last_leg. */
lob_detail_leg lob_detail_leg_of(const lob_detail_course *course, int32_t index);

/* The leg on which the target is at a time of flight. */
int32_t lob_detail_leg_at(const lob_detail_course *course, double flight);

/* LOB_OK, or what is wrong with these waypoints. None at all is fine. */
lob_status lob_detail_check_waypoints(const lob_waypoint *waypoints, int32_t count);

#endif
