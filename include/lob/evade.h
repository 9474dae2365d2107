/* Planning a move against many threats at once, for an agent that starts and stops at once and never leaves its floor.
 */
#ifndef LOB_EVADE_H
#define LOB_EVADE_H

#include "dodge.h"

typedef struct lob_agility {
    float speed;
    float reach;           /* the furthest it may run; may be LOB_FOREVER */
    float delay;           /* until it starts: what is left of its reaction time; negative counts as 0 */
    float margin;          /* near misses this close count as hits, and are dodged too */
    lob_vec3 plane_normal; /* it runs in this plane; zero: it flies freely */
    lob_vec3 prefer;       /* the way to cover, say; zero: no preference */
} lob_agility;

/* Follow self->body until agility.delay, run `distance` along `direction`, then stand. Distance 0: just stop. */
typedef struct lob_move {
    lob_status status;  /* LOB_OK or LOB_TRAPPED */
    lob_vec3 direction; /* unit */
    float distance;
    float until; /* LOB_OK: when the danger has passed. LOB_TRAPPED: when it is hit */
} lob_move;

/* Distinct moves, best first, for the game to try against its walls. Short moves and the preferred way rank higher.
 * LOB_NONE: nothing threatens its present course within `horizon`.
 * LOB_OK: every move is safe until then. One that only puts a hit off until later ranks below all that clear.
 * LOB_TRAPPED: none is safe. These put the hit off longest, or get furthest from a blast. */
LOB_API lob_list lob_evade(const lob_collider *self, const lob_agility *agility, const lob_projectile *threats,
                           int32_t count, float horizon, lob_move *moves, int32_t capacity);

/* The first hit, margin included, on an agent that makes this move; LOB_NONE if it is safe. It reads only the move's
 * direction and distance, so a move may be kept from an earlier frame, shortened or made by hand. */
LOB_API lob_hit lob_move_impact(const lob_collider *self, const lob_agility *agility, const lob_move *move,
                                const lob_projectile *threats, int32_t count, float horizon);

#endif
