/* Gauss-Newton on the wait and the time of flight together. It starts from a fall to the target's height. */
#include "release.h"

enum { MAX_RELEASE_ROUNDS = 24, LANDING_ROUNDS = 4 }; /* more rounds are more exact; each flies one drop */

/* A bomb that lands at 15 degrees touches the ground this many radii short of its aim point, which is not a block. */
#define SHALLOW_LANDING 4

typedef struct bomb_drop {
    double wait, flight;
    lobi_vec miss;               /* from the bomb to the target */
    lobi_vec by_wait, by_flight; /* how fast a longer wait, and a longer flight, reduce the miss */
} bomb_drop;

typedef struct bomb_run {
    lobi_solver *solver;
    lobi_vec down;
    double min_wait, max_flight;
} bomb_run;

/* Returns the drop for a wait and a time of flight. A negative wait is a release since the last frame. */
static bomb_drop drop_at(const bomb_run *run, double wait, double flight)
{
    lobi_solver *solver = run->solver;
    lobi_ballistics *ballistics = &solver->ballistics;
    bomb_drop d = {lobi_clamp(wait, run->min_wait, LOBI_FLOAT_MAX), lobi_clamp(flight, 0, run->max_flight),
                   .miss.x = 0};
    lobi_set_wait(solver, d.wait);
    const lobi_target_state target = lobi_target_at(solver, d.flight);
    const lobi_flight_end end = lobi_fly(ballistics, run->down, 0, d.flight);
    const lobi_vec fall = ballistics->exact ? end.position : lobi_true_position(ballistics, run->down, 0, d.flight);
    d.miss = lobi_sub(target.position, lobi_add_scaled(fall, run->down, ballistics->launch.barrel));
    d.by_wait = lobi_sub(lobi_widen(solver->weapon->launcher.velocity), target.velocity);
    d.by_flight = lobi_sub(end.velocity, target.velocity);
    return d;
}

/* Returns the drop after a fraction of the least-squares step. If waiting moves the miss in the same direction as
 * flying does, only the flight changes. If the flight is at its limit, only the wait does. */
static bomb_drop stepped_drop(const bomb_run *run, const bomb_drop *d, double fraction)
{
    const double flight2 = lobi_length2(d->by_flight) + DBL_MIN;
    const double overlap = lobi_dot(d->by_wait, d->by_flight) / flight2;
    const lobi_vec across = lobi_add_scaled(d->by_wait, d->by_flight, -overlap);
    const double flight_alone = lobi_dot(d->miss, d->by_flight) / flight2;
    const bool wait_helps = lobi_length2(across) > LOBI_PARALLEL * lobi_length2(d->by_wait);
    const double wait =
        lobi_max(wait_helps ? lobi_dot(d->miss, across) / lobi_length2(across) : 0, run->min_wait - d->wait);
    const bool at_limit = d->flight >= run->max_flight && flight_alone - overlap * wait > 0;
    const double wait_alone = lobi_dot(d->miss, d->by_wait) / (lobi_length2(d->by_wait) + DBL_MIN);
    return drop_at(run, d->wait + fraction * (at_limit ? wait_alone : wait),
                   d->flight + (at_limit ? 0 : fraction * (flight_alone - overlap * wait)));
}

static bomb_drop closest_drop(const bomb_run *run)
{
    const lobi_curve *drift = &run->solver->ballistics.launch.drift;
    const bomb_drop now = drop_at(run, 0, 0);
    const double sinking = lobi_dot(drift->velocity, run->down);
    const double gravity = lobi_length(drift->acceleration);
    const double depth = lobi_dot(now.miss, run->down);
    const double fall =
        gravity > 0 ? (lobi_sqrt(lobi_max(sinking * sinking + 2 * gravity * depth, 0)) - sinking) / gravity : 0;
    bomb_drop best = drop_at(run, 0, fall);
    double fraction = 1;
    for (int32_t i = 0; i < MAX_RELEASE_ROUNDS && fraction > LOBI_TINY(6); ++i) {
        const bomb_drop next = stepped_drop(run, &best, fraction);
        const double change = lobi_l1_norm(lobi_sub(next.miss, best.miss));
        const bool is_better = lobi_length2(next.miss) < lobi_length2(best.miss);
        best = is_better ? next : best;
        fraction = is_better ? 1 : fraction / 2;
        if (change <= LOBI_AIM_PRECISION * lobi_l1_norm(now.miss)) {
            break;
        }
    }
    return best;
}

