/* lob_arrive, by a trapezoidal velocity profile in the target's frame: the agent accelerates to a cruising velocity,
 * holds it, and brakes to a stop on the target. A vehicle has its own steering, and uses the profile only for
 * timing. */
#include "pursuit.h"

enum { ARRIVAL_ITERATIONS = 8, RAMP_BISECTIONS = 16 }; /* bounds on the work; both loops may converge sooner */

/* The agent has arrived within this fraction of its half-width. A vehicle cannot move sideways, so it needs more. */
#define RUNNER_ARRIVAL_RADIUS LOBI_TINY(8)
#define VEHICLE_ARRIVAL_RADIUS 0.25

/* A vehicle plans with only these fractions of its braking and its turning, since each disturbs the other. */
#define USABLE_BRAKING 0.98
#define USABLE_TURNING 0.8

#define SLOW_LEADER_FRACTION 0.4 /* a car lines up behind a leader below this fraction of its cornering speed */
#define IN_LINE_COSINE 0.99      /* and is lined up once their headings are within 8 degrees */

/* The target, linearised at the time of arrival: its velocity then, and its offset traced back to time 0. */
typedef struct arrival_goal {
    lobi_vec offset, velocity;
} arrival_goal;

typedef struct arrival_profile {
    lobi_vec velocity; /* the cruising velocity, relative to the goal */
    double time;
} arrival_profile;

/* The agent as a point mass: its horizontal velocity and its limits. */
typedef struct point_mass {
    lobi_vec run;
    double acceleration, braking, top_speed, step;
} point_mass;

/* Returns the speed for this step from which the agent can just stop in `distance`. It counts whole steps, so that the
 * last one lands on the goal and the agent does not jitter. */
static double stopping_speed(const point_mass *m, double distance)
{
    const double loss = m->braking * m->step;
    const double whole = lobi_min(0.5 * (lobi_sqrt(1 + 8 * distance / (loss * m->step)) - 1), INT32_MAX - 1);
    const double steps = (double)(int32_t)whole;
    return lobi_min(distance / (m->step * (steps + 1)) + 0.5 * loss * steps, lobi_sqrt(2 * m->braking * distance));
}

/* Returns the profile that ends on the goal, if the change to the cruising velocity takes the time `ramp`. */
static arrival_profile profile_with_ramp(const point_mass *m, const arrival_goal *goal, double ramp)
{
    const lobi_vec start = lobi_sub(m->run, goal->velocity);
    const lobi_vec travel = lobi_add_scaled(goal->offset, start, -0.5 * (ramp - m->step));
    const lobi_vec direction = lobi_unit_or(travel, lobi_zero());
    const double distance = lobi_length(travel);
    const double peak = ramp > m->step ? 4 * distance / (ramp + lobi_sqrt(ramp * ramp + 8 * distance / m->braking))
                                       : stopping_speed(m, distance);
    const double speed = lobi_clamp(lobi_speed_headroom(goal->velocity, direction, m->top_speed), 0, peak);
    const double time = distance > 0 ? distance / (speed + LOBI_MIN_LENGTH) + 0.5 * (ramp + speed / m->braking) : 0;
    return (arrival_profile){lobi_scale(direction, speed), lobi_min(time, LOBI_FLOAT_MAX)};
}

static bool ramp_suffices(const point_mass *m, const arrival_goal *goal, lobi_vec cruise, double ramp)
{
    return lobi_length(lobi_sub(lobi_add(cruise, goal->velocity), m->run)) <=
           m->acceleration * ramp * (1 + LOBI_TINY(6));
}

/* Finds the shortest ramp that is long enough for its own change of velocity: by doubling, and then by bisection. */
static arrival_profile quickest_profile(const point_mass *m, const arrival_goal *goal)
{
    const double limit = (lobi_length(m->run) + lobi_max(m->top_speed, lobi_length(goal->velocity))) / m->acceleration;
    lobi_window ramp = {m->step, m->step};
    arrival_profile found = profile_with_ramp(m, goal, ramp.until);
    while (!ramp_suffices(m, goal, found.velocity, ramp.until) && ramp.until < lobi_min(limit, 0x1p24 * m->step)) {
        ramp = (lobi_window){ramp.until, 2 * ramp.until};
        found = profile_with_ramp(m, goal, ramp.until);
    }
    for (int32_t i = 0; i < RAMP_BISECTIONS && ramp.until - ramp.from > m->step / 16; ++i) {
        const double middle = 0.5 * (ramp.from + ramp.until);
        const arrival_profile trial = profile_with_ramp(m, goal, middle);
        const bool is_enough = ramp_suffices(m, goal, trial.velocity, middle);
        *(is_enough ? &ramp.until : &ramp.from) = middle;
        found = is_enough ? trial : found;
    }
    return found;
}

