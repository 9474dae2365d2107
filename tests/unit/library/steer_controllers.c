/* lob_steer, lob_chase and lob_arrive with the controllers that games have, and in a paused game. */
#include "check.h"
#include "drills.h"
#include "field.h"

#include "../../../src/dodge/mind.h"

static const char *const names[] = {"move towards", "a lerp", "a force", "Quake 3", "Source", "as documented"};

static field f;

static void give_controller(controller_kind kind, rng *source)
{
    f.controller = kind;
    describe_controller(kind, &f.agent);
    if (kind == MOVE_TOWARDS || kind == AS_DOCUMENTED) {
        f.agent.acceleration = log_uniform(source, 10, 80);
        f.agent.braking = one_in(source, 3) ? 0 : log_uniform(source, 5, 100);
        f.agent.damping = kind == AS_DOCUMENTED ? log_uniform(source, 0.5, 0.2 * f.agent.acceleration) : 0;
    }
}

TEST(its_path_passes_through_each_step_of_the_documented_controller)
{
    rng source = {273};
    for (int32_t i = 0; i < scenes(2000); ++i) {
        open_field(&f, 0);
        give_controller(i % 4 == 0 ? MOVE_TOWARDS : AS_DOCUMENTED, &source);
        f.agent.damping *= i % 4 == 1 ? 3 : 1; /* too much for it to reach its speed */
        f.dt = 1 / log_uniform(&source, 60, 240);
        f.agent.self.body.velocity = level_vector(&source, 0, 7);
        f.agent.wish = level_vector(&source, 0.5, one_in(&source, 4) ? 0.5 : 5);
        f.agent.wish = scaled(f.agent.wish, !one_in(&source, 4));
        const lob_steering steering = drive_by_lob(&f);
        lob_leg legs[24];
        const int32_t count = lob_steer_path(&f.agent, &f.mind, legs, COUNT_OF(legs)).count;
        for (int32_t step = 1; (float)step * f.dt < 2; ++step) {
            step_runner(f.controller, &steering, f.dt, &f.agent);
            const lob_vec3 planned = lob_path_at(legs, count, (float)step * f.dt).position;
            assert_at_most(distance(widen(planned), widen(f.agent.self.body.position)), 0.003);
        }
    }
}

typedef struct verdicts {
    int32_t safe, hit_when_safe, hit, dodging_frames, frames_taken_as_late;
} verdicts;

/* A shot is 0.15 to 0.6 s off, as the agent stands, walks or runs. */
static void dodge_a_near_shot(controller_kind kind, bool is_described, rng *source, verdicts *v)
{
    open_field(&f, 0);
    give_controller(kind, source);
    f.agent.damping *= is_described ? 1.0f : 0;
    f.agent.braking *= is_described ? 1.0f : 0;
    const float pace = one_in(source, 3) ? 0 : one_in(source, 2) ? 5 : uniform(source, 1, 5);
    const lob_vec3 wish = level_vector(source, pace, pace);
    const lob_vec3 velocity = level_vector(source, 10, 40);
    const float time = uniform(source, 0.15, 0.6);
    const lob_vec3 start = shifted(shifted(level_vector(source, 0, 0.4), wish, time), velocity, -time);
    fire(&f, start.x, start.z, velocity.x, velocity.z, 0.15, 0);
    f.agent.self.body.velocity = wish;
    bool was_safe = false;
    while (f.time < 0.8 && f.hits == 0) {
        f.agent.wish = wish;
        const lob_steering steering = drive_by_lob(&f);
        lobi_memory memory;
        memcpy(&memory, &f.mind, sizeof memory);
        was_safe = was_safe || steering.status != LOB_TRAPPED;
        v->dodging_frames += steering.status != LOB_NONE;
        v->frames_taken_as_late += steering.status != LOB_NONE && (memory.timing.is_late || memory.timing.substeps > 1);
        step_field(&f, &steering);
    }
    v->safe += was_safe;
    v->hit += f.hits;
    v->hit_when_safe += was_safe && f.hits > 0;
}

TEST(a_safe_verdict_holds_with_each_controller)
{
    for (controller_kind kind = MOVE_TOWARDS; kind <= AS_DOCUMENTED; ++kind) {
        verdicts v[2] = {{0}};
        for (int32_t is_described = 0; is_described <= (kind != AS_DOCUMENTED); ++is_described) {
            rng source = {274};
            for (int32_t i = 0; i < scenes(1000); ++i) {
                dodge_a_near_shot(kind, is_described || kind == AS_DOCUMENTED, &source,
                                  &v[is_described || kind == AS_DOCUMENTED]);
            }
        }
        print_message("%-13s %d of %d safe verdicts end in a hit; without damping and braking, %d of %d\n", names[kind],
                      v[1].hit_when_safe, v[1].safe, v[0].hit_when_safe, v[0].safe);
        assert_true(v[1].safe > scenes(1000) / 2);
        assert_at_most(v[1].hit_when_safe, kind == QUAKE || kind == SOURCE ? 0.003 * v[1].safe : 0);
        assert_at_most(v[1].frames_taken_as_late, 0.002 * v[1].dodging_frames);
        assert_at_most(v[0].frames_taken_as_late, 0.01 * v[0].dodging_frames);
    }
}

TEST(it_crosses_fire_with_each_controller)
{
    rng source = {275};
    for (controller_kind kind = LERP; kind <= SOURCE; ++kind) {
        int32_t hits = 0;
        double time = 0;
        for (int32_t i = 0; i < scenes(15); ++i) {
            open_crossing(&f, (crossing_kind)(i % CROSSING_KINDS), (uint64_t)i, 1.0f / 60);
            give_controller(kind, &source);
            assert_true(run_field(&f, drive_by_lob, 0.5, 20));
            time += f.time / scenes(15);
            hits += f.hits;
        }
        print_message("%-13s %d hits in %d crossings, of %.1f s\n", names[kind], hits, scenes(15), time);
        assert_at_most(time, 9.5);
        assert_int_equal(hits, 0);
    }
}

