/* The controller's piecewise linear rules for the horizontal velocity. Each piece is a "ramp", found in closed form. */
#include "body.h"

#include "../math/elementary.h"

/* Sets the final horizontal velocity at once. Off the floor, the vertical speed in the world stays the same. */
static lobi_ramp snap_velocity(lobi_body *b, lobi_vec run)
{
    const lobi_vec change = lobi_sub(run, b->run);
    if (!lobi_is_zero(change)) {
        b->rise -= b->altitude == 0 && b->rise <= 0 ? 0 : lobi_dot(b->gradient, change);
        b->run = run;
        b->steady = b->steps * b->controller->step;
    }
    return (lobi_ramp){lobi_zero(), 1, LOBI_NEVER};
}

/* Unity's MoveTowards: the velocity changes by at most `rate` in each step. */
static lobi_ramp move_towards(lobi_body *b, lobi_vec asked, double rate)
{
    const lobi_vec gap = lobi_sub(asked, b->run);
    const double gap2 = lobi_length2(gap);
    if (rate == 0 || gap2 <= rate * rate) {
        return snap_velocity(b, rate == 0 ? b->run : asked);
    }
    const double steps = lobi_sqrt(gap2) / rate;
    return (lobi_ramp){lobi_scale(gap, 1 / steps), 1, lobi_max(lobi_truncate(steps), 1)};
}

/* Returns how many whole steps damping takes to shrink the speed `from` to no less than `to`. */
static double steps_to_decay(const lobi_controller *c, double from, double to)
{
    return from > to ? lobi_truncate(lobi_log(from / to) / (c->drag * c->step)) : 0;
}

static lobi_ramp damped_stop(lobi_body *b)
{
    const lobi_controller *c = b->controller;
    const double speed = lobi_length(b->run);
    const double offset = c->stop_change / (1 - c->keep); /* with braking, speed + offset is what decays */
    const double steps = steps_to_decay(c, speed + offset, c->settled + offset);
    return steps < 1 ? snap_velocity(b, lobi_zero())
                     : (lobi_ramp){lobi_scale(b->run, -c->stop_change / speed), c->keep, steps};
}

/* When asked to slow down, lob's damping model coasts, but a real lerp or force keeps pushing and so goes further.
 * Records that extra distance as the body's `doubt`, its bound on the position's error. */
static void record_lerp_overrun(lobi_body *b, double speed, double asked)
{
    const lobi_controller *c = b->controller;
    if (lobi_is_lerp(c) && speed > asked + c->settled) {
        b->doubt = lobi_max(b->doubt, asked * lobi_log(speed / asked) / c->drag);
        b->doubt_from = lobi_min(b->doubt_from, b->steps * c->step);
    }
}

/* The rule of lob_agent.damping. Along the direction asked for, the body coasts down to the speed asked for, or is
 * pushed up to it, and then holds it. Across that direction, its velocity only decays. */
static lobi_ramp damped_run(lobi_body *b, lobi_vec asked)
{
    const lobi_controller *c = b->controller;
    const double wanted = lobi_length(asked);
    const lobi_vec direction = lobi_scale(asked, 1 / wanted);
    const double along = lobi_dot(b->run, direction);
    const double push = c->floor_change * wanted / (c->top_speed > 0 ? c->top_speed : wanted);
    const double terminal = push / (1 - c->keep);
    const lobi_vec final = lobi_scale(direction, lobi_min(terminal, wanted));
    const double to_settle = steps_to_decay(c, lobi_length(lobi_sub(b->run, final)), c->settled);
    const double gap = wanted - c->keep * along;
    if (to_settle < 1) {
        return snap_velocity(b, final);
    }
    record_lerp_overrun(b, along, wanted);
    if (gap <= 0) { /* too fast: coast */
        return (lobi_ramp){lobi_zero(), c->keep, lobi_max(steps_to_decay(c, along, wanted), 1)};
    }
    if (gap > push) { /* too slow: push fully */
        const double to_reach = terminal > wanted ? steps_to_decay(c, terminal - along, terminal - wanted) : LOBI_NEVER;
        return (lobi_ramp){lobi_scale(direction, push), c->keep, lobi_clamp(to_reach, 1, to_settle)};
    }
    if (terminal < wanted * (1 - LOBI_FLOAT_SLACK)) { /* the push cannot hold this speed for more than a step */
        return (lobi_ramp){lobi_scale(direction, gap), c->keep, 1};
    }
    b->run = lobi_add_scaled(b->run, direction, wanted - along); /* hold: push by what damping takes */
    return (lobi_ramp){lobi_scale(asked, 1 - c->keep), c->keep, to_settle};
}

lobi_ramp lobi_next_ramp(lobi_body *body, lobi_vec asked)
{
    const lobi_controller *c = body->controller;
    if (body->dash_steps > 0) {
        return (lobi_ramp){lobi_zero(), 1, body->dash_steps};
    }
    if (body->altitude > 0) {
        return move_towards(body, asked, c->air_change);
    }
    if (c->is_vehicle) {
        const double speed = lobi_max(lobi_min(lobi_length(asked), c->top_speed), c->vehicle.min_speed);
        const double rate = speed * speed > lobi_length2(body->run) ? c->vehicle.acceleration : c->vehicle.braking;
        return move_towards(body, lobi_scale(body->heading, speed), rate * c->step);
    }
    if (c->keep < 1) {
        return lobi_is_zero(asked) ? damped_stop(body) : damped_run(body, asked);
    }
    return move_towards(body, asked, lobi_is_zero(asked) ? c->stop_change : c->floor_change);
}
