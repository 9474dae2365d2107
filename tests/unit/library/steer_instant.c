/* Faults of dodging that players notice, for an agent that changes its velocity at once. */
#include "check.h"
#include "drills.h"
#include "oracle.h"
#include "volley.h"

static const lob_vec3 origin = {0, 0, 0};

static drill ball_drill(void)
{
    drill d = plain_drill(0);
    d.agent.self = (lob_collider){.shape = lob_sphere(0.5f)};
    return d;
}

static lob_steering first_order(const lob_agent *agent, const lob_projectile *shots, int32_t count)
{
    void *memory = test_malloc(lob_scan_size(count));
    lob_scan scan;
    assert_int_equal(lob_scan_build(&scan, memory, lob_scan_size(count), shots, count, 2), LOB_OK);
    const lob_steering order = lob_steer(agent, &(lob_mind){{0}}, &scan, NULL, NULL, 1.0f / 60);
    test_free(memory);
    return order;
}

TEST(it_goes_past_a_second_shot_when_a_wall_bars_the_short_way)
{
    drill d = ball_drill();
    add_shot(&d, origin, lob_v3(20, 0, 0), 1, 0);
    add_shot(&d, lob_v3(0, 0, 0.9f), lob_v3(20, 0, 0), 1, 0);
    assert_true(!run_drill(&d).hit);
    assert_near(run_drill(&d).end.z, -0.65, 0.1);
    d.walls[d.wall_count++] = block(-9, -1, -2, 9, 1, -0.8f);
    assert_true(!run_drill(&d).hit && run_drill(&d).end.z > 1.4);
}

TEST(the_preferred_way_comes_first)
{
    drill d = ball_drill();
    add_shot(&d, lob_v3(0, 0, 0.1f), lob_v3(20, 0, 0), 1, 0);
    assert_true(run_drill(&d).end.z < -0.4);
    d.agent.prefer = lob_v3(0, 0, 9);
    assert_true(run_drill(&d).end.z > 0.6);
}

TEST(it_dodges_a_miss_only_within_its_margin)
{
    drill d = ball_drill();
    d.agent.margin = 0.5f;
    add_shot(&d, lob_v3(0, 0, 3), lob_v3(20, 0, 0), 1, 0);
    assert_int_equal(run_drill(&d).dodges, 0);
    add_shot(&d, lob_v3(0, 0, 0.9f), lob_v3(20, 0, 0), 1, 0);
    assert_int_equal(run_drill(&d).dodges, 1);
}

TEST(it_lets_a_shot_cross_its_way_and_loses_little_ground)
{
    drill d = ball_drill();
    d.agent.self.body = (lob_body){.position = {0, 0, -3}, .velocity = {0, 0, 3}};
    d.agent.wish = d.agent.self.body.velocity;
    d.agent.speed = 3;
    d.duration = 2.5f;
    add_shot(&d, origin, lob_v3(20, 0, 0), 1, 0);
    const outcome o = run_drill(&d);
    assert_true(!o.hit && o.dodges == 1 && o.reversals == 0);
    assert_at_most(4.5 - o.end.z, 0.7); /* to let it by, it must lose 0.6 */
    d.ledge = 1e-3f;                    /* the same along x, where it can only slow down */
    d.agent.self.body = (lob_body){.position = {-3, 0, 0}, .velocity = {3, 0, 0}};
    d.agent.wish = d.agent.self.body.velocity;
    d.shot_count = 0;
    add_shot(&d, origin, lob_v3(0, 0, 20), 1, 0);
    const outcome slowed = run_drill(&d);
    assert_true(!slowed.hit && !slowed.hit_a_wall && slowed.reversals == 0 && slowed.end.x > 3.7);
}

TEST(it_steps_aside_once_for_a_slow_shell_and_then_walks_on)
{
    drill d = ball_drill();
    d.agent.wish = d.agent.self.body.velocity = lob_v3(2, 0, 0);
    d.duration = 6;
    add_shot(&d, lob_v3(5, 0, 0), lob_v3(-5, 0, 0), 3, 0);
    const outcome o = run_drill(&d);
    assert_true(!o.hit && o.dodges == 1 && o.end.x > 3);
    assert_near(fabsl(o.end.z), 0.65, 0.1);
}

TEST(it_does_not_back_down_the_lane)
{
    drill d = ball_drill();
    d.agent.self.shape = lob_sphere(1.5f);
    d.duration = 3;
    add_shot(&d, lob_v3(1.5f, 0, 0), lob_v3(-10, 0, 0), 2, 0);
    const outcome o = run_drill(&d);
    assert_true(!o.hit);
    assert_near(fabsl(o.end.z), 1.68, 0.1);
    assert_near(o.end.x, 0, 1e-6);
}

