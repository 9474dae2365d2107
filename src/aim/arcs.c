/* Solves the shaped arcs, and the throw over cover, for a shot whose flight is one curve. */
#include "arcs.h"

enum { MAX_ROOTS = 12, MAX_NEWTON_STEPS = 32 };

/* Newton's method squares its error, so a step of this fraction leaves far less than a float can show. */
#define NEWTON_DONE LOBI_TINY(18)

/* Sampling starts this fraction before the shortest flight that can keep a rule, so that a root there is bracketed. */
#define EARLY_START LOBI_TINY(10)

/* No throw over cover lasts this many times the low arc's flight and the time that gravity takes to stop it. */
#define LONGEST_THROW 16

typedef struct arc_equation {
    const lobi_launch *launch;
    lobi_arc_rule rule;
    lobi_residual *error;
    double gravity;
    double earliest;                /* no shorter flight keeps the rule */
    double climb_speed, drop_speed; /* to rise by the apex's height, and after falling by it */
} arc_equation;

/* What the muzzle speed must carry the shot over: from the drifting muzzle to the target. */
static lobi_vec way_to_go(const lobi_moment *now)
{
    const double fraction = now->radius > 0 ? now->radius / (lobi_length(now->position) + DBL_MIN) : 0;
    return lobi_scale(now->position, lobi_min(fraction, 2) - 1);
}

static double angle_error(const void *context, const lobi_moment *now)
{
    const arc_equation *r = context;
    return lobi_angle_error(&r->rule, lobi_scale(now->position, -1));
}

static double ground_speed_error(const void *context, const lobi_moment *now)
{
    const arc_equation *r = context;
    return lobi_ground_speed_error(&r->rule, way_to_go(now), r->launch->gain * now->ball.coast);
}

static double rise_error(const void *context, const lobi_moment *now)
{
    const arc_equation *r = context;
    return lobi_rise_error(&r->rule, way_to_go(now), r->launch->gain * now->ball.coast);
}

/* The shot's velocity at the meeting, times the coast. */
static lobi_vec arriving(const arc_equation *r, const lobi_moment *now)
{
    const lobi_curve *drift = &r->launch->drift;
    const lobi_vec leaving = lobi_add_scaled(way_to_go(now), drift->velocity, now->ball.coast);
    return lobi_add_scaled(lobi_scale(leaving, now->ball.kept), drift->acceleration, now->ball.coast * now->ball.coast);
}

static double arrival_error(const void *context, const lobi_moment *now)
{
    const arc_equation *r = context;
    return lobi_arrival_error(&r->rule, r->launch, arriving(r, now), now->ball.coast);
}

/* The apex is high enough above the muzzle if the shot leaves fast enough upwards, and high enough above the meeting
 * if it arrives fast enough downwards. The rule holds when the lesser surplus is zero. Speeds are times the coast. */
static double upward(const arc_equation *r, const lobi_moment *now)
{
    return lobi_dot(lobi_add_scaled(way_to_go(now), r->launch->drift.velocity, now->ball.coast), r->rule.up);
}

static double climb_surplus(const void *context, const lobi_moment *now)
{
    const arc_equation *r = context;
    return upward(r, now) - r->climb_speed * now->ball.coast;
}

static double drop_surplus(const void *context, const lobi_moment *now)
{
    const arc_equation *r = context;
    return (r->gravity * now->ball.coast - r->drop_speed) * now->ball.coast - upward(r, now) * now->ball.kept;
}

static double root_of_surplus(lobi_equation equation, lobi_residual *surplus, lobi_window window)
{
    equation.residual = surplus;
    return lobi_sampled_root(&equation, window);
}

