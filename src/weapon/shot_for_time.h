/* Each time of flight has one shot that meets the target. That shot is a *trial*, and every arc, limit and obstacle is
 * a test on trials.
 *
 * The unknown is the trial's `aim`: the point that the muzzle velocity alone would carry the shot to in that time. It
 * gives both the direction and the speed. If the launcher lacks that speed, the shot is flown at full speed and its end
 * is then moved along the barrel's direction by the `shortfall`. So every aim has a shot, and Newton's method needs no
 * bounds. A full-speed arc is a trial whose shortfall is zero. */
#ifndef LOBI_WEAPON_SHOT_FOR_TIME_H
#define LOBI_WEAPON_SHOT_FOR_TIME_H

#include "../aim/arcs.h"
#include "../motion/path.h"
#include "flight.h"
#include "mount.h"

/* A shot that misses by at most this fraction of the trial's size has met its target. It is a float's precision. */
#define LOBI_AIM_PRECISION LOBI_TINY(23)

/* A full-speed trial with a shortfall cannot hit, so its aim is refined only to this fraction of the shortfall. */
#define LOBI_ROUGH_MISS (1.0 / 256)

/* One call's weapon and target, the current launch time, and the guesses that each trial leaves for the next. */
typedef struct lobi_solver {
    const lob_weapon *weapon;
    lobi_path path;  /* the target's */
    lobi_vec offset; /* from the target's centre to the point that is aimed at */
    lobi_ballistics ballistics;
    lobi_turret turret;
    double launch_time;   /* from now; lobi_set_wait sets it */
    lobi_vec pivot;       /* in the world, at the launch time */
    lobi_vec aim_bias;    /* lobi_guess_aim's last error, divided by flight^2; it corrects the next guess */
    lobi_matrix jacobian; /* the last trial's */
    double precision;     /* of the request that is being solved, as a fraction of the trial's size */
    bool may_meet_often;  /* lobi_newton_arc has not ruled out hits besides the low and the high arc */
} lobi_solver;

/* What speed a trial may take, and what counts as meeting the target. */
typedef enum lobi_throttle {
    LOBI_UP_TO_FULL_SPEED, /* a trial meets the target if it has no shortfall */
    LOBI_FULL_SPEED,       /* the shortfall must be zero; trials far from that are solved only roughly */
    LOBI_ANY_SPEED         /* the launcher's speed is ignored */
} lobi_throttle;

static inline lobi_throttle lobi_throttle_of(lob_arc arc)
{
    return lobi_chooses_speed(arc) ? LOBI_UP_TO_FULL_SPEED : LOBI_FULL_SPEED;
}

/* The target at the end of a flight. Before or after its legs it does not exist, and stands at their nearest end. */
typedef struct lobi_target_state {
    lobi_vec position; /* from the pivot */
    lobi_vec velocity;
    int32_t leg;
    bool exists;
} lobi_target_state;

typedef struct lobi_trial {
    double flight; /* the time of flight */
    lobi_target_state target;
    double size; /* about the distance that the shot covers; tolerances are fractions of it */
    lobi_vec aim;
    lobi_pose pose;
    double unit_reach; /* how far one unit of muzzle speed carries the shot in this time */
    double speed;
    double shortfall;     /* a distance; negative if there is speed to spare */
    lobi_vec miss;        /* from the shot's end, moved on by any shortfall, to the target */
    lobi_vec velocity;    /* the shot's, at the end of the flight */
    lobi_matrix jacobian; /* of the shot's end, with respect to the aim */
} lobi_trial;

/* The weapon and target must have been checked, and must outlive the solver. `frame_time` is as in lobi_turret. */
void lobi_prepare_solver(const lob_weapon *weapon, lobi_path target, double frame_time, lobi_solver *solver);

/* Sets the launch time to the launcher's delay plus `wait`, and moves the pivot and the hull to that time. */
void lobi_set_wait(lobi_solver *solver, double wait);

/* Returns the launch for lob_aim's closed forms. They aim at the target's centre, so the pivot is moved by -offset. */
static inline lobi_launch lobi_closed_form_launch(const lobi_solver *solver)
{
    lobi_launch launch = solver->ballistics.launch;
    launch.delay = solver->launch_time;
    launch.drift.position = lobi_sub(solver->pivot, solver->offset);
    return launch;
}

/* False if the shot has no time to move: a beam, or a shot at a target inside the barrel. */
static inline bool lobi_has_flight(const lobi_trial *trial) { return trial->unit_reach > LOBI_MIN_LENGTH; }

lobi_target_state lobi_target_at(const lobi_solver *solver, double flight);

/* Starts a trial: sets its flight, target, size and unit_reach. */
void lobi_start_trial(const lobi_solver *solver, double flight, lobi_trial *trial);

/* Returns a first guess at the aim of a started trial. Without dynamics, the guess is exact. */
lobi_vec lobi_guess_aim(const lobi_solver *solver, const lobi_trial *trial);

/* Fires a started trial at its aim, at whatever speed that takes, and sets its other fields. */
void lobi_fire_trial(lobi_solver *solver, lobi_trial *trial);

/* Starts and solves the trial for a time of flight, which may be 0. */
void lobi_solve_trial(lobi_solver *solver, lobi_throttle throttle, double flight, lobi_trial *trial);

/* Whether the trial's shot meets the target, at a speed that the throttle allows. */
bool lobi_meets(const lobi_solver *solver, const lobi_trial *trial, lobi_throttle throttle);

/* Returns where the shot leaves, relative to the pivot. For a target inside the barrel, that is at the target. */
static inline lobi_vec lobi_muzzle(const lobi_solver *solver, const lobi_trial *trial)
{
    const double barrel = solver->ballistics.launch.barrel;
    return lobi_add_scaled(trial->pose.start, trial->pose.direction,
                           trial->flight > 0 ? barrel : lobi_min(barrel, trial->pose.range));
}

#endif