TEST(a_reaction_is_never_a_frame_late_or_early)
{
    const int32_t rates[] = {30, 50, 60, 144, 240};
    for (int32_t k = 0; k < COUNT_OF(rates); ++k) {
        for (int32_t frames = 1; frames <= rates[k]; frames += 1 + rates[k] / 60) {
            drill d = ball_drill();
            d.dt = 1 / (float)rates[k];
            d.agent.reaction = (float)frames / (float)rates[k];
            d.duration = d.agent.reaction + 2 * d.dt;
            add_shot(&d, origin, lob_v3(20, 0, 0), 1.5f, 0);
            assert_int_equal(run_drill(&d).first_reaction, frames);
        }
    }
}

TEST(a_shot_that_beats_its_reaction_hits)
{
    drill d = ball_drill();
    d.agent.reaction = 0.25f;
    add_shot(&d, origin, lob_v3(-40, 0, 0), 0.15f, 0);
    assert_true(run_drill(&d).hit && run_drill(&d).first_reaction < 0);
}

TEST(the_view_is_a_cone_of_any_width)
{
    rng source = {60};
    for (int32_t i = 0; i < scenes(4000); ++i) {
        lob_agent agent = ball_drill().agent;
        agent.range = 15;
        agent.facing = in_cube(&source, 3);
        agent.field_of_view = uniform(&source, 0.01, 6.3);
        const lob_vec3 from = of_length_between(&source, 2, 20, false);
        const lob_projectile shot = {.body = {.position = from, .velocity = scaled(from, -1)}};
        const real angle =
            atan2l(length(cross(widen(from), widen(agent.facing))), dot(widen(from), widen(agent.facing)));
        assert_int_equal(first_order(&agent, &shot, 1).status != LOB_NONE,
                         angle <= agent.field_of_view / 2 && length(widen(from)) <= 15);
    }
}

TEST(it_does_not_forget_what_it_has_turned_away_from)
{
    lob_agent agent = ball_drill().agent;
    agent.facing = lob_v3(1, 0, 0);
    agent.field_of_view = 2;
    agent.reaction = 0.25f;
    lob_projectile grenade = lob_blast(lob_v3(1, 0, 0), 5, 1.5f);
    lob_mind mind = {{0}};
    for (int32_t frame = 0; frame < 90; ++frame, grenade.delay -= 1.0f / 60) {
        char memory[4096];
        lob_scan scan;
        lob_scan_build(&scan, memory, sizeof memory, &grenade, 1, 2);
        agent.self.body.velocity = lob_steer(&agent, &mind, &scan, NULL, NULL, 1.0f / 60).velocity;
        agent.self.body.position = shifted(agent.self.body.position, agent.self.body.velocity, 1.0f / 60);
        agent.facing = lob_v3(-1, 0, 0);
    }
    assert_true(agent.self.body.position.x < -4.5f);
}

TEST(trapped_by_a_blast_or_a_cloud_it_runs_outwards)
{
    lob_agent agent = ball_drill().agent;
    agent.prefer = lob_v3(0, 0, 1);
    const lob_projectile threats[] = {lob_blast(lob_v3(1, 0, 0), 5, 0.5f), {.body.position = {1, 0, 0}, .radius = 5}};
    for (int32_t i = 0; i < COUNT_OF(threats); ++i) {
        const lob_steering order = first_order(&agent, &threats[i], 1);
        assert_int_equal(order.status, LOB_TRAPPED);
        assert_true(order.velocity.x < -0.85f * agent.speed);
    }
}

/* The shot is stepped in floats, as a game would, and the agent only asks. */
static void ask_each_frame(lob_vec3 place, lob_vec3 velocity, lob_vec3 up)
{
    const lob_agent agent = {.self = {{.position = place}, lob_sphere(0.5f)}, .up = up, .speed = 5, .margin = 0.1f};
    lob_projectile shot = {.body = {.position = shifted(place, velocity, -1), .velocity = velocity}};
    const wide side = widen(lob_dodge(&shot, &agent.self, up, 2).direction);
    const wide way = unit(widen(first_order(&agent, &shot, 1).velocity));
    for (int32_t frame = 0; frame < 45; ++frame) {
        const lob_steering order = first_order(&agent, &shot, 1);
        assert_true(dot(widen(lob_dodge(&shot, &agent.self, up, 2).direction), side) > 0.99);
        assert_true(order.status != LOB_OK || dot(unit(widen(order.velocity)), way) > 0.99);
        shot.body.position = shifted(shot.body.position, velocity, 1.0f / 60);
    }
}

