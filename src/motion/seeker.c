/* The laws by which a missile steers. */
#include "missile.h"

enum { LEAD_ROUNDS = 3 };

#define USUAL_GAIN 3

/* An interceptor that has passed its target flies straight until that lies this far out, in turning radii. */
#define ROOM_TO_TURN 1.05

/* One that has its target ahead and inside its turning circle goes on turning, unless it would miss by this fraction of
 * the distance. */
#define HOPELESS_MISS 0.25

/* A miss in a dive that has this sine ends in the ground, so the missile must not risk one. */
#define STEEP_DIVE 0.2

/* In radians: within this of a straight shot's lead, the turn takes no time that matters. */
#define NEARLY_ON_COURSE 0.125

/* A lofted missile heads for the target itself from this many turning radii away, which leaves room to dive. A pull
 * turns ever more gently as it lines up, so it needs more. */
#define LOFT_ENDS 3
#define LOFT_ENDS_FOR_PULL 4

static double greatest_rate(const lobi_flyer *flyer, double speed)
{
    return lobi_min(flyer->turn_rate, flyer->steering < LOBI_NEVER ? flyer->steering / speed : LOBI_NEVER);
}

/* With the way straight behind, a 2D game's missile turns within z = 0. */
LOBI_INLINE lobi_vec turned_towards(const lobi_flyer *flyer, lobi_vec velocity, double speed, lobi_vec way)
{
    const lobi_sincos most = lobi_turn_by(greatest_rate(flyer, speed) * flyer->forces.dt);
    const double along = lobi_dot(velocity, way);
    const double length = lobi_length(way);
    if (length == 0 || along >= most.cosine * speed * length) {
        return length > 0 ? lobi_scale(way, speed / length) : velocity;
    }
    const lobi_vec side = lobi_add_scaled(lobi_scale(way, lobi_square(velocity)), velocity, -along);
    const double side2 = lobi_square(side);
    if (side2 <= LOBI_PARALLEL * along * along * lobi_square(velocity)) {
        return lobi_add_scaled(lobi_scale(velocity, most.cosine), lobi_unit(lobi_cross(lobi_xyz(0, 0, 1), velocity)),
                               most.sine * speed);
    }
    return lobi_add_scaled(lobi_scale(velocity, most.cosine), side, most.sine * speed / lobi_sqrt(side2));
}

static lobi_vec navigated(const lobi_flyer *flyer, lobi_vec velocity, double speed, lobi_vec range,
                          lobi_vec target_velocity)
{
    const float gain = flyer->missile->seeker.gain;
    const lobi_vec swing = lobi_cross(range, lobi_sub(target_velocity, velocity));
    const double size = lobi_length(swing) + LOBI_MIN_LENGTH;
    const double rate = (gain > 0 ? (double)gain : USUAL_GAIN) * size / (lobi_square(range) + LOBI_MIN_LENGTH);
    return lobi_rotate(velocity, lobi_scale(swing, 1 / size),
                       lobi_turn_by(lobi_min(rate, greatest_rate(flyer, speed)) * flyer->forces.dt));
}

static lobi_vec pull_towards(const lobi_flyer *flyer, lobi_vec velocity, double speed, lobi_vec way)
{
    const lobi_vec pull = lobi_scale(lobi_unit_or(way, lobi_zero()), flyer->steering);
    if (!(flyer->turn_rate < LOBI_NEVER)) {
        return pull;
    }
    const lobi_vec across = lobi_flatten(pull, lobi_scale(velocity, 1 / speed));
    return lobi_add_scaled(pull, across,
                           lobi_min(flyer->turn_rate * speed / (lobi_length(across) + LOBI_MIN_LENGTH) - 1, 0));
}

/* ---- lob's own law: the shortest turn and straight run, as for a Dubins car ---- */

typedef struct interceptor {
    lobi_vec heading;
    double speed, drive, final_speed; /* it drives on until that */
    double radius;                    /* of its turns, as it can count on them */
    double tightest;                  /* and at its best */
} interceptor;

