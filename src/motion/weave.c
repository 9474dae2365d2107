#include "weave.h"

#include "../math/elementary.h"

enum { MOST_REVERSALS = LOBI_MOST_SNAPSHOTS, PERIOD_TRIES = 9, FUTURES = 63, STEPS_A_GAP = 8, MOST_CYCLES = 4 };

/* A reversal must carry the velocity this share of the way from its middle to the other side. */
#define HYSTERESIS 0.4

/* Without a rhythm, a gap lasts between 1 less and 1 more this share of the mean. */
#define GAP_SPREAD 0.6

/* Without a rhythm, its velocity may vary across its axis by this share of that along it. */
#define OFF_AXIS 0.2

/* A rhythm may be off by this share of a gap. */
#define RHYTHM_SLACK 0.03

/* Velocities, each over a few snapshots, and the to and fro in them. */
typedef struct swings {
    lobi_point velocities[LOBI_MOST_SNAPSHOTS];
    int32_t count;
    lobi_vec axis;
    double middle, speed; /* along the axis */
    double noise2;        /* of one velocity */
    double first, last;   /* reversal */
    int32_t reversals;
    double side; /* 1 or -1, since the last */
} swings;

/* Over as few snapshots as leave the noise small beside the way that it goes. */
static void measure_velocities(const lobi_history *history, swings *s)
{
    const lobi_point *p = history->points;
    for (int32_t stride = 1;; stride += 1 + stride / 3) {
        double way2 = 0;
        s->count = history->count - stride;
        for (int32_t i = 0; i < s->count; ++i) {
            const lobi_vec way = lobi_sub(p[i + stride].position, p[i].position);
            s->velocities[i] = (lobi_point){0.5 * (p[i].time + p[i + stride].time),
                                            lobi_scale(way, 1 / (p[i + stride].time - p[i].time))};
            way2 += lobi_square(way) / s->count;
        }
        if (way2 > 8 * LOBI_SIGNIFICANT * history->variance || 8 * stride > history->count) {
            const double duration = lobi_history_span(history) * stride / (history->count - 1);
            s->noise2 = 2 * history->variance / (duration * duration);
            return;
        }
    }
}

/* The axis on which the velocities differ most, by power iteration. */
static void find_axis(swings *s)
{
    lobi_vec mean = lobi_zero();
    for (int32_t i = 0; i < s->count; ++i) {
        mean = lobi_add_scaled(mean, s->velocities[i].position, 1.0 / s->count);
    }
    s->axis = lobi_zero();
    for (int32_t i = 0; i < s->count; ++i) {
        const lobi_vec off = lobi_sub(s->velocities[i].position, mean);
        s->axis = lobi_square(off) > lobi_square(s->axis) ? off : s->axis;
    }
    for (int32_t round = 0; round < 3; ++round) {
        const lobi_vec axis = lobi_unit(s->axis);
        s->axis = lobi_zero();
        for (int32_t i = 0; i < s->count; ++i) {
            const lobi_vec off = lobi_sub(s->velocities[i].position, mean);
            s->axis = lobi_add_scaled(s->axis, off, lobi_dot(off, axis));
        }
    }
    s->axis = lobi_unit(s->axis);
}

static void count_reversals(swings *s)
{
    double along[LOBI_MOST_SNAPSHOTS];
    for (int32_t i = 0; i < s->count; ++i) {
        along[i] = lobi_dot(s->velocities[i].position, s->axis);
    }
    const double low = lobi_quantile(along, s->count, 1.0 / 8);
    s->speed = 0.5 * (lobi_quantile(along, s->count, 7.0 / 8) - low);
    s->middle = low + s->speed;
    s->side = s->first = s->last = 0;
    s->reversals = 0;
    double crossing = 0;
    double before = 0;
    for (int32_t i = 0; i < s->count; ++i) {
        const lobi_point *v = &s->velocities[i];
        const double now = lobi_dot(v->position, s->axis) - s->middle;
        crossing =
            i > 0 && (now < 0) != (before < 0) ? v->time + (v[-1].time - v->time) * now / (now - before) : crossing;
        before = now;
        if (fabs(now) > HYSTERESIS * s->speed && now * s->side <= 0) {
            s->reversals += s->side != 0;
            s->first = s->reversals == 1 ? crossing : s->first;
            s->last = crossing;
            s->side = now < 0 ? -1 : 1;
        }
    }
}

