/* lob_engage and lob_turret_step: which shots to attempt, and in what order.
 *
 * An attempt has four steps, as attempt_arc shows: solve a candidate shot (candidate.c), wait for the turret
 * (turret.c), correct for the true flight, and check the line of fire (line_of_fire.c).
 *
 * try_arcs makes attempts until one hits: the launcher's arc at the target's centre, the same arc at other points of
 * the target, and then slower shots or other arcs. If a force bends the flight, engage_by_bent_shots comes last. */
#include "arguments.h"
#include "bent_shots.h"
#include "fixed_gun.h"
#include "release.h"
#include "target.h"
#include "turret.h"

/* One search's inputs and results. */
typedef struct engagement {
    lobi_solver *solver;
    const lob_world *world;      /* never NULL */
    lobi_line_of_fire *line;     /* NULL if the world is empty */
    lob_solution best;           /* of all attempts so far, as ranked by is_better_status */
    lobi_turret_opening opening; /* from the first attempt that cannot be fired now, but can be later */
} engagement;

/* ---- One attempt. The outcome is the candidate's status. ---- */

/* A candidate that still misses after this many corrections counts as out of reach. Each costs a true flight. */
enum { MAX_TRUE_FLIGHTS = 16 };

/* Returns LOB_OK, or why the search must stop: a callback gave a bad answer, or a budget ran out. */
static lob_status engagement_failure(const engagement *e)
{
    if (e->solver->ballistics.fault != LOB_OK) {
        return e->solver->ballistics.fault;
    }
    if (e->line != NULL && e->line->probe.status != LOB_OK) {
        return e->line->probe.status;
    }
    const bool spent = e->solver->ballistics.steps_left < 0 || (e->line != NULL && e->line->probe.sweeps_left < 0);
    return spent ? LOB_CUT_SHORT : LOB_OK;
}

static bool has_hit_or_failed(const engagement *e)
{
    return e->best.shot.status == LOB_OK || engagement_failure(e) != LOB_OK;
}

/* A hit beats everything, a blocked shot beats any other failure, and past the limits beats out of reach. */
static bool is_better_status(lob_status status, lob_status best)
{
    return best == LOB_NONE || status == LOB_OK || (status == LOB_BLOCKED && best != LOB_BLOCKED && best != LOB_OK) ||
           (status == LOB_PAST_LIMITS && best == LOB_OUT_OF_REACH);
}

/* Corrects the approximate flight and solves the candidate again, until the true flight agrees. */
static void correct_candidate(lobi_solver *solver, const lobi_request *request, lobi_candidate *candidate)
{
    for (int32_t i = 0; lobi_correct_model(solver, request, candidate); ++i) {
        /* Under a force, the budget is better spent on other shots than on refining a near miss. */
        if (i == MAX_TRUE_FLIGHTS ||
            (candidate->status == LOB_OUT_OF_REACH && solver->weapon->dynamics.force != NULL)) {
            candidate->status = LOB_OUT_OF_REACH;
            return;
        }
        lobi_solve_candidate(solver, request, candidate->wait, candidate);
        if (candidate->status == LOB_OK) { /* for a shot that will not be fired, the old wait is near enough */
            lobi_await_turret(solver, request, candidate);
        }
    }
}

/* Ends every attempt: marks the candidate if its line of fire is blocked, and records it if it is the best so far. */
static void check_and_record(engagement *e, lobi_candidate *candidate)
{
    if (candidate->status == LOB_OK && e->line != NULL && !lobi_is_shot_clear(e->line, e->solver, &candidate->trial)) {
        candidate->status = LOB_BLOCKED;
    }
    if (is_better_status(candidate->status, e->best.shot.status)) {
        e->best = lobi_solution_of(e->solver, candidate);
    }
}

/* Attempts an arc from scratch, and writes the shot to `result`. */
static void attempt_arc(engagement *e, lobi_request request, lobi_candidate *result)
{
    lobi_turret_opening opening = LOBI_NO_OPENING;
    lobi_solve_from_scratch(e->solver, &request, result);
    if (request.skip == 0) {
        opening = lobi_first_opening(e->solver, &request, result);
    } else { /* the meetings' order can change during a wait, so do not look ahead for an opening */
        lobi_await_turret(e->solver, &request, result);
    }
    correct_candidate(e->solver, &request, result);
    check_and_record(e, result);
    if (result->status != LOB_OK && result->status != LOB_BLOCKED && !lobi_is_opening(&e->opening)) {
        e->opening = opening;
    }
}

