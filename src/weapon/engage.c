/* lob_engage. It tries the arc that was asked for, and others if that is barred. Each attempt solves a candidate
 * (candidate.c), waits for the turret (turret.c), corrects for the true flight, and checks the line of fire
 * (line_of_fire.c). Read it from the end. */
#include "engage.h"

#include "../aim/closed_form.h"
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
        /* Under a force, other starts are a better use of the steps than a near miss is. */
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
    e->candidate.trial.flight = 0;
    e->solver.aim_bias = lobi_zero();
    e->solver.ballistics.defect = (lobi_defect){.flight = 0};
    e->solver.precision = LOBI_AIM_PRECISION;
    lobi_solve_candidate(&e->solver, request, request->min_wait, &e->candidate);
}

/* Attempts the shot at full speed that is nearest to this one. */
static void attempt_from(engagement *e, lobi_vec direction, double flight)
{
    const lobi_request request = {.follows = true};
    e->candidate.trial.pose.direction = direction;
    e->candidate.trial.flight = flight;
    e->solver.ballistics.defect = (lobi_defect){.flight = 0};
    e->solver.precision = LOBI_AIM_PRECISION;
    lobi_solve_candidate(&e->solver, &request, 0, &e->candidate);
    wait_and_correct(e, &request);
    try_candidate(e);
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

/* ---- A strong force: shots that no arc leads to, such as the long way round a planet ---- */

enum { FORCE_STARTS = 14 };

/* They lie round the plane of the target and the force. */
static lobi_vec start_direction(engagement *e, int32_t index)
{
    const lobi_vec ahead = lobi_unit(lobi_target_at(&e->solver, 0).position);
    const lobi_flight_end leaving = {.velocity = lobi_scale(ahead, e->solver.ballistics.launch.speed)};
    const lobi_vec pull = lobi_shot_acceleration(&e->solver.ballistics, ahead, 0, &leaving);
    const lobi_vec away =
        lobi_sideways(lobi_scale(pull, -1), ahead, lobi_plane_normal(e->line.probe.world->plane_normal), 0);
    const lobi_sincos angle = lobi_sincos_of(lobi_wrap_angle(2 * LOBI_PI * index / FORCE_STARTS));
    return lobi_add_scaled(lobi_scale(ahead, angle.cosine), away, angle.sine);
}

/* A cheap guess at whether a shot is blocked: a few short casts along the first half of its approximate flight. */
static bool runs_into_the_world(engagement *e, lobi_vec direction, double flight, int32_t casts)
{
    lobi_solver *solver = &e->solver;
    lobi_set_probe(&e->line.probe, LOB_SWEEP_SHOT, 0);
    bool is_blocked = false;
    for (int32_t i = 1; i <= casts && e->has_world && !is_blocked; ++i) {
        const double time = flight * i / 8;
        const lobi_flight_end there = lobi_fly(&solver->ballistics, direction, solver->ballistics.launch.speed, time);
        const lobi_vec from = lobi_add(solver->pivot, there.position);
        const lobi_vec to = lobi_add_scaled(from, there.velocity, flight / 64);
        is_blocked = lobi_fits_float(from) && lobi_fits_float(to) &&
                     lobi_cast(&e->line.probe, from, to, solver->launch_time + time, flight).time < LOBI_NEVER;
    }
    return is_blocked;
}

/* Follows each start to a meeting, and attempts those from the soonest on. */
static void try_other_starts(engagement *e)
{
    lobi_solver *solver = &e->solver;
    const int32_t enough = solver->ballistics.steps_left / 3;
    lobi_vec directions[FORCE_STARTS];
    double flights[FORCE_STARTS];
    lobi_set_launch_time(solver, solver->ballistics.launch.delay);
    solver->ballistics.defect = (lobi_defect){.flight = 0};
    solver->precision = ROUGH_PRECISION;
    const double straight =
        lobi_length(lobi_target_at(solver, 0).position) / (solver->ballistics.launch.speed + LOBI_MIN_LENGTH);
    for (int32_t i = 0; i < FORCE_STARTS; ++i) {
        lobi_trial t = {.flight = LOBI_NEVER};
        const lobi_vec direction = start_direction(e, i);
        if (solver->ballistics.steps_left > enough && straight > 0 && straight < LOBI_FLOAT_MAX / 64 &&
            !runs_into_the_world(e, direction, straight, 1)) {
            lobi_find_pass(solver, direction, 0.8 * straight, &t);
            const bool meets = lobi_follow_shot(solver, &t) && t.flight > 0;
            t.flight = meets && !runs_into_the_world(e, t.pose.direction, t.flight, 4) ? t.flight : LOBI_NEVER;
        }
        int32_t place = i;
        for (; place > 0 && t.flight < flights[place - 1]; --place) {
            flights[place] = flights[place - 1];
            directions[place] = directions[place - 1];
        }
        flights[place] = t.flight;
        directions[place] = t.pose.direction;
    }
    for (int32_t i = 0; i < FORCE_STARTS && flights[i] < LOBI_NEVER && !is_over(e); ++i) {
        if (i == 0 || flights[i] > flights[i - 1] * (1 + 16 * ROUGH_PRECISION)) {
            attempt_from(e, directions[i], flights[i]);
        }
    }
}

/* ---- The call ---- */

enum { MAX_OTHER_MEETINGS = 4 };

static lob_status check_weapon(const lob_weapon *weapon, bool has_arc)
{
    if (weapon == NULL) {
        return LOB_BAD_ARGUMENT;
    }
    lob_status status = has_arc ? lobi_check_aim(&weapon->launcher) : lobi_check_launcher(&weapon->launcher);
    status = status < 0 ? status : lobi_check_dynamics(&weapon->dynamics, &weapon->launcher.physics);
    return lobi_both(lobi_both(status, lobi_check_mount(&weapon->mount)),
                     lobi_both(lobi_check_limit(weapon->arrival), lobi_check_shape(&weapon->target_shape)));
}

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
    if (is_over(e)) {
        return;
    }
    if (launcher->arc == LOB_ARC_SOONEST && launcher->thrust == 0) {
        try_slower_shots(e, status);
    } else if (launcher->arc != LOB_ARC_LOW && !lobi_chooses_speed(request.arc) &&
               !lobi_is_beam(&e->solver.ballistics.launch, request.arc)) {
        try_other_meetings(e, request.arc);
    }
}

