/* Minima over a window of a pair's motion, each confirmed by the contact search. Each gives the earliest time that has
 * its value. */
#ifndef LOB_SRC_LEAST_H
#define LOB_SRC_LEAST_H

#include "march.h"

/* Whether the pair moves, and grows, at a steady rate. */
static inline bool lob_detail_is_straight(const lob_detail_pair *pair)
{
    return lob_detail_in_vacuum(pair) && lob_detail_is_zero(pair->ball.acceleration) && pair->thrust == 0;
}

/* Whether the two accelerate differently. If not, ever slower shots may reach the target ever later. */
static inline bool lob_detail_pulls_apart(const lob_detail_pair *pair)
{
    return !lob_detail_is_zero(lob_detail_sub(pair->ball.acceleration, pair->box.acceleration));
}

/* The least gap between the origin and the ball. */
lob_detail_sample lob_detail_least_gap(const lob_detail_pair *pair, lob_detail_window window);

/* The least growth with which the ball would reach the origin. The pair's own growth only sets a scale. */
lob_detail_sample lob_detail_least_growth(const lob_detail_pair *pair, lob_detail_window window);

#endif
