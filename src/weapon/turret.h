/* Finds the *opening*: the first moment at which the target is in range and within the limits, and the turret can have
 * turned to it. Following the target is not enough, since the target may come out of a forbidden sector on the far
 * side, or pass faster than the turret turns. */
#ifndef LOBI_WEAPON_TURRET_H
#define LOBI_WEAPON_TURRET_H

#include "arc_search.h"

typedef struct lobi_turret_opening {
    lobi_request request; /* its min_wait is the wait until the opening */
    lobi_angles angles;
} lobi_turret_opening;

#define LOBI_NO_OPENING ((lobi_turret_opening){.request.min_wait = LOBI_NEVER})

static inline bool lobi_is_opening(const lobi_turret_opening *opening)
{
    return opening->request.min_wait < LOBI_NEVER;
}

/* Returns the time between the game's chances to fire, or 0 if it can fire at any time. */
static inline double lobi_firing_interval(const lobi_solver *solver)
{
    return solver->turret.frame_time > 0 ? solver->turret.frame_time : solver->ballistics.tick;
}

/* Returns the first opening from the candidate's wait on, or LOBI_NO_OPENING. It tries whole ticks, looks past moments
 * at which the shot is out of range or past the limits, and confirms an opening by the true flight.
 *
 * If the turret only needs time to turn, `candidate` becomes the shot after that turn, with LOB_OK. If it cannot then
 * track the target until the next tick, the shot is moved to that tick, and so is request->min_wait. If anything else
 * prevents the shot, the candidate's status says what; an opening may still be returned for the turret to turn to. */
lobi_turret_opening lobi_first_opening(lobi_solver *solver, lobi_request *request, lobi_candidate *candidate);

/* lobi_first_opening without the look ahead, to refit the wait after a small change. It moves `candidate` to the wait
 * at which the turret has just arrived, or has turned as far as its limits allow. */
void lobi_await_turret(lobi_solver *solver, const lobi_request *request, lobi_candidate *candidate);

/* Returns how early the turret reaches the opening if it starts turning from `angles` after `wait`. Negative: late. */
double lobi_time_to_spare(const lobi_turret *turret, const lobi_angles *angles, double wait,
                          const lobi_turret_opening *opening);

#endif
