#include "draw.h"

static float rarely(tour *t, float most) { return pick(t, 4) == 0 ? size_up_to(t, most) : 0; }

static lob_bounce draw_bounce(tour *t)
{
    lob_bounce bounce = {.limit = pick(t, 4)};
    bounce.restitution = size_up_to(t, 1);
    bounce.scrape = rarely(t, 1);
    bounce.stop_speed = rarely(t, 2);
    bounce.friction = sometimes(t, 1);
    bounce.inertia = sometimes(t, 1);
    bounce.spin = some_vector(t, 32);
    bounce.spin_drag = rarely(t, 2);
    bounce.settle_speed = sometimes(t, 2);
    bounce.limit = pick(t, 4) == 0 ? bounce.limit : 0;
    return bounce;
}

/* A spring, and lift. Each part is one product with a power of two, so no compiler flag can change it. The context is
 * the tour, if it may talk nonsense. */
static void spring(void *context, float time, const lob_vec3 *position, const lob_vec3 *velocity, lob_vec3 *out)
{
    const bool is_nonsense = context != NULL && pick(context, 64) == 0;
    *out = is_nonsense ? vector(context, 16) : (lob_vec3){position->x * -0.125f, time * -0.5f, velocity->x * 0.25f};
}

lob_dynamics draw_dynamics(tour *t, const lob_physics *physics)
{
    lob_dynamics dynamics = {.air_drag = sometimes(t, 0.0625f)};
    dynamics.wind = some_vector(t, 8);
    dynamics.turn = pick(t, 4) == 0 ? vector(t, 1) : dynamics.turn;
    dynamics.drive = pick(t, 4) == 0 ? either_sign(t, 16) : 0;
    dynamics.top_speed = rarely(t, 64);
    dynamics.dt = pick(t, physics->tick != 0 ? 32 : 4) == 0 ? draw_engine(t).dt : 0;
    dynamics.bounce = pick(t, 4) == 0 ? dynamics.bounce : draw_bounce(t);
    dynamics.tolerance = sometimes(t, 0.0625f);
    dynamics.burn = rarely(t, 2);
    dynamics.force = pick(t, 8) == 0 ? spring : NULL;
    dynamics.context = t->wild ? t : NULL;
    return dynamics;
}

lob_missile draw_missile(tour *t, const lob_projectile *shot)
{
    lob_missile missile = {.shot = *shot, .dynamics = draw_dynamics(t, &shot->body.physics)};
    missile.dynamics.dt = shot->body.physics.tick == 0 && pick(t, 16) != 0 ? 1.0f / 64 : missile.dynamics.dt;
    missile.seeker.guidance = pick(t, 4);
    missile.seeker.turn_rate = sometimes(t, 4);
    missile.seeker.acceleration = size_up_to(t, 64);
    missile.seeker.lead = sometimes(t, 1);
    missile.seeker.gain = rarely(t, 8);
    missile.seeker.start = rarely(t, 1);
    missile.seeker.end = rarely(t, 8);
    missile.seeker.field_of_view = rarely(t, 4);
    missile.seeker.loft = pick(t, 4) == 0 ? vector(t, 1) : missile.seeker.loft;
    missile.age = sometimes(t, 1);
    return missile;
}

static lob_mount draw_mount(tour *t)
{
    lob_mount mount = {.forward = {1, 0, 0}, .up = {0, 1, 0}};
    mount.forward = pick(t, 4) == 0 ? vector(t, 1) : mount.forward;
    mount.up = pick(t, 4) == 0 ? vector(t, 1) : mount.up;
    mount.rotation = draw_collider(t).shape.rotation;
    mount.spin = some_vector(t, 1);
    mount.trunnion = some_vector(t, 1);
    mount.bore = some_vector(t, 1);
    mount.yaw = either_sign(t, 4);
    mount.pitch = either_sign(t, 1);
    mount.yaw_min = -sometimes(t, 4);
    mount.yaw_max = mount.yaw_min != 0 ? size_up_to(t, 4) : 0;
    mount.pitch_min = -sometimes(t, 2);
    mount.pitch_max = mount.pitch_min != 0 ? size_up_to(t, 2) : 0;
    mount.yaw_rate = sometimes(t, 4);
    mount.pitch_rate = sometimes(t, 2);
    mount.last_dt = sometimes(t, 0.0625f);
    return mount;
}

lob_weapon draw_weapon(tour *t)
{
    lob_weapon weapon = {.launcher = draw_launcher(t)};
    weapon.launcher.arc = pick(t, 4) == 0 ? LOB_ARC_SOONEST + pick(t, 2) : weapon.launcher.arc;
    weapon.dynamics = pick(t, 4) == 0 ? weapon.dynamics : draw_dynamics(t, &weapon.launcher.physics);
    weapon.dynamics.turn = pick(t, 2) == 0 ? weapon.dynamics.turn : (lob_vec3){0, 0, 0};
    weapon.mount = pick(t, 2) == 0 ? weapon.mount : draw_mount(t);
    weapon.arrival = sometimes(t, 2);
    weapon.target_shape = pick(t, 2) == 0 ? weapon.target_shape : draw_collider(t).shape;
    weapon.falloff = sometimes(t, 1);
    weapon.least_speed = pick(t, 8) == 0 ? weapon.launcher.speed : pick(t, 8) == 0 ? size_up_to(t, 8) : 0;
    weapon.last_throw = some_vector(t, 32);
    return weapon;
}

