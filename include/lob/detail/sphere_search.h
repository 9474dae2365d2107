/* The contact search's fast path: a vacuum, no box and no thrust. Not API. */
#ifndef LOB_DETAIL_SPHERE_SEARCH_H
#define LOB_DETAIL_SPHERE_SEARCH_H

#include "step.h"
#include "window.h"

/* distance^2 - radius^2, a time x from now: value + 2 slope x + curve x^2 + cubic x^3 + quartic x^4. */
typedef struct lob_detail_quartic {
    double value, slope, curve, cubic;
    double guard;
} lob_detail_quartic;

/* Expanded from the vectors at each step: shifting the coefficients would lose a small sphere far away. */
LOB_DETAIL_INLINE lob_detail_quartic lob_detail_expand(const lob_detail_pair *pair, double time, double skin)
{
    const lob_detail_decay decay = lob_detail_decay_after(0, time);
    const lob_detail_vec position = lob_detail_position(&pair->ball, decay);
    const lob_detail_vec velocity = lob_detail_velocity(&pair->ball, decay);
    const double radius = pair->radius + pair->growth * time + skin;
    const double speed2 = lob_detail_square(velocity);
    lob_detail_quartic gap;
    gap.value = lob_detail_square(position) - radius * radius;
    gap.slope = lob_detail_dot(position, velocity) - radius * pair->growth;
    gap.curve = speed2 - pair->growth * pair->growth + lob_detail_dot(position, pair->ball.acceleration);
    gap.cubic = lob_detail_dot(velocity, pair->ball.acceleration);
    gap.guard = LOB_DETAIL_GUARD * speed2;
    return gap;
}

/* The parabola lies below the quartic by x^2 (loss + cubic x + quartic x^2), which is what a step leaves over. A
 * Newton step takes that up, with the steepest slope that the quartic can have there, so that it is never late.
 * Returns its length if it ends nearer to the root than a float can tell, and otherwise -1. */
LOB_DETAIL_INLINE double lob_detail_last_step(const lob_detail_quartic *gap, double quartic, double loss,
                                              lob_detail_root root, double time)
{
    const double x = root.at;
    const double left_over = x * x * (loss + x * (gap->cubic + x * quartic));
    const double slope_doubt =
        x * (8 * (loss + x * (fabs(gap->cubic) + x * quartic)) + fabs(gap->curve) * LOB_DETAIL_TINY(10));
    const bool short_step = left_over <= LOB_DETAIL_TINY(12) * x * root.steepness && slope_doubt < root.steepness;
    if (short_step && left_over * slope_doubt <= LOB_DETAIL_TINY(26) * root.steepness * root.steepness * time) {
        return left_over / (2 * root.steepness + slope_doubt);
    }
    return -1;
}

/* The last two terms are x^2 (cubic x + quartic x^2). With fall = max(-cubic, 0), the bracket is at least
 * -fall * span while x <= span, and never below -fall^2 / (4 quartic). Either loss leaves a parabola. */
LOB_DETAIL_INLINE double lob_detail_search_sphere(const lob_detail_pair *pair, lob_detail_window window)
{
    const double quartic = 0.25 * lob_detail_square(pair->ball.acceleration);
    const double trough_per_fall = 0.25 / (quartic + DBL_MIN);
    const double skin = LOB_DETAIL_SKIN * (lob_detail_size(pair->ball.position) + pair->radius);
    const double skin_rate = LOB_DETAIL_SKIN * lob_detail_size(pair->ball.velocity);
    double time = window.from;
    double span = window.until - time;
    double widening = 1;
    for (int32_t count = 1; count <= LOB_DETAIL_STEP_CAP; ++count) {
        lob_detail_note_step(count);
        const lob_detail_quartic gap = lob_detail_expand(pair, time, skin + skin_rate * time);
        if (gap.value <= 0) {
            break;
        }
        const double fall = lob_detail_max(-gap.cubic, 0);
        const double trough = fall * trough_per_fall;
        const double loss = fall * lob_detail_min(span, trough) + gap.guard;
        const lob_detail_root root = lob_detail_first_root(gap.value, gap.slope, gap.curve - loss);
        const double step = trough <= span ? root.at : lob_detail_min(root.at, span);
        if (!(step < window.until - time)) {
            return LOB_DETAIL_NEVER;
        }
        time += step;
        const double last = step == root.at ? lob_detail_last_step(&gap, quartic, loss, root, time) : -1;
        if (last >= 0) {
            return time + last <= window.until ? time + last : LOB_DETAIL_NEVER;
        }
        widening = lob_detail_widening(widening, step, span);
        span = lob_detail_min(widening * step, window.until - time);
    }
    return time;
}

#endif
