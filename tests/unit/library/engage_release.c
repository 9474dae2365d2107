/* A bomb's release, and the rise and arrival arcs: against their closed forms, and stepped in air and in ticks. */
#include "check.h"
#include "engaging.h"
#include "oracle.h"
#include "powered.h"

static lob_weapon bomber(void)
{
    return (lob_weapon){.launcher = {{0, 300, 0}, .acceleration = gravity, .velocity = {80, 0, 0}, .inherit = 1},
                        .arrival = 2};
}

TEST(a_bomber_counts_down_to_the_release)
{
    const lob_weapon weapon = bomber();
    const real fall = sqrtl(600 / 9.81L);
    lob_solution s = engage_one(&weapon, at(2000, 0, 0), NULL);
    assert_true(s.shot.status == LOB_OK && !s.fire);
    assert_near(s.wait, 25 - fall, 1e-4);
    assert_near(s.shot.time, 25, 1e-4);
    assert_vec(s.shot.origin, (float)(2000 - 80 * fall), 300, 0, 1e-2);
    s = engage_one(&weapon, (lob_leg){.body = {{2000, 0, 0}, {-20, 0, 0}}}, &(lob_world){.ground_normal.y = 1});
    assert_int_equal(s.shot.status, LOB_OK);
    assert_near(s.wait, 20 - fall, 1e-4);
}

TEST(a_run_that_is_off_line_or_too_late_says_by_how_much)
{
    lob_weapon weapon = bomber();
    lob_solution s = engage_one(&weapon, at(2000, 0, 30), NULL);
    assert_int_equal(s.shot.status, LOB_OUT_OF_REACH);
    assert_near(s.shot.miss, 30, 1e-2);
    assert_near(s.wait, 25 - sqrtl(600 / 9.81L), 1e-3);
    weapon.target_shape = (lob_shape){.half_extents = {5, 2, 31}};
    assert_int_equal(engage_one(&weapon, at(2000, 0, 30), NULL).shot.status, LOB_OK);
    s = engage_one(&weapon, at(100, 0, 0), NULL);
    assert_true(s.shot.status == LOB_OUT_OF_REACH && s.wait == 0 && !s.fire);
}

TEST(a_roof_or_an_ally_holds_the_bomb)
{
    lob_weapon weapon = bomber();
    const lob_collider roof = {.body.position = {2000, 20, 0}, .shape.half_extents = {50, 1, 50}};
    const lob_collider ally = {.body.position = {2010, 1, 0}, .shape.radius = 1};
    weapon.launcher.blast = 15;
    assert_int_equal(engage_one(&weapon, at(2000, 0, 0), &(lob_world){.solids = &roof, .solid_count = 1}).shot.status,
                     LOB_BLOCKED);
    assert_int_equal(engage_one(&weapon, at(2000, 0, 0), &(lob_world){.allies = &ally, .ally_count = 1}).shot.status,
                     LOB_BLOCKED);
}

static void any_air(rng *source, int32_t index, engine *model, lob_weapon *weapon)
{
    *model = any_engine(source, 1.0f / 60, 0.2);
    weapon->launcher.physics = index % 2 == 0 ? physics_of(model) : lob_physics_drag(0);
    weapon->dynamics.air_drag = index % 3 == 0 ? 0 : uniform(source, 0.0002, 0.003);
}

/* The bomber flies on, asks each frame, and drops when told to. It is at most half a frame off. */
TEST(a_bomb_run_hits_in_air_and_in_ticks)
{
    rng source = {250};
    for (int32_t i = 0; i < scenes(24); ++i) {
        engine model;
        lob_weapon weapon = bomber();
        any_air(&source, i, &model, &weapon);
        weapon.launcher.position.y = uniform(&source, 50, 400);
        weapon.launcher.velocity.y = uniform(&source, -5, 10);
        lob_leg target = {.body = {{uniform(&source, 1000, 1100), 0, 0}, {uniform(&source, -10, 10), 0, 0}}};
        const lob_world ground = {.ground_normal = {0, 1, 0}};
        const float dt = 1.0f / 60;
        lob_solution s = lob_turret_step(&weapon, &target, 1, &ground, dt);
        while (!s.fire) {
            assert_int_equal(s.shot.status, LOB_OK);
            const real skipped = s.wait > 0.2f ? 5 * dt : dt;
            weapon.launcher.position = shifted(weapon.launcher.position, weapon.launcher.velocity, skipped);
            target.body.position = shifted(target.body.position, target.body.velocity, skipped);
            s = lob_turret_step(&weapon, &target, 1, &ground, dt);
        }
        const lob_shot bomb = {.origin = weapon.launcher.position, .velocity = weapon.launcher.velocity};
        const wide end = fly_shot(&weapon, i % 2 == 0 ? &model : NULL, &bomb, s.shot.time, NULL).position;
        assert_at_most(distance(end, exact_position(&target.body, s.shot.time)), 0.5 * dt * 91 + 0.05);
    }
}