static void pause_tour(tour *t, bool is_paused)
{
    if (t->pause != NULL) {
        t->pause(t, is_paused);
    }
}

/* By halving a share that has few bits, so that no step rounds and no compiler flag can change the answer. */
static float share_inside(tour *t, float from, float to, float half_size)
{
    pause_tour(t, true);
    double share = 0;
    for (int32_t bit = 1; bit <= 20; ++bit) {
        const double trial = share + 1.0 / (1 << bit);
        const volatile double start = from * (1 - trial);
        const volatile double end = to * trial;
        share = fabs(start + end) <= half_size ? trial : share;
    }
    pause_tour(t, false);
    return fabsf(to) <= half_size ? 1 : (float)share;
}

static float sweep_cube(void *context, const lob_sweep *sweep, lob_vec3 *normal)
{
    const stage *s = context;
    if (s->visitor->wild && pick(s->visitor, 8) == 0) {
        *normal = vector(s->visitor, 1);
        return size_up_to(s->visitor, 1);
    }
    const float from[] = {sweep->from.x, sweep->from.y, sweep->from.z};
    const float to[] = {sweep->to.x, sweep->to.y, sweep->to.z};
    float first = 1;
    for (int32_t axis = 0; axis < 3; ++axis) {
        const float share =
            fabsf(to[axis]) <= s->half_size ? 1 : share_inside(s->visitor, from[axis], to[axis], s->half_size);
        if (share < first) {
            const float side = to[axis] > 0 ? -1 : 1;
            *normal = lob_v3(axis == 0 ? side : 0, axis == 1 ? side : 0, axis == 2 ? side : 0);
            first = share;
        }
    }
    return first;
}

void draw_stage(tour *t, stage *s)
{
    *s = (stage){.world = {.solids = s->solids, .context = s, .allies = s->allies}, .visitor = t};
    s->half_size = (float)(24 + pick(t, 16));
    s->world.sweep = pick(t, 2) == 0 ? sweep_cube : NULL;
    s->world.ground_point = vector(t, 32);
    s->world.ground_normal = pick(t, 2) == 0 ? lob_v3(0, 1, 0) : some_vector(t, 1);
    s->world.stops_blasts = pick(t, 2);
    s->world.solid_count = pick(t, MOST_SOLIDS + 1);
    for (int32_t i = 0; i < s->world.solid_count; ++i) {
        s->solids[i] = draw_collider(t);
        s->solids[i].shape.half_extents.x = size_up_to(t, 32);
        s->solids[i].shape.half_extents.z = size_up_to(t, 32);
    }
    s->world.ally_count = pick(t, MOST_SOLIDS + 1);
    for (int32_t i = 0; i < s->world.ally_count; ++i) {
        s->allies[i] = draw_collider(t);
    }
    s->world.self = pick(t, 4) == 0 && s->world.ally_count > 0 ? s->allies : NULL;
    s->world.plane_normal = pick(t, 4) == 0 ? some_vector(t, 1) : s->world.plane_normal;
}

int32_t draw_legs(tour *t, lob_leg *legs)
{
    const int32_t count = pick(t, MOST_LEGS + 1);
    float time = sometimes(t, 1);
    const lob_leg_kind kind = pick(t, 2) == 0 ? LOB_LEG_PLAIN : pick(t, 3);
    const lob_vec3 gravity = pick(t, 2) == 0 ? lob_v3(0, -10, 0) : some_vector(t, 16);
    for (int32_t i = 0; i < count; ++i) {
        legs[i] = (lob_leg){.body = draw_body(t), .delay = time, .gravity = gravity, .kind = kind};
        legs[i].radius = sometimes(t, 16);
        legs[i].lifetime = size_up_to(t, 2);
        time += legs[i].lifetime;
        time += rarely(t, 1);
    }
    return count;
}

int32_t draw_snapshots(tour *t, lob_waypoint *snapshots, int32_t most)
{
    const int32_t count = pick(t, (uint32_t)most + 1);
    const int32_t gap = 4 + pick(t, 64);
    const int32_t jitter = 1 + pick(t, 2) * gap / 2;
    const int32_t bend = pick(t, 3) - 1;
    const int32_t jump = count - pick(t, 64);
    const float noise = sometimes(t, 0.0625f);
    for (int32_t i = 0, x = 0, side = 8, next = gap; i < count; ++i, x += side) {
        side = i == next ? -side : side;
        next += i == next ? gap + pick(t, (uint32_t)jitter) : 0;
        const int32_t y = i > jump && i < jump + 32 ? 5 * (i - jump) * (jump + 32 - i) : 0;
        snapshots[i].time = t->wild && i == 0 ? -size_up_to(t, 1) - 8 : (float)(i - count) / 32;
        snapshots[i].position = lob_v3((float)x / 64, (float)y / 1024, (float)(bend * i * i) / 1024);
        snapshots[i].position.x += t->wild ? either_sign(t, 0.0625f) : noise * (float)(pick(t, 3) - 1);
    }
    return count;
}
