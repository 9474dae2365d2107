/* One step out of the way of one projectile. For a character among many, see <lob/agent.h>. */
#ifndef LOB_DODGE_H
#define LOB_DODGE_H

#include "impact.h"

/* A step aside. If the collider is shifted by direction x distance, and keeps its motion, the projectile misses. */
typedef struct lob_sidestep {
    lob_status status;
    lob_vec3 direction; /* a unit vector, perpendicular to the line of fire and to plane_normal */
    float distance;     /* within a few percent of the shortest step that is enough */
    float time;         /* from now until the projectile would hit */
} lob_sidestep;

/* Finds the shortest sidestep that makes one projectile miss. The step goes to the side of the line of fire that the
 * collider is already on. From a blast, or a shot that falls straight down, it goes outwards.
 *
 * - `self`: the collider that dodges.
 * - `plane_normal`: the step is perpendicular to this. Pass "up" on the ground, +z in 2D, and zero in free flight.
 * - `horizon`: hits after this time do not count.
 *
 * LOB_OK: step aside.
 * LOB_NONE: the projectile misses anyway.
 * LOB_TRAPPED: no step is enough. */
LOB_API lob_sidestep lob_dodge(const lob_projectile *projectile, const lob_collider *self, lob_vec3 plane_normal,
                               float horizon);

#endif
