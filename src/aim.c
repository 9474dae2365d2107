/* Checks a launcher's arc, picks the time of flight, and builds the shot. */
#include "library.h"

#include "arcs.h"
#include "sideways.h"

typedef struct problem {
    lob_detail_gun gun;
    const lob_detail_course *course;
    lob_detail_arc arc;
} problem;

static bool chooses_speed(lob_arc arc) { return arc != LOB_ARC_LOW && arc != LOB_ARC_HIGH; }

static lob_status check_arc(const lob_launcher *launcher, lob_arc arc)
{
    if (!chooses_speed(arc)) {
        return LOB_OK;
    }
    const bool needs_up = arc != LOB_ARC_TIME && arc != LOB_ARC_SLOWEST;
    if (launcher->thrust != 0 || (needs_up && lob_detail_is_zero(lob_detail_widen(launcher->acceleration)))) {
        return LOB_BAD_ARGUMENT;
    }
    switch (arc) {
    case LOB_ARC_TIME:
    case LOB_ARC_APEX:
    case LOB_ARC_GROUND_SPEED: return launcher->arc_value < 0 ? LOB_NEGATIVE : LOB_OK;
    case LOB_ARC_ANGLE:
        return fabs((double)launcher->arc_value) > (double)(float)(LOB_DETAIL_PI / 2) ? LOB_BAD_ARGUMENT : LOB_OK;
    default: return LOB_OK;
    }
}

LOB_DETAIL_INLINE lob_status check_aim(const lob_launcher *launcher)
{
    const lob_status status = lob_detail_check_launcher(launcher);
    if (status < 0) {
        return status;
    }
    return launcher->arc < LOB_ARC_LOW || launcher->arc > LOB_ARC_SLOWEST ? LOB_BAD_ARGUMENT
                                                                          : check_arc(launcher, launcher->arc);
}

static lob_detail_meeting choose_meeting(const problem *p)
{
    switch (p->arc.kind) {
    case LOB_ARC_LOW: return lob_detail_first_meeting(&p->gun, p->course);
    case LOB_ARC_HIGH: return lob_detail_last_meeting(&p->gun, p->course);
    case LOB_ARC_TIME: return (lob_detail_meeting){p->arc.value, lob_detail_leg_at(p->course, p->arc.value)};
    case LOB_ARC_SLOWEST: return lob_detail_slowest_meeting(&p->gun, p->course);
    default: return lob_detail_ruled_meeting(&p->gun, p->course, &p->arc);
    }
}

/* Aiming at the time as it will be returned leaves only the rounding along the line of fire. */
LOB_DETAIL_INLINE double as_returned(const lob_detail_gun *gun, double flight)
{
    if (gun->delay == 0) {
        return flight > (double)FLT_MIN ? (double)(float)flight : flight;
    }
    const double rounded = (double)lob_detail_saturate(gun->delay + flight) - gun->delay;
    return fabs(rounded - flight) <= LOB_DETAIL_TINY(20) * flight ? rounded : flight;
}

/* A meeting whose time or place overflows a float does not happen. */
LOB_DETAIL_INLINE bool happens(const lob_detail_gun *gun, const lob_detail_path *target, double flight)
{
    return gun->delay + flight <= LOB_DETAIL_FLOAT_MAX && lob_detail_fits_float(gun->drift.position) &&
           lob_detail_fits_float(lob_detail_path_after(target, as_returned(gun, flight)).position);
}

/* The shot that points at where the target will be, at full speed or at what it takes. */
LOB_DETAIL_INLINE lob_shot shot_at(const lob_detail_gun *gun, const lob_detail_path *target, double exact_flight,
                                   bool at_full_speed)
{
    const double flight = as_returned(gun, exact_flight);
    const lob_detail_decay decay = lob_detail_decay_after(gun->drift.drag, flight);
    const lob_detail_vec point = lob_detail_path_after(target, flight).position;
    const lob_detail_vec way = lob_detail_sub(point, lob_detail_position(&gun->drift, decay));
    const double distance = lob_detail_length(way);
    const double barrel = at_full_speed && flight > 0 ? gun->barrel : lob_detail_min(distance, gun->barrel);
    const bool spare_speed = !at_full_speed && distance - barrel <= gun->growth * decay.coast;
    const double speed = spare_speed ? (distance - barrel) / (gun->gain * decay.coast + DBL_MIN) : gun->speed;
    const float lifetime = gun->launcher->lifetime;
    const lob_shot fired = lob_detail_fire(gun, lob_detail_unit(way), speed, barrel);
    return (lob_shot){lifetime != 0 && (float)exact_flight > lifetime ? LOB_TOO_LATE : LOB_OK,
                      lob_detail_saturate(gun->delay + flight),
                      lob_detail_narrow(point),
                      fired.direction,
                      fired.origin,
                      fired.velocity,
                      0};
}

