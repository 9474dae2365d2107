/* Keeps a character in the world. Its legs give its horizontal motion, and the world does the rest: the character
 * lands, follows floors and stairs, falls off ledges, and slides along walls. */
#ifndef LOBI_MOTION_WALKER_H
#define LOBI_MOTION_WALKER_H

#include "floor.h"

enum { LOBI_MAX_WALKED_LEGS = 32 };

/* Guesses the up direction from an acceleration, which may include a car's engine as well as gravity. Most games have
 * gravity along an axis, so it snaps to one within 45 degrees. */
static inline lobi_vec lobi_likely_up(lobi_vec acceleration)
{
    const lobi_vec up = lobi_unit(lobi_scale(acceleration, -1));
    return lobi_dot(lobi_snap_to_axis(up), up) > LOBI_FLOOR_COSINE ? lobi_snap_to_axis(up) : up;
}

typedef enum lobi_stance {
    LOBI_FLOATING, /* needs no floor: only walls change its path */
    LOBI_FALLING,
    LOBI_GROUNDED
} lobi_stance;

typedef struct lobi_walker {
    /* Settings. lobi_start_walker gives them defaults, which the caller may change before lobi_walk. */
    double duration;         /* about how far ahead the path matters; strides are a fraction of this */
    double growth;           /* later strides may last this fraction of the time so far */
    double tolerance;        /* the allowed error in a floor's height; 0: scale it with the distance walked */
    double until;            /* no casts are made after this time, unless the character is falling */
    int32_t strides_left;    /* no casts are made once this reaches 0 */
    bool has_fitted_legs;    /* the input legs' drag comes from a curve fit, and must not slow a fall */
    bool stops_at_walls;     /* instead of sliding */
    lobi_leg_writer *writer; /* if set, finished legs go here */

    lobi_leg *legs; /* the output; the last is the current leg */
    int32_t count, capacity;
    lobi_surface wall; /* the wall that stopped the character, if stops_at_walls is set */

    lobi_feet feet;
    const lob_shape *shape;
    lobi_vec gravity;
    double floor_radius, wall_radius; /* of the balls that are cast to find floors and walls */
    double min_radius;                /* a ball that starts inside something is halved, down to this */
    double depth;                     /* the distance from the character's centre down to its feet */
    lobi_stance stance;
    lobi_floor floor;           /* the last floor found, but with the gradient and rise speed of the current leg */
    lobi_vec last_gradient;     /* the true gradient of the last floor found */
    lobi_vec steady_gradient;   /* the last gradient found twice in a row, so not that of a rounded edge */
    lobi_vec walls[2];          /* the normals of the walls that the character slides along, or zero */
    double start, time, stride; /* when the walk began, how far it has got, and the duration of the next stride */
} lobi_walker;

/* Puts the walker at the start of `first`, and finds its floor. `gravity` may be zero. `probe`, `shape` and `legs` must
 * outlive the walker. */
void lobi_start_walker(lobi_walker *w, lobi_probe *probe, const lobi_leg *first, const lob_shape *shape,
                       lobi_vec gravity, double duration, lobi_leg *legs, int32_t capacity);

/* Walks one input leg, which starts where the previous one ended. The output then ends with that leg, or at `wall`. */
void lobi_walk(lobi_walker *w, const lobi_leg *leg);

/* Walks the end of a target's path through the world: its forecast legs, or else the last leg of a character that has
 * gravity or is in 2D. Writes the result to `legs`, and points `path` at it. A point `shape` gets the leg's radius. */
void lobi_keep_in_world(lobi_probe *probe, const lob_shape *shape, double duration, lobi_path *path,
                        lobi_leg legs[LOBI_MAX_WALKED_LEGS]);

/* Returns the radius of the widest ball that fits in a shape, or of the widest disc in a 2D world. */
double lobi_inner_radius(const lob_shape *shape, const lob_world *world);

/* Returns the gravity that keeps a target on the floor, from the last leg of its path. It may be zero. */
static inline lobi_vec lobi_gravity_on(const lob_leg *last)
{
    return last->kind == LOB_LEG_FORECAST ? lobi_widen(last->gravity) : lobi_curve_of(&last->body).acceleration;
}

/* A leg with a lifetime or a blast may be a shot. Any other is taken to be a character. */
static inline bool lobi_is_character(const lob_leg *leg)
{
    return (leg->lifetime == 0 || leg->lifetime >= LOB_FOREVER) && leg->blast == 0;
}

#endif
