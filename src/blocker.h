/* How far a struck shape must at least be moved to get out of a projectile's way. */
#ifndef LOB_SRC_BLOCKER_H
#define LOB_SRC_BLOCKER_H

#include "library.h"

typedef struct lob_detail_blocker {
    const lob_projectile *threat;
    const lob_hit *hit;
    lob_detail_path carrier; /* of the shape, on a clock that starts now */
    const lob_shape *shape;
    double margin, horizon;
} lob_detail_blocker;

/* Every shift along `direction` up to this distance is hit too. For a sphere and a straight shot, no longer one is. */
double lob_detail_blocked_for(const lob_detail_blocker *blocker, lob_detail_vec direction);

#endif