/* How much the way gone in one period varies, and in `mean` what it is. The history must show a sixth of it twice. */
static double period_error(const lobi_history *history, double period, lobi_vec *mean)
{
    lobi_vec sum = lobi_zero();
    double squares = 0;
    int32_t count = 0;
    for (int32_t i = history->count - 1; i >= 0 && history->points[i].time - period >= history->points[0].time;
         --i, ++count) {
        const lobi_vec way =
            lobi_sub(history->points[i].position, lobi_history_at(history, history->points[i].time - period));
        sum = lobi_add(sum, way);
        squares += lobi_square(way);
    }
    *mean = lobi_scale(sum, 1.0 / (count + (count == 0)));
    return count > 3 && 6 * count * lobi_history_span(history) > history->count * period
               ? (squares - lobi_dot(sum, *mean)) / (count - 1)
               : LOBI_NEVER;
}

static bool find_rhythm(const swings *s, lobi_weave *weave)
{
    const lobi_history *history = weave->history;
    double step = 0.15 * weave->gap;
    double period = 2 * weave->gap;
    lobi_vec way;
    double least = period_error(history, period, &way);
    for (int32_t tries = 0; tries < PERIOD_TRIES; ++tries, step *= 0.6) {
        const double centre = period;
        for (int32_t side = -1; side <= 1; side += 2) {
            lobi_vec mean;
            const double error = period_error(history, centre + side * step, &mean);
            if (error < least) {
                least = error;
                period = centre + side * step;
                way = mean;
            }
        }
    }
    const double slack = RHYTHM_SLACK * weave->gap * s->speed;
    weave->drift = lobi_scale(way, 1 / period);
    weave->period = least < 3 * history->dimensions * history->variance + slack * slack ? period : 0;
    return weave->period > 0;
}

/* One future's gain, in gaps, at each step. Its gaps come from irrational strides, which cover all cases evenly. */
static void run_future(int32_t index, double age, double gained[][FUTURES])
{
    const double shortest = lobi_max(1 - GAP_SPREAD, age);
    const double longest = lobi_max(1 + GAP_SPREAD, 2 * age);
    double reversal = shortest + (longest - shortest) * (index + 0.5) / FUTURES - age;
    double draw = lobi_fraction(index * 0.6180339887498949);
    double side = 1;
    double base = 0; /* the gain is base + side * time */
    for (int32_t step = 0; step <= LOBI_WEAVE_STEPS; ++step) {
        const double time = (double)step / STEPS_A_GAP;
        if (reversal < time) {
            base += 2 * side * reversal;
            side = -side;
            reversal += 1 - GAP_SPREAD + 2 * GAP_SPREAD * draw;
            draw = lobi_fraction(draw * 7 + index * 0.7548776662466927);
        }
        gained[step][index] = base + side * time;
    }
}

/* The newest two snapshots may show a reversal that the velocities, being longer, do not yet. */
static void note_fresh_reversal(const lobi_history *history, swings *s)
{
    const lobi_point *last = &s->velocities[s->count - 1];
    const lobi_point *from = &history->points[s->count - 1];
    const double duration = -from->time;
    const double share_lost = 0.5 * (1 - s->side * (lobi_dot(last->position, s->axis) - s->middle) / s->speed);
    const bool is_older = s->last > from->time; /* that reversal is the one that this velocity spans */
    if (!is_older && share_lost > lobi_max(0.2, 1.5 * lobi_sqrt(s->noise2) / s->speed)) {
        s->last = -duration * lobi_min(share_lost, 1);
        s->side = -s->side;
    }
}

