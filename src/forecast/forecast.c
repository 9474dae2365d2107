/* lob_forecast models the vertical and the horizontal motion separately, samples their sum, and fits legs to that.
 * Without gravity, all motion counts as horizontal. The uncertainty comes from backtests on the same snapshots. */
#include "../math/geometry.h"
#include "models.h"

enum { MAX_SAMPLES = 96, SAMPLES_PER_SPAN = 48, SAMPLES_PER_CIRCLE = 24, MAX_REFITS = 32 };

/* Both are fractions of the distance that the snapshots cover. MIN_NOISE is the least noise assumed, so that rounding
 * in exact snapshots is not taken for a manoeuvre. LEG_TOLERANCE is how far the legs may be from the forecast. */
#define MIN_NOISE LOBI_TINY(12)
#define LEG_TOLERANCE LOBI_TINY(10)

/* The gap after a sample at time t is at least this times t, so that a few samples cover a long horizon. */
#define SAMPLE_GROWTH (1.0 / 16)

/* In seconds. People often hold a course this long by chance, so a fitted manoeuvre or rhythm lowers the uncertainty
 * only if the history is longer. The fit is fully trusted at twice this. */
#define MIN_REGULAR_SPAN 0.75

/* In seconds: a backtest holds back a quarter of the history, but at most this much. */
#define MAX_BACKTEST_TIME 0.75

typedef struct forecast {
    lobi_vec origin, up;
    double now; /* the newest snapshot's time */
    lobi_height height;
    enum { MANOEUVRE, RHYTHM, ROAMING } model;
    lobi_manoeuvre manoeuvre;
    lobi_rhythm rhythm;
    lobi_roaming roaming;
    lobi_straying straying;
    lobi_history history; /* horizontal; `rhythm` points to it */
    lobi_point points[LOBI_MAX_SNAPSHOTS];
    double tolerance; /* of the legs */
    double as_person; /* the uncertainty if the target is a person */
} forecast;

/* Picks the first model that explains the whole history within its noise: a manoeuvre, a rhythm, or else roaming. */
static void fit_horizontal_model(const lobi_history *history, forecast *f)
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

static lobi_vec horizontal_forecast_at(const forecast *f, double time)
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
    const double climb_time =
        f->model == ROAMING && h->gravity == 0 ? lobi_decay_after(f->roaming.straighten_rate, lobi_max(t, 0)).coast : t;
    const double height = lobi_max(h->height + (h->rise - 0.5 * h->gravity * t) * climb_time, h->floor);
    return lobi_add_scaled(lobi_add(f->origin, horizontal_forecast_at(f, t)), f->up, height);
}

/* Fills f->points from its end with the newest snapshots at distinct times, relative to the newest of all. Returns the
 * index of the oldest, and adds the length of their path to `distance`. */
static int32_t gather_snapshots(const lob_waypoint *snapshots, int32_t count, forecast *f, double *distance)
{
    int32_t first = LOBI_MAX_SNAPSHOTS;
    for (int32_t i = count - 1; i >= 0 && first > 0; --i) {
        const lobi_point point = {(double)snapshots[i].time - f->now,
                                  lobi_sub(lobi_widen(snapshots[i].position), f->origin)};
        if (i == count - 1 || point.time < f->points[first].time) {
            *distance += i < count - 1 ? lobi_length(lobi_sub(point.position, f->points[first].position)) : 0;
            f->points[--first] = point;
        }
    }
    return first;
}

static bool follows_arc(const forecast *f) { return f->model == MANOEUVRE && f->manoeuvre.rate != 0; }

static double sample_step(const forecast *f)
{
    const double span = f->history.count > 1 ? lobi_history_span(&f->history) : LOBI_FLOAT_MAX;
    const double step = follows_arc(f) ? lobi_min(2 * LOBI_PI / SAMPLES_PER_CIRCLE / fabs(f->manoeuvre.rate), span / 4)
                                       : span / SAMPLES_PER_SPAN;
    return lobi_max(step, (double)FLT_MIN);
}

typedef struct forecast_samples {
    lob_waypoint points[MAX_SAMPLES];
    int32_t count;
    int32_t landing; /* the index of the sample at which the target lands, or 0 */
} forecast_samples;

static void take_samples(const forecast *f, double step, double horizon, forecast_samples *s)
{
    const double landing = (double)lobi_saturate(f->now + lobi_time_to_land(&f->height));
    const bool is_periodic = f->model == RHYTHM || follows_arc(f);
    s->points[0] = (lob_waypoint){0, lobi_to_vec3(forecast_at(f, 0))};
    s->landing = 0;
    for (s->count = 1; s->count < MAX_SAMPLES && (double)s->points[s->count - 1].time < horizon; ++s->count) {
        const double before = (double)s->points[s->count - 1].time;
        const double next = lobi_min(before + lobi_max(step, is_periodic ? 0 : SAMPLE_GROWTH * before), horizon);
        s->landing = before < landing && landing <= next ? s->count : s->landing;
        const float time = lobi_saturate(s->landing == s->count ? landing : next);
        s->points[s->count] = (lob_waypoint){time, lobi_to_vec3(forecast_at(f, (double)time))};
    }
}

/* No leg spans a landing, or it would dip through the floor. */
static void fit_forecast(const forecast_samples *s, double tolerance, lobi_leg_writer *writer)
{
    lobi_fit_waypoints(writer, s->points, s->landing + 1, tolerance);
    lobi_fit_waypoints(writer, &s->points[s->landing], s->count - s->landing, tolerance);
}

/* Loosens the tolerance until the legs fit in LOB_FORECAST_MAX_LEGS. Beyond the last sample the path goes straight on,
 * for a rhythm at its drift velocity. */
