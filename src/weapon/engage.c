/* lob_engage. It tries the arc that was asked for, and others if that is barred. Each attempt solves a candidate
 * (candidate.c), waits for the turret (turret.c), corrects for the true flight, and checks the line of fire
 * (line_of_fire.c). Read it from the end. */
#include "../aim/closed_form.h"
#include "arguments.h"
#include "bent_shots.h"
#include "fixed_gun.h"
#include "release.h"
#include "target.h"
#include "turret.h"

typedef struct engagement {
    lobi_solver solver;
    lobi_line_of_fire line;
    bool has_world;
    lobi_candidate candidate;    /* the latest, from which the next starts */
    lob_solution best;           /* as try_candidate ranks them */
    lobi_opening_moment opening; /* of the first arc tried that has no shot yet, but will */
} engagement;

/* ---- Attempts ---- */

enum { MAX_TRUE_FLIGHTS = 16 };

/* Enough to tell whether a shot is worth a closer look. */
#define ROUGH_PRECISION LOBI_TINY(13)

/* Why the search must stop, or LOB_OK. */
static lob_status failure_of(const engagement *e)
{
    if (e->solver.ballistics.fault != LOB_OK) {
        return e->solver.ballistics.fault;
    }
    if (e->has_world && e->line.probe.status != LOB_OK) {
        return e->line.probe.status;
    }
    const bool spent = e->solver.ballistics.steps_left < 0 || (e->has_world && e->line.probe.sweeps_left < 0);
    return spent ? LOB_CUT_SHORT : LOB_OK;
}

static bool is_over(const engagement *e) { return e->best.shot.status == LOB_OK || failure_of(e) != LOB_OK; }

/* Checks the candidate's line of fire, and keeps it if it is the best so far. A hit beats all. A blocked shot beats a
 * miss, and so does one that is past the limits. */
static lob_status try_candidate(engagement *e)
{
    if (e->candidate.status == LOB_OK && e->has_world &&
        !lobi_is_shot_clear(&e->line, &e->solver, &e->candidate.trial)) {
        e->candidate.status = LOB_BLOCKED;
    }
    const lob_status status = e->candidate.status;
    const lob_status so_far = e->best.shot.status;
    if (so_far == LOB_NONE || status == LOB_OK ||
        (status == LOB_BLOCKED && so_far != LOB_BLOCKED && so_far != LOB_OK) ||
        (status == LOB_PAST_LIMITS && so_far == LOB_OUT_OF_REACH)) {
        e->best = lobi_solution_of(&e->solver, &e->candidate);
    }
    return status;
}

/* Corrects the approximate flight, and with it the shot and the wait, until the true flight agrees. */
static void correct_candidate(engagement *e, const lobi_request *request)
{
    for (int32_t i = 0; lobi_correct_model(&e->solver, request, &e->candidate); ++i) {
        /* Under a force, trying other shots is a better use of the steps than a near miss is. */
        if (i == MAX_TRUE_FLIGHTS ||
            (e->candidate.status == LOB_OUT_OF_REACH && e->solver.weapon->dynamics.force != NULL)) {
            e->candidate.status = LOB_OUT_OF_REACH;
            return;
        }
        lobi_solve_candidate(&e->solver, request, e->candidate.wait, &e->candidate);
        if (e->candidate.status == LOB_OK) { /* for a shot that will not be fired, the wait is near enough */
            lobi_await_turret(&e->solver, request, &e->candidate);
        }
    }
}

static void wait_and_correct(engagement *e, const lobi_request *request)
{
    lobi_await_turret(&e->solver, request, &e->candidate);
    correct_candidate(e, request);
}

/* Attempts the shot with this time of flight. The latest candidate is its first guess. */
static lob_status attempt_flight(engagement *e, double flight)
{
    const lobi_request request = {.arc = LOB_ARC_TIME, .value = flight};
    e->solver.precision = LOBI_AIM_PRECISION;
    lobi_solve_candidate(&e->solver, &request, e->candidate.wait, &e->candidate);
    wait_and_correct(e, &request);
    return try_candidate(e);
}

