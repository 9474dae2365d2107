/* What lob_notice and lob_steer have in common. */
#ifndef LOBI_DODGE_SENSES_H
#define LOBI_DODGE_SENSES_H

#include "../library.h"

/* A whole turn, however that was rounded. More is in degrees, no doubt. */
#define LOBI_WIDEST_VIEW 6.3f

/* The share of a frame that rounding a reaction time and a frame's length can leave over, in thousands of frames. */
#define LOBI_CRUMB LOBI_TINY(10)

/* Rounding never makes it a frame late: each step rounds down, and a crumb of a frame counts as nothing. */
static inline float lobi_count_down(float time, float dt)
{
    const double left = (double)time - (double)dt;
    return left > LOBI_CRUMB * (double)dt ? lobi_round_down(lobi_min(left, LOBI_FLOAT_MAX)) : 0;
}

#endif