static arrival_goal arrival_goal_at(lobi_pursuer *p, double time)
{
    const lobi_chase_target target = lobi_chase_target_at(p, time);
    return (arrival_goal){lobi_add_scaled(target.offset, target.velocity, -time), target.velocity};
}

/* The goal depends on the time of arrival, and that time on the goal. Solves for both by fixed-point iteration, with
 * bisection when an iterate leaves the bracket. Returns the profile, and writes the goal. */
static arrival_profile solve_arrival(lobi_pursuer *p, const point_mass *m, arrival_goal *goal)
{
    lobi_window times = {m->step, LOBI_NEVER};
    double time = m->step;
    arrival_profile found = {.time = 0};
    for (int32_t i = 0; i < ARRIVAL_ITERATIONS; ++i) {
        const arrival_goal next = arrival_goal_at(p, time);
        if (i > 0 &&
            lobi_l1_norm(lobi_sub(next.offset, goal->offset)) <= LOBI_FLOAT_SLACK * lobi_l1_norm(goal->offset)) {
            break;
        }
        *goal = next;
        found = quickest_profile(m, goal);
        *(found.time > time + m->step ? &times.from : &times.until) = time;
        if (fabs(found.time - time) <= m->step) {
            break;
        }
        const double further =
            lobi_min(found.time, 4 * time + lobi_length(goal->offset) / (m->top_speed + LOBI_MIN_LENGTH));
        time = lobi_min(further > times.from && further < times.until ? further : 0.5 * (times.from + times.until),
                        LOBI_FLOAT_MAX);
    }
    return found;
}

/* ---- Runners ---- */

/* A runner's `braking` works only while it is asked to stand, so it counts only if the goal is at rest. Damping cancels
 * up to half of the acceleration, on average. */
static point_mass point_mass_of(lobi_pursuer *p)
{
    const lobi_controller *c = &p->controller;
    point_mass m = {p->body.run, p->acceleration, p->acceleration, c->top_speed, c->step};
    if (c->is_vehicle) {
        m.braking = USABLE_BRAKING * c->vehicle.braking;
        m.acceleration = lobi_max(m.acceleration, m.braking);
    } else if (c->keep < 1) {
        m.top_speed = lobi_min(m.top_speed, c->floor_change / (1 - c->keep));
        m.acceleration -= 0.5 * m.top_speed * (1 - c->keep) / c->step;
    } else if (p->agent->braking > 0 && lobi_is_zero(arrival_goal_at(p, c->step).velocity)) {
        m.braking = lobi_limit(p->agent->braking);
    }
    return m;
}

/* Returns the velocity to ask a runner's controller for, so that its next step comes as near to `wanted` as it can.
 * Asking for zero engages agent.braking. With damping, this inverts the controller's rule (body/ramp.c). */
static lobi_vec runner_command_for(const lobi_pursuer *p, const point_mass *m, lobi_vec wanted)
{
    const lobi_controller *c = &p->controller;
    if (c->keep == 1) {
        const bool must_brake = lobi_length(m->run) - lobi_length(wanted) > c->floor_change * (1 + LOBI_TINY(6));
        return must_brake && m->braking > m->acceleration ? lobi_zero() : wanted;
    }
    const lobi_vec push = lobi_add_scaled(wanted, m->run, -c->keep);
    const lobi_vec direction = lobi_unit_or(push, lobi_zero());
    const double to_push = lobi_length(push) * c->top_speed / c->floor_change;
    return lobi_scale(direction, lobi_is_lerp(c) ? to_push : lobi_max(to_push, lobi_dot(wanted, direction)));
}

/* ---- Vehicles ---- */

