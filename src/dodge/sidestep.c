#include "sidestep.h"

#include "../math/clearing.h"
#include "penetration.h"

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
    const lobi_overlap overlap = {scene->projectile, &hit, lobi_curve_of(&shifted.body),
                                  &shifted.shape,    0,    lobi_limit(scene->horizon)};
    return lobi_penetration_along(&overlap, lobi_widen(scene->direction));
}

lob_sidestep lob_dodge(const lob_projectile *projectile, const lob_collider *self, lob_vec3 plane_normal, float horizon)
{
    const lob_hit hit = lob_impact(projectile, self, horizon);
    const lob_status status = lobi_both(lobi_check_finite(&plane_normal, sizeof plane_normal), hit.status);
    if (status != LOB_OK) {
        return (lob_sidestep){.status = status};
    }
    const lobi_vec side = lobi_escape_side(projectile, &self->body, &hit, lobi_plane_normal(plane_normal));
    const dodge_scene scene = {projectile, self, lobi_round(side), horizon};
    const double width = lobi_bounding_radius(&self->shape) + (double)projectile->radius;
    const float distance = lobi_min_clearing(shift_blocked, &scene, width);
    return (lob_sidestep){distance < 0 ? LOB_TRAPPED : LOB_OK, scene.direction, distance < 0 ? 0 : distance, hit.time};
}
