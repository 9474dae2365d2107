#include "arguments.h"

#include "../aim/closed_form.h"
#include "../motion/dynamics.h"
#include "mount.h"

lob_status lobi_check_weapon(const lob_weapon *weapon, bool has_arc)
{
    if (weapon == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    lob_status status = has_arc ? lobi_check_aim(&weapon->launcher) : lobi_check_launcher(&weapon->launcher);
    status = status < 0 ? status : lobi_check_dynamics(&weapon->dynamics, &weapon->launcher.physics);
    status = lobi_first_error(lobi_first_error(status, lobi_check_limit(weapon->least_speed)),
                              lobi_check_finite(&weapon->last_throw, sizeof weapon->last_throw));
    status = lobi_first_error(status, lobi_first_error(lobi_check_finite(&weapon->falloff, sizeof weapon->falloff),
                                                       lobi_check_limit(weapon->falloff)));
    if (status == LOB_OK && (weapon->falloff > 1 || weapon->least_speed > weapon->launcher.speed)) {
        return LOB_BAD_ARGUMENT;
    }
    return lobi_first_error(
        lobi_first_error(status, lobi_check_mount(&weapon->mount)),
        lobi_first_error(lobi_check_limit(weapon->arrival), lobi_check_shape(&weapon->target_shape)));
}

lob_status lobi_check_engagement(const lob_weapon *weapon, bool has_arc, const lob_leg *target, int32_t count,
                                 const lob_world *world)
{
    return lobi_first_error(lobi_check_weapon(weapon, has_arc),
                            lobi_first_error(lobi_check_target(target, count), lobi_check_world(world)));
}

static bool moves_in_plane(const lob_body *body, lobi_vec point, lobi_vec normal)
{
    const lobi_vec parts[] = {lobi_sub(lobi_widen(body->position), point), lobi_widen(body->velocity),
                              lobi_widen(body->acceleration)};
    bool in_plane = true;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; ++i) {
        in_plane = in_plane && fabs(lobi_dot(parts[i], normal)) <= LOBI_FLOAT_SLACK * lobi_l1_norm(parts[i]);
    }
    return in_plane;
}

/* Returns the normal of a shape that is a rectangle without thickness, or else zero. */
static lobi_vec flat_shape_normal(const lob_shape *shape)
{
    const lob_vec3 *e = &shape->half_extents;
    if (shape->radius != 0 || (e->x == 0) + (e->y == 0) + (e->z == 0) != 1) {
        return lobi_zero();
    }
    const lobi_frame frame = lobi_frame_of(&shape->rotation);
    return e->z == 0 ? frame.z : e->y == 0 ? frame.y : frame.x;
}

const lob_world *lobi_infer_plane(const lob_weapon *weapon, const lob_leg *target, int32_t count,
                                  const lob_world *world, lob_world *copy)
{
    const lob_launcher *launcher = &weapon->launcher;
    const lob_body shooter = {launcher->position, launcher->velocity, .acceleration = launcher->acceleration};
    for (int32_t i = 0; world != NULL && lobi_is_zero(lobi_widen(world->plane_normal)) && i < world->solid_count; ++i) {
        const lobi_vec normal = flat_shape_normal(&world->solids[i].shape);
        const lobi_vec point = lobi_widen(world->solids[i].body.position);
        bool is_flat = !lobi_is_zero(normal) && moves_in_plane(&shooter, point, normal);
        for (int32_t k = 0; k < count && is_flat; ++k) {
            is_flat = moves_in_plane(&target[k].body, point, normal);
        }
        if (is_flat) {
            *copy = *world;
            copy->plane_normal = lobi_round(normal);
            return copy;
        }
    }
    return world;
}
