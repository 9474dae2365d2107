/* Forecasts the height and the course apart, samples their sum, and fits legs to that. The uncertainty comes from how
 * well simple forecasts did on the same snapshots. */
#include "../math/geometry.h"
#include "models.h"

enum { MAX_SAMPLES = 96, SAMPLES_A_SPAN = 48, SAMPLES_A_CIRCLE = 24, MAX_REFITS = 32 };

/* Noise is taken to be at least the first of these fractions of the way that the snapshots cover, and the legs may
 * stray by the second. */
#define MIN_NOISE LOBI_TINY(12)
#define LEG_TOLERANCE LOBI_TINY(10)

/* Samples are at least this fraction of their time apart, so that a fixed number of them reaches far. */
#define SAMPLE_GROWTH (1.0 / 16)

/* In seconds. People often keep a course for this long, so a rule starts to count only then. By twice this it is
 * trusted. */
#define RULE_SHOWN_FROM 0.75

/* In seconds: a rule is tried on at most this much of the history. */
#define LONGEST_TRIAL 0.75

typedef struct forecast {
    lobi_vec origin, up;
    double now; /* the newest snapshot's time */
    lobi_height height;
    enum { MANOEUVRE, RHYTHM, ROAMING } model;
    lobi_manoeuvre manoeuvre;
    lobi_rhythm rhythm;
    lobi_roaming roaming;
    lobi_straying straying;
    lobi_history history; /* of the course; a rhythm points to it */
    lobi_point points[LOBI_MAX_SNAPSHOTS];
    double tolerance; /* of the legs */
    double as_person; /* its uncertainty, if it keeps no rule */
} forecast;

/* The first model that explains all of the history, but for its noise. */
static void forecast_course(const lobi_history *history, forecast *f)
{
    if (history->count < LOBI_FEWEST_FOR_NOISE) {
        const lobi_trend line = lobi_recent_trend(history, lobi_zero());
        f->manoeuvre = (lobi_manoeuvre){line.position, line.velocity, .stop = LOBI_NEVER};
        return;
    }
    f->manoeuvre = lobi_best_manoeuvre(history);
    if (!lobi_is_noise(history, history->count, 3, f->manoeuvre.error)) {
        f->model = lobi_find_rhythm(history, &f->rhythm) ? RHYTHM : ROAMING;
        f->roaming = lobi_roaming_of(history);
        f->straying = lobi_straying_of(history, &f->roaming);
    }
}

static lobi_vec course_at(const forecast *f, double time)
{
    switch (f->model) {
    case RHYTHM: return lobi_rhythm_at(&f->rhythm, lobi_max(time, 0));
    case ROAMING: return lobi_straying_at(&f->straying, &f->roaming, time);
    default: return lobi_manoeuvre_at(&f->manoeuvre, time);
    }
}

static lobi_vec forecast_at(const forecast *f, double time)
{
    const lobi_height *h = &f->height;
    const double t = time - f->now;
    const double climbing =
        f->model == ROAMING && h->fall == 0 ? lobi_decay_after(f->roaming.straightening, lobi_max(t, 0)).coast : t;
    const double height = lobi_max(h->height + (h->rise - 0.5 * h->fall * t) * climbing, h->floor);
    return lobi_add_scaled(lobi_add(f->origin, course_at(f, t)), f->up, height);
}

/* The newest snapshots at distinct times, relative to the very newest. Returns the index of the first in `points`. */
static int32_t gather_snapshots(const lob_waypoint *snapshots, int32_t count, const forecast *f, lobi_point *points,
                                double *way)
{
    int32_t first = LOBI_MAX_SNAPSHOTS;
    for (int32_t i = count - 1; i >= 0 && first > 0; --i) {
        const lobi_point point = {(double)snapshots[i].time - f->now,
                                  lobi_sub(lobi_widen(snapshots[i].position), f->origin)};
        if (i == count - 1 || point.time < points[first].time) {
            *way += i < count - 1 ? lobi_length(lobi_sub(point.position, points[first].position)) : 0;
            points[--first] = point;
        }
    }
    return first;
}

