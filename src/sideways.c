#include "sideways.h"

enum { MOST_STEPS = 80 };

/* Offsets below this share of their scale are rounding, which must not choose the side. */
#define DEAD_CENTRE LOB_DETAIL_TINY(18)

lob_detail_vec lob_detail_square_to(lob_detail_vec axis)
{
    const lob_detail_vec across = fabs(axis.x) < 0.7 ? lob_detail_xyz(1, 0, 0) : lob_detail_xyz(0, 1, 0);
    return lob_detail_unit(lob_detail_flatten(across, axis));
}

static lob_detail_vec away_from_axis(lob_detail_vec offset, lob_detail_vec axis)
{
    const lob_detail_vec aside = lob_detail_flatten(offset, axis);
    const bool centred = lob_detail_size(aside) <= DEAD_CENTRE * lob_detail_size(offset);
    return centred ? lob_detail_square_to(axis) : lob_detail_unit(aside);
}

lob_detail_vec lob_detail_sideways(lob_detail_vec offset, lob_detail_vec velocity, lob_detail_vec up)
{
    const lob_detail_vec heading = lob_detail_unit_or(velocity, lob_detail_zero());
    const lob_detail_vec across = lob_detail_cross(up, heading);
    if (lob_detail_size(across) <= DEAD_CENTRE) {
        return away_from_axis(offset, lob_detail_is_zero(up) ? heading : up);
    }
    const lob_detail_vec side = lob_detail_unit(across);
    const bool behind = lob_detail_dot(offset, side) < -DEAD_CENTRE * lob_detail_size(offset);
    return behind ? lob_detail_sub(lob_detail_zero(), side) : side;
}

lob_detail_vec lob_detail_escape_side(const lob_projectile *projectile, const lob_body *self, const lob_hit *hit,
                                      lob_detail_vec up)
{
    const bool blast = projectile->lifetime > 0 && projectile->lifetime <= FLT_MIN;
    lob_detail_vec heading = lob_detail_widen(hit->velocity);
    if (lob_detail_is_zero(heading)) { /* about to fall */
        heading = lob_detail_sub(lob_detail_widen(projectile->body.acceleration), lob_detail_widen(self->acceleration));
    }
    const lob_detail_vec centre = lob_detail_widen(lob_advance(self, hit->time).position);
    return lob_detail_sideways(lob_detail_sub(centre, lob_detail_widen(hit->position)),
                               blast ? lob_detail_zero() : heading, up);
}

/* Works outwards, because a lob passes twice and there may be room between the passes. Where little is known to be
 * blocked, as at a sharp corner, the steps grow instead. */
float lob_detail_least_clearing(lob_detail_blocked *blocked, const void *scene, double width)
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
        further = blocked(scene, lob_detail_saturate(clear));
    }
    for (int32_t halvings = 0; halvings < 24 && clear - struck > clear / 64; ++halvings) {
        const double middle = 0.5 * (struck + clear);
        *(blocked(scene, lob_detail_saturate(middle)) < 0 ? &clear : &struck) = middle;
    }
    /* A little more, so that the caller's own rounding cannot undo it. */
    const float padded = lob_detail_saturate(1.01 * clear);
    return blocked(scene, padded) < 0 ? padded : lob_detail_saturate(clear);
}
