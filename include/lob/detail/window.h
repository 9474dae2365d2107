/* Cuts the time in which a pair can touch, before any search. Most misses end here. Not API. */
#ifndef LOBI_WINDOW_H
#define LOBI_WINDOW_H

#include "pair.h"

/* A squared sine below which the cross product of two vectors is mostly rounding. */
#define LOBI_PARALLEL LOBI_TINY(20)

/* This share of the squared distance, added to a disc, outweighs the rounding of the cut. */
#define LOBI_DISC_PADDING LOBI_TINY(36)

/* Empty unless from <= until. */
typedef struct lobi_window {
    double from, until;
} lobi_window;

/* Seen along its bend, a path is a straight line at a steady speed, and a sphere about the origin is a disc.
 * Contact lies within the time that the line spends in the disc. */
LOBI_INLINE lobi_window lobi_cut_along(lobi_window window, lobi_vec position, lobi_vec velocity, lobi_vec bend,
                                       double radius)
{
    const lobi_vec normal = lobi_cross(velocity, bend);
    const double normal2 = lobi_square(normal);
    const double bend2 = lobi_square(bend);
    if (!(normal2 > LOBI_PARALLEL * bend2 * lobi_square(velocity))) {
        return window; /* straight, or so nearly along its bend that the normal is mostly rounding */
    }
    const double aside = lobi_dot(position, normal);
    const double padded2 = radius * radius + LOBI_DISC_PADDING * lobi_square(position);
    const double room = padded2 * normal2 - aside * aside;
    if (room < 0) {
        window.until = -1;
        return window;
    }
    const double scale = 1 / normal2;
    const double middle = -lobi_dot(lobi_cross(position, bend), normal) * scale;
    const double half = lobi_sqrt(room * scale * bend2 * scale);
    window.from = lobi_max(middle - half, window.from);
    window.until = lobi_min(middle + half, window.until);
    return window;
}

/* For a ball that does not grow, and comes no nearer than `radius` without touching. */
LOBI_INLINE lobi_window lobi_cut(const lobi_pair *pair, lobi_window window, double radius)
{
    lobi_vec velocity = pair->ball.velocity;
    lobi_vec bend = pair->ball.acceleration;
    if (!lobi_in_vacuum(pair)) {
        if (!lobi_is_zero(lobi_bend(&pair->box))) {
            return window; /* two bends that fade at different rates leave no straight view */
        }
        velocity = lobi_sub(velocity, pair->box.velocity);
        bend = lobi_bend(&pair->ball);
    }
    return lobi_cut_along(window, pair->ball.position, velocity, bend, radius);
}

#endif
