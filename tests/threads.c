/* Threads that share one scan get what one thread gets. It is built with ThreadSanitizer. */
#include "check.h"
#include "volley.h"

#include <pthread.h>

enum { SHOTS = 2000, AGENTS = 100, THREADS = 4, NEAREST = 8 };

static lob_projectile shots[SHOTS];
static lob_collider agents[AGENTS];
static lob_scan scan;

static void *think(void *sum)
{
    const lob_agility agility = {.speed = 5, .reach = 3};
    for (int32_t i = 0; i < AGENTS; ++i) {
        lob_scan_hit hits[NEAREST];
        lob_projectile threats[NEAREST];
        const lob_list found = lob_scan_query(&scan, &agents[i], 1, 0, hits, NEAREST);
        for (int32_t k = 0; k < found.count; ++k) {
            threats[k] = shots[hits[k].index];
        }
        lob_move move = {0};
        lob_evade(&agents[i], &agility, threats, found.count, 2, &move, 1);
        const lob_shot reply =
            lob_aim(&(lob_launcher){.speed = 90, .acceleration = {0, -10, 0}, .arc = i % 2}, &agents[i].body);
        const lob_agent agent = {.self = agents[i], .up = {0, 1, 0}, .speed = 5, .acceleration = 20};
        const lob_world world = {.solids = &agents[(i + 1) % AGENTS], .solid_count = 1};
        *(double *)sum += lob_steer(&agent, &(lob_mind){{0}}, &scan, NULL, &world, 0.02f).velocity.x;
        *(double *)sum += (double)found.total + move.distance + reply.time;
    }
    return NULL;
}

TEST(threads_share_a_scan)
{
    rng source = {90};
    for (int32_t i = 0; i < SHOTS; ++i) {
        agents[i % AGENTS] =
            i < AGENTS ? (lob_collider){{.position = in_cube(&source, 100)}, lob_sphere(0.5f)} : agents[i % AGENTS];
        shots[i] = any_threat(&source, &agents[i % AGENTS].body, 3, false, false);
    }
    static char memory[SHOTS * 80];
    assert_int_equal(lob_scan_build(&scan, memory, sizeof memory, shots, SHOTS, 2), LOB_OK);
    double alone = 0;
    think(&alone);
    assert_true(alone > SHOTS / 4.0);
    pthread_t threads[THREADS];
    double sums[THREADS] = {0};
    for (int32_t i = 0; i < THREADS; ++i) {
        assert_int_equal(pthread_create(&threads[i], NULL, think, &sums[i]), 0);
    }
    for (int32_t i = 0; i < THREADS; ++i) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_true(sums[i] == alone);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_a_scan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
