/* Scenes that games have are answered, at any tick. Each shot is judged by stepping the game. */
#include "check.h"
#include "engaging.h"
#include "oracle.h"
#include "powered.h"

static engine loop_at(float rate) { return (engine){LOOP, 1 / rate, 1, 1, LOB_STEP_ACCELERATE_DAMP_MOVE}; }

static real miss_by(const lob_weapon *weapon, const engine *model, const lob_shot *shot, lob_vec3 target)
{
    return distance(fly_shot(weapon, model, shot, shot->time, NULL).position, widen(target));
}

static void water(void *context, float time, const lob_vec3 *position, const lob_vec3 *velocity, lob_vec3 *out)
{
    (void)context;
    (void)time;
    *out = scaled(*velocity, position->y < 0 ? -7.8L : 0);
}

TEST(an_arrow_goes_into_water)
{
    rng source = {285};
    int32_t answered = 0;
    for (int32_t i = 0; i < scenes(200); ++i) {
        const engine model = {LOOP, i % 4 == 3 ? 1 / 240.0f : 0.05f, i % 4 == 3 ? 1 : 0.99f, 1,
                              LOB_STEP_MOVE_DAMP_ACCELERATE};
        const lob_weapon bow = {
            {.position = {0, i == 0 ? 4 : uniform(&source, 2, 6), 0}, 60, {0, -20, 0}, physics_of(&model)},
            .dynamics.force = water};
        lob_vec3 target = {12, -2, 0};
        if (i > 0) {
            const lob_vec3 way = narrow(unit((wide){1, -uniform(&source, 0.15, 1.2), uniform(&source, -1, 1)}));
            const lob_shot known = {.direction = way, .origin = bow.launcher.position, .velocity = scaled(way, 60)};
            real flight = 0;
            for (target.y = 0; target.y > -uniform(&source, 0.5, 3); flight += 0.02L) {
                target = narrow(fly_shot(&bow, &model, &known, flight, NULL).position);
            }
        }
        const lob_shot shot = engage_one(&bow, at(target.x, target.y, target.z), NULL).shot;
        assert_int_not_equal(shot.status, LOB_CUT_SHORT);
        assert_true(shot.status != LOB_OK || miss_by(&bow, &model, &shot, target) <= 0.005);
        assert_true(i > 0 || fabsf(asinf(shot.direction.y) * 57.29578f + 25.035f) < 0.01);
        answered += shot.status == LOB_OK;
    }
    print_message("%d of %d arrows hit\n", answered, scenes(200));
    assert_at_most(scenes(200), answered);
}

static void thin_air(void *context, float time, const lob_vec3 *position, const lob_vec3 *velocity, lob_vec3 *out)
{
    (void)context;
    (void)time;
    *out =
        scaled(*velocity, -5e-5f * expf(-position->y / 8000) * sqrtf((float)dot(widen(*velocity), widen(*velocity))));
}

TEST(a_howitzer_is_answered_at_any_tick)
{
    rng source = {286};
    for (int32_t i = 0; i < scenes(24); ++i) {
        const engine model = loop_at(i % 2 == 0 ? 240 : 60);
        const lob_weapon gun = {
            {.speed = 400, gravity, physics_of(&model), .arc = i % 8 < 6 ? LOB_ARC_HIGH : LOB_ARC_LOW},
            .dynamics.force = thin_air};
        const lob_vec3 target = {i < 2 ? 9000 : uniform(&source, 3000, 10000), 0, 0};
        const lob_shot shot =
            engage_one(&gun, at(target.x, 0, 0), i % 3 == 2 ? &(lob_world){.ground_normal.y = 1} : NULL).shot;
        assert_int_equal(shot.status, LOB_OK);
        assert_at_most(miss_by(&gun, &model, &shot, target), 0.05);
        assert_true(i >= 2 || fabsf(asinf(shot.direction.y) * 57.29578f - 63.1f) < 0.1);
        const lob_projectile shell = lob_shot_projectile(&gun.launcher, &shot);
        const lob_prediction path =
            lob_predict(&shell, &gun.dynamics, &(lob_world){{0, -0.01f, 0}, {0, 1, 0}}, LOB_FOREVER, NULL, 0);
        assert_true(path.status == LOB_OK && fabsf(path.end.position.x - target.x) < 2);
    }
}

typedef struct planets {
    lob_collider solids[2];
    int32_t count;
} planets;

