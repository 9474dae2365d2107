/* Contacts between legs and between paths, and also lob_trace and lob_closest_approach. */
#include "contact.h"

#include "../math/minima.h"

LOBI_INLINE lobi_window shared_window(const lobi_leg *a, const lobi_leg *b, lobi_window window)
{
    return (lobi_window){lobi_max(lobi_max(a->window.from, b->window.from), window.from),
                         lobi_min(lobi_min(a->window.until, b->window.until), window.until)};
}

/* Returns the ball and the shape as a pair whose time 0 is `time`. */
LOBI_INLINE lobi_pair leg_pair_from(const lobi_ball *ball, const lobi_leg *leg, const lob_shape *shape, double time)
{
    const lobi_curve centre = lobi_curve_from(&ball->leg, time);
    const lobi_curve carrier = lobi_curve_from(leg, time);
    lobi_pair pair = lobi_pair_of(&centre, &carrier);
    pair.extents = lobi_widen(shape->half_extents);
    pair.radius = ball->radius + (double)shape->radius;
    return pair;
}

/* Returns whether a point on a line stays further than `radius` from the origin. Most misses need no square root. */
LOBI_INLINE bool line_misses(const lobi_curve *line, double duration, double radius)
{
    const double distance2 = lobi_length2(line->position);
    const double clearance2 = distance2 * (1 - LOBI_DISC_PADDING) - radius * radius * (1 + LOBI_DISC_PADDING);
    const double closing = -lobi_dot(line->position, line->velocity);
    const double speed2 = lobi_length2(line->velocity);
    if (!(clearance2 > 0) || closing <= 0) {
        return clearance2 > 0;
    }
    return closing < speed2 * duration ? clearance2 * speed2 > closing * closing
                                       : clearance2 > duration * (2 * closing - speed2 * duration);
}

/* Returns the part of the duration in which the pair can touch. The window is empty for a sure miss. */
LOBI_INLINE lobi_window possible_contact_window(const lobi_pair *pair, double duration, double radius)
{
    if (lobi_is_drag_free(pair) && lobi_is_zero(pair->ball.acceleration)) {
        return (lobi_window){0, line_misses(&pair->ball, duration, radius) ? -1 : duration};
    }
    return lobi_clip_window(pair, (lobi_window){0, duration}, radius);
}

LOBI_NOINLINE lobi_contact search_pair(lobi_pair pair, const lob_shape *shape, lobi_window window)
{
    return lobi_first_contact(&pair, shape, window);
}

LOBI_INLINE lobi_contact leg_contact(const lobi_ball *ball, const lobi_leg *leg, const lob_shape *shape,
                                     lobi_window window)
{
    lobi_contact contact = {.flight = LOBI_NEVER};
    const lobi_window shared = shared_window(&ball->leg, leg, window);
    if (shared.from <= shared.until) {
        const lobi_pair pair = leg_pair_from(ball, leg, shape, shared.from);
        const lobi_window near =
            possible_contact_window(&pair, shared.until - shared.from, ball->radius + lobi_bounding_radius(shape));
        if (near.from <= near.until) {
            contact = search_pair(pair, shape, near);
            contact.flight += shared.from;
        }
    }
    return contact;
}

double lobi_contact_time(const lobi_ball *ball, const lobi_leg *legs, int32_t count, const lob_shape *shape,
                         lobi_window window)
{
    for (int32_t i = 0; i < count; ++i) {
        const double time = leg_contact(ball, &legs[i], shape, window).flight;
        if (time < LOBI_NEVER) {
            return time;
        }
    }
    return LOBI_NEVER;
}

lobi_contact lobi_leg_contact(const lobi_ball *ball, const lobi_leg *leg, const lob_shape *shape, lobi_window window)
{
    return leg_contact(ball, leg, shape, window);
}

lob_hit lobi_contact_hit(const lobi_ball *ball, const lobi_leg *legs, int32_t count, const lob_shape *shape,
                         lobi_window window)
{
    for (int32_t i = 0; i < count; ++i) {
        const lobi_contact contact = lobi_leg_contact(ball, &legs[i], shape, window);
        const double time = contact.flight;
        if (time < LOBI_NEVER) {
            const lobi_vec position = lobi_curve_from(&ball->leg, time).position;
            const lobi_vec velocity = lobi_sub(lobi_leg_velocity(&ball->leg, time), lobi_leg_velocity(&legs[i], time));
            return lobi_fits_float(position) ? (lob_hit){LOB_OK, lobi_round_down(time), lobi_round(position),
                                                         lobi_round(contact.normal), lobi_to_vec3(velocity)}
                                             : lobi_no_hit(LOB_NONE);
        }
    }
    return lobi_no_hit(LOB_NONE);
}

