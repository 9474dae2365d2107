/* The step that every contact search takes: to the first root of a parabola that lies below the gap, so that
 * no contact is passed. Not API. */
#ifndef LOB_DETAIL_STEP_H
#define LOB_DETAIL_STEP_H

#include "vector.h"

/* A search that runs out of steps reports contact, which is the safe mistake. */
#define LOB_DETAIL_STEP_CAP 128

/* Contact is a gap within this share of the scene's size: far above rounding, far below a float. */
#define LOB_DETAIL_SKIN LOB_DETAIL_TINY(40)

/* This share of a squared speed, taken off a parabola's curve, outweighs the rounding of its discriminant. */
#define LOB_DETAIL_GUARD LOB_DETAIL_TINY(49)

/* A chase is followed for about 2^24 * distance / (sum of the speeds). This is the square of that, inverted. */
#define LOB_DETAIL_CHASE LOB_DETAIL_TINY(47)

/* The tests count steps through this. */
#ifdef LOB_DETAIL_COUNT_STEPS
void lob_detail_note_step(int32_t step);
#else
LOB_DETAIL_INLINE void lob_detail_note_step(int32_t step) { (void)step; }
#endif

/* How far past a step the next one looks: twice as far, and ever more while steps use all their span, so that a few
 * cross the whole range of floats. */
LOB_DETAIL_INLINE double lob_detail_widening(double before, double step, double span)
{
    return step == span ? 2 * before : 2;
}

typedef struct lob_detail_root {
    double at;        /* LOB_DETAIL_NEVER if there is none */
    double steepness; /* half the parabola's rate of descent there */
} lob_detail_root;

/* The first x >= 0 with value + 2 slope x + curve x^2 = 0, for value > 0, by whichever form does not cancel. */
LOB_DETAIL_INLINE lob_detail_root lob_detail_first_root(double value, double slope, double curve)
{
    const double discriminant = slope * slope - curve * value;
    lob_detail_root root = {LOB_DETAIL_NEVER, 0};
    if (discriminant >= 0 && lob_detail_min(slope, curve) < 0) {
        root.steepness = lob_detail_sqrt(discriminant);
        const double sum = root.steepness + fabs(slope);
        root.at = slope < 0 ? value / sum : sum / -curve;
    }
    return root;
}

/* When a point, now outside, enters a sphere about the origin that grows at a steady rate:
 * |offset + velocity t|^2 = (radius + growth t)^2. A chase that only rounding would end never does. */
LOB_DETAIL_INLINE double lob_detail_straight_meeting(lob_detail_vec offset, lob_detail_vec velocity, double radius,
                                                     double growth)
{
    const double distance2 = lob_detail_square(offset);
    const double speed2 = lob_detail_square(velocity);
    const double time =
        lob_detail_first_root(distance2 - radius * radius, lob_detail_dot(offset, velocity) - radius * growth,
                              speed2 * (1 - LOB_DETAIL_GUARD) - growth * growth)
            .at;
    const bool in_sight =
        time <= LOB_DETAIL_FLOAT_MAX && time * time * (speed2 + growth * growth) * LOB_DETAIL_CHASE <= distance2;
    return in_sight ? time : LOB_DETAIL_NEVER;
}

#endif
