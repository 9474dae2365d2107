/* A vehicle's earliest catch. As for a Dubins car, the path ends with a turn towards the target and a straight run. An
 * "opening" may come first: braking, going straight or turning away, to turn more tightly or to get the target out of
 * the turning circle. Each manoeuvre is laid out once, in 2D: x is the heading, and y points to the target's side. */
#include "pursuit.h"

enum { MAX_POSES = 40, OPENING_SPANS = 8 /* how many durations of each opening are tried */ };

/* A manoeuvre is a chain of arcs. Each turns by at most this many radians, and changes the speed by at most this
 * fraction of the top speed. Smaller arcs are more exact, but MAX_POSES of them must hold an opening and a circle. */
#define MAX_ARC_ANGLE 0.35
#define MAX_ARC_SPEED_CHANGE 0.25

/* No opening is tried if turning at once takes at most DIRECT_TURN_SUFFICES times as long as a run with no turn. An
 * opening must cut the best time to OPENING_MUST_BEAT of it, so that the vehicle does not dither between near ties. */
#define DIRECT_TURN_SUFFICES 1.03
#define OPENING_MUST_BEAT 0.995

/* A margin on the distance to cover: this fraction of one step's travel, per radian left to turn. It shrinks during the
 * turn, so a turn that only just reaches the target still does a step later, and is not put off for ever. */
#define TURN_DISTANCE_MARGIN (1.0 / 16)

/* The planned turning radius is wider by this factor. A real car's tyres slip, and one that only just fails to turn in
 * to its target would circle it for ever. */
#define TURN_RADIUS_MARGIN 1.125

typedef struct pose {
    double time, x, y, speed;
    lobi_sincos heading;
    double angle; /* of `heading`, not wrapped */
} pose;

typedef struct controls {
    double steer; /* 1: towards the target; -1: away from it; 0: straight on */
    bool brakes;
} controls;

typedef struct manoeuvre {
    controls opening;
    int32_t turn_start, count; /* the index of the pose at which the opening ends, and the number of poses */
    pose poses[MAX_POSES];
} manoeuvre;

/* Returns the pose after an arc of `angle` radians that ends at `speed`. `half` is the rotation by half the angle. */
LOBI_INLINE pose pose_after_arc(const pose *from, double time, double speed, double angle, lobi_sincos half)
{
    const lobi_sincos middle = lobi_add_angles(from->heading, half);
    const double chord = 0.5 * (from->speed + speed) * time * (1 - angle * angle / 24);
    const double x = from->x + chord * middle.cosine;
    const double y = from->y + chord * middle.sine;
    return (pose){from->time + time, x, y, speed, lobi_add_angles(middle, half), from->angle + angle};
}

/* Returns the pose after the next arc, which lasts at most `longest`. The half angle's sine and cosine are series. */
static pose next_pose(const lobi_vehicle *v, const pose *from, controls input, double longest)
{
    const double asked = input.brakes ? lobi_cornering_speed(v) : v->top_speed;
    const double change = fabs(lobi_speed_after(v, from->speed, asked, LOBI_FLOAT_MAX) - from->speed);
    const double arc_change = lobi_min(change, MAX_ARC_SPEED_CHANGE * v->top_speed);
    double time = lobi_min(longest, arc_change > LOBI_FLOAT_SLACK * v->top_speed
                                        ? arc_change / (asked < from->speed ? v->braking : v->acceleration)
                                        : LOBI_NEVER);
    const double max_rate = lobi_max(lobi_turn_rate_at(v, from->speed),
                                     lobi_turn_rate_at(v, lobi_speed_after(v, from->speed, asked, time)));
    time = input.steer != 0 ? lobi_min(time, MAX_ARC_ANGLE / (lobi_min(max_rate, LOBI_FLOAT_MAX) + LOBI_MIN_LENGTH))
                            : time;
    const double speed = lobi_speed_after(v, from->speed, asked, time);
    const double mean = 0.5 * (from->speed + speed);
    const double angle = input.steer * lobi_min(lobi_turn_rate_at(v, mean) * time, MAX_ARC_ANGLE);
    const lobi_sincos half = {1 - angle * angle / 8 * (1 - angle * angle / 48), angle / 2 * (1 - angle * angle / 24)};
    return pose_after_arc(from, time, speed, angle, half);
}

/* Lays out an opening that lasts for `span`, and then the turn, until `until` or for just over a circle. A controller
 * turns and then moves, so the smooth path starts half a step ago, when it had the vehicle's present velocity. */
