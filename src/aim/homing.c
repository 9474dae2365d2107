#include "homing.h"

#include "arcs.h"

enum { MOST_ROUNDS = 12, MOST_SHORT_ROUNDS = 2 };

/* A target slower than this share of the shot, all along, cannot cross the wavefront more than twice. */
#define TAME 0.5

/* The muzzle velocity that meets the target after `scale` times the trial's flight, as it would in a vacuum:
 * near / scale + steady + sinking x scale. */
typedef struct velocity_model {
    lobi_vec near, steady, sinking;
} velocity_model;

static lobi_vec velocity_at_scale(const velocity_model *m, double scale)
{
    return lobi_add_scaled(lobi_add_scaled(m->steady, m->near, 1 / scale), m->sinking, scale);
}

/* The one that has the trial's value and slope. */
static velocity_model model_of(const lobi_gunner *gunner, const lobi_trial *t)
{
    const double per_lever = 1 / t->lever;
    const lobi_vec hitting =
        lobi_add_scaled(lobi_scale(t->pose.direction, t->speed), lobi_solve_linear(&t->jacobian, t->miss), per_lever);
    const lobi_vec slope = lobi_solve_linear(&t->jacobian, lobi_sub(t->mark.velocity, t->velocity));
    const lobi_vec sinking = lobi_scale(gunner->ballistics.launch.drift.acceleration, -0.5 * t->flight);
    const lobi_vec near = lobi_add_scaled(sinking, slope, -t->flight * per_lever);
    return (velocity_model){near, lobi_sub(hitting, lobi_add(near, sinking)), sinking};
}

/* The scale at which the model has this speed is a root of a quartic. Take that of the biquadratic that touches it at
 * 1; or if that has none, its lowest point, and say so. */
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

/* The time that a straight shot takes to where the target is then, roughly. */
static double straight_flight(const lobi_gunner *gunner, const lobi_mark *now)
{
    const double speed = gunner->ballistics.launch.speed;
    const lobi_vec led = lobi_add_scaled(now->position, now->velocity, lobi_length(now->position) / speed);
    const double way = lobi_length(led);
    const double foldings = (double)gunner->weapon->dynamics.air_drag * way;
    return way * (1 + foldings * (0.5 + foldings * (1.0 / 6 + foldings * (1.0 / 24)))) / speed;
}

static void start_low(const lobi_gunner *gunner, lobi_trial *t)
{
    const lobi_mark now = lobi_mark_at(gunner, 0);
    lobi_start_trial(gunner, straight_flight(gunner, &now), t);
    t->aim = lobi_guess_aim(gunner, t);
}

/* Most of the speed goes upwards. Air shortens the flight, and takes a share of the way across. */
static void start_high(const lobi_gunner *gunner, lobi_trial *t)
{
    const lobi_launch *launch = &gunner->ballistics.launch;
    const double gravity = lobi_length(launch->drift.acceleration);
    const lobi_vec up = lobi_up(launch);
    const double speed = launch->speed;
    const double loss =
        lobi_sqrt(1 + ((double)gunner->weapon->dynamics.air_drag * speed + launch->drift.drag) * speed / gravity);
    const double longest = 2 * speed / (gravity * lobi_sqrt(loss));
    const lobi_vec across = lobi_scale(lobi_flatten(lobi_mark_at(gunner, longest).position, up), loss / longest);
    const double share2 = lobi_square(across) / (speed * speed);
    const double rise = lobi_sqrt(1 - lobi_min(share2, 0.5));
    lobi_start_trial(gunner, longest * rise, t);
    const lobi_vec level = share2 > 0.5 ? lobi_scale(across, lobi_sqrt(0.5 / share2)) : across;
    t->aim = lobi_scale(lobi_add_scaled(level, up, rise * speed), t->lever);
}

/* Whether the target's legs join, and it stays slow, from the launch until twice the flight is over. */
static bool is_tame(const lobi_gunner *gunner, const lobi_trial *t, bool high)
{
    const double slowest2 = TAME * TAME * lobi_min(t->speed * t->speed, lobi_square(t->velocity));
    const double until = gunner->launch_time + (high ? 2 : 1) * t->flight;
    lobi_vec end = lobi_zero();
    for (int32_t i = 0; i < gunner->target.count; ++i) {
        const lobi_leg leg = lobi_leg_of(&gunner->target, i);
        if (leg.window.from > until) {
            break;
        }
        const lobi_curve last = lobi_curve_from(&leg, lobi_max(lobi_min(leg.window.until, until), leg.window.from));
        const bool jumps = i > 0 && lobi_size(lobi_sub(leg.curve.position, end)) > LOBI_TINY(10) * t->size;
        if (jumps || lobi_max(lobi_square(leg.curve.velocity), lobi_square(last.velocity)) > slowest2) {
            return false;
        }
        end = last.position;
    }
    return true;
}

/* Moves the trial to the model's shot at a scale, and returns the squared share by which that changes it. */
static double move_to_scale(const lobi_gunner *gunner, const velocity_model *m, double scale, lobi_trial *t)
{
    const double speed = gunner->ballistics.launch.speed;
    const lobi_vec direction = lobi_unit(velocity_at_scale(m, scale));
    const lobi_vec muzzle = lobi_muzzle(gunner, t);
    const double change2 =
        lobi_square(lobi_add_scaled(direction, t->pose.direction, -t->speed / speed)) + (scale - 1) * (scale - 1);
    lobi_start_trial(gunner, t->flight * scale, t);
    t->aim = lobi_add_scaled(muzzle, direction, speed * t->lever);
    return change2;
}

bool lobi_home_in(lobi_gunner *gunner, bool high, lobi_trial *t)
{
    const lobi_launch *launch = &gunner->ballistics.launch;
    if (gunner->ballistics.powered || launch->speed == 0 || (high && lobi_is_zero(launch->drift.acceleration))) {
        return false;
    }
    if (t->flight > 0) {
        lobi_start_trial(gunner, t->flight, t);
    } else {
        (high ? start_high : start_low)(gunner, t);
    }
    for (int32_t round = 0, short_rounds = 0; round < MOST_ROUNDS && short_rounds <= MOST_SHORT_ROUNDS; ++round) {
        if (!(t->lever > LOBI_LEAST_LENGTH && t->flight < LOBI_FLOAT_MAX && lobi_fits_float(t->aim))) {
            break;
        }
        lobi_fire_trial(gunner, LOBI_ANY_SPEED, t);
        const velocity_model model = model_of(gunner, t);
        bool is_short;
        const double scale = lobi_clamp(scale_for_speed(&model, launch->speed, high, &is_short), 0.5, 2);
        const lobi_mark before = t->mark;
        const double miss2 = lobi_square(t->miss);
        const double change2 = move_to_scale(gunner, &model, scale, t);
        short_rounds += is_short ? 1 : 0;
        /* What a step leaves over goes with its square, if the target's motion has no corner within it. */
        const bool smooth = before.leg == t->mark.leg && before.exists == t->mark.exists;
        if (!is_short && smooth && change2 <= gunner->precision && miss2 <= gunner->precision * t->size * t->size) {
            t->pose = lobi_pose_towards(&gunner->turret, t->aim, t->mark.position);
            t->speed = launch->speed;
            t->shortfall = 0;
            t->miss = lobi_zero();
            return t->pose.on_line && is_tame(gunner, t, high);
        }
    }
    return false;
}
