/* Global minima over a pair's motion. Each gives the earliest time that has its value. */
#ifndef LOB_SRC_LEAST_H
#define LOB_SRC_LEAST_H

#include "march.h"

/* Whether the pair moves, and grows, at a steady rate. */
static inline bool lob_detail_is_straight(const lob_detail_pair *pair)
{
    return lob_detail_in_vacuum(pair) && lob_detail_is_zero(pair->ball.acceleration) && pair->thrust == 0;
}

/* The least gap between the origin and the ball. */
lob_detail_sample lob_detail_least_gap(const lob_detail_pair *pair, lob_detail_window window);

/* The least growth with which the ball would reach the origin. The pair's own growth only sets a scale. */
lob_detail_sample lob_detail_least_growth(const lob_detail_pair *pair, lob_detail_window window);

#endif
