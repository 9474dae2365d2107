/* Importance sampling, so that a chance of 2% is found as exactly as one of 50%. Each sample takes its distance from
 * the law's quantiles, and its direction from only that part of the circle or sphere which lies in the box. The size of
 * that part is its weight. The samples lie on a lattice, so they are evenly spread and the same on every call. */
#include "stray.h"

#include "../motion/walker.h"

/* Of the law in <lob/odds.h>. */
#define EXPONENT 2.3

/* Walls are looked for up to this many medians away. The target gets further in 2% of cases. */
#define WALL_RANGE 5.5

/* A wall counts for directions within this cosine of its cast: the gap to the next cast, and a little more. */
#define WALL_SECTOR 0.8
#define WALL_SECTOR_IN_3D 0.5

/* A box with less than this chance of holding the target is not sampled. */
#define NEGLIGIBLE LOBI_TINY(13)

enum { CASTS_IN_A_PLANE = 12, FEWEST_SAMPLES = 8, WALL_SAMPLES = 36 };

lobi_stray_space lobi_stray_space_of(lobi_vec floor_normal, lobi_vec plane_normal)
{
    const bool is_side_view = !lobi_is_along(floor_normal, plane_normal);
    const lobi_vec up = is_side_view ? lobi_unit(lobi_flatten(floor_normal, plane_normal)) : lobi_zero();
    return (lobi_stray_space){{plane_normal, up}, 3 - is_side_view - !lobi_is_zero(plane_normal)};
}

double lobi_chance_within(double median, double distance)
{
    const double ratio = lobi_clamp(median / (distance + LOBI_MIN_LENGTH), LOBI_TINY(40), 0x1p40);
    return distance > 0 ? 1 / (1 + lobi_exp(EXPONENT * lobi_log(ratio))) : 0;
}

static double distance_at(double median, double quantile)
{
    const double odds = lobi_clamp(quantile / (1 - quantile + LOBI_MIN_LENGTH), LOBI_TINY(60), 0x1p60);
    return median * lobi_exp(lobi_log(odds) / EXPONENT);
}

static void set_axes(const lobi_stray_space *space, lobi_vec along, lobi_vec axes[3])
{
    const lobi_vec normal = lobi_is_zero(space->normals[1]) ? space->normals[0] : space->normals[1];
    const lobi_vec inside = lobi_into_space(space, along);
    const bool is_across = lobi_size(inside) <= LOBI_FLOAT_SLACK * lobi_size(along);
    axes[0] = space->dimensions == 1 ? lobi_cross(space->normals[0], space->normals[1])
              : is_across            ? lobi_square_to(normal)
                                     : lobi_unit(inside);
    axes[1] = space->dimensions == 3 ? lobi_square_to(axes[0]) : lobi_cross(normal, axes[0]);
    axes[2] = lobi_cross(axes[0], axes[1]);
}

/* One of `count` directions that are evenly spread. */
static lobi_vec spread_direction(const lobi_vec axes[3], int32_t dimensions, int32_t index, int32_t count)
{
    if (dimensions == 3) {
        return lobi_sphere_direction(index, count);
    }
    return dimensions == 2 ? lobi_ring_direction(axes[0], axes[2], index, count)
                           : lobi_scale(axes[0], index % 2 == 0 ? 1 : -1);
}

/* ---- Walls ---- */