static void pull(void *context, float time, const lob_vec3 *position, const lob_vec3 *velocity, lob_vec3 *out)
{
    (void)time;
    (void)velocity;
    const planets *p = context;
    for (const lob_collider *planet = p->solids; planet < p->solids + p->count; ++planet) {
        const lob_vec3 at = planet->body.position;
        const lob_vec3 way = {at.x - position->x, at.y - position->y, at.z - position->z};
        const float distance2 = way.x * way.x + way.y * way.y + way.z * way.z;
        const float scale = 10 * planet->shape.radius * planet->shape.radius / (distance2 * sqrtf(distance2));
        *out = lob_v3(out->x + way.x * scale, out->y + way.y * scale, out->z + way.z * scale);
    }
}

/* Steps a shot until a time, or until it comes within `room` of a planet. Returns how long it flew. */
static real fly_among(const lob_weapon *gun, const engine *model, const lob_shot *shot, real until, real room,
                      wide *end)
{
    const planets *p = gun->dynamics.context;
    lob_shot now = *shot;
    for (int32_t step = 0; step * 0.1L < until; ++step) {
        const engine fine = loop_at(1000);
        const stepped next = fly_shot(gun, model != NULL ? model : &fine, &now, 0.1L, NULL);
        for (int32_t i = 0; i < p->count; ++i) {
            if (distance(next.position, widen(p->solids[i].body.position)) < p->solids[i].shape.radius + room) {
                return step * 0.1L;
            }
        }
        now.origin = narrow(*end = next.position);
        now.velocity = narrow(next.velocity);
    }
    return until;
}

TEST(round_one_planet_or_two_it_finds_the_shots_that_exist)
{
    for (int32_t count = 1; count <= 2; ++count) {
        rng source = {287};
        int32_t found = 0;
        for (int32_t i = 0; i < scenes(100);) {
            planets p = {{{.shape.radius = 20},
                          {{of_length_between(&source, 50, 80, true)}, .shape.radius = uniform(&source, 8, 16)}},
                         count};
            const engine loop = loop_at(i % 6 == 2 ? 240 : 60);
            const engine *model = i % 3 == 2 ? &loop : NULL;
            lob_weapon gun = {{.position.y = 21, .speed = uniform(&source, 11, 18)}, {.force = pull, .context = &p}};
            gun.launcher.physics = model != NULL ? physics_of(model) : gun.launcher.physics;
            const lob_vec3 way = of_length(&source, 1, i % 4 != 3);
            wide end;
            const real flight = fly_among(
                &gun, model, &(lob_shot){.origin.y = 21, .velocity = scaled(way, gun.launcher.speed)}, 20, 0.8L, &end);
            if (flight < 1.5 || flight >= 20) {
                continue;
            }
            const lob_leg target = {.body.position = narrow(end)};
            const lob_shot shot = engage_one(&gun, target, &(lob_world){.solids = p.solids, .solid_count = count}).shot;
            assert_int_not_equal(shot.status, LOB_CUT_SHORT);
            assert_true(shot.status != LOB_OK || miss_by(&gun, model, &shot, target.body.position) <= 0.02);
            assert_true(shot.status != LOB_OK ||
                        fly_among(&gun, model, &shot, shot.time - 0.1L, 0, &end) == shot.time - 0.1L);
            found += shot.status == LOB_OK;
            ++i;
        }
        print_message("round %d: %d of %d shots are found\n", count, found, scenes(100));
        assert_at_most(floor(0.95 * scenes(100)), found);
    }
}

TEST(the_guides_planet_at_a_higher_speed_and_on_its_far_side)
{
    planets p = {{{.shape.radius = 20}}, 1};
    const lob_world world = {.solids = p.solids, .solid_count = 1};
    lob_weapon gun = {{.position.y = 21, .speed = 15}, {.force = pull, .context = &p}};
    lob_shot shot = engage_one(&gun, at(21, 0, 0), &world).shot;
    assert_true(shot.status == LOB_OK && miss_by(&gun, NULL, &shot, lob_v3(21, 0, 0)) < 0.005);
    assert_near(shot.time, 10.6, 0.01);
    gun.launcher.speed = 13;
    shot = engage_one(&gun, at(0, -21, 0), &world).shot;
    wide end;
    assert_true(shot.status == LOB_OUT_OF_REACH && shot.miss < 42 && shot.time > 1);
    assert_true(fly_among(&gun, NULL, &shot, shot.time - 0.2L, 0, &end) == shot.time - 0.2L);
    assert_near(miss_by(&gun, NULL, &shot, lob_v3(0, -21, 0)), shot.miss, 0.5);
}

static void kick(void *context, float time, const lob_vec3 *position, const lob_vec3 *velocity, lob_vec3 *out)
{
    (void)position;
    (void)velocity;
    const float *when = context;
    out->x = fabsf(time - *when) < 1 / 120.0f ? 1e30f : 0;
}

