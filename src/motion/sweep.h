/* The game's level answers only about straight lines, so a curved leg is swept as a row of chords. */
#ifndef LOBI_MOTION_SWEEP_H
#define LOBI_MOTION_SWEEP_H

#include "probe.h"

/* One call of the game's sweep. Returns the fraction that is free, and writes the unit normal if that is below 1. After
 * a failure, which the probe's status records, everything is free. */
double lobi_sweep_chord(lobi_probe *probe, lobi_vec from, lobi_vec to, lobi_vec *normal);

/* A chord that points into a surface by a tiny angle runs along it: a float normal is no finer. */
static inline bool lobi_is_leaving(lobi_vec chord, lobi_vec normal)
{
    return lobi_dot(chord, normal) >= -16 * LOBI_FLOAT_SLACK * lobi_size(chord);
}

/* Learns the probe's standoff at a contact, unless it is known. It is at most a few times `most`. */
void lobi_measure_standoff(lobi_probe *probe, lobi_vec point, lobi_vec normal, double most);

/* How to sweep a leg. A surface that a chord starts on and leaves would hide all that lies beyond it, so the chord is
 * lifted off that surface and swept again. */
typedef struct lobi_sweep_style {
    /* How far a chord may stray from the leg. The first chord that hits is then the answer, which is conservative if
     * the probe's radius includes the sag. 0 is exact: the probe's tolerance is the sag, and a hit is refined. */
    double sag;
    double first_lift, max_lift;
    double overshoot; /* each chord is made longer by this, but not along `up` */
    lobi_vec up;
} lobi_sweep_style;

#define LOBI_EXACT_SWEEP ((lobi_sweep_style){.max_lift = LOBI_NEVER})

/* Where the leg first meets the level. If it does, `times` gets the start and end of the chord that hit. */
lobi_surface lobi_sweep_leg(lobi_probe *probe, const lobi_leg *leg, const lobi_sweep_style *style, lobi_window *times);

/* How far above a supporting surface the level is asked, so that the game's rounding does not answer with that one. */
static inline double lobi_support_lift(const lobi_probe *probe, lobi_vec position)
{
    const double rounding = lobi_max(2 * lobi_skin(position, probe->travelled), probe->standoff);
    return lobi_max(lobi_tolerance(probe->tolerance, position, probe->travelled) / 4, rounding);
}

#endif
