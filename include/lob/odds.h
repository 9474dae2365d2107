/* What a shot is likely to do, and which shot does the most damage. */
#ifndef LOB_ODDS_H
#define LOB_ODDS_H

#include "weapon.h"

/* A call with more targets than this is refused with LOB_BAD_ARGUMENT. */
#define LOB_ODDS_MAX_TARGETS 64

/* Someone to shoot at. Its path is kept in the world, as lob_engage keeps a target's.
 *
 * With an uncertainty u, the chance that it is within r of its path after t seconds is 1 / (1 + (u t^1.5 / r)^2.3). So
 * u is the median error after one second. A target with gravity strays along its floor, and any other in all
 * directions. None strays through a wall, or out of the world's plane. Targets stray independently. */
typedef struct lob_target {
    lob_body body; /* read if there are no legs: the target keeps this course */
    lob_shape shape;
    const lob_leg *legs; /* its path, such as a forecast; may be NULL */
    int32_t leg_count;
    float uncertainty; /* see lob_forecast_uncertainty; 0: it keeps to its path */
    float worth;       /* of a full hit on it; 0: 1. Leave out a target that is worth nothing */
} lob_target;

typedef struct lob_odds {
    lob_status status;
    float chance; /* that the shot or its blast touches any target */
    float damage; /* expected: the sum over the targets of worth x the fraction of a full hit */
    float risk;   /* the chance that it harms one of the world's allies, or the shooter. A shot that misses flies on */
} lob_odds;

/* Rates any shot: an aimed one, a scattered one, or one along a fixed gun's barrel.
 *
 * The shot flies by the weapon's launcher and dynamics, and does not bounce. It ends at the first target, ally or
 * surface that it strikes, or with its lifetime. Its blast goes off there. The target that it strikes takes a full hit.
 * Any other in the blast loses weapon.falloff x its surface's distance from the burst / the blast's radius. With the
 * world's stops_blasts, a wall that hides its centre shelters it.
 *
 * weapon.target_shape is not read, and `world` may be NULL. The same input always gives the same odds.
 *
 * LOB_OK: the odds, even if they are nil.
 * LOB_CUT_SHORT: it ran out of lob_engage's sweeps or steps, and holds no odds. */
LOB_API lob_odds lob_shot_odds(const lob_weapon *weapon, const lob_shot *shot, const lob_target *targets, int32_t count,
                               const lob_world *world);

typedef struct lob_choice {
    lob_solution solution; /* its shot's status is the call's */
    lob_odds odds;         /* of that shot */
    int32_t target;        /* the index of the one that it should harm most; -1: none */
    lob_leg aim;           /* the point that it aims at; pass this to lob_turret_step as the target */
} lob_choice;

/* Finds the shot with the most expected damage. It may aim at a body, at the floor under a player who may swerve, at
 * the floor beside one who hides round a corner, or between the members of a group. "Under" goes by the target's
 * gravity, or else the launcher's, or else the ground.
 *
 * It keeps the launcher's arc and the mount's limits. Of shots that are about as good, it takes the one that can be
 * fired soonest, so a slow turret that asks every frame does not swing to and fro. A shot that goes as planned harms no
 * ally; odds.risk tells what a miss may do. It makes no more sweeps than lob_engage may.
 *
 * LOB_OK: the best shot found.
 * LOB_NONE: there are no targets.
 * If no shot can do damage, the solution is lob_engage's for the target of most worth, such as LOB_BLOCKED. */
LOB_API lob_choice lob_best_shot(const lob_weapon *weapon, const lob_target *targets, int32_t count,
                                 const lob_world *world);

#endif
