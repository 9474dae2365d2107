/* Finds the *meeting* (a time of flight that hits) that an arc asks for, and its shot. Obstacles play no part yet. */
#ifndef LOBI_WEAPON_ARC_SEARCH_H
#define LOBI_WEAPON_ARC_SEARCH_H

#include "shot_for_time.h"

/* Which shot is wanted. */
typedef struct lobi_request {
    lob_arc arc;
    double value;         /* as lob_launcher's arc_value */
    int32_t skip;         /* how many meetings to skip: the first ones for the low arc, the last for the high */
    bool within_lifetime; /* do not search for meetings after the shot's lifetime */
    bool is_rough;        /* solve only precisely enough to tell whether the shot is worth a closer look */
    double min_wait;      /* wait at least this long, even if the turret needs less */
    bool from_guess;      /* ignore the arc: find the full-speed shot near `direction`, with a flight near `value` */
    lobi_vec direction;
} lobi_request;

/* arc_search.c: the complete search, for any arc but LOB_ARC_TIME. `trial` is the first guess, if its flight is not 0.
 * Returns whether the trial meets the target. If not, the trial holds the best miss. */
bool lobi_search_arc(lobi_solver *solver, const lobi_request *request, lobi_trial *trial);

/* Returns the time of flight before which a search must not give up, as the target may yet turn back. By then it is on
 * its last leg, and the accelerations have had time to reverse its velocity and the shot's inherited one. */
double lobi_settled_time(const lobi_solver *solver);

/* arc_newton.c: the quick search, for a low or high arc. `trial` is the first guess, if its flight is not 0. Returns
 * false where it cannot be sure: at the edge of range, or against a target that is nearly as fast as the shot. */
bool lobi_newton_arc(lobi_solver *solver, bool high, lobi_trial *trial);

/* Moves a trial's direction and flight to a nearby full-speed shot that meets the target. Returns whether it did. */
bool lobi_newton_from_guess(lobi_solver *solver, lobi_trial *trial);

/* ---- Candidates: candidate.c ---- */

/* A solved trial, with the wait before it is fired and the turret's angles for it. */
typedef struct lobi_candidate {
    lob_status status; /* LOB_NONE: the target does not exist yet when the shot arrives */
    lobi_trial trial;
    double wait;
    lobi_angles angles;
} lobi_candidate;

/* Solves the shot that leaves after `wait`, by the approximate flight, whether or not the turret can turn in time.
 * `candidate` comes in as the first guess. It sets the solver's launch time and precision. */
void lobi_solve_candidate(lobi_solver *solver, const lobi_request *request, double wait, lobi_candidate *candidate);

/* lobi_solve_candidate at the request's min_wait, with no first guess and none of the earlier corrections. */
void lobi_solve_from_scratch(lobi_solver *solver, const lobi_request *request, lobi_candidate *result);

/* One round of defect correction: computes the candidate's true flight, and adds the difference to the approximate
 * flight. Returns whether the approximate flight changed, so that the candidate must be solved again. */
bool lobi_correct_model(lobi_solver *solver, const lobi_request *request, lobi_candidate *candidate);

/* Returns the public form of a candidate. The solver must still be at that candidate's launch time. */
lob_solution lobi_solution_of(lobi_solver *solver, const lobi_candidate *candidate);

/* Returns a solution without a shot, which tells the turret to stay where it is. */
lob_solution lobi_no_solution(const lobi_solver *solver, lob_status status);

#endif
