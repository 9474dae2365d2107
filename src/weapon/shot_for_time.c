/* The shooting method: fly a shot, see how far it misses, and correct the aim by Newton's method. */
#include "shot_for_time.h"

/* A rough aim that needs its Jacobian measured more often than this is not going to be found. A fine one gets three
 * times as many. */
enum { MAX_CORRECTIONS = 32, MAX_MEASUREMENTS = 3 };

/* Where so small a fraction of Newton's step does no good, there is no such shot. */
#define MIN_STEP (1.0 / 16)

/* The fraction of the scene's size by which an aim is moved to measure the Jacobian. */
#define NUDGE LOBI_TINY(18)

/* Air slows a shot by a factor of e in each drag length, 1 / air_drag. The first guess makes up for at most this many.
 */
#define MAX_DRAG_LENGTHS 16

void lobi_prepare_solver(const lob_weapon *weapon, const lob_leg *target, int32_t count, lobi_solver *solver)
{
    solver->weapon = weapon;
    solver->path = lobi_given_path(target, count);
    lobi_prepare_ballistics(weapon, &solver->ballistics);
    solver->turret = lobi_lacks_axes(&weapon->mount)
                         ? (lobi_turret){.mount = &weapon->mount, .yaw.rate = LOBI_NEVER, .pitch.rate = LOBI_NEVER}
                         : lobi_turret_of(&weapon->mount);
    solver->offset = lobi_zero();
    solver->launch_time = -LOBI_NEVER;
    solver->may_meet_often = false;
    solver->jacobian = lobi_diagonal(1);
}

void lobi_set_launch_time(lobi_solver *solver, double time)
{
    const lob_launcher *launcher = &solver->weapon->launcher;
    if (time == solver->launch_time) {
        return;
    }
    solver->launch_time = time;
    solver->pivot = lobi_add_scaled(lobi_widen(launcher->position), lobi_widen(launcher->velocity), time);
    solver->ballistics.pivot = solver->pivot;
    if (solver->turret.has_axes) {
        lobi_turn_hull(&solver->turret, time);
    }
}

lobi_target_state lobi_target_at(const lobi_solver *solver, double flight)
{
    const double time = solver->launch_time + flight;
    const int32_t index = solver->path.count > 1 ? lobi_leg_at(&solver->path, time) : 0;
    const lobi_leg leg = lobi_leg_of(&solver->path, index);
    const double held = lobi_max(lobi_min(time, leg.window.until), leg.window.from);
    const lobi_curve then = lobi_curve_from(&leg, held);
    const bool exists = fabs(held - time) <= LOBI_HALF_ULP * time && leg.window.from <= leg.window.until;
    return (lobi_target_state){lobi_sub(lobi_add(then.position, solver->offset), solver->pivot),
                               exists ? then.velocity : lobi_zero(), index, exists};
}

void lobi_start_trial(const lobi_solver *solver, double flight, lobi_trial *trial)
{
    LOBI_ASSERT(flight >= 0);
    const lobi_launch *launch = &solver->ballistics.launch;
    const lobi_decay decay = lobi_decay_after(launch->drift.drag, flight);
    const double drift = lobi_travel(&launch->drift, decay);
    trial->flight = flight;
    trial->target = lobi_target_at(solver, flight);
    trial->size = lobi_length(trial->target.position) + launch->barrel +
                  drift / (1 + (double)solver->weapon->dynamics.air_drag * drift);
    trial->lever = launch->gain * decay.coast;
}

/* To go a distance x in a straight line through air, a shot must be aimed at (e^(drag x) - 1) / drag. Being slower, it
 * also falls further. */
lobi_vec lobi_guess_aim(const lobi_solver *solver, const lobi_trial *trial)
{
    const lobi_launch *launch = &solver->ballistics.launch;
    const lob_dynamics *dynamics = &solver->weapon->dynamics;
    const lobi_decay decay = lobi_decay_after(launch->drift.drag, trial->flight);
    const lobi_vec coasted = lobi_add_scaled(trial->target.position, launch->drift.velocity, -decay.coast);
    if (dynamics->air_drag == 0 || solver->ballistics.powered) {
        return lobi_add_scaled(coasted, launch->drift.acceleration, -decay.fall);
    }
    const lobi_vec through_air = lobi_add_scaled(trial->target.position, lobi_widen(dynamics->wind), -trial->flight);
    const double way = lobi_length(through_air) + LOBI_MIN_LENGTH;
    const double drag_lengths = lobi_min((double)dynamics->air_drag * way, MAX_DRAG_LENGTHS);
    const double growth = drag_lengths < 0.35 ? 1 + drag_lengths * lobi_exp_tail(drag_lengths)
                                              : (lobi_exp(drag_lengths) - 1) / drag_lengths;
    const double gain = lobi_max(lobi_min(growth, launch->speed * trial->lever / way) - 1, 0);
    return lobi_add_scaled(lobi_add_scaled(coasted, through_air, gain), launch->drift.acceleration,
                           -decay.fall * (1 + lobi_min(drag_lengths, 2 * gain) * (1.0 / 3)));
}

