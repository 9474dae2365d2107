/* A shape's local axes, and its surface normal in those axes. Not API. */
#ifndef LOBI_FRAME_H
#define LOBI_FRAME_H

#include "pair.h"

/* Three unit axes, in world coordinates. */
typedef struct lobi_frame {
    lobi_vec x, y, z;
} lobi_frame;

LOBI_INLINE bool lobi_is_rotated(const lob_quat *rotation)
{
    return ((lobi_bits(rotation->x) | lobi_bits(rotation->y) | lobi_bits(rotation->z)) << 1U) != 0;
}

/* Returns the axes of a quaternion of any length. The zero quaternion gives the world's axes. */
LOBI_INLINE lobi_frame lobi_frame_of(const lob_quat *rotation)
{
    const double x = (double)rotation->x;
    const double y = (double)rotation->y;
    const double z = (double)rotation->z;
    const double w = (double)rotation->w;
    const double twice = 2 / lobi_max((x * x + y * y) + (z * z + w * w), 1e-200);
    const lobi_frame frame = {{1 - twice * (y * y + z * z), twice * (x * y + z * w), twice * (x * z - y * w)},
                              {twice * (x * y - z * w), 1 - twice * (x * x + z * z), twice * (y * z + x * w)},
                              {twice * (x * z + y * w), twice * (y * z - x * w), 1 - twice * (x * x + y * y)}};
    return frame;
}

LOBI_INLINE lobi_vec lobi_to_local(const lobi_frame *frame, lobi_vec v)
{
    return lobi_xyz(lobi_dot(frame->x, v), lobi_dot(frame->y, v), lobi_dot(frame->z, v));
}

LOBI_INLINE lobi_vec lobi_to_world(const lobi_frame *frame, lobi_vec v)
{
    return lobi_add_scaled(lobi_add_scaled(lobi_scale(frame->x, v.x), frame->y, v.y), frame->z, v.z);
}

LOBI_INLINE void lobi_rotate_pair(const lobi_frame *frame, lobi_pair *pair)
{
    pair->ball.position = lobi_to_local(frame, pair->ball.position);
    pair->ball.velocity = lobi_to_local(frame, pair->ball.velocity);
    pair->ball.acceleration = lobi_to_local(frame, pair->ball.acceleration);
    if (pair->box.drag != pair->ball.drag) {
        pair->box.velocity = lobi_to_local(frame, pair->box.velocity);
        pair->box.acceleration = lobi_to_local(frame, pair->box.acceleration);
    }
}

/* Returns -1 or 1 for the side of zero that `position` is on. At zero, it is the side that the point came from. */
static inline double lobi_side_sign(double position, double speed)
{
    return position < 0 || (position == 0 && speed > 0) ? -1 : 1;
}

/* Returns the normal for a ball's centre inside the box: the nearest face's, or for a sphere, against the velocity. */
static inline lobi_vec lobi_inner_normal(lobi_vec position, lobi_vec velocity, lobi_vec extents)
{
    if (lobi_is_zero(extents)) {
        return lobi_unit(lobi_sub(lobi_zero(), velocity));
    }
    const bool is_2d = extents.z == 0 && velocity.z == 0; /* a 2D game has no faces towards z */
    const double depth_x = extents.x - fabs(position.x);
    const double depth_y = extents.y - fabs(position.y);
    if (!is_2d && extents.z - fabs(position.z) < lobi_min(depth_x, depth_y)) {
        return lobi_xyz(0, 0, lobi_side_sign(position.z, velocity.z));
    }
    return depth_y < depth_x ? lobi_xyz(0, lobi_side_sign(position.y, velocity.y), 0)
                             : lobi_xyz(lobi_side_sign(position.x, velocity.x), 0, 0);
}

/* Returns the contact normal: from the box's nearest point to the ball's centre. The search stops just short of the
 * box, so that offset is zero only if the centre started inside. */
LOBI_INLINE lobi_vec lobi_normal(lobi_vec position, lobi_vec velocity, lobi_vec extents)
{
    const lobi_vec offset = lobi_offset_from_box(position, extents);
    return lobi_length2(offset) >= DBL_MIN ? lobi_unit(offset) : lobi_inner_normal(position, velocity, extents);
}

#endif
