/* Turns a plan into legs. A leg lasts for as long as the command, the ramp and the fall all stay the same. */
#include "body.h"

#include "../math/geometry.h"

/* A change of velocity that no float can exceed. */
#define AT_ONCE (LOBI_FLOAT_MAX * LOBI_FLOAT_MAX)

/* A damped velocity has settled within this fraction of the agent's speeds. With a damping of 10 and a speed of 5, the
 * way that this leaves out is 0.1 mm. */
#define SETTLED_SPEED LOBI_TINY(12)

static double change_in_step(float acceleration, double step)
{
    return acceleration > 0 && acceleration < LOB_FOREVER ? (double)acceleration * step : AT_ONCE;
}

static void add_runner_rules(const lob_agent *agent, lobi_controller *c)
{
    c->jump_speed = (double)agent->jump_speed;
    c->floor_change = c->stop_change = change_in_step(agent->acceleration, c->step);
    c->air_change = lobi_limit(agent->air_acceleration) * c->step;
    if (agent->damping > 0 && c->floor_change < AT_ONCE) {
        c->keep = lobi_clamp(1 - (double)agent->damping * c->step, LOBI_FLOAT_SLACK, 1 - LOBI_TINY(30));
        c->drag = -lobi_log(c->keep) / c->step;
        c->settled = SETTLED_SPEED * lobi_max(c->top_speed, lobi_size(lobi_widen(agent->self.body.velocity)) / 2) +
                     (double)FLT_MIN;
        c->stop_change = 0;
    }
    c->stop_change = agent->braking > 0 ? change_in_step(agent->braking, c->step) : c->stop_change;
    if (agent->dash.speed > 0) {
        c->dash_speed = (double)agent->dash.speed;
        c->dash_steps = lobi_whole_part((double)agent->dash.duration / c->step + 0.5);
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
        c.vehicle = lobi_vehicle_of(agent, lobi_length(lobi_flatten(lobi_widen(agent->self.body.velocity), c.up)));
        c.floor_change = c.stop_change = lobi_min(c.vehicle.acceleration, c.vehicle.braking) * c.step;
    } else {
        add_runner_rules(agent, &c);
    }
    return c;
}

/* The dash protects it for whole steps only, since a game may count either way. */
static lobi_window invulnerable_for(const lobi_controller *c, double from, double duration)
{
    return (lobi_window){from, from + lobi_whole_part(lobi_max(duration, 0) / c->step + LOBI_TINY(6)) * c->step};
}

lobi_body lobi_body_of(const lob_agent *agent, const lobi_controller *c)
{
    const lobi_vec velocity = lobi_widen(agent->self.body.velocity);
    const bool keeps_height = lobi_is_zero(c->up) || (c->is_vehicle && c->gravity >= 0);
    lobi_body body = {.controller = c,
                      .position = lobi_widen(agent->self.body.position),
                      .run = lobi_flatten(velocity, c->up),
                      .rise = keeps_height ? 0 : lobi_dot(velocity, c->up),
                      .altitude = keeps_height ? 0 : lobi_limit(agent->altitude),
                      .doubt_from = LOBI_NEVER};
    if (c->is_vehicle) {
        const lobi_vec standing = lobi_unit_or(lobi_flatten(lobi_widen(agent->vehicle.heading), c->up), lobi_zero());
        body.heading = lobi_unit_or(body.run, standing);
    }
    if (c->dash_speed > 0 && agent->dash.left > 0) {
        body.dash_steps = lobi_whole_part((double)agent->dash.left / c->step + 0.5);
        body.invulnerable = invulnerable_for(c, 0, c->invulnerable - (c->dash_steps - body.dash_steps) * c->step);
    }
    return body;
}

static bool is_standing(const lobi_body *b) { return b->altitude == 0 && b->rise <= 0 && b->controller->gravity <= 0; }