/* The lesser of two has a sharp turn, which could hide roots from sampling. So follow one surplus at a time. */
static double next_apex(lobi_equation equation, lobi_window window)
{
    for (int32_t count = 0; count < MAX_ROOTS && window.from <= window.until; ++count) {
        const lobi_moment now = lobi_moment_at(equation.pair, window.from);
        const double climb = climb_surplus(equation.context, &now);
        const double drop = drop_surplus(equation.context, &now);
        if (lobi_apex_error(climb, drop) < -LOBI_HALF_ULP * now.size) {
            window.from = root_of_surplus(equation, climb < drop ? climb_surplus : drop_surplus, window);
        } else if (count > 0) {
            return window.from;
        } else { /* too high from the start: the first surplus to run out */
            return lobi_min(root_of_surplus(equation, climb_surplus, window),
                            root_of_surplus(equation, drop_surplus, window));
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
    const lobi_vec end = lobi_curve_after(&shot->ball, time).position;
    if (end.x < 0) { /* it stops short, so only the wall's face or top can be too near */
        return end.y < 0 ? -end.x - shot->radius : lobi_min_gap(shot, flight).value;
    }
    const lobi_pair across = lobi_height_above(&shot->ball, lobi_zero(), lobi_xyz(-1, 0, 0));
    const double crossing = lobi_min(lobi_search_general(&across, flight), time);
    const double above = lobi_curve_after(&shot->ball, crossing).position.y;
    return above > 0 && shot->radius > 0 ? lobi_min_gap(shot, flight).value : above - shot->radius;
}

/* By how much the throw with this time of flight clears the cover. */
static double cover_clearance(const void *context, const lobi_moment *now)
{
    const arc_equation *r = context;
    const lobi_curve *drift = &r->launch->drift;
    const lobi_vec muzzle = lobi_add_scaled(drift->position, lobi_unit(now->position), -r->launch->barrel);
    const lobi_vec velocity = lobi_add_scaled(drift->velocity, way_to_go(now), 1 / now->ball.coast);
    const lobi_vec heading = lobi_unit_or(lobi_flatten(velocity, r->rule.up), lobi_zero());
    lobi_pair shot = {.ball = {in_throw_plane(lobi_sub(muzzle, r->rule.arc.cover), heading, r->rule.up),
                               in_throw_plane(velocity, heading, r->rule.up),
                               {0, -r->gravity, 0},
                               drift->drag},
                      .box.drag = drift->drag};
    shot.radius = (double)r->launch->launcher->radius;
    if (shot.ball.position.x >= 0) {
        return now->size; /* the cover is behind the thrower */
    }
    /* A little less, so that rounding the shot leaves it clear. */
    return wall_clearance(&shot, now->time) - 8 * LOBI_HALF_ULP * now->size;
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
    for (int32_t i = 0; i < MAX_NEWTON_STEPS && drag > 0 && time != 0; ++i) {
        const lobi_decay decay = lobi_decay_after(drag, time);
        const double step = (decay.fall - fall) / decay.coast;
        time -= lobi_min(step * side, 0.5 * fabs(time)) * side;
        if (fabs(step) <= NEWTON_DONE * fabs(time)) {
            break;
        }
    }
    return time;
}

static void prepare_apex(arc_equation *r)
{
    const double drag = r->launch->drift.drag;
    const double climb = time_from_apex(drag, r->rule.arc.value / r->gravity, -1);
    const double drop = time_from_apex(drag, r->rule.arc.value / r->gravity, 1);
    r->climb_speed = -r->gravity * lobi_decay_after(drag, climb).coast;
    r->drop_speed = r->gravity * lobi_decay_after(drag, drop).coast;
    r->earliest = (drop - climb) * (1 - EARLY_START);
}

static arc_equation rule_for(const lobi_launch *launch, const lobi_arc *arc)
{
    arc_equation r = {launch, lobi_rule_of(launch, *arc), .gravity = lobi_length(launch->drift.acceleration)};
    switch (arc->kind) {
    case LOB_ARC_APEX: prepare_apex(&r); break;
    case LOB_ARC_ANGLE: r.error = angle_error; break;
    case LOB_ARC_GROUND_SPEED: r.error = ground_speed_error; break;
    case LOB_ARC_RISE:
        r.error = rise_error;
        r.earliest = 0.5 * arc->value / (r.gravity + launch->drift.drag * arc->value);
        break;
    case LOB_ARC_ARRIVAL: r.error = arrival_error; break;
    default: r.error = cover_clearance;
    }
    return r;
}

static double next_root(const arc_equation *r, const lobi_pair *wavefront, lobi_window window)
{
    lobi_pair barrel = *wavefront;
    barrel.growth = 0;
    const bool over = r->rule.arc.kind == LOBI_ARC_OVER;
    const lobi_equation equation = {
        &barrel, r->error, r, r->gravity, r->rule.arc.kind == LOB_ARC_APEX || r->gravity == 0 ? NULL : &r->rule.up,
        over};
    if (over) {
        /* Cover sets a bound and not an equation, so the low arc may already do. */
        window.from = lobi_wavefront_arrival(wavefront, window);
        if (!(window.from > 0 && window.from <= window.until) || lobi_evaluate(&equation, window.from).value >= 0) {
            return window.from;
        }
        window.until = lobi_min(window.until, LONGEST_THROW * (window.from + r->launch->speed / r->gravity));
    }
    return r->rule.arc.kind == LOB_ARC_APEX ? next_apex(equation, window) : lobi_sampled_root(&equation, window);
}

/* A root is no shot if the target is inside the barrel then, or straight below a barrel that points straight up; or if
 * the rise arc meets it on the way up. */
static bool is_shot(const arc_equation *r, const lobi_moment *now)
{
    lobi_moment barrel = *now;
    barrel.radius = r->launch->barrel;
    if (r->rule.arc.kind == LOB_ARC_RISE && !(now->time > 0 && lobi_dot(arriving(r, &barrel), r->rule.up) <= 0)) {
        return false;
    }
    return lobi_length(now->position) >= r->launch->barrel * (1 - LOBI_HALF_ULP) &&
           lobi_dot(now->position, r->rule.up) * r->rule.elevation.sine <= LOBI_HALF_ULP * lobi_size(now->position);
}

/* Returns the leg's first root within the launcher's speed, and notes in `too_fast` the first that needs more. */
static double root_on_leg(const arc_equation *r, const lobi_leg *leg, double *too_fast)
{
    const lobi_pair wavefront = lobi_wavefront(r->launch, &leg->curve);
    lobi_window window = {lobi_max(leg->window.from, r->earliest), leg->window.until};
    for (int32_t count = 0; count < MAX_ROOTS && window.from <= window.until; ++count) {
        const double root = next_root(r, &wavefront, window);
        if (!(root < LOBI_NEVER)) {
            break;
        }
        const lobi_moment now = lobi_moment_at(&wavefront, root);
        if (is_shot(r, &now) && lobi_has_speed(&now)) {
            return root;
        }
        *too_fast = is_shot(r, &now) ? lobi_min(root, *too_fast) : *too_fast;
        window.from = root * (1 + LOBI_FLOAT_SLACK);
        window.from = lobi_wavefront_arrival(&wavefront, window);
    }
    return LOBI_NEVER;
}

lobi_meeting lobi_ruled_meeting(const lobi_launch *launch, const lobi_path *path, const lobi_arc *arc)
{
    LOBI_ASSERT(lobi_is_shaped(arc->kind) || arc->kind == LOBI_ARC_OVER);
    const arc_equation r = rule_for(launch, arc);
    lobi_meeting fallback = LOBI_NO_MEETING;
    for (int32_t index = lobi_leg_at(path, launch->delay); index < path->count; ++index) {
        const lobi_leg leg = lobi_leg_in_flight(launch, path, index);
        double too_fast = LOBI_NEVER;
        const double flight = root_on_leg(&r, &leg, &too_fast);
        if (flight < LOBI_NEVER) {
            return (lobi_meeting){flight, index};
        }
        fallback = too_fast < fallback.flight ? (lobi_meeting){too_fast, index} : fallback;
    }
    return arc->kind == LOBI_ARC_OVER ? LOBI_NO_MEETING : fallback;
}
