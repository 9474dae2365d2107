/* Whether the world lets a shot through. */
#ifndef LOBI_WEAPON_LINE_OF_FIRE_H
#define LOBI_WEAPON_LINE_OF_FIRE_H

#include "../motion/world.h"
#include "shot_for_time.h"

/* One call's questions to the world. The next shot is first checked where the last one was blocked. */
typedef struct lobi_line_of_fire {
    lobi_probe probe;
    lob_world solids;         /* the world without the game's level */
    const lob_collider *self; /* or NULL */
    double arrival;           /* the weapon's */
    lobi_vec blocked_normal;  /* of what blocked the last shot, or zero */
    double blocked_at;        /* as a fraction of that shot's flight */
    bool by_level;            /* it was blocked by the game's level, and not by the ground or a solid */
} lobi_line_of_fire;

lobi_line_of_fire lobi_line_of_fire_in(const lob_world *world, const lob_weapon *weapon);

/* Both take the solver's latest trial. If the probe's status is no longer LOB_OK, the answer means nothing. */

/* Checks the whole of the true flight. */
bool lobi_is_shot_clear(lobi_line_of_fire *line, lobi_solver *solver, const lobi_trial *trial);

/* A quick look: only near where the last shot was blocked, and by the approximate flight. */
bool lobi_looks_clear(lobi_line_of_fire *line, lobi_solver *solver, const lobi_trial *trial);

#endif
