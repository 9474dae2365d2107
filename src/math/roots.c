/* Root finding: adaptive sampling brackets a root, golden section searches dips, and Chandrupatla's method refines. */
#include "roots.h"

/* Limits on work: the samples of one search, which suffice to reach any time, and the steps that narrow one bracket. */
enum { MAX_STRIDES = 112, MAX_NARROWINGS = 96 };

/* A residual below this fraction of the scene's size is within the rounding of the float inputs, and so may be zero. */
#define RESIDUAL_NOISE (LOBI_HALF_ULP / 2)

/* A root is narrowed to this fraction of its time, so that it rounds to the right float. */
#define ROOT_PRECISION (LOBI_HALF_ULP / 32)

/* A stride is at least this fraction of the time so far, so that sampling cannot stall where the pair passes close. */
#define SHORTEST_STRIDE LOBI_TINY(16)

/* The first and last strides are about this fraction of a normal one, so that a dip at a window's end is detected. */
#define END_STRIDE LOBI_TINY(8)

lobi_sample lobi_evaluate(const lobi_equation *equation, double time)
{
    const lobi_moment now = lobi_moment_at(equation->pair, time);
    return (lobi_sample){time, equation->residual(equation->context, &now)};
}

/* Returns a time in which the pair's distance from the axis changes by no more than about half. */
static double stride_past_axis(const lobi_moment *now, lobi_vec axis)
{
    const double speed = lobi_l1_norm(lobi_perp_part(now->velocity, axis));
    return speed > 0 ? 0.5 * lobi_l1_norm(lobi_perp_part(now->position, axis)) / speed : LOBI_NEVER;
}

double lobi_sample_stride(const lobi_equation *equation, const lobi_moment *now)
{
    const lobi_pair *pair = equation->pair;
    const double offset = lobi_l1_norm(now->position);
    const double bend =
        lobi_l1_norm(lobi_bend(&pair->ball)) * now->ball.kept + lobi_l1_norm(lobi_bend(&pair->box)) * now->box.kept;
    const double speed = lobi_l1_norm(now->velocity) + lobi_sqrt(offset * lobi_max(bend, equation->acceleration));
    double stride = speed > 0 ? 0.5 * offset / speed : LOBI_NEVER;
    stride *= equation->has_kinks ? 1.0 / 16 : 1;
    if (equation->axis != NULL) {
        stride = lobi_clamp(stride_past_axis(now, *equation->axis), stride / 32, stride);
    }
    const double drag = lobi_max(pair->ball.drag, pair->box.drag);
    return drag > 0 ? lobi_min(stride, lobi_max(1 / drag, now->time)) : stride;
}

static bool signs_differ(lobi_sample a, lobi_sample b) { return (a.value < 0) != (b.value < 0); }

/* Chandrupatla's method, as in SciPy's optimize.elementwise.find_root. Returns where to sample next, as a fraction from
 * `newest` to `other`: by inverse quadratic interpolation if that is monotonic, and otherwise by bisection. */
static double chandrupatla_fraction(lobi_sample newest, lobi_sample other, lobi_sample dropped)
{
    const double along = (newest.time - other.time) / (dropped.time - other.time);
    const double rise = (newest.value - other.value) / (dropped.value - other.value);
    if (!(rise * rise < along && (1 - rise) * (1 - rise) < 1 - along)) {
        return 0.5;
    }
    const double overshoot = (dropped.time - newest.time) / (other.time - newest.time);
    return newest.value / (dropped.value - other.value) *
           (dropped.value / (newest.value - other.value) + overshoot * other.value / (dropped.value - newest.value));
}

double lobi_refine_root(const lobi_equation *equation, lobi_sample before, lobi_sample beyond)
{
    LOBI_ASSERT(before.value == 0 || beyond.value == 0 || signs_differ(before, beyond));
    lobi_sample newest = beyond;
    lobi_sample other = before;
    double fraction = lobi_clamp(beyond.value / (beyond.value - before.value), 0.1, 0.9);
    for (int32_t i = 0; i < MAX_NARROWINGS && newest.value != 0; ++i) {
        const double width = other.time - newest.time;
        const double tolerance = ROOT_PRECISION * lobi_max(newest.time, other.time);
        if (fabs(width) <= 2 * tolerance) {
            break;
        }
        const double shortest = tolerance / fabs(width);
        const lobi_sample trial =
            lobi_evaluate(equation, newest.time + width * lobi_clamp(fraction, shortest, 1 - shortest));
        lobi_sample dropped = newest;
        if (signs_differ(trial, newest)) {
            dropped = other;
            other = newest;
        }
        newest = trial;
        fraction = chandrupatla_fraction(newest, other, dropped);
    }
    return newest.value == 0 || !signs_differ(newest, beyond) ? newest.time : other.time;
}

/* Whether the samples form a dip that may reach zero. A convex dip stays above its two chords, extended past the
 * bottom. The factor of 4 allows for a dip that is not convex. */
static bool may_reach_zero(const lobi_dip *dip)
{
    const double before = dip->bottom.time - dip->left.time;
    const double after = dip->right.time - dip->bottom.time;
    const double depth = fabs(dip->bottom.value);
    const double descent = fabs(dip->left.value) - depth;
    const double ascent = fabs(dip->right.value) - depth;
    return descent > 0 && ascent >= 0 &&
           depth * before * after <= 4 * lobi_max(descent * after * after, ascent * before * before);
}

