#include "check.h"
#include "oracle.h"

#include <lob/lob.h>

static lob_body any_body(rng *source, double drag)
{
    lob_body body = {.position = in_cube(source, 30)};
    body.velocity = in_cube(source, 30);
    body.acceleration = in_cube(source, one_in(source, 3) ? 0 : 10);
    body.physics = lob_physics_drag(one_in(source, 3) ? 0 : uniform(source, 0, drag));
    return body;
}

static void take_snapshots(rng *source, const lob_body *body, double noise, lob_waypoint *snapshots, int32_t count)
{
    float time = -0.1f;
    for (int32_t i = count - 1; i >= 0; --i) {
        snapshots[i] = (lob_waypoint){time, narrow(plus(exact_position(body, time), widen(in_cube(source, noise)), 1))};
        time -= uniform(source, 0.02, 0.1);
    }
}

TEST(uneven_snapshots_give_back_the_motion)
{
    rng source = {40};
    for (int32_t i = 0; i < scenes(2000); ++i) {
        const lob_body body = any_body(&source, 0);
        lob_waypoint snapshots[12];
        take_snapshots(&source, &body, 0, snapshots, COUNT_OF(snapshots));
        const lob_motion motion = lob_estimate(snapshots, COUNT_OF(snapshots), LOB_FIT_QUADRATIC);
        assert_int_equal(motion.status, LOB_OK);
        assert_at_most(distance(widen(motion.body.position), widen(body.position)), 1e-4);
        assert_at_most(distance(widen(motion.body.velocity), widen(body.velocity)), 2e-4);
        assert_at_most(distance(widen(motion.body.acceleration), widen(body.acceleration)), 1e-3);
    }
}

TEST(a_linear_fit_is_far_steadier_than_the_last_difference)
{
    rng source = {41};
    real fitted = 0;
    real differenced = 0;
    for (int32_t i = 0; i < 1000; ++i) {
        const lob_body body = {.velocity = in_cube(&source, 8)};
        lob_waypoint s[10];
        take_snapshots(&source, &body, 0.05, s, 10);
        const lob_motion motion = lob_estimate(s, 10, LOB_FIT_LINEAR);
        assert_vec(motion.body.acceleration, 0, 0, 0, 0);
        fitted += distance(widen(motion.body.velocity), widen(body.velocity));
        differenced += distance(times(minus(widen(s[9].position), widen(s[8].position)), 1 / (s[9].time - s[8].time)),
                                widen(body.velocity));
    }
    assert_at_most(fitted, differenced / 10);
}

TEST(few_snapshots_show_what_they_can)
{
    const lob_waypoint s[] = {{-2, {1, 0, 0}}, {-2, {3, 0, 0}}, {-1, {5, 0, 0}}, {-3, {0, 0, 0}}};
    assert_refused(lob_estimate(NULL, 0, LOB_FIT_LINEAR), LOB_NONE);
    assert_vec(lob_estimate(s, 2, LOB_FIT_QUADRATIC).body.position, 2, 0, 0, 0);
    assert_vec(lob_estimate(s, 2, LOB_FIT_QUADRATIC).body.velocity, 0, 0, 0, 0);
    assert_vec(lob_estimate(s, 3, LOB_FIT_QUADRATIC).body.position, 8, 0, 0, 0);
    assert_refused(lob_estimate(s, 4, LOB_FIT_LINEAR), LOB_BAD_ARGUMENT);
    assert_refused(lob_estimate(s, 3, 2), LOB_BAD_ARGUMENT);
    assert_refused(lob_estimate(NULL, 3, LOB_FIT_LINEAR), LOB_BAD_ARGUMENT);
    assert_refused(lob_estimate(&(lob_waypoint){.time = NAN}, 1, LOB_FIT_LINEAR), LOB_NOT_FINITE);
}

TEST(a_trace_keeps_its_chords_within_tolerance)
{
    rng source = {42};
    for (int32_t i = 0; i < scenes(500); ++i) {
        const lob_body body = any_body(&source, 2);
        lob_waypoint points[256];
        const lob_list list = lob_trace(&body, 3, 0.02f, points, COUNT_OF(points));
        assert_true(list.count == list.total && list.total == lob_trace(&body, 3, 0.02f, NULL, 0).total);
        assert_true(points[0].time == 0 && points[list.count - 1].time == 3);
        for (int32_t k = 1; k < list.count; ++k) {
            const wide middle = times(plus(widen(points[k - 1].position), widen(points[k].position), 1), 0.5);
            assert_at_most(distance(middle, exact_position(&body, (points[k - 1].time + points[k].time) / 2)), 0.0201);
        }
    }
}

