/* Spheres, capsules and boxes. Each is a box that is grown by a radius. */
#ifndef LOB_SHAPE_H
#define LOB_SHAPE_H

#include "vec3.h"

/* A collision shape, centred on its body. It keeps its rotation while it moves. Zeroed: a point. */
typedef struct lob_shape {
    lob_vec3 half_extents; /* half the box's size along each of its own axes; zero: a sphere */
    float radius;          /* that is added all round the box; 0: sharp edges */
    lob_quat rotation;     /* zero: the box is aligned with the world's axes */
} lob_shape;

/* Makes a sphere, or in 2D a circle. */
LOB_CORE lob_shape lob_sphere(float radius);

/* Makes a capsule. `half_axis` runs from its centre to the centre of one end's half-sphere. */
LOB_CORE lob_shape lob_capsule(lob_vec3 half_axis, float radius);

/* Makes a box. To round its edges, set `radius` on the result. */
LOB_CORE lob_shape lob_box(lob_vec3 half_extents, lob_quat rotation);

#include "detail/shape.h"

#endif
