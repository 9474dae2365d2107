#include "sidestep.h"

#include "../math/clearing.h"
#include "penetration.h"

/* A game rounds positions anew in every frame, so a shot that is dead on target wanders. The dead zone is this share of
 * the distance at contact, and over a hundred roundings of the position, but never more than a quarter of the first. */
#define DEAD_CENTRE LOBI_TINY(8)
#define WANDER (128 * LOBI_HALF_ULP)

lobi_way_out lobi_escape_side(const lob_projectile *projectile, const lob_hit *hit, lobi_vec centre,
                              lobi_vec acceleration, lobi_vec up)
{
    const bool blast = lobi_is_blast(projectile);
    lobi_vec heading = lobi_widen(hit->velocity);
    if (lobi_is_zero(heading)) { /* about to fall */
        heading = lobi_sub(lobi_widen(projectile->body.acceleration), acceleration);
    }
    const lobi_vec offset = lobi_sub(centre, lobi_widen(hit->position));
    const double width = lobi_max(lobi_length(offset), (double)projectile->radius);
    const double dead_zone = lobi_min(DEAD_CENTRE * width + WANDER * lobi_size(centre), width / 4);
    return (lobi_way_out){lobi_sideways(offset, blast ? lobi_zero() : heading, up, dead_zone), dead_zone};
}

typedef struct dodge_scene {
    const lob_projectile *projectile;
    const lob_collider *self;
    lob_vec3 direction;
    float horizon;
} dodge_scene;

/* Shifts in float, as the caller will. */
static double shift_blocked(const void *context, float distance)
{
    const dodge_scene *scene = context;
    lob_collider shifted = *scene->self;
    shifted.body.position.x += scene->direction.x * distance;
    shifted.body.position.y += scene->direction.y * distance;
    shifted.body.position.z += scene->direction.z * distance;
    const lob_hit hit = lob_impact(scene->projectile, &shifted, scene->horizon);
    if (hit.status != LOB_OK) {
        return hit.status == LOB_NONE ? -1 : 0; /* a shift beyond float range is no escape */
    }
    const lobi_overlap overlap = {
        scene->projectile,         (double)hit.time, lobi_curve_of(&shifted.body), &shifted.shape, 0,
        lobi_limit(scene->horizon)};
    return lobi_penetration_along(&overlap, lobi_widen(scene->direction));
}

lob_sidestep lob_dodge(const lob_projectile *projectile, const lob_collider *self, lob_vec3 plane_normal, float horizon)
{
    const lob_hit hit = lob_impact(projectile, self, horizon);
    const lob_status status = lobi_both(lobi_check_finite(&plane_normal, sizeof plane_normal), hit.status);
    if (status != LOB_OK) {
        return (lob_sidestep){.status = status};
    }
    const lobi_vec centre = lobi_widen(lob_advance(&self->body, hit.time).position);
    const lobi_vec side =
        lobi_escape_side(projectile, &hit, centre, lobi_widen(self->body.acceleration), lobi_plane_normal(plane_normal))
            .direction;
    const dodge_scene scene = {projectile, self, lobi_round(side), horizon};
    const double width = lobi_bounding_radius(&self->shape) + (double)projectile->radius;
    const float distance = lobi_min_clearing(shift_blocked, &scene, width);
    return (lob_sidestep){distance < 0 ? LOB_TRAPPED : LOB_OK, scene.direction, distance < 0 ? 0 : distance, hit.time};
}
