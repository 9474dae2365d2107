/* Faults of dodging that players notice, the per-frame ones as closed loops. */
#include "check.h"

#include <lob/lob.h>

static const float dt = 1.0f / 60;
static const lob_collider standing = {.shape = {.radius = 0.5f}};
static const lob_agility runner = {.speed = 5, .reach = 6, .plane_normal = {0, 0, 1}};

static lob_projectile shot(float x, float y, float speed)
{
    return (lob_projectile){.body = {.position = {x, y, 0}, .velocity = {speed, 0, 0}}};
}

TEST(it_offers_a_way_past_the_wall_and_the_second_shot)
{
    const lob_projectile shots[] = {shot(-20, 0, 20), shot(-20, 0.9f, 20)};
    lob_move moves[4];
    const lob_list list = lob_evade(&standing, &runner, shots, 2, 3, moves, 4);
    assert_int_equal(list.status, LOB_OK);
    assert_near(moves[0].direction.y * moves[0].distance, -0.51, 0.01);
    assert_near(moves[0].until, 1.06, 0.03);
    bool past = false;
    for (int32_t i = 0; i < list.count; ++i) {
        past = past || moves[i].direction.y * moves[i].distance > 1.4f;
    }
    assert_true(past);
}

TEST(the_preferred_way_comes_first)
{
    const lob_projectile threat = shot(-20, 0.1f, 20);
    lob_agility agility = runner;
    agility.prefer = lob_v3(0, 9, 0);
    lob_move move;
    assert_true(lob_evade(&standing, &agility, &threat, 1, 3, &move, 1).total > 1);
    assert_vec(move.direction, 0, 1, 0, 1e-6);
}

TEST(it_does_not_dodge_what_would_miss)
{
    lob_agility agility = runner;
    agility.margin = 0.5f;
    const lob_projectile threats[] = {shot(-20, 3, 20), shot(-20, 0.9f, 20)};
    assert_refused(lob_evade(&standing, &agility, threats, 1, 3, NULL, 0), LOB_NONE);
    assert_int_equal(lob_evade(&standing, &agility, threats, 2, 3, NULL, 0).status, LOB_OK);
}

TEST(stopping_is_a_move)
{
    const lob_collider crossing = {.body = {.position = {0, -3, 0}, .velocity = {0, 3, 0}}, .shape = standing.shape};
    const lob_projectile threat = shot(-20, 0, 20);
    lob_move move;
    assert_int_equal(lob_evade(&crossing, &runner, &threat, 1, 3, &move, 1).status, LOB_OK);
    assert_true(move.distance == 0 && move.until > 1 && move.until < 1.1f);
}

/* An agent that notices one threat, commits to a move, and otherwise walks at `patrol`. */
typedef struct life {
    lob_collider self;
    lob_vec3 patrol;
    lob_senses senses;
    lob_sighting memory[2];
    lob_move move;
    int32_t plans, reversals, hits;
} life;

static void think(life *agent, const lob_projectile *threat)
{
    agent->senses.position = agent->self.body.position;
    const lob_awareness aware = lob_notice(&agent->senses, agent->memory, 2, 7, threat->body.position);
    if (aware.status != LOB_OK || aware.delay > 0) {
        return;
    }
    const bool committed = agent->move.until > 0;
    if (!committed || lob_move_impact(&agent->self, &runner, &agent->move, threat, 1, 9).status == LOB_OK) {
        lob_collider intent = agent->self;
        intent.body.velocity = committed ? intent.body.velocity : agent->patrol;
        agent->plans += lob_evade(&intent, &runner, threat, 1, 9, &agent->move, 1).count;
    }
}

static void act(life *agent)
{
    const float step = fminf(agent->move.distance, runner.speed * dt);
    const lob_vec3 velocity = agent->move.until > 0 ? scaled(agent->move.direction, step / dt) : agent->patrol;
    agent->reversals += dot(widen(velocity), widen(agent->self.body.velocity)) < -1e-3;
    agent->self.body.velocity = velocity;
    agent->senses.facing = length(widen(velocity)) > 0 ? velocity : agent->senses.facing;
    agent->move.distance -= step;
    agent->move.until -= dt;
}

static void live(life *agent, lob_projectile threat, int32_t frames)
{
    for (int32_t frame = 0; frame < frames; ++frame) {
        think(agent, &threat);
        act(agent);
        agent->hits += lob_impact(&threat, &agent->self, dt).status == LOB_OK;
        agent->self.body = lob_advance(&agent->self.body, dt);
        threat.body = lob_advance(&threat.body, dt);
        threat.delay -= dt;
        threat.lifetime = threat.lifetime > 0 && threat.delay < 0 ? -1 : threat.lifetime;
        lob_sightings_tick(agent->memory, 2, dt);
    }
}

static const lob_senses eyes = {.facing = {1, 0, 0}, .field_of_view = 2.0943951f, .range = 50, .reaction = 0.25f};

TEST(it_steps_aside_once_and_waits)
{
    life agent = {.self = standing, .patrol = {2, 0, 0}, .senses = eyes};
    live(&agent, shot(20, 0, -5), 60 * 6);
    assert_true(agent.plans == 1 && agent.reversals == 0 && agent.hits == 0);
    assert_true(agent.self.body.position.x > 3); /* and then it walks on */
}

