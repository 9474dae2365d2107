/* Turns a plan into legs, by summing the controller's semi-implicit Euler steps in closed form. A leg lasts for as long
 * as the command, the velocity ramp and the vertical acceleration all stay the same. */
#include "body.h"

#include "../math/geometry.h"

/* The change per step of an unlimited acceleration: more than any two floats differ by. */
#define INSTANT_CHANGE (LOBI_FLOAT_MAX * LOBI_FLOAT_MAX)

/* A damped velocity snaps to its final value within this fraction of the agent's speed. With a damping of 10 and a
 * speed of 5, that moves the path by 0.1 mm. */
#define SETTLED_FRACTION LOBI_TINY(12)

static double max_change_per_step(float acceleration, double step)
{
    return acceleration > 0 && acceleration < LOB_FOREVER ? (double)acceleration * step : INSTANT_CHANGE;
}

static void add_runner_rules(const lob_agent *agent, lobi_controller *c)
{
    c->jump_speed = (double)agent->jump_speed;
    c->floor_change = c->stop_change = max_change_per_step(agent->acceleration, c->step);
    c->air_change = lobi_limit(agent->air_acceleration) * c->step;
    if (agent->damping > 0 && c->floor_change < INSTANT_CHANGE) {
        c->keep = lobi_clamp(1 - (double)agent->damping * c->step, LOBI_FLOAT_SLACK, 1 - LOBI_TINY(30));
        c->drag = -lobi_log(c->keep) / c->step;
        c->settled =
            SETTLED_FRACTION * lobi_max(c->top_speed, lobi_l1_norm(lobi_widen(agent->self.body.velocity)) / 2) +
            (double)FLT_MIN;
        c->stop_change = 0;
    }
    c->stop_change = agent->braking > 0 ? max_change_per_step(agent->braking, c->step) : c->stop_change;
    if (agent->dash.speed > 0) {
        c->dash_speed = (double)agent->dash.speed;
        c->dash_steps = lobi_truncate((double)agent->dash.duration / c->step + 0.5);
        c->invulnerable = lobi_limit(agent->dash.invulnerable);
    }
}

lobi_controller lobi_controller_of(const lob_agent *agent, double dt, lobi_timing timing)
{
    LOBI_ASSERT(dt >= 0 && timing.substeps > 0);
    lobi_controller c = {.up = lobi_plane_normal(agent->up),
                         .top_speed = (double)agent->speed,
                         .keep = 1,
                         .dt = lobi_max(dt, LOBI_SHORTEST_TICK),
                         .substeps = timing.substeps,
                         .lag = timing.is_late * timing.substeps,
                         .is_vehicle = lobi_is_vehicle(&agent->vehicle)};
    c.step = c.dt / c.substeps;
    c.gravity = lobi_dot(lobi_widen(agent->self.body.acceleration), c.up);
    if (c.is_vehicle) {
        c.vehicle = lobi_vehicle_of(agent, lobi_length(lobi_perp_part(lobi_widen(agent->self.body.velocity), c.up)));
        c.floor_change = c.stop_change = lobi_min(c.vehicle.acceleration, c.vehicle.braking) * c.step;
    } else {
        add_runner_rules(agent, &c);
    }
    return c;
}

/* Rounds the duration down to whole steps, since a game may or may not protect the agent during a partial step. */
static lobi_window invulnerable_window(const lobi_controller *c, double from, double duration)
{
    return (lobi_window){from, from + lobi_truncate(lobi_max(duration, 0) / c->step + LOBI_TINY(6)) * c->step};
}

lobi_body lobi_body_of(const lob_agent *agent, const lobi_controller *c)
{
    const lobi_vec velocity = lobi_widen(agent->self.body.velocity);
    const bool keeps_height = lobi_is_zero(c->up) || (c->is_vehicle && c->gravity >= 0);
    lobi_body body = {.controller = c,
                      .position = lobi_widen(agent->self.body.position),
                      .run = lobi_perp_part(velocity, c->up),
                      .rise = keeps_height ? 0 : lobi_dot(velocity, c->up),
                      .altitude = keeps_height ? 0 : lobi_limit(agent->altitude),
                      .doubt_from = LOBI_NEVER};
    if (c->is_vehicle) {
        const lobi_vec given = lobi_unit_or(lobi_perp_part(lobi_widen(agent->vehicle.heading), c->up), lobi_zero());
        body.heading = lobi_unit_or(body.run, given);
    }
    if (c->dash_speed > 0 && agent->dash.left > 0) {
        body.dash_steps = lobi_truncate((double)agent->dash.left / c->step + 0.5);
        body.invulnerable = invulnerable_window(c, 0, c->invulnerable - (c->dash_steps - body.dash_steps) * c->step);
    }
    return body;
}

