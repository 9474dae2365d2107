/* Is a target under gravity walking or in the air, and where will it land? Its heights lie along x. */
#include "models.h"

/* With fewer snapshots, the noise is known too poorly to tell where a flight began, so it may span them all. */
enum { FEWEST_FOR_SURE_NOISE = 24 };

/* The level that it has mostly kept is the one that this fraction of its snapshots lie below. */
#define USUAL_LEVEL 0.2

/* A walker lands where it took off, or at the level that it has mostly kept if that is lower. Either may lie between
 * two snapshots. One that is well below all its earlier levels has gone over an edge, and falls on. */
static double floor_before(const lobi_history *heights, const lobi_trend *flight)
{
    const int32_t earlier = heights->count - flight->count;
    double levels[LOBI_MAX_SNAPSHOTS];
    for (int32_t i = 0; i <= earlier; ++i) {
        levels[i] = heights->points[i].position.x;
    }
    const double take_off = lobi_min(levels[earlier], levels[earlier - (earlier > 0)]);
    const double level = lobi_min(lobi_quantile(levels, earlier + 1, USUAL_LEVEL), take_off);
    const double doubt = lobi_sqrt(4 * LOBI_SIGNIFICANT * heights->variance) +
                         fabs(flight->velocity.x) * lobi_history_span(heights) / heights->count;
    return flight->position.x > lobi_quantile(levels, earlier + 1, 0) - doubt ? lobi_min(level, 0) : -LOBI_NEVER;
}

static bool climbs(const lobi_history *heights, const lobi_trend *walk)
{
    return walk->velocity.x * walk->velocity.x * walk->spread > LOBI_SIGNIFICANT * heights->variance;
}

/* A fall explains the newest snapshots better than a slope does; or it has just left level ground, too lately to tell.
 */
static bool is_aloft(const lobi_history *heights, lobi_vec gravity, const lobi_trend *walk, const lobi_trend *flight)
{
    const int32_t count = flight->count > walk->count ? flight->count : walk->count;
    return lobi_trend_through(heights, count, gravity).error < lobi_trend_through(heights, count, lobi_zero()).error ||
           (3 * flight->count >= 2 * walk->count && flight->count < heights->count && climbs(heights, walk));
}

static lobi_height in_flight(const lobi_history *heights, const lobi_trend *flight, double gravity)
{
    return (lobi_height){flight->position.x, flight->velocity.x, gravity, floor_before(heights, flight)};
}

lobi_height lobi_forecast_height(const lobi_history *heights, double gravity)
{
    const lobi_vec down = {-gravity, 0, 0};
    if (heights->count > 2 && heights->count < FEWEST_FOR_SURE_NOISE) {
        const lobi_trend whole = lobi_trend_through(heights, heights->count, down);
        const lobi_trend line = lobi_trend_through(heights, heights->count, lobi_zero());
        /* A few noisy snapshots hardly show a bend. But what climbs or sinks is more often in the air than on a ramp.
         */
        const double variance = lobi_min(whole.error, line.error) / (heights->count - 2);
        const bool is_steep = line.velocity.x * line.velocity.x * line.spread > 4 * LOBI_SIGNIFICANT * variance;
        if (is_steep ? whole.error < line.error + LOBI_SIGNIFICANT * variance : 2 * whole.error < line.error) {
            return in_flight(heights, &whole, gravity);
        }
    }
    const lobi_trend walk = lobi_recent_trend(heights, lobi_zero());
    if (heights->count < LOBI_FEWEST_FOR_NOISE) {
        return (lobi_height){walk.position.x, walk.velocity.x, 0, -LOBI_NEVER};
    }
    const lobi_trend flight = lobi_recent_trend(heights, down);
    if (flight.count > 2 && is_aloft(heights, down, &walk, &flight)) {
        return in_flight(heights, &flight, gravity);
    }
    return climbs(heights, &walk) ? (lobi_height){walk.position.x, walk.velocity.x, 0, floor_before(heights, &walk)}
                                  : (lobi_height){walk.mean.x, 0, 0, -LOBI_NEVER};
}

double lobi_time_to_land(const lobi_height *h)
{
    return h->floor > -LOBI_NEVER ? lobi_first_root(2 * lobi_max(h->height - h->floor, 0), h->rise, -h->fall).at
                                  : LOBI_NEVER;
}
