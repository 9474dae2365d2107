/* lob_aim_batch, and the kernel that it shares with lob_aim: against long double, and against the contact search. */
#include "../../../src/aim/batch.h"
#include "../../../src/aim/closed_form.h"
#include "check.h"
#include "oracle.h"

enum { PAIRS = 1000 };

static lob_launcher guns[PAIRS];
static lob_body targets[PAIRS];
static lob_shot shots[PAIRS];

static void spoil(rng *source, lob_launcher *gun, lob_body *target)
{
    const float values[] = {NAN, INFINITY, -INFINITY, -1, -0.0f, 1e-30f, 1e30f, any_float(source)};
    const size_t field = (size_t)random_below(source, (sizeof *gun + sizeof *target) / sizeof(float)) * sizeof(float);
    char *place = field < sizeof *gun ? (char *)gun + field : (char *)target + field - sizeof *gun;
    memcpy(place, &values[random_below(source, COUNT_OF(values))], sizeof(float));
}

/* From well within reach to well beyond it, in any units. */
static void draw_pair(rng *source, double metre, lob_launcher *gun, lob_body *target)
{
    *gun = (lob_launcher){.speed = uniform(source, 10 * metre, 80 * metre)};
    gun->position = in_cube(source, one_in(source, 2) ? 0 : 100 * metre);
    gun->acceleration.y = one_in(source, 5) ? 0 : (float)(-9.81 * metre);
    gun->physics = lob_physics_drag(one_in(source, 2) ? 0 : uniform(source, 0, 0.5));
    gun->velocity = in_cube(source, 10 * metre);
    gun->inherit = one_in(source, 2) ? 0 : uniform(source, 0, 1);
    gun->barrel = one_in(source, 2) ? 0 : uniform(source, 0, 4 * metre);
    gun->lifetime = one_in(source, 4) ? uniform(source, 0, 3) : 0;
    gun->arc = one_in(source, 8) ? LOB_ARC_SOONEST : LOB_ARC_LOW;
    *target =
        (lob_body){.position = shifted(gun->position, of_length(source, log_uniform(source, 1, 600), false), metre)};
    target->velocity = of_length_between(source, 0, (one_in(source, 4) ? 100 : 10) * metre, false);
    target->acceleration = in_cube(source, one_in(source, 4) ? 10 * metre : 0);
}

/* For good input, without the kernel. */
static lob_shot by_search(const lob_launcher *gun, const lob_body *target)
{
    const lobi_leg leg = lobi_body_leg(target);
    const lobi_path path = lobi_path_of(&leg, 1);
    const lobi_launch launch = lobi_launch_of(gun);
    return lobi_solve(&launch, &path, (lobi_arc){.kind = LOB_ARC_LOW});
}

/* Returns the share of the promise that it uses. */
static real check_shot(const lob_launcher *gun, const lob_body *target, const lob_shot *shot)
{
    const lob_body fired = {shot->origin, shot->velocity, gun->acceleration, gun->physics};
    const real size = exact_size(&fired, shot->time) + exact_size(target, shot->time);
    const wide muzzle_velocity = plus(widen(shot->velocity), widen(gun->velocity), -gun->inherit);
    assert_at_most(distance(widen(shot->point), exact_position(target, shot->time)), size / (1 << 22));
    assert_near(length(widen(shot->direction)), 1, 1e-6);
    if (shot->time > 0) {
        assert_at_most(distance(muzzle_velocity, times(widen(shot->direction), gun->speed)), 1e-6 * gun->speed);
        assert_at_most(distance(widen(shot->origin), plus(widen(gun->position), widen(shot->direction), gun->barrel)),
                       size / (1 << 22));
    }
    return distance(exact_position(&fired, shot->time), exact_position(target, shot->time)) * (1 << 22) / size;
}

static real check_pair(const lob_launcher *gun, const lob_body *target, const lob_shot *shot)
{
    const lob_shot single = lob_aim(gun, target);
    const lob_shot searched = by_search(gun, target);
    assert_int_equal(shot->status, searched.status);
    assert_int_equal(single.status, searched.status);
    if (shot->status == LOB_OUT_OF_REACH) {
        assert_memory_equal(shot, &(lob_shot){.status = LOB_OUT_OF_REACH}, sizeof *shot);
        const lob_body fired = {single.origin, single.velocity, gun->acceleration, gun->physics};
        const real size = exact_size(&fired, single.time) + exact_size(target, single.time);
        assert_near(single.miss, distance(exact_position(&fired, single.time), exact_position(target, single.time)),
                    1e-6 * size);
        assert_at_most(single.miss, searched.miss + 1e-6 * size);
        return 0;
    }
    assert_near(shot->time, searched.time, 1e-4 * searched.time);
    return fmaxl(check_shot(gun, target, shot), check_shot(gun, target, &single));
}

