/* A shape's own axes, and its surface normal in them. Not API. */
#ifndef LOB_DETAIL_FRAME_H
#define LOB_DETAIL_FRAME_H

#include "pair.h"

/* Three unit axes, in world coordinates. */
typedef struct lob_detail_frame {
    lob_detail_vec x, y, z;
} lob_detail_frame;

LOB_DETAIL_INLINE bool lob_detail_turns(const lob_quat *rotation)
{
    return ((lob_detail_bits(rotation->x) | lob_detail_bits(rotation->y) | lob_detail_bits(rotation->z)) << 1U) != 0;
}

/* Dividing by the squared norm normalises the quaternion. A zero one gives the world's axes. */
LOB_DETAIL_INLINE lob_detail_frame lob_detail_frame_of(const lob_quat *rotation)
{
    const double x = (double)rotation->x;
    const double y = (double)rotation->y;
    const double z = (double)rotation->z;
    const double w = (double)rotation->w;
    const double twice = 2 / lob_detail_max((x * x + y * y) + (z * z + w * w), 1e-200);
    const lob_detail_frame frame = {{1 - twice * (y * y + z * z), twice * (x * y + z * w), twice * (x * z - y * w)},
                                    {twice * (x * y - z * w), 1 - twice * (x * x + z * z), twice * (y * z + x * w)},
                                    {twice * (x * z + y * w), twice * (y * z - x * w), 1 - twice * (x * x + y * y)}};
    return frame;
}

LOB_DETAIL_INLINE lob_detail_vec lob_detail_to_local(const lob_detail_frame *frame, lob_detail_vec v)
{
    return lob_detail_xyz(lob_detail_dot(frame->x, v), lob_detail_dot(frame->y, v), lob_detail_dot(frame->z, v));
}

LOB_DETAIL_INLINE lob_detail_vec lob_detail_to_world(const lob_detail_frame *frame, lob_detail_vec v)
{
    return lob_detail_add_scaled(lob_detail_add_scaled(lob_detail_scale(frame->x, v.x), frame->y, v.y), frame->z, v.z);
}

LOB_DETAIL_INLINE void lob_detail_turn_pair(const lob_detail_frame *frame, lob_detail_pair *pair)
{
    pair->ball.position = lob_detail_to_local(frame, pair->ball.position);
    pair->ball.velocity = lob_detail_to_local(frame, pair->ball.velocity);
    pair->ball.acceleration = lob_detail_to_local(frame, pair->ball.acceleration);
    if (pair->box.drag != pair->ball.drag) {
        pair->box.velocity = lob_detail_to_local(frame, pair->box.velocity);
        pair->box.acceleration = lob_detail_to_local(frame, pair->box.acceleration);
    }
}

/* The side of the centre that a point is on; at the centre, the side that it came from. */
static inline double lob_detail_side(double position, double speed)
{
    return position < 0 || (position == 0 && speed > 0) ? -1 : 1;
}

/* The normal for a centre that is inside the box: the nearest face, or for a sphere against the velocity. */
static inline lob_detail_vec lob_detail_inner_normal(lob_detail_vec position, lob_detail_vec velocity,
                                                     lob_detail_vec extents)
{
    if (lob_detail_is_zero(extents)) {
        return lob_detail_unit(lob_detail_sub(lob_detail_zero(), velocity));
    }
    const bool flat = extents.z == 0 && velocity.z == 0; /* a 2D game has no faces towards z */
    const double depth_x = extents.x - fabs(position.x);
    const double depth_y = extents.y - fabs(position.y);
    if (!flat && extents.z - fabs(position.z) < lob_detail_min(depth_x, depth_y)) {
        return lob_detail_xyz(0, 0, lob_detail_side(position.z, velocity.z));
    }
    return depth_y < depth_x ? lob_detail_xyz(0, lob_detail_side(position.y, velocity.y), 0)
                             : lob_detail_xyz(lob_detail_side(position.x, velocity.x), 0, 0);
}

/* A search stops short of the box, so unless it began inside, the last separating direction is still there. */
LOB_DETAIL_INLINE lob_detail_vec lob_detail_normal(lob_detail_vec position, lob_detail_vec velocity,
                                                   lob_detail_vec extents)
{
    const lob_detail_vec offset = lob_detail_outside(position, extents);
    return lob_detail_square(offset) >= DBL_MIN ? lob_detail_unit(offset)
                                                : lob_detail_inner_normal(position, velocity, extents);
}

#endif