/* Attempts the shot with this time of flight. `candidate` comes in as the first guess, and goes out as the shot. */
static void attempt_flight(engagement *e, double flight, lobi_candidate *candidate)
{
    const lobi_request request = {.arc = LOB_ARC_TIME, .value = flight};
    lobi_solve_candidate(e->solver, &request, candidate->wait, candidate);
    lobi_await_turret(e->solver, &request, candidate);
    correct_candidate(e->solver, &request, candidate);
    check_and_record(e, candidate);
}

/* Returns a cheap estimate of an attempt's status: the shot is roughly aimed, uncorrected, and checked only where the
 * last one was blocked. `candidate` comes in as the first guess, and goes out as the rough shot. */
static lob_status estimate_arc(const engagement *e, lobi_request request, lobi_candidate *candidate)
{
    request.is_rough = true;
    lobi_solve_candidate(e->solver, &request, candidate->wait, candidate);
    lobi_await_turret(e->solver, &request, candidate);
    if (candidate->status == LOB_OK && e->line != NULL && !lobi_looks_clear(e->line, e->solver, &candidate->trial)) {
        candidate->status = LOB_BLOCKED;
    }
    return candidate->status;
}

static lob_status estimate_flight(const engagement *e, double flight, lobi_candidate *candidate)
{
    return estimate_arc(e, (lobi_request){.arc = LOB_ARC_TIME, .value = flight}, candidate);
}

/* ---- Other points of the target ---- */

/* Tries an arc at other points, after `failed` did not hit the target's centre. If the target lies on a surface, this
 * and all later attempts aim just off that surface, and `failed` becomes the shot at that point. */
static void try_other_points(engagement *e, lobi_request request, lobi_candidate *failed)
{
    lobi_solver *solver = e->solver;
    const lobi_vec lift = e->line != NULL ? lobi_offset_from_surface(solver, e->line, &failed->trial) : lobi_zero();
    if (!lobi_is_zero(lift)) {
        solver->offset = lift;
        attempt_arc(e, request, failed);
    }
    if (has_hit_or_failed(e) || lobi_is_point(&solver->weapon->target_shape)) {
        return;
    }
    lobi_vec parts[LOBI_MAX_PARTS];
    const int32_t count = lobi_list_parts(solver, e->world, &failed->trial, parts);
    lobi_candidate at_part = *failed;
    for (int32_t i = 0; i < count && !has_hit_or_failed(e); ++i) {
        solver->offset = parts[i];
        if (estimate_arc(e, request, &at_part) == LOB_OK) {
            attempt_arc(e, request, &at_part);
        }
    }
    if (!has_hit_or_failed(e)) { /* put the solver back as it was for `failed` */
        solver->offset = lift;
        lobi_set_wait(solver, failed->wait);
    }
}

/* ---- LOB_ARC_SOONEST: ever slower shots, each the first guess for the next, until one is allowed and clear ---- */

/* More of these find a sooner shot, or one through a narrower gap, at the cost of an estimate each. */
enum { MAX_SLOWER_SHOTS = 72, SOONEST_BISECTIONS = 4, BARRIER_BISECTIONS = 5 };

/* Each flight is this much longer than the last. A larger factor is quicker, but steps over more gaps. */
#define SLOWER_SHOT_FACTOR 1.08

/* The soonest clear shot grazes its obstacle, and engines report a contact at a small distance. So a flight that is
 * longer by this fraction is preferred, if it is clear too. */
#define SOONEST_HEADROOM (1.0 / 192)

/* Slowing a very fast shot a little changes nothing. So the search starts at a flight that is at least this fraction of
 * the time in which gravity or the target's motion would cover the distance. */
#define MIN_USEFUL_FLIGHT (1.0 / 64)

/* What stops a candidate: its status, and for LOB_PAST_LIMITS which limits it is past (-1: minimum, 1: maximum). */
typedef struct shot_barrier {
    lob_status status;
    int32_t yaw_side, pitch_side;
} shot_barrier;

