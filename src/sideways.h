/* Which way is out of a projectile's path, and how far. */
#ifndef LOB_SRC_SIDEWAYS_H
#define LOB_SRC_SIDEWAYS_H

#include "library.h"

/* A plane's unit normal, or zero for no plane. */
static inline lobi_vec lobi_plane_normal(lob_vec3 normal) { return lobi_unit_or(lobi_widen(normal), lobi_zero()); }

/* A fixed unit vector that is square to `axis`, which is unit or zero. */
lobi_vec lobi_square_to(lobi_vec axis);

/* The unit vector nearest to `offset` that is square to `velocity` and to `up`, which is unit or zero. */
lobi_vec lobi_sideways(lobi_vec offset, lobi_vec velocity, lobi_vec up);

/* The way in which `self` should step to escape `hit`. */
lobi_vec lobi_escape_side(const lob_projectile *projectile, const lob_body *self, const lob_hit *hit, lobi_vec up);

/* Negative if this distance clears. Otherwise, how much further is known not to clear either. */
typedef double lobi_blocked(const void *scene, float distance);

/* The least distance that clears, to within 3%; negative if none is found. `width` is about what must be cleared. */
float lobi_least_clearing(lobi_blocked *blocked, const void *scene, double width);

#endif
