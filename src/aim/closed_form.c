/* All shots at full speed lie on a growing sphere, the wavefront. Each time that it crosses the target is a meeting, so
 * the core's contact search finds them. */
#include "closed_form.h"

#include "../math/geometry.h"

/* ---- The shot, or the best miss ---- */

lob_status lobi_check_arc(const lob_launcher *launcher, lob_arc arc)
{
    const bool needs_up = arc != LOB_ARC_TIME && arc != LOB_ARC_SLOWEST && arc != LOB_ARC_ARRIVAL;
    if (launcher->thrust != 0 || (needs_up && lobi_is_zero(lobi_widen(launcher->acceleration)))) {
        return LOB_BAD_ARGUMENT;
    }
    switch (arc) {
    case LOB_ARC_TIME:
    case LOB_ARC_APEX:
    case LOB_ARC_RISE:
    case LOB_ARC_ARRIVAL:
    case LOB_ARC_GROUND_SPEED: return launcher->arc_value < 0 ? LOB_NEGATIVE : LOB_OK;
    case LOB_ARC_ANGLE:
        return fabs((double)launcher->arc_value) > (double)(float)(LOBI_PI / 2) ? LOB_BAD_ARGUMENT : LOB_OK;
    default: return LOB_OK;
    }
}

typedef struct aim_problem {
    lobi_launch launch;
    const lobi_path *path;
    lobi_arc arc;
} aim_problem;

lobi_meeting lobi_choose_meeting(const lobi_launch *launch, const lobi_path *path, const lobi_arc *arc)
{
    switch (arc->kind) {
    case LOB_ARC_LOW: return lobi_first_meeting(launch, path);
    case LOB_ARC_HIGH: return lobi_last_meeting(launch, path);
    case LOB_ARC_TIME: return (lobi_meeting){arc->value, lobi_leg_at(path, launch->delay + arc->value)};
    case LOB_ARC_SLOWEST: return lobi_slowest_meeting(launch, path);
    default: return lobi_ruled_meeting(launch, path, arc);
    }
}

/* The barrel at an elevation, turned towards a place. */
static lobi_vec elevated(const lobi_launch *launch, double angle, lobi_vec place)
{
    const lobi_sincos elevation = lobi_sincos_of(angle);
    const lobi_vec up = lobi_up(launch);
    const lobi_vec ahead = lobi_sideways(lobi_sub(place, launch->drift.position), lobi_zero(), up, 0);
    return lobi_add_scaled(lobi_scale(ahead, elevation.cosine), up, elevation.sine);
}

LOBI_INLINE lobi_curve target_at(const aim_problem *p, lobi_meeting meeting)
{
    return lobi_leg_in_flight(&p->launch, p->path, meeting.leg).curve;
}

static lob_shot shot_for(const aim_problem *p, const lobi_curve *target, double flight, bool at_full_speed)
{
    lob_shot shot = lobi_shot_at(&p->launch, target, flight, at_full_speed);
    if (p->arc.kind == LOB_ARC_ANGLE && flight > 0) {
        const lobi_pair drop = lobi_pair_of(&p->launch.drift, target);
        const lobi_moment then = lobi_moment_at(&drop, flight);
        /* A shot that only needs to be dropped has no direction of its own, so give it the angle. */
        if (lobi_size(then.position) <= 2 * LOBI_HALF_ULP * then.size) {
            shot.direction = lobi_round(elevated(&p->launch, p->arc.value, lobi_widen(shot.point)));
        }
    }
    return shot;
}

static lob_shot falling_short(const aim_problem *p, lob_shot shot, lobi_meeting meeting)
{
    const lobi_curve target = target_at(p, meeting);
    lobi_measure_miss(&p->launch, &target, lobi_as_returned(&p->launch, meeting.flight), &shot);
    shot.status = LOB_OUT_OF_REACH;
    return shot;
}

/* The rule holds at no speed for the moving target, so aim at where it is now. If that fails too, the target is above
 * the barrel's line, or the ground speed is zero. */
