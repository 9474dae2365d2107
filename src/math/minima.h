/* Minimisation: the least gap between two moving bodies, and the least shift that clears an obstacle. */
#ifndef LOBI_MATH_MINIMA_H
#define LOBI_MATH_MINIMA_H

#include "roots.h"

/* Whether the pair moves at constant velocity, and its ball grows at a constant rate. */
static inline bool lobi_is_straight(const lobi_pair *pair)
{
    return lobi_is_drag_free(pair) && lobi_is_zero(pair->ball.acceleration) && pair->thrust == 0;
}

/* Whether ball and box accelerate differently. If not, there may be no minimum launch speed, because an ever slower
 * shot just hits later. */
static inline bool lobi_accelerations_differ(const lobi_pair *pair)
{
    return !lobi_is_zero(lobi_sub(pair->ball.acceleration, pair->box.acceleration));
}

/* Returns the time and size of the least gap between the box's centre and the ball's surface. */
lobi_sample lobi_min_gap(const lobi_pair *pair, lobi_window window);

/* Returns the least growth rate (launch speed) at which the ball reaches the box's centre, and when. pair->growth is
 * only a typical speed, for sizing the first step. */
lobi_sample lobi_min_growth(const lobi_pair *pair, lobi_window window);

/* Returns a negative value if a shift by `distance` is clear. Otherwise it returns how much further is known to be
 * blocked too, or LOBI_NEVER to end the search. */
typedef double lobi_blocked_fn(const void *scene, float distance);

/* Returns the least clear shift, within 3%, or -1 if none is found. `width` is the rough size of the obstacle. */
float lobi_min_clearing(lobi_blocked_fn *blocked, const void *scene, double width);

#endif
