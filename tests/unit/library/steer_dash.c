/* The dash, in closed loops, against a brute force over held inputs. */
#include "check.h"
#include "drills.h"
#include "field.h"

enum { DIRECTIONS = 24 };

static field f;

/* Celeste's: 2.7 times its run, for 0.15 s. */
static const lob_dash quick_dash = {.speed = 13.5f, .duration = 0.15f};

static const lob_dash roll = {.speed = 8, .duration = 0.4f, .invulnerable = 0.3f};

/* For long enough that outrunning a wall of shots does not count. */
static bool survives(lob_vec3 velocity, int32_t hold, int32_t dash, float room)
{
    static field trial;
    open_field(&trial, 0);
    trial.agent = f.agent;
    trial.agent.self.shape.radius += room;
    trial.count = f.count;
    memcpy(trial.bullets, f.bullets, (size_t)f.count * sizeof *f.bullets);
    for (int32_t frame = 0; trial.time < (f.count > 1 ? 3 : 1.3) && trial.hits == 0; ++frame) {
        const bool moves = frame >= dash && frame < hold + dash + (dash < 0);
        step_field(&trial, &(lob_steering){.velocity = scaled(velocity, moves), .dash = frame == dash});
    }
    return trial.hits == 0;
}

static bool can_survive(bool dashes, float room)
{
    const int32_t holds[] = {999, 20, 10};
    bool found = false;
    for (int32_t i = 0; i < DIRECTIONS * 3 && !found; ++i) {
        const int32_t direction = i / 3;
        const float angle = 6.2831853f * (float)direction / DIRECTIONS;
        for (int32_t dash = dashes ? 0 : -1; dash < (dashes ? 60 : 0) && !found; dash += i % 9 == 0 ? 3 : 60) {
            found = survives(lob_v3(5 * cosf(angle), 0, 5 * sinf(angle)), holds[i % 3], dash, room);
        }
    }
    return found;
}

static void add_blast(rng *source)
{
    const float time = uniform(source, 0.2, 0.9);
    const lob_vec3 centre = level_vector(source, 0, 1);
    const float radius = uniform(source, 0.6, 1.4) * 5 * time + 0.5f;
    *fire(&f, 0, 0, 0, 0, 0, 0) = lob_blast(centre, radius, time);
}

static void add_near_shot(rng *source)
{
    const lob_vec3 velocity = level_vector(source, 15, 40);
    const lob_vec3 start = shifted(level_vector(source, 0, 0.3), velocity, -uniform(source, 0.1, 0.35));
    fire(&f, start.x, start.z, velocity.x, velocity.z, uniform(source, 0.1, 0.6), 0);
}

/* It is too wide to get round. */
static void add_wall_of_shots(rng *source)
{
    const wide velocity = widen(level_vector(source, 8, 20));
    const wide across = unit(cross(velocity, (wide){0, 1, 0}));
    const float time = uniform(source, 0.15, 0.9);
    for (int32_t i = -20; i <= 20; ++i) {
        const lob_vec3 start = narrow(plus(times(velocity, -time), across, 0.8L * i));
        fire(&f, start.x, start.z, (double)velocity.x, (double)velocity.z, 0.2, 0);
    }
}

static void judge(const char *name, void (*add_threat)(rng *), lob_dash dash, int32_t count)
{
    rng source = {277};
    int32_t needs = 0;
    int32_t saved = 0;
    int32_t steps = 0;
    int32_t needless = 0;
    for (int32_t i = 0; i < count; ++i) {
        open_field(&f, 0);
        f.agent.dash = dash;
        f.agent.dash.wait = i % 4 == 3 ? uniform(&source, 0, 0.3) : 0;
        f.stops_at_goal = true;
        add_threat(&source);
        /* A blast is dodged with a tick to spare, in which the runner goes 8 cm. */
        const bool step_will_do = can_survive(false, 0.1f);
        const bool needs_dash = !step_will_do && !can_survive(false, 0) && can_survive(true, 0.1f);
        run_field(&f, drive_by_lob, 0, 3);
        assert_true(f.hits == 0 || f.trapped_frames > 0);
        needs += needs_dash;
        saved += needs_dash && f.hits == 0;
        steps += step_will_do;
        needless += step_will_do && (f.dashes > 0 || f.hits > 0);
    }
    print_message("%-24s only a dash escapes %d, and lob %d of those; a step escapes %d, and lob dashes in %d\n", name,
                  needs, saved, steps, needless);
    assert_true(needs >= count / 8 && saved == needs && needless == 0);
}

