#include "../math/geometry.h"
#include "models.h"

/* In variances: what each explanation must gain over steady motion to be believed. */
enum { SPEED_PENALTY = 16, ARC_PENALTY = 16, CORNER_PENALTY = 22, ACCELERATION_PENALTY = 28 };

/* Over fewer snapshots than this, a sharp corner looks like a huge acceleration. */
enum { FEWEST_FOR_ACCELERATION = 4 };

/* As a fraction of the history. */
#define MOMENT 0.125

enum { RATE_STEPS = 4, ONSET_STEPS = 2 };

/* The line through all the points, and how it meets the powers of a time since an onset. */
typedef struct baseline {
    const lobi_history *history;
    lobi_trend line;
    double mean_time;
} baseline;

/* Sums over the points after an onset: of the powers of their time since it, and of those times what the line leaves.
 */
typedef struct onset_sums {
    double time;
    double powers[5];
    lobi_vec residuals[3];
} onset_sums;

typedef struct explanation {
    lobi_manoeuvre motion;
    double score; /* the error and the penalty */
    double onset;
} explanation;

static void keep_better(explanation *best, const baseline *base, lobi_manoeuvre motion, double onset, int32_t penalty)
{
    const double score = motion.error + penalty * base->history->variance;
    if (score < best->score) {
        *best = (explanation){motion, score, onset};
    }
}

/* The binomial theorem moves the sums to an earlier onset. */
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

/* One more term for the line, (t - onset)^power after the onset, made orthogonal to it. */
typedef struct term {
    double norm;         /* its own sum of squares then */
    double level, slope; /* the part that the line takes back */
    lobi_vec weight;     /* its least-squares coefficient */
} term;

static term term_of(const baseline *base, const onset_sums *s, int32_t power)
{
    const double mean = s->powers[power] / base->line.count;
    const double moment = s->powers[power + 1] + (s->time - base->mean_time) * s->powers[power];
    const double slope = moment / base->line.spread;
    const double norm = s->powers[power + power] - mean * s->powers[power] - slope * moment;
    const bool is_new = norm > LOBI_FLOAT_SLACK * s->powers[power + power];
    return (term){norm, mean - slope * base->mean_time, slope, lobi_scale(s->residuals[power], is_new ? 1 / norm : 0)};
}

static lobi_manoeuvre with_term(const baseline *base, const term *t, lobi_vec weight, double age, int32_t power)
{
    const double gain = t->norm * (2 * lobi_dot(weight, t->weight) - lobi_square(weight));
    return (lobi_manoeuvre){
        .position = lobi_add_scaled(base->line.position, weight, (power == 2 ? age * age : age) - t->level),
        .velocity = lobi_add_scaled(base->line.velocity, weight, (power == 2 ? 2 * age : 1) - t->slope),
        .acceleration = lobi_scale(weight, power == 2 ? 2 : 0),
        .stop = LOBI_NEVER,
        .error = base->line.error - gain};
}

/* Braking ends at a stand, which may already be past. */
static lobi_manoeuvre with_stop(lobi_manoeuvre motion, lobi_vec before)
{
    const double braking = -lobi_dot(motion.acceleration, lobi_unit(before));
    if (braking * braking > 0.9 * lobi_square(motion.acceleration) && braking > 0) {
        motion.stop = lobi_dot(motion.velocity, lobi_unit(before)) / braking;
    }
    return motion;
}

static void try_onset(const baseline *base, const onset_sums *s, explanation *best, explanation *accelerating)
{
    const term corner = term_of(base, s, 1);
    const term bend = term_of(base, s, 2);
    const lobi_vec before = lobi_add_scaled(base->line.velocity, bend.weight, -bend.slope);
    /* One that speeds up shows its heading best now, and one that brakes showed it best before. */
    const lobi_vec heading =
        lobi_unit(lobi_add_scaled(before, bend.weight, lobi_dot(before, bend.weight) > 0 ? -s->time : 0));
    const lobi_vec along = lobi_scale(heading, lobi_dot(bend.weight, heading));
    const lobi_manoeuvre any = with_term(base, &bend, bend.weight, -s->time, 2);
    keep_better(best, base, with_term(base, &corner, corner.weight, -s->time, 1), s->time, CORNER_PENALTY);
    if (s->powers[0] < FEWEST_FOR_ACCELERATION) {
        return;
    }
    keep_better(best, base, with_stop(with_term(base, &bend, along, -s->time, 2), before), s->time, SPEED_PENALTY);
    keep_better(best, base, with_stop(any, before), s->time, ACCELERATION_PENALTY);
    keep_better(accelerating, base, any, s->time, 0);
}

/* Where a body with unit velocity is, along that and across it, if it turns from time 0 on. */
static lobi_sincos arc_offset(double rate, double time)
{
    if (time <= 0 || fabs(rate * time) < LOBI_FLOAT_SLACK) {
        return (lobi_sincos){time, 0};
    }
    const lobi_sincos angle = lobi_sincos_of(lobi_wrap_angle(rate * time));
    return (lobi_sincos){angle.sine / rate, (1 - angle.cosine) / rate};
}