static bool repeats(const forecast *f)
{
    return f->model == RHYTHM || (f->model == MANOEUVRE && f->manoeuvre.rate != 0);
}

static double sample_step(const forecast *f, double span)
{
    const bool circles = f->model == MANOEUVRE && f->manoeuvre.rate != 0;
    const double step =
        circles ? lobi_min(2 * LOBI_PI / SAMPLES_A_CIRCLE / fabs(f->manoeuvre.rate), span / 4) : span / SAMPLES_A_SPAN;
    return lobi_max(step, (double)FLT_MIN);
}

typedef struct forecast_samples {
    lob_waypoint points[MAX_SAMPLES];
    int32_t count;
    int32_t landing; /* the one at which a flight ends, or 0 */
} forecast_samples;

static void take_samples(const forecast *f, double step, double horizon, forecast_samples *s)
{
    const double landing = (double)lobi_saturate(f->now + lobi_time_to_land(&f->height));
    s->points[0] = (lob_waypoint){0, lobi_narrow(forecast_at(f, 0))};
    s->landing = 0;
    for (s->count = 1; s->count < MAX_SAMPLES && (double)s->points[s->count - 1].time < horizon; ++s->count) {
        const double before = (double)s->points[s->count - 1].time;
        const double next = lobi_min(before + lobi_max(step, repeats(f) ? 0 : SAMPLE_GROWTH * before), horizon);
        s->landing = before < landing && landing <= next ? s->count : s->landing;
        const float time = lobi_saturate(s->landing == s->count ? landing : next);
        s->points[s->count] = (lob_waypoint){time, lobi_narrow(forecast_at(f, (double)time))};
    }
}

/* No leg spans a landing, or it would dip through the floor. */
static void fit_forecast(const forecast_samples *s, double tolerance, lobi_leg_writer *writer)
{
    lobi_fit_waypoints(writer, s->points, s->landing + 1, tolerance);
    lobi_fit_waypoints(writer, &s->points[s->landing], s->count - s->landing, tolerance);
}

/* Beyond the last sample it goes on straight: at its drift if it has a rhythm. */
static void write_forecast(const forecast *f, double step, double horizon, double tolerance, lobi_leg_writer *writer)
{
    forecast_samples s;
    take_samples(f, step, horizon, &s);
    fit_forecast(&s, tolerance, writer);
    for (int32_t i = 0; i < MAX_REFITS && writer->total >= LOB_FORECAST_MAX_LEGS; ++i) {
        writer->total = 0;
        fit_forecast(&s, tolerance *= 1.5, writer);
    }
    const double end = (double)s.points[s.count - 1].time;
    const double glance = lobi_max(step, LOBI_FLOAT_SLACK * end);
    const lobi_vec there = forecast_at(f, end);
    const lobi_vec velocity = lobi_scale(lobi_sub(forecast_at(f, end + glance), there), 1 / glance);
    const lobi_leg rest = lobi_straight_leg(there, f->model == RHYTHM ? f->rhythm.drift : velocity, end, horizon);
    lobi_write_leg(writer, &rest, NULL);
    if (writer->total == 0) {
        lobi_write_instant(writer, &(lob_body){.position = lobi_narrow(there), .velocity = lobi_narrow(velocity)}, 0);
    }
}

static lob_status check_snapshots(const lob_waypoint *snapshots, int32_t count, lob_vec3 gravity)
{
    const lob_status status =
        lobi_both(lobi_check_waypoints(snapshots, count), lobi_check_finite(&gravity, sizeof gravity));
    /* Times that are all in the future are no doubt on the game's own clock, and not from now. */
    return status == LOB_OK && count > 0 && snapshots[0].time > 0 ? LOB_BAD_ARGUMENT : status;
}

