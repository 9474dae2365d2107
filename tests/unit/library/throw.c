/* lob_throw. The target is put where a known throw ends, and lob's own throw is flown by small steps. */
#include "bouncer.h"
#include "check.h"
#include "engaging.h"

typedef enum setting { OPEN, WALLS, CORNER, SIDE_VIEW } setting;

typedef struct yard {
    lob_collider solids[8];
    level walls;
    lob_world world;
    lob_weapon weapon;
    lob_leg target;
    lob_vec3 known; /* a throw that ends there */
} yard;

static lob_weapon grenade(void)
{
    return (lob_weapon){
        .launcher = {.position = {0, 1.6f, 0}, .speed = 18, .acceleration = gravity, .lifetime = 2.5f, .radius = 0.1f},
        .dynamics.bounce = {.restitution = 0.4f, .scrape = 0.25f, .stop_speed = 0.3f}};
}

static void build_yard(rng *source, setting kind, yard *y)
{
    int32_t count = 0;
    y->solids[count++] = block(-80, -2, -80, 80, 0, 80);
    for (int32_t i = 0; i < 2 && (kind == WALLS || kind == SIDE_VIEW); ++i) {
        const float x = uniform(source, 3 + 6 * i, 8 + 6 * i);
        const float z = kind == WALLS ? uniform(source, -3, 3) : 0;
        y->solids[count++] = block(x, 0, z - 4, x + 0.5f, uniform(source, 1, 3), z + 4);
    }
    if (kind == CORNER) { /* a corridor along x, which turns towards z */
        const float turn = uniform(source, 3, 7);
        const float width = uniform(source, 2.5, 4);
        y->solids[count++] = block(-20, 3, -20, 30, 4, 30);
        y->solids[count++] = block(-20, 0, -20, 30, 3, -width / 2);
        y->solids[count++] = block(-20, 0, width / 2, turn, 3, 30);
        y->solids[count++] = block(turn + width, 0, -20, 30, 3, 30);
    }
    y->walls = (level){.solids = y->solids, .count = count};
    y->world = (lob_world){.sweep = sweep_level, .context = &y->walls, .plane_normal.z = (float)(kind == SIDE_VIEW)};
    y->weapon = grenade();
}

static wide end_of(const yard *y, lob_vec3 origin, lob_vec3 velocity)
{
    bouncer ball = bouncer_of(&y->weapon, &y->walls, origin, velocity);
    return roll_until(&ball, y->weapon.launcher.lifetime);
}

static real real_miss(const yard *y, const lob_shot *shot)
{
    return distance(end_of(y, shot->origin, shot->velocity), exact_position(&y->target.body, shot->time));
}

/* An error of 1% in any direction moves its end by under a metre. */
static bool is_steady(const yard *y, lob_vec3 velocity, wide end)
{
    bool steady = true;
    for (int32_t i = 0; i < 6 && steady; ++i) {
        const lob_vec3 axis = narrow((wide){i / 2 == 0, i / 2 == 1, i / 2 == 2});
        const lob_vec3 off = shifted(velocity, axis, (i % 2 == 0 ? 0.01 : -0.01) * length(widen(velocity)));
        steady = distance(end_of(y, y->weapon.launcher.position, off), end) < 1;
    }
    return steady;
}

static void draw_scene(rng *source, setting kind, yard *y)
{
    for (;;) {
        build_yard(source, kind, y);
        y->weapon.launcher.lifetime = uniform(source, 2, 3);
        y->weapon.dynamics.bounce.restitution = uniform(source, 0.25, 0.6);
        y->weapon.dynamics.bounce.scrape = uniform(source, 0.1, 0.4);
        const float yaw = kind == SIDE_VIEW ? 0 : uniform(source, -0.7, 0.7);
        const float pitch = uniform(source, -0.2, 1);
        const lob_vec3 velocity =
            scaled(lob_v3(cosf(yaw) * cosf(pitch), sinf(pitch), sinf(yaw) * cosf(pitch)), uniform(source, 5, 17));
        const wide end = end_of(y, y->weapon.launcher.position, velocity);
        y->target = (lob_leg){.body.position = narrow(end)};
        y->known = velocity;
        const bool is_hidden = !is_in_sight(&y->walls, y->weapon.launcher.position, narrow(end));
        if (end.y < 0.5 && length(end) > 4 && (kind == OPEN || is_hidden) && is_steady(y, velocity, end)) {
            return;
        }
    }
}

