/* Keeps a character in the world. It goes where its legs say, as seen from above, and the world does the rest: it
 * lands, follows floors and stairs, falls off ledges, and slides along walls. */
#ifndef LOBI_MOTION_WALKER_H
#define LOBI_MOTION_WALKER_H

#include "floor.h"

enum { LOBI_MAX_WALKED_LEGS = 32 };

/* Which way is up for a body with this acceleration, which may hold a car's engine as well as gravity. Games mostly
 * have their gravity along an axis. */
static inline lobi_vec lobi_likely_up(lobi_vec acceleration)
{
    const lobi_vec up = lobi_unit(lobi_scale(acceleration, -1));
    return lobi_dot(lobi_snap_to_axis(up), up) > LOBI_FLOOR_COSINE ? lobi_snap_to_axis(up) : up;
}

typedef enum lobi_stance {
    LOBI_FLYER, /* it needs no floor: only walls change its legs */
    LOBI_FALLING,
    LOBI_GROUNDED
} lobi_stance;

typedef struct lobi_walker {
    /* Set by lobi_start_walker, and then by the caller. */
    double duration;         /* about how far ahead the path matters; strides are a fraction of this */
    double growth;           /* later strides may last this fraction of the time so far */
    double tolerance;        /* how far a floor may be from where it is expected; 0: a fraction of the way walked */
    double until;            /* after this time the world is not asked */
    int32_t strides_left;    /* nor once these run out */
    bool has_fitted_legs;    /* their drag is only a fit, and does not slow a fall */
    bool stops_at_walls;     /* instead of sliding */
    lobi_leg_writer *writer; /* if set, finished legs go here */

    lobi_leg *legs; /* the last is the one that it is on */
    int32_t count, capacity;
    lobi_surface wall; /* that has stopped it, if it stops at walls */

    lobi_feet feet;
    const lob_shape *shape;
    lobi_vec gravity;
    double radius, girth; /* of the balls that look for floors and for walls */
    double least_radius;  /* to which those may shrink */
    double depth;         /* of the floor below its centre */
    lobi_stance stance;
    lobi_floor floor;  /* the last that it found; the gradient and the lift are those of the leg that it is on */
    lobi_vec slope;    /* the gradient that the floor itself had there, */
    lobi_vec plane;    /* and the last that it had twice in a row */
    lobi_vec walls[2]; /* the normals of those that it slides along, or zero */
    double start, time, stride;
} lobi_walker;

/* Puts it at the start of its first leg, and looks for its floor. `gravity` may be zero. It borrows the rest. */
void lobi_start_walker(lobi_walker *w, lobi_probe *probe, const lobi_leg *first, const lob_shape *shape,
                       lobi_vec gravity, double duration, lobi_leg *legs, int32_t capacity);

/* Walks one leg, which starts where the last ended. The walker's own last leg then ends with it, or at `wall`. */
void lobi_walk(lobi_walker *w, const lobi_leg *leg);

/* Walks the part of a given path that is only a guess, as lob_engage describes it, and puts `legs` in its place. A
 * point for a shape means the last leg's ball. */
void lobi_keep_in_world(lobi_probe *probe, const lob_shape *shape, double duration, lobi_path *path,
                        lobi_leg legs[LOBI_MAX_WALKED_LEGS]);

/* The radius of the widest ball that fits in a shape, or of the widest disc in a 2D world. */
double lobi_inner_radius(const lob_shape *shape, const lob_world *world);

/* What holds a target on its floor, by the last leg of its path; or zero. */
static inline lobi_vec lobi_gravity_on(const lob_leg *last)
{
    return last->kind == LOB_LEG_FORECAST ? lobi_widen(last->gravity) : lobi_curve_of(&last->body).acceleration;
}

/* A leg with a lifetime or a blast may be a shot. */
static inline bool lobi_is_character(const lob_leg *leg)
{
    return (leg->lifetime == 0 || leg->lifetime >= LOB_FOREVER) && leg->blast == 0;
}

#endif