void lobi_set_floor(lobi_body *body, lobi_vec gradient, double altitude)
{
    const bool stays = is_standing(body) && altitude == 0;
    body->rise = stays ? 0 : body->rise + lobi_dot(lobi_sub(body->gradient, gradient), body->run);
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

/* Counts from when the plan takes effect. */
static double steps_until(const lobi_controller *c, double time)
{
    return time >= 0 && time < LOBI_FLOAT_MAX ? lobi_whole_part(time / c->dt + 0.5) * c->substeps : LOBI_NEVER;
}

double lobi_acted_time(const lobi_controller *c, double time)
{
    return (c->lag + lobi_min(steps_until(c, time), LOBI_FLOAT_MAX)) * c->step;
}

double lobi_end_of_moves(const lobi_controller *c, const lobi_plan *plan)
{
    double end = 0;
    for (int32_t i = 0; i < plan->count; ++i) {
        end += (double)plan->moves[i].duration;
    }
    return lobi_acted_time(c, end);
}

/* A command, and for how many steps it holds. */
typedef struct held_command {
    lobi_command command;
    double steps;
} held_command;

static held_command command_at(const lobi_controller *c, const lobi_plan *plan, double step)
{
    const double jump = steps_until(c, (double)plan->jump);
    const double dash = steps_until(c, (double)plan->dash);
    held_command held = {{{0, 0, 0}, step == jump, step == dash},
                         lobi_min(step < jump ? jump : LOBI_NEVER, step < dash ? dash : LOBI_NEVER) - step};
    double end = 0;
    for (int32_t i = 0; i < plan->count + (plan->resumes != 0); ++i) {
        end += (double)plan->moves[i].duration;
        const double left = steps_until(c, end) - step;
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

static held_command next_command(const lobi_body *b, const lobi_plan *plan)
{
    const lobi_controller *c = b->controller;
    if (b->steps >= c->lag) {
        return command_at(c, plan, b->steps - c->lag);
    }
    const bool is_free = b->steps == 0 && b->altitude == 0 && b->dash_steps == 0;
    return (held_command){{c->pending.velocity, c->pending.jump != 0 && is_free, c->pending.dash != 0 && is_free},
                          c->lag - b->steps};
}

/* ---- Legs ---- */

/* Steps in which the upward speed changes by the same amount each. */
typedef struct fall_ramp {
    double change, steps;
} fall_ramp;

/* `pull` is the change in a step, relative to the floor. The step that lands goes straight to the floor. */
static fall_ramp next_fall(lobi_body *b, double pull)
{
    const double step = b->controller->step;
    if (is_standing(b) || b->altitude + (b->rise + pull) * step <= 0) {
        b->rise = -b->altitude / step;
        return (fall_ramp){0, b->altitude > 0 ? 1 : LOBI_NEVER};
    }
    if (b->altitude == 0) { /* the step that leaves the floor still has the floor's acceleration */
        return (fall_ramp){pull, 1};
    }
    const double landing = lobi_first_root(2 * b->altitude, b->rise + pull / 2, pull / step).at;
    return (fall_ramp){pull, landing < LOBI_FLOAT_MAX ? lobi_max(lobi_whole_part(landing / step), 1) : LOBI_NEVER};
}

static lobi_vec over_floor(const lobi_body *b, lobi_vec horizontal, double rise)
{
    return lobi_add_scaled(horizontal, b->controller->up, rise + lobi_dot(b->gradient, horizontal));
}

static lobi_window window_of(const lobi_body *b, double steps)
{
    const double step = b->controller->step;
    return (lobi_window){b->steps * step, lobi_min((b->steps + steps) * step, LOBI_FLOAT_MAX)};
}

/* Semi-implicit Euler's steps lie on the parabola whose velocity is half a step ahead. */
static lobi_leg take_steps(lobi_body *b, lobi_vec run_change, double rise_change, double steps)
{
    const double step = b->controller->step;
    const lobi_vec change = over_floor(b, run_change, rise_change);
    const lobi_vec velocity = lobi_add_scaled(over_floor(b, b->run, b->rise), change, 0.5);
    const lobi_leg leg = {{b->position, velocity, lobi_scale(change, 1 / step), 0}, window_of(b, steps), NULL};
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

/* Damped steps on the floor lie on a curve with linear drag, which tends to the same terminal velocity. */
static lobi_leg take_damped_steps(lobi_body *b, lobi_vec change, double steps)
{
    const lobi_controller *c = b->controller;
    const lobi_vec terminal = lobi_scale(change, 1 / (1 - c->keep));
    const lobi_vec excess = lobi_sub(b->run, terminal);
    const lobi_vec velocity = lobi_add_scaled(terminal, excess, c->drag * c->step * c->keep / (1 - c->keep));
    const lobi_leg leg = {
        {b->position, over_floor(b, velocity, 0), over_floor(b, lobi_scale(terminal, c->drag), 0), c->drag},
        window_of(b, steps),
        NULL};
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
    b->invulnerable = invulnerable_for(c, b->steps * c->step, c->invulnerable);
    return !lobi_is_zero(asked) && c->dash_steps > 0;
}

static void spend_dash(lobi_body *b, double steps)
{
    b->dash_steps -= steps;
    b->steady = b->steps * b->controller->step;
    if (b->dash_steps == 0) {
        b->run = lobi_scale(b->run, lobi_min(b->controller->top_speed / (lobi_length(b->run) + LOBI_MIN_LENGTH), 1));
    }
}

bool lobi_take_leg(lobi_body *body, const lobi_plan *plan, double most_steps, lobi_leg *leg)
{
    const lobi_controller *c = body->controller;
    const held_command held = next_command(body, plan);
    const lobi_vec asked = lobi_flatten(lobi_widen(held.command.velocity), c->up);
    most_steps = lobi_min(most_steps, held.steps);
    if (c->is_vehicle && body->altitude == 0 && lobi_is_turning(body, asked)) {
        *leg = lobi_take_turn(body, asked, most_steps);
        return true;
    }
    const bool is_free = body->altitude == 0 && body->dash_steps == 0;
    const bool is_able = (is_free || held.command.jump + held.command.dash == 0) &&
                         (held.command.dash == 0 || (start_dash(body, asked) && held.command.jump == 0));
    const lobi_ramp ramp = lobi_next_ramp(body, asked);
    const lobi_vec change = lobi_add_scaled(ramp.change, body->run, ramp.keep - 1);
    body->rise = held.command.jump && is_free ? c->jump_speed - lobi_dot(body->gradient, body->run) : body->rise;
    const fall_ramp fall = next_fall(body, c->gravity * c->step - lobi_dot(body->gradient, change));
    const double steps = lobi_min(lobi_min(ramp.steps, fall.steps), most_steps);
    *leg = ramp.keep < 1 && steps > 1 ? take_damped_steps(body, ramp.change, steps)
                                      : take_steps(body, change, fall.change, steps);
    body->steady = lobi_is_zero(change) ? body->steady : leg->window.until;
    if (body->dash_steps > 0) {
        spend_dash(body, steps);
    }
    return is_able;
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
    bool is_able = true;
    double end = course->count > 0 ? course->legs[course->count - 1].window.until : 0;
    while (is_able && end < lobi_min(until, LOBI_FLOAT_MAX) && course->count < LOBI_COURSE_LEGS) {
        lobi_leg *leg = &course->legs[course->count++];
        course->landed = is_standing(body) ? lobi_min(course->landed, end) : course->landed;
        is_able = lobi_take_leg(body, plan, LOBI_NEVER, leg);
        end = leg->window.until;
    }
    if (until == LOBI_NEVER) {
        course->legs[course->count - 1].window.until = LOBI_FLOAT_MAX;
    }
    course->steady = body->steady;
    course->invulnerable = body->invulnerable;
    course->doubt = body->doubt;
    course->doubt_from = body->doubt_from;
    return is_able && end >= lobi_min(until, LOBI_FLOAT_MAX) && body->turning_steps < LOBI_MAX_TURNING_STEPS;
}

static lobi_vec unblocked(lobi_vec up, lobi_vec normal, lobi_vec v)
{
    return lobi_is_zero(normal) ? lobi_scale(up, lobi_dot(v, up)) : lobi_flatten(v, normal);
}

void lobi_block_course(lobi_vec up, double time, lobi_vec normal, lobi_course *course)
{
    LOBI_ASSERT(course->count > 0);
    const lobi_path path = lobi_path_of(course->legs, course->count);
    const int32_t first = lobi_leg_at(&path, time);
    const lobi_curve there = lobi_curve_from(&course->legs[first], time);
    const int32_t moved = course->count - first - (course->count == LOBI_COURSE_LEGS);
    memmove(&course->legs[first + 1], &course->legs[first], (size_t)moved * sizeof *course->legs);
    course->count = first + 1 + moved;
    course->legs[first].window.until = time;
    for (int32_t i = first + 1; i < course->count; ++i) {
        lobi_leg *leg = &course->legs[i];
        const lobi_curve curve = i == first + 1 ? there : leg->curve;
        leg->curve =
            (lobi_curve){lobi_add(there.position, unblocked(up, normal, lobi_sub(curve.position, there.position))),
                         unblocked(up, normal, curve.velocity), unblocked(up, normal, curve.acceleration), curve.drag};
        leg->window.from = lobi_max(leg->window.from, time);
        if (lobi_is_zero(normal) && leg->window.from >= course->landed) { /* so it climbs no ramp */
            *leg = lobi_straight_leg(leg->curve.position, lobi_zero(), leg->window.from, LOBI_FLOAT_MAX);
            course->count = i + 1;
        }
    }
}
