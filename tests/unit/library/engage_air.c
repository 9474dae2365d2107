/* lob_engage in an empty world, without a mount: fire first, then put the target where the shot arrives. */
#include "check.h"
#include "gunner.h"
#include "oracle.h"

#include <stdio.h>

static round_fired fire(const salvo *s, real speed)
{
    const lob_launcher *gun = &s->weapon.launcher;
    const wide pivot = plus(widen(gun->position), widen(gun->velocity), gun->delay);
    return (round_fired){plus(pivot, s->direction, gun->barrel), s->direction,
                         plus(times(s->direction, speed), widen(gun->velocity), gun->inherit), gun->delay};
}

static lob_leg target_for(rng *source, const salvo *s, const engine *model, real speed, double run)
{
    const round_fired shot = fire(s, speed);
    return passing(source, flown(&s->weapon, model, &shot, s->flight, NULL), shot.time + s->flight, run);
}

static real muzzle_speed(const lob_launcher *gun, const lob_shot *shot)
{
    return length(plus(widen(shot->velocity), widen(gun->velocity), -gun->inherit));
}

/* Returns how far off it is. */
static real check_hits(const lob_weapon *weapon, const engine *model, const lob_leg *target, lob_solution *solution)
{
    *solution = lob_engage(weapon, target, 1, NULL);
    assert_int_equal(solution->shot.status, LOB_OK);
    assert_at_most(muzzle_speed(&weapon->launcher, &solution->shot), weapon->launcher.speed * (1 + 1e-6L) + 1e-5L);
    return miss_of(weapon, model, solution, exact_position(&target->body, solution->shot.time));
}

static void add_launcher_options(rng *source, lob_launcher *gun)
{
    gun->position = in_cube(source, 100);
    gun->velocity = in_cube(source, 5);
    gun->inherit = uniform(source, 0, 1);
    gun->barrel = uniform(source, 0, 3);
    gun->delay = uniform(source, 0, 1);
}

TEST(rifle_arrow_and_mortar_in_wind_arrive_within_5_mm)
{
    rng source = {1};
    for (int32_t kind = 0; kind < 2 * ARMS; ++kind) {
        real worst = 0;
        for (int32_t i = 0; i < scenes(500); ++i) {
            salvo s = any_salvo(&source, (arm)(kind / 2), kind % 2 == 1);
            if (i % 2 == 1) {
                add_launcher_options(&source, &s.weapon.launcher);
            }
            const lob_leg target = target_for(&source, &s, loop_of(&s.weapon), s.weapon.launcher.speed, 10);
            lob_solution solution;
            worst = fmaxl(worst, check_hits(&s.weapon, loop_of(&s.weapon), &target, &solution));
            const real later = solution.shot.time - s.weapon.launcher.delay - s.flight;
            assert_at_most(kind / 2 == MORTAR ? -later : later, 1e-3L * s.flight);
        }
        print_message("%s, %s: at worst %.2Lf mm\n", (const char *[]){"rifle", "arrow", "mortar"}[kind / 2],
                      kind % 2 == 1 ? "60 Hz" : "continuous", 1000 * worst);
        assert_at_most(worst, 0.005);
    }
}

TEST(every_engine_with_its_damping)
{
    rng source = {2};
    for (int32_t i = 0; i < scenes(400); ++i) {
        salvo s = any_salvo(&source, (arm)(i % ARMS), true);
        const engine model = any_engine(&source, one_in(&source, 2) ? RANGE_TICK : 0.04f, 0.2);
        s.weapon.launcher.physics = physics_of(&model);
        s.weapon.dynamics.dt = model.dt;
        add_launcher_options(&source, &s.weapon.launcher);
        const lob_leg target = target_for(&source, &s, &model, s.weapon.launcher.speed, 10);
        lob_solution solution;
        assert_at_most(check_hits(&s.weapon, &model, &target, &solution), 0.005);
    }
}

static salvo any_rocket(rng *source)
{
    salvo s = any_salvo(source, ARROW, one_in(source, 2));
    add_launcher_options(source, &s.weapon.launcher);
    s.flight = uniform(source, 0.5, 6);
    s.weapon.dynamics.air_drag *= one_in(source, 2) ? 0 : 0.2f;
    s.weapon.dynamics.top_speed = one_in(source, 2) ? 0 : uniform(source, 60, 300);
    s.weapon.launcher.acceleration.y *= one_in(source, 3) ? 0 : 1;
    if (one_in(source, 2)) {
        s.weapon.launcher.thrust = uniform(source, 20, 100);
        s.weapon.launcher.speed *= one_in(source, 2) ? 0 : 1;
    } else {
        s.weapon.dynamics.drive = uniform(source, -4, 60);
    }
    return s;
}

