/* A path is an array of legs. Inside the library they are doubles; the caller's are floats. */
#ifndef LOBI_MOTION_PATH_H
#define LOBI_MOTION_PATH_H

#include "../library.h"

typedef struct lobi_leg {
    lobi_curve curve;     /* on a clock that starts with the window */
    lobi_window window;   /* from now */
    const lob_body *body; /* the same start as its engine holds it, or NULL if that is the curve's own */
} lobi_leg;

/* Legs in time order: first the caller's, and then lob's own. Either part may be empty. */
typedef struct lobi_path {
    int32_t count; /* of both */
    int32_t given_count;
    const lob_leg *given;
    const lobi_leg *legs;
} lobi_path;

static inline lobi_path lobi_given_path(const lob_leg *legs, int32_t count)
{
    return (lobi_path){.count = count, .given_count = count, .given = legs};
}

static inline lobi_path lobi_path_of(const lobi_leg *legs, int32_t count)
{
    return (lobi_path){.count = count, .legs = legs};
}

/* Straight, from a time until another. */
static inline lobi_leg lobi_straight_leg(lobi_vec position, lobi_vec velocity, double from, double until)
{
    return (lobi_leg){lobi_line(position, velocity), {from, until}, NULL};
}

/* From now, for ever. */
LOBI_INLINE lobi_leg lobi_body_leg(const lob_body *body)
{
    return (lobi_leg){lobi_curve_of(body), {0, LOBI_FLOAT_MAX}, body};
}

/* Its window is empty if it is gone. */
LOBI_INLINE lobi_leg lobi_projectile_leg(const lob_projectile *projectile)
{
    const double from = lobi_delay(projectile);
    const double until = projectile->lifetime < 0 ? -1 : from + lobi_flight(projectile, 0, LOBI_FLOAT_MAX).until;
    return (lobi_leg){lobi_curve_of(&projectile->body), {from, until}, &projectile->body};
}

/* The leg's curve on a clock that starts at a time from now, which need not lie in its window. */
LOBI_INLINE lobi_curve lobi_curve_from(const lobi_leg *leg, double time)
{
    return time == leg->window.from ? leg->curve : lobi_curve_after(&leg->curve, time - leg->window.from);
}

lobi_leg lobi_converted_leg(const lobi_path *path, int32_t index);

LOBI_INLINE lobi_leg lobi_leg_of(const lobi_path *path, int32_t index)
{
    return path->legs == NULL || index < path->given_count ? lobi_converted_leg(path, index)
                                                           : path->legs[index - path->given_count];
}

/* The last leg that starts by a time, or else the first. */
int32_t lobi_leg_at(const lobi_path *path, double time);

/* That leg itself. It moves the time into the leg's window. */
LOBI_INLINE lobi_leg lobi_leg_holding(const lobi_path *path, double *time)
{
    const lobi_leg leg = lobi_leg_of(path, path->count > 1 ? lobi_leg_at(path, *time) : 0);
    *time = lobi_max(lobi_min(*time, leg.window.until), leg.window.from);
    return leg;
}

LOBI_INLINE lobi_vec lobi_position_at(const lobi_path *path, double time)
{
    const lobi_leg leg = lobi_leg_holding(path, &time);
    return lobi_curve_from(&leg, time).position;
}

/* As its engine holds it. */
lobi_vec lobi_leg_velocity(const lobi_leg *leg, double time);

/* LOB_OK, or what is wrong with these waypoints. None at all is fine. */
lob_status lobi_check_waypoints(const lob_waypoint *waypoints, int32_t count);

/* ---- The caller's legs ---- */

typedef struct lobi_leg_writer {
    lob_leg *legs;
    int32_t capacity, total;
    float radius;
    uint32_t layers;
    lob_vec3 gravity;
    lob_leg_kind kind;
} lobi_leg_writer;

/* Rounds a leg to floats, so that it ends where the next will start. One that lasts no time is left out. If `engine` is
 * given, the curve is that of a body with its acceleration and physics, and the leg keeps them. */
void lobi_write_leg(lobi_leg_writer *writer, const lobi_leg *leg, const lob_body *engine);

/* A leg that exists only at `time`. */
void lobi_write_instant(lobi_leg_writer *writer, const lob_body *body, double time);

lob_list lobi_legs_written(const lobi_leg_writer *writer);

/* LOB_OK, or what is wrong with this path. No legs at all is fine. */
lob_status lobi_check_legs(const lob_leg *legs, int32_t count);

/* The same for a target, which needs a leg. */
static inline lob_status lobi_check_target(const lob_leg *legs, int32_t count)
{
    return count != 0 ? lobi_check_legs(legs, count) : LOB_BAD_ARGUMENT;
}

/* The velocity that an engine holds for a body whose curve has this one. */
static inline lobi_vec lobi_held_velocity(const lob_body *engine, lobi_vec velocity)
{
    return lobi_scale(lobi_add_scaled(velocity, lobi_widen(engine->acceleration), -(double)engine->physics.head_start),
                      1 / (1 + (double)engine->physics.velocity_gain));
}

#endif
