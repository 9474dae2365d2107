#include "compass.h"

#include "../math/elementary.h"

lobi_compass lobi_compass_of(lobi_vec side, lobi_vec line_of_fire, lobi_vec up, lob_vec3 prefer)
{
    const bool planar = !lobi_is_zero(up);
    const lobi_vec axis = planar ? up : lobi_sideways(line_of_fire, side, lobi_zero(), 0);
    const lobi_vec way = lobi_widen(prefer);
    return (lobi_compass){side, lobi_cross(axis, side), axis, planar,
                          lobi_is_along(way, up) ? lobi_zero() : lobi_unit(lobi_flatten(way, up))};
}

lobi_vec lobi_compass_point(const lobi_compass *compass, int32_t index)
{
    double turns = (double)index / LOBI_RING;
    double height = 0;
    if (index >= LOBI_RING && compass->planar) {
        const int32_t before = index >= 4 * LOBI_RING ? 4 * LOBI_RING : index / LOBI_RING / 2 * LOBI_RING + LOBI_RING;
        turns = (index - before + 0.5) / before;
    } else if (index >= LOBI_RING) { /* Roberts' sequence: two irrational steps */
        turns = lobi_fraction(index * 0.7548776662466927);
        height = 2 * lobi_fraction(index * 0.5698402909980532) - 1;
    }
    const lobi_sincos angle = lobi_sincos_of(2 * LOBI_PI * (turns > 0.5 ? turns - 1 : turns));
    const lobi_vec level = lobi_add_scaled(lobi_scale(compass->side, angle.cosine), compass->ahead, angle.sine);
    return lobi_add_scaled(lobi_scale(level, lobi_sqrt(1 - height * height)), compass->axis, height);
}
