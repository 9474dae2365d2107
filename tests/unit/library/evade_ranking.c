/* Which of several moves comes first, and how long the agent waits there. Y is up. */
#include "check.h"
#include "oracle.h"

#include <lob/lob.h>

static const float dt = 1.0f / 60;
static const lob_collider standing = {.shape = {.radius = 0.5f}};
static const lob_agility usual = {.speed = 5, .reach = 3, .margin = 0.1f, .plane_normal = {0, 1, 0}};

static lob_projectile straight(lob_vec3 position, lob_vec3 velocity)
{
    return (lob_projectile){.body = {.position = position, .velocity = velocity}};
}

TEST(it_does_not_back_down_the_lane)
{
    const lob_collider wide_agent = {.shape = lob_sphere(1.5f)};
    const lob_projectile shot = straight(lob_v3(21.5f, 0, 0), lob_v3(-10, 0, 0));
    lob_move moves[8];
    const lob_list list = lob_evade(&wide_agent, &usual, &shot, 1, 2, moves, 8);
    assert_int_equal(list.status, LOB_OK);
    assert_near(fabsf(moves[0].direction.z) * moves[0].distance, 1.62, 0.02);
    assert_near(moves[0].direction.x, 0, 1e-6);
    assert_true(moves[0].until > 2.31f);                    /* the shot has to pass first */
    assert_true(moves[list.count - 1].direction.x < -0.7f); /* a walled-in agent may still back off */
}

TEST(stopping_short_of_a_slow_shell_is_no_escape)
{
    const lob_collider walking = {{.velocity = {4, 0, 0}}, standing.shape};
    const lob_projectile shell = straight(lob_v3(9, 0, 0), lob_v3(-1, 0, 0));
    lob_move move;
    assert_int_equal(lob_evade(&walking, &usual, &shell, 1, 2, &move, 1).status, LOB_OK);
    assert_near(fabsf(move.direction.z) * move.distance, 0.61, 0.01);
}

TEST(a_slow_shell_does_not_herd_it)
{
    lob_agility agility = usual;
    agility.reach = 10;
    lob_collider self = standing;
    lob_projectile shell = straight(lob_v3(15, 0, 0), lob_v3(-3, 0, 0));
    lob_move move = {0};
    int32_t plans = 0;
    float run = 0;
    for (int32_t frame = 0; frame < 600; ++frame) {
        if (move.until <= 0 || lob_move_impact(&self, &agility, &move, &shell, 1, 2).status != LOB_NONE) {
            move = (lob_move){0};
            plans += lob_evade(&self, &agility, &shell, 1, 2, &move, 1).count;
        }
        const float stride = fminf(move.distance, agility.speed * dt);
        self.body.position = shifted(self.body.position, move.direction, stride);
        shell.body.position.x -= 3 * dt;
        move.distance -= stride;
        move.until -= dt;
        run += stride;
        assert_true(exact_gap(&shell, &self, 0) > 0);
    }
    assert_int_equal(plans, 1);
    assert_near(run, 0.61, 0.01);
}

TEST(trapped_by_a_blast_or_a_cloud_it_runs_outwards)
{
    const lob_agility agility = {
        .speed = 6, .reach = 8, .margin = 0.1f, .plane_normal = {0, 1, 0}, .prefer = {0, 0, 1}};
    const lob_projectile threats[] = {lob_blast(lob_v3(1, 0, 0), 5, 0.5f), {.body.position = {1, 0, 0}, .radius = 5}};
    for (int32_t i = 0; i < 2; ++i) {
        lob_move move;
        assert_int_equal(lob_evade(&standing, &agility, &threats[i], 1, 2, &move, 1).status, LOB_TRAPPED);
        assert_true(move.direction.x < -0.99f && move.distance >= 3);
    }
}