static lob_shot shot_by_the_rule(const aim_problem *p, lobi_vec start)
{
    const lobi_leg still = lobi_straight_leg(start, lobi_zero(), 0, LOBI_FLOAT_MAX);
    const lobi_path standing = lobi_path_of(&still, 1);
    const aim_problem simpler = {p->launch, &standing, p->arc};
    const lobi_meeting meeting = lobi_choose_meeting(&p->launch, &standing, &p->arc);
    if (meeting.flight < LOBI_NEVER) {
        return shot_for(&simpler, &still.curve, meeting.flight, false);
    }
    /* It is too high, or gravity makes it too fast. */
    if (p->arc.kind == LOB_ARC_RISE || p->arc.kind == LOB_ARC_ARRIVAL) {
        const lobi_vec way =
            p->arc.kind == LOB_ARC_RISE ? lobi_up(&p->launch) : lobi_unit(lobi_sub(start, p->launch.drift.position));
        return lobi_fire(&p->launch, way, lobi_min(p->arc.value, p->launch.speed), p->launch.barrel);
    }
    const bool angled = p->arc.kind == LOB_ARC_ANGLE;
    return lobi_fire(&p->launch, elevated(&p->launch, angled ? p->arc.value : 0, start), angled ? p->launch.speed : 0,
                     p->launch.barrel);
}

static lob_shot out_of_reach(const aim_problem *p, lobi_vec start)
{
    const lob_arc arc = p->arc.kind;
    if (!lobi_is_shaped(arc)) {
        /* If no throw clears the cover, the highest comes nearest to it. */
        lobi_meeting closest = arc == LOBI_ARC_OVER ? lobi_last_meeting(&p->launch, p->path) : LOBI_NO_MEETING;
        closest = closest.flight < LOBI_NEVER ? closest : lobi_closest_pass(&p->launch, p->path);
        const lobi_curve target = target_at(p, closest);
        return lobi_closest_shot(&p->launch, &target, closest.flight);
    }
    const lob_shot shot = shot_by_the_rule(p, start);
    const lobi_launch fired = {
        .launcher = p->launch.launcher, .drift = lobi_flown(p->launch.launcher, &shot), .delay = p->launch.delay};
    return falling_short(p, shot, lobi_closest_pass(&fired, p->path));
}

static bool is_met(const aim_problem *p, const lobi_curve *target, double flight)
{
    if (!lobi_chooses_speed(p->arc.kind)) {
        return lobi_meeting_fits(&p->launch, target, flight);
    }
    const lobi_pair wavefront = lobi_wavefront(&p->launch, target);
    const lobi_moment then = lobi_moment_at(&wavefront, flight);
    return lobi_has_speed(&then) && lobi_meeting_fits(&p->launch, target, flight);
}

lob_shot lobi_solve(const lobi_launch *launch, const lobi_path *path, lobi_arc arc)
{
    LOBI_ASSERT(path->count > 0 && arc.kind != LOB_ARC_SOONEST);
    const aim_problem p = {*launch, path, arc};

    const lobi_meeting at_once = {0, lobi_leg_at(path, p.launch.delay)};
    const lobi_vec start = target_at(&p, at_once).position;
    const lobi_meeting meeting =
        lobi_is_met_at_once(&p.launch, arc.kind, start) ? at_once : lobi_choose_meeting(&p.launch, path, &arc);
    if (!(meeting.flight < LOBI_NEVER)) {
        return out_of_reach(&p, start);
    }
    const lobi_curve target = target_at(&p, meeting);
    const lob_shot shot = shot_for(&p, &target, meeting.flight, !lobi_chooses_speed(arc.kind));
    return is_met(&p, &target, meeting.flight) ? shot : falling_short(&p, shot, meeting);
}

/* ---- A quicker way to the closest shot, by Newton's method ---- */

/* Measured along any one direction, the gap to the wavefront is no more than the true gap. If the target bends away
 * along that direction, this lesser gap is convex. So a minimum at which the two gaps agree is the least of all, and no
 * search is needed to prove it. */

enum { MAX_APPROACHES = 10 };

