#include "solve.h"

#include "sideways.h"

typedef struct problem {
    lobi_gun gun;
    const lobi_course *course;
    lobi_arc arc;
} problem;

static lobi_meeting choose_meeting(const problem *p)
{
    switch (p->arc.kind) {
    case LOB_ARC_LOW: return lobi_first_meeting(&p->gun, p->course);
    case LOB_ARC_HIGH: return lobi_last_meeting(&p->gun, p->course);
    case LOB_ARC_TIME: return (lobi_meeting){p->arc.value, lobi_leg_at(p->course, p->arc.value)};
    case LOB_ARC_SLOWEST: return lobi_slowest_meeting(&p->gun, p->course);
    default: return lobi_ruled_meeting(&p->gun, p->course, &p->arc);
    }
}

/* The barrel at an elevation, turned towards a place. */
static lobi_vec elevated(const lobi_gun *gun, double angle, lobi_vec place)
{
    const lobi_turn elevation = lobi_turn_by(angle);
    const lobi_vec up = lobi_up(gun);
    const lobi_vec ahead = lobi_sideways(lobi_sub(place, gun->drift.position), lobi_zero(), up);
    return lobi_add_scaled(lobi_scale(ahead, elevation.cosine), up, elevation.sine);
}

static lob_shot shot_for(const problem *p, lobi_meeting meeting, bool at_full_speed)
{
    const lobi_leg leg = lobi_leg_of(p->course, meeting.leg);
    lob_shot shot = shot_at(&p->gun, &leg.path, meeting.flight, at_full_speed);
    if (p->arc.kind == LOB_ARC_ANGLE && meeting.flight > 0) {
        const lobi_pair drop = lobi_pair_of(&p->gun.drift, &leg.path);
        const lobi_moment then = lobi_moment_at(&drop, meeting.flight);
        /* A mere drop would point along nothing but rounding. */
        if (lobi_size(then.position) <= LOBI_TINY(23) * then.size) {
            shot.direction = lobi_round(elevated(&p->gun, p->arc.value, lobi_widen(shot.point)));
        }
    }
    return shot;
}

static lob_shot falling_short(const problem *p, lob_shot shot, lobi_meeting meeting)
{
    const lobi_path target = lobi_leg_of(p->course, meeting.leg).path;
    lobi_score(&p->gun, &target, as_returned(&p->gun, meeting.flight), &shot);
    shot.status = LOB_OUT_OF_REACH;
    return shot;
}

/* The rule holds at no speed, so keep it for the place where the target is now. Failing that too, the target is above
 * the barrel's line, or the ground speed is zero. */
static lob_shot shot_by_the_rule(const problem *p, lobi_vec start)
{
    const lobi_course standing = lobi_course_along(lobi_line(start, lobi_zero()));
    const problem simpler = {p->gun, &standing, p->arc};
    const lobi_meeting meeting = choose_meeting(&simpler);
    if (meeting.flight < LOBI_NEVER) {
        return shot_for(&simpler, meeting, false);
    }
    const bool angled = p->arc.kind == LOB_ARC_ANGLE;
    return lobi_fire(&p->gun, elevated(&p->gun, angled ? p->arc.value : 0, start), angled ? p->gun.speed : 0,
                     p->gun.barrel);
}

static lob_shot out_of_reach(const problem *p, lobi_vec start)
{
    const lob_arc arc = p->arc.kind;
    if (arc != LOB_ARC_APEX && arc != LOB_ARC_ANGLE && arc != LOB_ARC_GROUND_SPEED) {
        /* If no throw clears the cover, the highest comes nearest to it. */
        lobi_meeting closest = arc == LOBI_ARC_OVER ? lobi_last_meeting(&p->gun, p->course) : LOBI_NO_MEETING;
        closest = closest.flight < LOBI_NEVER ? closest : lobi_closest_pass(&p->gun, p->course);
        return falling_short(p, shot_for(p, closest, true), closest);
    }
    const lob_shot shot = shot_by_the_rule(p, start);
    const lobi_gun fired = {.launcher = p->gun.launcher, .drift = lobi_flown(p->gun.launcher, &shot)};
    return falling_short(p, shot, lobi_closest_pass(&fired, p->course));
}

static bool is_met(const problem *p, lobi_meeting meeting)
{
    const lobi_path target = lobi_leg_of(p->course, meeting.leg).path;
    if (!chooses_speed(p->arc.kind)) {
        return happens(&p->gun, &target, meeting.flight);
    }
    const lobi_pair reach = lobi_reach(&p->gun, &target);
    const lobi_moment then = lobi_moment_at(&reach, meeting.flight);
    return lobi_has_speed(&then) && happens(&p->gun, &target, meeting.flight);
}

lob_shot lobi_solve(const lob_launcher *launcher, lobi_course *course, lobi_arc arc)
{
    const problem p = {lobi_gun_of(launcher), course, arc};
    course->delay = p.gun.delay;
    const lobi_meeting at_once = {0, lobi_leg_at(course, 0)};
    const lobi_vec start = lobi_leg_of(course, at_once.leg).path.position;
    const lobi_meeting meeting = is_met_at_once(&p.gun, arc.kind, start) ? at_once : choose_meeting(&p);
    if (!(meeting.flight < LOBI_NEVER)) {
        return out_of_reach(&p, start);
    }
    const lob_shot shot = shot_for(&p, meeting, !chooses_speed(arc.kind));
    return is_met(&p, meeting) ? shot : falling_short(&p, shot, meeting);
}
