#include "arcs.h"

#include "least.h"

enum { MOST_ROOTS = 12, MOST_NEWTON_STEPS = 32 };

typedef struct rule {
    const lob_detail_gun *gun;
    const lob_detail_arc *arc;
    lob_detail_rule *error;
    lob_detail_vec up;
    double gravity;
    double earliest;                /* no shorter flight keeps the rule */
    double climb_speed, drop_speed; /* to rise by the apex's height, and after falling by it */
    lob_detail_turn elevation;
} rule;

/* What the muzzle speed must carry the shot over: from the drifting muzzle to the target. */
static lob_detail_vec way_to_go(const lob_detail_moment *now)
{
    const double share = now->radius > 0 ? now->radius / (lob_detail_length(now->position) + DBL_MIN) : 0;
    return lob_detail_scale(now->position, lob_detail_min(share, 2) - 1);
}

static double angle_error(const void *context, const lob_detail_moment *now)
{
    const rule *r = context;
    return lob_detail_dot(now->position, r->up) * r->elevation.cosine +
           lob_detail_length(lob_detail_flatten(now->position, r->up)) * r->elevation.sine;
}

static double ground_speed_error(const void *context, const lob_detail_moment *now)
{
    const rule *r = context;
    return lob_detail_length(lob_detail_flatten(way_to_go(now), r->up)) -
           r->gun->gain * r->arc->value * now->ball.coast;
}

/* The apex is high enough above the muzzle if the shot leaves fast enough upwards, and high enough above the meeting
 * if it arrives fast enough downwards. The rule holds when the lesser surplus is zero. Speeds are times the coast. */
static double upward(const rule *r, const lob_detail_moment *now)
{
    return lob_detail_dot(lob_detail_add_scaled(way_to_go(now), r->gun->drift.velocity, now->ball.coast), r->up);
}

static double climb_surplus(const void *context, const lob_detail_moment *now)
{
    const rule *r = context;
    return upward(r, now) - r->climb_speed * now->ball.coast;
}

static double drop_surplus(const void *context, const lob_detail_moment *now)
{
    const rule *r = context;
    return (r->gravity * now->ball.coast - r->drop_speed) * now->ball.coast - upward(r, now) * now->ball.kept;
}

static double march_on(lob_detail_question question, lob_detail_rule *surplus, lob_detail_window window)
{
    question.rule = surplus;
    return lob_detail_march(&question, window);
}

/* The lesser of two has a sharp turn, which could hide roots from a march. So follow one surplus at a time. */
static double next_apex(lob_detail_question question, lob_detail_window window)
{
    for (int32_t count = 0; count < MOST_ROOTS && window.from <= window.until; ++count) {
        const lob_detail_moment now = lob_detail_moment_at(question.pair, window.from);
        const double climb = climb_surplus(question.context, &now);
        const double drop = drop_surplus(question.context, &now);
        if (lob_detail_min(climb, drop) < -LOB_DETAIL_TINY(24) * now.size) {
            window.from = march_on(question, climb < drop ? climb_surplus : drop_surplus, window);
        } else if (count > 0) {
            return window.from;
        } else { /* too high from the start: the first surplus to run out */
            return lob_detail_min(march_on(question, climb_surplus, window), march_on(question, drop_surplus, window));
        }
    }
    return LOB_DETAIL_NEVER;
}

/* In the upright plane of the throw: x along it, y up, and the top of the cover at the origin. */
static lob_detail_vec in_throw_plane(lob_detail_vec v, lob_detail_vec heading, lob_detail_vec up)
{
    return lob_detail_xyz(lob_detail_dot(v, heading), lob_detail_dot(v, up), 0);
}

/* Between a ball that flies towards +x and a wall that hangs down from the origin. */
static double wall_clearance(const lob_detail_pair *shot, double time)
{
    const lob_detail_window flight = {0, time};
    const lob_detail_vec end = lob_detail_path_after(&shot->ball, time).position;
    if (end.x < 0) { /* it stops short, so only the wall's face or top can be too near */
        return end.y < 0 ? -end.x - shot->radius : lob_detail_least_gap(shot, flight).value;
    }
    const lob_detail_pair across = lob_detail_height_above(&shot->ball, lob_detail_zero(), lob_detail_xyz(-1, 0, 0));
    const double crossing = lob_detail_min(lob_detail_search_general(&across, flight), time);
    const double above = lob_detail_path_after(&shot->ball, crossing).position.y;
    return above > 0 && shot->radius > 0 ? lob_detail_least_gap(shot, flight).value : above - shot->radius;
}

/* By how much the throw with this time of flight clears the cover. */
static double clearance(const void *context, const lob_detail_moment *now)
{
    const rule *r = context;
    const lob_detail_path *drift = &r->gun->drift;
    const lob_detail_vec muzzle =
        lob_detail_add_scaled(drift->position, lob_detail_unit(now->position), -r->gun->barrel);
    const lob_detail_vec velocity = lob_detail_add_scaled(drift->velocity, way_to_go(now), 1 / now->ball.coast);
    const lob_detail_vec heading = lob_detail_unit_or(lob_detail_flatten(velocity, r->up), lob_detail_zero());
    lob_detail_pair shot = {.ball = {in_throw_plane(lob_detail_sub(muzzle, r->arc->cover), heading, r->up),
                                     in_throw_plane(velocity, heading, r->up),
                                     {0, -r->gravity, 0},
                                     drift->drag},
                            .box.drag = drift->drag};
    shot.radius = (double)r->gun->launcher->radius;
    if (shot.ball.position.x >= 0) {
        return now->size; /* the cover is behind the thrower */
    }
    /* A little less, so that rounding the shot leaves it clear. */
    return wall_clearance(&shot, now->time) - LOB_DETAIL_TINY(21) * now->size;
}

