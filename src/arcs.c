#include "arcs.h"

#include "least.h"

enum { MOST_ROOTS = 12, MOST_NEWTON_STEPS = 32 };

typedef struct rule {
    const lobi_gun *gun;
    const lobi_arc *arc;
    lobi_rule *error;
    lobi_vec up;
    double gravity;
    double earliest;                /* no shorter flight keeps the rule */
    double climb_speed, drop_speed; /* to rise by the apex's height, and after falling by it */
    lobi_turn elevation;
} rule;

/* What the muzzle speed must carry the shot over: from the drifting muzzle to the target. */
static lobi_vec way_to_go(const lobi_moment *now)
{
    const double share = now->radius > 0 ? now->radius / (lobi_length(now->position) + DBL_MIN) : 0;
    return lobi_scale(now->position, lobi_min(share, 2) - 1);
}

static double angle_error(const void *context, const lobi_moment *now)
{
    const rule *r = context;
    return lobi_dot(now->position, r->up) * r->elevation.cosine +
           lobi_length(lobi_flatten(now->position, r->up)) * r->elevation.sine;
}

static double ground_speed_error(const void *context, const lobi_moment *now)
{
    const rule *r = context;
    return lobi_length(lobi_flatten(way_to_go(now), r->up)) - r->gun->gain * r->arc->value * now->ball.coast;
}

/* The apex is high enough above the muzzle if the shot leaves fast enough upwards, and high enough above the meeting
 * if it arrives fast enough downwards. The rule holds when the lesser surplus is zero. Speeds are times the coast. */
static double upward(const rule *r, const lobi_moment *now)
{
    return lobi_dot(lobi_add_scaled(way_to_go(now), r->gun->drift.velocity, now->ball.coast), r->up);
}

static double climb_surplus(const void *context, const lobi_moment *now)
{
    const rule *r = context;
    return upward(r, now) - r->climb_speed * now->ball.coast;
}

static double drop_surplus(const void *context, const lobi_moment *now)
{
    const rule *r = context;
    return (r->gravity * now->ball.coast - r->drop_speed) * now->ball.coast - upward(r, now) * now->ball.kept;
}

static double march_on(lobi_question question, lobi_rule *surplus, lobi_window window)
{
    question.rule = surplus;
    return lobi_march(&question, window);
}

/* The lesser of two has a sharp turn, which could hide roots from a march. So follow one surplus at a time. */
static double next_apex(lobi_question question, lobi_window window)
{
    for (int32_t count = 0; count < MOST_ROOTS && window.from <= window.until; ++count) {
        const lobi_moment now = lobi_moment_at(question.pair, window.from);
        const double climb = climb_surplus(question.context, &now);
        const double drop = drop_surplus(question.context, &now);
        if (lobi_min(climb, drop) < -LOBI_TINY(24) * now.size) {
            window.from = march_on(question, climb < drop ? climb_surplus : drop_surplus, window);
        } else if (count > 0) {
            return window.from;
        } else { /* too high from the start: the first surplus to run out */
            return lobi_min(march_on(question, climb_surplus, window), march_on(question, drop_surplus, window));
        }
    }
    return LOBI_NEVER;
}

/* In the upright plane of the throw: x along it, y up, and the top of the cover at the origin. */
static lobi_vec in_throw_plane(lobi_vec v, lobi_vec heading, lobi_vec up)
{
    return lobi_xyz(lobi_dot(v, heading), lobi_dot(v, up), 0);
}

/* Between a ball that flies towards +x and a wall that hangs down from the origin. */
static double wall_clearance(const lobi_pair *shot, double time)
{
    const lobi_window flight = {0, time};
    const lobi_vec end = lobi_path_after(&shot->ball, time).position;
    if (end.x < 0) { /* it stops short, so only the wall's face or top can be too near */
        return end.y < 0 ? -end.x - shot->radius : lobi_least_gap(shot, flight).value;
    }
    const lobi_pair across = lobi_height_above(&shot->ball, lobi_zero(), lobi_xyz(-1, 0, 0));
    const double crossing = lobi_min(lobi_search_general(&across, flight), time);
    const double above = lobi_path_after(&shot->ball, crossing).position.y;
    return above > 0 && shot->radius > 0 ? lobi_least_gap(shot, flight).value : above - shot->radius;
}

/* By how much the throw with this time of flight clears the cover. */
static double clearance(const void *context, const lobi_moment *now)
{
    const rule *r = context;
    const lobi_path *drift = &r->gun->drift;
    const lobi_vec muzzle = lobi_add_scaled(drift->position, lobi_unit(now->position), -r->gun->barrel);
    const lobi_vec velocity = lobi_add_scaled(drift->velocity, way_to_go(now), 1 / now->ball.coast);
    const lobi_vec heading = lobi_unit_or(lobi_flatten(velocity, r->up), lobi_zero());
    lobi_pair shot = {.ball = {in_throw_plane(lobi_sub(muzzle, r->arc->cover), heading, r->up),
                               in_throw_plane(velocity, heading, r->up),
                               {0, -r->gravity, 0},
                               drift->drag},
                      .box.drag = drift->drag};
    shot.radius = (double)r->gun->launcher->radius;
    if (shot.ball.position.x >= 0) {
        return now->size; /* the cover is behind the thrower */
    }
    /* A little less, so that rounding the shot leaves it clear. */
    return wall_clearance(&shot, now->time) - LOBI_TINY(21) * now->size;
}