/* The ball is half as wide as the target, so that it starts clear of a wall that the target touches. */
lobi_stray_walls lobi_find_stray_walls(lobi_probe *probe, const lobi_stray_space *space, const lob_shape *shape,
                                       lobi_vec up, lobi_point centre, double median)
{
    const int32_t casts = space->dimensions == 1 ? 2 : space->dimensions == 2 ? CASTS_IN_A_PLANE : LOBI_MAX_STRAY_WALLS;
    const double radius = lobi_inner_radius(shape, probe->world) / 2;
    const double range = lobi_min(WALL_RANGE * median + 2 * radius, LOBI_FLOAT_MAX);
    lobi_vec axes[3];
    set_axes(space, lobi_zero(), axes);
    lobi_stray_walls found;
    found.count = 0;
    for (int32_t i = 0; i < casts && lobi_has_surfaces(probe->world); ++i) {
        const lobi_vec cast = spread_direction(axes, space->dimensions, i, casts);
        lobi_set_probe(probe, LOB_SWEEP_MOVE, radius);
        const lobi_surface wall =
            lobi_cast_once(probe, centre.position, lobi_add_scaled(centre.position, cast, range), centre.time, 1);
        if (wall.time > 0 && wall.time < LOBI_NEVER && lobi_dot(wall.normal, up) < LOBI_FLOOR_COSINE) {
            const double gap = -lobi_dot(cast, wall.normal) * wall.time * range + radius;
            found.walls[found.count].cast = lobi_round(cast);
            found.walls[found.count].normal = lobi_round(wall.normal);
            found.walls[found.count++].room = lobi_saturate(gap - lobi_extent_along(shape, wall.normal));
        }
    }
    return found;
}

void lobi_shift_stray_walls(lobi_stray_walls *walls, lobi_vec shift)
{
    for (int32_t i = 0; i < walls->count; ++i) {
        walls->walls[i].room =
            lobi_saturate((double)walls->walls[i].room + lobi_dot(shift, lobi_widen(walls->walls[i].normal)));
    }
}

/* How far the target can stray in a direction. */
static double room_towards(const lobi_stray_sampler *s, lobi_vec direction)
{
    double room = LOBI_NEVER;
    for (int32_t i = 0; i < s->walls->count; ++i) {
        const double closing = -lobi_dot(direction, lobi_widen(s->walls->walls[i].normal));
        const double nearness = lobi_dot(direction, lobi_widen(s->walls->walls[i].cast));
        if (closing > LOBI_FLOAT_SLACK && nearness > (s->dimensions == 3 ? WALL_SECTOR_IN_3D : WALL_SECTOR)) {
            room = lobi_min(room, lobi_max((double)s->walls->walls[i].room, 0) / closing);
        }
    }
    return room;
}

/* ---- Samples ---- */

lobi_stray_box lobi_stray_box_round(const lobi_stray_space *space, lobi_vec along, lobi_vec offset, double radius)
{
    const double distance = lobi_length(lobi_into_space(space, offset));
    lobi_stray_box box = {.nearest = lobi_max(distance - radius, 0), .farthest = distance + radius};
    set_axes(space, along, box.axes);
    for (int32_t i = 0; i < 3; ++i) {
        box.low[i] = lobi_dot(offset, box.axes[i]) - radius;
        box.high[i] = box.low[i] + 2 * radius;
    }
    return box;
}

lobi_stray_sampler lobi_start_sampling(const lobi_stray_space *space, const lobi_stray_box *box,
                                       const lobi_stray_walls *walls, double median, int32_t most)
{
    const double least = lobi_chance_within(median, box->nearest);
    const double chance = lobi_chance_within(median, box->farthest) - least;
    const double wanted = lobi_max(most * lobi_min(4 * lobi_sqrt(lobi_max(chance, 0)), 1), FEWEST_SAMPLES);
    const int32_t count = chance > NEGLIGIBLE ? 2 * (int32_t)(wanted / 2) : 0;
    return (lobi_stray_sampler){box, walls, space->dimensions, count, 0, median, least, least + chance};
}

/* The sines of the directions in which a point at this distance lies between the box's sides. */
static lobi_window between_sides(const lobi_stray_box *box, int32_t axis, double distance, double ring)
{
    const double factor = 1 + box->widening * distance;
    const double sag = box->sag * distance * distance;
    const double low = lobi_min(box->low[axis] * factor, box->low[axis] / factor) - sag;
    const double high = lobi_max(box->high[axis] * factor, box->high[axis] / factor) + sag;
    const double radius = ring * distance + LOBI_MIN_LENGTH;
    return (lobi_window){lobi_clamp(low / radius, -1, 1), lobi_clamp(high / radius, -1, 1)};
}

