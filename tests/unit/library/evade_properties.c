/* lob_evade against brute force. */
#include "check.h"
#include "oracle.h"
#include "volley.h"

enum { MOST_THREATS = 100, MOST_MOVES = 32 };

static const float horizon = 2;
static const float tie = 0.025f; /* moves that differ by less may come in either order */

typedef struct scene {
    lob_collider self;
    lob_agility agility;
    lob_projectile threats[MOST_THREATS];
    int32_t count;
} scene;

static void any_scene(rng *source, int32_t count, scene *s)
{
    const int32_t kind = random_below(source, 3);
    const bool flat = kind == 0;
    const bool ground = kind == 1;
    *s = (scene){.self.body.velocity = of_length_between(source, 0, 4, flat), .count = count};
    s->self.body.velocity.y *= ground ? 0.0f : 1.0f;
    s->self.shape = ground && one_in(source, 2) ? lob_capsule(lob_v3(0, 0.5f, 0), 0.4f) : any_shape(source, 0.8, flat);
    s->agility = (lob_agility){.speed = uniform(source, 2, 7), .plane_normal = {0, ground, flat}};
    s->agility.reach = uniform(source, 1, 5);
    s->agility.delay = one_in(source, 2) ? 0 : uniform(source, 0, 0.3);
    s->agility.margin = one_in(source, 2) ? 0 : uniform(source, 0, 0.4);
    s->agility.prefer = of_length(source, random_below(source, 2), flat);
    for (int32_t i = 0; i < count; ++i) {
        s->threats[i] = any_threat(source, &s->self.body, i == 0 ? 0.2 : 0.5 + 0.2 * i, ground, flat);
    }
}

typedef struct attempt {
    const scene *s;
    const lob_move *move;
    const lob_projectile *threat;
} attempt;

static real gap_during_move(const void *context, real time)
{
    const attempt *a = context;
    const lob_agility *agility = &a->s->agility;
    const real run = fminl(fmaxl(time - agility->delay, 0) * agility->speed, a->move->distance);
    const wide agent =
        plus(exact_position(&a->s->self.body, fminl(time, agility->delay)), unit(widen(a->move->direction)), run);
    const wide centre = exact_position(&a->threat->body, time - a->threat->delay);
    return shape_distance(&a->s->self.shape, minus(centre, agent)) - a->threat->radius - agility->margin;
}

static real least_gap_during(const scene *s, const lob_move *move, real until)
{
    real least = INFINITY;
    for (int32_t i = 0; i < s->count; ++i) {
        const lob_projectile *threat = &s->threats[i];
        const real end = threat->lifetime > 0 ? fminl(threat->delay + threat->lifetime, until) : until;
        if (end >= threat->delay) {
            least = fminl(least, least_over(gap_during_move, &(attempt){s, move, threat}, threat->delay, end));
        }
    }
    return least;
}

static lob_hit recheck(const scene *s, const lob_move *move)
{
    return lob_move_impact(&s->self, &s->agility, move, s->threats, s->count, horizon);
}

static void check_move(const scene *s, const lob_move *move)
{
    assert_at_most(move->distance, s->agility.reach);
    assert_near(length(widen(move->direction)), 1, 1e-6);
    assert_near(dot(widen(move->direction), widen(s->agility.plane_normal)), 0, 1e-6);
    if (move->status == LOB_OK) {
        assert_int_equal(recheck(s, move).status, LOB_NONE);
        assert_true(least_gap_during(s, move, horizon) > 0);
        assert_at_most(fminf(move->distance / s->agility.speed, horizon), move->until + 1e-6);
    } else {
        assert_near(recheck(s, move).time, move->until, 1e-4);
        assert_true(move->until == 0 || least_gap_during(s, move, move->until - 1e-4) > 0);
        assert_at_most(least_gap_during(s, move, move->until + 1e-6), 1e-3);
    }
}

static bool is_hit_later(const scene *s, const lob_move *move) { return least_gap_during(s, move, 10 * horizon) <= 0; }

static void check_order(const scene *s, const lob_move *first, const lob_move *second)
{
    assert_true(first->distance == 0 || second->distance == 0 ||
                dot(widen(first->direction), widen(second->direction)) < 0.65);
    if (first->status == LOB_TRAPPED) {
        assert_at_most(second->until, first->until + tie / s->agility.speed);
    } else if (length(widen(s->agility.prefer)) == 0) {
        assert_true(first->distance <= second->distance + tie || is_hit_later(s, second));
    }
    if (first->status == LOB_OK && first->until == horizon && second->until != horizon) {
        assert_false(is_hit_later(s, first));
    }
}

/* How near the threats come to an agent that does nothing. */
static real least_gap_on_course(const scene *s)
{
    real least = INFINITY;
    for (int32_t i = 0; i < s->count; ++i) {
        least = fminl(least, least_gap(&s->threats[i], &s->self, horizon) - s->agility.margin);
    }
    return least;
}

