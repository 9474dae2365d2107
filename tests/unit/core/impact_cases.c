#include "check.h"

#include <lob/core.h>

static const lob_vec3 zero = {0, 0, 0};
static const lob_vec3 up = {0, 1, 0};
static const lob_collider unit_ball = {.shape = {.radius = 1}};

TEST(a_fast_shot_does_not_tunnel)
{
    const lob_projectile shot = {.body = {.velocity = {300, 0, 0}}};
    const lob_collider target = {.body = {.position = {12.5f, 0, 0}}, .shape = lob_sphere(0.5f)};
    const lob_hit hit = lob_impact(&shot, &target, 1);
    assert_int_equal(hit.status, LOB_OK);
    assert_near(hit.time, 0.04, 1e-8);
    assert_vec(hit.position, 12, 0, 0, 1e-5);
    assert_vec(hit.normal, -1, 0, 0, 0);
    assert_vec(hit.velocity, 300, 0, 0, 0);
}

TEST(a_vertical_shot)
{
    const lob_projectile drop = {.body = {.position = {0, 20, 0}, .acceleration = {0, -10, 0}}};
    assert_near(lob_impact(&drop, &unit_ball, LOB_FOREVER).time, 1.949359, 1e-6);
}

TEST(a_graze_off_the_axis)
{
    const lob_projectile shot = {.body = {.position = {-8.8f, 0, -10}, .velocity = {10, 0, 10}}};
    assert_near(lob_impact(&shot, &unit_ball, INFINITY).time, 0.902583, 1e-6);
}

TEST(delay_lifetime_and_horizon_bound_the_flight)
{
    lob_projectile shot = {.body = {.position = {-11, 0, 0}, .velocity = {10, 0, 0}}, .delay = 2};
    assert_near(lob_impact(&shot, &unit_ball, 3).time, 3, 1e-6);
    assert_refused(lob_impact(&shot, &unit_ball, 2.999f), LOB_NONE);
    shot.delay = -5;
    shot.lifetime = INFINITY;
    assert_near(lob_impact(&shot, &unit_ball, 3).time, 1, 1e-6);
    shot.lifetime = 0.999f;
    assert_refused(lob_impact(&shot, &unit_ball, 3), LOB_NONE);
    assert_refused(lob_impact(&(lob_projectile){.lifetime = -1}, &unit_ball, 3), LOB_NONE);
    assert_int_equal(lob_impact(&(lob_projectile){0}, &unit_ball, 0).status, LOB_OK);
}

TEST(a_blast_lasts_an_instant)
{
    const lob_collider runner = {.body = {.velocity = {5, 0, 0}}, .shape = lob_sphere(0.5f)};
    const lob_projectile in_time = lob_blast(lob_v3(10, 2, 0), 3, 2);
    const lob_projectile early = lob_blast(lob_v3(10, 2, 0), 3, 1);
    const lob_hit hit = lob_impact(&in_time, &runner, 9);
    assert_true(hit.status == LOB_OK && hit.time == 2);
    assert_vec(hit.normal, 0, 1, 0, 0);
    assert_refused(lob_impact(&early, &runner, 9), LOB_NONE);
}

static lob_vec3 normal_from(lob_vec3 position, lob_vec3 velocity, lob_shape shape)
{
    const lob_projectile shot = {.body = {.position = position, .velocity = velocity}};
    return lob_impact(&shot, &(lob_collider){.shape = shape}, 9).normal;
}

TEST(a_normal_is_always_defined)
{
    const lob_shape box = lob_box(lob_v3(1, 2, 3), (lob_quat){0});
    assert_vec(normal_from(lob_v3(-3, 5, 0), lob_v3(1, -1, 0), box), 0, 1, 0, 0);
    assert_vec(normal_from(lob_v3(0, 0, -2.9f), zero, box), 0, 0, -1, 0);
    assert_vec(normal_from(lob_v3(0, 1.5f, 0), zero, lob_box(lob_v3(1, 2, 0), (lob_quat){0})), 0, 1, 0, 0);
    assert_vec(normal_from(lob_v3(0, 3, 0), lob_v3(0, -1, 0), lob_sphere(0)), 0, 1, 0, 0);
    assert_vec(normal_from(zero, lob_v3(0, 0, 4), lob_sphere(1)), 0, 0, -1, 0);
    assert_vec(normal_from(zero, zero, lob_sphere(1)), 1, 0, 0, 0);
}

TEST(a_plane_is_a_solid_half_space)
{
    lob_projectile shell = {.body = {.position = {0, 1, 0}, .velocity = {20, 20, 0}, .acceleration = {0, -10, 0}},
                            .radius = 0.5f};
    const lob_hit landing = lob_impact_plane(&shell, lob_v3(0, 0.5f, 0), lob_v3(0, 7, 0), 9);
    assert_true(landing.status == LOB_OK && landing.time == 0);
    const lob_hit hit = lob_impact_plane(&shell, lob_v3(0, -24.5f, 0), lob_v3(0, 7, 0), INFINITY);
    assert_near(hit.time, 5, 1e-6);
    assert_vec(hit.position, 100, -24, 0, 1e-4);
    assert_vec(hit.normal, 0, 1, 0, 0);
    assert_vec(hit.velocity, 20, -30, 0, 1e-5);
    shell.delay = 1;
    assert_true(lob_impact_plane(&shell, lob_v3(0, 99, 0), up, 9).time == 1);
    assert_refused(lob_impact_plane(&shell, lob_v3(0, 99, 0), up, 0.5f), LOB_NONE);
    const lob_projectile parallel = {.body = {.position = {0, 1, 0}, .velocity = {7, -3, 0}}};
    assert_refused(lob_impact_plane(&parallel, zero, lob_v3(3, 7, 0), LOB_FOREVER), LOB_NONE);
}

