/* Solves the shaped arcs, and the throw over cover, for a shot whose flight is one curve. Each rule's error is a
 * function of the time of flight, and math/roots.c finds its roots by sampling. */
#include "arcs.h"

/* Limits on work: the roots that are tried on one leg, and the steps of time_from_apex. */
enum { MAX_RULE_ROOTS = 12, MAX_APEX_STEPS = 32 };

/* Newton's method squares its error, so after a relative step this small, the error is far below a float's. */
#define APEX_TOLERANCE LOBI_TINY(18)

/* Sampling starts this fraction before the apex arc's shortest possible flight, so that a root there is bracketed. */
#define APEX_EARLY_START LOBI_TINY(10)

/* The search for a throw over cover ends at this many times (the low arc's time of flight + speed / gravity). */
#define LONGEST_THROW 16

/* The context of the error functions below. Their `now` comes from a wavefront with its growth set to zero: its
 * position runs from the target to the wavefront's centre, and its radius is the barrel's length. */
typedef struct arc_context {
    const lobi_launch *launch;
    lobi_arc_rule rule;
    lobi_residual_fn *error;
    double gravity;
    double earliest;                /* no shorter flight can satisfy the rule */
    double climb_speed, drop_speed; /* vertical speeds: to rise by the apex's height, and after falling by it */
} arc_context;

/* Returns the displacement that the muzzle velocity must supply to reach the target, beyond what gravity, the inherited
 * velocity and the barrel give. It equals the muzzle velocity * gain * coast. */
static lobi_vec muzzle_to_target(const lobi_moment *now)
{
    const double fraction = now->radius > 0 ? now->radius / (lobi_length(now->position) + DBL_MIN) : 0;
    return lobi_scale(now->position, lobi_min(fraction, 2) - 1);
}

static double angle_error(const void *context, const lobi_moment *now)
{
    const arc_context *ctx = context;
    return lobi_angle_error(&ctx->rule, lobi_scale(now->position, -1));
}

static double ground_speed_error(const void *context, const lobi_moment *now)
{
    const arc_context *ctx = context;
    return lobi_ground_speed_error(&ctx->rule, muzzle_to_target(now), ctx->launch->gain * now->ball.coast);
}

static double rise_error(const void *context, const lobi_moment *now)
{
    const arc_context *ctx = context;
    return lobi_rise_error(&ctx->rule, muzzle_to_target(now), ctx->launch->gain * now->ball.coast);
}

/* Returns the shot's velocity at the meeting, times the coast. */
static lobi_vec arrival_times_coast(const arc_context *ctx, const lobi_moment *now)
{
    const lobi_curve *drift = &ctx->launch->drift;
    const lobi_vec leaving = lobi_add_scaled(muzzle_to_target(now), drift->velocity, now->ball.coast);
    return lobi_add_scaled(lobi_scale(leaving, now->ball.kept), drift->acceleration, now->ball.coast * now->ball.coast);
}

static double arrival_error(const void *context, const lobi_moment *now)
{
    const arc_context *ctx = context;
    return lobi_arrival_error(&ctx->rule, ctx->launch, arrival_times_coast(ctx, now), now->ball.coast);
}

/* Returns the shot's upward speed as it leaves, times the coast. */
static double climb_times_coast(const arc_context *ctx, const lobi_moment *now)
{
    return lobi_dot(lobi_add_scaled(muzzle_to_target(now), ctx->launch->drift.velocity, now->ball.coast), ctx->rule.up);
}

/* The apex is high enough above the muzzle if the shot leaves fast enough upwards, and above the meeting if it arrives
 * fast enough downwards. The apex rule holds where the smaller of these two surpluses is zero. */
static double climb_surplus(const void *context, const lobi_moment *now)
{
    const arc_context *ctx = context;
    return climb_times_coast(ctx, now) - ctx->climb_speed * now->ball.coast;
}

static double drop_surplus(const void *context, const lobi_moment *now)
{
    const arc_context *ctx = context;
    return (ctx->gravity * now->ball.coast - ctx->drop_speed) * now->ball.coast -
           climb_times_coast(ctx, now) * now->ball.kept;
}

static double root_of_surplus(lobi_equation equation, lobi_residual_fn *surplus, lobi_window window)
{
    equation.residual = surplus;
    return lobi_sampled_root(&equation, window);
}

/* Returns the apex rule's next root. The smaller of the two surpluses has a kink, which could hide roots from sampling,
 * so this follows one surplus at a time. */
static double next_apex_root(lobi_equation equation, lobi_window window)
{
    for (int32_t count = 0; count < MAX_RULE_ROOTS && window.from <= window.until; ++count) {
        const lobi_moment now = lobi_moment_at(equation.pair, window.from);
        const double climb = climb_surplus(equation.context, &now);
        const double drop = drop_surplus(equation.context, &now);
        if (lobi_apex_error(climb, drop) < -LOBI_HALF_ULP * now.size) {
            window.from = root_of_surplus(equation, climb < drop ? climb_surplus : drop_surplus, window);
        } else if (count > 0) {
            return window.from;
        } else { /* the apex starts too high, so the root is where either surplus first runs out */
            return lobi_min(root_of_surplus(equation, climb_surplus, window),
                            root_of_surplus(equation, drop_surplus, window));
        }
    }
    return LOBI_NEVER;
}

