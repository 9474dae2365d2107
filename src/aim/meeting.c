/* The first, last, slowest and closest meeting, leg by leg. Each is a contact search, or a search for a minimum. */
#include "meeting.h"

/* A quartic has four roots and two drags allow a few more. The rest are spent on getting clear of a graze. */
enum { MAX_CROSSINGS = 16 };

/* The most, as a fraction of the time, that the search skips to get clear of a graze. */
#define LONGEST_NUDGE LOBI_TINY(8)

double lobi_wavefront_arrival(const lobi_pair *wavefront, lobi_window window)
{
    return lobi_wavefront_arrival_inline(wavefront, window);
}

static double wavefront_gap(const void *context, const lobi_moment *now)
{
    (void)context;
    return lobi_length(now->position) - now->radius;
}

/* The next time at which the target is on the sphere, coming from either side. */
static double next_crossing(const lobi_pair *wavefront, lobi_window window)
{
    const lobi_equation equation = {.pair = wavefront, .residual = wavefront_gap, .pull = fabs(wavefront->thrust)};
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
    for (int32_t index = lobi_leg_at(path, launch->delay); index < path->count; ++index) {
        const lobi_leg leg = lobi_leg_in_flight(launch, path, index);
        const lobi_pair wavefront = lobi_wavefront(launch, &leg.curve);
        const double flight = next_crossing(&wavefront, leg.window);
        if (flight < LOBI_NEVER) {
            return (lobi_meeting){flight, index};
        }
    }
    return LOBI_NO_MEETING;
}

/* Newton's method in a vacuum, from the flight of a shot straight up. Measured along the way to the target, the gap is
 * no more than the true one. If that is convex and rising at a root, there is no later one. Otherwise LOBI_NEVER. */
static double last_crossing_by_newton(const lobi_pair *wavefront)
{
    const lobi_curve *c = &wavefront->ball;
    const double pull = lobi_length(c->acceleration);
    if (!lobi_in_vacuum(wavefront) || wavefront->thrust != 0 || pull == 0) {
        return LOBI_NEVER;
    }
    double time = 2 * (wavefront->growth - lobi_dot(c->velocity, c->acceleration) / pull) / pull;
    for (int32_t i = 0; i < MAX_CROSSINGS && time > 0 && time < LOBI_FLOAT_MAX; ++i) {
        const lobi_vec pace = lobi_add_scaled(c->velocity, c->acceleration, time);
        const lobi_vec way = lobi_add_scaled(c->position, lobi_add(c->velocity, pace), time / 2);
        const double distance = lobi_length(way);
        const double slope = lobi_dot(way, pace) - wavefront->growth * distance;
        if (!(slope > LOBI_TINY(6) * wavefront->growth * distance && lobi_dot(way, c->acceleration) > 0)) {
            break;
        }
        const double step = (distance - wavefront->radius - wavefront->growth * time) * distance / slope;
        time -= step;
        if (fabs(step) <= LOBI_TINY(20) * time) {
            return time;
        }
    }
    return LOBI_NEVER;
}

static double last_crossing(const lobi_pair *wavefront, lobi_window window)
{
    double last = last_crossing_by_newton(wavefront);
    if (last >= window.from && last <= window.until && last < LOBI_NEVER) {
        return last;
    }
    last = LOBI_NEVER;
    double nudge = 4 * LOBI_HALF_ULP;
    for (int32_t count = 0; count < MAX_CROSSINGS; ++count) {
        const double crossing = next_crossing(wavefront, window);
        if (!(crossing < LOBI_NEVER)) {
            break;
        }
        nudge = lobi_min(crossing == window.from ? 16 * nudge : nudge, LONGEST_NUDGE);
        last = crossing;
        window.from = crossing + nudge * crossing;
    }
    return last;
}

lobi_meeting lobi_last_meeting(const lobi_launch *launch, const lobi_path *path)
{
    const int32_t first_leg = lobi_leg_at(path, launch->delay);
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

typedef lobi_sample minimiser(const lobi_pair *pair, lobi_window window);

/* Without `within_lifetime`, the lifetime still bounds a leg that may have no minimum. */
static lobi_meeting best_leg(const lobi_launch *launch, const lobi_path *path, minimiser *minimise,
                             bool within_lifetime)
{
    const double lifetime = launch->launcher->lifetime > 0 ? lobi_limit(launch->launcher->lifetime) : LOBI_NEVER;
    lobi_meeting best = {0, lobi_leg_at(path, launch->delay)};
    double best_value = LOBI_NEVER;
    for (int32_t index = best.leg; index < path->count; ++index) {
        lobi_leg leg = lobi_leg_in_flight(launch, path, index);
        const lobi_pair wavefront = lobi_wavefront(launch, &leg.curve);
        if (within_lifetime || !lobi_pulls_apart(&wavefront)) {
            leg.window.until = lobi_min(leg.window.until, lifetime);
        }
        if (leg.window.from > leg.window.until) {
            continue;
        }
        const lobi_sample found = minimise(&wavefront, leg.window);
        /* A route that jumps can land deep inside the sphere, where no shot is any more. */
        if (fabs(found.value) < best_value * (1 - LOBI_HALF_ULP)) {
            best = (lobi_meeting){found.time, index};
            best_value = fabs(found.value);
        }
    }
    return best;
}

lobi_meeting lobi_slowest_meeting(const lobi_launch *launch, const lobi_path *path)
{
    return best_leg(launch, path, lobi_min_growth, false);
}

lobi_meeting lobi_closest_pass(const lobi_launch *launch, const lobi_path *path)
{
    return best_leg(launch, path, lobi_min_gap, true);
}
