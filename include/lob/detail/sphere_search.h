/* The contact search's fast path: a vacuum, no box and no thrust. Not API. */
#ifndef LOBI_SPHERE_SEARCH_H
#define LOBI_SPHERE_SEARCH_H

#include "step.h"
#include "window.h"

/* The final Newton step is trusted only if it is under this fraction of the step before it. */
#define LOBI_MAX_FINAL_STEP LOBI_TINY(12)

/* Over the final step, the quadratic term changes the slope by at most this * |quadratic| * the step before it. */
#define LOBI_SLOPE_DRIFT LOBI_TINY(10)

/* distance^2 - radius^2 at a time x ahead: value + 2 slope x + quadratic x^2 + cubic x^3 + quartic x^4. */
typedef struct lobi_quartic {
    double value, slope, quadratic, cubic;
    double guard; /* to take off `quadratic`; see LOBI_ROOT_GUARD */
} lobi_quartic;

/* Expands the quartic about `time`. It starts again from the position and velocity, because shifting the previous
 * coefficients would lose too much precision to hit a small, distant sphere. */
LOBI_INLINE lobi_quartic lobi_quartic_at(const lobi_pair *pair, double time, double skin)
{
    const lobi_decay decay = lobi_decay_after(0, time);
    const lobi_vec position = lobi_position(&pair->ball, decay);
    const lobi_vec velocity = lobi_velocity(&pair->ball, decay);
    const double radius = pair->radius + pair->growth * time + skin;
    const double speed2 = lobi_length2(velocity);
    lobi_quartic gap;
    gap.value = lobi_length2(position) - radius * radius;
    gap.slope = lobi_dot(position, velocity) - radius * pair->growth;
    gap.quadratic = speed2 - pair->growth * pair->growth + lobi_dot(position, pair->ball.acceleration);
    gap.cubic = lobi_dot(velocity, pair->ball.acceleration);
    gap.guard = LOBI_ROOT_GUARD * speed2;
    return gap;
}

/* Returns a Newton step that ends the search, or -1 if one step cannot get within a float's precision of the root. At
 * the root x of the parabola (see lobi_search_sphere), the quartic is still x^2 (loss + cubic x + quartic x^2). The
 * step divides that residual by the steepest slope that the quartic can have there, so it never overshoots. */
LOBI_INLINE double lobi_final_step(const lobi_quartic *gap, double quartic, double loss, lobi_root root, double time)
{
    const double x = root.at;
    const double residual = x * x * (loss + x * (gap->cubic + x * quartic));
    const double slope_error =
        x * (8 * (loss + x * (fabs(gap->cubic) + x * quartic)) + fabs(gap->quadratic) * LOBI_SLOPE_DRIFT);
    const bool is_short = residual <= LOBI_MAX_FINAL_STEP * x * root.steepness && slope_error < root.steepness;
    if (is_short && residual * slope_error <= (LOBI_HALF_ULP / 4) * root.steepness * root.steepness * time) {
        return residual / (2 * root.steepness + slope_error);
    }
    return -1;
}

/* Each step bounds the quartic's last two terms, x^2 (cubic x + quartic x^2), from below by -loss x^2. That leaves a
 * parabola. With descent = max(-cubic, 0), there are two valid losses, and the step uses the smaller:
 * descent * span, which holds while x <= span; and descent^2 / (4 quartic), which holds for every x. */
LOBI_INLINE double lobi_search_sphere(const lobi_pair *pair, lobi_window window)
{
    const double quartic = 0.25 * lobi_length2(pair->ball.acceleration);
    const double trough_per_descent = 0.25 / (quartic + DBL_MIN);
    const double skin = LOBI_SKIN * (lobi_l1_norm(pair->ball.position) + pair->radius);
    const double skin_rate = LOBI_SKIN * lobi_l1_norm(pair->ball.velocity);
    double time = window.from;
    double span = window.until - time;
    double span_factor = 1;
    for (int32_t count = 1; count <= LOBI_STEP_CAP; ++count) {
        lobi_note_step(count);
        const lobi_quartic gap = lobi_quartic_at(pair, time, skin + skin_rate * time);
        if (gap.value <= 0) {
            break;
        }
        const double descent = lobi_max(-gap.cubic, 0);
        const double trough = descent * trough_per_descent;
        const double loss = descent * lobi_min(span, trough) + gap.guard;
        const lobi_root root = lobi_first_root(gap.value, gap.slope, gap.quadratic - loss);
        const double step = trough <= span ? root.at : lobi_min(root.at, span);
        if (!(step < window.until - time)) {
            return LOBI_NEVER;
        }
        time += step;
        const double last = step == root.at ? lobi_final_step(&gap, quartic, loss, root, time) : -1;
        if (last >= 0) {
            return time + last <= window.until ? time + last : LOBI_NEVER;
        }
        span_factor = lobi_span_factor(span_factor, step, span);
        span = lobi_min(span_factor * step, window.until - time);
    }
    return time;
}

#endif