TEST(it_is_not_psychic)
{
    life agent = {.self = standing, .senses = eyes};
    live(&agent, shot(-30, 0, 40), 45);
    assert_true(agent.plans == 0 && agent.hits > 0);
}

TEST(its_reflexes_are_human)
{
    const lob_projectile threat = shot(6, 0, -40);
    lob_sighting memory = {0};
    const lob_awareness aware = lob_notice(&eyes, &memory, 1, 0, threat.body.position);
    assert_true(aware.status == LOB_OK && aware.delay == 0.25f);
    lob_agility agility = runner;
    agility.delay = aware.delay;
    lob_move move;
    assert_int_equal(lob_evade(&standing, &agility, &threat, 1, 3, &move, 1).status, LOB_TRAPPED);
    assert_near(move.until, 0.1375, 1e-6);
}

TEST(it_does_not_forget_when_it_turns_to_flee)
{
    const lob_projectile grenade = lob_blast(lob_v3(1, 0, 0), 5, 2);
    life agent = {.self = standing, .senses = eyes};
    live(&agent, grenade, 60 * 3);
    assert_true(agent.plans == 1 && agent.hits == 0 && agent.self.body.position.x < -4.5f);
    assert_int_equal(lob_sees(&agent.senses, grenade.body.position), LOB_NONE);
    assert_int_equal(lob_notice(&agent.senses, agent.memory, 2, 7, grenade.body.position).status, LOB_OK);
}

TEST(no_safe_move_crosses_a_shot_that_the_scan_left_out)
{
    enum { SHOTS = 1000 };
    static lob_projectile shots[SHOTS];
    static lob_projectile near[SHOTS];
    static lob_scan_hit hits[SHOTS];
    rng source = {52};
    for (int32_t i = 0; i < SHOTS; ++i) {
        shots[i].body.position = of_length_between(&source, 0, 120, true);
        shots[i].body.velocity = of_length_between(&source, 10, 30, true);
    }
    lob_scan scan;
    void *memory = test_malloc(lob_scan_size(SHOTS));
    assert_int_equal(lob_scan_build(&scan, memory, lob_scan_size(SHOTS), shots, SHOTS, 1), LOB_OK);
    const lob_agility agility = {.speed = 5, .reach = 3, .margin = 0.2f, .plane_normal = {0, 0, 1}};
    int32_t checked = 0;
    for (int32_t i = 0; i < 300; ++i) {
        const lob_collider self = {.body.position = of_length_between(&source, 0, 60, true), .shape = standing.shape};
        const int32_t count = lob_scan_query(&scan, &self, agility.reach + agility.margin, 0, hits, SHOTS).count;
        for (int32_t k = 0; k < count; ++k) {
            near[k] = shots[hits[k].index];
        }
        lob_move moves[8];
        const lob_list list = lob_evade(&self, &agility, near, count, 1, moves, 8);
        for (int32_t k = 0; list.status == LOB_OK && k < list.count; ++k, ++checked) {
            assert_int_equal(lob_move_impact(&self, &agility, &moves[k], shots, SHOTS, 1).status, LOB_NONE);
        }
    }
    assert_true(checked > 100);
    test_free(memory);
}

TEST(bad_input_is_named)
{
    const lob_projectile threats[] = {shot(-20, 0, 20), shot(NAN, 0, 1)};
    lob_move move = {.distance = 1};
    assert_refused(lob_evade(NULL, &runner, threats, 1, 3, &move, 1), LOB_BAD_ARGUMENT);
    assert_refused(lob_evade(&standing, NULL, threats, 1, 3, &move, 1), LOB_BAD_ARGUMENT);
    assert_refused(lob_evade(&standing, &runner, threats, 1, 3, NULL, 1), LOB_BAD_ARGUMENT);
    assert_refused(lob_evade(&standing, &runner, threats, -1, 3, &move, 1), LOB_NEGATIVE);
    assert_refused(lob_evade(&standing, &(lob_agility){.margin = -1}, threats, 1, 3, &move, 1), LOB_NEGATIVE);
    assert_refused(lob_evade(&standing, &runner, threats, 2, 3, &move, 1), LOB_NOT_FINITE);
    assert_refused(lob_move_impact(&standing, &runner, &move, threats, 1, 3), LOB_BAD_ARGUMENT);
    assert_refused(lob_move_impact(&standing, &runner, &(lob_move){.distance = -1}, threats, 1, 3), LOB_NEGATIVE);
    assert_int_equal(lob_move_impact(&standing, &runner, &(lob_move){0}, threats, 1, 3).status, LOB_OK);
    assert_int_equal(lob_evade(&standing, &(lob_agility){0}, threats, 1, 3, &move, 1).status, LOB_TRAPPED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_offers_a_way_past_the_wall_and_the_second_shot),
        cmocka_unit_test(the_preferred_way_comes_first),
        cmocka_unit_test(it_does_not_dodge_what_would_miss),
        cmocka_unit_test(stopping_is_a_move),
        cmocka_unit_test(it_steps_aside_once_and_waits),
        cmocka_unit_test(it_is_not_psychic),
        cmocka_unit_test(its_reflexes_are_human),
        cmocka_unit_test(it_does_not_forget_when_it_turns_to_flee),
        cmocka_unit_test(no_safe_move_crosses_a_shot_that_the_scan_left_out),
        cmocka_unit_test(bad_input_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