typedef struct tally {
    real near, falsely_ok, sweeps; /* fractions of the scenes; and sweeps a throw */
} tally;

static tally throw_in(setting kind, float target_speed, const char *name)
{
    rng source = {220 + (uint64_t)kind};
    const int32_t count = scenes(200);
    tally sum = {0, 0, 0};
    int32_t most = 0;
    for (int32_t i = 0; i < count; ++i) {
        yard y;
        draw_scene(&source, kind, &y);
        const lob_vec3 heading = of_length(&source, target_speed, true);
        y.target.body.velocity = lob_v3(heading.x, 0, heading.y);
        y.target.body.position = shifted(y.target.body.position, y.target.body.velocity, -y.weapon.launcher.lifetime);
        const lob_solution s = lob_throw(&y.weapon, &y.target, 1, &y.world);
        assert_true(s.shot.status == LOB_OK || s.shot.status == LOB_OUT_OF_REACH);
        assert_at_most(length(widen(s.shot.velocity)), 18.001);
        assert_true(kind != SIDE_VIEW || s.shot.velocity.z == 0);
        const real miss = real_miss(&y, &s.shot);
        const real allowed = distance(widen(s.shot.point), widen(y.weapon.launcher.position)) / 20;
        sum.near += miss <= 1;
        sum.falsely_ok += s.shot.status == LOB_OK && miss > fmaxl(allowed, 1);
        sum.sweeps += y.walls.sweeps;
        most = y.walls.sweeps > most ? y.walls.sweeps : most;
    }
    assert_at_most(most, LOB_SEARCH_MAX_SWEEPS);
    print_message("%s: %.0Lf of %d end within 1 m, %.0Lf falsely OK; %.0Lf sweeps a throw, at most %d\n", name,
                  sum.near, count, sum.falsely_ok, sum.sweeps / count, most);
    assert_at_most(sum.falsely_ok / count, 0.01);
    return (tally){sum.near / count, sum.falsely_ok / count, sum.sweeps / count};
}

TEST(in_the_open)
{
    const tally found = throw_in(OPEN, 0, "in the open");
    assert_at_most(1, found.near);
    assert_at_most(found.sweeps, 300);
}

TEST(behind_walls) { assert_at_most(1, throw_in(WALLS, 0, "behind walls").near); }

TEST(round_a_corner_under_a_roof)
{
    const tally found = throw_in(CORNER, 0, "round a corner");
    assert_at_most(1, found.near);
    assert_at_most(found.sweeps, 4000);
}

TEST(from_the_side) { assert_at_most(1, throw_in(SIDE_VIEW, 0, "from the side").near); }

TEST(at_a_moving_target) { assert_at_most(1, throw_in(OPEN, 3, "at a runner").near); }

static void open_yard(yard *y, lob_leg target)
{
    build_yard(NULL, OPEN, y);
    y->target = target;
}

TEST(a_low_roof_takes_a_low_bouncing_throw)
{
    yard y;
    open_yard(&y, at(15, 0, 0));
    y.solids[y.walls.count++] = block(-80, 3, -80, 80, 4, 80);
    const lob_solution s = lob_throw(&y.weapon, &y.target, 1, &y.world);
    assert_true(s.shot.status == LOB_OK && s.fire);
    assert_near(s.shot.time, 2.5, 1e-6);
    assert_at_most(real_miss(&y, &s.shot), 0.3);
    assert_at_most(distance(end_of(&y, s.shot.origin, s.shot.velocity), widen(s.shot.point)), 0.1);
}

