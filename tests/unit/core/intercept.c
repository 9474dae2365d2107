#include "check.h"
#include "oracle.h"

#include <lob/core.h>

static const lob_vec3 zero = {0, 0, 0};

TEST(flight_time_is_not_taken_from_present_range)
{
    const lob_shot shot = lob_intercept(zero, 20, lob_v3(100, 0, 0), lob_v3(-10, 10, 0));
    assert_int_equal(shot.status, LOB_OK);
    assert_near(shot.time, 3.660254, 1e-6);
    assert_vec(shot.point, 63.39746f, 36.60254f, 0, 1e-5);
}

TEST(equal_speeds_meet_head_on)
{
    assert_true(lob_intercept(zero, 10, lob_v3(100, 0, 0), lob_v3(-10, 0, 0)).time == 5);
}

TEST(no_success_without_a_solution)
{
    const lob_vec3 escapes[] = {{10, 0, 0}, {0, 10, 0}, {0, 20, 0}, {9.9999995f, 0.001f, 0}};
    for (int32_t i = 0; i < COUNT_OF(escapes); ++i) {
        const lob_shot shot = lob_intercept(zero, 10, lob_v3(100, 0, 0), escapes[i]);
        assert_int_equal(shot.status, LOB_OUT_OF_REACH);
        assert_true(shot.time == 0 && shot.miss == 100);
        assert_vec(shot.direction, 1, 0, 0, 0);
        assert_vec(shot.velocity, 10, 0, 0, 0);
    }
}

TEST(edge_speeds_and_ranges)
{
    const lob_shot dropped = lob_intercept(zero, 0, lob_v3(3, 6, 9), lob_v3(-1, -2, -3));
    assert_int_equal(dropped.status, LOB_OK);
    assert_near(dropped.time, 3, 1e-6);
    const lob_shot beam = lob_intercept(zero, INFINITY, lob_v3(0, 5, 0), lob_v3(9, 0, 0));
    assert_true(beam.status == LOB_OK && beam.time == 0 && beam.velocity.y == LOB_FOREVER);
    const lob_shot on_top = lob_intercept(zero, 5, zero, lob_v3(9, 0, 0));
    assert_true(on_top.status == LOB_OK && on_top.time == 0 && on_top.direction.x == 1);
    assert_int_equal(lob_intercept(zero, 1e-30f, lob_v3(1e30f, 0, 0), zero).status, LOB_OUT_OF_REACH);
    assert_int_equal(lob_intercept(zero, 2e38f, lob_v3(3e38f, 0, 0), lob_v3(1e38f, 0, 0)).status, LOB_OUT_OF_REACH);
}

TEST(bad_input_is_named)
{
    assert_refused(lob_intercept(zero, -1, lob_v3(1, 0, 0), zero), LOB_NEGATIVE);
    assert_refused(lob_intercept(zero, NAN, lob_v3(1, 0, 0), zero), LOB_NOT_FINITE);
    assert_refused(lob_intercept(zero, -INFINITY, lob_v3(1, 0, 0), zero), LOB_NOT_FINITE);
    assert_refused(lob_intercept(lob_v3(0, NAN, 0), 1, zero, zero), LOB_NOT_FINITE);
    assert_refused(lob_intercept(zero, 1, lob_v3(0, 0, INFINITY), zero), LOB_NOT_FINITE);
    assert_refused(lob_intercept(zero, 1, lob_v3(1, 0, 0), lob_v3(-INFINITY, 0, 0)), LOB_NOT_FINITE);
}

/* By the sine rule: the shot matches the target's sideways speed, and closes with what is left. */
static real exact_meeting(wide offset, wide velocity, real speed)
{
    const wide sideways = cross(unit(offset), velocity);
    const real closing = sqrtl(speed * speed - dot(sideways, sideways)) - dot(unit(offset), velocity);
    return closing > 0 ? length(offset) / closing : INFINITY;
}

static void check_lead(lob_vec3 origin, float speed, const lob_body *target)
{
    const lob_shot shot = lob_intercept(origin, speed, target->position, target->velocity);
    const wide offset = minus(widen(target->position), widen(origin));
    const real meeting = exact_meeting(offset, widen(target->velocity), speed);
    assert_near(length(widen(shot.direction)), 1, 2e-7);
    if (meeting * (speed + length(widen(target->velocity))) < 0x1p22L * length(offset)) {
        assert_int_equal(shot.status, LOB_OK);
        assert_near(shot.time / meeting, 1, 1e-4); /* the earlier root; at a graze, time is ill-conditioned */
    }
    if (shot.status == LOB_OK) {
        const lob_body fired = {.position = shot.origin, .velocity = shot.velocity};
        const real size = exact_size(&fired, shot.time) + exact_size(target, shot.time);
        assert_at_most(distance(exact_position(&fired, shot.time), exact_position(target, shot.time)), 0x1p-22L * size);
        assert_at_most(distance(widen(shot.point), exact_position(target, shot.time)), 0x1p-22L * size);
        assert_near(length(widen(shot.velocity)), speed, 2e-7 * speed);
    }
}

TEST(every_meeting_is_found_in_any_units)
{
    rng source = {2};
    for (int32_t i = 0; i < scenes(100000); ++i) {
        const double metre = log_uniform(&source, 1e-15, 1e15);
        const double pace = metre / log_uniform(&source, 1e-15, 1e15);
        const lob_vec3 origin = in_cube(&source, 100 * metre);
        lob_body target = {.position = in_cube(&source, 100 * metre)};
        target.velocity = of_length_between(&source, 0, 100 * pace, false);
        const real grazing = length(cross(unit(minus(widen(target.position), widen(origin))), widen(target.velocity)));
        check_lead(origin, uniform(&source, 0, 100 * pace), &target);
        check_lead(origin, (float)length(widen(target.velocity)), &target);
        check_lead(origin, (float)grazing, &target);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flight_time_is_not_taken_from_present_range),
        cmocka_unit_test(equal_speeds_meet_head_on),
        cmocka_unit_test(no_success_without_a_solution),
        cmocka_unit_test(edge_speeds_and_ranges),
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(every_meeting_is_found_in_any_units),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
