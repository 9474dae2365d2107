/* Finds meetings leg by leg: the first and last by the contact search, the slowest and closest by minimisation. */
#include "meeting.h"

/* The iteration limit of both searches for the last crossing. A leg has at most four crossings in a vacuum, and a few
 * more with two drags. The spare iterations are for a graze, which can be found several times over. */
enum { MAX_CROSSINGS = 16 };

/* To get past a graze, the search skips at most this fraction of the time. A larger skip could pass a real crossing. */
#define MAX_GRAZE_SKIP LOBI_TINY(8)

double lobi_wavefront_arrival(const lobi_pair *wavefront, lobi_window window)
{
    return lobi_wavefront_arrival_inline(wavefront, window);
}

static double wavefront_gap(const void *context, const lobi_moment *now)
{
    (void)context;
    return lobi_length(now->position) - now->radius;
}

/* Returns the next time at which the target crosses the wavefront. The contact search cannot start inside, so a target
 * that is leaving the wavefront is found by sampling. */
static double next_crossing(const lobi_pair *wavefront, lobi_window window)
{
    const lobi_equation equation = {
        .pair = wavefront, .residual = wavefront_gap, .acceleration = fabs(wavefront->thrust)};
    if (window.from > window.until) {
        return LOBI_NEVER;
    }
    if (window.from > 0 && lobi_evaluate(&equation, window.from).value < 0) {
        return lobi_sampled_root(&equation, window);
    }
    return lobi_wavefront_arrival(wavefront, window);
}

lobi_meeting lobi_first_meeting(const lobi_launch *launch, const lobi_path *path)
{
    for (int32_t index = lobi_leg_index_at(path, launch->delay); index < path->count; ++index) {
        const lobi_leg leg = lobi_leg_in_flight(launch, path, index);
        const lobi_pair wavefront = lobi_wavefront(launch, &leg.curve);
        const double flight = next_crossing(&wavefront, leg.window);
        if (flight < LOBI_NEVER) {
            return (lobi_meeting){flight, index};
        }
    }
    return LOBI_NO_MEETING;
}

/* Finds the last crossing in a vacuum by Newton's method, starting from the flight time of a shot fired straight up.
 * The gap projected on a fixed direction, that of the target at the root, is a lower bound on the true gap. If that
 * bound is convex and rising at the root, there is no later root. Returns LOBI_NEVER if it cannot prove that. */
static double last_crossing_by_newton(const lobi_pair *wavefront)
{
    const lobi_curve *ball = &wavefront->ball;
    const double gravity = lobi_length(ball->acceleration);
    if (!lobi_is_drag_free(wavefront) || wavefront->thrust != 0 || gravity == 0) {
        return LOBI_NEVER;
    }
    double time = 2 * (wavefront->growth - lobi_dot(ball->velocity, ball->acceleration) / gravity) / gravity;
    for (int32_t i = 0; i < MAX_CROSSINGS && time > 0 && time < LOBI_FLOAT_MAX; ++i) {
        const lobi_vec velocity = lobi_add_scaled(ball->velocity, ball->acceleration, time);
        const lobi_vec offset = lobi_add_scaled(ball->position, lobi_add(ball->velocity, velocity), time / 2);
        const double distance = lobi_length(offset);
        const double slope = lobi_dot(offset, velocity) - wavefront->growth * distance;
        if (!(slope > LOBI_TINY(6) * wavefront->growth * distance && lobi_dot(offset, ball->acceleration) > 0)) {
            break; /* the gap is not convex, or rises too slowly to tell from a graze */
        }
        const double step = (distance - wavefront->radius - wavefront->growth * time) * distance / slope;
        time -= step;
        if (fabs(step) <= LOBI_TINY(20) * time) {
            return time;
        }
    }
    return LOBI_NEVER;
}

/* Tries Newton's method, then steps through the crossings in order. The skip grows while it is stuck on a graze. */
static double last_crossing(const lobi_pair *wavefront, lobi_window window)
{
    double last = last_crossing_by_newton(wavefront);
    if (last >= window.from && last <= window.until && last < LOBI_NEVER) {
        return last;
    }
    last = LOBI_NEVER;
    double skip = 4 * LOBI_HALF_ULP;
    for (int32_t count = 0; count < MAX_CROSSINGS; ++count) {
        const double crossing = next_crossing(wavefront, window);
        if (!(crossing < LOBI_NEVER)) {
            break;
        }
        skip = lobi_min(crossing == window.from ? 16 * skip : skip, MAX_GRAZE_SKIP);
        last = crossing;
        window.from = crossing + skip * crossing;
    }
    return last;
}

lobi_meeting lobi_last_meeting(const lobi_launch *launch, const lobi_path *path)
{
    const int32_t first_leg = lobi_leg_index_at(path, launch->delay);
    for (int32_t index = path->count - 1; index >= first_leg; --index) {
        const lobi_leg leg = lobi_leg_in_flight(launch, path, index);
        const lobi_pair wavefront = lobi_wavefront(launch, &leg.curve);
        const double flight = last_crossing(&wavefront, leg.window);
        if (flight < LOBI_NEVER) {
            return (lobi_meeting){flight, index};
        }
    }
    return LOBI_NO_MEETING;
}

typedef lobi_sample leg_minimiser(const lobi_pair *pair, lobi_window window);

/* Minimises over every leg. The lifetime limits the search if `within_lifetime` is set, and also on a leg where shot
 * and target accelerate alike, because such a leg may have no minimum. */
static lobi_meeting minimise_over_legs(const lobi_launch *launch, const lobi_path *path, leg_minimiser *minimise,
                                       bool within_lifetime)
{
    const double lifetime = launch->launcher->lifetime > 0 ? lobi_limit(launch->launcher->lifetime) : LOBI_NEVER;
    lobi_meeting best = {0, lobi_leg_index_at(path, launch->delay)};
    double best_value = LOBI_NEVER;
    for (int32_t index = best.leg; index < path->count; ++index) {
        lobi_leg leg = lobi_leg_in_flight(launch, path, index);
        const lobi_pair wavefront = lobi_wavefront(launch, &leg.curve);
        if (within_lifetime || !lobi_accelerations_differ(&wavefront)) {
            leg.window.until = lobi_min(leg.window.until, lifetime);
        }
        if (leg.window.from > leg.window.until) {
            continue;
        }
        const lobi_sample found = minimise(&wavefront, leg.window);
        /* A path that teleports can land deep inside the wavefront, which is a miss too; hence the absolute value. */
        if (fabs(found.value) < best_value * (1 - LOBI_HALF_ULP)) {
            best = (lobi_meeting){found.time, index};
            best_value = fabs(found.value);
        }
    }
    return best;
}

lobi_meeting lobi_slowest_meeting(const lobi_launch *launch, const lobi_path *path)
{
    return minimise_over_legs(launch, path, lobi_min_growth, false);
}

lobi_meeting lobi_closest_pass(const lobi_launch *launch, const lobi_path *path)
{
    return minimise_over_legs(launch, path, lobi_min_gap, true);
}
