/* The shooting method: fly a shot, see how far it misses, and correct the aim by Newton's method. */
#include "shot_for_time.h"

/* Limits per trial, on Newton steps and on finite-difference Jacobians. The second is tripled at full precision. */
enum { MAX_AIM_CORRECTIONS = 32, MAX_MEASUREMENTS = 3 };

/* If Newton's step still does not reduce the miss when cut to this fraction, there is no such shot. */
#define MIN_AIM_STEP (1.0 / 16)

/* The finite-difference step for the Jacobian, as a fraction of the trial's size. A smaller one is lost in rounding. */
#define AIM_NUDGE LOBI_TINY(18)

/* Air slows a shot by a factor of e in each drag length, 1 / air_drag. The first guess allows for at most this many. */
#define MAX_DRAG_LENGTHS 16

void lobi_prepare_solver(const lob_weapon *weapon, lobi_path target, double frame_time, lobi_solver *solver)
{
    solver->weapon = weapon;
    solver->path = target;
    lobi_prepare_ballistics(weapon, &solver->ballistics);
    solver->turret = lobi_lacks_axes(&weapon->mount)
                         ? (lobi_turret){.mount = &weapon->mount, .yaw.rate = LOBI_NEVER, .pitch.rate = LOBI_NEVER}
                         : lobi_turret_of(&weapon->mount);
    solver->turret.frame_time = frame_time;
    solver->offset = lobi_zero();
    solver->launch_time = -LOBI_NEVER;
    solver->may_meet_often = false;
    solver->jacobian = lobi_diagonal(1);
}

void lobi_set_wait(lobi_solver *solver, double wait)
{
    const double time = solver->ballistics.launch.delay + wait;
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
    const int32_t index = solver->path.count > 1 ? lobi_leg_index_at(&solver->path, time) : 0;
    const lobi_leg leg = lobi_leg_of(&solver->path, index);
    const double clamped = lobi_max(lobi_min(time, leg.window.until), leg.window.from);
    const lobi_curve then = lobi_curve_from(&leg, clamped);
    const bool exists = fabs(clamped - time) <= LOBI_HALF_ULP * time && leg.window.from <= leg.window.until;
    return (lobi_target_state){lobi_sub(lobi_add(then.position, solver->offset), solver->pivot),
                               exists ? then.velocity : lobi_zero(), index, exists};
}

void lobi_start_trial(const lobi_solver *solver, double flight, lobi_trial *trial)
{
    LOBI_ASSERT(flight >= 0);
    const lobi_launch *launch = &solver->ballistics.launch;
    const lobi_decay decay = lobi_decay_after(launch->drift.drag, flight);
    const double drift = lobi_travel_bound(&launch->drift, decay);
    trial->flight = flight;
    trial->target = lobi_target_at(solver, flight);
    trial->size = lobi_length(trial->target.position) + launch->barrel +
                  drift / (1 + (double)solver->weapon->dynamics.air_drag * drift);
    trial->unit_reach = launch->gain * decay.coast;
}

/* To fly a distance x through air, a shot must be aimed at (e^(drag x) - 1) / drag. Air also makes it fall further. */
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
    const double distance = lobi_length(through_air) + LOBI_MIN_LENGTH;
    const double drag_lengths = lobi_min((double)dynamics->air_drag * distance, MAX_DRAG_LENGTHS);
    const double growth = drag_lengths < 0.35 ? 1 + drag_lengths * lobi_exp_tail(drag_lengths)
                                              : (lobi_exp(drag_lengths) - 1) / drag_lengths;
    const double extra = lobi_max(lobi_min(growth, launch->speed * trial->unit_reach / distance) - 1, 0);
    return lobi_add_scaled(lobi_add_scaled(coasted, through_air, extra), launch->drift.acceleration,
                           -decay.fall * (1 + lobi_min(drag_lengths, 2 * extra) * (1.0 / 3)));
}

/* Returns the Jacobian for a shot that flies only `flown_fraction` of its aim. Lengthening the aim changes only the
 * shortfall, while turning it moves both the flight and the shortfall. */
static lobi_matrix shortfall_jacobian(const lobi_matrix *flown, lobi_vec direction, double flown_fraction)
{
    const lobi_vec along = lobi_scale(lobi_sub(direction, lobi_matrix_times(flown, direction)), flown_fraction);
    lobi_matrix sum = lobi_add_outer(flown, flown_fraction, along, direction);
    sum.x.x += 1 - flown_fraction;
    sum.y.y += 1 - flown_fraction;
    sum.z.z += 1 - flown_fraction;
    return sum;
}