/* The time, counted from an apex, at which a shot is `height` below it: negative on the way up. Newton's method on
 * fall(t) = height / gravity, which is convex, so that it closes in from one side. */
static double time_from_apex(double drag, double fall, double side)
{
    double time = lob_detail_sqrt(2 * fall);
    if (side < 0 && drag * time > 1) {
        time = lob_detail_min(time, lob_detail_log(1 + drag * time + drag * drag * fall) / drag);
    }
    time *= side;
    for (int32_t i = 0; i < MOST_NEWTON_STEPS && drag > 0 && time != 0; ++i) {
        const lob_detail_decay decay = lob_detail_decay_after(drag, time);
        const double step = (decay.fall - fall) / decay.coast;
        time -= lob_detail_min(step * side, 0.5 * fabs(time)) * side;
        if (fabs(step) <= LOB_DETAIL_TINY(18) * fabs(time)) {
            break;
        }
    }
    return time;
}

static void prepare_apex(rule *r)
{
    const double drag = r->gun->drift.drag;
    const double climb = time_from_apex(drag, r->arc->value / r->gravity, -1);
    const double drop = time_from_apex(drag, r->arc->value / r->gravity, 1);
    r->climb_speed = -r->gravity * lob_detail_decay_after(drag, climb).coast;
    r->drop_speed = r->gravity * lob_detail_decay_after(drag, drop).coast;
    r->earliest = (drop - climb) * (1 - LOB_DETAIL_TINY(10));
}

static rule rule_for(const lob_detail_gun *gun, const lob_detail_arc *arc)
{
    rule r = {.gun = gun, .arc = arc, .up = lob_detail_up(gun), .gravity = lob_detail_length(gun->drift.acceleration)};
    switch (arc->kind) {
    case LOB_ARC_APEX: prepare_apex(&r); break;
    case LOB_ARC_ANGLE:
        r.error = angle_error;
        r.elevation = lob_detail_turn_by(arc->value);
        /* No float is exactly a right angle. */
        r.elevation.cosine = r.elevation.cosine < LOB_DETAIL_TINY(22) ? 0 : r.elevation.cosine;
        break;
    case LOB_ARC_GROUND_SPEED: r.error = ground_speed_error; break;
    default: r.error = clearance;
    }
    return r;
}

static double next_root(const rule *r, const lob_detail_pair *reach, lob_detail_window window)
{
    lob_detail_pair barrel = *reach;
    barrel.growth = 0;
    const bool over = r->arc->kind == LOB_DETAIL_ARC_OVER;
    const lob_detail_question question = {
        &barrel, r->error, r, r->gravity, r->arc->kind == LOB_ARC_APEX ? NULL : &r->up, over};
    if (over) {
        /* Cover sets a bound and not an equation, so the low arc may already do. */
        window.from = lob_detail_within_reach(reach, window);
        if (!(window.from > 0 && window.from <= window.until) || lob_detail_ask(&question, window.from).value >= 0) {
            return window.from;
        }
    }
    return r->arc->kind == LOB_ARC_APEX ? next_apex(question, window) : lob_detail_march(&question, window);
}

/* A root is no shot if the target is inside the barrel then, or straight below a barrel that points straight up. */
static bool is_shot(const rule *r, const lob_detail_moment *now)
{
    return lob_detail_length(now->position) >= r->gun->barrel * (1 - LOB_DETAIL_TINY(24)) &&
           lob_detail_dot(now->position, r->up) * r->elevation.sine <=
               LOB_DETAIL_TINY(24) * lob_detail_size(now->position);
}

/* Returns the leg's first root within the gun's speed, and notes in `too_fast` the first that needs more. */
static double root_on_leg(const rule *r, const lob_detail_leg *leg, double *too_fast)
{
    const lob_detail_pair reach = lob_detail_reach(r->gun, &leg->path);
    lob_detail_window window = {lob_detail_max(leg->window.from, r->earliest), leg->window.until};
    for (int32_t count = 0; count < MOST_ROOTS && window.from <= window.until; ++count) {
        const double root = next_root(r, &reach, window);
        if (!(root < LOB_DETAIL_NEVER)) {
            break;
        }
        const lob_detail_moment now = lob_detail_moment_at(&reach, root);
        if (is_shot(r, &now) && lob_detail_has_speed(&now)) {
            return root;
        }
        *too_fast = is_shot(r, &now) ? lob_detail_min(root, *too_fast) : *too_fast;
        window.from = root * (1 + LOB_DETAIL_TINY(20));
        window.from = lob_detail_within_reach(&reach, window);
    }
    return LOB_DETAIL_NEVER;
}

lob_detail_meeting lob_detail_ruled_meeting(const lob_detail_gun *gun, const lob_detail_course *course,
                                            const lob_detail_arc *arc)
{
    const rule r = rule_for(gun, arc);
    lob_detail_meeting fallback = LOB_DETAIL_NO_MEETING;
    for (int32_t index = lob_detail_leg_at(course, 0); index <= course->last_leg; ++index) {
        const lob_detail_leg leg = lob_detail_leg_of(course, index);
        double too_fast = LOB_DETAIL_NEVER;
        const double flight = root_on_leg(&r, &leg, &too_fast);
        if (flight < LOB_DETAIL_NEVER) {
            return (lob_detail_meeting){flight, index};
        }
        fallback = too_fast < fallback.flight ? (lob_detail_meeting){too_fast, index} : fallback;
    }
    return fallback;
}
