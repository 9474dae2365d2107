/* A vehicle's limits, and its legs in a turn. A turn is simulated step by step, and each leg is a parabola fitted to as
 * many steps as stay within a tolerance. On a straight, a vehicle uses the runner's code in body.c and ramp.c. */
#include "body.h"

#include "../math/geometry.h"

/* A parabola fitted to n steps is off by less than this times n^3 times the positions' largest third difference. */
#define TURN_FIT_ERROR 0.01

/* The tolerance is the larger of these fractions: of the vehicle's size, and of its turning radius at full speed (at
 * most size / 8). With the second, half a circle takes ten legs. Smaller values use up a course's legs sooner. */
#define TURN_TOLERANCE_BY_SIZE (1.0 / 128)
#define TURN_TOLERANCE_BY_RADIUS 3e-4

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
    const double slowest = lobi_max(v->min_speed, LOBI_CRAWL_FRACTION * v->top_speed);
    return lobi_clamp(lobi_max_speed_on_circle(v, v->turn_radius), slowest, v->top_speed);
}

lobi_vehicle lobi_vehicle_of(const lob_agent *agent, double speed)
{
    const lob_vehicle *given = &agent->vehicle;
    const double acceleration = lobi_min(lobi_limit_or_none(agent->acceleration), LOBI_FLOAT_MAX);
    lobi_vehicle vehicle = {.turn_rate = lobi_limit_or_none(given->turn_rate),
                            .turn_radius = (double)given->turn_radius,
                            .grip = lobi_limit_or_none(given->grip),
                            .acceleration = acceleration,
                            .braking = given->braking > 0 ? lobi_limit(given->braking) : acceleration,
                            .min_speed = (double)given->min_speed,
                            .top_speed = (double)agent->speed};
    const double fastest = lobi_max(vehicle.top_speed, speed);
    const double size = lobi_bounding_radius(&agent->self.shape);
    const double radius = fastest / (lobi_turn_rate_at(&vehicle, fastest) + LOBI_MIN_LENGTH);
    vehicle.tolerance = lobi_max(TURN_TOLERANCE_BY_SIZE * size,
                                 lobi_min(TURN_TOLERANCE_BY_RADIUS * radius, size > 0 ? size / 8 : LOBI_FLOAT_MAX));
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
           lobi_length2(lobi_sub(lobi_unit(asked), body->heading)) > LOBI_FLOAT_SLACK * LOBI_FLOAT_SLACK;
}

/* A vehicle during a turn, in 2D: x is its heading at the start, and y points to the side that it turns to. */
typedef struct turn_state {
    lobi_vec position, velocity, change; /* `change` is the last step's change of velocity; each z is 0 */
    lobi_sincos heading;
    double speed, angle_left;
} turn_state;

static turn_state step_turn(const lobi_controller *c, const turn_state *t, double asked)
{
    const double angle = lobi_min(lobi_turn_rate_at(&c->vehicle, t->speed) * c->step, t->angle_left);
    const lobi_sincos heading = lobi_add_angles(t->heading, lobi_turn_by(angle));
    const double speed = lobi_speed_after(&c->vehicle, t->speed, asked, c->step);
    const lobi_vec velocity = {speed * heading.cosine, speed * heading.sine, 0};
    const lobi_vec position = lobi_add_scaled(t->position, velocity, c->step);
    return (turn_state){position, velocity, lobi_sub(velocity, t->velocity), heading, speed, t->angle_left - angle};
}

/* Advances `t` while one parabola still fits. Returns the number of steps, and the sum of their positions in `sum`. */
static double take_turning_steps(const lobi_body *body, double asked, double max_steps, turn_state *t, lobi_vec *sum)
{
    const double jerk_limit = body->controller->vehicle.tolerance / (TURN_FIT_ERROR * body->controller->step);
    const double step_limit = lobi_min(max_steps, LOBI_MAX_TURNING_STEPS - body->turning_steps);
    double jerk2 = 0;
    int32_t steps = 0;
    *sum = lobi_zero();
    for (; steps < step_limit && (steps == 0 || t->angle_left > 0); ++steps) {
        const turn_state next = step_turn(body->controller, t, asked);
        const double cube = (steps + 1.0) * (steps + 1) * (steps + 1);
        jerk2 = steps < 2 ? 0 : lobi_max(jerk2, lobi_length2(lobi_sub(next.change, t->change)));
        if (jerk2 * cube * cube > jerk_limit * jerk_limit) {
            break;
        }
        *t = next;
        *sum = lobi_add(*sum, t->position);
    }
    return steps;
}

static lobi_vec turn_to_world(const lobi_body *body, lobi_vec ahead, lobi_vec side, lobi_vec v)
{
    const lobi_vec horizontal = lobi_add_scaled(lobi_scale(ahead, v.x), side, v.y);
    return lobi_add_scaled(horizontal, body->controller->up, lobi_dot(body->gradient, horizontal));
}

/* The leg is the parabola that passes through both ends and has the same mean position as the steps. */
lobi_leg lobi_take_turn(lobi_body *body, lobi_vec asked, double max_steps)
{
    const double step = body->controller->step;
    const lobi_vec wanted = lobi_unit(asked);
    const lobi_vec ahead = lobi_unit_or(body->heading, wanted);
    const lobi_vec side = lobi_sideways(wanted, ahead, body->controller->up, 0);
    const double speed = lobi_length(body->run);
    turn_state t = {.velocity.x = speed, .heading = {1, 0}, .speed = speed};
    t.angle_left = lobi_angle_of((lobi_sincos){lobi_dot(wanted, ahead), fabs(lobi_dot(wanted, side))});
    lobi_vec sum;
    const double steps = take_turning_steps(body, lobi_length(asked), max_steps, &t, &sum);
    const double duration = steps * step;
    const lobi_vec bulge = lobi_add_scaled(lobi_scale(sum, 1 / (steps + 1)), t.position, -0.5);
    const lobi_vec acceleration = lobi_scale(bulge, steps > 1 ? -12 / (duration * (duration - step)) : 0);
    const lobi_vec velocity = lobi_add_scaled(lobi_scale(t.position, 1 / duration), acceleration, -0.5 * duration);
    const lobi_curve curve = {body->position, turn_to_world(body, ahead, side, velocity),
                              turn_to_world(body, ahead, side, acceleration), 0};
    const lobi_leg leg = {curve, {body->steps * step, (body->steps + steps) * step}, NULL};
    body->position = lobi_add(body->position, turn_to_world(body, ahead, side, t.position));
    body->heading =
        t.angle_left > 0 ? lobi_add_scaled(lobi_scale(ahead, t.heading.cosine), side, t.heading.sine) : wanted;
    body->run = lobi_scale(body->heading, t.speed);
    body->steps += steps;
    body->turning_steps += steps;
    body->steady = leg.window.until;
    return leg;
}
