/* Picks the meeting that an arc asks for and turns it into a shot, or finds the best miss. meeting.c and arcs.c find
 * the meetings. The second half is a shortcut to the low arc's best miss, by Newton's method. */
#include "closed_form.h"

#include "../math/geometry.h"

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
    case LOB_ARC_TIME: return (lobi_meeting){arc->value, lobi_leg_index_at(path, launch->delay + arc->value)};
    case LOB_ARC_SLOWEST: return lobi_slowest_meeting(launch, path);
    default: return lobi_meeting_by_rule(launch, path, arc);
    }
}

/* Returns the direction with this elevation whose horizontal part points towards `place`. */
static lobi_vec direction_at_elevation(const lobi_launch *launch, double angle, lobi_vec place)
{
    const lobi_sincos elevation = lobi_sincos_of(angle);
    const lobi_vec up = lobi_up(launch);
    const lobi_vec ahead = lobi_sideways(lobi_sub(place, launch->drift.position), lobi_zero(), up, 0);
    return lobi_add_scaled(lobi_scale(ahead, elevation.cosine), up, elevation.sine);
}

LOBI_INLINE lobi_curve target_curve_at(const aim_problem *p, lobi_meeting meeting)
{
    return lobi_leg_in_flight(&p->launch, p->path, meeting.leg).curve;
}

static lob_shot shot_for_arc(const aim_problem *p, const lobi_curve *target, double flight, bool at_full_speed)
{
    lob_shot shot = lobi_shot_at(&p->launch, target, flight, at_full_speed);
    if (p->arc.kind == LOB_ARC_ANGLE && flight > 0) {
        const lobi_pair drop = lobi_pair_of(&p->launch.drift, target);
        const lobi_moment then = lobi_moment_at(&drop, flight);
        /* A shot that would hit with no muzzle speed has no direction, so point the barrel at the arc's angle. */
        if (lobi_l1_norm(then.position) <= 2 * LOBI_HALF_ULP * then.size) {
            shot.direction = lobi_round(direction_at_elevation(&p->launch, p->arc.value, lobi_widen(shot.point)));
        }
    }
    return shot;
}

/* Marks a shot as LOB_OUT_OF_REACH, and measures its miss at the time of `meeting`. */
static lob_shot marked_as_miss(const aim_problem *p, lob_shot shot, lobi_meeting meeting)
{
    const lobi_curve target = target_curve_at(p, meeting);
    lobi_measure_miss(&p->launch, &target, lobi_rounded_flight(&p->launch, meeting.flight), &shot);
    shot.status = LOB_OUT_OF_REACH;
    return shot;
}

/* For when no speed satisfies the arc's rule against the moving target: aims as if the target stood still at `start`.
 * If that fails too, as for a target above the barrel's line or a ground speed of zero, it fires as the rule says. */
static lob_shot shot_at_still_target(const aim_problem *p, lobi_vec start)
{
    const lobi_leg still = lobi_straight_leg(start, lobi_zero(), 0, LOBI_FLOAT_MAX);
    const lobi_path standing = lobi_path_of(&still, 1);
    const lobi_meeting meeting = lobi_choose_meeting(&p->launch, &standing, &p->arc);
    if (meeting.flight < LOBI_NEVER) {
        return shot_for_arc(p, &still.curve, meeting.flight, false);
    }
    /* The target is too high for the rise arc, or gravity makes every shot too fast for the arrival arc. */
    if (p->arc.kind == LOB_ARC_RISE || p->arc.kind == LOB_ARC_ARRIVAL) {
        const lobi_vec direction =
            p->arc.kind == LOB_ARC_RISE ? lobi_up(&p->launch) : lobi_unit(lobi_sub(start, p->launch.drift.position));
        return lobi_fire(&p->launch, direction, lobi_min(p->arc.value, p->launch.speed), p->launch.barrel);
    }
    const bool is_angle = p->arc.kind == LOB_ARC_ANGLE;
    return lobi_fire(&p->launch, direction_at_elevation(&p->launch, is_angle ? p->arc.value : 0, start),
                     is_angle ? p->launch.speed : 0, p->launch.barrel);
}

