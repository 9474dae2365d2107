/* What players notice of a dodging agent, each in a closed loop. */
#include "check.h"
#include "drills.h"

static const lob_vec3 centre = {0, 0.9f, 0};

static drill ball_drill(float acceleration)
{
    drill d = plain_drill(acceleration);
    d.agent.self = (lob_collider){.shape = lob_sphere(0.5f)};
    d.agent.reach = 3;
    return d;
}

TEST(a_slow_shell_takes_one_short_step_even_for_a_guard)
{
    rng source = {150};
    for (int32_t i = 0; i < scenes(40); ++i) {
        const float accelerations[] = {0, 10, 20, 50};
        drill d = ball_drill(accelerations[i % 4]);
        d.agent.reach = 0;
        d.horizon = uniform(&source, 0.7, 2);
        d.duration = 6;
        d.guards = i % 8 >= 4;
        add_shot(&d, lob_v3(0, 0, 0), level_vector(&source, 1, 4), 3, 0.2f);
        const outcome o = run_drill(&d);
        assert_true(!o.hit && o.dodges == 1 && o.reversals == d.guards);
        assert_at_most(o.run, (d.guards ? 2 : 1) * 1.2 * 0.8);
        assert_at_most(d.guards ? length(o.end) : 0, 0.05);
    }
}

TEST(with_no_cover_it_runs_from_a_blast)
{
    rng source = {151};
    for (int32_t i = 0; i < scenes(20); ++i) {
        drill d = plain_drill(20);
        const lob_vec3 offset = level_vector(&source, 0.5, 2);
        d.shots[d.shot_count++] = lob_blast(shifted(centre, offset, 1), 8, 0.6f);
        const outcome o = run_drill(&d);
        assert_true(o.hit && o.was_trapped);
        assert_at_most(2.3, -dot(o.end, unit(widen(offset)))); /* 2.4 is all that it can run */
    }
}

TEST(it_runs_from_where_a_bouncing_grenade_will_lie)
{
    drill d = plain_drill(20);
    const lob_projectile grenade = {{{-21, 1.5f, 0.3f}, {10, 5, 0}, {0, -9.81f, 0}, {0, 0, 0, 0}}, 0.1f, 0, 3, 0};
    const lob_dynamics bouncy = {.bounce = {.restitution = 0.5f, .scrape = 0.2f}};
    d.shot_count =
        lob_predict(&grenade, &bouncy, &(lob_world){.ground_normal = {0, 1, 0}}, 9, d.shots, MOST_SHOTS - 1).count;
    const lob_vec3 rest = lob_path_at(d.shots, d.shot_count, 3).position;
    d.shots[d.shot_count++] = lob_blast(rest, 4, 3);
    for (int32_t i = 0; i < d.shot_count; ++i) {
        d.ids[i] = 7;
    }
    d.duration = 3.2f;
    d.agent.facing = lob_v3(-1, 0, 0); /* it sees the throw, and not where the grenade will lie */
    d.agent.field_of_view = 2;
    const outcome o = run_drill(&d);
    assert_true(!o.hit && !o.was_trapped && o.dodges == 1);
    assert_near(distance(o.end, widen(rest)), 4.7, 0.3);
}

TEST(it_plays_fair)
{
    drill d = plain_drill(50);
    add_shot(&d, centre, lob_v3(-20, 0, 0), 1, 0.1f);
    d.agent.reaction = 0.25f;
    assert_int_equal(run_drill(&d).first_reaction, 15);
    d.agent.reaction = 0.26f;
    assert_int_equal(run_drill(&d).first_reaction, 16);
    d.agent.reaction = 0;
    d.agent.range = 10.1f;
    assert_int_equal(run_drill(&d).first_reaction, 30);
    d.agent.facing = lob_v3(-1, 0, 0);
    d.agent.field_of_view = 3;
    assert_true(run_drill(&d).hit && run_drill(&d).first_reaction < 0);
}

