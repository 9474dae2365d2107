/* The guidance laws: pursuit by turning or by pulling, proportional navigation, and intercept along Dubins paths. */
#include "missile.h"

enum { LEAD_ROUNDS = 3 }; /* more would place the intercept point more exactly, at a cost in every tick */

#define NAVIGATION_GAIN 3 /* of proportional navigation, as <lob/missile.h> promises */

/* A missile that has passed its target flies straight until the target is this many radii from the centre of its
 * turning circle. With 1 or less it could orbit the target; more makes a longer detour. */
#define ROOM_TO_TURN 1.05

/* With the target ahead but inside its turning circle, a missile keeps turning unless it would miss by more than this
 * fraction of the distance. A smaller value gives up sooner, and flies past for another try. */
#define HOPELESS_MISS 0.25

/* If the sine of the dive to the target is above this, a miss would hit the ground, so it must not be risked. */
#define STEEP_DIVE 0.2

/* A heading within this many radians of the intercept point counts as on course, and skips the Dubins path. */
#define NEARLY_ON_COURSE 0.125

/* A lofted missile heads for the target itself from this many turning radii away, which leaves room to dive.
 * LOB_GUIDE_PULL turns ever more gently as it lines up, so it needs more. */
#define LOFT_ENDS 3
#define LOFT_ENDS_FOR_PULL 4

static double max_turn_rate(const lobi_missile_flight *flyer, double speed)
{
    return lobi_min(flyer->turn_rate, flyer->steering < LOBI_NEVER ? flyer->steering / speed : LOBI_NEVER);
}

/* Turns the velocity towards `desired` by at most one tick's turn. If that is straight behind, it turns about z, so
 * that a 2D game's missile stays in its plane. */
LOBI_INLINE lobi_vec turned_towards(const lobi_missile_flight *flyer, lobi_vec velocity, double speed, lobi_vec desired)
{
    const lobi_sincos max_turn = lobi_turn_by(max_turn_rate(flyer, speed) * flyer->forces.dt);
    const double along = lobi_dot(velocity, desired);
    const double length = lobi_length(desired);
    if (length == 0 || along >= max_turn.cosine * speed * length) {
        return length > 0 ? lobi_scale(desired, speed / length) : velocity;
    }
    const lobi_vec side = lobi_add_scaled(lobi_scale(desired, lobi_length2(velocity)), velocity, -along);
    const double side2 = lobi_length2(side);
    if (side2 <= LOBI_PARALLEL * along * along * lobi_length2(velocity)) {
        return lobi_add_scaled(lobi_scale(velocity, max_turn.cosine),
                               lobi_unit(lobi_cross(lobi_xyz(0, 0, 1), velocity)), max_turn.sine * speed);
    }
    return lobi_add_scaled(lobi_scale(velocity, max_turn.cosine), side, max_turn.sine * speed / lobi_sqrt(side2));
}

static lobi_vec proportional_navigation(const lobi_missile_flight *flyer, lobi_vec velocity, double speed,
                                        lobi_vec range, lobi_vec target_velocity)
{
    const float gain = flyer->missile->seeker.gain;
    const lobi_vec sight_rotation = lobi_cross(range, lobi_sub(target_velocity, velocity));
    const double size = lobi_length(sight_rotation) + LOBI_MIN_LENGTH;
    const double rate = (gain > 0 ? (double)gain : NAVIGATION_GAIN) * size / (lobi_length2(range) + LOBI_MIN_LENGTH);
    return lobi_rotate(velocity, lobi_scale(sight_rotation, 1 / size),
                       lobi_turn_by(lobi_min(rate, max_turn_rate(flyer, speed)) * flyer->forces.dt));
}

/* Returns the full steering acceleration towards `desired`, with its perpendicular part limited by the turn rate. */
static lobi_vec pull_towards(const lobi_missile_flight *flyer, lobi_vec velocity, double speed, lobi_vec desired)
{
    const lobi_vec pull = lobi_scale(lobi_unit_or(desired, lobi_zero()), flyer->steering);
    if (!(flyer->turn_rate < LOBI_NEVER)) {
        return pull;
    }
    const lobi_vec perpendicular = lobi_perp_part(pull, lobi_scale(velocity, 1 / speed));
    return lobi_add_scaled(pull, perpendicular,
                           lobi_min(flyer->turn_rate * speed / (lobi_length(perpendicular) + LOBI_MIN_LENGTH) - 1, 0));
}

