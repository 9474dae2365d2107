/* The contact search's fast path: a vacuum, no box and no thrust. Not API. */
#ifndef LOBI_SPHERE_SEARCH_H
#define LOBI_SPHERE_SEARCH_H

#include "step.h"
#include "window.h"

/* A closing Newton step is trusted only if it is at most this share of the step before it. */
#define LOBI_SHORT_STEP LOBI_TINY(12)

/* How much of the quadratic term can reach the slope over so short a step. */
#define LOBI_CURVATURE_DOUBT LOBI_TINY(10)

/* distance^2 - radius^2, a time x from now: value + 2 slope x + quadratic x^2 + cubic x^3 + quartic x^4. */
typedef struct lobi_quartic {
    double value, slope, quadratic, cubic;
    double guard;
} lobi_quartic;

/* Expanded from the vectors at each step: shifting the coefficients would lose a small sphere far away. */
LOBI_INLINE lobi_quartic lobi_expand(const lobi_pair *pair, double time, double skin)
{
    const lobi_decay decay = lobi_decay_after(0, time);
    const lobi_vec position = lobi_position(&pair->ball, decay);
    const lobi_vec velocity = lobi_velocity(&pair->ball, decay);
    const double radius = pair->radius + pair->growth * time + skin;
    const double speed2 = lobi_square(velocity);
    lobi_quartic gap;
    gap.value = lobi_square(position) - radius * radius;
    gap.slope = lobi_dot(position, velocity) - radius * pair->growth;
    gap.quadratic = speed2 - pair->growth * pair->growth + lobi_dot(position, pair->ball.acceleration);
    gap.cubic = lobi_dot(velocity, pair->ball.acceleration);
    gap.guard = LOBI_GUARD * speed2;
    return gap;
}

/* The parabola lies below the quartic by x^2 (loss + cubic x + quartic x^2), which is what a step leaves over. A
 * Newton step takes that up, with the steepest slope that the quartic can have there, so that it is never late.
 * Returns its length if it ends nearer to the root than a float can tell, and otherwise -1. */
LOBI_INLINE double lobi_last_step(const lobi_quartic *gap, double quartic, double loss, lobi_root root, double time)
{
    const double x = root.at;
    const double left_over = x * x * (loss + x * (gap->cubic + x * quartic));
    const double slope_doubt =
        x * (8 * (loss + x * (fabs(gap->cubic) + x * quartic)) + fabs(gap->quadratic) * LOBI_CURVATURE_DOUBT);
    const bool short_step = left_over <= LOBI_SHORT_STEP * x * root.steepness && slope_doubt < root.steepness;
    if (short_step && left_over * slope_doubt <= (LOBI_HALF_ULP / 4) * root.steepness * root.steepness * time) {
        return left_over / (2 * root.steepness + slope_doubt);
    }
    return -1;
}

/* The last two terms are x^2 (cubic x + quartic x^2). With fall = max(-cubic, 0), the bracket is at least
 * -fall * span while x <= span, and never below -fall^2 / (4 quartic). Either loss leaves a parabola. */
LOBI_INLINE double lobi_search_sphere(const lobi_pair *pair, lobi_window window)
{
    const double quartic = 0.25 * lobi_square(pair->ball.acceleration);
    const double trough_per_fall = 0.25 / (quartic + DBL_MIN);
    const double skin = LOBI_SKIN * (lobi_size(pair->ball.position) + pair->radius);
    const double skin_rate = LOBI_SKIN * lobi_size(pair->ball.velocity);
    double time = window.from;
    double span = window.until - time;
    double widening = 1;
    for (int32_t count = 1; count <= LOBI_STEP_CAP; ++count) {
        lobi_note_step(count);
        const lobi_quartic gap = lobi_expand(pair, time, skin + skin_rate * time);
        if (gap.value <= 0) {
            break;
        }
        const double fall = lobi_max(-gap.cubic, 0);
        const double trough = fall * trough_per_fall;
        const double loss = fall * lobi_min(span, trough) + gap.guard;
        const lobi_root root = lobi_first_root(gap.value, gap.slope, gap.quadratic - loss);
        const double step = trough <= span ? root.at : lobi_min(root.at, span);
        if (!(step < window.until - time)) {
            return LOBI_NEVER;
        }
        time += step;
        const double last = step == root.at ? lobi_last_step(&gap, quartic, loss, root, time) : -1;
        if (last >= 0) {
            return time + last <= window.until ? time + last : LOBI_NEVER;
        }
        widening = lobi_widening(widening, step, span);
        span = lobi_min(widening * step, window.until - time);
    }
    return time;
}

#endif