/* ---- A body as points, and the closest approach of two ---- */

/* A chord of duration h deviates from the curve by at most |x''| h^2 / 8, and |x''| is greatest at the start. */
static int32_t trace_point_count(const lobi_curve *curve, double duration, double tolerance)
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
    const lob_status status =
        lobi_first_error(lobi_first_error(lobi_check_body(body), lobi_check_array(points, capacity)),
                         lobi_first_error(lobi_check_limit(duration), lobi_check_limit(tolerance)));
    if (status < 0) {
        return lobi_no_list(status);
    }
    const lobi_curve curve = lobi_curve_of(body);
    const double end = lobi_limit(duration);
    const int32_t total = trace_point_count(&curve, end, lobi_limit(tolerance));
    const int32_t count = total < capacity ? total : capacity;
    for (int32_t i = 0; i < count; ++i) {
        const float time = i > 0 ? (float)(end * i / (count - 1)) : 0;
        points[i] = (lob_waypoint){time, lobi_to_vec3(lobi_curve_after(&curve, (double)time).position)};
    }
    return (lob_list){LOB_OK, count, total};
}

lob_approach lob_closest_approach(const lob_body *a, const lob_body *b, float horizon)
{
    const lob_status status =
        lobi_first_error(lobi_first_error(lobi_check_body(a), lobi_check_body(b)), lobi_check_limit(horizon));
    if (status < 0) {
        return (lob_approach){.status = status};
    }
    const lobi_curve curve_a = lobi_curve_of(a);
    const lobi_curve curve_b = lobi_curve_of(b);
    const lobi_pair pair = lobi_pair_of(&curve_a, &curve_b);
    const lobi_sample least = lobi_min_gap(&pair, (lobi_window){0, lobi_limit(horizon)});
    return (lob_approach){LOB_OK, lobi_to_float(least.time), lobi_saturate(least.value)};
}

/* ---- Two paths ---- */

double lobi_first_touch(const lobi_path *ball, double radius, const lobi_path *path, const lob_shape *shape,
                        double until)
{
    double time = LOBI_NEVER;
    for (int32_t i = 0; i < ball->count && time == LOBI_NEVER; ++i) {
        const lobi_ball ball_on_leg = {lobi_leg_of(ball, i), radius};
        const int32_t last = lobi_leg_index_at(path, lobi_min(ball_on_leg.leg.window.until, until));
        for (int32_t k = lobi_leg_index_at(path, ball_on_leg.leg.window.from); k <= last && time == LOBI_NEVER; ++k) {
            const lobi_leg leg = lobi_leg_of(path, k);
            time = lobi_contact_time(&ball_on_leg, &leg, 1, shape, (lobi_window){0, until});
        }
    }
    return time;
}

lob_hit lob_path_impact(const lob_leg *shot, int32_t shot_count, const lob_leg *target, int32_t target_count,
                        const lob_shape *shape, float horizon)
{
    const lob_status status = lobi_first_error(
        lobi_first_error(lobi_check_legs(shot, shot_count), lobi_check_legs(target, target_count)),
        lobi_first_error(shape != NULL ? lobi_check_shape(shape) : LOB_BAD_ARGUMENT, lobi_check_limit(horizon)));
    lob_hit hit = lobi_no_hit(lobi_first_error(status, LOB_NONE));
    const lobi_path shot_path = lobi_given_path(shot, shot_count);
    const lobi_path target_path = lobi_given_path(target, target_count);
    for (int32_t i = 0, k = 0; hit.status == LOB_NONE && i < shot_count && k < target_count;) {
        const lobi_ball ball = {lobi_leg_of(&shot_path, i), (double)shot[i].radius};
        const lobi_leg carrier = lobi_leg_of(&target_path, k);
        hit = lobi_contact_hit(&ball, &carrier, 1, shape, (lobi_window){0, lobi_limit(horizon)});
        /* On a tie, advance the shot if it has another leg, so that a blast at that instant is still tested. */
        const bool tied = ball.leg.window.until == carrier.window.until;
        if (tied ? i + 1 < shot_count : ball.leg.window.until < carrier.window.until) {
            ++i;
        } else {
            ++k;
        }
    }
    return hit;
}