static interceptor interceptor_of(const lobi_flyer *flyer, const lobi_state *state, double speed)
{
    const lobi_forces *forces = &flyer->forces;
    const double drive = lobi_max(forces->drive - forces->air_drag * speed * speed - forces->drag * speed, 0);
    const double driven = speed + drive * lobi_min(forces->burnout - state->time, LOBI_FLOAT_MAX);
    const double final_speed = forces->top_speed > 0 ? lobi_clamp(forces->top_speed, speed, driven) : driven;
    /* Its circle grows as it speeds up, and gravity takes a part of its turn. */
    const double later = lobi_min(speed + drive / (greatest_rate(flyer, speed) + LOBI_MIN_LENGTH), final_speed);
    const double rate = greatest_rate(flyer, later);
    const double spare_rate = lobi_max(rate - lobi_length(forces->acceleration) / later, rate / 2);
    return (interceptor){lobi_scale(state->velocity, 1 / speed),
                         speed,
                         drive,
                         final_speed,
                         lobi_min(later / (spare_rate + LOBI_MIN_LENGTH), LOBI_FLOAT_MAX),
                         lobi_min(later / (rate + LOBI_MIN_LENGTH), LOBI_FLOAT_MAX)};
}

static double time_to_fly(const interceptor *m, double length)
{
    const double driving = m->drive > 0 ? (m->final_speed - m->speed) / m->drive : 0;
    const double driven = 0.5 * (m->speed + m->final_speed) * driving;
    const double time = length < driven
                            ? 2 * length / (m->speed + lobi_sqrt(m->speed * m->speed + 2 * m->drive * length))
                            : driving + (length - driven) / m->final_speed;
    return lobi_min(time, LOBI_FLOAT_MAX);
}

/* The shortest way to a point. If the point is inside the turning circle, a run-up comes first. */
typedef struct dubins_way {
    double angle, length;
} dubins_way;

/* For a point that is so far `ahead` and to the `side`. */
static dubins_way way_to(double ahead, double side, double radius)
{
    const double beyond = side - radius;
    const double tangent2 = ahead * ahead + side * (side - 2 * radius);
    const double tangent = lobi_sqrt(lobi_max(tangent2, 0));
    const double behind = tangent2 >= 0 ? ahead : -lobi_sqrt(side * (2 * radius - side));
    const lobi_vec end = lobi_unit(lobi_xyz(behind * tangent - beyond * radius, beyond * tangent + behind * radius, 0));
    const double wrapped = lobi_angle_of((lobi_sincos){end.x, end.y});
    const double angle = wrapped < -NEARLY_ON_COURSE ? wrapped + 2 * LOBI_PI : wrapped;
    return (dubins_way){angle, ahead - behind + tangent + radius * angle};
}

static bool must_make_room(double ahead, double side, double radius)
{
    const double out = lobi_sqrt(ahead * ahead + (side - radius) * (side - radius));
    return ahead <= 0 ? out < ROOM_TO_TURN * radius
                      : radius - out > HOPELESS_MISS * lobi_sqrt(ahead * ahead + side * side);
}

/* Its radius is a cautious one. So a point ahead that is just inside the circle is reached by a tighter turn. */
static double radius_of_turn(double ahead, double side, double radius)
{
    const bool goes_round = ahead <= 0 || must_make_room(ahead, side, radius);
    return goes_round ? radius : lobi_min(radius, (ahead * ahead + side * side) / (2 * ROOM_TO_TURN * side));
}

/* Where the missile can meet its target, from where it is. */
static lobi_vec meeting_point(const interceptor *m, lobi_vec range, lobi_vec target_velocity)
{
    const double distance = lobi_length(range);
    double time = time_to_fly(m, distance);
    const double straight = lobi_straight_meeting(range, target_velocity, 0, distance / (time + DBL_MIN));
    time = straight < LOBI_NEVER ? straight : time;
    lobi_vec point = lobi_add_scaled(range, target_velocity, time);
    double ahead = lobi_dot(point, m->heading);
    double side = lobi_length(lobi_flatten(point, m->heading));
    for (int32_t i = 0; i < LEAD_ROUNDS && side > NEARLY_ON_COURSE * ahead && straight < LOBI_NEVER; ++i) {
        time = time_to_fly(m, way_to(ahead, side, radius_of_turn(ahead, side, m->radius)).length);
        point = lobi_add_scaled(range, target_velocity, time);
        ahead = lobi_dot(point, m->heading);
        side = lobi_length(lobi_flatten(point, m->heading));
    }
    return point;
}

