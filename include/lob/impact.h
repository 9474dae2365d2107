/* Where and when a projectile first strikes. */
#ifndef LOB_IMPACT_H
#define LOB_IMPACT_H

#include "body.h"
#include "shape.h"

/* How the calls that take a target's path treat a leg. */
typedef int32_t lob_leg_kind;
enum {
    LOB_LEG_PLAIN = 0,    /* as lob_engage describes */
    LOB_LEG_FORECAST = 1, /* from lob_forecast: it is kept on floors and out of walls */
    LOB_LEG_SPOT = 2      /* from lob_best_shot: a point to aim at, whatever the world and target_shape say */
};

typedef struct lob_projectile {
    lob_body body; /* its state when it appears */
    float radius;
    float delay;       /* until it appears; negative counts as 0 */
    float lifetime;    /* from then on; 0: no limit; negative: already gone */
    uint32_t layers;   /* read by the scan and lob_steer alone */
    float blast;       /* the radius of its explosion, where the world or its lifetime ends it; 0: none. lob_predict and
                          lob_steer heed it. lob_impact and the scan answer for the shot alone */
    lob_vec3 thrust;   /* the part of its acceleration that a lob_dynamics' `burn` ends; lob_shot_projectile sets it */
    lob_vec3 gravity;  /* of a forecast: what keeps its target on floors; lob_forecast sets it */
    lob_leg_kind kind; /* leave it as lob set it */
} lob_projectile;

typedef struct lob_collider {
    lob_body body;
    lob_shape shape;
} lob_collider;

typedef struct lob_hit {
    lob_status status; /* LOB_OK: it hits. LOB_NONE: it misses */
    float time;        /* from now until first contact */
    lob_vec3 position; /* the projectile's centre then */
    lob_vec3 normal;   /* unit, from the collider towards the projectile */
    lob_vec3 velocity; /* the projectile's then, relative to the collider */
} lob_hit;

/* An explosion: a still sphere that lasts an instant, `delay` from now. */
LOB_CORE lob_projectile lob_blast(lob_vec3 center, float radius, float delay);

/* The first contact of a projectile with a collider. No touch is missed or reported late. A projectile that appears
 * already touching hits at that moment; if its centre is inside, the normal is that of the nearest face, or for a
 * sphere against the velocity.
 *
 * It looks from now until `horizon`, which may be 0 or LOB_FOREVER.
 *
 * LOB_OK: it hits. LOB_NONE: it misses. */
LOB_CORE lob_hit lob_impact(const lob_projectile *projectile, const lob_collider *collider, float horizon);

/* lob_impact against a floor or a wall. All that lies behind `point` is solid. `normal` may have any length. */
LOB_CORE lob_hit lob_impact_plane(const lob_projectile *projectile, lob_vec3 point, lob_vec3 normal, float horizon);

#include "detail/impact.h"

#endif