/* Flies the trial at its aim. For a powered shot at full speed, `straight_reach` is lobi_straight_reach, and the
 * shortfall is measured from it. For any other shot it is LOBI_NEVER. */
static void fire_at_aim(lobi_solver *solver, lobi_throttle throttle, double straight_reach, lobi_trial *trial)
{
    lobi_ballistics *ballistics = &solver->ballistics;
    trial->pose = lobi_pose_towards(&solver->turret, trial->aim, trial->target.position);
    const lobi_vec direction = trial->pose.direction;
    ballistics->breech = trial->pose.start;
    const double distance = trial->pose.range - ballistics->launch.barrel;
    const double per_reach = 1 / trial->unit_reach;
    const double max_speed = throttle == LOBI_ANY_SPEED ? LOBI_FLOAT_MAX : lobi_max_muzzle_speed(ballistics, direction);
    const bool is_rocket = straight_reach < LOBI_NEVER;
    trial->speed = is_rocket ? ballistics->launch.speed : lobi_clamp(distance * per_reach, 0, max_speed);
    trial->shortfall = distance - (is_rocket ? straight_reach : max_speed * trial->unit_reach);

    const double flown = is_rocket ? straight_reach : trial->speed * trial->unit_reach;
    const lobi_flight_end flight = lobi_fly(ballistics, direction, trial->speed, trial->flight);
    const lobi_vec end = lobi_add_scaled(flight.position, direction, trial->pose.range - flown);
    trial->miss = lobi_sub(trial->target.position, lobi_add(end, trial->pose.start));
    trial->velocity = flight.velocity;
    trial->jacobian = lobi_scale_matrix(&flight.jacobian, per_reach * ballistics->launch.gain);
    if (trial->shortfall > 0 || distance < 0) {
        trial->jacobian = shortfall_jacobian(&trial->jacobian, direction, distance > 0 ? flown / distance : 0);
    }
}

static lobi_vec measured_column(lobi_solver *solver, lobi_throttle throttle, double straight_reach,
                                const lobi_trial *trial, lobi_vec axis)
{
    const double nudge = AIM_NUDGE * (trial->size + trial->pose.range) + LOBI_MIN_LENGTH;
    lobi_trial nudged = *trial;
    nudged.aim = lobi_add_scaled(trial->aim, axis, nudge);
    fire_at_aim(solver, throttle, straight_reach, &nudged);
    return lobi_scale(lobi_sub(trial->miss, nudged.miss), 1 / nudge);
}

/* Only the Runge-Kutta model has no Jacobian of its own. Finite differences measure it. */
static void measure_jacobian(lobi_solver *solver, lobi_throttle throttle, double straight_reach, lobi_trial *trial)
{
    if (solver->ballistics.model == LOBI_RUNGE_KUTTA) {
        trial->jacobian = (lobi_matrix){measured_column(solver, throttle, straight_reach, trial, lobi_xyz(1, 0, 0)),
                                        measured_column(solver, throttle, straight_reach, trial, lobi_xyz(0, 1, 0)),
                                        measured_column(solver, throttle, straight_reach, trial, lobi_xyz(0, 0, 1))};
    }
}

void lobi_fire_trial(lobi_solver *solver, lobi_trial *trial)
{
    fire_at_aim(solver, LOBI_ANY_SPEED, LOBI_NEVER, trial);
    measure_jacobian(solver, LOBI_ANY_SPEED, LOBI_NEVER, trial);
}

/* Whether to stop correcting the aim. A full-speed trial that is far from zero shortfall only has to estimate it, so
 * may miss by a fraction of it. That is larger for a powered shot with speed to spare, which may have no exact aim. */
static bool is_aim_solved(const lobi_solver *solver, const lobi_trial *trial, lobi_throttle throttle)
{
    const double fraction = solver->ballistics.powered && trial->shortfall < 0 ? 1.0 / 16 : LOBI_ROUGH_MISS;
    const double rough_miss = throttle == LOBI_FULL_SPEED ? fraction * fabs(trial->shortfall) : 0;
    const double tolerance = lobi_max(solver->precision * trial->size, rough_miss);
    return lobi_length2(trial->miss) <= tolerance * tolerance || solver->ballistics.steps_left < 0;
}

/* Returns Newton's step for the aim, limited in length. If the Jacobian is singular, the step is the miss itself. */
static lobi_vec aim_newton_step(const lobi_trial *trial)
{
    const lobi_vec step = lobi_solve_linear(&trial->jacobian, trial->miss);
    const double longest = 2 * (trial->size + fabs(trial->pose.range));
    if (lobi_l1_norm(step) > longest) {
        return lobi_scale(step, longest / lobi_l1_norm(step));
    }
    return lobi_l1_norm(step) > 0 ? step : trial->miss;
}

