/* Change-point detection by penalised least squares: the target moves steadily until an "onset", and then makes one
 * manoeuvre. An onset is tried at each snapshot and halfway between, in constant time each, from running sums. */
#include "../math/geometry.h"
#include "models.h"

/* In noise variances: how much each model must cut the error of steady motion. Freer models fit noise more easily. */
enum { SPEED_PENALTY = 16, ARC_PENALTY = 16, CORNER_PENALTY = 22, ACCELERATION_PENALTY = 28 };

/* Over fewer snapshots than this, a sharp corner looks like a huge acceleration. */
enum { FEWEST_FOR_ACCELERATION = 4 };

/* A manoeuvre has only just begun if its onset lies in this last fraction of the history. */
#define RECENT_ONSET 0.125

enum { ARC_RATE_STEPS = 4, ARC_ONSET_STEPS = 2 }; /* each refinement of an arc costs three passes over the history */

/* The least-squares line through all the points. Each manoeuvre but an arc adds one term to this line. */
typedef struct baseline {
    const lobi_history *history;
    lobi_trend line;
    double mean_time;
} baseline;

/* Sums over the points after an onset, where u is a point's time since the onset. */
typedef struct onset_sums {
    double time;           /* of the onset */
    double powers[5];      /* of u^k */
    lobi_vec residuals[3]; /* of u^k times the point's residual from the baseline */
} onset_sums;

typedef struct onset_fit {
    lobi_manoeuvre motion;
    double score; /* the error plus the penalty */
    double onset;
} onset_fit;

static void keep_better_fit(onset_fit *best, const baseline *base, lobi_manoeuvre motion, double onset, int32_t penalty)
{
    const double score = motion.error + penalty * base->history->variance;
    if (score < best->score) {
        *best = (onset_fit){motion, score, onset};
    }
}

/* Moves the sums to an earlier onset, by the binomial theorem. */
static void move_onset(onset_sums *s, double time)
{
    const double shift = s->time - time;
    s->time = time;
    for (int32_t pass = 0; pass < 4; ++pass) {
        for (int32_t power = 4; power > pass; --power) {
            s->powers[power] += shift * s->powers[power - 1];
            if (power < 3) {
                s->residuals[power] = lobi_add_scaled(s->residuals[power], s->residuals[power - 1], shift);
            }
        }
    }
}

/* An extra term, u^power after the onset and 0 before it, made orthogonal to the baseline by Gram-Schmidt. */
typedef struct onset_term {
    double norm;             /* the sum of squares of the orthogonal part */
    double intercept, slope; /* the term's own least-squares line, which is subtracted */
    lobi_vec weight;         /* the least-squares coefficient */
} onset_term;

static onset_term onset_term_of(const baseline *base, const onset_sums *s, int32_t power)
{
    const double mean = s->powers[power] / base->line.count;
    const double moment = s->powers[power + 1] + (s->time - base->mean_time) * s->powers[power];
    const double slope = moment / base->line.spread;
    const double norm = s->powers[power + power] - mean * s->powers[power] - slope * moment;
    const bool is_independent = norm > LOBI_FLOAT_SLACK * s->powers[power + power];
    return (onset_term){norm, mean - slope * base->mean_time, slope,
                        lobi_scale(s->residuals[power], is_independent ? 1 / norm : 0)};
}

/* Returns the baseline plus `weight` times a term whose onset was `age` ago. */
static lobi_manoeuvre with_term(const baseline *base, const onset_term *t, lobi_vec weight, double age, int32_t power)
{
    const double gain = t->norm * (2 * lobi_dot(weight, t->weight) - lobi_length2(weight));
    return (lobi_manoeuvre){
        .position = lobi_add_scaled(base->line.position, weight, (power == 2 ? age * age : age) - t->intercept),
        .velocity = lobi_add_scaled(base->line.velocity, weight, (power == 2 ? 2 * age : 1) - t->slope),
        .acceleration = lobi_scale(weight, power == 2 ? 2 : 0),
        .stop = LOBI_NEVER,
        .error = base->line.error - gain};
}

/* If the acceleration is within 18 degrees of opposing `before`, the velocity before the onset, the target is braking.
 * This then sets the time at which it stops, which may be in the past. */
static lobi_manoeuvre with_stop(lobi_manoeuvre motion, lobi_vec before)
{
    const double braking = -lobi_dot(motion.acceleration, lobi_unit(before));
    if (braking * braking > 0.9 * lobi_length2(motion.acceleration) && braking > 0) {
        motion.stop = lobi_dot(motion.velocity, lobi_unit(before)) / braking;
    }
    return motion;
}

/* Tries three manoeuvres at one onset: a corner, a change of speed, and an acceleration in any direction. The best fit
 * of the third kind is also kept in `accelerating`, because its onset is the first guess for an arc's. */