/* Projects `v` into the vertical plane of the throw: x is along the heading, and y is up. */
static lobi_vec in_throw_plane(lobi_vec v, lobi_vec heading, lobi_vec up)
{
    return lobi_xyz(lobi_dot(v, heading), lobi_dot(v, up), 0);
}

/* Returns by how much a ball that flies towards +x clears a wall whose top is at the origin; negative if it hits. */
static double wall_clearance(const lobi_pair *shot, double time)
{
    const lobi_window flight = {0, time};
    const lobi_vec end = lobi_curve_after(&shot->ball, time).position;
    if (end.x < 0) { /* the ball stops before the wall, but may still touch its face or top */
        return end.y < 0 ? -end.x - shot->radius : lobi_min_gap(shot, flight).value;
    }
    const lobi_pair across = lobi_height_above(&shot->ball, lobi_zero(), lobi_xyz(-1, 0, 0));
    const double crossing = lobi_min(lobi_search_general(&across, flight), time);
    const double above = lobi_curve_after(&shot->ball, crossing).position.y;
    return above > 0 && shot->radius > 0 ? lobi_min_gap(shot, flight).value : above - shot->radius;
}

/* Returns by how much the throw with this time of flight clears the cover. */
static double cover_clearance(const void *context, const lobi_moment *now)
{
    const arc_context *ctx = context;
    const lobi_curve *drift = &ctx->launch->drift;
    const lobi_vec muzzle = lobi_add_scaled(drift->position, lobi_unit(now->position), -ctx->launch->barrel);
    const lobi_vec velocity = lobi_add_scaled(drift->velocity, muzzle_to_target(now), 1 / now->ball.coast);
    const lobi_vec heading = lobi_unit_or(lobi_perp_part(velocity, ctx->rule.up), lobi_zero());
    lobi_pair shot = {.ball = {in_throw_plane(lobi_sub(muzzle, ctx->rule.arc.cover), heading, ctx->rule.up),
                               in_throw_plane(velocity, heading, ctx->rule.up),
                               {0, -ctx->gravity, 0},
                               drift->drag},
                      .box.drag = drift->drag};
    shot.radius = (double)ctx->launch->launcher->radius;
    if (shot.ball.position.x >= 0) {
        return now->size; /* the cover is behind the thrower */
    }
    /* Subtract a margin, so that the shot still clears the cover after it is rounded to floats. */
    return wall_clearance(&shot, now->time) - 8 * LOBI_HALF_ULP * now->size;
}

/* Returns the time, relative to a shot's apex, at which it is a height of `fall` * gravity below the apex. `side` is -1
 * for the way up, and 1 for the way down. Under drag it uses Newton's method on fall(t), which is convex. */
static double time_from_apex(double drag, double fall, double side)
{
    double time = lobi_sqrt(2 * fall);
    if (side < 0 && drag * time > 1) {
        time = lobi_min(time, lobi_log(1 + drag * time + drag * drag * fall) / drag);
    }
    time *= side;
    for (int32_t i = 0; i < MAX_APEX_STEPS && drag > 0 && time != 0; ++i) {
        const lobi_decay decay = lobi_decay_after(drag, time);
        const double step = (decay.fall - fall) / decay.coast;
        time -= lobi_min(step * side, 0.5 * fabs(time)) * side;
        if (fabs(step) <= APEX_TOLERANCE * fabs(time)) {
            break;
        }
    }
    return time;
}

static void prepare_apex(arc_context *ctx)
{
    const double drag = ctx->launch->drift.drag;
    const double climb = time_from_apex(drag, ctx->rule.arc.value / ctx->gravity, -1);
    const double drop = time_from_apex(drag, ctx->rule.arc.value / ctx->gravity, 1);
    ctx->climb_speed = -ctx->gravity * lobi_decay_after(drag, climb).coast;
    ctx->drop_speed = ctx->gravity * lobi_decay_after(drag, drop).coast;
    ctx->earliest = (drop - climb) * (1 - APEX_EARLY_START);
}

/* The shot must be falling, so the search starts well before its apex. A falling shooter brings that apex forward. */
static void prepare_rise(arc_context *ctx)
{
    const lobi_curve *drift = &ctx->launch->drift;
    const double fall = lobi_max(lobi_dot(drift->velocity, drift->acceleration) / ctx->gravity, 0);
    const double rise = lobi_max(ctx->rule.arc.value - fall, 0);
    ctx->error = rise_error;
    ctx->earliest = 0.5 * rise / (ctx->gravity + drift->drag * rise);
}

