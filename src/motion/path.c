#include "path.h"

/* For any leg but the first. */
static double start_of_leg(const lobi_path *path, int32_t index)
{
    if (path->legs != NULL) {
        return path->legs[index].window.from;
    }
    return path->given != NULL ? lobi_delay(&path->given[index]) : (double)path->route[index - 1].time;
}

static double start_of_next(const lobi_path *path, int32_t index)
{
    return index + 1 < path->count ? start_of_leg(path, index + 1) : LOBI_FLOAT_MAX;
}

static lobi_leg route_leg(const lobi_path *path, int32_t index)
{
    const lob_waypoint *from = &path->route[index > 0 ? index - 1 : 0];
    const lob_waypoint *to = &path->route[index + 1 < path->count ? index : index - 1];
    const double duration = (double)to->time - (double)from->time;
    const lobi_vec way = lobi_sub(lobi_widen(to->position), lobi_widen(from->position));
    return lobi_straight_leg(lobi_widen(from->position), lobi_scale(way, duration > 0 ? 1 / duration : 0),
                             index > 0 ? (double)from->time : -LOBI_FLOAT_MAX, start_of_next(path, index));
}

lobi_leg lobi_converted_leg(const lobi_path *path, int32_t index)
{
    if (path->given != NULL) {
        lobi_leg leg = lobi_projectile_leg(&path->given[index]);
        leg.window.until = lobi_min(leg.window.until, start_of_next(path, index));
        return leg;
    }
    return route_leg(path, index);
}

int32_t lobi_leg_at(const lobi_path *path, double time)
{
    int32_t first = 0;
    for (int32_t last = path->count - 1; first < last;) {
        const int32_t middle = first + (last - first) / 2;
        if (start_of_next(path, middle) <= time) {
            first = middle + 1;
        } else {
            last = middle;
        }
    }
    return first;
}

lobi_vec lobi_leg_velocity(const lobi_leg *leg, double time)
{
    const lobi_decay decay = lobi_decay_after(leg->curve.drag, time - leg->window.from);
    return leg->body != NULL ? lobi_engine_velocity(leg->body, decay) : lobi_velocity(&leg->curve, decay);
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