/* Friction alone stops it after v^2 / (2 mu g). */
TEST(a_putt_comes_to_rest_at_the_hole)
{
    rng source = {221};
    for (int32_t i = 0; i < scenes(40); ++i) {
        yard y;
        const lob_vec3 way = of_length_between(&source, 1, 15, true);
        open_yard(&y, at(way.x, 0.02f, way.y));
        const float friction = uniform(&source, 0.05, 0.3);
        y.weapon = (lob_weapon){.launcher = {{0, 0.02f, 0}, 12, gravity, .radius = 0.02f},
                                .dynamics.bounce = {.restitution = 0.3f, .friction = friction},
                                .arrival = 0.05f};
        const lob_world green = {.ground_normal = {0, 1, 0}};
        const lob_shot shot = lob_throw(&y.weapon, &y.target, 1, i % 2 == 0 ? &y.world : &green).shot;
        assert_int_equal(shot.status, LOB_OK);
        const real speed = length(widen(shot.velocity));
        const wide end = plus(widen(shot.origin), widen(shot.velocity), speed / (2 * friction * 9.81));
        assert_at_most(distance(end, widen(y.target.body.position)), 0.06);
        assert_near(shot.time, speed / (friction * 9.81), 0.1);
    }
}

TEST(a_throw_with_no_fuse_comes_to_rest_there)
{
    yard y;
    open_yard(&y, at(12, 0, 5));
    y.weapon.launcher.lifetime = 0;
    const lob_shot shot = lob_throw(&y.weapon, &y.target, 1, &y.world).shot;
    assert_int_equal(shot.status, LOB_OK);
    bouncer ball = bouncer_of(&y.weapon, &y.walls, shot.origin, shot.velocity);
    assert_at_most(distance(roll_until(&ball, 60), widen(y.target.body.position)), 0.3);
    assert_true(ball.rests);
}

TEST(too_far_holds_the_nearest_throw)
{
    yard y;
    open_yard(&y, at(70, 0, 0));
    const lob_solution s = lob_throw(&y.weapon, &y.target, 1, &y.world);
    assert_true(s.shot.status == LOB_OUT_OF_REACH && !s.fire);
    real least = INFINITY;
    for (int32_t i = -20; i < 90; ++i) {
        const lob_shot other = {.origin = s.shot.origin,
                                .velocity = narrow((wide){18 * cosl(i * DEGREE), 18 * sinl(i * DEGREE), 0})};
        least = fminl(least, real_miss(&y, &other));
    }
    assert_near(s.shot.miss, real_miss(&y, &s.shot), 0.1);
    assert_at_most(s.shot.miss, 1.05 * least);
}

TEST(it_goes_past_an_ally_and_does_not_burst_by_one)
{
    yard y;
    open_yard(&y, at(14, 0, 0));
    y.weapon.launcher.blast = 3;
    lob_collider allies[] = {{.body.position = {0, 1, 0}, .shape = {{0, 0.7f, 0}, 0.4f}},
                             {.body.position = {3, 1.5f, 0}, .shape = {{0, 1.1f, 0}, 0.5f}}};
    y.world.allies = allies;
    y.world.ally_count = 2;
    const lob_shot shot = lob_throw(&y.weapon, &y.target, 1, &y.world).shot;
    assert_int_equal(shot.status, LOB_OK);
    bouncer ball = bouncer_of(&y.weapon, &y.walls, shot.origin, shot.velocity);
    for (int32_t tick = 1; tick <= 2500; ++tick) {
        const wide place = roll_until(&ball, tick * 1e-3);
        assert_at_most(0.1, shape_distance(&allies[1].shape, minus(place, widen(allies[1].body.position))));
    }
    assert_at_most(real_miss(&y, &shot), 0.7);
    allies[1].body.position = lob_v3(14, 1.5f, 1.5f);
    const lob_solution held = lob_throw(&y.weapon, &y.target, 1, &y.world);
    assert_true(held.shot.status == LOB_BLOCKED && !held.fire);
}

