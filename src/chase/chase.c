/* lob_chase. For a given time, an "attempt" finds the constant command that takes the agent nearest to the target then.
 * Conservative advancement finds the first time whose attempt touches the target, and false position refines it. */
#include "pursuit.h"

enum { CATCH_ADVANCES = 160, CATCH_REFINEMENTS = 4 }; /* per search; each costs one look at the target */

/* The agent plans to get within this fraction of the touching distance, so that it never relies on a graze. */
#define TOUCH_FRACTION 0.9

/* A walking target counts as at most this fraction of the touching distance below the agent, because games give such a
 * target's feet as often as its centre. */
#define MAX_WALKER_DEPTH 0.5

/* The search advances by at least this fraction of the time so far, phased in over its first 16 iterations. A larger
 * value looks further ahead on the same budget, but may skip a brief chance to touch. */
#define MIN_CATCH_ADVANCE (1.0 / 24)
#define MAX_CHASE_STEPS 0x1p24 /* in controller steps: the search gives up here */

double lobi_gap_left(const lobi_chaser *c, const lobi_chase_target *target, double shortfall)
{
    const lobi_pursuer *p = c->p;
    const double reach = TOUCH_FRACTION * (c->radius + target->radius);
    const double height = lobi_dot(target->vertical, p->controller.up) - c->climb;
    const bool walks = height < 0 && lobi_is_character(p->last_leg);
    const double vertical =
        lobi_min(lobi_max(fabs(height) - c->half_segment, 0), walks ? MAX_WALKER_DEPTH * reach : LOBI_NEVER);
    const double rounding = lobi_skin(p->body.position, lobi_l1_norm(target->offset));
    const double horizontal = lobi_max(shortfall, 0);
    const double gap = vertical > 0 ? lobi_sqrt(horizontal * horizontal + vertical * vertical) : shortfall;
    return target->exists ? gap - reach - rounding : lobi_max(gap - reach, rounding + DBL_MIN);
}

/* A runner accelerates straight at the point where the target will be, as seen from where coasting would take the
 * runner, until it reaches top speed. If that is more than enough, it changes its velocity only as much as it must. */
static lobi_catch attempt_by_runner(const lobi_chaser *c, const void *context, double time)
{
    const lobi_pursuer *p = c->p;
    const lobi_vec *run = context;
    const double step = p->controller.step;
    const lobi_chase_target target = lobi_chase_target_at(c->p, time);
    const lobi_vec needed = lobi_add_scaled(target.offset, *run, -time);
    const lobi_vec direction = lobi_unit_or(needed, lobi_zero());
    const double distance = lobi_length(needed);
    const double headroom = lobi_max(lobi_speed_headroom(*run, direction, (double)p->agent->speed), 0);
    const double gained = lobi_min(headroom, p->acceleration * time);
    const double covered = gained * (time - lobi_max(0.5 * (gained / p->acceleration - step), 0));
    const double change =
        covered < distance ? headroom : lobi_min(lobi_change_to_cover(distance, time, p->acceleration, step), headroom);
    return (lobi_catch){time, lobi_gap_left(c, &target, distance - covered), lobi_add_scaled(*run, direction, change)};
}

/* Returns the distance that a damped runner coasts in `time`, divided by its starting speed. */
static double coasting_time(const lobi_controller *c, double time)
{
    return c->step * c->keep / (1 - c->keep) * (1 - lobi_decay_after(c->drag, time).kept);
}

/* With damping, the present velocity fades, and the runner tends to its terminal speed, capped at top speed. */
static lobi_catch attempt_by_damped_runner(const lobi_chaser *c, const void *context, double time)
{
    const lobi_controller *controller = &c->p->controller;
    const lobi_vec *run = context;
    const lobi_chase_target target = lobi_chase_target_at(c->p, time);
    const double coast = coasting_time(controller, time);
    const lobi_vec needed = lobi_add_scaled(target.offset, *run, -coast);
    const lobi_vec direction = lobi_unit_or(needed, lobi_zero());
    const double distance = lobi_length(needed);
    const double top = controller->top_speed;
    const double along = lobi_min(lobi_dot(*run, direction), top);
    const double terminal = top > 0 ? controller->floor_change / (1 - controller->keep) : 0;
    const double pushing =
        terminal > top ? lobi_min(lobi_log((terminal - along) / (terminal - top)) / controller->drag, time) : time;
    const double covered = terminal * pushing + (along - terminal) * coasting_time(controller, pushing) +
                           top * (time - pushing) - along * coast;
    const double throttle = covered > distance ? distance / covered : 1;
    return (lobi_catch){time, lobi_gap_left(c, &target, distance - covered), lobi_scale(direction, throttle * top)};
}

/* Narrows the bracket between a miss and a touch by false position. The guess is biased towards the touch, and kept off
 * both ends so that the bracket always shrinks. */
static lobi_catch refine_catch(const lobi_chaser *c, lobi_attempt_fn *attempt, const void *context, lobi_catch before,
                               lobi_catch after)
{
    for (int32_t i = 0; i < CATCH_REFINEMENTS && after.time - before.time > 0.25 * c->p->controller.step; ++i) {
        const double fraction = lobi_clamp(before.gap / (before.gap - after.gap) + 0.02, 0.25, 0.9);
        const lobi_catch middle = attempt(c, context, before.time + fraction * (after.time - before.time));
        *(middle.gap > 0 ? &before : &after) = middle;
    }
    return after;
}