static void solve_afresh(engagement *e, const lobi_request *request)
{
    e->candidate.trial.flight = request->follows ? request->value : 0;
    e->candidate.trial.pose.direction = request->direction;
    e->solver.aim_bias = lobi_zero();
    e->solver.ballistics.defect = (lobi_defect){.flight = 0};
    e->solver.precision = LOBI_AIM_PRECISION;
    lobi_solve_candidate(&e->solver, request, request->min_wait, &e->candidate);
}

/* Attempts an arc, with no guess from earlier attempts. */
static lob_status attempt_arc(engagement *e, lobi_request request)
{
    solve_afresh(e, &request);
    lobi_opening_moment opening = LOBI_NO_OPENING;
    if (request.skip == 0) {
        opening = lobi_first_opening(&e->solver, &request, &e->candidate);
    } else { /* which meeting is the second or third changes with time, so there is no looking ahead */
        lobi_await_turret(&e->solver, &request, &e->candidate);
    }
    correct_candidate(e, &request);
    const lob_status status = try_candidate(e);
    if (status != LOB_OK && status != LOB_BLOCKED && !lobi_is_opening(&e->opening)) {
        e->opening = opening;
    }
    return status;
}

/* The best shot may be a fallback that the turret must first turn to. If it could not turn back from there in time for
 * the arc that was asked for, it is better to wait for that arc. */
static bool is_worth_waiting(const engagement *e)
{
    const lobi_angles angles = {.yaw = (double)e->best.yaw, .pitch = (double)e->best.pitch};
    return e->best.wait > 0 && lobi_time_to_spare(&e->solver.turret, &angles, (double)e->best.wait, &e->opening) <
                                   lobi_firing_interval(&e->solver);
}

/* Points the turret at the opening, unless it has a shot that it can fire first. */
static void turn_to_opening(engagement *e)
{
    if (e->best.shot.status != LOB_OK) {
        e->best.yaw = lobi_saturate(e->opening.angles.yaw);
        e->best.pitch = lobi_saturate(e->opening.angles.pitch);
    } else if (is_worth_waiting(e)) {
        solve_afresh(e, &e->opening.request);
        wait_and_correct(e, &e->opening.request);
        try_candidate(e);
    }
}

/* A cheap guess at an attempt's status: roughly aimed, uncorrected, and checked only where the last shot was blocked.
 */
static lob_status glance_at(engagement *e, lobi_request request)
{
    e->solver.precision = ROUGH_PRECISION;
    lobi_solve_candidate(&e->solver, &request, e->candidate.wait, &e->candidate);
    lobi_await_turret(&e->solver, &request, &e->candidate);
    const bool worth_a_look = e->candidate.status == LOB_OK && e->has_world;
    return worth_a_look && !lobi_looks_clear(&e->line, &e->solver, &e->candidate.trial) ? LOB_BLOCKED
                                                                                        : e->candidate.status;
}

static lob_status glance(engagement *e, double flight)
{
    return glance_at(e, (lobi_request){.arc = LOB_ARC_TIME, .value = flight});
}

/* ---- Other points of the target ---- */

/* For an arc that is barred at the target's centre. A target on a surface is aimed at just off it from here on. Then
 * the parts of its shape are tried. Returns the arc's status at the point that later attempts aim at. */
static lob_status try_other_points(engagement *e, lobi_request request, lob_status status)
{
    const lobi_vec base =
        e->has_world ? lobi_offset_from_surface(&e->solver, &e->line, &e->candidate.trial) : lobi_zero();
    if (!lobi_is_zero(base)) {
        e->solver.offset = base;
        status = attempt_arc(e, request);
    }
    if (is_over(e) || lobi_is_point(&e->solver.weapon->target_shape)) {
        return status;
    }
    const lobi_candidate centre = e->candidate;
    lobi_vec parts[LOBI_MAX_PARTS];
    const int32_t count = lobi_list_parts(&e->solver, e->line.probe.world, &centre.trial, parts);
    for (int32_t i = 0; i < count && !is_over(e); ++i) {
        e->solver.offset = parts[i];
        if (glance_at(e, request) == LOB_OK) {
            attempt_arc(e, request);
        }
    }
    if (!is_over(e)) {
        e->solver.offset = base;
        lobi_restore_candidate(&e->solver, &centre, &e->candidate);
    }
    return status;
}

