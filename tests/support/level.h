/* A game's level made of colliders, behind a sphere cast that shares no code with the library. */
#ifndef TESTS_LEVEL_H
#define TESTS_LEVEL_H

#include "oracle.h"

#include <lob/world.h>

typedef struct level {
    const lob_collider *solids; /* they stand still */
    int32_t count;
    int32_t sweeps; /* so far */
} level;

/* A lob_sweep_fn whose context is a level. A cast that starts in a solid hits at once. */
float sweep_level(void *context, const lob_sweep *sweep, lob_vec3 *normal);

/* The way out of a shape at the origin. */
wide shape_normal(const lob_shape *shape, wide point);

/* The box between two corners. */
lob_collider block(float x0, float y0, float z0, float x1, float y1, float z1);

#endif
