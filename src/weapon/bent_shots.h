/* Shots that no arc leads to, such as the long way round a planet. */
#ifndef LOBI_WEAPON_BENT_SHOTS_H
#define LOBI_WEAPON_BENT_SHOTS_H

#include "range.h"

enum { LOBI_MAX_BENT_SHOTS = 6 };

typedef struct lobi_bent_shots {
    lobi_lead shots[LOBI_MAX_BENT_SHOTS]; /* that about hit, the soonest first; the cost is the time of flight */
    int32_t count;
    lob_solution nearest; /* the best miss */
} lobi_bent_shots;

/* It spends from `sweeps_left`. */
lobi_bent_shots lobi_find_bent_shots(const lob_weapon *weapon, lobi_path target, const lob_world *world,
                                     int32_t *sweeps_left);

#endif
