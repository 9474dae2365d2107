/* The contact search for any box, any two drags and thrust. Not API. */
#ifndef LOBI_GENERAL_SEARCH_H
#define LOBI_GENERAL_SEARCH_H

#include "step.h"
#include "window.h"

/* A gap under this is a contact, and a distance over its inverse is a miss. A step multiplies four lengths, which would
 * underflow or overflow beyond these limits. Both are far outside the range of a float. */
#define LOBI_TINY_GAP 1e-75

/* Each step is shortened by this fraction, so that rounding cannot carry a point through a thin wall. */
#define LOBI_STEP_TRIM LOBI_TINY(44)

/* The ball's separation from the box at one time, with the derivatives from which a safe step is computed. */
typedef struct lobi_separation {
    lobi_vec offset;                        /* from the nearest point of the box to the ball's centre */
    lobi_vec velocity, ball_bend, box_bend; /* the two bends add up to the relative acceleration */
    double distance2, distance;
    double radius, growth, radius_accel; /* the radius plus half the skin, and its first two derivatives */
    double skin;
} lobi_separation;

LOBI_INLINE lobi_separation lobi_separation_at(const lobi_pair *pair, double time)
{
    const lobi_moment now = lobi_moment_at(pair, time);
    lobi_separation sep;
    sep.offset = lobi_offset_from_box(now.position, pair->extents);
    sep.velocity = now.velocity;
    sep.ball_bend = pair->ball.acceleration;
    sep.box_bend = lobi_zero();
    sep.radius_accel = pair->thrust;
    if (!lobi_is_drag_free(pair)) {
        sep.ball_bend = lobi_scale(lobi_bend(&pair->ball), now.ball.kept);
        sep.box_bend = lobi_scale(lobi_bend(&pair->box), -now.box.kept);
        sep.radius_accel = (pair->thrust - pair->ball.drag * pair->growth) * now.ball.kept;
    }
    sep.distance2 = lobi_length2(sep.offset);
    sep.distance = lobi_sqrt(sep.distance2);
    sep.skin = LOBI_SKIN * now.size;
    sep.radius = now.radius + 0.5 * sep.skin;
    sep.growth = now.growth;
    return sep;
}

/* Returns a lower bound on value * e^(-drag x) for x in [0, span]. */
LOBI_INLINE double lobi_min_decayed(double value, double drag, double span)
{
    return lobi_min(value, value * lobi_max(1 - drag * span, 0));
}

/* Returns a lower bound on axis . position'' - weight * radius'' during `span`: for a unit axis and a weight of 1, the
 * gap's acceleration along that axis. Each body's term decays by its own drag. The smaller drag is factored out, so
 * that the bound stays tight when similar drags make the terms cancel. */
LOBI_INLINE double lobi_min_gap_accel(const lobi_pair *pair, const lobi_separation *sep, lobi_vec axis, double weight,
                                      double span)
{
    const double ball = lobi_dot(axis, sep->ball_bend) - weight * sep->radius_accel;
    if (lobi_is_drag_free(pair)) {
        return ball;
    }
    const double box = lobi_dot(axis, sep->box_bend);
    const double excess = pair->ball.drag - pair->box.drag;
    const double sum =
        excess > 0 ? box + lobi_min_decayed(ball, excess, span) : ball + lobi_min_decayed(box, -excess, span);
    return lobi_min_decayed(sum, lobi_min(pair->ball.drag, pair->box.drag), span);
}

/* Returns the rate at which the gap grows, times the distance. */
LOBI_INLINE double lobi_opening_rate(const lobi_separation *sep)
{
    return lobi_dot(sep->offset, sep->velocity) - sep->growth * sep->distance;
}

/* Returns a safe step up to `span`: the ball cannot touch the box before it crosses the plane that separates them. */
LOBI_INLINE double lobi_plane_step(const lobi_pair *pair, const lobi_separation *sep, double span)
{
    const double height = (sep->distance - sep->radius) * sep->distance;
    const double accel = lobi_min_gap_accel(pair, sep, sep->offset, sep->distance, span);
    return lobi_min(lobi_first_root(2 * height, lobi_opening_rate(sep), accel).at, span);
}

/* Returns `speed` if motion along this axis changes the distance to the box during all of `span`, and otherwise 0. It
 * does so if the box has no extent on the axis, or if the ball's centre stays outside that extent. */
