/* Cuts the time in which a pair can touch, before any search. Most misses end here. Not API. */
#ifndef LOB_DETAIL_WINDOW_H
#define LOB_DETAIL_WINDOW_H

#include "pair.h"

/* Empty unless from <= until. */
typedef struct lob_detail_window {
    double from, until;
} lob_detail_window;

/* Seen along its bend, a path is a straight line at a steady speed, and a sphere about the origin is a disc.
 * Contact lies within the time that the line spends in the disc. */
LOB_DETAIL_INLINE lob_detail_window lob_detail_cut_along(lob_detail_window window, lob_detail_vec position,
                                                         lob_detail_vec velocity, lob_detail_vec bend, double radius)
{
    const lob_detail_vec normal = lob_detail_cross(velocity, bend);
    const double normal2 = lob_detail_square(normal);
    const double bend2 = lob_detail_square(bend);
    if (!(normal2 > LOB_DETAIL_TINY(20) * bend2 * lob_detail_square(velocity))) {
        return window; /* straight, or so nearly along its bend that the normal is mostly rounding */
    }
    const double aside = lob_detail_dot(position, normal);
    const double padded2 = radius * radius + LOB_DETAIL_TINY(36) * lob_detail_square(position);
    const double room = padded2 * normal2 - aside * aside;
    if (room < 0) {
        window.until = -1;
        return window;
    }
    const double scale = 1 / normal2;
    const double middle = -lob_detail_dot(lob_detail_cross(position, bend), normal) * scale;
    const double half = lob_detail_sqrt(room * scale * bend2 * scale);
    window.from = lob_detail_max(middle - half, window.from);
    window.until = lob_detail_min(middle + half, window.until);
    return window;
}

/* For a ball that does not grow, and comes no nearer than `radius` without touching. */
LOB_DETAIL_INLINE lob_detail_window lob_detail_cut(const lob_detail_pair *pair, lob_detail_window window, double radius)
{
    lob_detail_vec velocity = pair->ball.velocity;
    lob_detail_vec bend = pair->ball.acceleration;
    if (!lob_detail_in_vacuum(pair)) {
        if (!lob_detail_is_zero(lob_detail_bend(&pair->box))) {
            return window; /* two bends that fade at different rates leave no straight view */
        }
        velocity = lob_detail_sub(velocity, pair->box.velocity);
        bend = lob_detail_bend(&pair->ball);
    }
    return lob_detail_cut_along(window, pair->ball.position, velocity, bend, radius);
}

#endif
