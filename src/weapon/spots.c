/* The spot that covers the most points with a disc has two of them on its edge, so pairs of targets give the starts. A
 * compass search then allows for falloff and uncertainty. */
#include "spots.h"

#include "exposure.h"

/* Every target is taken to stray by at least this fraction of the blast. It keeps a spot away from the very edge. */
#define LEAST_STRAY (1.0 / 256)

/* A pair is put at this fraction of the blast's reach. */
#define JUST_INSIDE 0.985

/* Each target is paired with at most this many others. */
enum { MAX_PARTNERS = 12 };

/* The compass search starts with steps of a quarter of the blast, and halves them this many times. */
enum { STEP_HALVINGS = 6, MAX_COMPASS_ROUNDS = 20 };

static lobi_mark shape_as_mark(const lobi_crowd *crowd, const lob_shape *shape)
{
    const lobi_vec side = lobi_sideways(lobi_zero(), crowd->up, crowd->plane, 0);
    const lobi_vec other = lobi_is_zero(crowd->plane) ? lobi_unit_or(lobi_cross(side, crowd->up), side) : side;
    const double width = (lobi_extent_along(shape, side) + lobi_extent_along(shape, other)) / 2;
    const double height = lobi_is_zero(crowd->up) ? width : lobi_extent_along(shape, crowd->up);
    return (lobi_mark){.half_width = lobi_saturate(lobi_max(width - (double)shape->radius, 0)),
                       .half_height = lobi_saturate(lobi_max(height - (double)shape->radius, 0)),
                       .rounding = shape->radius};
}

lobi_mark lobi_mark_of(const lobi_crowd *crowd, const lob_target *target, lobi_curve then, double time)
{
    lobi_mark mark = shape_as_mark(crowd, &target->shape);
    mark.position = lobi_narrow(then.position);
    mark.velocity = lobi_narrow(then.velocity);
    mark.time = lobi_saturate(time);
    mark.uncertainty = target->uncertainty;
    mark.worth = (float)lobi_worth_of(target);
    return mark;
}

static double girth_of(const lobi_mark *mark) { return (double)mark->half_width + (double)mark->rounding; }

/* From the mark's surface to a point at this offset from its centre. */
LOBI_INLINE double gap_to_mark(const lobi_crowd *crowd, const lobi_mark *mark, lobi_vec offset)
{
    const double height = lobi_dot(offset, crowd->up);
    const double above = lobi_max(fabs(height) - (double)mark->half_height, 0);
    const double beside =
        lobi_max(lobi_sqrt(lobi_max(lobi_square(offset) - height * height, 0)) - (double)mark->half_width, 0);
    return lobi_sqrt(above * above + beside * beside) - (double)mark->rounding;
}

/* With an exponent of 2 in the law, the chance of being in any disc has a closed form. */
static double share_of_burst(const lobi_crowd *crowd, const lobi_mark *mark, lobi_vec offset, double growth)
{
    const double girth = girth_of(mark);
    const double distance = lobi_max(gap_to_mark(crowd, mark, offset) + girth, 0);
    const double stray = (double)mark->uncertainty * growth + LEAST_STRAY * crowd->blast;
    const double d2 = distance * distance;
    const double s2 = stray * stray;
    const double r2 = (crowd->blast + girth) * (crowd->blast + girth);
    const double chance =
        0.5 + 0.5 * (r2 - d2 - s2) / lobi_sqrt((r2 - d2) * (r2 - d2) + s2 * (s2 + 2 * (r2 + d2)) + LOBI_MIN_LENGTH);
    const double typical = (lobi_sqrt(d2 + s2) - girth) / crowd->blast;
    const double at_most = 1 - s2 / (3 * s2 + r2 / 4); /* far-flung targets fill the disc evenly */
    return chance * (1 - crowd->falloff * lobi_clamp(typical, 0, at_most));
}

/* How deeply a burst reaches into the allies, as a fraction of the blast. */
static double depth_in_allies(const lobi_crowd *crowd, lobi_point burst)
{
    const lob_world *world = crowd->world;
    const double reach = crowd->blast + crowd->ally_room;
    double depth = 0;
    for (int32_t i = world->self != NULL ? -1 : 0; i < world->ally_count; ++i) {
        const lob_collider *ally = i < 0 ? world->self : &world->allies[i];
        const lobi_vec velocity = lobi_widen(ally->body.velocity);
        const lobi_vec run =
            lobi_is_zero(lobi_widen(ally->body.acceleration)) ? velocity : lobi_flatten(velocity, crowd->up);
        const lobi_vec offset =
            lobi_sub(burst.position, lobi_add_scaled(lobi_widen(ally->body.position), run, burst.time));
        const double near = reach + lobi_bounding_radius(&ally->shape);
        depth += lobi_square(offset) < near * near ? lobi_max(1 - lobi_shape_gap(&ally->shape, offset) / reach, 0) : 0;
    }
    return depth;
}

