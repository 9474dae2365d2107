/* Asks the game's level about a leg, chord by chord. */
#ifndef LOBI_MOTION_SWEEP_H
#define LOBI_MOTION_SWEEP_H

#include "world.h"

/* A straight leg without end is asked about in chords that grow by this factor, so that a near wall gets a short one.
 */
#define LOBI_CHORD_GROWTH 64

/* The free share of the way, and the unit normal if that is below 1. After a failure, which the probe's status records,
 * every way is free. */
double lobi_sweep_chord(lobi_probe *probe, lobi_vec from, lobi_vec to, lobi_vec *normal);

/* A chord that points into a surface by a tiny angle runs along it: a float normal is no finer. */
static inline bool lobi_is_leaving(lobi_vec chord, lobi_vec normal)
{
    return lobi_dot(chord, normal) >= -16 * LOBI_FLOAT_SLACK * lobi_size(chord);
}

/* lobi_first_surface for the level alone. */
lobi_surface lobi_sweep_leg(lobi_probe *probe, const lobi_leg *leg);

/* How far above a supporting surface the level is asked, so that the game's rounding does not answer with that one. */
static inline double lobi_support_lift(const lobi_probe *probe, lobi_vec position)
{
    return lobi_max(lobi_tolerance(probe->tolerance, position, probe->way) / 4, 2 * lobi_skin(position, probe->way));
}

#endif
