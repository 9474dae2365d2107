/* A broad phase for many projectiles against many agents. Build it once a frame, and query it from any thread. */
#ifndef LOB_SCAN_H
#define LOB_SCAN_H

#include "impact.h"

/* A scan holds at most this many projectiles. */
#define LOB_SCAN_MAX_COUNT 16777216

/* A frame's projectiles, sorted by place. Zeroed: it holds none. */
typedef struct lob_scan {
    int32_t skipped;    /* how many projectiles were left out for bad numbers */
    int32_t count;      /* how many it was built from, with those */
    lob_status refusal; /* private */
    void *grid;         /* private */
} lob_scan;

typedef struct lob_scan_hit {
    int32_t index; /* of the projectile, in the array that the scan was built from */
    float time;    /* from now until it hits */
} lob_scan_hit;

/* Returns the bytes that a scan of `count` projectiles needs: 66 for each, and under 2 KiB more. It returns 0 for a
 * count above LOB_SCAN_MAX_COUNT. */
LOB_API size_t lob_scan_size(int32_t count);

/* Sorts projectiles by place, so that lob_scan_query and lob_steer find those near an agent quickly.
 *
 * - `memory`: `size` bytes of your own, at any alignment. The scan uses them until its last query.
 * - `projectiles`: must also stay as they are until then. Any with bad numbers are left out, and counted in `skipped`.
 * - `horizon`: how far ahead in time the queries look. A short one is faster.
 *
 * LOB_OK: the scan is ready.
 * LOB_NO_ROOM: `size` is less than lob_scan_size. After any bad status, each query of the scan returns that status
 * too. */
LOB_API lob_status lob_scan_build(lob_scan *scan, void *memory, size_t size, const lob_projectile *projectiles,
                                  int32_t count, float horizon);

/* Lists the projectiles that will hit a collider, exactly as lob_impact would judge each.
 *
 * - `reach`: is added to the collider's radius, to find near misses too.
 * - `ignore_layers`: a projectile whose `layers` share a bit with this is skipped.
 * - `hits`: gets the hits, the soonest first, and ties by index.
 *
 * LOB_OK: there are hits, and a short array gets the soonest.
 * LOB_NONE: there are none. */
LOB_API lob_list lob_scan_query(const lob_scan *scan, const lob_collider *collider, float reach, uint32_t ignore_layers,
                                lob_scan_hit *hits, int32_t capacity);

#endif
