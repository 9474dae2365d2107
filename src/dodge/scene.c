/* Sets up the scene: measures the agent's shape, and bounds how far its real controller strays from lob's model. */
#include "scene.h"

/* The slop allows this fraction of the agent's half-width for a game's rounding. */
#define ROUNDING_SLOP LOBI_TINY(10)

/* In radians: no floor is steeper than 80 degrees. */
#define MAX_WALKABLE_SLOPE 1.4

/* An agent at rest counts as on the floor within this fraction of its height, since engines leave a small gap. */
#define RESTING_GAP 0.02

/* Returns the furthest that a box with these half extents reaches from the axis `up` through its centre. */
static double horizontal_extent(lobi_vec extents, lobi_vec up)
{
    const lobi_vec tall = {fabs(up.x) * extents.x, fabs(up.y) * extents.y, fabs(up.z) * extents.z};
    const double lowest = lobi_min(lobi_min(fabs(tall.x + tall.y - tall.z), fabs(tall.x - tall.y + tall.z)),
                                   fabs(tall.y + tall.z - tall.x));
    return lobi_sqrt(lobi_max(lobi_length2(extents) - lowest * lowest, 0));
}

/* Sets the scene's shape and its dimensions. The spine lies along the longest axis. For an upright box it stops short,
 * so that the lowest ball stands on the floor. */
static void measure_agent_shape(lobi_scene *s)
{
    const lob_shape *shape = &s->agent->self.shape;
    s->spine = lobi_zero();
    s->excess_width = 0;
    s->half_width = s->half_height = s->outer_radius = s->inner_radius = (double)shape->radius;
    if (!lobi_is_sphere(shape)) {
        const lobi_frame frame = lobi_frame_of(&shape->rotation);
        const lobi_vec e = lobi_widen(shape->half_extents);
        const double longest = lobi_max(e.x, lobi_max(e.y, e.z));
        const lobi_vec axis = e.y == longest ? frame.y : e.z == longest ? frame.z : frame.x;
        const double girth = lobi_sqrt(lobi_max(lobi_length2(e) - longest * longest, 0));
        const double upright = fabs(lobi_dot(axis, s->up));
        s->half_width += horizontal_extent(e, lobi_to_local(&frame, s->up));
        s->half_height = lobi_extent_along(shape, s->up);
        s->spine = lobi_scale(axis, lobi_max(longest - upright * girth, 0));
        s->outer_radius += girth;
        s->inner_radius += lobi_min(e.x, lobi_min(e.y, e.z));
        const lobi_vec axes[] = {frame.x, frame.y, frame.z};
        for (size_t i = 0; i < sizeof axes / sizeof *axes && girth > 0; ++i) {
            const lobi_vec across = lobi_horizontal(s, axes[i]);
            if (lobi_length2(across) > 0.25) { /* the axis is not mostly vertical */
                s->excess_width =
                    lobi_max(s->excess_width, s->half_width - lobi_extent_along(shape, lobi_unit(across)));
            }
        }
    }
    s->shape = *shape;
    s->size = lobi_bounding_radius(shape);
    if (s->controller.is_vehicle && s->half_width > (double)shape->radius * (1 + ROUNDING_SLOP)) {
        s->shape = (lob_shape){.radius = lobi_saturate(s->size)};
        s->excess_width = 0;
    }
}

double lobi_max_gradient(const lob_agent *agent)
{
    const lobi_sincos angle =
        agent->slope > 0 ? lobi_sincos_of(lobi_min((double)agent->slope, MAX_WALKABLE_SLOPE)) : (lobi_sincos){1, 1};
    return angle.sine / angle.cosine + LOBI_TINY(7);
}

/* Returns whether the agent is within RESTING_GAP of the floor, and nearly still vertically: no faster than a quarter
 * of the speed that a fall through that gap would reach. */
static bool is_resting_on_floor(const lobi_scene *s)
{
    const lobi_body *body = &s->body;
    const double gap = RESTING_GAP * 2 * s->half_height;
    return body->altitude < gap && body->rise * body->rise <= fabs(s->controller.gravity) * gap / 8;
}

