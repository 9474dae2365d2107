/* Gauss-Newton on the wait and the time of flight together, from the fall that ends at the target's height. */
#include "release.h"

enum { MAX_RELEASE_ROUNDS = 24, LANDING_ROUNDS = 4 };

/* A bomb touches the ground this many radii before its centre gets there, if it comes down at 15 degrees. */
#define SHALLOW_LANDING 4

typedef struct drop {
    double wait, flight;
    lobi_vec miss;               /* from the bomb to the target */
    lobi_vec by_wait, by_flight; /* how fast each of those closes it */
} drop;

typedef struct bomb_run {
    lobi_solver *solver;
    lobi_vec down;
    double earliest, longest; /* of the wait, and of the flight */
} bomb_run;

/* A wait below zero is one for a release since the last frame. */
static drop drop_at(const bomb_run *run, double wait, double flight)
{
    lobi_solver *solver = run->solver;
    lobi_ballistics *ballistics = &solver->ballistics;
    drop d = {lobi_clamp(wait, run->earliest, LOBI_FLOAT_MAX), lobi_clamp(flight, 0, run->longest), .miss.x = 0};
    lobi_set_launch_time(solver, ballistics->launch.delay + d.wait);
    const lobi_target_state target = lobi_target_at(solver, d.flight);
    const lobi_flight_end end = lobi_fly(ballistics, run->down, 0, d.flight);
    const lobi_vec fall = ballistics->exact ? end.position : lobi_fly_truly(ballistics, run->down, 0, d.flight);
    d.miss = lobi_sub(target.position, lobi_add_scaled(fall, run->down, ballistics->launch.barrel));
    d.by_wait = lobi_sub(lobi_widen(solver->weapon->launcher.velocity), target.velocity);
    d.by_flight = lobi_sub(end.velocity, target.velocity);
    return d;
}

/* The least-squares step. If waiting does nothing that flying does not, or cannot be shortened, only the flight
 * changes. */
static drop stepped_drop(const bomb_run *run, const drop *d, double fraction)
{
    const double flight2 = lobi_square(d->by_flight) + DBL_MIN;
    const double shared = lobi_dot(d->by_wait, d->by_flight) / flight2;
    const lobi_vec own = lobi_add_scaled(d->by_wait, d->by_flight, -shared);
    const double lone = lobi_dot(d->miss, d->by_flight) / flight2;
    const bool helps = lobi_square(own) > LOBI_PARALLEL * lobi_square(d->by_wait);
    const double wait = lobi_max(helps ? lobi_dot(d->miss, own) / lobi_square(own) : 0, run->earliest - d->wait);
    const bool is_stuck = d->flight >= run->longest && lone - shared * wait > 0;
    const double pure = lobi_dot(d->miss, d->by_wait) / (lobi_square(d->by_wait) + DBL_MIN);
    return drop_at(run, d->wait + fraction * (is_stuck ? pure : wait),
                   d->flight + (is_stuck ? 0 : fraction * (lone - shared * wait)));
}

static drop closest_drop(const bomb_run *run)
{
    const lobi_curve *drift = &run->solver->ballistics.launch.drift;
    const drop now = drop_at(run, 0, 0);
    const double sinking = lobi_dot(drift->velocity, run->down);
    const double gravity = lobi_length(drift->acceleration);
    const double depth = lobi_dot(now.miss, run->down);
    const double fall =
        gravity > 0 ? (lobi_sqrt(lobi_max(sinking * sinking + 2 * gravity * depth, 0)) - sinking) / gravity : 0;
    drop best = drop_at(run, 0, fall);
    double fraction = 1;
    for (int32_t i = 0; i < MAX_RELEASE_ROUNDS && fraction > LOBI_TINY(6); ++i) {
        const drop next = stepped_drop(run, &best, fraction);
        const double change = lobi_size(lobi_sub(next.miss, best.miss));
        const bool is_better = lobi_square(next.miss) < lobi_square(best.miss);
        best = is_better ? next : best;
        fraction = is_better ? 1 : fraction / 2;
        if (change <= LOBI_AIM_PRECISION * lobi_size(now.miss)) {
            break;
        }
    }
    return best;
}

/* The same drop as it gets down to the target's height. A shallow one that passes near may land far beyond. */
static drop landing_of(const bomb_run *run, drop d)
{
    const bool falls = !lobi_is_zero(run->solver->ballistics.launch.drift.acceleration);
    for (int32_t i = 0; i < LANDING_ROUNDS && falls && lobi_dot(d.by_flight, run->down) > 0; ++i) {
        const double time = lobi_dot(d.miss, run->down) / lobi_dot(d.by_flight, run->down);
        d = fabs(time) > LOBI_AIM_PRECISION * d.flight ? drop_at(run, d.wait, d.flight + time) : d;
    }
    return d;
}

/* Whether a bomb that is so far from the target's centre touches its shape. */
static bool touches_target(const lobi_solver *solver, lobi_vec miss, double rounding)
{
    const lob_collider target = {.shape = solver->weapon->target_shape};
    const double radius = (double)solver->weapon->launcher.radius + rounding;
    return lobi_fits_float(miss) && lobi_solid_gap(&target, lobi_scale(miss, -1), radius, 0) <= 0;
}

/* The trial ends where the bomb does. */
static lobi_trial trial_of(const bomb_run *run, const drop *d)
{
    lobi_solver *solver = run->solver;
    lobi_trial trial = {.pose = {.direction = run->down, .range = solver->ballistics.launch.barrel, .on_line = true}};
    lobi_set_launch_time(solver, solver->ballistics.launch.delay + d->wait);
    lobi_start_trial(solver, d->flight, &trial);
    trial.target.position = lobi_sub(trial.target.position, d->miss);
    return trial;
}

lob_solution lobi_release(lobi_solver *solver, lobi_line_of_fire *line)
{
    const lob_weapon *weapon = solver->weapon;
    const lobi_vec gravity = solver->ballistics.launch.drift.acceleration;
    const bomb_run run = {
        solver, lobi_unit_or(gravity, lobi_unit(lobi_inherited(&weapon->launcher))), -0.5 * solver->turret.frame,
        weapon->launcher.lifetime < 0 ? 0 : lobi_min(lobi_limit_or_none(weapon->launcher.lifetime), LOBI_FLOAT_MAX)};
    drop closest = closest_drop(&run);
    const double rounding = 16 * lobi_skin(solver->pivot, lobi_length(lobi_target_at(solver, closest.flight).position));
    const bool touches = touches_target(solver, closest.miss, rounding);
    closest = touches ? closest : landing_of(&run, closest);
    if (!lobi_fits_float(closest.miss) || !lobi_fits_float(closest.by_flight)) {
        return lobi_no_solution(solver, LOB_OUT_OF_REACH);
    }
    /* The nearer frame lets it go, and it counts as well aimed as the moment between two would be. */
    const drop d = closest.wait != 0 && closest.wait <= -run.earliest ? drop_at(&run, 0, closest.flight) : closest;
    lobi_candidate candidate = {.trial = trial_of(&run, &d), .wait = (double)lobi_saturate(d.wait)};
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
    solution.shot.point = lobi_narrow(lobi_add(solver->pivot, lobi_add(candidate.trial.target.position, d.miss)));
    solution.shot.miss = lobi_saturate(lobi_length(d.miss));
    const lob_solution held = lobi_no_solution(solver, LOB_OK);
    solution.yaw = held.yaw;
    solution.pitch = held.pitch;
    return solution;
}