static void try_onset(const baseline *base, const onset_sums *s, onset_fit *best, onset_fit *accelerating)
{
    const onset_term corner = onset_term_of(base, s, 1);
    const onset_term bend = onset_term_of(base, s, 2);
    const lobi_vec before = lobi_add_scaled(base->line.velocity, bend.weight, -bend.slope);
    /* Take the heading where the target is fastest: now if it speeds up, and before the onset if it brakes. */
    const lobi_vec heading =
        lobi_unit(lobi_add_scaled(before, bend.weight, lobi_dot(before, bend.weight) > 0 ? -s->time : 0));
    const lobi_vec along = lobi_scale(heading, lobi_dot(bend.weight, heading));
    const lobi_manoeuvre any = with_term(base, &bend, bend.weight, -s->time, 2);
    keep_better_fit(best, base, with_term(base, &corner, corner.weight, -s->time, 1), s->time, CORNER_PENALTY);
    if (s->powers[0] < FEWEST_FOR_ACCELERATION) {
        return;
    }
    keep_better_fit(best, base, with_stop(with_term(base, &bend, along, -s->time, 2), before), s->time, SPEED_PENALTY);
    keep_better_fit(best, base, with_stop(any, before), s->time, ACCELERATION_PENALTY);
    keep_better_fit(accelerating, base, any, s->time, 0);
}

/* Returns the position of a body with unit speed that goes straight until time 0 and then turns at `rate`. `cosine` is
 * the part along its first heading, and `sine` the part perpendicular to that. */
static lobi_sincos arc_offset(double rate, double time)
{
    if (time <= 0 || fabs(rate * time) < LOBI_FLOAT_SLACK) {
        return (lobi_sincos){time, 0};
    }
    const lobi_sincos angle = lobi_sincos_of(lobi_wrap_angle(rate * time));
    return (lobi_sincos){angle.sine / rate, (1 - angle.cosine) / rate};
}

/* Fits an arc with a given onset and rate. With the arc's plane as the complex plane, a position is start + velocity *
 * arc_offset(t), so linear least squares gives the start and the velocity. */
static lobi_manoeuvre fit_arc(const baseline *base, lobi_vec axis, double rate, double onset)
{
    const lobi_history *history = base->history;
    lobi_sincos mean = {0, 0};
    lobi_vec along = lobi_zero();
    lobi_vec across = lobi_zero();
    double norm = 0;
    double total = 0;
    for (int32_t i = 0; i < history->count; ++i) {
        const lobi_sincos z = arc_offset(rate, history->points[i].time - onset);
        const lobi_vec offset = lobi_sub(history->points[i].position, base->line.mean);
        mean = (lobi_sincos){mean.cosine + z.cosine, mean.sine + z.sine};
        along = lobi_add_scaled(along, offset, z.cosine);
        across = lobi_add_scaled(across, offset, z.sine);
        norm += z.cosine * z.cosine + z.sine * z.sine;
        total += lobi_length2(offset);
    }
    mean = (lobi_sincos){mean.cosine / history->count, mean.sine / history->count};
    norm -= history->count * (mean.cosine * mean.cosine + mean.sine * mean.sine);
    const lobi_vec velocity = lobi_scale(lobi_sub(lobi_perp_part(along, axis), lobi_cross(axis, across)),
                                         1 / lobi_max(norm, LOBI_MIN_LENGTH));
    const lobi_sincos now = arc_offset(rate, -onset);
    const lobi_vec position = lobi_add_scaled(lobi_add_scaled(base->line.mean, velocity, now.cosine - mean.cosine),
                                              lobi_cross(axis, velocity), now.sine - mean.sine);
    const lobi_vec turned = lobi_rotate(velocity, axis, lobi_sincos_of(lobi_wrap_angle(-rate * onset)));
    const double error = total - norm * lobi_length2(velocity);
    return (lobi_manoeuvre){position, turned, .axis = axis, .rate = rate, .stop = LOBI_NEVER, .error = error};
}

/* Returns the minimum of the parabola through three evenly spaced errors, in steps from the middle one: at most 2. */
static double parabolic_step(double low, double middle, double high)
{
    const double curvature = low + high - 2 * middle;
    const double downhill = low < high ? -2 : 2;
    return curvature > 0 ? lobi_clamp(0.5 * (low - high) / curvature, -2, 2) : downhill;
}

/* Refines an arc by coordinate descent, with parabolic steps in the rate and the onset, which need no derivatives. An
 * arc that starts later must turn faster, so moving the onset also moves the rate to keep about the same angle. */
