/* A vehicle's quickest catch. As for a Dubins car, it ends with a turn towards the target and a straight run. Before
 * that it may brake, go straight, or turn away for a while: to turn more tightly, or to get the target out of its
 * circle. Each such manoeuvre is laid out once, in a plane whose x is its heading and whose y points to the target's
 * side. */
#include "pursuit.h"

enum { MAX_POSES = 40, OPENING_SPANS = 8 };

/* A manoeuvre is laid out in pieces that turn by no more than this many radians, and change its speed by no more than
 * this fraction of its top speed. */
#define PIECE_ANGLE 0.35
#define PIECE_SPEED 0.25

/* No opening is tried if turning at once takes at most this many times the least conceivable time. One must beat that
 * by the second factor, so that it does not dither. */
#define GOOD_ENOUGH 1.03
#define WORTH_AN_OPENING 0.995

/* For each radian that is left to turn, it plans to get nearer by this fraction of a step's run. So a turn that will
 * just do now still does a step later, and is not put off for ever. */
#define TURN_DOUBT (1.0 / 16)

/* It plans with a turning radius that is wider by this factor. A real car's tyres slip, and one that only just fails
 * to turn in to its target would circle it for ever. */
#define RADIUS_DOUBT 1.125

typedef struct pose {
    double time, x, y, speed;
    lobi_sincos heading;
    double angle;
} pose;

/* 1 turns towards the target, and -1 away. */
typedef struct controls {
    double steer;
    bool brakes;
} controls;

typedef struct manoeuvre {
    controls opening;
    int32_t first_of_turn, count;
    pose poses[MAX_POSES];
} manoeuvre;

/* Of at most `longest`. */
static pose after_piece(const lobi_vehicle *v, const pose *from, controls with, double longest)
{
    const double asked = with.brakes ? lobi_cornering_speed(v) : v->top_speed;
    const double change = fabs(lobi_speed_after(v, from->speed, asked, LOBI_FLOAT_MAX) - from->speed);
    const double piece = lobi_min(change, PIECE_SPEED * v->top_speed);
    double time = lobi_min(longest, piece > LOBI_FLOAT_SLACK * v->top_speed
                                        ? piece / (asked < from->speed ? v->braking : v->acceleration)
                                        : LOBI_NEVER);
    const double quickest = lobi_max(lobi_turn_rate_at(v, from->speed),
                                     lobi_turn_rate_at(v, lobi_speed_after(v, from->speed, asked, time)));
    time =
        with.steer != 0 ? lobi_min(time, PIECE_ANGLE / (lobi_min(quickest, LOBI_FLOAT_MAX) + LOBI_MIN_LENGTH)) : time;
    const double speed = lobi_speed_after(v, from->speed, asked, time);
    const double mean = 0.5 * (from->speed + speed);
    const double angle = with.steer * lobi_min(lobi_turn_rate_at(v, mean) * time, PIECE_ANGLE);
    const lobi_sincos half = {1 - angle * angle / 8 * (1 - angle * angle / 48), angle / 2 * (1 - angle * angle / 24)};
    const lobi_sincos middle = lobi_add_angles(from->heading, half);
    const double chord = mean * time * (1 - angle * angle / 24);
    return (pose){from->time + time,
                  from->x + chord * middle.cosine,
                  from->y + chord * middle.sine,
                  speed,
                  lobi_add_angles(middle, half),
                  from->angle + angle};
}

/* The turn goes on until `until`, or for a little more than a circle. A controller turns and then moves, so the smooth
 * path had its present velocity half a step ago. */
static void lay_out(const lobi_body *body, controls opening, double span, double until, manoeuvre *m)
{
    lobi_vehicle vehicle = body->controller->vehicle;
    vehicle.turn_radius *= RADIUS_DOUBT;
    m->opening = opening;
    const double speed = lobi_length(body->run);
    m->poses[0] =
        (pose){-0.5 * body->controller->step, -0.5 * body->controller->step * speed, .speed = speed, .heading = {1, 0}};
    span -= 0.5 * body->controller->step;
    for (m->count = 1; m->count < MAX_POSES / 2 && m->poses[m->count - 1].time < span - LOBI_FLOAT_SLACK * fabs(span);
         ++m->count) {
        m->poses[m->count] =
            after_piece(&vehicle, &m->poses[m->count - 1], opening, span - m->poses[m->count - 1].time);
    }
    m->first_of_turn = m->count - 1;
    const double last_angle = m->poses[m->first_of_turn].angle + 2 * LOBI_PI;
    for (; m->count < MAX_POSES && m->poses[m->count - 1].time < until && m->poses[m->count - 1].angle < last_angle;
         ++m->count) {
        m->poses[m->count] = after_piece(&vehicle, &m->poses[m->count - 1], (controls){1, false}, LOBI_FLOAT_MAX);
    }
}

