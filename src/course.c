#include "course.h"

/* The line that is at `position` at `time`. */
static lob_detail_path line_through(lob_detail_vec position, lob_detail_vec velocity, double time)
{
    return lob_detail_line(lob_detail_add_scaled(position, velocity, -time), velocity);
}

static double landing_time(lob_detail_pair height)
{
    const double rise = height.ball.velocity.x;
    const double lift = height.ball.acceleration.x;
    if (rise >= 0 && lift >= 0) {
        return LOB_DETAIL_NEVER;
    }
    height.ball.position.x = lob_detail_max(height.ball.position.x, 0);
    /* A jump starts on the ground, and that is not its landing. */
    const double take_off = rise > 0 ? LOB_DETAIL_TINY(20) * rise / -lob_detail_bend(&height.ball).x : 0;
    return lob_detail_search_general(&height, (lob_detail_window){take_off, LOB_DETAIL_FLOAT_MAX});
}

lob_detail_course lob_detail_landing_course(const lob_body *body, lob_vec3 ground_point, lob_vec3 ground_normal)
{
    const lob_detail_vec normal = lob_detail_widen(ground_normal);
    lob_detail_course course = lob_detail_course_along(lob_detail_path_of(body));
    const double landing = landing_time(lob_detail_height_above(&course.first, lob_detail_widen(ground_point), normal));
    if (landing < LOB_DETAIL_FLOAT_MAX) {
        const lob_detail_decay decay = lob_detail_decay_after(course.first.drag, landing);
        const lob_detail_vec run = lob_detail_flatten(lob_detail_engine_velocity(body, decay), lob_detail_unit(normal));
        course.second = line_through(lob_detail_position(&course.first, decay), run, landing);
        course.change = landing;
        course.last_leg = 1;
    }
    return course;
}

/* From now. */
static double end_of_leg(const lob_detail_course *course, int32_t index)
{
    if (index == course->last_leg) {
        return LOB_DETAIL_FLOAT_MAX;
    }
    return course->route != NULL ? (double)course->route[index].time : course->change;
}

static lob_detail_path route_path(const lob_detail_course *course, int32_t index)
{
    const lob_waypoint *from = &course->route[index > 0 ? index - 1 : 0];
    const lob_waypoint *to = &course->route[index < course->last_leg ? index : index - 1];
    const double duration = (double)to->time - (double)from->time;
    const lob_detail_vec way = lob_detail_sub(lob_detail_widen(to->position), lob_detail_widen(from->position));
    return line_through(lob_detail_widen(from->position), lob_detail_scale(way, duration > 0 ? 1 / duration : 0),
                        (double)from->time - course->delay);
}

lob_detail_leg lob_detail_leg_of(const lob_detail_course *course, int32_t index)
{
    const double from = index > 0 ? lob_detail_max(end_of_leg(course, index - 1) - course->delay, 0) : 0;
    const lob_detail_window window = {from, end_of_leg(course, index) - course->delay};
    if (course->route != NULL) {
        return (lob_detail_leg){route_path(course, index), window};
    }
    const lob_detail_path *path = index == 0 ? &course->first : &course->second;
    return (lob_detail_leg){course->delay > 0 ? lob_detail_path_after(path, course->delay) : *path, window};
}

int32_t lob_detail_leg_at(const lob_detail_course *course, double flight)
{
    int32_t index = 0;
    while (index < course->last_leg && end_of_leg(course, index) - course->delay <= flight) {
        ++index;
    }
    return index;
}

lob_status lob_detail_check_waypoints(const lob_waypoint *waypoints, int32_t count)
{
    lob_status status = lob_detail_check_array(waypoints, count);
    for (int32_t i = 0; status == LOB_OK && i < count; ++i) {
        status = lob_detail_check_finite(&waypoints[i], sizeof waypoints[i]);
        if (status == LOB_OK && i > 0 && waypoints[i].time < waypoints[i - 1].time) {
            status = LOB_BAD_ARGUMENT;
        }
    }
    return status;
}
