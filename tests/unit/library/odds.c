/* lob_shot_odds, against many plays of the same shot at targets that stray by its law. */
#include "check.h"
#include "flight.h"
#include "skirmish.h"

#include <lob/lob.h>

static skirmish s;

typedef enum odds_family {
    RIFLE,
    LONG_SHOT,
    ROCKET,
    MORTAR,
    FLYER,
    SIDE_VIEW,
    FROM_ABOVE,
    CROWD,
    THRONG,
    BY_AN_ALLY,
    BY_A_WALL,
    ODDS_FAMILIES
} odds_family;

static const char *const family_names[] = {"a rifle",  "a long shot", "a rocket",   "a mortar",
                                           "a flyer",  "a side view", "from above", "a crowd",
                                           "a throng", "by an ally",  "by a wall"};

static void add_company(odds_family family, rng *source, float range)
{
    for (; s.count < (family == CROWD ? 5 : family == THRONG ? 48 : 1); ++s.count) {
        const lob_vec3 place = in_cube(source, 4);
        s.targets[s.count] = person_at(range + place.x, place.z, s.targets->body.velocity);
        s.targets[s.count].uncertainty = one_in(source, 4) ? 0 : s.targets->uncertainty;
    }
    if (family == BY_AN_ALLY) {
        const float behind = uniform(source, 1.5, 8);
        const lob_target ally = person_at(range + behind, uniform(source, -0.5, 0.5), lob_v3(0, 0, 0));
        s.allies[s.ally_count++] = (lob_collider){ally.body, ally.shape};
        s.targets->body.velocity = lob_v3(0, 0, 0);
    } else if (family == BY_A_WALL) {
        const float z = uniform(source, 0.5, 2);
        s.walls[s.wall_count++] = block(-99, 0, z, 99, 4, z + 0.2f);
        s.targets->body.velocity.z = 0;
        s.stops_blasts = one_in(source, 2);
    }
}

/* A shot that is aimed at the first target, or near it. */
static lob_shot any_scene(odds_family family, rng *source)
{
    const float range = uniform(source, 10, 40);
    const bool bursts = family == ROCKET || family == MORTAR || (family > LONG_SHOT && one_in(source, 2));
    s = (skirmish){.gun.launcher = {{0, 1.6f, 0}, uniform(source, 25, 60), .radius = 0.05f, .blast = bursts ? 3 : 0},
                   .count = 1};
    s.gun.falloff = (float)random_below(source, 3) / 2;
    s.gun.launcher.acceleration.y = family == MORTAR || (family != FROM_ABOVE && one_in(source, 2)) ? -9.81f : 0;
    s.gun.launcher.arc = family == MORTAR ? LOB_ARC_HIGH : LOB_ARC_LOW;
    s.gun.launcher.speed = family == MORTAR ? 25 : s.gun.launcher.speed;
    const lob_vec3 pace = in_cube(source, family == MORTAR ? 1 : 4);
    s.targets[0] = person_at(range, 0, lob_v3(pace.x, 0, family == SIDE_VIEW ? 0 : pace.z));
    s.plane_normal = lob_v3(0, (float)(family == FROM_ABOVE), (float)(family == SIDE_VIEW));
    if (family == FLYER || family == FROM_ABOVE) {
        s.targets->body.acceleration.y = 0;
        s.targets->body.position.y = s.gun.launcher.position.y = 200;
        s.targets->shape = lob_sphere(uniform(source, 0.4, 1.5));
        s.gun.launcher.lifetime = bursts ? range / s.gun.launcher.speed : 4;
    }
    const float time = lob_aim(&s.gun.launcher, &(lob_body){s.targets->body.position}).time;
    s.targets->uncertainty =
        (family == LONG_SHOT ? uniform(source, 5, 20) : log_uniform(source, 0.2, 8)) / powf(time, 1.5f);
    add_company(family, source, range);
    lob_body aim = {s.targets->body.position, s.targets->body.velocity};
    const lob_vec3 error = scaled(in_cube(source, 2), one_in(source, 2));
    aim.position =
        shifted(aim.position, lob_v3(error.x, family == FLYER ? error.y : 0, family == SIDE_VIEW ? 0 : error.z), 1);
    aim.position.y -= bursts && aim.position.y < 1 ? 0.85f : 0;
    return lob_aim(&s.gun.launcher, &aim);
}

