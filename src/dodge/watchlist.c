#include "watchlist.h"

/* A curve passes a sphere at most twice. The third try is for a guess that fell short. */
enum { MOST_PASSES = 3, MOST_PASSING_STEPS = 8, WORD_BITS = 32 };

static void mark_overflow(lobi_watchlist *watchlist, int32_t index)
{
    if (watchlist->threats_per_bit == 0) {
        watchlist->threats_per_bit = watchlist->count / (LOBI_OVERFLOW_WORDS * WORD_BITS) + 1;
        memset(watchlist->overflow, 0, sizeof watchlist->overflow);
    }
    const uint32_t bit = (uint32_t)(index / watchlist->threats_per_bit);
    watchlist->overflow[bit / WORD_BITS] |= 1U << bit % WORD_BITS;
}

static void add_watched(lobi_watchlist *watchlist, lobi_watched threat)
{
    if (watchlist->sorted_count == LOBI_SORTED) {
        const lobi_watched last = watchlist->sorted[LOBI_SORTED - 1];
        mark_overflow(watchlist, threat.from < last.from ? last.index : threat.index);
        if (threat.from >= last.from) {
            return;
        }
        --watchlist->sorted_count;
    }
    int32_t place = watchlist->sorted_count++;
    for (; place > 0 && watchlist->sorted[place - 1].from > threat.from; --place) {
        watchlist->sorted[place] = watchlist->sorted[place - 1];
    }
    watchlist->sorted[place] = threat;
}

/* The next threat after the sorted ones, from `index` on; or the count. */
static int32_t next_overflow(const lobi_watchlist *watchlist, int32_t index)
{
    for (int64_t bit = index / watchlist->threats_per_bit; bit * watchlist->threats_per_bit < watchlist->count;) {
        const uint32_t rest = watchlist->overflow[bit / WORD_BITS] >> (uint32_t)(bit % WORD_BITS);
        if ((rest & 1U) != 0) {
            const int32_t first = (int32_t)bit * watchlist->threats_per_bit;
            return first > index ? first : index;
        }
        bit += rest == 0 ? WORD_BITS - bit % WORD_BITS : 1;
    }
    return watchlist->count;
}

/* Steps through the watched threats, in the order of `from`. `cursor` starts at 0. */
LOBI_INLINE bool next_watched(const lobi_watchlist *watchlist, int64_t *cursor, lobi_watched *watched)
{
    if (*cursor < watchlist->sorted_count) {
        *watched = watchlist->sorted[(*cursor)++];
        return true;
    }
    if (watchlist->threats_per_bit == 0) {
        return false;
    }
    watched->index = next_overflow(watchlist, (int32_t)(*cursor - LOBI_SORTED));
    watched->clearance = 0;
    *cursor = (int64_t)watched->index + LOBI_SORTED + 1;
    return watched->index < watchlist->count;
}

/* When a threat is first in a sphere about the agent's start. */
static double zone_entry(const lobi_runner *runner, const lob_projectile *threat, double radius, lobi_window window)
{
    const lobi_ball ball = lobi_ball_of(threat, radius);
    const lobi_leg centre = lobi_straight_leg(runner->start, lobi_zero(), runner->delay, LOBI_FLOAT_MAX);
    return lobi_contact_time(&ball, &centre, 1, &(lob_shape){.radius = 0}, window);
}

double lobi_course_contact(const lobi_runner *runner, const lob_projectile *threat)
{
    const lobi_ball ball = lobi_ball_of(threat, runner->margin);
    return lobi_contact_time(&ball, &runner->course, 1, runner->shape, (lobi_window){0, runner->horizon});
}

/* A threat keeps to the line of its velocity, or to the plane of that and its acceleration. */
static float clearance_of(const lobi_runner *runner, const lob_projectile *threat)
{
    const lobi_curve curve = lobi_curve_of(&threat->body);
    const lobi_vec offset = lobi_sub(curve.position, runner->start);
    const lobi_vec heading = lobi_unit_or(curve.velocity, lobi_zero());
    const lobi_vec normal = lobi_cross(heading, curve.acceleration);
    double distance = 0;
    if (lobi_is_zero(curve.acceleration)) {
        distance = lobi_length(lobi_flatten(offset, heading));
    } else if (lobi_square(normal) > LOBI_PARALLEL * lobi_square(curve.acceleration)) {
        distance = fabs(lobi_dot(offset, lobi_unit(normal)));
    }
    const double width = runner->bound + (double)threat->radius;
    return lobi_saturate(distance - width - LOBI_FLOAT_SLACK * (lobi_size(offset) + width));
}

