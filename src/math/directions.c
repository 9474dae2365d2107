#include "directions.h"

/* Offsets below this share of their scale are rounding, which must not choose the side. */
#define DEAD_CENTRE LOBI_TINY(18)

lobi_vec lobi_square_to(lobi_vec axis)
{
    const lobi_vec across = fabs(axis.x) < 0.7 ? lobi_xyz(1, 0, 0) : lobi_xyz(0, 1, 0);
    return lobi_unit(lobi_flatten(across, axis));
}

static lobi_vec away_from_axis(lobi_vec offset, lobi_vec axis)
{
    const lobi_vec aside = lobi_flatten(offset, axis);
    const bool centred = lobi_size(aside) <= DEAD_CENTRE * lobi_size(offset);
    return centred ? lobi_square_to(axis) : lobi_unit(aside);
}

lobi_vec lobi_sideways(lobi_vec offset, lobi_vec velocity, lobi_vec up)
{
    const lobi_vec heading = lobi_unit_or(velocity, lobi_zero());
    const lobi_vec across = lobi_cross(up, heading);
    if (lobi_size(across) <= DEAD_CENTRE) {
        return away_from_axis(offset, lobi_is_zero(up) ? heading : up);
    }
    const lobi_vec side = lobi_unit(across);
    const bool behind = lobi_dot(offset, side) < -DEAD_CENTRE * lobi_size(offset);
    return behind ? lobi_sub(lobi_zero(), side) : side;
}
