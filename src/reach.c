#include "reach.h"

/* A quartic has four roots and two drags allow a few more. The rest are spent on getting clear of a graze. */
enum { MOST_CROSSINGS = 16 };

double lobi_within_reach(const lobi_pair *reach, lobi_window window) { return lobi_enter_reach(reach, window); }

static double gap(const void *context, const lobi_moment *now)
{
    (void)context;
    return lobi_length(now->position) - now->radius;
}

/* The next time at which the target is on the sphere, coming from either side. */
static double next_crossing(const lobi_pair *reach, lobi_window window)
{
    const lobi_question question = {.pair = reach, .rule = gap, .pull = fabs(reach->thrust)};
    if (window.from > window.until) {
        return LOBI_NEVER;
    }
    if (window.from > 0 && lobi_ask(&question, window.from).value < 0) {
        return lobi_march(&question, window);
    }
    return lobi_within_reach(reach, window);
}

lobi_meeting lobi_first_meeting(const lobi_gun *gun, const lobi_course *course)
{
    for (int32_t index = lobi_leg_at(course, 0); index <= course->last_leg; ++index) {
        const lobi_leg leg = lobi_leg_of(course, index);
        const lobi_pair reach = lobi_reach(gun, &leg.path);
        const double flight = next_crossing(&reach, leg.window);
        if (flight < LOBI_NEVER) {
            return (lobi_meeting){flight, index};
        }
    }
    return LOBI_NO_MEETING;
}

static double last_crossing(const lobi_pair *reach, lobi_window window)
{
    double last = LOBI_NEVER;
    double nudge = LOBI_TINY(22);
    for (int32_t count = 0; count < MOST_CROSSINGS; ++count) {
        const double crossing = next_crossing(reach, window);
        if (!(crossing < LOBI_NEVER)) {
            break;
        }
        nudge = lobi_min(crossing == window.from ? 16 * nudge : nudge, LOBI_TINY(8));
        last = crossing;
        window.from = crossing + nudge * crossing;
    }
    return last;
}

lobi_meeting lobi_last_meeting(const lobi_gun *gun, const lobi_course *course)
{
    const int32_t first_leg = lobi_leg_at(course, 0);
    for (int32_t index = course->last_leg; index >= first_leg; --index) {
        const lobi_leg leg = lobi_leg_of(course, index);
        const lobi_pair reach = lobi_reach(gun, &leg.path);
        const double flight = last_crossing(&reach, leg.window);
        if (flight < LOBI_NEVER) {
            return (lobi_meeting){flight, index};
        }
    }
    return LOBI_NO_MEETING;
}

typedef lobi_sample minimiser(const lobi_pair *pair, lobi_window window);

/* Without `within_lifetime`, the lifetime still bounds a leg that may have no minimum. */
static lobi_meeting best_leg(const lobi_gun *gun, const lobi_course *course, minimiser *least, bool within_lifetime)
{
    const double lifetime = gun->launcher->lifetime > 0 ? lobi_limit(gun->launcher->lifetime) : LOBI_NEVER;
    lobi_meeting best = {0, lobi_leg_at(course, 0)};
    double best_value = LOBI_NEVER;
    for (int32_t index = best.leg; index <= course->last_leg; ++index) {
        lobi_leg leg = lobi_leg_of(course, index);
        const lobi_pair reach = lobi_reach(gun, &leg.path);
        if (within_lifetime || !lobi_pulls_apart(&reach)) {
            leg.window.until = lobi_min(leg.window.until, lifetime);
        }
        if (leg.window.from > leg.window.until) {
            continue;
        }
        const lobi_sample found = least(&reach, leg.window);
        /* A route that jumps can land deep inside the sphere, where no shot is any more. */
        if (fabs(found.value) < best_value * (1 - LOBI_TINY(24))) {
            best = (lobi_meeting){found.time, index};
            best_value = fabs(found.value);
        }
    }
    return best;
}

lobi_meeting lobi_slowest_meeting(const lobi_gun *gun, const lobi_course *course)
{
    return best_leg(gun, course, lobi_least_growth, false);
}

lobi_meeting lobi_closest_pass(const lobi_gun *gun, const lobi_course *course)
{
    return best_leg(gun, course, lobi_least_gap, true);
}