TEST(a_mount_keeps_its_limits_and_fires_once_it_has_turned)
{
    yard y;
    open_yard(&y, at(8, 0, -8));
    y.weapon.mount = (lob_mount){
        .forward = {1, 0, 0}, .up = {0, 1, 0}, .pitch = 0.8f, .pitch_min = 0.8f, .pitch_max = 1.2f, .yaw_rate = 1};
    lob_solution s = lob_throw(&y.weapon, &y.target, 1, &y.world);
    assert_true(s.shot.status == LOB_OK && !s.fire && s.pitch >= 0.8f && s.pitch <= 1.2f);
    assert_near(s.wait, 45 * DEGREE, 0.02);
    assert_near(asinf(s.shot.direction.y), s.pitch, 1e-4);
    assert_near(s.shot.time, 2.5 + s.wait, 1e-4);
    y.weapon.mount.yaw = s.yaw;
    y.weapon.mount.pitch = s.pitch;
    s = lob_throw(&y.weapon, &y.target, 1, &y.world);
    assert_true(s.fire);
    assert_at_most(real_miss(&y, &s.shot), 0.6);
    y.weapon.mount.yaw_min = -0.2f;
    y.weapon.mount.yaw_max = y.weapon.mount.yaw = 0.2f;
    s = lob_throw(&y.weapon, &y.target, 1, &y.world);
    assert_true(s.shot.status == LOB_PAST_LIMITS && !s.fire && fabsf(s.yaw) <= 0.2f);
}

static void nan_force(void *context, float time, const lob_vec3 *position, const lob_vec3 *velocity, lob_vec3 *out)
{
    (void)context;
    (void)position;
    (void)velocity;
    out->x = time > 0.3f ? NAN : 0;
}

static float nan_sweep(void *context, const lob_sweep *sweep, lob_vec3 *normal)
{
    (void)context;
    (void)sweep;
    (void)normal;
    return NAN;
}

TEST(both_searches_refuse_bad_input)
{
    for (int32_t i = 0; i < 2; ++i) {
        lob_solution (*const search)(const lob_weapon *, const lob_leg *, int32_t, const lob_world *) =
            i == 0 ? lob_throw : lob_ricochet;
        yard y;
        open_yard(&y, at(14, 0, 0));
        assert_refused(search(NULL, &y.target, 1, NULL).shot, LOB_BAD_ARGUMENT);
        assert_refused(search(&y.weapon, NULL, 1, NULL).shot, LOB_BAD_ARGUMENT);
        assert_refused(search(&y.weapon, &(lob_leg){.body.position.x = NAN}, 1, NULL).shot, LOB_NOT_FINITE);
        assert_refused(search(&y.weapon, &y.target, 1, &(lob_world){.sweep = nan_sweep}).shot, LOB_NOT_FINITE);
        y.weapon.dynamics.force = nan_force;
        assert_refused(search(&y.weapon, &y.target, 1, &y.world).shot, LOB_NOT_FINITE);
    }
}

TEST(it_lobs_over_a_wall_that_the_target_stands_behind)
{
    rng source = {292};
    for (int32_t i = 0; i < scenes(100); ++i) {
        const float range = i == 0 ? 12 : uniform(&source, 8, 16);
        yard y = {{block(-80, -2, -80, 80, 0, 80),
                   block(range - 2.2f, 0, -40, range - 1.8f, i == 0 ? 3 : uniform(&source, 2, 3.7), 40)}};
        y.walls = (level){y.solids, 2};
        y.world = i % 2 == 0 ? (lob_world){.ground_normal.y = 1, .solids = &y.solids[1], .solid_count = 1}
                             : (lob_world){.sweep = sweep_level, .context = &y.walls};
        y.weapon =
            (lob_weapon){{{0, 1.5f, 0}, 22, gravity, .lifetime = i == 0 ? 4 : uniform(&source, 2.5, 4), .radius = 0.1f},
                         .dynamics.bounce = {.restitution = 0.4f, .scrape = 0.25f},
                         .arrival = 1};
        y.target = at(range, 0, i == 0 ? 0 : uniform(&source, -3, 3));
        const lob_shot shot = lob_throw(&y.weapon, &y.target, 1, &y.world).shot;
        assert_int_equal(shot.status, LOB_OK);
        assert_at_most(real_miss(&y, &shot), 1.05);
    }
}

