#include "flight.h"

#include "oracle.h"

static wide air_on(const lob_dynamics *dynamics, wide velocity)
{
    const wide through = minus(velocity, widen(dynamics->wind));
    return times(through, -dynamics->air_drag * length(through));
}

static wide capped(const lob_dynamics *dynamics, wide velocity)
{
    const real speed = length(velocity);
    return dynamics->top_speed > 0 && speed > dynamics->top_speed ? times(velocity, dynamics->top_speed / speed)
                                                                  : velocity;
}

static void fly_a_tick(const lob_dynamics *dynamics, const engine *model, const lob_body *start, stepped *body)
{
    const real dt = model->dt;
    const real rate = length(widen(dynamics->turn));
    wide wanted = body->velocity;
    if (rate > 0) {
        const wide axis = unit(widen(dynamics->turn));
        const wide across = cross(axis, wanted);
        wanted =
            plus(plus(wanted, across, sin((double)(rate * dt))), cross(axis, across), 1 - cos((double)(rate * dt)));
    }
    if (length(wanted) > 0) {
        wanted = times(unit(wanted), fmaxl(length(wanted) + dynamics->drive * dt, 0));
    }
    wanted = capped(dynamics, plus(wanted, plus(widen(start->acceleration), air_on(dynamics, body->velocity), 1), dt));
    body->acceleration = times(minus(wanted, body->velocity), 1 / dt);
    step_once(model, body);
}

static wide acceleration_at(const lob_dynamics *dynamics, const lob_body *start, wide velocity, bool at_top)
{
    const real speed = length(velocity);
    wide sum = plus(plus(widen(start->acceleration), velocity, -start->physics.drag), air_on(dynamics, velocity), 1);
    sum = plus(plus(sum, cross(widen(dynamics->turn), velocity), 1), velocity, speed > 0 ? dynamics->drive / speed : 0);
    return at_top && dot(sum, velocity) > 0 ? plus(sum, velocity, -dot(sum, velocity) / (speed * speed)) : sum;
}

static void runge_kutta_step(const lob_dynamics *dynamics, const lob_body *start, real dt, stepped *body)
{
    const real weights[] = {1, 2, 2, 1};
    wide velocity = body->velocity;
    const wide before = velocity;
    const bool at_top = dynamics->top_speed > 0 && length(before) > dynamics->top_speed * (1 - 1e-7L);
    for (int32_t stage = 0; stage < 4; ++stage) {
        const wide acceleration = acceleration_at(dynamics, start, velocity, at_top);
        body->position = plus(body->position, velocity, dt * weights[stage] / 6);
        body->velocity = plus(body->velocity, acceleration, dt * weights[stage] / 6);
        velocity = plus(before, acceleration, stage == 2 ? dt : dt / 2);
    }
    body->velocity = capped(dynamics, body->velocity);
}

void fly(const lob_dynamics *dynamics, const engine *model, const lob_body *start, real dt, stepped *body)
{
    if (model != NULL) {
        fly_a_tick(dynamics, model, start, body);
        return;
    }
    body->velocity = capped(dynamics, body->velocity);
    const real speed = length(body->velocity);
    const real change =
        2 * dt * (length(acceleration_at(dynamics, start, body->velocity, false)) + fabsf(dynamics->drive));
    const real to_top = dynamics->top_speed - speed;
    const bool near_a_jump =
        (dynamics->drive != 0 && speed < 8 * change) || (to_top > 1e-7L * speed && to_top < change);
    const bool holds =
        length(plus(widen(start->acceleration), air_on(dynamics, (wide){0, 0, 0}), 1)) <= -dynamics->drive;
    const int32_t parts = near_a_jump ? 64 : 1;
    for (int32_t i = 0; i < parts; ++i) {
        if (length(body->velocity) <= -2 * dynamics->drive * dt / parts && holds) {
            body->velocity = times(body->velocity, 0);
            return;
        }
        runge_kutta_step(dynamics, start, dt / parts, body);
    }
}

wide on_legs(const lob_leg *legs, int32_t count, real time)
{
    int32_t i = count - 1;
    while (i > 0 && legs[i].delay > time) {
        --i;
    }
    return exact_position(&legs[i].body, time - legs[i].delay);
}
