#include "escape.h"

#include "blocker.h"

enum { MOST_JUMPS = 48, MOST_PASSING_STEPS = 8 };

static bool watches_all(const lob_detail_danger *danger) { return danger->watched_count > LOB_DETAIL_WATCHED; }

static int32_t watch_length(const lob_detail_danger *danger)
{
    return watches_all(danger) ? danger->count : danger->watched_count;
}

static lob_detail_watched watched_at(const lob_detail_danger *danger, int32_t place)
{
    return watches_all(danger) ? (lob_detail_watched){place, 0} : danger->watched[place];
}

/* With `any`, the first that is found, which need not be the first in time. */
static lob_detail_strike first_strike(const lob_detail_danger *danger, const lob_detail_run *run, bool any)
{
    lob_detail_strike first = {.hit = {.status = LOB_NONE}};
    double until = danger->runner.horizon;
    for (int32_t place = 0; place < watch_length(danger); ++place) {
        const lob_detail_watched watched = watched_at(danger, place);
        if ((double)watched.from > until || (any && first.hit.status == LOB_OK)) {
            break;
        }
        const lob_projectile *threat = &danger->threats[watched.index];
        const lob_hit hit = lob_detail_run_impact(&danger->runner, run, threat, (double)watched.from, until);
        if (lob_detail_is_sooner(&hit, &first.hit)) {
            first = (lob_detail_strike){hit, threat};
            until = (double)hit.time;
        }
    }
    return first;
}

static void add_watched(lob_detail_danger *danger, lob_detail_watched threat)
{
    int32_t place = danger->watched_count++;
    if (!watches_all(danger)) {
        for (; place > 0 && danger->watched[place - 1].from > threat.from; --place) {
            danger->watched[place] = danger->watched[place - 1];
        }
        danger->watched[place] = threat;
    }
}

void lob_detail_watch(lob_detail_danger *danger, float reach)
{
    const lob_detail_runner *runner = &danger->runner;
    const double time_to_run = lob_detail_max(runner->horizon - runner->delay, 0);
    danger->reach = lob_detail_min(lob_detail_limit(reach), runner->speed * time_to_run);
    danger->watched_count = 0;
    for (int32_t i = 0; i < danger->count && !watches_all(danger); ++i) {
        const lob_hit entry =
            lob_detail_zone_impact(runner, &danger->threats[i], 1.01 * (danger->reach + runner->bound));
        if (entry.status == LOB_OK) {
            add_watched(danger, (lob_detail_watched){i, entry.time});
        }
    }
    const lob_detail_run stop = lob_detail_run_of(runner, lob_detail_zero(), 0);
    danger->stopped = first_strike(danger, &stop, false);
}

static double last_moment(const lob_detail_runner *runner, const lob_projectile *threat)
{
    return lob_detail_delay(threat) + lob_detail_flight(threat, 0, runner->horizon).until;
}

/* How much further to run from `place`, where it was struck. */
static double way_past(const lob_detail_runner *runner, lob_detail_vec place, lob_detail_vec direction,
                       const lob_detail_strike *strike)
{
    const lob_shape *shape = &runner->self->shape;
    const lob_detail_blocker blocker = {strike->threat, &strike->hit,   lob_detail_line(place, lob_detail_zero()),
                                        shape,          runner->margin, runner->horizon};
    /* The slack keeps the move safe when it is checked again a frame later. */
    const double slack = ((double)shape->radius + (double)strike->threat->radius + runner->margin) / 64;
    return lob_detail_blocked_for(&blocker, direction) + slack;
}

/* A sharp corner holds no ball to measure by, so jumps lengthen with their count. An agent of no size takes its scale
 * from the threat's flight. */
static double shortest_jump(const lob_detail_runner *runner, const lob_hit *hit, int32_t count)
{
    const double sliver = LOB_DETAIL_TINY(12) * lob_detail_size(lob_detail_widen(hit->velocity)) * (double)hit->time;
    return (runner->bound + sliver) * count / 64;
}

lob_move lob_detail_escape(const lob_detail_danger *danger, lob_vec3 direction, bool safe_only)
{
    const lob_detail_runner *runner = &danger->runner;
    const lob_detail_vec unit = lob_detail_unit(lob_detail_widen(direction));
    const float reach = (float)danger->reach;
    lob_move best = {LOB_TRAPPED, direction, 0, -1};
    lob_detail_strike strike = danger->stopped;
    float distance = 0;
    for (int32_t jumps = 1; jumps <= MOST_JUMPS; ++jumps) {
        const lob_detail_vec place = lob_detail_add_scaled(runner->start, unit, (double)distance);
        const double jump =
            lob_detail_max(way_past(runner, place, unit, &strike), shortest_jump(runner, &strike.hit, jumps));
        distance = lob_detail_to_float(lob_detail_min((double)distance + jump, danger->reach));
        const lob_detail_run run = lob_detail_run_of(runner, unit, distance);
        strike = first_strike(danger, &run, safe_only);
        if (strike.hit.status != LOB_OK) {
            return (lob_move){LOB_OK, direction, distance, 0};
        }
        best = strike.hit.time > best.until ? (lob_move){LOB_TRAPPED, direction, distance, strike.hit.time} : best;
        if ((double)strike.hit.time < run.arrival * (1 - LOB_DETAIL_TINY(22)) || distance >= reach) {
            break; /* a longer run would be hit at the same place */
        }
    }
    return best;
}

/* Goes straight on to the far side of the sphere, and again if the path turns out to lag behind that guess. */
double lob_detail_gone_by(const lob_detail_runner *runner, const lob_projectile *threat, double time, double radius)
{
    const lob_detail_path path = lob_detail_path_of(&threat->body);
    const double end = last_moment(runner, threat);
    const double width = radius + (double)threat->radius;
    for (int32_t i = 0; i < MOST_PASSING_STEPS && time < end; ++i) {
        const lob_detail_path now = lob_detail_path_after(&path, time - lob_detail_delay(threat));
        const lob_detail_vec offset = lob_detail_sub(runner->start, now.position);
        const double ahead = lob_detail_dot(offset, now.velocity);
        if (ahead < 0 && lob_detail_square(offset) > width * width) {
            return time;
        }
        const double speed = lob_detail_length(now.velocity);
        const double bend = lob_detail_length(lob_detail_bend(&now));
        const double way = (speed > 0 ? ahead / speed : lob_detail_length(offset)) + 1.05 * width;
        /* No longer than falling that far from rest would take, for a threat at the top of its arc. */
        time += lob_detail_min(speed > 0 ? way / speed : end, bend > 0 ? lob_detail_sqrt(2 * fabs(way) / bend) : end);
    }
    return end;
}

double lob_detail_all_clear(const lob_detail_danger *danger, float distance)
{
    const lob_detail_runner *runner = &danger->runner;
    const double radius = (double)distance + runner->bound;
    double clear = lob_detail_run_of(runner, lob_detail_zero(), distance).arrival;
    for (int32_t place = 0; place < watch_length(danger); ++place) {
        const lob_projectile *threat = &danger->threats[watched_at(danger, place).index];
        const lob_hit entry = lob_detail_zone_impact(runner, threat, radius);
        if (entry.status == LOB_OK) {
            clear = lob_detail_max(clear, lob_detail_gone_by(runner, threat, (double)entry.time, radius));
        }
    }
    return clear;
}
