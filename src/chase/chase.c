/* lob_chase. For each time there is one held velocity that ends nearest to where the target is then. The first time at
 * which that touches it wins. */
#include "pursuit.h"

#include "../motion/sweep.h"

enum { MAX_MARCH_STEPS = 160, REFINING_STEPS = 4 };

/* It plans to get within this fraction of the distance at which they touch, so that no graze has to do. */
#define SURE_TOUCH 0.9

/* A walking target below its centre counts as no lower than this fraction of that distance. Games give such a target's
 * feet as often as its centre. */
#define LOWEST_WALKER 0.5

/* A march that has taken 16 steps goes on by at least this fraction of the time so far, and one that has taken fewer by
 * less. It ends after so many ticks. */
#define LEAST_ADVANCE (1.0 / 24)
#define LONGEST_CHASE 0x1p24

double lobi_gap_left(const lobi_chaser *c, const lobi_glimpse *target, double shortfall)
{
    const lobi_pursuer *p = c->p;
    const double room = SURE_TOUCH * (c->radius + target->radius);
    const double height = lobi_dot(target->rest, p->controller.up) - c->climb;
    const bool walks = height < 0 && lobi_is_character(p->last);
    const double beyond = lobi_min(lobi_max(fabs(height) - c->spine, 0), walks ? LOWEST_WALKER * room : LOBI_NEVER);
    const double rounding = lobi_skin(p->body.position, lobi_size(target->offset));
    const double gap =
        beyond > 0 ? lobi_sqrt(lobi_max(shortfall, 0) * lobi_max(shortfall, 0) + beyond * beyond) : shortfall;
    return target->exists ? gap - room - rounding : lobi_max(gap - room, rounding + DBL_MIN);
}

/* The direction in which it must gain on its present course does not depend on how much it gains. */
static lobi_catch attempt_by_runner(const lobi_chaser *c, const void *context, double time)
{
    const lobi_pursuer *p = c->p;
    const lobi_vec *run = context;
    const double step = p->controller.step;
    const lobi_glimpse target = lobi_glimpse_at(c->p, time);
    const lobi_vec way = lobi_add_scaled(target.offset, *run, -time);
    const lobi_vec direction = lobi_unit_or(way, lobi_zero());
    const double distance = lobi_length(way);
    const double most = lobi_max(lobi_room_to_gain(*run, direction, (double)p->agent->speed), 0);
    const double gained = lobi_min(most, p->acceleration * time);
    const double covered = gained * (time - lobi_max(0.5 * (gained / p->acceleration - step), 0));
    const double change =
        covered < distance ? most : lobi_min(lobi_change_to_cover(distance, time, p->acceleration, step), most);
    return (lobi_catch){time, lobi_gap_left(c, &target, distance - covered), lobi_add_scaled(*run, direction, change)};
}

/* The same with damping, under which its present velocity fades. It speeds up towards the terminal velocity, and holds
 * its top speed once it has that. */
static lobi_catch attempt_by_damped_runner(const lobi_chaser *c, const void *context, double time)
{
    const lobi_controller *rules = &c->p->controller;
    const lobi_vec *run = context;
    const lobi_glimpse target = lobi_glimpse_at(c->p, time);
    const double coast = lobi_coasting_time(rules, time);
    const lobi_vec way = lobi_add_scaled(target.offset, *run, -coast);
    const lobi_vec direction = lobi_unit_or(way, lobi_zero());
    const double distance = lobi_length(way);
    const double top = rules->top_speed;
    const double along = lobi_min(lobi_dot(*run, direction), top);
    const double terminal = top > 0 ? rules->floor_change / (1 - rules->keep) : 0;
    const double pushing =
        terminal > top ? lobi_min(lobi_log((terminal - along) / (terminal - top)) / rules->drag, time) : time;
    const double covered = terminal * pushing + (along - terminal) * lobi_coasting_time(rules, pushing) +
                           top * (time - pushing) - along * coast;
    const double throttle = covered > distance ? distance / covered : 1;
    return (lobi_catch){time, lobi_gap_left(c, &target, distance - covered), lobi_scale(direction, throttle * top)};
}