/* ---- Chasing ---- */

typedef struct pursuit_result {
    real time, estimate;
} pursuit_result;

/* Until it touches the target; or to arrive, from when it stays within 5 cm. */
static pursuit_result pursue(lob_agent agent, lob_leg target, bool arrives, bool is_described)
{
    pursuit_result result = {0, 0};
    for (int32_t step = 0; step < 600; ++step) {
        lob_agent told = agent;
        told.damping *= is_described ? 1.0f : 0;
        told.braking *= is_described ? 1.0f : 0;
        const lob_pursuit way = (arrives ? lob_arrive : lob_chase)(&told, &target, 1, NULL, f.dt);
        result.estimate = step == 0 ? way.time : result.estimate;
        step_runner(f.controller, &(lob_steering){.velocity = way.velocity}, f.dt, &agent);
        target.body.position = shifted(target.body.position, target.body.velocity, f.dt);
        const real gap = distance(widen(agent.self.body.position), widen(target.body.position));
        if (!arrives && gap < 0.4 + target.radius) {
            break;
        }
        result.time = gap > 0.05 ? (step + 2) * (real)f.dt : result.time;
    }
    return result;
}

TEST(a_chase_and_an_arrival_heed_damping_and_braking)
{
    for (int32_t k = 0; k < 2 * (AS_DOCUMENTED + 1); ++k) {
        const bool arrives = k > AS_DOCUMENTED;
        rng source = {276};
        real times[2] = {0, 0};
        real error = 0;
        for (int32_t i = 0; i < scenes(40); ++i) {
            open_field(&f, 0);
            give_controller((controller_kind)(k % (AS_DOCUMENTED + 1)), &source);
            f.agent.self.body.velocity = level_vector(&source, 0, 5);
            const lob_vec3 place = level_vector(&source, 3, 10);
            const lob_leg target = {{place, level_vector(&source, 0, i % 2 == 0 ? 0 : 2.5)}, 0.1f};
            const pursuit_result told = pursue(f.agent, target, arrives, true);
            assert_at_most(told.time, 8);
            times[0] += told.time / scenes(40);
            times[1] += pursue(f.agent, target, arrives, false).time / scenes(40);
            error += fabsl(told.estimate - told.time) / scenes(40);
        }
        print_message("%-13s %s in %.2Lf s, and foresees that to %.2Lf s; without damping and braking, in %.2Lf s\n",
                      names[f.controller], arrives ? "arrives" : "catches", times[0], error, times[1]);
        assert_at_most(times[0], 1.02 * times[1]);
        assert_at_most(error, arrives ? 0.2 : 0.02);
    }
}

/* ---- A paused game ---- */

TEST(with_no_time_passing_the_answer_is_that_for_a_tiny_tick)
{
    open_field(&f, 0);
    fire(&f, 10, 0.1, -20, 0, 0.1, 0);
    f.dt = 0;
    const lob_steering paused = drive_by_lob(&f);
    f.mind = (lob_mind){{0}};
    f.dt = 1e-6f;
    const lob_steering slow = drive_by_lob(&f);
    assert_true(paused.status == LOB_OK && slow.status == LOB_OK && paused.velocity.z < -4);
    assert_at_most(distance(widen(paused.velocity), widen(slow.velocity)), 0.05);
    const lob_leg target = {.body = {{10, 0, 0}, {0, 0, 3}}};
    for (int32_t arrives = 0; arrives <= 1; ++arrives) {
        const lob_pursuit still = (arrives ? lob_arrive : lob_chase)(&f.agent, &target, 1, NULL, 0);
        const lob_pursuit tiny = (arrives ? lob_arrive : lob_chase)(&f.agent, &target, 1, NULL, 1e-6f);
        assert_true(still.status == LOB_OK && still.velocity.x > 3);
        assert_at_most(distance(widen(still.velocity), widen(tiny.velocity)), 0.05);
    }
}

TEST(a_pause_neither_spoils_a_dodge_nor_runs_down_a_reaction)
{
    for (int32_t i = 0; i < scenes(20); ++i) {
        open_crossing(&f, (crossing_kind)(i % CROSSING_KINDS), (uint64_t)i, 1.0f / 60);
        while (f.time < 6) {
            for (int32_t pause = f.frames % 50 == 0 ? 20 : 0; pause > 0; --pause) {
                f.dt = 0;
                drive_by_lob(&f);
            }
            f.dt = i % 2 == 0 ? 1.0f / 60 : uniform(&f.source, 0.011, 0.022);
            const lob_steering steering = drive_by_lob(&f);
            step_field(&f, &steering);
        }
        assert_true(f.hits == 0 && f.agent.self.body.position.x > 22);
    }
    open_field(&f, 0);
    fire(&f, 10, 0, -20, 0, 0.1, 0);
    f.agent.reaction = 0.1f;
    f.dt = 0;
    for (int32_t i = 0; i < 1000; ++i) {
        assert_int_equal(drive_by_lob(&f).status, LOB_NONE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_path_passes_through_each_step_of_the_documented_controller),
        cmocka_unit_test(a_safe_verdict_holds_with_each_controller),
        cmocka_unit_test(it_crosses_fire_with_each_controller),
        cmocka_unit_test(a_chase_and_an_arrival_heed_damping_and_braking),
        cmocka_unit_test(with_no_time_passing_the_answer_is_that_for_a_tiny_tick),
        cmocka_unit_test(a_pause_neither_spoils_a_dodge_nor_runs_down_a_reaction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