/* ---- The soonest arc: ever slower shots, until one is allowed and clear ---- */

enum { MAX_SLOWER_SHOTS = 72, SOONER_HALVINGS = 4, EDGE_HALVINGS = 5 };

/* The soonest arc tries flights that are this much longer each time. */
#define SLOWER 1.08

/* The very soonest shot shaves its obstacle, and an engine counts a contact from a little way off. So it takes a flight
 * that is longer by this fraction, if that is clear too. */
#define HEADROOM (1.0 / 192)

/* Slowing a very fast shot by 8% changes nothing. So the search starts where the shot's fall, or the target's motion,
 * is at least this fraction of the distance. */
#define MIN_USEFUL (1.0 / 64)

/* What bars the latest candidate: its status, and which limits it is past. */
typedef struct barrier {
    lob_status status;
    int32_t yaw_side, pitch_side;
} barrier;

static int32_t side_of(double wanted, double limited) { return (wanted > limited) - (wanted < limited); }

static barrier barrier_of(const engagement *e, lob_status status)
{
    const lobi_angles *a = &e->candidate.angles;
    return status == LOB_PAST_LIMITS ? (barrier){status, side_of(a->free_yaw, a->yaw), side_of(a->free_pitch, a->pitch)}
                                     : (barrier){status, 0, 0};
}

static bool is_same_barrier(barrier a, barrier b)
{
    return a.status == b.status && a.yaw_side == b.yaw_side && a.pitch_side == b.pitch_side;
}

/* Between two flights that are barred in different ways, there may be a few that are not. */
static void attempt_between_barriers(engagement *e, lobi_window window, barrier first)
{
    for (int32_t i = 0; i < EDGE_HALVINGS; ++i) {
        const double middle = 0.5 * (window.from + window.until);
        const lob_status status = glance(e, middle);
        if (status == LOB_OK) {
            attempt_flight(e, middle);
            return;
        }
        *(is_same_barrier(barrier_of(e, status), first) ? &window.from : &window.until) = middle;
    }
}

/* Bisects between a flight that is barred and one that looks clear, and attempts about the shortest that looks clear.
 * Returns that flight. */
static double attempt_soonest_within(engagement *e, lobi_window window, int32_t halvings)
{
    for (int32_t i = 0; i < halvings; ++i) {
        const double middle = 0.5 * (window.from + window.until);
        *(glance(e, middle) == LOB_OK ? &window.until : &window.from) = middle;
    }
    const double roomy = window.until * (1 + HEADROOM);
    const double flight = glance(e, roomy) == LOB_OK ? roomy : window.until;
    attempt_flight(e, flight);
    return flight;
}

static double least_useful_flight(const engagement *e)
{
    const lobi_trial *t = &e->candidate.trial;
    const double pace =
        lobi_sqrt(t->size * lobi_size(e->solver.ballistics.launch.drift.acceleration)) + lobi_size(t->target.velocity);
    return pace > 0 ? MIN_USEFUL * t->size / pace : 0;
}

