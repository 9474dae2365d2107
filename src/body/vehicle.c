/* A vehicle's legs. On a straight it speeds up as a runner does. In a turn it is stepped, and a parabola is fitted to
 * as many steps as stay near one. */
#include "body.h"

#include "../math/geometry.h"

/* A parabola through steps whose third difference is at most 1 strays by less than this times their count cubed. */
#define CUBIC_ERROR 0.01

/* Legs may stray by the first fraction of its size; or by the second of its widest circle's radius, with which half a
 * circle takes ten legs. */
#define TOLERANCE_BY_SIZE (1.0 / 128)
#define TOLERANCE_BY_CIRCLE 3e-4

bool lobi_is_vehicle(const lob_vehicle *vehicle)
{
    return lobi_min(lobi_limit_or_none(vehicle->turn_rate), lobi_limit_or_none(vehicle->grip)) < LOBI_NEVER ||
           vehicle->turn_radius > 0;
}

double lobi_turn_rate_at(const lobi_vehicle *vehicle, double speed)
{
    const double by_circle = vehicle->turn_radius > 0 ? speed / vehicle->turn_radius : LOBI_NEVER;
    const double by_grip = vehicle->grip < LOBI_NEVER ? vehicle->grip / (speed + LOBI_MIN_LENGTH) : LOBI_NEVER;
    return lobi_min(vehicle->turn_rate, lobi_min(by_circle, by_grip));
}

double lobi_cornering_speed(const lobi_vehicle *v)
{
    const double by_rate = v->turn_rate < LOBI_NEVER ? v->turn_rate * v->turn_radius : LOBI_NEVER;
    const double by_grip = v->grip < LOBI_NEVER ? lobi_sqrt(v->grip * v->turn_radius) : LOBI_NEVER;
    return lobi_clamp(lobi_min(by_rate, by_grip), lobi_max(v->min_speed, LOBI_CRAWL * v->top_speed), v->top_speed);
}

lobi_vehicle lobi_vehicle_of(const lob_agent *agent, double speed)
{
    const lob_vehicle *given = &agent->vehicle;
    const double acceleration = lobi_min(lobi_limit_or_none(agent->acceleration), LOBI_FLOAT_MAX);
    lobi_vehicle vehicle = {lobi_limit_or_none(given->turn_rate),
                            (double)given->turn_radius,
                            lobi_limit_or_none(given->grip),
                            acceleration,
                            given->braking > 0 ? lobi_limit(given->braking) : acceleration,
                            (double)given->min_speed,
                            (double)agent->speed,
                            0};
    const double fastest = lobi_max(vehicle.top_speed, speed);
    const double size = lobi_bounding_radius(&agent->self.shape);
    const double circle = fastest / (lobi_turn_rate_at(&vehicle, fastest) + LOBI_MIN_LENGTH);
    vehicle.tolerance = lobi_max(TOLERANCE_BY_SIZE * size,
                                 lobi_min(TOLERANCE_BY_CIRCLE * circle, size > 0 ? size / 8 : LOBI_FLOAT_MAX));
    return vehicle;
}

double lobi_speed_after(const lobi_vehicle *vehicle, double speed, double asked, double time)
{
    const double wanted = lobi_max(lobi_min(asked, vehicle->top_speed), vehicle->min_speed);
    return lobi_clamp(wanted, speed - vehicle->braking * time, speed + vehicle->acceleration * time);
}

bool lobi_is_turning(const lobi_body *body, lobi_vec asked)
{
    return body->turning_steps < LOBI_MAX_TURNING_STEPS && !lobi_is_zero(asked) &&
           lobi_square(lobi_sub(lobi_unit(asked), body->heading)) > LOBI_FLOAT_SLACK * LOBI_FLOAT_SLACK;
}

/* A turn in its plane: x is the first heading, and y the side that it turns to. */
typedef struct turn_state {
    lobi_vec position, velocity, change; /* z is 0 */
    lobi_sincos heading;
    double speed, angle_left;
} turn_state;

