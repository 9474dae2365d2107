/* What stands in the way: a ground plane, a few solids, and the game's own level. */
#ifndef LOB_WORLD_H
#define LOB_WORLD_H

#include "impact.h"

/* Why lob asks for a sweep. With it, glass can stop shots but not sight, and a navigation mesh can answer for moves. */
typedef int32_t lob_sweep_kind;
enum {
    LOB_SWEEP_SHOT = 0,  /* does the level stop this shot? */
    LOB_SWEEP_MOVE = 1,  /* can an agent's centre go from here to there? */
    LOB_SWEEP_SIGHT = 2, /* can an agent see that shot? */
    LOB_SWEEP_BLAST = 3, /* can a blast reach that place? */
    LOB_SWEEP_FLOOR = 4  /* where is the floor under this place? */
};

/* A sphere cast that lob asks your game to make. */
typedef struct lob_sweep {
    lob_sweep_kind kind;
    lob_vec3 from, to; /* where the sphere's centre starts and ends; never the same point */
    float radius;      /* of the sphere; 0: a ray. For a move, it is the character's half-width */
} lob_sweep;

/* Your engine's sphere cast against your level, leaving out characters. It may ignore the sweep's `kind`.
 *
 * If the sphere hits nothing, return 1. Otherwise return the hit fraction, from 0 to below 1, and write the surface's
 * normal, of any length. Any other answer makes lob's call fail with a negative status.
 * - A cast that starts inside a collider may return 0, with or without a normal, or it may skip that collider.
 * - A raycast will do, but a shot can then clip a surface by its radius plus the tolerance.
 * - For a move you may leave out the normal, but lob then cannot foresee a slide along the wall. */
typedef float lob_sweep_fn(void *context, const lob_sweep *sweep, lob_vec3 *normal);

/* Everything that can be in the way. NULL or zeroed: an empty world. */
typedef struct lob_world {
    lob_vec3 ground_point;      /* any point on an endless ground plane */
    lob_vec3 ground_normal;     /* points up out of that plane; zero: there is no ground plane */
    const lob_collider *solids; /* a few obstacles, as they are now; they may move */
    int32_t solid_count;
    int32_t stops_blasts; /* nonzero: walls shelter from blasts */
    lob_sweep_fn *sweep;  /* casts against your level, which must stand still; may be NULL */
    void *context;        /* is handed to `sweep` */

    /* Friendly characters. Aimed shots and their blasts avoid them, and a dodge does not run into them. They give no
     * cover. An ally with gravity is expected to keep to the floor. */
    const lob_collider *allies;
    int32_t ally_count;
    /* The ally that is shooting or dodging, so that a whole squad can share one array. NULL: the ally whose shape
     * contains the launcher or the agent, if there is one. Its own shot may start inside it, but its own blast must
     * still miss it. */
    const lob_collider *self;

    lob_vec3 plane_normal; /* in a 2D game, the screen's normal, such as +z; zero: the game is 3D */
} lob_world;

#endif
