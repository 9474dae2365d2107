/* An agent that wishes to move keeps going: in closed loops, beside a rival that a good programmer would write. */
#include "check.h"
#include "drills.h"
#include "field.h"

static field f;

typedef struct crossings {
    int32_t hits, in_time, arrived, most_turns;
    double time; /* the mean, as a multiple of the free time */
} crossings;

static crossings cross_often(crossing_kind kind, driver_fn *drive, float dt, int32_t count)
{
    const double free_time = 39.5 / 5 + 5.0 / 60; /* with the time to get up to speed */
    crossings c = {0};
    for (int32_t i = 0; i < count; ++i) {
        open_crossing(&f, kind, (uint64_t)i, dt);
        c.arrived += run_field(&f, drive, 0.5, 30);
        c.hits += f.hits;
        c.in_time += f.time <= (kind < FIRES ? 1.35 : 1.1) * free_time + dt;
        c.most_turns = f.turns_back > c.most_turns ? f.turns_back : c.most_turns;
        c.time += f.time / free_time / count;
    }
    return c;
}

static void print_crossings(const char *driver, const crossings *c)
{
    print_message("  %-8s %4d hits; %4d arrive, %4d in time, in %.2f of the free time; turns back at most %d times\n",
                  driver, c->hits, c->arrived, c->in_time, c->time, c->most_turns);
}

TEST(it_crosses_fire_unhurt_and_in_good_time)
{
    const int32_t rates[] = {60, 20, 240};
    for (crossing_kind kind = MINES; kind < CROSSING_KINDS; ++kind) {
        for (int32_t k = 0; k < COUNT_OF(rates); ++k) {
            const int32_t count = scenes(rates[k] == 240 ? 8 : 40);
            const float dt = 1 / (float)rates[k];
            const crossings heedless = cross_often(kind, drive_heedlessly, dt, count);
            const crossings by_hand = cross_often(kind, drive_by_hand, dt, count);
            const crossings by_lob = cross_often(kind, drive_by_lob, dt, count);
            print_message("%s, %d times at %d Hz\n", crossing_names[kind], count, rates[k]);
            print_crossings("heedless", &heedless);
            print_crossings("by hand", &by_hand);
            print_crossings("lob", &by_lob);
            assert_true(heedless.hits >= (kind == CROSS_TRAFFIC || kind == HEAD_ON ? 7 : 1) * count);
            assert_true(by_lob.hits == 0 && by_lob.arrived == count && by_lob.most_turns <= 1);
            assert_true(by_lob.in_time >= floor(0.99 * count) && by_lob.time < by_hand.time);
        }
    }
}

typedef struct stay {
    int32_t hits;
    double distance; /* the mean, from the post */
} stay;

static stay stay_in_hell(driver_fn *drive, float horizon, bool tells_distance)
{
    stay total = {0, 0};
    for (hell_kind kind = RAIN; kind < HELL_KINDS; ++kind) {
        for (int32_t i = 0; i < scenes(10); ++i) {
            open_hell(&f, kind, (uint64_t)i);
            f.horizon = horizon;
            f.tells_distance = tells_distance;
            run_field(&f, drive, 0, 8);
            total =
                (stay){total.hits + f.hits, total.distance + f.summed_distance / f.frames / (HELL_KINDS * scenes(10))};
        }
    }
    return total;
}

TEST(in_bullet_hell_it_takes_a_seventh_of_the_rivals_hits_with_any_horizon)
{
    const stay by_hand = stay_in_hell(drive_by_hand, 0, false);
    print_message("in %d s: %d hits standing still; by hand %d, %.1f m from its post\n", 8 * HELL_KINDS * scenes(10),
                  stay_in_hell(drive_heedlessly, 0, false).hits, by_hand.hits, by_hand.distance);
    for (int32_t i = 0; i < 4; ++i) {
        const float horizon = i < 3 ? 1 + 0.5f * (float)i : 1.5f;
        const stay by_lob = stay_in_hell(drive_by_lob, horizon, i < 3);
        print_message("lob with a horizon of %.1f s%s: %d, %.1f m from its post\n", horizon,
                      i < 3 ? "" : " and no stop_distance", by_lob.hits, by_lob.distance);
        assert_at_most(7 * by_lob.hits, by_hand.hits);
        assert_at_most(by_lob.distance, 1.15 * by_hand.distance);
    }
}

