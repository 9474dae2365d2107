/* The quick search for a low or high arc: Newton's method on the aim and the time of flight together. */
#include "arc_search.h"

/* The search gives up after MAX_ARC_ROUNDS, or if more than MAX_OUT_OF_RANGE_ROUNDS find the target out of range. */
enum { MAX_ARC_ROUNDS = 12, MAX_OUT_OF_RANGE_ROUNDS = 2 };

/* A target that stays below this fraction of the shot's speed has at most two meetings: the low arc and the high. */
#define SLOW_TARGET 0.5

/* The muzzle velocity that meets the target after `scale` times the trial's flight, in the form that it has in a
 * vacuum: direct / scale + lead + lift x scale. The terms cover the distance, the target's motion and gravity. */
typedef struct velocity_model {
    lobi_vec direct, lead, lift;
} velocity_model;

static lobi_vec velocity_at_scale(const velocity_model *m, double scale)
{
    return lobi_add_scaled(lobi_add_scaled(m->lead, m->direct, 1 / scale), m->lift, scale);
}

/* Fits the model to the muzzle velocity that would hit, and to how that velocity changes with the time of flight. */
static velocity_model fit_velocity_model(const lobi_solver *solver, const lobi_trial *t)
{
    const double per_reach = 1 / t->unit_reach;
    const lobi_vec hitting =
        lobi_add_scaled(lobi_scale(t->pose.direction, t->speed), lobi_solve_linear(&t->jacobian, t->miss), per_reach);
    const lobi_vec slope = lobi_solve_linear(&t->jacobian, lobi_sub(t->target.velocity, t->velocity));
    const lobi_vec lift = lobi_scale(solver->ballistics.launch.drift.acceleration, -0.5 * t->flight);
    const lobi_vec direct = lobi_add_scaled(lift, slope, -t->flight * per_reach);
    return (velocity_model){direct, lobi_sub(hitting, lobi_add(direct, lift)), lift};
}

/* Returns the scale at which the model has this speed. That is a root of a quartic, which is replaced by the
 * biquadratic that is tangent to it at 1. If there is no root, sets `out_of_range` and heads for the least speed. */
static double scale_for_speed(const velocity_model *m, double speed, bool high, bool *out_of_range)
{
    const double first = lobi_dot(m->direct, m->lead);
    const double third = lobi_dot(m->lead, m->lift);
    const double second = lobi_length2(m->lead) + 2 * lobi_dot(m->direct, m->lift) - speed * speed;
    const double a = lobi_length2(m->lift) + third;
    const double b = -0.5 * (first + second + third);
    const double c = lobi_length2(m->direct) + first;
    const double discriminant = b * b - a * c;
    const double sum = b + lobi_sqrt(lobi_max(discriminant, 0));
    *out_of_range = !(discriminant > 0 && sum > 0 && (high ? a : c) > 0);
    if (*out_of_range) {
        return c > 0 && a > 0 ? lobi_sqrt(lobi_sqrt(c / a)) : (c > a ? 2 : 0.5);
    }
    return lobi_sqrt(high ? sum / a : c / sum);
}

/* Guesses a low arc from a straight shot's time to lead the target. Air lengthens that by `stretch`, which is about
 * (e^x - 1) / x for a distance of x drag lengths. */
static void guess_low_arc(const lobi_solver *solver, lobi_trial *t)
{
    const lobi_target_state now = lobi_target_at(solver, 0);
    const double speed = solver->ballistics.launch.speed;
    const double distance = lobi_length(lobi_add_scaled(now.position, now.velocity, lobi_length(now.position) / speed));
    const double drag_lengths = (double)solver->weapon->dynamics.air_drag * distance;
    const double stretch = 1 + drag_lengths * (0.5 + drag_lengths * (1.0 / 6 + drag_lengths * (1.0 / 24)));
    lobi_start_trial(solver, distance * stretch / speed, t);
    t->aim = lobi_guess_aim(solver, t);
}