TEST(it_keeps_the_promise_and_the_verdicts_of_the_search)
{
    rng source = {41};
    real worst = 0;
    int32_t met = 0;
    for (int32_t round = 0; round < scenes(100); ++round) {
        for (int32_t i = 0; i < PAIRS; ++i) {
            draw_pair(&source, round % 2 == 0 ? 1 : log_uniform(&source, 1e-6, 1e6), &guns[i], &targets[i]);
        }
        assert_int_equal(lob_aim_batch(guns, PAIRS, targets, PAIRS, shots), LOB_OK);
        for (int32_t i = 0; i < PAIRS; ++i) {
            worst = fmaxl(worst, check_pair(&guns[i], &targets[i], &shots[i]));
            met += shots[i].status == LOB_OK;
        }
    }
    print_message("%d of %d met, using at most %.0Lf%% of the promise\n", met, PAIRS * scenes(100), 100 * worst);
    assert_at_most(worst, 1);
    assert_true(met > 500 * scenes(100) && met < 900 * scenes(100));
}

static void draw_mixed_pairs(rng *source)
{
    const bool vacuum = one_in(source, 2);
    for (int32_t i = 0; i < PAIRS; ++i) {
        draw_pair(source, 1, &guns[i], &targets[i]);
        guns[i].physics = vacuum ? lob_physics_drag(0) : guns[i].physics;
        guns[i].physics = one_in(source, 50) ? lob_physics_godot(0.02f, uniform(source, 0, 0.3)) : guns[i].physics;
        guns[i].arc = one_in(source, 20) ? random_below(source, 9) : guns[i].arc;
        if (one_in(source, 3)) {
            spoil(source, &guns[i], &targets[i]);
        }
    }
}

TEST(a_bad_or_unusual_pair_gets_the_status_of_the_search)
{
    rng source = {42};
    for (int32_t round = 0; round < scenes(30); ++round) {
        draw_mixed_pairs(&source);
        assert_int_equal(lob_aim_batch(guns, PAIRS, targets, PAIRS, shots), LOB_OK);
        for (int32_t i = 0; i < PAIRS; ++i) {
            assert_int_equal(shots[i].status, lob_aim(&guns[i], &targets[i]).status);
            const lob_status searched = lobi_first_error(lobi_check_aim(&guns[i]), lobi_check_body(&targets[i]));
            assert_int_equal(shots[i].status < 0 ? shots[i].status : 0, searched < 0 ? searched : 0);
        }
    }
}

TEST(bits_depend_on_neither_back_end_nor_place_nor_neighbours)
{
    static lob_shot again[PAIRS + 1];
    rng source = {43};
    for (int32_t round = 0; round < scenes(10); ++round) {
        draw_mixed_pairs(&source);
        lob_aim_batch(guns, PAIRS, targets, PAIRS, shots);
        for (int32_t back_end = 0; back_end <= lobi_best_back_end(); ++back_end) {
            const int32_t first = random_below(&source, 40);
            const int32_t count = PAIRS - first - random_below(&source, 40);
            again[count].status = LOB_TRAPPED;
            lobi_aim_batch(back_end, guns + first, count, targets + first, count, again);
            assert_memory_equal(again, shots + first, (size_t)count * sizeof *again);
            assert_int_equal(again[count].status, LOB_TRAPPED);
        }
        lob_aim_batch(guns, 1, targets, PAIRS, again);
        for (int32_t i = 0; i < PAIRS; i += 7) {
            lob_shot alone[2];
            lob_aim_batch(&guns[i], 1, &targets[i], 1, &alone[0]);
            lob_aim_batch(guns, 1, &targets[i], 1, &alone[1]);
            assert_memory_equal(&alone[0], &shots[i], sizeof *alone);
            assert_memory_equal(&alone[1], &again[i], sizeof *alone);
        }
    }
}

/* After 4 s the shot has gone 132 m, and the target is that far from the falling wavefront's centre. */
TEST(a_meeting_that_barely_happens_is_left_to_the_search)
{
    guns[0] = (lob_launcher){.speed = 33, .acceleration.y = -10};
    targets[0] = (lob_body){.position = {-40, 20, 0}, .velocity = {-13, -13, 0}, .acceleration = {-5, -6, 0}};
    lob_aim_batch(guns, 1, targets, 1, shots);
    assert_near(shots[0].time, 4, 1e-3);
}

TEST(counts_and_arrays_are_checked)
{
    assert_int_equal(lob_aim_batch(NULL, 0, NULL, 0, NULL), LOB_OK);
    assert_int_equal(lob_aim_batch(NULL, 1, NULL, 0, NULL), LOB_OK);
    assert_int_equal(lob_aim_batch(guns, 2, targets, 3, shots), LOB_BAD_ARGUMENT);
    assert_int_equal(lob_aim_batch(guns, 0, targets, 3, shots), LOB_BAD_ARGUMENT);
    assert_int_equal(lob_aim_batch(NULL, 1, targets, 3, shots), LOB_BAD_ARGUMENT);
    assert_int_equal(lob_aim_batch(guns, 1, NULL, 3, shots), LOB_BAD_ARGUMENT);
    assert_int_equal(lob_aim_batch(guns, 1, targets, 3, NULL), LOB_BAD_ARGUMENT);
    assert_int_equal(lob_aim_batch(guns, 1, targets, -1, shots), LOB_NEGATIVE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_the_promise_and_the_verdicts_of_the_search),
        cmocka_unit_test(a_bad_or_unusual_pair_gets_the_status_of_the_search),
        cmocka_unit_test(bits_depend_on_neither_back_end_nor_place_nor_neighbours),
        cmocka_unit_test(a_meeting_that_barely_happens_is_left_to_the_search),
        cmocka_unit_test(counts_and_arrays_are_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