TEST(a_grenade_launcher_has_one_speed)
{
    rng source = {293};
    int32_t near = 0;
    for (int32_t i = 0; i < scenes(120); ++i) {
        yard y;
        draw_scene(&source, i % 2 == 0 ? OPEN : WALLS, &y);
        y.weapon.launcher.speed = (float)length(widen(y.known));
        y.weapon.least_speed = y.weapon.launcher.speed * (i % 4 < 2 ? 1 : 0.9f);
        const lob_shot shot = lob_throw(&y.weapon, &y.target, 1, &y.world).shot;
        assert_at_most(y.weapon.least_speed - 1e-4, length(widen(shot.velocity)));
        assert_at_most(length(widen(shot.velocity)), y.weapon.launcher.speed + 1e-4);
        near += real_miss(&y, &shot) <= 1;
    }
    print_message("at one speed: %d of %d end within 1 m\n", near, scenes(120));
    assert_int_equal(near, scenes(120));
    lob_weapon weapon = grenade();
    weapon.least_speed = 19;
    assert_int_equal(lob_throw(&weapon, &(lob_leg){.body.position.x = 9}, 1, NULL).shot.status, LOB_BAD_ARGUMENT);
}

static int by_size(const void *a, const void *b) { return *(const int32_t *)a - *(const int32_t *)b; }

/* The pointer goes down the corridor and round its corner at 3 m/s. A jump turns the throw by over 0.1 of its speed. */
TEST(a_preview_that_follows_a_pointer_is_cheap_and_steady)
{
    enum { FRAMES = 150, SCENES = 8 };
    int32_t sweeps[FRAMES * SCENES];
    int32_t jumps = 0;
    int32_t near = 0;
    rng source = {294};
    for (int32_t i = 0; i < SCENES; ++i) {
        yard y;
        build_yard(&source, CORNER, &y);
        y.weapon.arrival = 1;
        const float middle = 0.5f * (y.solids[3].body.position.x + y.solids[3].shape.half_extents.x +
                                     y.solids[4].body.position.x - y.solids[4].shape.half_extents.x);
        for (int32_t frame = 0; frame < FRAMES; ++frame) {
            const float way = 0.05f * (float)frame - 2.5f;
            y.target = at(middle + fminf(way, 0), 0.1f, fmaxf(way, 0));
            y.walls.sweeps = 0;
            const lob_shot shot = lob_throw(&y.weapon, &y.target, 1, &y.world).shot;
            sweeps[i * FRAMES + frame] = y.walls.sweeps;
            jumps += frame > 0 &&
                     distance(widen(shot.velocity), widen(y.weapon.last_throw)) > 0.1L * length(widen(shot.velocity));
            near += shot.status == LOB_OK && real_miss(&y, &shot) <= 1.05;
            y.weapon.last_throw = shot.velocity;
        }
    }
    qsort(sweeps, COUNT_OF(sweeps), sizeof *sweeps, by_size);
    print_message("a preview: %d of %d frames end near, with a median of %d sweeps; it jumps in %d\n", near,
                  COUNT_OF(sweeps), sweeps[COUNT_OF(sweeps) / 2], jumps);
    assert_true(sweeps[COUNT_OF(sweeps) / 2] <= 150 && jumps <= 0.04 * COUNT_OF(sweeps) &&
                near >= 0.97 * COUNT_OF(sweeps));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_the_open),
        cmocka_unit_test(behind_walls),
        cmocka_unit_test(round_a_corner_under_a_roof),
        cmocka_unit_test(from_the_side),
        cmocka_unit_test(at_a_moving_target),
        cmocka_unit_test(a_low_roof_takes_a_low_bouncing_throw),
        cmocka_unit_test(a_putt_comes_to_rest_at_the_hole),
        cmocka_unit_test(a_throw_with_no_fuse_comes_to_rest_there),
        cmocka_unit_test(too_far_holds_the_nearest_throw),
        cmocka_unit_test(it_goes_past_an_ally_and_does_not_burst_by_one),
        cmocka_unit_test(a_mount_keeps_its_limits_and_fires_once_it_has_turned),
        cmocka_unit_test(both_searches_refuse_bad_input),
        cmocka_unit_test(it_lobs_over_a_wall_that_the_target_stands_behind),
        cmocka_unit_test(a_grenade_launcher_has_one_speed),
        cmocka_unit_test(a_preview_that_follows_a_pointer_is_cheap_and_steady),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
