/* lob_best_shot, judged by stepping the game, beside a fine grid search. */
#include "check.h"
#include "flight.h"
#include "skirmish.h"

#include <lob/lob.h>

static skirmish s;

static lob_choice choose(bool by_sweep)
{
    const lob_world world = skirmish_world(&s, by_sweep);
    const lob_choice choice = lob_best_shot(&s.gun, s.targets, s.count, &world);
    assert_at_most(s.map.sweeps, LOB_ENGAGE_MAX_SWEEPS);
    return choice;
}

TEST(in_a_group_it_does_what_a_fine_grid_does_and_spares_the_allies)
{
    for (int32_t falloff = 0; falloff <= 1; ++falloff) {
        rng source = {310};
        real sums[3] = {0};
        real least = 1;
        for (int32_t i = 0; i < scenes(40); ++i) {
            gather_group(&s, &source, 3 + i % 10, i % 4);
            s.gun.falloff = (float)falloff;
            const lob_choice choice = choose(i % 2 == 0);
            const aftermath truth = play_shot(&s, &choice.solution.shot, NULL);
            const real best = best_on_grid(&s, 0.2L);
            assert_true(choice.solution.fire && !truth.harms_ally && choice.odds.risk == 0);
            assert_near(choice.odds.damage, truth.damage, 0.1);
            const lob_world world = skirmish_world(&s, false);
            const lob_solution at_one = lob_engage(&s.gun, &(lob_leg){s.targets->body}, 1, &world);
            sums[0] += truth.damage;
            sums[1] += best;
            sums[2] += at_one.fire ? play_shot(&s, &at_one.shot, NULL).damage : 0;
            least = fminl(least, truth.damage / best);
        }
        print_message(
            "falloff %d: %.2Lf a shell, and at least %.2Lf of the grid's; the grid %.2Lf; aimed at one %.2Lf\n",
            falloff, sums[0] / scenes(40), least, sums[1] / scenes(40), sums[2] / scenes(40));
        assert_at_most(0.97 * sums[1], sums[0]);
    }
}

TEST(a_mortar_takes_three_and_spares_an_ally)
{
    const lob_vec3 still = {0, 0, 0};
    const lob_target ally = person_at(40, 6, still);
    s = (skirmish){{{{0, 1, 0}, 30, {0, -9.81f, 0}, .arc = LOB_ARC_HIGH, .blast = 4}},
                   {person_at(37, 0, still), person_at(43, 0, still), person_at(40, 3.5f, still)},
                   {{ally.body, ally.shape}},
                   .count = 3,
                   .ally_count = 1};
    const lob_choice choice = choose(false);
    const aftermath truth = play_shot(&s, &choice.solution.shot, NULL);
    assert_true(truth.damage == 3 && !truth.harms_ally && choice.odds.damage == 3);
    assert_vec(choice.aim.body.position, 40, 0, 0.5f, 1);
    s.targets[1].worth = 5;
    assert_int_equal(choose(false).target, 1);
}

TEST(a_rocket_bursts_on_the_floor_beside_one_who_hides)
{
    rng source = {311};
    real damage = 0;
    for (int32_t i = 0; i < scenes(60); ++i) {
        const float side = i % 4 < 2 ? 1 : -1;
        const float edge = i < 2 ? 0.7f : uniform(&source, 0.5, 1.8);
        s = (skirmish){{{{0, 1.6f, 0}, 25, .blast = 3}, .arrival = i % 3 == 0 ? 2.5f : 0, .falloff = 1},
                       {person_at(20, 0, lob_v3(0, 0, 0))},
                       .walls = {{{{18, 2, side * (edge - 5)}}, {{0.5f, 2, 5}}}},
                       .count = 1,
                       .wall_count = 1,
                       .stops_blasts = true};
        const lob_choice choice = choose(i % 2 == 0);
        const aftermath truth = play_shot(&s, &choice.solution.shot, NULL);
        assert_true(choice.solution.fire && choice.target == 0);
        assert_near(choice.odds.damage, truth.damage, 0.02);
        assert_at_most(1 - (edge * 20 / 17.5 - 0.4) / 3 - 0.08, truth.damage);
        damage += truth.damage / scenes(60);
    }
    print_message("round a corner: %.2Lf of a full hit\n", damage);
}

TEST(it_aims_at_the_feet_of_one_who_may_swerve_and_at_the_body_of_one_who_will_not)
{
    rng source = {312};
    for (int32_t i = 0; i < scenes(12); ++i) {
        const bool side_view = i % 3 == 2;
        const float range = uniform(&source, 8, 16);
        s = (skirmish){{{{0, 1.6f, 0}, 28, .blast = 3.75f}, .falloff = 1},
                       {person_at(range, 0, lob_v3(2, 0, side_view ? 0 : 6))},
                       .count = 1};
        s.plane_normal.z = side_view;
        s.gun.target_shape = s.targets->shape;
        assert_true(play_shot(&s, (lob_shot[]){choose(i % 2 == 0).solution.shot}, NULL).damage == 1);
        s.targets->uncertainty = 4;
        const lob_choice choice = choose(i % 2 == 0);
        const lob_world world = skirmish_world(&s, false);
        const lob_shot at_body = lob_engage(&s.gun, &(lob_leg){s.targets->body}, 1, &world).shot;
        const float damage = simulate_odds(&s, &choice.solution.shot, &source, 2000).damage;
        assert_near(choice.odds.damage, damage, 0.04);
        assert_at_most(simulate_odds(&s, &at_body, &source, 2000).damage + (side_view || range < 12 ? -0.03 : 0.05),
                       damage);
    }
}

