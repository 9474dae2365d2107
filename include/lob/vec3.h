/* Vectors and rotations, in any units and any axes. A 2D game keeps z at 0, and sets lob_world.plane_normal. */
#ifndef LOB_VEC3_H
#define LOB_VEC3_H

#include "base.h"

typedef struct lob_vec3 {
    float x, y, z;
} lob_vec3;

/* A rotation, as a quaternion of any length. All zero: no rotation. */
typedef struct lob_quat {
    float x, y, z, w;
} lob_quat;

/* Makes a vector. */
LOB_CORE lob_vec3 lob_v3(float x, float y, float z);

#include "detail/vec3.h"

#endif
