#include "all_pairs.h"
#include "check.h"
#include "oracle.h"

enum { MOST = 1500 };

static lob_projectile projectiles[MOST];

typedef struct world {
    lob_vec3 centre;
    float metre, side;
    bool flat, wild;
} world;

static lob_body any_body(rng *source, const world *w, double speed)
{
    lob_body body = {.position = shifted(w->centre, of_length_between(source, 0, w->side, w->flat), w->metre)};
    body.velocity = of_length_between(source, 0, speed * w->metre, w->flat);
    body.acceleration.y = one_in(source, 3) ? -10 * w->metre : 0;
    body.physics = one_in(source, 4) ? lob_physics_godot(1.0f / 60, uniform(source, 0, 3)) : body.physics;
    return body;
}

/* Very fast, huge, far off, expired or invalid. Returns whether it is invalid. */
static bool make_wild(rng *source, const world *w, lob_projectile *p)
{
    switch (random_below(source, 40)) {
    case 0: p->body.velocity = scaled(p->body.velocity, log_uniform(source, 10, 1e20)); break;
    case 1: p->radius = w->metre * log_uniform(source, 10, 1e20); break;
    case 2: p->body.position.x = any_float(source); break;
    case 3: p->lifetime = -1; break;
    case 4: p->body.position = shifted(p->body.position, p->body.velocity = scaled(p->body.velocity, 1e5), -0.5); break;
    case 5: p->radius = -1; return true;
    case 6: p->body.velocity.y = NAN; return true;
    default: break;
    }
    return false;
}

static int32_t fill(rng *source, const world *w, int32_t count)
{
    int32_t invalid = 0;
    for (int32_t i = 0; i < count; ++i) {
        lob_projectile *p = &projectiles[i];
        *p = (lob_projectile){.body = any_body(source, w, 40), .layers = 1U << (i % 4U)};
        p->radius = w->metre * uniform(source, 0, 0.5);
        p->delay = one_in(source, 4) ? uniform(source, -0.5, 1.5) : 0;
        p->lifetime = one_in(source, 4) ? uniform(source, 0, 1) : 0;
        *p = one_in(source, 20) ? lob_blast(p->body.position, 10 * p->radius, p->delay) : *p;
        invalid += w->wild && make_wild(source, w, p);
    }
    return invalid;
}

/* Sized so that it just touches some projectile, which is where a loose sieve would show. */
static float grazing_reach(rng *source, const lob_collider *agent, int32_t count)
{
    const lob_projectile *p = &projectiles[random_below(source, count)];
    const lob_approach pass = lob_closest_approach(&p->body, &agent->body, 1);
    return fmaxf(pass.distance - p->radius - agent->shape.radius, 0);
}

static int32_t check_world(rng *source, const world *w, int32_t count, float horizon)
{
    const int32_t invalid = fill(source, w, count);
    const size_t offset = (size_t)random_below(source, 64);
    char *memory = malloc(lob_scan_size(count) + offset);
    lob_scan scan;
    assert_int_equal(lob_scan_build(&scan, memory + offset, lob_scan_size(count), projectiles, count, horizon), LOB_OK);
    assert_int_equal(scan.skipped, invalid);
    int32_t hits = 0;
    for (int32_t i = 0; i < 20; ++i) {
        lob_collider agent = {.body = any_body(source, w, w->wild && i == 0 ? 1e14 : 8)};
        agent.shape = i % 2 == 0 ? any_shape(source, w->metre, w->flat) : lob_sphere(w->metre);
        const float reach = i % 2 == 0 ? w->metre * (float)i / 4 : grazing_reach(source, &agent, count);
        const int32_t found =
            compare_with_all_pairs(&scan, projectiles, count, horizon, &agent, i == 18 ? INFINITY : reach,
                                   i % 3 == 0 ? 5 : 0, i % 5 == 0 ? i / 5 : MOST);
        assert_true(found >= 0);
        hits += found;
    }
    free(memory);
    return hits;
}