/* The barrel at an elevation, turned towards a place. */
static lob_detail_vec elevated(const lob_detail_gun *gun, double angle, lob_detail_vec place)
{
    const lob_detail_turn elevation = lob_detail_turn_by(angle);
    const lob_detail_vec up = lob_detail_up(gun);
    const lob_detail_vec ahead = lob_detail_sideways(lob_detail_sub(place, gun->drift.position), lob_detail_zero(), up);
    return lob_detail_add_scaled(lob_detail_scale(ahead, elevation.cosine), up, elevation.sine);
}

static lob_shot shot_for(const problem *p, lob_detail_meeting meeting, bool at_full_speed)
{
    const lob_detail_leg leg = lob_detail_leg_of(p->course, meeting.leg);
    lob_shot shot = shot_at(&p->gun, &leg.path, meeting.flight, at_full_speed);
    if (p->arc.kind == LOB_ARC_ANGLE && meeting.flight > 0) {
        const lob_detail_pair drop = lob_detail_pair_of(&p->gun.drift, &leg.path);
        const lob_detail_moment then = lob_detail_moment_at(&drop, meeting.flight);
        if (lob_detail_size(then.position) <=
            LOB_DETAIL_TINY(23) * then.size) { /* a mere drop would point at rounding */
            shot.direction = lob_detail_round(elevated(&p->gun, p->arc.value, lob_detail_widen(shot.point)));
        }
    }
    return shot;
}

/* By a beam, or by any shot if the target is inside the barrel. */
LOB_DETAIL_INLINE bool is_met_at_once(const lob_detail_gun *gun, lob_arc arc, lob_detail_vec target)
{
    return lob_detail_is_beam(gun, arc) ||
           lob_detail_square(lob_detail_sub(target, gun->drift.position)) <= gun->barrel * gun->barrel;
}

static lob_shot falling_short(const problem *p, lob_shot shot, lob_detail_meeting meeting)
{
    const lob_detail_path target = lob_detail_leg_of(p->course, meeting.leg).path;
    lob_detail_score(&p->gun, &target, as_returned(&p->gun, meeting.flight), &shot);
    shot.status = LOB_OUT_OF_REACH;
    return shot;
}

/* The rule holds at no speed, so keep it for the place where the target is now. Failing that too, the target is above
 * the barrel's line, or the ground speed is zero. */
static lob_shot shot_by_the_rule(const problem *p, lob_detail_vec start)
{
    const lob_detail_course standing = lob_detail_course_along(lob_detail_line(start, lob_detail_zero()));
    const problem simpler = {p->gun, &standing, p->arc};
    const lob_detail_meeting meeting = choose_meeting(&simpler);
    if (meeting.flight < LOB_DETAIL_NEVER) {
        return shot_for(&simpler, meeting, false);
    }
    const bool angled = p->arc.kind == LOB_ARC_ANGLE;
    return lob_detail_fire(&p->gun, elevated(&p->gun, angled ? p->arc.value : 0, start), angled ? p->gun.speed : 0,
                           p->gun.barrel);
}

static lob_shot out_of_reach(const problem *p, lob_detail_vec start)
{
    const lob_arc arc = p->arc.kind;
    if (arc != LOB_ARC_APEX && arc != LOB_ARC_ANGLE && arc != LOB_ARC_GROUND_SPEED) {
        /* If no throw clears the cover, the highest comes nearest to it. */
        lob_detail_meeting closest =
            arc == LOB_DETAIL_ARC_OVER ? lob_detail_last_meeting(&p->gun, p->course) : LOB_DETAIL_NO_MEETING;
        closest = closest.flight < LOB_DETAIL_NEVER ? closest : lob_detail_closest_pass(&p->gun, p->course);
        return falling_short(p, shot_for(p, closest, true), closest);
    }
    const lob_shot shot = shot_by_the_rule(p, start);
    const lob_detail_gun fired = {.launcher = p->gun.launcher, .drift = lob_detail_flown(p->gun.launcher, &shot)};
    return falling_short(p, shot, lob_detail_closest_pass(&fired, p->course));
}

static bool is_met(const problem *p, lob_detail_meeting meeting)
{
    const lob_detail_path target = lob_detail_leg_of(p->course, meeting.leg).path;
    if (!chooses_speed(p->arc.kind)) {
        return happens(&p->gun, &target, meeting.flight);
    }
    const lob_detail_pair reach = lob_detail_reach(&p->gun, &target);
    const lob_detail_moment then = lob_detail_moment_at(&reach, meeting.flight);
    return lob_detail_has_speed(&then) && happens(&p->gun, &target, meeting.flight);
}