static int32_t limit_side(double wanted, double clamped) { return (wanted > clamped) - (wanted < clamped); }

static shot_barrier barrier_of(const lobi_candidate *candidate)
{
    const lobi_angles *a = &candidate->angles;
    return candidate->status == LOB_PAST_LIMITS
               ? (shot_barrier){LOB_PAST_LIMITS, limit_side(a->free_yaw, a->yaw), limit_side(a->free_pitch, a->pitch)}
               : (shot_barrier){candidate->status, 0, 0};
}

static bool is_same_barrier(shot_barrier a, shot_barrier b)
{
    return a.status == b.status && a.yaw_side == b.yaw_side && a.pitch_side == b.pitch_side;
}

/* Bisects for a gap between two flights that different barriers stop. `first` stops the shorter flight. */
static void try_between_barriers(engagement *e, lobi_window flights, shot_barrier first, lobi_candidate *candidate)
{
    for (int32_t i = 0; i < BARRIER_BISECTIONS; ++i) {
        const double middle = 0.5 * (flights.from + flights.until);
        if (estimate_flight(e, middle, candidate) == LOB_OK) {
            attempt_flight(e, middle, candidate);
            return;
        }
        *(is_same_barrier(barrier_of(candidate), first) ? &flights.from : &flights.until) = middle;
    }
}

/* Bisects between a flight that failed and a longer one that looks clear. Returns about the shortest that does. */
static double soonest_clear_flight(const engagement *e, lobi_window flights, int32_t rounds, lobi_candidate *candidate)
{
    for (int32_t i = 0; i < rounds; ++i) {
        const double middle = 0.5 * (flights.from + flights.until);
        *(estimate_flight(e, middle, candidate) == LOB_OK ? &flights.until : &flights.from) = middle;
    }
    const double with_headroom = flights.until * (1 + SOONEST_HEADROOM);
    return estimate_flight(e, with_headroom, candidate) == LOB_OK ? with_headroom : flights.until;
}

static double first_slower_flight(const lobi_solver *solver, const lobi_trial *low)
{
    const double speed = lobi_sqrt(low->size * lobi_l1_norm(solver->ballistics.launch.drift.acceleration)) +
                         lobi_l1_norm(low->target.velocity);
    return lobi_max(SLOWER_SHOT_FACTOR * low->flight, speed > 0 ? MIN_USEFUL_FLIGHT * low->size / speed : 0);
}

/* `candidate` comes in as the low arc's failed shot. */
static void try_slower_shots(engagement *e, lobi_candidate *candidate)
{
    lobi_window flights = {candidate->trial.flight, first_slower_flight(e->solver, &candidate->trial)};
    shot_barrier before = barrier_of(candidate);
    const double settled = lobi_settled_time(e->solver);
    int32_t misled = 0; /* estimates that looked clear but then failed; each third one costs a bisection round */
    for (int32_t i = 0;
         i < MAX_SLOWER_SHOTS && !has_hit_or_failed(e) && flights.until > 0 && flights.until < LOBI_FLOAT_MAX; ++i) {
        const lob_status estimate = estimate_flight(e, flights.until, candidate);
        if (estimate == LOB_OK) {
            flights.until = soonest_clear_flight(e, flights, SOONEST_BISECTIONS - misled++ / 3, candidate);
        }
        /* One blocked shot is attempted too, so that there is a shot to return with LOB_BLOCKED. */
        if (estimate == LOB_OK || (estimate == LOB_BLOCKED && e->best.shot.status != LOB_BLOCKED)) {
            attempt_flight(e, flights.until, candidate);
        }
        const shot_barrier now = barrier_of(candidate);
        const bool was_barred = before.status == LOB_BLOCKED || before.status == LOB_PAST_LIMITS;
        if (was_barred && now.status != LOB_OK && now.status != LOB_BLOCKED && !is_same_barrier(now, before)) {
            try_between_barriers(e, flights, before, candidate);
        }
        if (now.status == LOB_TOO_LATE ||
            (now.status == LOB_OUT_OF_REACH && before.status == LOB_OUT_OF_REACH && flights.until > settled)) {
            break;
        }
        before = now;
        flights = (lobi_window){flights.until, SLOWER_SHOT_FACTOR * flights.until};
    }
}

