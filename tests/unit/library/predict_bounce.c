/* Bounces, slides and rolls, against a simulation that takes tiny steps and knows only impulses. */
#include "check.h"
#include "flight.h"
#include "level.h"

#include <lob/lob.h>

enum { MOST_SOLIDS = 8, STEPS_A_SECOND = 20000 };

static const lob_vec3 gravity = {0, -9.81f, 0};
static const lob_bounce rigid = {.restitution = 0.4f, .friction = 0.5f, .inertia = 0.4f, .settle_speed = 0.5f};
static const lob_world floor_only = {.ground_normal = {0, 1, 0}};
static lob_leg legs[LOB_PREDICT_MAX_LEGS];

typedef struct scene {
    lob_projectile ball;
    lob_dynamics dynamics;
    lob_collider solids[MOST_SOLIDS];
    int32_t count;
} scene;

static lob_projectile ball_at(float x, float y, lob_vec3 velocity)
{
    return (lob_projectile){.body = {.position = {x, y, 0}, .velocity = velocity, .acceleration = gravity},
                            .radius = 0.1f};
}

static lob_prediction among_solids(const scene *s, bool by_sweep, float horizon)
{
    level walls = {s->solids, s->count, 0};
    const lob_world world = by_sweep ? (lob_world){.sweep = sweep_level, .context = &walls}
                                     : (lob_world){.solids = s->solids, .solid_count = s->count};
    return lob_predict(&s->ball, &s->dynamics, &world, horizon, legs, COUNT_OF(legs));
}

static lob_body on_the_floor(lob_projectile ball, lob_bounce bounce, float time, int32_t *count)
{
    const lob_prediction path =
        lob_predict(&ball, &(lob_dynamics){.bounce = bounce}, &floor_only, time, legs, COUNT_OF(legs));
    assert_int_equal(path.status, LOB_OK);
    *count = path.count;
    return lob_path_at(legs, path.count, time);
}

static void strike(const lob_bounce *bounce, wide normal, wide surface, stepped *ball, wide *spin)
{
    const real in = -dot(minus(ball->velocity, surface), normal);
    const real out = in < fmaxl(bounce->settle_speed, 0.01L) ? 0 : bounce->restitution * in;
    const real mobility = bounce->inertia > 0 ? 1 / bounce->inertia : 0;
    if (in > 0) {
        const wide slip = plus(plus(minus(ball->velocity, surface), normal, in), cross(normal, *spin), 1);
        const real share = fminl(1 / (1 + mobility), bounce->friction * (in + out) / (length(slip) + 1e-30L));
        ball->velocity = plus(plus(ball->velocity, normal, in + out), slip, -share);
        *spin = plus(*spin, cross(normal, slip), mobility * share);
    }
}

static wide simulated(const scene *s, real duration)
{
    const real dt = 1.0L / STEPS_A_SECOND;
    stepped ball = start_stepping(&s->ball.body);
    wide spin = times(widen(s->dynamics.bounce.spin), s->ball.radius);
    real room[MOST_SOLIDS] = {0}; /* how far it can go before each solid is worth another look */
    for (int32_t step = 1; step * dt <= duration + dt / 2; ++step) {
        const wide before = ball.position;
        const wide through = minus(ball.velocity, widen(s->dynamics.wind));
        const wide drag =
            plus(times(ball.velocity, s->ball.body.physics.drag), through, s->dynamics.air_drag * length(through));
        ball.velocity = plus(ball.velocity, minus(ball.acceleration, drag), dt);
        ball.position = plus(ball.position, ball.velocity, dt);
        spin = times(spin, 1 - s->dynamics.bounce.spin_drag * dt);
        for (int32_t i = 0; i < s->count; ++i) {
            const lob_collider *solid = &s->solids[i];
            room[i] -= distance(before, ball.position) + length(widen(solid->body.velocity)) * dt;
            if (room[i] <= 0) {
                const wide offset = minus(ball.position, exact_position(&solid->body, step * dt));
                room[i] = shape_distance(&solid->shape, offset) - s->ball.radius;
                if (room[i] <= 0) {
                    const wide normal = shape_normal(&solid->shape, offset);
                    ball.position = plus(ball.position, normal, -room[i]);
                    strike(&s->dynamics.bounce, normal, widen(solid->body.velocity), &ball, &spin);
                }
            }
        }
    }
    return ball.position;
}