TEST(a_wall_hides_a_shot_and_stops_one)
{
    for (int32_t by_sweep = 0; by_sweep <= 1; ++by_sweep) {
        drill d = plain_drill(50);
        d.by_sweep = by_sweep;
        d.walls[d.wall_count++] = block(4, 0, -9, 5, 3, 9);
        d.shots[d.shot_count++] =
            (lob_projectile){.body = {{12, 0.9f, 0}, {-6, 9.81f, 0}, {0, -9.81f, 0}, {0, 0, 0, 0}}};
        d.duration = 2.2f;
        const outcome lob = run_drill(&d); /* the wall's top is in its line of sight until 0.642 s */
        assert_true(!lob.hit && lob.first_reaction == 39);
        d.walls[0] = block(4, 2.5f, -9, 5, 9, 9); /* a lintel, under which it sees all */
        assert_true(!run_drill(&d).hit && run_drill(&d).first_reaction < 0);
    }
}

static lob_steering steer_once(const lob_agent *agent, lob_mind *mind, const lob_projectile *shots, int32_t count,
                               const lob_world *world)
{
    static char memory[1000 * 66 + 2048];
    lob_scan scan;
    lob_scan_build(&scan, memory, sizeof memory, shots, count, 2);
    return lob_steer(agent, mind, &scan, NULL, world, 1.0f / 60);
}

static lob_steering first_order(const drill *d)
{
    return steer_once(&d->agent, &(lob_mind){{0}}, d->shots, d->shot_count, NULL);
}

TEST(inertia_and_a_fall_are_no_illusion_of_safety)
{
    drill d = ball_drill(8);
    d.agent.margin = 0;
    add_shot(&d, lob_v3(0, 0, 0), lob_v3(-20, 0, 0), 0.3f, 0);
    assert_int_equal(first_order(&d).status, LOB_TRAPPED);
    d = ball_drill(0);
    d.agent.self = (lob_collider){{.position = {0, 2, 0}, .acceleration = {0, -9.81f, 0}}, lob_sphere(0.4f)};
    d.agent.altitude = INFINITY;
    add_shot(&d, lob_v3(0, 0.8f, 0), lob_v3(-25, 0, 0), 0.5f, 0.15f);
    assert_int_equal(first_order(&d).status, LOB_TRAPPED);
    d.agent.air_acceleration = 15;
    assert_true(first_order(&d).status == LOB_OK && fabsf(first_order(&d).velocity.z) > 1 && !run_drill(&d).hit);
}

TEST(it_escapes_along_a_ledge)
{
    drill d = ball_drill(0);
    d.agent.margin = 0.05f;
    d.ledge = 0.4f;
    add_shot(&d, lob_v3(0, 0, 0), lob_v3(-19.696155f, 0, -3.4729636f), 1, 0.1f);
    const outcome o = run_drill(&d);
    assert_true(!o.hit && !o.hit_a_wall && !o.was_trapped);
    assert_true(o.run >= 1.528 && o.run <= 3);
}

TEST(it_heeds_its_preference_its_reach_and_its_layers)
{
    drill d = ball_drill(20);
    add_shot(&d, lob_v3(0, 0, 0.15f), lob_v3(-20, 0, 0), 1, 0.1f);
    assert_true(run_drill(&d).end.z < -0.5);
    d.agent.prefer = lob_v3(0, 0, 7);
    assert_true(run_drill(&d).end.z > 0.8);
    d.agent.reach = 0.7f;
    assert_true(run_drill(&d).end.z < -0.5);
    d.agent.reach = 0.3f;
    assert_true(run_drill(&d).hit && length(run_drill(&d).end) <= 0.3);
    d.shots[0].layers = 6;
    d.agent.ignore_layers = 4;
    d.agent.wish = lob_v3(0.1f, 0, 0);
    const lob_steering calm = first_order(&d);
    assert_true(calm.status == LOB_NONE && calm.threat == -1 && calm.velocity.x == 0.1f);
}

TEST(a_wish_that_meets_a_wall_stops_there)
{
    drill d = ball_drill(0);
    d.agent.wish = d.agent.self.body.velocity = lob_v3(5, 0, 0);
    add_shot(&d, lob_v3(2, 0, 0), lob_v3(0, 0, 20), 1, 0.1f);
    const lob_collider wall = block(2.5f, -1, -1, 3, 1, 1);
    assert_int_equal(first_order(&d).status, LOB_NONE);
    const lob_steering order =
        steer_once(&d.agent, &(lob_mind){{0}}, d.shots, 1, &(lob_world){.solids = &wall, .solid_count = 1});
    assert_true(order.status == LOB_OK && order.threat == 0);
}

