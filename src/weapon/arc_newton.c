/* The quick search for a low or high arc: Newton's method on the aim and the time of flight together. */
#include "../aim/arcs.h"
#include "arc_search.h"

enum { MAX_ROUNDS = 12, MAX_SHORT_ROUNDS = 2 };

/* A target slower than this fraction of the shot, all along, cannot cross the wavefront more than twice. */
#define SLOW_TARGET 0.5

/* The muzzle velocity that meets the target after `scale` times the trial's flight, as it would in a vacuum:
 * near / scale + steady + sinking x scale. */
typedef struct velocity_model {
    lobi_vec near, steady, sinking;
} velocity_model;

static lobi_vec velocity_at_scale(const velocity_model *m, double scale)
{
    return lobi_add_scaled(lobi_add_scaled(m->steady, m->near, 1 / scale), m->sinking, scale);
}

/* Fits the model to the trial's velocity, and to how that changes with the time of flight. */
static velocity_model model_of(const lobi_solver *solver, const lobi_trial *t)
{
    const double per_lever = 1 / t->lever;
    const lobi_vec hitting =
        lobi_add_scaled(lobi_scale(t->pose.direction, t->speed), lobi_solve_linear(&t->jacobian, t->miss), per_lever);
    const lobi_vec slope = lobi_solve_linear(&t->jacobian, lobi_sub(t->target.velocity, t->velocity));
    const lobi_vec sinking = lobi_scale(solver->ballistics.launch.drift.acceleration, -0.5 * t->flight);
    const lobi_vec near = lobi_add_scaled(sinking, slope, -t->flight * per_lever);
    return (velocity_model){near, lobi_sub(hitting, lobi_add(near, sinking)), sinking};
}

/* Where the model has this speed is a root of a quartic in the scale. This solves the biquadratic that touches it at 1.
 * If that has no root, it returns its lowest point and sets `is_short`. */
static double scale_for_speed(const velocity_model *m, double speed, bool high, bool *is_short)
{
    const double first = lobi_dot(m->near, m->steady);
    const double third = lobi_dot(m->steady, m->sinking);
    const double second = lobi_square(m->steady) + 2 * lobi_dot(m->near, m->sinking) - speed * speed;
    const double a = lobi_square(m->sinking) + third;
    const double b = -0.5 * (first + second + third);
    const double c = lobi_square(m->near) + first;
    const double discriminant = b * b - a * c;
    const double sum = b + lobi_sqrt(lobi_max(discriminant, 0));
    *is_short = !(discriminant > 0 && sum > 0 && (high ? a : c) > 0);
    if (*is_short) {
        return c > 0 && a > 0 ? lobi_sqrt(lobi_sqrt(c / a)) : (c > a ? 2 : 0.5);
    }
    return lobi_sqrt(high ? sum / a : c / sum);
}

/* Roughly the time that a straight shot takes to where the target is then. The series is that of (e^x - 1) / x. */
static double straight_flight(const lobi_solver *solver, const lobi_target_state *now)
{
    const double speed = solver->ballistics.launch.speed;
    const lobi_vec led = lobi_add_scaled(now->position, now->velocity, lobi_length(now->position) / speed);
    const double way = lobi_length(led);
    const double drag_lengths = (double)solver->weapon->dynamics.air_drag * way;
    return way * (1 + drag_lengths * (0.5 + drag_lengths * (1.0 / 6 + drag_lengths * (1.0 / 24)))) / speed;
}

static void start_low(const lobi_solver *solver, lobi_trial *t)
{
    const lobi_target_state now = lobi_target_at(solver, 0);
    lobi_start_trial(solver, straight_flight(solver, &now), t);
    t->aim = lobi_guess_aim(solver, t);
}

/* Most of the speed goes upwards. Air shortens the flight, and takes a fraction of the way across. */
static void start_high(const lobi_solver *solver, lobi_trial *t)
{
    const lobi_launch *launch = &solver->ballistics.launch;
    const double gravity = lobi_length(launch->drift.acceleration);
    const lobi_vec up = lobi_up(launch);
    const double speed = launch->speed;
    const double loss =
        lobi_sqrt(1 + ((double)solver->weapon->dynamics.air_drag * speed + launch->drift.drag) * speed / gravity);
    const double longest = 2 * speed / (gravity * lobi_sqrt(loss));
    const lobi_vec across = lobi_scale(lobi_flatten(lobi_target_at(solver, longest).position, up), loss / longest);
    const double fraction2 = lobi_square(across) / (speed * speed);
    const double rise = lobi_sqrt(1 - lobi_min(fraction2, 0.5));
    lobi_start_trial(solver, longest * rise, t);
    const lobi_vec level = fraction2 > 0.5 ? lobi_scale(across, lobi_sqrt(0.5 / fraction2)) : across;
    t->aim = lobi_scale(lobi_add_scaled(level, up, rise * speed), t->lever);
}

/* Whether the target's legs join and it stays slow: during the flight, or for the high arc twice as long, in case of a
 * later meeting. */
static bool is_target_slow(const lobi_solver *solver, const lobi_trial *t, bool high)
{
    const double limit2 = SLOW_TARGET * SLOW_TARGET * lobi_min(t->speed * t->speed, lobi_square(t->velocity));
    const double until = solver->launch_time + (high ? 2 : 1) * t->flight;
    lobi_vec end = lobi_zero();
    for (int32_t i = 0; i < solver->path.count; ++i) {
        const lobi_leg leg = lobi_leg_of(&solver->path, i);
        if (leg.window.from > until) {
            break;
        }
        const lobi_curve last = lobi_curve_from(&leg, lobi_max(lobi_min(leg.window.until, until), leg.window.from));
        const bool jumps = i > 0 && lobi_size(lobi_sub(leg.curve.position, end)) > LOBI_TINY(10) * t->size;
        if (jumps || lobi_max(lobi_square(leg.curve.velocity), lobi_square(last.velocity)) > limit2) {
            return false;
        }
        end = last.position;
    }
    return true;
}

