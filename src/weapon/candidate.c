/* Solves the shot that leaves after a given wait, and gives it a status. It tries the closed forms, then Newton's
 * method, then the complete search, and takes the first answer that is sure. */
#include "arc_search.h"

#include "../aim/closed_form.h"

/* A shot that is short or late by more than this fraction is not corrected: the approximate flight errs by less. */
#define HOPELESS_FRACTION (1.0 / 8)

/* The precision of a rough request. A coarser one is quicker, but misjudges more shots that pass near an edge. */
#define ROUGH_AIM_PRECISION LOBI_TINY(13)

/* Whether the target's path suits the closed forms. They need legs without gaps from now on, and with `for_ever`
 * without an end. They also extend each leg back to the launch, which under drag soon loses precision. */
static bool suits_closed_form(const lobi_solver *solver, bool for_ever)
{
    double until = 0;
    for (int32_t i = 0; i < solver->path.count; ++i) {
        const lobi_leg leg = lobi_leg_of(&solver->path, i);
        if (leg.window.from > until || leg.curve.drag * (leg.window.from - solver->launch_time) > 1) {
            return false;
        }
        until = leg.window.until;
    }
    return !for_ever || until >= LOBI_FLOAT_MAX;
}

/* Returns the time of flight from the closed forms, or LOBI_NEVER if they do not apply or find none. They miss no
 * meeting, even on a path that turns or jumps, but allow no dynamics and no barrel offsets. */
static double closed_form_flight(lobi_solver *solver, const lobi_request *request)
{
    if (solver->ballistics.model != LOBI_CURVE || solver->turret.has_offsets || request->skip > 0 ||
        !suits_closed_form(solver, request->arc != LOB_ARC_LOW)) {
        return LOBI_NEVER;
    }
    solver->ballistics.steps_left -=
        LOBI_CLOSED_FORM_COST + LOBI_FLIGHT_COST * (solver->path.count < 256 ? solver->path.count : 256);
    const lobi_launch launch = lobi_closed_form_launch(solver);
    return lobi_choose_meeting(&launch, &solver->path, &(lobi_arc){.kind = request->arc, .value = request->value})
        .flight;
}

/* Whether the shot meets the target as it leaves: a beam, or a target in the barrel. If so, `trial` is that shot. */
static bool meets_at_once(lobi_solver *solver, const lobi_request *request, lobi_trial *trial)
{
    const lobi_launch *launch = &solver->ballistics.launch;
    const bool beam = lobi_is_beam(launch, request->arc);
    const double radius = launch->barrel + lobi_l1_norm(solver->turret.trunnion) + lobi_l1_norm(solver->turret.bore);
    if (request->skip > 0 || (!beam && lobi_length2(lobi_target_at(solver, 0).position) > radius * radius)) {
        return false;
    }
    lobi_solve_trial(solver, LOBI_FULL_SPEED, 0, trial);
    trial->speed = lobi_chooses_speed(request->arc) ? 0 : trial->speed;
    return beam || trial->shortfall <= 0;
}

/* Solves the trial that the request asks for, and returns whether it meets the target. */
static bool solve_requested_trial(lobi_solver *solver, const lobi_request *request, lobi_trial *trial)
{
    if (request->from_guess) {
        return lobi_newton_from_guess(solver, trial);
    }
    if (meets_at_once(solver, request, trial)) {
        return true;
    }
    const lobi_throttle throttle = lobi_throttle_of(request->arc);
    const double flight = request->arc == LOB_ARC_TIME ? request->value : closed_form_flight(solver, request);
    if (flight < LOBI_NEVER) {
        solver->may_meet_often = solver->may_meet_often || throttle == LOBI_FULL_SPEED;
        lobi_solve_trial(solver, throttle, flight, trial);
        const bool meets = lobi_meets(solver, trial, throttle);
        if (meets || throttle != LOBI_FULL_SPEED) {
            return meets;
        }
    }
    const bool may_be_quick = throttle == LOBI_FULL_SPEED && request->skip == 0;
    const double guess = trial->flight;
    if (may_be_quick && lobi_newton_arc(solver, request->arc == LOB_ARC_HIGH, trial)) {
        return true;
    }
    trial->flight = guess; /* discard the time at which Newton's method failed */
    return lobi_search_arc(solver, request, trial);
}

