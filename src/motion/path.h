/* A path is an array of legs. Inside the library they are doubles; the caller's are floats. */
#ifndef LOBI_MOTION_PATH_H
#define LOBI_MOTION_PATH_H

#include "../library.h"

typedef struct lobi_leg {
    lobi_curve curve;     /* its time 0 is window.from */
    lobi_window window;   /* in seconds from now */
    const lob_body *body; /* the leg's start as the engine stores it; NULL if that is the same as the curve's */
} lobi_leg;

/* Legs in time order: first the caller's, and then lob's own. Either part may be empty. */
typedef struct lobi_path {
    int32_t count; /* given_count, plus the number of `legs` */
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

static inline lobi_leg lobi_straight_leg(lobi_vec position, lobi_vec velocity, double from, double until)
{
    return (lobi_leg){lobi_line(position, velocity), {from, until}, NULL};
}

/* Returns a leg that follows the body from now on, for ever. */
LOBI_INLINE lobi_leg lobi_body_leg(const lob_body *body)
{
    return (lobi_leg){lobi_curve_of(body), {0, LOBI_FLOAT_MAX}, body};
}

/* Returns the projectile's flight as a leg. The window is empty if the projectile has expired. */
LOBI_INLINE lobi_leg lobi_projectile_leg(const lob_projectile *projectile)
{
    const double from = lobi_delay(projectile);
    const double until = projectile->lifetime < 0 ? -1 : from + lobi_flight_window(projectile, 0, LOBI_FLOAT_MAX).until;
    return (lobi_leg){lobi_curve_of(&projectile->body), {from, until}, &projectile->body};
}

/* Returns the leg's curve with its time 0 moved to `time`, which may lie outside the leg's window. */
LOBI_INLINE lobi_curve lobi_curve_from(const lobi_leg *leg, double time)
{
    return time == leg->window.from ? leg->curve : lobi_curve_after(&leg->curve, time - leg->window.from);
}

/* Returns when a curve has come a fraction of the distance along its chord, which lasts `duration`. */
static inline double lobi_time_along_chord(const lobi_curve *curve, lobi_vec chord, double fraction, double duration)
{
    const lobi_root root = lobi_first_root(2 * fraction * lobi_length2(chord), -lobi_dot(curve->velocity, chord),
                                           -lobi_dot(lobi_bend(curve), chord));
    return fraction > 0 ? lobi_min(root.at, duration) : 0;
}

/* Returns one of the caller's legs in doubles, cut off where the next leg starts. */
lobi_leg lobi_given_leg(const lobi_path *path, int32_t index);

LOBI_INLINE lobi_leg lobi_leg_of(const lobi_path *path, int32_t index)
{
    return path->legs == NULL || index < path->given_count ? lobi_given_leg(path, index)
                                                           : path->legs[index - path->given_count];
}

/* Returns the index of the last leg that starts at or before `time`, or 0 if there is none. */
int32_t lobi_leg_index_at(const lobi_path *path, double time);

/* Returns the leg that lobi_leg_index_at picks, and clamps `time` to that leg's window. */
LOBI_INLINE lobi_leg lobi_leg_clamping_time(const lobi_path *path, double *time)
{
    const lobi_leg leg = lobi_leg_of(path, path->count > 1 ? lobi_leg_index_at(path, *time) : 0);
    *time = lobi_max(lobi_min(*time, leg.window.until), leg.window.from);
    return leg;
}

LOBI_INLINE lobi_vec lobi_position_at(const lobi_path *path, double time)
{
    const lobi_leg leg = lobi_leg_clamping_time(path, &time);
    return lobi_curve_from(&leg, time).position;
}

/* Returns the velocity as the engine stores it, which differs from the curve's by part of a tick. */
lobi_vec lobi_leg_velocity(const lobi_leg *leg, double time);

/* Returns LOB_OK, or what is wrong with the waypoints. An empty array is valid. */
lob_status lobi_check_waypoints(const lob_waypoint *waypoints, int32_t count);

/* ---- Writing and checking the caller's legs ---- */

typedef struct lobi_leg_writer {
    lob_leg *legs;
    int32_t capacity, total; /* `total` also counts the legs that did not fit */
    float radius;            /* this and the fields below are copied into every leg */
    uint32_t layers;
    lob_vec3 gravity;
    lob_leg_kind kind;
} lobi_leg_writer;

/* Appends a leg, rounded to floats so that it ends where the next will start. A leg of zero duration is skipped. If
 * `engine` is not NULL, the leg is written with that body's acceleration and physics instead of the curve's. */
void lobi_write_leg(lobi_leg_writer *writer, const lobi_leg *leg, const lob_body *engine);

/* Appends a leg that exists only at `time`, such as a blast. */
void lobi_write_instant(lobi_leg_writer *writer, const lob_body *body, double time);

lob_list lobi_legs_written(const lobi_leg_writer *writer);

/* Returns LOB_OK, or what is wrong with the path. An empty path is valid. */
lob_status lobi_check_legs(const lob_leg *legs, int32_t count);

/* Like lobi_check_legs, but a target needs at least one leg. */
static inline lob_status lobi_check_target(const lob_leg *legs, int32_t count)
{
    return count != 0 ? lobi_check_legs(legs, count) : LOB_BAD_ARGUMENT;
}

/* Converts a velocity on the smooth curve to the one that the engine stores: the inverse of lobi_smooth_curve. */
static inline lobi_vec lobi_stored_velocity(const lob_body *engine, lobi_vec velocity)
{
    return lobi_scale(lobi_add_scaled(velocity, lobi_widen(engine->acceleration), -(double)engine->physics.head_start),
                      1 / (1 + (double)engine->physics.velocity_gain));
}

#endif
