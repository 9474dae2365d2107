/* lob's missiles against the test's own. */
#include "check.h"
#include "level.h"
#include "pilot.h"

#define TICK (1.0f / 60)

static lob_missile missile_along_x(float speed, lob_seeker seeker, float lifetime)
{
    const lob_body body = {.velocity.x = speed, .physics = lob_physics_loop(TICK, LOB_STEP_ACCELERATE_DAMP_MOVE, 1)};
    return (lob_missile){{body, 0.1f, 0, lifetime}, .seeker = seeker};
}

static lob_missile any_missile(rng *source, lob_guidance guidance)
{
    lob_missile m = missile_along_x(uniform(source, 20, 60), (lob_seeker){guidance}, 3);
    m.seeker.turn_rate = guidance != LOB_GUIDE_PULL && one_in(source, 2) ? uniform(source, 0.8, 3) : 0;
    m.seeker.acceleration = m.seeker.turn_rate == 0 || one_in(source, 3) ? uniform(source, 40, 150) : 0;
    m.seeker.lead = one_in(source, 2) ? 0 : uniform(source, 0.5, 1);
    m.seeker.gain = one_in(source, 2) ? 0 : uniform(source, 3, 5);
    m.seeker.start = one_in(source, 2) ? 0 : 0.25f;
    m.seeker.end = one_in(source, 4) ? 2 : 0;
    m.seeker.field_of_view = one_in(source, 3) ? 2.5f : 0;
    m.shot.body.acceleration.y = one_in(source, 2) ? -9.81f : 0;
    m.dynamics.drive = one_in(source, 2) ? uniform(source, 5, 30) : 0;
    m.dynamics.burn = one_in(source, 2) ? uniform(source, 0.5, 2) : 0;
    m.dynamics.top_speed = one_in(source, 2) ? 70 : 0;
    m.dynamics.air_drag = one_in(source, 3) ? 0.002f : 0;
    return m;
}

static lob_leg any_target(rng *source, double spread)
{
    lob_leg target = {.body.position = shifted(in_cube(source, 30 * spread), lob_v3(50, 0, 0), 1)};
    target.body.velocity = in_cube(source, 10 * spread);
    target.body.acceleration = in_cube(source, 2);
    return target;
}

/* Returns the test's least distance, and when that first was within reach. Until then, lob's must stay beside it. */
static real fly_side_by_side(lob_missile m, const lob_body *target, real *hit_time, real *worst)
{
    const lob_missile given = m;
    rocket own = {widen(m.shot.body.position), widen(m.shot.body.velocity), 0};
    real least = INFINITY;
    for (int32_t tick = 0; tick < 180 && least > 1.1L; ++tick) {
        const wide place = exact_position(target, tick * (real)TICK);
        const wide velocity = exact_velocity(target, tick * (real)TICK);
        const wide before = minus(own.position, place);
        fly_rocket(&given, place, velocity, TICK, &own);
        assert_int_equal(lob_missile_step(&m, &(lob_body){narrow(place), narrow(velocity)}), LOB_OK);
        *worst = fmaxl(*worst, distance(widen(m.shot.body.position), own.position));
        least =
            fminl(least, nearest_pass(before, minus(own.position, exact_position(target, (tick + 1) * (real)TICK))));
        *hit_time = (tick + 0.5L) * TICK;
    }
    const bool is_over = m.age > 2.99f;
    assert_int_equal(lob_missile_step(&m, NULL), is_over ? LOB_NONE : LOB_OK);
    return least;
}

TEST(each_law_flies_as_the_games_own_missile_does)
{
    const lob_shape ball = lob_sphere(1);
    rng source = {210};
    for (lob_guidance guidance = LOB_GUIDE_TURN; guidance <= LOB_GUIDE_NAVIGATE; ++guidance) {
        int32_t apart = 0;
        int32_t hits = 0;
        for (int32_t i = 0; i < scenes(300); ++i) {
            const lob_missile m = any_missile(&source, guidance);
            const lob_leg target = any_target(&source, guidance == LOB_GUIDE_PULL ? 0.2 : 1);
            real time = 0;
            real worst = 0;
            const real least = fly_side_by_side(m, &target.body, &time, &worst);
            const lob_hit hit = lob_missile_impact(&m, &target, 1, &ball, NULL, LOB_FOREVER);
            assert_true(hit.status == (least <= 1.1L ? LOB_OK : LOB_NONE) || fabsl(least - 1.1L) < 0.01L);
            assert_near(hit.status == LOB_OK && least < 1.09L ? hit.time : time, time, TICK);
            apart += worst > 0.05L; /* at the edge of its cone, rounding can decide whether it steers */
            hits += hit.status == LOB_OK;
        }
        print_message("law %d: %d of %d connect; %d end over 5 cm apart\n", guidance, hits, scenes(300), apart);
        assert_in_range(hits, scenes(20), scenes(290));
        assert_at_most(apart, 0.002 * scenes(300));
    }
}