static void lay_out_manoeuvre(const lobi_body *body, controls opening, double span, double until, manoeuvre *m)
{
    lobi_vehicle vehicle = body->controller->vehicle;
    vehicle.turn_radius *= TURN_RADIUS_MARGIN;
    m->opening = opening;
    const double speed = lobi_length(body->run);
    const double step = body->controller->step;
    m->poses[0] = (pose){.time = -0.5 * step, .x = -0.5 * step * speed, .speed = speed, .heading = {1, 0}};
    span -= 0.5 * step;
    for (m->count = 1; m->count < MAX_POSES / 2 && m->poses[m->count - 1].time < span - LOBI_FLOAT_SLACK * fabs(span);
         ++m->count) {
        m->poses[m->count] = next_pose(&vehicle, &m->poses[m->count - 1], opening, span - m->poses[m->count - 1].time);
    }
    m->turn_start = m->count - 1;
    const double last_angle = m->poses[m->turn_start].angle + 2 * LOBI_PI;
    for (; m->count < MAX_POSES && m->poses[m->count - 1].time < until && m->poses[m->count - 1].angle < last_angle;
         ++m->count) {
        m->poses[m->count] = next_pose(&vehicle, &m->poses[m->count - 1], (controls){1, false}, LOBI_FLOAT_MAX);
    }
}

/* Returns the distance that a vehicle covers in `time`, if it starts at `speed` and asks for its top speed. */
static double full_throttle_distance(const lobi_vehicle *v, double speed, double time)
{
    const double last = lobi_speed_after(v, speed, v->top_speed, time);
    const double changing = fabs(last - speed) / (last > speed ? v->acceleration : v->braking);
    return last * time - 0.5 * (last - speed) * changing;
}

/* Returns the pose that lies `fraction` of the time from `a` to the next pose in its array. */
static pose interpolate_pose(const pose *a, double fraction)
{
    const pose *b = a + 1;
    const double angle = fraction * (b->angle - a->angle);
    const lobi_sincos half = {1 - angle * angle / 8, angle / 2};
    const double time = fraction * (b->time - a->time);
    const double speed = a->speed + fraction * (b->speed - a->speed);
    return pose_after_arc(a, time, speed, angle, half);
}

static double offset_to_left(const pose *from, double x, double y)
{
    return (y - from->y) * from->heading.cosine - (x - from->x) * from->heading.sine;
}

static double offset_ahead(const pose *from, double x, double y)
{
    return (x - from->x) * from->heading.cosine + (y - from->y) * from->heading.sine;
}

/* Returns the pose at which the vehicle leaves the turn: when it first faces (x, y), or else when `time` is up. */
static pose end_of_turn(const manoeuvre *m, double x, double y, double time, bool *faces)
{
    double left = offset_to_left(&m->poses[m->turn_start], x, y);
    *faces = false;
    for (const pose *a = m->poses; a + 1 < m->poses + m->count; ++a) {
        const double next = a < &m->poses[m->turn_start] ? left : offset_to_left(a + 1, x, y);
        if (left >= 0 && next < 0) {
            const pose facing = interpolate_pose(a, left / (left - next));
            *faces = facing.time <= time && offset_ahead(&facing, x, y) >= 0;
            if (*faces) {
                return facing;
            }
        }
        if (a[1].time >= time) {
            return interpolate_pose(a, (time - a->time) / (a[1].time - a->time + DBL_MIN));
        }
        left = next;
    }
    return m->poses[m->count - 1];
}

/* Returns the velocity to ask for in this tick: the opening's if there is one, or else `heading` and `speed`. */
static lobi_vec first_velocity(const lobi_pursuer *p, const manoeuvre *m, lobi_vec side, lobi_sincos heading,
                               double speed)
{
    const lobi_vehicle *v = &p->controller.vehicle;
    if (m->turn_start > 0) {
        heading = (lobi_sincos){m->opening.steer == 0, m->opening.steer};
        speed = m->opening.brakes ? lobi_cornering_speed(v) : v->top_speed;
    }
    return lobi_scale(lobi_add_scaled(lobi_scale(p->body.heading, heading.cosine), side, heading.sine), speed);
}