/* For at least one checked snapshot. */
static void fit_models(const lob_waypoint *snapshots, int32_t count, lob_vec3 gravity, forecast *f)
{
    f->origin = lobi_widen(snapshots[count - 1].position);
    f->up = lobi_scale(lobi_plane_normal(gravity), -1);
    f->now = (double)snapshots[count - 1].time;
    f->model = MANOEUVRE;
    lobi_point heights[LOBI_MAX_SNAPSHOTS];
    double way = 0;
    const int32_t first = gather_snapshots(snapshots, count, f, f->points, &way);
    const int32_t used = LOBI_MAX_SNAPSHOTS - first;
    for (int32_t i = first; i < LOBI_MAX_SNAPSHOTS; ++i) {
        heights[i] = (lobi_point){f->points[i].time, {lobi_dot(f->points[i].position, f->up), 0, 0}};
        f->points[i].position = lobi_flatten(f->points[i].position, f->up);
    }
    const double rounding = 2 * LOBI_HALF_ULP * lobi_size(f->origin);
    const lobi_history height_history = lobi_history_of(&heights[first], used, MIN_NOISE * way + rounding);
    f->history = lobi_history_of(&f->points[first], used, MIN_NOISE * way + rounding);
    f->height = lobi_forecast_height(&height_history, lobi_length(lobi_widen(gravity)));
    forecast_course(&f->history, f);
    f->as_person = lobi_person_uncertainty(&f->history, &height_history);
    const double noise = used >= LOBI_FEWEST_FOR_NOISE ? lobi_sqrt(f->history.variance) : 0;
    f->tolerance = lobi_max(LEG_TOLERANCE * way + 4 * rounding, noise);
}

lob_list lob_forecast(const lob_waypoint *snapshots, int32_t count, lob_vec3 gravity, float horizon, lob_leg *legs,
                      int32_t capacity)
{
    const lob_status status = lobi_both(check_snapshots(snapshots, count, gravity),
                                        lobi_both(lobi_check_limit(horizon), lobi_check_array(legs, capacity)));
    if (status < 0 || count == 0) {
        return lobi_no_list(lobi_both(status, LOB_NONE));
    }
    forecast f;
    fit_models(snapshots, count, gravity, &f);
    lobi_leg_writer writer = {.legs = legs, .capacity = capacity, .gravity = gravity, .kind = LOB_LEG_FORECAST};
    const double span = f.history.count > 1 ? lobi_history_span(&f.history) : LOBI_FLOAT_MAX;
    write_forecast(&f, sample_step(&f, span), lobi_limit(horizon), f.tolerance, &writer);
    return lobi_legs_written(&writer);
}

/* The uncertainty of a target that seems to keep a rule: by the error of a forecast from the older snapshots, as of the
 * newest. LOBI_NEVER if those did not show the rule yet. It overwrites `f`. */
static double error_of_rule(const lob_waypoint *snapshots, int32_t count, lob_vec3 gravity, forecast *f)
{
    const lob_waypoint *newest = &snapshots[count - 1];
    const double back = lobi_min(lobi_history_span(&f->history) / 4, LONGEST_TRIAL);
    const lobi_vec truth = lobi_add(f->origin, course_at(f, 0));
    while (count > 1 && (double)snapshots[count - 1].time > (double)newest->time - back) {
        --count;
    }
    fit_models(snapshots, count, gravity, f);
    const double time = (double)newest->time - f->now;
    const lobi_vec error = lobi_flatten(lobi_sub(lobi_add(f->origin, course_at(f, time)), truth), f->up);
    return f->history.count >= LOBI_FEWEST_FOR_NOISE ? lobi_length(error) / (time * lobi_sqrt(time) + LOBI_MIN_LENGTH)
                                                     : LOBI_NEVER;
}

float lob_forecast_uncertainty(const lob_waypoint *snapshots, int32_t count, lob_vec3 gravity)
{
    const lob_status status = check_snapshots(snapshots, count, gravity);
    if (status < 0 || count < 2) {
        return status < 0 ? -1 : 0;
    }
    forecast f;
    fit_models(snapshots, count, gravity, &f);
    const double as_person = f.as_person;
    const double proof = lobi_clamp(lobi_history_span(&f.history) / RULE_SHOWN_FROM - 1, 0, 1);
    const double by_rule = f.model != ROAMING && proof > 0 ? error_of_rule(snapshots, count, gravity, &f) : LOBI_NEVER;
    return lobi_saturate(as_person + proof * (lobi_min(by_rule, as_person) - as_person));
}