static void check_never_sinks(const scene *s, int32_t count, float duration)
{
    for (int32_t step = 0; step <= 200; ++step) {
        const real time = (real)duration * step / 200;
        for (int32_t i = 0; i < s->count; ++i) {
            const wide offset = minus(on_legs(legs, count, time), exact_position(&s->solids[i].body, time));
            assert_at_most(s->ball.radius - shape_distance(&s->solids[i].shape, offset), s->dynamics.tolerance);
        }
    }
}

/* The worse of the two worlds. */
static real error_of(const scene *s, float duration, int32_t worlds)
{
    const wide truth = simulated(s, duration);
    real worst = 0;
    for (int32_t by_sweep = 0; by_sweep < worlds; ++by_sweep) {
        const lob_prediction path = among_solids(s, by_sweep, duration);
        assert_int_equal(path.status, LOB_OK);
        check_never_sinks(s, path.count, duration);
        worst = fmaxl(worst, distance(on_legs(legs, path.count, duration), truth));
    }
    return worst;
}

TEST(a_grenade_as_in_unreal)
{
    int32_t count;
    const lob_bounce unreal = {.restitution = 0.5f, .scrape = 0.2f};
    assert_vec(on_the_floor(ball_at(0, 1.5f, lob_v3(10, 5, 0)), unreal, 2.5f, &count).position, 21.49f, 0.12848f, 0,
               5e-4);
    assert_int_equal(count, 4);
    /* The hops are a geometric series: 0.8 x 10 x 0.7384 / (1 - 0.8 x 0.5) after the first, which ends at 12.481. */
    assert_vec(on_the_floor(ball_at(0, 1.5f, lob_v3(10, 5, 0)), unreal, 9, &count).position, 22.3257f, 0.1f, 0, 3e-3);
    assert_true(count < 16 && legs[count - 1].lifetime == 0);
    on_the_floor(ball_at(0, 1.5f, lob_v3(10, 5, 0)), (lob_bounce){.restitution = 0.5f, .scrape = 0.2f, .stop_speed = 7},
                 9, &count);
    assert_true(count == 3 && length(widen(legs[2].body.velocity)) == 0);
}

TEST(a_contact_ends_the_path_after_its_bounces)
{
    const lob_projectile ball = ball_at(0, 5.005f, lob_v3(2, 0, 0));
    const lob_hit first = lob_predict(&ball, NULL, &floor_only, 9, legs, 9).end;
    assert_near(first.time, 1, 1e-6);
    assert_vec(first.position, 2, 0.1f, 0, 1e-6);
    assert_vec(first.velocity, 2, -9.81f, 0, 1e-5);
    assert_vec(first.normal, 0, 1, 0, 0);
    const lob_prediction twice = lob_predict(&ball, &(lob_dynamics){.bounce = {2, 0.5f}}, &floor_only, 9, legs, 9);
    assert_true(twice.count == 3 && twice.end.status == LOB_OK);
    assert_near(twice.end.time, 2.5, 1e-5);
}

TEST(a_sliding_ball_rolls_on_at_five_sevenths_and_a_block_stops)
{
    int32_t count;
    const lob_projectile ball = ball_at(0, 0.1f, lob_v3(7, 0, 0));
    assert_vec(on_the_floor(ball, rigid, 3, &count).velocity, 5, 0, 0, 1e-4);
    assert_int_equal(count, 2);
    assert_vec(on_the_floor(ball, (lob_bounce){.friction = 0.5f}, 3, &count).position, 49 / 9.81f, 0.1f, 0, 1e-4);
    assert_true(count == 2 && legs[1].lifetime == 0);
    lob_bounce damped = rigid;
    damped.spin_drag = 2;
    assert_vec(on_the_floor(ball, damped, 99, &count).velocity, 0, 0, 0, 0);
    assert_true(count < 8 && legs[count - 1].lifetime == 0);
    count =
        lob_predict(&ball, &(lob_dynamics){.air_drag = 0.02f, .bounce = damped}, &floor_only, 999, legs, COUNT_OF(legs))
            .count;
    assert_true(count < 16 && legs[count - 1].lifetime == 0 && length(widen(legs[count - 1].body.velocity)) == 0);
}