/* Returns the slop. A controller goes straight from step to step, and so cuts a curved leg by step x (its change of
 * velocity in a step) / 8. An instant change has its corner at a step, and adds nothing. The other terms are for a
 * vehicle's turns, a tick shorter than lob plans with, damping that has not quite settled, and rounding. */
static double controller_slop(const lobi_scene *s, double dt)
{
    const lobi_controller *c = &s->controller;
    const double speed = 2 * c->top_speed + lobi_l1_norm(s->body.run) + lobi_l1_norm(lobi_widen(s->wish));
    const double changes[] = {c->floor_change, c->stop_change, c->air_change, c->vehicle.braking * c->step};
    double change = 0;
    for (size_t i = 0; i < sizeof changes / sizeof *changes; ++i) {
        change = lobi_max(change, changes[i] < speed ? changes[i] : 0);
    }
    const double turn = c->is_vehicle ? lobi_min(lobi_turn_rate_at(&c->vehicle, speed / 3) * c->step, 1) / 3 : 0;
    change += (1 - c->keep + turn) * speed + fabs(c->gravity) * c->step;
    return change * c->step / 8 + 2 * c->vehicle.tolerance + (c->dt - dt) * c->top_speed +
           (c->keep < 1 ? 4 * c->settled * lobi_min(1 / c->drag, 1) : 0) + ROUNDING_SLOP * s->half_width +
           4 * LOBI_FLOAT_SLACK * lobi_l1_norm(s->body.position);
}

void lobi_prepare_scene(lobi_scene *s, const lob_agent *agent, const lobi_memory *memory, const lob_world *world)
{
    lobi_body *body = &s->body;
    s->agent = agent;
    s->controller = lobi_controller_of(agent, (double)memory->dt, memory->timing);
    s->controller.pending = memory->commands[0];
    s->up = s->controller.up;
    *body = lobi_body_of(agent, &s->controller);
    body->invulnerable.until = lobi_max(body->invulnerable.until, (double)memory->invulnerable);
    s->is_crouched = memory->status != LOB_NONE && memory->plan.crouches != 0;
    s->plane = world != NULL ? lobi_plane_normal(world->plane_normal) : lobi_zero();
    measure_agent_shape(s);
    if (body->altitude > 0 && is_resting_on_floor(s)) {
        body->altitude = body->rise = 0;
    }
    s->probe = lobi_probe_of(world, LOB_SWEEP_SHOT, 0, s->half_width / 2, LOB_STEER_MAX_SWEEPS);
    s->steps_left = LOB_STEER_MAX_STEPS;
    s->probe.steps_left = &s->steps_left;
    world = s->probe.world;
    s->has_world = lobi_has_surfaces(world);
    s->has_walls = world->sweep != NULL || world->solid_count > 0 || (s->has_world && lobi_is_zero(s->up));
    s->wish = lobi_to_vec3(lobi_perp_part(lobi_widen(agent->wish), s->plane));
    s->terrain = (lobi_terrain){.depth = s->half_height};
    s->slop = controller_slop(s, (double)memory->dt);
    s->count = 0;
    s->has_overflow = false;
    s->known_radius = LOBI_FLOAT_MAX;
    s->dodged = (lobi_threat_set){{0}};
    s->force_status = LOB_OK;
}

bool lobi_is_ray_free(lobi_scene *s, lob_sweep_kind kind, lobi_vec from, lobi_vec to, double time, bool if_unknown)
{
    lobi_set_probe(&s->probe, kind, 0);
    const bool is_free =
        !lobi_may_test_solids(s) || !(lobi_cast(&s->probe, from, to, time, s->controller.dt).time < LOBI_NEVER);
    return is_free && (if_unknown || s->probe.status == LOB_OK);
}

bool lobi_predict_ally(const lobi_scene *s, int32_t index, lob_collider *ally)
{
    const lob_collider *given = &s->probe.world->allies[index];
    const lobi_vec run = lobi_perp_part(lobi_widen(given->body.velocity), s->up);
    const lobi_vec velocity = lobi_add_scaled(run, s->up, lobi_dot(s->body.gradient, run));
    *ally = (lob_collider){{.position = given->body.position, .velocity = lobi_to_vec3(velocity)}, given->shape};
    return !lobi_is_self(given, s->self);
}
