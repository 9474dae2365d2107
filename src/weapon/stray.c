/* Importance sampling, so that a chance of 2% is found as exactly as one of 50%. A sample's distance comes from the
 * inverse distribution function, and its direction from only that part of the circle or sphere which lies in the box.
 * The size of that part weights the sample. Low-discrepancy sequences keep the samples even, and the same each call. */
#include "stray.h"

#include "../motion/walker.h"

#define STRAY_EXPONENT 2.3              /* of the distribution in <lob/odds.h> */
#define STRAY_WALL_RANGE 5.5            /* a cast's length in medians; the target strays further in 2% of cases */
#define NEGLIGIBLE_CHANCE LOBI_TINY(13) /* a box with less than this chance of holding the target is not sampled */

/* A wall blocks only directions near the cast that found it, up to just past the next cast. These are the cosines. */
#define WALL_SECTOR_COSINE 0.8
#define WALL_SECTOR_COSINE_3D 0.5

/* Larger counts give more exact odds, for more sweeps or more hit tests. */
enum { WALL_CASTS_IN_2D = 12, MIN_STRAY_SAMPLES = 8, WALL_SAMPLES = 36 };

lobi_stray_space lobi_stray_space_of(lobi_vec floor_normal, lobi_vec plane_normal)
{
    const bool has_floor = !lobi_is_parallel(floor_normal, plane_normal);
    const lobi_vec up = has_floor ? lobi_unit(lobi_perp_part(floor_normal, plane_normal)) : lobi_zero();
    return (lobi_stray_space){plane_normal, up, 3 - has_floor - !lobi_is_zero(plane_normal)};
}

double lobi_chance_within(double median, double distance)
{
    const double ratio = lobi_clamp(median / (distance + LOBI_MIN_LENGTH), LOBI_TINY(40), 0x1p40);
    return distance > 0 ? 1 / (1 + lobi_exp(STRAY_EXPONENT * lobi_log(ratio))) : 0;
}

/* The inverse of lobi_chance_within. */
static double stray_at_quantile(double median, double quantile)
{
    const double odds = lobi_clamp(quantile / (1 - quantile + LOBI_MIN_LENGTH), LOBI_TINY(60), 0x1p60);
    return median * lobi_exp(lobi_log(odds) / STRAY_EXPONENT);
}

/* Writes an orthonormal basis whose first axes span the space. The very first is as near to `along` as it can be. */
static void make_stray_axes(const lobi_stray_space *space, lobi_vec along, lobi_vec axes[3])
{
    const lobi_vec normal = lobi_is_zero(space->up) ? space->plane : space->up;
    const lobi_vec inside = lobi_project_stray(space, along);
    const bool is_outside = lobi_l1_norm(inside) <= LOBI_FLOAT_SLACK * lobi_l1_norm(along);
    axes[0] = space->dimensions == 1 ? lobi_cross(space->plane, space->up)
              : is_outside           ? lobi_perpendicular(normal)
                                     : lobi_unit(inside);
    axes[1] = space->dimensions == 3 ? lobi_perpendicular(axes[0]) : lobi_cross(normal, axes[0]);
    axes[2] = lobi_cross(axes[0], axes[1]);
}

/* Returns one of `count` directions that are spread evenly over a line, a circle or a sphere. */
static lobi_vec even_direction(const lobi_vec axes[3], int32_t dimensions, int32_t index, int32_t count)
{
    if (dimensions == 3) {
        return lobi_sphere_direction(index, count);
    }
    return dimensions == 2 ? lobi_ring_direction(axes[0], axes[2], index, count)
                           : lobi_scale(axes[0], index % 2 == 0 ? 1 : -1);
}

/* ---- Walls ---- */