/* In units of what is allowed: a tenth of the chance or 0.04, and three standard errors of the simulation. */
static real error_of(real stated, real simulated, int32_t plays)
{
    const real noise = 3 * sqrtl(fmaxl(simulated * fabsl(1 - fminl(simulated, 0.5L)), 1.0L / plays) / plays);
    return fabsl(stated - simulated) / (fminl(0.1L * simulated, 0.04L * fmaxl(simulated, 1)) + noise + 0.002L);
}

TEST(the_odds_agree_with_targets_that_stray_by_the_law)
{
    const int32_t plays = 2500;
    for (odds_family family = RIFLE; family < ODDS_FAMILIES; ++family) {
        rng source = {290 + family};
        int32_t small = 0;
        real worst = 0;
        real bias = 0;
        for (int32_t i = 0; i < scenes(family == THRONG ? 4 : 12); ++i) {
            const lob_shot shot = any_scene(family, &source);
            const lob_world world = skirmish_world(&s, i % 2 == 0);
            const lob_odds odds = lob_shot_odds(&s.gun, &shot, s.targets, s.count, &world);
            const lob_odds truth = simulate_odds(&s, &shot, &source, plays);
            assert_int_equal(odds.status, LOB_OK);
            const real error =
                fmaxl(error_of(odds.chance, truth.chance, plays),
                      fmaxl(error_of(odds.damage, truth.damage, plays), error_of(odds.risk, truth.risk, plays)));
            worst = fmaxl(worst, error);
            bias += (odds.damage - truth.damage) / (real)scenes(12);
            small += truth.chance > 0.01f && truth.chance < 0.06f;
        }
        print_message(
            "%-12s at worst %.2Lf of the allowed error, with a bias of %+.3Lf; %d chances are from 1%% to 6%%\n",
            family_names[family], worst, bias, small);
        assert_at_most(worst, 1);
    }
}

TEST(with_sure_targets_the_odds_are_what_happens)
{
    rng source = {300};
    int32_t touched = 0;
    int32_t risky = 0;
    for (int32_t i = 0; i < scenes(900); ++i) {
        const lob_shot shot = any_scene((odds_family)(i % ODDS_FAMILIES), &source);
        for (int32_t k = 0; k < s.count; ++k) {
            s.targets[k].uncertainty = 0;
            s.targets[k].worth = (float)k / 2;
        }
        const lob_world world = skirmish_world(&s, i % 2 == 0);
        const lob_odds odds = lob_shot_odds(&s.gun, &shot, s.targets, s.count, &world);
        const aftermath truth = play_shot(&s, &shot, NULL);
        assert_true(odds.status == LOB_OK && odds.chance == truth.touches && odds.risk == truth.harms_ally);
        assert_near(odds.damage, truth.damage, 0.01 * fmax(truth.damage, 1));
        touched += truth.touches;
        risky += truth.harms_ally;
    }
    print_message("%d of %d shots touch, and %d harm an ally\n", touched, scenes(900), risky);
    assert_true(touched > scenes(450) && touched < scenes(850) && risky >= scenes(4));
}

TEST(a_target_does_not_stray_through_a_wall)
{
    for (int32_t by_sweep = 0; by_sweep <= 1; ++by_sweep) {
        s = (skirmish){.gun.launcher = {{0, 1, 1.5f}, 30}, .targets = {person_at(20, 0, lob_v3(0, 0, 0))}, .count = 1};
        s.targets->uncertainty = 4;
        const lob_shot shot = lob_aim_along(&s.gun.launcher, lob_v3(1, 0, 0));
        lob_world world = skirmish_world(&s, by_sweep);
        assert_true(lob_shot_odds(&s.gun, &shot, s.targets, 1, &world).chance > 0.03f);
        s.walls[s.wall_count++] = block(-99, 0, 0.6f, 99, 3, 0.7f);
        world = skirmish_world(&s, by_sweep);
        assert_true(lob_shot_odds(&s.gun, &shot, s.targets, 1, &world).chance == 0);
    }
}