static scene any_throw(rng *source)
{
    scene s = {.ball = ball_at(0, uniform(source, 0.5, 2), of_length_between(source, 0, 9, false)),
               .dynamics.tolerance = 0.001f};
    s.dynamics.bounce = (lob_bounce){.restitution = uniform(source, 0, 0.7), .inertia = one_in(source, 4) ? 0 : 0.4f};
    s.dynamics.bounce.friction = one_in(source, 8) ? 0 : uniform(source, 0.05, 0.9);
    s.dynamics.bounce.spin = in_cube(source, s.dynamics.bounce.inertia > 0 ? 40 : 0);
    s.dynamics.bounce.settle_speed = 0.5f;
    s.dynamics.bounce.spin_drag = one_in(source, 2) ? 0 : uniform(source, 0, 2);
    s.ball.body.physics = lob_physics_drag(one_in(source, 2) ? 0 : uniform(source, 0, 0.5));
    s.dynamics.air_drag = one_in(source, 4) ? 0.03f : 0;
    s.dynamics.wind = in_cube(source, 3);
    return s;
}

TEST(on_a_slope_it_slides_and_rolls_as_the_simulation_does)
{
    rng source = {110};
    real worst = 0;
    for (int32_t i = 0; i < scenes(60); ++i) {
        scene s = any_throw(&source);
        s.solids[s.count++] = block(-90, -1, -90, 90, 0, 90);
        s.solids[0].shape.rotation = (lob_quat){0, 0, i % 2 == 0 ? 0 : uniform(&source, 0, 0.3), 1};
        s.solids[0].body.velocity = in_cube(&source, i % 5 == 0 ? 1 : 0);
        const real error = error_of(&s, 3, i % 5 == 0 ? 1 : 2);

        worst = fmaxl(worst, error);
    }
    print_message("on a slope: at worst %.1Lf mm off after 3 s\n", 1000 * worst);
    assert_at_most(worst, 0.005);
}

static void furnish_room(rng *source, scene *s)
{
    const lob_collider room[] = {block(-9, -1, -9, 9, 0, 9), block(-4, 0, -9, -3, 99, 9),
                                 block(3, 0, -9, 4, 99, 9),  block(-9, 0, -4, 9, 99, -3),
                                 block(-9, 0, 3, 9, 99, 4),  block(-1, 0, -1, 1, 0.39f, 1)};
    memcpy(s->solids, room, sizeof room);
    s->solids[5].shape.rotation = (lob_quat){0, uniform(source, 0, 1), 0, 1};
    s->solids[6] = (lob_collider){.body.position = {2, 0, 2}, .shape = any_shape(source, 0.8, false)};
    s->solids[6].shape.rotation = any_rotation(source, false);
    s->count = 7;
}

TEST(in_a_room_it_follows_the_simulation_and_never_sinks)
{
    rng source = {111};
    int32_t within[2] = {0, 0};
    for (int32_t i = 0; i < scenes(100); ++i) {
        scene s = any_throw(&source);
        furnish_room(&source, &s);
        const real error = error_of(&s, 2.5f, 2);

        within[0] += error <= 0.01;
        within[1] += error <= 0.05;
    }
    print_message("in a room: of %d, %d end within 1 cm and %d within 5 cm\n", scenes(100), within[0], within[1]);
    assert_true(within[0] >= 0.8 * scenes(100) && within[1] >= 0.92 * scenes(100));
}

static bool ends_in_a_still_leg(lob_prediction path)
{
    const lob_body *last = &legs[path.count - 1].body;
    return path.status == LOB_OK && length(widen(last->velocity)) == 0 && length(widen(last->acceleration)) == 0;
}