static double tightest_radius(const lobi_vehicle *v)
{
    return lobi_max(v->turn_radius, v->min_speed / (lobi_turn_rate_at(v, v->min_speed) + LOBI_MIN_LENGTH));
}

/* Returns the velocity that drives at `point`, slowly enough to turn in to it. If the point is inside the tightest
 * circle, the vehicle first turns away. While it turns round it may exceed `speed`, if it can stop in half a circle. */
static lobi_vec drive_to(const lobi_pursuer *p, lobi_vec point, double speed, double tolerance)
{
    const lobi_vehicle *v = &p->controller.vehicle;
    const lobi_vec side = lobi_sideways(point, p->body.heading, p->turn_axis, 0);
    const double x = lobi_dot(point, p->body.heading);
    const double y = lobi_dot(point, side);
    const double radius = tightest_radius(v);
    const double depth = radius - lobi_sqrt(x * x + (y - radius) * (y - radius)); /* inside the circle */
    const double circle = x > 0 ? (x * x + y * y) / (2 * y + LOBI_MIN_LENGTH) : 0.25 * lobi_length(point);
    const double planned_radius = lobi_min(lobi_max(0.5 * circle, radius), LOBI_FLOAT_MAX);
    const double cornering = lobi_max_speed_on_circle(v, planned_radius);
    const bool turns_away = depth > (x > 0 ? 0.5 * tolerance : -radius / 16);
    const double u_turn_speed = lobi_sqrt(2 * USABLE_TURNING * v->braking * LOBI_PI * radius);
    speed = lobi_min(turns_away || x <= 0 ? lobi_max(speed, u_turn_speed) : speed, cornering);
    return lobi_scale(turns_away ? lobi_scale(side, -1) : x > 0 ? lobi_unit(point) : side, speed);
}

/* Returns whether a car must drive round behind its leader, because at the leader's speed a swerve takes too long. */
static bool must_line_up(const lobi_pursuer *p, const arrival_goal *goal, double tolerance)
{
    const lobi_vehicle *v = &p->controller.vehicle;
    const lobi_vec forward = lobi_unit(goal->velocity);
    const double ahead = lobi_dot(goal->offset, forward);
    const double goal_speed = lobi_length(goal->velocity);
    const bool is_in_line = lobi_length(lobi_perp_part(goal->offset, forward)) <= tolerance &&
                            lobi_dot(p->body.heading, forward) > IN_LINE_COSINE &&
                            ahead > -tolerance - goal_speed * v->turn_radius / lobi_cornering_speed(v);
    return v->turn_radius > 0 && goal_speed < SLOW_LEADER_FRACTION * lobi_cornering_speed(v) && !is_in_line;
}

/* Returns the velocity along the Dubins path, slow enough to take the next turn and to match the leader at the end. */
static lobi_vec line_up_velocity(const lobi_pursuer *p, const point_mass *m, const arrival_goal *goal, double tolerance)
{
    const lobi_vehicle *v = &p->controller.vehicle;
    const lobi_car_path path =
        lobi_line_up(p, goal->offset, lobi_unit(goal->velocity), tightest_radius(v), tolerance / 2);
    const double corner = lobi_cornering_speed(v);
    const double speed = lobi_min(lobi_sqrt(corner * corner + m->braking * path.straight),
                                  lobi_length(goal->velocity) + USABLE_TURNING * stopping_speed(m, path.length));
    return lobi_scale(path.direction, speed);
}

/* A vehicle cannot move sideways, so it closes on a moving goal by aiming ahead of it. One that has overshot slows down
 * and waits for the goal, if that is quicker than turning round. */