TEST(what_overflows_a_float_does_not_happen)
{
    const lob_projectile slow = {.body = {.position = {-1e30f, 0, 0}, .velocity = {1e-30f, 0, 0}}};
    assert_refused(lob_impact(&slow, &unit_ball, INFINITY), LOB_NONE);
    const lob_projectile chaser = {.body = {.velocity = {2e38f, 0, 0}}};
    const lob_collider leaving = {.body = {.position = {3e38f, 0, 0}, .velocity = {1e38f, 0, 0}}};
    assert_refused(lob_impact(&chaser, &leaving, INFINITY), LOB_NONE);
}

TEST(a_beam_that_misses_is_not_lost_in_an_endless_horizon)
{
    const lob_projectile beam = {
        .body = {.position = {5, 5, 0}, .velocity = {0, LOB_FOREVER, 0}, .acceleration = {0, -10, 0}}};
    assert_refused(lob_impact(&beam, &unit_ball, LOB_FOREVER), LOB_NONE);
    assert_refused(lob_impact(&beam, &(lob_collider){.shape.half_extents = {1, 1, 1}}, LOB_FOREVER), LOB_NONE);
}

static void poison(void *record, size_t offset, float value) { memcpy((char *)record + offset, &value, sizeof value); }

TEST(every_field_is_checked_for_nan_and_infinity)
{
    const float bad[] = {NAN, -NAN, -INFINITY};
    for (int32_t i = 0; i < COUNT_OF(bad); ++i) {
        for (size_t offset = 0; offset < offsetof(lob_projectile, kind); offset += sizeof(float)) {
            offset += offset == offsetof(lob_projectile, layers) ? sizeof(uint32_t) : 0;
            lob_projectile shot = {0};
            poison(&shot, offset, bad[i]);
            assert_refused(lob_impact(&shot, &unit_ball, 1), LOB_NOT_FINITE);
            assert_refused(lob_impact_plane(&shot, zero, up, 1), LOB_NOT_FINITE);
        }
        for (size_t offset = 0; offset < sizeof(lob_collider); offset += sizeof(float)) {
            lob_collider target = {0};
            poison(&target, offset, bad[i]);
            assert_refused(lob_impact(&(lob_projectile){0}, &target, 1), LOB_NOT_FINITE);
        }
        assert_refused(lob_impact(&(lob_projectile){0}, &unit_ball, bad[i]), LOB_NOT_FINITE);
    }
}

static lob_hit against(lob_shape shape) { return lob_impact(&(lob_projectile){0}, &(lob_collider){.shape = shape}, 1); }

TEST(bad_input_is_named)
{
    const lob_projectile shot = {0};
    assert_refused(lob_impact(NULL, &unit_ball, 1), LOB_BAD_ARGUMENT);
    assert_refused(lob_impact(&shot, NULL, 1), LOB_BAD_ARGUMENT);
    assert_refused(lob_impact(&shot, &unit_ball, -1), LOB_NEGATIVE);
    assert_refused(lob_impact(&(lob_projectile){.radius = -1}, &unit_ball, 1), LOB_NEGATIVE);
    assert_refused(lob_impact(&(lob_projectile){.body.physics = lob_physics_drag(-1)}, &unit_ball, 1), LOB_BAD_PHYSICS);
    assert_refused(lob_impact(&shot, &(lob_collider){.body.physics = lob_physics_drag(-1)}, 1), LOB_BAD_PHYSICS);
    assert_refused(against(lob_sphere(-1)), LOB_NEGATIVE);
    assert_refused(against(lob_box(lob_v3(1, 1, -1), (lob_quat){0})), LOB_NEGATIVE);
    assert_refused(against(lob_sphere(NAN)), LOB_NOT_FINITE);
    assert_refused(against(lob_capsule(lob_v3(INFINITY, 0, 0), 1)), LOB_NOT_FINITE);
    assert_refused(against(lob_box(up, (lob_quat){NAN, 0, 0, 1})), LOB_NOT_FINITE);
    assert_int_equal(against(lob_sphere(-0.0f)).status, LOB_OK);
    const lob_projectile blast = lob_blast(zero, NAN, 1);
    assert_true(isfinite(blast.radius));
    assert_refused(lob_impact(&blast, &unit_ball, 1), LOB_NOT_FINITE);
    assert_refused(lob_impact_plane(&shot, zero, zero, 1), LOB_BAD_ARGUMENT);
    assert_refused(lob_impact_plane(&shot, lob_v3(NAN, 0, 0), up, 1), LOB_NOT_FINITE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_shot_does_not_tunnel),
        cmocka_unit_test(a_vertical_shot),
        cmocka_unit_test(a_graze_off_the_axis),
        cmocka_unit_test(delay_lifetime_and_horizon_bound_the_flight),
        cmocka_unit_test(a_blast_lasts_an_instant),
        cmocka_unit_test(a_normal_is_always_defined),
        cmocka_unit_test(a_plane_is_a_solid_half_space),
        cmocka_unit_test(what_overflows_a_float_does_not_happen),
        cmocka_unit_test(a_beam_that_misses_is_not_lost_in_an_endless_horizon),
        cmocka_unit_test(every_field_is_checked_for_nan_and_infinity),
        cmocka_unit_test(bad_input_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