/* The Jacobian of a shot with a shortfall. A longer aim changes only the imagined part, and a turned aim moves both
 * parts. */
static lobi_matrix with_shortfall(const lobi_matrix *flown, lobi_vec direction, double flown_fraction)
{
    const lobi_vec along = lobi_scale(lobi_sub(direction, lobi_times(flown, direction)), flown_fraction);
    lobi_matrix sum = lobi_add_outer(flown, flown_fraction, along, direction);
    sum.x.x += 1 - flown_fraction;
    sum.y.y += 1 - flown_fraction;
    sum.z.z += 1 - flown_fraction;
    return sum;
}

/* Flies the trial at its aim. A powered shot at full speed is measured by `straight_way`, the distance that it covers
 * without gravity; for any other that is LOBI_NEVER. */
static void fire_at_aim(lobi_solver *solver, lobi_throttle throttle, double straight_way, lobi_trial *trial)
{
    lobi_ballistics *ballistics = &solver->ballistics;
    trial->pose = lobi_pose_towards(&solver->turret, trial->aim, trial->target.position);
    const lobi_vec direction = trial->pose.direction;
    ballistics->breech = trial->pose.start;
    const double way = trial->pose.range - ballistics->launch.barrel;
    const double per_lever = 1 / trial->lever;
    const double most = throttle == LOBI_ANY_SPEED ? LOBI_FLOAT_MAX : lobi_useful_speed(ballistics, direction);
    const bool is_rocket = straight_way < LOBI_NEVER;
    trial->speed = is_rocket ? ballistics->launch.speed : lobi_clamp(way * per_lever, 0, most);
    trial->shortfall = way - (is_rocket ? straight_way : most * trial->lever);

    const double flown = is_rocket ? straight_way : trial->speed * trial->lever;
    const lobi_flight_end flight = lobi_fly(ballistics, direction, trial->speed, trial->flight);
    const lobi_vec end = lobi_add_scaled(flight.position, direction, trial->pose.range - flown);
    trial->miss = lobi_sub(trial->target.position, lobi_add(end, trial->pose.start));
    trial->velocity = flight.velocity;
    trial->jacobian = lobi_scale_matrix(&flight.jacobian, per_lever * ballistics->launch.gain);
    if (trial->shortfall > 0 || way < 0) {
        trial->jacobian = with_shortfall(&trial->jacobian, direction, way > 0 ? flown / way : 0);
    }
}

static lobi_vec measured_column(lobi_solver *solver, lobi_throttle throttle, double straight_way,
                                const lobi_trial *trial, lobi_vec axis)
{
    const double nudge = NUDGE * (trial->size + trial->pose.range) + LOBI_MIN_LENGTH;
    lobi_trial nudged = *trial;
    nudged.aim = lobi_add_scaled(trial->aim, axis, nudge);
    fire_at_aim(solver, throttle, straight_way, &nudged);
    return lobi_scale(lobi_sub(trial->miss, nudged.miss), 1 / nudge);
}

static void measure_jacobian(lobi_solver *solver, lobi_throttle throttle, double straight_way, lobi_trial *trial)
{
    if (solver->ballistics.model == LOBI_STEPS) {
        trial->jacobian = (lobi_matrix){measured_column(solver, throttle, straight_way, trial, lobi_xyz(1, 0, 0)),
                                        measured_column(solver, throttle, straight_way, trial, lobi_xyz(0, 1, 0)),
                                        measured_column(solver, throttle, straight_way, trial, lobi_xyz(0, 0, 1))};
    }
}

void lobi_fire_trial(lobi_solver *solver, lobi_throttle throttle, lobi_trial *trial)
{
    fire_at_aim(solver, throttle, LOBI_NEVER, trial);
    measure_jacobian(solver, throttle, LOBI_NEVER, trial);
}

/* Far from the wavefront, it is enough to know about how far. Deep inside a powered shot's, no aim need even fit. */
static bool is_close_enough(const lobi_solver *solver, const lobi_trial *trial, lobi_throttle throttle)
{
    const double fraction = solver->ballistics.powered && trial->shortfall < 0 ? 1.0 / 16 : LOBI_ROUGH_MISS;
    const double roughly = throttle == LOBI_FULL_SPEED ? fraction * fabs(trial->shortfall) : 0;
    const double enough = lobi_max(solver->precision * trial->size, roughly);
    return lobi_square(trial->miss) <= enough * enough || solver->ballistics.steps_left < 0;
}

static lobi_vec newton_step(const lobi_trial *trial)
{
    const lobi_vec step = lobi_solve_linear(&trial->jacobian, trial->miss);
    const double longest = 2 * (trial->size + fabs(trial->pose.range));
    if (lobi_size(step) > longest) {
        return lobi_scale(step, longest / lobi_size(step));
    }
    return lobi_size(step) > 0 ? step : trial->miss;
}