static float refuse_bad_sweeps(void *context, const lob_sweep *sweep, lob_vec3 *normal)
{
    (void)context;
    (void)normal;
    assert_true(sweep->radius >= 0 && isfinite(sweep->radius));
    return 1;
}

TEST(a_force_that_flings_a_bomb_away_is_no_hit)
{
    for (int32_t i = 0; i < 120; ++i) {
        const engine model = loop_at(60);
        float when = floorf((float)i / 2) / 20;
        const lob_weapon bomber = {
            {{0, 50, 0}, .acceleration = gravity, physics_of(&model), .velocity.x = 40, .inherit = 1},
            {.air_drag = 0.001f, .force = kick, .context = &when},
            .arrival = 5};
        const lob_solution s =
            engage_one(&bomber, at(120, 0, 0), i % 2 == 0 ? NULL : &(lob_world){.sweep = refuse_bad_sweeps});
        assert_true(s.shot.status != LOB_OK && !s.fire && s.shot.miss >= 0);
    }
}

TEST(a_flat_scene_without_a_plane_normal_is_a_2d_game)
{
    rng source = {288};
    for (int32_t i = 0; i < scenes(60); ++i) {
        const float height = i == 0 ? 3 : uniform(&source, 1.5, 5);
        const lob_collider wall = {{{10, 0, 0}}, {i % 2 == 0 ? lob_v3(0.5f, height, 0) : lob_v3(0.5f, 0, height)}};
        const lob_world world = {.solids = &wall, .solid_count = 1};
        const lob_weapon gun = {{.speed = 30}, .dynamics.bounce.restitution = 1, .target_shape.radius = 0.5f};
        const lob_leg target = at(20, 0, 0);
        assert_int_equal(lob_engage(&gun, &target, 1, &world).shot.status, LOB_BLOCKED);
        assert_int_equal(lob_ricochet(&gun, &target, 1, &world).shot.status, LOB_BLOCKED);
        const lob_leg beside = i % 2 == 0 ? at(20, 0, 1) : at(20, 1, 0);
        assert_int_equal(lob_engage(&gun, &beside, 1, &world).shot.status, LOB_OK);
    }
}

/* ---- Turrets ---- */

TEST(a_turret_fires_at_a_fast_pass_when_the_frame_time_jitters)
{
    rng source = {289};
    int32_t fired[2] = {0, 0};
    for (int32_t i = 0; i < 2 * scenes(150); ++i) {
        static lob_body pass;
        pass = i % 2 == 1 ? pass
               : i == 0   ? (lob_body){{-50, 2, 8}, {50, 0, 0}}
                          : (lob_body){{-uniform(&source, 40, 70), uniform(&source, 0, 2), uniform(&source, 6, 14)},
                                       {uniform(&source, 30, 70), 0, 0}};
        lob_weapon gun = {{.speed = 300}, .mount = {.forward.z = 1, .up.y = 1, .yaw_rate = 0.3f, .pitch_rate = 1}};
        lob_leg target = {pass};
        lob_solution s = {.fire = 0};
        for (int32_t frame = 0; target.body.position.x < 20 && !s.fire; ++frame) {
            const float dt = i % 2 == 0   ? 0.0165f
                             : i % 4 == 1 ? (frame % 2 == 0 ? 0.011f : 0.022f)
                                          : uniform(&source, 0.011, 0.022);
            target.body = lob_advance(&target.body, dt);
            s = lob_turret_step(&gun, &target, 1, NULL, dt);
        }
        fired[i % 2] += s.fire;
        if (s.fire) { /* the barrel is within a frame's swing of the shot */
            assert_at_most(distance(plus(widen(s.shot.origin), widen(s.shot.velocity), s.shot.time),
                                    exact_position(&target.body, s.shot.time)),
                           0.005);
            assert_at_most(fabsf(atan2f(s.shot.direction.x, s.shot.direction.z) - gun.mount.yaw),
                           0.022 * pass.velocity.x / pass.position.z);
        }
    }
    print_message("of %d passes it fires in %d at a steady rate, and in %d with jitter\n", scenes(150), fired[0],
                  fired[1]);
    assert_true(fired[0] == scenes(150) && fired[1] == scenes(150));
}