/* A gain below this fraction of the gap's terms is rounding in the inputs. */
#define MIN_GAIN (LOBI_HALF_ULP / 4)

typedef struct near_pass {
    double time;
    lobi_vec way; /* from the drifting pivot to the target */
    double distance, gap;
    double slope,
        bow;     /* along the way, by the coast, and times the distance: the gap's slope and its least curvature */
    double step; /* Newton's, in time */
} near_pass;

LOBI_INLINE near_pass pass_at(const lobi_launch *launch, const lobi_curve *target, double time)
{
    const lobi_decay decay = lobi_decay_after(launch->drift.drag, time);
    const lobi_curve then = lobi_curve_after(target, time);
    const lobi_vec way = lobi_sub(then.position, lobi_position(&launch->drift, decay));
    const lobi_vec pace = lobi_sub(then.velocity, lobi_velocity(&launch->drift, decay));
    const lobi_vec bend = lobi_add_scaled(lobi_sub(target->acceleration, launch->drift.acceleration), target->velocity,
                                          launch->drift.drag);
    const double distance = lobi_length(way);
    const double opening = lobi_dot(way, pace);
    const double growth = launch->growth * decay.kept;
    const double slope = opening - growth * distance;
    const double bow = lobi_dot(way, bend);
    /* The slope's own derivative, with the time's fading left out as it is at the minimum. */
    const double steepening = (lobi_square(pace) + bow) * distance - growth * opening;
    const double step = steepening > 0 ? -slope * distance / steepening : (slope < 0 ? time : -time);
    return (near_pass){time, way, distance, distance - launch->barrel - launch->growth * decay.coast, slope, bow, step};
}

LOBI_INLINE bool is_least(const near_pass *a)
{
    return a->bow > 0 && a->slope * a->slope <= 2 * MIN_GAIN * a->bow * a->distance * a->distance;
}

/* At the edge of range, the fall and the distance are equal. Beyond it, the fall grows more slowly. */
LOBI_INLINE double first_guess(const lobi_launch *launch, const lobi_curve *target)
{
    const double pull2 = lobi_square(lobi_sub(target->acceleration, launch->drift.acceleration)) + LOBI_MIN_LENGTH;
    const double edge =
        lobi_sqrt(lobi_sqrt(4 * lobi_square(lobi_sub(target->position, launch->drift.position)) / pull2));
    const double own = lobi_sqrt(2 * launch->growth * launch->growth / pull2);
    return lobi_sqrt(edge * own) / (1 + 0.25 * launch->drift.drag * own);
}

LOBI_INLINE bool find_closest(const lobi_launch *launch, const lobi_curve *target, lob_shot *shot)
{
    near_pass a = pass_at(launch, target, first_guess(launch, target));
    for (int32_t i = 0; i < MAX_APPROACHES && a.gap > 0 && !is_least(&a); ++i) {
        a = pass_at(launch, target, a.time + lobi_clamp(a.step, -0.5 * a.time, a.time));
    }
    const double size = a.distance + lobi_size(lobi_sub(target->position, launch->drift.position));
    if (!is_least(&a) || !(a.gap > 16 * LOBI_FLOAT_SLACK * size) || !(size + a.time < LOBI_FLOAT_MAX * LOBI_HALF_ULP)) {
        return false;
    }
    const float lifetime = launch->launcher->lifetime;
    if (lifetime > 0 && a.time > (double)lifetime) {
        a = pass_at(launch, target, (double)lifetime);
        if (a.bow < 0 || a.slope > 0) {
            return false;
        }
    }
    *shot = lobi_closest_shot(launch, target, a.time);
    return true;
}

bool lobi_falls_short(const lob_launcher *launcher, const lob_body *target, lob_shot *shot)
{
    lobi_launch launch = lobi_launch_of(launcher);
    lobi_curve curve = lobi_curve_of(target);
    curve.drag = launch.delay = 0;
    if (launch.drift.drag > 0) {
        return find_closest(&launch, &curve, shot);
    }
    launch.drift.drag = 0; /* a constant, so that the compiler drops all that drag needs */
    return find_closest(&launch, &curve, shot);
}