static double arcsine(double sine)
{
    return fabs(sine) < 1 ? lobi_angle_of((lobi_sincos){lobi_sqrt(1 - sine * sine), sine}) : sine * LOBI_PI / 2;
}

/* Picks a direction by two fractions, and scales `chance` by the share of all directions that it picked from. */
static lobi_vec direction_in_box(const lobi_stray_sampler *s, double distance, double first, double second,
                                 double *chance)
{
    const lobi_stray_box *box = s->box;
    const bool has_both_ends = box->low[0] < 0 && box->high[0] > 0;
    const lobi_vec end = lobi_scale(box->axes[0], (has_both_ends ? s->next % 2 == 0 : box->high[0] > 0) ? 1 : -1);
    *chance *= has_both_ends ? 1 : 0.5;
    if (s->dimensions == 1) {
        return end;
    }
    double height = 0;
    if (s->dimensions == 3) { /* by Archimedes, equal slices of a sphere have equal areas */
        const lobi_window heights = between_sides(box, 2, distance, 1);
        height = heights.from + second * (heights.until - heights.from);
        *chance *= (heights.until - heights.from) / 2;
    }
    const double ring = lobi_sqrt(lobi_max(1 - height * height, 0));
    const lobi_window sines = between_sides(box, 1, distance, ring);
    const double from = arcsine(sines.from);
    const double arc = arcsine(sines.until) - from;
    const lobi_sincos angle = lobi_sincos_of(from + first * arc);
    *chance *= arc / LOBI_PI;
    return lobi_add_scaled(lobi_add_scaled(lobi_scale(end, ring * angle.cosine), box->axes[1], ring * angle.sine),
                           box->axes[2], height);
}

/* The quantiles crowd towards the nearest, where a narrow box takes the widest angle. The two fractions follow the
 * golden ratio in a plane, and the R2 sequence in space. */
static lobi_stray_sample sample_in_box(const lobi_stray_sampler *s)
{
    const double x = (s->next + 0.5) / s->count;
    const int32_t pair = s->next / 2;
    const double step = pair + 0.5 * (s->next % 2);
    const double distance = distance_at(s->median, s->least + (s->most - s->least) * x * x);
    double chance = (s->most - s->least) * 2 * x / s->count;
    const double first = lobi_fraction(0.25 + pair * (s->dimensions == 3 ? 0.7548776662466927 : 0.6180339887498949) +
                                       0.5 * (s->next % 2));
    const lobi_vec direction =
        direction_in_box(s, distance, first, lobi_fraction(0.5 + step * 0.5698402909980532), &chance);
    return (lobi_stray_sample){lobi_scale(direction, distance), distance < room_towards(s, direction) ? chance : 0,
                               false};
}

/* All who would have gone further in one direction. */
static lobi_stray_sample sample_at_wall(const lobi_stray_sampler *s, int32_t index, int32_t count)
{
    const lobi_vec direction = spread_direction(s->box->axes, s->dimensions, index, count);
    const double room = room_towards(s, direction);
    const double chance = room <= s->box->farthest ? (1 - lobi_chance_within(s->median, room)) / count : 0;
    return (lobi_stray_sample){lobi_scale(direction, chance > 0 ? room : 0), chance, true};
}

bool lobi_next_stray(lobi_stray_sampler *s, lobi_stray_sample *sample)
{
    const int32_t at_walls = s->walls->count == 0 || s->least > 1 - NEGLIGIBLE ? 0
                             : s->dimensions == 1                              ? 2
                                                                               : WALL_SAMPLES;
    for (sample->chance = 0; sample->chance <= 0 && s->next < s->count + at_walls; ++s->next) {
        *sample = s->next < s->count ? sample_in_box(s) : sample_at_wall(s, s->next - s->count, at_walls);
    }
    return sample->chance > 0;
}