/* Moves the trial to the model's shot at a scale, and returns the squared fraction by which that changes it. */
static double move_to_scale(const lobi_solver *solver, const velocity_model *m, double scale, lobi_trial *t)
{
    const double speed = solver->ballistics.launch.speed;
    const lobi_vec direction = lobi_unit(velocity_at_scale(m, scale));
    const lobi_vec muzzle = lobi_muzzle(solver, t);
    const double change2 =
        lobi_square(lobi_add_scaled(direction, t->pose.direction, -t->speed / speed)) + (scale - 1) * (scale - 1);
    lobi_start_trial(solver, t->flight * scale, t);
    t->aim = lobi_add_scaled(muzzle, direction, speed * t->lever);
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
        (high ? start_high : start_low)(solver, t);
    }
    for (int32_t round = 0, short_rounds = 0; round < MAX_ROUNDS && short_rounds <= MAX_SHORT_ROUNDS; ++round) {
        if (!(t->lever > LOBI_MIN_LENGTH && t->flight < LOBI_FLOAT_MAX && lobi_fits_float(t->aim))) {
            break;
        }
        lobi_fire_trial(solver, LOBI_ANY_SPEED, t);
        const velocity_model model = model_of(solver, t);
        bool is_short;
        const double scale = lobi_clamp(scale_for_speed(&model, launch->speed, high, &is_short), 0.5, 2);
        const lobi_target_state before = t->target;
        const double miss2 = lobi_square(t->miss);
        const double change2 = move_to_scale(solver, &model, scale, t);
        short_rounds += is_short ? 1 : 0;
        /* What a step leaves over goes with its square, if the target's motion has no corner within it. */
        const bool smooth = before.leg == t->target.leg && before.exists == t->target.exists;
        if (!is_short && smooth && change2 <= solver->precision && miss2 <= solver->precision * t->size * t->size) {
            t->pose = lobi_pose_towards(&solver->turret, t->aim, t->target.position);
            t->speed = launch->speed;
            t->shortfall = 0;
            t->miss = lobi_zero();
            return t->pose.on_line && is_target_slow(solver, t, high);
        }
    }
    return false;
}

/* ---- Any force: Newton's method on the direction and the time of flight, with a measured Jacobian ---- */

enum { MAX_FOLLOWING_ROUNDS = 12 };

/* In radians: the turn by which the Jacobian is measured, and the most that a step turns. */
#define TURN_NUDGE LOBI_TINY(14)
#define LONGEST_TURN 0.4

static void fire_along(lobi_solver *solver, lobi_vec direction, double flight, lobi_trial *t)
{
    lobi_start_trial(solver, flight, t);
    t->aim = lobi_scale(
        direction, LOBI_FAR_AWAY * (lobi_size(solver->turret.trunnion) + lobi_size(solver->turret.bore)) + t->size);
    t->pose = lobi_pose_towards(&solver->turret, t->aim, t->target.position);
    t->speed = solver->ballistics.launch.speed;
    t->shortfall = 0;
    solver->ballistics.breech = t->pose.start;
    const lobi_flight_end end = lobi_fly(&solver->ballistics, t->pose.direction, t->speed, flight);
    t->velocity = end.velocity;
    t->miss = lobi_sub(t->target.position, lobi_add(lobi_muzzle(solver, t), end.position));
}

bool lobi_follow_shot(lobi_solver *solver, lobi_trial *t)
{
    fire_along(solver, t->pose.direction, t->flight, t);
    for (int32_t round = 0;
         round < MAX_FOLLOWING_ROUNDS && lobi_fits_float(t->miss) && solver->ballistics.steps_left >= 0; ++round) {
        if (lobi_length(t->miss) <= solver->precision * t->size) {
            return true;
        }
        const lobi_vec direction = t->pose.direction;
        const lobi_vec side = lobi_square_to(direction);
        const lobi_vec other = lobi_cross(direction, side);
        lobi_trial near[2];
        fire_along(solver, lobi_unit(lobi_add_scaled(direction, side, TURN_NUDGE)), t->flight, &near[0]);
        fire_along(solver, lobi_unit(lobi_add_scaled(direction, other, TURN_NUDGE)), t->flight, &near[1]);
        const lobi_matrix jacobian = {lobi_scale(lobi_sub(t->miss, near[0].miss), 1 / TURN_NUDGE),
                                      lobi_scale(lobi_sub(t->miss, near[1].miss), 1 / TURN_NUDGE),
                                      lobi_scale(lobi_sub(t->velocity, t->target.velocity), t->flight)};
        lobi_vec step = lobi_solve_linear(&jacobian, t->miss);
        step = lobi_scale(step, lobi_min(LONGEST_TURN / (lobi_length(step) + LOBI_MIN_LENGTH), 1));
        bool gains = false;
        for (int32_t i = 0; i < 3 && !gains; ++i, step = lobi_scale(step, 0.3)) {
            fire_along(solver, lobi_unit(lobi_add_scaled(lobi_add_scaled(direction, side, step.x), other, step.y)),
                       t->flight * (1 + step.z), near);
            gains = lobi_square(near->miss) < 0.9 * lobi_square(t->miss);
        }
        if (!gains) {
            break;
        }
        *t = *near;
    }
    return lobi_length(t->miss) <= 4 * solver->precision * t->size;
}