TEST(a_mind_full_of_garbage_still_dodges)
{
    rng source = {152};
    drill d = ball_drill(20);
    add_shot(&d, lob_v3(0, 0, 0), lob_v3(-20, 0, 0), 1, 0.1f);
    lob_mind sound = {{0}};
    steer_once(&d.agent, &sound, d.shots, 1, NULL);
    for (int32_t i = 0; i < scenes(3000); ++i) {
        lob_mind mind = sound;
        for (int32_t k = i % 2 == 0 ? 2 : 4000; k > 0; --k) {
            const uint32_t bits = random_bits(&source);
            mind.opaque[random_below(&source, k > 2 ? 256 : 24)] = one_in(&source, 2) ? bits : bits % 200;
        }
        lob_leg legs[16];
        assert_true(lob_steer_path(&d.agent, &mind, legs, 16).status >= 0);
        const lob_steering order = steer_once(&d.agent, &mind, d.shots, 1, NULL);
        assert_true(order.status == LOB_OK && length(widen(order.velocity)) <= 5.001);
        const int32_t count = lob_steer_path(&d.agent, &mind, legs, 16).count;
        assert_int_equal(lob_path_impact(d.shots, 1, legs, count, &d.agent.self.shape, 9).status, LOB_NONE);
    }
}

TEST(a_full_mind_keeps_the_soonest_and_its_work_is_bounded)
{
    static lob_projectile shots[1000];
    const drill d = plain_drill(20);
    for (int32_t i = 0; i < COUNT_OF(shots); ++i) { /* all of these pass overhead */
        shots[i] = (lob_projectile){.body = {.position = {20 + 0.01f * (float)i, 3, 0}, .velocity = {-20, 0, 0}}};
    }
    shots[777].body.position = lob_v3(12, 0.9f, 0);
    assert_int_equal(steer_once(&d.agent, &(lob_mind){{0}}, shots, COUNT_OF(shots), NULL).threat, 777);
    rng source = {153};
    for (int32_t i = 0; i < COUNT_OF(shots); ++i) {
        shots[i] = lob_blast(shifted(centre, level_vector(&source, 0, 9), 1), 3, uniform(&source, 0.5, 2));
    }
    level nothing = {NULL, 0, 0};
    const lob_world world = {.stops_blasts = 1, .sweep = sweep_level, .context = &nothing};
    assert_int_equal(steer_once(&d.agent, &(lob_mind){{0}}, shots, COUNT_OF(shots), &world).status, LOB_TRAPPED);
    assert_at_most(nothing.sweeps, LOB_STEER_MAX_SWEEPS);
}

static float nonsense(void *context, const lob_sweep *sweep, lob_vec3 *normal)
{
    (void)context, (void)sweep, (void)normal;
    return NAN;
}

TEST(bad_input_is_named)
{
    drill d = ball_drill(20);
    add_shot(&d, lob_v3(0, 0, 0), lob_v3(-20, 0, 0), 1, 0.1f);
    lob_mind mind = {{0}};
    const lob_scan empty = {0};
    assert_refused(lob_steer_path(&d.agent, &mind, NULL, 0), LOB_NONE);
    assert_int_equal(lob_steer(&d.agent, &mind, &empty, NULL, NULL, 0.1f).status, LOB_NONE);
    assert_refused(lob_steer(NULL, &mind, &empty, NULL, NULL, 0.1f), LOB_BAD_ARGUMENT);
    assert_refused(lob_steer(&d.agent, NULL, &empty, NULL, NULL, 0.1f), LOB_BAD_ARGUMENT);
    assert_int_equal(lob_steer(&d.agent, &mind, NULL, NULL, NULL, 0.1f).status, LOB_NONE);
    assert_refused(lob_steer(&d.agent, &mind, &empty, NULL, NULL, -0.1f), LOB_BAD_PHYSICS);
    assert_refused(lob_steer(&(lob_agent){.field_of_view = 90}, &mind, &empty, NULL, NULL, 0.1f), LOB_BAD_ARGUMENT);
    assert_refused(lob_steer(&(lob_agent){.altitude = -1}, &mind, &empty, NULL, NULL, 0.1f), LOB_NEGATIVE);
    assert_refused(steer_once(&d.agent, &mind, d.shots, 1, &(lob_world){.sweep = nonsense}), LOB_NOT_FINITE);
    assert_refused(steer_once(&d.agent, &mind, d.shots, -1, NULL), LOB_NEGATIVE);
    const float poison = NAN;
    for (size_t offset = 0; offset < offsetof(lob_agent, vehicle) + sizeof(lob_vehicle); offset += sizeof poison) {
        lob_agent agent = {0};
        memcpy((char *)&agent + offset, &poison, sizeof poison);
        assert_true(lob_steer(&agent, &mind, &empty, NULL, NULL, 0.1f).status < 0 ||
                    offset == offsetof(lob_agent, ignore_layers));
    }
    for (size_t offset = offsetof(lob_agent, stop_distance); offset < offsetof(lob_agent, dash) + sizeof(lob_dash);
         offset += sizeof poison) {
        lob_agent agent = {0};
        memcpy((char *)&agent + offset, &poison, sizeof poison);
        assert_refused(lob_steer(&agent, &mind, &empty, NULL, NULL, 0.1f), LOB_NOT_FINITE);
        memcpy((char *)&agent + offset, &(float){-1}, sizeof poison);
        assert_refused(lob_steer(&agent, &mind, &empty, NULL, NULL, 0.1f), LOB_NEGATIVE);
    }
}

