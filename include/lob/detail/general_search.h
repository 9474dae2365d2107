/* The contact search for any box, any two drags and thrust. Not API. */
#ifndef LOB_DETAIL_GENERAL_SEARCH_H
#define LOB_DETAIL_GENERAL_SEARCH_H

#include "step.h"
#include "window.h"

/* What a step is bounded from. */
typedef struct lob_detail_view {
    lob_detail_vec offset; /* from the nearest point of the box to the ball's centre */
    lob_detail_vec velocity, ball_bend, box_bend;
    double distance2, distance;
    double radius, growth, swell; /* the radius with half a skin, and its two derivatives */
    double skin;
} lob_detail_view;

LOB_DETAIL_INLINE lob_detail_view lob_detail_view_at(const lob_detail_pair *pair, double time)
{
    const lob_detail_moment now = lob_detail_moment_at(pair, time);
    lob_detail_view view;
    view.offset = lob_detail_outside(now.position, pair->extents);
    view.velocity = now.velocity;
    view.ball_bend = pair->ball.acceleration;
    view.box_bend = lob_detail_zero();
    view.swell = pair->thrust;
    if (!lob_detail_in_vacuum(pair)) {
        view.ball_bend = lob_detail_scale(lob_detail_bend(&pair->ball), now.ball.kept);
        view.box_bend = lob_detail_scale(lob_detail_bend(&pair->box), -now.box.kept);
        view.swell = (pair->thrust - pair->ball.drag * pair->growth) * now.ball.kept;
    }
    view.distance2 = lob_detail_square(view.offset);
    view.distance = lob_detail_sqrt(view.distance2);
    view.skin = LOB_DETAIL_SKIN * now.size;
    view.radius = now.radius + 0.5 * view.skin;
    view.growth = now.growth;
    return view;
}

/* A lower bound on value * e^(-drag x) for x in [0, span]. */
LOB_DETAIL_INLINE double lob_detail_least_faded(double value, double drag, double span)
{
    return lob_detail_min(value, value * lob_detail_max(1 - drag * span, 0));
}

/* A lower bound, over `span`, on axis . x'' - weight * radius''. Each body's part fades with its own drag.
 * Taking the lesser drag out as a common factor keeps the cancellation between similar drags. */
LOB_DETAIL_INLINE double lob_detail_least_pull(const lob_detail_pair *pair, const lob_detail_view *view,
                                               lob_detail_vec axis, double weight, double span)
{
    const double ball = lob_detail_dot(axis, view->ball_bend) - weight * view->swell;
    if (lob_detail_in_vacuum(pair)) {
        return ball;
    }
    const double box = lob_detail_dot(axis, view->box_bend);
    const double excess = pair->ball.drag - pair->box.drag;
    const double sum = excess > 0 ? box + lob_detail_least_faded(ball, excess, span)
                                  : ball + lob_detail_least_faded(box, -excess, span);
    return lob_detail_least_faded(sum, lob_detail_min(pair->ball.drag, pair->box.drag), span);
}

/* The rate at which the gap opens, times the distance. */
LOB_DETAIL_INLINE double lob_detail_opening(const lob_detail_view *view)
{
    return lob_detail_dot(view->offset, view->velocity) - view->growth * view->distance;
}

/* The ball cannot touch the box before it crosses the plane that separates them now. */
LOB_DETAIL_INLINE double lob_detail_plane_step(const lob_detail_pair *pair, const lob_detail_view *view, double span)
{
    const double height = (view->distance - view->radius) * view->distance;
    const double pull = lob_detail_least_pull(pair, view, view->offset, view->distance, span);
    return lob_detail_min(lob_detail_first_root(2 * height, lob_detail_opening(view), pull).at, span);
}

/* The speed along an axis if the box is round that way for all of `span`, and otherwise zero. It is round
 * where it has no extent, and where the ball stays beyond its extent. */