TEST(nothing_to_dodge_means_that_nothing_hits)
{
    rng source = {53};
    static scene s;
    int32_t quiet = 0;
    for (int32_t i = 0; i < scenes(600); ++i) {
        any_scene(&source, 1 + i % 12, &s);
        const int32_t aimed = random_below(&source, s.count); /* the one that is aimed best may stand anywhere */
        const lob_projectile first = s.threats[0];
        s.threats[0] = s.threats[aimed];
        s.threats[aimed] = first;
        const bool none = lob_evade(&s.self, &s.agility, s.threats, s.count, horizon, NULL, 0).status == LOB_NONE;
        assert_at_most(none ? -least_gap_on_course(&s) : least_gap_on_course(&s), none ? 0 : 1e-4);
        quiet += none;
    }
    assert_in_range(quiet, scenes(600) / 50, scenes(600) / 2);
}

/* Neighbouring directions are hit at nearly the same time, and those ties must not add up. */
TEST(trapped_moves_come_latest_hit_first)
{
    rng source = {50};
    static scene s;
    int32_t trapped = 0;
    for (int32_t i = 0; i < scenes(6000); ++i) {
        any_scene(&source, i % 100 == 99 ? MOST_THREATS : 1 + i % 12, &s);
        lob_move moves[MOST_MOVES];
        const lob_list list = lob_evade(&s.self, &s.agility, s.threats, s.count, horizon, moves, MOST_MOVES);
        for (int32_t k = 1; list.status == LOB_TRAPPED && k < list.count; ++k) {
            check_order(&s, &moves[k - 1], &moves[k]);
        }
        trapped += list.status == LOB_TRAPPED;
    }
    assert_true(trapped > scenes(6000) / 10);
}

TEST(every_move_is_what_it_says)
{
    rng source = {50};
    static scene s;
    int32_t outcomes[LOB_TRAPPED + 1] = {0};
    for (int32_t i = 0; i < scenes(600); ++i) {
        any_scene(&source, i % 100 == 99 ? MOST_THREATS : 1 + i % 12, &s);
        s.agility.reach = i % 50 == 49 ? INFINITY : s.agility.reach;
        lob_move moves[MOST_MOVES];
        const lob_list list = lob_evade(&s.self, &s.agility, s.threats, s.count, horizon, moves, MOST_MOVES);
        assert_true(list.status >= 0 && list.count == list.total && (list.count > 0) == (list.status != LOB_NONE));
        ++outcomes[list.status];
        for (int32_t k = 0; k < list.count; ++k) {
            assert_int_equal(moves[k].status, list.status);
            check_move(&s, &moves[k]);
            for (int32_t earlier = 0; earlier < k; ++earlier) {
                check_order(&s, &moves[earlier], &moves[k]);
            }
        }
    }
    assert_true(outcomes[LOB_NONE] > 0 && outcomes[LOB_OK] > 0 && outcomes[LOB_TRAPPED] > 0);
}

/* The latest hit over 360 directions in a plane, or 1,000 in flight, and 40 distances. Infinite for an escape. */
static float brute_force(const scene *s)
{
    const lob_vec3 normal = s->agility.plane_normal;
    const int32_t directions = normal.y + normal.z > 0 ? 360 : 1000;
    float latest = 0;
    for (int32_t i = 0; i < directions; ++i) {
        const float angle = (float)i * (directions == 360 ? 0.01745329f : 2.3999632f);
        const float height = directions == 360 ? 0 : ((float)i + 0.5f) / 500 - 1;
        const float level = sqrtf(1 - height * height);
        lob_move move = {.direction = {level * cosf(angle), level * sinf(angle), height}};
        move.direction = normal.y > 0 ? lob_v3(move.direction.x, 0, move.direction.y) : move.direction;
        for (int32_t k = 0; k <= 40; ++k) {
            move.distance = s->agility.reach * (float)k / 40;
            const lob_hit hit = recheck(s, &move);
            if (hit.status == LOB_NONE) {
                return INFINITY;
            }
            latest = fmaxf(latest, hit.time);
            if (hit.time < s->agility.delay + move.distance / s->agility.speed) {
                break;
            }
        }
    }
    return latest;
}

TEST(it_finds_99_percent_of_the_escapes_that_brute_force_does)
{
    rng source = {51};
    static scene s;
    int32_t found = 0;
    int32_t lost = 0;
    int32_t trapped = 0;
    int32_t as_late = 0;
    for (int32_t i = 0; i < scenes(600); ++i) {
        any_scene(&source, 1 + i % 12, &s);
        lob_move best;
        const lob_status status = lob_evade(&s.self, &s.agility, s.threats, s.count, horizon, &best, 1).status;
        const float latest = status == LOB_TRAPPED ? brute_force(&s) : 0;
        found += status == LOB_OK;
        lost += isinf(latest) != 0;
        trapped += status == LOB_TRAPPED && !isinf(latest);
        as_late += status == LOB_TRAPPED && best.until >= 0.95f * latest;
    }
    print_message("escapes: %d found, %d lost. Trapped: %d, of which %d put off within 5%% of brute force\n", found,
                  lost, trapped, as_late);
    assert_true(found > scenes(600) / 2 && trapped > 0);
    assert_at_most(lost, 0.01 * (found + lost));
    assert_at_most(0.9 * trapped, as_late);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_to_dodge_means_that_nothing_hits),
        cmocka_unit_test(trapped_moves_come_latest_hit_first),
        cmocka_unit_test(every_move_is_what_it_says),
        cmocka_unit_test(it_finds_99_percent_of_the_escapes_that_brute_force_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
