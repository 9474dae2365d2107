/* The side on which to step out of a projectile's path, for both lob_dodge and lob_steer. */
#ifndef LOBI_DODGE_SIDESTEP_H
#define LOBI_DODGE_SIDESTEP_H

#include "../math/geometry.h"

/* lob_blast makes a projectile that lives for only an instant. */
static inline bool lobi_is_blast(const lob_projectile *projectile)
{
    return projectile->lifetime > 0 && projectile->lifetime <= FLT_MIN;
}

/* Returns the unit direction, perpendicular to `up`, in which an agent at `centre` gets out of a hit. */
lobi_vec lobi_escape_side(const lob_projectile *projectile, const lob_hit *hit, lobi_vec centre, lobi_vec acceleration,
                          lobi_vec up);

#endif