/* False position, between a time that falls short and one that touches. */
static lobi_catch refine_catch(const lobi_chaser *c, lobi_attempt_fn *attempt, const void *context, lobi_catch before,
                               lobi_catch after)
{
    for (int32_t i = 0; i < REFINING_STEPS && after.time - before.time > 0.25 * c->p->controller.step; ++i) {
        const double fraction = lobi_clamp(before.gap / (before.gap - after.gap) + 0.02, 0.25, 0.9);
        const lobi_catch middle = attempt(c, context, before.time + fraction * (after.time - before.time));
        *(middle.gap > 0 ? &before : &after) = middle;
    }
    return after;
}

/* Conservative advancement: the gap closes no faster than the two move. */
lobi_catch lobi_first_catch(const lobi_chaser *c, lobi_attempt_fn *attempt, const void *context, lobi_window window)
{
    lobi_pursuer *p = c->p;
    const double own = lobi_max((double)p->agent->speed, lobi_length(p->body.run));
    const double until =
        lobi_min(lobi_min(window.until, p->end), lobi_min(LONGEST_CHASE * p->controller.step, LOBI_FLOAT_MAX));
    lobi_catch now = attempt(c, context, lobi_min(window.from, lobi_max(until, 0)));
    lobi_catch nearest = now;
    for (int32_t i = 0; i < MAX_MARCH_STEPS && now.gap > 0 && now.time < until && p->looks_left > 2 * REFINING_STEPS;
         ++i) {
        const lobi_catch before = now;
        const lobi_leg leg = lobi_leg_of(&p->path, p->path.count > 1 ? lobi_leg_at(&p->path, now.time) : 0);
        const lobi_curve target = lobi_curve_from(&leg, lobi_max(now.time, leg.window.from));
        const double speed =
            lobi_min(own, lobi_length(p->body.run) + p->acceleration * now.time) + lobi_length(target.velocity);
        const double pull = lobi_length(target.acceleration) +
                            (lobi_length(p->body.run) + p->acceleration * now.time < own ? p->acceleration : 0);
        const double safe =
            lobi_max(lobi_first_root(2 * now.gap, -speed, -pull).at,
                     now.gap / (own + lobi_length(target.velocity) +
                                lobi_sqrt(lobi_length(target.acceleration) * now.gap) + LOBI_MIN_LENGTH));
        const double least = lobi_max(0.25 * p->controller.step, LEAST_ADVANCE * now.time * lobi_min(i * i / 256.0, 1));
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

/* The height of the floor under a place, from the agent's centre; or LOBI_NEVER. */
static double floor_under(lobi_pursuer *p, lobi_vec offset, double time)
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

/* By how much the floor is higher under the target at a time than under the agent now. */
static double climb_by(lobi_chaser *c, double time)
{
    lobi_pursuer *p = c->p;
    const lobi_glimpse target = lobi_glimpse_at(p, time);
    const double here = floor_under(p, lobi_zero(), 0);
    const double there =
        floor_under(p, lobi_add_scaled(lobi_add(target.offset, target.rest), p->controller.up, c->radius), time);
    return here < LOBI_NEVER && there < LOBI_NEVER ? there - here : 0;
}

static lobi_chaser chaser_of(lobi_pursuer *p)
{
    const lob_shape *shape = &p->agent->self.shape;
    const lobi_vec e = lobi_widen(shape->half_extents);
    const double radius = (double)shape->radius +
                          (e.z > 0 || lobi_is_zero(p->plane) ? lobi_min(e.x, lobi_min(e.y, e.z)) : lobi_min(e.x, e.y));
    return (lobi_chaser){
        p, radius,
        lobi_is_zero(p->controller.up) ? 0 : lobi_max(lobi_extent_along(shape, p->controller.up) - radius, 0),
        -lobi_min(p->body.altitude, LOBI_FLOAT_MAX)};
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
        c.climb += climb_by(&c, catch_by_running(&c).time);
    }
    const lobi_catch found = p.controller.is_vehicle ? lobi_catch_by_vehicle(&c) : catch_by_running(&c);
    const lob_status missed = p.end < LOBI_FLOAT_MAX ? LOB_TOO_LATE : LOB_OUT_OF_REACH;
    /* At once is no time to move in, so it then heads for where the target will be after a tick. */
    const lobi_vec velocity = found.time > 0
                                  ? found.velocity
                                  : lobi_scale(lobi_glimpse_at(&p, p.controller.step).offset, 1 / p.controller.step);
    return lobi_pursuit_of(&p, found.gap <= 0 ? LOB_OK : missed, velocity, found.time);
}