/* Broyden's first update: the least change to the Jacobian that explains what a step did. See SciPy's
 * optimize.BroydenFirst. */
static lobi_matrix updated_jacobian(const lobi_trial *before, const lobi_trial *after, lobi_vec step)
{
    const lobi_vec surprise = lobi_sub(lobi_sub(before->miss, after->miss), lobi_times(&before->jacobian, step));
    return lobi_add_outer(&before->jacobian, 1, surprise, lobi_scale(step, 1 / (lobi_square(step) + DBL_MIN)));
}

/* Newton's method, halving a step that does no good. A Jacobian that must be measured is kept while it serves. */
static void correct_aim(lobi_solver *solver, lobi_throttle throttle, double straight_way, lobi_trial *trial)
{
    const bool measured = solver->ballistics.model == LOBI_STEPS;
    bool is_fresh = !measured;
    double fraction = 1;
    trial->jacobian = measured ? solver->jacobian : trial->jacobian;
    int32_t measurements = 0;
    for (int32_t i = 0; i < MAX_CORRECTIONS && fraction >= MIN_STEP && !is_close_enough(solver, trial, throttle); ++i) {
        const lobi_vec step = lobi_scale(newton_step(trial), fraction);
        lobi_trial next = *trial;
        next.aim = lobi_add(trial->aim, step);
        fire_at_aim(solver, throttle, straight_way, &next);
        const bool serves = is_fresh || lobi_square(next.miss) < lobi_square(trial->miss) / 4;
        const bool better = lobi_square(next.miss) < lobi_square(trial->miss);
        if (better) {
            next.jacobian = measured ? updated_jacobian(trial, &next, step) : next.jacobian;
            *trial = next;
        }
        if (!serves) {
            if (measurements++ == MAX_MEASUREMENTS * (solver->precision > LOBI_AIM_PRECISION ? 1 : 3)) {
                break;
            }
            measure_jacobian(solver, throttle, straight_way, trial);
        }
        fraction = better || !serves ? 1 : fraction / 2;
        is_fresh = !measured || !serves || !better;
    }
    solver->jacobian = lobi_size(trial->miss) < trial->size ? trial->jacobian : lobi_diagonal(1);
}

static void point_at_target(const lobi_solver *solver, lobi_trial *trial)
{
    const lobi_launch *launch = &solver->ballistics.launch;
    trial->aim = trial->target.position;
    trial->pose = lobi_pose_towards(&solver->turret, trial->aim, trial->target.position);
    trial->speed = launch->speed;
    trial->shortfall = trial->pose.range - launch->barrel;
    trial->miss = lobi_zero();
    trial->velocity = lobi_add_scaled(launch->drift.velocity, trial->pose.direction, trial->speed);
}

void lobi_solve_trial(lobi_solver *solver, lobi_throttle throttle, double flight, lobi_trial *trial)
{
    lobi_start_trial(solver, flight, trial);
    if (!(trial->lever > LOBI_MIN_LENGTH)) {
        point_at_target(solver, trial);
        return;
    }
    const bool is_rocket = throttle == LOBI_FULL_SPEED && solver->ballistics.powered;
    const double straight_way = is_rocket ? lobi_straight_way(&solver->ballistics, flight) : LOBI_NEVER;
    const lobi_vec guess = lobi_guess_aim(solver, trial);
    trial->aim = lobi_add_scaled(guess, solver->aim_bias, flight * flight);
    fire_at_aim(solver, throttle, straight_way, trial);
    if (solver->ballistics.model != LOBI_CURVE) {
        correct_aim(solver, throttle, straight_way, trial);
        const bool is_solved = lobi_size(trial->miss) < 0.25 * trial->size && lobi_fits_float(trial->aim);
        solver->aim_bias = is_solved ? lobi_scale(lobi_sub(trial->aim, guess), 1 / (flight * flight)) : lobi_zero();
    }
}

bool lobi_meets(const lobi_solver *solver, const lobi_trial *trial, lobi_throttle throttle)
{
    const double enough = 4 * solver->precision * trial->size;
    const bool at_full_speed = throttle == LOBI_FULL_SPEED;
    const bool past_muzzle = at_full_speed || trial->pose.range - solver->ballistics.launch.barrel >= -enough;
    const bool on_target = lobi_square(trial->miss) <= enough * enough || !trial->pose.on_line;
    /* Thick air makes a little spare speed of a tiny miss, so judge that against the whole speed. */
    const double spare =
        solver->ballistics.powered ? enough : lobi_max(enough, 16 * solver->precision * trial->pose.range);
    return on_target && past_muzzle && trial->shortfall <= enough && (!at_full_speed || trial->shortfall >= -spare);
}
