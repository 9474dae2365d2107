/* A body's path as points, and the closest approach of two. */
#include "../library.h"

#include "../math/minima.h"

/* A chord over a time h strays by at most |x''| h^2 / 8, and |x''| is greatest at the start. */
static int32_t points_needed(const lobi_curve *curve, double duration, double tolerance)
{
    const double sag = lobi_length(lobi_bend(curve)) * duration * duration / 8;
    if (sag <= tolerance) {
        return duration > 0 ? 2 : 1;
    }
    const double chords = tolerance > 0 ? lobi_sqrt(sag / tolerance) : LOBI_NEVER;
    if (chords >= INT32_MAX - 2) {
        return INT32_MAX;
    }
    const int32_t whole = (int32_t)chords;
    return whole + (whole < chords ? 2 : 1);
}

lob_list lob_trace(const lob_body *body, float duration, float tolerance, lob_waypoint *points, int32_t capacity)
{
    const lob_status status = lobi_both(lobi_both(lobi_check_body(body), lobi_check_array(points, capacity)),
                                        lobi_both(lobi_check_limit(duration), lobi_check_limit(tolerance)));
    if (status < 0) {
        return lobi_no_list(status);
    }
    const lobi_curve curve = lobi_curve_of(body);
    const double end = lobi_limit(duration);
    const int32_t total = points_needed(&curve, end, lobi_limit(tolerance));
    const int32_t count = total < capacity ? total : capacity;
    for (int32_t i = 0; i < count; ++i) {
        const float time = i > 0 ? (float)(end * i / (count - 1)) : 0;
        points[i] = (lob_waypoint){time, lobi_narrow(lobi_curve_after(&curve, (double)time).position)};
    }
    return (lob_list){LOB_OK, count, total};
}

lob_approach lob_closest_approach(const lob_body *a, const lob_body *b, float horizon)
{
    const lob_status status = lobi_both(lobi_both(lobi_check_body(a), lobi_check_body(b)), lobi_check_limit(horizon));
    if (status < 0) {
        return (lob_approach){.status = status};
    }
    const lobi_curve curve_a = lobi_curve_of(a);
    const lobi_curve curve_b = lobi_curve_of(b);
    const lobi_pair pair = lobi_pair_of(&curve_a, &curve_b);
    const lobi_sample least = lobi_min_gap(&pair, (lobi_window){0, lobi_limit(horizon)});
    return (lob_approach){LOB_OK, lobi_to_float(least.time), lobi_saturate(least.value)};
}