static lobi_vec steer_to_goal(const lobi_pursuer *p, const point_mass *m, const arrival_goal *goal, double tolerance)
{
    const lobi_vehicle *v = &p->controller.vehicle;
    const double distance = lobi_length(goal->offset);
    const double goal_speed = lobi_length(goal->velocity);
    const lobi_vec direction = lobi_unit_or(goal->offset, lobi_zero());
    const double closing =
        lobi_clamp(lobi_speed_headroom(goal->velocity, direction, m->top_speed), 0, stopping_speed(m, distance));
    const double time_per_radian = 1 / (lobi_turn_rate_at(v, lobi_max(goal_speed, v->min_speed)) + LOBI_MIN_LENGTH);
    if (goal_speed <= LOBI_TINY(10) * m->top_speed) {
        const bool faces_goal = lobi_dot(direction, p->body.heading) > 0.7; /* within 45 degrees */
        return distance <= tolerance && !faces_goal ? lobi_zero() : drive_to(p, goal->offset, closing, tolerance);
    }
    if (!lobi_is_zero(p->turn_axis) && must_line_up(p, goal, tolerance)) {
        return line_up_velocity(p, m, goal, tolerance);
    }
    const lobi_vec forward = lobi_scale(goal->velocity, 1 / goal_speed);
    const lobi_vec across = lobi_perp_part(goal->offset, forward);
    const double ahead = lobi_dot(goal->offset, forward);
    const double max_sideways =
        lobi_min(lobi_sqrt(2 * USABLE_TURNING * lobi_length(across) * goal_speed / time_per_radian),
                 0.5 * lobi_length(across) / m->step);
    const double onward = closing * ahead / (distance + LOBI_MIN_LENGTH);
    const double sideways = lobi_min(closing * lobi_length(across) / (distance + LOBI_MIN_LENGTH), max_sideways);
    const lobi_vec relative = lobi_add_scaled(lobi_scale(forward, onward), lobi_unit_or(across, lobi_zero()), sideways);
    const lobi_vec wanted = lobi_add(goal->velocity, relative);
    const bool waits = lobi_dot(wanted, forward) < goal_speed / 8 &&
                       -ahead < LOBI_PI * (goal_speed - v->min_speed) * time_per_radian &&
                       lobi_dot(p->body.heading, forward) > 0;
    const lobi_vec crawl = lobi_scale(forward, goal_speed / 8);
    return waits ? lobi_add_scaled(crawl, lobi_perp_part(wanted, forward), 1.0 / 8) : wanted;
}

lob_pursuit lob_arrive(const lob_agent *agent, const lob_leg *target, int32_t count, const lob_world *world, float dt)
{
    lobi_pursuer p;
    lobi_leg walked_legs[LOBI_MAX_WALKED_LEGS];
    const lob_status status = lobi_start_pursuit(&p, agent, target, count, world, dt, walked_legs);
    if (status < 0) {
        return (lob_pursuit){.status = status};
    }
    const lobi_controller *c = &p.controller;
    const point_mass m = point_mass_of(&p);
    arrival_goal goal;
    const arrival_profile found = solve_arrival(&p, &m, &goal);
    const double goal_speed = lobi_length(goal.velocity);
    const double half_width = lobi_pursuer_half_width(&p);
    const double tolerance = lobi_max((c->is_vehicle ? VEHICLE_ARRIVAL_RADIUS : RUNNER_ARRIVAL_RADIUS) * half_width,
                                      m.top_speed * m.step / (c->is_vehicle ? 2 : 64)) +
                             4 * lobi_skin(p.body.position, 0);
    const double speed_error =
        c->is_vehicle ? fabs(lobi_length(m.run) - goal_speed) : lobi_length(lobi_sub(m.run, goal.velocity));
    const bool has_arrived =
        lobi_length(goal.offset) <= tolerance && speed_error <= lobi_min(2 * m.braking * m.step, m.top_speed / 16);
    const bool keeps_up = goal_speed <= m.top_speed * (1 + LOBI_FLOAT_SLACK) &&
                          (has_arrived || found.time < LOBI_FLOAT_MAX) &&
                          !(c->is_vehicle && goal_speed < c->vehicle.min_speed);
    if (!keeps_up) {
        lob_pursuit nearest = lob_chase(agent, target, count, world, dt);
        nearest.status = nearest.status == LOB_OK ? LOB_OUT_OF_REACH : nearest.status;
        return nearest;
    }
    const lobi_vec velocity = c->is_vehicle ? steer_to_goal(&p, &m, &goal, tolerance)
                                            : runner_command_for(&p, &m, lobi_add(goal.velocity, found.velocity));
    const double time = has_arrived ? 0 : found.time;
    return lobi_pursuit_of(&p, time <= p.path_end ? LOB_OK : LOB_TOO_LATE, velocity, time);
}