static bool is_standing(const lobi_body *b) { return b->altitude == 0 && b->rise <= 0 && b->controller->gravity <= 0; }

void lobi_set_floor(lobi_body *body, lobi_vec gradient, double altitude)
{
    const bool stays_on_floor = is_standing(body) && altitude == 0;
    body->rise = stays_on_floor ? 0 : body->rise + lobi_dot(lobi_sub(body->gradient, gradient), body->run);
    body->gradient = gradient;
    body->altitude = altitude;
}

double lobi_time_to_reach(const lobi_body *body, lobi_vec velocity)
{
    const lobi_controller *c = body->controller;
    const double gap = lobi_length(lobi_sub(velocity, body->run));
    const double rate = lobi_is_zero(velocity) ? c->stop_change : lobi_is_lerp(c) ? 0 : c->floor_change;
    return c->step * lobi_max(gap / (rate + 0.5 * (1 - c->keep) * gap + LOBI_MIN_LENGTH) - 1, 0);
}

/* ---- Reading a plan ---- */

/* Converts a time in a plan to steps, rounded to whole ticks and without the lag. LOBI_NOT_PLANNED gives LOBI_NEVER. */
static double plan_time_to_steps(const lobi_controller *c, double time)
{
    return time >= 0 && time < LOBI_FLOAT_MAX ? lobi_truncate(time / c->dt + 0.5) * c->substeps : LOBI_NEVER;
}

double lobi_effective_time(const lobi_controller *c, double time)
{
    return (c->lag + lobi_min(plan_time_to_steps(c, time), LOBI_FLOAT_MAX)) * c->step;
}

double lobi_end_of_moves(const lobi_controller *c, const lobi_plan *plan)
{
    double end = 0;
    for (int32_t i = 0; i < plan->count; ++i) {
        end += (double)plan->moves[i].duration;
    }
    return lobi_effective_time(c, end);
}

/* A command, and for how many steps it holds. */
typedef struct held_command {
    lobi_command command;
    double steps;
} held_command;

static held_command command_at(const lobi_controller *c, const lobi_plan *plan, double step)
{
    const double jump = plan_time_to_steps(c, (double)plan->jump);
    const double dash = plan_time_to_steps(c, (double)plan->dash);
    held_command held = {{{0, 0, 0}, step == jump, step == dash},
                         lobi_min(step < jump ? jump : LOBI_NEVER, step < dash ? dash : LOBI_NEVER) - step};
    double end = 0;
    for (int32_t i = 0; i < plan->count + (plan->resumes != 0); ++i) {
        end += (double)plan->moves[i].duration;
        const double left = plan_time_to_steps(c, end) - step;
        if (left > 0) {
            held.command.velocity = plan->moves[i].velocity;
            held.steps = lobi_min(held.steps, left);
            break;
        }
    }
    return held;
}

lobi_command lobi_first_command(const lobi_controller *c, const lobi_plan *plan)
{
    return command_at(c, plan, 0).command;
}

/* Returns the command for the body's next step: the pending one during the lag, and then the plan's. */
static held_command next_command(const lobi_body *b, const lobi_plan *plan)
{
    const lobi_controller *c = b->controller;
    if (b->steps >= c->lag) {
        return command_at(c, plan, b->steps - c->lag);
    }
    const bool can_act = b->steps == 0 && b->altitude == 0 && b->dash_steps == 0;
    return (held_command){{c->pending.velocity, c->pending.jump != 0 && can_act, c->pending.dash != 0 && can_act},
                          c->lag - b->steps};
}

/* ---- Legs ---- */

/* Consecutive steps, each of which adds `change` to the upward speed. */
typedef struct vertical_ramp {
    double change, steps;
} vertical_ramp;

/* Returns the steps until the body takes off or lands. `pull` is the change of `rise` in an airborne step. For the step
 * that lands, this sets `rise` so that the body ends exactly on the floor. */
