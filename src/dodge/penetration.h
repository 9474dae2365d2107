/* How far a struck shape must at least be moved to get out of a projectile's way. */
#ifndef LOBI_DODGE_PENETRATION_H
#define LOBI_DODGE_PENETRATION_H

#include "../library.h"

typedef struct lobi_overlap {
    const lob_projectile *threat;
    double time;        /* of the hit */
    lobi_curve carrier; /* of the shape, on a clock that starts now */
    const lob_shape *shape;
    double margin, horizon;
} lobi_overlap;

/* Every shift along `direction` up to this distance is hit too. For a sphere and a straight shot, no longer one is. */
double lobi_penetration_along(const lobi_overlap *overlap, lobi_vec direction);

#endif