TEST(a_jump_to_a_ledge)
{
    lob_launcher legs = {.speed = 10, .acceleration = gravity, .arc = LOB_ARC_RISE, .arc_value = 6};
    const lob_shot jump = lob_aim(&legs, &(lob_body){.position = {4, 1, 0}});
    const real time = (6 + sqrtl(36 - 2 * 9.81L)) / 9.81L;
    assert_int_equal(jump.status, LOB_OK);
    assert_vec(jump.velocity, (float)(4 / time), 6, 0, 1e-4);
    assert_int_equal(lob_aim(&legs, &(lob_body){.position = {4, 1.9f, 0}}).status, LOB_OUT_OF_REACH);
    assert_int_equal(lob_aim(&legs, &(lob_body){.position = {9, 1, 0}}).status, LOB_OUT_OF_REACH);
    legs.velocity.y = -5; /* from a lift that is going down */
    legs.inherit = 1;
    assert_at_most(fabs(lob_aim(&legs, &(lob_body){.position = {1, 0, 0}}).time - 2 / 9.81), 1e-4);
}

TEST(a_pass_arrives_at_a_speed)
{
    const lob_weapon by_drive = {.launcher = {.speed = 20, .arc = LOB_ARC_ARRIVAL, .arc_value = 2},
                                 .dynamics.drive = -1};
    const lob_shot kick = engage_one(&by_drive, at(6, 0, 0), NULL).shot;
    assert_int_equal(kick.status, LOB_OK);
    assert_vec(kick.velocity, 4, 0, 0, 1e-3);
    assert_near(kick.time, 2, 1e-3);
    const lob_launcher damped = {
        .speed = 20, .physics = lob_physics_drag(0.5f), .arc = LOB_ARC_ARRIVAL, .arc_value = 2};
    assert_vec(lob_aim(&damped, &(lob_body){.position = {6, 0, 0}}).velocity, 2 + 0.5f * 6, 0, 0, 1e-4);
}

/* The arc's value is taken from a known shot, so one exists. */
static void check_arc(lob_arc arc)
{
    rng source = {251};
    for (int32_t i = 0; i < scenes(150); ++i) {
        engine any;
        lob_weapon weapon = {.launcher = {.speed = 60, .acceleration = gravity, .arc = arc}};
        any_air(&source, i, &any, &weapon);
        const engine *model = i % 2 == 0 ? &any : NULL;
        const lob_vec3 run = of_length_between(&source, 3, 25, true);
        const lob_shot known = {.velocity = {run.x, uniform(&source, 3, 20), run.y}};
        const real flight = known.velocity.y / 9.81L * uniform(&source, 1.3, 2.5);
        const stepped end = fly_shot(&weapon, model, &known, flight, NULL);
        const lob_vec3 walk = scaled(lob_v3(run.y, 0, -run.x), uniform(&source, -0.2, 0.2));
        const lob_leg target = {.body = {narrow(plus(end.position, widen(walk), -flight)), walk}};
        weapon.launcher.arc_value = arc == LOB_ARC_RISE ? known.velocity.y : (float)length(end.velocity) + 0.5f;
        const lob_shot shot = lob_engage(&weapon, &target, 1, NULL).shot;
        assert_int_equal(shot.status, LOB_OK);
        const stepped met = fly_shot(&weapon, model, &shot, shot.time, NULL);
        assert_at_most(distance(met.position, exact_position(&target.body, shot.time)), 0.01);
        if (arc == LOB_ARC_RISE) {
            assert_near(shot.velocity.y, known.velocity.y, 1e-3);
            assert_near(shot.time, flight, 1e-3);
        } else { /* in ticks, the speed changes by a step */
            assert_near(length(met.velocity), weapon.launcher.arc_value, model != NULL ? 0.25 : 0.005);
        }
    }
}

TEST(the_rise_arc_in_air_and_in_ticks) { check_arc(LOB_ARC_RISE); }

TEST(the_arrival_arc_in_air_and_in_ticks) { check_arc(LOB_ARC_ARRIVAL); }

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bomber_counts_down_to_the_release),
        cmocka_unit_test(a_run_that_is_off_line_or_too_late_says_by_how_much),
        cmocka_unit_test(a_roof_or_an_ally_holds_the_bomb),
        cmocka_unit_test(a_bomb_run_hits_in_air_and_in_ticks),
        cmocka_unit_test(a_jump_to_a_ledge),
        cmocka_unit_test(a_pass_arrives_at_a_speed),
        cmocka_unit_test(the_rise_arc_in_air_and_in_ticks),
        cmocka_unit_test(the_arrival_arc_in_air_and_in_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