/* ---- The order of attempts ---- */

enum { MAX_OTHER_MEETINGS = 4 }; /* each costs a complete search */

/* Tries the other shots at full speed. Usually there are only the low and the high arc, so the other of those two comes
 * first. A fast or turning target can have more. */
static void try_other_meetings(engagement *e, lob_arc arc, lobi_candidate *result)
{
    const lob_arc opposite_arc = arc == LOB_ARC_LOW ? LOB_ARC_HIGH : LOB_ARC_LOW;
    attempt_arc(e, (lobi_request){.arc = opposite_arc, .within_lifetime = true}, result);
    for (int32_t skip = 1; skip <= MAX_OTHER_MEETINGS && !has_hit_or_failed(e) && e->solver->may_meet_often; ++skip) {
        attempt_arc(e, (lobi_request){.arc = arc, .skip = skip, .within_lifetime = true}, result);
        if (result->status == LOB_OUT_OF_REACH) {
            break;
        }
    }
}

/* Whether to try other shots after the launcher's arc has failed. LOB_OUT_OF_REACH is final. So is LOB_TOO_LATE, except
 * for a high arc that is also past the mount's limits. */
static bool allows_fallback(lob_arc arc, const lobi_candidate *failed)
{
    return failed->status == LOB_TOO_LATE ? arc == LOB_ARC_HIGH && failed->angles.clamped
                                          : failed->status != LOB_OUT_OF_REACH;
}

static bool has_finite_speed(const lob_launcher *launcher)
{
    return launcher->speed > 0 && launcher->speed < LOB_FOREVER;
}

/* Returns the request for the launcher's own arc. With a force but no acceleration, as round a planet, there is no "up"
 * to tell low from high. The low arc is then the shot that is nearest to a straight one. */
static lobi_request launcher_request(lobi_solver *solver)
{
    const lob_launcher *launcher = &solver->weapon->launcher;
    const lob_arc arc = lobi_plain_arc(launcher->arc);
    const bool lacks_up = solver->weapon->dynamics.force != NULL && lobi_is_zero(lobi_widen(launcher->acceleration));
    if (!lacks_up || arc != LOB_ARC_LOW || !has_finite_speed(launcher)) {
        return (lobi_request){.arc = arc, .value = (double)launcher->arc_value};
    }
    lobi_set_wait(solver, 0);
    const lobi_vec to_target = lobi_target_at(solver, 0).position;
    const double flight = lobi_min(lobi_length(to_target) / solver->ballistics.launch.speed, LOBI_FLOAT_MAX);
    return (lobi_request){.value = flight, .from_guess = true, .direction = lobi_unit(to_target)};
}

static void try_arcs(engagement *e, lobi_candidate *candidate)
{
    const lob_launcher *launcher = &e->solver->weapon->launcher;
    const lobi_request request = launcher_request(e->solver);
    attempt_arc(e, request, candidate);
    if (has_hit_or_failed(e) || !allows_fallback(request.arc, candidate)) {
        return;
    }
    try_other_points(e, request, candidate);
    if (has_hit_or_failed(e) || request.from_guess) {
        return;
    }
    if (launcher->arc == LOB_ARC_SOONEST && launcher->thrust == 0) {
        try_slower_shots(e, candidate);
    } else if (launcher->arc != LOB_ARC_LOW && !lobi_chooses_speed(request.arc) &&
               !lobi_is_beam(&e->solver->ballistics.launch, request.arc)) {
        try_other_meetings(e, request.arc, candidate);
    }
}

/* Attempts each bent shot. They already pass near the target, so they are solved with the true flight throughout: the
 * approximate one can step over a sudden change of force. */
static void try_bent_shots(engagement *e, const lobi_bent_shots *bent, lobi_candidate *candidate)
{
    LOBI_ASSERT(e->solver->ballistics.model == LOBI_RUNGE_KUTTA);
    e->solver->ballistics.exact = true;
    for (int32_t i = 0; i < bent->count && !has_hit_or_failed(e); ++i) {
        const lobi_request request = {.value = (double)bent->shots[i].cost,
                                      .from_guess = true,
                                      .direction = lobi_unit(lobi_widen(bent->shots[i].muzzle_velocity))};
        attempt_arc(e, request, candidate);
        if (!has_hit_or_failed(e) && candidate->status == LOB_BLOCKED) {
            try_other_points(e, request, candidate);
        }
    }
}