LOBI_INLINE double lobi_outside_speed(double speed, double offset, double extent, double bend, double span)
{
    const double inward = lobi_max(-offset * speed, 0) + 0.5 * fabs(offset) * bend * span;
    return extent == 0 || offset * offset > inward * span ? speed : 0;
}

/* Returns a safe step up to `span` from distance^2 - radius^2, which unlike a plane sees a round surface curve away.
 * That is a quartic as in sphere_search.h, with each acceleration replaced by its worst case during `span`. */
LOBI_INLINE double lobi_quartic_step(const lobi_pair *pair, const lobi_separation *sep, double span)
{
    const double value = sep->distance2 - sep->radius * sep->radius;
    if (!(value > 0)) {
        return 0; /* a negative radius, which thrust can give during an engine's first tick */
    }
    const double bend = lobi_l1_norm(sep->ball_bend) + lobi_l1_norm(sep->box_bend);
    const lobi_vec velocity = lobi_xyz(lobi_outside_speed(sep->velocity.x, sep->offset.x, pair->extents.x, bend, span),
                                       lobi_outside_speed(sep->velocity.y, sep->offset.y, pair->extents.y, bend, span),
                                       lobi_outside_speed(sep->velocity.z, sep->offset.z, pair->extents.z, bend, span));
    const double slope = lobi_dot(sep->offset, sep->velocity) - sep->radius * sep->growth;
    const double quadratic = lobi_length2(velocity) * (1 - LOBI_ROOT_GUARD) - sep->growth * sep->growth +
                             lobi_min_gap_accel(pair, sep, sep->offset, sep->radius, span);
    const double cubic = lobi_min_gap_accel(pair, sep, velocity, sep->growth, span);
    const double loss = span * (lobi_max(-cubic, 0) + 0.25 * sep->radius_accel * sep->radius_accel * span);
    return lobi_min(lobi_first_root(value, slope, quadratic - loss).at, span);
}

/* Whether the gap is within the skin, or closes so soon that the time of contact would round to the same float. */
LOBI_INLINE bool lobi_touches(const lobi_separation *sep, double time)
{
    const double gap = sep->distance - sep->radius;
    return gap <= 0.5 * sep->skin + LOBI_TINY_GAP ||
           gap * sep->distance < -lobi_opening_rate(sep) * time * (LOBI_HALF_ULP / 2);
}

/* Whether `step` is longer than a Newton step. A plane step is about as long as Newton's, so it would gain nothing. */
LOBI_INLINE bool lobi_beats_newton(const lobi_separation *sep, double step)
{
    return (sep->distance - sep->radius) * sep->distance < -lobi_opening_rate(sep) * step;
}

/* Advances by the longest of several safe steps. One plane step looks at all the time that is left. The others look
 * only a little further than the last step went, so their bounds are tight even on a path that grazes the surface. */
LOBI_INLINE double lobi_step_to_contact(const lobi_pair *pair, lobi_window window)
{
    double time = window.from;
    double span = window.until;
    double span_factor = 1;
    for (int32_t count = 1; count <= LOBI_STEP_CAP; ++count) {
        lobi_note_step(count);
        const lobi_separation sep = lobi_separation_at(pair, time);
        if (!(sep.distance <= 1 / LOBI_TINY_GAP)) {
            return LOBI_NEVER;
        }
        if (lobi_touches(&sep, time)) {
            break;
        }
        const double left = window.until - time;
        span = lobi_min(span, left);
        double step = lobi_quartic_step(pair, &sep, span);
        if (step == span || !lobi_beats_newton(&sep, step)) {
            step = lobi_max(lobi_plane_step(pair, &sep, left), step);
        }
        if (count > 4) { /* only a slow search pays for a third bound */
            step = lobi_max(lobi_plane_step(pair, &sep, span), step);
        }
        span_factor = lobi_span_factor(span_factor, step, span);
        span = span_factor * step;
        if (!(step < left)) {
            return LOBI_NEVER;
        }
        time += step * (1 - LOBI_STEP_TRIM);
    }
    return time;
}

LOBI_NOINLINE double lobi_search_general(const lobi_pair *pair, lobi_window window)
{
    return lobi_step_to_contact(pair, window);
}

#endif
