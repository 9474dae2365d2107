/* What does this leg strike first: the ground, a solid, or the game's own level? */
#ifndef LOBI_MOTION_WORLD_H
#define LOBI_MOTION_WORLD_H

#include "contact.h"
#include "probe.h"

/* An upright box. */
typedef struct lobi_region {
    lobi_vec centre, half;
} lobi_region;

/* Holds a ball of this radius on a leg, until a time. */
lobi_region lobi_region_of(const lobi_leg *leg, double until, double radius);

/* A quick test that most of many solids fail. One that moves always passes. */
LOBI_INLINE bool lobi_may_reach(const lobi_region *region, const lob_collider *solid)
{
    const lob_vec3 *half = &solid->shape.half_extents;
    const double size = (double)half->x + (double)half->y + (double)half->z + (double)solid->shape.radius;
    const lobi_vec offset = lobi_sub(lobi_widen(solid->body.position), region->centre);
    const double gap = lobi_max(lobi_max(fabs(offset.x) - region->half.x, fabs(offset.y) - region->half.y),
                                fabs(offset.z) - region->half.z);
    return gap <= size || !lobi_is_zero(lobi_widen(solid->body.velocity)) ||
           !lobi_is_zero(lobi_widen(solid->body.acceleration));
}

/* NULL is fine. */
lob_status lobi_check_world(const lob_world *world);

static inline bool lobi_has_surfaces(const lob_world *world)
{
    return world->sweep != NULL || world->solid_count > 0 || !lobi_is_zero(lobi_widen(world->ground_normal));
}

static inline bool lobi_is_empty_world(const lob_world *world)
{
    return world == NULL || (!lobi_has_surfaces(world) && world->ally_count == 0 && world->self == NULL);
}

/* The ally that is asking, whose centre or pivot is here; or NULL. */
const lob_collider *lobi_self_in(const lob_world *world, lobi_vec centre);

/* `self` may be NULL, or a copy of the ally. */
bool lobi_is_self(const lob_collider *ally, const lob_collider *self);

/* The first surface that the leg moves into. One that it is leaving, or that supports it, is no contact. */
lobi_surface lobi_first_surface(lobi_probe *probe, const lobi_leg *leg);

/* The same for a cast between two points, with the solids as they are at `time`. The surface's time is the fraction of
 * the cast that is free. `scale` is any time that matters to the caller: the cast takes a tiny part of it. */
lobi_surface lobi_cast(lobi_probe *probe, lobi_vec from, lobi_vec to, double time, double scale);

/* From a shape's surface to a point at this offset from its centre; negative inside. */
double lobi_shape_gap(const lob_shape *shape, lobi_vec offset);

/* Between a ball at `position` and a solid at a time; at most 0 if they overlap. */
double lobi_solid_gap(const lob_collider *solid, lobi_vec position, double radius, double time);

/* Whether that gap is negative, which is quick to deny from afar. */
bool lobi_is_in_solid(const lob_collider *solid, lobi_vec position, double radius, double time);

#endif
