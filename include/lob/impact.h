/* Where and when a projectile first strikes. */
#ifndef LOB_IMPACT_H
#define LOB_IMPACT_H

#include "body.h"
#include "shape.h"

typedef struct lob_projectile {
    lob_body body; /* its state when it appears */
    float radius;
    float delay;     /* until it appears; negative counts as 0 */
    float lifetime;  /* from then on; 0: no limit; negative: already gone */
    uint32_t layers; /* read by the scan alone */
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

/* The first contact from now to `horizon`, which may be 0 or LOB_FOREVER. No touch is missed or reported late.
 * A projectile that appears already touching hits at that moment. */
LOB_CORE lob_hit lob_impact(const lob_projectile *projectile, const lob_collider *collider, float horizon);

/* The same against the ground or a wall: the solid half-space behind `point`. `normal` need not be unit. */
LOB_CORE lob_hit lob_impact_plane(const lob_projectile *projectile, lob_vec3 point, lob_vec3 normal, float horizon);

#include "detail/impact.h"

#endif