/* Uses the opening, after all attempts. If none hit, the turret is pointed at the opening. If one hit but needs a wait,
 * and firing it would make the turret late for the opening, the opening's shot is attempted instead. */
static void turn_to_opening(engagement *e, lobi_candidate *candidate)
{
    lobi_solver *solver = e->solver;
    const lobi_angles hit = {.yaw = (double)e->best.yaw, .pitch = (double)e->best.pitch};
    const double wait = (double)e->best.wait;
    if (e->best.shot.status != LOB_OK) {
        e->best.yaw = lobi_saturate(e->opening.angles.yaw);
        e->best.pitch = lobi_saturate(e->opening.angles.pitch);
    } else if (wait > 0 &&
               lobi_time_to_spare(&solver->turret, &hit, wait, &e->opening) < lobi_firing_interval(solver)) {
        lobi_solve_from_scratch(solver, &e->opening.request, candidate);
        lobi_await_turret(solver, &e->opening.request, candidate);
        correct_candidate(solver, &e->opening.request, candidate);
        check_and_record(e, candidate);
    }
}

/* ---- The public calls ---- */

/* One call's checked arguments, and the sweeps that its searches share. */
typedef struct aiming_call {
    const lob_weapon *weapon;
    lobi_path target;
    const lob_world *world;
    double frame_time; /* lob_turret_step's `dt`, or 0 */
    int32_t sweeps_left;
} aiming_call;

/* Runs one search, and charges its sweeps to `call`. It tries the shots in `bent`, or the arcs if that is NULL. */
LOBI_NOINLINE lob_solution solve_engagement(aiming_call *call, const lobi_bent_shots *bent)
{
    static const lob_world empty_world = {.solid_count = 0};
    lobi_solver solver;
    lobi_line_of_fire line;
    lobi_leg walked_legs[LOBI_MAX_WALKED_LEGS];
    lobi_candidate candidate; /* room for the attempts to work in */
    engagement e = {&solver, call->world != NULL ? call->world : &empty_world, .opening = LOBI_NO_OPENING};
    lobi_prepare_solver(call->weapon, call->target, call->frame_time, &solver);
    if (!lobi_is_empty_world(call->world)) {
        line = lobi_line_of_fire_in(call->world, &solver, call->sweeps_left);
        e.line = &line;
        lobi_keep_target_in_world(&solver, &line.probe, walked_legs);
    }
    if (lobi_drops_its_shot(&call->weapon->launcher)) {
        e.best = lobi_release(&solver, e.line);
    } else if (bent != NULL) {
        try_bent_shots(&e, bent, &candidate);
    } else {
        try_arcs(&e, &candidate);
    }
    if (lobi_is_opening(&e.opening)) {
        turn_to_opening(&e, &candidate);
    }
    call->sweeps_left = e.line != NULL ? e.line->probe.sweeps_left : call->sweeps_left;
    const lob_status failure = engagement_failure(&e);
    return failure == LOB_OK ? e.best : lobi_no_solution(&solver, failure);
}

static bool found_no_meeting(lob_status status) { return status == LOB_OUT_OF_REACH || status == LOB_CUT_SHORT; }

/* Whether a force or a turn may carry a shot to the target by a path that the arcs have missed. Under gravity, a low
 * arc that reaches the target is kept even if it is blocked, because LOB_ARC_LOW must never return a lob. */
static bool may_have_bent_shots(const lob_weapon *weapon, lob_status by_arcs)
{
    const lob_launcher *launcher = &weapon->launcher;
    const bool may_lob = launcher->arc != LOB_ARC_LOW || lobi_is_zero(lobi_widen(launcher->acceleration));
    return by_arcs > LOB_OK && lobi_bends_shots(&weapon->dynamics) && has_finite_speed(launcher) &&
           !lobi_chooses_speed(lobi_plain_arc(launcher->arc)) && (may_lob || found_no_meeting(by_arcs));
}