static void try_slower_shots(engagement *e, lob_status low_arc)
{
    lobi_window window = {e->candidate.trial.flight,
                          lobi_max(SLOWER * e->candidate.trial.flight, least_useful_flight(e))};
    barrier before = barrier_of(e, low_arc);
    const double settled = lobi_settled_time(&e->solver);
    int32_t attempts = 0;
    for (int32_t i = 0; i < MAX_SLOWER_SHOTS && !is_over(e) && window.until > 0 && window.until < LOBI_FLOAT_MAX; ++i) {
        lob_status status = glance(e, window.until);
        if (status == LOB_BLOCKED && e->best.shot.status != LOB_BLOCKED) {
            status = attempt_flight(e, window.until); /* to hold a blocked shot */
        } else if (status == LOB_OK) {
            window.until = attempt_soonest_within(
                e, window, SOONER_HALVINGS - attempts++ / 3); /* glances may keep misleading it */
            status = e->candidate.status;
        }
        const barrier now = barrier_of(e, status);
        const bool was_barred = before.status == LOB_BLOCKED || before.status == LOB_PAST_LIMITS;
        if (was_barred && status != LOB_OK && status != LOB_BLOCKED && !is_same_barrier(now, before)) {
            attempt_between_barriers(e, window, before);
        }
        if (status == LOB_TOO_LATE ||
            (status == LOB_OUT_OF_REACH && before.status == status && window.until > settled)) {
            break;
        }
        before = now;
        window = (lobi_window){window.until, SLOWER * window.until};
    }
}

/* ---- The call ---- */

enum { MAX_OTHER_MEETINGS = 4 };

/* Other shots at full speed that meet the target. Mostly there are only the low and the high one, so the other of those
 * comes first. A fast or turning target can have more. */
static void try_other_meetings(engagement *e, lob_arc arc)
{
    attempt_arc(e, (lobi_request){.arc = arc == LOB_ARC_LOW ? LOB_ARC_HIGH : LOB_ARC_LOW, .in_time = true});
    for (int32_t skip = 1; skip <= MAX_OTHER_MEETINGS && !is_over(e) && e->solver.may_meet_often; ++skip) {
        if (attempt_arc(e, (lobi_request){.arc = arc, .skip = skip, .in_time = true}) == LOB_OUT_OF_REACH) {
            break;
        }
    }
}

/* Whether another shot could do better than the arc that ended with this status. */
static bool may_try_another_shot(const engagement *e, lob_arc arc, lob_status status)
{
    switch (status) {
    case LOB_OUT_OF_REACH: return false;
    case LOB_TOO_LATE: return arc == LOB_ARC_HIGH && e->candidate.angles.clamped; /* barred by the mount anyway */
    default: return true;
    }
}

/* For the launcher's arc, which has ended with this status. */
static void try_other_shots(engagement *e, lobi_request request, lob_status status)
{
    const lob_launcher *launcher = &e->solver.weapon->launcher;
    status = try_other_points(e, request, status);
    if (is_over(e) || request.follows) {
        return;
    }
    if (launcher->arc == LOB_ARC_SOONEST && launcher->thrust == 0) {
        try_slower_shots(e, status);
    } else if (launcher->arc != LOB_ARC_LOW && !lobi_chooses_speed(request.arc) &&
               !lobi_is_beam(&e->solver.ballistics.launch, request.arc)) {
        try_other_meetings(e, request.arc);
    }
}

/* With a force and no acceleration there is no "up", and so no shot is a lob. */
static bool is_in_free_fall(const lob_weapon *weapon, lob_arc arc)
{
    const lob_launcher *launcher = &weapon->launcher;
    return weapon->dynamics.force != NULL && lobi_is_zero(lobi_widen(launcher->acceleration)) && arc == LOB_ARC_LOW &&
           launcher->speed > 0 && launcher->speed < LOB_FOREVER;
}

static void try_arcs(engagement *e)
{
    const lob_launcher *launcher = &e->solver.weapon->launcher;
    lobi_request request = {.arc = lobi_plain_arc(launcher->arc), .value = (double)launcher->arc_value};
    if (is_in_free_fall(e->solver.weapon, request.arc)) {
        lobi_set_launch_time(&e->solver, e->solver.ballistics.launch.delay);
        const lobi_vec way = lobi_target_at(&e->solver, 0).position;
        const double straight = lobi_min(lobi_length(way) / e->solver.ballistics.launch.speed, LOBI_FLOAT_MAX);
        request = (lobi_request){.value = straight, .follows = true, .direction = lobi_unit(way)};
    }
    const lob_status status = attempt_arc(e, request);
    if (!is_over(e) && may_try_another_shot(e, request.arc, status)) {
        try_other_shots(e, request, status);
    }
}

