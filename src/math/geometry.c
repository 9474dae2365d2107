/* Perpendiculars, nearest axes, and evenly spread directions. */
#include "geometry.h"

/* Two directions count as parallel within about this angle, in radians, which float rounding alone can cause. */
#define PARALLEL_AXIS_ANGLE (4 * LOBI_FLOAT_SLACK)

lobi_vec lobi_perpendicular(lobi_vec axis)
{
    const lobi_vec across = fabs(axis.x) < 0.7 ? lobi_xyz(1, 0, 0) : lobi_xyz(0, 1, 0);
    return lobi_unit(lobi_perp_part(across, axis));
}

bool lobi_is_parallel(lobi_vec v, lobi_vec axis)
{
    return lobi_l1_norm(lobi_perp_part(v, axis)) <= PARALLEL_AXIS_ANGLE * lobi_l1_norm(v);
}

/* Returns the unit direction from the axis out to `offset`, or a fixed perpendicular within `dead_zone` of the axis. */
static lobi_vec away_from_axis(lobi_vec offset, lobi_vec axis, double dead_zone)
{
    const lobi_vec radial = lobi_perp_part(offset, axis);
    return lobi_is_parallel(offset, axis) || lobi_length(radial) <= dead_zone ? lobi_perpendicular(axis)
                                                                              : lobi_unit(radial);
}

lobi_vec lobi_sideways(lobi_vec offset, lobi_vec velocity, lobi_vec up, double dead_zone)
{
    const lobi_vec heading = lobi_unit_or(velocity, lobi_zero());
    const lobi_vec across = lobi_cross(up, heading);
    if (lobi_l1_norm(across) <= PARALLEL_AXIS_ANGLE) {
        return away_from_axis(offset, lobi_is_zero(up) ? heading : up, dead_zone);
    }
    const lobi_vec side = lobi_unit(across);
    return lobi_dot(offset, side) < -dead_zone ? lobi_sub(lobi_zero(), side) : side;
}

double lobi_extent_along(const lob_shape *shape, lobi_vec direction)
{
    const lobi_frame frame = lobi_frame_of(&shape->rotation);
    const lobi_vec local = lobi_to_local(&frame, direction);
    const lobi_vec weights = {fabs(local.x), fabs(local.y), fabs(local.z)};
    return lobi_dot(weights, lobi_widen(shape->half_extents)) + (double)shape->radius;
}

lobi_vec lobi_snap_to_axis(lobi_vec direction)
{
    const double largest = lobi_max(fabs(direction.x), lobi_max(fabs(direction.y), fabs(direction.z)));
    if (fabs(direction.y) == largest) {
        return lobi_xyz(0, direction.y < 0 ? -1 : 1, 0);
    }
    return fabs(direction.z) == largest ? lobi_xyz(0, 0, direction.z < 0 ? -1 : 1)
                                        : lobi_xyz(direction.x < 0 ? -1 : 1, 0, 0);
}

lobi_vec lobi_flattest_axis(lobi_vec v)
{
    return fabs(v.z) <= lobi_min(fabs(v.x), fabs(v.y)) ? lobi_xyz(0, 0, 1)
           : fabs(v.y) <= fabs(v.x)                    ? lobi_xyz(0, 1, 0)
                                                       : lobi_xyz(1, 0, 0);
}

lobi_vec lobi_ring_direction(lobi_vec first, lobi_vec axis, int32_t index, int32_t count)
{
    return lobi_rotate(first, axis, lobi_sincos_of(LOBI_PI * (2.0 * index / count - 1)));
}

lobi_vec lobi_sphere_direction(int32_t index, int32_t count)
{
    const double height = (2 * index + 1.0) / count - 1;
    const lobi_sincos angle = lobi_sincos_of(LOBI_PI * (2 * lobi_fraction(index * 0.6180339887498949) - 1));
    const double radius = lobi_sqrt(1 - height * height);
    return lobi_xyz(radius * angle.cosine, height, radius * angle.sine);
}
