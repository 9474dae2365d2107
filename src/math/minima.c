/* Global minimisation by level sets: descend to a local minimum, ask the contact search for a time with a lower value,
 * and repeat from there. The least clear shift is an outward search followed by bisection. */
#include "minima.h"

/* Limits on work: the local minima that one search visits, and the strides of one descent. */
enum { MAX_DIPS = 12, MAX_DOUBLINGS = 24 };

typedef struct gap_objective {
    lobi_pair pair;
    bool per_coast;        /* minimise gap / ball.coast: the growth rate (launch speed) that would close the gap */
    double fallback_speed; /* sets the first stride if nothing moves */
} gap_objective;

typedef struct gap_minimum {
    double time, value;
    double resolution; /* an improvement below this is only rounding in the inputs */
    bool still_falling;
} gap_minimum;

/* Returns the objective's derivative times positive factors, which avoid a division and are smooth at zero distance. */
static double objective_slope(const void *context, const lobi_moment *now)
{
    const double distance = lobi_length(now->position);
    const double opening = lobi_dot(now->position, now->velocity) - now->growth * distance;
    const gap_objective *goal = context;
    return goal->per_coast ? opening * now->ball.coast - (distance - now->radius) * now->ball.kept * distance : opening;
}

static gap_minimum minimum_of(const gap_objective *goal, const lobi_moment *now)
{
    const double weight = goal->per_coast ? now->ball.coast : 1;
    if (weight == 0) {
        return (gap_minimum){now->time, LOBI_NEVER, 0, false};
    }
    return (gap_minimum){now->time, (lobi_length(now->position) - now->radius) / weight,
                         LOBI_HALF_ULP * now->size / weight, false};
}

static gap_minimum minimum_at(const gap_objective *goal, double time)
{
    const lobi_moment now = lobi_moment_at(&goal->pair, time);
    return minimum_of(goal, &now);
}

static gap_minimum lower_gap(gap_minimum first, gap_minimum second)
{
    return second.value < first.value ? second : first;
}

/* Descends from the window's start, in doubling strides, to a local minimum or until the objective flattens out. */
static gap_minimum descend_to_minimum(const gap_objective *goal, lobi_window window, double stride_scale)
{
    const lobi_equation equation = {.pair = &goal->pair, .residual = objective_slope, .context = goal};
    lobi_moment now = lobi_moment_at(&goal->pair, window.from);
    lobi_sample here = {window.from, objective_slope(goal, &now)};
    gap_minimum best = minimum_of(goal, &now);
    double stride = lobi_sample_stride(&equation, &now);
    if (stride >= LOBI_NEVER && goal->fallback_speed > 0) {
        stride = lobi_length(now.position) / goal->fallback_speed;
    }
    stride *= 2 * stride_scale;
    for (int32_t i = 0; i < MAX_DOUBLINGS && here.value < 0 && here.time < window.until; ++i) {
        const double time = lobi_min(here.time + stride, window.until);
        now = lobi_moment_at(&goal->pair, time);
        const lobi_sample next = {time, objective_slope(goal, &now)};
        if (next.value > 0) {
            return lower_gap(best, minimum_at(goal, lobi_refine_root(&equation, here, next)));
        }
        const gap_minimum reached = minimum_of(goal, &now);
        const bool is_flat = stride >= 0.5 * here.time && best.value - reached.value < reached.resolution;
        best = lower_gap(best, reached);
        if (is_flat) {
            return best;
        }
        here = next;
        stride *= 2;
    }
    best.still_falling = here.value < 0 && here.time < window.until;
    return best;
}

/* Returns the first time at which the objective is at most `value`: the contact of a ball that is that much larger. */
static double first_time_below(const gap_objective *goal, lobi_window window, double value)
{
    lobi_pair grown = goal->pair;
    *(goal->per_coast ? &grown.growth : &grown.radius) += value;
    return lobi_search(&grown, window);
}

static gap_minimum global_minimum(const gap_objective *goal, lobi_window window)
{
    gap_minimum best = descend_to_minimum(goal, window, 1);
    /* With equal accelerations the launch speed needed can fall for ever, so accept where the descent stopped. */
    const bool endless = goal->per_coast && !lobi_accelerations_differ(&goal->pair) && best.still_falling;
    double stride_scale = 1;
    /* Straight motion has one minimum. Otherwise each round takes shorter strides, in case the last skipped a dip. */
    for (int32_t i = 0; i < MAX_DIPS && !endless && !lobi_is_straight(&goal->pair); ++i) {
        if (best.value <= best.resolution || best.value >= LOBI_NEVER) {
            break;
        }
        const lobi_window rest = {first_time_below(goal, window, best.value - best.resolution), window.until};
        if (rest.from > rest.until) {
            break;
        }
        stride_scale *= 0.25;
        const gap_minimum found = descend_to_minimum(goal, rest, stride_scale);
        if (!(found.value < best.value - 0.25 * best.resolution)) {
            break;
        }
        best = found;
    }
    return best;
}

lobi_sample lobi_min_gap(const lobi_pair *pair, lobi_window window)
{
    const gap_minimum best = global_minimum(&(gap_objective){*pair, false, pair->growth}, window);
    return (lobi_sample){best.time, best.value};
}

lobi_sample lobi_min_growth(const lobi_pair *pair, lobi_window window)
{
    gap_objective goal = {*pair, true, pair->growth};
    goal.pair.growth = 0;
    const gap_minimum best = global_minimum(&goal, window);
    /* A negative growth means that the ball's own radius is enough. Return the first time that it touches. */
    const double touch = best.value < 0 ? first_time_below(&goal, window, 0) : LOBI_NEVER;
    return touch < LOBI_NEVER ? (lobi_sample){touch, 0} : (lobi_sample){best.time, best.value};
}

/* ---- The least shift that clears an obstacle ---- */

enum { MAX_SHIFTS = 80 };

/* The first step if the obstacle has no width to scale it by. It is tiny, because the steps only grow. */
#define POINT_SHIFT_STEP 0x1p-60

/* Steps outwards to the first clear shift, then bisects the last step. Bisection alone could miss a gap, such as the
 * one between the rising and falling parts of an arc. The steps grow, so that the search advances even where `blocked`
 * returns almost 0, as at a sharp corner. */
float lobi_min_clearing(lobi_blocked_fn *blocked, const void *scene, double width)
{
    double step = width > 0 ? width / 1024 : POINT_SHIFT_STEP;
    double blocked_to = 0;
    double clear = 0;
    double further = blocked(scene, 0);
    for (int32_t count = 0; further >= 0; ++count) {
        if (count == MAX_SHIFTS || further >= LOBI_NEVER) {
            return -1;
        }
        blocked_to = clear + further;
        clear = blocked_to * (1 + 1.0 / 128) + step;
        step *= count < MAX_SHIFTS / 2 ? 1.3 : 16;
        further = blocked(scene, lobi_saturate(clear));
    }
    for (int32_t halvings = 0; halvings < 24 && clear - blocked_to > clear / 64; ++halvings) {
        const double middle = 0.5 * (blocked_to + clear);
        *(blocked(scene, lobi_saturate(middle)) < 0 ? &clear : &blocked_to) = middle;
    }
    /* Add 1% if that is also clear, so that the caller's own rounding cannot undo the result. */
    const float padded = lobi_saturate(1.01 * clear);
    return blocked(scene, padded) < 0 ? padded : lobi_saturate(clear);
}
