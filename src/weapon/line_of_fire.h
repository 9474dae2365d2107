/* Whether the world lets a shot through. */
#ifndef LOBI_WEAPON_LINE_OF_FIRE_H
#define LOBI_WEAPON_LINE_OF_FIRE_H

#include "../motion/world.h"
#include "shot_for_time.h"

/* One call's line-of-fire checks. Each remembers where the shot was blocked, since the next is first checked there. */
typedef struct lobi_line_of_fire {
    lobi_probe probe;
    lob_world solids;         /* the world without the game's level */
    const lob_collider *self; /* the ally that is shooting, or NULL */
    double arrival;           /* as lob_weapon's */
    lobi_vec blocked_normal;  /* of what blocked the last shot, or zero */
    double blocked_at;        /* as a fraction of that shot's flight */
    bool blocked_by_level;    /* the game's level blocked that shot, and not the ground or a solid */
} lobi_line_of_fire;

/* The checks may make `sweeps` sweeps in all, and charge their steps to the solver. */
lobi_line_of_fire lobi_line_of_fire_in(const lob_world *world, lobi_solver *solver, int32_t sweeps);

/* Checks the whole true flight of the solver's latest trial. The answer is void unless the probe's status is LOB_OK. */
bool lobi_is_shot_clear(lobi_line_of_fire *line, lobi_solver *solver, const lobi_trial *trial);

/* A quick lobi_is_shot_clear: by the approximate flight, only near where the last shot was blocked, without allies. */
bool lobi_looks_clear(lobi_line_of_fire *line, lobi_solver *solver, const lobi_trial *trial);

#endif
