/* Finds what a leg hits first: the ground, a solid, or the game's own level. */
#ifndef LOBI_MOTION_WORLD_H
#define LOBI_MOTION_WORLD_H

#include "contact.h"
#include "probe.h"

/* An axis-aligned bounding box. */
typedef struct lobi_aabb {
    lobi_vec centre, half;
} lobi_aabb;

/* Returns a box that bounds a ball of this radius as it follows the leg up to `until`. */
lobi_aabb lobi_region_of(const lobi_leg *leg, double until, double radius);

/* The broad phase: returns false if the solid surely lies outside the region. A solid that moves always passes. */
LOBI_INLINE bool lobi_aabb_may_touch(const lobi_aabb *region, const lob_collider *solid)
{
    const lob_vec3 *half = &solid->shape.half_extents;
    const double size = (double)half->x + (double)half->y + (double)half->z + (double)solid->shape.radius;
    const lobi_vec offset = lobi_sub(lobi_widen(solid->body.position), region->centre);
    const double gap = lobi_max(lobi_max(fabs(offset.x) - region->half.x, fabs(offset.y) - region->half.y),
                                fabs(offset.z) - region->half.z);
    return gap <= size || !lobi_is_zero(lobi_widen(solid->body.velocity)) ||
           !lobi_is_zero(lobi_widen(solid->body.acceleration));
}

/* `world` may be NULL. */
lob_status lobi_check_world(const lob_world *world);

static inline bool lobi_has_surfaces(const lob_world *world)
{
    return world->sweep != NULL || world->solid_count > 0 || !lobi_is_zero(lobi_widen(world->ground_normal));
}

static inline bool lobi_is_empty_world(const lob_world *world)
{
    return world == NULL || (!lobi_has_surfaces(world) && world->ally_count == 0 && world->self == NULL);
}

/* Returns the ally that makes the query: world->self, or else the first ally that contains `centre`, or else NULL. */
const lob_collider *lobi_find_self(const lob_world *world, lobi_vec centre);

/* Compares positions, not pointers, because `self` may be a copy of the ally. `self` may also be NULL. */
bool lobi_is_self(const lob_collider *ally, const lob_collider *self);

/* Returns the first surface that the ball moves into. A surface that it is leaving, or that supports it, is ignored. */
lobi_surface lobi_first_surface(lobi_probe *probe, const lobi_leg *leg);

/* Like lobi_first_surface, for a straight cast with the solids as they are at `time`. The result's `time` is the hit
 * fraction. The cast runs as a leg far shorter than `scale`, a typical duration, so that solids barely move. */
lobi_surface lobi_cast(lobi_probe *probe, lobi_vec from, lobi_vec to, double time, double scale);

/* Returns the signed distance from a shape's surface to a point at `offset` from its centre. It is negative inside. */
double lobi_shape_gap(const lob_shape *shape, lobi_vec offset);

/* Returns the signed distance between a ball and a solid at `time`. It is at most 0 if they overlap. */
double lobi_solid_gap(const lob_collider *solid, lobi_vec position, double radius, double time);

/* Returns whether lobi_solid_gap is negative. A bounding sphere rejects distant solids first. */
bool lobi_is_in_solid(const lob_collider *solid, lobi_vec position, double radius, double time);

#endif