/* With the onset and the rate given, an arc is linear in its start and its velocity, as complex numbers. */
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
        total += lobi_square(offset);
    }
    mean = (lobi_sincos){mean.cosine / history->count, mean.sine / history->count};
    norm -= history->count * (mean.cosine * mean.cosine + mean.sine * mean.sine);
    const lobi_vec velocity =
        lobi_scale(lobi_sub(lobi_flatten(along, axis), lobi_cross(axis, across)), 1 / lobi_max(norm, LOBI_MIN_LENGTH));
    const lobi_sincos now = arc_offset(rate, -onset);
    const lobi_vec position = lobi_add_scaled(lobi_add_scaled(base->line.mean, velocity, now.cosine - mean.cosine),
                                              lobi_cross(axis, velocity), now.sine - mean.sine);
    return (lobi_manoeuvre){position,
                            lobi_rotate(velocity, axis, lobi_sincos_of(lobi_wrap_angle(-rate * onset))),
                            lobi_zero(),
                            axis,
                            rate,
                            LOBI_NEVER,
                            total - norm * lobi_square(velocity)};
}

/* The bottom of the parabola through three evenly spaced errors, in steps from the middle one. */
static double toward_minimum(double low, double middle, double high)
{
    const double curvature = low + high - 2 * middle;
    const double downhill = low < high ? -2 : 2;
    return curvature > 0 ? lobi_clamp(0.5 * (low - high) / curvature, -2, 2) : downhill;
}

/* Gauss-Newton would need derivatives. Parabolas in the rate and in the onset by turns need none. An arc that starts
 * later turns faster, so the onset is moved with the angle so far kept nearly the same. */
static void try_arc(const baseline *base, lobi_vec axis, double rate, double onset, explanation *best)
{
    const double first = base->history->points[0].time;
    double fraction = 0.2;
    lobi_manoeuvre arc = fit_arc(base, axis, rate, onset);
    for (int32_t step = 0; step < RATE_STEPS; ++step, fraction /= 2) {
        const double faster = toward_minimum(fit_arc(base, axis, rate * (1 - fraction), onset).error, arc.error,
                                             fit_arc(base, axis, rate * (1 + fraction), onset).error);
        rate *= 1 + fraction * faster;
        arc = fit_arc(base, axis, rate, onset);
        keep_better(best, base, arc, onset, ARC_PENALTY);
        if (step < ONSET_STEPS && onset > first) {
            const double earlier = toward_minimum(
                fit_arc(base, axis, rate / (1 - 1.5 * fraction), onset * (1 - fraction)).error, arc.error,
                fit_arc(base, axis, rate / (1 + 1.5 * fraction), onset * (1 + fraction)).error);
            onset *= 1 + fraction * earlier;
            rate /= 1 + 1.5 * fraction * earlier;
            arc = fit_arc(base, axis, rate, onset);
        }
    }
}

/* The area that the way between four quarters of the points sweeps shows the plane of a turn, and its angle the rate.
 */
static void try_arc_since(const baseline *base, double onset, explanation *best)
{
    const lobi_history *history = base->history;
    const lobi_vec middle = lobi_history_at(history, onset / 2);
    const lobi_vec early = lobi_sub(middle, lobi_history_at(history, onset));
    const lobi_vec late = lobi_sub(lobi_history_at(history, 0), middle);
    const lobi_vec area = lobi_cross(early, late);
    if (lobi_square(area) > LOBI_PARALLEL * lobi_square(early) * lobi_square(late)) {
        const double chord = lobi_length(lobi_sub(lobi_unit(late), lobi_unit(early)));
        const double angle =
            chord * (1 + chord * chord / 24 + chord * chord * chord * chord / 90); /* 2 asin(chord / 2), nearly */
        try_arc(base, lobi_unit(area), -2 * angle / onset, onset, best);
    }
}

/* A turn or a reversal that has only just begun, and that would be complete within a moment, is a corner. It will not
 * go on into a circle or a run the other way. */
static bool is_a_swerve(const baseline *base, const explanation *e)
{
    const double moment = MOMENT * lobi_history_span(base->history);
    const lobi_manoeuvre *m = &e->motion;
    const double slowing = m->stop == LOBI_NEVER ? -lobi_dot(m->acceleration, base->line.velocity) : 0;
    const bool is_sharp = slowing > 0 && lobi_length(m->acceleration) * 2 * moment > lobi_length(base->line.velocity);
    return e->onset > -moment && (is_sharp || fabs(m->rate) * 2 * moment > 1);
}

lobi_manoeuvre lobi_best_manoeuvre(const lobi_history *history)
{
    baseline base = {history, lobi_trend_through(history, history->count, lobi_zero()), 0};
    for (int32_t i = 0; i < history->count; ++i) {
        base.mean_time += history->points[i].time / history->count;
    }
    const lobi_manoeuvre steady = {base.line.position, base.line.velocity, .stop = LOBI_NEVER,
                                   .error = base.line.error};
    explanation best = {steady, steady.error, 0};
    explanation accelerating = best;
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
    return is_a_swerve(&base, &best) ? (lobi_manoeuvre){best.motion.position, best.motion.velocity, .stop = LOBI_NEVER,
                                                        .error = best.motion.error}
                                     : best.motion;
}

lobi_vec lobi_manoeuvre_at(const lobi_manoeuvre *manoeuvre, double time)
{
    const double moving = lobi_min(time, manoeuvre->stop);
    const lobi_sincos z = manoeuvre->rate != 0 ? arc_offset(manoeuvre->rate, moving) : (lobi_sincos){moving, 0};
    const lobi_vec turned = lobi_add_scaled(lobi_scale(manoeuvre->velocity, z.cosine),
                                            lobi_cross(manoeuvre->axis, manoeuvre->velocity), z.sine);
    return lobi_add_scaled(lobi_add(manoeuvre->position, turned), manoeuvre->acceleration, 0.5 * moving * moving);
}