static lobi_catch attempt_by_vehicle(const lobi_chaser *c, const void *context, double time)
{
    const manoeuvre *m = context;
    lobi_pursuer *p = c->p;
    const lobi_vehicle *v = &p->controller.vehicle;
    const double step = p->controller.step;
    const lobi_chase_target target = lobi_chase_target_at(p, time);
    const lobi_vec aside = lobi_perp_part(target.offset, p->body.heading);
    const double x = lobi_dot(target.offset, p->body.heading);
    const double y = lobi_length(aside);
    bool faces;
    const pose end = end_of_turn(m, x, y, time, &faces);
    const double distance = lobi_sqrt((x - end.x) * (x - end.x) + (y - end.y) * (y - end.y));
    const double time_left = faces ? time - end.time : 0;
    const double reach = full_throttle_distance(v, end.speed, time_left);
    const double margin = TURN_DISTANCE_MARGIN * (end.angle - m->poses[m->turn_start].angle) * end.speed * step;
    const double gap = lobi_gap_left(c, &target, distance - reach + margin);
    /* With time to spare, the vehicle goes only as fast as it must. */
    const double extra = distance - end.speed * time_left;
    const double change = lobi_change_to_cover(fabs(extra), time_left, extra > 0 ? v->acceleration : v->braking, step);
    const bool is_early = faces && distance < reach && end.time <= step;
    const double speed = is_early
                             ? lobi_max(end.speed + (extra > 0 ? change : -change), LOBI_CRAWL_FRACTION * v->top_speed)
                             : v->top_speed;
    const lobi_sincos heading = faces && end.angle < 0.5 * LOBI_PI ? end.heading : (lobi_sincos){0, 1};
    const lobi_vec side = y > LOBI_FLOAT_SLACK * fabs(x) ? lobi_scale(aside, 1 / y)
                                                         : lobi_sideways(aside, p->body.heading, p->turn_axis, 0);
    return (lobi_catch){time, gap, first_velocity(p, m, side, heading, speed)};
}

/* Gives a lower bound on the time: no manoeuvre beats a vehicle that could face the target at once. */
static lobi_catch attempt_without_turning(const lobi_chaser *c, const void *context, double time)
{
    const lobi_body *body = context;
    const lobi_chase_target target = lobi_chase_target_at(c->p, time);
    const double reach = full_throttle_distance(&body->controller->vehicle, lobi_length(body->run), time);
    return (lobi_catch){time, lobi_gap_left(c, &target, lobi_length(target.offset) - reach), target.offset};
}

static lobi_catch try_manoeuvre(const lobi_chaser *c, controls opening, double span, lobi_window window)
{
    manoeuvre m;
    lay_out_manoeuvre(&c->p->body, opening, span, window.until, &m);
    return lobi_first_catch(c, attempt_by_vehicle, &m, window);
}

/* Returns about the time that three quarters of a circle take. Each further opening tried is shorter. */
static double longest_opening(const lobi_body *body)
{
    const lobi_vehicle *v = &body->controller->vehicle;
    const double speed = lobi_max(lobi_length(body->run), 0.5 * v->top_speed);
    return lobi_min(1.5 * LOBI_PI / (lobi_turn_rate_at(v, speed) + LOBI_MIN_LENGTH), LOBI_FLOAT_MAX);
}

lobi_catch lobi_catch_by_vehicle(const lobi_chaser *c)
{
    static const controls openings[] = {{1, true}, {-1, false}, {-1, true}, {0, false}, {0, true}};
    const lobi_body *body = &c->p->body;
    const lobi_catch earliest = lobi_first_catch(c, attempt_without_turning, body, (lobi_window){0, LOBI_NEVER});
    const double from = earliest.gap <= 0 ? earliest.time : 0;
    lobi_catch best = try_manoeuvre(c, openings[0], 0, (lobi_window){from, LOBI_NEVER});
    if (best.gap <= 0 ? best.time <= DIRECT_TURN_SUFFICES * from : earliest.gap > 0) {
        return best;
    }
    const lobi_vehicle *v = &body->controller->vehicle;
    double until = best.gap <= 0 ? OPENING_MUST_BEAT * best.time : 8 * (from + longest_opening(body));
    for (size_t i = 0; i < sizeof openings / sizeof *openings; ++i) {
        const bool is_useful = !openings[i].brakes || lobi_cornering_speed(v) < v->top_speed; /* to turn more tightly */
        double span = longest_opening(body);
        for (int32_t k = 0; k < OPENING_SPANS && span > body->controller->step && is_useful; ++k, span *= 0.6) {
            const double start = k == 0 && openings[i].steer > 0 ? 0 : span; /* may catch during the opening */
            const lobi_catch other =
                start < until ? try_manoeuvre(c, openings[i], span, (lobi_window){lobi_max(from, start), until}) : best;
            if (other.gap <= 0 && other.time <= until) {
                best = other;
                until = OPENING_MUST_BEAT * other.time;
            }
        }
    }
    return best;
}