static lob_status first_verdict(const drill *d, const lob_world *world)
{
    return steer_once(&d->agent, &(lob_mind){{0}}, d->shots, d->shot_count, world).status;
}

TEST(a_wish_that_grazes_a_wall_must_be_safe_if_it_slides_on)
{
    drill d = plain_drill(20);
    d.agent.self.body = (lob_body){.position = {9.599f, 0.9f, -6}, .velocity = {1, 0, 2}};
    d.agent.wish = lob_v3(0.001f, 0, 2);
    add_shot(&d, lob_v3(9.6f, 0.9f, -4), lob_v3(8, 0, 0), 1, 0.05f);
    const lob_collider wall = block(10, 0, -20, 11, 3, 20);
    level walls = {&wall, 1, 0};
    assert_true(first_verdict(&d, &(lob_world){.solids = &wall, .solid_count = 1}) > LOB_NONE);
    assert_true(first_verdict(&d, &(lob_world){.sweep = sweep_level, .context = &walls}) > LOB_NONE);
}

TEST(a_solid_that_it_clears_does_not_stop_its_wish)
{
    const lob_collider crate = block(1.5f, 0, 0.5f, 2.5f, 0.8f, 1.5f);
    for (int32_t flies = 0; flies <= 1; ++flies) {
        drill d = plain_drill(0);
        d.agent.up.y = flies ? 0 : 1;
        d.agent.self.shape = flies ? d.agent.self.shape : lob_box(lob_v3(0.4f, 0.9f, 0.4f), (lob_quat){0, 0, 0, 1});
        d.agent.wish = d.agent.self.body.velocity = lob_v3(3, 0, 0);
        add_shot(&d, lob_v3(3, 1.5f, 0), lob_v3(0, 0, 20), 1, 0.1f);
        assert_int_equal(first_verdict(&d, &(lob_world){.solids = &crate, .solid_count = 1}), LOB_OK);
    }
}

TEST(a_margin_does_not_hide_it_from_a_blast_behind_a_loophole)
{
    const lob_collider walls[] = {block(1, 0, 0.3f, 1.2f, 3, 9), block(1, 0, -9, 1.2f, 3, -0.3f),
                                  block(1, 1.2f, -1, 1.2f, 3, 1)};
    drill d = plain_drill(0);
    d.agent.margin = 0.5f;
    d.shots[d.shot_count++] = lob_blast(lob_v3(5, 0.9f, 0), 6, 1);
    assert_int_equal(first_verdict(&d, &(lob_world){.solids = walls, .solid_count = 3, .stops_blasts = 1}), LOB_OK);
}

TEST(what_it_cannot_see_neither_crowds_out_a_rocket_nor_stops_it_thinking)
{
    static lob_projectile shots[201];
    static lob_collider walls[80];
    drill d = plain_drill(0);
    d.agent.facing = lob_v3(1, 0, 0);
    d.agent.field_of_view = 3;
    for (int32_t i = 0; i < 200; ++i) { /* behind it, and behind a wall */
        shots[i] = (lob_projectile){.body.position = i < 120 ? lob_v3(-1, 0.9f, 0) : lob_v3(3, 0.9f, 4)};
        walls[i % 80] = i % 80 == 0 ? block(0, 0, 3, 9, 3, 3.5f) : block(200, 0, 0, 201, 1, 1);
    }
    shots[200] = (lob_projectile){.body = {.position = {20, 0.9f, 0}, .velocity = {-20, 0, 0}}};
    const lob_steering order =
        steer_once(&d.agent, &(lob_mind){{0}}, shots, 201, &(lob_world){.solids = walls, .solid_count = 80});
    assert_true(order.status == LOB_OK && order.threat == 200);
}