TEST(it_goes_round_a_lone_mine)
{
    open_field(&f, 0);
    f.goal.x = 30;
    fire(&f, 10, 0, 0, 0, 1, 0);
    assert_true(run_field(&f, drive_by_lob, 0.5, 6.15) && f.hits == 0 && f.trapped_frames == 0);
}

TEST(it_backs_out_of_a_pocket_of_mines)
{
    rng source = {277};
    for (int32_t i = 0; i < scenes(40); ++i) {
        open_field(&f, 0);
        f.goal.x = 10;
        for (int32_t k = -1; k <= 1; ++k) { /* round the runner's front, too close together to pass */
            const double angle = 1.2 * k + uniform(&source, -0.1, 0.1);
            const double range = uniform(&source, 1.05, 1.15);
            fire(&f, range * cos(angle), range * sin(angle), 0, 0, 0.6, 0);
        }
        assert_true(run_field(&f, drive_by_lob, 0.5, 4) && f.hits == 0);
    }
}

static bool gun_leads;

/* From the goal, ten times a second. */
static double gun(field *on)
{
    const lob_body *runner = &on->agent.self.body;
    wide way = minus(widen(runner->position), widen(on->goal));
    for (int32_t i = 0; i < 8 && gun_leads; ++i) {
        way = plus(minus(widen(runner->position), widen(on->goal)), widen(runner->velocity), length(way) / 15);
    }
    fire(on, on->goal.x, on->goal.z, (double)(15 * unit(way).x), (double)(15 * unit(way).z), 0.15, 4);
    return 0.1;
}

static double time_to_close(driver_fn *drive, bool leads, int32_t index)
{
    open_field(&f, 0);
    f.goal = lob_v3(30 * cosf((float)index), 0, 30 * sinf((float)index));
    f.next_volleys[0] = 0.1 * index / 7;
    f.emitters[0] = gun;
    f.rival =
        leads ? (rival_tuning){2.23f, 0.03f, 0.3f, 0.17f, 0.99f} : (rival_tuning){2.17f, 0.01f, 0.38f, 0.75f, 2.24f};
    gun_leads = leads;
    run_field(&f, drive, 5, 30);
    return f.time;
}

TEST(it_closes_on_a_gun_that_aims_straight_or_leads)
{
    for (int32_t leads = 0; leads <= 1; ++leads) {
        double slowest[2] = {0, 0};
        int32_t hits[2] = {0, 0};
        for (int32_t i = 0; i < 2 * scenes(20); ++i) {
            slowest[i % 2] =
                fmax(time_to_close(i % 2 == 0 ? drive_by_lob : drive_by_hand, leads, i / 2), slowest[i % 2]);
            hits[i % 2] += f.hits;
        }
        print_message("a gun that %s: lob is within 5 m by %.1f s, with %d hits; by hand by %.1f s, with %d\n",
                      leads ? "leads" : "aims straight", slowest[0], hits[0], slowest[1], hits[1]);
        /* From close by, a gun that leads can lay shots across every way out. */
        assert_at_most(hits[0], leads ? hits[1] / 7 : 0);
        assert_at_most(slowest[0], leads ? 29 : 5.8);
    }
}

TEST(with_its_goal_in_a_fire_it_waits_at_the_edge_until_that_is_out)
{
    rng source = {270};
    for (int32_t i = 0; i < scenes(20); ++i) {
        open_field(&f, 0);
        f.goal.x = 20;
        f.stops_at_goal = f.tells_distance = true;
        const float radius = uniform(&source, 1.5, 9);
        const lob_vec3 centre = shifted(f.goal, level_vector(&source, 0, 0.5), 1);
        fire(&f, centre.x, centre.z, 0, 0, radius, 20);
        run_field(&f, drive_by_lob, 0, 9);
        const lob_vec3 place = f.agent.self.body.position;
        assert_near(distance(widen(place), widen(centre)), radius + 0.6, 0.2);
        run_field(&f, drive_by_lob, 0, 12);
        assert_at_most(distance(widen(f.agent.self.body.position), widen(place)), 0.3);
        assert_true(run_field(&f, drive_by_lob, 0.1, 22.5) && f.hits == 0 && f.trapped_frames == 0);
    }
}

