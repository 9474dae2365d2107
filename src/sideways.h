/* Which way is out of a projectile's path, and how far. */
#ifndef LOB_SRC_SIDEWAYS_H
#define LOB_SRC_SIDEWAYS_H

#include "library.h"

/* A plane's unit normal, or zero for no plane. */
static inline lob_detail_vec lob_detail_plane_normal(lob_vec3 normal)
{
    return lob_detail_unit_or(lob_detail_widen(normal), lob_detail_zero());
}

/* A fixed unit vector that is square to `axis`, which is unit or zero. */
lob_detail_vec lob_detail_square_to(lob_detail_vec axis);

/* The unit vector nearest to `offset` that is square to `velocity` and to `up`, which is unit or zero. */
lob_detail_vec lob_detail_sideways(lob_detail_vec offset, lob_detail_vec velocity, lob_detail_vec up);

/* The way in which `self` should step to escape `hit`. */
lob_detail_vec lob_detail_escape_side(const lob_projectile *projectile, const lob_body *self, const lob_hit *hit,
                                      lob_detail_vec up);

/* Negative if this distance clears. Otherwise, how much further is known not to clear either. */
typedef double lob_detail_blocked(const void *scene, float distance);

/* The least distance that clears, to within 3%; negative if none is found. `width` is about what must be cleared. */
float lob_detail_least_clearing(lob_detail_blocked *blocked, const void *scene, double width);

#endif