static void try_arc(const baseline *base, lobi_vec axis, double rate, double onset, onset_fit *best)
{
    const double first = base->history->points[0].time;
    double fraction = 0.2;
    lobi_manoeuvre arc = fit_arc(base, axis, rate, onset);
    for (int32_t step = 0; step < ARC_RATE_STEPS; ++step, fraction /= 2) {
        const double faster = parabolic_step(fit_arc(base, axis, rate * (1 - fraction), onset).error, arc.error,
                                             fit_arc(base, axis, rate * (1 + fraction), onset).error);
        rate *= 1 + fraction * faster;
        arc = fit_arc(base, axis, rate, onset);
        keep_better_fit(best, base, arc, onset, ARC_PENALTY);
        if (step < ARC_ONSET_STEPS && onset > first) {
            const double earlier = parabolic_step(
                fit_arc(base, axis, rate / (1 - 1.5 * fraction), onset * (1 - fraction)).error, arc.error,
                fit_arc(base, axis, rate / (1 + 1.5 * fraction), onset * (1 + fraction)).error);
            onset *= 1 + fraction * earlier;
            rate /= 1 + 1.5 * fraction * earlier;
            arc = fit_arc(base, axis, rate, onset);
        }
    }
}

/* Guesses an arc from the chords of the two halves of the path since `onset`, and refines it. Their cross product gives
 * the axis, and their angle the rate. */
static void try_arc_since(const baseline *base, double onset, onset_fit *best)
{
    const lobi_history *history = base->history;
    const lobi_vec middle = lobi_history_at(history, onset / 2);
    const lobi_vec early = lobi_sub(middle, lobi_history_at(history, onset));
    const lobi_vec late = lobi_sub(lobi_history_at(history, 0), middle);
    const lobi_vec area = lobi_cross(early, late);
    if (lobi_length2(area) > LOBI_PARALLEL * lobi_length2(early) * lobi_length2(late)) {
        const double chord = lobi_length(lobi_sub(lobi_unit(late), lobi_unit(early)));
        const double angle =
            chord * (1 + chord * chord / 24 + chord * chord * chord * chord / 90); /* 2 asin(chord / 2), nearly */
        try_arc(base, lobi_unit(area), -2 * angle / onset, onset, best);
    }
}

/* Returns whether a manoeuvre is a sharp turn or reversal that has only just begun. That is most likely a corner, so it
 * is not extrapolated into a circle or a run in the opposite direction. */
static bool is_fresh_swerve(const baseline *base, const onset_fit *fit)
{
    const double recent = RECENT_ONSET * lobi_history_span(base->history);
    const lobi_manoeuvre *m = &fit->motion;
    const double slowing = m->stop == LOBI_NEVER ? -lobi_dot(m->acceleration, base->line.velocity) : 0;
    const bool is_sharp = slowing > 0 && lobi_length(m->acceleration) * 2 * recent > lobi_length(base->line.velocity);
    return fit->onset > -recent && (is_sharp || fabs(m->rate) * 2 * recent > 1);
}

lobi_manoeuvre lobi_best_manoeuvre(const lobi_history *history)
{
    baseline base = {history, lobi_trend_through(history, history->count, lobi_zero()), 0};
    for (int32_t i = 0; i < history->count; ++i) {
        base.mean_time += history->points[i].time / history->count;
    }
    const lobi_manoeuvre steady = {base.line.position, base.line.velocity, .stop = LOBI_NEVER,
                                   .error = base.line.error};
    onset_fit best = {steady, steady.error, 0};
    onset_fit accelerating = best;
    onset_sums sums = {.time = 0};
    for (int32_t i = history->count - 1; i > 0 && base.line.spread > 0; --i) {
        const lobi_point *p = &history->points[i];
        sums.powers[0] += 1;
        sums.residuals[0] = lobi_add(
            sums.residuals[0], lobi_sub(p->position, lobi_add_scaled(base.line.position, base.line.velocity, p->time)));
        for (int32_t half = 1; half <= 2; ++half) {
            move_onset(&sums, p->time + 0.5 * half * (p[-1].time - p->time));
            if (i + 2 <= history->count) { /* one stray snapshot is no manoeuvre */
                try_onset(&base, &sums, &best, &accelerating);
            }
        }
    }
    if (best.onset < 0) {
        try_arc_since(&base, accelerating.onset, &best);
        if (accelerating.onset > history->points[0].time) {
            try_arc_since(&base, history->points[0].time, &best);
        }
    }
    const lobi_manoeuvre m = best.motion;
    const lobi_manoeuvre straight_on = {m.position, m.velocity, .stop = LOBI_NEVER, .error = m.error};
    return is_fresh_swerve(&base, &best) ? straight_on : m;
}

lobi_vec lobi_manoeuvre_at(const lobi_manoeuvre *manoeuvre, double time)
{
    const double moving = lobi_min(time, manoeuvre->stop);
    const lobi_sincos z = manoeuvre->rate != 0 ? arc_offset(manoeuvre->rate, moving) : (lobi_sincos){moving, 0};
    const lobi_vec turned = lobi_add_scaled(lobi_scale(manoeuvre->velocity, z.cosine),
                                            lobi_cross(manoeuvre->axis, manoeuvre->velocity), z.sine);
    return lobi_add_scaled(lobi_add(manoeuvre->position, turned), manoeuvre->acceleration, 0.5 * moving * moving);
}