/* Returns the better of the arcs' answer and the bent shots'. If neither meets the target, the nearest bent shot is the
 * best miss, because the arcs' best miss may fly through a planet. */
LOBI_NOINLINE lob_solution engage_by_bent_shots(aiming_call *call, lob_solution by_arcs)
{
    const lobi_bent_shots bent = lobi_find_bent_shots(call->weapon, call->target, call->world, &call->sweeps_left);
    if (bent.nearest.shot.status < 0) {
        return bent.nearest;
    }
    const lob_solution by_bent = bent.count > 0 ? solve_engagement(call, &bent) : by_arcs;
    const bool arcs_meet = !found_no_meeting(by_arcs.shot.status);
    if (by_bent.shot.status <= LOB_OK || (!arcs_meet && !found_no_meeting(by_bent.shot.status))) {
        return by_bent;
    }
    return arcs_meet || bent.nearest.shot.status == LOB_CUT_SHORT ? by_arcs : bent.nearest;
}

static lob_solution engage(const lob_weapon *weapon, const lob_leg *target, int32_t count, const lob_world *world,
                           double frame_time)
{
    lob_weapon shapeless;
    if (target[count - 1].kind == LOB_LEG_SPOT) { /* a spot is a point, so target_shape does not apply */
        shapeless = *weapon;
        shapeless.target_shape = (lob_shape){.radius = 0};
        weapon = &shapeless;
    }
    aiming_call call = {weapon, lobi_given_path(target, count), world, frame_time, LOB_ENGAGE_MAX_SWEEPS};
    const lob_solution by_arcs = solve_engagement(&call, NULL);
    return may_have_bent_shots(weapon, by_arcs.shot.status) ? engage_by_bent_shots(&call, by_arcs) : by_arcs;
}

lob_solution lob_engage(const lob_weapon *weapon, const lob_leg *target, int32_t count, const lob_world *world)
{
    const lob_status status = lobi_check_engagement(weapon, true, target, count, world);
    if (status < 0) {
        return (lob_solution){.shot.status = status};
    }
    const bool is_one_body =
        count == 1 && target->delay <= 0 && (target->lifetime == 0 || target->lifetime >= LOB_FOREVER);
    if (is_one_body && lobi_flies_on_a_curve(weapon) && !lobi_drops_its_shot(&weapon->launcher) &&
        lobi_lacks_axes(&weapon->mount) && lobi_is_empty_world(world)) {
        const lob_shot shot = lob_aim(&weapon->launcher, &target->body);
        return (lob_solution){.shot = shot, .fire = shot.status == LOB_OK};
    }
    lob_world flat;
    return engage(weapon, target, count, lobi_infer_plane(weapon, target, count, world, &flat), 0);
}

lob_solution lob_turret_step(lob_weapon *weapon, const lob_leg *target, int32_t count, const lob_world *world, float dt)
{
    const lob_status dt_status = lobi_finite(dt) ? lobi_check_limit(dt) : LOB_NOT_FINITE;
    const lob_status status = lobi_first_error(lobi_check_engagement(weapon, true, target, count, world), dt_status);
    if (status < 0) {
        return (lob_solution){.shot.status = status};
    }
    if (lobi_lacks_axes(&weapon->mount) && !lobi_drops_its_shot(&weapon->launcher)) {
        return lob_engage(weapon, target, count, world);
    }
    lob_world flat;
    world = lobi_infer_plane(weapon, target, count, world, &flat);
    const lob_solution solution = engage(weapon, target, count, world, (double)dt);
    if (solution.shot.status > LOB_NONE && !lobi_lacks_axes(&weapon->mount)) {
        const lobi_turret turret = lobi_turret_of(&weapon->mount);
        weapon->mount.yaw = lobi_turn_axis(&turret.yaw, solution.yaw, (double)dt);
        weapon->mount.pitch = lobi_turn_axis(&turret.pitch, solution.pitch, (double)dt);
        weapon->mount.last_dt = dt;
    }
    const bool may_strike = solution.shot.status == LOB_PAST_LIMITS && !lobi_is_point(&weapon->target_shape) &&
                            target[count - 1].kind != LOB_LEG_SPOT;
    return may_strike ? lobi_fire_along_barrel(weapon, lobi_given_path(target, count), world, solution) : solution;
}
