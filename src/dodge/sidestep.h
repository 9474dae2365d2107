/* Which side of a projectile is the way out. */
#ifndef LOBI_DODGE_SIDESTEP_H
#define LOBI_DODGE_SIDESTEP_H

#include "../math/directions.h"

/* The way in which `self` should step to escape `hit`. */
lobi_vec lobi_escape_side(const lob_projectile *projectile, const lob_body *self, const lob_hit *hit, lobi_vec up);

#endif
