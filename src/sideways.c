#include "sideways.h"

enum { MOST_STEPS = 80 };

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

lobi_vec lobi_escape_side(const lob_projectile *projectile, const lob_body *self, const lob_hit *hit, lobi_vec up)
{
    const bool blast = projectile->lifetime > 0 && projectile->lifetime <= FLT_MIN;
    lobi_vec heading = lobi_widen(hit->velocity);
    if (lobi_is_zero(heading)) { /* about to fall */
        heading = lobi_sub(lobi_widen(projectile->body.acceleration), lobi_widen(self->acceleration));
    }
    const lobi_vec centre = lobi_widen(lob_advance(self, hit->time).position);
    return lobi_sideways(lobi_sub(centre, lobi_widen(hit->position)), blast ? lobi_zero() : heading, up);
}

/* Works outwards, because a lob passes twice and there may be room between the passes. Where little is known to be
 * blocked, as at a sharp corner, the steps grow instead. */
float lobi_least_clearing(lobi_blocked *blocked, const void *scene, double width)
{
    double step = width > 0 ? width / 1024 : 0x1p-60;
    double struck = 0;
    double clear = 0;
    double further = blocked(scene, 0);
    for (int32_t count = 0; further >= 0; ++count) {
        if (count == MOST_STEPS) {
            return -1;
        }
        struck = clear + further;
        clear = struck * (1 + 1.0 / 128) + step;
        step *= count < MOST_STEPS / 2 ? 1.3 : 16;
        further = blocked(scene, lobi_saturate(clear));
    }
    for (int32_t halvings = 0; halvings < 24 && clear - struck > clear / 64; ++halvings) {
        const double middle = 0.5 * (struck + clear);
        *(blocked(scene, lobi_saturate(middle)) < 0 ? &clear : &struck) = middle;
    }
    /* A little more, so that the caller's own rounding cannot undo it. */
    const float padded = lobi_saturate(1.01 * clear);
    return blocked(scene, padded) < 0 ? padded : lobi_saturate(clear);
}