/* Broyden's first update (SciPy's optimize.BroydenFirst): the least change to the Jacobian that explains a step. */
static lobi_matrix broyden_update(const lobi_trial *before, const lobi_trial *after, lobi_vec step)
{
    const lobi_vec unexplained =
        lobi_sub(lobi_sub(before->miss, after->miss), lobi_matrix_times(&before->jacobian, step));
    return lobi_add_outer(&before->jacobian, 1, unexplained, lobi_scale(step, 1 / (lobi_length2(step) + DBL_MIN)));
}

/* Newton's method, halving any step that does not reduce the miss. A measured Jacobian is costly, so it is carried over
 * from the last trial, kept up by Broyden's update, and measured again only when a step fails to halve the miss. */
static void correct_aim(lobi_solver *solver, lobi_throttle throttle, double straight_reach, lobi_trial *trial)
{
    const bool measured = solver->ballistics.model == LOBI_RUNGE_KUTTA;
    bool is_trusted = !measured;
    double fraction = 1;
    trial->jacobian = measured ? solver->jacobian : trial->jacobian;
    int32_t measurements = 0;
    for (int32_t i = 0; i < MAX_AIM_CORRECTIONS && fraction >= MIN_AIM_STEP && !is_aim_solved(solver, trial, throttle);
         ++i) {
        const lobi_vec step = lobi_scale(aim_newton_step(trial), fraction);
        lobi_trial next = *trial;
        next.aim = lobi_add(trial->aim, step);
        fire_at_aim(solver, throttle, straight_reach, &next);
        const bool jacobian_works = is_trusted || lobi_length2(next.miss) < lobi_length2(trial->miss) / 4;
        const bool better = lobi_length2(next.miss) < lobi_length2(trial->miss);
        if (better) {
            next.jacobian = measured ? broyden_update(trial, &next, step) : next.jacobian;
            *trial = next;
        }
        if (!jacobian_works) {
            if (measurements++ == MAX_MEASUREMENTS * (solver->precision > LOBI_AIM_PRECISION ? 1 : 3)) {
                break;
            }
            measure_jacobian(solver, throttle, straight_reach, trial);
        }
        fraction = better || !jacobian_works ? 1 : fraction / 2;
        is_trusted = !measured || !jacobian_works || !better;
    }
    solver->jacobian = lobi_l1_norm(trial->miss) < trial->size ? trial->jacobian : lobi_diagonal(1);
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
    if (!lobi_has_flight(trial)) {
        point_at_target(solver, trial);
        return;
    }
    const bool is_rocket = throttle == LOBI_FULL_SPEED && solver->ballistics.powered;
    const double straight_reach = is_rocket ? lobi_straight_reach(&solver->ballistics, flight) : LOBI_NEVER;
    const lobi_vec guess = lobi_guess_aim(solver, trial);
    trial->aim = lobi_add_scaled(guess, solver->aim_bias, flight * flight);
    fire_at_aim(solver, throttle, straight_reach, trial);
    if (solver->ballistics.model != LOBI_CURVE) {
        correct_aim(solver, throttle, straight_reach, trial);
        const bool is_solved = lobi_l1_norm(trial->miss) < 0.25 * trial->size && lobi_fits_float(trial->aim);
        solver->aim_bias = is_solved ? lobi_scale(lobi_sub(trial->aim, guess), 1 / (flight * flight)) : lobi_zero();
    }
}

bool lobi_meets(const lobi_solver *solver, const lobi_trial *trial, lobi_throttle throttle)
{
    const double tolerance = 4 * solver->precision * trial->size;
    const bool at_full_speed = throttle == LOBI_FULL_SPEED;
    const bool past_muzzle = at_full_speed || trial->pose.range - solver->ballistics.launch.barrel >= -tolerance;
    const bool on_target = lobi_length2(trial->miss) <= tolerance * tolerance || !trial->pose.reachable;
    /* In thick air a tiny miss changes the shortfall a lot, so the spare speed's tolerance scales with the aim. */
    const double max_spare =
        solver->ballistics.powered ? tolerance : lobi_max(tolerance, 16 * solver->precision * trial->pose.range);
    return on_target && past_muzzle && trial->shortfall <= tolerance &&
           (!at_full_speed || trial->shortfall >= -max_spare);
}