void lobi_watch(lobi_watchlist *watchlist)
{
    const lobi_runner *runner = &watchlist->runner;
    const double run = lobi_min(runner->reach, runner->speed * lobi_max(runner->horizon - runner->delay, 0));
    watchlist->sorted_count = watchlist->threats_per_bit = 0;
    for (int32_t i = 0; i < watchlist->count; ++i) {
        const lob_projectile *threat = &watchlist->threats[i];
        const double entry =
            zone_entry(runner, threat, 1.01 * (run + runner->bound), (lobi_window){0, runner->horizon});
        if (entry < LOBI_NEVER || lobi_course_contact(runner, threat) < LOBI_NEVER) {
            add_watched(watchlist, (lobi_watched){i, lobi_round_down(lobi_min(entry, runner->horizon)),
                                                  clearance_of(runner, threat)});
        }
    }
}

lobi_strike lobi_first_strike(const lobi_watchlist *watchlist, const lobi_run *run, bool any)
{
    const lobi_runner *runner = &watchlist->runner;
    lobi_strike first = {NULL, LOBI_NEVER};
    lobi_watched watched = {0, 0, 0};
    for (int64_t cursor = 0; next_watched(watchlist, &cursor, &watched) && (double)watched.from <= first.time;) {
        if ((double)watched.clearance > run->distance) {
            continue;
        }
        const lobi_ball ball = lobi_ball_of(&watchlist->threats[watched.index], runner->margin);
        const int32_t skipped = (double)watched.from > lobi_arrival(run) ? LOBI_STANDING : LOBI_RUNNING;
        const double time = lobi_contact_time(&ball, run->legs + skipped, LOBI_RUN_LEGS - skipped, runner->shape,
                                              (lobi_window){0, first.time});
        if (time < first.time) {
            first = (lobi_strike){&watchlist->threats[watched.index], time};
            if (any && time <= runner->horizon) {
                break;
            }
        }
    }
    return first;
}

/* Goes straight on to the far side of the sphere, and again if the curve turns out to lag behind that guess. */
double lobi_gone_by(const lobi_runner *runner, const lob_projectile *threat, double time, double radius)
{
    const lobi_ball ball = lobi_ball_of(threat, radius);
    const double end = ball.leg.window.until;
    for (int32_t i = 0; i < MOST_PASSING_STEPS && time < end; ++i) {
        const lobi_curve now = lobi_curve_from(&ball.leg, time);
        const lobi_vec offset = lobi_sub(runner->start, now.position);
        const double ahead = lobi_dot(offset, now.velocity);
        if (ahead < 0 && lobi_square(offset) > ball.radius * ball.radius) {
            return time;
        }
        const double speed = lobi_length(now.velocity);
        const double bend = lobi_length(lobi_bend(&now));
        const double way = (speed > 0 ? ahead / speed : lobi_length(offset)) + 1.05 * ball.radius;
        /* No longer than falling that far from rest would take, for a threat at the top of its arc. */
        time += lobi_min(speed > 0 ? way / speed : end, bend > 0 ? lobi_sqrt(2 * fabs(way) / bend) : end);
    }
    return end;
}

/* A threat that never leaves is waited for until the horizon. */
static double last_pass(const lobi_runner *runner, const lob_projectile *threat, double radius)
{
    const bool straight = lobi_is_zero(lobi_widen(threat->body.acceleration));
    double gone = 0;
    double entry = zone_entry(runner, threat, radius, (lobi_window){0, runner->horizon});
    for (int32_t pass = 0; pass < MOST_PASSES && entry < LOBI_NEVER; ++pass) {
        gone = lobi_gone_by(runner, threat, entry, radius);
        if (gone >= LOBI_FLOAT_MAX / 2) {
            return lobi_max(entry, runner->horizon);
        }
        entry = straight ? LOBI_NEVER : zone_entry(runner, threat, radius, (lobi_window){gone, LOBI_FLOAT_MAX});
    }
    return gone;
}

double lobi_all_clear(const lobi_watchlist *watchlist, float distance)
{
    const lobi_runner *runner = &watchlist->runner;
    const lobi_run run = lobi_run_of(runner, lobi_zero(), (double)distance);
    double clear = lobi_arrival(&run);
    lobi_watched watched = {0, 0, 0};
    for (int64_t cursor = 0; next_watched(watchlist, &cursor, &watched);) {
        if (watched.clearance <= distance) {
            clear = lobi_max(clear,
                             last_pass(runner, &watchlist->threats[watched.index], (double)distance + runner->bound));
        }
    }
    return clear;
}
