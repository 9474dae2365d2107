/* lob_arrive. Seen from the target, the agent changes to one velocity, holds that, and brakes to a stand on the spot.
 */
#include "pursuit.h"

enum { LEAD_ROUNDS_TO_ARRIVE = 8, RAMP_HALVINGS = 16 };

/* A runner is there within this fraction of its half-width, and a vehicle within the second. */
#define RUNNER_IS_THERE LOBI_TINY(8)
#define VEHICLE_IS_THERE 0.25

/* A vehicle counts on only these fractions of its braking and its turning, since each disturbs the other. */
#define BRAKING_RESERVE 0.98
#define TURNING_RESERVE 0.8

/* A leader is slow below this fraction of a car's speed in its tightest turn. The car is in line with it within this
 * cosine, which is 8 degrees. */
#define SLOW_LEADER 0.4
#define IN_LINE 0.99

/* The target's tangent at the arrival: where that line is now, and how it moves. */
typedef struct berth {
    lobi_vec offset, velocity;
} berth;

typedef struct docking {
    lobi_vec velocity; /* to ask for, relative to the berth */
    double time;
} docking;

/* What it can do. */
typedef struct thruster {
    lobi_vec run;
    double acceleration, braking, top_speed, step;
} thruster;

/* The speed for this step from which it can just stop in a distance. The last step lands on the spot, so it does not
 * tremble. */
static double stopping_speed(const thruster *t, double distance)
{
    const double loss = t->braking * t->step;
    const double whole = lobi_min(0.5 * (lobi_sqrt(1 + 8 * distance / (loss * t->step)) - 1), INT32_MAX - 1);
    const double steps = (double)(int32_t)whole;
    return lobi_min(distance / (t->step * (steps + 1)) + 0.5 * loss * steps, lobi_sqrt(2 * t->braking * distance));
}

/* If the change of velocity takes a time, this is the velocity that it must change to. */
static docking docking_with_ramp(const thruster *t, const berth *b, double ramp)
{
    const lobi_vec start = lobi_sub(t->run, b->velocity);
    const lobi_vec way = lobi_add_scaled(b->offset, start, -0.5 * (ramp - t->step));
    const lobi_vec direction = lobi_unit_or(way, lobi_zero());
    const double distance = lobi_length(way);
    const double peak = ramp > t->step ? 4 * distance / (ramp + lobi_sqrt(ramp * ramp + 8 * distance / t->braking))
                                       : stopping_speed(t, distance);
    const double speed = lobi_clamp(lobi_room_to_gain(b->velocity, direction, t->top_speed), 0, peak);
    const double time = distance > 0 ? distance / (speed + LOBI_MIN_LENGTH) + 0.5 * (ramp + speed / t->braking) : 0;
    return (docking){lobi_scale(direction, speed), lobi_min(time, LOBI_FLOAT_MAX)};
}

static bool has_time(const thruster *t, const berth *b, const docking *d, double ramp)
{
    return lobi_length(lobi_sub(lobi_add(d->velocity, b->velocity), t->run)) <=
           t->acceleration * ramp * (1 + LOBI_TINY(6));
}

/* Finds the shortest ramp that is long enough for its own change of velocity: by doubling, and then by bisection. */
static docking quickest_docking(const thruster *t, const berth *b)
{
    const double longest = (lobi_length(t->run) + lobi_max(t->top_speed, lobi_length(b->velocity))) / t->acceleration;
    lobi_window ramp = {t->step, t->step};
    docking found = docking_with_ramp(t, b, ramp.until);
    while (!has_time(t, b, &found, ramp.until) && ramp.until < lobi_min(longest, 0x1p24 * t->step)) {
        ramp = (lobi_window){ramp.until, 2 * ramp.until};
        found = docking_with_ramp(t, b, ramp.until);
    }
    for (int32_t i = 0; i < RAMP_HALVINGS && ramp.until - ramp.from > t->step / 16; ++i) {
        const double middle = 0.5 * (ramp.from + ramp.until);
        const docking trial = docking_with_ramp(t, b, middle);
        const bool is_enough = has_time(t, b, &trial, middle);
        *(is_enough ? &ramp.until : &ramp.from) = middle;
        found = is_enough ? trial : found;
    }
    return found;
}

static berth berth_at(lobi_pursuer *p, double time)
{
    const lobi_glimpse target = lobi_glimpse_at(p, time);
    return (berth){lobi_add_scaled(target.offset, target.velocity, -time), target.velocity};
}