LOB_DETAIL_INLINE double lob_detail_round_speed(double speed, double offset, double extent, double bend, double span)
{
    const double inward = lob_detail_max(-offset * speed, 0) + 0.5 * fabs(offset) * bend * span;
    return extent == 0 || offset * offset > inward * span ? speed : 0;
}

/* The plane ignores that a round surface falls away. distance^2 - radius^2 does not: it is a quartic as on the
 * fast path, with each acceleration replaced by its worst over `span`. */
LOB_DETAIL_INLINE double lob_detail_round_step(const lob_detail_pair *pair, const lob_detail_view *view, double span)
{
    const double value = view->distance2 - view->radius * view->radius;
    if (!(value > 0)) {
        return 0; /* a negative radius, which thrust can give during an engine's first tick */
    }
    const double bend = lob_detail_size(view->ball_bend) + lob_detail_size(view->box_bend);
    const lob_detail_vec velocity =
        lob_detail_xyz(lob_detail_round_speed(view->velocity.x, view->offset.x, pair->extents.x, bend, span),
                       lob_detail_round_speed(view->velocity.y, view->offset.y, pair->extents.y, bend, span),
                       lob_detail_round_speed(view->velocity.z, view->offset.z, pair->extents.z, bend, span));
    const double slope = lob_detail_dot(view->offset, view->velocity) - view->radius * view->growth;
    const double curve = lob_detail_square(velocity) * (1 - LOB_DETAIL_GUARD) - view->growth * view->growth +
                         lob_detail_least_pull(pair, view, view->offset, view->radius, span);
    const double cubic = lob_detail_least_pull(pair, view, velocity, view->growth, span);
    const double loss = span * (lob_detail_max(-cubic, 0) + 0.25 * view->swell * view->swell * span);
    return lob_detail_min(lob_detail_first_root(value, slope, curve - loss).at, span);
}

/* Within the skin, or so near that the time left would not change a float. */
LOB_DETAIL_INLINE bool lob_detail_touches(const lob_detail_view *view, double time)
{
    const double gap = view->distance - view->radius;
    return gap <= 0.5 * view->skin || gap * view->distance < -lob_detail_opening(view) * time * LOB_DETAIL_TINY(25);
}

/* A plane step is about as long as Newton's, so it has nothing to add to a step that is longer. */
LOB_DETAIL_INLINE bool lob_detail_beats_newton(const lob_detail_view *view, double step)
{
    return (view->distance - view->radius) * view->distance < -lob_detail_opening(view) * step;
}

/* Takes the longest of several steps, each of them safe. One looks at all the time that is left. The others look only a
 * little further than the last step went, so their bounds are tight even on a path that hugs the surface. */
LOB_DETAIL_INLINE double lob_detail_step_to_contact(const lob_detail_pair *pair, lob_detail_window window)
{
    double time = window.from;
    double span = window.until;
    double widening = 1;
    for (int32_t count = 1; count <= LOB_DETAIL_STEP_CAP; ++count) {
        lob_detail_note_step(count);
        const lob_detail_view view = lob_detail_view_at(pair, time);
        if (!(view.distance2 <= DBL_MAX)) {
            return LOB_DETAIL_NEVER;
        }
        if (lob_detail_touches(&view, time)) {
            break;
        }
        const double left = window.until - time;
        span = lob_detail_min(span, left);
        double step = lob_detail_round_step(pair, &view, span);
        if (step == span || !lob_detail_beats_newton(&view, step)) {
            step = lob_detail_max(lob_detail_plane_step(pair, &view, left), step);
        }
        if (count > 4) {
            step = lob_detail_max(lob_detail_plane_step(pair, &view, span), step);
        }
        widening = lob_detail_widening(widening, step, span);
        span = widening * step;
        if (!(step < left)) {
            return LOB_DETAIL_NEVER;
        }
        time += step * (1 - LOB_DETAIL_TINY(44)); /* rounding must not carry a point through a thin wall */
    }
    return time;
}

LOB_DETAIL_APART double lob_detail_search_general(const lob_detail_pair *pair, lob_detail_window window)
{
    return lob_detail_step_to_contact(pair, window);
}

#endif
