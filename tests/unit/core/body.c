#include "check.h"
#include "oracle.h"

#include <lob/core.h>

TEST(advance_follows_the_textbook_at_any_drag)
{
    rng source = {3};
    for (int32_t i = 0; i < scenes(50000); ++i) {
        lob_body body = {.position = in_cube(&source, 50)};
        body.velocity = in_cube(&source, 50);
        body.acceleration = in_cube(&source, 10);
        body.physics = lob_physics_drag(one_in(&source, 8) ? 0 : log_uniform(&source, 1e-12, 40));
        const float time = uniform(&source, -1, 10);
        const lob_body later = lob_advance(&body, time);
        const wide velocity = exact_velocity(&body, time);
        assert_at_most(distance(widen(later.position), exact_position(&body, time)),
                       0x1p-23L * exact_size(&body, time));
        assert_at_most(distance(widen(later.velocity), velocity), 0x1p-23L * length(velocity));
    }
}

TEST(the_decay_is_good_to_nearly_a_double)
{
    rng source = {4};
    for (int32_t i = 0; i < scenes(50000); ++i) {
        const double x = uniform(&source, -100, 100);
        assert_near(lobi_exp(x) / expl(x), 1, 0x1p-50);
        const lob_body body = {.acceleration = {1, 0, 0}, .physics = lob_physics_drag(uniform(&source, 0.1, 3))};
        assert_near(lobi_decay_after(body.physics.drag, 1).fall / exact_position(&body, 1).x, 1, 0x1p-47);
    }
}

TEST(advance_saturates)
{
    const lob_body falling = {.velocity = {2, 0, 0}, .acceleration = {0, -10, 0}};
    assert_vec(lob_advance(&falling, INFINITY).position, FLT_MAX, -FLT_MAX, 0, 0);
    const lob_body sliding = {.velocity = {2, 0, 0}, .physics = lob_physics_drag(0.5f)};
    assert_vec(lob_advance(&sliding, LOB_FOREVER).position, 4, 0, 0, 0);
    assert_vec(lob_advance(&sliding, -LOB_FOREVER).position, -FLT_MAX, 0, 0, 0);
}

static lob_status status_after(const lob_body *body, float time)
{
    const lob_body later = lob_advance(body, time);
    assert_true(isfinite(later.position.x) && isfinite(later.physics.drag));
    return lob_body_check(&later);
}

TEST(advance_hands_on_the_cause)
{
    assert_int_equal(status_after(&(lob_body){0}, 1), LOB_OK);
    assert_int_equal(status_after(NULL, 1), LOB_BAD_ARGUMENT);
    assert_int_equal(status_after(&(lob_body){0}, NAN), LOB_NOT_FINITE);
    assert_int_equal(status_after(&(lob_body){.position = {NAN, 0, 0}}, 1), LOB_NOT_FINITE);
    assert_int_equal(status_after(&(lob_body){.physics = lob_physics_drag(-1)}, 1), LOB_BAD_PHYSICS);
    assert_int_equal(status_after(&(lob_body){.physics = lob_physics_drag(NAN)}, 1), LOB_BAD_PHYSICS);
}

TEST(a_capsule_ends_where_it_was_told_to)
{
    rng source = {5};
    for (int32_t i = 0; i < scenes(10000); ++i) {
        const lob_vec3 half_axis = of_length(&source, 2, i % 2 == 0);
        const lob_shape capsule = lob_capsule(half_axis, 0.5f);
        assert_near(shape_distance(&capsule, times(widen(half_axis), 2)), 1.5, 1e-6);
        assert_near(shape_distance(&capsule, times(widen(half_axis), -1)), -0.5, 1e-6);
    }
    assert_vec(lob_capsule(lob_v3(0, -2, 0), 1).half_extents, 0, 2, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(advance_follows_the_textbook_at_any_drag),
        cmocka_unit_test(the_decay_is_good_to_nearly_a_double),
        cmocka_unit_test(advance_saturates),
        cmocka_unit_test(advance_hands_on_the_cause),
        cmocka_unit_test(a_capsule_ends_where_it_was_told_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