/* When it comes within 0.6 m. It must keep its turn rate. */
static real intercept_time(lob_missile m, lob_body target)
{
    for (int32_t tick = 0; tick < 60 * 15; ++tick) {
        const lob_body before = m.shot.body;
        const wide offset = minus(widen(before.position), widen(target.position));
        lob_missile_step(&m, &target);
        target.position = shifted(target.position, target.velocity, TICK);
        const wide steered = plus(widen(m.shot.body.velocity), widen(before.acceleration), -TICK);
        assert_at_most(distance(unit(steered), unit(widen(before.velocity))), 1.01 * m.seeker.turn_rate * TICK);
        if (nearest_pass(offset, minus(widen(m.shot.body.position), widen(target.position))) <= 0.6L) {
            return (float)(tick + 1) * TICK;
        }
    }
    return INFINITY;
}

TEST(lobs_own_law_never_circles)
{
    const lob_seeker seeker = {.turn_rate = 1.5708f};
    assert_near(intercept_time(missile_along_x(20, seeker, 0), (lob_body){.position.z = 8}), 3.8, 0.12);
    rng source = {211};
    int32_t missed = 0;
    for (int32_t i = 0; i < scenes(600); ++i) {
        lob_missile m = missile_along_x(20, seeker, 0);
        m.shot.body.acceleration.y = i % 4 == 1 ? -9.81f : 0;
        m.dynamics = i % 4 == 2 ? (lob_dynamics){.drive = 10, .top_speed = 35} : m.dynamics;
        m.dynamics.top_speed = i % 4 == 1 ? 20 : m.dynamics.top_speed;
        m.dynamics.drive = i % 4 == 1 ? 10 : m.dynamics.drive;
        lob_body target = {of_length_between(&source, 2, 35, i % 3 == 0)};
        target.velocity = of_length_between(&source, 0, i % 5 == 0 ? 0 : 10, i % 3 == 0);
        missed += intercept_time(m, target) == INFINITY;
    }
    print_message("%d of %d miss\n", missed, scenes(600));
    assert_int_equal(missed, 0);
}

TEST(it_strikes_the_world_first_and_follows_a_walker_along_the_floor)
{
    lob_missile m = missile_along_x(30, (lob_seeker){LOB_GUIDE_TURN, 2}, 0);
    m.shot.body.position.y = 1;
    const lob_leg walker = {{{40, 0.9f, 0}, {0, 0, 4}, {0, -9.81f, 0}}};
    const lob_shape body = lob_capsule(lob_v3(0, 0.5f, 0), 0.4f);
    const lob_collider walls[] = {block(-99, -1, -99, 99, 0, 99), block(20, 0, -9, 21, 3, 9)};
    for (int32_t count = 1; count <= 2; ++count) {
        level room = {walls, count, 0, SKIPS};
        const lob_hit hit =
            lob_missile_impact(&m, &walker, 1, &body, &(lob_world){.sweep = sweep_level, .context = &room}, 9);
        assert_int_equal(hit.status, count == 1 ? LOB_OK : LOB_BLOCKED);
        assert_near(hit.position.x, count == 1 ? 39.6 : 19.9, 0.1);
        assert_near(hit.position.y, 0.9, 0.1);
    }
    assert_int_equal(lob_missile_impact(&m, &walker, 1, &body, NULL, 1).status, LOB_NONE);
    assert_int_equal(lob_missile_impact(&m, &(lob_leg){.body.position = {0, 1, 8}}, 1, &body, NULL, LOB_FOREVER).status,
                     LOB_CUT_SHORT);
}

/* Steps the missile as a game would, until it touches a still ball, the ground or a wall. Returns whether it hit. */
static bool flies_to_the_ball(lob_missile m, lob_vec3 target, float radius, const lob_collider *wall)
{
    for (int32_t tick = 0; tick < 60 * 40; ++tick) {
        const wide before = minus(widen(m.shot.body.position), widen(target));
        assert_int_equal(lob_missile_step(&m, &(lob_body){target}), LOB_OK);
        const wide place = widen(m.shot.body.position);
        if (nearest_pass(before, minus(place, widen(target))) <= radius + m.shot.radius) {
            return true;
        }
        if (place.y < m.shot.radius ||
            (wall != NULL && shape_distance(&wall->shape, minus(place, widen(wall->body.position))) < m.shot.radius)) {
            return false;
        }
    }
    return false;
}

