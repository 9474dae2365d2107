#include "solve.h"

#include "sideways.h"

typedef struct problem {
    lob_detail_gun gun;
    const lob_detail_course *course;
    lob_detail_arc arc;
} problem;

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
        /* A mere drop would point along nothing but rounding. */
        if (lob_detail_size(then.position) <= LOB_DETAIL_TINY(23) * then.size) {
            shot.direction = lob_detail_round(elevated(&p->gun, p->arc.value, lob_detail_widen(shot.point)));
        }
    }
    return shot;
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

lob_shot lob_detail_solve(const lob_launcher *launcher, lob_detail_course *course, lob_detail_arc arc)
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