TEST(a_shot_through_air_hits_where_lob_engage_sent_it)
{
    rng source = {301};
    for (int32_t i = 0; i < scenes(200); ++i) {
        const lob_physics physics =
            i % 2 == 0 ? (lob_physics){0} : lob_physics_loop(1.0f / 60, LOB_STEP_ACCELERATE_DAMP_MOVE, 1);
        const lob_weapon gun = {{.speed = 100, {0, -9.81f, 0}, physics}, {.air_drag = 0.002f}};
        lob_target ball = {{of_length_between(&source, 50, 150, false), in_cube(&source, 5)}, lob_sphere(0.5f)};
        const lob_shot shot = lob_engage(&gun, &(lob_leg){ball.body}, 1, NULL).shot;
        assert_true(shot.status == LOB_OK && lob_shot_odds(&gun, &shot, &ball, 1, NULL).damage == 1);
        ball.body.position =
            shifted(ball.body.position, narrow(unit(cross(widen(shot.direction), (wide){0, 1, 0}))), 0.6);
        assert_true(lob_shot_odds(&gun, &shot, &ball, 1, NULL).chance == 0);
    }
}

TEST(a_beam_and_the_shooters_own_blast)
{
    s = (skirmish){.gun.launcher = {{0, 1, 0}, LOB_FOREVER, .delay = 0.25f},
                   .targets = {person_at(20, 0, lob_v3(0, 0, 3))},
                   .count = 1};
    const lob_target shooter = person_at(0, 0, lob_v3(0, 0, 0));
    s.allies[s.ally_count++] = (lob_collider){shooter.body, shooter.shape};
    const lob_world world = skirmish_world(&s, true);
    const lob_shot beam = lob_engage(&s.gun, &(lob_leg){s.targets->body}, 1, &world).shot;
    const lob_odds odds = lob_shot_odds(&s.gun, &beam, s.targets, 1, &world);
    assert_true(odds.status == LOB_OK && odds.damage == 1 && odds.risk == 0);
    s.gun.launcher = (lob_launcher){{0, 1, 0}, 20, .blast = 3};
    const lob_shot down = lob_aim_along(&s.gun.launcher, lob_v3(2, -1, 0));
    const lob_shot further = lob_aim_along(&s.gun.launcher, lob_v3(4, -1, 0));
    assert_true(lob_shot_odds(&s.gun, &down, s.targets, 1, &world).risk == 1);
    assert_true(lob_shot_odds(&s.gun, &further, s.targets, 1, &world).risk == 0);
}

TEST(bad_input_is_named)
{
    const lob_weapon gun = {.launcher.speed = 10};
    const lob_shot shot = lob_aim_along(&gun.launcher, lob_v3(1, 0, 0));
    const struct {
        lob_target target;
        lob_status cause;
    } bad[] = {{{.uncertainty = -1}, LOB_NEGATIVE},  {{.uncertainty = INFINITY}, LOB_NOT_FINITE},
               {{.worth = -1}, LOB_NEGATIVE},        {{.worth = NAN}, LOB_NOT_FINITE},
               {{.leg_count = 1}, LOB_BAD_ARGUMENT}, {{.leg_count = -1}, LOB_NEGATIVE},
               {{.shape.radius = -1}, LOB_NEGATIVE}, {{.body.position.x = NAN}, LOB_NOT_FINITE}};
    for (int32_t i = 0; i < COUNT_OF(bad); ++i) {
        assert_int_equal(lob_shot_odds(&gun, &shot, &bad[i].target, 1, NULL).status, bad[i].cause);
        assert_int_equal(lob_best_shot(&gun, &bad[i].target, 1, NULL).solution.shot.status, bad[i].cause);
    }
    static const lob_target crowd[LOB_ODDS_MAX_TARGETS + 1];
    assert_refused(lob_shot_odds(&gun, &shot, crowd, COUNT_OF(crowd), NULL), LOB_BAD_ARGUMENT);
    assert_int_equal(lob_best_shot(&gun, crowd, COUNT_OF(crowd), NULL).solution.shot.status, LOB_BAD_ARGUMENT);
    assert_refused(lob_shot_odds(&gun, NULL, crowd, 1, NULL), LOB_BAD_ARGUMENT);
    assert_refused(lob_shot_odds(&(lob_weapon){.falloff = 2}, &shot, crowd, 1, NULL), LOB_BAD_ARGUMENT);
    assert_refused(lob_shot_odds(&gun, &shot, NULL, 0, NULL), LOB_OK);
    assert_true(lob_best_shot(&gun, NULL, 0, NULL).solution.shot.status == LOB_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_odds_agree_with_targets_that_stray_by_the_law),
        cmocka_unit_test(with_sure_targets_the_odds_are_what_happens),
        cmocka_unit_test(a_target_does_not_stray_through_a_wall),
        cmocka_unit_test(a_shot_through_air_hits_where_lob_engage_sent_it),
        cmocka_unit_test(a_beam_and_the_shooters_own_blast),
        cmocka_unit_test(bad_input_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