/* The heading after a tick's turn that keeps the climb at a `slope`, and spends what is left on turning towards a
 * point. The slope is a sine, and `most` the tick's greatest turn. */
static lobi_vec banked_turn(lobi_vec heading, lobi_vec up, lobi_vec point, double slope, double most)
{
    const lobi_vec forward = lobi_unit(lobi_flatten(heading, up));
    const lobi_vec left = lobi_cross(up, forward);
    const lobi_vec rise = lobi_cross(heading, left);
    const double pitch =
        lobi_clamp((slope - lobi_dot(heading, up)) / (lobi_dot(rise, up) + LOBI_MIN_LENGTH), -most, most);
    const double side = lobi_dot(point, left);
    const bool is_in_line = fabs(side) <= LOBI_FLOAT_SLACK * lobi_size(point);
    const double wanted = is_in_line                     ? 0
                          : lobi_dot(point, forward) > 0 ? side / lobi_length(point)
                          : side > 0                     ? most
                                                         : -most;
    const double spare = lobi_sqrt(most * most - pitch * pitch);
    return lobi_add_scaled(lobi_add_scaled(heading, rise, pitch), left, lobi_clamp(wanted, -spare, spare));
}

/* How far the shortest way to a point sinks below the missile during its turn. */
static double dip_of_turn(lobi_vec heading, lobi_vec point, lobi_vec up, const dubins_way *way, double radius)
{
    const double climb = lobi_dot(heading, up);
    const double tilt = lobi_dot(lobi_unit_or(lobi_flatten(point, heading), lobi_zero()), up);
    const double steepest = lobi_sqrt(climb * climb + tilt * tilt) + LOBI_MIN_LENGTH;
    const double bottom = lobi_angle_of((lobi_sincos){tilt / steepest, -climb / steepest});
    const bool passes_bottom = (bottom < 0 ? bottom + 2 * LOBI_PI : bottom) < way->angle;
    return passes_bottom ? radius * (steepest - tilt) : 0;
}

/* The heading after a tick's turn towards a point, which first makes up for what gravity takes. */
static lobi_vec lifted_turn(lobi_vec heading, lobi_vec point, lobi_vec lift, double most)
{
    const lobi_vec towards = lobi_unit_or(lobi_flatten(point, heading), lobi_zero());
    const double helps = lobi_dot(lift, towards);
    const double room2 = most * most - lobi_square(lobi_flatten(lift, heading)) + helps * helps;
    const double spare = lobi_sqrt(lobi_max(room2, 0)) - helps;
    const bool is_nearly_there = lobi_dot(point, towards) <= spare * lobi_dot(point, heading);
    return lobi_add(is_nearly_there || room2 < 0 || spare <= 0 || lobi_is_zero(towards)
                        ? lobi_unit(point)
                        : lobi_add_scaled(heading, towards, spare),
                    lift);
}

/* Whether a point well below lies inside its tightest circle, while there is still height to level off. */
static bool would_dive_past(const interceptor *m, lobi_vec point, lobi_vec up)
{
    const double ahead = lobi_dot(point, m->heading);
    const double beyond = lobi_length(lobi_flatten(point, m->heading)) - m->tightest;
    const double miss = m->tightest - lobi_sqrt(ahead * ahead + beyond * beyond);
    const double depth = -lobi_dot(point, up);
    const double to_level_off = m->radius * (1 - lobi_length(lobi_flatten(m->heading, up)));
    return miss > 0 && depth > lobi_max(to_level_off, STEEP_DIVE * lobi_length(point));
}

/* Under gravity there is a ground, so the missile does not sink below both itself and its target. It banks round
 * instead, or loops over the top if the target lies straight behind. `lift` is the turn that gravity takes each tick.
 */