static bool may_try_other_starts(const engagement *e, lob_arc arc)
{
    const lob_weapon *weapon = e->solver.weapon;
    const bool is_bent = weapon->dynamics.force != NULL || !lobi_is_zero(lobi_widen(weapon->dynamics.turn));
    const bool may_lob = weapon->launcher.arc != LOB_ARC_LOW || lobi_is_zero(lobi_widen(weapon->launcher.acceleration));
    return is_bent && !lobi_chooses_speed(arc) && weapon->launcher.speed < LOB_FOREVER &&
           (may_lob || e->best.shot.status == LOB_OUT_OF_REACH);
}

/* With a force and no acceleration there is no "up", and so no shot is a lob. */
static bool is_in_free_fall(const lob_weapon *weapon, lob_arc arc)
{
    const lob_launcher *launcher = &weapon->launcher;
    return weapon->dynamics.force != NULL && lobi_is_zero(lobi_widen(launcher->acceleration)) && arc == LOB_ARC_LOW &&
           launcher->speed > 0 && launcher->speed < LOB_FOREVER;
}

/* The search for an arc mostly finds nothing round a planet, so it comes last: for the best miss, or for a part of the
 * target. Returns whether that is not worth its steps. */
static bool try_starts_alone(engagement *e)
{
    lobi_set_launch_time(&e->solver, e->solver.ballistics.launch.delay);
    const lobi_vec way = lobi_target_at(&e->solver, 0).position;
    attempt_from(e, lobi_unit(way), lobi_min(lobi_length(way) / e->solver.ballistics.launch.speed, LOBI_FLOAT_MAX));
    if (!is_over(e)) {
        try_other_starts(e);
    }
    const bool is_enough = is_over(e) || e->solver.ballistics.steps_left < LOB_ENGAGE_MAX_STEPS / 2;
    e->best.shot.status = !is_enough && e->best.shot.status == LOB_OUT_OF_REACH ? LOB_NONE : e->best.shot.status;
    return is_enough;
}

