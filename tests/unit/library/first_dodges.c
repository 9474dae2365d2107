/* Dodging as a hurried user sets it up: with only the fields that describe the game. */
#include "check.h"
#include "drills.h"
#include "squad.h"

typedef struct score {
    int32_t scenes, hit, fell, bumped, told_safe, left_the_plane, calls, sweeps;
} score;

/* A scene counts if the wish is hit, and a brute force is not. */
static void play(const skirmish *s, score *total)
{
    if (!run_skirmish(s, false).hit) {
        return;
    }
    const skirmish_result r = run_skirmish(s, true);
    bool counts = true;
    for (int32_t i = 0; i < s->member_count && r.hit; ++i) {
        counts = counts && can_survive_skirmish(s, i, 0.01L);
    }
    *total = (score){total->scenes + counts,
                     total->hit + (r.hit && counts),
                     total->fell + r.fell,
                     total->bumped + r.bumped,
                     total->told_safe + r.first_told_safe,
                     total->left_the_plane + r.left_the_plane,
                     total->calls + r.calls,
                     total->sweeps + r.sweeps};
}

static void report(const char *name, const score *t)
{
    print_message("%-12s %4d scenes: %d hit, %d fell, %d bumped; %.1f sweeps a call\n", name, t->scenes, t->hit,
                  t->fell, t->bumped, (double)t->sweeps / t->calls);
    assert_true(t->scenes >= scenes(40));
}

TEST(one_sphere_cast_keeps_it_on_a_walkway)
{
    const char *const names[] = {"level", "a ramp", "stairs"};
    rng source = {200};
    for (int32_t kind = 0; kind < 3; ++kind) {
        score total = {0};
        for (int32_t i = 0; i < scenes(70); ++i) {
            const float angle = kind == 0 ? 0 : uniform(&source, kind == 1 ? 0.1 : 0.4, 0.524);
            skirmish s = on_a_walkway(&source, i % 2 == 0 ? angle : -angle, kind == 2);
            s.as_solids = i % 8 >= 6;
            play(&s, &total);
        }
        report(names[kind], &total);
        assert_int_equal(total.hit, 0);
        assert_at_most(total.told_safe, 0.02 * total.scenes); /* a few shots miss anyway */
        assert_true(total.fell == 0 && total.sweeps <= 30 * total.calls);
    }
}

TEST(it_steps_back_from_a_rim_that_it_overhangs)
{
    rng source = {201};
    score total = {0};
    for (int32_t i = 0; i < scenes(50); ++i) {
        skirmish s = {.rests_as_a_ball = true, .overlaps = (overlap_rule)(i % 3), .duration = 1.6f};
        add_walkway(&s, 0, false);
        add_member(&s, 0, uniform(&source, 1.5, 1.8), lob_v3(0, 0, 0));
        const wide point = plus(place_after(&s, 0, 0), widen(in_cube(&source, 0.2)), 1);
        add_rocket(&s, point, level_vector(&source, 15, 30), 1);
        play(&s, &total);
    }
    report("overhanging", &total);
    assert_true(total.hit == 0 && total.fell == 0);
}

TEST(a_squad_dodges_without_bumping)
{
    rng source = {202};
    for (int32_t abreast = 0; abreast <= 1; ++abreast) {
        score total = {0};
        for (int32_t i = 0; i < scenes(150); ++i) {
            const skirmish s = in_a_squad(&source, abreast);
            play(&s, &total);
        }
        report(abreast ? "abreast" : "in file", &total);
        assert_int_equal(total.hit, 0);
        assert_int_equal(total.bumped, 0);
    }
}

TEST(an_ally_neither_hides_a_rocket_nor_stops_it)
{
    skirmish s = {.duration = 1};
    add_member(&s, 0, 0, lob_v3(0, 0, 0))->reaction = 0.2f;
    add_member(&s, 1.1f, 0, lob_v3(0, 0, 0))->reaction = 0.2f;
    add_rocket(&s, (wide){0, 0.9L, 0}, lob_v3(20, 0, 0), 0.6f);
    const skirmish_result r = run_skirmish(&s, true);
    assert_true(!r.hit && r.first_reactions[0] == 12 && r.first_reactions[1] == 12);
}

TEST(a_side_view_stays_in_its_plane)
{
    rng source = {203};
    score total = {0};
    for (int32_t i = 0; i < scenes(100); ++i) {
        skirmish s = seen_from_the_side(&source);
        if (i % 2 == 0) {
            add_walkway(&s, 0, false);
        }
        play(&s, &total);
    }
    report("a side view", &total);
    assert_true(total.hit == 0 && total.left_the_plane == 0);
}

