/* The answer to "where do I aim?". */
#ifndef LOB_SHOT_H
#define LOB_SHOT_H

#include "vec3.h"

/* A shot to fire. Spawn the projectile at `origin` with `velocity`, once `delay` has passed. */
typedef struct lob_shot {
    lob_status status;
    float time;         /* from now until the shot meets the target */
    lob_vec3 point;     /* where the target is at that time */
    lob_vec3 direction; /* where the barrel must point; a unit vector */
    lob_vec3 origin;    /* where to spawn the projectile */
    lob_vec3 velocity;  /* to give the projectile, in world space */
    float miss;         /* the distance from the shot to the target at `time`; 0 for a hit */
    float delay;        /* from now until the shot leaves, with any wait for a turret; 0: at once */
} lob_shot;

#include "detail/shot.h"

#endif