TEST(a_guard_with_a_stop_distance_is_calm_too)
{
    rng source = {271};
    for (int32_t i = 0; i < scenes(40); ++i) {
        open_field(&f, 0);
        f.stops_at_goal = true;
        f.tells_distance = i % 2 == 0;
        const lob_vec3 velocity = level_vector(&source, 1, 4);
        const float radius = i % 4 < 2 ? 0.2f : 2;
        fire(&f, -5 * velocity.x, -5 * velocity.z, velocity.x, velocity.z, radius, 0);
        real run = 0;
        while (f.time < 10) {
            const lob_steering steering = drive_by_lob(&f);
            step_field(&f, &steering);
            run += length(widen(f.agent.self.body.velocity)) * f.dt;
        }
        assert_true(f.hits == 0 && length(widen(f.agent.self.body.position)) < 0.05);
        assert_at_most(run, 2 * 1.3 * (radius + 0.4));
    }
}

static drill runner_before_a_mine(float z)
{
    drill d = plain_drill(30);
    d.agent.wish = d.agent.self.body.velocity = lob_v3(5, 0, 0);
    d.duration = 4;
    d.shots[d.shot_count++] = (lob_projectile){.body.position = {10, 0.9f, z}, .radius = 1};
    return d;
}

TEST(on_the_move_it_heeds_its_preference_and_its_reach)
{
    drill d = runner_before_a_mine(0.05f);
    assert_true(run_drill(&d).end.z < -1.4);
    d.agent.prefer.z = 1;
    assert_true(run_drill(&d).end.z > 1.4);
    d = runner_before_a_mine(0.9f);
    d.agent.prefer.z = 1; /* but not at four times the way */
    assert_true(run_drill(&d).end.z < -0.5);
    d = runner_before_a_mine(0);
    d.agent.reach = 2;
    assert_true(!run_drill(&d).hit && run_drill(&d).end.x > 19 && fabsl(run_drill(&d).end.z) <= 2);
    d.agent.reach = 1;
    const outcome stopped = run_drill(&d);
    assert_true(!stopped.hit && !stopped.was_trapped && stopped.end.x > 7.5 && fabsl(stopped.end.z) <= 1);
}

TEST(seen_from_the_side_it_jumps_flames)
{
    rng source = {272};
    for (int32_t i = 0; i < scenes(30); ++i) {
        drill d = plain_drill(30);
        d.agent.speed = 6;
        d.agent.jump_speed = 5;
        d.agent.margin = 0;
        d.agent.wish = d.agent.self.body.velocity = lob_v3(i == 0 ? 6 : uniform(&source, 3, 6), 0, 0);
        d.is_side_view = true;
        d.horizon = 1.5f;
        d.duration = 6;
        for (int32_t k = 0; k < 2; ++k) {
            d.shots[d.shot_count++] = (lob_projectile){.body.position.x = 10 + 7.5f * (float)k, .radius = 0.4f};
        }
        const outcome o = run_drill(&d);
        assert_true(!o.hit && o.jumped && !o.was_trapped && o.reversals == 0);
        assert_at_most(0.93 * d.agent.wish.x * d.duration, o.end.x);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_crosses_fire_unhurt_and_in_good_time),
        cmocka_unit_test(in_bullet_hell_it_takes_a_seventh_of_the_rivals_hits_with_any_horizon),
        cmocka_unit_test(it_goes_round_a_lone_mine),
        cmocka_unit_test(it_backs_out_of_a_pocket_of_mines),
        cmocka_unit_test(it_closes_on_a_gun_that_aims_straight_or_leads),
        cmocka_unit_test(with_its_goal_in_a_fire_it_waits_at_the_edge_until_that_is_out),
        cmocka_unit_test(a_guard_with_a_stop_distance_is_calm_too),
        cmocka_unit_test(on_the_move_it_heeds_its_preference_and_its_reach),
        cmocka_unit_test(seen_from_the_side_it_jumps_flames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