static lob_shot best_miss_for_arc(const aim_problem *p, lobi_vec start)
{
    const lob_arc arc = p->arc.kind;
    if (!lobi_is_shaped(arc)) {
        /* If no throw clears the cover, the highest comes nearest to it. */
        lobi_meeting closest = arc == LOBI_ARC_OVER ? lobi_last_meeting(&p->launch, p->path) : LOBI_NO_MEETING;
        closest = closest.flight < LOBI_NEVER ? closest : lobi_closest_pass(&p->launch, p->path);
        const lobi_curve target = target_curve_at(p, closest);
        return lobi_closest_shot(&p->launch, &target, closest.flight);
    }
    const lob_shot shot = shot_at_still_target(p, start);
    /* Find this shot's closest pass by treating it as a wavefront of zero radius whose centre follows its curve. */
    const lobi_launch fired = {
        .launcher = p->launch.launcher, .drift = lobi_fired_curve(p->launch.launcher, &shot), .delay = p->launch.delay};
    return marked_as_miss(p, shot, lobi_closest_pass(&fired, p->path));
}

static bool can_reach_meeting(const aim_problem *p, const lobi_curve *target, double flight)
{
    if (!lobi_chooses_speed(p->arc.kind)) {
        return lobi_meeting_fits(&p->launch, target, flight);
    }
    const lobi_pair wavefront = lobi_wavefront(&p->launch, target);
    const lobi_moment then = lobi_moment_at(&wavefront, flight);
    return lobi_has_enough_speed(&then) && lobi_meeting_fits(&p->launch, target, flight);
}

lob_shot lobi_solve(const lobi_launch *launch, const lobi_path *path, lobi_arc arc)
{
    LOBI_ASSERT(path->count > 0 && arc.kind != LOB_ARC_SOONEST);
    const aim_problem p = {*launch, path, arc};

    const lobi_meeting at_once = {0, lobi_leg_index_at(path, p.launch.delay)};
    const lobi_vec start = target_curve_at(&p, at_once).position;
    const lobi_meeting meeting =
        lobi_is_met_at_once(&p.launch, arc.kind, start) ? at_once : lobi_choose_meeting(&p.launch, path, &arc);
    if (!(meeting.flight < LOBI_NEVER)) {
        return best_miss_for_arc(&p, start);
    }
    const lobi_curve target = target_curve_at(&p, meeting);
    const lob_shot shot = shot_for_arc(&p, &target, meeting.flight, !lobi_chooses_speed(arc.kind));
    return can_reach_meeting(&p, &target, meeting.flight) ? shot : marked_as_miss(&p, shot, meeting);
}

/* ---- A shortcut to the closest miss, by Newton's method ---- */

/* The gap from the wavefront to the target, projected on a fixed direction, is a lower bound on the true gap. If the
 * target accelerates away along that direction, the bound is convex. So a local minimum of the true gap at which it
 * equals the bound is the global minimum, and needs no search to prove it. */

enum { MAX_MISS_STEPS = 10 };

/* Newton's method stops once the gap can shrink by only this fraction of the distance, which is float rounding. */
#define MIN_GAP_GAIN (LOBI_HALF_ULP / 4)

typedef struct miss_estimate {
    double time;
    double distance, gap;    /* to the target: from the wavefront's centre, and from its surface */
    double slope, curvature; /* the gap's rate of change, and its lower bound's curvature; both times the distance */
    double step;             /* Newton's step in time, towards the least gap */
} miss_estimate;

