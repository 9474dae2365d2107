/* Statistics of a target's snapshots: a robust estimate of their noise, and incremental least-squares lines. */
#include "models.h"

/* A speed that grows by this factor in one snapshot is taken as a teleport. A start from rest can look like one. */
#define TELEPORT_SPEED_RATIO 3

/* A short history gives a poor estimate of the noise, and if that is too low, any wobble is taken for a manoeuvre. So
 * the variance is inflated for short histories. At this many snapshots it is doubled. */
#define SHORT_HISTORY 16.0

/* Quickselect, with Hoare's partition. */
double lobi_quantile(double *values, int32_t count, double fraction)
{
    LOBI_ASSERT(count > 0 && fraction >= 0 && fraction <= 1);
    const int32_t wanted = (int32_t)(fraction * (count - 1) + 0.5);
    for (int32_t low = 0, high = count - 1; low < high;) {
        const double pivot = values[wanted];
        int32_t i = low;
        int32_t k = high;
        while (i <= k) {
            for (; values[i] < pivot; ++i) {
            }
            for (; pivot < values[k]; --k) {
            }
            if (i <= k) {
                const double swapped = values[i];
                values[i++] = values[k];
                values[k--] = swapped;
            }
        }
        low = k < wanted ? i : low;
        high = wanted < i ? k : high;
    }
    return values[wanted];
}

/* Returns the third divided difference of four points, scaled to have the same variance as their noise. Motion at
 * constant acceleration adds nothing to it. */
static lobi_vec noise_sample(const lobi_point *p)
{
    const double span = p[3].time - p[0].time;
    lobi_vec sum = lobi_zero();
    double weights2 = 0;
    for (int32_t i = 0; i < 4; ++i) {
        const double weight =
            span * span * span /
            ((p[i].time - p[(i + 1) % 4].time) * (p[i].time - p[(i + 2) % 4].time) * (p[i].time - p[(i + 3) % 4].time));
        sum = lobi_add_scaled(sum, lobi_sub(p[i].position, p[0].position), weight);
        weights2 += weight * weight;
    }
    return lobi_scale(sum, 1 / lobi_sqrt(weights2));
}

/* Takes the median of the noise samples, so that corners and jumps do not affect the estimate. */
lobi_history lobi_history_of(const lobi_point *points, int32_t count, double min_noise)
{
    static const double median_chi_squared[] = {0.455, 1.386, 2.366}; /* for 1, 2 and 3 degrees of freedom */
    LOBI_ASSERT(count > 0 && count <= LOBI_MAX_SNAPSHOTS);
    if (count < LOBI_FEWEST_FOR_NOISE) {
        return (lobi_history){points, count, LOBI_FLOAT_MAX * LOBI_FLOAT_MAX, 3, LOBI_FLOAT_MAX * LOBI_FLOAT_MAX};
    }
    double squares[LOBI_MAX_SNAPSHOTS];
    double across[LOBI_MAX_SNAPSHOTS];
    lobi_vec sums = lobi_zero();
    for (int32_t i = 0; i + 3 < count; ++i) {
        const lobi_vec noise = noise_sample(&points[i]);
        squares[i] = lobi_length2(noise);
        across[i] =
            lobi_length2(lobi_perp_part(noise, lobi_unit(lobi_sub(points[i + 3].position, points[i].position))));
        sums = lobi_add(sums, lobi_xyz(fabs(noise.x), fabs(noise.y), fabs(noise.z)));
    }
    const double quiet = lobi_l1_norm(sums) / 8; /* an axis with less noise than this does not count */
    const int32_t dimensions = (int32_t)lobi_max((sums.x > quiet) + (sums.y > quiet) + (sums.z > quiet), 1);
    const double safety = 1 + SHORT_HISTORY * SHORT_HISTORY * SHORT_HISTORY / (count * count * count);
    const double variance = safety * lobi_quantile(squares, count - 3, 0.5) / median_chi_squared[dimensions - 1];
    const double variance_across = safety * lobi_quantile(across, count - 3, 0.5) / median_chi_squared[dimensions > 2];
    return (lobi_history){points, count, lobi_max(variance, min_noise * min_noise) + DBL_MIN, dimensions,
                          lobi_max(lobi_min(variance_across, variance), min_noise * min_noise) + DBL_MIN};
}