static void write_forecast(const forecast *f, double horizon, lobi_leg_writer *writer)
{
    const double step = sample_step(f);
    double tolerance = f->tolerance;
    forecast_samples s;
    take_samples(f, step, horizon, &s);
    fit_forecast(&s, tolerance, writer);
    for (int32_t i = 0; i < MAX_REFITS && writer->total >= LOB_FORECAST_MAX_LEGS; ++i) {
        writer->total = 0;
        fit_forecast(&s, tolerance *= 1.5, writer);
    }
    const double end = (double)s.points[s.count - 1].time;
    const double dt = lobi_max(step, LOBI_FLOAT_SLACK * end);
    const lobi_vec last = forecast_at(f, end);
    const lobi_vec velocity = lobi_scale(lobi_sub(forecast_at(f, end + dt), last), 1 / dt);
    const lobi_leg rest = lobi_straight_leg(last, f->model == RHYTHM ? f->rhythm.drift : velocity, end, horizon);
    lobi_write_leg(writer, &rest, NULL);
    if (writer->total == 0) {
        lobi_write_instant(writer, &(lob_body){.position = lobi_to_vec3(last), .velocity = lobi_to_vec3(velocity)}, 0);
    }
}

static lob_status check_snapshots(const lob_waypoint *snapshots, int32_t count, lob_vec3 gravity)
{
    const lob_status status =
        lobi_first_error(lobi_check_waypoints(snapshots, count), lobi_check_finite(&gravity, sizeof gravity));
    /* Times that are all positive are surely on the game's own clock, and not relative to now. */
    return status == LOB_OK && count > 0 && snapshots[0].time > 0 ? LOB_BAD_ARGUMENT : status;
}

static void fit_models(const lob_waypoint *snapshots, int32_t count, lob_vec3 gravity, forecast *f)
{
    LOBI_ASSERT(count > 0);
    f->origin = lobi_widen(snapshots[count - 1].position);
    f->up = lobi_scale(lobi_plane_normal(gravity), -1);
    f->now = (double)snapshots[count - 1].time;
    f->model = MANOEUVRE;
    lobi_point heights[LOBI_MAX_SNAPSHOTS];
    double distance = 0;
    const int32_t first = gather_snapshots(snapshots, count, f, &distance);
    const int32_t used = LOBI_MAX_SNAPSHOTS - first;
    for (int32_t i = first; i < LOBI_MAX_SNAPSHOTS; ++i) {
        heights[i] = (lobi_point){f->points[i].time, {lobi_dot(f->points[i].position, f->up), 0, 0}};
        f->points[i].position = lobi_perp_part(f->points[i].position, f->up);
    }
    const double rounding = 2 * LOBI_HALF_ULP * lobi_l1_norm(f->origin);
    const lobi_history height_history = lobi_history_of(&heights[first], used, MIN_NOISE * distance + rounding);
    f->history = lobi_history_of(&f->points[first], used, MIN_NOISE * distance + rounding);
    f->height = lobi_forecast_height(&height_history, lobi_length(lobi_widen(gravity)));
    fit_horizontal_model(&f->history, f);
    f->as_person = lobi_person_uncertainty(&f->history, &height_history);
    const double noise = used >= LOBI_FEWEST_FOR_NOISE ? lobi_sqrt(f->history.variance) : 0;
    f->tolerance = lobi_max(LEG_TOLERANCE * distance + 4 * rounding, noise);
}

lob_list lob_forecast(const lob_waypoint *snapshots, int32_t count, lob_vec3 gravity, float horizon, lob_leg *legs,
                      int32_t capacity)
{
    const lob_status status =
        lobi_first_error(check_snapshots(snapshots, count, gravity),
                         lobi_first_error(lobi_check_limit(horizon), lobi_check_array(legs, capacity)));
    if (status < 0 || count == 0) {
        return lobi_no_list(lobi_first_error(status, LOB_NONE));
    }
    forecast f;
    fit_models(snapshots, count, gravity, &f);
    lobi_leg_writer writer = {.legs = legs, .capacity = capacity, .gravity = gravity, .kind = LOB_LEG_FORECAST};
    write_forecast(&f, lobi_limit(horizon), &writer);
    return lobi_legs_written(&writer);
}

/* Overwrites `f` with a fit that leaves out the newest snapshots. Returns how far that forecast misses the present
 * position, scaled to one second as if it grew with time^1.5; or LOBI_NEVER if too few snapshots are left. */
static double backtest_error(const lob_waypoint *snapshots, int32_t count, lob_vec3 gravity, forecast *f)
{
    const lob_waypoint *newest = &snapshots[count - 1];
    const double held_back = lobi_min(lobi_history_span(&f->history) / 4, MAX_BACKTEST_TIME);
    const lobi_vec truth = lobi_add(f->origin, horizontal_forecast_at(f, 0));
    while (count > 1 && (double)snapshots[count - 1].time > (double)newest->time - held_back) {
        --count;
    }
    fit_models(snapshots, count, gravity, f);
    const double time = (double)newest->time - f->now;
    const lobi_vec error = lobi_perp_part(lobi_sub(lobi_add(f->origin, horizontal_forecast_at(f, time)), truth), f->up);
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
    const double trust = lobi_clamp(lobi_history_span(&f.history) / MIN_REGULAR_SPAN - 1, 0, 1);
    const double tested = f.model != ROAMING && trust > 0 ? backtest_error(snapshots, count, gravity, &f) : LOBI_NEVER;
    return lobi_saturate(as_person + trust * (lobi_min(tested, as_person) - as_person));
}