TEST(rockets_with_thrust_drive_and_a_top_speed)
{
    rng source = {3};
    for (int32_t i = 0; i < scenes(300); ++i) {
        const salvo s = any_rocket(&source);
        const lob_leg target = target_for(&source, &s, loop_of(&s.weapon), s.weapon.launcher.speed, 10);
        lob_solution solution;
        assert_at_most(check_hits(&s.weapon, loop_of(&s.weapon), &target, &solution), 0.005);
        assert_at_most(solution.shot.time - s.weapon.launcher.delay, 1.001L * s.flight + 0.001L);
    }
}

/* What an arc's rule measures of a shot. */
static real measure_of(const lob_weapon *weapon, const round_fired *shot, real speed, real flight)
{
    real highest;
    const wide end = flown(weapon, loop_of(weapon), shot, flight, &highest);
    switch (weapon->launcher.arc) {
    case LOB_ARC_TIME: return flight;
    case LOB_ARC_APEX: return highest - fmaxl(shot->origin.y, end.y);
    case LOB_ARC_ANGLE: return asinl(shot->direction.y);
    case LOB_ARC_GROUND_SPEED: return speed * hypotl(shot->direction.x, shot->direction.z);
    default: return speed;
    }
}

TEST(every_arc_keeps_its_rule_in_air)
{
    rng source = {4};
    int32_t lost = 0;
    for (int32_t i = 0; i < scenes(600); ++i) {
        salvo s = any_salvo(&source, MORTAR, one_in(&source, 2));
        lob_launcher *gun = &s.weapon.launcher;
        add_launcher_options(&source, gun);
        gun->arc = LOB_ARC_TIME + i % 5;
        s.weapon.dynamics.drive = i % 7 == 0 ? 1 : 0;
        const real speed = gun->speed;
        const round_fired known = fire(&s, speed);
        const lob_leg target = target_for(&source, &s, loop_of(&s.weapon), speed, 5);
        gun->arc_value = (float)measure_of(&s.weapon, &known, speed, s.flight);
        gun->speed = one_in(&source, 4) ? LOB_FOREVER : gun->speed * uniform(&source, 1.01, 2);

        lob_solution solution;
        if (gun->arc == LOB_ARC_GROUND_SPEED && lob_engage(&s.weapon, &target, 1, NULL).shot.status != LOB_OK) {
            ++lost; /* in wind, a steep lob can barely graze this rule */
            continue;
        }
        assert_at_most(check_hits(&s.weapon, loop_of(&s.weapon), &target, &solution), 0.005);
        const round_fired found = round_of(&s.weapon, &solution);
        const real kept =
            measure_of(&s.weapon, &found, muzzle_speed(gun, &solution.shot), solution.shot.time - gun->delay);
        assert_at_most(gun->arc == LOB_ARC_SLOWEST ? kept - speed : fabsl(kept - gun->arc_value),
                       2e-3L * gun->arc_value);
    }
    print_message("%d of %d were lost\n", lost, scenes(600));
    assert_at_most(lost, 0.001 * scenes(600));
}

static real range_at(const lob_weapon *weapon, real elevation)
{
    const wide direction = {cosl(elevation), sinl(elevation), 0};
    const lob_body start = {.acceleration = weapon->launcher.acceleration};
    stepped body = {.velocity = times(direction, weapon->launcher.speed)};
    wide before = body.position;
    while (body.position.y >= 0) {
        before = body.position;
        fly(&weapon->dynamics, loop_of(weapon), &start, 0.01L, &body);
    }
    return before.x + (body.position.x - before.x) * before.y / (before.y - body.position.y);
}

static real greatest_range(const lob_weapon *weapon)
{
    real low = 0.2L;
    real high = 0.9L;
    for (int32_t i = 0; i < 20; ++i) {
        const real third = (high - low) / 3;
        const bool lower = range_at(weapon, low + third) > range_at(weapon, high - third);
        high -= lower ? third : 0;
        low += lower ? 0 : third;
    }
    return range_at(weapon, low);
}

TEST(the_edge_of_range_is_sharp)
{
    rng source = {5};
    for (int32_t i = 0; i < scenes(12); ++i) {
        lob_weapon weapon = any_salvo(&source, (arm)(i % ARMS), i % 2 == 1).weapon;
        weapon.dynamics.wind.z = 0;
        const real range = greatest_range(&weapon);
        for (weapon.launcher.arc = LOB_ARC_LOW; weapon.launcher.arc <= LOB_ARC_HIGH; ++weapon.launcher.arc) {
            lob_leg target = {.body.position.x = (float)(range * (weapon.dynamics.dt > 0 ? 0.9995L : 0.9999L))};
            lob_solution solution;
            assert_at_most(check_hits(&weapon, loop_of(&weapon), &target, &solution), 0.01);
            target.body.position.x = (float)(range * 1.0001L);
            solution = lob_engage(&weapon, &target, 1, NULL);
            assert_int_equal(solution.shot.status, LOB_OUT_OF_REACH);
            assert_at_most(solution.shot.miss, 0.001L * range);
        }
    }
}