static arc_context arc_context_of(const lobi_launch *launch, const lobi_arc *arc)
{
    arc_context ctx = {launch, lobi_rule_of(launch, *arc), .gravity = lobi_length(launch->drift.acceleration)};
    switch (arc->kind) {
    case LOB_ARC_APEX: prepare_apex(&ctx); break;
    case LOB_ARC_ANGLE: ctx.error = angle_error; break;
    case LOB_ARC_GROUND_SPEED: ctx.error = ground_speed_error; break;
    case LOB_ARC_RISE: prepare_rise(&ctx); break;
    case LOB_ARC_ARRIVAL: ctx.error = arrival_error; break;
    default: ctx.error = cover_clearance;
    }
    return ctx;
}

static double next_rule_root(const arc_context *ctx, const lobi_pair *wavefront, lobi_window window)
{
    lobi_pair barrel = *wavefront;
    barrel.growth = 0;
    const bool is_over = ctx->rule.arc.kind == LOBI_ARC_OVER;
    const bool is_apex = ctx->rule.arc.kind == LOB_ARC_APEX;
    const lobi_vec *axis = is_apex || ctx->gravity == 0 ? NULL : &ctx->rule.up;
    const lobi_equation equation = {&barrel, ctx->error, ctx, ctx->gravity, axis, is_over};
    if (is_over) {
        /* Any throw that clears the cover will do, so try the low arc first. */
        window.from = lobi_wavefront_arrival(wavefront, window);
        if (!(window.from > 0 && window.from <= window.until) || lobi_evaluate(&equation, window.from).value >= 0) {
            return window.from;
        }
        window.until = lobi_min(window.until, LONGEST_THROW * (window.from + ctx->launch->speed / ctx->gravity));
    }
    return is_apex ? next_apex_root(equation, window) : lobi_sampled_root(&equation, window);
}

/* Whether a root is a real shot. It is not if the target is inside the barrel, if a vertical barrel points directly
 * away from the target, or if the rise arc meets the target on its way up. */
static bool is_real_shot(const arc_context *ctx, const lobi_moment *now)
{
    lobi_moment barrel = *now;
    barrel.radius = ctx->launch->barrel;
    if (ctx->rule.arc.kind == LOB_ARC_RISE &&
        !(now->time > 0 && lobi_dot(arrival_times_coast(ctx, &barrel), ctx->rule.up) <= 0)) {
        return false;
    }
    return lobi_length(now->position) >= ctx->launch->barrel * (1 - LOBI_HALF_ULP) &&
           lobi_dot(now->position, ctx->rule.up) * ctx->rule.elevation.sine <=
               LOBI_HALF_ULP * lobi_l1_norm(now->position);
}

/* Returns the leg's first root that the launcher has the speed for. If it passes a root that needs more speed, it keeps
 * the earliest such time of flight in `too_fast`. */
static double root_on_leg(const arc_context *ctx, const lobi_leg *leg, double *too_fast)
{
    const lobi_pair wavefront = lobi_wavefront(ctx->launch, &leg->curve);
    lobi_window window = {lobi_max(leg->window.from, ctx->earliest), leg->window.until};
    for (int32_t count = 0; count < MAX_RULE_ROOTS && window.from <= window.until; ++count) {
        const double root = next_rule_root(ctx, &wavefront, window);
        if (!(root < LOBI_NEVER)) {
            break;
        }
        const lobi_moment now = lobi_moment_at(&wavefront, root);
        if (is_real_shot(ctx, &now) && lobi_has_enough_speed(&now)) {
            return root;
        }
        *too_fast = is_real_shot(ctx, &now) ? lobi_min(root, *too_fast) : *too_fast;
        window.from = root * (1 + LOBI_FLOAT_SLACK);
        window.from = lobi_wavefront_arrival(&wavefront, window); /* skip the times that are out of reach */
    }
    return LOBI_NEVER;
}

lobi_meeting lobi_meeting_by_rule(const lobi_launch *launch, const lobi_path *path, const lobi_arc *arc)
{
    LOBI_ASSERT(lobi_is_shaped(arc->kind) || arc->kind == LOBI_ARC_OVER);
    const arc_context ctx = arc_context_of(launch, arc);
    lobi_meeting fallback = LOBI_NO_MEETING;
    for (int32_t index = lobi_leg_index_at(path, launch->delay); index < path->count; ++index) {
        const lobi_leg leg = lobi_leg_in_flight(launch, path, index);
        double too_fast = LOBI_NEVER;
        const double flight = root_on_leg(&ctx, &leg, &too_fast);
        if (flight < LOBI_NEVER) {
            return (lobi_meeting){flight, index};
        }
        fallback = too_fast < fallback.flight ? (lobi_meeting){too_fast, index} : fallback;
    }
    return arc->kind == LOBI_ARC_OVER ? LOBI_NO_MEETING : fallback;
}
