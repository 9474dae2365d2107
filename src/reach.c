#include "reach.h"

/* A quartic has four roots and two drags allow a few more. The rest are spent on getting clear of a graze. */
enum { MOST_CROSSINGS = 16 };

double lob_detail_within_reach(const lob_detail_pair *reach, lob_detail_window window)
{
    return lob_detail_enter_reach(reach, window);
}

static double gap(const void *context, const lob_detail_moment *now)
{
    (void)context;
    return lob_detail_length(now->position) - now->radius;
}

/* The next time at which the target is on the sphere, coming from either side. */
static double next_crossing(const lob_detail_pair *reach, lob_detail_window window)
{
    const lob_detail_question question = {.pair = reach, .rule = gap, .pull = fabs(reach->thrust)};
    if (window.from > window.until) {
        return LOB_DETAIL_NEVER;
    }
    if (window.from > 0 && lob_detail_ask(&question, window.from).value < 0) {
        return lob_detail_march(&question, window);
    }
    return lob_detail_within_reach(reach, window);
}

lob_detail_meeting lob_detail_first_meeting(const lob_detail_gun *gun, const lob_detail_course *course)
{
    for (int32_t index = lob_detail_leg_at(course, 0); index <= course->last_leg; ++index) {
        const lob_detail_leg leg = lob_detail_leg_of(course, index);
        const lob_detail_pair reach = lob_detail_reach(gun, &leg.path);
        const double flight = next_crossing(&reach, leg.window);
        if (flight < LOB_DETAIL_NEVER) {
            return (lob_detail_meeting){flight, index};
        }
    }
    return LOB_DETAIL_NO_MEETING;
}

static double last_crossing(const lob_detail_pair *reach, lob_detail_window window)
{
    double last = LOB_DETAIL_NEVER;
    double nudge = LOB_DETAIL_TINY(22);
    for (int32_t count = 0; count < MOST_CROSSINGS; ++count) {
        const double crossing = next_crossing(reach, window);
        if (!(crossing < LOB_DETAIL_NEVER)) {
            break;
        }
        nudge = lob_detail_min(crossing == window.from ? 16 * nudge : nudge, LOB_DETAIL_TINY(8));
        last = crossing;
        window.from = crossing + nudge * crossing;
    }
    return last;
}

lob_detail_meeting lob_detail_last_meeting(const lob_detail_gun *gun, const lob_detail_course *course)
{
    const int32_t first_leg = lob_detail_leg_at(course, 0);
    for (int32_t index = course->last_leg; index >= first_leg; --index) {
        const lob_detail_leg leg = lob_detail_leg_of(course, index);
        const lob_detail_pair reach = lob_detail_reach(gun, &leg.path);
        const double flight = last_crossing(&reach, leg.window);
        if (flight < LOB_DETAIL_NEVER) {
            return (lob_detail_meeting){flight, index};
        }
    }
    return LOB_DETAIL_NO_MEETING;
}

typedef lob_detail_sample minimiser(const lob_detail_pair *pair, lob_detail_window window);

/* Without `within_lifetime`, the lifetime still bounds a leg that may have no minimum. */
static lob_detail_meeting best_leg(const lob_detail_gun *gun, const lob_detail_course *course, minimiser *least,
                                   bool within_lifetime)
{
    const double lifetime = gun->launcher->lifetime > 0 ? lob_detail_limit(gun->launcher->lifetime) : LOB_DETAIL_NEVER;
    lob_detail_meeting best = {0, lob_detail_leg_at(course, 0)};
    double best_value = LOB_DETAIL_NEVER;
    for (int32_t index = best.leg; index <= course->last_leg; ++index) {
        lob_detail_leg leg = lob_detail_leg_of(course, index);
        const lob_detail_pair reach = lob_detail_reach(gun, &leg.path);
        if (within_lifetime || !lob_detail_pulls_apart(&reach)) {
            leg.window.until = lob_detail_min(leg.window.until, lifetime);
        }
        if (leg.window.from > leg.window.until) {
            continue;
        }
        const lob_detail_sample found = least(&reach, leg.window);
        /* A route that jumps can land deep inside the sphere, where no shot is any more. */
        if (fabs(found.value) < best_value * (1 - LOB_DETAIL_TINY(24))) {
            best = (lob_detail_meeting){found.time, index};
            best_value = fabs(found.value);
        }
    }
    return best;
}

lob_detail_meeting lob_detail_slowest_meeting(const lob_detail_gun *gun, const lob_detail_course *course)
{
    return best_leg(gun, course, lob_detail_least_growth, false);
}

lob_detail_meeting lob_detail_closest_pass(const lob_detail_gun *gun, const lob_detail_course *course)
{
    return best_leg(gun, course, lob_detail_least_gap, true);
}