/* The berth depends on the time, and the time on the berth. Steps on until it has had time enough, and then bisects. */
static docking lead_berth(lobi_pursuer *p, const thruster *t, berth *b)
{
    lobi_window times = {t->step, LOBI_NEVER};
    double time = t->step;
    docking found = {.time = 0};
    for (int32_t i = 0; i < LEAD_ROUNDS_TO_ARRIVE; ++i) {
        const berth next = berth_at(p, time);
        if (i > 0 && lobi_size(lobi_sub(next.offset, b->offset)) <= LOBI_FLOAT_SLACK * lobi_size(b->offset)) {
            break;
        }
        *b = next;
        found = quickest_docking(t, b);
        *(found.time > time + t->step ? &times.from : &times.until) = time;
        if (fabs(found.time - time) <= t->step) {
            break;
        }
        const double further =
            lobi_min(found.time, 4 * time + lobi_length(b->offset) / (t->top_speed + LOBI_MIN_LENGTH));
        time = lobi_min(further > times.from && further < times.until ? further : 0.5 * (times.from + times.until),
                        LOBI_FLOAT_MAX);
    }
    return found;
}

/* ---- Runners ---- */

/* A runner's `braking` works only while it is asked to stand, so it counts only before a berth that is still. Damping
 * takes back up to half of the acceleration, on average. */
static thruster thruster_of(lobi_pursuer *p)
{
    const lobi_controller *c = &p->controller;
    thruster t = {p->body.run, p->acceleration, p->acceleration, c->top_speed, c->step};
    if (c->is_vehicle) {
        t.braking = BRAKING_RESERVE * c->vehicle.braking;
        t.acceleration = lobi_max(t.acceleration, t.braking);
    } else if (c->keep < 1) {
        t.top_speed = lobi_min(t.top_speed, c->floor_change / (1 - c->keep));
        t.acceleration -= 0.5 * t.top_speed * (1 - c->keep) / c->step;
    } else if (p->agent->braking > 0 && lobi_is_zero(berth_at(p, c->step).velocity)) {
        t.braking = lobi_limit(p->agent->braking);
    }
    return t;
}

/* What to ask a runner's controller for, so that its next step comes as near to a velocity as it can. */
static lobi_vec command_for(const lobi_pursuer *p, const thruster *t, lobi_vec wanted)
{
    const lobi_controller *c = &p->controller;
    if (c->keep == 1) {
        const bool must_brake = lobi_length(t->run) - lobi_length(wanted) > c->floor_change * (1 + LOBI_TINY(6));
        return must_brake && t->braking > t->acceleration ? lobi_zero() : wanted;
    }
    const lobi_vec push = lobi_add_scaled(wanted, t->run, -c->keep);
    const lobi_vec direction = lobi_unit_or(push, lobi_zero());
    const double to_push = lobi_length(push) * c->top_speed / c->floor_change;
    return lobi_scale(direction, lobi_is_lerp(c) ? to_push : lobi_max(to_push, lobi_dot(wanted, direction)));
}

/* ---- Vehicles ---- */

static double tightest_radius(const lobi_vehicle *v)
{
    return lobi_max(v->turn_radius, v->min_speed / (lobi_turn_rate_at(v, v->min_speed) + LOBI_MIN_LENGTH));
}

/* Drives at a point, at no more than a speed, and slowly enough to turn in to it. If the point is inside its tightest
 * circle, it first turns away. */
static lobi_vec drive_to(const lobi_pursuer *p, lobi_vec point, double speed, double room)
{
    const lobi_vehicle *v = &p->controller.vehicle;
    const lobi_vec side = lobi_side_of(p, point);
    const double x = lobi_dot(point, p->body.heading);
    const double y = lobi_dot(point, side);
    const double radius = tightest_radius(v);
    const double depth = radius - lobi_sqrt(x * x + (y - radius) * (y - radius));
    const double circle = x > 0 ? (x * x + y * y) / (2 * y + LOBI_MIN_LENGTH) : 0.25 * lobi_length(point);
    const double wide = lobi_min(lobi_max(0.5 * circle, radius), LOBI_FLOAT_MAX);
    const double cornering = lobi_min(v->turn_rate < LOBI_NEVER ? v->turn_rate * wide : LOBI_NEVER,
                                      v->grip < LOBI_NEVER ? lobi_sqrt(v->grip * wide) : LOBI_NEVER);
    const bool makes_room = depth > (x > 0 ? 0.5 * room : -radius / 16);
    const double round_trip = lobi_sqrt(2 * TURNING_RESERVE * v->braking * LOBI_PI * radius);
    speed = lobi_min(makes_room || x <= 0 ? lobi_max(speed, round_trip) : speed, cornering);
    return lobi_scale(makes_room ? lobi_scale(side, -1) : x > 0 ? lobi_unit(point) : side, speed);
}

/* Whether a car must drive round to get behind its leader, since at the leader's pace it would take long to swerve. */
static bool must_line_up(const lobi_pursuer *p, const berth *b, double room)
{
    const lobi_vehicle *v = &p->controller.vehicle;
    const lobi_vec course = lobi_unit(b->velocity);
    const double ahead = lobi_dot(b->offset, course);
    const double pace = lobi_length(b->velocity);
    const bool is_in_line = lobi_length(lobi_flatten(b->offset, course)) <= room &&
                            lobi_dot(p->body.heading, course) > IN_LINE &&
                            ahead > -room - pace * v->turn_radius / lobi_cornering_speed(v);
    return v->turn_radius > 0 && pace < SLOW_LEADER * lobi_cornering_speed(v) && !is_in_line;
}

