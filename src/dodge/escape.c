#include "escape.h"

#include "penetration.h"

enum { MOST_JUMPS = 48, MOST_PASSING_STEPS = 8 };

/* The share of a threat's flight that stands in for the size of an agent that has none. */
#define SLIVER LOBI_TINY(12)

static bool watches_all(const lobi_watchlist *watchlist) { return watchlist->watched_count > LOBI_WATCHED; }

static int32_t watch_length(const lobi_watchlist *watchlist)
{
    return watches_all(watchlist) ? watchlist->count : watchlist->watched_count;
}

static lobi_watched watched_at(const lobi_watchlist *watchlist, int32_t place)
{
    return watches_all(watchlist) ? (lobi_watched){place, 0} : watchlist->watched[place];
}

/* With `any`, the first that is found, which need not be the first in time. */
static lobi_strike first_strike(const lobi_watchlist *watchlist, const lobi_run *run, bool any)
{
    lobi_strike first = {.hit = {.status = LOB_NONE}};
    double until = watchlist->runner.horizon;
    for (int32_t place = 0; place < watch_length(watchlist); ++place) {
        const lobi_watched watched = watched_at(watchlist, place);
        if ((double)watched.from > until || (any && first.hit.status == LOB_OK)) {
            break;
        }
        const lob_projectile *threat = &watchlist->threats[watched.index];
        const lob_hit hit = lobi_run_impact(&watchlist->runner, run, threat, (double)watched.from, until);
        if (lobi_is_sooner(&hit, &first.hit)) {
            first = (lobi_strike){hit, threat};
            until = (double)hit.time;
        }
    }
    return first;
}

static void add_watched(lobi_watchlist *watchlist, lobi_watched threat)
{
    int32_t place = watchlist->watched_count++;
    if (!watches_all(watchlist)) {
        for (; place > 0 && watchlist->watched[place - 1].from > threat.from; --place) {
            watchlist->watched[place] = watchlist->watched[place - 1];
        }
        watchlist->watched[place] = threat;
    }
}

void lobi_watch(lobi_watchlist *watchlist, float reach)
{
    const lobi_runner *runner = &watchlist->runner;
    const double time_to_run = lobi_max(runner->horizon - runner->delay, 0);
    watchlist->reach = lobi_min(lobi_limit(reach), runner->speed * time_to_run);
    watchlist->watched_count = 0;
    for (int32_t i = 0; i < watchlist->count && !watches_all(watchlist); ++i) {
        const lob_hit entry =
            lobi_zone_impact(runner, &watchlist->threats[i], 1.01 * (watchlist->reach + runner->bound));
        if (entry.status == LOB_OK) {
            add_watched(watchlist, (lobi_watched){i, entry.time});
        }
    }
    const lobi_run stop = lobi_run_of(runner, lobi_zero(), 0);
    watchlist->stopped = first_strike(watchlist, &stop, false);
}

static double last_moment(const lobi_runner *runner, const lob_projectile *threat)
{
    return lobi_delay(threat) + lobi_flight(threat, 0, runner->horizon).until;
}

/* How much further to run from `place`, where it was struck. */
static double way_past(const lobi_runner *runner, lobi_vec place, lobi_vec direction, const lobi_strike *strike)
{
    const lob_shape *shape = &runner->self->shape;
    const lobi_overlap overlap = {strike->threat, &strike->hit,   lobi_line(place, lobi_zero()),
                                  shape,          runner->margin, runner->horizon};
    /* The slack keeps the move safe when it is checked again a frame later. */
    const double slack = ((double)shape->radius + (double)strike->threat->radius + runner->margin) / 64;
    return lobi_penetration_along(&overlap, direction) + slack;
}

/* A sharp corner holds no ball to measure by, so jumps lengthen with their count. An agent of no size takes its scale
 * from the threat's flight. */
static double shortest_jump(const lobi_runner *runner, const lob_hit *hit, int32_t count)
{
    const double sliver = SLIVER * lobi_size(lobi_widen(hit->velocity)) * (double)hit->time;
    return (runner->bound + sliver) * count / 64;
}

lob_move lobi_escape(const lobi_watchlist *watchlist, lob_vec3 direction, bool safe_only)
{
    const lobi_runner *runner = &watchlist->runner;
    const lobi_vec unit = lobi_unit(lobi_widen(direction));
    const float reach = (float)watchlist->reach;
    lob_move best = {LOB_TRAPPED, direction, 0, -1};
    lobi_strike strike = watchlist->stopped;
    float distance = 0;
    for (int32_t jumps = 1; jumps <= MOST_JUMPS; ++jumps) {
        const lobi_vec place = lobi_add_scaled(runner->start, unit, (double)distance);
        const double jump = lobi_max(way_past(runner, place, unit, &strike), shortest_jump(runner, &strike.hit, jumps));
        distance = lobi_to_float(lobi_min((double)distance + jump, watchlist->reach));
        const lobi_run run = lobi_run_of(runner, unit, distance);
        strike = first_strike(watchlist, &run, safe_only);
        if (strike.hit.status != LOB_OK) {
            return (lob_move){LOB_OK, direction, distance, 0};
        }
        best = strike.hit.time > best.until ? (lob_move){LOB_TRAPPED, direction, distance, strike.hit.time} : best;
        if ((double)strike.hit.time < run.arrival * (1 - 4 * LOBI_HALF_ULP) || distance >= reach) {
            break; /* a longer run would be hit at the same place */
        }
    }
    return best;
}

/* Goes straight on to the far side of the sphere, and again if the path turns out to lag behind that guess. */
double lobi_gone_by(const lobi_runner *runner, const lob_projectile *threat, double time, double radius)
{
    const lobi_curve curve = lobi_curve_of(&threat->body);
    const double end = last_moment(runner, threat);
    const double width = radius + (double)threat->radius;
    for (int32_t i = 0; i < MOST_PASSING_STEPS && time < end; ++i) {
        const lobi_curve now = lobi_curve_after(&curve, time - lobi_delay(threat));
        const lobi_vec offset = lobi_sub(runner->start, now.position);
        const double ahead = lobi_dot(offset, now.velocity);
        if (ahead < 0 && lobi_square(offset) > width * width) {
            return time;
        }
        const double speed = lobi_length(now.velocity);
        const double bend = lobi_length(lobi_bend(&now));
        const double way = (speed > 0 ? ahead / speed : lobi_length(offset)) + 1.05 * width;
        /* No longer than falling that far from rest would take, for a threat at the top of its arc. */
        time += lobi_min(speed > 0 ? way / speed : end, bend > 0 ? lobi_sqrt(2 * fabs(way) / bend) : end);
    }
    return end;
}

double lobi_all_clear(const lobi_watchlist *watchlist, float distance)
{
    const lobi_runner *runner = &watchlist->runner;
    const double radius = (double)distance + runner->bound;
    double clear = lobi_run_of(runner, lobi_zero(), distance).arrival;
    for (int32_t place = 0; place < watch_length(watchlist); ++place) {
        const lob_projectile *threat = &watchlist->threats[watched_at(watchlist, place).index];
        const lob_hit entry = lobi_zone_impact(runner, threat, radius);
        if (entry.status == LOB_OK) {
            clear = lobi_max(clear, lobi_gone_by(runner, threat, (double)entry.time, radius));
        }
    }
    return clear;
}