/* The ball that is cast is half as wide as the target, so that it starts clear of a wall that the target touches. */
lobi_stray_walls lobi_find_stray_walls(lobi_probe *probe, const lobi_stray_space *space, const lob_shape *shape,
                                       lobi_vec up, lobi_point centre, double median)
{
    const int32_t casts = space->dimensions == 1 ? 2 : space->dimensions == 2 ? WALL_CASTS_IN_2D : LOBI_MAX_STRAY_WALLS;
    const double radius = lobi_inner_radius(shape, probe->world) / 2;
    const double range = lobi_min(STRAY_WALL_RANGE * median + 2 * radius, LOBI_FLOAT_MAX);
    lobi_vec axes[3];
    make_stray_axes(space, lobi_zero(), axes);
    lobi_stray_walls found;
    found.count = 0;
    for (int32_t i = 0; i < casts && lobi_has_surfaces(probe->world); ++i) {
        const lobi_vec cast = even_direction(axes, space->dimensions, i, casts);
        lobi_set_probe(probe, LOB_SWEEP_MOVE, radius);
        const lobi_surface wall =
            lobi_cast_once(probe, centre.position, lobi_add_scaled(centre.position, cast, range), centre.time, 1);
        if (wall.time > 0 && wall.time < LOBI_NEVER && lobi_dot(wall.normal, up) < LOBI_FLOOR_COSINE) {
            const double gap = -lobi_dot(cast, wall.normal) * wall.time * range + radius;
            found.walls[found.count].cast_direction = lobi_round(cast);
            found.walls[found.count].normal = lobi_round(wall.normal);
            found.walls[found.count++].clearance = lobi_saturate(gap - lobi_extent_along(shape, wall.normal));
        }
    }
    return found;
}

void lobi_shift_stray_walls(lobi_stray_walls *walls, lobi_vec shift)
{
    for (int32_t i = 0; i < walls->count; ++i) {
        walls->walls[i].clearance =
            lobi_saturate((double)walls->walls[i].clearance + lobi_dot(shift, lobi_widen(walls->walls[i].normal)));
    }
}

/* Returns how far the target can stray in a direction before a wall stops it, or LOBI_NEVER. */
static double distance_to_wall(const lobi_stray_sampler *s, lobi_vec direction)
{
    double to_wall = LOBI_NEVER;
    for (int32_t i = 0; i < s->walls->count; ++i) {
        const double closing = -lobi_dot(direction, lobi_widen(s->walls->walls[i].normal));
        const double cosine = lobi_dot(direction, lobi_widen(s->walls->walls[i].cast_direction));
        if (closing > LOBI_FLOAT_SLACK && cosine > (s->dimensions == 3 ? WALL_SECTOR_COSINE_3D : WALL_SECTOR_COSINE)) {
            to_wall = lobi_min(to_wall, lobi_max((double)s->walls->walls[i].clearance, 0) / closing);
        }
    }
    return to_wall;
}

/* ---- Samples ---- */

lobi_stray_box lobi_stray_box_of_ball(const lobi_stray_space *space, lobi_vec along, lobi_vec offset, double radius)
{
    const double distance = lobi_length(lobi_project_stray(space, offset));
    lobi_stray_box box = {.nearest = lobi_max(distance - radius, 0), .farthest = distance + radius};
    make_stray_axes(space, along, box.axes);
    for (int32_t i = 0; i < 3; ++i) {
        box.low[i] = lobi_dot(offset, box.axes[i]) - radius;
        box.high[i] = box.low[i] + 2 * radius;
    }
    return box;
}

lobi_stray_sampler lobi_start_sampling(const lobi_stray_space *space, const lobi_stray_box *box,
                                       const lobi_stray_walls *walls, double median, int32_t max_samples)
{
    LOBI_ASSERT(space->dimensions >= 1 && space->dimensions <= 3);
    const double low_quantile = lobi_chance_within(median, box->nearest);
    const double chance = lobi_chance_within(median, box->farthest) - low_quantile;
    const double wanted = lobi_max(max_samples * lobi_min(4 * lobi_sqrt(lobi_max(chance, 0)), 1), MIN_STRAY_SAMPLES);
    const int32_t count = chance > NEGLIGIBLE_CHANCE ? 2 * (int32_t)(wanted / 2) : 0; /* even: samples come in pairs */
    return (lobi_stray_sampler){box, walls, space->dimensions, count, 0, median, low_quantile, low_quantile + chance};
}