/* How far it goes in a time, asking for a speed. */
static double run_length(const lobi_vehicle *v, double speed, double asked, double time)
{
    const double last = lobi_speed_after(v, speed, asked, time);
    const double changing = fabs(last - speed) / (last > speed ? v->acceleration : v->braking);
    return last * time - 0.5 * (last - speed) * changing;
}

static pose between(const pose *a, double fraction)
{
    const pose *b = a + 1;
    const double angle = fraction * (b->angle - a->angle);
    const lobi_sincos half = {1 - angle * angle / 8, angle / 2};
    const lobi_sincos middle = lobi_add_angles(a->heading, half);
    const double time = fraction * (b->time - a->time);
    const double speed = a->speed + fraction * (b->speed - a->speed);
    const double chord = 0.5 * (a->speed + speed) * time * (1 - angle * angle / 24);
    return (pose){a->time + time, a->x + chord * middle.cosine,  a->y + chord * middle.sine,
                  speed,          lobi_add_angles(middle, half), a->angle + angle};
}

static double to_the_left(const pose *from, double x, double y)
{
    return (y - from->y) * from->heading.cosine - (x - from->x) * from->heading.sine;
}

static double straight_ahead(const pose *from, double x, double y)
{
    return (x - from->x) * from->heading.cosine + (y - from->y) * from->heading.sine;
}

/* Where it leaves the turn for a point: as soon as it faces that, or else when the time is up. */
static pose end_of_turn(const manoeuvre *m, double x, double y, double time, bool *faces)
{
    double left = to_the_left(&m->poses[m->first_of_turn], x, y);
    *faces = false;
    for (const pose *a = m->poses; a + 1 < m->poses + m->count; ++a) {
        const double next = a < &m->poses[m->first_of_turn] ? left : to_the_left(a + 1, x, y);
        if (left >= 0 && next < 0) {
            const pose facing = between(a, left / (left - next));
            *faces = facing.time <= time && straight_ahead(&facing, x, y) >= 0;
            if (*faces) {
                return facing;
            }
        }
        if (a[1].time >= time) {
            return between(a, (time - a->time) / (a[1].time - a->time + DBL_MIN));
        }
        left = next;
    }
    return m->poses[m->count - 1];
}

/* What to ask for now, to start on a manoeuvre that ends on this heading and at this speed. */
static lobi_vec first_order(const lobi_pursuer *p, const manoeuvre *m, lobi_vec side, lobi_sincos heading, double speed)
{
    const lobi_vehicle *v = &p->controller.vehicle;
    if (m->first_of_turn > 0) {
        heading = (lobi_sincos){m->opening.steer == 0, m->opening.steer};
        speed = m->opening.brakes ? lobi_cornering_speed(v) : v->top_speed;
    }
    return lobi_scale(lobi_add_scaled(lobi_scale(p->body.heading, heading.cosine), side, heading.sine), speed);
}

