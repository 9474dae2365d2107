/* Shots that a force bends too much for the arc solvers to find, such as one round the far side of a planet. */
#ifndef LOBI_WEAPON_BENT_SHOTS_H
#define LOBI_WEAPON_BENT_SHOTS_H

#include "shot_search.h"

enum { LOBI_MAX_BENT_SHOTS = 6 }; /* each one may cost lob_engage an exact solve */

typedef struct lobi_bent_shots {
    lobi_seed_shot shots[LOBI_MAX_BENT_SHOTS]; /* near hits, the soonest first; each cost is a time of flight */
    int32_t count;
    lob_solution nearest; /* the shot that passed nearest; a negative status if the search failed */
} lobi_bent_shots;

/* Finds approximate shots for lob_engage to solve exactly. Subtracts the sweeps that it makes from `sweeps_left`. */
lobi_bent_shots lobi_find_bent_shots(const lob_weapon *weapon, lobi_path target, const lob_world *world,
                                     int32_t *sweeps_left);

#endif
