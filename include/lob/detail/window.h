/* Narrows the window of time in which a pair can touch, before the search. Most misses are rejected here. Not API. */
#ifndef LOBI_WINDOW_H
#define LOBI_WINDOW_H

#include "pair.h"

/* Two vectors count as parallel below this squared sine of their angle, where their cross product loses accuracy. */
#define LOBI_PARALLEL LOBI_TINY(20)

/* This fraction of the squared distance is added to a disc's squared radius, so that rounding cannot clip off a hit. */
#define LOBI_DISC_PADDING LOBI_TINY(36)

/* An interval of time. It is empty unless from <= until. */
typedef struct lobi_window {
    double from, until;
} lobi_window;

/* Projected along its bend (see lobi_bend), a curve is a straight line at constant speed, and a sphere about the origin
 * is a disc. Clips the window to the time that the line spends in the disc, since any contact is within it. */
LOBI_INLINE lobi_window lobi_clip_to_disc(lobi_window window, lobi_vec position, lobi_vec velocity, lobi_vec bend,
                                          double radius)
{
    const lobi_vec normal = lobi_cross(velocity, bend);
    const double normal2 = lobi_length2(normal);
    const double bend2 = lobi_length2(bend);
    if (!(normal2 > LOBI_PARALLEL * bend2 * lobi_length2(velocity))) {
        return window; /* the curve is straight, or so nearly straight that `normal` is unreliable */
    }
    const double line_offset = lobi_dot(position, normal);
    const double padded2 = radius * radius + LOBI_DISC_PADDING * lobi_length2(position);
    const double chord_term = padded2 * normal2 - line_offset * line_offset;
    if (chord_term < 0) {
        window.until = -1;
        return window;
    }
    const double scale = 1 / normal2;
    const double middle = -lobi_dot(lobi_cross(position, bend), normal) * scale;
    const double half = lobi_sqrt(chord_term * scale * bend2 * scale);
    window.from = lobi_max(middle - half, window.from);
    window.until = lobi_min(middle + half, window.until);
    return window;
}

/* Clips the window for a pair whose ball does not grow, and which can touch only with its centres within `radius`. */
LOBI_INLINE lobi_window lobi_clip_window(const lobi_pair *pair, lobi_window window, double radius)
{
    lobi_vec velocity = pair->ball.velocity;
    lobi_vec bend = pair->ball.acceleration;
    if (!lobi_is_drag_free(pair)) {
        if (!lobi_is_zero(lobi_bend(&pair->box))) {
            return window; /* two bends that decay at different rates have no straight projection */
        }
        velocity = lobi_sub(velocity, pair->box.velocity);
        bend = lobi_bend(&pair->ball);
    }
    return lobi_clip_to_disc(window, pair->ball.position, velocity, bend, radius);
}

#endif