static void try_arcs(engagement *e)
{
    const lob_launcher *launcher = &e->solver.weapon->launcher;
    const lobi_request request = {.arc = lobi_plain_arc(launcher->arc), .value = (double)launcher->arc_value};
    e->best.shot.status = LOB_NONE;
    e->opening = LOBI_NO_OPENING;
    const bool has_no_arcs = is_in_free_fall(e->solver.weapon, request.arc);
    if (has_no_arcs && try_starts_alone(e)) {
        return;
    }
    const lob_status status = attempt_arc(e, request);
    if (!is_over(e) && may_try_another_shot(e, request.arc, status)) {
        try_other_shots(e, request, status);
    }
    if (!is_over(e) && !has_no_arcs && may_try_other_starts(e, request.arc)) {
        try_other_starts(e);
    }
    if (lobi_is_opening(&e->opening)) {
        turn_to_opening(e);
    }
}

/* `frame` is lob_turret_step's `dt`, or 0. */
LOBI_NOINLINE lob_solution engage(const lob_weapon *weapon, const lob_leg *target, int32_t count,
                                  const lob_world *world, double frame)
{
    static const lob_world nowhere = {.solid_count = 0};
    engagement e;
    lobi_leg walked_legs[LOBI_MAX_WALKED_LEGS];
    lobi_prepare_solver(weapon, target, count, &e.solver);
    e.solver.turret.frame = frame;
    e.has_world = !lobi_is_empty_world(world);
    e.line.probe.world = world != NULL ? world : &nowhere;
    if (e.has_world) {
        e.line = lobi_line_of_fire_in(world, weapon);
        e.line.probe.steps_left = &e.solver.ballistics.steps_left;
        lobi_keep_target_in_world(&e.solver, &e.line.probe, walked_legs);
    }
    if (lobi_drops(&weapon->launcher)) {
        e.best = lobi_release(&e.solver, e.has_world ? &e.line : NULL);
    } else {
        try_arcs(&e);
    }
    const lob_status failure = failure_of(&e);
    return failure == LOB_OK ? e.best : lobi_no_solution(&e.solver, failure);
}

static bool is_one_body(const lob_leg *target, int32_t count)
{
    return count == 1 && target->delay <= 0 && (target->lifetime == 0 || target->lifetime >= LOB_FOREVER);
}

/* Whether all but the launcher is zeroed, which is quicker to see than that it is valid. */
static bool is_bare(const lob_weapon *weapon)
{
    uint32_t bits = 0;
    LOBI_UNROLL
    for (size_t offset = offsetof(lob_weapon, dynamics); offset < sizeof *weapon; offset += sizeof bits) {
        uint32_t word;
        memcpy(&word, (const char *)weapon + offset, sizeof word);
        bits |= word;
    }
    return bits == 0;
}

static lob_solution solution_by_lob_aim(const lob_weapon *weapon, const lob_leg *target)
{
    const lob_shot shot = lob_aim(&weapon->launcher, &target->body);
    return (lob_solution){.shot = shot, .fire = shot.status == LOB_OK};
}

lob_status lobi_check_engagement(const lob_weapon *weapon, bool has_arc, const lob_leg *target, int32_t count,
                                 const lob_world *world)
{
    return lobi_both(check_weapon(weapon, has_arc),
                     lobi_both(lobi_check_target(target, count), lobi_check_world(world)));
}

lob_solution lob_engage(const lob_weapon *weapon, const lob_leg *target, int32_t count, const lob_world *world)
{
    if (world == NULL && count == 1 && weapon != NULL && is_bare(weapon) && lobi_check_projectile(target) == LOB_OK &&
        is_one_body(target, count) && weapon->launcher.speed != 0) {
        return solution_by_lob_aim(weapon, target);
    }
    const lob_status status = lobi_check_engagement(weapon, true, target, count, world);
    if (status < 0) {
        return (lob_solution){.shot.status = status};
    }
    if (is_one_body(target, count) && lobi_flies_on_a_curve(weapon) && !lobi_drops(&weapon->launcher) &&
        lobi_lacks_axes(&weapon->mount) && lobi_is_empty_world(world)) {
        return solution_by_lob_aim(weapon, target);
    }
    return engage(weapon, target, count, world, 0);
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
    const lob_solution solution = engage(weapon, target, count, world, (double)dt);
    if (solution.shot.status > LOB_NONE && !lobi_lacks_axes(&weapon->mount)) {
        const lobi_turret turret = lobi_turret_of(&weapon->mount);
        weapon->mount.yaw = lobi_turned(&turret.yaw, solution.yaw, (double)dt);
        weapon->mount.pitch = lobi_turned(&turret.pitch, solution.pitch, (double)dt);
    }
    return solution;
}