static lob_shot solve(const lob_launcher *launcher, lob_detail_course *course, lob_detail_arc arc)
{
    const problem p = {lob_detail_gun_of(launcher), course, arc};
    course->delay = p.gun.delay;
    const lob_detail_meeting at_once = {0, lob_detail_leg_at(course, 0)};
    const lob_detail_vec start = lob_detail_leg_of(course, at_once.leg).path.position;
    const lob_detail_meeting meeting = is_met_at_once(&p.gun, arc.kind, start) ? at_once : choose_meeting(&p);
    if (!(meeting.flight < LOB_DETAIL_NEVER)) {
        return out_of_reach(&p, start);
    }
    const lob_shot shot = shot_for(&p, meeting, !chooses_speed(arc.kind));
    return is_met(&p, meeting) ? shot : falling_short(&p, shot, meeting);
}

static lob_detail_arc own_arc(const lob_launcher *launcher)
{
    return (lob_detail_arc){.kind = launcher->arc, .value = (double)launcher->arc_value};
}

static lob_shot solve_for_body(const lob_launcher *launcher, const lob_body *body)
{
    lob_detail_course course = lob_detail_course_along(lob_detail_path_of(body));
    return solve(launcher, &course, own_arc(launcher));
}

/* What solve() does for a low arc that meets one body, inlined whole. `target` is its path from when the shot leaves.
 */
LOB_DETAIL_INLINE lob_shot solve_low_arc(const lob_detail_gun *gun, const lob_detail_path *target, const lob_body *body)
{
    if (!is_met_at_once(gun, LOB_ARC_LOW, target->position)) {
        const lob_detail_pair reach = lob_detail_reach(gun, target);
        const double flight = lob_detail_enter_reach(&reach, (lob_detail_window){0, LOB_DETAIL_FLOAT_MAX});
        if (happens(gun, target, flight)) {
            return shot_at(gun, target, flight, true);
        }
    }
    return solve_for_body(gun->launcher, body);
}

LOB_DETAIL_APART lob_shot aim_low(const lob_launcher *launcher, const lob_body *body)
{
    const lob_detail_gun gun = lob_detail_gun_of(launcher);
    const lob_detail_path now = lob_detail_path_of(body);
    const lob_detail_path target = lob_detail_path_after(&now, gun.delay);
    return solve_low_arc(&gun, &target, body);
}

lob_shot lob_aim(const lob_launcher *launcher, const lob_body *target)
{
    const lob_status status = lob_detail_both(check_aim(launcher), lob_detail_check_body(target));
    if (status < 0) {
        return lob_detail_no_shot(status);
    }
    if (launcher->arc != LOB_ARC_LOW) {
        return solve_for_body(launcher, target);
    }
    if (!lob_detail_is_vacuum(&launcher->physics) || !lob_detail_is_vacuum(&target->physics) || launcher->delay > 0 ||
        launcher->thrust != 0) {
        return aim_low(launcher, target);
    }
    /* The same code once more, with its zeros in sight, so that the compiler drops all that they make idle. */
    lob_detail_gun gun = lob_detail_gun_of(launcher);
    lob_detail_path path = lob_detail_path_of(target);
    gun.drift.drag = path.drag = gun.delay = gun.thrust = 0;
    return solve_low_arc(&gun, &path, target);
}

lob_shot lob_aim_route(const lob_launcher *launcher, const lob_waypoint *route, int32_t count)
{
    const bool countable = count != 0 && count != INT32_MAX; /* there is one leg more than there are waypoints */
    const lob_status status =
        lob_detail_both(check_aim(launcher), countable ? lob_detail_check_waypoints(route, count) : LOB_BAD_ARGUMENT);
    if (status < 0) {
        return lob_detail_no_shot(status);
    }
    lob_detail_course course = {.route = route, .last_leg = count};
    return solve(launcher, &course, own_arc(launcher));
}

lob_shot lob_aim_landing(const lob_launcher *launcher, const lob_body *target, lob_vec3 ground_point,
                         lob_vec3 ground_normal)
{
    const lob_status status = lob_detail_both(lob_detail_both(check_aim(launcher), lob_detail_check_body(target)),
                                              lob_detail_check_plane(ground_point, ground_normal));
    if (status < 0) {
        return lob_detail_no_shot(status);
    }
    lob_detail_course course = lob_detail_landing_course(target, ground_point, ground_normal);
    return solve(launcher, &course, own_arc(launcher));
}

lob_shot lob_aim_over(const lob_launcher *launcher, const lob_body *target, lob_vec3 cover)
{
    lob_status status =
        lob_detail_both(lob_detail_both(lob_detail_check_launcher(launcher), lob_detail_check_body(target)),
                        lob_detail_check_finite(&cover, sizeof cover));
    status = status < 0 ? status : check_arc(launcher, LOB_DETAIL_ARC_OVER);
    if (status < 0) {
        return lob_detail_no_shot(status);
    }
    lob_detail_course course = lob_detail_course_along(lob_detail_path_of(target));
    return solve(launcher, &course, (lob_detail_arc){LOB_DETAIL_ARC_OVER, 0, lob_detail_widen(cover)});
}
