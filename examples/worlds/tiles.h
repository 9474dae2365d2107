/* lob's sweep for a 2D grid of solid tiles, for a game that has no cast of its own. */
#ifndef EXAMPLES_WORLDS_TILES_H
#define EXAMPLES_WORLDS_TILES_H

#include <lob/world.h>
#include <math.h>
#include <stdbool.h>

/* The tile in column c and row r spans x from c x size to (c + 1) x size, and y likewise by r. Outside the map, all is
 * empty. */
typedef struct tile_map {
    const uint8_t *tiles; /* row by row; nonzero is solid */
    int32_t columns, rows;
    float size;
} tile_map;

/* A circle cast, in units of one tile. The arrays hold x and y. */
typedef struct tile_cast {
    const tile_map *map;
    double from[2], move[2], radius;
    double fraction, normal[2]; /* of the first hit so far */
} tile_cast;

static inline bool is_solid_tile(const tile_map *map, int32_t column, int32_t row)
{
    return column >= 0 && column < map->columns && row >= 0 && row < map->rows &&
           map->tiles[(size_t)row * (size_t)map->columns + (size_t)column] != 0;
}

static inline void keep_tile_hit(tile_cast *cast, double fraction, double x, double y)
{
    if (fraction < cast->fraction) {
        cast->fraction = fraction;
        cast->normal[0] = x;
        cast->normal[1] = y;
    }
}

/* A side that touches another solid tile is skipped, so that nothing catches on the seam. */
static inline void cast_at_tile_side(tile_cast *cast, const int32_t tile[2], int32_t axis)
{
    const int32_t out = cast->move[axis] > 0 ? -1 : 1;
    const int32_t x = axis == 0 ? out : 0;
    const int32_t y = out - x;
    if (cast->move[axis] == 0 || is_solid_tile(cast->map, tile[0] + x, tile[1] + y)) {
        return;
    }
    const double fraction = (tile[axis] + 0.5 + out * (0.5 + cast->radius) - cast->from[axis]) / cast->move[axis];
    const double along = cast->from[1 - axis] + fraction * cast->move[1 - axis] - (tile[1 - axis] + 0.5);
    if (fraction >= 0 && fabs(along) <= 0.5 + 1e-9) {
        keep_tile_hit(cast, fraction, x, y);
    }
}

/* `x` and `y` are -1 or 1, and point to the corner. Only a corner that juts out can be hit. */
static inline void cast_at_tile_corner(tile_cast *cast, const int32_t tile[2], int32_t x, int32_t y)
{
    const double dx = cast->from[0] - (tile[0] + 0.5 + 0.5 * x);
    const double dy = cast->from[1] - (tile[1] + 0.5 + 0.5 * y);
    const double length2 = cast->move[0] * cast->move[0] + cast->move[1] * cast->move[1];
    const double closing = -(dx * cast->move[0] + dy * cast->move[1]);
    const double aside = dx * cast->move[1] - dy * cast->move[0];
    const double inside = length2 * cast->radius * cast->radius - aside * aside;
    if (closing > 0 && inside > 0 && !is_solid_tile(cast->map, tile[0] + x, tile[1]) &&
        !is_solid_tile(cast->map, tile[0], tile[1] + y)) {
        const double fraction = fmax((closing - sqrt(inside)) / length2, 0);
        keep_tile_hit(cast, fraction, dx + fraction * cast->move[0], dy + fraction * cast->move[1]);
    }
}

static inline void cast_at_tile(tile_cast *cast, int32_t column, int32_t row)
{
    const int32_t tile[2] = {column, row};
    const double dx = cast->from[0] - fmin(fmax(cast->from[0], column), column + 1);
    const double dy = cast->from[1] - fmin(fmax(cast->from[1], row), row + 1);
    const double gap = sqrt(dx * dx + dy * dy);
    /* A circle that starts in tiles hits at once. A negative fraction makes the nearest of them give the normal. */
    if (gap < cast->radius || gap == 0) {
        keep_tile_hit(cast, gap - cast->radius, dx, dy);
    }
    for (int32_t i = 0; i < 2; ++i) {
        cast_at_tile_side(cast, tile, i);
        cast_at_tile_corner(cast, tile, 2 * i - 1, -1);
        cast_at_tile_corner(cast, tile, 2 * i - 1, 1);
    }
}

static inline int32_t tile_at(double place, int32_t count) { return (int32_t)fmin(fmax(floor(place), 0), count - 1); }

/* Tests only the rows that the circle passes while it is over this column. */
static inline void cast_at_tile_column(tile_cast *cast, int32_t column)
{
    const double reach = cast->radius + 1e-6;
    double first = 0;
    double last = fmax(cast->fraction, 0);
    if (cast->move[0] != 0) {
        const double left = (column - reach - cast->from[0]) / cast->move[0];
        const double right = (column + 1 + reach - cast->from[0]) / cast->move[0];
        first = fmax(first, fmin(left, right));
        last = fmin(last, fmax(left, right));
    }
    const double a = cast->from[1] + first * cast->move[1];
    const double b = cast->from[1] + last * cast->move[1];
    const int32_t end = first <= last ? tile_at(fmax(a, b) + reach, cast->map->rows) : -1;
    for (int32_t row = tile_at(fmin(a, b) - reach, cast->map->rows); row <= end; ++row) {
        if (is_solid_tile(cast->map, column, row)) {
            cast_at_tile(cast, column, row);
        }
    }
}

/* The context is a tile_map. */
static inline float sweep_tiles(void *context, const lob_sweep *sweep, lob_vec3 *normal)
{
    const tile_map *map = (const tile_map *)context;
    const double size = map->size;
    tile_cast cast = {map,
                      {sweep->from.x / size, sweep->from.y / size},
                      {((double)sweep->to.x - sweep->from.x) / size, ((double)sweep->to.y - sweep->from.y) / size},
                      sweep->radius / size,
                      1,
                      {0, 0}};
    const double reach = cast.radius + 1e-6;
    const int32_t first = tile_at(cast.from[0] + fmin(cast.move[0], 0) - reach, map->columns);
    const int32_t last = tile_at(cast.from[0] + fmax(cast.move[0], 0) + reach, map->columns);
    for (int32_t i = 0; i <= last - first; ++i) { /* the nearest column first, so that a hit rules out the rest */
        cast_at_tile_column(&cast, cast.move[0] < 0 ? last - i : first + i);
    }
    *normal = lob_v3((float)cast.normal[0], (float)cast.normal[1], 0);
    return (float)fmax(cast.fraction, 0);
}

/* A 2D world of these tiles. It borrows the map. */
static inline lob_world tile_world(tile_map *map)
{
    static lob_world empty;
    lob_world world = empty;
    world.sweep = sweep_tiles;
    world.context = map;
    world.plane_normal.z = 1;
    return world;
}

#endif