lobi_vec lobi_history_at(const lobi_history *history, double time)
{
    const lobi_point *p = history->points;
    int32_t before = 0;
    int32_t after = history->count - 1;
    while (after - before > 1) {
        const int32_t middle = (before + after) / 2;
        *(p[middle].time <= time ? &before : &after) = middle;
    }
    const double fraction =
        after > before ? lobi_clamp((time - p[before].time) / (p[after].time - p[before].time), 0, 1) : 0;
    return lobi_add_scaled(p[before].position, lobi_sub(p[after].position, p[before].position), fraction);
}

bool lobi_is_noise(const lobi_history *history, int32_t count, int32_t fitted, double error)
{
    /* Four standard deviations of chi squared, and a quarter more because the variance is itself an estimate. */
    const double freedom = history->dimensions * lobi_max(count - fitted, 0);
    return error <= (1.25 * freedom + 4 * lobi_sqrt(2 * freedom) + 4) * history->variance;
}

/* Welford's running sums. */
typedef struct trend_sums {
    int32_t count;
    double mean_time, time2, position2; /* the last two are sums of squared deviations */
    lobi_vec mean, product;             /* `product` sums the time's deviation times the position's */
} trend_sums;

static lobi_trend add_to_trend(trend_sums *m, const lobi_point *p, lobi_vec gravity)
{
    const double dt = p->time - m->mean_time;
    const lobi_vec offset = lobi_sub(lobi_add_scaled(p->position, gravity, -0.5 * p->time * p->time), m->mean);
    const double fraction = 1.0 / ++m->count;
    m->mean_time += dt * fraction;
    m->mean = lobi_add_scaled(m->mean, offset, fraction);
    m->time2 += dt * dt * (1 - fraction);
    m->position2 += lobi_length2(offset) * (1 - fraction);
    m->product = lobi_add_scaled(m->product, offset, dt * (1 - fraction));
    const lobi_vec velocity = lobi_scale(m->product, m->time2 > 0 ? 1 / m->time2 : 0);
    const double error = m->position2 - lobi_dot(m->product, velocity);
    const lobi_vec position = lobi_add_scaled(m->mean, velocity, -m->mean_time);
    return (lobi_trend){position, velocity, m->count, error, m->time2, m->mean};
}

lobi_trend lobi_trend_through(const lobi_history *history, int32_t count, lobi_vec gravity)
{
    trend_sums sums = {.count = 0};
    lobi_trend trend = {.count = 0};
    for (int32_t i = 1; i <= count; ++i) {
        trend = add_to_trend(&sums, &history->points[history->count - i], gravity);
    }
    return trend;
}

static lobi_trend longest_trend(const lobi_history *history, lobi_vec gravity)
{
    trend_sums sums = {.count = 0};
    lobi_trend trend = {.count = 0};
    for (int32_t i = history->count - 1; i >= 0; --i) {
        const lobi_trend longer = add_to_trend(&sums, &history->points[i], gravity);
        const bool is_outlier =
            longer.error - trend.error > (LOBI_SIGNIFICANT + history->dimensions - 1) * history->variance;
        if (longer.count > 2 && (is_outlier || !lobi_is_noise(history, longer.count, 2, longer.error))) {
            break;
        }
        trend = longer;
    }
    return trend;
}

/* A last step that is far faster than the trend before it is a teleport or a landing, so the earlier velocity stays. */
lobi_trend lobi_recent_trend(const lobi_history *history, lobi_vec gravity)
{
    lobi_trend trend = longest_trend(history, gravity);
    if (trend.count == 2 && history->count > 3) {
        lobi_history earlier = *history;
        --earlier.count;
        const lobi_trend before = longest_trend(&earlier, gravity);
        if (lobi_length2(trend.velocity) >
            TELEPORT_SPEED_RATIO * TELEPORT_SPEED_RATIO * lobi_length2(before.velocity)) {
            return (lobi_trend){trend.position, before.velocity, 1, 0, before.spread, trend.position};
        }
    }
    return trend;
}
