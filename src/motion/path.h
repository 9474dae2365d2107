/* A target's future, as a row of legs that are each one path. Its clock starts when the shot leaves. */
#ifndef LOBI_MOTION_PATH_H
#define LOBI_MOTION_PATH_H

#include "../library.h"

/* Either a route, or one path that gives way to another. */
typedef struct lobi_course {
    const lob_waypoint *route;
    int32_t last_leg;
    lobi_curve first, second; /* on a clock that starts now */
    double change;            /* from now */
    double delay;
} lobi_course;

typedef struct lobi_leg {
    lobi_curve curve;
    lobi_window window; /* empty for a leg that is over before the shot leaves */
} lobi_leg;

static inline lobi_course lobi_course_along(lobi_curve curve)
{
    return (lobi_course){NULL, 0, curve, curve, LOBI_NEVER, 0};
}

lobi_course lobi_landing_course(const lob_body *body, lob_vec3 ground_point, lob_vec3 ground_normal);

/* Legs count from 0 to last_leg. */
lobi_leg lobi_leg_of(const lobi_course *course, int32_t index);

/* The leg on which the target is at a time of flight. */
int32_t lobi_leg_at(const lobi_course *course, double flight);

/* LOB_OK, or what is wrong with these waypoints. None at all is fine. */
lob_status lobi_check_waypoints(const lob_waypoint *waypoints, int32_t count);

#endif
