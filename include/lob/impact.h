/* Where and when a projectile first strikes. */
#ifndef LOB_IMPACT_H
#define LOB_IMPACT_H

#include "body.h"
#include "shape.h"

/* Where a leg of a target's path came from. That decides whether the world may change the path. */
typedef int32_t lob_leg_kind;
enum {
    LOB_LEG_PLAIN = 0,    /* your own; see "Targets in a level" in the guide */
    LOB_LEG_FORECAST = 1, /* from lob_forecast: it is kept on floors and out of walls */
    LOB_LEG_SPOT = 2      /* from lob_best_shot: a point to aim at, with no shape, that is not kept on floors */
};

/* A shot in flight, as a sphere. A mine or a fire is a projectile that stands still. */
typedef struct lob_projectile {
    lob_body body;   /* its state when it appears */
    float radius;    /* 0: a point */
    float delay;     /* from now until it appears; 0 or less: it is there now */
    float lifetime;  /* from when it appears; 0: no limit; negative: it is already gone */
    uint32_t layers; /* your own bits, by which a scan or an agent can ignore it; 0: none */
    /* The radius of its explosion, when it strikes the world or its lifetime ends; 0: none. lob_predict and lob_steer
     * use it, but lob_impact and lob_scan_query do not. */
    float blast;
    lob_vec3 thrust;   /* set by lob_shot_projectile: the part of its acceleration that is a motor's */
    lob_vec3 gravity;  /* set by lob_forecast: the gravity that keeps the target on floors */
    lob_leg_kind kind; /* set by lob; leave it 0 in your own */
} lob_projectile;

/* Something that can be hit: a shape on a moving body. */
typedef struct lob_collider {
    lob_body body;
    lob_shape shape;
} lob_collider;

/* A projectile's first contact with something. */
typedef struct lob_hit {
    lob_status status; /* LOB_OK: it hits. LOB_NONE: it misses */
    float time;        /* from now until the contact */
    lob_vec3 position; /* of the projectile's centre at the contact */
    lob_vec3 normal;   /* a unit vector, from what was hit towards the projectile */
    lob_vec3 velocity; /* of the projectile at the contact, relative to what was hit */
} lob_hit;

/* Makes an explosion, as a projectile: a still sphere that exists for an instant, `delay` from now. */
LOB_CORE lob_projectile lob_blast(lob_vec3 center, float radius, float delay);

/* Finds when a projectile first touches a collider, while both move. It never misses a touch, or reports one late. A
 * projectile that appears already touching hits at that moment.
 *
 * - `horizon`: how far ahead in time to look. It may be 0 or LOB_FOREVER.
 *
 * LOB_OK: it hits.
 * LOB_NONE: it misses. */
LOB_CORE lob_hit lob_impact(const lob_projectile *projectile, const lob_collider *collider, float horizon);

/* Finds when a projectile first touches an endless floor or wall.
 *
 * - `point`: any point on the surface.
 * - `normal`: points out of the surface, and may have any length. Everything behind the surface is solid.
 *
 * The horizon and the statuses are those of lob_impact. */
LOB_CORE lob_hit lob_impact_plane(const lob_projectile *projectile, lob_vec3 point, lob_vec3 normal, float horizon);

#include "detail/impact.h"

#endif
