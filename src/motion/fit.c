/* The curve fit, and lob_path_through, which greedily gives each leg as many waypoints as fit. */
#include "fit.h"

#include "../math/elementary.h"

/* If acceleration drops below this fraction within a third of a leg, treat that as a kink, not as a huge drag. */
#define MIN_FIT_DECAY 0.02

/* Between two waypoints, a leg may leave their chord by the tolerance plus this fraction of its length. */
#define MAX_BULGE (1.0 / 16)

static lobi_vec mean_velocity(const lobi_point *from, const lobi_point *to)
{
    return lobi_scale(lobi_sub(to->position, from->position), 1 / (to->time - from->time));
}

/* Under linear drag, x'' decays as e^(-drag t). Two second differences, a third of the span apart, give the drag. */
static double estimate_fit_drag(const lobi_fit_points *p)
{
    if (!(p->start.time < p->third.time && p->third.time < p->two_thirds.time && p->two_thirds.time < p->end.time)) {
        return 0;
    }
    const lobi_vec between = mean_velocity(&p->third, &p->two_thirds);
    const lobi_vec early =
        lobi_scale(lobi_sub(between, mean_velocity(&p->start, &p->third)), 1 / (p->two_thirds.time - p->start.time));
    const lobi_vec late =
        lobi_scale(lobi_sub(mean_velocity(&p->two_thirds, &p->end), between), 1 / (p->end.time - p->third.time));
    const double before = lobi_dot(lobi_add(early, late), early);
    const double after = lobi_dot(lobi_add(early, late), late);
    const bool fades = after > MIN_FIT_DECAY * before && after < (1 - LOBI_FLOAT_SLACK) * before;
    return fades ? -3 * lobi_log(after / before) / (p->end.time - p->start.time) : 0;
}

lobi_curve lobi_fit_curve(const lobi_fit_points *points)
{
    const lobi_point *start = &points->start;
    if (!(start->time < points->middle.time && points->middle.time < points->end.time)) {
        return lobi_line(start->position, mean_velocity(start, &points->end));
    }
    const double drag = estimate_fit_drag(points);
    const lobi_decay middle = lobi_decay_after(drag, points->middle.time - start->time);
    const lobi_decay end = lobi_decay_after(drag, points->end.time - start->time);
    const lobi_vec to_middle = lobi_scale(lobi_sub(points->middle.position, start->position), 1 / middle.coast);
    const lobi_vec to_end = lobi_scale(lobi_sub(points->end.position, start->position), 1 / end.coast);
    const lobi_vec acceleration =
        lobi_scale(lobi_sub(to_end, to_middle), 1 / (end.fall / end.coast - middle.fall / middle.coast));
    return (lobi_curve){start->position, lobi_add_scaled(to_end, acceleration, -end.fall / end.coast), acceleration,
                        drag};
}

static lobi_point point_of(const lob_waypoint *waypoint)
{
    return (lobi_point){(double)waypoint->time, lobi_widen(waypoint->position)};
}

/* Fits a leg from waypoints[0] to waypoints[last], which must have a later time. */
static lobi_leg leg_through(const lob_waypoint *waypoints, int32_t last)
{
    const lobi_fit_points points = {point_of(waypoints), point_of(&waypoints[last / 3]), point_of(&waypoints[last / 2]),
                                    point_of(&waypoints[last - last / 3]), point_of(&waypoints[last])};
    return (lobi_leg){lobi_fit_curve(&points), {points.start.time, points.end.time}, NULL};
}

/* Any three waypoints lie on a parabola, however wide it swings. So a leg must also stay near the chord to from[1]. */
static bool hugs_chord(const lobi_leg *leg, const lob_waypoint *from, double tolerance)
{
    const double duration = (double)from[1].time - (double)from->time;
    const lobi_curve curve = lobi_curve_from(leg, (double)from->time);
    const double chord = lobi_length(lobi_sub(lobi_widen(from[1].position), lobi_widen(from->position)));
    return lobi_length(lobi_bend(&curve)) * duration * duration / 8 <= tolerance + MAX_BULGE * chord;
}

static bool leg_fits_waypoints(const lob_waypoint *waypoints, int32_t last, double tolerance)
{
    const lobi_leg leg = leg_through(waypoints, last);
    bool near = lobi_fits_float(leg.curve.velocity) && lobi_fits_float(leg.curve.acceleration) &&
                hugs_chord(&leg, waypoints, tolerance);
    for (int32_t i = 1; near && i < last; ++i) {
        const lobi_point point = point_of(&waypoints[i]);
        near = lobi_length2(lobi_sub(lobi_curve_from(&leg, point.time).position, point.position)) <=
                   tolerance * tolerance &&
               hugs_chord(&leg, &waypoints[i], tolerance);
    }
    return near;
}

/* Returns the index of the furthest waypoint that one leg can reach, by doubling and then bisection. */
static int32_t last_fitting_waypoint(const lob_waypoint *waypoints, int32_t count, double tolerance)
{
    int32_t good = 1;
    int32_t bad = count;
    for (bool doubling = true; tolerance > 0 && good + 1 < bad;) {
        const int32_t doubled = good < (count - 1) / 2 ? 2 * good : count - 1;
        const int32_t trial = doubling ? doubled + (doubled == good) : good + (bad - good) / 2;
        const bool passes = leg_fits_waypoints(waypoints, trial, tolerance);
        *(passes ? &good : &bad) = trial;
        doubling = doubling && passes;
    }
    return good;
}

void lobi_fit_waypoints(lobi_leg_writer *writer, const lob_waypoint *waypoints, int32_t count, double tolerance)
{
    for (int32_t first = 0, last = 1; first + 1 < count; first += last, last = 1) {
        if (waypoints[first + 1].time > 0 && waypoints[first + 1].time > waypoints[first].time) {
            last = last_fitting_waypoint(&waypoints[first], count - first, LOBI_FIT_FRACTION * tolerance);
            const lobi_leg leg = leg_through(&waypoints[first], last);
            lobi_write_leg(writer, &leg, NULL);
        }
    }
}

lob_list lob_path_through(const lob_waypoint *waypoints, int32_t count, float tolerance, lob_leg *legs,
                          int32_t capacity)
{
    const lob_status status =
        lobi_first_error(count < INT32_MAX ? lobi_check_waypoints(waypoints, count) : LOB_BAD_ARGUMENT,
                         lobi_first_error(lobi_check_limit(tolerance), lobi_check_array(legs, capacity)));
    if (status < 0 || count == 0) {
        return lobi_no_list(lobi_first_error(status, LOB_NONE));
    }
    lobi_leg_writer writer = {.legs = legs, .capacity = capacity};
    const lobi_point first = point_of(waypoints);
    const lobi_point last = point_of(&waypoints[count - 1]);
    const lobi_leg before = lobi_straight_leg(first.position, lobi_zero(), 0, first.time);
    const lobi_leg after = lobi_straight_leg(last.position, lobi_zero(), last.time, LOBI_FLOAT_MAX);
    lobi_write_leg(&writer, &before, NULL);
    lobi_fit_waypoints(&writer, waypoints, count, lobi_limit(tolerance));
    lobi_write_leg(&writer, &after, NULL);
    return lobi_legs_written(&writer);
}
