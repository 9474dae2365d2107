#include "check.h"
#include "oracle.h"

#include <lob/lob.h>

static const lob_vec3 zero = {0, 0, 0};
static const lob_vec3 up = {0, 1, 0};
static const lob_collider agent = {.shape = {.radius = 0.5f}};

static lob_projectile shot_from(lob_vec3 position)
{
    return (lob_projectile){.body = {.position = position, .velocity = {20, 0, 0}}};
}

TEST(it_steps_to_the_side_that_it_is_on)
{
    const lob_projectile shot = shot_from(lob_v3(-20, 0, 0.3f));
    const lob_sidestep step = lob_dodge(&shot, &agent, up, 5);
    assert_int_equal(step.status, LOB_OK);
    assert_vec(step.direction, 0, 0, -1, 0);
    assert_near(step.distance, 0.203, 0.003);
    assert_near(step.time, 0.98, 1e-6);
}

TEST(dead_centre_has_a_fixed_side)
{
    for (int32_t i = -1; i <= 1; ++i) {
        const lob_projectile shot = shot_from(lob_v3(-20, 0, (float)i * 1e-8f));
        assert_vec(lob_dodge(&shot, &agent, up, 5).direction, 0, 0, -1, 0);
        assert_vec(lob_dodge(&shot, &agent, zero, 5).direction, 0, 1, 0, 0);
    }
}

TEST(it_leaves_the_centre_of_a_blast_or_a_drop)
{
    const lob_projectile blast = lob_blast(lob_v3(4, 0, 0), 3, 1);
    const lob_collider runner = {.body = {.velocity = {5, 0, 0}}, .shape = agent.shape};
    assert_vec(lob_dodge(&blast, &runner, up, 5).direction, 1, 0, 0, 0);
    assert_near(lob_dodge(&blast, &runner, up, 5).distance, 2.54, 0.04);
    const lob_projectile drop = {.body = {.position = {0.18f, 20, 0.24f}, .acceleration = {0, -10, 0}}};
    assert_vec(lob_dodge(&drop, &agent, up, 5).direction, -0.6f, 0, -0.8f, 1e-6);
}

TEST(it_finds_the_room_between_a_lobs_two_passes)
{
    const lob_projectile lob = {.body = {{-1, -1, 0}, {0.5f, 17, 0}, {0, -10, 0}, {0, 0, 0, 0}}, .radius = 0.25f};
    const lob_sidestep step = lob_dodge(&lob, &agent, lob_v3(0, 0, 1), 5);
    assert_at_most(step.distance, 0.105);
    lob_collider moved = {.body.position = scaled(step.direction, step.distance), .shape = agent.shape};
    assert_true(least_gap(&lob, &moved, 5) > 0);
}

TEST(it_does_not_step_along_a_fall_that_is_about_to_start)
{
    const lob_projectile crate = {.body = {.position = {0, 1, 0}, .acceleration = {0, -10, 0}}, .radius = 0.6f};
    for (int32_t flat = 0; flat <= 1; ++flat) {
        const lob_sidestep step = lob_dodge(&crate, &agent, lob_v3(0, 0, (float)flat), LOB_FOREVER);
        assert_true(step.status == LOB_OK && step.direction.y == 0);
        assert_near(step.distance, 1.115, 0.015);
    }
}

TEST(nothing_to_dodge_and_bad_input)
{
    const lob_projectile wide_shot = shot_from(lob_v3(-20, 0, 3));
    assert_refused(lob_dodge(&wide_shot, &agent, up, 5), LOB_NONE);
    assert_refused(lob_dodge(NULL, &agent, up, 5), LOB_BAD_ARGUMENT);
    assert_refused(lob_dodge(&wide_shot, &agent, lob_v3(NAN, 0, 0), 5), LOB_NOT_FINITE);
    assert_refused(lob_dodge(&wide_shot, &agent, up, -5), LOB_NEGATIVE);
}

static real gap_after(const lob_projectile *shot, lob_collider self, lob_vec3 direction, real shift)
{
    self.body.position = shifted(self.body.position, direction, shift);
    return least_gap(shot, &self, 4);
}

TEST(the_sidestep_clears_and_is_nearly_the_least)
{
    rng source = {21};
    int32_t dodged = 0;
    for (int32_t i = 0; i < scenes(2000); ++i) {
        const bool flat = i % 3 == 0;
        const lob_vec3 normal = flat ? lob_v3(0, 0, 3) : scaled(up, i % 3 - 1);
        lob_collider self = {.body = {.velocity = of_length_between(&source, 0, 6, flat)}};
        self.shape = any_shape(&source, 1, flat);
        lob_projectile shot = {
            .body = {.acceleration = {0, -10, 0}, .physics = lob_physics_drag(i % 2 == 0 ? 0 : 0.3f)}, .radius = 0.1f};
        shot.body.velocity = of_length_between(&source, 10, 40, flat);
        const wide aim = plus(exact_position(&self.body, 1), widen(of_length(&source, 0.3, flat)), 1);
        shot.body.position = narrow(minus(aim, exact_position(&shot.body, 1)));
        const lob_sidestep step = lob_dodge(&shot, &self, normal, 4);
        if (step.status == LOB_OK) {
            assert_true(gap_after(&shot, self, step.direction, step.distance) > 0);
            assert_at_most(gap_after(&shot, self, step.direction, 0.97 * step.distance - 1e-5), 0);
            assert_near(dot(widen(step.direction), unit(widen(lob_impact(&shot, &self, 4).velocity))), 0, 1e-5);
            assert_near(dot(widen(step.direction), widen(normal)), 0, 1e-6);
            ++dodged;
        }
    }
    assert_true(dodged > scenes(2000) / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_steps_to_the_side_that_it_is_on),
        cmocka_unit_test(dead_centre_has_a_fixed_side),
        cmocka_unit_test(it_leaves_the_centre_of_a_blast_or_a_drop),
        cmocka_unit_test(it_finds_the_room_between_a_lobs_two_passes),
        cmocka_unit_test(it_does_not_step_along_a_fall_that_is_about_to_start),
        cmocka_unit_test(nothing_to_dodge_and_bad_input),
        cmocka_unit_test(the_sidestep_clears_and_is_nearly_the_least),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