/* Ends a drop at the target's height, since a shallow one that passes near the target may land far beyond it. */
static bomb_drop landed_drop(const bomb_run *run, bomb_drop d)
{
    const bool falls = !lobi_is_zero(run->solver->ballistics.launch.drift.acceleration);
    for (int32_t i = 0; i < LANDING_ROUNDS && falls && lobi_dot(d.by_flight, run->down) > 0; ++i) {
        const double time = lobi_dot(d.miss, run->down) / lobi_dot(d.by_flight, run->down);
        d = fabs(time) > LOBI_AIM_PRECISION * d.flight ? drop_at(run, d.wait, d.flight + time) : d;
    }
    return d;
}

/* Whether a bomb with this miss from the target's centre touches the target's shape. */
static bool bomb_touches_target(const lobi_solver *solver, lobi_vec miss, double rounding)
{
    const lob_collider target = {.shape = solver->weapon->target_shape};
    const double radius = (double)solver->weapon->launcher.radius + rounding;
    return lobi_fits_float(miss) && lobi_solid_gap(&target, lobi_scale(miss, -1), radius, 0) <= 0;
}

/* Returns the drop as a trial, whose target is where the bomb ends: the line of fire is checked up to there. */
static lobi_trial drop_as_trial(const bomb_run *run, const bomb_drop *d)
{
    lobi_solver *solver = run->solver;
    lobi_trial trial = {.pose = {.direction = run->down, .range = solver->ballistics.launch.barrel, .reachable = true}};
    lobi_set_wait(solver, d->wait);
    lobi_start_trial(solver, d->flight, &trial);
    trial.target.position = lobi_sub(trial.target.position, d->miss);
    return trial;
}

lob_solution lobi_release(lobi_solver *solver, lobi_line_of_fire *line)
{
    const lob_weapon *weapon = solver->weapon;
    const lobi_vec gravity = solver->ballistics.launch.drift.acceleration;
    const bomb_run run = {
        solver, lobi_unit_or(gravity, lobi_unit(lobi_inherited(&weapon->launcher))), -0.5 * solver->turret.frame_time,
        weapon->launcher.lifetime < 0 ? 0 : lobi_min(lobi_limit_or_none(weapon->launcher.lifetime), LOBI_FLOAT_MAX)};
    bomb_drop closest = closest_drop(&run);
    const double rounding = 16 * lobi_skin(solver->pivot, lobi_length(lobi_target_at(solver, closest.flight).position));
    const bool touches = bomb_touches_target(solver, closest.miss, rounding);
    closest = touches ? closest : landed_drop(&run, closest);
    if (!lobi_fits_float(closest.miss) || !lobi_fits_float(closest.by_flight)) {
        return lobi_no_solution(solver, LOB_OUT_OF_REACH);
    }
    /* If the best moment is within half a frame, release now. Whether the bomb hits is still judged by that moment. */
    const bomb_drop d = closest.wait != 0 && closest.wait <= -run.min_wait ? drop_at(&run, 0, closest.flight) : closest;
    lobi_candidate candidate = {.trial = drop_as_trial(&run, &d), .wait = (double)lobi_saturate(d.wait)};
    const bool hits = touches || lobi_length(closest.miss) <= (double)weapon->arrival + rounding;
    candidate.status = !hits || !lobi_fits_float(d.miss) ? LOB_OUT_OF_REACH
                       : candidate.trial.target.exists   ? LOB_OK
                                                         : LOB_TOO_LATE;
    if (candidate.status == LOB_OK && line != NULL) {
        line->arrival =
            lobi_max(line->arrival, SHALLOW_LANDING * (double)weapon->launcher.radius) + lobi_length(d.miss);
        candidate.status = lobi_is_shot_clear(line, solver, &candidate.trial) ? LOB_OK : LOB_BLOCKED;
    }
    lob_solution solution = lobi_solution_of(solver, &candidate);
    solution.shot.point = lobi_to_vec3(lobi_add(solver->pivot, lobi_add(candidate.trial.target.position, d.miss)));
    solution.shot.miss = lobi_saturate(lobi_length(d.miss));
    const lob_solution held = lobi_no_solution(solver, LOB_OK); /* the turret stays where it is */
    solution.yaw = held.yaw;
    solution.pitch = held.pitch;
    return solution;
}