/* Guesses a high arc of at least 45 degrees. Air shortens the flight, and divides the horizontal speed by `loss`. */
static void guess_high_arc(const lobi_solver *solver, lobi_trial *t)
{
    const lobi_launch *launch = &solver->ballistics.launch;
    const double gravity = lobi_length(launch->drift.acceleration);
    const lobi_vec up = lobi_up(launch);
    const double speed = launch->speed;
    const double loss =
        lobi_sqrt(1 + ((double)solver->weapon->dynamics.air_drag * speed + launch->drift.drag) * speed / gravity);
    const double longest = 2 * speed / (gravity * lobi_sqrt(loss));
    const lobi_vec across = lobi_scale(lobi_perp_part(lobi_target_at(solver, longest).position, up), loss / longest);
    const double fraction2 = lobi_length2(across) / (speed * speed);
    const double rise = lobi_sqrt(1 - lobi_min(fraction2, 0.5));
    lobi_start_trial(solver, longest * rise, t);
    const lobi_vec horizontal = fraction2 > 0.5 ? lobi_scale(across, lobi_sqrt(0.5 / fraction2)) : across;
    t->aim = lobi_scale(lobi_add_scaled(horizontal, up, rise * speed), t->unit_reach);
}

/* Whether the target stays slow and never teleports. A high arc checks twice the flight, in case of a later meeting. */
static bool is_target_slow(const lobi_solver *solver, const lobi_trial *t, bool high)
{
    const double limit2 = SLOW_TARGET * SLOW_TARGET * lobi_min(t->speed * t->speed, lobi_length2(t->velocity));
    const double until = solver->launch_time + (high ? 2 : 1) * t->flight;
    lobi_vec end = lobi_zero();
    for (int32_t i = 0; i < solver->path.count; ++i) {
        const lobi_leg leg = lobi_leg_of(&solver->path, i);
        if (leg.window.from > until) {
            break;
        }
        const lobi_curve last = lobi_curve_from(&leg, lobi_max(lobi_min(leg.window.until, until), leg.window.from));
        const bool jumps = i > 0 && lobi_l1_norm(lobi_sub(leg.curve.position, end)) > LOBI_TINY(10) * t->size;
        if (jumps || lobi_max(lobi_length2(leg.curve.velocity), lobi_length2(last.velocity)) > limit2) {
            return false;
        }
        end = last.position;
    }
    return true;
}

/* Moves the trial to the model's shot at this scale. Returns the square of the relative change. */
static double move_to_scale(const lobi_solver *solver, const velocity_model *m, double scale, lobi_trial *t)
{
    const double speed = solver->ballistics.launch.speed;
    const lobi_vec direction = lobi_unit(velocity_at_scale(m, scale));
    const lobi_vec muzzle = lobi_muzzle(solver, t);
    const double change2 =
        lobi_length2(lobi_add_scaled(direction, t->pose.direction, -t->speed / speed)) + (scale - 1) * (scale - 1);
    lobi_start_trial(solver, t->flight * scale, t);
    t->aim = lobi_add_scaled(muzzle, direction, speed * t->unit_reach);
    return change2;
}

bool lobi_newton_arc(lobi_solver *solver, bool high, lobi_trial *t)
{
    const lobi_launch *launch = &solver->ballistics.launch;
    if (solver->ballistics.powered || launch->speed == 0 || (high && lobi_is_zero(launch->drift.acceleration))) {
        return false;
    }
    if (t->flight > 0) {
        lobi_start_trial(solver, t->flight, t);
    } else {
        (high ? guess_high_arc : guess_low_arc)(solver, t);
    }
    for (int32_t round = 0, failures = 0; round < MAX_ARC_ROUNDS && failures <= MAX_OUT_OF_RANGE_ROUNDS; ++round) {
        if (!(lobi_has_flight(t) && t->flight < LOBI_FLOAT_MAX && lobi_fits_float(t->aim))) {
            break;
        }
        lobi_fire_trial(solver, t);
        const velocity_model model = fit_velocity_model(solver, t);
        bool out_of_range;
        const double scale = lobi_clamp(scale_for_speed(&model, launch->speed, high, &out_of_range), 0.5, 2);
        const lobi_target_state before = t->target;
        const double miss2 = lobi_length2(t->miss);
        const double change2 = move_to_scale(solver, &model, scale, t);
        failures += out_of_range ? 1 : 0;
        /* The error after a Newton step is about the step squared, unless the target's path has a corner within it. */
        const bool smooth = before.leg == t->target.leg && before.exists == t->target.exists;
        if (!out_of_range && smooth && change2 <= solver->precision && miss2 <= solver->precision * t->size * t->size) {
            t->pose = lobi_pose_towards(&solver->turret, t->aim, t->target.position);
            t->speed = launch->speed;
            t->shortfall = 0;
            t->miss = lobi_zero();
            return t->pose.reachable && is_target_slow(solver, t, high);
        }
    }
    return false;
}

