/* The game's sweep casts only along straight lines, so a curved leg is swept as a series of chords. A chord's sag is
 * its greatest distance from the curve. */
#ifndef LOBI_MOTION_SWEEP_H
#define LOBI_MOTION_SWEEP_H

#include "probe.h"

/* Calls the game's sweep once. Returns the free fraction, and writes the unit normal if that is below 1. After a
 * failure, which the probe's status records, it always returns 1. */
double lobi_sweep_chord(lobi_probe *probe, lobi_vec from, lobi_vec to, lobi_vec *normal);

/* Returns whether a chord points away from a surface or along it, to within the precision of a float normal. */
static inline bool lobi_is_leaving(lobi_vec chord, lobi_vec normal)
{
    return lobi_dot(chord, normal) >= -16 * LOBI_FLOAT_SLACK * lobi_l1_norm(chord);
}

/* Measures probe->standoff at a contact, unless it is already known. The result is at most 3 times `limit`. */
void lobi_measure_standoff(lobi_probe *probe, lobi_vec point, lobi_vec normal, double limit);

/* How to sweep a leg. A surface that a chord starts on and leaves would hide all that lies beyond it, so the chord is
 * lifted off that surface and swept again. */
typedef struct lobi_sweep_style {
    /* The greatest sag allowed. If positive, the first hit is returned unrefined, which is conservative if the probe's
     * radius includes the sag. If 0, chords sag by the probe's tolerance, and a hit is refined. */
    double sag;
    double first_lift, max_lift; /* the smallest lift off a surface, and the limit on the total lift */
    double overshoot;            /* extends each chord horizontally; shots use their own overshoot */
    lobi_vec up;
} lobi_sweep_style;

#define LOBI_EXACT_SWEEP ((lobi_sweep_style){.max_lift = LOBI_NEVER})

/* Returns where the leg first hits the level. On a hit, `times` gets the start and end of the chord that hit. */
lobi_surface lobi_sweep_leg(lobi_probe *probe, const lobi_leg *leg, const lobi_sweep_style *style, lobi_window *times);

/* Returns how far above a supporting surface to sweep, so that the game's rounding does not report that surface. */
static inline double lobi_support_lift(const lobi_probe *probe, lobi_vec position)
{
    const double rounding = lobi_max(2 * lobi_skin(position, probe->travelled), probe->standoff);
    return lobi_max(lobi_tolerance(probe->tolerance, position, probe->travelled) / 4, rounding);
}

#endif
