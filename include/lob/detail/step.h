/* The step of the contact search, which is conservative advancement. Each step goes to the first root of a parabola
 * that lies below the gap between the two shapes, so it never passes a contact. Not API. */
#ifndef LOBI_STEP_H
#define LOBI_STEP_H

#include "vector.h"

/* A search that runs out of steps reports contact, which is the safe mistake. */
#define LOBI_STEP_CAP 128

/* A gap under this fraction of the scene's size is a contact: far above a double's rounding, far below a float's. */
#define LOBI_SKIN LOBI_TINY(40)

/* This fraction of a squared speed is taken off a parabola's quadratic term, so that rounding cannot hide a root. */
#define LOBI_ROOT_GUARD LOBI_TINY(49)

/* When a shot and its target have nearly equal speeds, rounding alone can produce a very late meeting. So a meeting is
 * ignored if (distance / (time * speed))^2 is below this, which is after about 2^24 * distance / speed. */
#define LOBI_CHASE_CUTOFF LOBI_TINY(47)

/* A hook through which the tests count the steps of a search. */
#ifdef LOBI_COUNT_STEPS
void lobi_note_step(int32_t step);
#else
LOBI_INLINE void lobi_note_step(int32_t step) { (void)step; }
#endif

/* The search's `span` is how far ahead its bounds must hold. Returns the next span as a multiple of the last step: 2,
 * but doubled each time a step uses its whole span, so that a few steps can cross the whole range of floats. */
LOBI_INLINE double lobi_span_factor(double last, double step, double span) { return step == span ? 2 * last : 2; }

typedef struct lobi_root {
    double at;        /* LOBI_NEVER if there is none */
    double steepness; /* half of the parabola's downward slope at the root */
} lobi_root;

/* Returns the first x >= 0 with value + 2 slope x + quadratic x^2 = 0, for value > 0, avoiding cancellation. */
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

/* Returns when a point enters a growing sphere about the origin: |offset + velocity t| = radius + growth t. The point
 * must start outside. Returns LOBI_NEVER if it never enters, or so late that only rounding could be the cause. */
LOBI_INLINE double lobi_straight_meeting(lobi_vec offset, lobi_vec velocity, double radius, double growth)
{
    const double distance2 = lobi_length2(offset);
    const double speed2 = lobi_length2(velocity);
    const double time = lobi_first_root(distance2 - radius * radius, lobi_dot(offset, velocity) - radius * growth,
                                        speed2 * (1 - LOBI_ROOT_GUARD) - growth * growth)
                            .at;
    const bool counts =
        time <= LOBI_FLOAT_MAX && time * time * (speed2 + growth * growth) * LOBI_CHASE_CUTOFF <= distance2;
    return counts ? time : LOBI_NEVER;
}

#endif
