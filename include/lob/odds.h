/* What a shot is likely to do, and which shot does the most damage. */
#ifndef LOB_ODDS_H
#define LOB_ODDS_H

#include "weapon.h"

/* A call with more targets than this is refused with LOB_BAD_ARGUMENT. */
#define LOB_ODDS_MAX_TARGETS 64

/* Someone to shoot at, who may not keep to the path that you expect. The path is kept on floors and out of walls, as in
 * lob_engage.
 *
 * With an uncertainty u, the chance that the target is within a distance r of its path after t seconds is 1 / (1 + (u
 * t^1.5 / r)^2.3). A target with gravity strays along its floor, and any other in all directions. No target strays
 * through a wall, or out of a 2D game's plane. Each strays independently of the others. */
typedef struct lob_target {
    lob_body body; /* the target keeps this course; used only if there are no legs */
    lob_shape shape;
    const lob_leg *legs; /* its path, such as a forecast; may be NULL */
    int32_t leg_count;
    /* Its median distance from its path after one second, as lob_forecast_uncertainty gives it; 0: it keeps to its
     * path. */
    float uncertainty;
    float worth; /* the value of a full hit on it; 0 means 1 */
} lob_target;

/* What a shot is likely to do. */
typedef struct lob_odds {
    lob_status status;
    float chance; /* from 0 to 1, that the shot or its blast touches any target */
    float damage; /* the expected damage, in full hits, each times its target's worth */
    float risk;   /* from 0 to 1, that the shot or its blast harms an ally, such as after a target has swerved */
} lob_odds;

/* Works out the hit chance, the expected damage and the risk of friendly fire for any shot. The same input always gives
 * the same odds.
 *
 * The shot does not bounce. It explodes on the first target, ally or surface that it strikes, or when its lifetime
 * ends. A target that it strikes takes a full hit. Any other in the blast takes 1 - falloff x d / blast of one, where d
 * is the distance from the explosion to that target's surface. With stops_blasts, a wall that hides a target's centre
 * shelters it.
 *
 * - `weapon`: the one that fires the shot. Its target_shape is not used.
 * - `shot`: from any call that aims, or from lob_scatter or lob_aim_along.
 * - `world`: may be NULL.
 *
 * LOB_OK: the odds were found, even if they are 0.
 * LOB_CUT_SHORT: the call's budget, which is that of lob_engage, ran out. There are no odds. */
LOB_API lob_odds lob_shot_odds(const lob_weapon *weapon, const lob_shot *shot, const lob_target *targets, int32_t count,
                               const lob_world *world);

/* The shot that lob_best_shot has chosen. */
typedef struct lob_choice {
    lob_solution solution; /* solution.shot.status is the status of the call */
    lob_odds odds;         /* of that shot */
    int32_t target;        /* the index of the target that it should harm most; -1 unless the status is LOB_OK */
    lob_leg aim;           /* the point, which may move, that it leads; pass this to lob_turret_step as the target */
} lob_choice;

/* Finds the shot with the most expected damage. It may aim at a body, at the feet of a player who may swerve, at the
 * floor beside one who hides round a corner, or into the middle of a group.
 *
 * If every target keeps to its path, the shot harms no ally. odds.risk tells what may happen otherwise.
 *
 * - `weapon`: its arc and its mount's limits are kept. Among shots that are about as good, lob takes the one that can
 *   be fired soonest, so a slow turret does not swing to and fro.
 * - `targets`: to find their feet, lob takes "down" from their gravity; or else from the shot's; or else from the
 * ground plane.
 * - `world`: may be NULL. The call makes at most LOB_ENGAGE_MAX_SWEEPS sweeps.
 *
 * LOB_OK: the result is the best shot that was found.
 * LOB_NONE: there are no targets.
 *
 * If no shot can do damage, the solution is that of lob_engage for the target of most worth, such as LOB_BLOCKED. */
LOB_API lob_choice lob_best_shot(const lob_weapon *weapon, const lob_target *targets, int32_t count,
                                 const lob_world *world);

#endif
