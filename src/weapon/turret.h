/* The first moment at which a turret can fire: the target is in range and within the limits, and the turret can have
 * turned there. Following the target is not enough, since it may come out of a forbidden sector on the far side, or
 * pass faster than the turret turns. */
#ifndef LOBI_WEAPON_TURRET_H
#define LOBI_WEAPON_TURRET_H

#include "arc_search.h"

typedef struct lobi_opening_moment {
    lobi_request request; /* its minimum wait is the opening's */
    lobi_angles angles;
} lobi_opening_moment;

#define LOBI_NO_OPENING ((lobi_opening_moment){.request.min_wait = LOBI_NEVER})

static inline bool lobi_is_opening(const lobi_opening_moment *opening)
{
    return opening->request.min_wait < LOBI_NEVER;
}

/* The time between a game's chances to fire; 0: it can at any time. */
static inline double lobi_firing_interval(const lobi_solver *solver)
{
    return solver->turret.frame > 0 ? solver->turret.frame : solver->ballistics.tick;
}

/* Finds the first opening, from the wait that `candidate` comes in with. It tries whole ticks, looks past moments at
 * which the shot is barred, and confirms an opening by the true flight.
 *
 * If only the turret's speed delays the shot, `candidate` goes out as that shot, with LOB_OK. If the turret cannot keep
 * up with the target, the opening's tick becomes request->min_wait, so that lobi_await_turret keeps to it. Otherwise
 * the candidate's status says what is in the way, and an opening may still be returned, to turn to. */
lobi_opening_moment lobi_first_opening(lobi_solver *solver, lobi_request *request, lobi_candidate *candidate);

/* The same search without the look ahead, to refit the wait after a small change. It moves `candidate` to the wait at
 * which the turret has just arrived, or has turned as far as its limits allow. */
void lobi_await_turret(lobi_solver *solver, const lobi_request *request, lobi_candidate *candidate);

/* For a turret that is at these angles after this wait. Negative if it is then too late for the opening. */
double lobi_time_to_spare(const lobi_turret *turret, const lobi_angles *angles, double wait,
                          const lobi_opening_moment *opening);

#endif