TEST(it_dashes_where_only_that_escapes)
{
    judge("a blast", add_blast, quick_dash, scenes(80));
    judge("a near shot", add_near_shot, quick_dash, scenes(80));
}

TEST(it_rolls_through_what_it_cannot_get_round)
{
    judge("a wall of shots", add_wall_of_shots, roll, scenes(20));
    judge("a blast, with a roll", add_blast, roll, scenes(60));
    judge("safe beyond its roll", add_wall_of_shots, (lob_dash){8, 0.05f, .invulnerable = 0.3f}, scenes(12));
}

TEST(it_rolls_through_a_line_of_fire_to_get_on)
{
    open_field(&f, 0);
    f.goal.x = 20;
    f.agent.dash = roll;
    f.agent.reach = 3;
    for (int32_t i = -20; i <= 20; ++i) {
        fire(&f, 10, 0.5 * i, 0, 0, 0.3, 0);
    }
    assert_true(run_field(&f, drive_by_lob, 0.5, 4.5) && f.hits == 0 && f.dashes == 1 && f.trapped_frames == 0);
}

TEST(it_crosses_fire_without_its_dash)
{
    for (int32_t i = 0; i < scenes(15); ++i) {
        open_crossing(&f, (crossing_kind)(i % CROSSING_KINDS), (uint64_t)i, 1.0f / 60);
        f.agent.dash = roll;
        assert_true(run_field(&f, drive_by_lob, 0.5, 11) && f.hits == 0 && f.dashes == 0);
    }
}

TEST(a_dash_that_the_game_refuses_is_not_counted_on)
{
    open_field(&f, 0);
    f.agent.dash = quick_dash;
    fire(&f, 3, 0, -20, 0, 0.5, 0);
    const lob_steering steering = drive_by_lob(&f);
    assert_true(steering.status == LOB_OK && steering.dash && fabsf(steering.velocity.z) > 1);
    f.agent.dash.wait = LOB_FOREVER;
    const lob_steering refused = drive_by_lob(&f);
    assert_true(refused.status == LOB_TRAPPED && !refused.dash);
    f.agent.dash.wait = 0;
    f.agent.vehicle = (lob_vehicle){.turn_rate = 1, .heading.z = 1};
    assert_true(!drive_by_lob(&f).dash);
}

/* Returns how far from the middle of a walkway an agent comes to rest after a blast. Its dash is ready just in time. */
static float rest_after(lob_projectile blast, int32_t *dashes)
{
    const float dt = 1.0f / 60;
    const lob_collider floor = {.body.position.y = -1.4f, .shape.half_extents = {60, 1, 2.3f}};
    lob_agent agent = {.self = {{.acceleration.y = -9.81f}, lob_sphere(0.4f)},
                       .up.y = 1,
                       .speed = 5,
                       .acceleration = 50,
                       .damping = 7,
                       .braking = 3,
                       .dash = {14.5f, 0.25f, .wait = 0.25f}};
    lob_mind mind = {{0}};
    for (int32_t frame = 0; frame < 90; ++frame, blast.delay -= dt) {
        char memory[4096];
        lob_scan scan;
        lob_scan_build(&scan, memory, sizeof memory, &blast, blast.delay > 0, 1.5f);
        const lob_steering steering = lob_steer(&agent, &mind, &scan, NULL, &(lob_world){.solids = &floor, 1}, dt);
        *dashes += steering.dash;
        step_runner(AS_DOCUMENTED, &steering, dt, &agent);
    }
    return fabsf(agent.self.body.position.z);
}

TEST(it_brakes_after_a_dash_that_would_coast_over_a_ledge)
{
    rng source = {275};
    int32_t dashes = 0;
    for (int32_t i = 0; i < scenes(100); ++i) {
        const lob_vec3 place = lob_v3(uniform(&source, -0.5, 0.5), -0.4f, uniform(&source, 1.5, 2.2));
        assert_at_most(rest_after(lob_blast(place, 3.3f, uniform(&source, 0.29, 0.4)), &dashes), 2.3);
    }
    assert_true(dashes > scenes(10));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_dashes_where_only_that_escapes),
        cmocka_unit_test(it_rolls_through_what_it_cannot_get_round),
        cmocka_unit_test(it_rolls_through_a_line_of_fire_to_get_on),
        cmocka_unit_test(it_crosses_fire_without_its_dash),
        cmocka_unit_test(it_brakes_after_a_dash_that_would_coast_over_a_ledge),
        cmocka_unit_test(a_dash_that_the_game_refuses_is_not_counted_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