/* The time, counted from an apex, at which a shot is `height` below it: negative on the way up. Newton's method on
 * fall(t) = height / gravity, which is convex, so that it closes in from one side. */
static double time_from_apex(double drag, double fall, double side)
{
    double time = lobi_sqrt(2 * fall);
    if (side < 0 && drag * time > 1) {
        time = lobi_min(time, lobi_log(1 + drag * time + drag * drag * fall) / drag);
    }
    time *= side;
    for (int32_t i = 0; i < MOST_NEWTON_STEPS && drag > 0 && time != 0; ++i) {
        const lobi_decay decay = lobi_decay_after(drag, time);
        const double step = (decay.fall - fall) / decay.coast;
        time -= lobi_min(step * side, 0.5 * fabs(time)) * side;
        if (fabs(step) <= LOBI_TINY(18) * fabs(time)) {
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
    r->climb_speed = -r->gravity * lobi_decay_after(drag, climb).coast;
    r->drop_speed = r->gravity * lobi_decay_after(drag, drop).coast;
    r->earliest = (drop - climb) * (1 - LOBI_TINY(10));
}

static rule rule_for(const lobi_gun *gun, const lobi_arc *arc)
{
    rule r = {.gun = gun, .arc = arc, .up = lobi_up(gun), .gravity = lobi_length(gun->drift.acceleration)};
    switch (arc->kind) {
    case LOB_ARC_APEX: prepare_apex(&r); break;
    case LOB_ARC_ANGLE:
        r.error = angle_error;
        r.elevation = lobi_turn_by(arc->value);
        /* No float is exactly a right angle. */
        r.elevation.cosine = r.elevation.cosine < LOBI_TINY(22) ? 0 : r.elevation.cosine;
        break;
    case LOB_ARC_GROUND_SPEED: r.error = ground_speed_error; break;
    default: r.error = clearance;
    }
    return r;
}

static double next_root(const rule *r, const lobi_pair *reach, lobi_window window)
{
    lobi_pair barrel = *reach;
    barrel.growth = 0;
    const bool over = r->arc->kind == LOBI_ARC_OVER;
    const lobi_question question = {&barrel, r->error, r, r->gravity, r->arc->kind == LOB_ARC_APEX ? NULL : &r->up,
                                    over};
    if (over) {
        /* Cover sets a bound and not an equation, so the low arc may already do. */
        window.from = lobi_within_reach(reach, window);
        if (!(window.from > 0 && window.from <= window.until) || lobi_ask(&question, window.from).value >= 0) {
            return window.from;
        }
    }
    return r->arc->kind == LOB_ARC_APEX ? next_apex(question, window) : lobi_march(&question, window);
}

/* A root is no shot if the target is inside the barrel then, or straight below a barrel that points straight up. */
static bool is_shot(const rule *r, const lobi_moment *now)
{
    return lobi_length(now->position) >= r->gun->barrel * (1 - LOBI_TINY(24)) &&
           lobi_dot(now->position, r->up) * r->elevation.sine <= LOBI_TINY(24) * lobi_size(now->position);
}

/* Returns the leg's first root within the gun's speed, and notes in `too_fast` the first that needs more. */
static double root_on_leg(const rule *r, const lobi_leg *leg, double *too_fast)
{
    const lobi_pair reach = lobi_reach(r->gun, &leg->path);
    lobi_window window = {lobi_max(leg->window.from, r->earliest), leg->window.until};
    for (int32_t count = 0; count < MOST_ROOTS && window.from <= window.until; ++count) {
        const double root = next_root(r, &reach, window);
        if (!(root < LOBI_NEVER)) {
            break;
        }
        const lobi_moment now = lobi_moment_at(&reach, root);
        if (is_shot(r, &now) && lobi_has_speed(&now)) {
            return root;
        }
        *too_fast = is_shot(r, &now) ? lobi_min(root, *too_fast) : *too_fast;
        window.from = root * (1 + LOBI_TINY(20));
        window.from = lobi_within_reach(&reach, window);
    }
    return LOBI_NEVER;
}

lobi_meeting lobi_ruled_meeting(const lobi_gun *gun, const lobi_course *course, const lobi_arc *arc)
{
    const rule r = rule_for(gun, arc);
    lobi_meeting fallback = LOBI_NO_MEETING;
    for (int32_t index = lobi_leg_at(course, 0); index <= course->last_leg; ++index) {
        const lobi_leg leg = lobi_leg_of(course, index);
        double too_fast = LOBI_NEVER;
        const double flight = root_on_leg(&r, &leg, &too_fast);
        if (flight < LOBI_NEVER) {
            return (lobi_meeting){flight, index};
        }
        fallback = too_fast < fallback.flight ? (lobi_meeting){too_fast, index} : fallback;
    }
    return fallback;
}
