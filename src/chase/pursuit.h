/* What lob_chase and lob_arrive share: an agent on its floor, and a target as seen from there. */
#ifndef LOBI_CHASE_PURSUIT_H
#define LOBI_CHASE_PURSUIT_H

#include "../body/body.h"
#include "../motion/walker.h"

typedef struct lobi_pursuer {
    const lob_agent *agent;
    lobi_controller controller;
    lobi_body body;
    lobi_vec plane;
    double acceleration; /* a runner's */
    lobi_probe probe;
    lobi_path path;
    const lob_leg *last; /* as it was given */
    double end;          /* of that */
    double lowest;       /* the height below which a walking target does not sink; it counts from the agent's centre */
    int32_t looks_left;
} lobi_pursuer;

/* The target at a time. */
typedef struct lobi_glimpse {
    lobi_vec offset, velocity; /* from the agent now, in the ways that it can move */
    lobi_vec rest;             /* what is left of the offset: its height */
    double radius, speed;      /* the speed is its whole one */
    bool exists;
} lobi_glimpse;

/* It borrows `legs`. The probe's status tells whether the world answered sense. */
lob_status lobi_start_pursuit(lobi_pursuer *p, const lob_agent *agent, const lob_leg *target, int32_t count,
                              const lob_world *world, float dt, lobi_leg legs[LOBI_MAX_WALKED_LEGS]);

lobi_glimpse lobi_glimpse_at(lobi_pursuer *p, double time);

/* How much a velocity can grow along a unit direction, before it passes a top speed. */
double lobi_room_to_gain(lobi_vec velocity, lobi_vec direction, double top_speed);

/* The unit vector that is square to a vehicle's heading, on the side of `way`. */
lobi_vec lobi_side_of(const lobi_pursuer *p, lobi_vec way);

/* The velocity is cut to the agent's speed. */
lob_pursuit lobi_pursuit_of(lobi_pursuer *p, lob_status status, lobi_vec velocity, double time);

/* ---- A car's way to a place and a heading: line_up.c ---- */

typedef struct lobi_approach {
    lobi_vec direction;      /* to steer for now */
    double straight, length; /* the distances to the next turn, and to the end */
} lobi_approach;

/* The car turns about `normal`, no more tightly than this radius. It may end off by `slack`. */
lobi_approach lobi_line_up(const lobi_pursuer *p, lobi_vec normal, lobi_vec offset, lobi_vec course, double radius,
                           double slack);

/* ---- The quickest touch: chase.c, and for a vehicle dubins.c ---- */

typedef struct lobi_catch {
    double time;
    double gap; /* that is left then; at most 0 if they touch */
    lobi_vec velocity;
} lobi_catch;

/* The agent's shape, as a ball with a spine along `up`, and how high its floor is where it meets the target. */
typedef struct lobi_chaser {
    lobi_pursuer *p;
    double radius, spine, climb;
} lobi_chaser;

/* The gap between the shapes, if the agent falls short of the target's place on the floor by so much. */
double lobi_gap_left(const lobi_chaser *c, const lobi_glimpse *target, double shortfall);

/* The best that some way of moving does at a time. */
typedef lobi_catch lobi_attempt_fn(const lobi_chaser *c, const void *context, double time);

/* The first time in a window at which it touches, or else the nearest pass. */
lobi_catch lobi_first_catch(const lobi_chaser *c, lobi_attempt_fn *attempt, const void *context, lobi_window window);

lobi_catch lobi_catch_by_vehicle(const lobi_chaser *c);

/* The change of speed that makes up a distance in a time, at an acceleration; or the most that it has time for. */
double lobi_change_to_cover(double distance, double time, double acceleration, double step);

#endif