/* Returns the range of sin(angle) for which a point on a circle of radius `ring` x `distance` lies between the box's
 * two sides on `axis`. The sides are first moved out by the box's widening and sag. */
static lobi_window sines_inside_box(const lobi_stray_box *box, int32_t axis, double distance, double ring)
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

/* Maps `u` and `v`, each from 0 to 1, to a direction in which a point at `distance` lies between the box's sides.
 * Scales `chance` by the share of all directions that do so. If the box spans the origin along its first axis, samples
 * alternate between that axis's positive and negative halves. */
static lobi_vec direction_in_box(const lobi_stray_sampler *s, double distance, double u, double v, double *chance)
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
        const lobi_window heights = sines_inside_box(box, 2, distance, 1);
        height = heights.from + v * (heights.until - heights.from);
        *chance *= (heights.until - heights.from) / 2;
    }
    const double ring = lobi_sqrt(lobi_max(1 - height * height, 0));
    const lobi_window sines = sines_inside_box(box, 1, distance, ring);
    const double from = arcsine(sines.from);
    const double arc = arcsine(sines.until) - from;
    const lobi_sincos angle = lobi_sincos_of(from + u * arc);
    *chance *= arc / LOBI_PI;
    return lobi_add_scaled(lobi_add_scaled(lobi_scale(end, ring * angle.cosine), box->axes[1], ring * angle.sine),
                           box->axes[2], height);
}

/* The samples are denser at short distances, where a narrow box covers the widest angle. Their directions follow the
 * golden ratio sequence in a plane, and the R2 sequence in 3D. */
static lobi_stray_sample sample_in_box(const lobi_stray_sampler *s)
{
    const double x = (s->next + 0.5) / s->count;
    const int32_t pair = s->next / 2;
    const double step = pair + 0.5 * (s->next % 2);
    const double span = s->high_quantile - s->low_quantile;
    const double distance = stray_at_quantile(s->median, s->low_quantile + span * x * x);
    double chance = span * 2 * x / s->count;
    const double stride = s->dimensions == 3 ? 0.7548776662466927 : 0.6180339887498949;
    const double u = lobi_fraction(0.25 + pair * stride + 0.5 * (s->next % 2));
    const double v = lobi_fraction(0.5 + step * 0.5698402909980532);
    const lobi_vec direction = direction_in_box(s, distance, u, v, &chance);
    const bool is_before_wall = distance < distance_to_wall(s, direction);
    return (lobi_stray_sample){lobi_scale(direction, distance), is_before_wall ? chance : 0, false};
}

/* Returns a sample pressed against the wall in one direction. Its weight is the chance of straying past that wall. */
static lobi_stray_sample sample_at_wall(const lobi_stray_sampler *s, int32_t index, int32_t count)
{
    const lobi_vec direction = even_direction(s->box->axes, s->dimensions, index, count);
    const double to_wall = distance_to_wall(s, direction);
    const double chance = to_wall <= s->box->farthest ? (1 - lobi_chance_within(s->median, to_wall)) / count : 0;
    return (lobi_stray_sample){lobi_scale(direction, chance > 0 ? to_wall : 0), chance, true};
}

bool lobi_next_stray_sample(lobi_stray_sampler *s, lobi_stray_sample *sample)
{
    const bool skips_walls = s->walls->count == 0 || s->low_quantile > 1 - NEGLIGIBLE_CHANCE;
    const int32_t at_walls = skips_walls ? 0 : s->dimensions == 1 ? 2 : WALL_SAMPLES;
    for (sample->chance = 0; sample->chance <= 0 && s->next < s->count + at_walls; ++s->next) {
        *sample = s->next < s->count ? sample_in_box(s) : sample_at_wall(s, s->next - s->count, at_walls);
    }
    return sample->chance > 0;
}