/* By Newton's method on the time, for a fast shot that passes once. */
static real nearest_pass(const lob_weapon *gun, const lob_shot *shot, const lob_body *target)
{
    real time = 0.3L;
    real gap = 0;
    for (int32_t i = 0; i < 3; ++i) {
        const real before =
            distance(fly_shot(gun, NULL, shot, time - 0.01L, NULL).position, exact_position(target, time - 0.01L));
        const real after =
            distance(fly_shot(gun, NULL, shot, time + 0.01L, NULL).position, exact_position(target, time + 0.01L));
        gap = distance(fly_shot(gun, NULL, shot, time, NULL).position, exact_position(target, time));
        time -= 0.005L * (after * after - before * before) / (after * after + before * before - 2 * gap * gap);
    }
    return gap;
}

TEST(a_fixed_gun_fires_when_its_nose_is_on_the_target)
{
    rng source = {290};
    int32_t fired = 0;
    for (int32_t i = 0; i < scenes(400); ++i) {
        lob_weapon gun = {
            {.speed = 800, .acceleration.y = i % 2 == 0 ? 0 : -9.81f, .velocity.z = i % 4 < 2 ? 0 : 150, .inherit = 1},
            .dynamics.air_drag = i % 3 == 2 ? 0.0005f : 0,
            .mount = {.forward.z = 1, .up.y = 1, .yaw_min = -1e-4f, 1e-4f, -1e-4f, 1e-4f},
            .target_shape.radius = 5};
        lob_leg target = {{{0, 2, 300}}};
        if (i > 0) {
            target.body = (lob_body){shifted(lob_v3(0, 0, 300), in_cube(&source, 8), 1), in_cube(&source, 15)};
        }
        const lob_shot along = lob_aim_along(&gun.launcher, lob_v3(0, 0, 1));
        const real nearest = nearest_pass(&gun, &along, &target.body);
        const lob_solution s = lob_turret_step(&gun, &target, 1, NULL, 1 / 60.0f);
        assert_true(fabsl(nearest - 5) < 0.15 || (s.fire != 0) == (nearest < 5));
        assert_true(!s.fire || (s.shot.status == LOB_OK && s.shot.direction.z > 0.99999f));
        const lob_collider ally = {{{0, 0, 100}}, .shape.radius = 2};
        assert_false(lob_turret_step(&gun, &target, 1, &(lob_world){.allies = &ally, .ally_count = 1}, 1 / 60.0f).fire);
        fired += s.fire;
    }
    assert_true(fired > scenes(400) / 8);
}

TEST(a_bomber_fires_only_while_the_bomb_would_land_near_enough)
{
    rng source = {291};
    const engine model = loop_at(60);
    for (int32_t i = 0; i < scenes(60); ++i) {
        const float speed = i == 0 ? 100 : uniform(&source, 30, 150);
        lob_weapon bomber = {{{0, i == 0 ? 50 : uniform(&source, 20, 200), 0},
                              .acceleration = gravity,
                              physics_of(&model),
                              .velocity.x = speed,
                              .inherit = 1},
                             .dynamics.air_drag = i % 2 == 0 ? 0 : 0.0005f,
                             .arrival = i == 0 ? 5 : uniform(&source, 0.1, 8)};
        const lob_leg target = at(i == 0 ? 400 : 8 * speed, 0, 0);
        int32_t frames = 0;
        for (; bomber.launcher.position.x < target.body.position.x; bomber.launcher.position.x += speed / 60) {
            const lob_solution s =
                lob_turret_step(&bomber, &target, 1, i % 4 < 2 ? NULL : &(lob_world){.ground_normal.y = 1}, 1 / 60.0f);
            real flight = 0;
            wide end = {0, 1, 0};
            for (real step = 4; s.fire && step > 1e-4L; step /= 2) { /* until it is level with the target */
                end = fly_shot(&bomber, &model, &s.shot, flight + step, NULL).position;
                flight += end.y > 0 ? step : 0;
            }
            assert_true(!s.fire || fabsl(end.x - target.body.position.x) <= bomber.arrival + speed / 120 + 0.05);
            frames += s.fire;
        }
        assert_true(frames > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arrow_goes_into_water),
        cmocka_unit_test(a_howitzer_is_answered_at_any_tick),
        cmocka_unit_test(round_one_planet_or_two_it_finds_the_shots_that_exist),
        cmocka_unit_test(the_guides_planet_at_a_higher_speed_and_on_its_far_side),
        cmocka_unit_test(a_force_that_flings_a_bomb_away_is_no_hit),
        cmocka_unit_test(a_flat_scene_without_a_plane_normal_is_a_2d_game),
        cmocka_unit_test(a_turret_fires_at_a_fast_pass_when_the_frame_time_jitters),
        cmocka_unit_test(a_fixed_gun_fires_when_its_nose_is_on_the_target),
        cmocka_unit_test(a_bomber_fires_only_while_the_bomb_would_land_near_enough),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