/* These start near a hit already, so they are solved by true flights, which no sudden change of the force misleads. */
static void try_bent_shots(engagement *e, const lobi_bent_shots *bent)
{
    lobi_make_flights_true(&e->solver.ballistics);
    for (int32_t i = 0; i < bent->count && !is_over(e); ++i) {
        const lobi_request request = {.value = (double)bent->shots[i].cost,
                                      .follows = true,
                                      .direction = lobi_unit(lobi_widen(bent->shots[i].muzzle_velocity))};
        const lob_status status = attempt_arc(e, request);
        if (!is_over(e) && status == LOB_BLOCKED) {
            try_other_points(e, request, status);
        }
    }
}

/* One call's checked arguments. */
typedef struct aiming_call {
    const lob_weapon *weapon;
    lobi_path target;
    const lob_world *world;
    double frame; /* lob_turret_step's `dt`, or 0 */
    int32_t sweeps_left;
} aiming_call;

/* By arcs; or if `bent` is not NULL, from those shots. */
LOBI_NOINLINE lob_solution solve_engagement(aiming_call *call, const lobi_bent_shots *bent)
{
    static const lob_world nowhere = {.solid_count = 0};
    engagement e;
    lobi_leg walked_legs[LOBI_MAX_WALKED_LEGS];
    lobi_prepare_solver(call->weapon, call->target.given, call->target.count, &e.solver);
    e.solver.turret.frame = call->frame;
    e.has_world = !lobi_is_empty_world(call->world);
    e.line.probe.world = call->world != NULL ? call->world : &nowhere;
    e.best.shot.status = LOB_NONE;
    e.opening = LOBI_NO_OPENING;
    if (e.has_world) {
        e.line = lobi_line_of_fire_in(call->world, call->weapon);
        e.line.probe.steps_left = &e.solver.ballistics.steps_left;
        e.line.probe.sweeps_left = call->sweeps_left;
        lobi_keep_target_in_world(&e.solver, &e.line.probe, walked_legs);
    }
    if (lobi_drops(&call->weapon->launcher)) {
        e.best = lobi_release(&e.solver, e.has_world ? &e.line : NULL);
    } else if (bent != NULL) {
        try_bent_shots(&e, bent);
    } else {
        try_arcs(&e);
    }
    if (lobi_is_opening(&e.opening)) {
        turn_to_opening(&e);
    }
    call->sweeps_left = e.has_world ? e.line.probe.sweeps_left : call->sweeps_left;
    const lob_status failure = failure_of(&e);
    return failure == LOB_OK ? e.best : lobi_no_solution(&e.solver, failure);
}

/* Whether a force or a turn may lead to the target by a way that the arcs have missed. The low arc never lobs. */
static bool may_have_bent_shots(const lob_weapon *weapon, lob_status status)
{
    const lob_launcher *launcher = &weapon->launcher;
    const bool is_bent = weapon->dynamics.force != NULL || !lobi_is_zero(lobi_widen(weapon->dynamics.turn));
    const bool may_lob = launcher->arc != LOB_ARC_LOW || lobi_is_zero(lobi_widen(launcher->acceleration));
    return status > LOB_OK && is_bent && !lobi_chooses_speed(lobi_plain_arc(launcher->arc)) && launcher->speed > 0 &&
           launcher->speed < LOB_FOREVER && (may_lob || status == LOB_OUT_OF_REACH || status == LOB_CUT_SHORT);
}

static bool is_no_meeting(lob_status status) { return status == LOB_OUT_OF_REACH || status == LOB_CUT_SHORT; }