/* Whether it keeps to its axis, as a strafing player does and one who runs corners does not. */
static bool is_on_one_axis(const swings *s, int32_t dimensions)
{
    lobi_vec sum = lobi_zero();
    double squares = 0;
    for (int32_t i = 0; i < s->count; ++i) {
        const lobi_vec across = lobi_flatten(s->velocities[i].position, s->axis);
        sum = lobi_add(sum, across);
        squares += lobi_square(across);
    }
    const double variance = (squares - lobi_square(sum) / s->count) / s->count;
    return variance <= OFF_AXIS * OFF_AXIS * s->speed * s->speed + dimensions * s->noise2;
}

static void expect_random_weave(swings *s, lobi_weave *weave)
{
    const lobi_history *history = weave->history;
    const lobi_vec way = lobi_sub(history->points[history->count - 1].position, history->points[0].position);
    note_fresh_reversal(history, s);
    weave->drift =
        lobi_add_scaled(lobi_scale(lobi_flatten(way, s->axis), 1 / lobi_history_span(history)), s->axis, s->middle);
    weave->position = lobi_recent_trend(history, lobi_zero()).position;
    weave->swing = lobi_scale(s->axis, s->side * s->speed);
    double gained[LOBI_WEAVE_STEPS + 1][FUTURES];
    for (int32_t i = 0; i < FUTURES; ++i) {
        run_future(i, -s->last / weave->gap, gained);
    }
    for (int32_t step = 0; step <= LOBI_WEAVE_STEPS; ++step) {
        weave->gained[step] = weave->gap * lobi_quantile(gained[step], FUTURES, 0.5);
    }
}

bool lobi_find_weave(const lobi_history *history, lobi_weave *weave)
{
    swings s;
    measure_velocities(history, &s);
    find_axis(&s);
    count_reversals(&s);
    if (s.reversals < 2 || s.speed * s.speed < 6 * s.noise2 || !(s.last > s.first)) {
        return false;
    }
    weave->history = history;
    weave->gap = (s.last - s.first) / (s.reversals - 1);
    if (find_rhythm(&s, weave)) {
        return true;
    }
    if (-s.last > 2 * weave->gap || !is_on_one_axis(&s, history->dimensions)) {
        return false;
    }
    expect_random_weave(&s, weave);
    return true;
}

/* In a rhythm: the mean of where it was at this point of the last few cycles. */
static lobi_vec next_cycle_at(const lobi_weave *weave, double time)
{
    const double cycles = time / weave->period;
    const double phase = cycles < INT32_MAX ? (lobi_fraction(cycles) - 1) * weave->period : 0;
    lobi_vec sum = lobi_zero();
    int32_t count = 0;
    for (; count < MOST_CYCLES && (count == 0 || count * weave->period - phase <= lobi_history_span(weave->history));
         ++count) {
        const double then = phase - count * weave->period;
        sum = lobi_add(sum, lobi_add_scaled(lobi_history_at(weave->history, then), weave->drift, time - then));
    }
    return lobi_scale(sum, 1.0 / count);
}

lobi_vec lobi_weave_at(const lobi_weave *weave, double time)
{
    if (weave->period > 0) {
        return next_cycle_at(weave, time);
    }
    const double steps = lobi_min(STEPS_A_GAP * time / weave->gap, LOBI_WEAVE_STEPS);
    const int32_t step = (int32_t)lobi_min(steps, LOBI_WEAVE_STEPS - 1);
    const double gained = weave->gained[step] + (steps - step) * (weave->gained[step + 1] - weave->gained[step]);
    return lobi_add_scaled(lobi_add_scaled(weave->position, weave->drift, time), weave->swing, gained);
}