LOBI_INLINE miss_estimate miss_estimate_at(const lobi_launch *launch, const lobi_curve *target, double time)
{
    const lobi_decay decay = lobi_decay_after(launch->drift.drag, time);
    const lobi_curve then = lobi_curve_after(target, time);
    const lobi_vec offset = lobi_sub(then.position, lobi_position(&launch->drift, decay));
    const lobi_vec velocity = lobi_sub(then.velocity, lobi_velocity(&launch->drift, decay));
    const lobi_vec bend = lobi_add_scaled(lobi_sub(target->acceleration, launch->drift.acceleration), target->velocity,
                                          launch->drift.drag);
    const double distance = lobi_length(offset);
    const double opening = lobi_dot(offset, velocity);
    const double growth = launch->growth * decay.kept;
    const double slope = opening - growth * distance;
    const double curvature = lobi_dot(offset, bend);
    /* The slope's derivative times the distance, without the term -drag * slope, which is zero at the minimum. */
    const double slope_rate = (lobi_length2(velocity) + curvature) * distance - growth * opening;
    const double step = slope_rate > 0 ? -slope * distance / slope_rate : (slope < 0 ? time : -time);
    const double gap = distance - launch->barrel - launch->growth * decay.coast;
    return (miss_estimate){time, distance, gap, slope, curvature, step};
}

/* Whether the gap is convex here, and so near its minimum that it cannot shrink by more than MIN_GAP_GAIN. */
LOBI_INLINE bool is_least_gap(const miss_estimate *miss)
{
    return miss->curvature > 0 &&
           miss->slope * miss->slope <= 2 * MIN_GAP_GAIN * miss->curvature * miss->distance * miss->distance;
}

/* Guesses the time of the closest miss: the geometric mean of the time to fall the target's distance and the flight
 * time of the longest shot, which are equal at the edge of range. Drag shortens it. */
LOBI_INLINE double guess_closest_time(const lobi_launch *launch, const lobi_curve *target)
{
    const double gravity2 = lobi_length2(lobi_sub(target->acceleration, launch->drift.acceleration)) + LOBI_MIN_LENGTH;
    const double fall_time =
        lobi_sqrt(lobi_sqrt(4 * lobi_length2(lobi_sub(target->position, launch->drift.position)) / gravity2));
    const double longest_shot = lobi_sqrt(2 * launch->growth * launch->growth / gravity2);
    return lobi_sqrt(fall_time * longest_shot) / (1 + 0.25 * launch->drift.drag * longest_shot);
}

LOBI_INLINE bool prove_closest_miss(const lobi_launch *launch, const lobi_curve *target, lob_shot *shot)
{
    miss_estimate miss = miss_estimate_at(launch, target, guess_closest_time(launch, target));
    for (int32_t i = 0; i < MAX_MISS_STEPS && miss.gap > 0 && !is_least_gap(&miss); ++i) {
        miss = miss_estimate_at(launch, target, miss.time + lobi_clamp(miss.step, -0.5 * miss.time, miss.time));
    }
    const double size = miss.distance + lobi_l1_norm(lobi_sub(target->position, launch->drift.position));
    if (!is_least_gap(&miss) || !(miss.gap > 16 * LOBI_FLOAT_SLACK * size) ||
        !(size + miss.time < LOBI_FLOAT_MAX * LOBI_HALF_ULP)) {
        return false;
    }
    const float lifetime = launch->launcher->lifetime;
    if (lifetime > 0 && miss.time > (double)lifetime) {
        miss = miss_estimate_at(launch, target, (double)lifetime);
        if (miss.curvature < 0 || miss.slope > 0) {
            return false;
        }
    }
    *shot = lobi_closest_shot(launch, target, miss.time);
    return true;
}

bool lobi_prove_out_of_reach(const lob_launcher *launcher, const lob_body *target, lob_shot *shot)
{
    LOBI_ASSERT(launcher->thrust == 0 && launcher->delay == 0);
    lobi_launch launch = lobi_launch_of(launcher);
    lobi_curve curve = lobi_curve_of(target);
    curve.drag = launch.delay = 0; /* both are zero already; as constants, they let the compiler drop code */
    if (launch.drift.drag > 0) {
        return prove_closest_miss(&launch, &curve, shot);
    }
    launch.drift.drag = 0; /* a constant zero, so that this copy has no code for drag */
    return prove_closest_miss(&launch, &curve, shot);
}
