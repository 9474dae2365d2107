/* Measures the agent, and sets up the scene. */
#include "scene.h"

/* The slop allows this fraction of the agent's half-width for a game's rounding. */
#define ROUNDING_SLOP LOBI_TINY(10)

/* In radians: no floor is steeper than 80 degrees. */
#define STEEPEST 1.4

/* An agent that neither rises nor falls is on the floor if it is within this fraction of its height of it. */
#define RESTING_GAP 0.02

/* The furthest that a box with these half extents reaches from the axis `up` through its centre. */
static double horizontal_extent(lobi_vec extents, lobi_vec up)
{
    const lobi_vec tall = {fabs(up.x) * extents.x, fabs(up.y) * extents.y, fabs(up.z) * extents.z};
    const double lowest = lobi_min(lobi_min(fabs(tall.x + tall.y - tall.z), fabs(tall.x - tall.y + tall.z)),
                                   fabs(tall.y + tall.z - tall.x));
    return lobi_sqrt(lobi_max(lobi_square(extents) - lowest * lowest, 0));
}

/* The spine lies along the shape's longest axis. An upright box's stops short, so that its lowest ball stands on the
 * floor. */
static void measure_shape(lobi_scene *s)
{
    const lob_shape *shape = &s->agent->self.shape;
    s->spine = lobi_zero();
    s->slimming = 0;
    s->half_width = s->half_height = s->outer_radius = s->inner_radius = (double)shape->radius;
    if (!lobi_is_sphere(shape)) {
        const lobi_frame frame = lobi_frame_of(&shape->rotation);
        const lobi_vec e = lobi_widen(shape->half_extents);
        const double longest = lobi_max(e.x, lobi_max(e.y, e.z));
        const lobi_vec axis = e.y == longest ? frame.y : e.z == longest ? frame.z : frame.x;
        const double girth = lobi_sqrt(lobi_max(lobi_square(e) - longest * longest, 0));
        const double upright = fabs(lobi_dot(axis, s->up));
        s->half_width += horizontal_extent(e, lobi_to_local(&frame, s->up));
        s->half_height = lobi_extent_along(shape, s->up);
        s->spine = lobi_scale(axis, lobi_max(longest - upright * girth, 0));
        s->outer_radius += girth;
        s->inner_radius += lobi_min(e.x, lobi_min(e.y, e.z));
        const lobi_vec axes[] = {frame.x, frame.y, frame.z};
        for (size_t i = 0; i < sizeof axes / sizeof *axes && girth > 0; ++i) {
            const lobi_vec across = lobi_horizontal(s, axes[i]);
            s->slimming =
                lobi_max(s->slimming,
                         lobi_square(across) > 0.25 ? s->half_width - lobi_extent_along(shape, lobi_unit(across)) : 0);
        }
    }
    s->shape = *shape;
    s->size = lobi_bounding_radius(shape);
    if (s->controller.is_vehicle && s->half_width > (double)shape->radius * (1 + ROUNDING_SLOP)) {
        s->shape = (lob_shape){.radius = lobi_saturate(s->size)};
        s->slimming = 0;
    }
}

double lobi_slope_of(const lob_agent *agent)
{
    const lobi_sincos angle =
        agent->slope > 0 ? lobi_sincos_of(lobi_min((double)agent->slope, STEEPEST)) : (lobi_sincos){1, 1};
    return angle.sine / angle.cosine + LOBI_TINY(7);
}

/* Engines leave a resting body a little above the floor. It neither rises nor falls if it would move by less than that
 * gap within the time that it takes to fall through it. */
static bool is_resting(const lobi_scene *s)
{
    const lobi_body *body = &s->body;
    const double gap = RESTING_GAP * 2 * s->half_height;
    return body->altitude < gap && body->rise * body->rise <= fabs(s->controller.gravity) * gap / 8;
}

/* A controller goes straight from step to step, and so cuts a curved leg by an eighth of its change in a step. A
 * velocity that changes at once has its corner at a step, and strays by nothing. */
static double slop_of(const lobi_scene *s, double dt)
{
    const lobi_controller *c = &s->controller;
    const double speed = 2 * c->top_speed + lobi_size(s->body.run) + lobi_size(lobi_widen(s->wish));
    const double changes[] = {c->floor_change, c->stop_change, c->air_change, c->vehicle.braking * c->step};
    double change = 0;
    for (size_t i = 0; i < sizeof changes / sizeof *changes; ++i) {
        change = lobi_max(change, changes[i] < speed ? changes[i] : 0);
    }
    const double turn = c->is_vehicle ? lobi_min(lobi_turn_rate_at(&c->vehicle, speed / 3) * c->step, 1) / 3 : 0;
    change += (1 - c->keep + turn) * speed + fabs(c->gravity) * c->step;
    return change * c->step / 8 + 2 * c->vehicle.tolerance + (c->dt - dt) * c->top_speed +
           (c->keep < 1 ? 4 * c->settled * lobi_min(1 / c->drag, 1) : 0) + ROUNDING_SLOP * s->half_width +
           4 * LOBI_FLOAT_SLACK * lobi_size(s->body.position);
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
    measure_shape(s);
    if (body->altitude > 0 && is_resting(s)) {
        body->altitude = body->rise = 0;
    }
    s->probe = lobi_probe_of(world, LOB_SWEEP_SHOT, 0, s->half_width / 2, LOB_STEER_MAX_SWEEPS);
    s->steps_left = LOB_STEER_MAX_STEPS;
    s->probe.steps_left = &s->steps_left;
    world = s->probe.world;
    const bool has_ground = !lobi_is_zero(lobi_widen(world->ground_normal));
    s->has_walls = world->sweep != NULL || world->solid_count > 0 || (has_ground && lobi_is_zero(s->up));
    s->has_world = s->has_walls || has_ground;
    s->wish = lobi_narrow(lobi_flatten(lobi_widen(agent->wish), s->plane));
    s->terrain = (lobi_terrain){.depth = s->half_height};
    s->slop = slop_of(s, (double)memory->dt);
    s->count = 0;
    s->has_forgotten = false;
    s->zone = LOBI_FLOAT_MAX;
    s->dodged = (lobi_threat_set){{0}};
    s->fault = LOB_OK;
}

bool lobi_is_ray_free(lobi_scene *s, lob_sweep_kind kind, lobi_vec from, lobi_vec to, double time, bool in_doubt)
{
    lobi_set_probe(&s->probe, kind, 0);
    const bool is_free =
        !lobi_may_ask_solids(s) || !(lobi_cast(&s->probe, from, to, time, s->controller.dt).time < LOBI_NEVER);
    return is_free && (in_doubt || s->probe.status == LOB_OK);
}

bool lobi_expect_ally(const lobi_scene *s, int32_t index, lob_collider *ally)
{
    const lob_collider *given = &s->probe.world->allies[index];
    const lobi_vec run = lobi_flatten(lobi_widen(given->body.velocity), s->up);
    const lobi_vec velocity = lobi_add_scaled(run, s->up, lobi_dot(s->body.gradient, run));
    *ally = (lob_collider){{.position = given->body.position, .velocity = lobi_narrow(velocity)}, given->shape};
    return !lobi_is_self(given, s->self);
}