TEST(it_answers_as_all_pairs_do)
{
    rng source = {70};
    const float horizons[] = {1, 1, 1, 0, 0.1f, 5, INFINITY};
    int32_t hits = 0;
    for (int32_t i = 0; i < scenes(140); ++i) {
        world w = {.metre = i % 3 == 0 ? log_uniform(&source, 1e-14, 1e14) : 1, .flat = i % 2 == 0, .wild = i % 4 >= 2};
        w.side = i % 11 == 0 ? 0 : uniform(&source, 10, 300);
        w.centre = in_cube(&source, i % 5 == 0 ? 1e6 * w.metre : 0);
        hits += check_world(&source, &w, (int32_t)log_uniform(&source, 1, MOST), horizons[i % COUNT_OF(horizons)]);
    }
    assert_true(hits > scenes(140) * 100);
}

/* So many that each size is worth a tier of its own. */
TEST(slow_fast_and_lobbed_shots_in_one_crowd)
{
    enum { CROWD = 20000 };
    static lob_projectile crowd[CROWD];
    rng source = {71};
    void *memory = malloc(lob_scan_size(CROWD));
    for (int32_t round = 0; round < scenes(4); ++round) {
        const world w = {.metre = 1, .side = 300, .flat = round % 2 == 0};
        const float horizon = round % 4 < 2 ? 1 : 5;
        for (int32_t i = 0; i < CROWD; ++i) {
            crowd[i] = (lob_projectile){.body = any_body(&source, &w, log_uniform(&source, 3, 1000)), .radius = 0.1f};
        }
        lob_scan scan;
        assert_int_equal(lob_scan_build(&scan, memory, lob_scan_size(CROWD), crowd, CROWD, horizon), LOB_OK);
        assert_true(((const lobi_grid *)scan.grid)->tier_count > 1);
        for (int32_t i = 0; i < 20; ++i) {
            const lob_collider agent = {any_body(&source, &w, 8), lob_sphere(1)};
            assert_true(compare_with_all_pairs(&scan, crowd, CROWD, horizon, &agent, (float)i / 2, 0, MOST) >= 0);
        }
    }
    free(memory);
}

TEST(memory_is_linear_and_limits_are_refused_at_once)
{
    assert_at_most(lob_scan_size(LOB_SCAN_MAX_COUNT), 66.0 * LOB_SCAN_MAX_COUNT + 2048);
    assert_true(lob_scan_size(LOB_SCAN_MAX_COUNT + 1) == 0 && lob_scan_size(-1) == 0);
    const lob_collider agent = {0};
    lob_scan scan = {0};
    char memory[1];
    assert_refused(lob_scan_query(&scan, &agent, 0, 0, NULL, 0), LOB_NONE);
    assert_int_equal(lob_scan_build(&scan, NULL, 0, NULL, 0, 1), LOB_OK);
    assert_refused(lob_scan_query(&scan, &agent, -1, 0, NULL, 0), LOB_NEGATIVE);
    assert_refused(lob_scan_query(&scan, NULL, 0, 0, NULL, 0), LOB_BAD_ARGUMENT);
    assert_refused(lob_scan_query(&scan, &agent, 0, 0, NULL, 1), LOB_BAD_ARGUMENT);
    assert_refused(lob_scan_query(NULL, &agent, 0, 0, NULL, 0), LOB_BAD_ARGUMENT);
    assert_int_equal(lob_scan_build(NULL, memory, 1, projectiles, 1, 1), LOB_BAD_ARGUMENT);
    assert_int_equal(lob_scan_build(&scan, memory, SIZE_MAX, projectiles, LOB_SCAN_MAX_COUNT + 1, 1), LOB_BAD_ARGUMENT);
    assert_int_equal(lob_scan_build(&scan, memory, SIZE_MAX, projectiles, 1, NAN), LOB_NOT_FINITE);
    assert_int_equal(lob_scan_build(&scan, memory, lob_scan_size(9) - 1, projectiles, 9, 1), LOB_NO_ROOM);
    assert_refused(lob_scan_query(&scan, &agent, 0, 0, NULL, 0), LOB_NO_ROOM);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_answers_as_all_pairs_do),
        cmocka_unit_test(slow_fast_and_lobbed_shots_in_one_crowd),
        cmocka_unit_test(memory_is_linear_and_limits_are_refused_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
