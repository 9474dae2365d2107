#include "path.h"

/* The line that is at `position` at `time`. */
static lobi_curve line_through(lobi_vec position, lobi_vec velocity, double time)
{
    return lobi_line(lobi_add_scaled(position, velocity, -time), velocity);
}

static double landing_time(lobi_pair height)
{
    const double rise = height.ball.velocity.x;
    const double lift = height.ball.acceleration.x;
    if (rise >= 0 && lift >= 0) {
        return LOBI_NEVER;
    }
    height.ball.position.x = lobi_max(height.ball.position.x, 0);
    /* A jump starts on the ground, and that is not its landing. */
    const double take_off = rise > 0 ? LOBI_FLOAT_SLACK * rise / -lobi_bend(&height.ball).x : 0;
    return lobi_search_general(&height, (lobi_window){take_off, LOBI_FLOAT_MAX});
}

lobi_course lobi_landing_course(const lob_body *body, lob_vec3 ground_point, lob_vec3 ground_normal)
{
    const lobi_vec normal = lobi_widen(ground_normal);
    lobi_course course = lobi_course_along(lobi_curve_of(body));
    const double landing = landing_time(lobi_height_above(&course.first, lobi_widen(ground_point), normal));
    if (landing < LOBI_FLOAT_MAX) {
        const lobi_decay decay = lobi_decay_after(course.first.drag, landing);
        const lobi_vec run = lobi_flatten(lobi_engine_velocity(body, decay), lobi_unit(normal));
        course.second = line_through(lobi_position(&course.first, decay), run, landing);
        course.change = landing;
        course.last_leg = 1;
    }
    return course;
}

/* From now. */
static double end_of_leg(const lobi_course *course, int32_t index)
{
    if (index == course->last_leg) {
        return LOBI_FLOAT_MAX;
    }
    return course->route != NULL ? (double)course->route[index].time : course->change;
}

static lobi_curve route_path(const lobi_course *course, int32_t index)
{
    const lob_waypoint *from = &course->route[index > 0 ? index - 1 : 0];
    const lob_waypoint *to = &course->route[index < course->last_leg ? index : index - 1];
    const double duration = (double)to->time - (double)from->time;
    const lobi_vec way = lobi_sub(lobi_widen(to->position), lobi_widen(from->position));
    return line_through(lobi_widen(from->position), lobi_scale(way, duration > 0 ? 1 / duration : 0),
                        (double)from->time - course->delay);
}

lobi_leg lobi_leg_of(const lobi_course *course, int32_t index)
{
    const double from = index > 0 ? lobi_max(end_of_leg(course, index - 1) - course->delay, 0) : 0;
    const lobi_window window = {from, end_of_leg(course, index) - course->delay};
    if (course->route != NULL) {
        return (lobi_leg){route_path(course, index), window};
    }
    const lobi_curve *curve = index == 0 ? &course->first : &course->second;
    return (lobi_leg){course->delay > 0 ? lobi_curve_after(curve, course->delay) : *curve, window};
}

int32_t lobi_leg_at(const lobi_course *course, double flight)
{
    int32_t index = 0;
    while (index < course->last_leg && end_of_leg(course, index) - course->delay <= flight) {
        ++index;
    }
    return index;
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