static turn_state after_step(const lobi_controller *c, const turn_state *t, double asked)
{
    const double angle = lobi_min(lobi_turn_rate_at(&c->vehicle, t->speed) * c->step, t->angle_left);
    const lobi_sincos heading = lobi_add_angles(t->heading, lobi_turn_by(angle));
    const double speed = lobi_speed_after(&c->vehicle, t->speed, asked, c->step);
    const lobi_vec velocity = {speed * heading.cosine, speed * heading.sine, 0};
    return (turn_state){lobi_add_scaled(t->position, velocity, c->step),
                        velocity,
                        lobi_sub(velocity, t->velocity),
                        heading,
                        speed,
                        t->angle_left - angle};
}

/* Returns the count of steps, and in `sum` their positions added up. */
static double take_turning_steps(const lobi_body *body, double asked, double most_steps, turn_state *t, lobi_vec *sum)
{
    const double room = body->controller->vehicle.tolerance / (CUBIC_ERROR * body->controller->step);
    const double most = lobi_min(most_steps, LOBI_MAX_TURNING_STEPS - body->turning_steps);
    double jerk2 = 0;
    int32_t steps = 0;
    *sum = lobi_zero();
    for (; steps < most && (steps == 0 || t->angle_left > 0); ++steps) {
        const turn_state next = after_step(body->controller, t, asked);
        const double cube = (steps + 1.0) * (steps + 1) * (steps + 1);
        jerk2 = steps < 2 ? 0 : lobi_max(jerk2, lobi_square(lobi_sub(next.change, t->change)));
        if (jerk2 * cube * cube > room * room) {
            break;
        }
        *t = next;
        *sum = lobi_add(*sum, t->position);
    }
    return steps;
}

static lobi_vec in_world(const lobi_body *body, lobi_vec ahead, lobi_vec side, lobi_vec v)
{
    const lobi_vec level = lobi_add_scaled(lobi_scale(ahead, v.x), side, v.y);
    return lobi_add_scaled(level, body->controller->up, lobi_dot(body->gradient, level));
}

/* The parabola passes through both ends, and has the steps' mean position. */
lobi_leg lobi_take_turn(lobi_body *body, lobi_vec asked, double most_steps)
{
    const double step = body->controller->step;
    const lobi_vec wanted = lobi_unit(asked);
    const lobi_vec ahead = lobi_unit_or(body->heading, wanted);
    const lobi_vec side = lobi_sideways(wanted, ahead, body->controller->up, 0);
    const double speed = lobi_length(body->run);
    turn_state t = {.velocity.x = speed, .heading = {1, 0}, .speed = speed};
    t.angle_left = lobi_angle_of((lobi_sincos){lobi_dot(wanted, ahead), fabs(lobi_dot(wanted, side))});
    lobi_vec sum;
    const double steps = take_turning_steps(body, lobi_length(asked), most_steps, &t, &sum);
    const double duration = steps * step;
    const lobi_vec bulge = lobi_add_scaled(lobi_scale(sum, 1 / (steps + 1)), t.position, -0.5);
    const lobi_vec bend = lobi_scale(bulge, steps > 1 ? -12 / (duration * (duration - step)) : 0);
    const lobi_vec velocity = lobi_add_scaled(lobi_scale(t.position, 1 / duration), bend, -0.5 * duration);
    const lobi_leg leg = {{body->position, in_world(body, ahead, side, velocity), in_world(body, ahead, side, bend), 0},
                          {body->steps * step, (body->steps + steps) * step},
                          NULL};
    body->position = lobi_add(body->position, in_world(body, ahead, side, t.position));
    body->heading =
        t.angle_left > 0 ? lobi_add_scaled(lobi_scale(ahead, t.heading.cosine), side, t.heading.sine) : wanted;
    body->run = lobi_scale(body->heading, t.speed);
    body->steps += steps;
    body->turning_steps += steps;
    body->steady = leg.window.until;
    return leg;
}
