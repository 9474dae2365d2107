#include "range.h"

#define SHELL_RADIUS 0.05f

static const struct {
    double speed[2], drag[2], elevation[2], flight[2];
} arms[ARMS] = {{{600, 900}, {5e-4, 1.5e-3}, {-0.1, 0.2}, {0.1, 2}},
                {{50, 90}, {1e-3, 4e-3}, {-0.1, 0.45}, {0.2, 3}},
                {{80, 150}, {1e-4, 5e-4}, {0.9, 1.5}, {0.8, 0.9}}}; /* the mortar's flight: of that in a vacuum */

static wide towards(real bearing, real elevation)
{
    return (wide){cosl(bearing) * cosl(elevation), sinl(elevation), sinl(bearing) * cosl(elevation)};
}

static lob_vec3 level_run(rng *source, double speed)
{
    const lob_vec3 run = of_length_between(source, 0, speed, true);
    return lob_v3(run.x, 0, run.y);
}

static void set_ticks(lob_weapon *weapon)
{
    weapon->dynamics.dt = RANGE_TICK;
    weapon->launcher.physics = lob_physics_loop(RANGE_TICK, LOB_STEP_ACCELERATE_DAMP_MOVE, 1);
}

salvo any_salvo(rng *source, arm kind, bool ticked)
{
    salvo s = {.weapon.launcher = {.acceleration = {0, -9.81f, 0}, .arc = kind == MORTAR ? LOB_ARC_HIGH : LOB_ARC_LOW}};
    s.weapon.launcher.speed = uniform(source, arms[kind].speed[0], arms[kind].speed[1]);
    s.weapon.dynamics.air_drag = uniform(source, arms[kind].drag[0], arms[kind].drag[1]);
    s.weapon.dynamics.wind = level_run(source, 15);
    const real elevation = uniform(source, arms[kind].elevation[0], arms[kind].elevation[1]);
    s.direction = towards(uniform(source, -3.2, 3.2), elevation);
    s.flight = uniform(source, arms[kind].flight[0], arms[kind].flight[1]);
    s.flight *= kind == MORTAR ? 2 * s.weapon.launcher.speed * sinl(elevation) / 9.81L : 1;
    if (ticked) {
        set_ticks(&s.weapon);
    }
    return s;
}

lob_leg passing(rng *source, wide point, real time, double speed)
{
    const lob_vec3 run = level_run(source, speed);
    return (lob_leg){.body = {.position = narrow(plus(point, widen(run), -time)), .velocity = run}};
}

/* Each wave: its height, and its radians a metre along x and along z. */
static const double waves[4][3] = {{7, 0.013, 0.004}, {5, -0.006, 0.019}, {2.5, 0.034, -0.027}, {1, 0.05, 0.061}};

/* No slope is steeper. */
#define STEEPEST 0.39

double height_of(const hills *land, double x, double z)
{
    double height = 0;
    for (int32_t i = 0; i < 4; ++i) {
        height += waves[i][0] * sin(waves[i][1] * x + waves[i][2] * z + land->phases[i]);
    }
    return height;
}

/* A ball counts as touching once the point under its centre is within its radius. */
float sweep_hills(void *context, const lob_sweep *sweep, lob_vec3 *normal)
{
    hills *land = context;
    const double from[3] = {sweep->from.x, sweep->from.y, sweep->from.z};
    const double way[3] = {sweep->to.x - from[0], sweep->to.y - from[1], sweep->to.z - from[2]};
    const double closing = STEEPEST * hypot(way[0], way[2]) - way[1];
    ++land->sweeps;
    for (double share = 0; share < 1;) {
        const double x = from[0] + way[0] * share;
        const double z = from[2] + way[2] * share;
        const double height = height_of(land, x, z);
        const double gap = from[1] + way[1] * share - sweep->radius - height;
        if (gap < 1e-4) {
            *normal = lob_v3((float)(height - height_of(land, x + 0.01, z)), 0.01f,
                             (float)(height - height_of(land, x, z + 0.01)));
            return fminf((float)share, 0.9999999f);
        }
        share = closing > 0 ? share + gap / closing : 1;
    }
    return 1;
}

static lob_vec3 over_ground(const hills *land, wide place, double height)
{
    return lob_v3((float)place.x, (float)(height_of(land, (double)place.x, (double)place.z) + height), (float)place.z);
}

static lob_collider solid_between(rng *source, const hills *land, wide enemy, bool is_ally)
{
    const wide along = times(enemy, is_ally ? uniform(source, 0.03, 0.15) : uniform(source, 0.15, 0.9));
    const wide place = plus(along, widen(level_run(source, is_ally ? 8 : 40)), 1);
    lob_collider solid = {.body.position = over_ground(land, place, is_ally ? 2 : 5)};
    solid.shape.half_extents = is_ally ? lob_v3(3, 2, 2) : lob_v3(6, uniform(source, 5, 15), 8);
    solid.body.velocity = level_run(source, is_ally ? 8 : 0);
    return solid;
}

tank_scene any_tank_scene(rng *source, lob_arc arc)
{
    tank_scene s = {.weapon.launcher = {.acceleration = {0, -9.81f, 0}, .arc = arc, .inherit = 1, .barrel = 3}};
    for (int32_t i = 0; i < 4; ++i) {
        s.land.phases[i] = uniform(source, 0, 6.3);
    }
    lob_launcher *gun = &s.weapon.launcher;
    gun->position = over_ground(&s.land, (wide){0, 0, 0}, 2.5);
    gun->velocity = level_run(source, 3);
    gun->speed = uniform(source, 100, 160);
    gun->radius = SHELL_RADIUS;
    gun->lifetime = 15;
    s.weapon.dynamics = (lob_dynamics){.air_drag = uniform(source, 1e-4, 4e-4), .tolerance = 0.1f};
    s.weapon.dynamics.wind = level_run(source, 10);
    set_ticks(&s.weapon);
    const wide bearing = towards(uniform(source, -3.2, 3.2), 0);
    const wide enemy = times(bearing, uniform(source, 150, 600));
    s.enemy.body.position = over_ground(&s.land, enemy, 3);
    s.enemy.body.velocity = level_run(source, 6);
    for (int32_t i = 0; i < TANK_SOLIDS; ++i) {
        s.solids[i] = solid_between(source, &s.land, enemy, i == BUILDINGS);
    }
    return s;
}

lob_mount any_turret(rng *source)
{
    lob_mount mount = {
        .forward = {0, 0, 1}, .up = {0, 1, 0}, .trunnion = {0.1f, 0.4f, 0.8f}, .bore = {0.2f, 0.1f, 0.3f}};
    const lob_vec3 tilt = level_run(source, 0.06);
    const float heading = uniform(source, -1.6, 1.6);
    mount.rotation = (lob_quat){tilt.x, sinf(heading), tilt.z, cosf(heading)};
    mount.spin.y = uniform(source, -0.2, 0.2);
    mount.yaw_rate = uniform(source, 0.6, 1.5);
    mount.pitch_rate = uniform(source, 0.2, 0.6);
    mount.pitch_min = -0.17f;
    mount.pitch_max = 0.7f;
    if (one_in(source, 3)) {
        mount.yaw_min = uniform(source, -2.8, -1.5);
        mount.yaw_max = mount.yaw_min + 5.2f;
    }
    mount.yaw = uniform(source, -1.5, 2.4);
    mount.pitch = uniform(source, -0.1, 0.3);
    return mount;
}

lob_world world_of(tank_scene *scene)
{
    return (lob_world){
        .solids = scene->solids, .solid_count = TANK_SOLIDS, .sweep = sweep_hills, .context = &scene->land};
}
