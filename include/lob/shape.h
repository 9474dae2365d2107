/* The one shape: a box grown by a radius. */
#ifndef LOB_SHAPE_H
#define LOB_SHAPE_H

#include "vec3.h"

/* Centred on its body. It keeps its rotation while it moves. Zeroed: a point. */
typedef struct lob_shape {
    lob_vec3 half_extents;
    float radius;
    lob_quat rotation;
} lob_shape;

/* A constructor that is given bad input returns a finite shape that every query refuses. */

LOB_CORE lob_shape lob_sphere(float radius);

/* `half_axis` runs from the centre to the centre of one cap. */
LOB_CORE lob_shape lob_capsule(lob_vec3 half_axis, float radius);

/* Set `radius` on the result to round its edges. */
LOB_CORE lob_shape lob_box(lob_vec3 half_extents, lob_quat rotation);

#include "detail/shape.h"

#endif