TEST(a_shove_does_not_carry_its_dodge_into_a_wall)
{
    const lob_collider wall = block(-9, 0, 1.3f, 9, 3, 2);
    level walls = {&wall, 1, 0};
    const lob_world world = {.sweep = sweep_level, .context = &walls};
    drill d = plain_drill(0);
    d.agent.prefer = lob_v3(0, 0, 1);
    add_shot(&d, centre, lob_v3(-20, 0, 0), 1, 0.2f);
    lob_mind mind = {{0}};
    assert_true(steer_once(&d.agent, &mind, d.shots, 1, &world).velocity.z > 0);
    d.agent.self.body.position.z = 0.5f;
    assert_int_equal(steer_once(&d.agent, &mind, d.shots, 1, &world).status, LOB_OK);
    lob_leg legs[16];
    const float end = lob_path_at(legs, lob_steer_path(&d.agent, &mind, legs, 16).count, 2).position.z;
    assert_true(end > 0.6f && end < 1.3f - d.agent.self.shape.radius);
}

TEST(a_cause_just_beyond_the_horizon_does_not_set_it_walking_again)
{
    drill d = plain_drill(0);
    d.agent.wish = lob_v3(2, 0, 0);
    const lob_projectile mine = {.body.position = {4, 0.9f, 0}, .radius = 0.2f};
    lob_mind mind = {{0}};
    assert_int_equal(steer_once(&d.agent, &mind, &mine, 1, NULL).status, LOB_OK);
    d.agent.self.body.position.x = -1; /* 2.2 s away */
    assert_int_equal(steer_once(&d.agent, &mind, &mine, 1, NULL).status, LOB_OK);
    assert_int_equal(steer_once(&d.agent, &(lob_mind){{0}}, &mine, 1, NULL).status, LOB_NONE);
}

TEST(it_dodges_a_mine_only_while_its_wish_leads_there)
{
    drill d = plain_drill(0);
    d.agent.wish = lob_v3(5, 0, 0);
    d.shots[d.shot_count++] = (lob_projectile){.body.position = {7, 0.9f, 0}, .radius = 0.3f};
    lob_mind mind = {{0}};
    assert_int_equal(steer_once(&d.agent, &mind, d.shots, 1, NULL).status, LOB_OK);
    d.agent.wish.x = 0.5f;
    assert_int_equal(steer_once(&d.agent, &mind, d.shots, 1, NULL).status, LOB_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_shell_takes_one_short_step_even_for_a_guard),
        cmocka_unit_test(with_no_cover_it_runs_from_a_blast),
        cmocka_unit_test(it_runs_from_where_a_bouncing_grenade_will_lie),
        cmocka_unit_test(it_plays_fair),
        cmocka_unit_test(a_wall_hides_a_shot_and_stops_one),
        cmocka_unit_test(inertia_and_a_fall_are_no_illusion_of_safety),
        cmocka_unit_test(it_escapes_along_a_ledge),
        cmocka_unit_test(it_heeds_its_preference_its_reach_and_its_layers),
        cmocka_unit_test(a_wish_that_meets_a_wall_stops_there),
        cmocka_unit_test(a_mind_full_of_garbage_still_dodges),
        cmocka_unit_test(a_full_mind_keeps_the_soonest_and_its_work_is_bounded),
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(a_wish_that_grazes_a_wall_must_be_safe_if_it_slides_on),
        cmocka_unit_test(a_solid_that_it_clears_does_not_stop_its_wish),
        cmocka_unit_test(a_margin_does_not_hide_it_from_a_blast_behind_a_loophole),
        cmocka_unit_test(what_it_cannot_see_neither_crowds_out_a_rocket_nor_stops_it_thinking),
        cmocka_unit_test(a_shove_does_not_carry_its_dodge_into_a_wall),
        cmocka_unit_test(a_cause_just_beyond_the_horizon_does_not_set_it_walking_again),
        cmocka_unit_test(it_dodges_a_mine_only_while_its_wish_leads_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
