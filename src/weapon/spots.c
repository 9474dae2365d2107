/* A disc that covers the most points can be moved until two of them are on its edge, so pairs of targets give the
 * starting spots. A compass search (pattern search) then allows for falloff and uncertainty. */
#include "spots.h"

#include "exposure.h"

/* The least stray assumed for a target, in blast radii, so that no spot leaves it at the blast's very edge. */
#define MIN_SPOT_STRAY (1.0 / 256)

/* A starting spot puts both targets of a pair at this fraction of the blast's reach, so that they are just inside. */
#define PAIR_REACH 0.985

/* Each target is paired with at most MAX_SPOT_PARTNERS others. Larger counts find better spots, for more estimates. */
enum { MAX_SPOT_PARTNERS = 12, COMPASS_HALVINGS = 6, MAX_COMPASS_ROUNDS = 20 };

lobi_proxy lobi_proxy_of(const lobi_crowd *crowd, const lob_target *target, lobi_curve motion, double time)
{
    const lob_shape *shape = &target->shape;
    const lobi_vec side = lobi_sideways(lobi_zero(), crowd->up, crowd->plane, 0);
    const lobi_vec other = lobi_is_zero(crowd->plane) ? lobi_unit_or(lobi_cross(side, crowd->up), side) : side;
    const double width = (lobi_extent_along(shape, side) + lobi_extent_along(shape, other)) / 2;
    const double height = lobi_is_zero(crowd->up) ? width : lobi_extent_along(shape, crowd->up);
    return (lobi_proxy){.position = lobi_to_vec3(motion.position),
                        .velocity = lobi_to_vec3(motion.velocity),
                        .time = lobi_saturate(time),
                        .half_width = lobi_saturate(lobi_max(width - (double)shape->radius, 0)),
                        .half_height = lobi_saturate(lobi_max(height - (double)shape->radius, 0)),
                        .rounding = shape->radius,
                        .uncertainty = target->uncertainty,
                        .worth = (float)lobi_worth_of(target)};
}

static lobi_vec proxy_position_at(const lobi_proxy *proxy, double time)
{
    return lobi_add_scaled(lobi_widen(proxy->position), lobi_widen(proxy->velocity), time - (double)proxy->time);
}

static double proxy_radius(const lobi_proxy *proxy) { return (double)proxy->half_width + (double)proxy->rounding; }

/* Returns the distance from the proxy's surface to a point at `offset` from its centre. */
LOBI_INLINE double distance_to_proxy(const lobi_crowd *crowd, const lobi_proxy *proxy, lobi_vec offset)
{
    const double height = lobi_dot(offset, crowd->up);
    const double above = lobi_max(fabs(height) - (double)proxy->half_height, 0);
    const double beside =
        lobi_max(lobi_sqrt(lobi_max(lobi_length2(offset) - height * height, 0)) - (double)proxy->half_width, 0);
    return lobi_sqrt(above * above + beside * beside) - (double)proxy->rounding;
}

/* Returns the expected fraction of a full hit from a burst at `offset`; `growth` is time^1.5. It rounds the exponent of
 * the distribution in <lob/odds.h> to 2, for which the chance of being in any disc has a closed form. */
static double estimate_splash(const lobi_crowd *crowd, const lobi_proxy *proxy, lobi_vec offset, double growth)
{
    const double radius = proxy_radius(proxy);
    const double distance = lobi_max(distance_to_proxy(crowd, proxy, offset) + radius, 0);
    const double stray = (double)proxy->uncertainty * growth + MIN_SPOT_STRAY * crowd->blast;
    const double d2 = distance * distance;
    const double s2 = stray * stray;
    const double r2 = (crowd->blast + radius) * (crowd->blast + radius);
    const double chance =
        0.5 + 0.5 * (r2 - d2 - s2) / lobi_sqrt((r2 - d2) * (r2 - d2) + s2 * (s2 + 2 * (r2 + d2)) + LOBI_MIN_LENGTH);
    const double typical_gap = (lobi_sqrt(d2 + s2) - radius) / crowd->blast;
    const double max_gap = 1 - s2 / (3 * s2 + r2 / 4); /* tends to 2/3, the mean radius in a uniform disc */
    return chance * (1 - crowd->falloff * lobi_clamp(typical_gap, 0, max_gap));
}

/* Returns how deeply a blast reaches into the allies and the shooter, summed, in fractions of its radius. */
static double blast_depth_in_allies(const lobi_crowd *crowd, lobi_point burst)
{
    const lob_world *world = crowd->world;
    const double reach = crowd->blast + crowd->ally_margin;
    double depth = 0;
    for (int32_t i = world->self != NULL ? -1 : 0; i < world->ally_count; ++i) {
        const lob_collider *ally = i < 0 ? world->self : &world->allies[i];
        const lobi_vec velocity = lobi_widen(ally->body.velocity);
        const lobi_vec run = /* an ally with gravity stays on the floor */
            lobi_is_zero(lobi_widen(ally->body.acceleration)) ? velocity : lobi_perp_part(velocity, crowd->up);
        const lobi_vec offset =
            lobi_sub(burst.position, lobi_add_scaled(lobi_widen(ally->body.position), run, burst.time));
        const double near = reach + lobi_bounding_radius(&ally->shape);
        depth += lobi_length2(offset) < near * near ? lobi_max(1 - lobi_shape_gap(&ally->shape, offset) / reach, 0) : 0;
    }
    return depth;
}