TEST(far_beyond_range_it_holds_a_shot_that_comes_near)
{
    rng source = {6};
    for (int32_t i = 0; i < scenes(12); ++i) {
        lob_weapon weapon = any_salvo(&source, (arm)(i % ARMS), i % 2 == 1).weapon;
        weapon.dynamics.wind.z = 0;
        const real range = greatest_range(&weapon);
        for (int32_t k = 0; k < 4; ++k) {
            const lob_leg target = {.body.position.x = (float)(range * (const real[]){1.2L, 2, 10, 100}[k])};
            const lob_solution solution = lob_engage(&weapon, &target, 1, NULL);
            assert_int_equal(solution.shot.status, LOB_OUT_OF_REACH);
            const real miss = miss_of(&weapon, loop_of(&weapon), &solution, widen(target.body.position));
            assert_near(solution.shot.miss, miss, 1e-3L * miss);
            assert_at_most(miss, 1.1L * (target.body.position.x - range));
        }
    }
}

TEST(without_gravity_and_straight_up_or_down)
{
    rng source = {7};
    for (int32_t i = 0; i < scenes(400); ++i) {
        salvo s = any_salvo(&source, (arm)(i % 2), one_in(&source, 2));
        if (i % 4 < 2) {
            s.weapon.launcher.acceleration.y = one_in(&source, 2) ? 0 : -log_uniform(&source, 1e-12, 1e-2);
        } else {
            s.direction = (wide){0, one_in(&source, 2) ? 1 : -1, 0};
            s.weapon.dynamics.wind = lob_v3(0, 0, 0);
        }
        const lob_leg target =
            target_for(&source, &s, loop_of(&s.weapon), s.weapon.launcher.speed, i % 3 == 0 ? 0 : 10);
        lob_solution solution;
        assert_at_most(check_hits(&s.weapon, loop_of(&s.weapon), &target, &solution), 0.005);
    }
}

TEST(heavy_drag_and_fast_targets)
{
    rng source = {8};
    for (int32_t i = 0; i < scenes(600); ++i) {
        salvo s = any_salvo(&source, i % 2 == 0 ? ARROW : MORTAR, false);
        s.weapon.dynamics.air_drag *= i % 4 < 2 ? 15 : 1;
        const lob_leg target = target_for(&source, &s, NULL, s.weapon.launcher.speed, i % 4 < 2 ? 5 : 150);
        lob_solution solution;
        assert_at_most(check_hits(&s.weapon, NULL, &target, &solution), 0.005);
    }
}

TEST(air_of_any_thinness)
{
    rng source = {10};
    for (int32_t i = 0; i < scenes(600); ++i) {
        salvo s = any_salvo(&source, MORTAR, false);
        s.weapon.dynamics.air_drag = log_uniform(&source, 1e-12, 1e-4);
        const lob_leg target = target_for(&source, &s, NULL, s.weapon.launcher.speed, 10);
        lob_solution solution;
        assert_at_most(check_hits(&s.weapon, NULL, &target, &solution), 0.005);
    }
}

TEST(other_units_give_the_same_shot)
{
    rng source = {9};
    for (int32_t i = 0; i < scenes(200); ++i) {
        const salvo s = any_salvo(&source, (arm)(i % ARMS), false);
        const lob_leg target = target_for(&source, &s, NULL, s.weapon.launcher.speed, 10);
        const float metre = log_uniform(&source, 1e-4, 1e4);
        const float second = log_uniform(&source, 1e-3, 1e3);
        lob_weapon other = s.weapon;
        other.launcher.speed *= metre / second;
        other.launcher.acceleration.y *= metre / (second * second);
        other.dynamics.air_drag /= metre;
        other.dynamics.wind = scaled(other.dynamics.wind, metre / second);
        const lob_leg seen = {.body = {.position = scaled(target.body.position, metre),
                                       .velocity = scaled(target.body.velocity, metre / second)}};
        lob_solution solution;
        assert_at_most(check_hits(&other, NULL, &seen, &solution) / metre, 0.005);
        assert_near(solution.shot.time / second, lob_engage(&s.weapon, &target, 1, NULL).shot.time, 1e-3L * s.flight);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rifle_arrow_and_mortar_in_wind_arrive_within_5_mm),
        cmocka_unit_test(every_engine_with_its_damping),
        cmocka_unit_test(rockets_with_thrust_drive_and_a_top_speed),
        cmocka_unit_test(every_arc_keeps_its_rule_in_air),
        cmocka_unit_test(the_edge_of_range_is_sharp),
        cmocka_unit_test(far_beyond_range_it_holds_a_shot_that_comes_near),
        cmocka_unit_test(without_gravity_and_straight_up_or_down),
        cmocka_unit_test(heavy_drag_and_fast_targets),
        cmocka_unit_test(air_of_any_thinness),
        cmocka_unit_test(other_units_give_the_same_shot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