static lobi_catch attempt_by_vehicle(const lobi_chaser *c, const void *context, double time)
{
    const manoeuvre *m = context;
    const lobi_vehicle *v = &c->p->controller.vehicle;
    const lobi_glimpse target = lobi_glimpse_at(c->p, time);
    const lobi_vec aside = lobi_flatten(target.offset, c->p->body.heading);
    const double x = lobi_dot(target.offset, c->p->body.heading);
    const double y = lobi_length(aside);
    bool faces;
    const pose end = end_of_turn(m, x, y, time, &faces);
    const double distance = lobi_sqrt((x - end.x) * (x - end.x) + (y - end.y) * (y - end.y));
    const double left = faces ? time - end.time : 0;
    const double most = run_length(v, end.speed, v->top_speed, left);
    const double doubt =
        TURN_DOUBT * (end.angle - m->poses[m->first_of_turn].angle) * end.speed * c->p->controller.step;
    const double gap = lobi_gap_left(c, &target, distance - most + doubt);
    /* With time to spare, it goes only as fast as it must. */
    const double spare = distance - end.speed * left;
    const double change =
        lobi_change_to_cover(fabs(spare), left, spare > 0 ? v->acceleration : v->braking, c->p->controller.step);
    const bool is_early = faces && distance < most && end.time <= c->p->controller.step;
    const double speed =
        is_early ? lobi_max(end.speed + (spare > 0 ? change : -change), LOBI_CRAWL * v->top_speed) : v->top_speed;
    const lobi_sincos heading = faces && end.angle < 0.5 * LOBI_PI ? end.heading : (lobi_sincos){0, 1};
    return (lobi_catch){
        time, gap,
        first_order(c->p, m, y > LOBI_FLOAT_SLACK * fabs(x) ? lobi_scale(aside, 1 / y) : lobi_side_of(c->p, aside),
                    heading, speed)};
}

/* No manoeuvre does better than if it could turn at once. */
static lobi_catch attempt_without_turning(const lobi_chaser *c, const void *context, double time)
{
    const lobi_body *body = context;
    const lobi_glimpse target = lobi_glimpse_at(c->p, time);
    const double most =
        run_length(&body->controller->vehicle, lobi_length(body->run), body->controller->vehicle.top_speed, time);
    return (lobi_catch){time, lobi_gap_left(c, &target, lobi_length(target.offset) - most), target.offset};
}

static lobi_catch try_manoeuvre(const lobi_chaser *c, controls opening, double span, lobi_window window)
{
    manoeuvre m;
    lay_out(&c->p->body, opening, span, window.until, &m);
    return lobi_first_catch(c, attempt_by_vehicle, &m, window);
}

/* Openings last from a few ticks to about the time that it takes to turn round or to stop. */
static double longest_opening(const lobi_body *body)
{
    const lobi_vehicle *v = &body->controller->vehicle;
    const double speed = lobi_max(lobi_length(body->run), 0.5 * v->top_speed);
    return lobi_min(1.5 * LOBI_PI / (lobi_turn_rate_at(v, speed) + LOBI_MIN_LENGTH), LOBI_FLOAT_MAX);
}

/* Braking helps only if that lets it turn more tightly. */
static bool is_worth_trying(const lobi_body *body, controls opening)
{
    return !opening.brakes || lobi_cornering_speed(&body->controller->vehicle) < body->controller->vehicle.top_speed;
}

lobi_catch lobi_catch_by_vehicle(const lobi_chaser *c)
{
    static const controls openings[] = {{1, true}, {-1, false}, {-1, true}, {0, false}, {0, true}};
    const lobi_body *body = &c->p->body;
    const lobi_catch earliest = lobi_first_catch(c, attempt_without_turning, body, (lobi_window){0, LOBI_NEVER});
    const double from = earliest.gap <= 0 ? earliest.time : 0;
    lobi_catch best = try_manoeuvre(c, openings[0], 0, (lobi_window){from, LOBI_NEVER});
    if (best.gap <= 0 ? best.time <= GOOD_ENOUGH * from : earliest.gap > 0) {
        return best;
    }
    double until = best.gap <= 0 ? WORTH_AN_OPENING * best.time : 8 * (from + longest_opening(body));
    for (size_t i = 0; i < sizeof openings / sizeof *openings; ++i) {
        double span = longest_opening(body);
        for (int32_t k = 0; k < OPENING_SPANS && span > body->controller->step && is_worth_trying(body, openings[i]);
             ++k, span *= 0.6) {
            const double start =
                k == 0 && openings[i].steer > 0 ? 0 : span; /* a braking turn may get there by itself */
            const lobi_catch other =
                start < until ? try_manoeuvre(c, openings[i], span, (lobi_window){lobi_max(from, start), until}) : best;
            if (other.gap <= 0 && other.time <= until) {
                best = other;
                until = WORTH_AN_OPENING * other.time;
            }
        }
    }
    return best;
}
