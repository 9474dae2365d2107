/* A body's path as points, and the closest approach of two. */
#include "library.h"

#include "least.h"

/* A chord over a time h strays by at most |x''| h^2 / 8, and |x''| is greatest at the start. */
static int32_t points_needed(const lob_detail_path *path, double duration, double tolerance)
{
    const double sag = lob_detail_length(lob_detail_bend(path)) * duration * duration / 8;
    if (sag <= tolerance) {
        return duration > 0 ? 2 : 1;
    }
    const double chords = tolerance > 0 ? lob_detail_sqrt(sag / tolerance) : LOB_DETAIL_NEVER;
    if (chords >= INT32_MAX - 2) {
        return INT32_MAX;
    }
    const int32_t whole = (int32_t)chords;
    return whole + (whole < chords ? 2 : 1);
}

lob_list lob_trace(const lob_body *body, float duration, float tolerance, lob_waypoint *points, int32_t capacity)
{
    const lob_status status =
        lob_detail_both(lob_detail_both(lob_detail_check_body(body), lob_detail_check_array(points, capacity)),
                        lob_detail_both(lob_detail_check_limit(duration), lob_detail_check_limit(tolerance)));
    if (status < 0) {
        return lob_detail_no_list(status);
    }
    const lob_detail_path path = lob_detail_path_of(body);
    const double end = lob_detail_limit(duration);
    const int32_t total = points_needed(&path, end, lob_detail_limit(tolerance));
    const int32_t count = total < capacity ? total : capacity;
    for (int32_t i = 0; i < count; ++i) {
        const float time = i > 0 ? (float)(end * i / (count - 1)) : 0;
        points[i] = (lob_waypoint){time, lob_detail_narrow(lob_detail_path_after(&path, (double)time).position)};
    }
    return (lob_list){LOB_OK, count, total};
}

lob_approach lob_closest_approach(const lob_body *a, const lob_body *b, float horizon)
{
    const lob_status status = lob_detail_both(lob_detail_both(lob_detail_check_body(a), lob_detail_check_body(b)),
                                              lob_detail_check_limit(horizon));
    if (status < 0) {
        return (lob_approach){.status = status};
    }
    const lob_detail_path path_a = lob_detail_path_of(a);
    const lob_detail_path path_b = lob_detail_path_of(b);
    const lob_detail_pair pair = lob_detail_pair_of(&path_a, &path_b);
    const lob_detail_sample least = lob_detail_least_gap(&pair, (lob_detail_window){0, lob_detail_limit(horizon)});
    return (lob_approach){LOB_OK, lob_detail_to_float(least.time), lob_detail_saturate(least.value)};
}