double lobi_golden_time(const lobi_dip *dip)
{
    const bool rightwards = dip->right.time - dip->bottom.time > dip->bottom.time - dip->left.time;
    return dip->bottom.time + 0.382 * ((rightwards ? dip->right.time : dip->left.time) - dip->bottom.time);
}

lobi_dip lobi_narrow_dip(lobi_dip dip, lobi_sample trial)
{
    const bool rightwards = trial.time > dip.bottom.time;
    if (fabs(trial.value) < fabs(dip.bottom.value)) {
        return rightwards ? (lobi_dip){dip.bottom, trial, dip.right} : (lobi_dip){dip.left, trial, dip.bottom};
    }
    return rightwards ? (lobi_dip){dip.left, dip.bottom, trial} : (lobi_dip){trial, dip.bottom, dip.right};
}

/* Narrows a dip by golden section, until its bottom changes sign or it cannot reach zero. */
static lobi_dip search_dip(const lobi_equation *equation, lobi_dip dip)
{
    for (int32_t i = 0; i < MAX_NARROWINGS && may_reach_zero(&dip); ++i) {
        const lobi_sample trial = lobi_evaluate(equation, lobi_golden_time(&dip));
        if (signs_differ(trial, dip.bottom)) {
            return trial.time > dip.bottom.time ? (lobi_dip){dip.bottom, trial, dip.right}
                                                : (lobi_dip){dip.left, trial, dip.bottom};
        }
        dip = lobi_narrow_dip(dip, trial);
    }
    return dip;
}

/* Does the work of lobi_roots_among. A dip's second root is refined only if `wants_both`. */
LOBI_INLINE lobi_window roots_in_dip(const lobi_equation *equation, lobi_dip dip, double tolerance, bool wants_both)
{
    if (signs_differ(dip.bottom, dip.right)) {
        return (lobi_window){lobi_refine_root(equation, dip.bottom, dip.right), LOBI_NEVER};
    }
    if (!may_reach_zero(&dip)) {
        return (lobi_window){LOBI_NEVER, LOBI_NEVER};
    }
    const lobi_dip deep = search_dip(equation, dip);
    if (!signs_differ(deep.bottom, dip.bottom)) {
        return (lobi_window){fabs(deep.bottom.value) <= tolerance ? deep.bottom.time : LOBI_NEVER, LOBI_NEVER};
    }
    const double first = lobi_refine_root(equation, deep.left, deep.bottom);
    return (lobi_window){first, wants_both ? lobi_refine_root(equation, deep.bottom, deep.right) : LOBI_NEVER};
}

lobi_window lobi_roots_among(const lobi_equation *equation, lobi_dip dip, double tolerance)
{
    const bool just_crossed = signs_differ(dip.left, dip.bottom);
    return roots_in_dip(equation, just_crossed ? (lobi_dip){dip.bottom, dip.bottom, dip.right} : dip, tolerance, true);
}

/* Returns the time of the next sample. The shortest stride grows with the cube of `progress`, which runs from 0 to
 * MAX_STRIDES, so that a fixed number of samples reaches any time. */
static double next_sample_time(double time, double stride, int32_t count, double progress, double until)
{
    const double shortest = time * (progress * progress * progress + 1) * SHORTEST_STRIDE;
    const double step = lobi_min(lobi_max(stride, shortest), LOBI_FLOAT_MAX);
    const double left = until - time;
    if (count == 0) {
        return time + lobi_min(step, left) * END_STRIDE;
    }
    return step < left ? time + step : until - (left > step * (END_STRIDE / 2) ? left * (END_STRIDE / 4) : 0);
}

double lobi_sampled_root(const lobi_equation *equation, lobi_window window)
{
    lobi_moment now = lobi_moment_at(equation->pair, window.from);
    const lobi_sample first = {window.from, equation->residual(equation->context, &now)};
    if (fabs(first.value) <= LOBI_SKIN * now.size) {
        return window.from;
    }
    lobi_dip last = {first, first, first};
    const int32_t density = equation->has_kinks ? 8 : 1;
    for (int32_t count = 0; count < density * MAX_STRIDES && last.right.time < window.until; ++count) {
        const double time = next_sample_time(last.right.time, lobi_sample_stride(equation, &now), count,
                                             (double)count / density, window.until);
        const double tolerance = RESIDUAL_NOISE * now.size;
        now = lobi_moment_at(equation->pair, time);
        last = (lobi_dip){last.bottom, last.right, {time, equation->residual(equation->context, &now)}};
        const bool is_tiny = fabs(last.bottom.value) <= tolerance;
        if (count > 8 && time > 1.25 * last.bottom.time && is_tiny &&
            fabs(last.right.value) <= RESIDUAL_NOISE * now.size) {
            break; /* the residual only tends to zero, so any root would come from rounding */
        }
        const double root = roots_in_dip(equation, last, tolerance, false).from;
        if (root < LOBI_NEVER) {
            return root;
        }
    }
    return LOBI_NEVER;
}
