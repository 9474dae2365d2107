#include "path.h"

static double end_of_leg(const lobi_path *path, int32_t index)
{
    if (path->route != NULL) {
        return index + 1 < path->count ? (double)path->route[index].time : LOBI_FLOAT_MAX;
    }
    return path->legs[index].window.until;
}

static lobi_leg route_leg(const lobi_path *path, int32_t index)
{
    const lob_waypoint *from = &path->route[index > 0 ? index - 1 : 0];
    const lob_waypoint *to = &path->route[index + 1 < path->count ? index : index - 1];
    const double duration = (double)to->time - (double)from->time;
    const lobi_vec way = lobi_sub(lobi_widen(to->position), lobi_widen(from->position));
    return lobi_straight_leg(lobi_widen(from->position), lobi_scale(way, duration > 0 ? 1 / duration : 0),
                             index > 0 ? (double)from->time : -LOBI_FLOAT_MAX, end_of_leg(path, index));
}

lobi_leg lobi_leg_of(const lobi_path *path, int32_t index)
{
    return path->route != NULL ? route_leg(path, index) : path->legs[index];
}

int32_t lobi_leg_at(const lobi_path *path, double time)
{
    int32_t first = 0;
    for (int32_t last = path->count - 1; first < last;) {
        const int32_t middle = first + (last - first) / 2;
        if (end_of_leg(path, middle) <= time) {
            first = middle + 1;
        } else {
            last = middle;
        }
    }
    return first;
}

lobi_vec lobi_position_at(const lobi_path *path, double time)
{
    const int32_t index = lobi_leg_at(path, time);
    lobi_leg leg = lobi_leg_of(path, index);
    if (index > 0 && time < leg.window.from) {
        leg = lobi_leg_of(path, index - 1);
    }
    return lobi_curve_from(&leg, lobi_max(lobi_min(time, leg.window.until), leg.window.from)).position;
}

lob_status lobi_check_waypoints(const lob_waypoint *waypoints, int32_t count)
{
    lob_status status = lobi_check_array(waypoints, count);
    for (int32_t i = 0; status == LOB_OK && i < count; ++i) {
        status = lobi_check_finite(&waypoints[i], sizeof waypoints[i]);
        if (status == LOB_OK && i > 0 && waypoints[i].time < waypoints[i - 1].time) {
            status = LOB_BAD_ARGUMENT;
        }
    }
    return status;
}