TEST(it_keeps_clear_of_a_splash_wherever_in_the_tick_that_goes_off)
{
    rng source = {204};
    score total = {0};
    for (int32_t i = 0; i < scenes(240); ++i) {
        skirmish s = {.bursts_late = i % 2 == 0, .blasts_apart = i % 4 >= 2, .duration = 1.7f};
        add_member(&s, 0, 0, level_vector(&source, 0, i % 3 == 0 ? 0 : 4));
        const float time = uniform(&source, 0.6, 1.5);
        wide feet = plus(place_after(&s, 0, time), widen(level_vector(&source, 0, 2)), 1);
        lob_vec3 velocity = level_vector(&source, 15, 30);
        feet.y = 0.15L;
        velocity.y = -uniform(&source, 1, 10);
        add_rocket(&s, feet, velocity, time)->blast = 2.5f;
        play(&s, &total);
    }
    report("splash", &total);
    assert_int_equal(total.hit, 0);
}

static lob_steering steer_among(const lob_agent *agent, lob_mind *mind, const lob_projectile *shots, int32_t count,
                                const lob_world *world)
{
    static char memory[2000 * 66 + 2048];
    lob_scan scan;
    lob_scan_build(&scan, memory, sizeof memory, shots, count, 2);
    return lob_steer(agent, mind, &scan, NULL, world, SQUAD_TICK);
}

static lob_steering first_order(const lob_agent *agent, lob_projectile shot, const lob_world *world)
{
    return steer_among(agent, &(lob_mind){{0}}, &shot, 1, world);
}

TEST(a_blast_counts_on_an_ally_at_the_end_of_a_fuse_and_on_a_floor_that_nobody_told_of)
{
    const lob_agent agent = plain_drill(30).agent;
    const lob_collider ally = {{{0, 0.9f, 2}}, agent.self.shape};
    lob_projectile rocket = {{{-20, 0.9f, 2}, {20, 0, 0}}, 0.1f, .blast = 2.5f};
    assert_int_equal(first_order(&agent, rocket, NULL).status, LOB_NONE);
    assert_true(first_order(&agent, rocket, &(lob_world){.allies = &ally, .ally_count = 1}).velocity.z < 0);
    rocket.lifetime = 1;
    assert_true(first_order(&agent, rocket, NULL).velocity.z < 0);
    rocket.lifetime = 0;
    rocket.body.velocity.y = -0.8f;
    assert_true(first_order(&agent, rocket, NULL).velocity.z < 0);
}

TEST(a_body_that_rests_half_a_pixel_up_can_jump)
{
    const lob_agent agent = {{{{0, 24.5f, 0}, {0, 0, 0}, {0, -900, 0}}, {{12, 24, 0}}},
                             .up.y = 1,
                             .speed = 160,
                             .altitude = 0.5f,
                             .jump_speed = 400};
    const lob_steering order =
        first_order(&agent, (lob_projectile){{{-200, 10, 0}, {600, 0, 0}}, 4}, &(lob_world){.plane_normal.z = 1});
    assert_true(order.status == LOB_OK && order.jump);
}

TEST(on_a_ramp_it_knows_that_it_will_be_higher)
{
    lob_agent agent = plain_drill(30).agent;
    agent.wish = lob_v3(4, 0, 0);
    agent.self.body.velocity = lob_v3(4, 1.456f, 0);
    const lob_projectile shot = {{{4, 2.356f, -20}, {0, 0, 20}}};
    assert_int_equal(first_order(&agent, shot, NULL).status, LOB_OK);
    assert_int_equal(first_order(&agent, shot, &(lob_world){.ground_normal = {-0.342f, 0.9397f, 0}}).status, LOB_OK);
}

TEST(it_takes_no_step_or_slope_beyond_its_own)
{
    lob_agent agent = plain_drill(30).agent;
    const lob_projectile shot = {{{-20, 0.9f, 0.1f}, {20, 0, 0}}, 0.1f};
    const lob_collider kerb[] = {block(-30, -1, -0.3f, 30, 0, 9), block(-30, -1, -9, 30, -0.3f, -0.3f)};
    const lob_collider bank[] = {kerb[0], {{{0, -1.3f, -1.5f}}, {{30, 0.5f, 1.8f}, 0, {-0.2588f, 0, 0, 0.9659f}}}};
    assert_true(first_order(&agent, shot, &(lob_world){.solids = kerb, .solid_count = 2}).velocity.z < 0);
    assert_true(first_order(&agent, shot, &(lob_world){.solids = bank, .solid_count = 2}).velocity.z < 0);
    agent.step = 0.05f;
    agent.slope = 0.4f;
    assert_true(first_order(&agent, shot, &(lob_world){.solids = kerb, .solid_count = 2}).velocity.z > 0);
    assert_true(first_order(&agent, shot, &(lob_world){.solids = bank, .solid_count = 2}).velocity.z > 0);
    agent.slope = 45;
    assert_int_equal(first_order(&agent, shot, NULL).status, LOB_BAD_ARGUMENT);
}

