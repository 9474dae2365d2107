/* Tells walking from falling by least-squares fits, and guesses the landing height. Heights are in each point's x. */
#include "models.h"

/* With fewer snapshots the noise is too uncertain to find the take-off, so one fall is first fitted to them all. */
enum { FEWEST_FOR_TAKE_OFF = 24 };

/* The target's usual floor is this quantile of its heights. It is low, so that jumps do not raise it. */
#define USUAL_FLOOR_QUANTILE 0.2

/* Returns the landing height: the lower of the take-off, which may lie between two snapshots, and the usual floor. A
 * target that is well below all its earlier heights has gone over an edge, so this returns -LOBI_NEVER. */
static double landing_height(const lobi_history *heights, const lobi_trend *flight)
{
    const int32_t earlier = heights->count - flight->count;
    double values[LOBI_MAX_SNAPSHOTS];
    for (int32_t i = 0; i <= earlier; ++i) {
        values[i] = heights->points[i].position.x;
    }
    const double take_off = lobi_min(values[earlier], values[earlier - (earlier > 0)]);
    const double lower = lobi_min(lobi_quantile(values, earlier + 1, USUAL_FLOOR_QUANTILE), take_off);
    const double margin = lobi_sqrt(4 * LOBI_SIGNIFICANT * heights->variance) +
                          fabs(flight->velocity.x) * lobi_history_span(heights) / heights->count;
    return flight->position.x > lobi_quantile(values, earlier + 1, 0) - margin ? lobi_min(lower, 0) : -LOBI_NEVER;
}

/* Returns whether the line rises or sinks by more than noise explains. */
static bool has_slope(const lobi_history *heights, const lobi_trend *walk)
{
    return walk->velocity.x * walk->velocity.x * walk->spread > LOBI_SIGNIFICANT * heights->variance;
}

/* A target is airborne if a fall fits the newest snapshots better than a slope does, or if it has left flat ground too
 * recently for the fits to differ. */
static bool is_aloft(const lobi_history *heights, lobi_vec gravity, const lobi_trend *walk, const lobi_trend *flight)
{
    const int32_t count = flight->count > walk->count ? flight->count : walk->count;
    return lobi_trend_through(heights, count, gravity).error < lobi_trend_through(heights, count, lobi_zero()).error ||
           (3 * flight->count >= 2 * walk->count && flight->count < heights->count && has_slope(heights, walk));
}

static lobi_height airborne_height(const lobi_history *heights, const lobi_trend *flight, double gravity)
{
    return (lobi_height){flight->position.x, flight->velocity.x, gravity, landing_height(heights, flight)};
}

lobi_height lobi_forecast_height(const lobi_history *heights, double gravity)
{
    const lobi_vec down = {-gravity, 0, 0};
    if (heights->count > 2 && heights->count < FEWEST_FOR_TAKE_OFF) {
        const lobi_trend whole = lobi_trend_through(heights, heights->count, down);
        const lobi_trend line = lobi_trend_through(heights, heights->count, lobi_zero());
        /* A few noisy snapshots hardly show a curve, but a steep path is more often a jump than a ramp. */
        const double variance = lobi_min(whole.error, line.error) / (heights->count - 2);
        const bool is_steep = line.velocity.x * line.velocity.x * line.spread > 4 * LOBI_SIGNIFICANT * variance;
        if (is_steep ? whole.error < line.error + LOBI_SIGNIFICANT * variance : 2 * whole.error < line.error) {
            return airborne_height(heights, &whole, gravity);
        }
    }
    const lobi_trend walk = lobi_recent_trend(heights, lobi_zero());
    if (heights->count < LOBI_FEWEST_FOR_NOISE) {
        return (lobi_height){walk.position.x, walk.velocity.x, 0, -LOBI_NEVER};
    }
    const lobi_trend flight = lobi_recent_trend(heights, down);
    if (flight.count > 2 && is_aloft(heights, down, &walk, &flight)) {
        return airborne_height(heights, &flight, gravity);
    }
    return has_slope(heights, &walk)
               ? (lobi_height){walk.position.x, walk.velocity.x, 0, landing_height(heights, &walk)}
               : (lobi_height){walk.mean.x, 0, 0, -LOBI_NEVER};
}

double lobi_time_to_land(const lobi_height *h)
{
    return h->floor > -LOBI_NEVER ? lobi_first_root(2 * lobi_max(h->height - h->floor, 0), h->rise, -h->gravity).at
                                  : LOBI_NEVER;
}