/* The shot is stepped in floats, as a game would, and the agent only asks. */
static void ask_each_frame(lob_vec3 place, lob_vec3 velocity, lob_vec3 up, float speed)
{
    const lob_collider self = {.body.position = place, .shape = standing.shape};
    const lob_agility agility = {.speed = speed, .reach = 3, .margin = 0.1f, .plane_normal = up};
    lob_projectile shot = straight(shifted(place, velocity, -1), velocity);
    const lob_vec3 side = lob_dodge(&shot, &self, up, 2).direction;
    lob_move first;
    lob_evade(&self, &agility, &shot, 1, 2, &first, 1);
    for (int32_t frame = 0; frame < 45; ++frame) {
        lob_move move;
        assert_int_equal(lob_evade(&self, &agility, &shot, 1, 2, &move, 1).count, 1);
        assert_true(dot(widen(lob_dodge(&shot, &self, up, 2).direction), widen(side)) > 0.99);
        assert_true(move.status != LOB_OK || dot(widen(move.direction), widen(first.direction)) > 0.99);
        shot.body.position = shifted(shot.body.position, velocity, dt);
    }
}

TEST(a_shot_that_is_dead_on_has_one_side)
{
    ask_each_frame(lob_v3(1000, 1, 1000), lob_v3(-12, 0, -16), usual.plane_normal, 5);
    ask_each_frame(lob_v3(0, 1, 0), lob_v3(-12, 0, -16), usual.plane_normal, 5);
    rng source = {54};
    for (int32_t i = 0; i < scenes(200); ++i) {
        const bool flies = i % 2 == 0;
        const lob_vec3 place = in_cube(&source, log_uniform(&source, 1, 5000));
        ask_each_frame(place, of_length_between(&source, 10, 60, !flies), lob_v3(0, 0, flies ? 0 : 1), 5);
    }
}

TEST(it_waits_for_a_lobs_second_pass)
{
    const lob_projectile lob = {
        .body = {.position = {0, -5, 0}, .velocity = {0, 14, 0}, .acceleration = {0, -9.81f, 0}}, .radius = 0.2f};
    for (int32_t horizon = 1; horizon <= 5; horizon += 4) {
        lob_move move;
        assert_int_equal(lob_evade(&standing, &usual, &lob, 1, (float)horizon, &move, 1).status, LOB_OK);
        assert_near(move.until, 2.6, 0.1);
    }
}

TEST(a_threat_that_never_leaves_is_waited_for_until_the_horizon)
{
    const lob_projectile mine = {.body.position = {0.3f, 0, 0}, .delay = 1};
    lob_move move;
    assert_int_equal(lob_evade(&standing, &usual, &mine, 1, 2, &move, 1).status, LOB_OK);
    assert_true(move.until == 2);
}

/* Harmless shots overhead fill the list of the soonest, and the two that matter come after them. */
TEST(no_threat_is_lost_among_thousands)
{
    static lob_projectile shots[10000];
    const int32_t counts[] = {64, 65, 66, 67, 1000, 4095, 4096, 4097, 10000};
    for (int32_t k = 0; k < COUNT_OF(counts); ++k) {
        const int32_t count = counts[k];
        for (int32_t i = 0; i < count; ++i) {
            shots[i] = straight(lob_v3(0, i % 50 == 0 || i < 70 ? 2 : 99, 0), lob_v3(9, 0, 0));
        }
        shots[count / 2] = straight(lob_v3(20, 0, 0), lob_v3(-20, 0, 0));
        shots[count - 1] = straight(lob_v3(20, 0, 0.9f), lob_v3(-20, 0, 0));
        lob_move moves[2];
        assert_int_equal(lob_evade(&standing, &usual, shots, count, 2, moves, 2).status, LOB_OK);
        for (int32_t i = 0; i < 2; ++i) {
            const float z = moves[i].direction.z * moves[i].distance;
            assert_true(z < -0.6f || z > 1.5f);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_does_not_back_down_the_lane),
        cmocka_unit_test(stopping_short_of_a_slow_shell_is_no_escape),
        cmocka_unit_test(a_slow_shell_does_not_herd_it),
        cmocka_unit_test(trapped_by_a_blast_or_a_cloud_it_runs_outwards),
        cmocka_unit_test(a_shot_that_is_dead_on_has_one_side),
        cmocka_unit_test(it_waits_for_a_lobs_second_pass),
        cmocka_unit_test(a_threat_that_never_leaves_is_waited_for_until_the_horizon),
        cmocka_unit_test(no_threat_is_lost_among_thousands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