static lob_missile missile_under_gravity(float height, lob_vec3 velocity, lob_seeker seeker)
{
    lob_missile m = missile_along_x(0, seeker, 0);
    m.shot.body.position.y = height;
    m.shot.body.velocity = velocity;
    m.shot.body.acceleration.y = -9.81f;
    return m;
}

TEST(lobs_own_law_keeps_off_the_ground)
{
    assert_true(flies_to_the_ball(missile_under_gravity(5, lob_v3(0, 0, 50), (lob_seeker){.turn_rate = 1.5f}),
                                  lob_v3(50, 1, 0), 1, NULL));
    rng source = {212};
    int32_t lost[2] = {0};
    for (int32_t i = 0; i < scenes(1000); ++i) {
        const bool side_view = i % 4 == 0;
        const float heading = side_view ? 0 : uniform(&source, -3.14, 3.14);
        const float speed = uniform(&source, 35, 80);
        const lob_seeker seeker = {.turn_rate = uniform(&source, 1, 3)};
        const lob_missile m = missile_under_gravity(log_uniform(&source, 1.5, 60),
                                                    lob_v3(speed * cosf(heading), 0, speed * sinf(heading)), seeker);
        const float range = uniform(&source, 20, 150);
        const lob_vec3 target = {side_view && one_in(&source, 2) ? -range : range, 1, 0};
        lost[side_view] += !flies_to_the_ball(m, target, 1, NULL);
    }
    print_message("lost: %d of %d, and %d of %d in a side view\n", lost[0], scenes(750), lost[1], scenes(250));
    assert_int_equal(lost[0] + lost[1], 0);
}

TEST(a_loft_clears_a_wall_and_still_hits_in_the_open)
{
    const float lofts[] = {0.25f, 0.5f, 1};
    rng source = {213};
    for (lob_guidance guidance = LOB_GUIDE_INTERCEPT; guidance <= LOB_GUIDE_NAVIGATE; ++guidance) {
        int32_t over = 0;
        int32_t open = 0;
        for (int32_t i = 0; i < scenes(100); ++i) {
            const float speed = uniform(&source, 30, 60);
            const float rate = uniform(&source, 1.5, 3);
            const lob_vec3 target = {uniform(&source, 150, 400), 1, 0};
            const float x = target.x * uniform(&source, 0.3, 0.7);
            const lob_collider wall = block(x - 1, 0, -50, x + 1, target.x * uniform(&source, 0.02, 0.08), 50);
            lob_missile m = missile_along_x(speed, (lob_seeker){guidance, rate, speed * rate}, 0);
            m.shot.body.position.y = 2;
            m.dynamics.top_speed = speed;
            bool clears = false;
            for (int32_t k = 0; k < COUNT_OF(lofts); ++k) {
                m.seeker.loft.y = lofts[k];
                clears = clears || flies_to_the_ball(m, target, 1, &wall);
                open += flies_to_the_ball(m, target, 1, NULL);
            }
            over += clears;
        }
        print_message("law %d: %d of %d clear the wall; %d of %d hit in the open\n", guidance, over, scenes(100), open,
                      scenes(300));
        assert_at_most(0.97 * scenes(100), over);
        assert_int_equal(open, 3 * scenes(100));
    }
}

TEST(a_long_flight_is_answered_at_any_tick)
{
    const lob_collider far_wall = block(0, 0, 500, 9, 9, 509);
    const float rates[] = {20, 60, 240};
    for (int32_t i = 0; i < COUNT_OF(rates); ++i) {
        level room = {&far_wall, 1, 0, SKIPS};
        lob_missile m = missile_under_gravity(100, lob_v3(100, 0, 0), (lob_seeker){.turn_rate = 1});
        m.shot.body.physics = lob_physics_loop(1 / rates[i], LOB_STEP_ACCELERATE_DAMP_MOVE, 1);
        const lob_world world = {.ground_normal.y = 1, .sweep = sweep_level, .context = &room};
        const lob_hit hit = lob_missile_impact(&m, &(lob_leg){.body.position = {2500, 2, 0}}, 1,
                                               &(lob_shape){.radius = 2}, &world, LOB_FOREVER);
        assert_int_equal(hit.status, LOB_OK);
        assert_near(hit.time, 24.4, 0.7);
        assert_at_most(room.sweeps, 250);
    }
}

