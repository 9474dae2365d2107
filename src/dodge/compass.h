/* The directions in which an agent tries to escape, the natural one first. */
#ifndef LOBI_DODGE_COMPASS_H
#define LOBI_DODGE_COMPASS_H

#include "../math/directions.h"

enum { LOBI_RING = 12 };

typedef struct lobi_compass {
    lobi_vec side, ahead, axis; /* the first ring of directions goes round the axis, starting at the side */
    bool planar;
    lobi_vec prefer; /* unit or zero */
} lobi_compass;

/* `side` is unit and square to `up`, which is unit, or zero for free flight. */
lobi_compass lobi_compass_of(lobi_vec side, lobi_vec line_of_fire, lobi_vec up, lob_vec3 prefer);

/* First an even ring. Then, in a plane, each doubling of the count halves the gaps, up to 8 rings; in flight, the rest
 * spread evenly over the sphere. */
lobi_vec lobi_compass_point(const lobi_compass *compass, int32_t index);

#endif