static lobi_vec way_under_gravity(const interceptor *m, lobi_vec point, lobi_vec lift, double most)
{
    const double ahead = lobi_dot(point, m->heading);
    const double side = lobi_length(lobi_flatten(point, m->heading));
    if (side <= NEARLY_ON_COURSE * ahead) {
        return lifted_turn(m->heading, point, lift, most);
    }
    const lobi_vec up = lobi_unit(lift);
    const double height = lobi_dot(point, up);
    if (must_make_room(ahead, side, m->radius) || would_dive_past(m, point, up)) {
        const double climb = lobi_max(lobi_dot(m->heading, up), 0);
        return banked_turn(m->heading, up, m->heading, climb + lobi_length(lift), most);
    }
    const double radius = radius_of_turn(ahead, side, m->radius);
    const dubins_way way = way_to(ahead, side, radius);
    if (dip_of_turn(m->heading, point, up, &way, radius) <= lobi_max(-height, 0)) {
        return lifted_turn(m->heading, point, lift, most);
    }
    const bool is_straight_behind =
        lobi_dot(lobi_flatten(point, up), m->heading) < 0 &&
        fabs(lobi_dot(point, lobi_cross(up, m->heading))) <= LOBI_FLOAT_SLACK * lobi_size(point);
    if (is_straight_behind) {
        return lobi_flatten(up, m->heading);
    }
    const double slope = lobi_min(height / way.length, 0) + lobi_length(lift);
    return banked_turn(m->heading, up, point, slope, most);
}

/* The way to turn towards. */
static lobi_vec way_to_intercept(const lobi_flyer *flyer, const lobi_state *state, double speed, lobi_vec range,
                                 lobi_vec target_velocity)
{
    const interceptor m = interceptor_of(flyer, state, speed);
    const lobi_vec point = meeting_point(&m, range, target_velocity);
    const lobi_vec lift = lobi_scale(flyer->forces.acceleration, -flyer->ticker.fall / speed);
    const double most = greatest_rate(flyer, speed) * flyer->forces.dt;
    if (!lobi_is_zero(lift) && most < 1) {
        return way_under_gravity(&m, point, lift, most);
    }
    const bool makes_room =
        must_make_room(lobi_dot(point, m.heading), lobi_length(lobi_flatten(point, m.heading)), m.radius);
    return lobi_add(makes_room ? m.heading : lobi_unit(point), lift);
}

/* From the target to where a lofted missile steers. */
static lobi_vec loft_offset(const lobi_flyer *flyer, const lobi_state *state, double speed, const lobi_quarry *target)
{
    const lobi_vec loft = lobi_widen(flyer->missile->seeker.loft);
    if (lobi_is_zero(loft)) {
        return loft;
    }
    const double radius = speed / (greatest_rate(flyer, speed) + LOBI_MIN_LENGTH);
    const double radii = flyer->missile->seeker.guidance == LOB_GUIDE_PULL ? LOFT_ENDS_FOR_PULL : LOFT_ENDS;
    const double beyond = lobi_length(lobi_sub(target->position, state->position)) - radii * radius;
    return lobi_scale(loft, lobi_max(beyond, 0));
}

lobi_vec lobi_guide(const lobi_flyer *flyer, lobi_state *state, const lobi_quarry *target)
{
    const lob_seeker *seeker = &flyer->missile->seeker;
    const double speed = lobi_length(state->velocity);
    const lobi_vec range =
        lobi_add(lobi_sub(target->position, state->position), loft_offset(flyer, state, speed, target));
    const double lead = seeker->lead > 0 && speed > 0 ? (double)seeker->lead * lobi_length(range) / speed : 0;
    const lobi_vec aim = lead > 0 ? lobi_add_scaled(range, target->velocity, lobi_min(lead, LOBI_FLOAT_MAX)) : range;
    if (seeker->guidance == LOB_GUIDE_PULL) {
        return pull_towards(flyer, state->velocity, speed + LOBI_MIN_LENGTH, aim);
    }
    if (speed == 0) { /* so that its drive has a way to push */
        state->velocity = lobi_scale(lobi_unit(range), (double)FLT_MIN);
    } else if (seeker->guidance == LOB_GUIDE_NAVIGATE) {
        state->velocity = navigated(flyer, state->velocity, speed, range, target->velocity);
    } else {
        const lobi_vec way =
            seeker->guidance == LOB_GUIDE_TURN ? aim : way_to_intercept(flyer, state, speed, range, target->velocity);
        state->velocity = turned_towards(flyer, state->velocity, speed, way);
    }
    return lobi_zero();
}