TEST(it_stops_at_an_ally_but_not_at_its_shooter)
{
    const lob_missile m = missile_along_x(40, (lob_seeker){.turn_rate = 2}, 0);
    const lob_leg target = {.body.position.x = 100};
    const lob_shape ball = lob_sphere(1);
    rng source = {214};
    for (int32_t i = 0; i < scenes(200); ++i) {
        lob_collider allies[] = {{.shape.radius = 1}, {.body.position.x = 50, .shape.radius = 5}};
        if (i > 0) {
            allies[1].body = (lob_body){shifted(in_cube(&source, 10), lob_v3(70, 0, 0), 1), in_cube(&source, 3)};
        }
        real truth = INFINITY;
        for (int32_t ms = 2472; ms >= 0; --ms) {
            const real gap = distance(exact_position(&allies[1].body, ms / 1e3L), (wide){0.04L * ms, 0, 0}) - 5.1L;
            truth = gap <= 0 ? ms / 1e3L : truth;
        }
        const lob_hit hit =
            lob_missile_impact(&m, &target, 1, &ball, &(lob_world){.allies = allies, .ally_count = 2}, 9);
        assert_int_equal(hit.status, truth < INFINITY ? LOB_BLOCKED : LOB_OK);
        assert_near(hit.time, fminl(truth, 2.4725L), 0.002);
    }
}

TEST(a_missile_waits_out_its_delay_and_its_thrust_burns_out)
{
    const lob_launcher tube = {.speed = 10, .thrust = 60, .delay = 0.5f};
    const lob_shot shot = lob_aim_along(&tube, lob_v3(1, 0, 0));
    lob_missile m = {lob_shot_projectile(&tube, &shot), {.dt = TICK, .burn = 1}};
    for (int32_t tick = 0; tick < 150; ++tick) {
        assert_int_equal(lob_missile_step(&m, NULL), LOB_OK);
    }
    assert_vec(m.shot.body.position, 110, 0, 0, 1e-3);
    assert_near(m.age, 2, 1e-5);
}

static void nonsense(void *context, float time, const lob_vec3 *position, const lob_vec3 *velocity,
                     lob_vec3 *acceleration)
{
    (void)context, (void)time, (void)position, (void)velocity;
    acceleration->x = NAN;
}

TEST(bad_input_is_named)
{
    const struct {
        lob_missile missile;
        lob_status cause;
    } bad[] = {{{.age = 0}, LOB_BAD_PHYSICS},
               {{.dynamics.dt = TICK, .age = -1}, LOB_NEGATIVE},
               {{.dynamics = {.dt = TICK, .burn = -1}}, LOB_NEGATIVE},
               {{.dynamics = {.dt = TICK, .force = nonsense}}, LOB_NOT_FINITE},
               {{.dynamics.dt = TICK, .seeker.lead = NAN}, LOB_NOT_FINITE},
               {{.dynamics.dt = TICK, .seeker.loft.y = NAN}, LOB_NOT_FINITE},
               {{.dynamics.dt = TICK, .seeker.loft.y = 1.5f}, LOB_BAD_ARGUMENT},
               {{.dynamics.dt = TICK, .seeker.guidance = 4}, LOB_BAD_ARGUMENT},
               {{.dynamics.dt = TICK, .seeker.guidance = LOB_GUIDE_PULL}, LOB_BAD_ARGUMENT},
               {{.dynamics.dt = TICK, .seeker.field_of_view = 90}, LOB_BAD_ARGUMENT}};
    for (int32_t i = 0; i < COUNT_OF(bad); ++i) {
        lob_missile m = bad[i].missile;
        const lob_agent agent = {.self.body.position.x = 9, .missiles = &m, .missile_count = 1};
        assert_int_equal(lob_missile_step(&m, NULL), bad[i].cause);
        assert_int_equal(
            lob_missile_impact(&m, &(lob_leg){.body.position.x = 9}, 1, &(lob_shape){.radius = 1}, NULL, 9).status,
            bad[i].cause);
        assert_int_equal(lob_steer(&agent, &(lob_mind){{0}}, NULL, NULL, NULL, TICK).status, bad[i].cause);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_law_flies_as_the_games_own_missile_does),
        cmocka_unit_test(lobs_own_law_never_circles),
        cmocka_unit_test(it_strikes_the_world_first_and_follows_a_walker_along_the_floor),
        cmocka_unit_test(lobs_own_law_keeps_off_the_ground),
        cmocka_unit_test(a_loft_clears_a_wall_and_still_hits_in_the_open),
        cmocka_unit_test(a_long_flight_is_answered_at_any_tick),
        cmocka_unit_test(it_stops_at_an_ally_but_not_at_its_shooter),
        cmocka_unit_test(a_missile_waits_out_its_delay_and_its_thrust_burns_out),
        cmocka_unit_test(bad_input_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