TEST(a_shot_that_is_dead_on_has_one_side)
{
    ask_each_frame(lob_v3(1000, 1, 1000), lob_v3(-12, 0, -16), lob_v3(0, 1, 0));
    ask_each_frame(lob_v3(0, 1, 0), lob_v3(-12, 0, -16), lob_v3(0, 1, 0));
    rng source = {54};
    for (int32_t i = 0; i < scenes(200); ++i) {
        const bool flies = i % 2 == 0;
        const lob_vec3 place = in_cube(&source, log_uniform(&source, 1, 5000));
        ask_each_frame(place, of_length_between(&source, 10, 60, !flies), lob_v3(0, 0, flies ? 0 : 1));
    }
}

TEST(a_guard_waits_for_a_lobs_second_pass)
{
    for (int32_t horizon = 1; horizon <= 5; horizon += 4) {
        drill d = ball_drill();
        d.shots[d.shot_count++] = (lob_projectile){
            .body = {.position = {0, -5, 0}, .velocity = {0, 14, 0}, .acceleration = {0, -9.81f, 0}}, .radius = 0.2f};
        d.horizon = (float)horizon;
        d.duration = 3;
        d.guards = true;
        assert_true(!run_drill(&d).hit && run_drill(&d).dodges == 1);
    }
}

/* Harmless shots overhead come sooner than the two that matter. */
TEST(no_threat_is_lost_among_thousands)
{
    static lob_projectile shots[10000];
    const lob_agent agent = ball_drill().agent;
    const int32_t counts[] = {64, 65, 112, 113, 1000, 4096, 4097, 10000};
    for (int32_t k = 0; k < COUNT_OF(counts); ++k) {
        const int32_t count = counts[k];
        for (int32_t i = 0; i < count; ++i) {
            shots[i] = (lob_projectile){.body = {{0, i % 50 == 0 || i < 70 ? 2 : 99, 0}, .velocity = {9, 0, 0}}};
        }
        shots[count / 2] = (lob_projectile){.body = {{20, 0, 0}, .velocity = {-20, 0, 0}}};
        shots[count - 1] = (lob_projectile){.body = {{20, 0, 0.9f}, .velocity = {-20, 0, 0}}};
        const lob_steering order = first_order(&agent, shots, count);
        assert_true(order.status == LOB_OK && order.velocity.z < 0);
    }
}

TEST(nothing_to_dodge_means_that_nothing_hits)
{
    rng source = {50};
    int32_t calm = 0;
    for (int32_t i = 0; i < scenes(1500); ++i) {
        lob_agent agent = ball_drill().agent;
        agent.wish = agent.self.body.velocity = level_vector(&source, 0, 4);
        lob_projectile shots[3];
        real gap = INFINITY;
        for (int32_t k = 0; k < COUNT_OF(shots); ++k) {
            shots[k] = any_threat(&source, &agent.self.body, 4, true, false);
            gap = fminl(gap, least_gap(&shots[k], &agent.self, 2));
        }
        const bool is_calm = first_order(&agent, shots, COUNT_OF(shots)).status == LOB_NONE;
        assert_true(is_calm ? gap > 0 : gap < 0.5);
        calm += is_calm;
    }
    assert_in_range(calm, scenes(1500) / 5, scenes(1500) * 4 / 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_goes_past_a_second_shot_when_a_wall_bars_the_short_way),
        cmocka_unit_test(the_preferred_way_comes_first),
        cmocka_unit_test(it_dodges_a_miss_only_within_its_margin),
        cmocka_unit_test(it_lets_a_shot_cross_its_way_and_loses_little_ground),
        cmocka_unit_test(it_steps_aside_once_for_a_slow_shell_and_then_walks_on),
        cmocka_unit_test(it_does_not_back_down_the_lane),
        cmocka_unit_test(a_reaction_is_never_a_frame_late_or_early),
        cmocka_unit_test(a_shot_that_beats_its_reaction_hits),
        cmocka_unit_test(the_view_is_a_cone_of_any_width),
        cmocka_unit_test(it_does_not_forget_what_it_has_turned_away_from),
        cmocka_unit_test(trapped_by_a_blast_or_a_cloud_it_runs_outwards),
        cmocka_unit_test(a_shot_that_is_dead_on_has_one_side),
        cmocka_unit_test(a_guard_waits_for_a_lobs_second_pass),
        cmocka_unit_test(no_threat_is_lost_among_thousands),
        cmocka_unit_test(nothing_to_dodge_means_that_nothing_hits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