/* Conservative advancement: the gap closes no faster than the agent and the target move, so skip ahead by that time. */
lobi_catch lobi_first_catch(const lobi_chaser *c, lobi_attempt_fn *attempt, const void *context, lobi_window window)
{
    lobi_pursuer *p = c->p;
    const double max_speed = lobi_max((double)p->agent->speed, lobi_length(p->body.run));
    const double until =
        lobi_min(lobi_min(window.until, p->path_end), lobi_min(MAX_CHASE_STEPS * p->controller.step, LOBI_FLOAT_MAX));
    lobi_catch now = attempt(c, context, lobi_min(window.from, lobi_max(until, 0)));
    lobi_catch nearest = now;
    for (int32_t i = 0; i < CATCH_ADVANCES && now.gap > 0 && now.time < until && p->looks_left > 2 * CATCH_REFINEMENTS;
         ++i) {
        const lobi_catch before = now;
        const lobi_leg leg = lobi_leg_of(&p->path, p->path.count > 1 ? lobi_leg_index_at(&p->path, now.time) : 0);
        const lobi_curve target = lobi_curve_from(&leg, lobi_max(now.time, leg.window.from));
        const double reached = lobi_length(p->body.run) + p->acceleration * now.time;
        const double speed = lobi_min(max_speed, reached) + lobi_length(target.velocity);
        const double acceleration = lobi_length(target.acceleration) + (reached < max_speed ? p->acceleration : 0);
        const double safe =
            lobi_max(lobi_first_root(2 * now.gap, -speed, -acceleration).at,
                     now.gap / (max_speed + lobi_length(target.velocity) +
                                lobi_sqrt(lobi_length(target.acceleration) * now.gap) + LOBI_MIN_LENGTH));
        const double least =
            lobi_max(0.25 * p->controller.step, MIN_CATCH_ADVANCE * now.time * lobi_min(i * i / 256.0, 1));
        now = attempt(c, context, lobi_min(now.time + lobi_max(safe, least), until));
        nearest = now.gap <= 0 ? refine_catch(c, attempt, context, before, now) : now.gap < nearest.gap ? now : nearest;
    }
    return nearest;
}

static lobi_catch catch_by_running(const lobi_chaser *c)
{
    return lobi_first_catch(c, c->p->controller.keep < 1 ? attempt_by_damped_runner : attempt_by_runner,
                            &c->p->body.run, (lobi_window){0, LOBI_NEVER});
}

/* Returns the height of the floor under `offset`, or LOBI_NEVER if there is none. Both are from the agent's centre. */
static double floor_height_under(lobi_pursuer *p, lobi_vec offset, double time)
{
    const lobi_vec from = lobi_add(p->body.position, offset);
    const double depth = 2 * lobi_length(offset) + 4 * lobi_bounding_radius(&p->agent->self.shape) +
                         lobi_min(p->body.altitude, LOBI_FLOAT_MAX);
    lobi_set_probe(&p->probe, LOB_SWEEP_FLOOR, 0);
    p->probe.travelled = depth;
    const lobi_surface floor =
        lobi_cast(&p->probe, from, lobi_add_scaled(from, p->controller.up, -depth), time, p->controller.step);
    return floor.time < LOBI_NEVER ? lobi_dot(offset, p->controller.up) - floor.time * depth : LOBI_NEVER;
}

/* Returns how much higher the floor is under the target at `time` than under the agent, or 0 if either has none. */
static double climb_to_target(lobi_chaser *c, double time)
{
    lobi_pursuer *p = c->p;
    const lobi_chase_target target = lobi_chase_target_at(p, time);
    const double here = floor_height_under(p, lobi_zero(), 0);
    const lobi_vec above = lobi_add_scaled(lobi_add(target.offset, target.vertical), p->controller.up, c->radius);
    const double there = floor_height_under(p, above, time);
    return here < LOBI_NEVER && there < LOBI_NEVER ? there - here : 0;
}

static lobi_chaser chaser_of(lobi_pursuer *p)
{
    const lob_shape *shape = &p->agent->self.shape;
    const double radius = lobi_pursuer_half_width(p);
    const lobi_vec up = p->controller.up;
    const double half_segment = lobi_is_zero(up) ? 0 : lobi_max(lobi_extent_along(shape, up) - radius, 0);
    return (lobi_chaser){p, radius, half_segment, -lobi_min(p->body.altitude, LOBI_FLOAT_MAX)};
}

lob_pursuit lob_chase(const lob_agent *agent, const lob_leg *target, int32_t count, const lob_world *world, float dt)
{
    lobi_pursuer p;
    lobi_leg walked_legs[LOBI_MAX_WALKED_LEGS];
    const lob_status status = lobi_start_pursuit(&p, agent, target, count, world, dt, walked_legs);
    if (status < 0) {
        return (lob_pursuit){.status = status};
    }
    lobi_chaser c = chaser_of(&p);
    if (!lobi_is_zero(p.controller.up) && !lobi_is_empty_world(world)) {
        c.climb += climb_to_target(&c, catch_by_running(&c).time);
    }
    const lobi_catch found = p.controller.is_vehicle ? lobi_catch_by_vehicle(&c) : catch_by_running(&c);
    const lob_status missed = p.path_end < LOBI_FLOAT_MAX ? LOB_TOO_LATE : LOB_OUT_OF_REACH;
    /* An agent that already touches the target heads for where the target will be after one step. */
    const double step = p.controller.step;
    const lobi_vec velocity =
        found.time > 0 ? found.velocity : lobi_scale(lobi_chase_target_at(&p, step).offset, 1 / step);
    return lobi_pursuit_of(&p, found.gap <= 0 ? LOB_OK : missed, velocity, found.time);
}