TEST(a_trace_uses_no_more_points_than_it_needs_or_has)
{
    const lob_body drop = {.acceleration = {0, -8, 0}};
    lob_waypoint points[3];
    const lob_list list = lob_trace(&drop, 4, 0.25f, points, 3);
    assert_true(list.status == LOB_OK && list.count == 3 && list.total == 9);
    assert_vec(points[2].position, 0, -64, 0, 0);
    assert_int_equal(lob_trace(&drop, 4, 0, points, 1).total, INT32_MAX);
    assert_int_equal(lob_trace(&(lob_body){.velocity = {1, 0, 0}}, 4, 0, points, 3).count, 2);
    assert_refused(lob_trace(&drop, -1, 1, points, 3), LOB_NEGATIVE);
    assert_refused(lob_trace(&drop, 1, NAN, points, 3), LOB_NOT_FINITE);
    assert_refused(lob_trace(&drop, 1, 1, NULL, 3), LOB_BAD_ARGUMENT);
}

static void check_approach(const lob_body *a, const lob_body *b, float horizon)
{
    const lob_approach approach = lob_closest_approach(a, b, horizon);
    const lob_projectile first = {.body = *a};
    const lob_collider second = {.body = *b};
    const real tolerance = 0x1p-20L * (exact_size(a, approach.time) + exact_size(b, approach.time));
    assert_int_equal(approach.status, LOB_OK);
    assert_at_most(approach.time, horizon);
    assert_near(approach.distance, exact_gap(&first, &second, approach.time), tolerance);
    assert_at_most(approach.distance, least_gap(&first, &second, fminf(horizon, 30)) + tolerance);
}

TEST(the_closest_approach_is_the_least_of_all_dips)
{
    rng source = {43};
    for (int32_t i = 0; i < scenes(6000); ++i) {
        const lob_body a = any_body(&source, 3);
        lob_body b = any_body(&source, 3);
        b.acceleration = i % 3 == 0 ? a.acceleration : b.acceleration;
        check_approach(&a, &b, i % 2 == 0 ? LOB_FOREVER : uniform(&source, 0, 10));
    }
}

TEST(closest_approach_edge_cases)
{
    const lob_body still = {0};
    const lob_body passing = {.position = {-10, 3, 0}, .velocity = {5, 0, 0}};
    assert_true(lob_closest_approach(&passing, &still, INFINITY).time == 2);
    assert_true(lob_closest_approach(&passing, &still, INFINITY).distance == 3);
    assert_true(lob_closest_approach(&passing, &passing, 9).time == 0);
    const lob_body up_and_down = {.position = {1, -15, 0}, .velocity = {0, 20, 0}, .acceleration = {0, -10, 0}};
    assert_near(lob_closest_approach(&up_and_down, &still, 9).time, 1, 1e-6);
    const lob_body sliding = {.position = {-10, 0, 0}, .velocity = {4, 0, 0}, .physics = lob_physics_drag(1)};
    assert_near(lob_closest_approach(&sliding, &still, LOB_FOREVER).distance, 6, 1e-6);
    assert_at_most(lob_closest_approach(&sliding, &still, LOB_FOREVER).time, 100);
    assert_refused(lob_closest_approach(&still, NULL, 1), LOB_BAD_ARGUMENT);
    assert_refused(lob_closest_approach(&still, &still, -1), LOB_NEGATIVE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uneven_snapshots_give_back_the_motion),
        cmocka_unit_test(a_linear_fit_is_far_steadier_than_the_last_difference),
        cmocka_unit_test(few_snapshots_show_what_they_can),
        cmocka_unit_test(a_trace_keeps_its_chords_within_tolerance),
        cmocka_unit_test(a_trace_uses_no_more_points_than_it_needs_or_has),
        cmocka_unit_test(the_closest_approach_is_the_least_of_all_dips),
        cmocka_unit_test(closest_approach_edge_cases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