/* ---- Any force: Newton's method on the direction and the time of flight, with a measured Jacobian ---- */

/* In radians: the finite difference that measures the Jacobian; and the longest step, which keeps near the guess. */
#define TURN_NUDGE LOBI_TINY(14)
#define LONGEST_AIM_TURN 0.4

/* Flies the trial at full speed along `direction`. The aim is put far away, so the mount's offsets do not matter. */
static void fire_along(lobi_solver *solver, lobi_vec direction, double flight, lobi_trial *t)
{
    lobi_start_trial(solver, flight, t);
    t->aim = lobi_scale(direction,
                        LOBI_FAR_AWAY * (lobi_l1_norm(solver->turret.trunnion) + lobi_l1_norm(solver->turret.bore)) +
                            t->size);
    t->pose = lobi_pose_towards(&solver->turret, t->aim, t->target.position);
    t->speed = solver->ballistics.launch.speed;
    t->shortfall = 0;
    solver->ballistics.breech = t->pose.start;
    const lobi_flight_end end = lobi_fly(&solver->ballistics, t->pose.direction, t->speed, flight);
    t->velocity = end.velocity;
    t->miss = lobi_sub(t->target.position, lobi_add(lobi_muzzle(solver, t), end.position));
}

bool lobi_newton_from_guess(lobi_solver *solver, lobi_trial *t)
{
    fire_along(solver, t->pose.direction, t->flight, t);
    for (int32_t round = 0; round < MAX_ARC_ROUNDS && lobi_fits_float(t->miss) && solver->ballistics.steps_left >= 0;
         ++round) {
        if (lobi_length(t->miss) <= solver->precision * t->size) {
            return true;
        }
        const lobi_vec direction = t->pose.direction;
        const lobi_vec side = lobi_perpendicular(direction);
        const lobi_vec other = lobi_cross(direction, side);
        lobi_trial tried[2];
        fire_along(solver, lobi_unit(lobi_add_scaled(direction, side, TURN_NUDGE)), t->flight, &tried[0]);
        fire_along(solver, lobi_unit(lobi_add_scaled(direction, other, TURN_NUDGE)), t->flight, &tried[1]);
        const lobi_matrix jacobian = {lobi_scale(lobi_sub(t->miss, tried[0].miss), 1 / TURN_NUDGE),
                                      lobi_scale(lobi_sub(t->miss, tried[1].miss), 1 / TURN_NUDGE),
                                      lobi_scale(lobi_sub(t->velocity, t->target.velocity), t->flight)};
        lobi_vec step = lobi_solve_linear(&jacobian, t->miss);
        step = lobi_scale(step, lobi_min(LONGEST_AIM_TURN / (lobi_length(step) + LOBI_MIN_LENGTH), 1));
        bool improves = false;
        for (int32_t i = 0; i < 3 && !improves; ++i, step = lobi_scale(step, 0.3)) {
            fire_along(solver, lobi_unit(lobi_add_scaled(lobi_add_scaled(direction, side, step.x), other, step.y)),
                       t->flight * (1 + step.z), tried);
            improves = lobi_length2(tried->miss) < 0.9 * lobi_length2(t->miss);
        }
        if (!improves) {
            break;
        }
        *t = *tried;
    }
    return lobi_length(t->miss) <= 4 * solver->precision * t->size;
}