static double value_to_others(const lobi_crowd *crowd, lobi_point burst, int32_t except)
{
    const double growth = lobi_median_stray(1, burst.time);
    double value = 0;
    for (int32_t i = 0; i < crowd->count; ++i) {
        const lobi_mark *mark = &crowd->marks[i];
        const lobi_vec offset = lobi_sub(burst.position, lobi_mark_at(mark, burst.time));
        const double near =
            1.5 * crowd->blast + girth_of(mark) + (double)mark->half_height + 3 * (double)mark->uncertainty * growth;
        value += i != except && lobi_square(offset) < near * near
                     ? (double)mark->worth * share_of_burst(crowd, mark, offset, growth)
                     : 0;
    }
    return value;
}

double lobi_burst_value(const lobi_crowd *crowd, lobi_point burst)
{
    const double depth = depth_in_allies(crowd, burst);
    return depth > 0 ? -depth : value_to_others(crowd, burst, -1);
}

/* A shot must come within its girth to one side or the other. With an exponent of 2, that chance has a closed form too.
 * In a side view it strays along the line of fire. */
double lobi_strike_value(const lobi_crowd *crowd, int32_t index, double miss_value)
{
    const lobi_mark *mark = &crowd->marks[index];
    const lobi_point burst = {(double)mark->time, lobi_widen(mark->position)};
    const double stray = lobi_median_stray((double)mark->uncertainty, burst.time);
    const double girth = girth_of(mark) + LOBI_TINY(4) * stray;
    const bool is_side_view = !lobi_is_zero(crowd->plane) && !lobi_is_along(crowd->up, crowd->plane);
    const double chance = stray > 0 && !is_side_view ? girth / lobi_sqrt(girth * girth + stray * stray) : 1;
    if (crowd->blast == 0) {
        return chance * (double)mark->worth;
    }
    return depth_in_allies(crowd, burst) > 0
               ? 0
               : chance * ((double)mark->worth + value_to_others(crowd, burst, index)) + (1 - chance) * miss_value;
}

static void try_spot(const lobi_crowd *crowd, lobi_point burst, lobi_spot *best)
{
    const double value = lobi_burst_value(crowd, burst);
    *best = value > best->value ? (lobi_spot){burst, value} : *best;
}

/* The directions along the floor. In a side view the second is zero. */
static void floor_axes(const lobi_crowd *crowd, lobi_vec along, lobi_vec axes[2])
{
    axes[0] = lobi_sideways(along, crowd->up, crowd->plane, 0);
    axes[1] = lobi_is_zero(crowd->plane) ? lobi_cross(crowd->up, axes[0]) : lobi_zero();
}

lobi_spot lobi_best_spot_by(const lobi_crowd *crowd, int32_t index, lobi_point under)
{
    const lobi_mark *mark = &crowd->marks[index];
    const double reach = JUST_INSIDE * (crowd->blast + girth_of(mark));
    lobi_spot best = {under, lobi_burst_value(crowd, under)};
    for (int32_t i = 1, partners = 0; i < crowd->count && partners < MAX_PARTNERS; ++i) {
        const lobi_vec other = lobi_mark_at(&crowd->marks[(index + i) % crowd->count], under.time);
        const lobi_vec half =
            lobi_scale(lobi_flatten(lobi_flatten(lobi_sub(other, under.position), crowd->up), crowd->plane), 0.5);
        if (lobi_square(half) < reach * reach) {
            lobi_vec axes[2];
            floor_axes(crowd, half, axes);
            const lobi_vec middle = lobi_add(under.position, half);
            /* The other of the pair tries the other side. */
            const lobi_vec aside = lobi_scale(axes[1], lobi_sqrt(reach * reach - lobi_square(half)));
            try_spot(crowd, (lobi_point){under.time, middle}, &best);
            try_spot(crowd, (lobi_point){under.time, lobi_add(middle, aside)}, &best);
            ++partners;
        }
    }
    return best;
}

lobi_spot lobi_polish_spot(const lobi_crowd *crowd, lobi_point burst)
{
    lobi_vec axes[2];
    floor_axes(crowd, lobi_zero(), axes);
    const int32_t directions = lobi_is_zero(axes[1]) ? 2 : 6;
    lobi_spot best = {burst, lobi_burst_value(crowd, burst)};
    for (int32_t round = 0, halvings = 0; round < MAX_COMPASS_ROUNDS && halvings < STEP_HALVINGS; ++round) {
        const lobi_spot before = best;
        const lobi_vec step =
            lobi_scale(round % 2 == 0 || directions == 2 ? axes[0] : axes[1], crowd->blast * LOBI_TINY(2 + halvings));
        for (int32_t i = 0; i < directions; ++i) {
            const lobi_vec move = lobi_ring_direction(step, crowd->up, i, directions);
            try_spot(crowd, (lobi_point){burst.time, lobi_add(before.burst.position, move)}, &best);
        }
        halvings += best.value == before.value;
    }
    return best;
}