/* `by_arcs` is the answer so far. A best miss by arcs may fly through a planet, so the search's takes its place. */
LOBI_NOINLINE lob_solution engage_by_trying(aiming_call *call, lob_solution by_arcs)
{
    const lobi_bent_shots bent = lobi_find_bent_shots(call->weapon, call->target, call->world, &call->sweeps_left);
    if (bent.nearest.shot.status < 0) {
        return bent.nearest;
    }
    const lob_solution solved = bent.count > 0 ? solve_engagement(call, &bent) : by_arcs;
    if (solved.shot.status <= LOB_OK || !is_no_meeting(by_arcs.shot.status)) {
        return solved.shot.status <= LOB_OK ? solved : by_arcs;
    }
    return !is_no_meeting(solved.shot.status)          ? solved
           : bent.nearest.shot.status != LOB_CUT_SHORT ? bent.nearest
                                                       : by_arcs;
}

static lob_solution engage(const lob_weapon *weapon, const lob_leg *target, int32_t count, const lob_world *world,
                           double frame)
{
    lob_weapon shapeless;
    if (target[count - 1].kind == LOB_LEG_SPOT) {
        shapeless = *weapon;
        shapeless.target_shape = (lob_shape){.radius = 0};
        weapon = &shapeless;
    }
    aiming_call call = {weapon, lobi_given_path(target, count), world, frame, LOB_ENGAGE_MAX_SWEEPS};
    const lob_solution by_arcs = solve_engagement(&call, NULL);
    return may_have_bent_shots(weapon, by_arcs.shot.status) ? engage_by_trying(&call, by_arcs) : by_arcs;
}

static bool is_one_body(const lob_leg *target, int32_t count)
{
    return count == 1 && target->delay <= 0 && (target->lifetime == 0 || target->lifetime >= LOB_FOREVER);
}

static lob_solution solution_by_lob_aim(const lob_weapon *weapon, const lob_leg *target)
{
    const lob_shot shot = lob_aim(&weapon->launcher, &target->body);
    return (lob_solution){.shot = shot, .fire = shot.status == LOB_OK};
}

lob_solution lob_engage(const lob_weapon *weapon, const lob_leg *target, int32_t count, const lob_world *world)
{
    const lob_status status = lobi_check_engagement(weapon, true, target, count, world);
    if (status < 0) {
        return (lob_solution){.shot.status = status};
    }
    if (is_one_body(target, count) && lobi_flies_on_a_curve(weapon) && !lobi_drops(&weapon->launcher) &&
        lobi_lacks_axes(&weapon->mount) && lobi_is_empty_world(world)) {
        return solution_by_lob_aim(weapon, target);
    }
    lob_world flat;
    return engage(weapon, target, count, lobi_infer_plane(weapon, target, count, world, &flat), 0);
}

lob_solution lob_turret_step(lob_weapon *weapon, const lob_leg *target, int32_t count, const lob_world *world, float dt)
{
    const lob_status step = lobi_finite(dt) ? lobi_check_limit(dt) : LOB_NOT_FINITE;
    const lob_status status = lobi_both(lobi_check_engagement(weapon, true, target, count, world), step);
    if (status < 0) {
        return (lob_solution){.shot.status = status};
    }
    if (lobi_lacks_axes(&weapon->mount) && !lobi_drops(&weapon->launcher)) {
        return lob_engage(weapon, target, count, world);
    }
    lob_world flat;
    world = lobi_infer_plane(weapon, target, count, world, &flat);
    const lob_solution solution = engage(weapon, target, count, world, (double)dt);
    if (solution.shot.status > LOB_NONE && !lobi_lacks_axes(&weapon->mount)) {
        const lobi_turret turret = lobi_turret_of(&weapon->mount);
        weapon->mount.yaw = lobi_turned(&turret.yaw, solution.yaw, (double)dt);
        weapon->mount.pitch = lobi_turned(&turret.pitch, solution.pitch, (double)dt);
        weapon->mount.last_dt = dt;
    }
    const bool may_strike = solution.shot.status == LOB_PAST_LIMITS && !lobi_is_point(&weapon->target_shape) &&
                            target[count - 1].kind != LOB_LEG_SPOT;
    return may_strike ? lobi_fire_along_barrel(weapon, lobi_given_path(target, count), world, solution) : solution;
}
