/* The step that every contact search takes: to the first root of a parabola that lies below the gap, so that
 * no contact is passed. Not API. */
#ifndef LOBI_STEP_H
#define LOBI_STEP_H

#include "vector.h"

/* A search that runs out of steps reports contact, which is the safe mistake. */
#define LOBI_STEP_CAP 128

/* Contact is a gap within this share of the scene's size: far above rounding, far below a float. */
#define LOBI_SKIN LOBI_TINY(40)

/* This share of a squared speed, taken off a parabola's quadratic term, outweighs the rounding of its discriminant. */
#define LOBI_GUARD LOBI_TINY(49)

/* A chase is followed for about 2^24 * distance / (sum of the speeds). This is the square of that, inverted. */
#define LOBI_CHASE LOBI_TINY(47)

/* The tests count steps through this. */
#ifdef LOBI_COUNT_STEPS
void lobi_note_step(int32_t step);
#else
LOBI_INLINE void lobi_note_step(int32_t step) { (void)step; }
#endif

/* How far past a step the next one looks: twice as far, and ever more while steps use all their span, so that a few
 * cross the whole range of floats. */
LOBI_INLINE double lobi_widening(double before, double step, double span) { return step == span ? 2 * before : 2; }

typedef struct lobi_root {
    double at;        /* LOBI_NEVER if there is none */
    double steepness; /* half the parabola's rate of descent there */
} lobi_root;

/* The first x >= 0 with value + 2 slope x + quadratic x^2 = 0, for value > 0, by whichever form does not cancel. */
LOBI_INLINE lobi_root lobi_first_root(double value, double slope, double quadratic)
{
    const double discriminant = slope * slope - quadratic * value;
    lobi_root root = {LOBI_NEVER, 0};
    if (discriminant >= 0 && lobi_min(slope, quadratic) < 0) {
        root.steepness = lobi_sqrt(discriminant);
        const double sum = root.steepness + fabs(slope);
        root.at = slope < 0 ? value / sum : sum / -quadratic;
    }
    return root;
}

/* When a point, now outside, enters a sphere about the origin that grows at a steady rate:
 * |offset + velocity t|^2 = (radius + growth t)^2. A chase that only rounding would end never does. */
LOBI_INLINE double lobi_straight_meeting(lobi_vec offset, lobi_vec velocity, double radius, double growth)
{
    const double distance2 = lobi_square(offset);
    const double speed2 = lobi_square(velocity);
    const double time = lobi_first_root(distance2 - radius * radius, lobi_dot(offset, velocity) - radius * growth,
                                        speed2 * (1 - LOBI_GUARD) - growth * growth)
                            .at;
    const bool in_sight = time <= LOBI_FLOAT_MAX && time * time * (speed2 + growth * growth) * LOBI_CHASE <= distance2;
    return in_sight ? time : LOBI_NEVER;
}

#endif