TEST(through_air_it_finds_the_group_where_it_will_be)
{
    rng source = {313};
    real sums[2] = {0};
    for (int32_t i = 0; i < scenes(20); ++i) {
        gather_group(&s, &source, 6, 0);
        sums[0] += choose(false).odds.damage;
        s.gun.launcher.speed = 45;
        s.gun.dynamics = (lob_dynamics){.air_drag = 0.01f, .wind = {3, 0, 1}};
        const lob_choice choice = choose(i % 2 == 0);
        const lob_body shell = {choice.solution.shot.origin, choice.solution.shot.velocity,
                                s.gun.launcher.acceleration};
        stepped flying = start_stepping(&shell);
        int32_t steps = 0;
        for (; flying.position.y > 2.2L || flying.velocity.y > 0; ++steps) {
            fly(&s.gun.dynamics, NULL, &shell, 0.005L, &flying);
        }
        const lob_shot last = {
            .origin = narrow(flying.position), .velocity = narrow(flying.velocity), .delay = 0.005f * (float)steps};
        const real damage = play_shot(&s, &last, NULL).damage;
        assert_near(choice.odds.damage, damage, 0.1);
        sums[1] += damage;
    }
    assert_at_most(0.9 * sums[0], sums[1]);
}

TEST(a_slow_turret_between_two_equal_groups_picks_one_and_fires)
{
    rng source = {314};
    for (int32_t i = 0; i < scenes(12); ++i) {
        gather_group(&s, &source, 0, 0);
        s.gun.mount = (lob_mount){.forward.x = 1, .up.y = 1, .pitch = 1.3f, .yaw_rate = 0.3f, .pitch_rate = 0.3f};
        s.gun.falloff = (float)(i % 2);
        s.gun.target_shape = lob_sphere(5); /* which the aim must not heed */
        for (; s.count < 6; s.count += 2) {
            const lob_vec3 place = shifted(lob_v3(35, 0, 20), in_cube(&source, 2), 1);
            const lob_vec3 pace = in_cube(&source, 0.3);
            s.targets[s.count] = person_at(place.x, place.z, lob_v3(pace.x, 0, pace.z));
            s.targets[s.count + 1] = person_at(place.x, -place.z, lob_v3(pace.x, 0, -pace.z));
        }
        const lob_world world = skirmish_world(&s, false);
        lob_solution step = {.fire = 0};
        lob_choice choice;
        int32_t frames = 0;
        for (; !step.fire && frames < 600; ++frames) {
            for (int32_t k = 0; k < s.count; ++k) {
                s.targets[k].body.position = shifted(s.targets[k].body.position, s.targets[k].body.velocity, 1.0L / 60);
            }
            choice = lob_best_shot(&s.gun, s.targets, s.count, &world);
            step = lob_turret_step(&s.gun, &choice.aim, 1, &world, 1.0f / 60);
        }
        assert_at_most(frames, 60 * fabsf(s.gun.mount.yaw) / 0.3 + 30);
        assert_near(play_shot(&s, &step.shot, NULL).damage, choice.odds.damage, 0.05);
        assert_at_most(1, choice.odds.damage);
    }
}

TEST(it_finds_the_one_target_that_shows_among_many_that_do_not)
{
    rng source = {315};
    for (int32_t by_sweep = 0; by_sweep <= 1; ++by_sweep) {
        s = (skirmish){{{{0, 1.6f, 0}, 50}}, .walls = {block(10, 0, -9, 11, 9, 9)}, .wall_count = 1};
        for (; s.count < MOST_PEOPLE; ++s.count) {
            const lob_vec3 place = in_cube(&source, 8);
            s.targets[s.count] = person_at(30 + place.x, place.z, lob_v3(0, 0, 0));
        }
        const lob_choice hidden = choose(by_sweep);
        assert_true(hidden.solution.shot.status == LOB_BLOCKED && hidden.target == -1 && hidden.odds.damage == 0 &&
                    !hidden.solution.fire);
        s.targets[40].body.position.z = 50;
        s.targets[40].worth = 0.5f;
        assert_int_equal(choose(by_sweep).target, 40);
    }
}

TEST(the_risk_tells_of_an_ally_behind_one_who_may_sidestep)
{
    const lob_target ally = person_at(22, 0, lob_v3(0, 0, 0));
    s = (skirmish){{{{0, 0.9f, 0}, 30}},
                   {person_at(20, 0, lob_v3(0, 0, 0))},
                   {{ally.body, ally.shape}},
                   .count = 1,
                   .ally_count = 1};
    assert_true(choose(false).odds.risk == 0);
    s.targets->uncertainty = 2;
    const lob_choice choice = choose(false);
    rng source = {316};
    assert_true(choice.solution.fire && choice.odds.risk > 0.5f);
    assert_near(choice.odds.risk, simulate_odds(&s, &choice.solution.shot, &source, 4000).risk, 0.04);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_group_it_does_what_a_fine_grid_does_and_spares_the_allies),
        cmocka_unit_test(a_mortar_takes_three_and_spares_an_ally),
        cmocka_unit_test(a_rocket_bursts_on_the_floor_beside_one_who_hides),
        cmocka_unit_test(it_aims_at_the_feet_of_one_who_may_swerve_and_at_the_body_of_one_who_will_not),
        cmocka_unit_test(through_air_it_finds_the_group_where_it_will_be),
        cmocka_unit_test(a_slow_turret_between_two_equal_groups_picks_one_and_fires),
        cmocka_unit_test(it_finds_the_one_target_that_shows_among_many_that_do_not),
        cmocka_unit_test(the_risk_tells_of_an_ally_behind_one_who_may_sidestep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