static lob_status candidate_status(const lobi_solver *solver, const lobi_candidate *candidate, bool met)
{
    const lobi_trial *trial = &candidate->trial;
    const float lifetime = solver->weapon->launcher.lifetime;
    if (!met || !(solver->launch_time + trial->flight <= LOBI_FLOAT_MAX) || !lobi_fits_float(solver->pivot) ||
        !lobi_fits_float(lobi_add(solver->pivot, trial->target.position))) {
        return LOB_OUT_OF_REACH;
    }
    if (lifetime != 0 && (float)trial->flight > lifetime) {
        return LOB_TOO_LATE;
    }
    if (!trial->target.exists) {
        const lobi_window last = lobi_leg_of(&solver->path, solver->path.count - 1).window;
        return solver->launch_time + trial->flight > last.until ? LOB_TOO_LATE : LOB_NONE;
    }
    return candidate->angles.clamped ? LOB_PAST_LIMITS : LOB_OK;
}

void lobi_solve_candidate(lobi_solver *solver, const lobi_request *request, double wait, lobi_candidate *candidate)
{
    LOBI_ASSERT(wait >= 0);
    solver->ballistics.steps_left -= LOBI_CANDIDATE_COST;
    candidate->wait = (double)lobi_saturate(wait);
    lobi_set_wait(solver, candidate->wait);
    solver->precision = request->is_rough ? ROUGH_AIM_PRECISION : LOBI_AIM_PRECISION;
    const bool met = solve_requested_trial(solver, request, &candidate->trial);
    candidate->angles = solver->turret.has_axes ? lobi_angles_towards(&solver->turret, candidate->trial.aim,
                                                                      candidate->trial.target.position)
                                                : (lobi_angles){.clamped = false};
    candidate->status = candidate_status(solver, candidate, met);
}

void lobi_solve_from_scratch(lobi_solver *solver, const lobi_request *request, lobi_candidate *result)
{
    result->trial.flight = request->from_guess ? request->value : 0;
    result->trial.pose.direction = request->direction;
    solver->aim_bias = lobi_zero();
    solver->ballistics.defect = (lobi_defect){.flight = 0};
    lobi_solve_candidate(solver, request, request->min_wait, result);
}

/* A shot that is far short or far too late by the approximate flight also fails by the true one. */
static bool is_worth_correcting(const lobi_solver *solver, const lobi_request *request, const lobi_candidate *candidate)
{
    const lobi_trial *t = &candidate->trial;
    const double lifetime = (double)solver->weapon->launcher.lifetime;
    const bool falls_short = candidate->status == LOB_OUT_OF_REACH &&
                             !(fabs(t->shortfall) < HOPELESS_FRACTION * t->size && request->skip == 0);
    const bool expires = request->within_lifetime && lifetime > 0 && t->flight > (1 + HOPELESS_FRACTION) * lifetime;
    /* Solving again might exhaust the budget, and a miss that has been corrected once is better than no answer. */
    const bool can_stop = candidate->status == LOB_OUT_OF_REACH && solver->ballistics.defect.flight > 0;
    const int32_t reserve = can_stop ? LOB_ENGAGE_MAX_STEPS / 6 : 0;
    return !solver->ballistics.exact && solver->ballistics.steps_left >= reserve && lobi_has_flight(t) &&
           !falls_short && !expires;
}

/* Adds a measured error to the defect, and takes its slope from the last two measurements. Near maximum range the time
 * of flight is very sensitive to the defect, and would come out wrong without the slope. */