static vertical_ramp next_vertical_ramp(lobi_body *b, double pull)
{
    const double step = b->controller->step;
    if (is_standing(b) || b->altitude + (b->rise + pull) * step <= 0) {
        b->rise = -b->altitude / step;
        return (vertical_ramp){0, b->altitude > 0 ? 1 : LOBI_NEVER};
    }
    if (b->altitude == 0) { /* only the take-off step runs with the floor's horizontal acceleration */
        return (vertical_ramp){pull, 1};
    }
    const double landing = lobi_first_root(2 * b->altitude, b->rise + pull / 2, pull / step).at;
    return (vertical_ramp){pull, landing < LOBI_FLOAT_MAX ? lobi_max(lobi_truncate(landing / step), 1) : LOBI_NEVER};
}

/* Converts a horizontal vector and a rise relative to the floor into a world vector. */
static lobi_vec floor_to_world(const lobi_body *b, lobi_vec horizontal, double rise)
{
    return lobi_add_scaled(horizontal, b->controller->up, rise + lobi_dot(b->gradient, horizontal));
}

static lobi_window step_window(const lobi_body *b, double steps)
{
    const double step = b->controller->step;
    return (lobi_window){b->steps * step, lobi_min((b->steps + steps) * step, LOBI_FLOAT_MAX)};
}

/* Advances the body at constant acceleration. Euler's steps lie on the parabola whose velocity is half a step ahead. */
static lobi_leg take_steps(lobi_body *b, lobi_vec run_change, double rise_change, double steps)
{
    const double step = b->controller->step;
    const lobi_vec change = floor_to_world(b, run_change, rise_change);
    const lobi_vec velocity = lobi_add_scaled(floor_to_world(b, b->run, b->rise), change, 0.5);
    const lobi_leg leg = {{b->position, velocity, lobi_scale(change, 1 / step), 0}, step_window(b, steps), NULL};
    if (leg.window.until < LOBI_FLOAT_MAX) {
        b->position = lobi_add_scaled(b->position, lobi_add_scaled(velocity, change, steps / 2), steps * step);
        b->altitude += (b->rise + rise_change * (steps + 1) / 2) * steps * step;
        b->run = lobi_add_scaled(b->run, run_change, steps);
        b->rise += rise_change * steps;
        b->steps += steps;
        if (b->rise < 0 && b->altitude <= -LOBI_SKIN * b->rise * step * steps) {
            b->altitude = b->rise = 0;
        }
    }
    return leg;
}

/* Advances the body on the floor with damping. The steps lie on a linear-drag curve with the same terminal velocity. */
static lobi_leg take_damped_steps(lobi_body *b, lobi_vec change, double steps)
{
    const lobi_controller *c = b->controller;
    const lobi_vec terminal = lobi_scale(change, 1 / (1 - c->keep));
    const lobi_vec excess = lobi_sub(b->run, terminal);
    const lobi_vec velocity = lobi_add_scaled(terminal, excess, c->drag * c->step * c->keep / (1 - c->keep));
    const lobi_vec push = floor_to_world(b, lobi_scale(terminal, c->drag), 0);
    const lobi_leg leg = {{b->position, floor_to_world(b, velocity, 0), push, c->drag}, step_window(b, steps), NULL};
    const lobi_decay decay = lobi_decay_after(c->drag, leg.window.until - leg.window.from);
    b->position = lobi_position(&leg.curve, decay);
    b->run = lobi_add_scaled(terminal, excess, decay.kept);
    b->steps += steps;
    return leg;
}

static bool start_dash(lobi_body *b, lobi_vec asked)
{
    const lobi_controller *c = b->controller;
    b->run = lobi_scale(lobi_unit(asked), c->dash_speed);
    b->dash_steps = c->dash_steps;
    b->invulnerable = invulnerable_window(c, b->steps * c->step, c->invulnerable);
    return !lobi_is_zero(asked) && c->dash_steps > 0;
}

static void advance_dash(lobi_body *b, double steps)
{
    b->dash_steps -= steps;
    b->steady = b->steps * b->controller->step;
    if (b->dash_steps == 0) {
        b->run = lobi_scale(b->run, lobi_min(b->controller->top_speed / (lobi_length(b->run) + LOBI_MIN_LENGTH), 1));
    }
}