static lobi_vec line_up(const lobi_pursuer *p, const thruster *t, const berth *b, lobi_vec normal, double room)
{
    const lobi_vehicle *v = &p->controller.vehicle;
    const lobi_approach way = lobi_line_up(p, normal, b->offset, lobi_unit(b->velocity), tightest_radius(v), room / 2);
    const double corner = lobi_cornering_speed(v);
    const double speed = lobi_min(lobi_sqrt(corner * corner + t->braking * way.straight),
                                  lobi_length(b->velocity) + TURNING_RESERVE * stopping_speed(t, way.length));
    return lobi_scale(way.direction, speed);
}

/* It cannot move sideways, so it closes on a moving berth by aiming ahead of that. One that has overshot waits. */
static lobi_vec steer_to_berth(const lobi_pursuer *p, const thruster *t, const berth *b, double room)
{
    const lobi_vehicle *v = &p->controller.vehicle;
    const double distance = lobi_length(b->offset);
    const double pace = lobi_length(b->velocity);
    const lobi_vec direction = lobi_unit_or(b->offset, lobi_zero());
    const double closing =
        lobi_clamp(lobi_room_to_gain(b->velocity, direction, t->top_speed), 0, stopping_speed(t, distance));
    const double turning = 1 / (lobi_turn_rate_at(v, lobi_max(pace, v->min_speed)) + LOBI_MIN_LENGTH);
    if (pace <= LOBI_TINY(10) * t->top_speed) {
        const bool is_lined_up = lobi_dot(direction, p->body.heading) > 0.7;
        return distance <= room && !is_lined_up ? lobi_zero() : drive_to(p, b->offset, closing, room);
    }
    const lobi_vec normal = lobi_is_zero(p->controller.up) ? p->plane : p->controller.up;
    if (!lobi_is_zero(normal) && must_line_up(p, b, room)) {
        return line_up(p, t, b, normal, room);
    }
    const lobi_vec course = lobi_scale(b->velocity, 1 / pace);
    const lobi_vec across = lobi_flatten(b->offset, course);
    const double ahead = lobi_dot(b->offset, course);
    const double swerve = lobi_min(lobi_sqrt(2 * TURNING_RESERVE * lobi_length(across) * pace / turning),
                                   0.5 * lobi_length(across) / t->step);
    const lobi_vec relative = lobi_add_scaled(
        lobi_scale(course, closing * ahead / (distance + LOBI_MIN_LENGTH)), lobi_unit_or(across, lobi_zero()),
        lobi_min(closing * lobi_length(across) / (distance + LOBI_MIN_LENGTH), swerve));
    const lobi_vec wanted = lobi_add(b->velocity, relative);
    const bool waits = lobi_dot(wanted, course) < pace / 8 && -ahead < LOBI_PI * (pace - v->min_speed) * turning &&
                       lobi_dot(p->body.heading, course) > 0;
    return waits ? lobi_add_scaled(lobi_scale(course, pace / 8), lobi_flatten(wanted, course), 1.0 / 8) : wanted;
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
    const thruster t = thruster_of(&p);
    berth b;
    const docking found = lead_berth(&p, &t, &b);
    const double pace = lobi_length(b.velocity);
    const lobi_vec e = lobi_widen(agent->self.shape.half_extents);
    const double half_width = (double)agent->self.shape.radius + lobi_min(e.x, lobi_min(e.y, e.z));
    const double room = lobi_max((c->is_vehicle ? VEHICLE_IS_THERE : RUNNER_IS_THERE) * half_width,
                                 t.top_speed * t.step / (c->is_vehicle ? 2 : 64)) +
                        4 * lobi_skin(p.body.position, 0);
    const double drift = c->is_vehicle ? fabs(lobi_length(t.run) - pace) : lobi_length(lobi_sub(t.run, b.velocity));
    const bool is_there = lobi_length(b.offset) <= room && drift <= lobi_min(2 * t.braking * t.step, t.top_speed / 16);
    const bool keeps_up = pace <= t.top_speed * (1 + LOBI_FLOAT_SLACK) && (is_there || found.time < LOBI_FLOAT_MAX) &&
                          !(c->is_vehicle && pace < c->vehicle.min_speed);
    if (!keeps_up) {
        lob_pursuit nearest = lob_chase(agent, target, count, world, dt);
        nearest.status = nearest.status == LOB_OK ? LOB_OUT_OF_REACH : nearest.status;
        return nearest;
    }
    const lobi_vec velocity =
        c->is_vehicle ? steer_to_berth(&p, &t, &b, room) : command_for(&p, &t, lobi_add(b.velocity, found.velocity));
    const double time = is_there ? 0 : found.time;
    return lobi_pursuit_of(&p, time <= p.end ? LOB_OK : LOB_TOO_LATE, velocity, time);
}
