/* How far a struck shape must at least be moved to get out of a projectile's way. */
#ifndef LOB_SRC_BLOCKER_H
#define LOB_SRC_BLOCKER_H

#include "library.h"

typedef struct lobi_blocker {
    const lob_projectile *threat;
    const lob_hit *hit;
    lobi_path carrier; /* of the shape, on a clock that starts now */
    const lob_shape *shape;
    double margin, horizon;
} lobi_blocker;

/* Every shift along `direction` up to this distance is hit too. For a sphere and a straight shot, no longer one is. */
double lobi_blocked_for(const lobi_blocker *blocker, lobi_vec direction);

#endif
