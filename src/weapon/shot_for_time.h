/* Each time of flight has one shot that meets the target. That shot is a trial, and every arc, limit and obstacle is a
 * test on trials.
 *
 * The unknown is the trial's `aim`: the point that the muzzle velocity alone would carry the shot to in that time. It
 * gives both the direction and the speed. If that speed is more than the launcher has, the shot is flown at full speed
 * and then imagined to go on along the barrel by the `shortfall`. So every aim has a shot, and Newton's method needs no
 * bounds. A full-speed arc is a trial whose shortfall is zero. */
#ifndef LOBI_WEAPON_SHOT_FOR_TIME_H
#define LOBI_WEAPON_SHOT_FOR_TIME_H

#include "../aim/arcs.h"
#include "../motion/path.h"
#include "flight.h"
#include "mount.h"

/* A shot that misses by this fraction of the scene's size has met its target. */
#define LOBI_AIM_PRECISION LOBI_TINY(23)

/* A trial at full speed that cannot meet its target is solved only to this fraction of its shortfall. */
#define LOBI_ROUGH_MISS (1.0 / 256)

/* One call's weapon and target, and what its searches hand on to each other. */
typedef struct lobi_solver {
    const lob_weapon *weapon;
    lobi_path path;  /* the target's */
    lobi_vec offset; /* from its centre to the point that is aimed at */
    lobi_ballistics ballistics;
    lobi_turret turret;
    double launch_time;   /* from now */
    lobi_vec pivot;       /* then */
    lobi_vec aim_bias;    /* by how much the last first guess was off, per squared time of flight; added to the next */
    lobi_matrix jacobian; /* the last trial's */
    double precision;     /* as a fraction of the scene's size */
    bool may_meet_often;  /* an arc was not found the quick way, so there may be more than two meetings */
} lobi_solver;

/* What speed a trial may take, and what counts as meeting the target. */
typedef enum lobi_throttle {
    LOBI_UP_TO_FULL_SPEED, /* it meets if it has no shortfall */
    LOBI_FULL_SPEED,       /* it meets only with no speed to spare either, and far from that it is solved roughly */
    LOBI_ANY_SPEED         /* the launcher's speed is ignored */
} lobi_throttle;

static inline lobi_throttle lobi_throttle_of(lob_arc arc)
{
    return lobi_chooses_speed(arc) ? LOBI_UP_TO_FULL_SPEED : LOBI_FULL_SPEED;
}

/* The target at the end of a flight. Outside its legs, it stands where it was last or will be first. */
typedef struct lobi_target_state {
    lobi_vec position; /* from the pivot */
    lobi_vec velocity;
    int32_t leg;
    bool exists;
} lobi_target_state;

typedef struct lobi_trial {
    double flight;
    lobi_target_state target;
    double size; /* of the scene: about the distance that the shot covers */
    lobi_vec aim;
    lobi_pose pose;
    double lever; /* how far one unit of muzzle speed carries the shot in this time */
    double speed;
    double shortfall; /* negative if there is speed to spare */
    lobi_vec miss;    /* from the shot, carried on, to the target */
    lobi_vec velocity;
    lobi_matrix jacobian; /* of the shot's position, by the aim */
} lobi_trial;

/* For a checked weapon and target, which it borrows. */
void lobi_prepare_solver(const lob_weapon *weapon, const lob_leg *target, int32_t count, lobi_solver *solver);

void lobi_set_launch_time(lobi_solver *solver, double time);

/* The launcher at that time, for the closed forms. */
static inline lobi_launch lobi_launch_then(const lobi_solver *solver)
{
    lobi_launch launch = solver->ballistics.launch;
    launch.delay = solver->launch_time;
    launch.drift.position = lobi_sub(solver->pivot, solver->offset);
    return launch;
}

lobi_target_state lobi_target_at(const lobi_solver *solver, double flight);

/* Sets a trial's flight, target, size and lever. */
void lobi_start_trial(const lobi_solver *solver, double flight, lobi_trial *trial);

/* For a started trial: exact without dynamics. */
lobi_vec lobi_guess_aim(const lobi_solver *solver, const lobi_trial *trial);

/* Fires a started trial at its aim, and sets all the rest. */
void lobi_fire_trial(lobi_solver *solver, lobi_throttle throttle, lobi_trial *trial);

/* The trial for a time of flight, which may be 0. */
void lobi_solve_trial(lobi_solver *solver, lobi_throttle throttle, double flight, lobi_trial *trial);

/* Whether the trial's shot, as it is, meets the target. */
bool lobi_meets(const lobi_solver *solver, const lobi_trial *trial, lobi_throttle throttle);

/* From the pivot to where the shot leaves. A target inside the barrel is met there. */
static inline lobi_vec lobi_muzzle(const lobi_solver *solver, const lobi_trial *trial)
{
    const double barrel = solver->ballistics.launch.barrel;
    return lobi_add_scaled(trial->pose.start, trial->pose.direction,
                           trial->flight > 0 ? barrel : lobi_min(barrel, trial->pose.range));
}

#endif