bool lobi_take_leg(lobi_body *body, const lobi_plan *plan, double max_steps, lobi_leg *leg)
{
    const lobi_controller *c = body->controller;
    const held_command held = next_command(body, plan);
    const lobi_vec asked = lobi_perp_part(lobi_widen(held.command.velocity), c->up);
    max_steps = lobi_min(max_steps, held.steps);
    if (c->is_vehicle && body->altitude == 0 && lobi_is_turning(body, asked)) {
        *leg = lobi_take_turn(body, asked, max_steps);
        return true;
    }
    const bool can_act = body->altitude == 0 && body->dash_steps == 0;
    bool is_valid = can_act || held.command.jump + held.command.dash == 0;
    if (is_valid && held.command.dash != 0) {
        is_valid = start_dash(body, asked) && held.command.jump == 0;
    }
    /* The order matters: the ramp may change `run`, which the jump reads, and both change `rise` for the fall. */
    const lobi_ramp ramp = lobi_next_ramp(body, asked);
    const lobi_vec change = lobi_add_scaled(ramp.change, body->run, ramp.keep - 1);
    body->rise = held.command.jump && can_act ? c->jump_speed - lobi_dot(body->gradient, body->run) : body->rise;
    const vertical_ramp fall = next_vertical_ramp(body, c->gravity * c->step - lobi_dot(body->gradient, change));
    const double steps = lobi_min(lobi_min(ramp.steps, fall.steps), max_steps);
    *leg = ramp.keep < 1 && steps > 1 ? take_damped_steps(body, ramp.change, steps)
                                      : take_steps(body, change, fall.change, steps);
    body->steady = lobi_is_zero(change) ? body->steady : leg->window.until;
    if (body->dash_steps > 0) {
        advance_dash(body, steps);
    }
    return is_valid;
}

void lobi_start_course(const lobi_body *body, const lobi_plan *plan, lobi_course *course)
{
    course->count = 0;
    course->landed = LOBI_NEVER;
    course->blur = 0;
    course->crouched = !plan->crouches ? 0 : plan->resumes ? lobi_end_of_moves(body->controller, plan) : LOBI_NEVER;
}

bool lobi_extend_course(lobi_body *body, const lobi_plan *plan, double until, lobi_course *course)
{
    bool is_valid = true;
    double end = course->count > 0 ? course->legs[course->count - 1].window.until : 0;
    while (is_valid && end < lobi_min(until, LOBI_FLOAT_MAX) && course->count < LOBI_COURSE_LEGS) {
        lobi_leg *leg = &course->legs[course->count++];
        course->landed = is_standing(body) ? lobi_min(course->landed, end) : course->landed;
        is_valid = lobi_take_leg(body, plan, LOBI_NEVER, leg);
        end = leg->window.until;
    }
    if (until == LOBI_NEVER) {
        course->legs[course->count - 1].window.until = LOBI_FLOAT_MAX;
    }
    course->steady = body->steady;
    course->invulnerable = body->invulnerable;
    course->doubt = body->doubt;
    course->doubt_from = body->doubt_from;
    return is_valid && end >= lobi_min(until, LOBI_FLOAT_MAX) && body->turning_steps < LOBI_MAX_TURNING_STEPS;
}

static lobi_vec clip_to_wall(lobi_vec up, lobi_vec normal, lobi_vec v)
{
    return lobi_is_zero(normal) ? lobi_scale(up, lobi_dot(v, up)) : lobi_perp_part(v, normal);
}

void lobi_block_course(lobi_vec up, double time, lobi_vec normal, lobi_course *course)
{
    LOBI_ASSERT(course->count > 0);
    const lobi_path path = lobi_path_of(course->legs, course->count);
    const int32_t first = lobi_leg_index_at(&path, time);
    const lobi_curve hit = lobi_curve_from(&course->legs[first], time);
    const int32_t moved = course->count - first - (course->count == LOBI_COURSE_LEGS);
    memmove(&course->legs[first + 1], &course->legs[first], (size_t)moved * sizeof *course->legs);
    course->count = first + 1 + moved;
    course->legs[first].window.until = time;
    course->legs[course->count - 1].window.until = LOBI_FLOAT_MAX; /* a full course has lost its endless leg */
    for (int32_t i = first + 1; i < course->count; ++i) {
        lobi_leg *leg = &course->legs[i];
        const lobi_curve curve = i == first + 1 ? hit : leg->curve;
        leg->curve = (lobi_curve){
            lobi_add(hit.position, clip_to_wall(up, normal, lobi_sub(curve.position, hit.position))),
            clip_to_wall(up, normal, curve.velocity), clip_to_wall(up, normal, curve.acceleration), curve.drag};
        leg->window.from = lobi_max(leg->window.from, time);
        if (lobi_is_zero(normal) && leg->window.from >= course->landed) { /* else a slope's rise would remain */
            *leg = lobi_straight_leg(leg->curve.position, lobi_zero(), leg->window.from, LOBI_FLOAT_MAX);
            course->count = i + 1;
        }
    }
}
