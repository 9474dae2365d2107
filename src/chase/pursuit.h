/* What lob_chase and lob_arrive share: the agent, and the target's path relative to it. "Horizontal" means the
 * directions in which the agent can move: perpendicular to its `up` and to a 2D world's normal, where it has those. */
#ifndef LOBI_CHASE_PURSUIT_H
#define LOBI_CHASE_PURSUIT_H

#include "../body/body.h"
#include "../motion/walker.h"

typedef struct lobi_pursuer {
    const lob_agent *agent;
    lobi_controller controller;
    lobi_body body;
    lobi_vec plane_normal; /* a 2D world's, or zero */
    lobi_vec turn_axis;    /* a vehicle turns about this: `up`, or else `plane_normal` */
    double acceleration;   /* LOBI_FLOAT_MAX if it is unlimited */
    lobi_probe probe;
    lobi_path path;          /* the target's, kept on floors and out of walls */
    const lob_leg *last_leg; /* the last that the caller gave */
    double path_end;         /* when `last_leg` ends */
    double min_height;       /* a walking target with no floor lands at this height above the agent's centre */
    int32_t looks_left;      /* the budget of calls to lobi_chase_target_at */
} lobi_pursuer;

/* Returns the agent's least half-width. A 2D box has no depth, so its z does not count. */
static inline double lobi_pursuer_half_width(const lobi_pursuer *p)
{
    const lob_shape *shape = &p->agent->self.shape;
    const lobi_vec e = lobi_widen(shape->half_extents);
    const bool is_3d = e.z > 0 || lobi_is_zero(p->plane_normal);
    return (double)shape->radius + (is_3d ? lobi_min(e.x, lobi_min(e.y, e.z)) : lobi_min(e.x, e.y));
}

/* The target at some time. */
typedef struct lobi_chase_target {
    lobi_vec offset, velocity; /* horizontal; the offset is from the agent's present position */
    lobi_vec vertical;         /* the rest of the offset */
    double radius;
    bool exists; /* false if no leg covers that time */
} lobi_chase_target;

/* Validates the arguments and sets up `p`, which points into `legs`. A failed sweep shows only in p->probe.status. */
lob_status lobi_start_pursuit(lobi_pursuer *p, const lob_agent *agent, const lob_leg *target, int32_t count,
                              const lob_world *world, float dt, lobi_leg legs[LOBI_MAX_WALKED_LEGS]);

lobi_chase_target lobi_chase_target_at(lobi_pursuer *p, double time);

/* Returns how much speed can be added to `velocity` along a unit direction before the sum exceeds `top_speed`. */
double lobi_speed_headroom(lobi_vec velocity, lobi_vec direction, double top_speed);

/* Builds the public result, with the velocity made horizontal and clamped to the agent's speed. */
lob_pursuit lobi_pursuit_of(lobi_pursuer *p, lob_status status, lobi_vec velocity, double time);

/* ---- A car's path to a position and a heading: line_up.c ---- */

typedef struct lobi_car_path {
    lobi_vec direction;      /* to steer towards in this tick */
    double straight, length; /* the distances to the next turn, and to the end */
} lobi_car_path;

/* Plans a path to `offset` that ends on the unit `end_heading`, with no turn tighter than `radius`. The path may miss
 * by `slack`. It needs a nonzero p->turn_axis. */
lobi_car_path lobi_line_up(const lobi_pursuer *p, lobi_vec offset, lobi_vec end_heading, double radius, double slack);

/* ---- The earliest touch: chase.c, and dubins.c for a vehicle ---- */

typedef struct lobi_catch {
    double time;
    double gap;        /* between the agent and the target at that time; at most 0 if they touch */
    lobi_vec velocity; /* to ask for in this tick */
} lobi_catch;

typedef struct lobi_chaser {
    lobi_pursuer *p;
    double radius, half_segment; /* the agent's shape, as an upright capsule */
    double climb;                /* how much higher the agent will be where it meets the target */
} lobi_chaser;

/* Returns the gap between the shapes, if the agent ends a horizontal distance `shortfall` from the target's centre. */
double lobi_gap_left(const lobi_chaser *c, const lobi_chase_target *target, double shortfall);

/* Returns how near one model of the agent's motion can get to the target at exactly `time`. */
typedef lobi_catch lobi_attempt_fn(const lobi_chaser *c, const void *context, double time);

/* Returns the first attempt in the window that touches the target, or else the nearest miss. */
lobi_catch lobi_first_catch(const lobi_chaser *c, lobi_attempt_fn *attempt, const void *context, lobi_window window);

lobi_catch lobi_catch_by_vehicle(const lobi_chaser *c);

/* Returns the change of speed that gains `distance` within `time`, or else the most that `acceleration` allows. */
double lobi_change_to_cover(double distance, double time, double acceleration, double step);

#endif