/* ---- LOB_GUIDE_INTERCEPT: the shortest turn and straight run, as for a Dubins car ---- */

typedef struct interceptor {
    lobi_vec heading;
    double speed, drive, final_speed; /* it accelerates by `drive` up to final_speed */
    double radius;                    /* a cautious turning radius, which allows for gravity */
    double tightest;                  /* the turning radius without gravity */
} interceptor;

static interceptor interceptor_of(const lobi_missile_flight *flyer, const lobi_state *state, double speed)
{
    const lobi_forces *forces = &flyer->forces;
    const double drive = lobi_max(forces->drive - forces->air_drag * speed * speed - forces->drag * speed, 0);
    const double driven = speed + drive * lobi_min(forces->burnout - state->time, LOBI_FLOAT_MAX);
    const double final_speed = forces->top_speed > 0 ? lobi_clamp(forces->top_speed, speed, driven) : driven;
    /* The turning circle grows with speed, so use the speed after a radian of turn. Holding the missile up against
     * gravity uses part of the turn rate, here at most half. */
    const double later = lobi_min(speed + drive / (max_turn_rate(flyer, speed) + LOBI_MIN_LENGTH), final_speed);
    const double rate = max_turn_rate(flyer, later);
    const double spare_rate = lobi_max(rate - lobi_length(forces->acceleration) / later, rate / 2);
    const double radius = lobi_min(later / (spare_rate + LOBI_MIN_LENGTH), LOBI_FLOAT_MAX);
    const double tightest = lobi_min(later / (rate + LOBI_MIN_LENGTH), LOBI_FLOAT_MAX);
    return (interceptor){lobi_scale(state->velocity, 1 / speed), speed, drive, final_speed, radius, tightest};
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

/* The shortest path to a point: a turn, then a straight run. For a point inside the circle, it flies straight first. */
typedef struct seeker_path {
    double angle, length; /* of the turn, and of the whole path */
} seeker_path;

/* `ahead` is the point's distance along the heading, and `side` its distance perpendicular to the heading. */
static seeker_path seeker_path_to(double ahead, double side, double radius)
{
    const double outward = side - radius;
    const double tangent2 = ahead * ahead + side * (side - 2 * radius);
    const double tangent = lobi_sqrt(lobi_max(tangent2, 0));
    const double turn_ahead = tangent2 >= 0 ? ahead : -lobi_sqrt(side * (2 * radius - side));
    const lobi_vec end =
        lobi_unit(lobi_xyz(turn_ahead * tangent - outward * radius, outward * tangent + turn_ahead * radius, 0));
    const double wrapped = lobi_angle_of((lobi_sincos){end.x, end.y});
    const double angle = wrapped < -NEARLY_ON_COURSE ? wrapped + 2 * LOBI_PI : wrapped;
    return (seeker_path){angle, ahead - turn_ahead + tangent + radius * angle};
}

/* Returns whether the point is too far inside the turning circle, so that the missile must first fly straight. */
static bool must_make_room(double ahead, double side, double radius)
{
    const double from_centre = lobi_sqrt(ahead * ahead + (side - radius) * (side - radius));
    return ahead <= 0 ? from_centre < ROOM_TO_TURN * radius
                      : radius - from_centre > HOPELESS_MISS * lobi_sqrt(ahead * ahead + side * side);
}

/* Returns the turning radius to plan with. `radius` has a safety margin, so for a point that is ahead and just inside
 * that circle, it plans a tighter turn instead of another pass. */
static double radius_of_turn(double ahead, double side, double radius)
{
    const bool goes_round = ahead <= 0 || must_make_room(ahead, side, radius);
    return goes_round ? radius : lobi_min(radius, (ahead * ahead + side * side) / (2 * ROOM_TO_TURN * side));
}

/* Returns the intercept point, relative to the missile, by fixed-point iteration on the time along the Dubins path. */
static lobi_vec seeker_intercept_point(const interceptor *m, lobi_vec range, lobi_vec target_velocity)
{
    const double distance = lobi_length(range);
    double time = time_to_fly(m, distance);
    const double straight = lobi_straight_meeting(range, target_velocity, 0, distance / (time + DBL_MIN));
    time = straight < LOBI_NEVER ? straight : time;
    lobi_vec point = lobi_add_scaled(range, target_velocity, time);
    double ahead = lobi_dot(point, m->heading);
    double side = lobi_length(lobi_perp_part(point, m->heading));
    for (int32_t i = 0; i < LEAD_ROUNDS && side > NEARLY_ON_COURSE * ahead && straight < LOBI_NEVER; ++i) {
        time = time_to_fly(m, seeker_path_to(ahead, side, radius_of_turn(ahead, side, m->radius)).length);
        point = lobi_add_scaled(range, target_velocity, time);
        ahead = lobi_dot(point, m->heading);
        side = lobi_length(lobi_perp_part(point, m->heading));
    }
    return point;
}

/* Returns the heading after one tick's turn of at most `max_turn`. It first pitches towards `slope`, which is the sine
 * of the climb, and spends the rest of the turn on yawing towards `point`. */
static lobi_vec banked_turn(lobi_vec heading, lobi_vec up, lobi_vec point, double slope, double max_turn)
{
    const lobi_vec forward = lobi_unit(lobi_perp_part(heading, up));
    const lobi_vec left = lobi_cross(up, forward);
    const lobi_vec rise = lobi_cross(heading, left);
    const double pitch =
        lobi_clamp((slope - lobi_dot(heading, up)) / (lobi_dot(rise, up) + LOBI_MIN_LENGTH), -max_turn, max_turn);
    const double side = lobi_dot(point, left);
    const bool is_in_line = fabs(side) <= LOBI_FLOAT_SLACK * lobi_l1_norm(point);
    const double wanted = is_in_line                     ? 0
                          : lobi_dot(point, forward) > 0 ? side / lobi_length(point)
                          : side > 0                     ? max_turn
                                                         : -max_turn;
    const double spare = lobi_sqrt(max_turn * max_turn - pitch * pitch);
    return lobi_add_scaled(lobi_add_scaled(heading, rise, pitch), left, lobi_clamp(wanted, -spare, spare));
}

/* Returns how far below the missile the bottom of its turning circle lies, or 0 if the turn ends before the bottom. */
static double dip_of_turn(lobi_vec heading, lobi_vec point, lobi_vec up, const seeker_path *path, double radius)
{
    const double climb = lobi_dot(heading, up);
    const double tilt = lobi_dot(lobi_unit_or(lobi_perp_part(point, heading), lobi_zero()), up);
    const double steepest = lobi_sqrt(climb * climb + tilt * tilt) + LOBI_MIN_LENGTH;
    const double bottom = lobi_angle_of((lobi_sincos){tilt / steepest, -climb / steepest});
    const bool passes_bottom = (bottom < 0 ? bottom + 2 * LOBI_PI : bottom) < path->angle;
    return passes_bottom ? radius * (steepest - tilt) : 0;
}

/* Returns the heading after one tick's turn towards `point`. `lift`, the change of heading that cancels one tick of
 * gravity, comes out of `max_turn` first. */
static lobi_vec lifted_turn(lobi_vec heading, lobi_vec point, lobi_vec lift, double max_turn)
{
    const lobi_vec towards = lobi_unit_or(lobi_perp_part(point, heading), lobi_zero());
    const double lift_towards = lobi_dot(lift, towards);
    const double room2 =
        max_turn * max_turn - lobi_length2(lobi_perp_part(lift, heading)) + lift_towards * lift_towards;
    const double spare = lobi_sqrt(lobi_max(room2, 0)) - lift_towards;
    const bool is_nearly_there = lobi_dot(point, towards) <= spare * lobi_dot(point, heading);
    return lobi_add(is_nearly_there || room2 < 0 || spare <= 0 || lobi_is_zero(towards)
                        ? lobi_unit(point)
                        : lobi_add_scaled(heading, towards, spare),
                    lift);
}

/* Returns whether a point well below is inside the tightest turning circle, with height left to pull out. */
static bool would_dive_past(const interceptor *m, lobi_vec point, lobi_vec up)
{
    const double ahead = lobi_dot(point, m->heading);
    const double from_centre = lobi_length(lobi_perp_part(point, m->heading)) - m->tightest;
    const double miss = m->tightest - lobi_sqrt(ahead * ahead + from_centre * from_centre);
    const double depth = -lobi_dot(point, up);
    const double pull_out_height = m->radius * (1 - lobi_length(lobi_perp_part(m->heading, up)));
    return miss > 0 && depth > lobi_max(pull_out_height, STEEP_DIVE * lobi_length(point));
}

/* Returns the direction to turn towards. Gravity implies a ground, so a turn must not dip below both the missile's
 * current height and the target's. If it would, it banks round, or loops upwards for a target straight behind. */
static lobi_vec heading_under_gravity(const interceptor *m, lobi_vec point, lobi_vec lift, double max_turn)
{
    const double ahead = lobi_dot(point, m->heading);
    const double side = lobi_length(lobi_perp_part(point, m->heading));
    if (side <= NEARLY_ON_COURSE * ahead) {
        return lifted_turn(m->heading, point, lift, max_turn);
    }
    const lobi_vec up = lobi_unit(lift);
    const double height = lobi_dot(point, up);
    if (must_make_room(ahead, side, m->radius) || would_dive_past(m, point, up)) {
        const double climb = lobi_max(lobi_dot(m->heading, up), 0);
        return banked_turn(m->heading, up, m->heading, climb + lobi_length(lift), max_turn);
    }
    const double radius = radius_of_turn(ahead, side, m->radius);
    const seeker_path path = seeker_path_to(ahead, side, radius);
    if (dip_of_turn(m->heading, point, up, &path, radius) <= lobi_max(-height, 0)) {
        return lifted_turn(m->heading, point, lift, max_turn);
    }
    const bool is_straight_behind =
        lobi_dot(lobi_perp_part(point, up), m->heading) < 0 &&
        fabs(lobi_dot(point, lobi_cross(up, m->heading))) <= LOBI_FLOAT_SLACK * lobi_l1_norm(point);
    if (is_straight_behind) {
        return lobi_perp_part(up, m->heading);
    }
    const double slope = lobi_min(height / path.length, 0) + lobi_length(lift);
    return banked_turn(m->heading, up, point, slope, max_turn);
}

/* Returns the direction to turn towards. `lift` is the change of heading that cancels one tick of gravity. */
static lobi_vec intercept_heading(const lobi_missile_flight *flyer, const lobi_state *state, double speed,
                                  lobi_vec range, lobi_vec target_velocity)
{
    const interceptor m = interceptor_of(flyer, state, speed);
    const lobi_vec point = seeker_intercept_point(&m, range, target_velocity);
    const lobi_vec lift = lobi_scale(flyer->forces.acceleration, -flyer->ticker.fall / speed);
    const double max_turn = max_turn_rate(flyer, speed) * flyer->forces.dt;
    if (!lobi_is_zero(lift) && max_turn < 1) {
        return heading_under_gravity(&m, point, lift, max_turn);
    }
    const bool makes_room =
        must_make_room(lobi_dot(point, m.heading), lobi_length(lobi_perp_part(point, m.heading)), m.radius);
    return lobi_add(makes_room ? m.heading : lobi_unit(point), lift);
}

/* Returns the offset from the target to the point that a lofted missile steers for. */
static lobi_vec loft_offset(const lobi_missile_flight *flyer, const lobi_state *state, double speed,
                            const lobi_missile_target *target)
{
    const lobi_vec loft = lobi_widen(flyer->missile->seeker.loft);
    if (lobi_is_zero(loft)) {
        return loft;
    }
    const double radius = speed / (max_turn_rate(flyer, speed) + LOBI_MIN_LENGTH);
    const double radii = flyer->missile->seeker.guidance == LOB_GUIDE_PULL ? LOFT_ENDS_FOR_PULL : LOFT_ENDS;
    const double beyond = lobi_length(lobi_sub(target->position, state->position)) - radii * radius;
    return lobi_scale(loft, lobi_max(beyond, 0));
}

lobi_vec lobi_guide(const lobi_missile_flight *flyer, lobi_state *state, const lobi_missile_target *target)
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
    if (speed == 0) { /* give the drive a direction to push along */
        state->velocity = lobi_scale(lobi_unit(range), (double)FLT_MIN);
    } else if (seeker->guidance == LOB_GUIDE_NAVIGATE) {
        state->velocity = proportional_navigation(flyer, state->velocity, speed, range, target->velocity);
    } else {
        const lobi_vec desired =
            seeker->guidance == LOB_GUIDE_TURN ? aim : intercept_heading(flyer, state, speed, range, target->velocity);
        state->velocity = turned_towards(flyer, state->velocity, speed, desired);
    }
    return lobi_zero();
}