/* A ball that bounces and scrapes as in Unreal, by tiny steps, in a room that is centred on the y axis. */
static wide scraped_to_rest(const scene *s, wide half)
{
    const real dt = 1.0L / STEPS_A_SECOND;
    const lob_bounce *bounce = &s->dynamics.bounce;
    stepped ball = start_stepping(&s->ball.body);
    for (int32_t step = 0; step < 20 * STEPS_A_SECOND && length(ball.velocity) > 0.01L; ++step) {
        const wide pull = plus(ball.acceleration, ball.velocity, -s->dynamics.air_drag * length(ball.velocity));
        ball.position = plus(plus(ball.position, ball.velocity, dt), pull, dt * dt / 2);
        ball.velocity = plus(ball.velocity, pull, dt);
        const wide normals[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
        for (int32_t i = 0; i < COUNT_OF(normals); ++i) {
            const real gap = dot(minus(ball.position, (wide){0, half.y, 0}), normals[i]) +
                             fabsl(dot(half, normals[i])) - s->ball.radius;
            const real into = -dot(ball.velocity, normals[i]);
            if (gap < 0 && into > 0) {
                const wide along = times(plus(ball.velocity, normals[i], into), 1 - bounce->scrape);
                ball.velocity = plus(along, normals[i], into * bounce->restitution);
                ball.position = plus(ball.position, normals[i], -gap * (1 + bounce->restitution));
                if (i == 2 && into < 0.002L) {
                    return ball.position;
                }
            }
        }
    }
    return ball.position;
}

TEST(its_hops_die_away_with_or_without_air)
{
    rng source = {281};
    scene s = {.solids = {block(-4, -1, -4, 4, 0, 4), block(-4, 3, -4, 4, 4, 4), block(-4, 0, -4, -3, 3, 4),
                          block(3, 0, -4, 4, 3, 4), block(-4, 0, -4, 4, 3, -3), block(-4, 0, 3, 4, 3, 4)},
               .count = 6};
    int32_t astray = 0;
    int32_t restless = 0;
    for (int32_t i = 0; i < scenes(100); ++i) {
        s.ball = ball_at(0, 1.2f, i == 0 ? lob_v3(10, 3, 5) : of_length_between(&source, 3, 12, false));
        s.dynamics =
            (lob_dynamics){.air_drag = i % 4 < 3 ? 0.02f : 0, .bounce = {.restitution = 0.85f, .scrape = 0.05f}};
        if (i > 0) {
            s.dynamics.bounce.restitution = uniform(&source, 0.3, 0.9);
            s.dynamics.bounce.scrape = uniform(&source, 0.03, 0.3);
        }
        const lob_prediction path = among_solids(&s, i % 2 == 1, 20);
        const real error = distance(on_legs(legs, path.count, 20), scraped_to_rest(&s, (wide){3, 1.5, 3}));
        restless += !ends_in_a_still_leg(path);
        astray += error > 0.1L;
    }
    print_message("of %d, %d end over 10 cm astray, and %d in no still leg\n", scenes(100), astray, restless);
    assert_int_equal(astray + restless, 0);
}

TEST(a_ball_that_rolls_into_a_v_ends_in_a_still_leg)
{
    rng source = {282};
    int32_t restless = 0;
    for (int32_t i = 0; i < scenes(100); ++i) {
        scene s = {ball_at(uniform(&source, -2, 2), 3, in_cube(&source, 1)), {.bounce = rigid}, .count = 2};
        s.ball.body.physics.drag = uniform(&source, 0.3, 1);
        s.dynamics.air_drag = i % 4 < 2 ? 0 : 0.02f;
        for (int32_t k = 0; k < 2; ++k) {
            const float half_turn = uniform(&source, 0.1, 0.4) * (k == 0 ? 1.0f : -1.0f);
            s.solids[k] =
                (lob_collider){.shape = {{9, 0.5f, 30}, .rotation = {0, 0, sinf(half_turn), cosf(half_turn)}}};
        }
        const lob_prediction path = among_solids(&s, i % 2 == 1, 120);
        restless += !ends_in_a_still_leg(path);
    }
    assert_int_equal(restless, 0);
}

TEST(it_rolls_off_a_ledge_and_over_a_seam)
{
    scene s = {ball_at(0, 1.1f, lob_v3(3, 0, 0)),
               {.bounce = rigid, .tolerance = 0.001f},
               {block(-1, 0, -1, 1, 1, 1), block(1, 0, -1, 2, 1, 1), block(-9, -1, -9, 99, 0, 9)},
               3};
    assert_at_most(error_of(&s, 3, 2), 0.005);
    s.ball.body.velocity.x = 1;
    assert_at_most(error_of(&s, 4, 2), 0.05); /* so slow that it pivots round the edge */
    assert_near(lob_path_at(legs, among_solids(&s, false, 5).count, 5).position.y, 0.1, 0.001);
}

TEST(a_moving_wall_pushes_what_lies_still_and_a_lift_carries_it)
{
    scene s = {ball_at(0, 0.1f, lob_v3(0, 0, 0)),
               {.bounce.friction = 0.5f, .tolerance = 0.001f},
               {block(-9, -1, -9, 9, 0, 9), block(-2, 0, -9, -1, 2, 9)},
               2};
    s.solids[1].body.velocity.x = 1;
    assert_vec(lob_path_at(legs, among_solids(&s, false, 3).count, 3).position, 2.1f, 0.1f, 0, 1e-3);
    s.count = 1;
    s.solids[0].body.velocity = lob_v3(0, 1, 0);
    s.solids[0].body.acceleration = lob_v3(1, 1, 0);
    assert_vec(lob_path_at(legs, among_solids(&s, false, 3).count, 3).position, 4.5f, 7.6f, 0, 1e-3);
}

static lob_collider slab(lob_vec3 normal)
{
    const wide n = unit(widen(normal));
    return (lob_collider){.body.position = narrow(times(n, -1)),
                          .shape =
                              lob_box(lob_v3(200, 1, 200), (lob_quat){(float)n.z, 0, (float)-n.x, (float)(1 + n.y)})};
}

TEST(it_rolls_along_a_crease_that_slopes)
{
    const scene s = {ball_at(0, 0.1f * sqrtf(2.04f), lob_v3(0, 0, 0)),
                     {.bounce = rigid, .tolerance = 0.001f},
                     {slab(lob_v3(1, 1, 0.2f)), slab(lob_v3(-1, 1, 0.2f))},
                     2};
    const real lever2 = 1.04L / 2.04L; /* it rolls on two points, each nearer to its axis than a radius */
    const real way = 9.81L * 0.2L / sqrtl(1.04L) / (1 + 0.4L / lever2) * 9 / 2;
    for (int32_t by_sweep = 0; by_sweep <= 1; ++by_sweep) {
        const lob_prediction path = among_solids(&s, by_sweep, 3);
        assert_in_range(path.count, 1, 4);
        assert_near(distance(on_legs(legs, path.count, 3), widen(s.ball.body.position)), way, 0.01);
    }
}

TEST(in_any_pit_it_comes_to_rest_in_few_legs)
{
    rng source = {112};
    int32_t most = 0;
    for (int32_t i = 0; i < scenes(300); ++i) {
        scene s = any_throw(&source);
        s.count = 2 + i % 3;
        const float steepness = log_uniform(&source, 0.3, 8);
        for (int32_t k = 0; k < s.count; ++k) {
            const float angle = 6.2831853f * (float)k / (float)s.count;
            s.solids[k] = slab(lob_v3(steepness * cosf(angle), 1, s.count > 2 ? steepness * sinf(angle) : 0));
        }
        s.ball.body.position.y += 1;
        s.ball.body.physics = lob_physics_drag(0.3f);
        s.dynamics.bounce.spin_drag = 0.3f;
        s.dynamics.air_drag = 0;
        s.dynamics.bounce.settle_speed = i % 2 == 0 ? 0.5f : 0;
        const lob_prediction path = among_solids(&s, i % 4 < 2, 200);
        assert_true(path.status == LOB_OK && legs[path.count - 1].lifetime == 0);
        check_never_sinks(&s, path.count, 10);
        most = path.count > most ? path.count : most;
    }
    print_message("in a pit: at most %d legs\n", most);
    assert_at_most(most, 150);
}

TEST(touching_or_sunk_is_no_contact_unless_it_moves_inward)
{
    for (int32_t world = 0; world < 3; ++world) {
        for (int32_t sunk = 0; sunk <= 1; ++sunk) {
            scene s = {ball_at(0, sunk ? 0.095f : 0.1f, lob_v3(3, 4.905f, 0)),
                       {.tolerance = 0.001f},
                       {block(-9, -1, -9, 9, 0, 9)},
                       1};
            for (int32_t inward = 0; inward <= 1; ++inward) {
                const lob_prediction path =
                    world == 2 ? lob_predict(&s.ball, NULL, &floor_only, 9, legs, 9) : among_solids(&s, world, 9);
                assert_true(path.count == 1 && path.end.status == LOB_OK);
                assert_near(path.end.time, inward ? 0 : 1 - 0.001 * (sunk && world != 1), 1e-4);
                s.ball.body.velocity.y = -1;
            }
            s.ball.body.velocity.y = 0;
            s.dynamics.bounce = rigid;
            assert_vec(lob_path_at(legs, among_solids(&s, world % 2, 2).count, 2).velocity, 15.0f / 7, 0, 0, 1e-3);
        }
    }
}

static float answer_with(void *context, const lob_sweep *sweep, lob_vec3 *normal)
{
    const float *answer = context;
    assert_true(sweep->kind == LOB_SWEEP_FLOOR || (sweep->kind == LOB_SWEEP_SHOT && sweep->radius == 0.1f));
    *normal = lob_v3(0, answer[1], 0);
    return answer[0];
}

TEST(a_sweep_that_answers_nonsense_gets_a_status)
{
    float answers[][3] = {{NAN, 1, LOB_NOT_FINITE},
                          {0.5f, NAN, LOB_NOT_FINITE},
                          {-1, 1, LOB_BAD_ARGUMENT},
                          {2, 1, LOB_BAD_ARGUMENT},
                          {0.5f, 0, LOB_BAD_ARGUMENT}};
    lob_projectile ball = ball_at(0, 1, lob_v3(1, -1, 0));
    for (int32_t i = 0; i < COUNT_OF(answers); ++i) {
        ball.lifetime = answers[i][1] != 1 ? 9 : 0; /* a walker's floor needs no normal, but a shot's wall does */
        const lob_world world = {.sweep = answer_with, .context = answers[i]};
        assert_int_equal(lob_predict(&ball, NULL, &world, 9, legs, 9).status, (lob_status)answers[i][2]);
    }
}

TEST(by_default_a_grenade_takes_the_sweeps_that_its_size_needs)
{
    rng source = {285};
    const lob_collider floor = block(-99, -1, -99, 99, 0, 99);
    int32_t sweeps[3] = {0};
    for (int32_t i = 0; i < 3 * scenes(30); ++i) {
        lob_projectile grenade = ball_at(0, 1.5f, lob_v3(20, uniform(&source, 0, 10), 0));
        grenade.lifetime = 2.5f;
        grenade.blast = 4.7f;
        const float tolerances[] = {0, 0.06f, 1e-4f};
        const lob_dynamics dynamics = {.bounce = {.restitution = 0.65f, .scrape = 0.35f},
                                       .tolerance = tolerances[i % 3]};
        level room = {&floor, 1, 0};
        const lob_world world = {.sweep = sweep_level, .context = &room};
        const wide truth = on_legs(legs, lob_predict(&grenade, &dynamics, &floor_only, 9, legs, 99).count, 2.5);
        assert_at_most(distance(on_legs(legs, lob_predict(&grenade, &dynamics, &world, 9, legs, 99).count, 2.5), truth),
                       i % 3 == 1 ? 0.1 : 0.005);
        sweeps[i % 3] += room.sweeps;
    }
    print_message("sweeps: %d by default, %d within 6 cm, %d within 0.1 mm\n", sweeps[0] / scenes(30),
                  sweeps[1] / scenes(30), sweeps[2] / scenes(30));
    assert_at_most(sweeps[0], 2.5 * sweeps[1]);
}

TEST(the_sweeps_are_bounded)
{
    const lob_projectile circling = {.body.velocity = {100, 0, 0}};
    const lob_dynamics turning = {.turn = {0, 0.1f, 0}, .tolerance = 0.001f};
    const lob_collider roof = block(-9, 5, -9, 9, 6, 9);
    level walls = {&roof, 1, 0};
    const lob_prediction path =
        lob_predict(&circling, &turning, &(lob_world){.sweep = sweep_level, .context = &walls}, INFINITY, legs, 9);
    assert_true(path.status == LOB_CUT_SHORT && walls.sweeps <= LOB_PREDICT_MAX_SWEEPS);
    assert_in_range(path.total, 9, LOB_PREDICT_MAX_LEGS - 1);
}

TEST(a_scraping_body_that_does_not_hop_slides_to_a_stop)
{
    int32_t count;
    const lob_bounce unreal = {.restitution = 0.6f, .scrape = 0.2f};
    assert_vec(on_the_floor(ball_at(0, 0.1f, lob_v3(10, 0, 0)), unreal, 99, &count).position, 100 / (0.4f * 9.81f),
               0.1f, 0, 1e-3);
}

TEST(it_rides_a_lift_that_slows_by_drag)
{
    for (int32_t point = 0; point <= 1; ++point) {
        scene s = {ball_at(0, point ? 0 : 0.1f, lob_v3(0, 3, 0)), {.bounce = rigid}, {block(-2, -1, -2, 2, 0, 2)}, 1};
        s.ball.radius = s.ball.body.position.y;
        s.solids[0].body.velocity.y = 3;
        s.solids[0].body.physics = lob_physics_drag(0.5f);
        const lob_prediction path = among_solids(&s, false, 5);
        assert_int_equal(path.status, LOB_OK);
        assert_near(on_legs(legs, path.count, 5).y, s.ball.radius + 6 * (1 - expl(-2.5L)), 1e-3);
    }
}

static float sweep_skipping_overlaps(void *context, const lob_sweep *sweep, lob_vec3 *normal)
{
    const float share = sweep_level(context, sweep, normal);
    return share == 0 ? 1 : share;
}

TEST(a_sunk_ball_stays_up_even_if_the_cast_skips_overlaps)
{
    const lob_collider ground = block(-99, -1, -9, 99, 0, 9);
    level walls = {&ground, 1, 0};
    const lob_projectile ball = ball_at(0, 0.095f, lob_v3(7, 0, 0));
    const lob_world world = {.sweep = sweep_skipping_overlaps, .context = &walls};
    const lob_prediction path = lob_predict(&ball, &(lob_dynamics){.bounce = rigid}, &world, 3, legs, COUNT_OF(legs));
    assert_near(on_legs(legs, path.count, 3).y, 0.1, 1e-3);
}

TEST(a_marble_finds_a_slot_however_far_it_has_rolled)
{
    for (int32_t i = 0; i < 20; ++i) {
        const float slot = 5 + 0.77f * (float)i;
        scene s = {ball_at(0, 0.02f, lob_v3(0.5f, 0, 0)),
                   {.bounce.restitution = 0.3f, .tolerance = 0.001f},
                   {block(-1, -1, -1, slot, 0, 1), block(slot + 0.11f, -1, -1, 99, 0, 1)},
                   2};
        s.ball.radius = 0.02f;
        const float time = 2 * slot + 1;
        assert_true(on_legs(legs, among_solids(&s, i % 2, time).count, time).y < -0.5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grenade_as_in_unreal),
        cmocka_unit_test(a_contact_ends_the_path_after_its_bounces),
        cmocka_unit_test(a_sliding_ball_rolls_on_at_five_sevenths_and_a_block_stops),
        cmocka_unit_test(on_a_slope_it_slides_and_rolls_as_the_simulation_does),
        cmocka_unit_test(in_a_room_it_follows_the_simulation_and_never_sinks),
        cmocka_unit_test(its_hops_die_away_with_or_without_air),
        cmocka_unit_test(a_ball_that_rolls_into_a_v_ends_in_a_still_leg),
        cmocka_unit_test(it_rolls_off_a_ledge_and_over_a_seam),
        cmocka_unit_test(a_moving_wall_pushes_what_lies_still_and_a_lift_carries_it),
        cmocka_unit_test(it_rolls_along_a_crease_that_slopes),
        cmocka_unit_test(in_any_pit_it_comes_to_rest_in_few_legs),
        cmocka_unit_test(touching_or_sunk_is_no_contact_unless_it_moves_inward),
        cmocka_unit_test(a_sweep_that_answers_nonsense_gets_a_status),
        cmocka_unit_test(by_default_a_grenade_takes_the_sweeps_that_its_size_needs),
        cmocka_unit_test(the_sweeps_are_bounded),
        cmocka_unit_test(a_scraping_body_that_does_not_hop_slides_to_a_stop),
        cmocka_unit_test(it_rides_a_lift_that_slows_by_drag),
        cmocka_unit_test(a_sunk_ball_stays_up_even_if_the_cast_skips_overlaps),
        cmocka_unit_test(a_marble_finds_a_slot_however_far_it_has_rolled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
