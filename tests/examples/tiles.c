/* The sweep for tile maps, against a brute force. */
#include "worlds/tiles.h"

#include "check.h"
#include "random.h"

#include <lob/lob.h>

enum { COLUMNS = 12, ROWS = 9, SIZE = 16, STEPS = 400 };

static uint8_t tiles[ROWS * COLUMNS];
static tile_map map = {tiles, COLUMNS, ROWS, SIZE};

/* From the circle's centre, at a fraction of its sweep, to the nearest solid tile. */
static double distance_at(const lob_sweep *s, double fraction, double dx, double dy)
{
    const double x = s->from.x + fraction * ((double)s->to.x - s->from.x) + dx;
    const double y = s->from.y + fraction * ((double)s->to.y - s->from.y) + dy;
    double least2 = INFINITY;
    for (int32_t row = 0; row < ROWS; ++row) {
        for (int32_t column = 0; column < COLUMNS; ++column) {
            const double across = fmax(fabs(x - SIZE * (column + 0.5)) - 0.5 * SIZE, 0);
            const double down = fmax(fabs(y - SIZE * (row + 0.5)) - 0.5 * SIZE, 0);
            least2 = tiles[row * COLUMNS + column] != 0 ? fmin(least2, across * across + down * down) : least2;
        }
    }
    return sqrt(least2);
}

/* Half of them lie on the grid's lines, or halfway between: on seams and corners. */
static float any_place(rng *source, bool is_aligned, int32_t count)
{
    const float place = uniform(source, -2, count + 2);
    return SIZE * (is_aligned ? roundf(2 * place) / 2 : place);
}

TEST(a_cast_is_free_until_its_hit_and_touches_a_tile_there)
{
    rng source = {310};
    int32_t hits = 0;
    for (int32_t i = 0; i < 4000; ++i) {
        for (int32_t k = 0; k < ROWS * COLUMNS; ++k) {
            tiles[k] = one_in(&source, 4 + i % 12);
        }
        const bool is_aligned = i % 2 == 0;
        const float radii[] = {0, 0.5f * SIZE, uniform(&source, 0, 1.5 * SIZE)};
        const lob_sweep s = {LOB_SWEEP_SHOT,
                             {any_place(&source, is_aligned, COLUMNS), any_place(&source, is_aligned, ROWS)},
                             {any_place(&source, is_aligned, COLUMNS), any_place(&source, is_aligned, ROWS)},
                             radii[i % 3]};
        lob_vec3 n;
        const double fraction = sweep_tiles(&map, &s, &n);
        for (int32_t k = 1; k < STEPS && fraction > 0; ++k) {
            const double distance = distance_at(&s, fraction * k / STEPS, 0, 0);
            assert_true(distance >= s.radius - 1e-4 && (distance > 0 || is_aligned));
        }
        assert_true(fraction == 1 || distance_at(&s, fraction, 0, 0) <= s.radius + 1e-4);
        if (fraction > 0 && fraction < 1) { /* the normal faces the cast, and the tile lies straight behind it */
            const double back = -s.radius / hypot((double)n.x, (double)n.y);
            assert_true(n.x * (s.to.x - s.from.x) + n.y * (s.to.y - s.from.y) < 0);
            assert_at_most(distance_at(&s, fraction, back * n.x, back * n.y), 1e-3);
            ++hits;
        }
    }
    assert_in_range(hits, 1500, 3500);
}

TEST(nothing_catches_on_a_seam_or_slips_between_two_corners)
{
    memset(tiles, 0, sizeof tiles);
    memset(tiles, 1, COLUMNS);
    lob_vec3 normal;
    assert_true(sweep_tiles(&map, &(lob_sweep){0, {8, 20, 0}, {180, 20, 0}, 4}, &normal) == 1);
    assert_true(sweep_tiles(&map, &(lob_sweep){0, {32, 48, 0}, {32, -16, 0}, 0}, &normal) == 0.5f && normal.y > 0);
    tiles[4 * COLUMNS + 4] = tiles[5 * COLUMNS + 5] = 1;
    assert_true(sweep_tiles(&map, &(lob_sweep){0, {64, 96, 0}, {96, 64, 0}, 0}, &normal) <= 0.5f);
}

TEST(a_ball_rolls_over_tiles_and_a_wall_blocks_a_shot)
{
    memset(tiles, 0, sizeof tiles);
    memset(tiles, 1, COLUMNS);
    const lob_world world = tile_world(&map);
    const lob_projectile ball = {{{8, 20, 0}, {80, 0, 0}, {0, -500, 0}}, 4};
    lob_leg legs[8];
    const lob_prediction path = lob_predict(&ball, &(lob_dynamics){.bounce.restitution = 0.5f}, &world, 2, legs, 8);
    assert_int_equal(path.status, LOB_OK);
    assert_near(lob_path_at(legs, path.count, 2).position.x, 168, 0.01);
    const lob_weapon gun = {{{8, 40, 0}, 300}};
    const lob_leg target = {{{150, 40, 0}}};
    assert_int_equal(lob_engage(&gun, &target, 1, &world).shot.status, LOB_OK);
    tiles[2 * COLUMNS + 5] = 1;
    assert_int_equal(lob_engage(&gun, &target, 1, &world).shot.status, LOB_BLOCKED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cast_is_free_until_its_hit_and_touches_a_tile_there),
        cmocka_unit_test(nothing_catches_on_a_seam_or_slips_between_two_corners),
        cmocka_unit_test(a_ball_rolls_over_tiles_and_a_wall_blocks_a_shot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
