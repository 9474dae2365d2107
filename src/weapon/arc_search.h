/* Finds the time of flight that an arc asks for, and with it a candidate shot. The world plays no part yet. */
#ifndef LOBI_WEAPON_ARC_SEARCH_H
#define LOBI_WEAPON_ARC_SEARCH_H

#include "shot_for_time.h"

/* Which shot is wanted. */
typedef struct lobi_request {
    lob_arc arc;
    double value;    /* the arc's */
    int32_t skip;    /* for the low arc, how many of the first meetings to pass over; for the high arc, of the last */
    bool in_time;    /* a meeting after the lifetime is of no interest */
    double min_wait; /* for the mount, even if it needs less */
    /* Whatever the arc, it is the shot at full speed that is nearest to the one along `direction` with a flight of
     * `value`. */
    bool follows;
    lobi_vec direction;
} lobi_request;

/* arc_search.c: the complete search, for any arc but LOB_ARC_TIME. Returns whether the trial meets the target. If not,
 * it holds the best miss. */
bool lobi_search_arc(lobi_solver *solver, const lobi_request *request, lobi_trial *trial);

/* The time of flight after which the target is on its last leg, and no acceleration can still turn it or the shot
 * round. */
double lobi_settled_time(const lobi_solver *solver);

/* arc_newton.c: the quick search, for a low or high arc. `trial` is its first guess, if that has a flight. It fails
 * where it cannot be sure of the meeting: at the edge of range, or against a target that is nearly as fast as the shot.
 */
bool lobi_newton_arc(lobi_solver *solver, bool high, lobi_trial *trial);

/* For any dynamics: moves a trial's direction and flight to a shot at full speed that meets the target, if one is near.
 */
bool lobi_follow_shot(lobi_solver *solver, lobi_trial *trial);

/* ---- Candidates: candidate.c ---- */

typedef struct lobi_candidate {
    lob_status status; /* LOB_NONE: the target does not exist when the shot arrives, but will */
    lobi_trial trial;
    double wait;
    lobi_angles angles;
} lobi_candidate;

/* Solves the shot that leaves after `wait`, by the approximate flight, whether or not the turret can be there by then.
 * `candidate` is its first guess. It sets the solver's launch time. */
void lobi_solve_candidate(lobi_solver *solver, const lobi_request *request, double wait, lobi_candidate *candidate);

/* Goes back to an earlier candidate, and to its launch time. */
void lobi_restore_candidate(lobi_solver *solver, const lobi_candidate *kept, lobi_candidate *candidate);

/* One round of defect correction: flies the candidate truly, and adds the difference to the approximate flight. Returns
 * whether that changed, so that the candidate must be solved again. */
bool lobi_correct_model(lobi_solver *solver, const lobi_request *request, lobi_candidate *candidate);

/* For the candidate that the solver made last. */
lob_solution lobi_solution_of(lobi_solver *solver, const lobi_candidate *candidate);

/* For a search that failed. A mount is told to stay where it is. */
lob_solution lobi_no_solution(const lobi_solver *solver, lob_status status);

#endif