/* Returns a burst's expected damage to all targets but the index `except`, which may be -1. Far ones are skipped. */
static double splash_value(const lobi_crowd *crowd, lobi_point burst, int32_t except)
{
    const double growth = lobi_median_stray(1, burst.time);
    double value = 0;
    for (int32_t i = 0; i < crowd->count; ++i) {
        const lobi_proxy *proxy = &crowd->proxies[i];
        const lobi_vec offset = lobi_sub(burst.position, proxy_position_at(proxy, burst.time));
        const double near = 1.5 * crowd->blast + proxy_radius(proxy) + (double)proxy->half_height +
                            3 * (double)proxy->uncertainty * growth;
        value += i != except && lobi_length2(offset) < near * near
                     ? (double)proxy->worth * estimate_splash(crowd, proxy, offset, growth)
                     : 0;
    }
    return value;
}

double lobi_burst_value(const lobi_crowd *crowd, lobi_point burst)
{
    const double depth = blast_depth_in_allies(crowd, burst);
    return depth > 0 ? -depth : splash_value(crowd, burst, -1);
}

/* The shot hits if the target strays sideways by less than its radius. For an exponent of 2, that chance has a closed
 * form. In a side view the target can stray only along the line of fire, so the chance is 1. */
double lobi_body_shot_value(const lobi_crowd *crowd, int32_t index, double miss_value)
{
    LOBI_ASSERT(index >= 0 && index < crowd->count);
    const lobi_proxy *proxy = &crowd->proxies[index];
    const lobi_point burst = {(double)proxy->time, lobi_widen(proxy->position)};
    const double stray = lobi_median_stray((double)proxy->uncertainty, burst.time);
    const double radius = proxy_radius(proxy) + LOBI_TINY(4) * stray;
    const bool is_side_view = !lobi_is_zero(crowd->plane) && !lobi_is_parallel(crowd->up, crowd->plane);
    const double chance = stray > 0 && !is_side_view ? radius / lobi_sqrt(radius * radius + stray * stray) : 1;
    if (crowd->blast == 0) {
        return chance * (double)proxy->worth;
    }
    return blast_depth_in_allies(crowd, burst) > 0
               ? 0
               : chance * ((double)proxy->worth + splash_value(crowd, burst, index)) + (1 - chance) * miss_value;
}

static void keep_better_spot(const lobi_crowd *crowd, lobi_point burst, lobi_spot *best)
{
    const double value = lobi_burst_value(crowd, burst);
    *best = value > best->value ? (lobi_spot){burst, value} : *best;
}

/* Writes two perpendicular horizontal axes, the first nearest to `along`. In a 2D game the second is zero. */
static void horizontal_axes(const lobi_crowd *crowd, lobi_vec along, lobi_vec axes[2])
{
    axes[0] = lobi_sideways(along, crowd->up, crowd->plane, 0);
    axes[1] = lobi_is_zero(crowd->plane) ? lobi_cross(crowd->up, axes[0]) : lobi_zero();
}

lobi_spot lobi_best_spot_near(const lobi_crowd *crowd, int32_t index, lobi_point under)
{
    const lobi_proxy *proxy = &crowd->proxies[index];
    const double reach = PAIR_REACH * (crowd->blast + proxy_radius(proxy));
    lobi_spot best = {under, lobi_burst_value(crowd, under)};
    for (int32_t i = 1, partners = 0; i < crowd->count && partners < MAX_SPOT_PARTNERS; ++i) {
        const lobi_vec other = proxy_position_at(&crowd->proxies[(index + i) % crowd->count], under.time);
        const lobi_vec half =
            lobi_scale(lobi_perp_part(lobi_perp_part(lobi_sub(other, under.position), crowd->up), crowd->plane), 0.5);
        if (lobi_length2(half) < reach * reach) {
            lobi_vec axes[2];
            horizontal_axes(crowd, half, axes);
            const lobi_vec middle = lobi_add(under.position, half);
            /* `aside` has a mirror image, which is tried when this is called for the partner. */
            const lobi_vec aside = lobi_scale(axes[1], lobi_sqrt(reach * reach - lobi_length2(half)));
            keep_better_spot(crowd, (lobi_point){under.time, middle}, &best);
            keep_better_spot(crowd, (lobi_point){under.time, lobi_add(middle, aside)}, &best);
            ++partners;
        }
    }
    return best;
}

/* Each round tries a hexagon of steps, turned by a right angle from the last; or in 2D, a step to each side. The step
 * starts at a quarter of the blast radius, and halves after a round with no gain. */
lobi_spot lobi_optimise_spot(const lobi_crowd *crowd, lobi_point burst)
{
    lobi_vec axes[2];
    horizontal_axes(crowd, lobi_zero(), axes);
    const int32_t directions = lobi_is_zero(axes[1]) ? 2 : 6;
    lobi_spot best = {burst, lobi_burst_value(crowd, burst)};
    for (int32_t round = 0, halvings = 0; round < MAX_COMPASS_ROUNDS && halvings < COMPASS_HALVINGS; ++round) {
        const lobi_spot before = best;
        const lobi_vec step =
            lobi_scale(round % 2 == 0 || directions == 2 ? axes[0] : axes[1], crowd->blast * LOBI_TINY(2 + halvings));
        for (int32_t i = 0; i < directions; ++i) {
            const lobi_vec move = lobi_ring_direction(step, crowd->up, i, directions);
            keep_better_spot(crowd, (lobi_point){burst.time, lobi_add(before.burst.position, move)}, &best);
        }
        halvings += best.value == before.value;
    }
    return best;
}