TEST(its_own_shot_is_no_threat_until_it_comes_back)
{
    const lob_agent agent = plain_drill(30).agent;
    for (int32_t i = 0; i < 8; ++i) {
        assert_int_equal(
            first_order(&agent, (lob_projectile){{{0.1f * (float)i - 0.1f, 1.2f, 0}, {30, 0, 0}}, 0.1f}, NULL).status,
            LOB_NONE);
    }
    assert_int_equal(
        first_order(&agent, (lob_projectile){{{0, 1.2f, 0}, {0, 8, 0}, {0, -9.81f, 0}}, 0.1f}, NULL).status, LOB_OK);
    assert_int_equal(
        first_order(&agent, (lob_projectile){{{0, 1.2f, 0}, {30, 0, 0}}, 0.1f, 0, 0.05f, .blast = 4}, NULL).status,
        LOB_TRAPPED);
}

TEST(no_crowd_of_harmless_shots_hides_one_that_would_hit_the_wish_or_the_dodge)
{
    static lob_projectile shots[2000];
    const lob_agent agent = plain_drill(30).agent;
    for (int32_t count = 114; count <= COUNT_OF(shots); count *= 4) {
        for (int32_t i = 0; i < count; ++i) { /* overhead, and leaving */
            const lob_vec3 out = {cosf((float)i), 0, sinf((float)i)};
            shots[i] = (lob_projectile){{shifted(lob_v3(0, 2.3f, 0), out, 1.5L), scaled(out, 0.5)}};
        }
        shots[50] = (lob_projectile){{{20, 0.9f, 0.1f}, {-25, 0, 0}}, 0.1f};
        shots[count - 1] = (lob_projectile){{{25, 0.9f, -0.8f}, {-25, 0, 0}}, 0.1f};
        const lob_steering order = steer_among(&agent, &(lob_mind){{0}}, shots, count, NULL);
        assert_true(order.status == LOB_OK && order.threat == 50 && order.velocity.z > 0);
    }
}

TEST(a_grenades_legs_are_one_shot_also_without_ids)
{
    drill d = plain_drill(20);
    const lob_projectile grenade = {{{-21, 1.5f, 0.3f}, {10, 5, 0}, {0, -9.81f, 0}}, 0.1f, 0, 3, .blast = 4};
    const lob_dynamics bouncy = {.bounce = {.restitution = 0.5f, .scrape = 0.2f}};
    d.shot_count =
        lob_predict(&grenade, &bouncy, &(lob_world){.ground_normal = {0, 1, 0}}, 9, d.shots, MOST_SHOTS).count;
    d.duration = 3.2f;
    d.agent.facing = lob_v3(-1, 0, 0);
    d.agent.field_of_view = 2;
    d.agent.reaction = 0.3f;
    const outcome unnamed = run_drill(&d);
    for (int32_t i = 0; i < d.shot_count; ++i) {
        d.ids[i] = 7;
    }
    assert_true(!unnamed.hit && unnamed.dodges == 1);
    assert_int_equal(unnamed.first_reaction, run_drill(&d).first_reaction);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_sphere_cast_keeps_it_on_a_walkway),
        cmocka_unit_test(it_steps_back_from_a_rim_that_it_overhangs),
        cmocka_unit_test(a_squad_dodges_without_bumping),
        cmocka_unit_test(an_ally_neither_hides_a_rocket_nor_stops_it),
        cmocka_unit_test(a_side_view_stays_in_its_plane),
        cmocka_unit_test(it_keeps_clear_of_a_splash_wherever_in_the_tick_that_goes_off),
        cmocka_unit_test(a_blast_counts_on_an_ally_at_the_end_of_a_fuse_and_on_a_floor_that_nobody_told_of),
        cmocka_unit_test(a_body_that_rests_half_a_pixel_up_can_jump),
        cmocka_unit_test(on_a_ramp_it_knows_that_it_will_be_higher),
        cmocka_unit_test(it_takes_no_step_or_slope_beyond_its_own),
        cmocka_unit_test(its_own_shot_is_no_threat_until_it_comes_back),
        cmocka_unit_test(no_crowd_of_harmless_shots_hides_one_that_would_hit_the_wish_or_the_dodge),
        cmocka_unit_test(a_grenades_legs_are_one_shot_also_without_ids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