static lobi_defect updated_defect(const lobi_defect *last, lobi_vec error, double flight, double launch_time)
{
    const lobi_vec value = lobi_add_scaled(lobi_defect_at(last, flight), error, 1 / flight);
    const double span = flight - last->flight;
    const bool is_comparable = last->flight > 0 && launch_time == last->launch_time;
    const bool is_resolved = fabs(span) > LOBI_TINY(10) * flight;
    const lobi_vec slope = is_resolved ? lobi_scale(lobi_sub(value, last->value), 1 / span) : last->slope;
    return (lobi_defect){value, is_comparable ? slope : lobi_zero(), flight, launch_time};
}

bool lobi_correct_model(lobi_solver *solver, const lobi_request *request, lobi_candidate *candidate)
{
    lobi_ballistics *ballistics = &solver->ballistics;
    const lobi_trial *t = &candidate->trial;
    if (!is_worth_correcting(solver, request, candidate)) {
        return false;
    }
    const lobi_vec modelled = candidate->status == LOB_OUT_OF_REACH || !t->pose.reachable
                                  ? lobi_fly(ballistics, t->pose.direction, t->speed, t->flight).position
                                  : lobi_sub(t->target.position, lobi_muzzle(solver, t));
    const lobi_vec error = lobi_sub(lobi_true_position(ballistics, t->pose.direction, t->speed, t->flight), modelled);
    const double slack = candidate->status == LOB_OUT_OF_REACH ? fabs(t->shortfall) / 16 : 0; /* looser for a miss */
    if (lobi_length(error) <= lobi_max(4 * LOBI_AIM_PRECISION * t->size, slack)) {
        return false;
    }
    if (!lobi_fits_float(error)) {
        candidate->status = LOB_OUT_OF_REACH;
        return false;
    }
    ballistics->defect = updated_defect(&ballistics->defect, error, t->flight, solver->launch_time);
    return true;
}

static double true_miss(lobi_solver *solver, const lobi_trial *t)
{
    lobi_ballistics *b = &solver->ballistics;
    lobi_vec miss = lobi_sub(t->target.position, lobi_muzzle(solver, t));
    if (lobi_has_flight(t)) {
        miss = lobi_sub(miss, b->exact ? lobi_fly(b, t->pose.direction, t->speed, t->flight).position
                                       : lobi_true_position(b, t->pose.direction, t->speed, t->flight));
    }
    return lobi_fits_float(miss) ? lobi_length(miss) : LOBI_FLOAT_MAX;
}

lob_solution lobi_solution_of(lobi_solver *solver, const lobi_candidate *candidate)
{
    const lobi_trial *t = &candidate->trial;
    const lobi_vec velocity = lobi_add_scaled(lobi_inherited(&solver->weapon->launcher), t->pose.direction, t->speed);
    const lob_shot shot = {candidate->status == LOB_NONE ? LOB_OUT_OF_REACH : candidate->status,
                           lobi_saturate(solver->launch_time + t->flight),
                           lobi_to_vec3(lobi_add(solver->pivot, t->target.position)),
                           lobi_round(t->pose.direction),
                           lobi_to_vec3(lobi_add(solver->pivot, lobi_muzzle(solver, t))),
                           lobi_to_vec3(velocity),
                           candidate->status == LOB_OUT_OF_REACH ? lobi_saturate(true_miss(solver, t)) : 0,
                           lobi_saturate(solver->launch_time)};
    return (lob_solution){shot, (float)candidate->wait, lobi_saturate(candidate->angles.yaw),
                          lobi_saturate(candidate->angles.pitch), shot.status == LOB_OK && candidate->wait == 0};
}

lob_solution lobi_no_solution(const lobi_solver *solver, lob_status status)
{
    lob_solution solution = {.shot.status = status};
    if (status > 0 && solver->turret.has_axes) {
        const lobi_turret *turret = &solver->turret;
        const lobi_angles angles = lobi_within_limits(turret, turret->yaw.now, turret->pitch.now);
        solution.yaw = (float)angles.yaw;
        solution.pitch = (float)angles.pitch;
    }
    return solution;
}
