/* Many projectiles against many agents: build once a frame in your own memory, then query from any thread. */
#ifndef LOB_SCAN_H
#define LOB_SCAN_H

#include "impact.h"

#define LOB_SCAN_MAX_COUNT 16777216

/* Zeroed: a scan of nothing. */
typedef struct lob_scan {
    int32_t skipped;    /* bad projectiles left out */
    lob_status refusal; /* private */
    void *grid;         /* private */
} lob_scan;

typedef struct lob_scan_hit {
    int32_t index; /* into the projectiles */
    float time;
} lob_scan_hit;

/* The bytes that lob_scan_build needs, at any alignment: linear in the count. 0 for a count that it refuses. */
LOB_API size_t lob_scan_size(int32_t count);

/* The scan borrows `memory` and `projectiles`: move and change neither until its last query.
 * LOB_NO_ROOM: too little memory. LOB_BAD_ARGUMENT: more than LOB_SCAN_MAX_COUNT. Queries repeat a refusal. */
LOB_API lob_status lob_scan_build(lob_scan *scan, void *memory, size_t size, const lob_projectile *projectiles,
                                  int32_t count, float horizon);

/* Exactly what lob_impact says of each projectile against the collider with `reach` added to its radius: the soonest
 * first, ties by index. LOB_NONE: no hits. Projectiles that share a bit with `ignore_layers` are passed over.
 * All that are already within reach tie at time 0, so to dodge them, leave room for `total`. */
LOB_API lob_list lob_scan_query(const lob_scan *scan, const lob_collider *collider, float reach, uint32_t ignore_layers,
                                lob_scan_hit *hits, int32_t capacity);

#endif
